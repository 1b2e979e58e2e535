"""The formats that a result's columns can have: what each holds, and how it is written."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from analyzer.language import _, figure
from analyzer.results import figures


@dataclass(frozen=True, eq=False)
class Format:
    write: Callable[[Any], str]
    sheet: str = "General"  # its number format in a workbook

    def text(self, value: Any, sample: float) -> str:
        """A value as text. `sample` is the number of trials or battles behind it."""
        return self.write(value)

    def text_with_interval(self, value: float, low: float, high: float, sample: float) -> str:
        """A value and its interval, in one cell."""
        margin = max(high - value, value - low)
        return f"{self.write(value)} ±{self.write(margin)}"


class _Share(Format):
    """A share of trials, which is shown as near to 0 or 1 only as their number allows."""

    def text(self, value: Any, sample: float) -> str:
        return figures.percent(value, sample)

    def text_with_interval(self, value: float, low: float, high: float, sample: float) -> str:
        if low == high:  # not a sample, but all that the rules allow
            return figures.bound(low)
        ends = (figures.bound(end).removesuffix("%") for end in (low, high))
        return f"{self.text(value, sample)} {figures.bracketed(*ends)}"


class _Edge(Format):
    """A lead over an even score, in percentage points."""

    def text_with_interval(self, value: float, low: float, high: float, sample: float) -> str:
        # Rounded outward, so that the interval never closes on one figure.
        low = math.floor(low * 1000 + 1e-9) / 10
        high = math.ceil(high * 1000 - 1e-9) / 10
        interval = figures.bracketed(figure(low, "+.1f"), figure(high, "+.1f"))
        return f"{self.write(value)} {interval}"


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, float):
        return figure(value, ".10g")
    return " ".join(str(value).split())


# Text, a count, or a number that a user typed.
PLAIN = Format(_plain)

LIST = Format(lambda items: "; ".join(map(_plain, items)))  # of names. JSON keeps it a list

# Keys. Files and DataFrames keep them, and other languages than English show words for them.
CODE = Format(_plain)  # a term that is looked up under the column's name, such as a verdict
ROSTER = Format(_plain)
ARMY = Format(_plain)
OUTCOME = Format(_plain)
FACT = Format(_plain)
FACTOR = Format(_plain)  # what a verdict may depend on
CONDITION = Format(_plain)  # one setting of the row's factor

# Points.
COST = Format(partial(figure, form=".5g"), "0.0")  # under a price list, which may be a fitted one
POINTS = Format(figures.points, "0.0")
SIGNED_POINTS = Format(figures.signed_points, "0.0")

# Means.
MEAN = Format(partial(figure, form=".2f"), "0.00")
USES = Format(figures.uses, "0.00")
TIMES = Format(lambda times: figure(times, ".1f") + "×", "0.0")

# Shares of battles.
SHARE = _Share(figures.percent, "0.0%")
BOUND = Format(figures.bound, "0.0%")
EDGE = _Edge(lambda edge: figure(100 * edge, "+.1f"), "0.0%")
SHIFT = Format(lambda shift: figure(100 * shift, "+.0f"), "0.0%")  # in percentage points
PERCENT = Format(partial(figure, form=".1%"), "0.0%")
WHOLE_PERCENT = Format(partial(figure, form=".0%"), "0.0%")

# Chances of dice.
ODDS = Format(figures.odds, "0.000%")
ROLLED_ODDS = Format(figures.rolled_odds, "0.000%")
ROLLED_SHARE = _Share(figures.percent, "0.000%")
