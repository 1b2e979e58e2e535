"""Follows the log of one battle, and objects to anything that the rules forbid."""

import itertools
import math
from collections import Counter, namedtuple

import numpy as np

from analyzer import limits
from analyzer.games.urban.battle.log import Placing, What
from analyzer.games.urban.battle.state import UNLIMITED, Fuse, Life, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.tally import Tally
from tests.games.urban.battles import events_of, matchup
from tests.table.measures import leg_to_box, leg_to_point, point_to_box

CONTACT = 0.05
ROUNDING = 1e-4
LOGGED = 0.011  # lengths are logged in hundredths

Charge = namedtuple("Charge", "weapon spot stuck_to due")


def review(game, a, b, tactics, index, styles=None):
    """Play one logged battle, and have the referee check it."""
    one = matchup(game, a, b, 1, tactics, first=index, styles=styles)
    results, battle = game.battles.engine.play(one, logging=True)
    counts = results.tallies[0]
    assert battle["fouls"] == 0, (a, b, index)
    assert counts[Tally.WINS] + counts[Tally.DRAWS] + counts[Tally.LOSSES] == 1
    assert 1 <= counts[Tally.TURNS] <= 20
    Referee(game, battle).review()


class Referee:
    """Keeps its own picture of the table, and checks each event against it.

    An event goes to the method with its name. The arguments are its two models, its three values,
    its model's HP and its position; a value that the event does not use is called a, b or c.
    """

    def __init__(self, game, battle):
        table = battle["table"]
        profiles = [p for squad in game.loaded.squads.values() for p in squad.profiles]
        self.models = np.asarray(battle["models"][: table["base_count"]])
        self.profiles = [profiles[n] for n in self.models["profile"]]
        self.abilities = list(game.battles.abilities)
        self.size = float(table["width"]), float(table["depth"])
        self.walls = table["walls"][: table["wall_count"]].tolist()
        self.radius = self.models["radius"].tolist()
        self.side = self.models["side"].tolist()
        self.free_when_engaged = game.ruleset.reading("engaged") == "free"
        # The position
        self.spot = {}  # of each model that is on the table
        self.fell_at = {}  # of each that has died
        self.hp = {}
        self.aloft = set()
        self.riding = {}  # the carrier of each rider
        self.used = Counter()  # by model and weapon, or by model, ability and verb
        self.lasting = {}  # the turns left, by model, ability, verb, dice and amount
        self.charges = []
        # This turn
        self.clock = -1
        self.acting = None
        self.activated = set()
        self.attacked = set()
        self.moved = set()
        self.ran = set()  # those that moved more than half their speed
        self.recurred = Counter()  # the lasting effects that have had their turn
        # This activation
        self.budget = 0.0  # the cm that it may move
        self.legs = []
        self.marching = set()  # the men of a line, whose places are yet to be checked
        self.free_move = False
        self.effect = None  # the one that was last used
        self.restoring = False
        assert battle["log"]["count"] < limits.EVENTS_A_LOG
        self.events = events_of(battle)

    def review(self):
        for n, (what, who, whom, a, b, c, hp, x, y) in enumerate(self.events):
            try:
                if self.marching and what not in (What.ACTIVATES, What.MOVES):
                    self._check_rank()
                handler = getattr(self, f"_{What(what).name.lower()}", None)
                if handler:
                    handler(who, whom, a, b, c, hp, (x, y))
                assert 0 <= hp <= self.profiles[who].hp
            except AssertionError as error:
                story = [(What(e[0]).name, *e[1:]) for e in self.events[max(n - 12, 0) : n + 1]]
                error.add_note("\n".join(map(str, [self.profiles[who].name, *story])))
                raise

    def _solid(self, but):
        return [k for k in self.spot if k != but and k not in self.riding]

    def _check_room(self, who):
        spot = self.spot[who]
        radius = self.radius[who] - ROUNDING
        assert all(radius <= at <= size - radius for at, size in zip(spot, self.size, strict=True))
        if not self.profiles[who].can(Do.PERCH):
            assert all(point_to_box(spot, wall) >= radius for wall in self.walls), "in a wall"
        for k in self._solid(who):
            assert math.dist(spot, self.spot[k]) >= radius + self.radius[k], f"overlaps {k}"

    def _check_rank(self):
        """A line moves all at once, so its places are checked when the last man has moved."""
        while self.marching:
            self._check_room(self.marching.pop())

    def _put(self, who, spot):
        self.spot[who] = spot
        self.spot |= {rider: spot for rider, carrier in self.riding.items() if carrier == who}

    def _turn(self, who, whom, turn, side, c, hp, spot):
        assert side != self.acting
        assert turn <= 20
        self.acting = side
        for models in (self.activated, self.attacked, self.moved, self.ran):
            models.clear()
        assert all(charge.due > self.clock for charge in self.charges), "a charge is overdue"
        self.clock += 1
        self.recurred.clear()

    def _stands(self, who, whom, stance, life, carrier, hp, spot):
        assert (hp == 0) == (life == Life.DEAD)
        assert hp == self.hp.setdefault(who, hp), "HP changed with nothing in the log"
        if life == Life.FIGHTING and self.acting is None:
            self.spot[who] = spot
            self._check_room(who)
        assert self.spot.get(who) == (spot if life == Life.FIGHTING else None), "moved unseen"
        assert self.riding.get(who, NOBODY) == carrier

    def _stance(self, who, whom, stance, b, c, hp, spot):
        self.aloft.discard(who)
        if stance == Stance.ALOFT:
            assert self.profiles[who].can(Do.FLY)
            self.aloft.add(who)

    def _activates(self, who, crew, speed, is_free_move, c, hp, spot):
        assert who in self.spot
        self.budget = speed / 100
        self.legs = []
        self.free_move = is_free_move
        if not is_free_move:
            assert self.side[who] == self.acting
            assert who not in self.activated, "acts twice"
            assert self.budget <= self.profiles[who if crew == NOBODY else crew].speed
            self.activated.add(who)

    def _leg(self, who, whom, a, b, c, hp, spot):
        self.legs.append(spot)

    def _moves(self, who, whom, length, b, c, hp, spot):
        in_rank = not self.legs  # a line's moves are straight, and log no legs
        corners = [self.spot[who], *(self.legs or [spot])]
        legs = list(itertools.pairwise(corners))
        assert who not in self.riding
        assert corners[-1] == spot
        walked = sum(math.dist(*leg) for leg in legs)
        assert walked <= self.budget + LOGGED, "too far"
        if not self.free_move:
            self.moved |= {who, *(k for k, carrier in self.riding.items() if carrier == who)}
            if walked > self.budget // 2 + LOGGED:
                self.ran.add(who)
        if who not in self.aloft:
            for leg in legs:
                self._check_leg(who, leg, in_rank)
        self._put(who, spot)
        self.budget = 0.0
        if in_rank:
            assert self.profiles[who].can(Do.LINE)
            self.marching.add(who)
        else:
            self._check_room(who)

    def _check_leg(self, who, leg, in_rank):
        """A straight part of a move on the ground must be clear of walls and bases."""
        profile = self.profiles[who]
        radius = self.radius[who] - ROUNDING
        if not (profile.can(Do.PASS_WALLS) or profile.can(Do.PERCH)):
            assert all(leg_to_box(*leg, wall) >= radius for wall in self.walls), "through a wall"
        if profile.can(Do.PASS_MODELS):
            return
        for k in self._solid(who):
            if not (in_rank and self.models["squad"][k] == self.models["squad"][who]):
                assert leg_to_point(*leg, self.spot[k]) >= radius + self.radius[k], f"via {k}"

    def _placed(self, who, whom, why, b, c, hp, spot):
        self.riding.pop(who, None)
        self._put(who, spot)
        if why == Placing.BOARDS:
            self.riding[who] = whom
            assert list(self.riding.values()).count(whom) <= 6
            assert "large" not in self.profiles[who].tags
        else:
            self._check_room(who)

    def _attacks(self, who, target, weapon, facts, c, hp, spot):
        if facts & Fact.HAZARD:
            return
        index = weapon - self.models["first_weapon"][who]
        arm = self.profiles[who].arms[index]
        assert who in self.spot
        assert target in self.spot
        self.used[who, index] += 1
        assert arm.weapon.uses is None or self.used[who, index] <= arm.weapon.uses, "none left"
        if not (facts & Fact.REACTION or arm.reserved):
            self._check_target(who, target, arm.weapon)
            if not self._is_last_shot(who, index):
                self._check_action(who, arm.weapon, facts)

    def _gap(self, i, j):
        radii = sum(self.radius[self.riding.get(k, k)] for k in (i, j))
        return math.dist(self.spot[i], self.spot[j]) - radii

    def _check_target(self, who, target, weapon):
        assert self.side[who] != self.side[target]
        assert self._gap(who, target) <= weapon.range + CONTACT + ROUNDING, "out of range"
        if self.aloft & {who, target}:
            assert weapon.shoots, "a blow in the air"
        elif not (weapon.indirect or weapon.armour_piercing or self._gap(who, target) <= CONTACT):
            self._check_sight(who, target)
        if not (weapon.melee or weapon.leap or who in self.aloft):
            must_not_touch = list(self.spot)
            if self.free_when_engaged:
                must_not_touch = [target]
            for k in must_not_touch:
                if self.side[k] != self.side[who] and k not in self.aloft:
                    assert self._gap(who, k) > CONTACT - ROUNDING, "shoots from contact"

    def _check_sight(self, who, target):
        if self.profiles[who].can(Do.SHOOT_OVER_WALL):
            return
        ends = self.spot[who], self.spot[target]
        # Each wall is too thick to hide a base's centre and still show 70% of it.
        for wall in self.walls:
            perched = any(point_to_box(end, wall) == 0 for end in ends)
            assert perched or leg_to_box(*ends, wall) > 0, "shoots through a wall"

    def _check_action(self, who, weapon, facts):
        assert who in self.activated
        assert not (weapon.heavy and who in self.moved), "moves with a heavy weapon"
        graces = (
            part.effect for part in self.profiles[who].bound_effects if part.effect.do == Do.GRACE
        )
        if not any(grace.condition.type in (None, weapon.type) for grace in graces):
            assert who not in self.ran, "attacks after a full move"
            assert bool(facts & Fact.MOVE) == (who in self.moved), "the wrong roll for its move"
        if not weapon.extra:
            assert who not in self.attacked, "attacks twice"
            self.attacked.add(who)

    def _volley(self, who, whom, men, b, c, hp, spot):
        assert men >= 2
        assert who not in self.ran

    def _is_last_shot(self, who, index):
        parts = self.profiles[who].bound_effects
        return any(part.effect.do == Do.ATTACK and part.wields == index for part in parts)

    def _ability(self, who, whom, ability, verb, c, hp, spot):
        name = self.abilities[ability]
        self.used[who, name, verb] += 1
        parts = [
            p for p in self.profiles[who].bound_effects if (p.ability, p.effect.do) == (name, verb)
        ]
        uses = parts[0].effect.uses
        self.effect = parts[0].effect
        assert uses is None or self.used[who, name, verb] <= uses, f"{name} past its limit"
        self.restoring = verb == Do.RESTORE

    def _lasts(self, who, owner, ability, verb, turns, hp, spot):
        assert who in self.spot
        assert (self.effect.do, self.effect.turns) == (verb, turns)
        self.lasting[who, ability, verb, self.effect.dice, self.effect.amount] = turns

    def _recurs(self, who, owner, ability, verb, turns_left, hp, spot):
        assert who in self.spot
        assert self.side[who] == self.acting
        assert not self.activated, "comes after its side has started to act"
        due = [
            key
            for key, turns in self.lasting.items()
            if key[:3] == (who, ability, verb) and turns == turns_left + 1
            if not self.recurred[key]
        ]
        assert due, "lasts too long, or adds up"
        self.lasting[due[0]] -= 1
        self.recurred[due[0]] += 1

    def _status(self, who, whom, verb, b, c, hp, spot):
        if verb == Do.CURE:
            self.lasting = {
                k: n for k, n in self.lasting.items() if (k[0], k[2]) != (who, Do.WOUND)
            }

    def _guards(self, who, ward, a, b, c, hp, spot):
        assert who != ward
        assert self.side[who] == self.side[ward]
        assert self.effect.do == Do.TAKE_HIT
        assert self._gap(who, ward) <= self.effect.within + CONTACT + ROUNDING, "guards from afar"

    def _plants(self, who, mark, weapon, due, fuse, hp, spot):
        assert self.effect.do == Do.PLANT
        assert fuse == Fuse.MINE or due == self.clock + 2 * (self.effect.turns or 1)
        if mark != who and self.effect.within is not None and who in self.spot:
            assert self._gap(who, mark) <= self.effect.within + CONTACT + ROUNDING, "thrown too far"
        stuck_to = mark if fuse == Fuse.STICKY else NOBODY
        self.charges.append(Charge(weapon, (self.fell_at | self.spot)[mark], stuck_to, due))

    def _explodes(self, who, whom, weapon, place, c, hp, spot):
        charge = self.charges.pop(place)
        assert weapon == charge.weapon
        assert spot == (self.fell_at | self.spot).get(charge.stuck_to, charge.spot)
        if charge.due != self.clock:
            area = self.profiles[who].arms[weapon - self.models["first_weapon"][who]].weapon.area
            enemies = (k for k in self.spot if self.side[k] != self.side[who])
            gaps = (
                math.dist(spot, self.spot[k]) - self.radius[self.riding.get(k, k)] for k in enemies
            )
            assert charge.due == UNLIMITED, "goes off before its time"
            assert min(gaps) <= area + CONTACT + ROUNDING, "a mine goes off by itself"

    def _loses(self, who, whom, lost, b, c, hp, spot):
        floor = int(self.profiles[who].can(Do.SURVIVE))
        assert lost >= 0
        assert hp in (max(self.hp[who] - lost, 0), max(self.hp[who] - lost, floor))
        self.hp[who] = hp

    def _heals(self, who, whom, gained, b, c, hp, spot):
        assert who in self.spot
        assert hp == self.hp[who] + gained >= self.hp[who]
        self.hp[who] = hp
        if self.restoring:
            self.used = Counter({key: n for key, n in self.used.items() if key[0] != who})

    def _dies(self, who, whom, a, b, c, hp, spot):
        assert self.hp[who] > 0 or who in self.spot, "dies twice"
        self.hp[who] = 0
        self.fell_at[who] = spot
        self.spot.pop(who, None)
        self.riding.pop(who, None)
        self.aloft.discard(who)
