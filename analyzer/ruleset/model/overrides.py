"""A file laid over what it extends."""

from collections.abc import Collection
from dataclasses import replace

from analyzer.errors import InputError, look_alike, nearest, shown, unknown
from analyzer.ruleset.model.names import ids_named
from analyzer.ruleset.model.tree import ORDERED, Node, Path

ADDED_TO_MODELS = ("abilities", "tags")  # a roster's other keys are defaults for its models
WHOLE = ("name", "text")  # these never merge: half of an old translation would mislead
LAYOUTS = ("map", "distance")  # settings of a scenario, for which null is a value

# With one of these, a file defines an ability of its own, and does not adjust a `replaceable` one.
_DEFINING = {"name", "text", "effects", "weapon", "tags", "modelled"}


def overlay(base: Node, top: Node, path: Path = ()) -> Node:
    """Keys merge; lists and values replace; null removes what is inherited."""
    if not (isinstance(base.value, dict) and isinstance(top.value, dict)):
        return top
    if (path and path[-1] in WHOLE) or takes_its_place(base, top):
        return top
    if len(path) == 2 and path[0] == "rosters":
        base = handed_down(base, top.entries)
    entries = dict(base.entries)
    for key, node in top.entries.items():
        where = f"{node.place}: {'.'.join(map(str, (*path, key)))}"
        if key not in entries:
            entries[key] = _new_roster(key, node, base, where) if path == ("rosters",) else node
        elif not path and node.is_blank and entries[key].entries:
            continue  # a section whose lines are all commented out
        elif node.is_blank and entries[key].value is not None:
            raise InputError(
                f"{where}: nothing follows it; give it a value, indented if on the lines below, "
                f"or write '{key}: null' to remove it"
            )
        elif node.value is None and entries[key].value is not None and _can_go((*path, key)):
            del entries[key]
        else:
            entries[key] = overlay(entries[key], node, (*path, key))
    if path and path[-1] in ORDERED and top.entries.keys() >= base.entries.keys():
        entries = {key: entries[key] for key in top.entries if key in entries}
    return Node(entries, top.place, slips=base.slips + top.slips)


def takes_its_place(inherited: Node, own: Node) -> bool:
    return inherited.get("replaceable") is True and not _DEFINING.isdisjoint(own.entries)


def _can_go(path: Path) -> bool:
    """Not a whole section, a question that the engine asks, or a key for which null is a value."""
    if path[0] in ("scenario", "scenarios") and path[-1] in LAYOUTS:
        return False
    return len(path) > 1 and path[0] != "questions" and path[-2] != "params"


def _new_roster(key: str, roster: Node, inherited: Node, where: str) -> Node:
    """It may be a slip for an inherited one."""
    if roster.value is None and not roster.is_blank:
        raise InputError(f"{where}: cannot remove {unknown('roster', key, inherited.entries)}")
    if hint := look_alike(key, inherited.entries):
        raise InputError(f"{where}: this would be a new roster{hint}")
    meant = next(iter(ids_named(key, inherited.entries)), None) or nearest(key, inherited.entries)
    hint = f". {shown(key)} is a new roster; did you mean '{meant}'?"
    return replace(roster, hint=hint) if meant else roster


def handed_down(roster: Node, changed: Collection[str]) -> Node:
    """A stat changed on a roster reaches all its models, even those that had their own."""
    stats = [key for key in changed if key not in ("name", *ADDED_TO_MODELS)]
    models = roster.child("models")
    if models is None or not models.items:
        return roster
    return roster.with_child("models", models.holding([m.without(*stats) for m in models.items]))


def is_handed_down(path: Path) -> bool:
    return len(path) == 3 and path[0] == "rosters" and path[2] not in ("name", *ADDED_TO_MODELS)
