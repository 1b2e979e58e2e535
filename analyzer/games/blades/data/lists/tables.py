"""A pasted table. Each row is rewritten as a line whose fields say what they are."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass

from analyzer.games.blades.data.lists import lines

_SEPARATORS = "\t|;,"
# The template that a cell of each kind of column is written into.
_NAME = "{}"
_QUALITY = "Quality: {}"
_COMBAT = "Combat: {}"
_COUNT = "Count: {}"
_PRICE = "Cost: {}"
_RULES = "Rules: {}"
# The pattern of each kind of column's title. A rewritten row has its fields in this order.
_TITLES = {
    _NAME: lines.NAME_LABEL + "|type",
    _QUALITY: lines.QUALITY_LABEL,
    _COMBAT: lines.COMBAT_LABEL,
    _COUNT: lines.COUNT_LABEL + "|#|no|n|x|шт",
    _PRICE: rf"(?:total\s+)?{lines.PRICE_LABEL}(?:\s+each)?|total|each|итого|всего",
    _RULES: lines.RULES_LABEL,
}


@dataclass(frozen=True)
class Table:
    """The header of a pasted table."""

    separator: str
    titles: list[str]

    @property
    def skipped(self) -> list[str]:
        """The titles of the columns that are not understood."""
        return [title for title in self.titles if title and not _template(title)]

    def labelled(self, row: str) -> str:
        """The row with a label on each cell. A row that does not fit the table stays as it is."""
        cells = _cells(row, self.separator)
        templates = [_template(title) for title in self.titles]
        if templates[-1] == _RULES:  # a list of rules may hold the separator, so join it up again
            last = len(templates) - 1
            cells[last:] = [", ".join(cells[last:])]
        if len(cells) > len(templates):
            return row
        filled = [
            (template, cell)
            for template, cell in zip(templates, cells, strict=False)
            if template and cell
        ]
        if not _has_both_stats(template for template, _cell in filled):
            return row
        order = list(_TITLES)
        fields = []
        for template, cell in sorted(filled, key=lambda pair: order.index(pair[0])):
            if template in (_QUALITY, _COMBAT, _COUNT):
                cell = re.sub(r"^[^\W\d]\s*|\s*[xх×]$", "", cell)  # the letter of Q3, x4 or 4x
            fields.append(template.format(cell))
        return "\t".join(fields)


def table_under(line: str) -> Table | None:
    """The table that a line heads, if it has a column each for Quality and Combat."""
    for separator in _SEPARATORS:
        titles = _cells(line, separator)
        if _has_both_stats(map(_template, titles)):
            return Table(separator, titles)
    return None


def is_header(line: str) -> bool:
    """Whether the line titles columns that only spaces keep apart. Their rows need no labels."""
    return _has_both_stats(map(_template, line.split())) and not re.search("[0-9]", line)


def _has_both_stats(templates: Iterable[str]) -> bool:
    return {_QUALITY, _COMBAT} <= set(templates)


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.strip(" ").strip("|")], delimiter=separator), [])
    return [cell.strip(" *") for cell in cells]


def _template(title: str) -> str:
    """The template for the cells under a title, or an empty string if the title is not known."""
    for template, pattern in _TITLES.items():
        if re.fullmatch(rf"(?:{pattern})[.:+]?", title, re.IGNORECASE):
            return template
    return ""
