"""A file laid over what it extends."""

from collections.abc import Collection
from dataclasses import replace

from analyzer.errors import InputError, look_alike, nearest, shown, unknown
from analyzer.ruleset.model.names import ids_named
from analyzer.ruleset.model.tree import ORDERED, Node, Path

ADDED_TO_MODELS = ("abilities", "tags")  # a roster's other keys are defaults for its models
NEVER_MERGED = ("name", "text")  # half of an old translation would mislead
LAYOUTS = ("map", "distance")  # settings of a scenario, for which null is a value

# With one of these, a file defines an ability of its own, and does not adjust a `replaceable` one.
_DEFINING = {"name", "text", "effects", "weapon", "tags", "modelled"}
_DEFINING |= {"actions", "first", "gives", "shares"}


def overlay(base: Node, top: Node, path: Path = ()) -> Node:
    """`top` laid over `base`, which both stand at `path` in their trees.

    Mappings merge, lists and single values replace, and null removes what is inherited.
    """
    if not (isinstance(base.value, dict) and isinstance(top.value, dict)):
        return top
    last_key = path[-1] if path else ""
    if last_key in NEVER_MERGED or replaces_inherited(base, top):
        return top
    if len(path) == 2 and path[0] == "rosters":
        base = without_model_stats(base, top.entries)
    entries = dict(base.entries)
    for key, node in top.entries.items():
        inherited = entries.get(key)
        if inherited is None:
            if path == ("rosters",):
                node = _checked_new_roster(key, node, base)
            entries[key] = node
        elif not path and node.is_blank and inherited.entries:
            continue  # a section whose lines are all commented out
        elif node.is_blank and inherited.value is not None:
            field = ".".join(map(str, (*path, key)))
            raise InputError(
                f"{node.place}: {field}: nothing follows it; give it a value, indented if on the "
                f"lines below, or write '{key}: null' to remove it"
            )
        elif node.value is None and inherited.value is not None and _is_removable((*path, key)):
            del entries[key]
        else:
            entries[key] = overlay(inherited, node, (*path, key))
    # A file that lists all the inherited entries sets their order too.
    if last_key in ORDERED and top.entries.keys() >= base.entries.keys():
        entries = {key: entries[key] for key in top.entries if key in entries}
    return Node(entries, top.place, slips=base.slips + top.slips)


def replaces_inherited(inherited: Node, own: Node) -> bool:
    """Whether a file defines its own ability in place of an inherited, `replaceable` one."""
    return inherited.get("replaceable") is True and not _DEFINING.isdisjoint(own.entries)


def _is_removable(path: Path) -> bool:
    """Whether null removes the inherited value at a path."""
    if len(path) == 1:  # a whole section
        return False
    if path[0] == "questions":  # the engine asks each of these
        return False
    is_layout = path[0] in ("scenario", "scenarios") and path[-1] in LAYOUTS
    null_is_a_value = is_layout or path[-2] == "params"
    return not null_is_a_value


def _checked_new_roster(key: str, roster: Node, inherited: Node) -> Node:
    """A roster with a new id. If that may be a typo of an inherited id, it gets a hint."""
    where = f"{roster.place}: rosters.{key}"
    if roster.value is None and not roster.is_blank:
        raise InputError(f"{where}: cannot remove {unknown('roster', key, inherited.entries)}")
    if hint := look_alike(key, inherited.entries):
        raise InputError(f"{where}: this would be a new roster{hint}")
    namesakes = ids_named(key, inherited.entries)
    meant = namesakes[0] if namesakes else nearest(key, inherited.entries)
    if not meant:
        return roster
    return replace(roster, hint=f". {shown(key)} is a new roster; did you mean '{meant}'?")


def without_model_stats(roster: Node, changed: Collection[str]) -> Node:
    """A roster whose models have lost their own values of the keys that change on the roster.

    A stat that is changed on a roster thus reaches all its models.
    """
    models = roster.child("models")
    if models is None or not models.items:
        return roster
    stats = [key for key in changed if key not in ("name", *ADDED_TO_MODELS)]
    stripped = [model.without(*stats) for model in models.items]
    return roster.with_child("models", models.holding(stripped))


def is_handed_down(path: Path) -> bool:
    """Whether a path is to a stat on a roster, a change to which reaches all its models."""
    return len(path) == 3 and path[0] == "rosters" and path[2] not in ("name", *ADDED_TO_MODELS)
