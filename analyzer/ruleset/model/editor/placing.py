"""From a whole ruleset to what the user's own file must say, which may inherit much of it.

Throughout, `own` is what the file says and `base` is what it inherits. `old` is the two laid
together, and `new` is what they are to give after the edits.
"""

from analyzer.ruleset.model.editor.matching import matches
from analyzer.ruleset.model.overrides import NEVER_MERGED, replaces_inherited, without_model_stats
from analyzer.ruleset.model.tree import ORDERED, Node, is_same

_NULL = Node(None, "")  # in a file, it removes what is inherited
_EMPTY = Node({}, "")
_LIST_ITEM = ("<item>",)  # stands for the path of a list's item, to which no special rule applies


def own_tree(own: Node, base: Node, old: Node, new: Node) -> Node:
    """`own`, changed just enough to give `new` when it is laid over `base`."""
    return _own_node(own, base, old, new, ()) or own


def _own_node(
    own: Node | None, base: Node | None, old: Node | None, new: Node | None, path: tuple[str, ...]
) -> Node | None:
    """What the file must say at a path. None, here and in the arguments, is an absent value."""
    key = path[-1] if path else ""
    if is_same(old, new, key):
        return own
    if new is None:
        return None if base is None else _NULL
    if own and old and own.items and new.items:
        return _own_list(own, old, new)
    if not (old and isinstance(old.value, dict) and isinstance(new.value, dict)):
        return _written_in_full(base, new, key)
    if key in NEVER_MERGED and own is None:
        return new
    if key in NEVER_MERGED or (base and own and replaces_inherited(base, own)):
        base = None
    return _own_mapping(own or _EMPTY, base or _EMPTY, old, new, path)


def _own_list(own: Node, old: Node, new: Node) -> Node:
    """The new list. An item that stays keeps its spelling, such as an ability's name for its id."""
    old_indices = matches(old.items, new.items)
    items = []
    for i, new_item in enumerate(new.items):
        if i not in old_indices:
            items.append(new_item)
            continue
        j = old_indices[i]
        if item := _own_node(own.items[j], None, old.items[j], new_item, _LIST_ITEM):
            items.append(item)
    return own.holding(items)


def _written_in_full(base: Node | None, new: Node, key: str) -> Node:
    """`new`, with a null for each entry that it would otherwise inherit."""
    if base is None or key in NEVER_MERGED or not (base.entries and isinstance(new.value, dict)):
        return new
    entries = {}
    for inner, node in new.entries.items():
        entries[inner] = _written_in_full(base.child(inner), node, inner)
    for inner in base.entries:
        entries.setdefault(inner, _NULL)
    return new.holding(entries)


def _own_mapping(own: Node, base: Node, old: Node, new: Node, path: tuple[str, ...]) -> Node:
    entries = {}
    for key in own.entries | old.entries | new.entries:
        node = _own_node(
            own.child(key), base.child(key), old.child(key), new.child(key), (*path, key)
        )
        if node is not None:
            entries[key] = node
    edited = own.holding(entries)
    if replaces_inherited(base, edited):  # it will inherit nothing, so it must say everything
        return edited.holding(new.entries | edited.without(*_null_keys(edited)).entries)
    if path and path[-1] in ORDERED:
        return _in_order(edited, base, new)
    is_roster = len(path) == 2 and path[0] == "rosters"
    if is_roster and base.child("models") and not own.child("models"):
        return _with_models_if_needed(edited, base, new)
    return edited


def _null_keys(own: Node) -> list[str]:
    return [key for key, node in own.entries.items() if node.value is None]


def _in_order(own: Node, base: Node, new: Node) -> Node:
    """An ordered mapping, written so that it loads in the order of `new`.

    Inherited entries load first, so for any other order the file must list them all.
    """
    inherited = [key for key in base.entries if key in new.entries]
    inherited_come_first = inherited == list(new.entries)[: len(inherited)]
    entries = {}
    for key, node in new.entries.items():
        if key in own.entries:
            entries[key] = own.entries[key]
        elif not inherited_come_first:
            entries[key] = node
    for key in _null_keys(own):
        entries[key] = own.entries[key]
    return own.holding(entries)


def _with_models_if_needed(own: Node, base: Node, new: Node) -> Node:
    """A roster that restates its inherited models only if its own stats cannot give the new ones.

    A stat on the roster reaches all its inherited models, which may or may not be what is wanted.
    """
    models = new.child("models")
    if not (models and models.items):
        return own
    stats = own.without("models")
    if is_same(without_model_stats(base, stats.entries).child("models"), models):
        return stats
    return stats.with_child("models", models)
