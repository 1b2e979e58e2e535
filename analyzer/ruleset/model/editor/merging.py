"""A three-way merge: what a draft changed, and what its file changed meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from analyzer.ruleset.model.editor.edits import REMOVED
from analyzer.ruleset.model.editor.matching import is_renamed, item_name, matches
from analyzer.ruleset.model.names import names_of
from analyzer.ruleset.model.tree import ORDERED, Node, is_same
from analyzer.ruleset.yaml.dumping import flow
from analyzer.run.digest import digest

Where = tuple[str, ...]  # keys, and the names of items


@dataclass(frozen=True)
class Conflict:
    """Both sides changed one thing, each in its own way."""

    where: Where
    mine: Any  # plain, or REMOVED
    theirs: Any

    @property
    def id(self) -> str:
        """A choice holds only while both sides stay as they were when it was made."""
        return digest(repr(self))[:16]

    @property
    def my_words(self) -> str:
        return _in_words(self.mine)

    @property
    def their_words(self) -> str:
        return _in_words(self.theirs)


def _in_words(value: Any) -> str:
    return "" if value is REMOVED else flow(value)


def merged(
    base: Node, mine: Node, theirs: Node, takes_mine: Mapping[str, bool], asks_always: bool = False
) -> tuple[Node, list[Conflict]]:
    """The tree with both sides' changes, and the conflicts that `takes_mine` has no choice for.

    With `asks_always`, each change of mine is a conflict.
    """
    merge = _Merge(takes_mine, asks_always)
    tree = merge.of(base, mine, theirs, ())
    assert tree is not None
    return tree, merge.unsettled


class _Merge:
    """In its methods, None is a thing that a version lacks."""

    def __init__(self, takes_mine: Mapping[str, bool], asks_always: bool) -> None:
        self._takes_mine, self._asks_always = takes_mine, asks_always
        self.unsettled: list[Conflict] = []

    def of(
        self, base: Node | None, mine: Node | None, theirs: Node | None, where: Where
    ) -> Node | None:
        key = where[-1] if where else ""
        if is_same(mine, base, key) or is_same(mine, theirs, key):
            return theirs
        if is_same(theirs, base, key) and not self._asks_always:
            return mine
        if mine is None or theirs is None:
            return self._chosen(mine, theirs, where)
        # Two new records with one name are two different things, and must not be blended.
        if base is None and _is_record(mine, where):
            return self._chosen(mine, theirs, where)
        base = base or Node(None, "")
        if isinstance(mine.value, dict) and isinstance(theirs.value, dict):
            return self._of_mappings(base, mine, theirs, where)
        if _is_collection(mine) and _is_collection(theirs):
            return self._of_lists(base, mine, theirs, where)
        return self._chosen(mine, theirs, where)

    def _chosen(self, mine: Node | None, theirs: Node | None, where: Where) -> Node | None:
        conflict = Conflict(where, *(node.plain() if node else REMOVED for node in (mine, theirs)))
        if conflict.id not in self._takes_mine:
            self.unsettled.append(conflict)
        return mine if self._takes_mine.get(conflict.id) else theirs

    def _of_mappings(self, base: Node, mine: Node, theirs: Node, where: Where) -> Node | None:
        if len(where) == 1:
            new_ids = _new_ids(base, mine, theirs)
            base, mine = (_with_ids(node, new_ids) for node in (base, mine))
        keys: list[str] | None = list(theirs.entries | mine.entries)
        if where and where[-1] in ORDERED:
            keys = _in_order(*(list(node.entries) for node in (base, mine, theirs)))
        if keys is None:
            return self._chosen(mine, theirs, where)
        entries = {
            key: self.of(base.child(key), mine.child(key), theirs.child(key), (*where, key))
            for key in keys
        }
        return theirs.holding({key: node for key, node in entries.items() if node})

    def _of_lists(self, base: Node, mine: Node, theirs: Node, where: Where) -> Node:
        """In their order, and then what only I have."""
        my_past, their_past = matches(base.items, mine.items), matches(base.items, theirs.items)
        my_old = {k: mine.items[n] for n, k in my_past.items()}
        my_new = [item for n, item in enumerate(mine.items) if n not in my_past]
        versions: list[tuple[Node | None, Node | None, Node | None]] = []
        for n, item in enumerate(theirs.items):
            if n in their_past:
                versions.append((base.items[their_past[n]], my_old.pop(their_past[n], None), item))
            else:
                versions.append((None, _take_namesake(my_new, item), item))
        versions += [(base.items[k], item, None) for k, item in my_old.items()]
        versions += [(None, item, None) for item in my_new]
        items = [self.of(*each, (*where, _called(each, n))) for n, each in enumerate(versions)]
        return theirs.holding([item for item in items if item])


def _is_record(node: Node, where: Where) -> bool:
    is_entry = len(where) == 2 and where[0] not in ("stats", "attack", "turn")
    return bool(node.entries) and (is_entry or "name" in node.entries)


def _is_collection(node: Node) -> bool:
    """A list of things, and not of numbers, as a table or a least and a most is."""
    is_list = isinstance(node.value, list)
    return is_list and all(isinstance(item.value, dict | str) for item in node.items)


def _take_namesake(items: list[Node], other: Node) -> Node | None:
    for n, item in enumerate(items):
        if is_same(item, other) or item_name(item) == item_name(other) != "":
            return items.pop(n)
    return None


def _called(versions: tuple[Node | None, ...], place: int) -> str:
    item = next(node for node in versions if node)
    return next(iter(names_of(item)), item_name(item) or str(place + 1))


def _new_ids(base: Node, mine: Node, theirs: Node) -> dict[str, str]:
    """The entries of a section that the file has given another id, and changed no further."""
    gone = [key for key in base.entries if key not in theirs.entries]
    come = [key for key in theirs.entries if key not in base.entries and key not in mine.entries]
    pairs = [(a, b) for a in gone for b in come if is_renamed(base.entries[a], theirs.entries[b])]
    return {a: b for a, b in pairs if sum(a == x or b == y for x, y in pairs) == 1}


def _with_ids(section: Node, new_ids: Mapping[str, str]) -> Node:
    return section.holding({new_ids.get(key, key): n for key, n in section.entries.items()})


def _in_order(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """The keys of both, unless both have moved some. A new key follows the one it followed."""

    def has_moved(keys: list[str]) -> bool:
        return [key for key in keys if key in base] != [key for key in base if key in keys]

    if has_moved(mine) and has_moved(theirs):
        return None
    leading, other = (mine, theirs) if has_moved(mine) else (theirs, mine)
    keys, place = list(leading), 0
    for key in other:
        if key not in keys:
            keys.insert(place, key)
        place = keys.index(key) + 1
    return keys
