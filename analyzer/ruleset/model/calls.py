"""An ability as a model names it, with its numbers: `nine-lives(3)`, or `{aura: {within: 6}}`."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.model.validation import Faults
from analyzer.ruleset.yaml.reading import read_value

_CALL = re.compile(r"\s*([^()]*?)\s*(?:\((.*)\))?\s*", re.DOTALL)  # a name, and any arguments
_COMMA_BETWEEN_DIGITS = re.compile(r"(?<![\w.])([0-9]+),([0-9]+)(?![\w.])")
_LONGEST_CALL = 500  # characters


class _Call(NamedTuple):
    name: str
    positional: list[Any]
    named: dict[str, Any]


def parse_ability(written: object, templates: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The id of the ability that is written, and the values given for its template's `params`."""
    name, positional, named = _parse_call(written)
    if name not in templates:
        raise Faults.of(unknown("ability", name, templates))
    params = templates[name].params
    if len(positional) > len(params):
        raise Faults.of(f"'{name}' takes {', '.join(params) or 'no numbers'}")
    unknown_params = named.keys() - params.keys()
    if unknown_params:
        raise Faults.of(unknown(f"parameter of '{name}':", min(unknown_params), params))
    return name, dict(zip(params, positional, strict=False)) | named


def _parse_call(written: object) -> _Call:
    if isinstance(written, dict) and len(written) == 1:
        ((name, argument),) = written.items()
        if isinstance(argument, dict):
            return _Call(name, [], argument)
        if argument is None:
            return _Call(name, [], {})
        return _Call(name, [argument], {})
    if isinstance(written, str) and len(written) < _LONGEST_CALL:
        if match := _CALL.fullmatch(written):
            return _parse_arguments(match[1], match[2] or "")
    raise Faults.of(
        f"{shown(written)} is no ability; write it like return-fire or nine-lives(3), "
        "and put it in quotes if it holds a comma"
    )


def _parse_arguments(name: str, arguments: str) -> _Call:
    """Reads the text between a call's brackets, such as `3, within=6`."""
    if ambiguous := _COMMA_BETWEEN_DIGITS.search(arguments):
        raise Faults.of(
            f"'{ambiguous[0]}' may be one number or two; "
            f"write {ambiguous[1]}.{ambiguous[2]}, or put a space after the comma"
        )
    call = _Call(name, [], {})
    for argument in arguments.split(","):
        if not argument.strip():
            continue
        key, _equals, text = argument.rpartition("=")
        try:
            value = read_value(text, name).plain()
        except InputError as error:
            raise Faults.of(str(error)) from None
        if key:
            call.named[key.strip()] = value
        else:
            call.positional.append(value)
    return call
