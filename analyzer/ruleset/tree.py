"""A document as a tree whose every value remembers where it was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Path = Sequence[str | int]


@dataclass(frozen=True)
class Node:
    value: Any  # dict[str, Node], list[Node] or a scalar; never changed in place
    place: str  # "army.yaml, line 12" or "--set knights.hp=12"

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

    def with_child(self, key: str | int, child: "Node") -> "Node":
        if isinstance(key, int):
            return Node([*self.items[:key], child, *self.items[key + 1 :]], self.place)
        return Node({**self.entries, key: child}, self.place)

    def without(self, *keys: str) -> "Node":
        if not self.entries:
            return self
        return Node({key: n for key, n in self.entries.items() if key not in keys}, self.place)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def get(self, *path: str) -> Any:
        """The plain value at a path, or None."""
        node: Node | None = self
        for key in path:
            node = node.child(key) if node else None
        return node.plain() if node else None

    def complaint(self, path: Path, cause: str) -> str:
        """A message that names the file, line and field of a path, or of its nearest parent."""
        node = self
        for key in path:
            child = node.child(key)
            if child is None:
                break
            node = child
        field = ".".join(str(key)[:60] for key in path)
        return f"{node.place}: {field}: {cause}" if field else f"{node.place}: {cause}"


def slug(name: object) -> str:
    """The id that a name goes by: `Hand cannon` is `hand-cannon`."""
    if isinstance(name, dict):
        name = name.get("en") or name.get("ru")
    return "-".join(re.findall(r"\w+", str(name).lower().replace("'", "")))
