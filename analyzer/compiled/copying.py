"""Copying a large record. Numba's own assignment loads it whole, which is slow to compile."""

# mypy: allow-untyped-decorators

from collections.abc import Callable
from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic


@intrinsic
def _copy_record(typing: Any, record: Any, copy: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        size = context.get_constant(types.intp, record.size)
        cgutils.raw_memcpy(builder, args[1], args[0], size, 1)
        return context.get_dummy_value()

    if record != copy:  # these are the arguments' types
        return None
    return types.void(record, copy), build


# `copy_record(record, copy)` overwrites `copy` with `record`. They must have the same layout.
copy_record: Callable[[Any, Any], None] = _copy_record
