"""Paths inside a ruleset, such as `extends` or a map's, as a copy in another folder needs them."""

import os
from pathlib import Path

from analyzer.ruleset.model.tree import Node, shipped


def moved(tree: Node, folder: Path) -> Node:
    """The same tree, for a file in `folder`."""
    if not tree.entries:
        return tree
    entries = {key: _moved(key, node, folder) for key, node in tree.entries.items()}
    return tree.holding(entries)


def _moved(key: str, node: Node, folder: Path) -> Node:
    file, in_a_file, _ = node.place.rpartition(", line ")
    if key in ("rosters", "name", "text"):
        return node
    if not (in_a_file and isinstance(node.value, str)) or os.path.isabs(node.value):
        return moved(node, folder)
    target = Path(file).parent / node.value
    is_parent = key in ("extends", "based_on") and node.value not in shipped() and target.exists()
    if is_parent or (target.suffix and any(node.own_places()) and os.path.isfile(target)):
        return Node(reference(target, folder), node.place)
    return node


def reference(target: Path, folder: Path) -> str:
    """How a file in `folder` names `target`."""
    try:
        relative = Path(os.path.relpath(target.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(target.resolve())
    return f"./{relative}" if relative in shipped() else relative
