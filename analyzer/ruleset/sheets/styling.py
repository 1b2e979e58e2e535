"""Writing a workbook that is pleasant to edit."""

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
from analyzer.ruleset.model.glossary import explained, title
from analyzer.ruleset.model.numerals import number
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.sheets.cells import as_stored, unguarded
from analyzer.ruleset.sheets.grid import letters
from analyzer.ruleset.sheets.layout import Column, Layout, layout_of
from analyzer.ruleset.sheets.tabling import choice, setting_texts, tabled
from analyzer.ruleset.yaml.dumping import flow

_FILLS = ("DDE7F3", "E3F0DC", "FBEBD5")  # of the titles of rosters, models and weapons
_BOLD, _FAINT, _PLAIN = (
    Font(name="Calibri", size=11, **style) for style in ({"bold": True}, {"color": "8C8C8C"}, {})
)
_RULE = Border(top=Side(style="thin", color="999999"))
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_CENTRED = Alignment(horizontal="center", wrap_text=True, vertical="top")
_HELP = {
    "en": (
        "Help",
        "Edit the sheet Rosters, save, and check the file with: analyzer rosters FILE.xlsx",
        "To add a roster, start a row with a new id. One row is enough for a single model.",
        "For several kinds of model, name each in a row below. The roster's own row then holds "
        "what they share.",
        "Hover over a column's title to see what it holds. An empty cell is the usual value.",
        "Lists are typed with semicolons between their items. Lengths are in $unit.",
        "Columns may be moved, and unused ones deleted. A column or a sheet whose title starts "
        "with # is not read, so keep your notes there.",
    ),
    "ru": (
        "Справка",
        "Измените лист «Отряды», сохраните и проверьте файл: analyzer rosters ФАЙЛ.xlsx",
        "Чтобы добавить отряд, начните строку с нового кода. Одной модели хватит одной строки.",
        "Если модели разные, назовите каждую в своей строке ниже. В строке самого отряда останется "
        "то, что у них общее.",
        "Наведите курсор на заголовок столбца, чтобы увидеть подсказку. Пустая ячейка — значение "
        "по умолчанию.",
        "Списки пишутся через точку с запятой. Единица длины: $unit.",
        "Столбцы можно переставлять, а ненужные — удалять. Столбцы и листы, название которых "
        "начинается с #, не читаются: в них можно вести заметки.",
    ),
}


def as_workbook(shape: Shape, ruleset: dict[str, Any], whole: dict[str, Any], lang: str) -> bytes:
    """`ruleset` is what the file says, and `whole` that with all it inherits."""
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = None
    sections = [key for key in ("rosters", *shape.catalogues) if key in ruleset]
    for key in sections:
        sheet = book.create_sheet(_name(key, lang))
        _table(sheet, layout_of(shape, key), ruleset[key], whole, lang)
    rest = {key: value for key, value in ruleset.items() if key not in sections}
    _list(book.create_sheet(_name("settings", lang)), [*_settings(rest, whole, lang)], (34, 44, 90))
    for key in dict.fromkeys(column.key for column in layout_of(shape, "rosters").columns):
        if key not in sections and key != "name" and isinstance(whole.get(key), dict):
            rows = [[title(word, lang) for word in (key, "name", "text")]]
            rows += [_described(name, entry, lang) for name, entry in whole[key].items()]
            _list(book.create_sheet(f"# {_name(key, lang)}"), rows, (44, 28, 100))
    unit = title(shape.length_unit, lang)
    lines = [[Template(line).substitute(unit=unit)] for line in _HELP[lang]]
    _list(book.create_sheet(f"# {_HELP[lang][0]}"), lines, (120,))
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _name(key: str, lang: str) -> str:
    return title(key, lang).capitalize()


def put(cell: Any, text: str, is_number: bool) -> None:
    """Text stays text, however like a formula or a date it looks."""
    if is_number and (value := number(text)) is not None:
        cell.value = value
        return
    cell.value = as_stored(text)
    cell.data_type, cell.number_format, cell.quotePrefix = "s", "@", unguarded(text) != text


