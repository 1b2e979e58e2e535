"""Figures in words, and tables as text, CSV or records."""

import math
from collections.abc import Callable
from typing import Any

import pandas as pd
from rich.cells import cell_len

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_TOO_MANY_FOR_A_SCREEN = ("a_points", "b_points", "name_ru", "scenario", "tactics", "question")
_FEWEST_FOR_A_BOUND = 20
_IN_POINTS = ("fair", "worth", "usual", "before", "after", "formula", "left_out", "own_formula")


def percent(share: float, trials: float = 1000, digits: int = 1) -> str:
    """A simulated share. It is never shown as a certainty, nor as nearer one than was measured."""
    if trials < _FEWEST_FOR_A_BOUND and share in (0, 1):
        return f"{share * trials:g}/{trials:g}"
    scale = 10 ** (digits + 2)
    least = math.ceil(scale / max(trials, 2) - 1e-9) / scale
    if min(share, 1 - share) < 1 / scale - 1e-12:
        return f"<{least:.{digits}%}" if share < 0.5 else f">{1 - least:.{digits}%}"
    return f"{share:.{digits}%}"


def bound(share: float) -> str:
    """The end of an interval, with enough digits to tell it from 0 and from 1."""
    if not 0 < share < 1:
        return f"{share:.0%}"
    nearest_edge = min(share, 1 - share)
    if share < 1e-7:
        return f"{share * 100:.1e}%"
    return f"{share:.{min(max(1, -math.floor(math.log10(nearest_edge)) - 1), 9)}%}"


def odds(share: float) -> str:
    """The chance of one outcome of a roll, where the rare ones matter."""
    return (
        f"{share:.2%}"
        if 0.01 <= share <= 0.99
        else f"{share * 100:.3g}%"
        if share < 0.01
        else bound(share)
    )


def points(value: float) -> str:
    size = abs(value)
    return f"{value:,.0f}" if size >= 99.95 else f"{value:.1f}" if size >= 1 else f"{value:.2g}"


def signed(value: float) -> str:
    return "+" * (value > 0) + points(value + 0)


def _formats(table: pd.DataFrame) -> dict[str, Callable[[Any], str]]:
    if "probability" in table:
        seen = {
            "probability": lambda p: "not seen" if p == 0 else "every time" if p == 1 else odds(p)
        }
        return seen | dict.fromkeys(("low", "high", "exact"), odds)
    if "score" in table or "weight" in table:
        shares = dict.fromkeys(("low", "high", "weight"), bound)
        return shares | {"half_share": "{:.0%}".format, "points": "{:.5g}".format}
    if "mean" in table:
        numbers = ("mean", "low", "high", "exact", "effective", "per_100_points")
        return dict.fromkeys(numbers, "{:.2f}".format)
    ends = signed if "delta" in table else points
    formats = dict.fromkeys((*_IN_POINTS, *["points"] * ("reading" in table)), points)
    return formats | {"low": ends, "high": ends, "delta": signed, "saving": "{:.1f}×".format}


def _shares(table: pd.DataFrame, name: str) -> list[str]:
    trials = table.battles if "battles" in table else [table.attrs["run"]["trials"]] * len(table)
    return ["" if pd.isna(v) else percent(v, n) for v, n in zip(table[name], trials, strict=True)]


def _with_margin(table: pd.DataFrame, name: str) -> list[str]:
    """A second figure and its interval, in one cell."""
    rows = table[[name, f"{name}_low", f"{name}_high"]].to_numpy()
    if name == "effective":
        return [f"{value:.2f} ±{max(high - value, value - low):.2f}" for value, low, high in rows]
    if name == "first_turn_edge":
        return [f"{v * 100:+.1f} ({low * 100:+.1f} to {high * 100:+.1f})" for v, low, high in rows]
    cells = zip(_shares(table, name), rows, strict=True)
    return [c and f"{c} ({low * 100:.1f} to {high * 100:.1f})" for c, (_, low, high) in cells]


def to_text(table: pd.DataFrame) -> str:
    formats, columns = _formats(table), []
    # A change is spelt out last, where its length pushes nothing off the screen.
    for name in sorted(table.columns, key=lambda name: name == "change"):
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
            width = max(map(cell_len, [name, *cells]))
            is_number = values.dtype.kind in "if" or name == "outcome"
            pads = [(" " * (width - cell_len(cell)), cell) for cell in (name, *cells)]
            columns.append([pad + cell if is_number else cell + pad for pad, cell in pads])
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.10g}" if isinstance(value, float) else " ".join(str(value).split())


def _tidy(table: pd.DataFrame) -> pd.DataFrame:
    """Whole prices as whole numbers: 100, not 100.0."""
    prices = [name for name in ("points", "a_points", "b_points", "suggested") if name in table]
    return table.astype({name: "Int64" for name in prices if (table[name].dropna() % 1 == 0).all()})


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = _tidy(table).astype(object).to_dict("records")
    return [{key: None if pd.isna(value) else value for key, value in row.items()} for row in rows]


def to_csv(table: pd.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    safe = _tidy(table)
    for name in (name for name in safe.columns if safe[name].dtype.kind == "O"):
        safe[name] = safe[name].map(_as_text)
    return str(safe.to_csv(index=False, lineterminator="\n"))


def _as_text(cell: object) -> object:
    return (
        f"'{cell}"
        if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS)
        else cell
    )
