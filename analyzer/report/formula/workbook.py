"""The calculator as a workbook with live formulas.

On the first sheet each row is a kind of model, and on the second a weapon, which names its model's
row. Each step of the recipe is a column beside the boxes.
"""

from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation

from analyzer.analysis.formula.bounds import MELEE, MODEL, RANGED, SIZE
from analyzer.analysis.formula.fitting import Formula
from analyzer.analysis.formula.recipe import COUNT, IS_MELEE, PRICE, Level, Step
from analyzer.dice.expressions import COMPARISONS, Call, Expression
from analyzer.games.game import Game
from analyzer.games.space import Unit
from analyzer.language import _
from analyzer.report.formula import words
from analyzer.report.formula.inputs import OUTSIDE, Input, inputs_of, warning_steps, warning_words
from analyzer.report.workbook import saved

_FIRST = 7  # the first row of boxes; above it are the price, the headings and the hints
_FEWEST_MODEL_ROWS = 6
_BOX = PatternFill("solid", fgColor="FFF8DC")
_BOLD = Font(bold=True)
_OWNER = "#owner"  # of a weapon: the number of its model's row


def calculator_workbook(game: Game, formula: Formula, made_with: str) -> bytes:
    """The workbook opens with the game's first roster in its boxes."""
    book = Workbook()
    calculator = _Calculator(book, formula, str(game.ruleset.name or game.name))
    calculator.enter(next(iter(formula.units.values())))
    notes = book.create_sheet(_("How it works"))
    notes.column_dimensions["A"].width = 130
    for row, line in enumerate([*words.formula_notes(game, formula)[1:], "", made_with], 1):
        wrapped = Alignment(wrap_text=True, vertical="top")
        _text(notes, row, 1, line, alignment=wrapped, font=Font(name="Courier New", size=10))
    return saved(book)


def _text(sheet: Any, row: int, column: int, text: str, **style: Any) -> None:
    cell = sheet.cell(row, column, text)
    cell.data_type = "s"  # whatever it looks like, it is no formula
    for name, setting in style.items():
        setattr(cell, name, setting)


