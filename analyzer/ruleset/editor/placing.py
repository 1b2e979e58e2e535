"""From edits of a whole ruleset to edits of the user's own file, which may inherit much of it."""

from collections.abc import Iterator, Sequence

from analyzer.ruleset.overrides import REMOVED, Edit, is_handed_down
from analyzer.ruleset.tree import Node, Path

_WHOLE = ("name", "text")  # these replace what is inherited, as lists do


def own_edits(own: Node, wanted: Node, edits: Sequence[Edit], base: Node) -> list[Edit]:
    """`wanted` is the whole ruleset after the edits, and `base` what the file inherits.

    A later edit of one value wins.
    """
    placed: dict[tuple[str | int, ...], Edit] = {}
    for edit in edits:
        paths = list(_paths(own, wanted, edit.path))
        if edit.value is REMOVED and len(paths[0]) >= len(edit.path) and not wanted.at(edit.path):
            is_inherited = all(isinstance(key, str) for key in edit.path) and base.at(edit.path)
            if is_inherited or own.at(edit.path):
                placed[edit.path] = Edit(edit.path, Node(None, "") if is_inherited else REMOVED)
            continue
        for path in paths:
            value = _value_at(wanted, path)
            if value is not None:  # else a later edit replaced what held it
                placed[tuple(path)] = Edit(tuple(path), value)
    # What is written whole already holds the edits inside it.
    return [
        edit
        for path, edit in placed.items()
        if not any(path[:length] in placed for length in range(1, len(path)))
    ]


def _paths(own: Node, wanted: Node, path: Path) -> Iterator[Path]:
    for length in range(1, len(path)):
        node = wanted.at(path[:length])
        replaces = node is not None and (node.items or path[length - 1] in _WHOLE)
        if replaces and own.at(path[:length]) is None:
            yield path[:length]
            return
    models = own.at([*path[:2], "models"]) if is_handed_down(path) else None
    holders = [n for n, m in enumerate(models.items if models else ()) if path[2] in m.entries]
    # A model with a value of its own would not take the roster's.
    yield from ([*path[:2], "models", n, path[2]] for n in holders)
    if not (models and holders) or len(holders) < len(models.items) or own.at(path):
        yield path


def _value_at(wanted: Node, path: Path) -> Node | None:
    """A model's value may have become its roster's."""
    if len(path) == 5 and path[2] == "models" and wanted.at(path[:4]):
        return wanted.at(path) or wanted.at([*path[:2], path[4]])
    return wanted.at(path)
