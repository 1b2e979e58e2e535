"""Reading a plan from a text file: a grid of marks, and lines with a colon that describe them."""

import os
import re
import string
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, ValidationError

from analyzer.errors import InputError, shown, suggestion
from analyzer.games.chain_reaction.data.maps.plan import (
    AIM,
    ENTRANCES,
    MOST_SIDE,
    THROWER,
    Cell,
    Figure,
    Plan,
)
from analyzer.games.chain_reaction.data.schema import Rep
from analyzer.ruleset.files import Files, user_path
from analyzer.ruleset.model.schema import Words
from analyzer.ruleset.model.validation import Strict, faults_of
from analyzer.ruleset.sources import shipped
from analyzer.ruleset.yaml.reading import read_value

_SOLID, _FLOOR, _FIGURES = "#+ ", "./", THROWER + string.ascii_lowercase
_MARKS = _FIGURES + AIM + ENTRANCES
_KEY = "# wall, + shut door, . floor, / open door, T thrower, X aim point, a to z figures, 1 and 2"
_DESCRIPTION = re.compile(r"\s*\w+\s*:")
# Not the semicolons between the cells of a CSV file, nor those between settings.
_COMMENT = re.compile(r";(?!\S?(?:;|$)| *\w+ *=)")
_HASH_COMMENT = re.compile(r"\s*#{1,3}(?: .*?[^\W\d_]{2}.*|[^\W\d_]{2,} .*)(?<![#+])")
_WORDS = re.compile(r"(?<= )[^\W\d_]{2,}(?= |$)|^[^\W\d_]{2,}(?= )|^#*[^\W\d_]{4,}$")
_LOOK_ALIKES = str.maketrans("ТХаеорсух", "TXaeopcyx")  # in Cyrillic, and in Latin
_SPELLINGS = {"armor": "armour"}

Line = TypeVar("Line", bound=Strict)


class _Placed(Strict):
    row: int | None = None
    column: int | None = None


class _Described(_Placed):
    rep: Rep = 4
    armour: Words | None = None
    facing: Literal["north", "east", "south", "west"] | None = None
    night_vision: bool = False


class _Squares(Strict):
    inches: Annotated[float, Field(ge=0.1, le=1)]


def shipped_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped()["5150"] / "maps").glob("*.txt"))}


def open_plan(name: str, beside: Path, files: Files) -> Plan:
    if name in shipped_maps():
        return read_plan(Files().text(shipped_maps()[name]), f"map {name}")
    path = beside / user_path(name)
    files.check_within(path)
    if not os.path.isfile(path):
        hint = suggestion(name, shipped_maps())
        raise InputError(f"{shown(name, 200)} is neither a shipped map nor a file{hint}")
    return read_plan(files.text(path), str(path))


