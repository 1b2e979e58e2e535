"""Copying records as bytes. Numba's own assignment loads one whole, which is slow to compile."""

# mypy: allow-untyped-decorators

from collections.abc import Callable
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic

from analyzer.compiled.lanes import address_of


@intrinsic
def _copy_record(typing: Any, record: Any, copy: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        size = context.get_constant(types.intp, record.size)
        cgutils.raw_memcpy(builder, args[1], args[0], size, 1)
        return context.get_dummy_value()

    if record != copy:  # these are the arguments' types
        return None
    return types.void(record, copy), build


@intrinsic
def _clear_record(typing: Any, record: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, record.size), 0)
        return context.get_dummy_value()

    return types.void(record), build


@intrinsic
def _copy_floats(typing: Any, record: Any, items: Any, first: Any) -> Any:
    count = len(record.fields)

    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        target = address_of(context, builder, items, args[1:], count)
        cgutils.raw_memcpy(builder, target, args[0], context.get_constant(types.intp, count), 8)
        return context.get_constant(types.intp, count)

    if items.dtype == types.float64 and all(kind == types.float64 for _, kind in record.members):
        return types.intp(record, items, types.intp), build
    return None


# `copy_record(record, copy)` overwrites `copy` with `record`. They must have the same layout.
copy_record: Callable[[Any, Any], None] = _copy_record
# `clear_record(record)` sets every field to 0.
clear_record: Callable[[Any], None] = _clear_record
# `copy_floats(record, items, first)` writes a record of floats into an array, and returns how many.
copy_floats: Callable[[Any, Any, int], int] = _copy_floats
