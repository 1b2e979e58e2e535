"""Reading a plan from a text file: a grid of marks, and lines with a colon that describe them."""

import os
import re
import string
from dataclasses import replace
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

_SHUT_DOOR = "+"
_SOLID = "# " + _SHUT_DOOR
_FLOOR = "./"
_FIGURES = THROWER + string.ascii_lowercase
_MARKS = _FIGURES + AIM + ENTRANCES
_KEY = "# wall, + shut door, . floor, / open door, T thrower, X aim point, a to z figures, 1 and 2"
# The start of a line that describes a mark, such as "a: rep=5".
_DESCRIPTION = re.compile(r"\s*\w+\s*:")
# A semicolon that starts a comment, and not one between the cells of a CSV file or two settings.
_COMMENT = re.compile(r";(?!\S?(?:;|$)| *\w+ *=)")
# A line of words after one to three hashes, which is a comment and not a row of wall.
_HASH_COMMENT = re.compile(r"\s*#{1,3}(?: .*?[^\W\d_]{2}.*|[^\W\d_]{2,} .*)(?<![#+])")
# Letters in a row of the grid that are more likely a stray word than figures side by side.
_WORDS = re.compile(r"(?<= )[^\W\d_]{2,}(?= |$)|^[^\W\d_]{2,}(?= )|^#*[^\W\d_]{4,}$")
# One setting, such as "rep=5". A comma parts two settings, unless it is in a number such as 0,5.
_SETTING = re.compile(r"(?:[^\s,;]|(?<=\d),(?=\d))+")
_LOOK_ALIKES = str.maketrans("ТХаеорсух", "TXaeopcyx")  # in Cyrillic, and in Latin
_SPELLINGS = {"armor": "armour"}

Settings = TypeVar("Settings", bound=Strict)
NumberedLine = tuple[int, str]  # a line's number in the file, from 1, and its text


class _MarkSettings(Strict):
    row: int | None = None
    column: int | None = None


class _FigureSettings(_MarkSettings):
    rep: Rep = 4
    armour: Words | None = None
    facing: Literal["north", "east", "south", "west"] | None = None
    night_vision: bool = False


class _SquareSettings(Strict):
    inches: Annotated[float, Field(ge=0.1, le=1)]


def shipped_maps() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped()["5150"] / "maps").glob("*.txt"))}


def open_plan(name: str, beside: Path, files: Files) -> Plan:
    """Read the shipped map of this name, or else the file of this name in the folder `beside`."""
    if name in shipped_maps():
        return read_plan(Files().text(shipped_maps()[name]), f"map {name}")
    path = beside / user_path(name)
    files.check_within(path)
    if not os.path.isfile(path):
        hint = suggestion(name, shipped_maps())
        raise InputError(f"{shown(name, 200)} is neither a shipped map nor a file{hint}")
    return read_plan(files.text(path), str(path))


def read_plan(text: str, name: str) -> Plan:
    """The plan that a text draws. `name` is what error messages call it."""
    grid_lines, descriptions = _split_lines(text)
    grid = _grid_rows(grid_lines, name)
    columns = max(map(len, grid), default=0)
    if max(len(grid), columns) > MOST_SIDE:
        raise InputError(f"{name}: past the limit of {MOST_SIDE} squares a side")
    plan = _apply_descriptions(_read_grid(grid, name), descriptions)
    for mark, cell in plan.marks.items():
        if not plan.neighbours[cell]:
            raise InputError(
                f"{_at(name, cell)}: {shown(mark)} is inside a wall; floor is drawn with dots, "
                "and a space is solid"
            )
    return plan


def _split_lines(text: str) -> tuple[list[NumberedLine], list[NumberedLine]]:
    """The lines of the grid, and the lines that describe marks. Comments are dropped."""
    grid_lines, descriptions = [], []
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = _without_comment(whole_line)
        if _DESCRIPTION.match(line):
            descriptions.append((number, line))
        elif line:
            grid_lines.append((number, line))
    return grid_lines, descriptions


