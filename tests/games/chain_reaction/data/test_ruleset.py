"""A user's 5150 file."""

import subprocess
import sys
from pathlib import Path

import pytest

import analyzer
from analyzer import InputError
from analyzer.games.chain_reaction.data.schema import Roster, Scenario, Weapon
from analyzer.games.registry import load_game
from analyzer.run.digest import digest
from tests.games.chain_reaction.fights import HEADER


def test_the_example_squads_are_labelled_and_unpriced():
    rosters = analyzer.load("5150").rosters()
    assert len(rosters) == 8
    assert rosters.name.str.endswith("(example)").all()
    assert rosters.points.isna().all()


def test_loading_needs_no_numba():
    code = "import analyzer, sys; analyzer.load('5150', scenario='indoors')"
    code += "; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_new_weapon_and_squad_are_data(ruleset_file):
    path = ruleset_file(
        """
        weapons:
          laser: {range: 30, dice: 1, impact: 6, against: {battle: NE}}
        rosters:
          guards: {rep: 5, weapons: [laser]}
        """,
        header=HEADER,
    )
    table = analyzer.load(path).damage("guards", trials=1000)
    laser = table[table.weapon == "laser"].groupby("target").exact.mean()
    assert laser["militia"] == pytest.approx(4 / 6)
    assert laser["armoured-marines"] == 0


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rosters:\n  x: {rep: 4, weapons: [rifel]}", r"line 5: rosters.x.weapons.0: .*'rifle'"),
        ("rosters:\n  x: {weapons: [rifle]}", "rosters.x.models.0.rep: is missing"),
        ("rosters:\n  x: {rep: 4, armour: steel}", "unknown armour 'steel'"),
        ("weapons:\n  x: {impact: 2}", "line 5: weapons.x: a weapon needs a range"),
        ("weapons:\n  axe: {against: {hrad: 1}}", "did you mean 'hard'"),
        ("tables:\n  throw: {distances: [1, 2]}", "must have 6 entries"),
        ("scenario: {map: ship, walls: 2}", "a map takes no other terrain"),
        (
            "default_scenario: indoors\nscenarios:\n  indoors: {map: loop}",
            "line 6: .* with 1 and 2",
        ),
    ],
)
def test_bad_rulesets(ruleset_file, body, message):
    with pytest.raises(InputError, match=message):
        analyzer.load(ruleset_file(body, header=HEADER))


def test_every_word_of_a_file_is_documented():
    game, page = load_game("5150"), (Path(__file__).parents[4] / "docs/5150.md").read_text("utf-8")
    fields = [*Roster.model_fields, *Weapon.model_fields, *Scenario.model_fields]
    words = [*fields, *game.rules, *game.ruleset.questions, *game.ruleset.scenarios]
    assert [word for word in words if f"`{word}`" not in page] == []


def marks(game):
    return {roster: digest(game.battles.signature(roster)) for roster in game.rosters}


@pytest.mark.parametrize(
    ("change", "touched"),
    [
        ("militia.points=50", set()),
        ("militia.rep=4", {"militia"}),
        ("weapons.axe.impact=3", {"gangers", "raiders"}),
        ("base.to_hit.cover=9", "all"),
        ("armour.hard.step=2", "all"),
        ("readings.damage=knockdown", "all"),
    ],
)
def test_a_change_touches_the_rosters_that_fight_by_it(change, touched):
    before, after = marks(load_game("5150")), marks(load_game("5150", changes=[change]))
    changed = {roster for roster in before if before[roster] != after[roster]}
    assert changed == (set(before) if touched == "all" else touched)


def test_battles_on_a_redrawn_map_are_not_recalled(ruleset_file):
    path = ruleset_file("scenarios:\n  indoors: {map: plan.txt}", header=HEADER)
    seen = []
    for plan in ("1.....2", "1......2"):
        ruleset_file(plan, "plan.txt", header="")
        seen.append(marks(load_game(path, "indoors")))
    assert seen[0] != seen[1]
