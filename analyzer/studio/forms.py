"""Forms, made from a game's own schema. No game is named here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from analyzer.language import _, current, term
from analyzer.ruleset.model.glossary import explained, title
from analyzer.ruleset.model.names import ids_named, names_of
from analyzer.ruleset.model.shape import ANYTHING, Shape, Spec
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.yaml.dumping import flow
from analyzer.studio.workbench import Fault

_ALWAYS = ("name", "points", "faction", "count", "abilities", "weapons", "text", "effects")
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
    spec = shape.root
    for key in path:
        spec = spec.fields.get(str(key)) or (ANYTHING if spec.fields else spec.each)
    return spec


def name_of(node: Node | None, default: str = "") -> str:
    name = node.get("name") if node and node.entries else None
    own = name.get(current()) if isinstance(name, dict) else None
    return str(own or next(iter(names_of(node) if node and node.entries else ()), default))


def label_of(key: str, spec: Spec = ANYTHING) -> str:
    words = spec.titles.get(current()) or title(key, current())
    words = term("key", key) if words == key else words
    words = term("setting", key) if words == key else words
    return "HP" if words == "hp" else words[:1].upper() + words[1:].replace("_", " ")


class Former:
    def __init__(self, shape: Shape, tree: Node, inherited: Node) -> None:
        self._shape, self._tree, self._inherited = shape, tree, inherited

    def form(self, path: Path, faults: Sequence[Fault], last_edited: Sequence[str]) -> Field:
        """A fault goes to the nearest field above its place, or else to the one last edited."""
        made = self._field(tuple(path), spec_at(self._shape, path), "")
        for fault in faults:
            if place := _nearest(made, fault.path) or _nearest(made, last_edited):
                place.faults.append(fault.cause[:1].upper() + fault.cause[1:])
        return made

    def _field(self, path: tuple[str | int, ...], spec: Spec, label: str) -> Field:
        node, key = self._tree.at(path), str(path[-1]) if path else ""
        value = node.plain() if node and path else None
        made = Field(path, "input", label, spec.help.get(current()) or explained(key, current()))
        if spec.kind == "text":
            made.value = name_of(Node({"name": node}, "")) if node else ""
        elif key == "steps" and spec.kind == "object":
            made.kind = "steps"
            made.value = "\n".join(
                f"{k}: {' '.join(str(v).split())}" for k, v in (value or {}).items()
            )
        elif path == ("readings",):
            self._fill_readings(made)
        elif spec.fields and (node is None or isinstance(node.value, dict | None)):
            self._fill_record(made, spec, node)
        elif spec.kind in ("array", "object") and isinstance(value, list | dict | None):
            self._fill_collection(made, spec, node)
        else:
            self._fill_value(made, spec, value)
        return made

    def _fill_value(self, made: Field, spec: Spec, value: Any) -> None:
        default = self._default(made.path, spec)
        if spec.kind == "boolean" and isinstance(default, bool) and isinstance(value, bool | None):
            made.kind, made.value = "flag", default if value is None else value
            return
        made.value, made.hint = _typed(value), _typed(default)
        if spec.kind == "boolean":
            made.kind, made.choices = "choice", {"true": _("yes"), "false": _("no")}
        elif spec.choices and made.value in ("", *map(str, spec.choices)):
            made.kind, made.choices = "choice", {str(each): str(each) for each in spec.choices}
        elif isinstance(made.path[-1], str):
            made.choices = self._known(made.path)
            made.value = self._by_name(made.path, made.value)

    def _by_name(self, path: Path, value: str) -> str:
        """In a roster, a name stands for an id, and reads better."""
        id, bracket, rest = value.partition("(")
        section = self._section_for(path) if path[0] == "rosters" else None
        name = name_of(section.child(id), id) if section else id
        return (
            name + bracket + rest if section and ids_named(name, section.entries) == [id] else value
        )

    def _section_for(self, path: Path) -> Node | None:
        key = str(path[-1])
        sections = ("rosters",) if key in ("anchor", "models") else (key, f"{key}s")
        return next(filter(None, map(self._tree.child, sections)), None)

    def _default(self, path: Path, spec: Spec) -> Any:
        """A model's is its roster's; then the ruleset's own, and then the schema's."""
        key, of = str(path[-1]), spec.raw.get("x-of")
        of_roster = (
            self._tree.at([*path[:2], key]) if path[2:3] == ("models",) and len(path) == 5 else None
        )
        stat = self._tree.get("stats", of, key) if of else None
        own = stat.get("default") if isinstance(stat, dict) else stat
        return of_roster.plain() if of_roster else spec.raw.get("default") if own is None else own

    def _known(self, path: Path) -> dict[str, str]:
        """The ids that a key takes, where the ruleset has a section of that name."""
        section = self._section_for(path)
        if section is None or (len(path) == 1 and path[0] != "anchor"):
            return {}
        listed = {str(item.value): "" for item in section.items}
        for id, node in section.entries.items():
            text = name_of(Node({"name": node.child("text") or Node(None, "")}, ""))
            listed[id if path[-1] == "models" else self._by_name(path, id)] = text or name_of(node)
        return listed

    def _fill_readings(self, made: Field) -> None:
        made.kind = "record"
        for name, question in (self._tree.child("questions") or Node({}, "")).entries.items():
            answers = question.entries["answers"].entries
            choices = {
                id: name_of(Node({"name": a.entries["text"]}, "")) for id, a in answers.items()
            }
            label = name_of(Node({"name": question.entries["text"]}, ""))
            chosen = str(self._tree.get("readings", name) or next(iter(answers)))
            made.parts.append(
                Field(("readings", name), "reading", label, value=chosen, choices=choices)
            )

    def _fill_record(self, made: Field, spec: Spec, node: Node | None) -> None:
        made.kind, given = "record", node.entries if node else {}
        keys = [key for key in {**spec.fields, **given} if key not in _HIDDEN]
        if not made.path:  # the sections have pages of their own
            keys = [k for k in keys if spec_at(self._shape, [k]).kind not in ("object", "array")]
        for key in sorted(keys, key=lambda key: key not in _FIRST):
            inner = spec.fields.get(key, ANYTHING)
            part = self._field((*made.path, key), inner, label_of(key, inner))
            is_usual = key in _ALWAYS and (key != "weapons" or not given.get("models"))
            is_usual = is_usual or ("x-of" in inner.raw and "models" not in made.path[-2:])
            (made.parts if key in given or is_usual or len(made.path) < 2 else made.more).append(
                part
            )
        for parts in (made.parts, made.more):
            parts.sort(
                key=lambda part: (
                    part.kind in ("record", "list", "map", "steps"),
                    part.holds_records,
                )
            )

    def _fill_collection(self, made: Field, spec: Spec, node: Node | None) -> None:
        made.kind = "list" if spec.kind == "array" else "map"
        made.holds_records = spec.holds_records
        made.choices = {} if spec.holds_records else self._known(made.path)
        keys: Sequence[str | int] = (
            range(len(node.items)) if node and node.items else list(node.entries if node else ())
        )
        for key in keys:
            path = (*made.path, key)
            label = label_of(key) if isinstance(key, str) else made.label
            if spec.holds_records:
                label = name_of(self._tree.at(path), key if isinstance(key, str) else f"{key + 1}")
            part = self._field(path, spec.each, label)
            if made.kind == "list" and part.kind == "input":
                part.value = self._by_name(made.path, part.value)
                part.help = made.choices.get(part.value, "")
            # What a file inherits it can change, but of that it can remove only a list's items.
            part.is_removable = isinstance(key, int) or self.is_own(path)
            made.parts.append(part)

    def is_own(self, path: Path) -> bool:
        return any(isinstance(key, int) for key in path) or not self._inherited.at(path)


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else flow(value)


def _nearest(form: Field, path: Sequence[str]) -> Field | None:
    if tuple(map(str, form.path)) != tuple(path[: len(form.path)]) or not path:
        return None
    return next(filter(None, (_nearest(part, path) for part in (*form.parts, *form.more))), form)
