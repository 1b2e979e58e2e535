"""Who strikes first, who wins a melee, whom a blow hits, and how far a weapon reaches."""

import pytest

import analyzer
from analyzer import limits
from tests.games.custom.battle.test_worked_examples import attackers_in, game_of
from tests.games.custom.record import play_with_dice, told_with_dice

SWORD, GUN = [{"name": "Sword"}], [{"name": "Gun", "range": 100}]
RANK = {"rank": {"params": {"x": 1}, "effects": [{"set": {"strikes_first": "$x"}}]}}
SNIPE = {"snipe": {"picks_hero": True}}
RIFLE = [{"name": "Rifle", "range": 100, "abilities": ["snipe"]}]


def band(rank, count=3):
    return {"hp": 1, "models": [{"count": count}], "weapons": SWORD, "abilities": [f"rank({rank})"]}


def melee(own, a, b, **more):
    rules = {
        "scenario": {"distance": 0},
        "engagement": {"strike_back": True},
        "abilities": RANK,
        "rosters": {"a": a, "b": b},
    }
    return game_of(own, rules | more)


@pytest.mark.parametrize(
    ("ours", "theirs", "first"), [(0, 0, 0), (1, 1, 0), (1, 0, 0), (0, 1, 1), (-1, 0, 1)]
)
def test_a_defender_of_a_higher_rank_strikes_first(own, ours, theirs, first):
    record, *_ = play_with_dice(melee(own, band(ours, 20), band(theirs, 25)), "a", "b", [])
    assert attackers_in(record)[0] == first


def test_the_attacker_answers_with_its_survivors_and_nobody_strikes_twice(own):
    idle = [{"name": "Sword", "if": "striking_back"}]
    game = melee(own, band(0, 5), band(1, 3) | {"weapons": idle})
    record, *_ = play_with_dice(game, "a", "b", [])
    assert (attackers_in(record), record.hp) == ([1, 0], [2, 1])
    assert any("strikes first" in line for line in told_with_dice(game, "a", "b", []))


def test_ranks_in_a_shared_phase(own):
    """Side B begins among equals in side A's turn."""
    rosters = {
        name: {"weapons": GUN, "abilities": [f"rank({rank})"]}
        for name, rank in {"slow": -1, "plain": 0, "quick": 1}.items()
    }
    turn = {"order": "sides", "phases": {"fight": ["attack"]}, "shared_phases": ["fight"]}
    game = game_of(own, {"turn": turn, "abilities": RANK, "rosters": rosters})
    record, *_ = play_with_dice(game, "slow,plain,quick", "slow,quick", [])
    assert attackers_in(record)[:5] == [4, 2, 1, 3, 0]


@pytest.mark.parametrize(("rank", "first"), [(0, 0), (1, 1)])
def test_one_that_strikes_first_ranks_with_a_charger(own, rank, first):
    rules = {
        "turn": {
            "order": "sides",
            "phases": {"charges": ["charge"], "fights": ["attack"]},
            "shared_phases": ["fights"],
        },
        "actions": {"charge": {"move": 20, "charge": True}},
        "engagement": {"by": "charge"},
    }
    game = melee(own, band(0, 9), band(rank), scenario={"distance": 5}, **rules)
    record, *_ = play_with_dice(game, "a", "b", [], ("charge", "stand"))
    assert attackers_in(record)[0] == first


def test_skilled_attacks_the_foe_that_does_not_strike_first(own):
    for ranks, spared in (((1, 0), 1), ((0, 1), 2)):
        rosters = {"a": band(0, 4), "b": band(ranks[0], 4), "c": band(ranks[1], 4)}
        actions = {"attack": {"move": 40, "charge": True, "attack": "melee"}}
        game = melee(own, {}, {}, rosters=rosters, actions=actions, scenario={"distance": 10})
        record, *_ = play_with_dice(game, "a", "b,c", [], ("skilled", "stand"))
        assert (record.hp[spared], record.hp[3 - spared]) == (4, 0)


@pytest.mark.parametrize(("edge", "tallies"), [(0, [0, 1]), (1, [0, 0]), (2, [1, 0])])
def test_the_edge_of_living_models_counts_as_hp_dealt(own, edge, tallies):
    """Four blows leave two of six models, and those deal two."""
    idle = [{"name": "Sword", "if": "striking_back"}]
    game = melee(
        own,
        {"models": [{"count": 4}], "weapons": SWORD},
        {"hp": 1, "models": [{"count": 6}], "weapons": idle, "abilities": ["dread"]},
        abilities={"dread": {"effects": [{"add": {"melee_edge": edge}}]}},
        counters={"tally": {}},
        rules={"shame": {"effects": [{"when": "lost-melee", "add": {"tally": 1}}]}},
    )
    record, *_ = play_with_dice(game, "a", "b", [])
    assert [unit["tally"] for unit in record.counters] == tallies


def test_a_files_own_words_keep_their_meaning(own):
    game = melee(
        own,
        {"weapons": SWORD, "strikes_first": 0},
        {"weapons": SWORD, "strikes_first": 3, "tags": ["melee_edge"]},
        abilities={},
        stats={"model": {"move": None, "hp": 20, "strikes_first": 0}},
        attack={"steps": {"damage": "1 + target.strikes_first + target.melee_edge"}},
    )
    record, *_ = play_with_dice(game, "a", "b", [])
    assert (attackers_in(record), record.hp) == ([0, 1, 1, 0], [18, 10])


