"""Bytes to text, in the encodings that Windows and spreadsheets save."""

import codecs
import re
from pathlib import Path

from charset_normalizer import from_bytes

from analyzer.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CYRILLIC = ("cp1251", "cp866", "mac_cyrillic", "koi8_r")
_RUSSIAN_WORD = re.compile(r"\b[А-ЯЁа-яё][а-яё]+\b|\b[А-ЯЁ]{2,4}\b|[0-9][дк][0-9]")


def decoded(raw: bytes, path: Path) -> str:
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path}: this is a workbook, not text; save it under a name with .xlsx")
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or _guess(raw)
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        cause = "not text in one known encoding; save the file as UTF-8"
        raise InputError(f"{path}, line {line}: {cause}") from None
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{path}: not a text file in a known encoding; save it as UTF-8")
    return text.rstrip("\0")


def _guess(raw: bytes) -> str | None:
    start = raw[:2000]
    if start.count(0) > len(start) / 10:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    as_utf8 = raw.decode("utf-8", "replace")
    if "\ufffd" not in as_utf8 or re.search("[а-я]{3}", as_utf8):
        return "utf-8"  # if it is damaged, another encoding would only garble all of it
    # A few Russian names among English keys are too little for a general detector.
    words = re.findall(rb"[\w\x80-\xff]+", raw[:1_000_000])
    sample = b" ".join(word for word in words if word.strip(b"\xa0"))
    letters = {
        name: sum(map(len, _RUSSIAN_WORD.findall(sample.decode(name, "replace"))))
        for name in _CYRILLIC
    }
    if any(letters.values()):
        return max(letters, key=lambda name: letters[name] * (1.2 if name == "cp1251" else 1))
    guess = from_bytes(raw, cp_isolation=["cp1252", "cp1251"]).best()
    return guess.encoding if guess else None
