"""A table set out by hand, with loaded dice."""

import contextlib
import functools
from dataclasses import replace

import numpy as np

from analyzer.games.blades.battle.engine import BladesEngine
from analyzer.games.blades.battle.state import Act, Life
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.profiles import build_profile
from analyzer.games.blades.data.schema import Roster
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.registry import load_game
from analyzer.skirmish.ledger import POINT
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.tally import Tally
from tests.games.blades.bench_kernel import Op, operate

TOUCHING = 2.52  # between the centres of two plain bases


@functools.cache
def _loaded(changes):
    return load_game("blades", "open", changes).loaded


def with_profiles(loaded, specs):
    """A spec is like `Q4 C3 leader evil`, and may name a kind: `Q4 C3 :plant`."""
    profiles = {}
    for spec in specs:
        quality, combat, *words = spec.split()
        roster = Roster(
            quality=int(quality[1:]),
            combat=int(combat[1:]),
            abilities=[word for word in words if word[0] != ":"],
            kind=next((word[1:] for word in words if word[0] == ":"), None),
        )
        profiles[spec] = build_profile(spec, roster, Glossary(loaded.ruleset))
    return replace(loaded, rosters=profiles)


class Bench:
    """Each side is a list of (spec, x, y). Side a's edge is y = 0."""

    def __init__(self, a, b, changes=(), setup_dice=()):
        specs = list(dict.fromkeys(spec for spec, _, _ in (*a, *b)))
        self.engine = BladesEngine(with_profiles(_loaded(tuple(changes)), specs))
        self.battle = battle = self.engine.new_battle()
        battle["setting"]["turns"] = 0
        armies = tuple(
            np.array([[sum(spec == s for s, _, _ in side) for spec in specs]], np.int32)
            for side in (a, b)
        )
        runs, out = np.array([[1, 0, 1]]), np.zeros((1, len(Tally)), np.int64)
        with self.dice(*setup_dice):
            assert self.engine.run(battle, battle, np.ones(len(specs)), armies, runs, out)
        free, self.models = list(range(len(a) + len(b))), []
        for side, (spec, x, y) in [*((0, m) for m in a), *((1, m) for m in b)]:
            record = battle["models"]
            i = next(
                i
                for i in free
                if (record[i]["side"], record[i]["profile"]) == (side, specs.index(spec))
            )
            free.remove(i)
            self.models.append(Model(self, i))
            self.models[-1].put(x, y)

    def do(self, op, i=0, number=0, x=0.0, y=0.0):
        return operate(self.battle, int(op), i, number, float(x), float(y))

    @contextlib.contextmanager
    def dice(self, *faces):
        """Exactly these are rolled."""
        stream = self.battle["rule_tables"]["stream"]
        spare = [6] * 20
        stream["loaded"][: len(spare) + len(faces)] = [*spare, *faces[::-1]]
        stream["loaded_count"] = len(spare) + len(faces)
        yield
        assert stream["loaded_count"] == len(spare), "another number of dice was rolled"
        stream["loaded_count"] = 0

    def begin_turn(self, side, *faces):
        self.battle["acting"] = side
        with self.dice(*faces):
            self.do(Op.BEGIN_TURN)

    def _add(self, group, count, box):
        holder = self.battle if group == "hazards" else self.battle["table"]
        record = holder[group][holder[count]]
        holder[count] += 1
        sides = record["box"] if group == "hazards" else record
        sides["left"], sides["right"], sides["bottom"], sides["top"] = box
        return record

    def wall(self, *box):
        self._add("walls", "wall_count", box)

    def hedge(self, *box):
        self._add("barricades", "barricade_count", box)

    def pool(self, x, y, radius):
        box = (x - radius, x + radius, y - radius, y + radius)
        self._add("hazards", "hazard_count", box)["side"] = NOBODY

    def patch(self, ground, x, y, radius):
        patch = self.battle["patches"][self.battle["patch_count"]]
        self.battle["patch_count"] += 1
        patch["box"] = (x - radius, x + radius, y - radius, y + radius)
        patch["side"], patch["ground"] = NOBODY, Stat[f"CROSSES_{ground.upper()}"]

    def trap(self, side, strength, x, y):
        trap = self._add("hazards", "hazard_count", (x - 3.75, x + 3.75, y, y))
        trap["side"], trap["strength"] = side, strength
        trap["setter"] = self.battle["sides"][side]["first"]

    @property
    def traps(self):
        hazards = self.battle["hazards"][: self.battle["hazard_count"]]
        return hazards[hazards["side"] != NOBODY]["strength"].tolist()


class Model:
    def __init__(self, bench, i):
        self.bench, self.i, self.record = bench, i, bench.battle["models"][i]

    def put(self, x, y):
        self.bench.do(Op.PLACE, self.i, 0, x, y)

    @property
    def at(self):
        table = self.bench.battle["table"]
        return round(float(table["x"][self.i]), 2), round(float(table["y"][self.i]), 2)

    @property
    def state(self):
        if self.record["life"] != Life.FIGHTING:
            return Life(self.record["life"]).name.lower()
        states = [state for state in ("fallen", "transfixed", "mutating") if self.record[state]]
        return " ".join(states) or "standing"

    def __getitem__(self, stat):
        return self.record["stats"][Stat[stat.upper()]]

    def points(self, entry):
        """An entry of the ledger, for its profile on its side. Every model costs 1 point."""
        accounts = self.bench.battle["accounts"]
        return accounts["entries"][accounts["models"][self.i]["first_entry"] + entry] / POINT

    def activate(self, successes, *faces):
        self.record["attacked"] = False
        with self.bench.dice(*faces):
            self.bench.do(Op.GRANT, self.i, successes)

    def roll(self, dice, *faces):
        """The successes of its roll to activate."""
        with self.bench.dice(*faces):
            return self.bench.do(Op.ROLL, self.i, dice)

    def order(self, act, target=None, *faces, actions=1, dice=0, fresh=True):
        """Whether the rules allow it. Unless `fresh` is false, it begins a new activation."""
        battle = self.bench.battle
        if fresh:
            self.record["actions"], self.record["attacked"] = 3, False
            self.record["moved"] = self.record["has_charged"] = False
        battle["acting"], order = self.record["side"], battle["order"]
        order["act"], order["actions"], order["dice"] = Act[act.upper()], actions, dice
        order["target"] = target.i if isinstance(target, Model) else target or 0
        with self.bench.dice(*faces):
            return self.bench.do(Op.CARRY_OUT, self.i)

    def move(self, x, y, *faces, avoid=0, actions=1, fresh=True):
        self.bench.do(Op.FIND_ROUTE, self.i, avoid, x, y)
        return self.order("move", None, *faces, actions=actions, fresh=fresh)
