"""A three-way merge: what a draft changed, and what its file changed meanwhile.

`base` is the file as it was loaded, `mine` is the draft, and `theirs` is the file as it is now.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from analyzer.ruleset.model.editor.edits import REMOVED, plain_or_removed
from analyzer.ruleset.model.editor.matching import (
    has_same_name,
    is_renamed,
    item_name,
    matches,
    one_to_one,
)
from analyzer.ruleset.model.names import names_of
from analyzer.ruleset.model.tree import ORDERED, Node, is_same
from analyzer.ruleset.yaml.dumping import flow
from analyzer.run.digest import digest

Where = tuple[str, ...]  # keys, and the names of items

_SECTIONS_OF_FIELDS = ("stats", "attack", "turn")  # any other section holds records by id


@dataclass(frozen=True)
class Conflict:
    """Both sides changed one thing, each in its own way."""

    where: Where
    mine: Any  # plain, or REMOVED
    theirs: Any

    @property
    def id(self) -> str:
        """A hash of both sides, so that a user's choice lapses if either changes again."""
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

    `takes_mine` has the user's choices by conflict id. A conflict with no choice takes theirs.
    With `asks_always`, each change of mine is a conflict.
    """
    merger = _Merger(takes_mine, asks_always)
    tree = merger.merge(base, mine, theirs, ())
    assert tree is not None
    return tree, merger.unsettled


class _Versions(NamedTuple):
    """One item of a list in each version, or None in a version that lacks it."""

    base: Node | None
    mine: Node | None
    theirs: Node | None

    def name(self, index: int) -> str:
        """What a conflict calls the item: its name, or else its number in the list."""
        item = self.base or self.mine or self.theirs
        assert item is not None
        if names := names_of(item):
            return names[0]
        return item_name(item) or str(index + 1)


class _Merger:
    """Merges nodes and collects conflicts. In its methods, None is a node that a version lacks."""

    def __init__(self, takes_mine: Mapping[str, bool], asks_always: bool) -> None:
        self._takes_mine = takes_mine
        self._asks_always = asks_always
        self.unsettled: list[Conflict] = []

    def merge(
        self, base: Node | None, mine: Node | None, theirs: Node | None, where: Where
    ) -> Node | None:
        key = where[-1] if where else ""
        if is_same(mine, base, key) or is_same(mine, theirs, key):
            return theirs
        if is_same(theirs, base, key) and not self._asks_always:
            return mine
        if mine is None or theirs is None:
            return self._settle(mine, theirs, where)
        if base is None:
            # Two new records with one name are two different things, and must not be blended.
            if _is_record(mine, where):
                return self._settle(mine, theirs, where)
            base = Node(None, "")
        if isinstance(mine.value, dict) and isinstance(theirs.value, dict):
            return self._merge_mappings(base, mine, theirs, where)
        if _is_collection(mine) and _is_collection(theirs):
            return self._merge_lists(base, mine, theirs, where)
        return self._settle(mine, theirs, where)

    def _settle(self, mine: Node | None, theirs: Node | None, where: Where) -> Node | None:
        """The side of a conflict that the user chose. With no choice, it is noted as unsettled."""
        conflict = Conflict(where, plain_or_removed(mine), plain_or_removed(theirs))
        if conflict.id not in self._takes_mine:
            self.unsettled.append(conflict)
            return theirs
        return mine if self._takes_mine[conflict.id] else theirs

    def _merge_mappings(self, base: Node, mine: Node, theirs: Node, where: Where) -> Node | None:
        is_section = len(where) == 1
        if is_section:
            new_ids = _new_ids(base, mine, theirs)
            base = _with_ids(base, new_ids)
            mine = _with_ids(mine, new_ids)
        if where and where[-1] in ORDERED:
            keys = _merged_order(list(base.entries), list(mine.entries), list(theirs.entries))
            if keys is None:
                return self._settle(mine, theirs, where)
        else:
            keys = list(theirs.entries | mine.entries)
        entries = {}
        for key in keys:
            node = self.merge(base.child(key), mine.child(key), theirs.child(key), (*where, key))
            if node is not None:
                entries[key] = node
        return theirs.holding(entries)

    def _merge_lists(self, base: Node, mine: Node, theirs: Node, where: Where) -> Node:
        items = []
        for i, versions in enumerate(_aligned(base.items, mine.items, theirs.items)):
            item = self.merge(*versions, (*where, versions.name(i)))
            if item is not None:
                items.append(item)
        return theirs.holding(items)


def _aligned(base: list[Node], mine: list[Node], theirs: list[Node]) -> list[_Versions]:
    """The versions of each item of a list: first in their order, and then those they lack."""
    my_matches = matches(base, mine)
    their_matches = matches(base, theirs)
    my_kept = {base_index: mine[i] for i, base_index in my_matches.items()}
    my_added = [item for i, item in enumerate(mine) if i not in my_matches]
    aligned = []
    for i, item in enumerate(theirs):
        if i in their_matches:
            base_index = their_matches[i]
            aligned.append(_Versions(base[base_index], my_kept.pop(base_index, None), item))
        else:
            aligned.append(_Versions(None, _pop_namesake(my_added, item), item))
    aligned += [_Versions(base[base_index], item, None) for base_index, item in my_kept.items()]
    aligned += [_Versions(None, item, None) for item in my_added]
    return aligned


def _is_record(node: Node, where: Where) -> bool:
    """Whether a node is one thing with an id or a name, such as a roster or a weapon."""
    has_id = len(where) == 2 and where[0] not in _SECTIONS_OF_FIELDS
    return bool(node.entries) and (has_id or "name" in node.entries)


def _is_collection(node: Node) -> bool:
    """Whether a node lists records or words. A list of numbers, such as a table, is one value."""
    is_list = isinstance(node.value, list)
    return is_list and all(isinstance(item.value, dict | str) for item in node.items)


def _pop_namesake(items: list[Node], other: Node) -> Node | None:
    """Takes out of `items` the first that equals `other` or has its name, if there is one."""
    for i, item in enumerate(items):
        if is_same(item, other) or has_same_name(item, other):
            return items.pop(i)
    return None


def _new_ids(base: Node, mine: Node, theirs: Node) -> dict[str, str]:
    """The new id, by the old, of each entry of a section that the file has merely renamed."""
    removed = [key for key in base.entries if key not in theirs.entries]
    added = [key for key in theirs.entries if key not in base.entries and key not in mine.entries]
    pairs = []
    for old in removed:
        pairs += [(old, new) for new in added if is_renamed(base.entries[old], theirs.entries[new])]
    return one_to_one(pairs)


def _with_ids(section: Node, new_ids: Mapping[str, str]) -> Node:
    return section.holding({new_ids.get(key, key): node for key, node in section.entries.items()})


def _merged_order(base: list[str], mine: list[str], theirs: list[str]) -> list[str] | None:
    """The keys of both sides in one order, or None if both sides have reordered theirs.

    A new key comes after the key that it followed on its own side.
    """

    def is_reordered(keys: list[str]) -> bool:
        return [key for key in keys if key in base] != [key for key in base if key in keys]

    if is_reordered(mine) and is_reordered(theirs):
        return None
    if is_reordered(mine):
        keys, other_keys = list(mine), theirs
    else:
        keys, other_keys = list(theirs), mine
    position = 0
    for key in other_keys:
        if key not in keys:
            keys.insert(position, key)
        position = keys.index(key) + 1
    return keys
