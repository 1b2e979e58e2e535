"""From what is typed or pressed in a form to a step of the draft."""

import itertools
from collections.abc import Collection, Iterator
from typing import Any

from analyzer.api.draft import Step
from analyzer.errors import InputError, shown
from analyzer.language import _, current
from analyzer.ruleset.model.editor.changes import with_consequences
from analyzer.ruleset.model.editor.edits import REMOVED, edit_at
from analyzer.ruleset.model.names import name_key, names_of, with_ids
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.shape import Shape, Spec
from analyzer.ruleset.model.tree import Node, node_of, slug
from analyzer.ruleset.sheets.cells import read_free
from analyzer.ruleset.sources import Source
from analyzer.ruleset.yaml.dumping import flow
from analyzer.ruleset.yaml.reading import yaml_scalar
from analyzer.studio.forms import name_of, spec_at

Keys = list[Any]

_NOT_COPIED = ("name", "text", "titles")


class Editor:
    """Each public method returns the step that would make one edit. None changes the tree."""

    def __init__(self, shape: Shape, source: Source, tree: Node) -> None:
        self._shape = shape
        self._source = source
        self._tree = tree

    def set(self, path: Keys, typed: str | bool) -> Step:
        """Give a field the value that was typed or ticked. An empty field takes its key away."""
        spec = spec_at(self._shape, path)
        old = self._at(path)
        if isinstance(typed, bool):
            return self._step(path, typed)
        text = plain_spaces(typed).strip()
        if not text:
            return self.remove(path)
        if spec.kind == "text":
            if path[-1] == "name":
                self._check_name_is_free(path[:-1], text)
            if isinstance(old, dict):  # it has a text for each language
                return self._step(path, old | {current(): text})
            return self._step(path, text)
        if path[-1] == "steps":
            return self._step(path, _steps(text, old or {}))
        if spec.kind == "string" and not isinstance(old, int | float):
            return self._step(path, text)
        return self._step(path, _value_of(text))

    def remove(self, path: Keys) -> Step:
        """Remove a value. A roster's last model takes its list with it."""
        *holder, key = path
        if isinstance(key, int) and holder[-1] == "models" and len(self._at(holder)) == 1:
            return self._step(holder, REMOVED)
        return self._step(path, REMOVED)

    def add(self, path: Keys, typed: str) -> Step:
        """Add to a list or a map. A new record is a copy of a simple one, so that it is valid."""
        spec = spec_at(self._shape, path)
        text = " ".join(typed.split())
        if spec.kind == "array":
            return self._add_to_list(path, spec, text)
        if not text:
            raise InputError(_("Type a name first."))
        if spec.holds_records:
            return self._add_record_to_map(path, spec, text)
        if text in (self._at(path) or {}):
            raise InputError(_("{name} is already there.", name=shown(text)))
        starting_value: Any = {"object": {}, "array": []}.get(spec.each.kind, 1)
        return self._step([*path, text], starting_value)

    def _add_to_list(self, path: Keys, spec: Spec, text: str) -> Step:
        if not spec.holds_records:
            return self._appended(path, _value_of(text)) if text else []
        if path[-1] == "models":
            models = self._at(path)
            last = models[-1] if models else {}
            return self._appended(path, self._named(last, path, _("New model")))
        return self._appended(path, self._named(self._simplest(path[-1]), path, _("New weapon")))

    def _add_record_to_map(self, path: Keys, spec: Spec, name: str) -> Step:
        is_stat = path[0] == "stats"
        entry = {"default": 0} if is_stat else self._simplest(path[-1])
        if "name" in spec.each.fields:
            self._check_name_is_free([*path, None], name)
            entry = {"name": name} | entry
        has_only_a_name = entry.keys() <= {"name"}
        if has_only_a_name and "modelled" in spec.each.fields:
            entry["modelled"] = False
        return self._step([*path, _free_id(name, self._at(path) or {}, is_stat)], entry)

    def copy(self, path: Keys) -> Step:
        *holder, key = path
        name = _("{name}, a copy", name=name_of(self._tree.at(path), str(key)))
        value = self._named(self._at(path), holder, name)
        if isinstance(key, int):
            return self._appended(holder, value)
        return self._step([*holder, _free_id(key, self._at(holder), holder[0] == "stats")], value)

    def _appended(self, path: Keys, item: Any) -> Step:
        return self._step([*path, len(self._at(path) or [])], item)

    def _step(self, path: Keys, value: Any) -> Step:
        """The step that sets a value. An ability's or a faction's name becomes its id."""
        if value is not REMOVED and len(path) > 2 and path[0] == "rosters":
            roster = self._tree.with_node(path, node_of(value, "")).at(path[:2])
            alone = with_ids(self._tree.with_child("rosters", Node({path[1]: roster}, "")))
            value = alone.get(*path)
        return with_consequences(self._source, self._tree, edit_at(self._tree, path, value))

    def _names_beside(self, path: Keys) -> Collection[str]:
        """The names and ids of the other records in the same list or section."""
        holder = self._tree.at(path[:-1]) or Node({}, "")
        others: dict[Any, Node] = dict(enumerate(holder.items)) or dict(holder.entries)
        others.pop(path[-1], None)
        names = [name for record in others.values() for name in names_of(record)]
        return {name_key(name) for name in (*names, *others) if isinstance(name, str)}

    def _check_name_is_free(self, path: Keys, name: str) -> None:
        if len(path) > 1 and name_key(name) in self._names_beside(path):
            raise InputError(_("Another one here is already called {name}.", name=shown(name)))

    def _at(self, path: Keys) -> Any:
        node = self._tree.at(path)
        return node.plain() if node else None

    def _named(self, record: Any, holder: Keys, name: str) -> Any:
        """The record with this name, and a number after the name if it is taken."""
        if "name" not in spec_at(self._shape, holder).each.fields or not isinstance(record, dict):
            return record
        taken = self._names_beside([*holder, None])
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        free = next(candidate for candidate in names if name_key(candidate) not in taken)
        return {"name": free} | {k: v for k, v in record.items() if k not in ("name", "titles")}

    def _simplest(self, key: str) -> dict[str, Any]:
        """The simplest record under this key, in the draft or else in the game's own ruleset."""
        if key == "models":
            return {}
        records = list(_records(self._tree, key)) or list(_records(self._shape.shipped, key))
        plain = []
        for record in records:
            bare = {name: value for name, value in record.items() if name not in _NOT_COPIED}
            if "$" not in flow(bare) and bare.get("modelled", True):
                plain.append(bare)

        def rank(record: dict[str, Any]) -> tuple[bool, int]:
            """Armed rosters come before unarmed ones, and then shorter records come first."""
            is_armed = "weapons" in record or "combat" in record
            return key == "rosters" and not is_armed, len(flow(record))

        return min(plain, key=rank, default={})


