"""Structured records declared as classes, so that mypy can check the kernels that use them.

A kernel reads a record's field as fast as C reads a struct's, and counts no references for it.
"""

import mmap
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Item = TypeVar("Item")
AnyRecord = TypeVar("AnyRecord", bound="Record")

_SCALARS: dict[Any, Any] = {int: np.int64, float: np.float64, bool: np.bool_, np.uint64: np.uint64}


class Record:
    """A layout. Subclasses only list fields; `blank` makes one.

    One that fills a long array should not end in a bool: numpy spells out its padding on each call.
    """


class Many(Protocol[Item]):
    """A fixed-size array, declared as `Annotated[Many[Wall], 200]`."""

    def __getitem__(self, index: int, /) -> Item: ...

    def __setitem__(self, index: int, value: Item, /) -> None: ...


def dtype_of(layout: type[Record]) -> np.dtype[Any]:
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        if get_origin(hint) is Annotated:
            many, size = get_args(hint)
            (item,) = get_args(many)
            # Numba cannot nest an array of booleans, so those are bytes.
            kind = np.uint8 if item is bool else _SCALARS.get(item) or dtype_of(item)
            fields.append((name, kind, (size,)))
        else:
            fields.append((name, _SCALARS.get(hint) or dtype_of(hint)))
    return np.dtype(fields, align=True)


def blank(layout: type[AnyRecord]) -> AnyRecord:
    """A zeroed record. Pages that are never touched cost no memory; numpy's would be huge ones."""
    dtype = dtype_of(layout)
    pages = mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY)
    return cast(AnyRecord, np.frombuffer(pages, dtype).view(np.recarray)[0])
