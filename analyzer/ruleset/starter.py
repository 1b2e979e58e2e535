"""A small ruleset to start from: it extends another, and adds a copy of one of its rosters."""

import itertools
import json
import re
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from analyzer.language import LANGUAGES, _, speaking
from analyzer.ruleset.exporting import rendered
from analyzer.ruleset.files import YAML_SUFFIXES
from analyzer.ruleset.json_schema import editor_schema
from analyzer.ruleset.model.glossary import help_for, title
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.sources import FORMAT, Source
from analyzer.ruleset.yaml.dumping import block, flow

_UNUSUAL_KEYS = ("limit", "options", "tags", "living", "notes")  # an example is better without
_QUESTIONS_SHOWN = 2


def starter_files(source: Source, extends: str, out: Path, lang: str) -> dict[Path, bytes]:
    """The files to write: `out`, and beside a YAML file the schema that it names."""
    whole = source.tree.plain()
    shape = source.shape
    rosters = {_unused_id(whole["rosters"]): _example_roster(whole["rosters"], lang)}
    own = {"format": FORMAT, "game": shape.game, "extends": extends, "rosters": rosters}
    if out.suffix.lower() not in YAML_SUFFIXES:
        return {out: rendered(shape, own, whole, out, lang)}
    schema_file = out.with_name(re.sub(r"[^\w-]", "-", out.stem) + ".schema.json")
    lines = [f"# yaml-language-server: $schema=./{schema_file.name}"]
    with speaking(lang):
        lines += _opening_lines(shape, extends, out.name, lang)
        lines += _roster_lines(shape, rosters, list(whole["rosters"]), lang)
        lines += _closing_comments(shape, whole)
    schema = json.dumps(editor_schema(shape, whole, lang), ensure_ascii=False, indent=1)
    return {out: ("\n".join(lines) + "\n").encode(), schema_file: f"{schema}\n".encode()}


def _unused_id(taken: Collection[str]) -> str:
    id = "my-unit"
    number = 1
    while id in taken:
        number += 1
        id = f"my-unit-{number}"
    return id


def _example_roster(rosters: dict[str, Any], lang: str) -> dict[str, Any]:
    """A copy of the roster that makes the best example, with a new name as its first key."""
    best = _in_language(max(rosters.values(), key=_score_as_example), lang)
    for key in ("name", "builder_id"):
        best.pop(key, None)
    with speaking(lang):
        return {"name": _("My unit"), **best}


def _score_as_example(roster: dict[str, Any]) -> float:
    """A good example shows many keys in few lines, has no unusual key, and has one ability."""
    keys = [key for key in re.findall(r"(\w+): ", flow(roster)) if key not in LANGUAGES]
    unusual_keys = [key for key in _UNUSUAL_KEYS if key in roster]
    abilities = roster.get("abilities", ())
    return len(set(keys)) - len(keys) / 3 - 3 * len(unusual_keys) - 3 * abs(len(abilities) - 1)


def _in_language(value: Any, lang: str) -> Any:
    """A copy of a value, with each text that has several languages cut down to one."""
    if isinstance(value, list):
        return [_in_language(item, lang) for item in value]
    if not isinstance(value, dict):
        return value
    if value and value.keys() <= set(LANGUAGES):
        return value.get(lang) or next(iter(value.values()))
    return {key: _in_language(item, lang) for key, item in value.items()}


def _opening_lines(shape: Shape, extends: str, file_name: str, lang: str) -> Iterator[str]:
    yield "# " + _(
        "Your ruleset. After each edit, check it with: analyzer rosters {file}",
        file=flow(file_name),
    )
    yield "# " + _(
        "Indent with spaces. Anything after a # is a comment. Lengths are in {unit}.",
        unit=title(shape.length_unit, lang),
    )
    yield f"format: {FORMAT}"
    yield f"game: {shape.game}"
    comment = _("Remove this line to play with your own rosters alone.")
    yield f"extends: {flow(extends)}  # {comment}"


def _roster_lines(
    shape: Shape, rosters: dict[str, Any], inherited_ids: list[str], lang: str
) -> Iterator[str]:
    """The section `rosters`, with help beside each key, and comments on inherited rosters."""
    yield ""
    yield "rosters:"
    for id, roster in rosters.items():
        comment = _("The id that commands know it by. Copy this block for each new roster.")
        yield f"  {id}:  # {comment}"
        for line in block(roster, indent=4):
            key = line.partition(":")[0].strip()
            if comment := _help_on(shape, key, lang):
                yield f"{line:<32}  # {comment}"
            else:
                yield line
    yield ""
    yield "  # " + _("An inherited roster can be changed, or removed:")
    yield f"  # {flow(inherited_ids[0])}: {{points: 75}}"
    if len(inherited_ids) > 1:
        yield f"  # {flow(inherited_ids[-1])}: null"


def _help_on(shape: Shape, key: str, lang: str) -> str:
    """A ruleset's own stat may share its name with a key of another game, and mean otherwise."""
    spec = shape.root.fields["rosters"].each.fields.get(key)
    if spec and spec.is_own_stat and key not in ("hp", "move"):
        return spec.help.get(lang, "")
    return help_for(key, lang)


def _closing_comments(shape: Shape, whole: dict[str, Any]) -> Iterator[str]:
    """The usual settings, commented out; and the ids that a roster can refer to."""
    yield ""
    yield "# " + _("The table, and the rules that can be read two ways:")
    for line in block(_usual_settings(whole)):
        yield f"# {line}"
    for key in shape.root.fields["rosters"].each.fields:
        if key != "name" and isinstance(whole.get(key), dict):
            yield ""
            yield "# " + _("The {key} that it can have:", key=key)
            yield from textwrap.wrap(
                ", ".join(id for id, entry in whole[key].items() if _is_played(entry)),
                width=100,
                initial_indent="#   ",
                subsequent_indent="#   ",
                break_on_hyphens=False,
            )


def _is_played(entry: object) -> bool:
    return not (isinstance(entry, dict) and entry.get("modelled") is False)


def _usual_settings(whole: dict[str, Any]) -> dict[str, Any]:
    scenario = whole["scenario"]
    settings = {"scenario": {key: scenario[key] for key in scenario if key in ("turns", "budget")}}
    questions = itertools.islice(whole.get("questions", {}).items(), _QUESTIONS_SHOWN)
    readings = {key: next(iter(question["answers"])) for key, question in questions}
    if readings:
        settings["readings"] = readings
    return settings