def _value_of(text: str) -> Any:
    if text[0] in '{["':
        return read_free(text, _("This value")).plain()
    return yaml_scalar(text)


def _records(node: Node, key: str) -> Iterator[dict[str, Any]]:
    """The records in every list or map that has this key, anywhere below the node."""
    for name, child in node.entries.items():
        members = [*child.items, *child.entries.values()]
        if name == key:
            yield from (member.plain() for member in members[:200] if member.entries)
        else:
            for holder in (child, *child.items):
                yield from _records(holder, key)


def _free_id(name: str, taken: Collection[str], is_for_formulas: bool) -> str:
    """An id for the name that is not taken. In a formula, a hyphen would be read as a minus."""
    stem = slug(name)[:50] or "new"
    hyphen = "_" if is_for_formulas else "-"
    stem = stem.replace("-", hyphen)
    id = stem
    number = 1
    while id in taken:
        number += 1
        id = f"{stem}{hyphen}{number}"
    return id


def _steps(text: str, old: dict[str, Any]) -> dict[str, Any]:
    """An attack's steps, from lines of `name: formula`. An untouched one stays as written."""
    steps: dict[str, Any] = {}
    for line in filter(str.strip, text.splitlines()):
        name, colon, formula = (part.strip() for part in line.partition(":"))
        if not (name and colon and formula) or name in steps:
            raise InputError(_("{line}: write each step once, as name: formula", line=shown(line)))
        is_same = str(old.get(name)).split() == formula.split()
        steps[name] = old[name] if is_same else yaml_scalar(formula)
    return steps
