"""Which item of one version of a list is which item of another."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

from analyzer.ruleset.model.names import name_key, names_of
from analyzer.ruleset.model.tree import Node, is_same

_IsMatch = Callable[[Node, Node], bool]  # takes an old item and a new one
_Key = TypeVar("_Key")


def item_name(item: Node) -> str:
    """What an item goes by: a record's name if it has one, or a word without its arguments."""
    if not isinstance(item.value, dict | list):
        return name_key(str(item.value).partition("(")[0])
    names = names_of(item)
    return name_key(names[0]) if names else ""


def matches(old: Sequence[Node], new: Sequence[Node]) -> dict[int, int]:
    """The index in `old` of each item of `new`, by its index there.

    An item that is new, or whose match is in doubt, is left out. The surest tests come first.
    """
    if len(old) == len(new) == 1 and not item_name(old[0]) and not item_name(new[0]):
        return {0: 0}
    matched: dict[int, int] = {}
    for is_match in (_is_edited_from, is_same):
        _match_in_order(old, new, matched, is_match)
    for is_match in (has_same_name, is_renamed, _is_alike):
        _match_if_unique(old, new, matched, is_match)
    return matched


def _match_in_order(
    old: Sequence[Node], new: Sequence[Node], matched: dict[int, int], is_match: _IsMatch
) -> None:
    """Adds to `matched` the first free old item that fits each unmatched new one."""
    for new_index, new_item in enumerate(new):
        if new_index in matched:
            continue
        for old_index, old_item in enumerate(old):
            if old_index not in matched.values() and is_match(old_item, new_item):
                matched[new_index] = old_index
                break


def _match_if_unique(
    old: Sequence[Node], new: Sequence[Node], matched: dict[int, int], is_match: _IsMatch
) -> None:
    """Adds to `matched` each pair of free items that fit each other and no other item."""
    free = set(range(len(old))) - set(matched.values())
    pairs = []
    for new_index, item in enumerate(new):
        if new_index not in matched:
            pairs += [
                (new_index, old_index) for old_index in free if is_match(old[old_index], item)
            ]
    matched.update(one_to_one(pairs))


def one_to_one(pairs: Sequence[tuple[_Key, _Key]]) -> dict[_Key, _Key]:
    """The pairs that share neither their first nor their second member with another pair."""
    firsts = Counter(first for first, _second in pairs)
    seconds = Counter(second for _first, second in pairs)
    return {first: second for first, second in pairs if firsts[first] == seconds[second] == 1}


def _is_edited_from(old: Node, new: Node) -> bool:
    return old.as_read is new.as_read


def has_same_name(old: Node, new: Node) -> bool:
    """Whether two items have a name, and it is the same."""
    name = item_name(old)
    return name != "" and name == item_name(new)


def is_renamed(old: Node, new: Node) -> bool:
    """Whether two records differ in nothing but their names."""
    return bool(old.entries and new.entries) and is_same(old.without("name"), new.without("name"))


def _is_alike(old: Node, new: Node) -> bool:
    """Whether most keys agree between two records that no name tells apart, such as effects."""
    if item_name(old) != item_name(new):
        return False
    keys = old.entries.keys() | new.entries.keys()
    agreeing = [key for key in keys if is_same(old.child(key), new.child(key))]
    return 2 * len(agreeing) > len(keys)
