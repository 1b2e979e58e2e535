"""YAML text to a tree. It is built from the parser's events, so a limit stops it at once."""

import functools
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml.error import YAMLError

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.numerals import number, plain_spaces
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.yaml import parsing

_KEYWORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_TEXT_KEYS = ("name", "text", "en", "ru")  # under these, 007 or True stays as it is written
# American spellings of keys, and the keys that they are read as.
SPELLINGS = {
    "defense": "defence",
    "magic_defense": "magic_defence",
    "armor_piercing": "armour_piercing",
}
_SECTIONS_OF_IDS = ("rosters", "abilities", "params", "scenarios")  # their keys are never respelt
_THREE_DECIMALS = re.compile(r"[-+]?[0-9]+\.[0-9]{2}[1-9]")

# Lines with the usual typos. Each pattern captures the key and the value.
_NO_SPACE = re.compile(r"\s*(?:- +)?([\w-]+):([^\s:]\S*)")
_SECOND_COLON = re.compile(r"\s*(?:- +)?([\w-]+): +([^\s\"'\[{#][^#]*:(?: [^#]*)?)(#.*)?")
_NO_COMMA = re.compile(r"([\w-]+): +([^\s\"'\[\]{},][^\[\]{},]*: [^\[\]{},]*)")
_SEARCHED_LENGTH = 500  # characters of a line, since these patterns are slow on a long one


def read_file(path: Path, files: Files) -> Node:
    return read_text(files.text(path), lambda line: f"{path}, line {line}")


def read_value(text: str, place: str) -> Node:
    """A value typed on the command line, read as it would be in a file."""
    return read_text(plain_spaces(text), lambda line: place)


def read_text(text: str, place: Callable[[int], str]) -> Node:
    """The tree of one YAML 1.2 document. `place` says how a line number is named in messages."""
    rough_count = text.count(",") + text.count(": ") + text.count("- ")
    if rough_count > limits.VALUES:  # parsing them would take minutes
        raise InputError(f"{place(1)}: past the limit of {limits.VALUES:,} values")

    def build(stream: Iterator[Any]) -> list[Node]:
        return [
            _Builder(stream, place).build(next(stream), depth=0)
            for event in stream
            if isinstance(event, parsing.DOCUMENT)
        ]

    try:
        documents = parsing.parsed(text, build)
    except InputError:
        raise
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        index, cause = _diagnosis(text, error)
        raise InputError(f"{place(index + 1)}: {cause}") from None
    documents = [document for document in documents if document.value is not None]
    if not documents:
        return Node(None, place(1))
    if len(documents) > 1:
        raise InputError(f"{documents[1].place}: a second document starts here; remove the '---'")
    return documents[0]


def _diagnosis(text: str, error: Exception) -> tuple[int, str]:
    """The index of the line that a parser's error is about, and its cause for a person."""
    if mark := getattr(error, "problem_mark", None):
        index = mark.line
    else:
        index = text.count("\n", 0, getattr(error, "position", 0))
    if typo := _find_typo(text, index, getattr(error, "context_mark", None)):
        return typo
    problem = getattr(error, "problem", None) or str(error).splitlines()[0]
    return index, f"not valid YAML: {problem}"


def _find_typo(text: str, index: int, context_mark: Any) -> tuple[int, str] | None:
    """The line and the cause of a usual typo, at or before the line where the parser stopped."""
    lines = [*text.split("\n"), ""]
    index = min(index, len(lines) - 1)
    # The parser often notices a missing space only on a later line.
    suspects = [index, _previous_content_line(lines, index)]
    if context_mark:
        suspects.append(context_mark.line)
    for i in suspects:
        if match := _NO_SPACE.match(lines[i][:_SEARCHED_LENGTH]):
            return i, needs_space(match[1], match[2])
    line = lines[index]
    if match := _SECOND_COLON.fullmatch(line[:_SEARCHED_LENGTH]):
        return index, f'a value with a colon needs quotes: {match[1]}: "{match[2].strip()}"'
    indentation = line.removesuffix(line.lstrip())
    if "\t" in indentation:
        return index, "not valid YAML: indent with spaces, not tabs"
    if match := _NO_COMMA.search(line[:_SEARCHED_LENGTH]):
        return index, f"{shown(match[0])} lacks a comma, or else quotes round a value with a colon"
    return None


def _previous_content_line(lines: list[str], index: int) -> int:
    """The nearest line above that is neither blank nor a comment; or else `index` itself."""
    for i in reversed(range(index)):
        content = lines[i].strip()
        if content and not content.startswith("#"):
            return i
    return index


def needs_space(key: str, value: str) -> str:
    """The message for `key:value`."""
    return f"put a space after the colon: {shown(f'{key}: {value}')}"


class _Anchored(NamedTuple):
    """A node with an anchor, and what each alias of it counts towards the limits."""

    node: Node
    height: int  # levels of nesting
    size: int  # values


