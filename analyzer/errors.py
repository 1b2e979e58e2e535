"""The error that bad input raises, and help with typos."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_TO_LATIN = str.maketrans("аевкмнорстухіјѕ", "aebkmhopctyxijs")
_MOST_CHOICES_SHOWN = 30
_MOST_LETTERS_COMPARED = 100
# An excerpt of a faulty text has this many characters, and this many of them before the fault.
_EXCERPT_WIDTH = 70
_EXCERPT_LEAD = 40


class InputError(ValueError):
    """Input that the user can mend. The message names the place and the cause."""


class NotationError(InputError):
    """A fault in the text of dice or a formula. `at` is the index of the character at fault."""

    def __init__(self, text: str, at: int, cause: str) -> None:
        super().__init__(f"{shown(text)}, at character {at + 1}: {cause}")
        self.text = text
        self.at = at
        self.cause = cause

    def pointing(self) -> str:
        """The message, and under it the text with a mark at the place."""
        start = max(self.at - _EXCERPT_LEAD, 0)
        line = re.sub(r"\s", " ", self.text[start : start + _EXCERPT_WIDTH])
        return f"{self}\n  {line}\n  {' ' * (self.at - start)}^"


def shown(value: object, width: int = 60) -> str:
    """A user's value, quoted and cut short enough for a message."""
    text = repr(value)
    if len(text) <= width:
        return text
    return text[: width - 1] + "…"


def suggestion(word: object, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: the nearest known one, or some choices."""
    names = list(known)
    if hint := look_alike(word, names):
        return hint
    if name := nearest(word, names):
        return f"; did you mean '{name}'?"
    if not names:
        return ""
    if len(names) > _MOST_CHOICES_SHOWN:
        names = [*names[:_MOST_CHOICES_SHOWN], "…"]
    return f"; choose from {', '.join(names)}"


def nearest(word: object, known: Iterable[str], cutoff: float = 0.55) -> str | None:
    """The known name that is most like a word, or None if none has a likeness of `cutoff`."""
    by_lower_case = {name.lower(): name for name in known}
    typed = str(word).lower()[:_MOST_LETTERS_COMPARED]
    matches = get_close_matches(typed, by_lower_case, n=1, cutoff=cutoff)
    if not matches:
        return None
    return by_lower_case[matches[0]]


def as_latin(text: str) -> str:
    """The text in lower case, with each Cyrillic letter that looks like a Latin one replaced."""
    return text.lower().translate(_TO_LATIN)


def look_alike(word: object, known: Iterable[str]) -> str:
    """The tail of a message about a word that is a known one but for its alphabet, if it is."""
    typed = str(word).lower()
    for name in known:
        if name.lower() != typed and as_latin(name) == as_latin(typed):
            odd = next(a for a, b in zip(typed, name.lower(), strict=True) if a != b)
            script = "Latin" if odd.isascii() else "Cyrillic"
            return f"; it looks like '{name}', but its '{odd}' is a {script} letter"
    return ""


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """A message such as "unknown roster 'elfs'; did you mean 'elves'?"."""
    return f"unknown {what} {shown(word)}{suggestion(word, known)}"
