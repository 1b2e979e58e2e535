"""A user's own price list: a CSV file with the columns `roster` and `points`, or a dict."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from analyzer.analysis.naming import known_roster
from analyzer.errors import InputError, shown
from analyzer.games.game import Game
from analyzer.ruleset.files import Files, user_path

PriceList = str | Path | Mapping[str, float]

_ROSTER_HEADERS = {"roster", "id", "ростер", "отряд"}
_PRICE_HEADERS = {"points", "price", "очки", "цена", "стоимость"}
_MOST_FAULTS = 20  # that are reported at once


def read_price_list(game: Game, price_list: PriceList) -> dict[str, float]:
    """The prices in a user's list, by roster id. A roster whose price is empty is left out."""
    rows: Iterable[tuple[str, str, str]]  # a place for error messages, a roster, and its price
    if isinstance(price_list, Mapping):
        rows = [
            ("the price list", str(roster), str(points)) for roster, points in price_list.items()
        ]
    else:
        rows = _rows(user_path(price_list), Files(game.source.files.encoding))
    prices: dict[str, float] = {}
    faults = []
    for place, name, written in rows:
        try:
            roster = name if name in game.offers else known_roster(game, name)
            if roster in prices:
                raise InputError(f"{roster} is listed twice")
            if written.strip().lower() not in ("", "nan"):
                is_free = roster in game.offers and re.fullmatch(r"0([.,]0*)?", written.strip())
                prices[roster] = 0.0 if is_free else _price(written)
        except InputError as error:
            faults.append(f"{place}: {error}")
    if faults:
        raise InputError("\n".join(faults[:_MOST_FAULTS]))
    if not prices:
        raise InputError(f"{price_list}: it holds no price")
    return prices


def _price(written: str) -> float:
    text = "".join(written.split())
    # 1,500 and 1.000 may be thousands or decimals. 1.500 is taken as one and a half.
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}|\.000)", text):
        raise InputError(
            f"the price {shown(written)} can be read two ways; write it without a mark"
        )
    if not re.fullmatch(r"[0-9]{1,7}([.,][0-9]*)?", text) or not float(text.replace(",", ".")):
        raise InputError(f"the price must be a number above 0, not {shown(written)}")
    return float(text.replace(",", "."))


def _rows(path: Path, files: Files) -> Iterator[tuple[str, str, str]]:
    """The place, roster and price of each row of a CSV file, whose header is searched for."""
    lines = files.text(path).splitlines()
    for start, line in enumerate(lines[:20]):
        for delimiter in ",;\t":
            header = [cell.strip(' "\xa0').lower() for cell in line.split(delimiter)]
            rosters = [n for n, cell in enumerate(header) if cell in _ROSTER_HEADERS]
            prices = [n for n, cell in enumerate(header) if cell in _PRICE_HEADERS]
            if rosters and prices:
                yield from _rows_under_header(
                    path, lines, start + 1, delimiter, len(header), rosters[0], prices[0]
                )
                return
    raise InputError(f"{path}: no header names the columns 'roster' and 'points'")


def _rows_under_header(
    path: Path, lines: list[str], start: int, delimiter: str, width: int, roster: int, points: int
) -> Iterator[tuple[str, str, str]]:
    """The rows from line `start` on. `roster` and `points` are the indices of those columns."""
    reader = csv.reader(lines[start:], delimiter=delimiter)
    try:
        for cells in reader:
            place = f"{path}, line {start + reader.line_num}"
            if any(cell.strip() for cell in cells[width:]):
                raise InputError(f"{place}: more cells than the header has; is a comma in a price?")
            if any(cell.strip() for cell in cells):
                cells += [""] * width
                yield place, cells[roster].strip(), cells[points]
    except csv.Error as error:
        raise InputError(f"{path}, line {start + reader.line_num}: {error}") from None
