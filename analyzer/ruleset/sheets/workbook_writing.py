"""Writing a new workbook that is pleasant to edit."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from string import Template
from typing import Any

from openpyxl import Workbook
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from analyzer import limits
from analyzer.language import _, speaking
from analyzer.ruleset.model.glossary import choice_word, help_for, title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.sheets.cells import as_stored, unguarded
from analyzer.ruleset.sheets.grid import column_letters
from analyzer.ruleset.sheets.layout import Column, Layout, layout_of
from analyzer.ruleset.sheets.writing import Line, setting_texts, table_content
from analyzer.ruleset.yaml.dumping import flow

_FILLS = ("DDE7F3", "E3F0DC", "FBEBD5")  # of the titles of rosters, models and weapons
_PLAIN = Font(name="Calibri", size=11)
_BOLD = Font(name="Calibri", size=11, bold=True)
_FAINT = Font(name="Calibri", size=11, color="8C8C8C")
_LINE_ABOVE = Border(top=Side(style="thin", color="999999"))
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_CENTRED = Alignment(horizontal="center", wrap_text=True, vertical="top")
_TEXT_FORMAT = "@"  # with it, a spreadsheet turns nothing that is typed into a date or a formula
_LINE_HEIGHT = 15  # points
_LONGEST_MENU = 255  # characters, which is Excel's limit


def as_workbook(shape: Shape, ruleset: dict[str, Any], whole: dict[str, Any], lang: str) -> bytes:
    """An .xlsx file. `ruleset` is what it says, and `whole` is that with all that it inherits."""
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = None
    sections = [key for key in ("rosters", *shape.catalogues) if key in ruleset]
    for key in sections:
        sheet = book.create_sheet(_sheet_title(key, lang))
        _write_table(sheet, layout_of(shape, key), ruleset[key], whole, lang)
    settings = {key: value for key, value in ruleset.items() if key not in sections}
    with speaking(lang):
        sheet = book.create_sheet(_sheet_title("settings", lang))
        _write_rows(sheet, list(_settings_rows(settings, whole, lang)), widths=(34, 44, 90))
        # A sheet whose title starts with # is only for the user to look things up in.
        for key in dict.fromkeys(column.key for column in layout_of(shape, "rosters").columns):
            if key not in sections and key != "name" and isinstance(whole.get(key), dict):
                sheet = book.create_sheet(f"# {_sheet_title(key, lang)}")
                _write_rows(sheet, _reference_rows(key, whole[key], lang), widths=(44, 28, 100))
        help_lines = _help_lines(title(shape.length_unit, lang))
    sheet = book.create_sheet(f"# {help_lines[0]}")
    _write_rows(sheet, [[line] for line in help_lines], widths=(120,))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _sheet_title(key: str, lang: str) -> str:
    return title(key, lang).capitalize()


def _help_lines(unit: str) -> list[str]:
    """The title of the sheet of help, and then its lines."""
    return [
        _("Help"),
        _("Edit the sheet Rosters, save, and check the file with: analyzer rosters FILE.xlsx"),
        _("To add a roster, start a row with a new id. One row is enough for a single model."),
        _(
            "For several kinds of model, name each in a row below. The roster's own row then holds "
            "what they share."
        ),
        _("Hover over a column's title to see what it holds. An empty cell is the usual value."),
        _("Lists are typed with semicolons between their items. Lengths are in {unit}.", unit=unit),
        _(
            "Columns may be moved, and unused ones deleted. A column or a sheet whose title starts "
            "with # is not read, so keep your notes there."
        ),
    ]


def _write_table(
    sheet: Any, layout: Layout, entries: dict[str, Any], whole: dict[str, Any], lang: str
) -> None:
    table = table_content(layout, entries, lang)
    for x, column in enumerate(table.columns, 1):
        heading = sheet.cell(1, x)
        _write_title(heading, column.title(lang), column.levels[-1], column.help(lang))
        _write_column(sheet, x, column, table.groups)
        heading.alignment = _alignment(column)
        letters = column_letters(x - 1)
        defaults = sheet.column_dimensions[letters]  # for the rows that the user adds
        defaults.width = _width(column, table.groups, lang)
        defaults.alignment = _alignment(column)
        if column.spec.kind != "number":
            defaults.number_format = _TEXT_FORMAT
        _add_menu(sheet, letters, _choices(column, whole, lang))
    sheet.freeze_panes = "B2"
    sheet.print_title_rows = "1:1"
    sheet.page_setup.orientation = "landscape"
    _fit_heights(sheet)


def _write_column(sheet: Any, x: int, column: Column, groups: list[list[Line]]) -> None:
    """Writes the cells under the title of column `x`, counted from 1."""
    y = 1
    for group in groups:
        for i, line in enumerate(group):
            y += 1
            starts_roster = i == 0
            if not starts_roster and column not in line:
                continue
            cell = sheet.cell(y, x)
            if column.spec.kind != "number":
                cell.number_format = _TEXT_FORMAT
            if column in line:
                _put(cell, line[column], may_be_number=column.spec.kind in ("number", "any"))
            cell.alignment = _alignment(column)
            if x > 1:
                cell.font = _PLAIN
            elif starts_roster:
                cell.font = _BOLD
            else:
                cell.font = _FAINT  # the id, repeated
            if starts_roster:
                cell.border = _LINE_ABOVE


def _has_short_values(column: Column) -> bool:
    return column.spec.kind in ("number", "boolean", "any") or bool(column.spec.choices)


def _alignment(column: Column) -> Any:
    return _CENTRED if _has_short_values(column) else _WRAPPED


def _width(column: Column, groups: list[list[Line]], lang: str) -> int:
    """A column's width in characters. Long values wrap, but no word of its title does."""
    lines = [line for group in groups for line in group]
    longest_value = max((len(line.get(column, "")) for line in lines), default=0)
    title_words = [len(word) for word in column.title(lang).split()]
    narrowest = 4 if _has_short_values(column) else 12
    wraps_at = 34 if column.spec.kind == "array" else 20
    margin = 3
    return max(narrowest, min(longest_value, wraps_at), *title_words) + margin


