"""Telling a battle's log in words, and laying it out for drawing."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from analyzer import limits
from analyzer.language import _, ngettext
from analyzer.skirmish.matchups import Counts
from analyzer.skirmish.replay import Frame, Patch, Rectangle, Replay
from analyzer.skirmish.tally import Tally


class Event(NamedTuple):
    """An event of the log as plain Python values. The fields are those of `log.Event`."""

    who: int
    whom: int
    x: float
    y: float
    values: list[int]


class Narrator:
    """The base of each game's narrator, which turns a logged battle into a `Replay`.

    A subclass has a method for each member of its game's `What`, named in lower case. The method
    is given an `Event`, and adds to the last of `frames`.
    """

    def __init__(
        self, battle: Any, kinds: type[IntEnum], sides: Sequence[int], names: Sequence[object]
    ) -> None:
        """`kinds` is the game's `What`. `sides` and `names` have an item for each model."""
        self._battle = battle
        self._kinds = kinds
        self.sides = [int(side) for side in sides]
        self.labels: list[str] = []  # A1, A2, B1 and so on
        numbers: Counter[int] = Counter()
        for side in self.sides:
            numbers[side] += 1
            self.labels.append(f"{'AB'[side]}{numbers[side]}")
        self.names = [f"{label} {name}" for label, name in zip(self.labels, names, strict=True)]
        self.frames = [
            Frame(_("Deployment"), lines=[], tokens=[], moves=[], attacks=[], hazards=[])
        ]
        self.patches: list[Patch] = []

    def say(self, line: str, depth: int = 0) -> None:
        """Add a line to the current frame, indented by `depth` levels."""
        self.frames[-1].lines.append("    " * depth + line)

    def replay(self, tally: Counts) -> Replay:
        """Narrate the whole log. `tally` is the row of counts of this one battle."""
        log = self._battle["log"]
        table = self._battle["table"]
        events = log["events"][: min(log["count"], limits.EVENTS_A_LOG - 1)]
        for what, who, whom, x, y, values in events[["what", *Event._fields]].tolist():
            narrate = getattr(self, self._kinds(what).name.lower())
            narrate(Event(who, whom, x, y, values.tolist()))
        if log["count"] == limits.EVENTS_A_LOG:
            self.say(
                ngettext(
                    "The log stops here, at its limit of {n:,} event.",
                    "The log stops here, at its limit of {n:,} events.",
                    limits.EVENTS_A_LOG,
                )
            )
        winner = _winner(tally)
        return Replay(
            width=float(table["width"]),
            depth=float(table["depth"]),
            walls=rectangles(table, table["walls"][: table["wall_count"]]),
            barricades=rectangles(table, table["barricades"][: table["barricade_count"]]),
            patches=self.patches,
            frames=self.frames,
            winner=winner,
            ending=_ending(winner, tally),
        )


def rectangles(table: Any, boxes: Any) -> list[Rectangle]:
    """The parts of some boxes that lie on the table. The rim that closes a map lies off it."""
    clipped = []
    for left, right, bottom, top in boxes.tolist():
        left, right = max(left, 0.0), min(right, float(table["width"]))
        bottom, top = max(bottom, 0.0), min(top, float(table["depth"]))
        if left < right and bottom < top:
            clipped.append((left, bottom, right - left, top - bottom))
    return clipped


def _winner(tally: Counts) -> int | None:
    """The side that won a single battle, or None for a draw."""
    if tally[Tally.WINS]:
        return 0
    if tally[Tally.LOSSES]:
        return 1
    return None


def _ending(winner: int | None, tally: Counts) -> str:
    """The sentence that says how a battle ended."""
    if winner is None:
        if tally[Tally.AT_LIMIT]:
            return _("A draw on losses at the turn limit.")
        return _("A draw in turn {turn}.", turn=tally[Tally.TURNS])
    side = "AB"[winner]
    if tally[Tally.AT_LIMIT]:
        return _("Side {side} wins on losses at the turn limit.", side=side)
    return _("Side {side} wins in turn {turn}.", side=side, turn=tally[Tally.TURNS])
