"""Text and numbers as people type them. What could mean two things is left as text."""

import re
import unicodedata

from analyzer.errors import as_latin

_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_WHOLE = re.compile(r"([-+]?[0-9]{1,18})([.,]0+)?")
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([ .,])[0-9]{3}(\1[0-9]{3}){0,4}((?!\1)[.,][0-9]+)?")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*|,[0-9]+)?)([eE][-+]?[0-9]+)?")
_THOUSANDS_OR_NOT = re.compile(r"([-+]?[1-9][0-9]{0,2})[.,]([0-9]{3})")
UNITS = {
    "cm": ("cm", "см", "сантиметров", "сантиметра"),
    "inches": ('"', "″", "”", "''", "in", "inch", "inches", "дюйм", "дюйма", "дюймов", "дюймы"),
}


def plain_spaces(text: str) -> str:
    """Text pasted from a page or a word processor has spaces that only look like spaces.

    And macOS may store ё as е and two dots.
    """
    return unicodedata.normalize("NFC", text.translate(_SPACES | _INVISIBLE))


def number(text: str) -> int | float | None:
    """`12`, `2.5`, `2,5` or `1 000`, but not `1.000` or `1,000`."""
    text = text.replace("−", "-")
    if _THOUSANDS_OR_NOT.fullmatch(text):
        return None
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if whole := _WHOLE.fullmatch(text):
        return int(whole[1])
    if not _DECIMAL.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() and abs(value) < 1e15 else value  # as in 3.00E+00


def without_unit(text: str, unit: str) -> str:
    """`25 см` is `25` in a game of centimetres, and `2d6 см` is `2d6`.

    Another unit stays, to be refused."""
    found = re.fullmatch(r"([-+]?[0-9][0-9 .,]{0,30}|[\w +*-]{1,30}[0-9] ?)(\D{1,12})", text)
    known = map(as_latin, UNITS.get(unit, ()))
    return found[1].strip() if found and as_latin(found[2]).rstrip(".") in known else text


def ambiguity(value: object) -> str | None:
    """Why a value that looks like a number was not read as one."""
    found = _THOUSANDS_OR_NOT.fullmatch(value) if isinstance(value, str) else None
    if found is None:
        return None
    small = numeral(float(f"{found[1]}.{found[2]}"))
    return f"'{value}' may have thousands or decimals; write {found[1]}{found[2]} or {small}"


def numeral(value: float) -> str:
    """A number written so that `number` reads it back."""
    text = str(int(value)) if value % 1 == 0 and abs(value) < 1e15 else repr(float(value))
    return f"{text}0" if _THOUSANDS_OR_NOT.fullmatch(text) else text
