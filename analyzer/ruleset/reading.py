"""YAML text to a tree. It is built from the parser's events, so a limit stops it at once."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.encoding import decoded
from analyzer.ruleset.tree import Node
from analyzer.ruleset.typed import number, plain_spaces

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_TEXTS = ("name", "text", "en", "ru")  # a name such as 007 or True is kept as it is written
SPELLINGS = {
    "defense": "defence",
    "magic_defense": "magic_defence",
    "armor_piercing": "armour_piercing",
}
_OWN_WORDS = ("rosters", "abilities", "params", "scenarios")  # the keys in these are the user's
_NO_SPACE = re.compile(r"\s*(?:- +)?([\w-]+):([^\s:]\S*)")
_SECOND_COLON = re.compile(r"\s*(?:- +)?([\w-]+): +([^\s\"'\[{#][^#]*:(?: [^#]*)?)(#.*)?")


def read_file(path: Path) -> Node:
    return read_text(file_text(path), lambda line: f"{path}, line {line}")


def file_text(path: Path) -> str:
    return re.sub(r"\r\r?\n|\r", "\n", plain_spaces(decoded(file_bytes(path), path)))


def file_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    if len(raw) > limits.FILE_BYTES:
        raise InputError(f"{path}: past the limit of {limits.FILE_BYTES // 10**6} MB a file")
    return raw


def read_value(text: str, place: str) -> Node:
    """A value typed on the command line, read as it would be in a file."""
    if re.fullmatch(r"-?[0-9]+\.[0-9]{2}[1-9]", text):  # as a program prints a number
        return Node(float(text), place)
    return read_text(plain_spaces(text), lambda line: place)


def read_text(text: str, place: Callable[[int], str]) -> Node:
    """One YAML 1.2 document. `place` says how a line number is named in messages."""
    if sum(map(text.count, (",", ": ", "- "))) > limits.VALUES:  # parsing them would take minutes
        raise InputError(f"{place(1)}: past the limit of {limits.VALUES:,} values")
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
        context = getattr(error, "context_mark", None)
        line, cause = _slip(text, line, context) or (line, f"not valid YAML: {problem}")
        raise InputError(f"{place(line + 1)}: {cause}") from None
    written = [document for document in documents if document.value is not None]
    if len(written) > 1:
        raise InputError(f"{written[1].place}: a second document starts here; remove the '---'")
    return written[0] if written else Node(None, place(1))


def _slip(text: str, line: int, context: Any) -> tuple[int, str] | None:
    """The usual slips, which the parser often notices only a line later."""
    lines = [*text.split("\n"), ""]
    line = min(line, len(lines) - 1)
    above = (n for n in range(line - 1, -1, -1) if lines[n].strip()[:1] not in ("", "#"))
    for n in (line, next(above, line), context.line if context else line):
        if found := _NO_SPACE.match(lines[n][:500]):
            return n, needs_space(found[1], found[2])
    if found := _SECOND_COLON.fullmatch(lines[line][:500]):
        return line, f'a value with a colon needs quotes: {found[1]}: "{found[2].strip()}"'
    if "\t" in lines[line][: len(lines[line]) - len(lines[line].lstrip())]:
        return line, "not valid YAML: indent with spaces, not tabs"
    if found := re.search(
        r"([\w-]+): +([^\s\"'\[\]{},][^\[\]{},]*: [^\[\]{},]*)", lines[line][:500]
    ):
        return line, f"{shown(found[0])} lacks a comma, or else quotes round a value with a colon"
    return None


def needs_space(key: str, value: str) -> str:
    return f"put a space after the colon: {shown(f'{key}: {value}')}"


class _Built(NamedTuple):
    node: Node
    height: int
    size: int


class _Builder:
    def __init__(self, stream: Iterator[Any], place: Callable[[int], str]) -> None:
        self._stream = stream
        self._place = place
        self._anchors: dict[str, _Built] = {}

    def build(self, event: Any, depth: int, under: object = None) -> _Built:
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
            text, quoted = event.value, event.style or event.tag
            built = _Built(Node(text, place) if quoted else Node(scalar(text), place, text), 0, 1)
        else:
            is_mapping = isinstance(event, events.MappingStartEvent)
            built = self._collection(is_mapping, place, depth + 1, under)
        if event.anchor:
            self._anchors[event.anchor] = built
        return built

    def _collection(self, is_mapping: bool, place: str, depth: int, under: object) -> _Built:
        children: list[Node] = []
        height = size = 1
        while not isinstance(event := next(self._stream), events.CollectionEndEvent):
            key = children[-1].value if is_mapping and len(children) % 2 else None
            child = self.build(event, depth, key)
            children.append(child.node)
            height, size = max(height, child.height + 1), size + child.size
            self._check(place, depth, size)
            if len(children) > limits.ENTRIES * (1 + is_mapping):
                raise InputError(f"{place}: past the limit of {limits.ENTRIES:,} entries in a list")
            if under == "rosters" and len(children) > 4 * limits.ROSTERS:  # half may be removals
                raise InputError(f"{place}: past the limit of {limits.ROSTERS} rosters")
        value = _mapping(children, under) if is_mapping else children
        return _Built(Node(value, place), height, size)

    @staticmethod
    def _check(place: str, depth: int, size: int) -> None:
        if depth > limits.NESTING:
            raise InputError(f"{place}: past the limit of nesting {limits.NESTING} deep")
        if size > limits.VALUES:
            raise InputError(
                f"{place}: past the limit of {limits.VALUES:,} values, with aliases expanded"
            )


def _mapping(children: list[Node], under: object) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in _pairs(children):
        if isinstance(key.value, dict | list):
            raise InputError(f"{key.place}: a key must be a plain word")
        name = key.written or str(key.value)
        name = name if under in _OWN_WORDS else SPELLINGS.get(name, name)
        if value.is_blank and (found := _NO_SPACE.match(name)):
            raise InputError(f"{key.place}: {needs_space(found[1], found[2])}")
        if name in _TEXTS and value.written and value.value is not None:
            value = Node(value.written, value.place)
        if name == "<<":
            for source in value.items or [value]:
                if not isinstance(source.value, dict):
                    raise InputError(f"{key.place}: '<<' can only merge keys and values")
                merged = source.entries | merged
        elif name in entries:
            first = entries[name].place
            raise InputError(f"{key.place}: duplicate key {shown(name)}, first at {first}")
        else:
            entries[name] = replace(value, place=key.place)
    return merged | entries


def _pairs(children: list[Node]) -> list[tuple[Node, Node]]:
    """Keys and values. In `{range: 2,5}` the parser takes the 5 for a key, so it is put back."""
    pairs: list[tuple[Node, Node]] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        last = pairs[-1][1] if pairs else None
        is_tail = value.is_blank and re.match("[0-9]", key.written or "")
        if last and is_tail and type(last.value) is int and last.place == key.place:
            text = f"{last.written},{key.written}"
            pairs[-1] = pairs[-1][0], Node(scalar(text), last.place, text)
        else:
            pairs.append((key, value))
    return pairs


def scalar(text: str) -> object:
    """What an unquoted value stands for."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    return text if (found := number(text)) is None else found
