"""From a name, file or folder to one tree, with all that it extends laid under it."""

import functools
import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from analyzer.errors import InputError, shown, suggestion, unknown
from analyzer.ruleset.files import Files, user_path
from analyzer.ruleset.folders import COPY_OF, files_of, holds_a_ruleset, is_sheet
from analyzer.ruleset.foreign import check_not_foreign
from analyzer.ruleset.model.names import with_ids, with_inherited_ids
from analyzer.ruleset.model.overrides import overlay
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, game_folders
from analyzer.ruleset.model.tree import shipped as shipped
from analyzer.ruleset.yaml.reading import read_file

if TYPE_CHECKING:
    from analyzer.ruleset.sheets.reading import Sheets

FORMAT = 1
_PARENTS = ("extends", "based_on")
_OWN_KEYS = ("rosters", "name", "credit", "anchor", "faults")  # not passed on to a user's own game


@dataclass(frozen=True)
class Games:
    """What reading needs from the games. They are built on this package, so they pass it in."""

    shape_of: Callable[[Node], Shape]  # of a tree that names its game, and has its rules
    keys_of: Callable[[str], Collection[str]]  # a game's, at the top level of its files
    read_list: Callable[[Path, Files], "Source"]  # a .txt file
    inherited: Callable[[Node, Node], Node]  # a base, as the file that is laid over it gets it


class Layers(NamedTuple):
    own: Node  # what its files say
    base: Node  # what they are laid over
    origin: Node | None  # the first ruleset in its chain, if that is another
    sheets: "Sheets | None" = None  # where `own` is written, if it is a spreadsheet


@dataclass(frozen=True)
class Source:
    name: str  # what its folder in a report is called
    tree: Node
    origin: Node  # the first ruleset in its chain of `extends`, which sets the scale of prices
    path: Path  # its file or folder
    files: Files
    games: Games

    @property
    def shape(self) -> Shape:
        return self.games.shape_of(self.tree)

    @property
    def sections(self) -> Collection[str]:
        """The keys that its top level may have."""
        return self.games.keys_of(str(self.tree.get("game")))

    def holding(self, tree: Node) -> "Source":
        """As if its files said this."""
        return replace(self, tree=tree, origin=tree if self.origin is self.tree else self.origin)

    def yardstick(self, printed: Mapping[str, float | None]) -> dict[str, float]:
        """The prices that fair ones are scaled to.

        They are the origin's, so that adding or repricing a roster moves no other price. A
        ruleset that keeps fewer than half of those has a scale of its own. So has one in which
        they are a few among many, and a small part of the origin too.
        """
        first = {name: self.origin.get("rosters", name, "points") for name in printed}
        inherited = {name: p for name, p in first.items() if isinstance(p, int | float) and p > 0}
        kept = [name for name, points in inherited.items() if printed[name] == points]
        lists = (printed, (self.origin.child("rosters") or Node({}, "")).entries)
        are_a_few = 2 * len(inherited) < min(map(len, lists))
        if kept and 2 * len(kept) >= len(inherited) and not are_a_few:
            return {name: float(points) for name, points in inherited.items()}
        return {name: points for name, points in printed.items() if points is not None}


def open_source(path: Path, files: Files, games: Games) -> Source:
    check_not_foreign(path, files)
    if path.suffix.lower() == ".txt":
        return games.read_list(path, files)
    tree, origin = _layered(path, (), files, games)
    name = path.resolve().name if os.path.isdir(path) else path.stem
    return Source(name, tree, origin, path, files, games)


def shipped_tree(game: str) -> Node:
    return read_shipped(game_folders()[game])


