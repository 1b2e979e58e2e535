"""From a name, file or folder to one tree, with all that it extends laid under it."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from analyzer.errors import InputError, shown, suggestion, unknown
from analyzer.ruleset.overrides import overlay
from analyzer.ruleset.reading import read_file
from analyzer.ruleset.tree import SHIPPED, Node

FORMAT = 1
YAML_SUFFIXES = (".yaml", ".yml")
_OWN_KEYS = ("rosters", "name", "credit", "anchor", "faults")  # not lent to a user's own game


@dataclass(frozen=True)
class Source:
    name: str  # what its folder in a report is called
    tree: Node
    origin: Node  # the first ruleset in its chain of `extends`, which sets the scale of prices

    def yardstick(self, printed: Mapping[str, float | None]) -> dict[str, float]:
        """The prices that fair ones are scaled to.

        They are the origin's, so that adding or repricing a roster moves no other price. A
        ruleset that keeps fewer than half of those has a scale of its own.
        """
        first = {name: self.origin.get("rosters", name, "points") for name in printed}
        inherited = {name: p for name, p in first.items() if isinstance(p, int | float) and p > 0}
        kept = [name for name, points in inherited.items() if printed[name] == points]
        if kept and 2 * len(kept) >= len(inherited):
            return {name: float(points) for name, points in inherited.items()}
        return {name: points for name, points in printed.items() if points is not None}


def shipped() -> dict[str, Path]:
    return {path.name: path for path in sorted(SHIPPED.iterdir()) if path.is_dir()}


def open_source(ruleset: str | Path) -> Source:
    path = locate(ruleset)
    tree, origin = _layered(path, ())
    return Source(path.resolve().name if path.is_dir() else path.stem, tree, origin)


def locate(ruleset: str | Path) -> Path:
    path = _find(ruleset, Path())
    if path is None:
        raise InputError(
            f"{shown(str(ruleset), 200)} is neither a shipped ruleset nor a file or folder"
            + suggestion(ruleset, shipped())
        )
    return path


def _find(ruleset: str | Path, beside: Path) -> Path | None:
    if isinstance(ruleset, str) and ruleset in shipped():
        return shipped()[ruleset]
    try:
        return beside / ruleset if str(ruleset) and (beside / ruleset).exists() else None
    except (OSError, ValueError):
        return None


def _layered(path: Path, below: tuple[Path, ...]) -> tuple[Node, Node]:
    if path in shipped().values():
        return (_read_shipped(path),) * 2
    tree = read_own(path)
    game, extends = tree.get("game"), tree.get("extends")
    if extends is None:
        if str(game) not in shipped():
            cause = unknown("game", game, shipped()) if game else "is missing; add 'game: urban'"
            raise InputError(tree.complaint(["game"], cause))
        tree = overlay(_read_shipped(shipped()[str(game)]).without(*_OWN_KEYS), tree)
        return tree, tree
    parent_path = _find(str(extends), path if path.is_dir() else path.parent)
    if parent_path is None:
        raise InputError(tree.complaint(["extends"], unknown("ruleset", extends, shipped())))
    chain = (*below, path.resolve())
    if parent_path.resolve() in chain:
        raise InputError(tree.complaint(["extends"], f"{shown(extends)} makes a loop of extends"))
    if len(chain) > 16:
        raise InputError(tree.complaint(["extends"], "past the limit of 16 files in a chain"))
    parent, origin = _layered(parent_path, chain)
    if game is not None and str(game) != str(parent.get("game")):
        raise InputError(tree.complaint(["game"], unknown("game", game, [str(parent.get("game"))])))
    return overlay(parent.without("name"), tree), origin


def files_of(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in YAML_SUFFIXES)


def read_own(path: Path) -> Node:
    """A file or folder, without what it extends."""
    files = files_of(path)
    if not files:
        raise InputError(f"{path}: the folder holds no .yaml file")
    trees = [read_file(file) for file in files]
    for tree in trees:
        if not tree.entries:
            raise InputError(f"{tree.place}: a ruleset starts with 'format: 1' and 'game: urban'")
    whole = functools.reduce(_joined, trees)
    version = whole.get("format")
    if version is None:
        raise InputError(whole.complaint(["format"], f"is missing; add 'format: {FORMAT}'"))
    if version not in (FORMAT, str(FORMAT)) or isinstance(version, bool):
        cause = f"this version of analyzer reads format {FORMAT}, not {shown(version)}"
        raise InputError(whole.complaint(["format"], cause))
    return whole.with_child("format", Node(FORMAT, whole.entries["format"].place))


_read_shipped = functools.cache(read_own)


def _joined(first: Node, second: Node) -> Node:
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
