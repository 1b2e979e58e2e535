"""A price is for the game that was asked for: its budget, its table and its own scale."""

import copy
import json
import random

import numpy as np
import pytest

import analyzer
from analyzer import InputError
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.rebalancing.diff import budget_changes
from analyzer.analysis.rosters import printed_prices
from analyzer.games.registry import load_game

QUICK = {"effort": "quick"}
GUN = [{"name": "Gun", "range": 24}]


@pytest.fixture
def written(here):
    def write(ruleset, name="game"):
        (here / f"{name}.yaml").write_text(json.dumps({"format": 1} | ruleset))
        return f"{name}.yaml"

    return write


def platoon(teams, squads=2, **scenario):
    """A few squads, and many cheap teams of which an army may have one each."""
    rosters = {f"squad{n}": {"points": 100, "models": [{"count": 10}]} for n in range(squads)}
    rosters |= {f"team{n}": {"points": 20 + n % 3 * 5, "limit": 1, "hp": 2} for n in range(teams)}
    return {
        "based_on": "hit-wound-save",
        "scenario": {"budget": 1000, "most_copies": 10} | scenario,
        "rosters": {id: roster | {"weapons": GUN} for id, roster in rosters.items()},
    }


def elites_and_rabble():
    rosters = {f"rabble{n}": {"points": 10, "weapons": GUN} for n in range(8)}
    rosters |= {f"elite{n}": {"points": 150, "weapons": GUN} for n in range(2)}
    return {"based_on": "two-actions", "rosters": rosters}  # which has room for 15 models


@pytest.mark.parametrize(
    "ruleset", [platoon(6), platoon(30), platoon(60, squads=0), elites_and_rabble()]
)
def test_armies_are_drawn_at_the_budget_whenever_legal_ones_exist(written, ruleset):
    game = load_game(written(ruleset))
    prices = printed_prices(game)
    recruiter = Recruiter(game, prices, np.random.default_rng(1))
    for armies in recruiter.pairings(500):
        assert recruiter.allowed(armies, 1200).all()
        assert np.quantile(armies @ prices, 0.02) > 740
        assert np.median(armies @ prices) == pytest.approx(1000, rel=0.06)
        assert armies.any(axis=0).all()


def test_a_faction_that_cannot_spend_the_budget_meets_armies_of_its_own_size(written):
    ruleset = platoon(6)
    for id, roster in ruleset["rosters"].items():
        roster["faction"] = id.rstrip("0123456789")
    game = load_game(written(ruleset))
    prices = printed_prices(game)
    a, b = Recruiter(game, prices, np.random.default_rng(1)).pairings(500)
    are_squads = a[:, :2].any(axis=1) & b[:, :2].any(axis=1)
    assert np.median((a @ prices)[are_squads]) >= 900
    assert np.abs(np.log((a @ prices) / (b @ prices))).max() < np.log(2)


def test_a_budget_out_of_reach_is_lowered_and_said_first_or_else_refused(written, cli):
    file = written(platoon(6, squads=0))
    status, out, _errors = cli(f"prices {file} --effort quick --battles 20")
    assert (status, out[:16]) == (0, "Armies of about ")
    audit = analyzer.load(file).audit(battles=20, **QUICK)
    assert audit.attrs["run"]["budget"] < 150
    status, _out, errors = cli(f"prices {file} --effort quick --budget 1000")
    assert (status, "no legal army comes near it" in errors, "150" in errors) == (2, True, True)


def test_a_game_in_cm_inherits_its_lengths_in_cm(written):
    game = load_game(written({"extends": "quality-defence", "length_unit": "cm"}))
    inches = load_game("quality-defence")
    assert (game.settings["width"], game.ruleset.engagement.within) == (182.88, 1.27)
    assert game.source.tree.get("abilities", "stealth", "effects", 0, "if") == "distance > 22.86"
    assert game.source.tree.get("abilities", "fast", "effects", 0, "add") == {"move": 5.08}
    assert game.ruleset.actions["rush"].move == "2 * move"
    ranges = [
        [w.range for s in g.loaded.squads.values() for p in s.profiles for w in p.weapons]
        for g in (game, inches)
    ]
    assert ranges[0] == pytest.approx([2.54 * each for each in ranges[1]])
    for charge in (
        load_game(written({"extends": "hit-wound-save", "length_unit": "cm"})),
        load_game("hit-wound-save", changes=["length_unit=cm"]),
    ):
        assert charge.ruleset.actions["charge"].move == "2d6 * 2.54"
    copied = load_game(
        analyzer.export_ruleset(
            written({"extends": "quality-defence", "length_unit": "cm"}), "copy.xlsx"
        )
    )
    assert copied.settings == game.settings


