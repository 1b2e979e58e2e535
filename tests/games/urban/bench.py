"""A table to try rules on: put models on it, load the dice, give orders, read the result.

An army is a list of entries. Each is a roster ("elves"), one of its models ("elves/archer"), or a
roster written out as data, as `unit` makes it.
"""

import functools
import math
from dataclasses import replace

import numpy as np

from analyzer.games.registry import load_game
from analyzer.games.urban.battle.engine import UrbanEngine
from analyzer.games.urban.battle.log import What
from analyzer.games.urban.battle.state import Act, Life, MovementUsed, Stance
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.profiles import build_squad
from analyzer.games.urban.data.schema import Roster
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.records import NOBODY
from tests.games.urban.bench_kernel import Op, operate

SIZE = 200.0
MIDDLE = SIZE / 2
NORTH, EAST, SOUTH, WEST = 0, 90, 180, 270


@functools.cache
def urban(scenario="open", *changes):
    return load_game("urban", scenario, changes)


def unit(*abilities, **stats):
    """By default a sturdy, unarmed target with no defence."""
    return {"points": 10, "hp": 100, "speed": 10, "abilities": list(abilities)} | stats


def armed(damage, *abilities, **properties):
    """A unit with one weapon, which works in contact and to 30 cm unless it is said otherwise."""
    weapon = {"name": "weapon", "damage": damage} | properties
    if "range" not in weapon and "melee" not in weapon:
        weapon |= {"range": 30, "melee": True}
    return unit(*abilities, weapons=[weapon])


def ability(*effects, name="knack"):
    return {"name": name, "effects": list(effects)}


def field(a, b, *changes, tactics="stand", game=None):
    """The models of both armies, in order, on a big empty table.

    The first stands in the middle. The rest wait far off, by their own edge, until placed.
    """
    bench = Bench(a, b, game or urban("open", *changes), tactics)
    bench.table["width"] = bench.table["depth"] = SIZE
    for model in bench.models:
        place = model.number - bench.battle.sides[model["side"]]["first"]
        bench.table["x"][model.number] = 4 + 8 * place
        bench.table["y"][model.number] = SIZE - 4 if model["side"] else 4
    bench.models[0].at(MIDDLE, MIDDLE)
    return bench.models


def pair(a, b, gap, *changes, tactics="stand"):
    """One model in the middle, and an enemy this far north of it."""
    me, foe = field([a], [b], *changes, tactics=tactics)
    return me, foe.near(me, gap)


def _squad(entry, loaded):
    if isinstance(entry, dict):
        return build_squad("unit", Roster.model_validate(entry), Library(loaded.ruleset.abilities))
    roster, _, name = entry.partition("/")
    squad = loaded.squads[roster]
    if not name:
        return squad
    (profile,) = [profile for profile in squad.profiles if slug(profile.name) == name]
    return replace(squad, points=squad.points / squad.models, profiles=(replace(profile, count=1),))