def locate(ruleset: object) -> Path:
    """The file or folder that a user means by a name. A `Path` means a file before a game."""
    if not isinstance(ruleset, os.PathLike):
        ruleset = str(ruleset)  # 5150 may come as a number
    own = user_path(ruleset)
    path = _find(ruleset if ruleset in shipped() else own, Path()) if str(ruleset) else None
    if path is None and ruleset in game_folders():
        systems = [name for name, path in shipped().items() if str(ruleset) in path.parts[-3:]]
        raise InputError(f"'{ruleset}' has its rules in your file; start from {', '.join(systems)}")
    if path is None:
        raise InputError(
            f"{shown(str(ruleset), 200)} is neither a shipped ruleset nor a file or folder"
            + suggestion(ruleset, shipped())
        )
    if ruleset in shipped() and holds_a_ruleset(own) and own.resolve() != path.resolve():
        raise InputError(
            f"'{ruleset}' is both a shipped ruleset and a folder here; write ./{ruleset} for "
            "your own, or rename that folder to use the shipped one"
        )
    return path


def _find(ruleset: str | Path, beside: Path) -> Path | None:
    if isinstance(ruleset, str) and ruleset in shipped():
        return shipped()[ruleset]
    if str(ruleset) and os.path.exists(beside / ruleset):
        return beside / ruleset
    return shipped().get(str(ruleset).lower())


def layers_of(source: Source) -> Layers:
    return _layers(source.path, (), source.files.again(), source.games)


def _layered(path: Path, below: tuple[Path, ...], files: Files, games: Games) -> tuple[Node, Node]:
    """The whole tree, and that of the ruleset whose scale of prices it keeps."""
    if path in shipped().values() and not files.has_unsaved(path):
        return (read_shipped(path),) * 2
    own, base, origin, _sheets = _layers(path, below, files, games)
    whole = with_ids(overlay(base, own.without("based_on", COPY_OF)))
    if own.get("based_on") is not None and origin and not _is_edition_of(origin, whole):
        origin = None
        if "anchor" not in own.entries:
            whole = whole.without("anchor")
    return whole, origin or whole


def _is_edition_of(origin: Node, tree: Node) -> bool:
    """As an export is. A few ids in common are a coincidence."""
    theirs, ours = ((node.child("rosters") or Node({}, "")).entries for node in (origin, tree))
    return 2 * len(theirs.keys() & ours.keys()) > len(theirs)


def _layers(path: Path, below: tuple[Path, ...], files: Files, games: Games) -> Layers:
    file = files_of(path)[0]
    if is_sheet(file):
        return _sheet_layers(file, below, files, games)
    own = read_own(path, files)
    return Layers(own, *_underlay(own, path, below, files, games))


def _sheet_layers(path: Path, below: tuple[Path, ...], files: Files, games: Games) -> Layers:
    from analyzer.ruleset.sheets.guessing import guessed_game
    from analyzer.ruleset.sheets.reading import open_sheets, read_tables

    sheets = open_sheets(path, files)
    opening = sheets.settings
    if opening.child("format"):  # a bare table has none
        _with_format(opening)
    if not any(opening.get(key) for key in ("game", *_PARENTS)):
        game = guessed_game(sheets, lambda name: games.shape_of(read_shipped(shipped()[name])))
        opening = opening.with_child("game", Node(game, str(path)))
    base, origin = _underlay(opening, path, below, files, games)
    shape = games.shape_of(overlay(base, opening.without("rosters")))
    own = read_tables(sheets, shape).without("format")
    for note in sheets.notes:
        files.tell(note)
    if opening.get("extends") is not None:
        return Layers(with_inherited_ids(own, base), base, origin, sheets)
    # A row is the whole of its weapon, so an emptied cell does not bring the shipped value back.
    for section in sheets.tables.keys() & base.entries.keys():
        rows = [name for table in sheets.tables[section] for name in table.records]
        kept = base.entries[section]
        emptied = {name: Node({}, kept.place) for name in rows if name in kept.entries}
        base = base.with_child(section, Node(kept.entries | emptied, kept.place))
    return Layers(own, base, origin, sheets)


def game_defaults(game: str, is_based_on: bool) -> Node:
    """What a ruleset that extends nothing gets from its game."""
    return shipped_tree(game).without(*(["rosters"] if is_based_on else _OWN_KEYS))


