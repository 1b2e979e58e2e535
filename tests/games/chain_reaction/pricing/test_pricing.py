"""The dials, advantages and probes that pricing asks of a roster."""

import pytest

import analyzer
from analyzer.games.registry import load_game
from tests.games.chain_reaction.fights import HEADER, army, matchups, score, shipped


def test_dials_turn_one_roster():
    game = load_game("5150")
    rep, armour, figures = game.tuning.dials("gangers")
    changed = game.variant([*rep.turned(1), *armour.turned(2), *figures.turned(-1)])
    profiles = changed.loaded.squads["gangers"].profiles
    assert [(p.rep, p.armour, p.count) for p in profiles] == [
        (6, "exo", 1),
        (4, "exo", 3),
        (4, "exo", 2),
    ]
    assert rep.turned(5) == armour.turned(-1) == figures.turned(-3) == []


def test_a_lone_figure_can_be_given_company(ruleset_file):
    game = load_game(ruleset_file("rosters:\n  x: {rep: 4}", header=HEADER))
    assert game.variant(game.tuning.dials("x")[2].turned(2)).rosters["x"].models == 3


def test_each_ability_and_grenade_can_be_taken_away():
    game = load_game("5150")
    for roster, info in game.rosters.items():
        assert game.tuning.removals(roster).keys() >= info.abilities.keys()
        for name, changes in game.tuning.removals(roster).items():
            assert game.variant(changes).tuning.removals(roster).keys() == game.tuning.removals(
                roster
            ).keys() - {name}


def test_what_is_read_off_a_profile():
    game = load_game("5150")
    assert (
        game.tuning.advantages("armoured-marines", "breachers")[0]
        == "their guns have no effect on its armour"
    )
    assert game.tuning.advantages("militia", "troopers") == []


def test_each_probe_changes_one_thing():
    probes = load_game("5150").probes()
    by_id, squads = {probe.id: probe for probe in probes.probes}, probes.game.loaded.squads
    assert by_id.keys() >= {"rep-up", "armour-hard", "weapon-smg", "weapon-flashbang", "medic"}
    assert by_id["weapon-flashbang"].points is None  # the examples' scale is not the publisher's
    for probe in probes.probes:
        assert squads[probe.roster].models == squads[probe.base].models
        assert squads[probe.roster].profiles[0].count == probe.per


@pytest.mark.parametrize("dial", range(3))
def test_a_step_up_on_any_dial_helps(dial):
    game = shipped("ruins")
    one = matchups(army(game, "sappers"), army(game, "gangers"), 1500)
    better = game.variant(game.tuning.dials("sappers")[dial].turned(1))
    assert score(better.battles.play(one)) > score(game.battles.play(one)) + 0.03


def test_rep_and_a_better_gun_are_measured_to_be_worth_points():
    study = analyzer.load("5150", scenario="open")
    table = study.extras(
        ["rep-up", "rep-down", "machine-gun"], effort="quick", battles=100
    ).set_index("id")
    assert table.low["rep-up"] > 0 > table.high["rep-down"]
    assert table.low["weapon-machine-gun"] > 0


def test_only_the_things_that_are_named_are_measured_and_to_the_precision():
    study = analyzer.load("5150", scenario="open", precision=0.25)
    table = study.extras(["Machine gun"], effort="quick", battles=40)
    (row,) = table.itertuples()
    assert row.id == "weapon-machine-gun"
    assert row.high - row.worth <= 0.25 * row.worth
    with pytest.raises(analyzer.InputError, match="did you mean 'flashbang'"):
        study.extras(["flashbong"])


def test_on_a_weapons_scale_that_weapon_is_worth_its_printed_cost():
    study = analyzer.load("5150", scenario="open", changes=["weapons.machine-gun.points=30"])
    usual, scaled = (
        study.prices(effort="quick", battles=100, scale=scale) for scale in (None, "machine-gun")
    )
    gun = study.extras(["machine-gun"], effort="quick", battles=100).worth[0]
    assert (scaled.fair / usual.fair).tolist() == pytest.approx([30 / gun] * len(usual), rel=0.2)
    assert (scaled.high / scaled.low > usual.high / usual.low).all()
