"""A small ruleset to start from: it extends another, and adds a copy of one of its rosters."""

import itertools
import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from analyzer.ruleset.exporting import rendered
from analyzer.ruleset.files import YAML_SUFFIXES
from analyzer.ruleset.json_schema import editor_schema
from analyzer.ruleset.model.glossary import explained, title
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.sources import FORMAT, Source
from analyzer.ruleset.yaml.dumping import block, flow

_WORDS = {
    "en": {
        "name": "My unit",
        "opening": "Your ruleset. After each edit, check it with: analyzer rosters {file}\n"
        "Indent with spaces. Anything after a # is a comment. Lengths are in {unit}.",
        "id": "The id that commands know it by. Copy this block for each new roster.",
        "change": "An inherited roster can be changed, or removed:",
        "extends": "Remove this line to play with your own rosters alone.",
        "settings": "The table, and the rules that can be read two ways:",
        "known": "The {key} that it can have:",
    },
    "ru": {
        "name": "Мой отряд",
        "opening": "Ваш набор правил. После каждой правки проверяйте его: analyzer rosters {file}\n"
        "Отступы делайте пробелами. Всё после # — комментарий. Единица длины: {unit}.",
        "id": "Код отряда для команд. Скопируйте этот блок для каждого нового отряда.",
        "change": "Унаследованный отряд можно изменить или убрать:",
        "extends": "Уберите эту строку, чтобы играть только своими отрядами.",
        "settings": "Стол и правила, которые можно понять двояко:",
        "known": "Что можно указать в {key}:",
    },
}


def starter(source: Source, extends: str, out: Path, lang: str) -> dict[Path, bytes]:
    """The files to write: `out`, and beside YAML the schema that it names."""
    whole = source.tree.plain()
    shape = source.shape
    ids = ("my-unit" if n == 1 else f"my-unit-{n}" for n in itertools.count(1))
    name = next(name for name in ids if name not in whole["rosters"])
    example = _in_language(max(whole["rosters"].values(), key=_worth_as_example), lang)
    example = {"name": None} | example | {"name": _WORDS[lang]["name"]}
    own = {"format": FORMAT, "game": shape.game, "extends": extends, "rosters": {name: example}}
    if out.suffix.lower() not in YAML_SUFFIXES:
        return {out: rendered(shape, own, whole, out, lang)}
    schema = out.with_name(re.sub(r"[^\w-]", "-", out.stem) + ".schema.json")
    lines = [f"# yaml-language-server: $schema=./{schema.name}"]
    lines += _commented(shape, own, whole, out.name, lang)
    described = json.dumps(editor_schema(shape, whole, lang), ensure_ascii=False, indent=1)
    return {out: ("\n".join(lines) + "\n").encode(), schema: f"{described}\n".encode()}


def _worth_as_example(roster: dict[str, Any]) -> float:
    """It shows many keys in few lines, and nothing that only one roster would have."""
    keys = [key for key in re.findall(r"(\w+): ", flow(roster)) if key not in ("en", "ru")]
    odd = sum(key in roster for key in ("limit", "options", "tags", "living", "notes"))
    return len(set(keys)) - len(keys) / 3 - 3 * odd - 3 * abs(len(roster.get("abilities", ())) - 1)


def _in_language(value: Any, lang: str) -> Any:
    if isinstance(value, list):
        return [_in_language(item, lang) for item in value]
    if not isinstance(value, dict):
        return value
    if value and value.keys() <= {"en", "ru"}:
        return value.get(lang) or next(iter(value.values()))
    return {key: _in_language(item, lang) for key, item in value.items()}


def _commented(
    shape: Shape, own: dict[str, Any], whole: dict[str, Any], file: str, lang: str
) -> Iterator[str]:
    words = _WORDS[lang]
    opening = words["opening"].format(file=flow(file), unit=title(shape.length_unit, lang))
    yield from (f"# {line}" for line in opening.split("\n"))
    yield f"format: {FORMAT}"
    yield f"game: {shape.game}"
    yield f"extends: {flow(own['extends'])}  # {words['extends']}"
    ((name, example),) = own["rosters"].items()
    yield from ("", "rosters:", f"  {name}:  # {words['id']}")
    for line in block(example, 4):
        note = explained(line.partition(":")[0].strip(), lang)
        yield f"{line:<32}  # {note}" if note else line
    first, *_, last = [*whole["rosters"]] * 2
    yield from ("", f"  # {words['change']}", f"  # {flow(first)}: {{points: 75}}")
    if first != last:
        yield f"  # {flow(last)}: null"
    yield from ("", f"# {words['settings']}")
    yield from (f"# {line}" for line in block(_usual_settings(whole)))
    for key in shape.root.fields["rosters"].each.fields:
        if key != "name" and isinstance(whole.get(key), dict):
            yield from ("", f"# {words['known'].format(key=key)}")
            yield from textwrap.wrap(
                ", ".join(whole[key]), 100, initial_indent="#   ", subsequent_indent="#   ",
                break_on_hyphens=False,
            )  # fmt: skip


def _usual_settings(whole: dict[str, Any]) -> dict[str, Any]:
    questions = itertools.islice(whole.get("questions", {}).items(), 2)
    readings = {key: next(iter(question["answers"])) for key, question in questions}
    scenario = {k: v for k, v in whole["scenario"].items() if k in ("turns", "budget")}
    return {"scenario": scenario} | ({"readings": readings} if readings else {})
