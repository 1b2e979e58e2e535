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
    from analyzer.ruleset.sheets.settings import Sheets

FORMAT = 1
_PARENT_KEYS = ("extends", "based_on")
# A ruleset that names only its game does not get these from the shipped one.
_NOT_DEFAULTS = ("rosters", "name", "credit", "anchor", "one_of", "faults")
_LONGEST_CHAIN = 16

# The full paths of the rulesets that are being loaded, each of which extends the next.
_Chain = tuple[Path, ...]


@dataclass(frozen=True)
class Games:
    """What reading needs from the games. They are built on this package, so they pass it in."""

    shape_of: Callable[[Node], Shape]  # takes a tree that names its game, and has its rules
    keys_of: Callable[[str], Collection[str]]  # the top-level keys of a named game's files
    read_list: Callable[[Path, Files], "Source"]  # reads an army list from a .txt file
    # Takes a base and the tree to be laid over it. Returns the base as that tree inherits it, such
    # as with its lengths in that tree's unit.
    inherited: Callable[[Node, Node], Node]


class Layers(NamedTuple):
    """A ruleset's own files and what they inherit, before the two are laid together."""

    own: Node  # what its files say
    base: Node  # what they are laid over
    origin: Node | None  # the first ruleset in its chain, if that is another
    sheets: "Sheets | None" = None  # where `own` is written, if it is a spreadsheet


@dataclass(frozen=True)
class Source:
    """A ruleset as it was read, with all that it extends, and not yet validated."""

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
        """The keys that the ruleset's top level may have."""
        return self.games.keys_of(str(self.tree.get("game")))

    def holding(self, tree: Node) -> "Source":
        """The source as it would be if its files gave this tree."""
        if self.origin is self.tree:
            return replace(self, tree=tree, origin=tree)
        return replace(self, tree=tree)

    def yardstick(self, printed: Mapping[str, float | None]) -> dict[str, float]:
        """The prices that fair ones are scaled to. `printed` has this ruleset's, by roster.

        They are the origin's, so that adding or repricing a roster moves no other price. A ruleset
        is scaled to its own prices instead if it has changed more than half of the inherited ones,
        or if the inherited rosters are under half of both its own and the origin's.
        """
        inherited = {}
        for name in printed:
            points = self.origin.get("rosters", name, "points")
            if isinstance(points, int | float) and points > 0:
                inherited[name] = points
        unchanged = [name for name, points in inherited.items() if printed[name] == points]
        keeps_half = bool(unchanged) and 2 * len(unchanged) >= len(inherited)
        shorter_list = min(len(printed), len(self.origin.entries_of("rosters")))
        if keeps_half and 2 * len(inherited) >= shorter_list:
            return {name: float(points) for name, points in inherited.items()}
        return {name: points for name, points in printed.items() if points is not None}


def open_source(path: Path, files: Files, games: Games) -> Source:
    """Reads the ruleset in a file or folder."""
    check_not_foreign(path, files)
    if path.suffix.lower() == ".txt":
        return games.read_list(path, files)
    tree, origin = _read_whole(path, (), files, games)
    name = path.resolve().name if os.path.isdir(path) else path.stem
    return Source(name, tree, origin, path, files, games)


def shipped_tree(game: str) -> Node:
    return read_shipped(game_folders()[game])


def locate(ruleset: object) -> Path:
    """The file or folder that a user means by a name. A `Path` means a file before a game."""
    if not isinstance(ruleset, os.PathLike):
        ruleset = str(ruleset)  # 5150 may come as a number
    local_path = user_path(ruleset)
    if isinstance(ruleset, str) and ruleset in shipped():
        path = shipped()[ruleset]
        if holds_a_ruleset(local_path) and local_path.resolve() != path.resolve():
            raise InputError(
                f"'{ruleset}' is both a shipped ruleset and a folder here; write ./{ruleset} for "
                "your own, or rename that folder to use the shipped one"
            )
        return path
    if str(ruleset):  # an empty name would mean the current folder
        if existing := _find(local_path, Path()):
            return existing
    if ruleset in game_folders():
        systems = [name for name, path in shipped().items() if str(ruleset) in path.parts[-3:]]
        raise InputError(f"'{ruleset}' has its rules in your file; start from {', '.join(systems)}")
    raise InputError(
        f"{shown(str(ruleset), 200)} is neither a shipped ruleset nor a file or folder"
        + suggestion(ruleset, shipped())
    )