class _Builder:
    """Builds the tree of one document from the parser's events, and enforces the limits."""

    def __init__(self, stream: Iterator[Any], place: Callable[[int], str]) -> None:
        self._stream = stream
        self._place = functools.lru_cache(maxsize=1)(place)  # the values of a line share one string
        self._anchors: dict[str, _Anchored] = {}
        # The number of values and the deepest nesting so far, with aliases expanded.
        self._size = 0
        self._deepest = 0

    def build(self, event: Any, depth: int, key: object = None) -> Node:
        """The node that starts with `event`. It stands under `key` if it is in a mapping."""
        place = self._place(event.start_mark.line + 1)
        if isinstance(event, parsing.ALIAS):
            if event.anchor not in self._anchors:
                raise InputError(f"{place}: *{event.anchor} names no finished anchor above it")
            anchored = self._anchors[event.anchor]
            self._count(place, depth + anchored.height, anchored.size)
            return anchored.node
        if event.tag is not None and event.tag not in ("!", "tag:yaml.org,2002:str"):
            raise InputError(f"{place}: YAML tags such as {shown(event.tag)} are not read")
        if event.anchor:
            return self._anchored_node(event, place, depth, key)
        return self._node(event, place, depth, key)

    def _anchored_node(self, event: Any, place: str, depth: int, key: object) -> Node:
        size_before = self._size
        deepest_before = self._deepest
        self._deepest = depth  # so that it measures this node alone
        node = self._node(event, place, depth, key)
        height = self._deepest - depth
        self._anchors[event.anchor] = _Anchored(node, height, self._size - size_before)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _node(self, event: Any, place: str, depth: int, key: object) -> Node:
        if isinstance(event, parsing.SCALAR):
            self._size += 1
            if event.style or event.tag:  # it is quoted, or otherwise marked as text
                return Node(event.value, place)
            return Node(yaml_scalar(event.value), place, written=event.value)
        self._count(place, depth + 1, 1)
        is_mapping = isinstance(event, parsing.MAPPING)
        most_children = _most_children(key, is_mapping)
        children: list[Node] = []  # in a mapping, each key and then its value
        for child_event in self._stream:
            if isinstance(child_event, parsing.END):
                break
            follows_a_key = is_mapping and len(children) % 2 == 1
            child_key = children[-1].value if follows_a_key else None
            children.append(self.build(child_event, depth + 1, child_key))
            if len(children) > most_children:
                if key == "rosters":
                    raise InputError(f"{place}: past the limit of {limits.ROSTERS} rosters")
                raise InputError(f"{place}: past the limit of {limits.ENTRIES:,} entries in a list")
        if is_mapping:
            return Node(_mapping(children, key), place)
        return Node(children, place)

    def _count(self, place: str, depth: int, size: int) -> None:
        """Counts `size` more values, nested `depth` deep, against the limits."""
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise InputError(f"{place}: past the limit of nesting {limits.NESTING} deep")
        if self._size > limits.VALUES:
            raise InputError(
                f"{place}: past the limit of {limits.VALUES:,} values, with aliases expanded"
            )


def _most_children(key: object, is_mapping: bool) -> int:
    """The limit on a collection under a key. A mapping's keys and values each count."""
    if key == "rosters":
        most_entries = 2 * limits.ROSTERS  # half of them may be removals
        return 2 * most_entries
    if is_mapping:
        return 2 * limits.ENTRIES
    return limits.ENTRIES


def _mapping(children: list[Node], parent_key: object) -> dict[str, Node]:
    """The entries of a mapping whose children are each key and then its value."""
    entries: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in _pairs(children):
        if isinstance(key.value, dict | list):
            raise InputError(f"{key.place}: a key must be a plain word")
        name = key_name(key.written or str(key.value), parent_key)
        if value.is_blank:  # as in `{hp:12}`, which is all one key
            if match := _NO_SPACE.match(name):
                raise InputError(f"{key.place}: {needs_space(match[1], match[2])}")
        if name in _TEXT_KEYS and value.written and value.value is not None:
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
        else:  # a value that starts on another line takes its key's place
            entries[name] = Node(value.value, key.place, value.written)
    return merged | entries


def key_name(written: str, parent_key: object) -> str:
    """A key in its usual spelling, unless it is an id that the user has chosen."""
    if parent_key in _SECTIONS_OF_IDS:
        return written
    return SPELLINGS.get(written, written)


def _pairs(children: list[Node]) -> list[tuple[Node, Node]]:
    """Keys and values. In `{range: 2,5}` the parser takes the 5 for a key, so it is put back."""
    pairs: list[tuple[Node, Node]] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        if value.is_blank and pairs:
            last_key, last_value = pairs[-1]
            if _is_split_decimal(last_value, key):
                text = f"{last_value.written},{key.written}"
                pairs[-1] = last_key, Node(scalar(text), last_value.place, text)
                continue
        pairs.append((key, value))
    return pairs


def _is_split_decimal(value: Node, next_key: Node) -> bool:
    if type(value.value) is not int or value.place != next_key.place:
        return False
    return re.match("[0-9]", next_key.written or "") is not None


@functools.lru_cache(maxsize=4096)
def scalar(text: str) -> object:
    """What an unquoted value stands for."""
    if text.lower() in _KEYWORDS:
        return _KEYWORDS[text.lower()]
    value = number(text)
    return text if value is None else value


def yaml_scalar(text: str) -> object:
    """What an unquoted value in YAML stands for.

    Unlike in a sheet, `2.125` is a number. Only `1.000` and `2.500` stay in doubt, since decimals
    would not need the last 0.
    """
    if _THREE_DECIMALS.fullmatch(text):
        return float(text)
    return scalar(text)
