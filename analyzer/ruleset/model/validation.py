"""Check a tree against a schema, and word each fault for a person who edits the file."""

import contextlib
import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from analyzer.errors import InputError, shown, suggestion, unknown
from analyzer.ruleset.model.numerals import ambiguity
from analyzer.ruleset.model.tree import Node, Path, is_shipped
from analyzer.ruleset.yaml.reading import needs_space, scalar

Fault = tuple[Path, str]  # where it is, and its cause
Schema = TypeVar("Schema", bound=BaseModel)

_FAULTS_READ = 1000
_FAULTS_SHOWN = 100
_NO_SPACE = re.compile(r"([\w-]+):(\S+)")
# What a value must be, by the type of pydantic's error.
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
        """Validates as pydantic does, but reads a quoted number wherever a number is wanted."""
        try:
            return super().model_validate(obj, **options)
        except ValidationError as error:
            unquoted = copy.deepcopy(obj)
            for fault in error.errors():
                if fault["type"] in ("int_type", "float_type", "bool_type"):
                    _unquote(unquoted, fault["loc"])
            return super().model_validate(unquoted, **options)


def _unquote(container: Any, path: Path) -> None:
    """Replaces the text at a path, in place, by what it would mean without quotes."""
    with contextlib.suppress(LookupError, TypeError):
        for key in path[:-1]:
            container = container[key]
        text = container[path[-1]]
        if not isinstance(text, str):
            return
        value = scalar(text.strip())
        if value is not None:
            container[path[-1]] = value


class Faults(Exception):
    """Faults found below some point of the tree, with paths from that point down."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)

    @classmethod
    def of(cls, cause: str, *path: str | int) -> "Faults":
        """An exception with a single fault."""
        return cls([(path, cause)])

    def under(self, *parent: str | int) -> list[Fault]:
        """The faults, with `parent` put before each one's path."""
        return [([*parent, *path], cause) for path, cause in self.faults]


class Refusal(InputError):
    """The error for some faults. It keeps them, for a caller that can mend the tree."""

    faults: Sequence[Fault] = ()


def validated(schema: type[Schema], tree: Node) -> Schema:
    """The tree as an instance of the schema. Raises an `InputError` that lists all faults."""
    try:
        ruleset = schema.model_validate(tree.plain())
    except ValidationError as error:
        raise refusal(tree, faults_of(schema, error)) from None
    if tree.slips:
        raise refusal(tree, [])
    return ruleset


def refusal(tree: Node, faults: Iterable[Fault]) -> Refusal:
    """One error, with a line for each fault met in reading the tree and for each of `faults`."""
    faults = list(faults)
    causes = {tree.complaint(path, cause): cause for path, cause in faults}
    users_causes = {cause for line, cause in causes.items() if not is_shipped(line)}
    reported_places = {_place_in(line) for line in tree.slips}
    lines = list(dict.fromkeys(tree.slips))
    for line, cause in causes.items():
        # One bad setting breaks each shipped scenario too, but only the user's line can be mended.
        if is_shipped(line) and cause in users_causes:
            continue
        if _place_in(line) not in reported_places:  # an unreadable cell is reported only once
            lines.append(line)
    if len(lines) > _FAULTS_SHOWN:
        lines[_FAULTS_SHOWN:] = [f"…and {len(lines) - _FAULTS_SHOWN} more"]
    error = Refusal("\n".join(lines))
    error.faults = faults
    return error


def _place_in(message: str) -> str:
    return message.partition(": ")[0]


def faults_of(schema: type[BaseModel], error: ValidationError) -> Iterator[Fault]:
    """The faults in pydantic's error, reworded for a person who edits the file."""
    for details in error.errors()[:_FAULTS_READ]:
        path = [key for key in details["loc"] if key != "[key]"]
        yield path, _cause(schema, path, details)


def _cause(schema: type[BaseModel], path: Path, details: Mapping[str, Any]) -> str:
    kind = details["type"]
    value = details["input"]
    context = details.get("ctx", {})
    if kind == "extra_forbidden":
        message = unknown("key", path[-1], _keys_at(schema, path[:-1]))
        if value is None:
            message += "; if it is a part of the value before it, put that in quotes"
        return message
    if kind == "missing":
        return "is missing"
    if kind == "literal_error":
        choices = str(context["expected"]).replace(" or ", ", ").replace("'", "").split(", ")
        return f"{shown(value)} is not one of the choices{suggestion(value, choices)}"
    if kind == "too_short":
        return "must not be empty"
    if kind in ("int_type", "float_type"):
        if reason := ambiguity(value):
            return reason
    if kind in ("dict_type", "model_type"):
        if match := _NO_SPACE.match(str(value)):
            return needs_space(match[1], match[2])
    if kind in _WANTED:
        actual = "empty" if value is None else shown(value)
        return f"must be {_WANTED[kind].format(**context)}, not {actual}"
    return str(context.get("error", details["msg"]))


def _keys_at(schema: type[BaseModel], path: Path) -> list[str]:
    """The keys that the record at a path may have."""
    for key in path:
        fields = {field.alias or name: field for name, field in schema.model_fields.items()}
        if key in fields:  # and is not an id or an index
            schema = _schema_in(fields[key].annotation) or schema
    return [field.alias or name for name, field in schema.model_fields.items()]


def _schema_in(annotation: Any) -> type[BaseModel] | None:
    """The first pydantic model in an annotation such as `list[Weapon] | None`."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    for argument in get_args(annotation):
        if schema := _schema_in(argument):
            return schema
    return None
