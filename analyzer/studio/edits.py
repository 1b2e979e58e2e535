"""From what is typed or pressed in a form to a step of the draft."""

import itertools
from collections.abc import Collection, Iterator
from typing import Any

from analyzer.api.draft import Step
from analyzer.errors import InputError, shown
from analyzer.language import _, current
from analyzer.ruleset.dumping import flow
from analyzer.ruleset.reading import scalar
from analyzer.ruleset.shape import Shape
from analyzer.ruleset.sheets.cells import read_free
from analyzer.ruleset.tree import Node, slug
from analyzer.ruleset.typed import plain_spaces
from analyzer.studio.forms import name_of, spec_at

Keys = list[Any]


class Editor:
    def __init__(self, shape: Shape, tree: Node) -> None:
        self._shape, self._tree = shape, tree

    def set(self, path: Keys, typed: str | bool) -> Step:
        """An empty field takes its key away."""
        spec, old = spec_at(self._shape, path), self._at(path)
        if isinstance(typed, bool):
            return [[path, typed]]
        if not (text := plain_spaces(typed).strip()):
            return self.remove(path)
        if spec.kind == "text":
            return [[path, old | {current(): text} if isinstance(old, dict) else text]]
        if path[-1] == "steps":
            return [[path, _steps(text, old or {})]]
        is_words = spec.kind == "string" and not isinstance(old, int | float)
        return [[path, text if is_words else read_free(text, _("This value")).plain()]]

    def remove(self, path: Keys) -> Step:
        *holder, key = path
        if isinstance(key, str):
            return [[path]]
        items = self._at(holder)
        left = items[:key] + items[key + 1 :]
        return [[holder]] if not left and holder[-1] == "models" else [[holder, left]]

    def add(self, path: Keys, typed: str) -> Step:
        """To a list or a map. A new record is a copy of a simple one, so that it is sound."""
        spec, old, text = spec_at(self._shape, path), self._at(path), " ".join(typed.split())
        if spec.kind == "array":
            if spec.holds_records:
                item = old[-1] if old and path[-1] == "models" else self._simplest(path[-1])
                return [[path, [*(old or []), self._named(item, path, old or [])]]]
            return (
                [[path, [*(old or []), read_free(text, _("This value")).plain()]]] if text else []
            )
        if not text:
            raise InputError(_("Type a name first."))
        if not spec.holds_records:
            if text in (old or {}):
                raise InputError(_("{name} is already there.", name=shown(text)))
            return [[[*path, text], {"object": {}, "array": []}.get(spec.each.kind, 1)]]
        entry = self._simplest(path[-1])
        if "name" in spec.each.fields:
            entry = {"name": text} | {k: v for k, v in entry.items() if k not in ("name", "text")}
        if not entry.keys() - {"name"} and "modelled" in spec.each.fields:
            entry["modelled"] = False
        return [[[*path, _free_id(text, old or {}, path[0] == "stats")], entry]]

    def copy(self, path: Keys) -> Step:
        *holder, key = path
        value, others = self._at(path), self._at(holder)
        name = _("{name}, a copy", name=name_of(self._tree.at(path), str(key)))
        if isinstance(key, int):
            return [[holder, [*others, self._named(value, holder, others, name)]]]
        if "name" in spec_at(self._shape, path).fields:
            value = {"name": name} | {k: v for k, v in value.items() if k != "name"}
        return [[[*holder, _free_id(key, others, holder[0] == "stats")], value]]

    def _at(self, path: Keys) -> Any:
        node = self._tree.at(path)
        return node.plain() if node else None

    def _named(self, item: Any, path: Keys, others: list[Any], name: str = "") -> Any:
        if "name" not in spec_at(self._shape, path).each.fields:
            return item
        name = name or (_("New model") if path[-1] == "models" else _("New weapon"))
        taken = [other.get("name") for other in others]
        names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
        return item | {"name": next(each for each in names if each not in taken)}

    def _simplest(self, key: str) -> dict[str, Any]:
        """Of the records under this key, here or in the game's own ruleset."""
        if key == "models":
            return {}
        found = list(_records(self._tree, key)) or list(_records(self._shape.shipped, key))
        plain = [{k: v for k, v in each.items() if k not in ("name", "text")} for each in found]
        plain = [each for each in plain if "$" not in flow(each) and each.get("modelled", True)]

        def oddness(record: dict[str, Any]) -> tuple[bool, int]:
            is_armed = "weapons" in record or "combat" in record
            return key == "rosters" and not is_armed, len(flow(record))

        return min(plain, key=oddness, default={})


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
        steps[name] = old[name] if is_same else scalar(formula)
    return steps
