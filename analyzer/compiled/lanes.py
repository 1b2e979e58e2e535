"""Eight numbers worked on at once, without a branch.

A battle's loops are short and its tests are coin tosses, so LLVM does not vectorise them and the
processor often guesses them wrong. Lanes take the same arithmetic as numbers, and mix with them, so
one routine serves both. To mypy they are numbers.
"""

# mypy: allow-untyped-decorators

import math
import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_cast
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, models, register_model

from analyzer.compiled.records import Many

LANES = 8
Lanes = float
Mask = bool  # what comparing lanes gives

_INDEX = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"{item}x{LANES}")

    def unify(self, context: Any, other: Any) -> Any:
        return self if _vector_of(other) == self else None


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        item = manager.lookup(kind.item).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, LANES))


_LANES, _MASK = _Vector(types.float64), _Vector(types.boolean)


def _vector_of(kind: Any) -> Any:
    if isinstance(kind, types.Boolean):
        return _MASK
    return _LANES if isinstance(kind, types.Number) else kind


def _picked(builder: Any, vector: Any, places: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, LANES)(list(places)))


@lower_cast(types.Number, _Vector)
@lower_cast(types.Boolean, _Vector)
def _spread(context: Any, builder: Any, kind: Any, vector: _Vector, value: Any) -> Any:
    item = context.cast(builder, value, kind, vector.item)
    empty = context.get_value_type(vector)(ir.Undefined)
    return _picked(builder, builder.insert_element(empty, item, _INDEX(0)), [0] * LANES)


def _teach(function: Any, takes: _Vector, gives: _Vector, build: Callable[..., Any]) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, kws: Any) -> Any:
            fits = takes in args and all(_vector_of(kind) == takes for kind in args)
            return gives(*[takes] * len(args)) if fits else None

    infer_global(function)(Template)
    for kinds in ([takes], [takes, takes]):
        lower_builtin(function, *kinds)(lambda context, builder, sig, args: build(builder, *args))


def _llvm(name: str) -> Callable[..., Any]:
    def build(builder: Any, value: Any) -> Any:
        shape, full_name = ir.FunctionType(value.type, [value.type]), f"llvm.{name}.v{LANES}f64"
        function = cgutils.get_or_insert_function(builder.module, shape, full_name)
        return builder.call(function, [value])

    return build


def _compared(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(sign, a, b)


def _extreme(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, b, a), b, a)


for _name, _op in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    for _form in (_name, f"i{_name}"):
        _teach(getattr(operator, _form), _LANES, _LANES, getattr(ir.IRBuilder, _op))
for _name, _op in (("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")):
    _teach(getattr(operator, _name), _LANES, _MASK, _compared(_op))
_teach(operator.and_, _MASK, _MASK, ir.IRBuilder.and_)
_teach(operator.or_, _MASK, _MASK, ir.IRBuilder.or_)
_teach(abs, _LANES, _LANES, _llvm("fabs"))
_teach(math.sqrt, _LANES, _LANES, _llvm("sqrt"))
_teach(min, _LANES, _LANES, _extreme("<"))
_teach(max, _LANES, _LANES, _extreme(">"))


def _address(context: Any, builder: Any, kind: Any, args: Any, count: int) -> Any:
    """Of an array's item, as a vector of `count` numbers."""
    array, first, *_ = args
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, index, first.type(kind.shape[0]))
    item = builder.gep(context.make_array(kind)(context, builder, array).data, [first])
    return builder.bitcast(item, ir.VectorType(ir.DoubleType(), count).as_pointer())


@intrinsic
def _lanes(typing: Any, items: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, items, args, LANES), align=8)

    return (_LANES(items, types.intp), build) if items.dtype == types.float64 else None


@intrinsic
def _put(typing: Any, items: Any, first: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, items, args, LANES), align=8)
        return context.get_dummy_value()

    return (types.none(items, types.intp, _LANES), build) if items.dtype == types.float64 else None


@intrinsic
def _columns(typing: Any, records: Any, first: Any) -> Any:
    count = len(records.dtype.fields)

    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        rows = builder.load(_address(context, builder, records, args, count * LANES), align=8)
        picks = [_picked(builder, rows, range(n, count * LANES, count)) for n in range(count)]
        return context.make_tuple(builder, sig.return_type, picks)

    if all(kind == types.float64 for _, kind in records.dtype.members):
        return types.UniTuple(_LANES, count)(records, types.intp), build
    return None


@intrinsic
def _choose(typing: Any, test: Any, yes: Any, no: Any) -> Any:
    many = any(isinstance(kind, _Vector) for kind in (test, yes, no))
    flag, value = (_MASK, _LANES) if many else (types.boolean, types.float64)
    return value(flag, value, value), lambda context, builder, sig, args: builder.select(*args)


@intrinsic
def _bits(typing: Any, mask: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        mask, count = args
        word = count.type
        count = builder.select(builder.icmp_signed("<", count, word(LANES)), count, word(LANES))
        wanted = builder.sub(builder.shl(word(1), count), word(1))
        return builder.and_(builder.zext(builder.bitcast(mask, ir.IntType(LANES)), word), wanted)

    return types.int64(_MASK, types.int64), build


# The eight items from `first`. All eight must be in the array, even if fewer are wanted.
lanes: Callable[[Many[float], int], Lanes] = _lanes
put: Callable[[Many[float], int, Lanes], None] = _put
# Each field of the eight records from `first`.
columns: Callable[[Many[Any], int], tuple[Lanes, ...]] = _columns
# `yes if test else no`, lane by lane. On plain numbers it spares a branch.
choose: Callable[[Mask, Lanes, Lanes], Lanes] = _choose
# Which of a mask's first `count` lanes hold, as the bits of a number.
bits: Callable[[Mask, int], int] = _bits
