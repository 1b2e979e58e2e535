"""Structured records declared as classes, so that mypy can check the kernels that use them.

A kernel reads a record's field as fast as C reads a struct's, and counts no references for it.
"""

import mmap
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Item = TypeVar("Item")
AnyRecord = TypeVar("AnyRecord", bound="Record")

_SCALARS: dict[Any, Any] = {
    int: np.int64,
    float: np.float64,
    bool: np.bool_,
    np.int32: np.int32,
    np.uint64: np.uint64,
    np.float32: np.float32,
}


class Record:
    """The layout of a record. A subclass only lists fields, and `blank` makes a record of it.

    A record that is the item of a long array should not end in a bool, since numpy then describes
    its padding on each call to a kernel, which is slow.
    """


class Many(Protocol[Item]):
    """A fixed-size array, declared as `Annotated[Many[Wall], 200]`."""

    def __getitem__(self, index: int, /) -> Item: ...

    def __setitem__(self, index: int, value: Item, /) -> None: ...


def dtype_of(layout: type[Record]) -> np.dtype[Any]:
    """The numpy type of a record, aligned as a C struct would be."""
    fields: list[Any] = []
    for name, hint in get_type_hints(layout, include_extras=True).items():
        if get_origin(hint) is Annotated:
            many, size = get_args(hint)
            (item,) = get_args(many)
            if item is bool:  # numba cannot nest an array of booleans, so those are bytes
                fields.append((name, np.uint8, (size,)))
            else:
                fields.append((name, _numpy_type(item), (size,)))
        else:
            fields.append((name, _numpy_type(hint)))
    return np.dtype(fields, align=True)


def _numpy_type(hint: Any) -> Any:
    if hint in _SCALARS:
        return _SCALARS[hint]
    return dtype_of(hint)


def blank(layout: type[AnyRecord]) -> AnyRecord:
    """Make a record that is all zeros.

    It is mapped and not allocated by numpy, which would use huge pages. That way, the parts of it
    that are never touched cost no memory.
    """
    dtype = dtype_of(layout)
    pages = mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY)
    return cast(AnyRecord, np.frombuffer(pages, dtype).view(np.recarray)[0])
