"""The language of whatever is written for a person. It never changes a number.

Text is written in English, as `_("{n} {n:die|dice}", n=3)`, and that text is its key in the files
of `ru/`. A field takes a format such as `{share:.0%}`, or else the forms of a word to follow it.
No module that a kernel imports may import this one, or a reworded sentence would cost a compile.
"""

import functools
import string
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.resources import files
from numbers import Real
from typing import Any

from analyzer.errors import InputError, unknown

LANGUAGES = ("en", "ru")

_MARKS = {"en": {}, "ru": str.maketrans({",": "\xa0", ".": ","})}
_language = ContextVar("language", default="en")


def current() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """For a `with` block, or to wrap a function."""
    if language not in LANGUAGES:
        raise InputError(unknown("language", language, LANGUAGES))
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def _(text: str, /, **fields: Any) -> str:
    """The text in the current language, with its fields filled in."""
    translated = catalogue(current()).get(text, text)
    if fields and current() == "en" and "|" not in text:
        return text.format(**fields)  # the same, and much quicker
    return _Filler().vformat(translated, (), fields) if fields else translated


def mark_for_translation(text: str) -> str:
    """Marks text that is kept in English for now, and given to `_` when it is shown."""
    return text


def term(kind: str, code: object) -> str:
    """What a person calls a key, such as a verdict or a column. One that is not known stays."""
    return str(catalogue(current()).get(f"{kind}.{code}", code))


def figure(value: Any, form: str = "") -> str:
    """A number with the language's own decimal mark and thousands."""
    return format(value, form).translate(_MARKS[current()])


def listed(items: Sequence[str], last: str) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


@functools.cache
def catalogue(language: str) -> dict[str, str]:
    """Sentences by their English, and terms by `kind.code`."""
    entries: dict[str, str] = {}
    for file in (files(__name__) / language).iterdir() if language != "en" else ():
        if file.name.endswith(".toml"):
            for key, value in tomllib.loads(file.read_text(encoding="utf-8")).items():
                if isinstance(value, str):
                    entries[key] = value
                else:
                    entries |= {f"{key}.{code}": words for code, words in value.items()}
    return entries


class _Filler(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return _form_for(value, format_spec.split("|"))
        return figure(value, format_spec) if isinstance(value, Real) else format(value, format_spec)


def _form_for(count: float, forms: Sequence[str]) -> str:
    """English has a form for 1 and one for the rest. Russian has three: for 1, for 2 and for 5."""
    if len(forms) == 2:
        return forms[int(count != 1)]
    if count % 1:
        return forms[1]
    last = 0 if 11 <= abs(count) % 100 <= 14 else abs(count) % 10
    return forms[0 if last == 1 else 1 if 2 <= last <= 4 else 2]