def _choices(column: Column, whole: dict[str, Any], lang: str) -> list[str]:
    """The values to offer in a column: yes and no, its choices, or the ids of a section."""
    if column.spec.kind == "boolean":
        return [choice_word("yes", lang), choice_word("no", lang)]
    if column.spec.kind == "string" and not column.spec.choices:
        return list(whole.get(column.key) or whole.get(f"{column.key}s") or ())
    return [choice_word(word, lang) for word in column.spec.choices]


def _add_menu(sheet: Any, letters: str, choices: list[str]) -> None:
    """Gives a column a list to pick from, which bars no other value."""
    listed = ",".join(choices)
    if choices and len(listed) < _LONGEST_MENU:
        menu = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
        menu.add(f"{letters}2:{letters}{limits.ROWS}")
        sheet.add_data_validation(menu)


def _settings_rows(own: dict[str, Any], whole: dict[str, Any], lang: str) -> Iterator[list[str]]:
    """The titles, then what is set, and then, with no value, what is most often changed."""
    yield [title("setting", lang), title("value", lang), f"# {title('notes', lang)}"]
    texts = setting_texts(own)
    for name, text in texts.items():
        yield [name, text, help_for(name, lang)]
    for name, note in _usual_settings(whole, lang).items():
        is_set = any(other == name or other.startswith(f"{name}.") for other in texts)
        if not is_set:
            yield [name, "", note]


def _usual_settings(whole: dict[str, Any], lang: str) -> dict[str, str]:
    """A note on each of the settings that are most often changed, by its name."""
    default = _("Unless set: {value}", value=str(whole["default_scenario"]))
    scenarios = " | ".join(whole.get("scenarios", ()))
    notes = {"name": help_for("name", lang), "default_scenario": f"{default}. {scenarios}"}
    for key, value in whole.get("scenario", {}).items():
        notes[f"scenario.{key}"] = _("Unless set: {value}", value=flow(value))
    for key, question in whole.get("questions", {}).items():
        answers = " | ".join(question["answers"])
        notes[f"readings.{key}"] = f"{_in_language(question['text'], lang)} {answers}"
    return notes


def _reference_rows(section: str, entries: dict[str, Any], lang: str) -> list[list[str]]:
    """The titles, and a row for each entry, such as an ability: how to write it, name and text."""
    rows = [[title(word, lang) for word in (section, "name", "text")]]
    for id, entry in entries.items():
        params = entry.get("params") or {}
        call = id
        if params:
            arguments = ", ".join(f"{key}={flow(value)}" for key, value in params.items())
            call = f"{id}({arguments})"
        text = Template(_in_language(entry.get("text"), lang)).safe_substitute(params)
        rows.append([call, _in_language(entry.get("name"), lang), text])
    return rows


def _in_language(text: Any, lang: str) -> str:
    if isinstance(text, dict):
        return str(text.get(lang) or text.get("en") or text.get("ru"))
    return str(text or "")


def _write_rows(sheet: Any, rows: Sequence[Sequence[str]], widths: Sequence[int]) -> None:
    """Fills a sheet with text. The first row has the titles."""
    for x, width in enumerate(widths):
        defaults = sheet.column_dimensions[column_letters(x)]
        defaults.width = width
        defaults.number_format = _TEXT_FORMAT
        _write_title(sheet.cell(1, x + 1), rows[0][x])
    for y, row in enumerate(rows[1:], 2):
        for x, text in enumerate(row, 1):
            cell = sheet.cell(y, x)
            cell.alignment = _WRAPPED
            cell.number_format = _TEXT_FORMAT
            if text:
                _put(cell, text, may_be_number=False)
    sheet.freeze_panes = "A2"
    _fit_heights(sheet)


def _write_title(cell: Any, text: str, level: int = 0, note: str = "") -> None:
    _put(cell, text, may_be_number=False)
    cell.font = _BOLD
    cell.alignment = _WRAPPED
    cell.fill = PatternFill("solid", fgColor=_FILLS[level % len(_FILLS)])
    if note:
        cell.comment = Comment(note, "analyzer", height=90, width=300)


def _put(cell: Any, text: str, may_be_number: bool) -> None:
    """Sets a cell's value. Text stays text, however like a formula or a date it looks."""
    if may_be_number:
        value = number(text)
        if value is not None:
            cell.value = value
            return
    cell.value = as_stored(text)
    cell.data_type = "s"
    cell.number_format = _TEXT_FORMAT
    cell.quotePrefix = unguarded(text) != text


def _fit_heights(sheet: Any) -> None:
    """Makes each row tall enough for its wrapped text, which not every spreadsheet does itself."""
    widths = [sheet.column_dimensions[column_letters(x)].width for x in range(sheet.max_column)]
    for y, row in enumerate(sheet.iter_rows(values_only=True), 1):
        lines = 1
        for text, width in zip(row, widths, strict=True):
            if text:
                lines = max(lines, len(textwrap.wrap(str(text)[:1000], int(width) - 2)))
        if lines > 1:
            sheet.row_dimensions[y].height = _LINE_HEIGHT * lines
