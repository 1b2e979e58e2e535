"""Figures, intervals and verdicts as a person reads them, in the current language."""

import math

from analyzer.language import _, figure, term

_FEWEST_FOR_A_BOUND = 20  # trials; with fewer, "<5%" would claim more than was measured


def general(value: float) -> str:
    """A number as a designer would type it: 12, or 7.5."""
    return figure(value, "g")


def points(value: float) -> str:
    """A price or a worth, to about three digits."""
    if math.isnan(value):
        return "–"
    size = abs(value)
    if size >= 99.95:
        return figure(value, ",.0f")
    if size >= 1:
        return figure(value, ".1f")
    if size >= 0.001:
        return figure(value, ".2g")
    return "0"  # rather than a number with an exponent


def signed_points(value: float) -> str:
    """A change in points, with its sign."""
    if value > 0:
        return "+" + points(value)
    return points(value)


def uses(mean: float) -> str:
    """Uses in a battle. Only what never happened is shown as 0."""
    if mean >= 0.1:
        return figure(mean, ".2f")
    if mean >= 1e-4 or mean == 0:
        return figure(mean, ".2g")
    return figure(mean, ".6f")


def percent(share: float, trials: float = 1000, digits: int = 1) -> str:
    """A simulated share. It is never shown as a certainty, nor as nearer one than was measured."""
    if trials < _FEWEST_FOR_A_BOUND and share in (0, 1):
        return f"{share * trials:g}/{trials:g}"
    form = f".{digits}%"
    scale = 10 ** (digits + 2)
    one_trial = math.ceil(scale / max(trials, 2) - 1e-9) / scale  # rounded up to the last digit
    # Without the first threshold, half a battle in 40 would show as 1, beside none at all as <3.
    smallest_shown = one_trial if trials >= _FEWEST_FOR_A_BOUND else 1 / scale
    if min(share, 1 - share) >= smallest_shown - 1e-12:
        return figure(share, form)
    if share < 0.5:
        return "<" + figure(one_trial, form)
    return ">" + figure(1 - one_trial, form)


def bound(share: float) -> str:
    """The end of a share's interval, with enough digits to tell it from 0 and from 1."""
    if not 0 < share < 1:
        return f"{share:.0%}"
    if share > 1 - 1e-11:
        return ">" + figure(1 - 1e-11, ".9%")
    if share < 1e-7:
        return figure(share * 100, ".1e") + "%"
    leading_zeros = -math.floor(math.log10(min(share, 1 - share))) - 1
    digits = min(max(leading_zeros, 1), 9)
    return figure(share, f".{digits}%")


def odds(share: float) -> str:
    """The chance of one outcome of a roll, where the rare ones matter."""
    if 0 < share < 0.01:
        return figure(share * 100, ".3g") + "%"
    if 0 < share <= 0.99:
        return figure(share, ".2%")
    return bound(share)


def rolled_odds(share: float) -> str:
    """The share of rolls that gave an outcome. Rolls alone cannot show that it is 0 or 1."""
    if share == 0:
        return _("not seen")
    if share == 1:
        return _("every time")
    return odds(share)


def span(low: str, high: str) -> str:
    """An interval between two figures that are already written."""
    if low.startswith("-"):  # a dash beside a minus sign would be misread
        return _("{low} to {high}", low=low, high=high)
    return f"{low}–{high}"


def bracketed(low: str, high: str) -> str:
    """An interval in brackets, to stand after its figure."""
    return _("({low} to {high})", low=low, high=high)


def points_span(low: float, high: float) -> str:
    """The interval of a price. One that is beyond measuring has a `low` and no `high`."""
    if math.isnan(low):
        return ""
    if math.isnan(high):
        return _("at least {floor}", floor=points(low))
    return span(points(low), points(high))


def share_span(low: float, high: float) -> str:
    """The interval of a share."""
    return span(bound(low), bound(high))


def whole_share_span(low: float, high: float) -> str:
    """The interval of a share in whole per cent, rounded outward, and without the sign."""
    return span(str(math.floor(low * 100)), str(math.ceil(high * 100)))


def points_margin(value: float, high: float) -> str:
    """How far the interval of a worth reaches each way."""
    return "±" + points(high - value)


def verdict(code: str) -> str:
    """A verdict, such as "not-rated", in words."""
    return term("verdict", code).replace("-", " ")


def points_with_span(value: float, low: float, high: float) -> str:
    """A price, and then its interval in brackets."""
    return f"{points(value)} ({points_span(low, high)})"


def percent_with_span(share: float, low: float, high: float, trials: float, digits: int = 1) -> str:
    """A simulated share, and then its interval in brackets."""
    return f"{percent(share, trials, digits)} ({share_span(low, high)})"


def whole_percent_with_span(share: float, low: float, high: float) -> str:
    """A ratio in whole per cent, and then its interval in brackets."""
    return f"{figure(share, '.0%')} ({span(figure(low, '.0%'), figure(high, '.0%'))})"


def bare_percent(share: float, trials: float) -> str:
    """A simulated share in whole per cent and without the sign, for a cell of a grid."""
    return percent(share, trials, digits=0).removesuffix("%")


def bare_chance(exact: float, rolled: float, trials: float) -> str:
    """A chance for a cell of a grid. It is 0 or 100 only if the exact chance is."""
    if exact == 0 or exact > 1 - 1e-14:
        return f"{100 * exact:.0f}"
    return bare_percent(rolled, trials)


def axis_percent(share: float) -> str:
    """A share at a tick of a chart's axis."""
    return general(round(100 * share, 12) + 0) + "%"  # adding 0 turns -0.0 into 0.0


def cell_damage(damage: float, all_are_small: bool) -> str:
    """Damage in the three characters or so that a cell of a grid has room for."""
    if 0 < damage < 0.995 and all_are_small:
        return figure(damage, ".2f").replace("0.", ".")
    if 0 < damage < 9.95:
        return figure(damage, ".1f")
    return figure(damage, ".0f")


def signed_percent(change: float) -> str:
    """A relative change in whole per cent, with its sign."""
    return f"{change:+z.0%}"
