"""Eight numbers worked on at once, without a branch.

A battle's loops are short and its tests are coin tosses, so LLVM does not vectorise them and the
processor often guesses them wrong. Lanes take the same arithmetic as numbers, and mix with them, so
one routine serves both. To mypy they are numbers.

The functions that kernels use are at the end of the file. The rest teaches them to numba: an
`@intrinsic` is given its arguments' types, and returns a signature and a function that emits LLVM
code, or None if the types do not fit.
"""

# mypy: allow-untyped-decorators

import functools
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
    """Numba's type for eight floats or eight booleans."""

    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"{item}x{LANES}")

    def unify(self, context: Any, other: Any) -> Any:
        """A variable that holds a number on one path and lanes on another holds lanes."""
        if _vector_of(other) == self:
            return self
        return None


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        item = manager.lookup(kind.item).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, LANES))


_LANES = _Vector(types.float64)
_MASK = _Vector(types.boolean)


def _vector_of(kind: Any) -> Any:
    """The vector type that a scalar type widens to. Any other type is returned as it is."""
    if isinstance(kind, types.Boolean):
        return _MASK
    if isinstance(kind, types.Number):
        return _LANES
    return kind


def _shuffle(builder: Any, vector: Any, indices: Any) -> Any:
    """Emit a vector of the items at eight indices of another."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, LANES)(list(indices)))


@lower_cast(types.Number, _Vector)
@lower_cast(types.Boolean, _Vector)
def _broadcast(context: Any, builder: Any, kind: Any, vector: _Vector, value: Any) -> Any:
    """Emit a vector with the same value in every lane."""
    item = context.cast(builder, value, kind, vector.item)
    empty = context.get_value_type(vector)(ir.Undefined)
    return _shuffle(builder, builder.insert_element(empty, item, _INDEX(0)), [0] * LANES)


def _overload(function: Any, operand: _Vector, result: _Vector, build: Callable[..., Any]) -> None:
    """Make a function of one or two arguments work on vectors, and on a vector and a scalar."""

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, kws: Any) -> Any:
            if operand in args and all(_vector_of(kind) == operand for kind in args):
                return result(*[operand] * len(args))
            return None

    infer_global(function)(Template)
    for kinds in ([operand], [operand, operand]):
        lower_builtin(function, *kinds)(lambda context, builder, sig, args: build(builder, *args))


def _llvm_function(name: str) -> Callable[..., Any]:
    """A builder of a call to one of LLVM's own functions of one vector."""

    def build(builder: Any, value: Any) -> Any:
        signature = ir.FunctionType(value.type, [value.type])
        full_name = f"llvm.{name}.v{LANES}f64"
        function = cgutils.get_or_insert_function(builder.module, signature, full_name)
        return builder.call(function, [value])

    return build


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(sign, a, b)


def _min_or_max(sign: str) -> Callable[..., Any]:
    """A builder of `min` for the sign <, and of `max` for >."""
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(sign, b, a), b, a)


_overload(operator.add, _LANES, _LANES, ir.IRBuilder.fadd)
_overload(operator.iadd, _LANES, _LANES, ir.IRBuilder.fadd)
_overload(operator.sub, _LANES, _LANES, ir.IRBuilder.fsub)
_overload(operator.isub, _LANES, _LANES, ir.IRBuilder.fsub)
_overload(operator.mul, _LANES, _LANES, ir.IRBuilder.fmul)
_overload(operator.imul, _LANES, _LANES, ir.IRBuilder.fmul)
_overload(operator.truediv, _LANES, _LANES, ir.IRBuilder.fdiv)
_overload(operator.itruediv, _LANES, _LANES, ir.IRBuilder.fdiv)
_overload(operator.lt, _LANES, _MASK, _comparison("<"))
_overload(operator.le, _LANES, _MASK, _comparison("<="))
_overload(operator.gt, _LANES, _MASK, _comparison(">"))
_overload(operator.ge, _LANES, _MASK, _comparison(">="))
_overload(operator.and_, _MASK, _MASK, ir.IRBuilder.and_)
_overload(operator.or_, _MASK, _MASK, ir.IRBuilder.or_)
_overload(abs, _LANES, _LANES, _llvm_function("fabs"))
_overload(math.sqrt, _LANES, _LANES, _llvm_function("sqrt"))
_overload(min, _LANES, _LANES, _min_or_max("<"))
_overload(max, _LANES, _LANES, _min_or_max(">"))