def _find(ruleset: str | Path, folder: Path) -> Path | None:
    """Tries an exact shipped name, then a path from `folder`, then a shipped name in any case."""
    if isinstance(ruleset, str) and ruleset in shipped():
        return shipped()[ruleset]
    if str(ruleset) and os.path.exists(folder / ruleset):
        return folder / ruleset
    return shipped().get(str(ruleset).lower())


def layers_of(source: Source) -> Layers:
    """Reads a ruleset's files again, to tell what they say from what they inherit."""
    return _read_layers(source.path, (), source.files.for_rereading(), source.games)


def _read_whole(path: Path, chain: _Chain, files: Files, games: Games) -> tuple[Node, Node]:
    """A ruleset's whole tree, and the tree of the origin whose scale of prices it keeps."""
    if path in shipped().values() and not files.has_unsaved(path):
        tree = read_shipped(path)
        return tree, tree
    own, base, origin, _sheets = _read_layers(path, chain, files, games)
    whole = with_ids(overlay(base, own.without("based_on", COPY_OF)))
    if origin is None:
        return whole, whole
    if own.get("based_on") is None or _is_edition_of(origin, whole):
        return whole, origin
    # It takes only the rules from its origin, so it has a scale of prices of its own.
    whole = whole.without(*(key for key in ("anchor", "one_of") if key not in own.entries))
    return whole, whole


def _is_edition_of(origin: Node, tree: Node) -> bool:
    """Whether a tree has most of the origin's rosters, as an export does. A few may be chance."""
    original_ids = origin.entries_of("rosters").keys()
    shared_ids = original_ids & tree.entries_of("rosters").keys()
    return 2 * len(shared_ids) > len(original_ids)


def _read_layers(path: Path, chain: _Chain, files: Files, games: Games) -> Layers:
    file = files_of(path)[0]
    if is_sheet(file):
        return _read_sheet_layers(file, chain, files, games)
    own = read_own(path, files)
    base, origin = _read_base(own, path, chain, files, games)
    return Layers(own, base, origin)


def _read_sheet_layers(path: Path, chain: _Chain, files: Files, games: Games) -> Layers:
    """Reads a spreadsheet's settings first, since its tables can be read only for a known game."""
    from analyzer.ruleset.sheets.guessing import guessed_game
    from analyzer.ruleset.sheets.reading import read_tables
    from analyzer.ruleset.sheets.settings import open_sheets

    sheets = open_sheets(path, files)
    settings = sheets.settings
    if settings.child("format"):  # a bare table has none
        _check_format(settings)
    if not any(settings.get(key) for key in ("game", *_PARENT_KEYS)):
        game = guessed_game(sheets, lambda name: games.shape_of(read_shipped(shipped()[name])))
        settings = settings.with_child("game", Node(game, str(path)))
    base, origin = _read_base(settings, path, chain, files, games)
    shape = games.shape_of(overlay(base, settings.without("rosters")))
    own = read_tables(sheets, shape).without("format")
    for note in sheets.notes:
        files.tell(note)
    if settings.get("extends") is not None:
        return Layers(with_inherited_ids(own, base), base, origin, sheets)
    return Layers(own, _without_restated_records(base, sheets), origin, sheets)


def _without_restated_records(base: Node, sheets: "Sheets") -> Node:
    """The base with each record emptied that a table has a row for.

    A row is the whole of its weapon, so an emptied cell must not bring the shipped value back.
    """
    for key in sheets.tables.keys() & base.entries.keys():
        section = base.entries[key]
        entries = dict(section.entries)
        for table in sheets.tables[key]:
            for id in table.records.keys() & entries.keys():
                entries[id] = Node({}, section.place)
        base = base.with_child(key, Node(entries, section.place))
    return base


def game_defaults(game: str, is_based_on: bool) -> Node:
    """What a ruleset that extends nothing gets from its game, with or without `based_on`."""
    if is_based_on:
        return shipped_tree(game).without("rosters")
    return shipped_tree(game).without(*_NOT_DEFAULTS)


