"""Checks on the numbers that a user passes to a command or a function."""

from numbers import Real
from typing import cast

from analyzer.errors import InputError, shown


def whole_number(value: object, what: str, least: float, most: float) -> int:
    """`value` as an int. It may be of any numeric type, such as `1e4` or numpy's."""
    if not isinstance(value, Real) or isinstance(value, bool) or value % 1:
        raise InputError(f"{what} must be a whole number, not {shown(value)}")
    number = int(cast(float, value))
    if not least <= number <= most:
        limit = "10^15" if most == 10**15 else most
        raise InputError(f"{what} must be from {least} to {limit}, not {value}")
    return number


def share(written: float | str, what: str, least: float, most: float) -> float:
    """A share as a fraction. `0.15`, `15%` and `15` are all the same, and `1` is 1%."""
    text = str(written).strip().replace(",", ".")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        raise InputError(f"the {what} must be a share, such as 5%, not {shown(written)}") from None
    if text.endswith("%") or number >= 1:
        number /= 100
    if not least <= number <= most:
        raise InputError(f"the {what} must be from {least * 100:g}% to {most * 100:g}%, not {text}")
    return number