def address_of(context: Any, builder: Any, kind: Any, args: Any, count: int) -> Any:
    """Emit a pointer to `count` floats. `args` starts with an array and the index of an item."""
    array, first, *_ = args
    if context.enable_boundscheck:
        span = count if kind.dtype == types.float64 else LANES  # in items, which may be records
        for index in (first, builder.add(first, first.type(span - 1))):
            cgutils.do_boundscheck(context, builder, index, first.type(kind.shape[0]))
    item = builder.gep(context.make_array(kind)(context, builder, array).data, [first])
    return builder.bitcast(item, ir.VectorType(ir.DoubleType(), count).as_pointer())


@intrinsic
def _lanes(typing: Any, items: Any, first: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.load(address_of(context, builder, items, args, LANES), align=8)

    if items.dtype != types.float64:
        return None
    return _LANES(items, types.intp), build


@intrinsic
def _put(typing: Any, items: Any, first: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        builder.store(args[2], address_of(context, builder, items, args, LANES), align=8)
        return context.get_dummy_value()

    if items.dtype != types.float64:
        return None
    return types.none(items, types.intp, _LANES), build


@intrinsic
def _columns(typing: Any, records: Any, first: Any) -> Any:
    count = len(records.dtype.fields)

    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        rows = builder.load(address_of(context, builder, records, args, count * LANES), align=8)
        fields = [_shuffle(builder, rows, range(n, count * LANES, count)) for n in range(count)]
        return context.make_tuple(builder, sig.return_type, fields)

    if all(kind == types.float64 for _, kind in records.dtype.members):
        return types.UniTuple(_LANES, count)(records, types.intp), build
    return None


@intrinsic
def _choose(typing: Any, test: Any, yes: Any, no: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.select(*args)

    if any(isinstance(kind, _Vector) for kind in (test, yes, no)):
        return _LANES(_MASK, _LANES, _LANES), build
    return types.float64(types.boolean, types.float64, types.float64), build


@intrinsic
def _bits(typing: Any, mask: Any, count: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        mask, count = args
        word = count.type
        count = builder.select(builder.icmp_signed("<", count, word(LANES)), count, word(LANES))
        wanted = builder.sub(builder.shl(word(1), count), word(1))  # (1 << count) - 1
        all_bits = builder.zext(builder.bitcast(mask, ir.IntType(LANES)), word)
        return builder.and_(all_bits, wanted)

    return types.int64(_MASK, types.int64), build


@intrinsic
def _total(typing: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _fold(builder, args[0], builder.fadd)

    return types.float64(_LANES), build


@intrinsic
def _least(typing: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _fold(builder, args[0], functools.partial(_min_or_max("<"), builder))

    return types.float64(_LANES), build


def _fold(builder: Any, vector: Any, combine: Callable[[Any, Any], Any]) -> Any:
    """Emit one number that combines all the lanes, by pairs."""
    for step in (4, 2, 1):
        vector = combine(vector, _shuffle(builder, vector, [n ^ step for n in range(LANES)]))
    return builder.extract_element(vector, _INDEX(0))


# `lanes(items, first)` reads eight items. All must be in the array, even if fewer are wanted.
lanes: Callable[[Many[float], int], Lanes] = _lanes
# `put(items, first, values)` writes eight items.
put: Callable[[Many[float], int, Lanes], None] = _put
# `columns(records, first)` reads eight records of floats, and returns lanes for each field.
columns: Callable[[Many[Any], int], tuple[Lanes, ...]] = _columns
# `choose(test, yes, no)` is `yes if test else no`, lane by lane. It also takes plain numbers.
choose: Callable[[Mask, Lanes, Lanes], Lanes] = _choose
# `bits(mask, count)` is a bit set of the lanes that are true, among the first `count`.
bits: Callable[[Mask, int], int] = _bits
# `total(values)` is the sum of the eight lanes, and `least(values)` the smallest of them.
total: Callable[[Lanes], float] = _total
least: Callable[[Lanes], float] = _least
