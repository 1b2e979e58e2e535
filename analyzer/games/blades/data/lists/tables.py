"""A pasted table. Each row is rewritten as a line whose fields say what they are."""

import csv
import re
from dataclasses import dataclass

from analyzer.games.blades.data.lists import lines

_SEPARATORS = "\t|;,"
# The titles of a column, and how its cell is written. A line has its fields in this order.
_COLUMNS = {
    lines.NAME_LABEL + "|type": "{}",
    lines.QUALITY_LABEL: "Quality: {}",
    lines.COMBAT_LABEL: "Combat: {}",
    lines.COUNT_LABEL + "|#|no|n|x|шт": "Count: {}",
    rf"(?:total\s+)?{lines.PRICE_LABEL}(?:\s+each)?|total|each|итого|всего": "Cost: {}",
    lines.RULES_LABEL: "Rules: {}",
}
_NAME, _QUALITY, _COMBAT, _COUNT, _PRICE, _RULES = _COLUMNS.values()


@dataclass(frozen=True)
class Table:
    separator: str
    titles: list[str]

    @property
    def skipped(self) -> list[str]:
        return [title for title in self.titles if title and not _form(title)]

    def labelled(self, row: str) -> str:
        """A row that does not fit the table stays as it is."""
        cells = _cells(row, self.separator)
        forms = [_form(title) for title in self.titles]
        if forms[-1] == _RULES:  # which may hold the separator
            cells[len(forms) - 1 :] = [", ".join(cells[len(forms) - 1 :])]
        filled = [(form, cell) for form, cell in zip(forms, cells, strict=False) if form and cell]
        if len(cells) > len(forms) or not {_QUALITY, _COMBAT} <= {form for form, _cell in filled}:
            return row
        fields = []
        for form, cell in sorted(filled, key=lambda pair: list(_COLUMNS.values()).index(pair[0])):
            if form in (_QUALITY, _COMBAT, _COUNT):
                cell = re.sub(r"^[^\W\d]\s*|\s*[xх×]$", "", cell)  # Q3, x4, 4x
            fields.append(form.format(cell))
        return "\t".join(fields)


def table_under(line: str) -> Table | None:
    """The table that a line heads, if it has a column each for Quality and Combat."""
    for separator in _SEPARATORS:
        titles = _cells(line, separator)
        if {_QUALITY, _COMBAT} <= set(map(_form, titles)):
            return Table(separator, titles)
    return None


def is_header(line: str) -> bool:
    """Whether it titles columns that only spaces keep apart. Their rows can be read alone."""
    forms = set(map(_form, line.split()))
    return {_QUALITY, _COMBAT} <= forms and not re.search("[0-9]", line)


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip(" ").strip("|")], delimiter=separator), [])
    return [cell.strip(" *") for cell in cells]


def _form(title: str) -> str:
    """How the cells under a title are written, or nothing if it is not known."""
    for titles, form in _COLUMNS.items():
        if re.fullmatch(rf"(?:{titles})[.:+]?", title, re.IGNORECASE):
            return form
    return ""
