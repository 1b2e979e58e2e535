"""The ledger, against the tallies and against what the log says."""

import functools
import random
from collections import Counter

import pytest

from analyzer.games.registry import load_game
from analyzer.games.urban.battle.log import Placing, What
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.accounts import ENTRIES
from analyzer.skirmish.ledger import POINT, Entry, total
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.tally import SIDE_COLUMNS, WHOLE_ARMY, Tally
from tests.games.urban.battles import events_of, matchup, with_fixtures
from tests.games.urban.bench import EAST, ability, armed, field, pair, unit

BATTLES = 20
TACTICS = ["stand", "charge", "skilled"]
ATTACK_ACTIONS = ("action:attack", "action:move-and-attack")


def varied_armies(game, seed):
    """Pairs of armies of four rosters, which between them hold every roster."""
    rosters = random.Random(seed).sample(list(game.rosters), len(game.rosters))
    rosters += rosters[: -len(rosters) % 8]
    armies = [dict.fromkeys(rosters[n : n + 4], 1) for n in range(0, len(rosters), 4)]
    return list(zip(armies[::2], armies[1::2], strict=True))


@functools.cache
def fought(tactics):
    game = with_fixtures("ruins")
    armies = varied_armies(game, tactics)
    matchups = [matchup(game, a, b, BATTLES, (tactics, "skilled")) for a, b in armies]
    return [(each, game.battles.play(each)) for each in matchups]


@pytest.mark.parametrize("tactics", TACTICS)
def test_what_one_side_deals_the_other_takes(tactics):
    for _, results in fought(tactics):
        assert total(results.ledger, "dealt") > 0
        for side in (0, 1):
            assert total(results.ledger, "dealt", side) == total(results.ledger, "taken", 1 - side)


@pytest.mark.parametrize("tactics", TACTICS)
def test_net_harm_is_the_loss_that_the_tiebreak_counts(tactics):
    for matchups, results in fought(tactics):
        for side, army in enumerate((matchups.a[0], matchups.b[0])):
            taken, mishaps, recovered = (
                total(results.ledger, key, side) for key in ("taken", "mishaps", "recovered")
            )
            share = (taken + mishaps - recovered) / POINT / (army @ matchups.prices)
            lost = results.tallies[0, Tally.LOST_A + side * SIDE_COLUMNS] / WHOLE_ARMY
            assert share == pytest.approx(lost, abs=BATTLES / WHOLE_ARMY)


@pytest.mark.parametrize("tactics", TACTICS)
def test_models_fielded_and_surviving_agree_with_the_armies_and_tallies(tactics):
    rosters = with_fixtures("ruins").rosters.values()
    for matchups, results in fought(tactics):
        for side, army in enumerate((matchups.a[0], matchups.b[0])):
            survivors = results.tallies[0, Tally.SURVIVORS_A + side * SIDE_COLUMNS]
            assert total(results.ledger, "survived", side) == survivors
            for n, roster in enumerate(rosters):
                assert results.ledger[side, n, "fielded"] == BATTLES * army[n] * roster.models