def read_plan(text: str, name: str) -> Plan:
    lines = [(n, _without_comment(line)) for n, line in enumerate(text.splitlines(), 1)]
    lines = [(n, line) for n, line in lines if line]
    grid = _squared_up([line for line in lines if not _DESCRIPTION.match(line[1])], name)
    if max(len(grid), *map(len, grid), 0) > MOST_SIDE:
        raise InputError(f"{name}: past the limit of {MOST_SIDE} squares a side")
    floor, marks = _read_grid(grid, name)
    figures = {mark: Figure() for mark in marks if mark in _FIGURES}
    scale, described = 1.0, set()
    for number, line in (entry for entry in lines if _DESCRIPTION.match(entry[1])):
        mark, _, rest = (part.strip() for part in line.partition(":"))
        mark = mark.translate(_LOOK_ALIKES) if len(mark) == 1 else mark.lower()
        place = f"{name}, line {number}"
        if mark in described:
            raise InputError(f"{place}: {shown(mark)} is described twice")
        described.add(mark)
        if mark == "square":
            scale = _settings(_Squares, rest, place).inches
            continue
        if len(mark) != 1 or mark not in _MARKS:
            raise InputError(f"{place}: {shown(mark)} is not a mark; write 'a: rep=5 armour=hard'")
        given = _settings(_Described if mark in _FIGURES else _Placed, rest, place)
        marks[mark] = _place(mark, given, marks.get(mark), floor, place)
        if mark in _FIGURES:
            figures[mark] = Figure(**given.model_dump(exclude={"row", "column"}), line=number)
    in_order = {mark: figures[mark] for mark in _FIGURES if mark in figures}
    doors = [(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == "+"]
    size = len(grid), max(map(len, grid))
    plan = Plan(name, *size, scale, frozenset(floor), marks, in_order, frozenset(doors))
    for mark, (row, column) in marks.items():
        if not plan.neighbours[row, column]:
            cause = (
                f"{shown(mark)} is inside a wall; floor is drawn with dots, and a space is solid"
            )
            raise InputError(f"{_at(name, (row, column))}: {cause}")
    return plan


def _without_comment(line: str) -> str:
    if line.lstrip().startswith(";") or _HASH_COMMENT.fullmatch(_COMMENT.split(line)[0].rstrip()):
        return ""
    return _COMMENT.split(line, maxsplit=1)[0].rstrip()


def _squared_up(lines: list[tuple[int, str]], name: str) -> list[str]:
    """A grid may be indented, or pasted from a spreadsheet. Any other tab has no sure width."""
    rows = [row.translate(_LOOK_ALIKES) for _number, row in lines]
    if all(len(cell) <= 1 for row in rows for cell in row.split("\t")):
        return ["".join(cell or " " for cell in row.split("\t")) for row in rows]
    indent = min((row[: len(row) - len(row.lstrip())] for row in rows), key=len)
    for n, (number, row) in enumerate(lines, 1):
        place = f"{name}, line {number}, row {n}"
        if not row.startswith(indent) or "\t" in row.removeprefix(indent):
            raise InputError(
                f"{place}: a tab here could stand for any number of squares; use spaces, or "
                "indent every row alike"
            )
        if words := _WORDS.search(row):
            raise InputError(
                f"{place}: {shown(words[0].strip())} looks like words, not figures; start a "
                "comment with ;"
            )
    return [row.removeprefix(indent) for row in rows]


def _at(name: str, cell: Cell) -> str:
    return f"{name}, row {cell[0] + 1}, column {cell[1] + 1}"


def _read_grid(grid: list[str], name: str) -> tuple[set[Cell], dict[str, Cell]]:
    floor: set[Cell] = set()
    marks: dict[str, Cell] = {}
    for cell, mark in (((r, c), mark) for r, row in enumerate(grid) for c, mark in enumerate(row)):
        if mark not in _SOLID + _FLOOR + _MARKS:
            raise InputError(f"{_at(name, cell)}: unknown mark {shown(mark)}; the marks are {_KEY}")
        if mark in marks:
            raise InputError(f"{_at(name, cell)}: {shown(mark)} is on the map twice")
        if mark in _MARKS:
            marks[mark] = cell
        if mark not in _SOLID:
            floor.add(cell)
    if not floor:
        raise InputError(f"{name}: the map has no floor; the marks are {_KEY}")
    return floor, marks


def _settings(schema: type[Line], text: str, place: str) -> Line:
    given: dict[str, Any] = {}
    # A comma parts two settings, unless it is in a number such as 0,5.
    for word in re.findall(r"(?:[^\s,;]|(?<=\d),(?=\d))+", re.sub(r"\s*=\s*", "=", text)):
        key, equals, value = word.partition("=")
        key = _SPELLINGS.get(key.lower(), key.lower().replace("-", "_"))
        value = value.lower() if key == "facing" else value
        if not (equals and value) or key in given:
            raise InputError(f"{place}: {shown(word)}: write each setting once, like rep=5")
        given[key] = read_value(value, place).plain()
    try:
        return schema.model_validate(given)
    except ValidationError as error:
        faults = (f"{place}: {path[0]}: {cause}" for path, cause in faults_of(schema, error))
        raise InputError("\n".join(faults)) from None


def _place(mark: str, given: _Placed, drawn: Cell | None, floor: set[Cell], place: str) -> Cell:
    if drawn is not None and given.row is None and given.column is None:
        return drawn
    if drawn is not None or given.row is None or given.column is None:
        raise InputError(f"{place}: either draw {shown(mark)} or give its row and column")
    cell = (given.row - 1, given.column - 1)
    if cell not in floor:
        raise InputError(f"{_at(place, cell)}: {shown(mark)} is inside a wall")
    return cell
