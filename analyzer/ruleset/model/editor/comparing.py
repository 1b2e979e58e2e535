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
    words: str  # what was expected there, such as "= 12"

    def __str__(self) -> str:
        return f"{'.'.join(self.path)} {self.words}".strip()


def differences(expected: Node, found: Node, shape: Shape) -> list[Difference]:
    """The values of `expected` that `found` does not have."""
    expected_ruleset = validated(shape.schema, _with_stats_on_models(expected, shape))
    found_ruleset = validated(shape.schema, _with_stats_on_models(found, shape))
    return list(_differences(expected_ruleset, found_ruleset, ()))


def _with_stats_on_models(tree: Node, shape: Shape) -> Node:
    """The tree with the stats that each roster has for its models moved into those models."""
    model_fields = shape.root.fields["rosters"].each.fields["models"].each.fields
    stats = model_fields.keys() - {"name"}
    rosters = {}
    for name, roster in tree.entries["rosters"].entries.items():
        models = roster.child("models")
        if models and models.items:
            shared = {key: node for key, node in roster.entries.items() if key in stats}
            full_models = [_with_shared_stats(model, shared) for model in models.items]
            roster = roster.without(*shared).with_child("models", Node(full_models, models.place))
        rosters[name] = roster
    return tree.without("extends").with_child("rosters", Node(rosters, tree.place))


def _with_shared_stats(model: Node, shared: dict[str, Node]) -> Node:
    for key, node in shared.items():
        own = model.child(key)
        if own is None or own.value is None:
            model = model.with_child(key, node)
        elif key in ADDED_TO_MODELS:
            model = model.with_child(key, Node([*node.items, *own.items], own.place))
    return model


def _differences(expected: Any, found: Any, path: tuple[str, ...]) -> Iterator[Difference]:
    expected = _comparable(expected)
    found = _comparable(found)
    if isinstance(expected, dict) and isinstance(found, dict):
        is_reordered = expected.keys() == found.keys() and list(expected) != list(found)
        if is_reordered and path and path[-1] in ORDERED:
            yield Difference(path, f"in the order {', '.join(expected)}")
        for key in expected | found:
            yield from _differences(expected.get(key), found.get(key), (*path, str(key)))
    elif expected != found:
        yield Difference(path, f"= {shown(expected)}")


def _comparable(value: Any) -> Any:
    """A value without what a file may not keep of it. Lists and records become mappings."""
    if isinstance(value, str):
        return " ".join(plain_spaces(value).split())
    if isinstance(value, list):
        return dict(enumerate(value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(f"{value:.15g}")  # all that a spreadsheet keeps
    if isinstance(value, BaseModel):
        return dict(value)
    return value
