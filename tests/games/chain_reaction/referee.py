"""Reads a battle's log and fails on anything that the shipped rules forbid."""

import math
from collections import Counter
from types import SimpleNamespace

import numpy as np

from analyzer.games.chain_reaction.battle.log import Action, What
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Harm, Landing, Reaction

ROUNDING = 1e-3


def passes(event, rep, dice):
    faces = [int(face) for face in str(event.faces)[:dice]]
    return min(sum(face <= rep for face in faces), 2)


class Referee:
    """One method for each kind of event that it has something to say about."""

    def __init__(self, game, battle):
        rules, table = game.ruleset, battle["table"]
        profiles = [p for squad in game.loaded.squads.values() for p in squad.profiles]
        self.rules, self.weapons = rules, list(rules.weapons.items())
        self.walls = np.array(table["walls"][: table["wall_count"]].tolist()).reshape(-1, 4)
        self.figures = [
            SimpleNamespace(
                side=side, kind=profiles[n], rep=profiles[n].rep, at=None, harm=0, stunned=False,
                checked=False, allowed=8, gone=0, used=Counter(), empty=False, may_fire=0,
                attacked=False, active=False, tending=None, is_down=False, was_down=False,
                has_charged=False,
            )
            for side, n in battle["figures"][: table["base_count"]][["side", "profile"]].tolist()
        ]  # fmt: skip
        self.side, self.dice, self.gun, self.throw = None, None, None, None
        self.fuses, self.seen = [], Counter()
        plan = game.loaded.plan
        self.doors = (
            [(c, c + 1, plan.rows - r - 1, plan.rows - r) for r, c in plan.doors] if plan else []
        )
        self.fallen, self.charger = [], None

    def read(self, events):
        for event in events:
            self.seen[event.what] += 1
            if check := getattr(self, event.what.name.lower(), None):
                check(event, self.figures[event.who])
        return self.seen

    def blocked(self, start, end):
        """By points along the line, so that grazing a corner does not count."""
        x, y = np.linspace(start, end, 200).T[:, :, None]
        left, right, bottom, top = (
            np.array([*self.walls, *self.doors]).reshape(-1, 4)
            + np.array([1, -1, 1, -1]) * ROUNDING
        ).T
        return ((left < x) & (x < right) & (bottom < y) & (y < top)).any()

    def turn(self, event, _):
        self.dice, self.side, self.fallen = (event.a, event.b), None, []
        for figure in self.figures:
            figure.gone, figure.allowed, figure.attacked, figure.active = 0, 8, False, False

    def segment(self, event, _):
        assert self.dice[0] != self.dice[1]
        if self.side is None:
            assert self.dice[event.a] == max(self.dice)
        self.side = event.a
        due = [fuse for fuse in self.fuses if fuse.side == event.a]
        assert not due, "a fuse burns down at the start of the segment that it waits for"
        own = [f for f in self.figures if f.side == event.a and f.harm < Harm.OUT]
        active = [f for f in own if f.rep >= self.dice[event.a]]
        for leader in active:
            near = (f for f in own if math.dist(f.at, leader.at) <= 4 + 1e-6)
            active += [f for f in near if not any(f is other for other in active)]
        assert event.b == len(active)
        for figure in self.figures:
            figure.active, figure.gone = any(figure is f for f in active), 0

    def stands(self, event, me):
        assert me.at in (None, (event.x, event.y))
        assert (event.a != 0) == (me.harm >= Harm.OUT)
        me.at = (event.x, event.y)

    def acts(self, me):
        assert me.active
        assert me.harm < Harm.OUT
        assert not me.stunned

    def runs(self, event, me):
        self.acts(me)
        gained, lost = map(int, str(event.faces)[-2:])
        assert event.a == me.rep + 12 + gained - lost
        me.allowed = event.a

    def moves(self, event, me):
        if self.side is not None:
            self.acts(me)
        there = (event.x, event.y)
        me.gone += math.dist(me.at, there)
        assert me.gone <= me.allowed + ROUNDING
        assert not self.blocked(there, there) or self.door_at(there)  # which it then opens
        me.at = there

    def does(self, event, me):
        if event.a == Action.RECOVERS:
            assert me.active
            me.stunned = me.active = False
            me.is_down = True
        elif event.a in (Action.DUCKS_BACK, Action.GOES_PRONE, Action.DODGES):
            me.is_down = True
        elif event.a == Action.FLEES:
            me.harm = Harm.DEAD
        elif event.a in (Action.RUNS_DRY, Action.RELOADS):
            me.empty = event.a == Action.RUNS_DRY
        elif event.a == Action.TENDS:
            assert math.dist(me.at, self.figures[event.whom].at) <= 1.5 + ROUNDING
            me.tending, me.tended_in = event.whom, self.seen[What.TURN]
        elif event.a == Action.RETREATS:
            assert self.dice[0] == self.dice[1]
            me.allowed = 12 - event.faces % 10

    def in_sight(self, event, me):
        assert me.harm < Harm.OUT
        assert not me.stunned
        assert not self.blocked(me.at, self.figures[event.whom].at)
        assert (event.a == Reaction.NOTHING) == (passes(event, me.rep, 2) == 0)
        me.may_fire += event.a != Reaction.NOTHING

    def received_fire(self, event, me):
        assert not me.stunned
        table = [("RUN", "SNAP", "FIRE"), ("RUN", "RUN", "FIRE"), ("RUN", "DUCK", "DUCK")]
        assert event.a == Reaction[table[event.b][passes(event, me.rep, 2)]]
        me.may_fire += event.a in (Reaction.FIRE, Reaction.SNAP)

    def door_at(self, spot):
        return next((d for d in self.doors if (d[0], d[2]) == (int(spot[0]), int(spot[1]))), None)

    def opens(self, event, me):
        assert math.dist(me.at, (event.x, event.y)) <= 1.5
        self.doors.remove(self.door_at((event.x, event.y)))

    def dares(self, event, me):
        self.acts(me)
        assert event.a == (passes(event, me.rep, 2) == 2)
        self.charger = event.who if event.a else None
        me.has_charged |= event.a

    def being_charged(self, event, me):
        assert (event.whom, me.stunned) == (self.charger, False)
        assert event.a == Reaction[("RUN", "NOTHING", "FIRE")[passes(event, me.rep, 2)]]
        me.may_fire += event.a == Reaction.FIRE

    def man_down(self, event, me):
        assert (me.harm < Harm.OUT, me.stunned) == (True, False)
        assert any(
            f.side == me.side and math.dist(f.at, me.at) <= 4 + ROUNDING for f in self.fallen
        )
        assert event.a == Reaction[("RUN", "DUCK", "NOTHING")[passes(event, me.rep, 2)]]

    def activates(self, _, me):
        me.was_down, me.is_down, me.gone = me.is_down or me.stunned, False, 0

    def masks(self, friend, me, foe):
        if friend is me or friend.side != me.side or friend.harm >= Harm.OUT or friend.is_down:
            return False
        return any(math.dist(friend.at, p) < 0.49 for p in np.linspace(me.at, foe.at, 100))

    def attacks(self, me, number):
        """Once when it is activated, and once for each reaction that it has earned."""
        name, weapon = self.weapons[number]
        me.used[name] += 1
        assert name in me.kind.weapons
        assert me.used[name] <= (weapon.uses or math.inf)
        assert me.harm < Harm.OUT
        assert not me.stunned
        if me.may_fire:
            me.may_fire -= 1
        else:
            self.acts(me)
            assert not me.attacked
            me.attacked = True
        return weapon

    def fires(self, event, me):
        assert not me.empty
        self.gun, self.snap = self.attacks(me, event.a), event.b == 1

    def shot(self, event, me):
        foe = self.figures[event.whom]
        assert foe.side != me.side
        assert math.dist(me.at, foe.at) <= self.gun.range + ROUNDING
        assert not self.blocked(me.at, foe.at)
        assert not any(self.masks(friend, me, foe) for friend in self.figures)
        assert event.a == sum(int(face) >= event.b for face in str(event.faces))
        if me.active and me.gone > 8.1:  # a step aside to open a door is not counted
            assert event.a == 0
        elif event.b != 7:
            assert 8 <= event.b + me.rep - self.snap <= 10

    def throws(self, event, me):
        weapon, aim = self.attacks(me, event.a), (event.x, event.y)
        assert math.dist(me.at, aim) <= weapon.range + ROUNDING
        assert not self.blocked(me.at, aim)
        assert {Fuse.TIMER: "timer", Fuse.REMOTE: "remote"}.get(event.b) in {None, *me.kind.traits}
        if event.b == Fuse.ACTIVATION:
            assert me.gone == 0
            me.active = False
        self.throw = event

    def lands(self, event, me):
        spot, aim = (event.x, event.y), (self.throw.x, self.throw.y)
        if event.a == Landing.IN_HAND:
            assert spot == me.at
            return
        assert math.dist(spot, aim) <= event.b + 0.75  # indoors it rolls to a square's middle
        if self.throw.b in (Fuse.TIMER, Fuse.ACTIVATION):
            side = me.side if self.throw.b == Fuse.TIMER else 1 - me.side
            self.fuses.append(SimpleNamespace(side=side, key=(event.who, spot)))

    def bursts(self, event, me):
        self.thrower = me
        self.burst = (event.x, event.y)
        keys = [fuse.key for fuse in self.fuses]
        if (event.who, self.burst) in keys:
            self.fuses.pop(keys.index((event.who, self.burst)))

    def suffers(self, me, harm):
        assert me.harm < Harm.OUT
        me.harm = harm
        self.fallen += [me] * (harm >= Harm.OUT)
        me.stunned = harm == Harm.STUNNED or (me.stunned and harm < Harm.OUT)

    def harmed(self, event, me):
        self.suffers(me, event.a)

    def flashed(self, event, me):
        assert me is not self.thrower
        assert math.dist(me.at, self.burst) <= 6 + ROUNDING
        self.suffers(me, event.a)
        me.checked |= event.a == Harm.OUT

    def melee(self, event, me):
        foe = self.figures[event.whom]
        assert me.side != foe.side
        assert me.has_charged or foe.has_charged
        for figure in (me, foe):  # nobody gets up in a melee
            figure.is_down |= figure.was_down and figure.gone == 0
        assert math.dist(me.at, foe.at) <= 1.5 + ROUNDING
        assert min(event.a, event.b) >= 1

    def checks(self, event, me):
        self.acts(me)
        patient = self.figures[event.whom]
        assert me.tending == event.whom
        assert me.tended_in < self.seen[What.TURN]
        assert patient.harm == Harm.OUT
        assert not patient.checked
        dice = 2 + ("equipment" in me.kind.traits | patient.kind.traits)
        passed = passes(event, patient.rep, dice)
        passed += "medic" in me.kind.traits and event.faces % 10 <= me.rep
        assert event.a == (Harm.DEAD, Harm.OUT, Harm.UNAFFECTED)[min(passed, 2)]
        patient.checked, patient.harm, me.active = True, event.a, False
        patient.is_down = True
        patient.rep -= event.a == Harm.UNAFFECTED