class _Grid:
    """A sheet with a row for each kind of model, or for each weapon, and its columns by name."""

    def __init__(self, sheet: Any, rows: int) -> None:
        self.sheet = sheet
        self.rows = range(_FIRST, _FIRST + rows)
        self.columns: dict[str, int] = {}
        sheet.freeze_panes = sheet.cell(_FIRST, 2)

    def add(self, name: str, title: str, hint: str = "") -> int:
        column = self.columns[name] = len(self.columns) + 1
        wrapped = Alignment(wrap_text=True, vertical="top", horizontal="right")
        _text(self.sheet, _FIRST - 2, column, title, font=_BOLD, alignment=wrapped)
        _text(self.sheet, _FIRST - 1, column, hint, font=Font(size=8), alignment=wrapped)
        shape = self.sheet.column_dimensions[get_column_letter(column)]
        shape.width = 13 + min(len(hint) // 10, 25)
        shape.hidden = not title
        return column

    def add_boxes(self, name: str, title: str, hint: str, check: DataValidation) -> None:
        column = self.add(name, title, hint)
        self.sheet.add_data_validation(check)
        for row in self.rows:
            self.sheet.cell(row, column).fill = _BOX
            check.add(self.sheet.cell(row, column))

    def add_input(self, box: Input, hint: str) -> None:
        if box.is_ability:
            self.add_boxes(box.name, box.title, _("1 if so"), _check("whole", 0, 1))
        else:
            self.add_boxes(box.name, box.title, hint, _check("decimal", -1_000_000, 1_000_000))

    def cell(self, name: str, row: int) -> str:
        return f"${get_column_letter(self.columns[name])}{row}"

    def column(self, name: str) -> str:
        return _range(
            self.sheet, self.rows[0], self.columns[name], self.rows[-1], self.columns[name]
        )


def _range(sheet: Any, top: int, left: int, bottom: int, right: int) -> str:
    corners = f"${get_column_letter(left)}${top}:${get_column_letter(right)}${bottom}"
    return f"{quote_sheetname(sheet.title)}!{corners}"


def _check(kind: str, least: int, most: int) -> DataValidation:
    error = _("Type a number from {least} to {most}.", least=least, most=most)
    return DataValidation(
        kind, str(least), str(most), allow_blank=True, showErrorMessage=True, error=error
    )


class _Calculator:
    def __init__(self, book: Any, formula: Formula, title: str) -> None:
        self._recipe = recipe = formula.recipe
        bounds = recipe.bounds
        book.active.title = _("Unit")
        kinds = max(_FEWEST_MODEL_ROWS, *map(len, formula.units.values()))
        self._models = _Grid(book.active, kinds)
        self._weapons = _Grid(book.create_sheet(_("Weapons")), kinds * (bounds.most_weapons + 1))
        self._inputs = {holder: inputs_of(bounds, holder) for holder in bounds.spans}
        self._fixed: dict[str, str] = {}  # the cells of constants, and of the unit's steps
        self._tables: list[tuple[str, str]] = []  # the cells of each one's values and results
        self._lay_out_boxes()
        if not bounds.most_weapons:
            self._weapons.sheet.sheet_state = "hidden"
        self._write_tables(book.create_sheet(_("Tables")), formula)
        self._fixed[SIZE] = f"SUM({self._models.column(COUNT)})"
        sheet = self._models.sheet
        below = self._models.rows[-1] + 1
        for step in (*recipe.steps, *warning_steps(bounds)):
            if step.level == Level.UNIT:
                below += 1
                self._write_total(step, below)
            else:
                self._write_column(step)
        _text(sheet, 1, 1, title, font=Font(bold=True, size=14))
        _text(sheet, 2, 1, _("Price"), font=_BOLD)
        sheet["B2"] = f'=IF({self._fixed[SIZE]}>0,{self._fixed[PRICE]},"")'
        sheet["B2"].font = Font(bold=True, size=14)
        sheet["C2"] = f'=IF({self._fixed[OUTSIDE]}>0,"{warning_words()}","")'
        sheet["C2"].font = Font(color="B84F00")
        _text(sheet, 3, 1, _("Fill in the yellow cells: a row for each kind of model in the unit."))
        how = _("A row for each weapon. Its first cell is the row of the model that carries it.")
        _text(self._weapons.sheet, 3, 1, how)

    def enter(self, unit: Unit) -> None:
        rows = iter(self._weapons.rows)
        for n, kind in enumerate(unit, 1):
            values = {f"model.{key}": value for key, value in kind.values.items()}
            self._fill(self._models, self._models.rows[n - 1], {COUNT: kind.count} | values)
            for arm in kind.arms:
                values = {f"weapon.{key}": value for key, value in arm.values.items()}
                self._fill(self._weapons, next(rows), {_OWNER: n, IS_MELEE: +arm.is_melee} | values)

    @staticmethod
    def _fill(grid: _Grid, row: int, values: dict[str, Any]) -> None:
        for name in values.keys() & grid.columns.keys():
            grid.sheet.cell(row, grid.columns[name], values[name])

    def _lay_out_boxes(self) -> None:
        models, weapons = self._models, self._weapons
        models.add(_OWNER, _("row"))
        for n, row in enumerate(models.rows, 1):
            models.sheet.cell(row, 1, n)
        sizes = words.span_words(self._recipe.bounds.size)
        models.add_boxes(COUNT, _("models"), sizes, _check("whole", 0, 1000))
        for box in self._inputs[MODEL]:
            models.add_input(box, box.hint)
        weapons.add_boxes(_OWNER, _("row"), "", _check("whole", 1, len(models.rows)))
        weapons.add_boxes(IS_MELEE, words.holder_title(MELEE), _("1 if so"), _check("whole", 0, 1))
        boxes = [*self._inputs[MELEE], *self._inputs[RANGED]]
        for name, box in {box.name: box for box in boxes}.items():
            hints = dict.fromkeys(each.hint for each in boxes if each.name == name)
            weapons.add_input(box, " / ".join(hints))

    def _write_tables(self, sheet: Any, formula: Formula) -> None:
        sheet.column_dimensions["A"].width = 44
        titles = []
        if formula.ratings:
            ratings = formula.ratings.ratings
            titles = [f"{words.total_title(r.into)}: {words.rating_title(r)}" for r in ratings]
            titles.append(_("The worth of a sum"))
        row = 1
        for name, value in (self._recipe.constants or {}).items():
            _text(sheet, row, 1, name, font=_BOLD)
            sheet.cell(row, 2, value)
            self._fixed[name] = f"{quote_sheetname(sheet.title)}!$B${row}"
            row += 1
        for title, table in zip(titles, self._recipe.tables, strict=True):
            _text(sheet, row, 1, title, font=_BOLD)
            for column, pair in enumerate(zip(table.values, table.results, strict=True), 2):
                sheet.cell(row, column, pair[0]).font = _BOLD
                sheet.cell(row + 1, column, pair[1])
            values, results = (_range(sheet, n, 2, n, column) for n in (row, row + 1))
            self._tables.append((values, results))
            row += 3

    def _write_total(self, step: Step, row: int) -> None:
        sheet = self._models.sheet
        _text(sheet, row, 1, step.title, font=_BOLD)
        sheet.cell(row, 2, f"={self._formula(step.expression, Level.UNIT, row)}")
        sheet.row_dimensions[row].hidden = not step.title
        self._fixed[step.name] = f"{quote_sheetname(sheet.title)}!$B${row}"

    def _write_column(self, step: Step) -> None:
        """A row that is not filled in gets empty text, which sums pass over."""
        grid, key = (self._models, COUNT) if step.level else (self._weapons, _OWNER)
        column = grid.add(step.name, step.title)
        for row in grid.rows:
            value = self._formula(step.expression, step.level, row)
            grid.sheet.cell(row, column, f'=IF(N({grid.cell(key, row)})>0,{value},"")')

    def _formula(self, expression: Expression, level: Level, row: int) -> str:
        match expression:
            case str(name):
                return self._reference(name, level, row)
            case Call("sum" | "best" as function, (str(name),)):
                return self._gathered(function, name, level, row)
            case Call("lookup", (int(table), value)):
                values, results = self._tables[table]
                worse = "<" if self._recipe.tables[table].direction > 0 else ">"
                place = f"1+SUMPRODUCT(--({values}{worse}{self._formula(value, level, row)}))"
                return f"INDEX({results},MIN({place},COLUMNS({values})))"
            case Call(function, arguments):
                return _applied(function, [self._formula(a, level, row) for a in arguments])
        return f"({expression})"

    def _gathered(self, function: str, name: str, level: Level, row: int) -> str:
        if level == Level.UNIT:
            return f"SUM({self._models.column(name)})"
        values, owners = self._weapons.column(name), self._weapons.column(_OWNER)
        ours = self._models.cell(_OWNER, row)
        if function == "sum":
            return f"SUMIF({owners},{ours},{values})"
        return f"_xlfn.MAXIFS({values},{owners},{ours})"

    def _reference(self, name: str, level: Level, row: int) -> str:
        if name in self._fixed:
            return self._fixed[name]
        if level == Level.WEAPON and name in self._weapons.columns:
            cell = self._weapons.cell(name, row)
        elif level == Level.WEAPON:
            cell = f"INDEX({self._models.column(name)},{self._weapons.cell(_OWNER, row)})"
        else:
            cell = self._models.cell(name, row)
        usual = {
            holder: box.usual
            for holder, boxes in self._inputs.items()
            for box in boxes
            if box.name == name
        }
        if not any(usual.values()):
            return f"N({cell})"
        empty = repr(next(iter(usual.values())))
        if len(set(usual.values())) > 1:
            empty = f"IF({self._weapons.cell(IS_MELEE, row)},{usual[MELEE]},{usual[RANGED]})"
        return f"IF(ISNUMBER({cell}),{cell},{empty})"


def _applied(function: str, arguments: Sequence[str]) -> str:
    """A test is made a number, because Excel holds TRUE to be more than any."""
    if function == "-":
        return f"(-{arguments[0]})"
    if function in ("+", "*", "/"):
        return f"({function.join(arguments)})"
    if function in COMPARISONS:
        return f"(1*({function.join(arguments)}))"
    text = f"{'INT' if function == 'floor' else function.upper()}({','.join(arguments)})"
    return f"(1*{text})" if function in ("and", "or", "not") else text
