"""Changing a tree: a file laid over what it extends, `--set`, and what each reading changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from analyzer.errors import InputError, look_alike, nearest, shown, unknown
from analyzer.ruleset.names import ids_named, loosely, names_of
from analyzer.ruleset.reading import SPELLINGS, read_value
from analyzer.ruleset.tree import Node, Path, is_shipped

ADDED_TO_MODELS = ("abilities", "tags")  # a roster's other keys are defaults for its models
_NAMED_LISTS = ("models", "weapons")

# With one of these, a file defines an ability of its own, and does not adjust a `replaceable` one.
_DEFINING = {"name", "text", "effects", "weapon", "tags", "modelled"}


class Edit(NamedTuple):
    """A new value, and the ids, keys and places in lists that lead to it."""

    path: tuple[str | int, ...]
    value: Node


REMOVED = Node(None, "")  # as the value of an edit, it takes its key away


def overlay(base: Node, top: Node, path: Path = ()) -> Node:
    """Keys merge; lists and values replace; a roster set to null is removed."""
    if not (isinstance(base.value, dict) and isinstance(top.value, dict)) or (
        path and path[-1] in ("name", "text")  # half of an old translation would mislead
    ):
        return top
    if base.get("replaceable") is True and not _DEFINING.isdisjoint(top.entries):
        return top
    if len(path) == 2 and path[0] == "rosters":
        base = _handed_down(base, top)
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
        elif path == ("rosters",) and node.value is None:
            del entries[key]
        else:
            entries[key] = overlay(entries[key], node, (*path, key))
    return Node(entries, top.place, slips=base.slips + top.slips)


def _new_roster(key: str, roster: Node, inherited: Node, where: str) -> Node:
    """It may be a slip for an inherited one."""
    if roster.value is None and not roster.is_blank:
        raise InputError(f"{where}: cannot remove {unknown('roster', key, inherited.entries)}")
    if hint := look_alike(key, inherited.entries):
        raise InputError(f"{where}: this would be a new roster{hint}")
    meant = next(iter(ids_named(key, inherited.entries)), None) or nearest(key, inherited.entries)
    hint = f". {shown(key)} is a new roster; did you mean '{meant}'?"
    return replace(roster, hint=hint) if meant else roster


def _handed_down(roster: Node, change: Node) -> Node:
    """A stat changed on a roster reaches all its models, even those that had their own."""
    stats = [key for key in change.entries if key not in ("name", *ADDED_TO_MODELS)]
    models = roster.child("models")
    if models is None or not models.items:
        return roster
    return roster.with_child(
        "models", Node([m.without(*stats) for m in models.items], models.place)
    )


def apply_changes(
    tree: Node, changes: Sequence[str], scenario: str | None, sections: Collection[str]
) -> Node:
    """Apply `PATH=VALUE` changes, and under them what the chosen readings change."""
    parsed = [_parse(change) for change in changes]
    for keys, value in parsed:
        if keys[0] == "readings":
            tree = with_edit(tree, _edit(tree, keys, value))
    tree = with_readings(tree)
    for keys, value in parsed:
        keys = _in_full(tree, keys, value.place, scenario, sections)
        tree = with_edit(tree, _edit(tree, keys, value))
    return tree


def edits_of(
    tree: Node, changes: Sequence[str], scenario: str, sections: Collection[str]
) -> list[Edit]:
    """The same changes, to be written into a file."""
    edits = []
    for keys, value in map(_parse, changes):
        shared = tree.at(keys[:2]) if keys[0] == "scenario" else None
        # A setting that the user has for all scenarios is changed where it stands.
        if not shared or is_shipped(shared.place) or tree.at(["scenarios", scenario, *keys[1:2]]):
            keys = _in_full(tree, keys, value.place, scenario, sections)
        edits.append(_edit(tree, keys, value))
        tree = with_edit(tree, edits[-1])
    return edits


def with_edit(tree: Node, edit: Edit) -> Node:
    if edit.value is REMOVED:
        return tree.without_node(edit.path)
    if is_handed_down(edit.path) and (roster := tree.at(edit.path[:2])):
        change = Node({edit.path[2]: edit.value}, edit.value.place)
        tree = tree.with_node(edit.path[:2], _handed_down(roster, change))
    return tree.with_node(edit.path, edit.value)


def is_handed_down(path: Path) -> bool:
    return len(path) == 3 and path[0] == "rosters" and path[2] not in ("name", *ADDED_TO_MODELS)


def _in_full(
    tree: Node, keys: list[str], place: str, scenario: str | None, sections: Collection[str]
) -> list[str]:
    """A change may leave out `rosters`, and `scenario` means the one that is played."""
    rosters = (tree.child("rosters") or Node({}, "")).entries
    if keys[0] == "scenario" and len(keys) > 1:
        return ["scenarios", scenario or str(tree.get("default_scenario")), *keys[1:]]
    if keys[0] not in sections:
        return ["rosters", *_roster_first(keys, rosters, sections, place)]
    if keys[0] == "rosters" and len(keys) > 2:
        return ["rosters", *_roster_first(keys[1:], rosters, (), place)]
    return keys


def _roster_first(
    keys: list[str], rosters: Mapping[str, Node], others: Collection[str], place: str
) -> list[str]:
    """The same path, with an id in place of a roster's name, which may itself hold full stops."""
    for length in range(1, len(keys) + 1):
        name = ".".join(keys[:length])
        found = ids_named(name, rosters)
        if len(found) > 1:
            raise InputError(f"{place}: {shown(name)} may be {' or '.join(found)}; use the id")
        if found:
            return [*found, *keys[length:]]
    names = [name for node in rosters.values() for name in names_of(node) if not name.isascii()]
    known = [*rosters, *others] if keys[0].isascii() else [*rosters, *others, *names]
    raise InputError(f"{place}: {unknown('roster', keys[0], known)}")


