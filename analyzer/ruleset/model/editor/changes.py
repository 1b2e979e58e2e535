"""Edits as they are typed, `knights.spearman.hp=12`; and the edits that each reading makes.

A typed change is parsed once, here, into an `Edit`. All other code reads the edit's `target`.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.model.editor.edits import (
    PLAYED,
    Edit,
    edit_at,
    path_of,
    with_edit,
    with_edits,
)
from analyzer.ruleset.model.names import ids_named, name_key, names_of
from analyzer.ruleset.model.tree import Node, Path, is_same, is_shipped, shipped
from analyzer.ruleset.sources import Source, layers_of
from analyzer.ruleset.yaml.reading import SPELLINGS, read_value

_NAMED_LISTS = ("models", "weapons")  # a path may name an item of these without naming the list
_MADE_ON_DEMAND = ("options", "if", "params")  # a path may lead into these though they are absent
_MOST_KEYS = 16
_MOST_INDEX_DIGITS = 5


class _NamedItem(NamedTuple):
    """A model or weapon somewhere below a node."""

    names: list[str]  # as `loosely` gives them
    path: Path  # from that node


def parse_changes(source: Source, changes: Sequence[str], tree: Node | None = None) -> list[Edit]:
    """The edits for a list of `PATH=VALUE` changes to `tree`, or else to the source's tree.

    Each path is looked up in the tree as the changes before it have left it.
    """
    if tree is None:
        tree = source.tree
    edits: list[Edit] = []
    for change in changes:
        edit = _parse_change(tree, change, source.sections)
        new_edits = with_consequences(source, tree, edit)
        tree = with_edits(tree, new_edits)
        edits += new_edits
    return edits


def with_consequences(source: Source, tree: Node, edit: Edit) -> list[Edit]:
    """An edit, followed by the edits that it implies.

    Inherited lengths follow a new unit of length, as they would if the unit were set in the file.
    """
    if edit.target != ("length_unit",):
        return [edit]
    layers = layers_of(source)
    if source.path in shipped().values():  # none of its lengths is the user's
        layers = layers._replace(own=Node({}, ""), base=source.tree)
    before = source.games.inherited(layers.base, tree)
    after = source.games.inherited(layers.base, with_edit(tree, edit))
    edits = [edit]
    for path in _differing_paths(before, after, ()):
        is_inherited = layers.own.at(path) is None and is_same(tree.at(path), before.at(path))
        if is_inherited:
            conversion = edit_at(tree, path, after.get(*path))
            edits.append(replace(conversion, text="", place=edit.origin))
    return edits


def _differing_paths(old: Node, new: Node, path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The path of each value that differs between two trees with the same keys."""
    if old.entries and new.entries:
        # A roster's models come last, since an edit of its stats would overwrite theirs.
        for key in sorted(old.entries, key=lambda key: key == "models"):
            yield from _differing_paths(old.entries[key], new.entries[key], (*path, key))
    elif not is_same(old, new):
        yield path


def as_played(tree: Node, edits: Sequence[Edit], scenario: str | None) -> Node:
    """The tree that battles use: with what the chosen readings change, and over that the edits."""
    reading_edits = [edit for edit in edits if edit.target[0] == "readings"]
    tree = with_readings(with_edits(tree, reading_edits))
    for edit in edits:
        played = scenario or str(tree.get("default_scenario"))
        if edit.changes_scenario and tree.at(["scenarios", played]) is None:
            continue  # the edit must not create an unknown scenario, which the game will refuse
        tree = with_edit(tree, edit.on(played))
    return tree


def as_written(tree: Node, edits: Sequence[Edit], scenario: str) -> Node:
    """The tree with the edits made as a file would have them, and no readings applied."""
    for edit in edits:
        tree = with_edit(tree, in_file(tree, edit, scenario))
    return tree


def in_file(tree: Node, edit: Edit, scenario: str) -> Edit:
    """An edit, aimed at where a file would hold its value when `scenario` is played.

    A setting that the user has written for all scenarios is changed where it stands.
    """
    if edit.changes_scenario:
        setting = str(edit.target[2])
        shared = tree.at(["scenario", setting])
        is_overridden = tree.at(["scenarios", scenario, setting]) is not None
        if shared and not is_shipped(shared.place) and not is_overridden:
            return replace(edit, target=("scenario", *edit.target[2:]))
    return edit.on(scenario)


def with_readings(tree: Node) -> Node:
    """The tree with the values that its chosen readings set."""
    for keys, node in _set_by_readings(tree):
        edit = _edit_by_keys(tree, keys, node.plain(), node.place)
        tree = with_edit(tree, replace(edit, place=node.place))
    return tree


def check_readings(old: Node, new: Node) -> None:
    """Refuses to write a changed value that a reading would overwrite when the file is loaded.

    `--set` has the last word over a reading, but a value in a file does not.
    """
    for keys, node in _set_by_readings(new):
        edit = _edit_by_keys(new, keys, node.plain(), node.place)
        written = new.at(path_of(new, edit))
        if written is None or is_same(written, node) or old.at(keys[:2]) is None:
            continue
        if not is_same(written, old.at(path_of(old, edit))):
            raise InputError(
                f"{written.place}: it cannot be written, since a reading sets that value too "
                f"({node.place})"
            )


