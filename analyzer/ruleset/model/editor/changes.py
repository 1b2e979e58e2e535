"""Edits as they are typed, `knights.spearman.hp=12`; and the edits that each reading makes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.model.editor.edits import (
    PLAYED,
    Edit,
    edit_at,
    path_of,
    with_edit,
    with_edits,
)
from analyzer.ruleset.model.names import ids_named, loosely, names_of
from analyzer.ruleset.model.tree import Node, Path, is_same, is_shipped, shipped
from analyzer.ruleset.sources import Source, layers_of
from analyzer.ruleset.yaml.reading import SPELLINGS, read_value

_NAMED_LISTS = ("models", "weapons")
_MOST_KEYS = 16


def parse_changes(source: Source, changes: Sequence[str], tree: Node | None = None) -> list[Edit]:
    """Each `PATH=VALUE` is read on the source's tree, or this one, as those before it left it."""
    tree, edits = tree or source.tree, list[Edit]()
    for change in changes:
        step = with_consequences(source, tree, _parsed(tree, change, source.sections))
        tree, edits = with_edits(tree, step), edits + step
    return edits


def with_consequences(source: Source, tree: Node, edit: Edit) -> list[Edit]:
    """Inherited lengths follow a new unit of length, as they would if it were set in the file."""
    if edit.target != ("length_unit",):
        return [edit]
    own, base, *_rest = layers_of(source)
    if source.path in shipped().values():  # none of its lengths is the user's
        own, base = Node({}, ""), source.tree
    before, after = (source.games.inherited(base, each) for each in (tree, with_edit(tree, edit)))
    edits = [edit]
    for path in _differing(before, after, ()):
        if own.at(path) is None and is_same(tree.at(path), before.at(path)):
            edits.append(replace(edit_at(tree, path, after.get(*path)), text="", place=edit.origin))
    return edits


def _differing(old: Node, new: Node, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """A roster's models come after its stats, which would be handed down to them."""
    if old.entries and new.entries:
        for key in sorted(old.entries, key=lambda key: key == "models"):
            yield from _differing(old.entries[key], new.entries[key], (*path, key))
    elif not is_same(old, new):
        yield path


def as_played(tree: Node, edits: Sequence[Edit], scenario: str | None) -> Node:
    """With what the chosen readings change, and over that the edits."""
    tree = with_readings(with_edits(tree, (e for e in edits if e.target[0] == "readings")))
    for edit in edits:
        played = scenario or str(tree.get("default_scenario"))
        if not edit.is_of_the_table or tree.at(["scenarios", played]):  # else the game refuses it
            tree = with_edit(tree, edit.on(played))
    return tree


def as_written(tree: Node, edits: Sequence[Edit], scenario: str) -> Node:
    """With the edits, as a file would have them."""
    for edit in edits:
        tree = with_edit(tree, in_file(tree, edit, scenario))
    return tree


def in_file(tree: Node, edit: Edit, scenario: str) -> Edit:
    """A setting that the user has for all scenarios is changed where it stands."""
    if edit.is_of_the_table:
        setting = str(edit.target[2])
        shared, own = tree.at(["scenario", setting]), tree.at(["scenarios", scenario, setting])
        if shared and not is_shipped(shared.place) and not own:
            return replace(edit, target=("scenario", *edit.target[2:]))
    return edit.on(scenario)


def with_readings(tree: Node) -> Node:
    for keys, node in _set_by_readings(tree):
        tree = with_edit(
            tree, replace(_edit(tree, keys, node.plain(), node.place), place=node.place)
        )
    return tree


def check_readings(old: Node, new: Node) -> None:
    """`--set` has the last word over a reading, but a value in a file does not."""
    for keys, node in _set_by_readings(new):
        edit = _edit(new, keys, node.plain(), node.place)
        written = new.at(path_of(new, edit))
        if written is None or is_same(written, node) or old.at(keys[:2]) is None:
            continue
        if not is_same(written, old.at(path_of(old, edit))):
            raise InputError(
                f"{written.place}: it cannot be written, since a reading sets that value too "
                f"({node.place})"
            )


def _set_by_readings(tree: Node) -> Iterator[tuple[list[str], Node]]:
    for name, question in (tree.child("questions") or Node({}, "")).entries.items():
        answers = question.child("answers")
        if not (answers and answers.entries):
            continue
        chosen = tree.get("readings", name)
        answer = answers.child(next(iter(answers.entries)) if chosen is None else str(chosen))
        changes = answer.child("set") if answer else None
        for path, node in changes.entries.items() if changes else ():
            keys = path.split(".")
            if tree.get(*keys[:2]) is not None:  # a user's own game lacks the shipped rosters
                yield keys, node


def _parsed(tree: Node, change: str, sections: Collection[str]) -> Edit:
    path, equals, written = change.partition("=")
    keys = [key.strip() for key in path.split(".")]
    if not (equals and all(keys) and written.strip()) or len(keys) > _MOST_KEYS:
        raise InputError(f"--set {shown(change)}: write PATH=VALUE, such as knights.hp=12")
    place = f"--set {change[:100]}"
    value = read_value(written, place).plain()
    if keys[0] == "scenario" and len(keys) > 1:
        _section, *inside = _edit(tree, keys, value, place).target
        return Edit(("scenarios", PLAYED, *inside), value, change)
    return replace(_edit(tree, _in_full(tree, keys, place, sections), value, place), text=change)


def _in_full(tree: Node, keys: list[str], place: str, sections: Collection[str]) -> list[str]:
    """A change may leave out `rosters`."""
    rosters = (tree.child("rosters") or Node({}, "")).entries
    is_roster = len(keys) > 1 and keys[0] in rosters and keys[0] not in tree.entries
    if is_roster or keys[0] not in sections:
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


def _edit(tree: Node, keys: Sequence[str], value: Any, place: str) -> Edit:
    path: list[str | int] = []
    for n, key in enumerate(keys):
        node = tree.at(path) or Node({}, place)
        key = key if key in node.entries else SPELLINGS.get(key, key)
        # `medic=true` is the field, even beside a model that is called Medic.
        is_field = n == len(keys) - 1 and node.entries and not (value and isinstance(value, dict))
        path += [key] if is_field else _route(node, [key, *keys[n + 1 :]], place, path)
    return edit_at(tree, path, value)


def _route(node: Node, keys: Sequence[str], place: str, path: Path) -> Path:
    """The steps that one key stands for: a field, an index, or a model's or weapon's name."""
    key = keys[0]
    if key in node.entries:
        return [key]
    if key.isascii() and key.isdigit() and len(key) < 6 and int(key) < len(node.items):
        return [int(key)]
    named = list(_named(node))
    routes = [route for names, route in named if loosely(key) in names]
    # After `models`, a model's name means that model, even if a weapon has the name too.
    routes = [route for route in routes if len(route) == 1] or routes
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
