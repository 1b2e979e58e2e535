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
from analyzer.ruleset.model.overrides import is_handed_down, without_model_stats
from analyzer.ruleset.model.tree import Node, Path, is_same, node_of
from analyzer.ruleset.yaml.dumping import flow


@dataclass(frozen=True)
class Item:
    """An item of a list, by its name. One that the list lacks is added at its end."""

    name: str
    namesakes_before: int = 0  # earlier items with the same name


class Marker(Enum):
    REMOVED = "removed"  # as a value, it takes the target away
    PLAYED = "played"  # as a key of `scenarios`, it is whichever scenario is played


REMOVED = Marker.REMOVED
PLAYED = Marker.PLAYED
Key = str | Item | Marker


@dataclass(frozen=True)
class Edit:
    target: tuple[Key, ...]  # from the root of the tree
    value: Any = field(hash=False)  # plain, or REMOVED
    text: str = field(default="", compare=False)  # as `--set` takes it; only ever shown
    place: str = field(default="", compare=False)  # for messages, if it was not typed as `text`

    def __str__(self) -> str:
        return self.text

    @property
    def origin(self) -> str:
        """The place that messages about this edit name."""
        return self.place or f"--set {self.text[:100]}"

    @property
    def changes_scenario(self) -> bool:
        """Whether it changes the scenario that is played, and not the rules or the rosters."""
        return PLAYED in self.target

    def on(self, scenario: str) -> "Edit":
        """The same edit, with this scenario in its target in place of `PLAYED`."""
        target = tuple(scenario if key is PLAYED else key for key in self.target)
        return replace(self, target=target)


def edit_at(tree: Node, path: Path, value: Any) -> Edit:
    """The edit that sets a value at a path. An index past the end of a list adds an item."""
    target: list[Key] = []
    words = []  # the path as `--set` takes it
    node = tree
    for key in path:
        if isinstance(key, str):
            target.append(key)
            words.append(key)
        else:
            target.append(_item_at(node, key, value))
            words.append(_word_for_item(node, key))
        node = node.child(key) or Node(None, "")
    can_leave_out_section = (
        words[0] == "rosters" and len(words) > 2 and words[1] not in tree.entries
    )
    if can_leave_out_section:
        del words[0]
    written = "null" if value is REMOVED else flow(value)
    return Edit(tuple(target), value, f"{'.'.join(words)}={written}")


def _item_at(node: Node, index: int, value: Any) -> Item:
    """The item at an index of a list; or past its end, the item that `value` would be."""
    names = [item_name(item) for item in node.items]
    name = names[index] if index < len(names) else item_name(node_of(value, ""))
    return Item(name, names[:index].count(name))


def _word_for_item(node: Node, index: int) -> str:
    """How `--set` names an item of a list: by its name if that is unambiguous, or by its index."""
    if index < len(node.items) and node.items[index].entries:
        names = [item_name(item) for item in node.items]
        name = names[index]
        if name and names.count(name) == 1 and not name.isdigit() and "." not in name:
            return name
    return str(index)


def table_edit(key: str, value: Any) -> Edit:
    """The edit of one setting of the scenario that is played."""
    return Edit(("scenarios", PLAYED, key), value, f"scenario.{key}={flow(value)}")


def reading_edit(question: str, answer: str) -> Edit:
    return Edit(("readings", question), answer, f"readings.{question}={flow(answer)}")


def roster_edit(roster: str, key: str, value: Any) -> Edit:
    return Edit(("rosters", roster, key), value, f"rosters.{roster}.{key}={flow(value)}")


def path_of(tree: Node, edit: Edit) -> tuple[str | int, ...]:
    """The path at which an edit's target is in this tree, or at which it would be added."""
    path: list[str | int] = []
    for key in edit.on(str(tree.get("default_scenario"))).target:
        if not isinstance(key, Item):
            path.append(str(key))
            continue
        node = tree.at(path)
        items = node.items if node else []
        namesakes = [i for i, item in enumerate(items) if item_name(item) == key.name]
        is_last_key = len(path) == len(edit.target) - 1
        if key.namesakes_before < len(namesakes):
            path.append(namesakes[key.namesakes_before])
        elif is_last_key:
            path.append(len(items))
        else:
            where = ".".join(map(str, path))
            raise InputError(f"{edit.origin}: {where} has nothing called '{key.name}'")
    return tuple(path)


def with_edit(tree: Node, edit: Edit) -> Node:
    path = path_of(tree, edit)
    if edit.value is REMOVED:
        return tree.without_node(path)
    if is_handed_down(path):
        roster_path, stat = path[:2], str(path[2])
        if roster := tree.at(roster_path):
            tree = tree.with_node(roster_path, without_model_stats(roster, [stat]))
    node = grafted(tree.at(path), edit.value, edit.origin)
    return tree.with_node(path, replace(node, place=edit.origin, edited_from=node.as_read))


def with_edits(tree: Node, edits: Iterable[Edit]) -> Node:
    return functools.reduce(with_edit, edits, tree)


def edits_between(old: Node, new: Node) -> list[Edit]:
    """The edits that turn one tree into another.

    There is one for each entry of a section that differs, such as a roster, and one for each other
    top-level key that differs.
    """
    edits = []
    for key in old.entries | new.entries:
        section = new.child(key)
        if old.entries_of(key) and section and isinstance(section.value, dict):
            paths = [[key, id] for id in old.entries_of(key) | section.entries]
        else:
            paths = [[key]]
        for path in paths:
            node = new.at(path)
            if not is_same(old.at(path), node, path[-1]):
                edits.append(edit_at(old, path, plain_or_removed(node)))
    return edits


def plain_or_removed(node: Node | None) -> Any:
    """A node's plain value, or `REMOVED` for no node."""
    return REMOVED if node is None else node.plain()


def grafted(old: Node | None, value: Any, place: str) -> Node:
    """A node for a plain value. The parts that `old` also has keep their places and identities."""
    return _grafted(old, node_of(value, place), "")


def _grafted(old: Node | None, new: Node, key: str) -> Node:
    if old is None:
        return new
    if is_same(old, new, key):
        return old
    if old.entries and new.entries:
        entries = {
            inner: _grafted(old.child(inner), node, inner) for inner, node in new.entries.items()
        }
        return old.holding(entries)
    if old.items and new.items:
        items = list(new.items)
        for new_index, old_index in matches(old.items, new.items).items():
            items[new_index] = _grafted(old.items[old_index], new.items[new_index], "")
        return old.holding(items)
    return new
