"""The error that bad input raises, and help with typos."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_TO_LATIN = str.maketrans("аевкмнорстухіјѕ", "aebkmhopctyxijs")


class InputError(ValueError):
    """Input that the user can mend. The message names the place and the cause."""


class NotationError(InputError):
    """A fault at one place in the text."""

    def __init__(self, text: str, at: int, cause: str) -> None:
        super().__init__(f"{shown(text)}, at character {at + 1}: {cause}")
        self.text, self.at, self.cause = text, at, cause

    def pointing(self) -> str:
        """The message, and under it the text with a mark at the place."""
        start = max(self.at - 40, 0)
        line = re.sub(r"\s", " ", self.text[start : start + 70])
        return f"{self}\n  {line}\n  {' ' * (self.at - start)}^"


def shown(value: object, width: int = 60) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = repr(value)
    return text if len(text) <= width else text[: width - 1] + "…"


def suggestion(word: object, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or some choices."""
    names = list(known)
    if hint := look_alike(word, names):
        return hint
    if name := nearest(word, names):
        return f"; did you mean '{name}'?"
    if not names:
        return ""
    return f"; choose from {', '.join(names[:30])}{', …' if len(names) > 30 else ''}"


def nearest(word: object, known: Iterable[str], cutoff: float = 0.55) -> str | None:
    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(str(word).lower()[:100], by_lower, n=1, cutoff=cutoff)
    return by_lower[close[0]] if close else None


def as_latin(text: str) -> str:
    """Lower case, with the Cyrillic letters that look Latin made so."""
    return text.lower().translate(_TO_LATIN)


def look_alike(word: object, known: Iterable[str]) -> str:
    """The tail of a message about a word that only looks like a known one, or nothing."""
    typed = str(word).lower()
    for name in known:
        if name.lower() != typed and as_latin(name) == as_latin(typed):
            odd = next(a for a, b in zip(typed, name.lower(), strict=True) if a != b)
            script = "Latin" if odd.isascii() else "Cyrillic"
            return f"; it looks like '{name}', but its '{odd}' is a {script} letter"
    return ""


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    return f"unknown {what} {shown(word)}{suggestion(word, known)}"
