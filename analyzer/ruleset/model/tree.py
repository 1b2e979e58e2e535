"""A document as a tree whose every value remembers where it was written."""

import functools
import os
import pathlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Path = Sequence[str | int]  # the keys and list indices that lead to a node
ORDERED = ("steps", "phases")  # under these keys, the order of the entries matters

_PACKED = pathlib.Path(__file__).parents[2] / "rulesets"  # in a wheel; else beside the package
SHIPPED = _PACKED if _PACKED.is_dir() else _PACKED.parents[1] / "rulesets"


@functools.cache
def game_folders() -> dict[str, pathlib.Path]:
    """The folder of each game's shipped files, by the game's name."""
    return {path.name: path for path in sorted(SHIPPED.iterdir()) if path.is_dir()}


@functools.cache
def shipped() -> dict[str, pathlib.Path]:
    """The rulesets that can be played: each game, or else the starter systems in its folder."""
    rulesets = {}
    for name, folder in game_folders().items():
        systems = sorted(folder.glob("systems/*/"))
        if systems:
            rulesets.update({system.name: system for system in systems})
        else:
            rulesets[name] = folder
    return rulesets


def shipped_games() -> dict[str, pathlib.Path]:
    """The shipped rulesets that are whole games, and not starter systems."""
    return {name: path for name, path in shipped().items() if name in game_folders()}


def is_shipped(place: str) -> bool:
    """Whether a node's place is in a shipped file."""
    return place.startswith(f"{SHIPPED}{os.sep}")


@dataclass(slots=True)  # never changed, but a frozen one takes three times as long to make
class Node:
    """A mapping, a list or a single value, with the place where it was written."""

    value: Any  # dict[str, Node], list[Node] or a scalar; never changed in place
    place: str  # "army.yaml, line 12" or "--set knights.hp=12"
    written: str | None = field(default=None, compare=False)  # the text of an unquoted value
    # Added to the message when a key below this node is missing, to say why it may be.
    hint: str = field(default="", compare=False)
    # At the root only: the faults met in reading the file, which validation reports with its own.
    slips: tuple[str, ...] = field(default=(), compare=False)
    edited_from: "Node | None" = field(default=None, compare=False, repr=False)  # see `as_read`

    @property
    def as_read(self) -> "Node":
        """The node as it was before any edit. It identifies a list's item even after a renaming."""
        return self.edited_from or self

    @property
    def is_blank(self) -> bool:
        """Whether nothing follows the node's colon, not even `null`."""
        return self.written == ""

    @property
    def entries(self) -> dict[str, "Node"]:
        """The children of a mapping. Any other node has none."""
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        """The children of a list. Any other node has none."""
        return self.value if isinstance(self.value, list) else []

    def child(self, key: str | int) -> "Node | None":
        if isinstance(key, int) and key < len(self.items):
            return self.items[key]
        return self.entries.get(str(key))

    def entries_of(self, key: str) -> dict[str, "Node"]:
        """The entries of a child, or none if there is no such child."""
        child = self.child(key)
        return child.entries if child else {}

    def items_of(self, key: str) -> list["Node"]:
        """The items of a child, or none if there is no such child."""
        child = self.child(key)
        return child.items if child else []

    def holding(self, value: "dict[str, Node] | list[Node]") -> "Node":
        """A copy of this node, at the same place, with other children."""
        return replace(self, value=value, written=None, edited_from=self.as_read)

    def with_child(self, key: str | int, child: "Node") -> "Node":
        if isinstance(key, int):
            return self.holding([*self.items[:key], child, *self.items[key + 1 :]])
        return self.holding({**self.entries, key: child})

    def at(self, path: Path) -> "Node | None":
        """The node at a path below this one, or None."""
        node = self
        for key in path:
            child = node.child(key)
            if child is None:
                return None
            node = child
        return node

    def with_node(self, path: Path, node: "Node") -> "Node":
        """A copy with `node` at a path. Any mappings that are missing on the way are made."""
        if not path:
            return node
        child = self.child(path[0]) or Node({}, node.place)
        return self.with_child(path[0], child.with_node(path[1:], node))

    def without_node(self, path: Path) -> "Node":
        """A copy without the node at a path."""
        parent_path, key = path[:-1], path[-1]
        parent = self.at(parent_path)
        if parent is None:
            return self
        if isinstance(key, str):
            return self.with_node(parent_path, parent.without(key))
        other_items = [*parent.items[:key], *parent.items[key + 1 :]]
        return self.with_node(parent_path, parent.holding(other_items))

    def without(self, *keys: str) -> "Node":
        """A copy without these entries."""
        if self.entries.keys().isdisjoint(keys):
            return self
        return self.holding({key: node for key, node in self.entries.items() if key not in keys})

    def plain(self) -> Any:
        """The value as ordinary dicts, lists and scalars."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def get(self, *path: str | int) -> Any:
        """The plain value at a path, or None."""
        node = self.at(path)
        return node.plain() if node else None

    def complaint(self, path: Path, cause: str) -> str:
        """A message that names the file, line and field of a path, or of its nearest parent."""
        node = self
        hint = ""
        for key in path:
            child = node.child(key)
            if child is None:
                cause += hint
                break
            node = child
            if child.hint:
                hint = child.hint
        # The shipped files are valid, so a fault among their values comes from a user's change.
        place = next(node.own_places(), node.place)
        field_name = ".".join(str(key)[:60] for key in path)
        if field_name:
            return f"{place}: {field_name}: {cause}"
        return f"{place}: {cause}"

    def own_places(self) -> Iterator[str]:
        """The places, here and below, that are the user's and not in a shipped file."""
        if not is_shipped(self.place):
            yield self.place
        for child in self.items or self.entries.values():
            yield from child.own_places()


def node_of(value: Any, place: str) -> Node:
    """A tree of a plain value, in which every node has the same place."""
    if isinstance(value, dict):
        return Node({key: node_of(item, place) for key, item in value.items()}, place)
    if isinstance(value, list):
        return Node([node_of(item, place) for item in value], place)
    return Node(value, place)


def is_same(a: Node | None, b: Node | None, key: str = "") -> bool:
    """Whether two nodes hold the same value, wherever each was written.

    `key` is the key that they stand under, which decides whether the order of entries matters.
    """
    if a is b:
        return True
    if a is None or b is None:
        return False
    if isinstance(a.value, dict) and isinstance(b.value, dict):
        if a.value.keys() != b.value.keys():
            return False
        if key in ORDERED and list(a.value) != list(b.value):
            return False
        return all(is_same(node, b.value[inner], inner) for inner, node in a.value.items())
    if isinstance(a.value, list) and isinstance(b.value, list):
        return len(a.value) == len(b.value) and all(map(is_same, a.value, b.value))
    if isinstance(a.value, bool) != isinstance(b.value, bool):  # Python takes true for 1
        return False
    return bool(a.value == b.value)


def slug(name: object) -> str:
    """The id that a name goes by: `Hand cannon` is `hand-cannon`."""
    if isinstance(name, dict):
        name = name.get("en") or name.get("ru")
    return "-".join(re.findall(r"\w+", str(name).lower().replace("'", "")))
