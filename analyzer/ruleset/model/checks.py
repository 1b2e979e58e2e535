"""Faults that any game's ruleset can have, beyond its schema."""

from collections.abc import Collection, Iterator, Mapping, Set

from analyzer.errors import unknown
from analyzer.ruleset.model.schema import Ruleset
from analyzer.ruleset.model.validation import Fault


def anchor_faults(anchor: str | None, points: Mapping[str, float | None]) -> Iterator[Fault]:
    """A fault if the anchor is not a roster with a printed price. `points` is by roster."""
    if anchor is None:
        return
    if anchor not in points:
        yield ["anchor"], unknown("roster", anchor, points)
    elif points[anchor] is None:
        yield ["anchor"], f"'{anchor}' has no printed price to keep"


def one_of_faults(ruleset: Ruleset, rosters: Collection[str]) -> Iterator[Fault]:
    """A fault for each set of `one_of` that is not two or more of these rosters."""
    for id, members in ruleset.one_of.items():
        for member in members:
            if member not in rosters:
                yield ["one_of", id], unknown("roster", member, rosters)
        if len(set(members)) < 2:
            yield (
                ["one_of", id],
                "list two or more rosters; to limit the copies of one, use 'limit'",
            )


def answer_faults(ruleset: Ruleset, playable: Mapping[str, Set[str]]) -> Iterator[Fault]:
    """A fault for each answer that the engine cannot play. `playable` is by question."""
    for name, answers in playable.items():
        for answer in ruleset.questions[name].answers.keys() - answers:
            yield ["questions", name, "answers", answer], unknown("answer", answer, sorted(answers))
