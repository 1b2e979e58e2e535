"""Spells, from the few kinds of sentence in which books describe them."""

import re

from analyzer.importing.army_forge import schema
from analyzer.importing.units import Rule, Spell

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SPELL = re.compile(
    rf"(?:pick|target) (?:up to )?(?P<targets>{'|'.join(_NUMBERS)}|[1-9]) (?P<side>friendly|enemy) "
    r"(?:unit|model)s? within (?P<within>\d{1,3})\W*(?:which )?(?P<effect>[^.]*)",
    re.I,
)
_HITS = re.compile(r"takes? (?P<hits>\d{1,2}) hits?(?: each)?(?: with (?P<rules>.+?))?(?: each)?")
_MARK = re.compile(r"friendly units gets? (?P<gift>.+) against (?:once|next time).*")
_GIFT = re.compile(r"gets? (?P<gift>.+?) (?:once|next time).*")
_RATED = re.compile(r"(.+?) ?\(\+?(\d+)\)")


def spell_of(written: schema.Spell) -> Spell:
    name, cost = written.name.strip(), written.threshold
    sentence = _SPELL.match(" ".join(written.effect.split()))
    if sentence is None:
        return Spell(name, cost)
    targets = _NUMBERS.get(sentence["targets"].lower()) or int(sentence["targets"])
    aim = (name, cost, targets, sentence["side"].lower() == "friendly", int(sentence["within"]))
    if hits := _HITS.fullmatch(sentence["effect"]):
        rules = filter(None, re.split(r", (?:and )?| and ", hits["rules"] or ""))
        return Spell(*aim, hits=int(hits["hits"]), rules=tuple(map(_rule_in, rules)))
    if mark := _MARK.fullmatch(sentence["effect"]):
        return Spell(*aim, gift=mark["gift"], is_a_mark=True)
    if gift := _GIFT.fullmatch(sentence["effect"]):
        return Spell(*aim, gift=gift["gift"])
    return Spell(name, cost)


def _rule_in(words: str) -> Rule:
    rated = _RATED.fullmatch(words)
    return Rule(rated[1], rated[2]) if rated else Rule(words)
