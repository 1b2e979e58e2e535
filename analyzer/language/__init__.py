"""The language of whatever is written for a person. It never changes a number.

Text is written in English, as `_("{share:.0%} of {who}", share=…, who=…)`, and translated by
gettext from `ru/LC_MESSAGES/`. No module that a kernel imports may import this one, or a change
here would cost a compile.
"""

import functools
import gettext
import io
import string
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
    translated = _catalogue(current(), "messages").gettext(text) if text else text
    return _filled(translated, fields) if fields else translated


def ngettext(singular: str, plural: str, count: float, /, **fields: Any) -> str:
    """The form of a text that suits a count, which is its field `n`."""
    # gettext knows only whole numbers. In English and Russian, a fraction takes the form of 2.
    whole = 2 if count % 1 else int(abs(count))
    translated = _catalogue(current(), "messages").ngettext(singular, plural, whole)
    return _filled(translated, fields | {"n": count})


def mark_for_translation(text: str) -> str:
    """Marks text that is kept in English for now, and given to `_` when it is shown."""
    return text


def term(kind: str, code: object) -> str:
    """What a person calls a key, such as a verdict or a column. One that is not known stays."""
    return term_in(current(), kind, code)


def term_in(language: str, kind: str, code: object) -> str:
    """A `term` in the given language, whichever language is the current one."""
    return _catalogue(language, "terms").pgettext(kind, str(code))


def figure(value: Any, form: str = "") -> str:
    """A number with the language's own decimal mark and thousands."""
    return format(value, form).translate(_MARKS[current()])


def listed(items: Sequence[str], last: str) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


@functools.cache
def _catalogue(language: str, domain: str) -> gettext.NullTranslations:
    """Compiled as it is read, so that no .mo file can fall behind its .po file."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (files(__name__) / language / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
        write_mo(compiled, read_po(file, locale=language))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _filled(text: str, fields: dict[str, Any]) -> str:
    if current() == "en":
        return text.format(**fields)  # the same, and much quicker
    return _Filler().vformat(text, (), fields)


class _Filler(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return figure(value, format_spec) if isinstance(value, Real) else format(value, format_spec)
