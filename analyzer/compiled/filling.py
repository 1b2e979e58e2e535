"""Setting a record's fields from plain Python values."""

from collections.abc import Mapping
from typing import Any


def fill(record: Any, values: Mapping[str, Any]) -> None:
    """Set the named fields of a record, and leave the others as they are.

    A mapping fills a nested record. A list fills the start of an array, and may be shorter than it.
    """
    for name, value in values.items():
        field_type = record.dtype[name]
        is_array = bool(field_type.shape)
        holds_records = bool(field_type.base.names)
        if isinstance(value, Mapping):
            fill(record[name], value)
        elif not is_array:
            record[name] = value
        elif holds_records and isinstance(value, list | tuple):
            for row, fields in zip(record[name], value, strict=False):
                fill(row, fields)
        else:
            record[name][: len(value)] = value
