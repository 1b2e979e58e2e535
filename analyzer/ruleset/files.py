"""Reading a user's files: their bytes, their text, and a record of what was read."""

import codecs
import hashlib
import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from charset_normalizer import from_bytes

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.tree import SHIPPED

YAML_SUFFIXES = (".yaml", ".yml")
CSV_SUFFIXES = (".csv", ".tsv")
SHEET_SUFFIXES = (".xlsx", ".xlsm", ".ods", ".xls", *CSV_SUFFIXES)
LINE_END = re.compile(r"\r\r?\n|\r|\n")

# With DOS, Mac or KOI8 among these, small Windows files would be misread.
_USUAL = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "cp1252"]
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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
    ) -> None:
        self._within = within
        self.encoding = encoding and _known_encoding(encoding)
        self.read: dict[Path, bytes] = {}  # the checksum of each, by its full path
        self.encodings: dict[Path, str] = {}
        self._is_quiet = False
        self._unsaved = {path.resolve(): content for path, content in unsaved.items()}

    def again(self, unsaved: Mapping[Path, bytes] = {}) -> "Files":
        """A fresh record, which reads each file in the encoding that this one found."""
        files = Files(self.encoding, unsaved, self._within)
        files.encodings = {
            path: name for path, name in self.encodings.items() if not name.startswith("utf")
        }
        return files.quietly()

    def quietly(self) -> "Files":
        """For a reading whose notes the user has had already, or will have."""
        self._is_quiet = True
        return self

    def tell(self, note: str) -> None:
        if not self._is_quiet:
            tell(note)

    def has_unsaved(self, folder: Path) -> bool:
        return any(path.parent == folder.resolve() for path in self._unsaved)

    def check_within(self, path: Path) -> None:
        folders = () if self._within is None else (self._within, SHIPPED)
        if folders and not any(path.resolve().is_relative_to(f.resolve()) for f in folders):
            raise InputError(f"{path}: it is outside the folder {self._within}, which was opened")

    def content(self, path: Path) -> bytes:
        self.check_within(path)
        raw = self._unsaved.get(path.resolve()) or _bytes_of(path)
        self.read.setdefault(path.resolve(), hashlib.sha256(raw).digest())
        return raw

    def text(self, path: Path) -> str:
        """With plain spaces and line ends."""
        return plain_text(self.exact_text(path)).rstrip("\0")

    def exact_text(self, path: Path) -> str:
        """With its byte-order mark, if any, so that `encoded` gives the same bytes again."""
        raw = self.content(path)
        if raw.startswith(_WORKBOOKS):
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
        if is_new and not (self.encoding or encoding.startswith("utf")):
            self.tell(
                f"{path} is not Unicode, and was read as {_called(encoding)}; if its names "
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
                f"{path}: its encoding, {_called(encoding)}, has no {shown(text[error.start])}; "
                "save the file as UTF-8"
            ) from None

    def changed(self) -> Path | None:
        """A file that is no longer as it was read."""
        for path, checksum in self.read.items():
            if not path.is_file() or hashlib.sha256(_bytes_of(path)).digest() != checksum:
                return path
        return None

    def without_folders(self, text: str) -> str:
        """For what is sent on to others: each file that was read goes by its name alone."""
        for name in {path.name for path in self.read}:
            text = re.sub(rf"""(?:(?!: )[^=,{{}}'"])*[/\\](?={re.escape(name)})""", "", text)
        return text

    def _encoding_of(self, raw: bytes) -> str | None:
        # UTF-8 is never guessed at: the library takes some of it for Windows-1252.
        if _is_utf8(raw):
            return "utf-8"
        if self.encoding and not raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return self.encoding
        # A list of stats looks like noise to it, so it is told to put up with any amount.
        found = from_bytes(raw, threshold=1, cp_isolation=_USUAL, preemptive_behaviour=False).best()
        if found is None:
            return None
        order = "_be" if raw.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "_le"
        return found.encoding + order if found.encoding in ("utf_16", "utf_32") else found.encoding


def tell(note: str) -> None:
    logging.getLogger("analyzer").warning(f"note: {note}")


def plain_text(text: str) -> str:
    return LINE_END.sub("\n", plain_spaces(text))


def _is_utf8(raw: bytes) -> bool:
    """Even if it is damaged here and there, since another encoding would garble all of it."""
    text = raw.rstrip(b"\0").decode("utf-8", "surrogateescape")
    broken, sound = (len(re.findall(kind, text)) for kind in ("[\udc80-\udcff]", "[А-я]{2}"))
    return "\0" not in text and broken <= sound


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > limits.FILE_BYTES:
        raise InputError(f"{path}: past the limit of {limits.FILE_BYTES // 10**6} MB a file")
    return raw


def _known_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(
            f"unknown encoding {shown(name)}; try cp1251, cp1252, cp866, koi8-r or mac-cyrillic"
        ) from None
    return codecs.lookup(name).name


def _called(encoding: str) -> str:
    return f"Windows-{encoding[2:]} ({encoding})" if encoding.startswith("cp125") else encoding


def user_path(path: str | os.PathLike[str]) -> Path:
    """As it was typed, with `~` for the home folder."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"{shown(path)} is not the name of a file")
    return Path(os.path.expanduser(path))