def _set_by_readings(tree: Node) -> Iterator[tuple[list[str], Node]]:
    """The keys and the value of each thing that a chosen answer sets."""
    for name, question in tree.entries_of("questions").items():
        answers = question.entries_of("answers")
        if not answers:
            continue
        chosen = tree.get("readings", name)
        if chosen is None:
            chosen = next(iter(answers))
        answer = answers.get(str(chosen))
        if answer is None:  # validation refuses it
            continue
        for path, node in answer.entries_of("set").items():
            keys = path.split(".")
            if tree.get(*keys[:2]) is not None:  # a user's own game lacks the shipped rosters
                yield keys, node


def _parse_change(tree: Node, change: str, sections: Collection[str]) -> Edit:
    path, equals, written = change.partition("=")
    keys = [key.strip() for key in path.split(".")]
    if not (equals and all(keys) and written.strip()) or len(keys) > _MOST_KEYS:
        raise InputError(f"--set {shown(change)}: write PATH=VALUE, such as knights.hp=12")
    place = f"--set {change[:100]}"
    value = read_value(written, place).plain()
    if keys[0] == "scenario" and len(keys) > 1:
        setting = _edit_by_keys(tree, keys, value, place).target[1:]
        return Edit(("scenarios", PLAYED, *setting), value, change)
    keys = _full_keys(tree, keys, place, sections)
    return replace(_edit_by_keys(tree, keys, value, place), text=change)


def _full_keys(tree: Node, keys: list[str], place: str, sections: Collection[str]) -> list[str]:
    """The keys from the root, for a path that may leave out `rosters` or call a roster by name."""
    rosters = tree.entries_of("rosters")
    starts_with_roster = len(keys) > 1 and keys[0] in rosters and keys[0] not in tree.entries
    if starts_with_roster or keys[0] not in sections:
        return ["rosters", *_with_roster_id(keys, rosters, sections, place)]
    if keys[0] == "rosters" and len(keys) > 2:
        return ["rosters", *_with_roster_id(keys[1:], rosters, (), place)]
    return keys


def _with_roster_id(
    keys: list[str], rosters: Mapping[str, Node], sections: Collection[str], place: str
) -> list[str]:
    """The keys, with an id in place of the roster's name, which may itself hold full stops.

    `sections` are suggested along with the rosters if the name is unknown.
    """
    for length in range(1, len(keys) + 1):
        name = ".".join(keys[:length])
        ids = ids_named(name, rosters)
        if len(ids) > 1:
            raise InputError(f"{place}: {shown(name)} may be {' or '.join(ids)}; use the id")
        if ids:
            return [ids[0], *keys[length:]]
    known = [*rosters, *sections]
    if not keys[0].isascii():
        for roster in rosters.values():
            known += [name for name in names_of(roster) if not name.isascii()]
    raise InputError(f"{place}: {unknown('roster', keys[0], known)}")


def _edit_by_keys(tree: Node, keys: Sequence[str], value: Any, place: str) -> Edit:
    """The edit that sets a value at typed keys, which may be the names of models and weapons."""
    sets_a_record = isinstance(value, dict) and bool(value)
    path: list[str | int] = []
    for i, key in enumerate(keys):
        node = tree.at(path) or Node({}, place)
        if key not in node.entries:
            key = SPELLINGS.get(key, key)
        is_last = i == len(keys) - 1
        if is_last and node.entries and not sets_a_record:
            path.append(key)  # `medic=true` is the field, even beside a model that is called Medic
        else:
            path += _steps_for(key, is_last, node, path, place)
    return edit_at(tree, path, value)


def _steps_for(key: str, is_last: bool, node: Node, path: Path, place: str) -> Path:
    """The steps from `node`, which is at `path`, that one typed key stands for.

    The key is a field, an index, or the name of a model or weapon.
    """
    if key in node.entries:
        return [key]
    is_index = key.isascii() and key.isdigit() and len(key) <= _MOST_INDEX_DIGITS
    if is_index and int(key) < len(node.items):
        return [int(key)]
    named_items = list(_named_items(node))
    if item_path := _path_to_item(key, named_items, place):
        return item_path
    where = ".".join(map(str, path))
    if not isinstance(node.value, dict | list | None):
        raise InputError(f"{place}: {where} is a single value, with no {shown(key)} inside it")
    may_be_new = is_last or not path or key in _MADE_ON_DEMAND
    if isinstance(node.value, list) or not may_be_new:
        known = [*node.entries, *(item.names[0] for item in named_items)]
        raise InputError(f"{place}: {where}: {unknown('name', key, known)}")
    return [key]  # a new field: validation will judge it


def _path_to_item(name: str, items: Sequence[_NamedItem], place: str) -> Path | None:
    """The path of the one item with a name, or None if no item has it."""
    paths = [item.path for item in items if name_key(name) in item.names]
    # After `models`, a model's name means that model, even if a weapon has the name too.
    direct_paths = [path for path in paths if len(path) == 1]
    if direct_paths:
        paths = direct_paths
    if len(paths) > 1:
        choices = " or ".join(".".join(map(str, path)) for path in paths)
        raise InputError(f"{place}: more than one thing is called {shown(name)}; say {choices}")
    return paths[0] if paths else None


def _named_items(node: Node) -> Iterator[_NamedItem]:
    """The named items of a list, or a record's models and weapons, with those inside each."""
    for index, item in enumerate(node.items):
        if names := names_of(item):
            yield _NamedItem([name_key(name) for name in names], [index])
        for inner in _named_items(item):
            yield _NamedItem(inner.names, [index, *inner.path])
    for key in _NAMED_LISTS:
        if key in node.entries:
            for inner in _named_items(node.entries[key]):
                yield _NamedItem(inner.names, [key, *inner.path])
