"""Reading a user's files: their bytes, their text, and a record of what was read."""

import codecs
import hashlib
import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.tree import SHIPPED

YAML_SUFFIXES = (".yaml", ".yml")
CSV_SUFFIXES = (".csv", ".tsv")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", *CSV_SUFFIXES)
LINE_END = re.compile(r"\r\r?\n|\r|\n")

# The encodings to guess among. With DOS, Mac or KOI8 too, small Windows files would be misread.
_GUESSED_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252"]
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURE = b"PK\x03\x04"  # of .xlsx and .ods


class Files:
    """The files behind one ruleset.

    `encoding` is for those that are not Unicode. `unsaved` stands in for what is on the disk, so
    that an edit can be read back before it is saved. With `within`, no file of the user's outside
    that folder is read.
    """

    def __init__(
        self,
        encoding: str | None = None,
        unsaved: Mapping[Path, bytes] = {},
        within: Path | None = None,
        most_bytes: int = limits.FILE_BYTES,
    ) -> None:
        self._within = within
        self._most_bytes = most_bytes
        self.encoding = _canonical_encoding(encoding) if encoding else encoding
        self.read: dict[Path, bytes] = {}  # the checksum of each, by its full path
        self.encodings: dict[Path, str] = {}  # of each text file, by its full path
        self._is_quiet = False
        self._unsaved = {path.resolve(): content for path, content in unsaved.items()}

    def for_rereading(self, unsaved: Mapping[Path, bytes] = {}) -> "Files":
        """A fresh and quiet record, which reads each file in the encoding that this one found."""
        files = Files(self.encoding, unsaved, self._within)
        files.encodings = {
            path: name for path, name in self.encodings.items() if not name.startswith("utf")
        }
        return files.quietly()

    def quietly(self) -> "Files":
        """Turns off the notes, for a reading that only repeats another. Returns this record."""
        self._is_quiet = True
        return self

    def tell(self, note: str) -> None:
        if not self._is_quiet:
            tell(note)

    def has_unsaved(self, folder: Path) -> bool:
        """Whether any file in a folder has unsaved content standing in for it."""
        return any(path.parent == folder.resolve() for path in self._unsaved)

    def check_within(self, path: Path) -> None:
        """Refuses a path that is neither shipped nor inside the folder `within`, if that is set."""
        if self._within is None:
            return
        for folder in (self._within, SHIPPED):
            if path.resolve().is_relative_to(folder.resolve()):
                return
        raise InputError(f"{path}: it is outside the folder {self._within}, which was opened")

    def content(self, path: Path) -> bytes:
        """A file's bytes. Its checksum is recorded the first time that it is read."""
        self.check_within(path)
        raw = self._unsaved.get(path.resolve()) or _bytes_of(path, self._most_bytes)
        self.read.setdefault(path.resolve(), hashlib.sha256(raw).digest())
        return raw

    def text(self, path: Path) -> str:
        """A file's text, with plain spaces and line ends."""
        return plain_text(self.exact_text(path)).rstrip("\0")

    def exact_text(self, path: Path) -> str:
        """A file's text with any byte-order mark, so that `encoded` gives the same bytes again."""
        raw = self.content(path)
        if raw.startswith((_ZIP_SIGNATURE, XLS_SIGNATURE)):
            raise InputError(f"{path}: this is a workbook, not text; give it a name with .xlsx")
        is_new = path.resolve() not in self.encodings
        encoding = self.encodings.get(path.resolve()) or self._encoding_of(raw)
        try:
            text = raw.decode(encoding or "utf-8")
        except UnicodeError as error:
            line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"{path}, line {line}: not text in {encoding or 'one known encoding'}; save the "
                "file as UTF-8, or name its encoding, such as --encoding cp866"
            ) from None
        if encoding is None or "\0" in text.rstrip("\0"):
            raise InputError(f"{path}: not a text file in a known encoding; save it as UTF-8")
        self.encodings[path.resolve()] = encoding
        is_guess = not self.encoding and not encoding.startswith("utf")
        if is_new and is_guess:
            self.tell(
                f"{path} is not Unicode, and was read as {_encoding_name(encoding)}; if its names "
                "look wrong, --encoding names another, such as cp866, koi8-r or mac-cyrillic"
            )
        return text

    def encoded(self, path: Path, text: str) -> bytes:
        """New text for a file that was read, in that file's encoding."""
        encoding = self.encodings[path.resolve()]
        try:
            return text.encode(encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"{path}: its encoding, {_encoding_name(encoding)}, has no "
                f"{shown(text[error.start])}; save the file as UTF-8"
            ) from None

    def changed(self) -> Path | None:
        """The first file that is no longer as it was read, or None."""
        for path, checksum in self.read.items():
            if not path.is_file() or hashlib.sha256(_bytes_of(path)).digest() != checksum:
                return path
        return None

    def without_folders(self, text: str) -> str:
        """A text to send to others, in which each file that was read goes by its name alone."""
        for name in {path.name for path in self.read}:
            text = re.sub(rf"""(?:(?!: )[^=,{{}}'"])*[/\\](?={re.escape(name)})""", "", text)
        return text

    def _encoding_of(self, raw: bytes) -> str | None:
        # UTF-8 is never guessed at: the library takes some of it for Windows-1252.
        if _is_utf8(raw):
            return "utf-8"
        if self.encoding and not raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return self.encoding
        return _guess_encoding(raw)


def _guess_encoding(raw: bytes) -> str | None:
    from charset_normalizer import from_bytes  # slow to load, and seldom needed

    # A list of stats looks like noise to the library, so it is told to put up with any amount.
    guess = from_bytes(
        raw, threshold=1, cp_isolation=_GUESSED_ENCODINGS, preemptive_behaviour=False
    ).best()
    if guess is None:
        return None
    if guess.encoding not in ("utf_16", "utf_32"):
        return guess.encoding
    # With the byte order named, decoding keeps the mark, and so the file can be written as it was.
    if raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return f"{guess.encoding}_be"
    return f"{guess.encoding}_le"


def tell(note: str) -> None:
    """Shows the user a note, through the log."""
    logging.getLogger("analyzer").warning(f"note: {note}")


def plain_text(text: str) -> str:
    """The text with ordinary spaces, and with one line feed at the end of each line."""
    return LINE_END.sub("\n", plain_spaces(text))


def _is_utf8(raw: bytes) -> bool:
    """Whether bytes are UTF-8, even with some damage: another encoding would garble them all."""
    text = raw.rstrip(b"\0").decode("utf-8", "surrogateescape")
    bad_bytes = len(re.findall("[\udc80-\udcff]", text))
    russian_letter_pairs = len(re.findall("[А-я]{2}", text))
    return "\0" not in text and bad_bytes <= russian_letter_pairs


def _bytes_of(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > most:
        raise InputError(f"{path}: past the limit of {most // 10**6} MB a file")
    return raw


def _canonical_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(
            f"unknown encoding {shown(name)}; try cp1251, cp1252, cp866, koi8-r or mac-cyrillic"
        ) from None
    return codecs.lookup(name).name


def _encoding_name(encoding: str) -> str:
    """An encoding as a message names it."""
    if encoding.startswith("cp125"):
        return f"Windows-{encoding.removeprefix('cp')} ({encoding})"
    return encoding


def user_path(path: str | os.PathLike[str]) -> Path:
    """The path that a user typed, with `~` expanded to the home folder."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{shown(path)} is not the name of a file")
    return Path(os.path.expanduser(path))
