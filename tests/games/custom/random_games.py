"""Seeded rulesets within what `plain_player` plays, each with two armies.

What happens in them does not depend on where a unit is deployed.
"""

import random
from dataclasses import dataclass


def ability(when, condition=None, **keys):
    return {"effects": [{"when": when, **({"if": condition} if condition else {}), **keys}]}


REROLLS = {
    "ones": ability("attacking", "hit_roll = 1", reroll="hit_roll"),
    "misses": ability("attacking", "not hits", reroll="hit_roll"),
    "twin": ability("attacking", "not hits", reroll="hits"),
    "keen": ability("attacking", "harm <= 1", reroll="harm"),
    "cruel": ability("attacking", "saved", reroll="saved"),
}
OF_WEAPONS = {
    "quick": {"first": True, **ability("attacking", add={"weapon.skill": -1})},
    "rending": ability("attacking", "hit_roll >= 5", set={"saved": 0}),
    "volley": ability("attacking", "target.models >= 3", add={"weapon.attacks": 1}),
    "finisher": ability("attacking", "target.hp_left = 1", add={"save_roll": -2}),
    "riposte": ability("attacking", "striking_back", add={"harm": 1}),
}
OF_MODELS = {
    "hide": ability("attacked", "harm > 1", add={"harm": -1}),
    "shield": ability("attacked", "not target.mark", add={"target.save": -1}),
    "desperate": ability("attacking", "attacker.percent_left < 100", add={"hit_roll": 2}),
}
AURAS = {
    "banner": ability("attacking", whom="friends", within=100, add={"hit_roll": 1}),
    "ward": ability("attacked", whom="friends", within=100, add={"save_roll": 1}),
    "dread": ability("attacking", whom="enemies", within=5, add={"hit_roll": -1}),
    "curse": ability("attacked", whom="enemies", within=100, add={"harm": 1}),
}
EVENTS = {
    "bloodlust": ability("kill", add={"fury": 1}),
    "vengeance": ability("friend-lost", add={"mark": 1}),
    "taunt": ability("after-attack", "dealt > 0", whom="other", add={"mark": 1}),
    "rage": ability("after-attacked", "lost > 0", add={"fury": 1}),
    "stunned": ability("turn-start", "mark >= 2", do="skip"),
    "bleeding": ability("turn-end", "mark", do="wound", amount=1),
}
# Side B has one of these, so the order of two events at one moment never matters.
ANSWERS = {
    "acid": ability("death", whom="other", do="wound", amount=1),
    "thorns": ability("after-attacked", "lost > 0 and models > 0", whom="other", do="wound", amount=1),
    "cowed": ability("lost-melee", add={"mark": 2}),
}  # fmt: skip
# A counter that nothing adds to is refused, so a roster that never fights has this.
RESTLESS = {"restless": ability("round-end", add={"mark": 1, "fury": 1})}


@dataclass(frozen=True)
class Game:
    rules: dict
    distance: int
    must_be_solved: bool  # it has no events, harm to the attacker, or `add_once`
    attack: tuple[list[str], list[str]]  # the armies for each question
    battle: tuple[list[str], list[str]]


def random_game(seed, dice):
    """With no `dice`, a formula stands for each die, and one playing gives the only outcome."""
    chance = random.Random(seed)
    has_units, has_events, is_melee = (chance.random() < share for share in (0.65, 0.5, 0.4))
    is_duel = is_melee or chance.random() < 0.4

    def some(abilities, share):
        return [id for id in abilities if chance.random() < share]

    def kind(count, is_armed, auras=()):
        weapon = {
            "name": "Arm",
            "range": 0 if is_melee else 100,
            "attacks": chance.choice([1, 2, "d3" if dice else 3]),
            "skill": chance.randint(3, 5),
            "damage": chance.choice([1, 2, "d3" if dice else 3]),
            "abilities": some(OF_WEAPONS, 0.25) + some(REROLLS, 0.3 * dice),
        }
        return {
            "count": count,
            "hp": chance.randint(1, 5) if has_units else chance.randint(3, 10),
            "save": chance.randint(4, 7),
            "abilities": some(OF_MODELS, 0.25) + some(auras, 0.3),
            "weapons": [weapon] * is_armed,
        }

    def roster(is_armed, is_one, answers=()):
        kinds = [kind(1, is_armed, AURAS)]
        if not is_one and chance.random() < 0.75:
            kinds.insert(chance.randint(0, 1), kind(chance.randint(2, 3), is_armed))
        events = [*some(EVENTS, 0.35), *answers] if has_events else []
        return {"points": 60, "abilities": events, "models": kinds}

    answer = [chance.choice(list(ANSWERS))]
    rosters = {
        "a": roster(True, is_duel and not has_units),
        "ally": roster(True, True),
        "b": roster(is_duel, not has_units, answer),
        "reserve": roster(False, False),
        "absent": {"points": 60, "abilities": ["restless"]},
    }
    known = REROLLS | OF_WEAPONS | OF_MODELS | AURAS | EVENTS | ANSWERS | RESTLESS
    rules = {
        "stats": {
            "model": {"move": None, "hp": 1, "save": 7},
            "weapon": {"range": 0, "attacks": 1, "skill": 4, "damage": 1},
        },
        "attack": _attack(chance, dice, hurts_back=not has_units),
        "counters": {"mark": {"most": 2}, "fury": {"most": 2}},
        "rules": {},
        "abilities": {id: known[id] for id in known if repr(id) in repr(rosters)},
        "turn": {"units": has_units, "actions": 1},
        "actions": {"attack": {"attack": "any"}},
        "engagement": {"strike_back": chance.random() < 0.7},
        "scenarios": {"duel": {"turns": 1, "distance": 0 if is_melee else 10}},
        "rosters": rosters,
    }
    attack = chance.sample(["a", "ally"], 2), chance.sample(["b", "reserve"], 2)
    battle = ["a"] if is_duel else ["a", "ally"], ["b"]
    steps, adds_once = rules["attack"]["steps"], "add_once" in rules["attack"]
    must_be_solved = not (has_events or adds_once or "damage_back" in steps)
    return Game(rules, 0 if is_melee else 10, must_be_solved, attack, battle)


def _attack(chance, dice, hurts_back):
    def die(*counts):
        return "d6" if dice else f"({' + '.join(counts)} + {chance.randint(0, 5)}) % 6 + 1"

    steps = {
        "shot": "repeat(weapon.attacks)",
        "hit_roll": die("2 * shot", "target.hp_left"),
        "hits": "hit_roll + target.mark + attacker.fury >= weapon.skill",
    }
    is_nested = chance.random() < 0.5
    if is_nested:
        steps["hit"] = "repeat(hits + (hit_roll >= 6))"
    steps |= {
        "save_roll": die("shot", "attacker.hp_left", "target.hp_left"),
        "saved": "save_roll >= target.save",
        "harm": "weapon.damage",
        "damage": "if(saved, 0, harm)" if is_nested else "if(hits and not saved, harm, 0)",
    }
    if hurts_back and chance.random() < 0.5:
        steps["damage_back"] = "save_roll >= 5"
    attack = {"steps": steps, "excess": chance.choice(["lost", "spills"])}
    status = chance.choice([None, "add", "add", "add_once"])
    return attack | ({status: {"target.mark": "damage > 0"}} if status else {})
