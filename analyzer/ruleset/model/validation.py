"""Check a tree against a schema, and word each fault for a person who edits the file."""

import contextlib
import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from analyzer.errors import InputError, shown, suggestion, unknown
from analyzer.ruleset.model.numerals import ambiguity
from analyzer.ruleset.model.tree import Node, Path, is_shipped
from analyzer.ruleset.yaml.reading import needs_space, scalar

Fault = tuple[Path, str]
Schema = TypeVar("Schema", bound=BaseModel)

_FAULTS_SHOWN = 100
_NO_SPACE = re.compile(r"([\w-]+):(\S+)")
_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a number",
    "bool_type": "true or false",
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "keys and values",
    "model_type": "keys and values",
    "greater_than": "more than {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than_equal": "at most {le:g}",
}


class Strict(BaseModel):
    """No unknown keys, and no guessing: `true` is not 1, and 2.5 is not 2."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)

    @classmethod
    def model_validate(cls, obj: Any, **options: Any) -> Self:
        """A number in quotes is that number, wherever a number is wanted."""
        try:
            return super().model_validate(obj, **options)
        except ValidationError as error:
            unquoted = copy.deepcopy(obj)
            for fault in error.errors():
                if fault["type"] in ("int_type", "float_type", "bool_type"):
                    _unquote(unquoted, fault["loc"])
            return super().model_validate(unquoted, **options)


def _unquote(holder: Any, path: Path) -> None:
    with contextlib.suppress(LookupError, TypeError):
        for key in path[:-1]:
            holder = holder[key]
        if isinstance(text := holder[path[-1]], str) and scalar(text.strip()) is not None:
            holder[path[-1]] = scalar(text.strip())


class Faults(Exception):
    """Faults found below some point of the tree, with paths from that point down."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)

    @classmethod
    def of(cls, cause: str, *path: str | int) -> "Faults":
        return cls([(path, cause)])

    def under(self, *parent: str | int) -> list[Fault]:
        return [([*parent, *path], cause) for path, cause in self.faults]


def validated(schema: type[Schema], tree: Node) -> Schema:
    try:
        ruleset = schema.model_validate(tree.plain())
    except ValidationError as error:
        raise refusal(tree, faults_of(schema, error)) from None
    if tree.slips:
        raise refusal(tree, [])
    return ruleset


def refusal(tree: Node, faults: Iterable[Fault]) -> InputError:
    told = {slip.partition(": ")[0] for slip in tree.slips}  # a cell is complained of once
    causes = {tree.complaint(path, cause): cause for path, cause in faults}
    own = {cause for line, cause in causes.items() if not is_shipped(line)}
    # One bad setting breaks each shipped scenario too, but only the user's line can be mended.
    found = (line for line, cause in causes.items() if not (is_shipped(line) and cause in own))
    lines = [*tree.slips, *(line for line in found if line.partition(": ")[0] not in told)]
    lines = list(dict.fromkeys(lines))
    if len(lines) > _FAULTS_SHOWN:
        lines[_FAULTS_SHOWN:] = [f"…and {len(lines) - _FAULTS_SHOWN} more"]
    return InputError("\n".join(lines))


def faults_of(schema: type[BaseModel], error: ValidationError) -> Iterator[Fault]:
    for fault in error.errors()[:1000]:
        path = [key for key in fault["loc"] if key != "[key]"]
        kind, given, context = fault["type"], fault["input"], fault.get("ctx", {})
        if kind == "extra_forbidden":
            message = unknown("key", path[-1], _keys_at(schema, path[:-1]))
            if given is None:
                message += "; if it is a part of the value before it, put that in quotes"
            yield path, message
        elif kind == "missing":
            yield path, "is missing"
        elif kind == "literal_error":
            choices = str(context["expected"]).replace(" or ", ", ").replace("'", "").split(", ")
            yield path, f"{shown(given)} is not one of the choices{suggestion(given, choices)}"
        elif kind == "too_short":
            yield path, "must not be empty"
        elif kind in ("int_type", "float_type") and (doubt := ambiguity(given)):
            yield path, doubt
        elif kind in ("dict_type", "model_type") and (slip := _NO_SPACE.match(str(given))):
            yield path, needs_space(slip[1], slip[2])
        elif kind in _WANTED:
            found = "empty" if given is None else shown(given)
            yield path, f"must be {_WANTED[kind].format(**context)}, not {found}"
        else:
            yield path, str(context.get("error", fault["msg"]))


def _keys_at(schema: type[BaseModel], path: Path) -> list[str]:
    for key in path:
        fields = {field.alias or name: field for name, field in schema.model_fields.items()}
        inner = _schema_in(fields[key].annotation) if key in fields else None
        schema = inner or schema
    return [field.alias or name for name, field in schema.model_fields.items()]


def _schema_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_schema_in, get_args(annotation))), None)
