"""A typed list as a ruleset: its warband, its profiles, and then all the shipped ones."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from analyzer.errors import InputError, shown
from analyzer.games.blades.data.glossary import Glossary, Reading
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
class _Traits:
    """What the words round a model's stats were read as."""

    rules: list[str] = field(default_factory=list)  # the ids of its special rules
    unknown: list[str] = field(default_factory=list)  # words that name no rule
    kind: str | None = None
    prey: str | None = None
    notes: list[str] = field(default_factory=list)  # what was guessed at, to tell the player


def read_list(path: Path, blades: Source) -> Source:
    """A typed list as a source of its own, on top of `blades`, the shipped ruleset."""
    rosters = blades.tree.entries["rosters"]
    # The list replaces a shipped warband of the same name. No other roster refers to a warband.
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
        same = [key for key, node in profiles.items() if node.plain() == profile]
        if same:
            key = same[0]
        else:
            key = _free_id(entry.name, "model", [name, *profiles, *others])
            profiles[key] = _tree(profile, place)
        counts[key] = counts.get(key, 0) + count
    warband = {"name": typed.title or name, "models": counts}
    warband_node = _tree(warband | {"typed": typed.total, "notes": typed.notes}, str(path))
    rosters = Node({name: warband_node} | profiles | others, str(path))
    return replace(source, tree=source.tree.with_child("rosters", rosters))


def _profile(entry: Entry, glossary: Glossary) -> tuple[dict[str, Any], int, list[str]]:
    """The entry as a ruleset would write it, its number of models, and notes on any guesses."""
    ruleset = glossary.ruleset
    name, traits = _read_name_and_traits(entry, glossary)
    rules = list(dict.fromkeys(traits.rules))
    costs = combat_cost(ruleset.formula, entry.combat)
    costs += sum(glossary.known[rule].cost or 0 for rule in rules)
    formula = price_of(ruleset.formula, entry.quality, costs)

    if entry.bracketed and entry.bracketed != formula:
        others = [price for price in entry.prices if price != entry.bracketed]
        if entry.bracketed < min(_LEAST_LIKELY_PRICE, formula / 2) or formula in others:
            traits.notes.append(f"({entry.bracketed}) was read as a count, and not as a price")
            entry = replace(entry, count=entry.bracketed, prices=others)
    typed_price = _typed_price(entry, formula)
    if typed_price != formula:  # a right price shows that no rule was missed
        traits.notes += _rule_in_name(name, rules, glossary)
    profile = {
        "name": name or f"Q{entry.quality}+ C{entry.combat}",
        "quality": entry.quality,
        "combat": entry.combat,
        "kind": traits.kind or _guessed_kind(name, rules, glossary),
        "prey": traits.prey,
        "abilities": rules,
        "unmodelled": list(dict.fromkeys(traits.unknown)),
        "typed": typed_price,
    }
    return profile, entry.count, traits.notes


def _read_name_and_traits(entry: Entry, glossary: Glossary) -> tuple[str, _Traits]:
    """Sort an entry's words into those of its name, and those that give its rules and kind."""
    traits = _Traits()
    for bracketed in re.findall(r"\(([^()]*)\)", entry.name):
        for text in split_rules(bracketed):
            traits.rules += glossary.rules(text)
    names = [entry.name]
    for text in entry.asides:
        if glossary.rules(text) or glossary.misspelt(text) or glossary.choices(text):
            _read_rule(text, glossary, traits)
        elif not glossary.is_label(text):
            names.append(text)
    for text in entry.rules:
        _read_rule(text, glossary, traits)
    return ", ".join(name for name in names if name), traits


def _typed_price(entry: Entry, formula: int) -> float | None:
    """The player's price for one model: the lowest that is wrong, or else the formula's.

    Returns None if the player gave no price.
    """
    if not entry.prices:
        return None
    right = [formula]
    if not entry.is_price_per_model:
        right.append(formula * entry.count)
    wrong = [price for price in entry.prices if price not in right]
    return min(wrong, default=float(formula))


def _read_rule(text: str, glossary: Glossary, traits: _Traits) -> None:
    """Add what one item of a model's list of rules means to its `traits`."""
    reading = glossary.read(text)
    # Poison Immunity is no Poison, but two known names show that the commas were left out.
    if reading.rules and (not reading.unknown or len(reading.rules) > 1):
        _add_reading(reading, glossary, traits)
        return
    choices = glossary.choices(text)
    if choices:
        raise Unreadable(f"{shown(text)} may be {' or '.join(choices)}; say which")
    kind = glossary.kind(text)
    if kind:
        traits.kind = kind
        return
    meant = glossary.misspelt(text)
    if meant:
        traits.rules.append(meant)
        traits.notes.append(f"{shown(text)} was read as {glossary.known[meant].name}")
    elif not glossary.is_label(text):
        traits.unknown.append(text)


def _add_reading(reading: Reading, glossary: Glossary, traits: _Traits) -> None:
    """Add the rules of a reading to `traits`. A detail of a Lethal rule may name its prey."""
    traits.rules += reading.rules
    played = [glossary.ruleset.abilities.get(rule) for rule in reading.rules]
    is_lethal = any(rule and "lethal" in rule.gives for rule in played)
    for detail in reading.details:
        prey = glossary.prey(detail) if is_lethal else None
        if prey:
            traits.prey = prey
        else:
            traits.notes.append(f"{shown(detail)} was read as a detail, and not as a rule")
    for unknown in reading.unknown:
        _read_rule(unknown, glossary, traits)


def _rule_in_name(name: str, rule_ids: list[str], glossary: Glossary) -> list[str]:
    """A note if the model's name ends in a rule that is not among its `rule_ids`."""
    words = name.split()
    for start in range(1, len(words)):
        ending = " ".join(words[start:])
        if set(glossary.rules(ending)) - set(rule_ids):
            return [f"{shown(ending)} was read as a part of its name, and not as a rule"]
    return []


def _guessed_kind(name: str, rule_ids: list[str], glossary: Glossary) -> str | None:
    """The kind that a model's rules or name suggest, if any.

    Its rules outrank its name, unless the name narrows the kind that a rule gives.
    """
    ruleset = glossary.ruleset
    played = [ruleset.abilities[rule] for rule in rule_ids if rule in ruleset.abilities]
    by_rule = [rule.kind for rule in played if rule.kind]
    by_name = list(glossary.kinds_in(name))
    narrower = [kind for kind in by_name if ruleset.kinds[kind].within in by_rule]
    guesses = narrower + by_rule + by_name
    if not guesses:
        return None
    return guesses[0]


def _free_id(name: str, fallback: str, taken: Collection[str]) -> str:
    """An id made from the name, or else from `fallback`, and numbered if it is already taken."""
    stem = slug(name)[:_LONGEST_ID].strip("-") or fallback
    key = stem
    number = 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key


def _tree(value: Any, place: str) -> Node:
    """Plain data as a tree, all of whose nodes come from `place`."""
    if isinstance(value, dict):
        return Node({key: _tree(item, place) for key, item in value.items()}, place)
    if isinstance(value, list):
        return Node([_tree(item, place) for item in value], place)
    return Node(value, place)
