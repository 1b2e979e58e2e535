"""The ledger: against the tallies, against the log, and in worked examples."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from analyzer.games.blades.battle import log
from analyzer.games.blades.battle.engine import BladesEngine
from analyzer.games.blades.battle.log import What
from analyzer.games.blades.battle.state import Act
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.games.registry import load_game
from analyzer.skirmish.ledger import POINT, Entry, total
from analyzer.skirmish.matchups import Matchups
from analyzer.skirmish.tally import WHOLE_ARMY, Tally
from tests.games.blades.armies import WARBANDS, game_of, matchups, random_spec
from tests.games.blades.bench import TOUCHING, Bench, with_profiles
from tests.games.blades.referee import events_of

PLAIN = "Q4 C3"
FAR = [("Q2 C1", 5, 85), ("Q2 C1", 85, 85)]  # they keep a side above half strength
WEAPONS = {
    Act.STRIKE: "melee",
    Act.SHOOT: "shot",
    Act.CAST: "spell",
    Act.TRANSFIX: "spell",
    Act.BREATHE: "breath",
}
MOVEMENT = {Act.MOVE: "move", Act.STAND: "stand_up", Act.BREAK_FREE: "break_free"}
EFFORTS = {Act.STRIKE: "power_blow", Act.SHOOT: "aimed_shot"}


def net_loss(counted):
    """In points. `counted` gives the figure for one of the ledger's keys."""
    return (counted("taken") + counted("mishaps") - counted("recovered")) / POINT


def random_battles(scenario, count, battles):
    """Matchups among random profiles, at uneven prices."""
    dice, loaded = random.Random(scenario), game_of(scenario).loaded
    loaded = with_profiles(loaded, [random_spec(dice, loaded.ruleset.abilities) for _ in range(60)])
    engine, rosters = BladesEngine(loaded), len(loaded.rosters)
    prices = np.array([dice.uniform(10, 90) for _ in range(rosters)])
    for seed in range(count):
        a, b = np.zeros((2, 1, rosters), np.int32)
        for army in (a, b):
            army[0, dice.sample(range(rosters), 4)] = [dice.randint(1, 3) for _ in range(4)]
        tactics = tuple(dice.choices(["skilled", "charge", "stand"], [6, 2, 1], k=2))
        yield (
            loaded,
            engine,
            Matchups(a, b, np.array([[seed, 0, battles]]), prices, tactics, STYLES),
        )


def test_it_agrees_with_the_tallies():
    battles, everything = 10, Counter()
    drawn = (random_battles(scenario, 40, battles) for scenario in ("wilds", "blighted"))
    for _, engine, matchup in itertools.chain(*drawn):
        results, _ = engine.play(matchup)
        ledger, tally = results.ledger, results.tallies[0]
        everything += ledger
        for side, army in enumerate((matchup.a[0], matchup.b[0])):
            points = army @ matchup.prices
            lost = tally[(Tally.LOST_A, Tally.LOST_B)[side]] / WHOLE_ARMY * points
            counted = {key: total(ledger, key, side) for key in (entry.key for entry in Entry)}
            assert counted["dealt"] == total(ledger, "taken", 1 - side)
            assert net_loss(counted.get) == pytest.approx(lost, abs=battles * points / WHOLE_ARMY)
            assert counted["survived"] == tally[(Tally.SURVIVORS_A, Tally.SURVIVORS_B)[side]]
            assert counted["fielded"] == battles * army.sum()
    keys = [entry.key for entry in Entry] + [f"weapon:{name}" for name in WEAPONS.values()]
    assert [key for key in keys if total(everything, key) <= 0] == []


def test_a_warband_is_booked_to_its_profiles_wherever_they_are_listed(tmp_path):
    """A typed warband comes before every profile."""
    path = tmp_path / "mine.txt"
    path.write_text("3x Guard Q3 C3\n2x Bowman Q4 C2 Shooter (Medium)\n")
    game = load_game(path)
    ledger = game.battles.play(matchups(game, ["mine"], ["orc-raiders"], 5)).ledger
    names = list(game.rosters)
    for side, warband in enumerate(("mine", "orc-raiders")):
        fielded = {
            names[r]: n for (s, r, key), n in ledger.items() if (s, key) == (side, "fielded")
        }
        assert fielded == {name: 5 * n for name, n in game.rosters[warband].parts.items()}
    for key in ("weapon:shot", "ability:shooter-medium"):
        assert {names[r] for s, r, counted in ledger if (s, counted) == (0, key)} == {"bowman"}


def test_rollouts_are_not_counted():
    game = game_of("duel")
    one = matchups(game, ["mummy"], ["knight"], 1, ("lookahead", "skilled"))
    results, battle = game.battles.engine.play(one, logging=True)
    check_against_log(results.ledger, battle, game.loaded, one.prices)


