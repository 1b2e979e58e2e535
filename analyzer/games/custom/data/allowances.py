"""Limits on an army that grow with its budget, such as `1 per 500` or `1 + 1 per 750`."""

import re

from analyzer.errors import shown

_GROWING = re.compile(
    r"(?:(\d{1,6})\s*\+\s*)?(\d{1,6})\s*(?:per|на|/)\s*([1-9]\d{0,8})\s*(?:points?|pts|очк\w*)?",
    re.IGNORECASE,
)
_MOST = 1_000_000


def checked_allowance(written: object) -> object:
    """A whole number, a limit that grows, or None. Anything else is a `ValueError`."""
    if isinstance(written, str) and re.fullmatch(r"\s*\d{1,7}\s*", written):
        written = int(written)
    if isinstance(written, float) and written.is_integer():
        written = int(written)
    is_count = type(written) is int and 0 <= written <= _MOST
    if written is None or is_count or _GROWING.fullmatch(str(written).strip()):
        return written
    raise ValueError(
        f"must be a whole number up to {_MOST:,}, or one that grows with the budget, such as "
        f"'1 per 500' or '1 + 1 per 750'; not {shown(written)}"
    )


def allowed(written: int | str, budget: float) -> int:
    """The number that a checked limit comes to at this budget. Only whole steps count."""
    growing = _GROWING.fullmatch(str(written).strip())
    if growing is None:
        return int(written)
    start, each, step = (int(number or 0) for number in growing.groups())
    return start + each * int(budget // step)