def _apply_descriptions(plan: Plan, descriptions: list[NumberedLine]) -> Plan:
    """A drawn plan with the scale, marks and figures that its lines of description give."""
    marks = dict(plan.marks)
    figures = {mark: Figure() for mark in marks if mark in _FIGURES}
    scale = plan.scale
    described = set()
    for number, line in descriptions:
        mark, settings_text = _split_description(line)
        place = f"{plan.name}, line {number}"
        if mark in described:
            raise InputError(f"{place}: {shown(mark)} is described twice")
        described.add(mark)
        if mark == "square":
            scale = _read_settings(_SquareSettings, settings_text, place).inches
            continue
        if len(mark) != 1 or mark not in _MARKS:
            raise InputError(f"{place}: {shown(mark)} is not a mark; write 'a: rep=5 armour=hard'")
        schema = _FigureSettings if mark in _FIGURES else _MarkSettings
        settings = _read_settings(schema, settings_text, place)
        marks[mark] = _cell_of(mark, settings, plan, place)
        if mark in _FIGURES:
            figures[mark] = Figure(**settings.model_dump(exclude={"row", "column"}), line=number)
    in_order = {mark: figures[mark] for mark in _FIGURES if mark in figures}
    return replace(plan, scale=scale, marks=marks, figures=in_order)


def _split_description(line: str) -> tuple[str, str]:
    """The mark or word before a line's colon, in its usual spelling, and the text after it."""
    subject, _, rest = (part.strip() for part in line.partition(":"))
    if len(subject) == 1:
        return subject.translate(_LOOK_ALIKES), rest
    return subject.lower(), rest


def _without_comment(line: str) -> str:
    text = _COMMENT.split(line, maxsplit=1)[0].rstrip()
    if line.lstrip().startswith(";") or _HASH_COMMENT.fullmatch(text):
        return ""
    return text


def _grid_rows(lines: list[NumberedLine], name: str) -> list[str]:
    """The rows of the grid, with one character for each square.

    A grid may be indented, or pasted from a spreadsheet. Any other tab has no sure width.
    """
    rows = [row.translate(_LOOK_ALIKES) for _number, row in lines]
    is_from_spreadsheet = all(len(cell) <= 1 for row in rows for cell in row.split("\t"))
    if is_from_spreadsheet:
        return ["".join(cell or " " for cell in row.split("\t")) for row in rows]
    indents = [row.removesuffix(row.lstrip()) for row in rows]
    indent = min(indents, key=len)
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
    """A square's place, for an error message."""
    return f"{name}, row {cell[0] + 1}, column {cell[1] + 1}"


def _read_grid(grid: list[str], name: str) -> Plan:
    """The plan as it is drawn, with squares of 1 inch and no figure described yet."""
    floor: set[Cell] = set()
    doors: set[Cell] = set()
    marks: dict[str, Cell] = {}
    for row, text in enumerate(grid):
        for column, mark in enumerate(text):
            cell = (row, column)
            if mark not in _SOLID + _FLOOR + _MARKS:
                raise InputError(
                    f"{_at(name, cell)}: unknown mark {shown(mark)}; the marks are {_KEY}"
                )
            if mark in marks:
                raise InputError(f"{_at(name, cell)}: {shown(mark)} is on the map twice")
            if mark in _MARKS:
                marks[mark] = cell
            if mark == _SHUT_DOOR:
                doors.add(cell)
            if mark not in _SOLID:
                floor.add(cell)
    if not floor:
        raise InputError(f"{name}: the map has no floor; the marks are {_KEY}")
    return Plan(
        name=name,
        rows=len(grid),
        columns=max(map(len, grid)),
        scale=1.0,
        floor=frozenset(floor),
        marks=marks,
        figures={},
        doors=frozenset(doors),
    )


def _read_settings(schema: type[Settings], text: str, place: str) -> Settings:
    """Read and check a text such as "rep=5 armour=hard". `place` starts any error message."""
    values: dict[str, Any] = {}
    for word in _SETTING.findall(re.sub(r"\s*=\s*", "=", text)):
        key, equals, value = word.partition("=")
        key = key.lower().replace("-", "_")
        key = _SPELLINGS.get(key, key)
        if key == "facing":
            value = value.lower()
        if not (equals and value) or key in values:
            raise InputError(f"{place}: {shown(word)}: write each setting once, like rep=5")
        values[key] = read_value(value, place).plain()
    try:
        return schema.model_validate(values)
    except ValidationError as error:
        faults = (f"{place}: {path[0]}: {cause}" for path, cause in faults_of(schema, error))
        raise InputError("\n".join(faults)) from None


def _cell_of(mark: str, settings: _MarkSettings, plan: Plan, place: str) -> Cell:
    """A mark's square, which is either drawn on the plan or given in its settings."""
    is_drawn = mark in plan.marks
    if is_drawn and settings.row is None and settings.column is None:
        return plan.marks[mark]
    if is_drawn or settings.row is None or settings.column is None:
        raise InputError(f"{place}: either draw {shown(mark)} or give its row and column")
    cell = (settings.row - 1, settings.column - 1)
    if cell not in plan.floor:
        raise InputError(f"{_at(place, cell)}: {shown(mark)} is inside a wall")
    return cell