def _parse(change: str) -> tuple[list[str], Node]:
    path, equals, value = change.partition("=")
    keys = [key.strip() for key in path.split(".")]
    if not (equals and all(keys) and value.strip()) or len(keys) > 16:
        raise InputError(f"--set {shown(change)}: write PATH=VALUE, such as knights.hp=12")
    return keys, read_value(value, f"--set {change[:100]}")


def with_readings(tree: Node) -> Node:
    questions = tree.child("questions")
    if not questions:
        return tree
    for name, question in questions.entries.items():
        answers = question.child("answers")
        if not (answers and answers.entries):
            continue
        chosen = tree.get("readings", name)
        answer = answers.child(next(iter(answers.entries)) if chosen is None else str(chosen))
        changes = answer.child("set") if answer else None
        if not changes:
            continue
        for path, value in changes.entries.items():
            keys = path.split(".")
            if tree.get(*keys[:2]) is not None:  # a user's own game lacks the shipped rosters
                tree = with_edit(tree, _edit(tree, keys, value))
    return tree


def _edit(tree: Node, keys: Sequence[str], value: Node) -> Edit:
    path: list[str | int] = []
    for n, key in enumerate(keys):
        node = tree.at(path) or Node({}, value.place)
        key = key if key in node.entries else SPELLINGS.get(key, key)
        # `medic=true` is the field, even beside a model that is called Medic.
        is_field = n == len(keys) - 1 and node.entries and not value.entries
        path += [key] if is_field else _route(node, [key, *keys[n + 1 :]], value.place, path)
    return Edit(tuple(path), value)


def _route(node: Node, keys: Sequence[str], place: str, path: Path) -> Path:
    """The steps that one key stands for: a field, an index, or a model's or weapon's name."""
    key = keys[0]
    if key in node.entries:
        return [key]
    if key.isascii() and key.isdigit() and len(key) < 6 and int(key) < len(node.items):
        return [int(key)]
    named = list(_named(node))
    routes = [route for names, route in named if loosely(key) in names]
    if len(routes) > 1:
        choices = " or ".join(".".join(map(str, route)) for route in routes)
        raise InputError(f"{place}: more than one thing is called {shown(key)}; say {choices}")
    if routes:
        return routes[0]
    where = ".".join(map(str, path))
    if not isinstance(node.value, dict | list | None):
        raise InputError(f"{place}: {where} is a single value, with no {shown(key)} inside it")
    creates = len(keys) == 1 or not path or key in ("options", "if", "params")
    if isinstance(node.value, list) or not creates:
        known = [*node.entries, *(names[0] for names, _ in named)]
        raise InputError(f"{place}: {where}: {unknown('name', key, known)}")
    return [key]  # a new field: validation will judge it


def _named(node: Node) -> Iterator[tuple[list[str], Path]]:
    for index, item in enumerate(node.items):
        if names := names_of(item):
            yield [loosely(name) for name in names], [index]
        yield from ((names, [index, *route]) for names, route in _named(item))
    for key in _NAMED_LISTS:
        if child := node.entries.get(key):
            yield from ((names, [key, *route]) for names, route in _named(child))
