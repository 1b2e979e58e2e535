"""Forms, made from a game's own schema. No game is named here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analyzer.language import _, current, term
from analyzer.ruleset.model.glossary import help_for, key_in, title
from analyzer.ruleset.model.names import ids_named, names_of
from analyzer.ruleset.model.shape import ANYTHING, Shape, Spec
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.yaml.dumping import flow
from analyzer.studio.workbench import Fault

_ALWAYS_SHOWN = ("name", "points", "faction", "count", "abilities", "weapons", "text", "effects")
_FIRST = ("name", "points", "faction", "count")
_HIDDEN = ("replaceable", "format", "game", "extends")


@dataclass
class Field:
    path: tuple[str | int, ...]
    kind: str  # input, flag, choice, steps, record, list or map
    label: str
    help: str = ""
    value: Any = ""
    hint: str = ""  # what stands if it is left empty
    choices: dict[str, str] = field(default_factory=dict)  # or suggestions, with their labels
    parts: list["Field"] = field(default_factory=list)
    more: list["Field"] = field(default_factory=list)  # a record's keys that it does not have
    holds_records: bool = False
    is_removable: bool = False
    faults: list[str] = field(default_factory=list)

    @property
    def has_faults(self) -> bool:
        return bool(self.faults) or any(part.has_faults for part in (*self.parts, *self.more))


def spec_at(shape: Shape, path: Path) -> Spec:
    """The part of the schema that describes the value at a path."""
    spec = shape.root
    for key in path:
        spec = spec.fields.get(str(key)) or (ANYTHING if spec.fields else spec.each)
    return spec


def name_of(node: Node | None, default: str = "") -> str:
    """A record's name in the current language, or else in any, or else the default."""
    if not node or not node.entries:
        return default
    name = node.get("name")
    if isinstance(name, dict) and name.get(current()):
        return str(name[current()])
    return str(next(iter(names_of(node)), default))


def _text_of(node: Node) -> str:
    """A text that may have several languages, chosen among as a name is."""
    return name_of(Node({"name": node}, ""))


def label_of(key: str, spec: Spec = ANYTHING) -> str:
    """A key's label, from the first of the schema, the glossary and the terms that has one."""
    words = spec.titles.get(current()) or title(key, current())
    if words == key:
        words = term("key", key)
    if words == key:
        words = term("setting", key)
    if words == "hp":
        return "HP"
    return words[:1].upper() + words[1:].replace("_", " ")


