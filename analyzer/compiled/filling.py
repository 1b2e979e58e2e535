"""Setting a record's fields from plain Python values."""

from collections.abc import Mapping
from typing import Any


def fill(record: Any, values: Mapping[str, Any]) -> None:
    """A mapping fills a nested record, and a short list the start of its array."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            fill(record[name], value)
        elif not record.dtype[name].shape:
            record[name] = value
        elif record.dtype[name].base.names and isinstance(value, list | tuple):
            for row, fields in zip(record[name], value, strict=False):
                fill(row, fields)
        else:
            record[name][: len(value)] = value