class Bench:
    """Two armies as the scenario deploys them, with side a to play."""

    def __init__(self, a, b, game, tactics="stand", seed=1):
        squads = [_squad(entry, game.loaded) for entry in (*a, *b)]
        profiles = [p for squad in squads for p in squad.profiles for _ in range(p.count)]
        self.abilities = sorted({ability.id for p in profiles for ability in p.abilities})
        # Packing only the rosters in play is what keeps a bench quick to make.
        engine = UrbanEngine(replace(game.loaded, squads=dict(enumerate(squads))), self.abilities)
        in_a = np.arange(len(squads)) < len(a)
        prices = np.array([squad.points or 100 for squad in squads], float)
        self._armies = (engine.catalogue, np.array([in_a, ~in_a], np.int32), prices)
        self._uses = engine.uses
        self.battle = engine.new_battle()
        self.table = self.battle["table"]
        self.order = self.battle["order"]
        engine.seat(self.battle, (tactics, tactics), game.battles.styles)
        self.battle["log"]["is_on"] = True
        self.fits = self.set_up(seed)
        self.models = [Model(self, n, profile) for n, profile in enumerate(profiles)]

    def do(self, op, *whole, real=()):
        """Run one `Op` of the kernel, with up to four integers and four lengths."""
        whole = np.array([*whole, 0, 0, 0, 0][:4], np.int64)
        real = np.array([*real, 0, 0, 0, 0][:4], float)
        return operate(self.battle, *self._armies, op.value, whole, real)

    def set_up(self, seed):
        return bool(self.do(Op.SET_UP, seed))

    def wall(self, left, right, bottom, top):
        self._add("wall", left, right, bottom, top)

    def barricade(self, left, right, bottom, top):
        """Put it down before the models that are to touch it."""
        self._add("barricade", left, right, bottom, top)

    def _add(self, kind, *box):
        self.table[f"{kind}s"][self.table[f"{kind}_count"]] = box
        self.table[f"{kind}_count"] += 1

    def boxes(self, kind):
        return self.table[f"{kind}s"][: self.table[f"{kind}_count"]].tolist()

    def rolling(self, dice, action):
        """Do something with loaded dice, or with fair ones if there is no list.

        If it is done, it must roll all of the list and no more.
        """
        if dice is None:
            return bool(action())
        stream = self.battle["stream"]
        spare = [1] * 8  # so that rolling too many is counted too
        faces = [*dice, *spare]
        stream["loaded"][: len(faces)] = faces[::-1]
        stream["loaded_count"] = len(faces)
        done = action()
        rolled = len(faces) - stream["loaded_count"]
        stream["loaded_count"] = 0
        assert not done or rolled == len(dice), f"{rolled} dice were rolled, not {len(dice)}"
        return bool(done)

    def next_turn(self, ticks=1):
        """Hand the turn to the other side, with nothing done."""
        battle = self.battle
        battle["clock"] += ticks
        battle["turn"] = battle["clock"] // 2 + 1
        battle["acting"] = battle["clock"] % 2
        for model in self.models:
            if model["side"] == battle["acting"]:
                model["acted"] = model["exposed"] = False
                model["movement_used"] = MovementUsed.NONE

    def play_turn(self, dice=()):
        """Let the tactic play the acting side's whole turn, then hand over."""
        self.rolling(dice, lambda: self.do(Op.TAKE_TURN))
        assert self.battle["fouls"] == 0
        self.next_turn()

    def interrupt(self, dice=()):
        self.rolling(dice, lambda: self.do(Op.INTERRUPT))

    def events(self, what):
        events = self.battle["log"]["events"][: self.battle["log"]["count"]]
        return events[events["what"] == what]

    def uses_of(self, ability):
        places = [n for n, use in enumerate(self._uses) if f"ability:{ability}" in use.keys]
        assert places, f"nobody has {ability}"
        return self.battle["accounts"]["uses"].reshape(-1, 2)[places].sum()

    def deaths(self):
        return [self.models[n] for n in self.events(What.DIES)["who"]]


