"""A document as a tree whose every value remembers where it was written."""

import functools
import os
import pathlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

Path = Sequence[str | int]
ORDERED = ("steps", "phases")  # under these keys, the order of the entries matters

_PACKED = pathlib.Path(__file__).parents[2] / "rulesets"  # in a wheel; else beside the package
SHIPPED = _PACKED if _PACKED.is_dir() else _PACKED.parents[1] / "rulesets"


@functools.cache
def game_folders() -> dict[str, pathlib.Path]:
    return {path.name: path for path in sorted(SHIPPED.iterdir()) if path.is_dir()}


@functools.cache
def shipped() -> dict[str, pathlib.Path]:
    """The rulesets that can be played: each game, or else the starter systems in its folder."""
    folders = (sorted(game.glob("systems/*/")) or [game] for game in game_folders().values())
    return {path.name: path for paths in folders for path in paths}


def shipped_games() -> dict[str, pathlib.Path]:
    """Those that are whole games, and not starter systems."""
    return {name: path for name, path in shipped().items() if name in game_folders()}


def is_shipped(place: str) -> bool:
    return place.startswith(f"{SHIPPED}{os.sep}")


@dataclass(slots=True)  # never changed, but a frozen one takes three times as long to make
class Node:
    value: Any  # dict[str, Node], list[Node] or a scalar; never changed in place
    place: str  # "army.yaml, line 12" or "--set knights.hp=12"
    written: str | None = field(default=None, compare=False)  # the text of an unquoted value
    hint: str = field(default="", compare=False)  # why something below it may be missing
    slips: tuple[str, ...] = field(default=(), compare=False)  # at the root: faults in reading
    edited_from: "Node | None" = field(default=None, compare=False, repr=False)

    @property
    def as_read(self) -> "Node":
        """The node that it was before any edit. An item keeps this, even if it is renamed."""
        return self.edited_from or self

    @property
    def is_blank(self) -> bool:
        """Nothing follows its colon, not even `null`."""
        return self.written == ""

    @property
    def entries(self) -> dict[str, "Node"]:
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> list["Node"]:
        return self.value if isinstance(self.value, list) else []

    def child(self, key: str | int) -> "Node | None":
        if isinstance(key, int) and key < len(self.items):
            return self.items[key]
        return self.entries.get(str(key))

    def holding(self, value: "dict[str, Node] | list[Node]") -> "Node":
        return replace(self, value=value, written=None, edited_from=self.as_read)

    def with_child(self, key: str | int, child: "Node") -> "Node":
        if isinstance(key, int):
            return self.holding([*self.items[:key], child, *self.items[key + 1 :]])
        return self.holding({**self.entries, key: child})

    def at(self, path: Path) -> "Node | None":
        node: Node | None = self
        for key in path:
            node = node.child(key) if node else None
        return node

    def with_node(self, path: Path, node: "Node") -> "Node":
        """What leads to it is made, if it is missing."""
        if not path:
            return node
        child = self.child(path[0]) or Node({}, node.place)
        return self.with_child(path[0], child.with_node(path[1:], node))

    def without_node(self, path: Path) -> "Node":
        holder, key = self.at(path[:-1]), path[-1]
        if holder is None:
            return self
        if isinstance(key, str):
            return self.with_node(path[:-1], holder.without(key))
        left = [*holder.items[:key], *holder.items[key + 1 :]]
        return self.with_node(path[:-1], holder.holding(left))

    def without(self, *keys: str) -> "Node":
        if self.entries.keys().isdisjoint(keys):
            return self
        return self.holding({key: n for key, n in self.entries.items() if key not in keys})

    def plain(self) -> Any:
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
        node, hint = self, ""
        for key in path:
            child = node.child(key)
            if child is None:
                cause += hint
                break
            node, hint = child, child.hint or hint
        # The shipped files are sound, so a fault among their values comes of what was changed.
        place = next(node.own_places(), node.place)
        name = ".".join(str(key)[:60] for key in path)
        return f"{place}: {name}: {cause}" if name else f"{place}: {cause}"

    def own_places(self) -> Iterator[str]:
        """The places, here and below, that are the user's and not in a shipped file."""
        if not is_shipped(self.place):
            yield self.place
        for child in self.items or self.entries.values():
            yield from child.own_places()


def node_of(value: Any, place: str) -> Node:
    if isinstance(value, dict):
        return Node({key: node_of(item, place) for key, item in value.items()}, place)
    return Node(
        [node_of(item, place) for item in value] if isinstance(value, list) else value, place
    )


def is_same(a: Node | None, b: Node | None, key: str = "") -> bool:
    """Whether two nodes that stand under this key hold the same, wherever each was written."""
    if a is b or a is None or b is None:
        return a is b
    if isinstance(a.value, dict) and isinstance(b.value, dict):
        keys = list if key in ORDERED else set
        if keys(a.value) != keys(b.value):
            return False
        return all(is_same(node, b.value[inner], inner) for inner, node in a.value.items())
    if isinstance(a.value, list) and isinstance(b.value, list):
        return len(a.value) == len(b.value) and all(map(is_same, a.value, b.value))
    return bool(a.value == b.value and isinstance(a.value, bool) == isinstance(b.value, bool))


def slug(name: object) -> str:
    """The id that a name goes by: `Hand cannon` is `hand-cannon`."""
    if isinstance(name, dict):
        name = name.get("en") or name.get("ru")
    return "-".join(re.findall(r"\w+", str(name).lower().replace("'", "")))
