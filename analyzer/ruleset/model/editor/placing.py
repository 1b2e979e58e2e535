"""From a whole ruleset to what the user's own file must say, which may inherit much of it."""

from analyzer.ruleset.model.editor.matching import matches
from analyzer.ruleset.model.overrides import WHOLE, handed_down, takes_its_place
from analyzer.ruleset.model.tree import ORDERED, Node, is_same

_NULL = Node(None, "")
_NOTHING = Node({}, "")


def own_tree(own: Node, base: Node, old: Node, new: Node) -> Node:
    """`own`, laid over `base`, gives `old`. Returns it, changed just enough to give `new`."""
    return _own(own, base, old, new, ()) or own


def _own(
    own: Node | None, base: Node | None, old: Node | None, new: Node | None, path: tuple[str, ...]
) -> Node | None:
    """None is a value that is not there."""
    key = path[-1] if path else ""
    if is_same(old, new, key):
        return own
    if new is None:
        return None if base is None else _NULL
    if own and old and own.items and new.items:
        return _own_list(own, old, new)
    if not (old and isinstance(old.value, dict) and isinstance(new.value, dict)):
        return _whole(base, new, key)
    if key in WHOLE and own is None:
        return new
    if key in WHOLE or (base and own and takes_its_place(base, own)):
        base = None
    return _own_mapping(own or _NOTHING, base or _NOTHING, old, new, path)


def _own_list(own: Node, old: Node, new: Node) -> Node:
    """An item that stays keeps its own spelling, such as an ability's name in place of its id."""
    was = matches(old.items, new.items)
    items = [
        _own(own.items[was[n]], None, old.items[was[n]], item, ("", "", "")) if n in was else item
        for n, item in enumerate(new.items)
    ]
    return own.holding([item for item in items if item])


def _whole(base: Node | None, new: Node, key: str) -> Node:
    """With a null for all that it would otherwise inherit."""
    if base is None or key in WHOLE or not (base.entries and isinstance(new.value, dict)):
        return new
    entries = {inner: _whole(base.child(inner), node, inner) for inner, node in new.value.items()}
    return new.holding(entries | {inner: _NULL for inner in base.entries if inner not in entries})


def _own_mapping(own: Node, base: Node, old: Node, new: Node, path: tuple[str, ...]) -> Node:
    entries = {
        key: _own(own.child(key), base.child(key), old.child(key), new.child(key), (*path, key))
        for key in own.entries | old.entries | new.entries
    }
    made = own.holding({key: node for key, node in entries.items() if node})
    if takes_its_place(base, made):
        return made.holding(new.entries | made.without(*_removed(made)).entries)
    if path and path[-1] in ORDERED:
        return _in_order(made, base, new)
    if len(path) == 2 and path[0] == "rosters" and base.child("models") and not own.child("models"):
        return _with_models_if_needed(made, base, new)
    return made


def _removed(own: Node) -> list[str]:
    return [key for key, node in own.entries.items() if node.value is None]


def _in_order(own: Node, base: Node, new: Node) -> Node:
    """Inherited entries come first, unless the file lists them all."""
    inherited = [key for key in base.entries if key in new.entries]
    follows_base = inherited == list(new.entries)[: len(inherited)]
    keys = [key for key in new.entries if key in own.entries or not follows_base]
    entries = {key: (own.entries | new.without(*own.entries).entries)[key] for key in keys}
    return own.holding(entries | {key: own.entries[key] for key in _removed(own)})


def _with_models_if_needed(own: Node, base: Node, new: Node) -> Node:
    """A stat on the roster reaches its inherited models, which may or may not be what is wanted."""
    models = new.child("models")
    if not (models and models.items):
        return own
    stats = own.without("models")
    if is_same(handed_down(base, stats.entries).child("models"), models):
        return stats
    return stats.with_child("models", models)
