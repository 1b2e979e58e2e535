"""Plays a ruleset's attacks and events from its YAML, sharing only the parser with the product.

It has no table: friends stand together, and the two sides are one distance apart. A model has at
most one weapon, abilities have no parameters or steps, and a step reads only those above it.
"""

import functools
import operator
from collections import deque
from dataclasses import dataclass, field

from analyzer.dice.expressions import Call, Throw
from analyzer.dice.parsing import parse

FUNCTIONS = {
    "+": lambda *terms: sum(terms),
    "-": operator.neg,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
    "and": lambda *tests: all(tests),
    "or": lambda *tests: any(tests),
    "not": operator.not_,
    "min": min,
    "max": max,
    "if": lambda test, yes, no: yes if test else no,
    "repeat": lambda times: times,
}
MELEE_RANGE = 2


class Formula:
    """Called with a function that gives a name's value, and one that rolls a die."""

    def __init__(self, text):
        self.names, self.has_dice = [], False
        self.repeats = text.startswith("repeat(")
        self.value = self._built(parse(text, formula=True))

    def _built(self, part):
        if isinstance(part, str):
            self.names.append(part)
            return lambda read, roll: read(part)
        if isinstance(part, Throw):
            assert part == Throw(part.count, part.sides), "only plain dice"
            self.has_dice = True
            return lambda read, roll: sum(roll(part.sides) for _ in range(part.count))
        if isinstance(part, Call):
            function, arguments = FUNCTIONS[part.function], [*map(self._built, part.arguments)]
            return lambda read, roll: function(*[each(read, roll) for each in arguments])
        return lambda read, roll: part


@functools.cache
def formula(text):
    return Formula(str(text))


@dataclass(eq=False)
class Model:
    stats: dict
    abilities: list
    weapon: dict | None
    hp: int


@dataclass(eq=False)
class Unit:
    side: int
    models: list  # the living, in the order that they are hit
    model_points: float
    counters: dict
    everyone: list = field(init=False)
    skips: bool = False

    def __post_init__(self):
        self.everyone = list(self.models)

    @property
    def hp(self):
        return sum(model.hp for model in self.models)

    @property
    def hp_lost(self):
        return sum(model.stats["hp"] - model.hp for model in self.everyone)

    @property
    def points_lost(self):
        return self.model_points * sum(1 - m.hp / m.stats["hp"] for m in self.everyone)

    def size(self):
        first, count = self.everyone[0], len(self.everyone)
        left = first.hp / first.stats["hp"] if count == 1 else len(self.models) / count
        return {"models": len(self.models), "percent_left": 100 * left}


