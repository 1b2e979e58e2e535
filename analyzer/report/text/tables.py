"""Figures in words, and tables as text, CSV or records."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from rich.cells import cell_len

from analyzer.language import _, figure, term
from analyzer.report.text.keys import fact_words, in_words

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_TOO_MANY_FOR_A_SCREEN = ("a_points", "b_points", "name_ru", "scenario", "tactics", "question")
_PRICES = ("points", "points_before", "a_points", "b_points", "points_a", "points_b", "suggested")
_FEWEST_FOR_A_BOUND = 20
_IN_POINTS = ("fair", "worth", "usual", "before", "after", "formula", "left_out", "own_formula")


def percent(share: float, trials: float = 1000, digits: int = 1) -> str:
    """A simulated share. It is never shown as a certainty, nor as nearer one than was measured."""
    if trials < _FEWEST_FOR_A_BOUND and share in (0, 1):
        return f"{share * trials:g}/{trials:g}"
    scale, form = 10 ** (digits + 2), f".{digits}%"
    least = math.ceil(scale / max(trials, 2) - 1e-9) / scale
    # Or half a battle in 40 would show as 1, beside none at all as <3.
    if min(share, 1 - share) < (least if trials >= _FEWEST_FOR_A_BOUND else 1 / scale) - 1e-12:
        return f"<{figure(least, form)}" if share < 0.5 else f">{figure(1 - least, form)}"
    return figure(share, form)


def bound(share: float) -> str:
    """The end of an interval, with enough digits to tell it from 0 and from 1."""
    if not 0 < share < 1:
        return f"{share:.0%}"
    nearest_edge = min(share, 1 - share)
    if share > 1 - 1e-11:
        return ">" + figure(1 - 1e-11, ".9%")
    if share < 1e-7:
        return figure(share * 100, ".1e") + "%"
    return figure(share, f".{min(max(1, -math.floor(math.log10(nearest_edge)) - 1), 9)}%")


def odds(share: float) -> str:
    """The chance of one outcome of a roll, where the rare ones matter."""
    if 0 < share < 0.01:
        return figure(share * 100, ".3g") + "%"
    return figure(share, ".2%") if 0 < share <= 0.99 else bound(share)


def points(value: float) -> str:
    if math.isnan(value):
        return "–"
    size = abs(value)
    value = 0.0 if size < 0.001 else value  # which would get an exponent
    return figure(value, ",.0f" if size >= 99.95 else ".1f" if size >= 1 else ".2g")


def figure_text(value: float) -> str:
    return figure(value, "g")


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + points(value + 0)


def _uses(mean: float) -> str:
    """Only what never happened is shown as 0."""
    return figure(mean, ".2f" if mean >= 0.1 else ".2g" if mean >= 1e-4 or not mean else ".6f")


def _formats(table: pd.DataFrame) -> dict[str, Callable[[Any], str]]:
    if "probability" in table:
        seen = {
            "probability": lambda p: (
                _("not seen") if p == 0 else _("every time") if p == 1 else odds(p)
            )
        }
        return seen | dict.fromkeys(("low", "high", "exact", "at_least"), odds)
    if "a" in table and "delta" in table:
        shifts = dict.fromkeys(("delta", "low", "high"), lambda share: figure(100 * share, "+.0f"))
        return shifts | dict.fromkeys(("before", "after"), partial(figure, form=".0%"))
    if "score" in table or "weight" in table:
        shares = dict.fromkeys(("low", "high", "weight"), bound)
        return shares | {"half_share": "{:.0%}".format, "points": partial(figure, form=".5g")}
    if "uses" in table and "low" in table:
        return dict.fromkeys(("uses", "low", "high"), _uses)
    if "mean" in table:
        numbers = (
            "mean",
            "low",
            "high",
            "exact",
            "effective",
            "per_100_points",
            "effective_per_100_points",
        )
        return dict.fromkeys(numbers, partial(figure, form=".2f"))
    ends = signed if "delta" in table else points
    formats = dict.fromkeys((*_IN_POINTS, *["points"] * ("reading" in table)), points)
    return formats | {
        "low": ends,
        "high": ends,
        "delta": signed,
        "saving": lambda times: figure(times, ".1f") + "×",
    }


def _shares(table: pd.DataFrame, name: str) -> list[str]:
    trials = table.battles if "battles" in table else [table.attrs["run"]["trials"]] * len(table)
    return ["" if pd.isna(v) else percent(v, n) for v, n in zip(table[name], trials, strict=True)]


def _with_margin(table: pd.DataFrame, name: str) -> list[str]:
    """A second figure and its interval, in one cell."""
    rows = table[[name, f"{name}_low", f"{name}_high"]].to_numpy()
    if name in ("effective", "kills"):
        return [f"{figure(v, '.2f')} ±{figure(max(hi - v, v - lo), '.2f')}" for v, lo, hi in rows]
    if name.startswith(("survivors", "lost", "turns")):
        return [
            "" if pd.isna(v) else f"{points(v)} ±{points(max(hi - v, v - lo))}"
            for v, lo, hi in rows
        ]
    if name == "first_turn_edge":
        return [_edge(*row) for row in rows]
    cells = zip(_shares(table, name), rows, strict=True)
    return [share and _share_and_span(share, low, high) for share, (_value, low, high) in cells]


def _share_and_span(share: str, low: float, high: float) -> str:
    if low == high:  # not a sample, but what the rules allow
        return bound(low)
    return f"{share} {_span(bound(low).removesuffix('%'), bound(high).removesuffix('%'))}"


def _edge(edge: float, low: float, high: float) -> str:
    """Rounded outward, so that it never closes on one figure."""
    ends = math.floor(low * 1000 + 1e-9) / 10, math.ceil(high * 1000 - 1e-9) / 10
    return f"{figure(edge * 100, '+.1f')} {_span(*(figure(end, '+.1f') for end in ends))}"


def _span(low: str, high: str) -> str:
    return _("({low} to {high})", low=low, high=high)


def battle_text(table: pd.DataFrame) -> str:
    """One matchup is too wide for a screen, so how dearly it was fought goes on a second line."""
    first = table.columns.get_loc("points_a")
    cost = table.iloc[:, first:].drop(columns="note", errors="ignore")
    return f"{to_text(table.drop(columns=cost.columns))}\n\n{to_text(cost)}"


def facts_text(table: pd.DataFrame) -> str:
    """Some rows are points and some are shares."""
    from analyzer.analysis.explaining.facts import IN_POINTS

    def worded(row: Any) -> list[str]:
        form = points if row.fact.startswith(IN_POINTS) else partial(figure, form=".1%")
        figures = (row.value, row.low, row.high, row.usual)
        return [
            fact_words(row.fact),
            *("" if pd.isna(v) else form(v) for v in figures),
        ]

    rows = [[term("column", name) for name in table], *map(worded, table.itertuples())]
    return aligned([(list(cells), n > 0) for n, cells in enumerate(zip(*rows, strict=True))])


def moves_in_short(whatif: pd.DataFrame) -> str:
    """The few prices that move most, on one line."""
    rows = whatif.loc[whatif.delta.abs().nlargest(3).index]
    return ", ".join(
        f"{row.roster} {signed(row.delta)} ±{points(row.high - row.delta)}"
        for row in rows[rows.high > rows.low].itertuples()
    )


def price_range(low: float, high: float) -> str:
    return "" if math.isnan(low) else f"{points(low)}–{points(high)}"


def to_text(table: pd.DataFrame) -> str:
    formats, columns, table = _formats(table), [], in_words(table)
    if "range_low" in table:
        ranges = list(map(price_range, table.range_low, table.range_high))
        table = table.drop(columns=["range_low", "range_high"])
        table.insert(table.columns.get_loc("high") + 1, "range", ranges)
    # A change is spelt out last, where its length pushes nothing off the screen.
    for name in sorted(table.columns, key=lambda name: (name == "change", name == "steps")):
        values = table[name]
        if name.endswith(("_low", "_high")) or name in _TOO_MANY_FOR_A_SCREEN:
            continue
        if f"{name}_low" in table:
            cells = _with_margin(table, name)
        elif name == "score":
            cells = _shares(table, name)
        else:
            cells = ["" if pd.isna(v) else formats.get(name, _plain)(v) for v in values]
        if name in ("points", "exact") or any(cells):
            is_number = values.dtype.kind in "if" or name == "outcome"
            columns.append(([term("column", name), *cells], is_number))
    return aligned(columns)


def aligned(columns: list[tuple[list[str], bool]]) -> str:
    """Each column is its cells, and whether they are numbers, which go to the right."""
    padded = []
    for cells, is_number in columns:
        width = max(map(cell_len, cells))
        pads = [(" " * (width - cell_len(cell)), cell) for cell in cells]
        padded.append([pad + cell if is_number else cell + pad for pad, cell in pads])
    return "\n".join("  ".join(row).rstrip() for row in zip(*padded, strict=True))


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return figure(value, ".10g") if isinstance(value, float) else " ".join(str(value).split())


def _tidy(table: pd.DataFrame) -> pd.DataFrame:
    """Whole prices as whole numbers: 100, not 100.0."""
    prices = [name for name in _PRICES if name in table]
    return table.astype({name: "Int64" for name in prices if (table[name].dropna() % 1 == 0).all()})


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = _tidy(table).astype(object).to_dict("records")
    return [{key: None if pd.isna(value) else value for key, value in row.items()} for row in rows]


def to_csv(table: pd.DataFrame, russian: bool = False) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe.

    A Russian spreadsheet expects semicolons, and commas before decimals.
    """
    safe = _tidy(table)
    for name in (name for name in safe.columns if safe[name].dtype.kind == "O"):
        safe[name] = safe[name].map(_as_text)
    marks = {"sep": ";", "decimal": ","} if russian else {}
    return str(safe.to_csv(index=False, lineterminator="\n", **marks))


def _as_text(cell: object) -> object:
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
        else cell
    )