def _read_base(
    tree: Node, path: Path, chain: _Chain, files: Files, games: Games
) -> tuple[Node, Node | None]:
    """What the tree from `path` is laid over, and the origin of that if it is another ruleset."""
    game = tree.get("game")
    keys = [key for key in _PARENT_KEYS if tree.get(key) is not None]
    if not keys:
        _check_game(tree)
        return games.inherited(game_defaults(str(game), is_based_on=False), tree), None
    if len(keys) > 1:
        cause = "a ruleset cannot have both this and 'extends'"
        raise InputError(tree.complaint(["based_on"], cause))
    key = keys[0]
    chain = (*chain, path.resolve())
    parent_path = _find_parent(tree, key, path, chain)
    parent, origin = _read_parent(parent_path, chain, files, games)
    parent_game = str(parent.get("game"))
    if game is not None and str(game) != parent_game:
        raise InputError(tree.complaint(["game"], unknown("game", game, [parent_game])))
    not_inherited = "name" if key == "extends" else "rosters"
    return games.inherited(parent.without(not_inherited), tree), origin


def _find_parent(tree: Node, key: str, path: Path, chain: _Chain) -> Path:
    """The ruleset that the tree from `path` names under `key`. It may not make a loop."""
    name = tree.get(key)
    folder = path if os.path.isdir(path) else path.parent
    parent = _find(str(name), folder)
    if parent is None:
        raise InputError(tree.complaint([key], unknown("ruleset", name, shipped())))
    first_file = files_of(parent)[0]
    if parent.resolve() in chain or first_file.resolve() in chain:
        raise InputError(tree.complaint([key], f"{shown(name)} makes a loop of extends"))
    if len(chain) > _LONGEST_CHAIN:
        cause = f"past the limit of {_LONGEST_CHAIN} files in a chain"
        raise InputError(tree.complaint([key], cause))
    return parent


def _check_game(tree: Node) -> None:
    game = tree.get("game")
    if str(game) in shipped().keys() - game_folders().keys():
        cause = f"{shown(game)} is a starter system; write 'game: custom' and 'based_on: {game}'"
        raise InputError(tree.complaint(["game"], cause))
    if str(game) not in game_folders():
        cause = unknown("game", game, game_folders()) if game else "is missing; add 'game: urban'"
        raise InputError(tree.complaint(["game"], cause))


def _read_parent(path: Path, chain: _Chain, files: Files, games: Games) -> tuple[Node, Node]:
    """The whole tree of a ruleset that another extends, and the tree of its origin."""
    files.check_within(path)
    check_not_foreign(path, files)
    if path.suffix.lower() == ".txt":
        army_list = games.read_list(path, files)  # which extends nothing, and so makes no loop
        return army_list.tree, army_list.origin
    return _read_whole(path, chain, files, games)


def read_own(path: Path, files: Files) -> Node:
    """A YAML file or a folder of them, without what it extends."""
    trees = [read_file(file, files) for file in files_of(path)]
    for tree in trees:
        if not tree.entries:
            raise InputError(f"{tree.place}: a ruleset starts with 'format: 1' and 'game: urban'")
    tree = functools.reduce(joined_trees, trees)
    _check_format(tree)
    tree = tree.with_child("format", Node(FORMAT, tree.entries["format"].place))
    game = tree.child("game")
    if game and isinstance(game.value, str) and game.value.lower() in game_folders():
        tree = tree.with_child("game", Node(game.value.lower(), game.place))
    return tree


def _check_format(tree: Node) -> None:
    version = tree.get("format")
    if version is None:
        raise InputError(tree.complaint(["format"], f"is missing; add 'format: {FORMAT}'"))
    if version not in (FORMAT, str(FORMAT)) or isinstance(version, bool):
        cause = f"this version of analyzer reads format {FORMAT}, not {shown(version)}"
        raise InputError(tree.complaint(["format"], cause))


@functools.cache
def read_shipped(path: Path) -> Node:
    """The whole tree of a shipped game, or of a starter system with its game's defaults."""
    tree = read_own(path, Files())
    game = str(tree.get("game"))
    if path.name == game:
        return tree
    return overlay(game_defaults(game, is_based_on=False), tree)


def joined_trees(first: Node, second: Node) -> Node:
    """The trees of two files of one folder as one. They may share a section, but no entry of it."""
    for key, section in second.entries.items():
        earlier = first.child(key)
        if earlier and earlier.entries and section.entries:
            if duplicates := earlier.entries.keys() & section.entries.keys():
                name = min(duplicates)
                cause = f"duplicate key {shown(name)}, first at {earlier.entries[name].place}"
                raise InputError(second.complaint([key, name], cause))
            section = Node(earlier.entries | section.entries, earlier.place)
        elif earlier and earlier.plain() != section.plain():
            raise InputError(second.complaint([key], f"duplicate key, first at {earlier.place}"))
        first = first.with_child(key, section)
    return first