class Model:
    """One model. Its orders return whether the rules allowed them."""

    def __init__(self, bench, number, profile):
        self.bench, self.number, self.profile = bench, number, profile
        self._record = bench.battle["models"][number]

    def __repr__(self):
        return f"<{self.profile.name} #{self.number}>"

    def __getitem__(self, name):
        return self._record[name]

    def __setitem__(self, name, value):
        self._record[name] = value

    hp = property(lambda self: self["hp"], lambda self, hp: self.__setitem__("hp", hp))
    lost = property(lambda self: self["most_hp"] - self["hp"])
    dead = property(lambda self: self["life"] == Life.DEAD)
    x = property(lambda self: self.bench.table["x"][self.number])
    y = property(lambda self: self.bench.table["y"][self.number])
    spot = property(lambda self: (self.x, self.y))
    radius = property(lambda self: self.bench.table["radius"][self.number])
    speed = property(lambda self: self._do(Op.SPEED))
    defence = property(lambda self: self._do(Op.DEFENCE, False))
    magic_defence = property(lambda self: self._do(Op.DEFENCE, True))

    def _do(self, op, *whole, real=()):
        return self.bench.do(op, self.number, *whole, real=real)

    def at(self, x, y):
        self._do(Op.PLACE, real=(x, y))
        return self

    def near(self, other, gap, bearing=NORTH):
        """Stand this far from another model, edge to edge."""
        return self.at(*_step(other.spot, gap + self.radius + other.radius, bearing))

    def aloft(self):
        self["stance"] = Stance.ALOFT
        return self

    def remove(self):
        self._do(Op.REMOVE)

    def gap(self, other):
        return math.dist(self.spot, other.spot) - self.radius - other.radius

    def touches(self, other):
        return bool(self._do(Op.TOUCHING, other.number))

    def sees(self, other):
        return bool(self._do(Op.IN_SIGHT, other.number))

    def visible_share(self, other):
        return self._do(Op.VISIBLE_SHARE, other.number)

    def weapon(self, name=None):
        """The index in the battle of the weapon with this name, or of its first."""
        if name is None:
            return self["first_weapon"]
        names = [slug(arm.weapon.name) for arm in self.profile.arms]
        return self["first_weapon"] + names.index(name)

    def effect(self, ability):
        """The index in the battle of an ability's first effect."""
        abilities = [bound.ability for bound in self.profile.bound_effects]
        return self["first_effect"] + abilities.index(ability)

    def may_attack(self, target, weapon=None, movement_used=MovementUsed.NONE):
        return bool(self._do(Op.MAY_ATTACK, self.weapon(weapon), target.number, movement_used))

    def may_fire_extra(self, target, weapon, main_target):
        main = _number_of(main_target)
        return bool(self._do(Op.MAY_FIRE_EXTRA, self.weapon(weapon), target.number, main))

    def route_to(self, x, y, budget=1000, stop=0):
        self._do(Op.PLAN_WALK, real=(x, y, stop, budget))
        return self.bench.order["route"]

    def order(self, act=Act.NOTHING, weapon_or_effect=0, target=None, dice=(), **how):
        """Carry out an order. `how` may give its `move` in cm, `bearing`, `stance` or `crew`."""
        order = self.bench.order
        old_stance = self["stance"]
        # The route is planned in the new stance, which the order itself must then take.
        self["stance"] = order["stance"] = how.get("stance", old_stance)
        self.route_to(*_step(self.spot, how.get("move", 0), how.get("bearing", NORTH)))
        self["stance"] = old_stance
        order["act"] = act
        order["weapon_or_effect"] = weapon_or_effect
        order["target"] = _number_of(target)
        order["crew"] = _number_of(how.get("crew"))
        return self.bench.rolling(dice, lambda: self._do(Op.CARRY_OUT))

    def move(self, distance, bearing=NORTH, **how):
        return self.order(move=distance, bearing=bearing, **how)

    def attack(self, target, dice=(), weapon=None, **how):
        return self.order(Act.ATTACK, self.weapon(weapon), target, dice, **how)

    def deals(self, target, dice=(), weapon=None, **how):
        """The HP that a legal attack takes from its target."""
        before = target.hp
        assert self.attack(target, dice, weapon, **how), "the attack was refused"
        return before - target.hp

    def use(self, ability, target=None, dice=(), **how):
        return self.order(Act.USE, self.effect(ability), target, dice, **how)

    def use_freely(self, ability, target):
        return bool(self.bench.do(Op.USE, self.effect(ability), target.number))

    def board(self, carrier, **how):
        return self.order(Act.BOARD, 0, carrier, **how)

    def arrive(self, x, y, dice=()):
        return self.bench.rolling(dice, lambda: self._do(Op.ARRIVE, real=(x, y)))

    def activate(self, dice=None):
        """Let its side's tactic choose."""
        self.bench.rolling(dice, lambda: self._do(Op.ACTIVATE))
        assert self.bench.battle["fouls"] == 0


def _number_of(model):
    if model is None:
        return NOBODY
    return model.number


def _step(start, distance, bearing):
    angle = math.radians(bearing)
    dx, dy = round(math.sin(angle), 15), round(math.cos(angle), 15)
    return start[0] + distance * dx, start[1] + distance * dy