class Player:
    def __init__(self, rules, a, b, distance, random):
        """`a` and `b` are lists of rosters' ids."""
        self.rules, self.distance, self.queue = rules, distance, deque()
        self.roll = lambda sides: int(random.random() * sides) + 1
        self.sides = [
            [u for id in ids for u in self._muster(id, s)] for s, ids in enumerate((a, b))
        ]

    def _muster(self, id, side):
        roster, stats, models = self.rules["rosters"][id], self.rules["stats"], []
        for kind in sorted(roster["models"], key=lambda kind: -kind["count"]):
            own = {name: (roster | kind).get(name, usual) for name, usual in stats["model"].items()}
            abilities = roster.get("abilities", []) + kind.get("abilities", [])
            (weapon,) = [stats["weapon"] | weapon for weapon in kind.get("weapons", [])] or [None]
            models += [Model(own, abilities, weapon, own["hp"]) for _ in range(kind["count"])]
        groups = [models] if self.rules["turn"]["units"] else [[model] for model in models]
        points = roster["points"] / len(models)
        return [Unit(side, g, points, dict.fromkeys(self.rules["counters"], 0)) for g in groups]

    def standing(self, side):
        return [unit for unit in self.sides[side] if unit.models]

    def attack_command(self):
        """As `attack A B`. Returns the HP that B has lost."""
        for unit in self.sides[0]:
            if unit.models and self.standing(1):
                self.fight(unit, self.standing(1)[0], in_battle=False)
        return sum(unit.hp_lost for unit in self.sides[1])

    def one_round(self, side):
        """`side` starts, and each unit attacks the first enemy. Returns each side's points lost."""
        waiting = [list(units) for units in self.sides]
        while self.standing(0) and self.standing(1):
            waiting = [[unit for unit in units if unit.models] for units in waiting]
            if not any(waiting):
                break
            if waiting[side]:
                self._take_turn(waiting[side].pop(0))
            side = 1 - side
        return [sum(unit.points_lost for unit in units) for units in self.sides]

    def _take_turn(self, unit):
        self.happen("turn-start", unit)
        if not unit.skips:
            self.fight(unit, self.standing(1 - unit.side)[0], in_battle=True)
        if unit.models and self.standing(1 - unit.side):
            self.happen("turn-end", unit)

    def fight(self, unit, foe, in_battle):
        if not is_armed(unit):
            return
        is_melee, hp = self.distance <= MELEE_RANGE, {unit: unit.hp, foe: foe.hp}
        pairs = [(unit, foe)]
        self._strike(unit, foe, is_back=False)
        if in_battle and is_melee and self.rules["engagement"]["strike_back"]:
            if unit.models and is_armed(foe):
                pairs.append((foe, unit))
                self._strike(foe, unit, is_back=True)
        lost = {each: before - each.hp for each, before in hp.items()}
        for one, other in pairs:
            self.happen("after-attack", one, other, lost=lost[one], dealt=lost[other])
            self.happen("after-attacked", other, one, lost=lost[other], dealt=lost[one])
        if in_battle and is_melee and unit.models and foe.models and lost[unit] != lost[foe]:
            winner, loser = sorted(lost, key=lost.get)
            self.happen("lost-melee", loser, winner, lost=lost[loser], dealt=lost[winner])

    def _strike(self, unit, foe, is_back):
        facts = {"distance": self.distance, "melee": self.distance <= MELEE_RANGE}
        facts["striking_back"] = is_back
        for role, each in (("attacker", unit), ("target", foe)):
            facts |= {f"{role}.{name}": value for name, value in each.size().items()}
        armed, once = [model for model in unit.models if model.weapon], {}
        for model in sorted(armed, key=lambda model: not self._goes_first(model.weapon)):
            Attack(self, unit, model, foe, facts, once).run(list(self.rules["attack"]["steps"]), {})
        for (whom, counter), amount in once.items():
            self.count(whom, counter, amount)
        self._resolve()

    def _goes_first(self, weapon):
        return any(self.rules["abilities"][id].get("first") for id in weapon.get("abilities", []))

    def effects_of(self, abilities):
        """With those of the rules. An ability that is held twice counts once."""
        held = [self.rules["abilities"][id] for id in dict.fromkeys(abilities)]
        return [
            e for each in (*self.rules["rules"].values(), *held) for e in each.get("effects", [])
        ]

    def effects_on(self, unit, abilities, when):
        """A model's own, and the auras that reach its unit."""
        found = [effect for effect in self.effects_of(abilities) if "whom" not in effect]
        for whom, side, gap in (
            ("friends", unit.side, 0),
            ("enemies", 1 - unit.side, self.distance),
        ):
            held = [id for each in self.standing(side) for m in each.models for id in m.abilities]
            found += [
                e for e in self.effects_of(held) if e.get("whom") == whom and gap <= e["within"]
            ]
        return [effect for effect in found if effect["when"] == when]

    def count(self, unit, counter, amount):
        most = self.rules["counters"][counter]["most"]
        unit.counters[counter] = min(max(unit.counters[counter] + amount, 0), most)

    def wound(self, unit, damage, killer):
        while damage > 0 and unit.models:
            model = unit.models[0]
            taken = min(damage, model.hp)
            model.hp -= taken
            damage = damage - taken if self.rules["attack"]["excess"] == "spills" else 0
            if model.hp == 0:
                self._bury(unit, killer)

    def _bury(self, unit, killer):
        self.queue.append(("death", unit, killer, [unit.models.pop(0)], {}))
        if killer and killer.side != unit.side:
            self.queue.append(("kill", killer, unit, None, {}))
        if not unit.models:
            self.queue += [("friend-lost", u, None, None, {}) for u in self.standing(unit.side)]

    def happen(self, event, unit, other=None, **facts):
        self.queue.append((event, unit, other, None, facts))
        self._resolve()

    def _resolve(self):
        while self.queue:
            event, unit, other, models, facts = self.queue.popleft()
            held = [
                id for model in models or unit.models or unit.everyone for id in model.abilities
            ]
            for effect in self.effects_of(held):
                if effect["when"] == event:
                    self._carry_out(effect, unit, other, facts | unit.size() | unit.counters)

    def _carry_out(self, effect, unit, other, known):
        def value(text):
            return formula(text).value(known.__getitem__, self.roll)

        if not value(effect.get("if", 1)):
            return
        whom = {"self": unit, "other": other}[effect.get("whom", "self")]
        if not whom:
            return
        for counter, amount in effect.get("add", {}).items():
            self.count(whom, counter, value(amount))
        if effect.get("do") == "wound":
            self.wound(whom, value(effect["amount"]), None if whom is unit else unit)
        whom.skips |= effect.get("do") == "skip"


