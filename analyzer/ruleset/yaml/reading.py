"""YAML text to a tree. It is built from the parser's events, so a limit stops it at once."""

import functools
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.numerals import number, plain_spaces
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.yaml import parsing

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_TEXTS = ("name", "text", "en", "ru")  # a name such as 007 or True is kept as it is written
SPELLINGS = {
    "defense": "defence",
    "magic_defense": "magic_defence",
    "armor_piercing": "armour_piercing",
}
_OWN_WORDS = ("rosters", "abilities", "params", "scenarios")  # the keys in these are the user's
_THREE_DECIMALS = re.compile(r"[-+]?[0-9]+\.[0-9]{2}[1-9]")
_NO_SPACE = re.compile(r"\s*(?:- +)?([\w-]+):([^\s:]\S*)")
_SECOND_COLON = re.compile(r"\s*(?:- +)?([\w-]+): +([^\s\"'\[{#][^#]*:(?: [^#]*)?)(#.*)?")


def read_file(path: Path, files: Files) -> Node:
    return read_text(files.text(path), lambda line: f"{path}, line {line}")


def read_value(text: str, place: str) -> Node:
    """A value typed on the command line, read as it would be in a file."""
    return read_text(plain_spaces(text), lambda line: place)


def read_text(text: str, place: Callable[[int], str]) -> Node:
    """One YAML 1.2 document. `place` says how a line number is named in messages."""
    if sum(map(text.count, (",", ": ", "- "))) > limits.VALUES:  # parsing them would take minutes
        raise InputError(f"{place(1)}: past the limit of {limits.VALUES:,} values")

    def build(stream: Iterator[Any]) -> list[Node]:
        return [
            _Builder(stream, place).build(next(stream), depth=0)
            for event in stream
            if isinstance(event, parsing.DOCUMENT)
        ]

    try:
        documents = parsing.parsed(text, build)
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


class _Builder:
    def __init__(self, stream: Iterator[Any], place: Callable[[int], str]) -> None:
        self._stream = stream
        self._place = functools.lru_cache(maxsize=1)(place)
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # each with its height and size
        self._size = self._deepest = 0  # of all so far, with aliases expanded

    def build(self, event: Any, depth: int, under: object = None) -> Node:
        place = self._place(event.start_mark.line + 1)
        if isinstance(event, parsing.ALIAS):
            if event.anchor not in self._anchors:
                raise InputError(f"{place}: *{event.anchor} names no finished anchor above it")
            node, height, size = self._anchors[event.anchor]
            self._grow(place, depth + height, size)
            return node
        if event.tag is not None and event.tag not in ("!", "tag:yaml.org,2002:str"):
            raise InputError(f"{place}: YAML tags such as {shown(event.tag)} are not read")
        if not event.anchor:
            return self._node(event, place, depth, under)
        size, deepest, self._deepest = self._size, self._deepest, depth
        node = self._node(event, place, depth, under)
        self._anchors[event.anchor] = node, self._deepest - depth, self._size - size
        self._deepest = max(self._deepest, deepest)
        return node

    def _node(self, event: Any, place: str, depth: int, under: object) -> Node:
        if isinstance(event, parsing.SCALAR):
            self._size += 1
            text, quoted = event.value, event.style or event.tag
            return Node(text, place) if quoted else Node(yaml_scalar(text), place, text)
        self._grow(place, depth + 1, 1)
        is_mapping = isinstance(event, parsing.MAPPING)
        # Half of the rosters may be removals.
        most = 4 * limits.ROSTERS if under == "rosters" else limits.ENTRIES * (1 + is_mapping)
        children: list[Node] = []
        while not isinstance(event := next(self._stream), parsing.END):
            key = children[-1].value if is_mapping and len(children) % 2 else None
            children.append(self.build(event, depth + 1, key))
            if len(children) > most:
                rosters, entries = f"{limits.ROSTERS} rosters", f"{limits.ENTRIES:,} entries"
                what = rosters if under == "rosters" else f"{entries} in a list"
                raise InputError(f"{place}: past the limit of {what}")
        return Node(_mapping(children, under) if is_mapping else children, place)

    def _grow(self, place: str, depth: int, size: int) -> None:
        self._size, self._deepest = self._size + size, max(self._deepest, depth)
        if depth > limits.NESTING:
            raise InputError(f"{place}: past the limit of nesting {limits.NESTING} deep")
        if self._size > limits.VALUES:
            raise InputError(
                f"{place}: past the limit of {limits.VALUES:,} values, with aliases expanded"
            )


def _mapping(children: list[Node], under: object) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in _pairs(children):
        if isinstance(key.value, dict | list):
            raise InputError(f"{key.place}: a key must be a plain word")
        name = key_name(key.written or str(key.value), under)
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
        elif value.place == key.place:
            entries[name] = value
        else:
            entries[name] = Node(value.value, key.place, value.written)
    return merged | entries


def key_name(written: str, under: object) -> str:
    """A key in its usual spelling."""
    return written if under in _OWN_WORDS else SPELLINGS.get(written, written)


def _pairs(children: list[Node]) -> list[tuple[Node, Node]]:
    """Keys and values. In `{range: 2,5}` the parser takes the 5 for a key, so it is put back."""
    pairs: list[tuple[Node, Node]] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        is_tail = value.is_blank and re.match("[0-9]", key.written or "")
        last = pairs[-1][1] if is_tail and pairs else None
        if last and type(last.value) is int and last.place == key.place:
            text = f"{last.written},{key.written}"
            pairs[-1] = pairs[-1][0], Node(scalar(text), last.place, text)
        else:
            pairs.append((key, value))
    return pairs


@functools.lru_cache(maxsize=4096)
def scalar(text: str) -> object:
    """What an unquoted value stands for."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    return text if (found := number(text)) is None else found


def yaml_scalar(text: str) -> object:
    """In YAML a point is a decimal point, but for a needless last 0, as in `1.000` and `2.500`."""
    return float(text) if _THREE_DECIMALS.fullmatch(text) else scalar(text)