class FormBuilder:
    def __init__(self, shape: Shape, tree: Node, inherited: Node) -> None:
        self._shape = shape
        self._tree = tree
        self._inherited = inherited

    def form(self, path: Path, faults: Sequence[Fault], last_edited: Sequence[str]) -> Field:
        """The form at a path. A fault goes to the field nearest its place, or the last edited."""
        form = self._field(tuple(path), spec_at(self._shape, path), "")
        for fault in faults:
            if place := _nearest(form, fault.path) or _nearest(form, last_edited):
                place.faults.append(fault.cause[:1].upper() + fault.cause[1:])
        return form

    def _field(self, path: tuple[str | int, ...], spec: Spec, label: str) -> Field:
        node = self._tree.at(path)
        key = str(path[-1]) if path else ""
        value = node.plain() if node and path else None
        word = key_in(spec_at(self._shape, path[:-1]).record, key)
        form = Field(path, "input", label, spec.help.get(current()) or help_for(word, current()))
        if spec.kind == "text":
            form.value = _text_of(node) if node else ""
        elif key == "steps" and spec.kind == "object":
            form.kind = "steps"
            form.value = "\n".join(
                f"{k}: {' '.join(str(v).split())}" for k, v in (value or {}).items()
            )
        elif path == ("readings",):
            self._fill_readings(form)
        elif spec.fields and (node is None or isinstance(node.value, dict | None)):
            self._fill_record(form, spec, node)
        elif spec.kind in ("array", "object") and isinstance(value, list | dict | None):
            self._fill_collection(form, spec, node)
        else:
            self._fill_value(form, spec, value)
        return form

    def _fill_value(self, form: Field, spec: Spec, value: Any) -> None:
        default = self._default(form.path, spec)
        if spec.kind == "boolean" and isinstance(default, bool) and isinstance(value, bool | None):
            form.kind = "flag"
            form.value = default if value is None else value
            return
        form.value = _typed(value)
        form.hint = _typed(default)
        if spec.kind == "boolean":
            form.kind = "choice"
            form.choices = {"true": _("yes"), "false": _("no")}
        elif spec.choices and form.value in ("", *map(str, spec.choices)):
            form.kind = "choice"
            form.choices = {str(choice): str(choice) for choice in spec.choices}
        elif isinstance(form.path[-1], str):
            form.choices = self._suggestions(form.path)
            form.value = self._by_name(form.path, form.value)

    def _by_name(self, path: Path, value: str) -> str:
        """In a roster, show a name in place of an id, if no other id has that name."""
        if path[0] != "rosters":
            return value
        section = self._section_for(path)
        if not section:
            return value
        id, bracket, rest = value.partition("(")
        name = name_of(section.child(id), id)
        if ids_named(name, section.entries) != [id]:
            return value
        return name + bracket + rest

    def _section_for(self, path: Path) -> Node | None:
        """The section whose ids a field takes, such as `factions` for `faction`."""
        key = str(path[-1])
        names = ("rosters",) if key in ("anchor", "models") else (key, f"{key}s")
        for name in names:
            if section := self._tree.child(name):
                return section
        return None

    def _default(self, path: Path, spec: Spec) -> Any:
        """The value of an empty field: its roster's, its stat's default, or the schema's."""
        key = str(path[-1])
        is_of_a_model = path[2:3] == ("models",) and len(path) == 5
        if is_of_a_model:
            of_roster = self._tree.at([*path[:2], key])
            if of_roster:
                return of_roster.plain()
        if owner := spec.raw.get("x-of"):
            stat = self._tree.get("stats", owner, key)
            default = stat.get("default") if isinstance(stat, dict) else stat
            if default is not None:
                return default
        return spec.raw.get("default")

    def _suggestions(self, path: Path) -> dict[str, str]:
        """The ids that a key takes, where the ruleset has a section of that name."""
        section = self._section_for(path)
        if section is None or (len(path) == 1 and path[0] != "anchor"):
            return {}
        listed = {str(item.value): "" for item in section.items}
        for id, node in section.entries.items():
            text = _text_of(node.child("text") or Node(None, ""))
            value = id if path[-1] == "models" else self._by_name(path, id)
            listed[value] = text or name_of(node)
        return listed

    def _fill_readings(self, form: Field) -> None:
        form.kind = "record"
        for name, question in (self._tree.child("questions") or Node({}, "")).entries.items():
            answers = question.entries["answers"].entries
            choices = {id: _text_of(answer.entries["text"]) for id, answer in answers.items()}
            label = _text_of(question.entries["text"])
            chosen = str(self._tree.get("readings", name) or next(iter(answers)))
            form.parts.append(
                Field(("readings", name), "reading", label, value=chosen, choices=choices)
            )

    def _fill_record(self, form: Field, spec: Spec, node: Node | None) -> None:
        form.kind = "record"
        entries = node.entries if node else {}
        keys = [key for key in {**spec.fields, **entries} if key not in _HIDDEN]
        if not form.path:  # the sections have pages of their own
            keys = [k for k in keys if spec_at(self._shape, [k]).kind not in ("object", "array")]
        for key in sorted(keys, key=lambda key: key not in _FIRST):
            inner = spec.fields.get(key, ANYTHING)
            part = self._field((*form.path, key), inner, label_of(key_in(spec.record, key), inner))
            is_usual = key in _ALWAYS_SHOWN and (key != "weapons" or not entries.get("models"))
            is_stat = "x-of" in inner.raw and "models" not in form.path[-2:]
            if key in entries or is_usual or is_stat or len(form.path) < 2:
                form.parts.append(part)
            else:
                form.more.append(part)
        form.parts.sort(key=_bulk)
        form.more.sort(key=_bulk)

    def _fill_collection(self, form: Field, spec: Spec, node: Node | None) -> None:
        form.kind = "list" if spec.kind == "array" else "map"
        form.holds_records = spec.holds_records
        form.choices = {} if spec.holds_records else self._suggestions(form.path)
        for key in _keys_of(node):
            path = (*form.path, key)
            if spec.holds_records:
                label = name_of(self._tree.at(path), key if isinstance(key, str) else f"{key + 1}")
            elif isinstance(key, str):
                label = label_of(key)
            else:
                label = form.label
            part = self._field(path, spec.each, label)
            if form.kind == "list" and part.kind == "input":
                part.value = self._by_name(form.path, part.value)
                part.help = form.choices.get(part.value, "")
            # What a file inherits it can change, but of that it can remove only a list's items.
            part.is_removable = isinstance(key, int) or self.is_own(path)
            form.parts.append(part)

    def is_own(self, path: Path) -> bool:
        """Whether the value is the file's own, and not one that it inherits."""
        return any(isinstance(key, int) for key in path) or not self._inherited.at(path)


def _bulk(part: Field) -> tuple[bool, bool]:
    """A sort key that puts single values first, and collections of records last."""
    return part.kind in ("record", "list", "map", "steps"), part.holds_records


def _keys_of(node: Node | None) -> Sequence[str | int]:
    """The indices of a list, or the keys of a map."""
    if not node:
        return []
    if node.items:
        return range(len(node.items))
    return list(node.entries)


def _typed(value: Any) -> str:
    """A value as it would be typed into a field."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    return flow(value)


def _nearest(form: Field, path: Sequence[str]) -> Field | None:
    """The deepest field of the form that the path leads through, if any."""
    if not path or tuple(map(str, form.path)) != tuple(path[: len(form.path)]):
        return None
    for part in (*form.parts, *form.more):
        if nearest := _nearest(part, path):
            return nearest
    return form