class Bookkeeper:
    """Works out one battle's ledger from its log. `lost` stands for taken and mishaps together."""

    def __init__(self, game, battle, prices):
        squads = list(game.loaded.squads.values())
        kinds = [(n, profile) for n, squad in enumerate(squads) for profile in squad.profiles]
        models = battle["models"][: battle["table"]["base_count"]]
        self.rosters, self.profiles = zip(*(kinds[n] for n in models["profile"]), strict=True)
        self.sides = models["side"].tolist()
        self.points = [prices[n] / squads[n].models for n in self.rosters]
        self.arms = [arm for profile in self.profiles for arm in profile.arms]
        self.abilities = list(game.battles.abilities)
        self.hp = [profile.hp for profile in self.profiles]
        self.ledger = Counter()
        self.activated, self.busy, self.crews = set(), set(), {}  # in this turn
        self.out_of_turn = self.in_volley = self.is_free_move = False
        self.events = events_of(battle)

    def read(self):
        for event in self.events:
            self._follow_hp(event)
            self.in_volley &= event.what in (What.DIE, What.THROW, What.ABILITY)
            getattr(self, f"_{What(event.what).name.lower()}", lambda event: None)(event)
        self._turn(None)
        return self.ledger

    def _add(self, who, key, amount=1):
        self.ledger[self.sides[who], self.rosters[who], key] += amount

    def _follow_hp(self, event):
        who = event.who
        change = event.hp - self.hp[who]
        self.hp[who] = event.hp
        worth = abs(change) / self.profiles[who].hp * self.points[who] * POINT
        self._add(who, "recovered" if change > 0 else "lost", worth)

    def _turn(self, event):
        for who in self.activated:
            self._add(who, "activations")
            self._add(who, "idle", who not in self.busy)
        self.activated, self.busy, self.crews = set(), set(), {}

    def _activates(self, event):
        self.is_free_move = event.b
        if not self.is_free_move:
            self.activated.add(event.who)
        if event.whom != NOBODY:
            self.activated.add(event.whom)
            self.crews[event.who] = event.whom

    def _moves(self, event):
        self._add(event.who, "action:move", not self.is_free_move)

    def _placed(self, event):
        if event.a == Placing.ARRIVES:
            self.busy.add(event.who)

    def _attacks(self, event):
        if event.b & Fact.HAZARD:
            return
        arm = self.arms[event.a]
        self._add(event.who, f"weapon:{slug(arm.weapon.name.fixed)}")
        if arm.ability and not arm.reserved:
            self._add(event.who, f"ability:{arm.ability}")
        if not (event.b & Fact.REACTION or self.out_of_turn):
            self.busy |= {event.who, self.crews.get(event.who)}
        self.out_of_turn = False

    def _plants(self, event):
        self._add(event.who, f"weapon:{slug(self.arms[event.a].weapon.name.fixed)}")

    def _volley(self, event):
        self.in_volley = True

    def _throw(self, event):
        """A volley does not name its weapons, but each of a Frenchman's has dice of its own."""
        if self.in_volley:
            weapons = (arm.weapon for arm in self.profiles[event.who].arms)
            (weapon,) = (weapon for weapon in weapons if weapon.damage.faces == event.b)
            self._add(event.who, f"weapon:{slug(weapon.name.fixed)}")
            self.busy.add(event.who)

    def _ability(self, event):
        name, verb = self.abilities[event.a], event.b
        self._add(event.who, f"ability:{name}")
        self.out_of_turn = verb == Do.ATTACK
        for bound in self.profiles[event.who].bound_effects:
            is_chosen = bound.effect.when in (When.ACTION, When.FREE)
            if is_chosen and (bound.ability, bound.effect.do) == (name, verb):
                self.busy.add(event.who)


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("seed", range(4))
def test_the_ledger_of_a_battle_is_what_its_log_says(seed, tactics):
    game = with_fixtures("ruins")
    for a, b in varied_armies(game, seed):
        one = matchup(game, a, b, 1, tactics, first=seed)
        results, battle = game.battles.engine.play(one, logging=True)
        kept = Counter()
        for (side, roster, key), count in results.ledger.items():
            if key not in ("fielded", "survived", "dealt", "fell_idle", *ATTACK_ACTIONS):
                kept[side, roster, "lost" if key in ("taken", "mishaps") else key] += count
        told = Bookkeeper(game, battle, one.prices).read()
        for key in kept.keys() | told.keys():
            rounding = 0.01 * POINT if key[2] in ("lost", "recovered") else 0
            assert kept[key] == pytest.approx(told[key], abs=rounding), (key, a, b)


def test_models_that_fall_idle_are_counted_afresh_in_each_battle():
    game = with_fixtures("ruins")
    a, b = varied_armies(game, 0)[0]
    each = [
        game.battles.play(matchup(game, a, b, 1, "skilled", first=n)).ledger for n in range(BATTLES)
    ]
    whole = game.battles.play(matchup(game, a, b, BATTLES, "skilled")).ledger
    assert whole == sum(each, Counter())
    assert 0 < total(whole, "fell_idle") < total(whole, "fielded") - total(whole, "survived")


def points(model, entry):
    """A figure of the model's roster. On a bench, each entry of an army is a roster."""
    place = (2 * model["squad"] + model["side"]) * ENTRIES + entry
    return model.bench.battle["accounts"]["entries"][place] / POINT


def test_overkill_is_not_counted():
    me, foe = pair(armed("1d20"), unit(hp=4), 10)
    assert me.attack(foe, [19])
    assert points(me, Entry.DEALT) == points(foe, Entry.TAKEN) == 10


def test_a_blast_on_a_friend_is_a_mishap():
    me, friend, foe = field([armed("1d20", area=5), unit()], [unit()])
    foe.near(me, 20), friend.near(foe, 1, EAST)
    assert me.attack(foe, [10])
    assert points(me, Entry.DEALT) == points(friend, Entry.MISHAPS) == 1
    assert points(friend, Entry.TAKEN) == 0


def test_a_reflected_shot_is_credited_to_the_reflector():
    me, foe = pair(armed("1d20"), unit(ability({"when": "attacked", "do": "reflect-shot"})), 10)
    assert me.attack(foe, [10])
    assert points(foe, Entry.DEALT) == points(me, Entry.TAKEN) == 1
    assert points(me, Entry.MISHAPS) == 0


@pytest.mark.parametrize(
    ("harm", "dealt"), [({"do": "wound", "amount": 30}, 3), ({"do": "destroy"}, 10)]
)
def test_an_ability_is_credited_to_its_owner(harm, dealt):
    me, foe = pair(unit(ability({"when": "action", "whom": "enemy"} | harm)), unit(), 10)
    assert me.use("knack", foe)
    assert points(me, Entry.DEALT) == points(foe, Entry.TAKEN) == dealt


def test_a_model_with_one_weapon_attacks_standing_or_on_the_move(ruleset_file):
    gun = "{name: Gun, damage: 1d6, range: 30}"
    body = f"rosters: {{gunner: {{points: 50, hp: 20, speed: 20, weapons: [{gun}]}}}}"
    game = load_game(ruleset_file(body))
    ledger = game.battles.play(
        matchup(game, {"gunner": 3}, {"gunner": 3}, BATTLES, "skilled")
    ).ledger
    standing, moving = (total(ledger, key) for key in ATTACK_ACTIONS)
    assert standing + moving == total(ledger, "weapon:gun")
    assert standing > 0
    assert 0 < moving < total(ledger, "action:move")
