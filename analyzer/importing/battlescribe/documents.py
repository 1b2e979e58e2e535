"""From bytes to one shape of tree, whether they are XML, New Recruit's JSON, or a zip of them."""

import codecs
import io
import json
import lzma
import math
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lxml import etree

from analyzer import limits
from analyzer.errors import InputError, shown

KINDS = ("roster", "catalogue", "gameSystem")
ZIP_ENDINGS = (".rosz", ".catz", ".gstz", ".bsr")
PLAIN_ENDINGS = (".ros", ".cat", ".gst")
ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,  # a password, or an unknown compression
    ValueError,
    OverflowError,
)
HEAD_BYTES = 8192

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")
# In JSON as in XML, these hold entries. Lists of plain words, such as aliases, are not read.
_LISTS = re.compile(
    r"forces|selections|costs|profiles|characteristics|rules|categories|constraints|modifiers"
    r"|conditions|repeats|shared[A-Z]\w+|\w+(Entries|Links|Groups|Types)"
)


@dataclass(eq=False, slots=True)
class Node:
    """An element. `lists` has its children by the name of their list, such as "selections"."""

    file: str
    place: str | int  # a path in JSON, or a line of XML
    values: dict[str, str]
    lists: dict[str, list["Node"]] = field(default_factory=dict)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def name(self) -> str:
        return " ".join(self["name"].split())

    def all(self, key: str) -> list["Node"]:
        return self.lists.get(key, [])

    def flag(self, key: str) -> bool:
        return self.values.get(key) in ("true", "1")

    def number(self, key: str, default: float = 0) -> float:
        if not self[key]:
            return default
        number = as_number(self[key])
        if number is None:
            raise self.error(f"'{key}' must be a number, and is {shown(self[key])}")
        return number

    def error(self, cause: str) -> InputError:
        place = f"line {self.place}" if isinstance(self.place, int) else self.place
        return InputError(f"{self.file}, {place}: {cause}")


@dataclass(eq=False)
class Document:
    path: Path
    kind: str  # one of KINDS
    root: Node


def as_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and abs(number) <= limits.FORMULA_VALUE else None


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """The files of a zip that may be BattleScribe's."""
    files = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not member.filename.startswith("__MACOSX")
    ]
    endings = (*PLAIN_ENDINGS, *ZIP_ENDINGS, ".json")
    known = [member for member in files if member.filename.lower().endswith(endings)]
    # A list's name may be cut short, with its ending, in the name of the zip's only file.
    return files if len(files) == 1 else known


def head_text(content: bytes) -> str:
    """The start of a file as text, good enough to tell what the file is."""
    return content[:HEAD_BYTES].decode(_marked_encoding(content), errors="replace").lstrip()


def read_documents(path: Path, content: bytes) -> list[Document]:
    if len(content) > limits.IMPORT_BYTES:
        raise InputError(f"{path}: the file is larger than {limits.IMPORT_BYTES:,} bytes")
    if not is_zip(content):
        return [_parse(path, str(path), content)]
    files = _unpack(str(path), content, limits.IMPORT_BYTES, may_nest=True)
    if not files:
        raise InputError(f"{path}: the zip holds no roster, catalogue or game system")
    return [_parse(path, name, unpacked) for name, unpacked in files]


def _unpack(name: str, content: bytes, room: int, may_nest: bool) -> list[tuple[str, bytes]]:
    too_large = InputError(f"{name}: unpacked, it is larger than {limits.IMPORT_BYTES:,} bytes")
    files = []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            wanted = members(archive)
            if sum(member.file_size for member in wanted) > room:
                raise too_large
            for member in wanted:
                # Other methods unpack a whole block at once, however little is asked for.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise InputError(f"{name}: the zip is packed in an unusual way; unpack it")
                with archive.open(member) as stream:
                    unpacked = stream.read(room + 1)
                found = [(f"{name}, {member.filename}", unpacked)]
                if is_zip(unpacked) and may_nest:
                    found = _unpack(found[0][0], unpacked, room, may_nest=False)
                room -= sum(len(each) for _, each in found)
                if room < 0:
                    raise too_large
                files += found
    except InputError:
        raise
    except ZIP_FAULTS as fault:
        raise InputError(f"{name}: the zip is damaged, cut short or locked ({fault})") from None
    return files


