"""Paths inside a ruleset, such as `extends` or a map's, as a copy in another folder needs them."""

import os
from pathlib import Path

from analyzer.ruleset.model.tree import Node, shipped

_NEVER_PATHS = ("rosters", "name", "text")  # nothing under these keys names a file


def with_paths_from(folder: Path, tree: Node) -> Node:
    """The tree with each relative path rewritten to lead from `folder` to the same file."""
    if not tree.entries:
        return tree
    entries = {}
    for key, node in tree.entries.items():
        if key in _NEVER_PATHS:
            entries[key] = node
        elif target := _file_named(key, node):
            entries[key] = Node(path_from(folder, target), node.place)
        else:
            entries[key] = with_paths_from(folder, node)
    return tree.holding(entries)


def _file_named(key: str, node: Node) -> Path | None:
    """The file or folder that a value names by a relative path, if it names one."""
    written_in = node.place.rpartition(", line ")[0]
    if not written_in or not isinstance(node.value, str) or os.path.isabs(node.value):
        return None
    target = Path(written_in).parent / node.value
    if key in ("extends", "based_on") and node.value not in shipped() and target.exists():
        return target
    if target.suffix and any(node.own_places()) and os.path.isfile(target):
        return target
    return None


def path_from(folder: Path, target: Path) -> str:
    """How a file in `folder` names `target`."""
    try:
        relative = Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(target.resolve())
    if relative in shipped():  # the bare name would mean the shipped ruleset
        return f"./{relative}"
    return relative