def test_an_ability_may_have_the_name_of_the_stat_that_it_sets(own):
    ability = {"strikes-first": {"effects": [{"set": {"strikes_first": 1}}]}}
    b = {"weapons": SWORD, "abilities": ["strikes-first"]}
    game = melee(own, {"weapons": SWORD}, b, abilities=ability)
    assert attackers_in(play_with_dice(game, "a", "b", [])[0])[0] == 1


def sniping(weapons, blows, **more):
    """Three guards of 2 HP, and a captain of 3 HP whose armour takes 1 from each blow."""
    return {
        "stats": {"model": {"move": None, "hp": 20, "armour": 0}},
        "attack": {"steps": {"blow": f"repeat({blows})", "damage": "d6 - target.armour"}},
        "abilities": SNIPE | {"acid": {"effects": [{"when": "death", "add": {"tally": 1}}]}},
        "counters": {"tally": {}},
        "rosters": {
            "a": {"weapons": weapons},
            "b": {"hp": 2, "models": [{"count": 3}]},
            "captain": {"hp": 3, "armour": 1, "joins": ["b"], "abilities": ["acid"]},
        },
    } | more


@pytest.mark.parametrize(
    ("weapons", "dice", "hp", "captains_dead"),
    [
        (GUN, [6, 1], 6, 0),
        (RIFLE, [2, 2], 7, 0),
        (RIFLE, [6, 1], 5, 1),  # the second blow goes to a guard, who has no armour
        ([GUN[0] | {"extra": True}, *RIFLE], [2, 1, 4, 1], 2, 1),  # the wounded guard dies
        ([RIFLE[0], GUN[0] | {"extra": True}], [3, 1, 1, 6], 5, 0),
    ],
)
def test_blows_that_pick_the_hero(own, weapons, dice, hp, captains_dead):
    record, _winner, rolled = play_with_dice(
        game_of(own, sniping(weapons, 2)), "a", "b+captain", dice
    )
    assert (record.hp[1], record.counters[1]["tally"], rolled) == (hp, captains_dead, len(dice))


def test_a_hero_keeps_its_wounds_until_it_is_in_front(own):
    rules = sniping([RIFLE[0], GUN[0] | {"extra": True}], 4)
    dice = [3, 1, 1, 1, 2, 2, 2, 2]
    record, winner, _ = play_with_dice(game_of(own, rules), "a", "b+captain", dice)
    assert (record.hp[1], winner) == (0, "a")


def test_a_unit_acts_on_without_its_hero_and_may_get_it_back(own):
    rules = sniping(RIFLE, 1, scenario={"turns": 2})
    rules["rules"] = {"rise": {"effects": [{"when": "round-end", "do": "revive", "amount": 1}]}}
    rules["rosters"]["b"]["weapons"] = GUN
    dice = [6, 1, 1, 1, 6, 1, 1, 1]
    record, _winner, rolled = play_with_dice(game_of(own, rules), "a", "b+captain", dice)
    assert (record.hp, record.counters[1]["tally"], rolled) == ([14, 9], 2, len(dice))


def test_the_odds_follow_the_blow_to_the_hero(own, tmp_path):
    def mean_loss(weapons):
        game_of(
            own, sniping(weapons, 1, counters={}, abilities=SNIPE | {"acid": {"modelled": False}})
        )
        study = analyzer.load(tmp_path / "mine.yaml", threads=1)
        return study.attack("a", "b+captain", trials=20_000).attrs["run"]["damage"]

    assert mean_loss(GUN) == pytest.approx((1 + 5 * 2) / 6, abs=0.03)
    assert mean_loss(RIFLE) == pytest.approx((0 + 1 + 2 + 3 * 3) / 6, abs=0.03)


@pytest.mark.parametrize(
    ("a", "hp"),
    [
        ("short", 20),
        ("keen", 19),
        ("scoped", 19),
        ("short+scope", 19),
        ("brawler", 20),
        ("dim+scope", 20),
    ],
)
def test_an_ability_adds_range(own, a, hp):
    gun = {"name": "Gun", "range": 6}
    rules = {
        "abilities": {"far": {"params": {"x": 6}, "adds_range": "$x"}},
        "upgrades": {"scope": {"abilities": ["far"]}},
        "rosters": {
            "short": {"weapons": [gun], "upgrades": ["scope"]},
            "keen": {"weapons": [gun], "abilities": ["far"]},
            "scoped": {"weapons": [gun | {"abilities": ["far"]}]},
            "brawler": {"weapons": SWORD, "abilities": ["far(12)"]},
            "dim": {"weapons": [gun], "abilities": ["far(-3)"], "upgrades": ["scope"]},
        },
    }
    assert play_with_dice(game_of(own, rules), a, "b", [])[0].hp[1] == hp


def test_the_last_counter_is_played_like_the_first(own):
    names = [f"c{n}" for n in range(limits.COUNTERS)]
    rules = {
        "counters": {name: {"start": 1, "lasts": "used"} for name in names},
        "attack": {"steps": {"damage": " + ".join(f"target.{name}" for name in names)}},
        "scenario": {"turns": 2},
        "rosters": {"b": {"hp": 100}},
    }
    assert play_with_dice(game_of(own, rules), "a", "b", [])[0].hp[1] == 100 - len(names)
