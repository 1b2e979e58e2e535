"""A set of up to 64 things as the bits of a number, which a vectorised loop can build."""

from numba.cpython.unsafe.numbers import trailing_zeros

from analyzer.compiled.decorators import inlined


@inlined
def lowest_bit(bits: int) -> int:
    return int(trailing_zeros(bits))
