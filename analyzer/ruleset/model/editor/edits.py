"""An edit: one value of a ruleset, set or removed. `--set`, advice, drafts and files all use it.

It names its target by what that is, so it still means the same weapon when another is added above.
"""

import functools
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from analyzer.errors import InputError
from analyzer.ruleset.model.editor.matching import item_name, matches
from analyzer.ruleset.model.overrides import handed_down, is_handed_down
from analyzer.ruleset.model.tree import Node, Path, is_same, node_of
from analyzer.ruleset.yaml.dumping import flow


@dataclass(frozen=True)
class Item:
    """An item of a list, by its name. One that the list lacks is added at its end."""

    name: str
    namesakes_before: int = 0


class Marker(Enum):
    REMOVED = "removed"  # as a value, it takes the target away
    PLAYED = "played"  # as a key of `scenarios`, it is whichever scenario is played


REMOVED, PLAYED = Marker.REMOVED, Marker.PLAYED
Key = str | Item | Marker


@dataclass(frozen=True)
class Edit:
    target: tuple[Key, ...]
    value: Any = field(hash=False)  # plain, or REMOVED
    text: str = field(default="", compare=False)  # as `--set` takes it
    place: str = field(default="", compare=False)  # for messages, if it was not typed as `text`

    def __str__(self) -> str:
        return self.text

    @property
    def origin(self) -> str:
        return self.place or f"--set {self.text[:100]}"

    @property
    def is_of_the_table(self) -> bool:
        """Whether it changes the scenario that is played, and not the rules or the rosters."""
        return PLAYED in self.target

    def on(self, scenario: str) -> "Edit":
        """For when this scenario is played."""
        return replace(self, target=tuple(scenario if k is PLAYED else k for k in self.target))


def edit_at(tree: Node, path: Path, value: Any) -> Edit:
    """The edit of what this tree has at a path. A place past the end of a list is a new item."""
    target: list[Key] = []
    words, node = [], tree
    for key in path:
        if isinstance(key, str):
            target.append(key)
            words.append(key)
        else:
            names = [item_name(item) for item in node.items]
            name = names[key] if key < len(names) else item_name(node_of(value, ""))
            target.append(Item(name, names[:key].count(name)))
            is_clear = names.count(name) == 1 and name and not name.isdigit() and "." not in name
            is_record = key < len(names) and node.items[key].entries
            words.append(name if is_clear and is_record else str(key))
        node = node.child(key) or Node(None, "")
    if words[0] == "rosters" and len(words) > 2 and words[1] not in tree.entries:
        del words[0]
    written = flow(None if value is REMOVED else value)
    return Edit(tuple(target), value, f"{'.'.join(words)}={written}")


def table_edit(key: str, value: Any) -> Edit:
    """Of a setting of the scenario that is played."""
    return Edit(("scenarios", PLAYED, key), value, f"scenario.{key}={flow(value)}")


def reading_edit(question: str, answer: str) -> Edit:
    return Edit(("readings", question), answer, f"readings.{question}={flow(answer)}")


def roster_edit(roster: str, key: str, value: Any) -> Edit:
    return Edit(("rosters", roster, key), value, f"rosters.{roster}.{key}={flow(value)}")


def path_of(tree: Node, edit: Edit) -> tuple[str | int, ...]:
    """Where its target is in this tree, or would be added."""
    path: list[str | int] = []
    for key in edit.on(str(tree.get("default_scenario"))).target:
        if not isinstance(key, Item):
            path.append(str(key))
            continue
        items = (tree.at(path) or Node([], "")).items
        places = [n for n, item in enumerate(items) if item_name(item) == key.name]
        if key.namesakes_before < len(places):
            path.append(places[key.namesakes_before])
        elif len(path) == len(edit.target) - 1:
            path.append(len(items))
        else:
            where = ".".join(map(str, path))
            raise InputError(f"{edit.origin}: {where} has nothing called '{key.name}'")
    return tuple(path)


def with_edit(tree: Node, edit: Edit) -> Node:
    path = path_of(tree, edit)
    if edit.value is REMOVED:
        return tree.without_node(path)
    if is_handed_down(path) and (roster := tree.at(path[:2])):
        tree = tree.with_node(path[:2], handed_down(roster, [str(path[2])]))
    node = grafted(tree.at(path), edit.value, edit.origin)
    return tree.with_node(path, replace(node, place=edit.origin, edited_from=node.as_read))


def with_edits(tree: Node, edits: Iterable[Edit]) -> Node:
    return functools.reduce(with_edit, edits, tree)


def edits_between(old: Node, new: Node) -> list[Edit]:
    """One for each entry of a section that differs, such as a roster; and for each other key."""
    edits = []
    for key in old.entries | new.entries:
        before, after = old.child(key), new.child(key)
        paths = [[key]]
        if before and after and before.entries and isinstance(after.value, dict):
            paths = [[key, id] for id in before.entries | after.entries]
        for path in paths:
            if not is_same(old.at(path), node := new.at(path), path[-1]):
                edits.append(edit_at(old, path, node.plain() if node else REMOVED))
    return edits


def grafted(old: Node | None, value: Any, place: str) -> Node:
    """A node of a plain value. The parts that `old` has too remember where they were written."""
    return _grafted(old, node_of(value, place), "")


def _grafted(old: Node | None, new: Node, key: str) -> Node:
    if old is None:
        return new
    if is_same(old, new, key):
        return old
    if old.entries and new.entries:
        return old.holding({k: _grafted(old.child(k), n, k) for k, n in new.entries.items()})
    if old.items and new.items:
        was = {n: old.items[k] for n, k in matches(old.items, new.items).items()}
        return old.holding([_grafted(was.get(n), item, "") for n, item in enumerate(new.items)])
    return new