def generated(seed):
    """A small game on a starter system, or on rules of its own, with lengths in inches."""
    chance = random.Random(seed)
    own = {"game": "custom", "attack": {"steps": {"damage": "count((2 - cover)d6 >= 4)"}}}
    systems = [own, {"based_on": "two-actions"}, {"based_on": "opposed-d20"}]
    rosters = {}
    for n in range(5):
        hp, reach = chance.randint(6, 14), chance.choice([1, 1, 10, 20])
        weapons = [{"name": "Arm", "range": reach}] + [{"name": "Fist", "range": 1}] * (reach > 1)
        points = 5 * round(hp * chance.uniform(1.2, 2.8))
        rosters[f"r{n}"] = {
            "points": points,
            "hp": hp,
            "move": chance.randint(4, 7),
            "weapons": weapons,
        }
    return systems[seed % 3] | {"scenario": {"budget": 500}, "rosters": rosters}


def renamed(ruleset):
    """With the ids of a starter's rosters, and the first has that one's price too."""
    starter = load_game(ruleset.get("based_on", "two-actions")).rosters
    first = ruleset["rosters"]["r0"]
    factor = next(iter(starter.values())).points / first["points"]
    ruleset, _factor = scaled(ruleset, factor)
    ruleset["rosters"] = dict(zip(starter, ruleset["rosters"].values(), strict=False))
    return ruleset, factor


def reordered(ruleset):
    ruleset["rosters"] = dict(reversed(ruleset["rosters"].items()))
    return ruleset, 1


def scaled(ruleset, factor=10):
    ruleset["scenario"]["budget"] *= factor
    for roster in ruleset["rosters"].values():
        roster["points"] = round(roster["points"] * factor, 2)
    return ruleset, factor


def in_cm(ruleset):
    for roster in ruleset["rosters"].values():
        roster["move"] = round(roster["move"] * 2.54, 2)
        for weapon in roster["weapons"]:
            weapon["range"] = round(weapon["range"] * 2.54, 2)
    return ruleset | {"length_unit": "cm"}, 1


def assert_alike(prices, table, low, high):
    """Within what two honest 95% intervals allow, and so well past three standard errors."""
    margin = (table.high - table.low).to_numpy() + np.asarray(high - low)
    assert (np.abs(np.asarray(prices) - table.fair.to_numpy()) <= 0.75 * margin).all()


def are_opposed(verdicts, others):
    return any(
        {a, b} == {"underpriced", "overpriced"} for a, b in zip(verdicts, others, strict=True)
    )


@pytest.mark.parametrize("change", [renamed, reordered, scaled, in_cm])
@pytest.mark.parametrize("seed", range(3))
def test_names_order_and_units_change_nothing_but_the_scale(written, seed, change):
    ruleset = generated(seed)
    other, factor = change(copy.deepcopy(ruleset))
    old, new = analyzer.load(written(ruleset, "old")), analyzer.load(written(other, "new"))
    before, after = old.check(**QUICK), new.check(**QUICK)
    assert after.attrs["run"]["budget"] == 500 * factor
    assert after.fair.tolist() == new.prices(**QUICK).fair.tolist()
    diff = old.diff(new, **QUICK).set_index("roster").loc[after.roster]
    assert_alike(diff.after, after, after.low, after.high)
    assert not are_opposed(diff.verdict, after.verdict)
    if change is scaled:
        assert diff.verdict.tolist() == after.verdict.tolist()
    after = after[::-1] if change is reordered else after
    assert_alike(after.fair / factor, before, after.low / factor, after.high / factor)
    assert not are_opposed(before.verdict, after.verdict)


def test_an_edition_of_a_shipped_list_keeps_its_scale_and_a_namesake_does_not(written, here):
    export = analyzer.export_ruleset("urban", "urban.csv")
    edition = load_game(export, changes=["knights.points=1"])
    assert edition.yardstick == load_game("urban").yardstick
    levy = load_game("two-actions").rosters["levy"].points
    own = {"levy": {"points": levy}, "foot": {"points": 100}}
    game = load_game(written({"based_on": "two-actions", "rosters": own}))
    assert game.yardstick == {"levy": levy, "foot": 100}


def test_check_fails_a_price_that_is_too_low_even_without_an_unplayed_rule(gunners):
    rule = "{name: Bribery, modelled: false}"
    study = analyzer.load(gunners, changes=["b.points=5", f"b.abilities=[{rule}]"])
    assert study.check("1000%", **QUICK).attrs["run"]["unfair"] == ["b"]
    study = analyzer.load(gunners, changes=["b.points=190", f"b.abilities=[{rule}]"])
    assert study.check("30%", **QUICK).set_index("roster").verdict["b"] == "unclear"


def test_damage_without_overkill_is_never_more_than_with_it():
    table = analyzer.load("two-actions").damage(summary=True, trials=300)
    assert (table.effective <= table["mean"]).all()


def test_a_budget_under_the_cheapest_roster_is_refused(gunners):
    with pytest.raises(InputError, match="the cheapest costs 50"):
        analyzer.load(gunners, budget=10).prices(**QUICK)


def test_diff_says_when_the_points_were_scaled_and_the_budget_was_not(written):
    def version(scale, budget):
        rosters = {name: {"points": scale * points} for name, points in (("a", 20), ("b", 30))}
        game = {"based_on": "two-actions", "scenario": {"budget": budget}, "rosters": rosters}
        return load_game(written(game))

    assert not list(budget_changes(version(1, 200), version(5, 1000)))
    assert "0.2 times" in next(budget_changes(version(1, 200), version(5, 200)))