def is_armed(unit):
    return any(model.weapon for model in unit.models)


class Attack:
    """One model's. `values` has the steps and stats that are worked out so far."""

    def __init__(self, player, unit, model, foe, facts, once):
        self.player, self.model, self.facts, self.once = player, model, facts, once
        self.units = {"attacker": unit, "target": foe}
        self.written, self.target = player.rules["attack"], None
        self.raw = {}  # each value before anything is set or added

    def run(self, steps, above):
        """One pass through these steps, down to a repeat or to the end of a blow."""
        if not all(unit.models for unit in self.units.values()):
            return
        self._face_the_next_model()
        values, rerolled = dict(above), set()
        for n, step in enumerate(steps):
            stats = [name for name in self._reads(step) if self._is_stat(name)]
            for name in (*(stat for stat in stats if stat not in values), step):
                self._work_out(name, values)
            self._reroll_after(step, values, list(values)[len(above) :], rerolled)
            if self._formula_of(step).repeats:
                for count in range(1, values[step] + 1):
                    self.run(steps[n + 1 :], values | {step: count})
                return
        self._land(values)

    def _face_the_next_model(self):
        unit, foe = self.units.values()
        if self.target is not foe.models[0]:
            self.target = foe.models[0]
            ours = self.model.abilities + self.model.weapon.get("abilities", [])
            self.effects = self.player.effects_on(unit, ours, "attacking")
            self.effects += self.player.effects_on(foe, self.target.abilities, "attacked")
            self.stats = {"attacker": self.model.stats, "target": self.target.stats}
            self.stats["weapon"] = self.model.weapon

    def _is_stat(self, name):
        role, _dot, word = name.partition(".")
        return word in self.stats.get(role, ())

    def _formula_of(self, name):
        role, _dot, word = name.partition(".")
        return formula(self.stats[role][word] if word else self.written["steps"][name])

    def _reads(self, name):
        return self._formula_of(name).names

    def _value(self, text, values):
        return formula(text).value(functools.partial(self._read, values), self.player.roll)

    def _read(self, values, name):
        if name in values:
            return values[name]
        if name in self.facts:
            return self.facts[name]
        role, _dot, word = name.partition(".")
        unit = self.units[role]
        return unit.models[0].hp if word == "hp_left" else unit.counters[word]

    def _work_out(self, name, values):
        read = functools.partial(self._read, values)
        values[name] = self.raw[name] = self._formula_of(name).value(read, self.player.roll)
        for verb in ("set", "add"):
            for effect in self.effects:
                if name in effect.get(verb, ()) and self._value(effect.get("if", 1), values):
                    before = values[name] if verb == "add" else 0
                    values[name] = before + self._value(effect[verb][name], values)

    def _reroll_after(self, step, values, level, rerolled):
        """`level` is what has been worked out since the last repeat, in order."""
        for effect in self.effects:
            if (name := effect.get("reroll")) not in level:
                continue
            needed = [n for n in (name, *formula(effect["if"]).names) if n in self.written["steps"]]
            if step not in needed or not all(n in values for n in needed):
                continue
            dice = self._dice_under(name, level)
            if not dice & rerolled and self._value(effect["if"], values | {name: self.raw[name]}):
                rerolled |= dice
                stale = set(dice)
                for other in level:
                    if other in stale or stale.intersection(self._reads(other)):
                        stale.add(other)
                        self._work_out(other, values)

    def _dice_under(self, name, level):
        below = [self._dice_under(other, level) for other in self._reads(name) if other in level]
        return {name}.union(*below) if self._formula_of(name).has_dice else set().union(*below)

    def _land(self, values):
        (unit, foe), player = self.units.values(), self.player
        added, added_once = (self._amounts(key, values) for key in ("add", "add_once"))
        player.wound(foe, values["damage"], unit)
        player.wound(unit, values.get("damage_back", 0), foe)
        for (whom, counter), amount in added.items():
            player.count(whom, counter, amount)
        for place, amount in added_once.items():
            self.once[place] = max(self.once.get(place, 0), amount, key=abs)

    def _amounts(self, key, values):
        amounts = {}
        for name, text in self.written.get(key, {}).items():
            role, _dot, counter = name.partition(".")
            amounts[self.units[role], counter] = int(self._value(text, values))
        return amounts
