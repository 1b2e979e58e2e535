"""A typed list as a ruleset: its warband, its profiles, and then all the shipped ones."""

import itertools
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.games.blades.data.lists import lines
from analyzer.games.blades.data.lists.glossary import Glossary
from analyzer.games.blades.data.profiles import combat_cost, price_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.ruleset.files import Files
from analyzer.ruleset.sources import Source
from analyzer.ruleset.tree import Node, slug
from analyzer.ruleset.validation import validated

_LONGEST_LINE = 1000
_MOST_LINES = 5000
_LONGEST_ID = 50  # which leaves room for a number


@dataclass
class _Typed:
    title: str = ""
    total: float | None = None
    entries: dict[int, lines.Entry] = field(default_factory=dict)  # by line
    notes: list[str] = field(default_factory=list)


def read_list(path: Path, blades: Source) -> Source:
    """`blades` is the shipped ruleset."""
    typed = _read(path, blades.files)
    ruleset = validated(BladesRuleset, blades.tree)
    glossary = Glossary(ruleset)
    # It takes the place of a shipped warband of its name, which no other roster needs.
    name = _free_id(path.stem, "warband", [k for k, r in ruleset.rosters.items() if not r.models])
    profiles: dict[str, Node] = {}
    counts: dict[str, int] = {}
    for number, entry in typed.entries.items():
        place = f"{path}, line {number}"
        try:
            profile, notes = _profile(entry, ruleset, glossary)
        except lines.Unreadable as error:
            raise InputError(f"{place}: {error}") from None
        typed.notes += [f"line {number}: {note}" for note in notes]
        key = next((key for key, node in profiles.items() if node.plain() == profile), None)
        key = key or _free_id(entry.name, "model", [name, *profiles, *ruleset.rosters])
        profiles.setdefault(key, _tree(profile, place))
        counts[key] = counts.get(key, 0) + entry.count
    warband = {"name": typed.title or name, "models": counts}
    warband_node = _tree(warband | {"typed": typed.total, "notes": typed.notes}, str(path))
    rosters = {name: warband_node} | profiles | blades.tree.entries["rosters"].without(name).entries
    tree = blades.tree.with_child("rosters", Node(rosters, str(path)))
    return replace(blades, name=path.stem, tree=tree.without("name"), path=path)


def _read(path: Path, files: Files) -> _Typed:
    typed, text = _Typed(), files.text(path).split("\n")
    written = [(n, line.strip()) for n, line in enumerate(text, 1) if re.search(r"[^\W_]", line)]
    if len(written) > _MOST_LINES:
        raise InputError(f"{path}: past the limit of {_MOST_LINES} lines a list")
    for number, line in written:
        try:
            if not line.startswith(("#", "//")):
                _read_line(typed, number, re.split(r"\s(?:#\s|//)", line[: _LONGEST_LINE + 1])[0])
        except lines.Unreadable as error:
            raise InputError(f"{path}, line {number}: {shown(line)}: {error}") from None
    if not typed.entries:
        raise InputError(f"{path}: it lists no model; write one a line, like '{lines.EXAMPLE}'")
    return typed


def _read_line(typed: _Typed, number: int, line: str) -> None:
    if len(line) > _LONGEST_LINE:
        raise lines.Unreadable(f"past the limit of {_LONGEST_LINE} characters a line")
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", line):
        raise lines.Unreadable("it holds a control character; save the list as plain text")
    if (total := lines.total_of(line)) is not None:
        typed.total = total[0] if total else typed.total
    elif (entry := lines.entry_of(line)) is not None:
        typed.entries[number] = entry
        _check(entry, sum(entry.count for entry in typed.entries.values()))
    elif typed.entries and (rules := lines.continued_rules(line)) is not None:
        last = max(typed.entries)
        typed.entries[last] = replace(typed.entries[last], rules=typed.entries[last].rules + rules)
    elif line.endswith(":") and (typed.title or typed.entries):
        return  # a heading, such as "Personalities:"
    elif typed.entries:
        raise lines.Unreadable(
            f"it has no Quality and Combat; write a model like '{lines.EXAMPLE}', "
            "and start a remark with #"
        )
    elif typed.title:
        typed.notes.append(f"line {number} is no model, and was skipped: {shown(line)}")
    else:
        typed.title = line.strip(" =*-_:") or line


def _check(entry: lines.Entry, models: int) -> None:
    if not 2 <= entry.quality <= 6:
        raise lines.Unreadable(f"Quality is from 2 to 6, not {entry.quality}")
    if not 0 <= entry.combat <= 6:
        raise lines.Unreadable(f"Combat is from 0 to 6, not {entry.combat}")
    if entry.count < 1:
        raise lines.Unreadable("a count is 1 or more")
    if models > limits.MODELS_A_SIDE:
        raise lines.Unreadable(f"past the limit of {limits.MODELS_A_SIDE} models a side")


def _profile(
    entry: lines.Entry, ruleset: BladesRuleset, glossary: Glossary
) -> tuple[dict[str, Any], list[str]]:
    """As it would be written in a ruleset, and what was guessed at."""
    held = [r for text in re.findall(r"\(([^()]*)\)", entry.name) for r in glossary.rules(text)]
    unmodelled, notes, kind = [], [], None
    for text in entry.rules:
        if rules := glossary.rules(text):
            held += rules
        elif choices := glossary.choices(text):
            raise lines.Unreadable(f"{shown(text)} may be {' or '.join(choices)}; say which")
        elif named := glossary.kind(text):
            kind = named
        elif meant := glossary.misspelt(text):
            held.append(meant)
            notes.append(f"{shown(text)} was read as {ruleset.abilities[meant].name}")
        elif not glossary.is_label(text):
            unmodelled.append(text)
    words = entry.name.split()
    for ending in (" ".join(words[n:]) for n in range(1, len(words))):
        if set(glossary.rules(ending)) - set(held):
            notes.append(f"{shown(ending)} was read as a part of its name, and not as a rule")
            break
    abilities = {name: ruleset.abilities[name] for name in held}
    by_rule = [rule.kind for rule in abilities.values() if rule.kind]
    by_name = list(glossary.kinds_in(entry.name))
    guesses = [k for k in by_name if ruleset.kinds[k].within in by_rule] + by_rule + by_name
    costs = combat_cost(ruleset.formula, entry.combat) + sum(
        r.cost or 0 for r in abilities.values()
    )
    formula = price_of(ruleset.formula, entry.quality, costs)
    right = (formula, formula if entry.each else formula * entry.count)
    wrong = [price for price in entry.prices if price not in right]
    profile = {
        "name": entry.name or f"Q{entry.quality}+ C{entry.combat}",
        "quality": entry.quality,
        "combat": entry.combat,
        "kind": kind or next(iter(guesses), None),
        "abilities": list(abilities),
        "unmodelled": list(dict.fromkeys(unmodelled)),
        "typed": min(wrong) if wrong else float(formula) if entry.prices else None,
    }
    return profile, notes


def _free_id(name: str, fallback: str, taken: Collection[str]) -> str:
    stem = slug(name)[:_LONGEST_ID].strip("-") or fallback
    numbered = (f"{stem}-{n}" for n in itertools.count(2))
    return next(key for key in itertools.chain([stem], numbered) if key not in taken)


def _tree(value: Any, place: str) -> Node:
    if isinstance(value, dict):
        return Node({key: _tree(item, place) for key, item in value.items()}, place)
    if isinstance(value, list):
        return Node([_tree(item, place) for item in value], place)
    return Node(value, place)