def check_against_log(ledger, battle, loaded, prices):
    """Each model's deeds and its last state are read from the events alone."""
    names, profiles = list(loaded.rosters), list(loaded.profiles.values())
    models = battle["models"][: battle["table"]["base_count"]]
    owners = [(m["side"], names.index(profiles[m["profile"]].id)) for m in models]
    unwounded = [profiles[m["profile"]].stats[Stat.QUALITY] for m in models]
    wounds, gone, counts, returned = Counter(), set(), Counter(), Counter()
    is_idle = False
    for what, i, values in events_of(battle)[["what", "who", "values"]].tolist():
        if what == What.FOLLOWS or (what == What.QUALITY_ROLL and values[0] == log.Test.ACTIVATION):
            counts.update([(*owners[i], "activations"), (*owners[i], "idle")])
            is_idle = True
        elif what == What.ACTS and values[0] in MOVEMENT:
            counts[*owners[i], f"action:{MOVEMENT[values[0]]}"] += 1
        elif what == What.ACTS:
            if values[0] in EFFORTS and values[1] == 2:
                counts[*owners[i], f"action:{EFFORTS[values[0]]}"] += 1
            counts[*owners[i], "idle"] -= is_idle
            is_idle = False
            if values[0] in WEAPONS:
                counts[*owners[i], f"weapon:{WEAPONS[values[0]]}"] += 1
        elif what == What.WEAKENS:
            wounds[i] = values[0] - unwounded[i]
        elif what == What.MUTATES and values[2] == Stat.QUALITY:
            unwounded[i] += 1
        elif what == What.LEAVES:
            gone.add(i)
        elif what == What.RAISED:
            gone.remove(i)
            wounds[i] = values[0] - unwounded[i]
            left = 1 - wounds[i] / (loaded.ruleset.base.dies_at - unwounded[i])
            returned[owners[i]] += left * prices[owners[i][1]]
        elif what == What.HEALED and values[0]:
            wounds[i] -= 1
            returned[owners[i]] += prices[owners[i][1]] / (
                loaded.ruleset.base.dies_at - unwounded[i]
            )
        elif what == What.RETURNS:
            gone.remove(i)
            wounds[i] = 0
            returned[owners[i]] += prices[owners[i][1]]
    lost = Counter()
    for i, (side, roster) in enumerate(owners):
        share = 1 if i in gone else wounds[i] / (loaded.ruleset.base.dies_at - unwounded[i])
        lost[side, roster] += share * prices[roster]
        counts[side, roster, "survived"] += i not in gone
    keys = ("activations", "idle", "survived", "weapon:", "action:")
    assert {key: n for key, n in ledger.items() if key[2].startswith(keys)} == +counts
    for owner, points in lost.items():
        counted = {entry.key: ledger[*owner, entry.key] for entry in Entry}
        assert net_loss(counted.get) == pytest.approx(points, abs=0.01)
        assert counted["recovered"] / POINT == pytest.approx(returned[owner], abs=0.01)


def test_it_agrees_with_the_log_among_the_warbands():
    game = game_of()
    for number, (a, b) in enumerate(itertools.combinations(WARBANDS, 2)):
        one = matchups(game, [a], [b], 1, first=number)
        results, battle = game.battles.engine.play(one, logging=True)
        check_against_log(results.ledger, battle, game.loaded, one.prices)


def test_it_agrees_with_the_log_among_random_profiles():
    for loaded, engine, one in random_battles("blighted", 60, 1):
        results, battle = engine.play(one, logging=True)
        check_against_log(results.ledger, battle, loaded, one.prices)


def test_a_defender_is_credited_with_the_wound_and_then_only_with_what_is_left():
    me, foe = Bench([("Q4 C3 tough", 45, 40)], [("Q4 C6", 45, 40 + TOUCHING)]).models
    me.order("strike", foe, 1, 2)
    assert foe.points(Entry.DEALT) == pytest.approx(1 / 3, abs=1e-4)
    me.order("strike", foe, 1, 6)
    assert (foe.points(Entry.DEALT), me.points(Entry.TAKEN)) == (1, 1)


def test_a_rout_is_credited_to_whoever_caused_the_test():
    me, foe, *_ = Bench([("Q4 C3 terror", 45, 40)], [(PLAIN, 45, 47.52), *FAR]).models
    me.move(45, 45, 1, 1, 1)
    assert (foe.state, me.points(Entry.DEALT)) == ("fled", 1)
    me, foe, witness, *_ = Bench(
        [("Q4 C6", 45, 40)], [("Q4 C0", 45, 40 + TOUCHING), (PLAIN, 45, 50), *FAR, ("Q2 C1", 5, 75)]
    ).models
    me.order("strike", foe, 6, 1, 1, 1, 1)
    assert (witness.state, me.points(Entry.DEALT)) == ("fled", 2)


def test_a_trap_is_credited_to_its_setter():
    _, me, foe = Bench([("Q2 C1", 5, 5), ("Q4 C3 traps", 45, 40)], [(PLAIN, 45, 50)]).models
    me.order("set_trap", foe, 6, 6, 6, dice=3)
    me.put(20, 20)
    foe.move(45, 38, 1, 1, 1, 6, 1)
    assert (foe.state, me.points(Entry.DEALT)) == ("dead", 1)


def test_a_pool_is_a_mishap_unless_the_enemy_pushed():
    me, foe = Bench([(PLAIN, 45, 40)], [("Q4 C2", 45, 80)]).models
    me.bench.pool(45, 47, 4)
    me.move(45, 50, 1)
    assert (me.points(Entry.MISHAPS), foe.points(Entry.DEALT)) == (1, 0)
    me, foe = Bench([(PLAIN, 45, 40)], [(PLAIN, 45, 40 + TOUCHING)]).models
    me.bench.pool(45, 49, 4)
    me.order("strike", foe, 5, 4, 2)
    assert (foe.points(Entry.MISHAPS), me.points(Entry.DEALT)) == (0, 1)


def test_an_execution_is_a_mishap():
    me, coward, *_ = Bench(
        [("Q4 C3 terror", 45, 42)], [(PLAIN, 45, 50), ("Q3 C3 leader evil", 55, 50), *FAR]
    ).models
    me.move(45, 50 - TOUCHING, 2, 3, 3)
    assert (coward.points(Entry.MISHAPS), me.points(Entry.DEALT)) == (1, 0)
