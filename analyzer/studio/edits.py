"""From what is typed or pressed in a form to a step of the draft."""

import itertools
from collections.abc import Collection, Iterator
from typing import Any

from analyzer.api.draft import Step
from analyzer.errors import InputError, shown
from analyzer.language import _, current
from analyzer.ruleset.model.editor.changes import with_consequences
from analyzer.ruleset.model.editor.edits import REMOVED, edit_at
from analyzer.ruleset.model.names import loosely, names_of, with_ids
from analyzer.ruleset.model.numerals import plain_spaces
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node, node_of, slug
from analyzer.ruleset.sheets.cells import read_free
from analyzer.ruleset.sources import Source
from analyzer.ruleset.yaml.dumping import flow
from analyzer.ruleset.yaml.reading import yaml_scalar
from analyzer.studio.forms import name_of, spec_at

Keys = list[Any]

_NOT_COPIED = ("name", "text", "titles")


class Editor:
    def __init__(self, shape: Shape, source: Source, tree: Node) -> None:
        self._shape, self._source, self._tree = shape, source, tree

    def set(self, path: Keys, typed: str | bool) -> Step:
        """An empty field takes its key away."""
        spec, old = spec_at(self._shape, path), self._at(path)
        if isinstance(typed, bool):
            return self._step(path, typed)
        if not (text := plain_spaces(typed).strip()):
            return self.remove(path)
        if spec.kind == "text":
            if path[-1] == "name":
                self._check_name_is_free(path[:-1], text)
            return self._step(path, old | {current(): text} if isinstance(old, dict) else text)
        if path[-1] == "steps":
            return self._step(path, _steps(text, old or {}))
        is_words = spec.kind == "string" and not isinstance(old, int | float)
        return self._step(path, text if is_words else _value_of(text))

    def remove(self, path: Keys) -> Step:
        *holder, key = path
        is_last_model = (
            isinstance(key, int) and holder[-1] == "models" and len(self._at(holder)) == 1
        )
        return self._step(holder if is_last_model else path, REMOVED)

    def add(self, path: Keys, typed: str) -> Step:
        """To a list or a map. A new record is a copy of a simple one, so that it is sound."""
        spec, old, text = spec_at(self._shape, path), self._at(path), " ".join(typed.split())
        if spec.kind == "array" and spec.holds_records:
            item = old[-1] if old and path[-1] == "models" else self._simplest(path[-1])
            name = _("New model") if path[-1] == "models" else _("New weapon")
            return self._appended(path, self._named(item, path, name))
        if spec.kind == "array":
            return self._appended(path, _value_of(text)) if text else []
        if not text:
            raise InputError(_("Type a name first."))
        if not spec.holds_records:
            if text in (old or {}):
                raise InputError(_("{name} is already there.", name=shown(text)))
            return self._step([*path, text], {"object": {}, "array": []}.get(spec.each.kind, 1))
        entry = {"default": 0} if path[0] == "stats" else self._simplest(path[-1])
        if "name" in spec.each.fields:
            self._check_name_is_free([*path, None], text)
            entry = {"name": text} | entry
        if not entry.keys() - {"name"} and "modelled" in spec.each.fields:
            entry["modelled"] = False
        return self._step([*path, _free_id(text, old or {}, path[0] == "stats")], entry)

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
        """A name that was typed for an ability or a faction becomes its id, as in a file."""
        if value is not REMOVED and len(path) > 2 and path[0] == "rosters":
            roster = self._tree.with_node(path, node_of(value, "")).at(path[:2])
            alone = with_ids(self._tree.with_child("rosters", Node({path[1]: roster}, "")))
            value = alone.get(*path)
        return with_consequences(self._source, self._tree, edit_at(self._tree, path, value))

    def _names_beside(self, path: Keys) -> Collection[str]:
        """What the other records of its list or section go by. Commands find them by these."""
        holder = self._tree.at(path[:-1]) or Node({}, "")
        others: dict[Any, Node] = dict(enumerate(holder.items)) or dict(holder.entries)
        others.pop(path[-1], None)
        names = [name for record in others.values() for name in names_of(record)]
        return {loosely(name) for name in (*names, *others) if isinstance(name, str)}

    def _check_name_is_free(self, path: Keys, name: str) -> None:
        if len(path) > 1 and loosely(name) in self._names_beside(path):
            raise InputError(_("Another one here is already called {name}.", name=shown(name)))

    def _at(self, path: Keys) -> Any:
        node = self._tree.at(path)
        return node.plain() if node else None

    def _named(self, record: Any, holder: Keys, name: str) -> Any:
        """With this name, or if that is taken, with a number after it."""
        if "name" not in spec_at(self._shape, holder).each.fields or not isinstance(record, dict):
            return record
        taken = self._names_beside([*holder, None])
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        free = next(each for each in names if loosely(each) not in taken)
        return {"name": free} | {k: v for k, v in record.items() if k not in ("name", "titles")}

    def _simplest(self, key: str) -> dict[str, Any]:
        """Of the records under this key, here or in the game's own ruleset."""
        if key == "models":
            return {}
        found = list(_records(self._tree, key)) or list(_records(self._shape.shipped, key))
        plain = [{k: v for k, v in each.items() if k not in _NOT_COPIED} for each in found]
        plain = [each for each in plain if "$" not in flow(each) and each.get("modelled", True)]

        def oddness(record: dict[str, Any]) -> tuple[bool, int]:
            is_armed = "weapons" in record or "combat" in record
            return key == "rosters" and not is_armed, len(flow(record))

        return min(plain, key=oddness, default={})


def _value_of(text: str) -> Any:
    is_yaml = text[0] in '{["'
    return read_free(text, _("This value")).plain() if is_yaml else yaml_scalar(text)


def _records(node: Node, key: str) -> Iterator[dict[str, Any]]:
    for name, child in node.entries.items():
        members = [*child.items, *child.entries.values()]
        if name == key:
            yield from (member.plain() for member in members[:200] if member.entries)
        else:
            for holder in (child, *child.items):
                yield from _records(holder, key)


def _free_id(name: str, taken: Collection[str], is_for_formulas: bool) -> str:
    stem = slug(name)[:50] or "new"
    ids = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(
        id for id in (i.replace("-", "_") if is_for_formulas else i for i in ids) if id not in taken
    )


def _steps(text: str, old: dict[str, Any]) -> dict[str, Any]:
    """A formula that was not touched stays as it was written."""
    steps: dict[str, Any] = {}
    for line in filter(str.strip, text.splitlines()):
        name, colon, formula = (part.strip() for part in line.partition(":"))
        if not (name and colon and formula) or name in steps:
            raise InputError(_("{line}: write each step once, as name: formula", line=shown(line)))
        is_same = str(old.get(name)).split() == formula.split()
        steps[name] = old[name] if is_same else yaml_scalar(formula)
    return steps
