"""A typed list as a ruleset: its warband, its profiles, and then all the shipped ones."""

import itertools
import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, shown
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.lists.layout import Entry, read_layout
from analyzer.games.blades.data.lists.lines import Unreadable, split_rules
from analyzer.games.blades.data.profiles import combat_cost, price_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.ruleset.model.tree import Node, slug
from analyzer.ruleset.model.validation import validated
from analyzer.ruleset.sources import Source

_LEAST_LIKELY_PRICE = 10  # a smaller number in brackets is usually a count
_LONGEST_ID = 50  # which leaves room for a number


@dataclass
class _Held:
    """What the words after a model's stats come to."""

    rules: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    kind: str | None = None
    prey: str | None = None
    notes: list[str] = field(default_factory=list)


def read_list(path: Path, blades: Source) -> Source:
    """`blades` is the shipped ruleset."""
    rosters = blades.tree.entries["rosters"]
    # It takes the place of a shipped warband of its name, which no other roster needs.
    name = slug(path.stem)
    if rosters.get(name, "models"):
        blades = replace(blades, tree=blades.tree.with_child("rosters", rosters.without(name)))
    tree = with_list(path, blades).tree
    return replace(blades, name=path.stem, tree=tree.without("name"), path=path)


def with_list(path: Path, source: Source) -> Source:
    """The ruleset with the list's warband as its first roster, and then the list's profiles."""
    glossary = Glossary(validated(BladesRuleset, source.tree))
    typed = read_layout(path, source.files.text(path), glossary)
    others = source.tree.entries["rosters"].entries
    name = _free_id(path.stem, "warband", others)
    profiles: dict[str, Node] = {}
    counts: dict[str, int] = {}
    for entry in typed.entries:
        place = f"{path}, line {entry.line}"
        try:
            profile, count, notes = _profile(entry, glossary)
        except Unreadable as error:
            raise InputError(f"{place}: {error}") from None
        typed.notes += [f"line {entry.line}: {note}" for note in notes]
        key = next((key for key, node in profiles.items() if node.plain() == profile), None)
        key = key or _free_id(entry.name, "model", [name, *profiles, *others])
        profiles.setdefault(key, _tree(profile, place))
        counts[key] = counts.get(key, 0) + count
    warband = {"name": typed.title or name, "models": counts}
    warband_node = _tree(warband | {"typed": typed.total, "notes": typed.notes}, str(path))
    rosters = Node({name: warband_node} | profiles | others, str(path))
    return replace(source, tree=source.tree.with_child("rosters", rosters))


def _profile(entry: Entry, glossary: Glossary) -> tuple[dict[str, Any], int, list[str]]:
    """As it would be written in a ruleset, how many there are, and what was guessed at."""
    ruleset, held = glossary.ruleset, _Held()
    for bracketed in re.findall(r"\(([^()]*)\)", entry.name):
        held.rules += [rule for text in split_rules(bracketed) for rule in glossary.rules(text)]
    names = [entry.name]
    for text in entry.asides:
        if glossary.rules(text) or glossary.misspelt(text) or glossary.choices(text):
            _read_rule(text, glossary, held)
        elif not glossary.is_label(text):
            names.append(text)
    name = ", ".join(filter(None, names))
    for text in entry.rules:
        _read_rule(text, glossary, held)
    rules = list(dict.fromkeys(held.rules))

    costs = combat_cost(ruleset.formula, entry.combat)
    costs += sum(glossary.known[rule].cost or 0 for rule in rules)
    formula = price_of(ruleset.formula, entry.quality, costs)
    if entry.bracketed and entry.bracketed != formula:
        others = [price for price in entry.prices if price != entry.bracketed]
        if entry.bracketed < min(_LEAST_LIKELY_PRICE, formula / 2) or formula in others:
            held.notes.append(f"({entry.bracketed}) was read as a count, and not as a price")
            entry = replace(entry, count=entry.bracketed, prices=others)
    right = (formula, formula if entry.each else formula * entry.count)
    wrong = [price for price in entry.prices if price not in right]
    if wrong or not entry.prices:  # a right price shows that no rule was missed
        held.notes += _rule_in_name(name, rules, glossary)
    profile = {
        "name": name or f"Q{entry.quality}+ C{entry.combat}",
        "quality": entry.quality,
        "combat": entry.combat,
        "kind": held.kind or _guessed_kind(name, rules, glossary),
        "prey": held.prey,
        "abilities": rules,
        "unmodelled": list(dict.fromkeys(held.unknown)),
        "typed": min(wrong) if wrong else float(formula) if entry.prices else None,
    }
    return profile, entry.count, held.notes


def _read_rule(text: str, glossary: Glossary, held: _Held) -> None:
    reading = glossary.read(text)
    # Poison Immunity is no Poison, but two known names show that the commas were left out.
    if reading.rules and (not reading.unknown or len(reading.rules) > 1):
        held.rules += reading.rules
        played = [glossary.ruleset.abilities.get(rule) for rule in reading.rules]
        is_lethal = any(rule and "lethal" in rule.gives for rule in played)
        for detail in reading.details:
            if is_lethal and (prey := glossary.prey(detail)):
                held.prey = prey
            else:
                held.notes.append(f"{shown(detail)} was read as a detail, and not as a rule")
        for unknown in reading.unknown:
            _read_rule(unknown, glossary, held)
    elif choices := glossary.choices(text):
        raise Unreadable(f"{shown(text)} may be {' or '.join(choices)}; say which")
    elif kind := glossary.kind(text):
        held.kind = kind
    elif meant := glossary.misspelt(text):
        held.rules.append(meant)
        held.notes.append(f"{shown(text)} was read as {glossary.known[meant].name}")
    elif not glossary.is_label(text):
        held.unknown.append(text)


def _rule_in_name(name: str, held: list[str], glossary: Glossary) -> list[str]:
    words = name.split()
    for ending in (" ".join(words[n:]) for n in range(1, len(words))):
        if set(glossary.rules(ending)) - set(held):
            return [f"{shown(ending)} was read as a part of its name, and not as a rule"]
    return []


def _guessed_kind(name: str, held: list[str], glossary: Glossary) -> str | None:
    ruleset = glossary.ruleset
    played = [ruleset.abilities[rule] for rule in held if rule in ruleset.abilities]
    by_rule = [rule.kind for rule in played if rule.kind]
    by_name = list(glossary.kinds_in(name))
    narrower = [kind for kind in by_name if ruleset.kinds[kind].within in by_rule]
    return next(iter(narrower + by_rule + by_name), None)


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
