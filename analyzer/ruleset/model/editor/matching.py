"""Which item of one version of a list is which item of another."""

from collections.abc import Callable, Sequence

from analyzer.ruleset.model.names import loosely, names_of
from analyzer.ruleset.model.tree import Node, is_same

_IsMatch = Callable[[Node, Node], bool]


def item_name(item: Node) -> str:
    """A record's name, if it has one; or a word without its numbers: `nine-lives`."""
    if isinstance(item.value, dict | list):
        return next((loosely(name) for name in names_of(item)), "")
    return loosely(str(item.value).partition("(")[0])


def matches(old: Sequence[Node], new: Sequence[Node]) -> dict[int, int]:
    """For each item of `new` that was in `old`, its place there. What is in doubt has none."""
    found: dict[int, int] = {}
    for is_match in (_is_edited_from, is_same):
        _match_in_order(old, new, found, is_match)
    for is_match in (_has_same_name, is_renamed, _is_alike):
        _match_if_unique(old, new, found, is_match)
    if len(old) == len(new) == 1 and not item_name(old[0]) and not item_name(new[0]):
        return {0: 0}
    return found


def _match_in_order(
    old: Sequence[Node], new: Sequence[Node], found: dict[int, int], is_match: _IsMatch
) -> None:
    for n, item in enumerate(new):
        free = (k for k in range(len(old)) if k not in found.values())
        if n not in found:
            match = next((k for k in free if is_match(old[k], item)), None)
            if match is not None:
                found[n] = match


def _match_if_unique(
    old: Sequence[Node], new: Sequence[Node], found: dict[int, int], is_match: _IsMatch
) -> None:
    free = set(range(len(old))) - set(found.values())
    pairs = [
        (n, k) for n in range(len(new)) if n not in found for k in free if is_match(old[k], new[n])
    ]
    for n, k in pairs:
        if sum(n == other_n or k == other_k for other_n, other_k in pairs) == 1:
            found[n] = k


def _is_edited_from(old: Node, new: Node) -> bool:
    return old.as_read is new.as_read


def _has_same_name(old: Node, new: Node) -> bool:
    return item_name(old) == item_name(new) != ""


def is_renamed(old: Node, new: Node) -> bool:
    """Whether two records differ in nothing but their names."""
    return bool(old.entries and new.entries) and is_same(old.without("name"), new.without("name"))


def _is_alike(old: Node, new: Node) -> bool:
    """For records that no name tells apart, such as effects: most of their keys agree."""
    if item_name(old) != item_name(new):
        return False
    keys = old.entries.keys() | new.entries.keys()
    agreeing = [key for key in keys if is_same(old.child(key), new.child(key))]
    return 2 * len(agreeing) > len(keys)
