"""An ability as a model names it, with its numbers: `nine-lives(3)`, or `{aura: {within: 6}}`."""

import re
from collections.abc import Mapping
from typing import Any

from analyzer.errors import InputError, shown, unknown
from analyzer.ruleset.model.validation import Faults
from analyzer.ruleset.yaml.reading import read_value

_CALL = re.compile(r"\s*([^()]*?)\s*(?:\((.*)\))?\s*", re.DOTALL)


def called(written: object, templates: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """Its id, and the values that are given for its template's `params`."""
    name, by_place, by_name = _call(written)
    if name not in templates:
        raise Faults.of(unknown("ability", name, templates))
    params = templates[name].params
    if len(by_place) > len(params):
        raise Faults.of(f"'{name}' takes {', '.join(params) or 'no numbers'}")
    for key in sorted(by_name.keys() - params.keys()):
        raise Faults.of(unknown(f"parameter of '{name}':", key, params))
    return name, dict(zip(params, by_place, strict=False)) | by_name


def _call(written: object) -> tuple[str, list[Any], dict[str, Any]]:
    if isinstance(written, dict) and len(written) == 1:
        ((name, given),) = written.items()
        if isinstance(given, dict):
            return name, [], given
        return name, [] if given is None else [given], {}
    call = _CALL.fullmatch(written) if isinstance(written, str) and len(written) < 500 else None
    if call is None:
        raise Faults.of(
            f"{shown(written)} is no ability; write it like return-fire or nine-lives(3), "
            "and put it in quotes if it holds a comma"
        )
    if found := re.search(r"(?<![\w.])([0-9]+),([0-9]+)(?![\w.])", call[2] or ""):
        raise Faults.of(
            f"'{found[0]}' may be one number or two; "
            f"write {found[1]}.{found[2]}, or put a space after the comma"
        )
    by_place, by_name = [], {}
    for argument in filter(str.strip, (call[2] or "").split(",")):
        key, _, text = argument.rpartition("=")
        try:
            value = read_value(text, call[1]).plain()
        except InputError as error:
            raise Faults.of(str(error)) from None
        if key:
            by_name[key.strip()] = value
        else:
            by_place.append(value)
    return call[1], by_place, by_name
