"""The ways in which advice may change a roster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node


class Figure(NamedTuple):
    """A number that a dial moves. Advice keeps it near those of its kind that the game has."""

    kind: str
    value: float
    step: float = 1  # what one step better adds to it


@dataclass(frozen=True)
class Dial:
    """A stat of one roster that can be turned up or down, in whole steps."""

    name: str  # such as "HP"
    # The edits that make it so many steps better; none if it cannot go there.
    turned: Callable[[int], Sequence[Edit]]
    figures: Sequence[Figure]  # the kind that comes first says how large a change is
    stride: int = 1  # the steps that are measured at once, where one is too fine to show
    parts: Sequence["Dial"] = ()  # the same for each weapon alone, if one model has several


def of_each_model(tree: Node, roster: str, key: str, values: Sequence[object]) -> list[Edit]:
    """The edits that set `key` to one value for each model; a single edit, if all are equal."""
    if all(value == values[0] for value in values):
        return [edit_at(tree, ["rosters", roster, key], values[0])]
    return [
        edit_at(tree, ["rosters", roster, "models", n, key], value)
        for n, value in enumerate(values)
    ]
