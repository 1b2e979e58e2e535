"""Whom a leader may join, from the list in its ability's text."""

import re
from collections.abc import Iterable
from dataclasses import replace

from analyzer.importing.battlescribe.rules import distinct
from analyzer.importing.battlescribe.selections import Selection
from analyzer.importing.units import Rule, Unit


def leader_text(unit: Selection) -> str:
    return "\n".join(
        text
        for each in unit.walk()
        for profile in each.profiles
        if profile.name.lower() == "leader" and profile.type != "rule"
        for _title, text in profile.cells
        if "attached" in text.lower()
    )


def _letters(name: str) -> str:
    return re.sub(r"\[.*?\]|\W", "", name.lower()).removesuffix("s")


def keys_by_name(units: Iterable[Unit]) -> dict[str, list[str]]:
    """The keys of the units, by each name that a leader's text may call them."""
    keys: dict[str, list[str]] = {}
    for unit in units:
        for name in dict.fromkeys(map(_letters, (unit.name, *unit.keywords))):
            keys.setdefault(name, []).append(unit.key)
    return keys


def as_leader(unit: Unit, text: str, names: dict[str, list[str]]) -> Unit:
    if not text:
        return unit
    listed = [_letters(part) for part in re.split(r"[\n,;:.■•▪]|\s-\s", text)]
    joins = [key for name in listed if name for key in names.get(name, []) if key != unit.key]
    return replace(
        unit,
        rules=distinct([*unit.rules, Rule("Leader")]),
        joins=tuple(dict.fromkeys(joins)),
    )
