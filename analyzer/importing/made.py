"""The abilities that an import writes itself: forms of other abilities, and spells."""

import math

from analyzer.importing.systems import Written
from analyzer.importing.units import Spell
from analyzer.language import _

_TOKENS = "spell_tokens"  # the counter that a caster fills
_WITHIN = {"buff": 12, "debuff": 18, "mark": 18}


def aura(name: str, calls: list[str]) -> Written:
    return {"text": _("Its whole unit has {ability}.", ability=name), "shares": calls}


def only_in(form: str, name: str, calls: list[str]) -> Written:
    if form == "melee":
        return {"text": _("{ability}, in melee.", ability=name), "if": "melee", "gives": calls}
    return {"text": _("{ability}, in shooting.", ability=name), "if": "not melee", "gives": calls}


def status(name: str, calls: list[str], is_a_mark: bool, lasts: str) -> Written:
    if is_a_mark:
        title = _("marked: {ability}", ability=name)
        return {"name": title, "most": 1, "lasts": lasts, "gives_attackers": calls}
    return {"name": name, "most": 1, "lasts": lasts, "gives": calls}


def blessing(form: str, name: str, counters: Written) -> Written:
    """A free action that gives one unit a status. `form` is buff, debuff or mark."""
    action = {
        "name": name,
        "text": _gift_words(name, form == "mark"),
        "cost": 0,
        "most": 1,
        "target": "friend" if form == "buff" else "enemy",
        "within": _WITHIN[form],
        "effects": [{"whom": "other", "add": dict.fromkeys(counters, 1)}],
    }
    return {"counters": counters, "actions": {form: action}}


def _gift_words(name: str, is_a_mark: bool) -> str:
    if is_a_mark:
        return _("The next attack on the target has {ability}.", ability=name)
    return _("The target has {ability}, once.", ability=name)


def spell_book(counters: Written, actions: Written) -> Written:
    text = _("Each works on a 4+.")
    return {"name": _("Spells"), "text": text, "counters": counters, "actions": actions}


def harmful_spell(spell: Spell, steps: Written) -> Written:
    rules = [f"{rule.name} {rule.value}".strip() for rule in spell.rules]
    text = ", ".join([_("Hits: {n}", n=spell.hits), *rules]) + "."
    effect = {"whom": "other", "do": "wound", "amount": "damage"}
    return _casting(spell, text) | {"steps": steps, "effects": [effect]}


def giving_spell(spell: Spell, cast: str, counters: Written) -> Written:
    effect = {"whom": "other", "if": "cast", "add": dict.fromkeys(counters, 1)}
    casting = _casting(spell, _gift_words(spell.gift, spell.is_a_mark))
    return casting | {"steps": {"cast": cast}, "effects": [effect]}


def _casting(spell: Spell, text: str) -> Written:
    """A spell for several targets is cast on each in turn, for its share of the cost."""
    return {
        "name": spell.name,
        "text": text,
        "cost": 0,
        "most": spell.targets,
        "spend": {_TOKENS: math.ceil(spell.cost / spell.targets)},
        "target": "friend" if spell.is_for_friends else "enemy",
        "within": spell.within,
    }
