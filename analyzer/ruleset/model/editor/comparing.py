"""Whether two trees are the same ruleset, however each is laid out."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from analyzer.errors import shown
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.overrides import ADDED_TO_MODELS
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import ORDERED, Node
from analyzer.ruleset.model.validation import validated


class Difference(NamedTuple):
    path: tuple[str, ...]
    words: str

    def __str__(self) -> str:
        return f"{'.'.join(self.path)} {self.words}".strip()


def differences(expected: Node, found: Node, shape: Shape) -> list[Difference]:
    """The values of `expected` that `found` does not have."""
    a, b = (validated(shape.schema, _spelt_out(tree, shape)) for tree in (expected, found))
    return list(_differences(a, b, ()))


def _spelt_out(tree: Node, shape: Shape) -> Node:
    """With what each roster has for its models moved to those."""
    fields = shape.root.fields["rosters"].each.fields["models"].each.fields
    rosters = {}
    for name, roster in tree.entries["rosters"].entries.items():
        models = roster.child("models")
        if models and models.items:
            shared = {k: n for k, n in roster.entries.items() if k in fields and k != "name"}
            each = [_given(model, shared) for model in models.items]
            roster = roster.without(*shared).with_child("models", Node(each, models.place))
        rosters[name] = roster
    return tree.without("extends").with_child("rosters", Node(rosters, tree.place))


def _given(model: Node, shared: dict[str, Node]) -> Node:
    for key, node in shared.items():
        own = model.child(key)
        if own is None or own.value is None:
            model = model.with_child(key, node)
        elif key in ADDED_TO_MODELS:
            model = model.with_child(key, Node([*node.items, *own.items], own.place))
    return model


def _differences(a: Any, b: Any, path: tuple[str, ...]) -> Iterator[Difference]:
    a, b = map(_comparable, (a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        if path and path[-1] in ORDERED and a.keys() == b.keys() and list(a) != list(b):
            yield Difference(path, f"in the order {', '.join(a)}")
        for key in a | b:
            yield from _differences(a.get(key), b.get(key), (*path, str(key)))
    elif a != b:
        yield Difference(path, f"= {shown(a)}")


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        return " ".join(plain_spaces(value).split())
    if isinstance(value, list):
        return dict(enumerate(value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(f"{value:.15g}")  # all that a spreadsheet keeps
    return dict(value) if isinstance(value, BaseModel) else value