def _underlay(
    tree: Node, path: Path, below: tuple[Path, ...], files: Files, games: Games
) -> tuple[Node, Node | None]:
    """What a file is laid over, and the origin of that if it is another ruleset."""
    game, keys = tree.get("game"), [key for key in _PARENTS if tree.get(key) is not None]
    if not keys:
        _check_game(tree)
        return games.inherited(game_defaults(str(game), is_based_on=False), tree), None
    if len(keys) > 1:
        raise InputError(tree.complaint(keys[1:], "a ruleset cannot have both this and 'extends'"))
    name = tree.get(*keys)
    parent_path = _find(str(name), path if os.path.isdir(path) else path.parent)
    if parent_path is None:
        raise InputError(tree.complaint(keys, unknown("ruleset", name, shipped())))
    chain = (*below, path.resolve())
    if {parent_path.resolve(), files_of(parent_path)[0].resolve()} & {*chain}:
        raise InputError(tree.complaint(keys, f"{shown(name)} makes a loop of extends"))
    if len(chain) > 16:
        raise InputError(tree.complaint(keys, "past the limit of 16 files in a chain"))
    parent, origin = _parent(parent_path, chain, files, games)
    if game is not None and str(game) != str(parent.get("game")):
        raise InputError(tree.complaint(["game"], unknown("game", game, [str(parent.get("game"))])))
    base = parent.without("name" if keys == ["extends"] else "rosters")
    return games.inherited(base, tree), origin


def _check_game(tree: Node) -> None:
    game = tree.get("game")
    if str(game) in shipped().keys() - game_folders().keys():
        cause = f"{shown(game)} is a starter system; write 'game: custom' and 'based_on: {game}'"
        raise InputError(tree.complaint(["game"], cause))
    if str(game) not in game_folders():
        cause = unknown("game", game, game_folders()) if game else "is missing; add 'game: urban'"
        raise InputError(tree.complaint(["game"], cause))


def _parent(path: Path, chain: tuple[Path, ...], files: Files, games: Games) -> tuple[Node, Node]:
    files.check_within(path)
    check_not_foreign(path, files)
    if path.suffix.lower() != ".txt":
        return _layered(path, chain, files, games)

    typed_list = games.read_list(path, files)  # which extends nothing, and so makes no loop
    return typed_list.tree, typed_list.origin


def read_own(path: Path, files: Files) -> Node:
    """A YAML file or a folder of them, without what it extends."""
    trees = [read_file(file, files) for file in files_of(path)]
    for tree in trees:
        if not tree.entries:
            raise InputError(f"{tree.place}: a ruleset starts with 'format: 1' and 'game: urban'")
    tree = _with_format(functools.reduce(joined_trees, trees))
    game = tree.child("game")
    if game and isinstance(game.value, str) and game.value.lower() in game_folders():
        tree = tree.with_child("game", Node(game.value.lower(), game.place))
    return tree


def _with_format(tree: Node) -> Node:
    version = tree.get("format")
    if version is None:
        raise InputError(tree.complaint(["format"], f"is missing; add 'format: {FORMAT}'"))
    if version not in (FORMAT, str(FORMAT)) or isinstance(version, bool):
        cause = f"this version of analyzer reads format {FORMAT}, not {shown(version)}"
        raise InputError(tree.complaint(["format"], cause))
    return tree.with_child("format", Node(FORMAT, tree.entries["format"].place))


@functools.cache
def read_shipped(path: Path) -> Node:
    tree = read_own(path, Files())
    game = str(tree.get("game"))
    return tree if path.name == game else overlay(game_defaults(game, is_based_on=False), tree)


def joined_trees(first: Node, second: Node) -> Node:
    """Two files of one folder. They may share a section, but nothing inside it."""
    for key, section in second.entries.items():
        before = first.child(key)
        if before and before.entries and section.entries:
            for name in sorted(before.entries.keys() & section.entries.keys()):
                cause = f"duplicate key {shown(name)}, first at {before.entries[name].place}"
                raise InputError(second.complaint([key, name], cause))
            section = Node(before.entries | section.entries, before.place)
        elif before and before.plain() != section.plain():
            raise InputError(second.complaint([key], f"duplicate key, first at {before.place}"))
        first = first.with_child(key, section)
    return first
