"""Text and numbers as people type them. What could mean two things is left as text."""

import re
import unicodedata

from analyzer.errors import as_latin

_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
_INVISIBLE = dict.fromkeys([0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF])
_EXACT_BELOW = 1e15  # a float smaller than this holds every whole number exactly

_WHOLE = re.compile(r"([-+]?[0-9]{1,18})([.,]0+)?")
# Digits in threes with one kind of mark between them, and then any decimals after another kind.
_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([ .,])[0-9]{3}(\1[0-9]{3}){0,4}((?!\1)[.,][0-9]+)?")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*|,[0-9]+)?)([eE][-+]?[0-9]+)?")
_THOUSANDS_OR_NOT = re.compile(r"([-+]?[1-9][0-9]{0,2})[.,]([0-9]{3})")
_WITH_UNIT = re.compile(r"([-+]?[0-9][0-9 .,]{0,30}|[\w +*-]{1,30}[0-9] ?)(\D{1,12})")

# The ways in which each unit of length may be written after a number.
UNITS = {
    "cm": ("cm", "см", "сантиметров", "сантиметра"),
    "inches": ('"', "″", "”", "''", "in", "inch", "inches", "дюйм", "дюйма", "дюймов", "дюймы"),
}


def plain_spaces(text: str) -> str:
    """The text with ordinary spaces, no invisible characters, and each letter as one character.

    Text pasted from a page or a word processor has characters that only look like spaces, and
    macOS may store ё as е and two dots.
    """
    return unicodedata.normalize("NFC", text.translate(_SPACES | _INVISIBLE))


def number(text: str) -> int | float | None:
    """The number in `12`, `2.5`, `2,5` or `1 000`. It is None for other text, and for `1,000`."""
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
    if value.is_integer() and abs(value) < _EXACT_BELOW:  # as in 3.00E+00
        return int(value)
    return value


def without_unit(text: str, unit: str) -> str:
    """A length without its unit: `25 см` is `25` in a game of centimetres, and `2d6 см` is `2d6`.

    Any other unit stays, so that validation refuses it.
    """
    match = _WITH_UNIT.fullmatch(text)
    if match is None:
        return text
    length, written_unit = match.groups()
    if as_latin(written_unit).rstrip(".") in map(as_latin, UNITS.get(unit, ())):
        return length.strip()
    return text


def ambiguity(value: object) -> str | None:
    """Why a value that looks like a number was not read as one, or None for any other value."""
    if not isinstance(value, str):
        return None
    match = _THOUSANDS_OR_NOT.fullmatch(value)
    if match is None:
        return None
    as_thousands = match[1] + match[2]
    as_decimals = numeral(float(f"{match[1]}.{match[2]}"))
    return f"'{value}' may have thousands or decimals; write {as_thousands} or {as_decimals}"


def numeral(value: float) -> str:
    """A number written so that `number` reads it back."""
    if value % 1 == 0 and abs(value) < _EXACT_BELOW:
        return str(int(value))
    text = repr(float(value))
    if _THOUSANDS_OR_NOT.fullmatch(text):
        return f"{text}0"  # four decimals cannot be taken for thousands
    return text
