"""The error that bad input raises, and help with typos."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that the user can mend. The message names the place and the cause."""


def shown(value: object, width: int = 60) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def suggestion(word: object, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or some choices."""
    names = list(known)
    by_lower = {name.lower(): name for name in names}
    nearest = get_close_matches(str(word).lower()[:100], by_lower, n=1, cutoff=0.55)
    if nearest:
        return f"; did you mean '{by_lower[nearest[0]]}'?"
    if not names:
        return ""
    return f"; choose from {', '.join(names[:30])}{', …' if len(names) > 30 else ''}"


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    return f"unknown {what} {shown(word)}{suggestion(word, known)}"
