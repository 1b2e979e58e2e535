"""YAML text to a tree. It is built from the parser's events, so a limit stops it at once."""

import codecs
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes
from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.tree import Node

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")


def read_file(path: Path) -> Node:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > limits.FILE_BYTES:
        raise InputError(f"{path}: past the limit of {limits.FILE_BYTES // 10**6} MB a file")
    return _read_text(_decode(raw, path), lambda line: f"{path}, line {line}")


def _decode(raw: bytes, path: Path) -> str:
    utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        guess = from_bytes(raw, cp_isolation=["cp1251", "cp1252"]).best()
    if guess is None:
        raise InputError(f"{path}: not a text file in a known encoding; save it as UTF-8")
    return str(guess)


def read_value(text: str, place: str) -> Node:
    """A value typed on the command line, read as it would be in a file."""
    return _read_text(text, lambda line: place)


def _read_text(text: str, place: Callable[[int], str]) -> Node:
    """One YAML 1.2 document. `place` says how a line number is named in messages."""
    try:
        stream = iter(YAML(typ="safe", pure=True).parse(text))
        documents = [
            _Builder(stream, place).build(next(stream), depth=0).node
            for event in stream
            if isinstance(event, events.DocumentStartEvent)
        ]
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        if isinstance(error, InputError):
            raise
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        problem = getattr(error, "problem", None) or str(error).splitlines()[0]
        raise InputError(f"{place(line + 1)}: not valid YAML: {problem}") from None
    written = [document for document in documents if document.value is not None]
    if len(written) > 1:
        raise InputError(f"{written[1].place}: a second document starts here; remove the '---'")
    return written[0] if written else Node(None, place(1))


class _Built(NamedTuple):
    node: Node
    height: int
    size: int


class _Builder:
    def __init__(self, stream: Iterator[Any], place: Callable[[int], str]) -> None:
        self._stream = stream
        self._place = place
        self._anchors: dict[str, _Built] = {}

    def build(self, event: Any, depth: int) -> _Built:
        place = self._place(event.start_mark.line + 1)
        self._check(place, depth, 0)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"{place}: *{event.anchor} names no finished anchor above it")
            built = self._anchors[event.anchor]
            self._check(place, depth + built.height, built.size)
            return built
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise InputError(f"{place}: YAML tags such as {shown(event.tag)} are not read")
        if isinstance(event, events.ScalarEvent):
            text = event.value
            built = _Built(Node(text if event.style or event.tag else _scalar(text), place), 0, 1)
        else:
            built = self._collection(isinstance(event, events.MappingStartEvent), place, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = built
        return built

    def _collection(self, is_mapping: bool, place: str, depth: int) -> _Built:
        children: list[Node] = []
        height = size = 1
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            child = self.build(event, depth)
            children.append(child.node)
            height, size = max(height, child.height + 1), size + child.size
            self._check(place, depth, size)
        return _Built(Node(_mapping(children) if is_mapping else children, place), height, size)

    @staticmethod
    def _check(place: str, depth: int, size: int) -> None:
        if depth > limits.NESTING:
            raise InputError(f"{place}: past the limit of nesting {limits.NESTING} deep")
        if size > limits.VALUES:
            raise InputError(
                f"{place}: past the limit of {limits.VALUES:,} values, with aliases expanded"
            )


def _mapping(children: list[Node]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if isinstance(key.value, dict | list):
            raise InputError(f"{key.place}: a key must be a plain word")
        name = str(key.value).lower() if isinstance(key.value, bool) else str(key.value)
        if name == "<<":
            for source in value.items or [value]:
                if not isinstance(source.value, dict):
                    raise InputError(f"{key.place}: '<<' can only merge keys and values")
                merged = source.entries | merged
        elif name in entries:
            first = entries[name].place
            raise InputError(f"{key.place}: duplicate key {shown(name)}, first at {first}")
        else:
            entries[name] = Node(value.value, key.place)
    return merged | entries


def _scalar(text: str) -> object:
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _WHOLE.fullmatch(text):
        return int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text