def _table(
    sheet: Any, layout: Layout, entries: dict[str, Any], whole: dict[str, Any], lang: str
) -> None:
    table = tabled(layout, entries, lang)
    lines = [(n == 0, line) for group in table.groups for n, line in enumerate(group)]
    for x, column in enumerate(table.columns, 1):
        is_short = column.spec.kind in ("number", "boolean", "any") or column.spec.choices
        _title(sheet.cell(1, x), column.title(lang), column.levels[-1], column.help(lang))
        for y, (starts, line) in enumerate(lines, 2):
            if not (starts or column in line):
                continue
            cell = sheet.cell(y, x)
            if column.spec.kind != "number":
                cell.number_format = "@"
            if column in line:
                put(cell, line[column], column.spec.kind in ("number", "any"))
            cell.alignment = _CENTRED if is_short else _WRAPPED
            cell.font = _PLAIN if x > 1 else _BOLD if starts else _FAINT
            if starts:
                cell.border = _RULE
        longest = max((len(line.get(column, "")) for _, line in lines), default=0)
        words = [len(word) for word in column.title(lang).split()]
        size = sheet.column_dimensions[letters(x - 1)]
        widest = 34 if column.spec.kind == "array" else 20
        size.width = max(min(longest, widest), *words, 4 if is_short else 12) + 3
        sheet.cell(1, x).alignment = _CENTRED if is_short else _WRAPPED
        size.alignment = _CENTRED if is_short else _WRAPPED  # for the rows that are added
        if column.spec.kind != "number":
            size.number_format = "@"
        _offer(sheet, letters(x - 1), _choices(column, whole, lang))
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"
    sheet.page_setup.orientation = "landscape"
    _fit_heights(sheet)


def _fit_heights(sheet: Any) -> None:
    """Not every spreadsheet grows a row to its wrapped text on opening."""
    widths = [sheet.column_dimensions[letters(x)].width for x in range(sheet.max_column)]
    for y, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells = zip(row, widths, strict=True)
        lines = max(
            len(textwrap.wrap(str(text)[:1000], int(n) - 2)) if text else 1 for text, n in cells
        )
        if lines > 1:
            sheet.row_dimensions[y].height = 15 * lines


def _title(cell: Any, text: str, level: int = 0, note: str = "") -> None:
    put(cell, text, is_number=False)
    cell.font, cell.alignment = _BOLD, _WRAPPED
    cell.fill = PatternFill("solid", fgColor=_FILLS[level % len(_FILLS)])
    if note:
        cell.comment = Comment(note, "analyzer", height=90, width=300)


def _choices(column: Column, whole: dict[str, Any], lang: str) -> list[str]:
    if column.spec.kind == "boolean":
        return [choice("yes", lang), choice("no", lang)]
    if column.spec.kind == "string" and not column.spec.choices:
        return list(whole.get(column.key) or whole.get(f"{column.key}s") or ())
    return [choice(word, lang) for word in column.spec.choices]


def _offer(sheet: Any, column: str, choices: list[str]) -> None:
    """A list to pick from, which bars nothing else."""
    if choices and len(listed := ",".join(choices)) < 255:
        menu = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
        menu.add(f"{column}2:{column}{limits.ROWS}")
        sheet.add_data_validation(menu)


def _settings(own: dict[str, Any], whole: dict[str, Any], lang: str) -> Iterator[list[str]]:
    """What is set, and then, with no value, what is most often changed."""
    yield [title("setting", lang), title("value", lang), f"# {title('notes', lang)}"]
    usually = "По умолчанию" if lang == "ru" else "Unless set"
    notes = {"name": explained("name", lang)}
    notes["default_scenario"] = f"{usually}: {whole['default_scenario']}. "
    notes["default_scenario"] += " | ".join(whole.get("scenarios", ()))
    for key, value in whole.get("scenario", {}).items():
        notes[f"scenario.{key}"] = f"{usually}: {flow(value)}"
    for key, question in whole.get("questions", {}).items():
        answers = " | ".join(question["answers"])
        notes[f"readings.{key}"] = f"{_in(question['text'], lang)} {answers}"
    given = setting_texts(own)
    for path, value in given.items():
        yield [path, value, explained(path, lang)]
    for path, note in notes.items():
        if not any(f"{other}.".startswith(f"{path}.") for other in given):
            yield [path, "", note]


def _described(name: str, entry: dict[str, Any], lang: str) -> list[str]:
    params = entry.get("params") or {}
    numbers = ", ".join(f"{key}={flow(value)}" for key, value in params.items())
    text = Template(_in(entry.get("text"), lang)).safe_substitute(params)
    return [f"{name}({numbers})" if numbers else name, _in(entry.get("name"), lang), text]


def _in(text: Any, lang: str) -> str:
    if isinstance(text, dict):
        return str(text.get(lang) or text.get("en") or text.get("ru"))
    return str(text or "")


def _list(sheet: Any, rows: Sequence[Sequence[str]], widths: Sequence[int]) -> None:
    for x, width in enumerate(widths):
        sheet.column_dimensions[letters(x)].width = width
        sheet.column_dimensions[letters(x)].number_format = "@"
        _title(sheet.cell(1, x + 1), rows[0][x])
    for y, row in enumerate(rows[1:], 2):
        for x, text in enumerate(row, 1):
            cell = sheet.cell(y, x)
            cell.alignment, cell.number_format = _WRAPPED, "@"
            if text:
                put(cell, text, is_number=False)
    sheet.freeze_panes = "A2"
    _fit_heights(sheet)
