"""A CSV file with some cells changed. Its encoding, quotes and line ends stay as they were."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from analyzer.ruleset.files import LINE_END, Files, plain_text
from analyzer.ruleset.model.numerals import numeral
from analyzer.ruleset.sheets.delimited import delimiter_of
from analyzer.ruleset.sheets.editor.plan import Insertion
from analyzer.ruleset.sheets.grid import Address, Value

_MARK = "\ufeff"


def edited_csv(
    path: Path, files: Files, insertions: Sequence[Insertion], cells: Mapping[Address, Value]
) -> bytes:
    old = files.exact_text(path)
    body = old.removeprefix(_MARK).rstrip("\0\x1a")
    delimiter, first_end = delimiter_of(plain_text(body)), LINE_END.search(body)
    line_end = first_end[0] if first_end else "\n"
    rows, ends = _split(body, delimiter)
    width = len(max(rows, key=len))
    is_even = all(len(row) == width for row in rows)
    for _sheet, before, count in insertions:
        rows[before - 1 : before - 1] = [[""] * width for _row in range(count)]
        ends[before - 1 : before - 1] = [line_end] * count
    for (_sheet, row, column), value in cells.items():
        while len(rows) < row:
            rows.append([""] * width)
            ends[-1:] = [line_end, ends[-1]]
        rows[row - 1] += [""] * (column + 1 - len(rows[row - 1]))
        rows[row - 1][column] = _written(value, rows[row - 1][column], delimiter)
    if is_even:  # other programs want as many cells in each row
        width = len(max(rows, key=len))
        rows = [row + [""] * (width - len(row)) for row in rows]
    text = "".join(delimiter.join(row) + end for row, end in zip(rows, ends, strict=True))
    # Excel needs the mark to read more than ASCII, but after a mark it does not heed `sep=`.
    needs_mark = old.isascii() and not text.isascii() and not re.match('"?sep=', text)
    is_marked = old.startswith(_MARK) or (needs_mark and files.encodings[path.resolve()] == "utf-8")
    return files.encoded(path, _MARK * is_marked + text + old.removeprefix(_MARK)[len(body) :])


def _split(text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    """The cells of each row exactly as they are written, and what ends each row."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{mark}\r\n]*)({mark}|{LINE_END.pattern}|\Z)')
    rows: list[list[str]] = [[]]
    ends = []
    for found in cell.finditer(text):
        rows[-1].append(found[1])
        if found[2] != delimiter:
            ends.append(found[2])
            if found.end() == len(text):
                break
            rows.append([])
    return rows, ends


def _written(value: Value, old: str, delimiter: str) -> str:
    if not isinstance(value, str):
        value = numeral(value).replace(".", "," if delimiter == ";" else ".")
    if old.lstrip().startswith('"') or set(value) & {delimiter, '"', "\n"}:
        value = '"' + value.replace('"', '""') + '"'
    return old[: len(old) - len(old.lstrip(" "))] + value
