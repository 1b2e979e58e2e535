"""A CSV file with some cells changed. Its encoding, quotes and line ends stay as they were."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from analyzer.ruleset.files import LINE_END, Files, plain_text
from analyzer.ruleset.model.numerals import numeral
from analyzer.ruleset.sheets.delimited import delimiter_of
from analyzer.ruleset.sheets.editor.plan import Insertion
from analyzer.ruleset.sheets.grid import Address, Value

_BYTE_ORDER_MARK = "\ufeff"
_PADDING = "\0\x1a"  # which some programs leave at the end of a file


def edited_csv(
    path: Path, files: Files, insertions: Sequence[Insertion], cells: Mapping[Address, Value]
) -> bytes:
    """The file's content after the insertions, with `cells` then set."""
    old = files.exact_text(path)
    unmarked = old.removeprefix(_BYTE_ORDER_MARK)
    body = unmarked.rstrip(_PADDING)
    text = _edited_rows(body, insertions, cells)
    # Excel needs the mark to read more than ASCII, but after a mark it does not heed `sep=`.
    leaves_ascii = old.isascii() and not text.isascii()
    is_utf8 = files.encodings[path.resolve()] == "utf-8"
    needs_mark = leaves_ascii and is_utf8 and not re.match('"?sep=', text)
    if needs_mark or old.startswith(_BYTE_ORDER_MARK):
        text = _BYTE_ORDER_MARK + text
    return files.encoded(path, text + unmarked.removeprefix(body))


def _edited_rows(text: str, insertions: Sequence[Insertion], cells: Mapping[Address, Value]) -> str:
    delimiter = delimiter_of(plain_text(text))
    first_line_end = LINE_END.search(text)
    line_end = first_line_end[0] if first_line_end else "\n"
    rows, ends = _split(text, delimiter)
    width = max(map(len, rows))
    is_rectangular = all(len(row) == width for row in rows)
    for _sheet, before, count in insertions:
        for _row in range(count):
            rows.insert(before - 1, [""] * width)
            ends.insert(before - 1, line_end)
    for (_sheet, line, column), value in cells.items():
        while len(rows) < line:
            rows.append([""] * width)
            ends.insert(-1, line_end)  # the file ends as it did, with or without a line break
        row = rows[line - 1]
        _pad(row, column + 1)
        row[column] = _cell_text(value, row[column], delimiter)
    if is_rectangular:  # other programs want as many cells in each row
        new_width = max(map(len, rows))
        for row in rows:
            _pad(row, new_width)
    return "".join(delimiter.join(row) + end for row, end in zip(rows, ends, strict=True))


def _pad(row: list[str], width: int) -> None:
    while len(row) < width:
        row.append("")


def _split(text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    """The cells of each row exactly as they are written, and what ends each row."""
    escaped = re.escape(delimiter)
    quoted = r' *"(?:[^"]|"")*+"'
    cell_and_end = rf"((?:{quoted})?[^{escaped}\r\n]*)({escaped}|{LINE_END.pattern}|\Z)"
    rows: list[list[str]] = [[]]
    ends = []
    for match in re.finditer(cell_and_end, text):
        cell, end = match.groups()
        rows[-1].append(cell)
        if end != delimiter:
            ends.append(end)
            if match.end() == len(text):
                break
            rows.append([])
    return rows, ends


def _cell_text(value: Value, old: str, delimiter: str) -> str:
    """A value as it is written in place of `old`, whose quotes and leading spaces it keeps."""
    if isinstance(value, str):
        text = value
    elif delimiter == ";":  # the file is from a locale with decimal commas
        text = numeral(value).replace(".", ",")
    else:
        text = numeral(value)
    needs_quotes = delimiter in text or '"' in text or "\n" in text
    if needs_quotes or old.lstrip().startswith('"'):
        text = '"' + text.replace('"', '""') + '"'
    leading_spaces = old.removesuffix(old.lstrip(" "))
    return leading_spaces + text
