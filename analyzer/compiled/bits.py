"""Bit sets: up to 64 things as the bits of a number, and a way for a kernel to loop over them."""

# mypy: allow-untyped-decorators

from collections.abc import Callable, Iterator
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, register_model

BITS = 64


class _Ones(types.SimpleIteratorType):  # type: ignore[misc]
    """Numba's type for the iterator that `set_bits` returns."""

    def __init__(self) -> None:
        super().__init__("set_bits", types.int64)


@register_model(_Ones)
class _OnesModel(models.StructModel):  # type: ignore[misc]
    """The iterator's state: the bits that it has yet to yield, and the number of bit 0."""

    def __init__(self, manager: Any, kind: _Ones) -> None:
        members = [("remaining", types.EphemeralPointer(types.int64)), ("first", types.int64)]
        super().__init__(manager, kind, members)


@intrinsic
def _set_bits(typing: Any, bits: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        state = context.make_helper(builder, sig.return_type)
        state.remaining = cgutils.alloca_once_value(builder, args[0])
        state.first = args[1]
        return state._getvalue()

    return _Ones()(types.int64, types.int64), build


@lower_builtin("iternext", _Ones)
@iternext_impl(RefType.UNTRACKED)
def _next_one(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    """Generate the code for one step of the loop: yield the lowest set bit, and clear it."""
    state = context.make_helper(builder, sig.args[0], args[0])
    remaining = builder.load(state.remaining)
    result.set_valid(cgutils.is_not_null(builder, remaining))
    lowest_bit = builder.cttz(remaining, cgutils.false_bit)  # counts the trailing zeros
    result.yield_(builder.add(state.first, lowest_bit))
    without_lowest = builder.and_(remaining, builder.sub(remaining, remaining.type(1)))
    builder.store(without_lowest, state.remaining)


# `set_bits(bits, first)` yields the number of each set bit, lowest first. Bit 0 counts as `first`.
set_bits: Callable[[int, int], Iterator[int]] = _set_bits