def _marked_encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content[1:2] == b"\0":
        return "utf-16-le"
    if content[:1] == b"\0":
        return "utf-16-be"
    return "utf-8-sig"


def _decode(name: str, content: bytes) -> str:
    # An editor that saves in another encoding leaves the declaration as it was, so that is second.
    try:
        return content.decode(_marked_encoding(content))
    except UnicodeDecodeError as fault:
        cause = f"{name}, byte {fault.start + 1}: this is not text in UTF-8 or UTF-16"
    declared = _ENCODING.match(content)
    if not declared or declared[1].lower().startswith(b"utf"):
        raise InputError(cause)
    try:
        return content.decode(declared[1].decode())
    except (LookupError, ValueError):
        raise InputError(cause) from None


def _parse(path: Path, name: str, content: bytes) -> Document:
    text = _decode(name, content)
    start = text.lstrip()[:1]
    if not start:
        raise InputError(f"{name}: the file is empty")
    if start not in "<{":
        raise InputError(f"{name}: this is not XML, JSON or a zip, as a BattleScribe file is")
    if text.count(start) > limits.IMPORT_ELEMENTS:
        raise InputError(f"{name}: the file has more than {limits.IMPORT_ELEMENTS:,} elements")
    kind, root = _parse_xml(name, text) if start == "<" else _parse_json(name, text)
    return Document(path, kind, root)


def _parse_xml(name: str, text: str) -> tuple[str, Node]:
    if "<!DOCTYPE" in text:
        raise InputError(f"{name}: a DOCTYPE is not allowed, and BattleScribe never writes one")
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(_DECLARATION.sub("", text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as fault:
        raise InputError(
            f"{name}, line {fault.lineno}: the XML is damaged or cut short ({fault.msg})"
        ) from None
    kind = root.tag.rpartition("}")[2]
    if kind not in KINDS:
        raise InputError(f"{name}: {shown(kind)} is not a roster, a catalogue or a game system")
    return kind, _from_xml(name, root, 0)


def _from_xml(name: str, element: Any, depth: int) -> Node:
    node = Node(name, element.sourceline or 0, dict(element.items()))
    _check_depth(node, depth)
    if len(element) == 0 and element.text:
        node.values["$text"] = element.text
    for child in element:
        key = child.tag.rpartition("}")[2]
        if len(child):
            node.lists.setdefault(key, []).extend(_from_xml(name, e, depth + 1) for e in child)
        elif child.text:
            node.values[key] = child.text
    return node


def _parse_json(name: str, text: str) -> tuple[str, Node]:
    try:
        data = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as fault:
        raise InputError(
            f"{name}, line {fault.lineno}, column {fault.colno}: "
            f"the JSON is damaged or cut short ({fault.msg})"
        ) from None
    except RecursionError:
        raise InputError(f"{name}: the JSON is nested too deeply") from None
    for kind in KINDS:
        if kind in data:
            return kind, _from_json(name, kind, data[kind], 0)
    raise InputError(f"{name}: the JSON has no 'roster', 'catalogue' or 'gameSystem'")


def _from_json(name: str, place: str, data: object, depth: int) -> Node:
    node = Node(name, place, {})
    _check_depth(node, depth)
    if not isinstance(data, dict):
        raise node.error(f"this must be an object, and is {shown(data)}")
    for key, value in data.items():
        if value is None or value == "":
            continue
        # `repeats` is both a modifier's list and a repeat's number.
        holds_entries = _LISTS.fullmatch(key) and not (key == "repeats" and "scope" in data)
        if isinstance(value, list) and (holds_entries or all(isinstance(v, dict) for v in value)):
            node.lists[key] = [
                _from_json(name, f"{place}.{key}[{i}]", each, depth + 1)
                for i, each in enumerate(value)
            ]
        elif isinstance(value, bool):
            node.values[key] = str(value).lower()
        elif holds_entries:
            raise node.error(f"'{key}' must be a list, and is {shown(value)}")
        elif isinstance(value, str):
            # JSON can spell half of a character, which could not be written out again.
            node.values[key] = value.encode(errors="replace").decode()
        if isinstance(value, list | dict) and key in ("name", "number", "value", "$text"):
            raise node.error(f"'{key}' must be text or a number, and is {shown(value)}")
    return node


def _check_depth(node: Node, depth: int) -> None:
    if depth > limits.IMPORT_NESTING:
        raise node.error(f"entries are nested more than {limits.IMPORT_NESTING} deep")
