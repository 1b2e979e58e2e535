"""A set of up to 64 things as the bits of a number."""

# mypy: allow-untyped-decorators

from collections.abc import Callable, Iterator
from typing import Any

from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.extending import intrinsic, models, register_model

BITS = 64


class _Ones(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("ones", types.int64)


@register_model(_Ones)
class _OnesModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Ones) -> None:
        members = [("left", types.EphemeralPointer(types.int64)), ("first", types.int64)]
        super().__init__(manager, kind, members)


@intrinsic
def _ones(typing: Any, bits: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        state = context.make_helper(builder, sig.return_type)
        state.left, state.first = cgutils.alloca_once_value(builder, args[0]), args[1]
        return state._getvalue()

    return _Ones()(types.int64, types.int64), build


@lower_builtin("iternext", _Ones)
@iternext_impl(RefType.UNTRACKED)
def _next_one(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    state = context.make_helper(builder, sig.args[0], args[0])
    left = builder.load(state.left)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.add(state.first, builder.cttz(left, cgutils.false_bit)))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), state.left)


# The number of each bit that is set, lowest first, with bit 0 numbered `first`.
ones: Callable[[int, int], Iterator[int]] = _ones
