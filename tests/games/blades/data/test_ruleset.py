"""Prices by the formula, the shipped examples, and what a file may not say."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import analyzer
from analyzer import InputError
from analyzer.games.blades.data import schema
from analyzer.games.blades.data.vocabulary import Stat, lower_name
from analyzer.games.registry import load_game

HEADER = "format: 1\ngame: blades\nextends: blades\n"
GAME = load_game("blades")


def with_model(quality, combat, abilities):
    profile = f"{{name: Grub, quality: {quality}, combat: {combat}, abilities: [{abilities}]}}"
    return GAME.variant(GAME.edits([f"rosters.grub={profile}"]))


@pytest.mark.parametrize(
    ("quality", "combat", "abilities", "points"),
    [
        (3, 3, "", 30),
        (3, 3, "leader", 60),
        (3, 3, "shooter-long", 44),
        (4, 3, "", 23),
        (4, 4, "big, long-move", 50),
        (4, 2, "short-move, shooter-medium", 17),
        (3, 1, "magic-user", 40),
        (3, 4, "leader, tough", 100),
        (2, 4, "leader, fearless, short-move", 88),
        ("4+", 0, "", 2),
        (6, 0, "animal, short-move", 1),
    ],
)
def test_published_prices(quality, combat, abilities, points):
    assert with_model(quality, combat, abilities).rosters["grub"].points == points


@pytest.mark.parametrize(
    ("abilities", "words"),
    [
        ("swarm", "Grub has Swarm, so it must also have Animal"),
        ("undead, mutant", "Grub cannot have both Undead and Mutant"),
        ("mutant, artificial", "Grub cannot have both Mutant and Artificial"),
        (
            "heavy-armor, hazard-protection",
            "Grub cannot have both Heavy Armor and Hazard protection",
        ),
        ("insanity, fearless", "Grub cannot have both Insanity and Fearless"),
        ("shooter-long, shooter-short", "Grub cannot have both Shooter"),
        ("big, big", "Grub has Big twice"),
        ("leeder", "did you mean 'leader'"),
    ],
)
def test_forbidden_combinations(ruleset_file, abilities, words):
    body = f"""
    rosters:
      grub:
        name: Grub
        quality: 4
        combat: 2
        abilities: [{abilities}]
    """
    with pytest.raises(
        InputError, match=rf"mine.yaml, line 9: rosters.grub.abilities.\d: .*{words}"
    ):
        load_game(ruleset_file(body, header=HEADER))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("wolf.quality=7", "at most 6"),
        ("wolf.kind=plnt", "did you mean 'plant'"),
        ("town-watch.models.wolff=1", "did you mean 'wolf'"),
        ("town-watch.models.wild-hunt=1", "is a warband"),
        ("town-watch.combat=3", "belongs on a profile"),
        ("town-watch.points=250", "sum of its models"),
        ("town-watch.models.wolf=200", "200 models a side"),
        ("rosters.grub={combat: 2}", "quality: is missing"),
        ("tables.phobia=[human]", "must have 6 entries"),
        ("abilities.big.gives.sise=1", "did you mean 'size'"),
        ("abilities.big.gives.quality=3", "where a model dies"),
        ("abilities.big.requires=[vast]", "unknown rule 'vast'"),
        ("scenario.pools=200", "200 terrain pieces"),
        ("anchor=town-watch", "unknown profile"),
    ],
)
def test_bad_data(change, words):
    with pytest.raises(InputError, match=words):
        GAME.variant(GAME.edits([change]))


def test_the_examples_are_legal_warbands_that_use_the_whole_supplement():
    warbands = [roster for roster in GAME.rosters.values() if roster.parts]
    assert (len(GAME.rosters) - len(warbands), len(warbands)) == (30, 10)
    for warband in warbands:
        assert 290 <= warband.points <= 300
        assert "example" in warband.name.en
        assert set(warband.notes) <= {warband.warning}
    profiles = [GAME.loaded.profiles[part] for warband in warbands for part in warband.parts]
    assert {rule for p in profiles for rule in p.rules} >= set(GAME.ruleset.probe.supplement)


def test_each_rule_is_sourced_or_assumed_and_a_price_says_which():
    assert all(rule.standing for rule in GAME.ruleset.abilities.values())
    assert len(GAME.ruleset.abilities) + len(GAME.ruleset.formula.unplayed_rules) == 101 + 6
    assert "assumed effect: Greedy" in with_model(3, 3, "greedy, hero").rosters["grub"].warning
    assert not with_model(3, 3, "hero").rosters["grub"].warning


def test_a_change_reprices_a_profile_and_its_warbands_and_holds_the_scale():
    changed = GAME.variant(GAME.edits(["spearman.combat=4"]))
    assert changed.rosters["spearman"].points == 30
    assert changed.rosters["town-watch"].points == GAME.rosters["town-watch"].points + 4 * 7
    assert changed.yardstick == GAME.yardstick


def test_a_new_rule_is_data(ruleset_file):
    body = """
    abilities:
      berserk: {name: Berserk, cost: 4, gives: {melee: 1, exposure: 1}}
    rosters:
      raider: {quality: 3, combat: 2, abilities: [berserk]}
    """
    game = load_game(ruleset_file(body, header=HEADER))
    assert game.rosters["raider"].points == 28
    assert "berserk" in [probe.id for probe in game.probes().probes]


def test_placeholders_are_marked_wherever_they_count():
    for roster in ("flagellant", "alchemist", "witch-finders"):
        assert "placeholder" in GAME.rosters[roster].warning
    probes = {probe.id: probe for probe in GAME.probes().probes}
    assert "placeholder" in probes["insanity"].caveat
    assert (probes["insanity"].points, probes["immortal"].points) == (None, 20)


def test_each_probe_differs_from_its_base_by_its_listed_cost():
    probes = GAME.probes()
    assert len([probe for probe in probes.probes if probe.cell]) == 5 * 7
    for probe in (probe for probe in probes.probes if not probe.stand_ins):
        base = probes.game.rosters[probe.base].points if probe.base else 0
        assert (probes.game.rosters[probe.roster].points - base) / probe.per == (probe.points or 0)


def test_a_campaigns_mutants_cost_what_its_career_says():
    probe = next(probe for probe in GAME.probes().probes if probe.id == "mutant-campaign")
    study = analyzer.load("blades")
    means = [
        36,
        *(
            study.rule("mutant-career", quality=3, battles=n, trials=1000).attrs["run"][
                "mean_exact"
            ]
            for n in range(1, 5)
        ),
    ]
    assert 30 + probe.points * probe.per == pytest.approx(sum(means) / 5, rel=0.03)


def test_dials_and_removals_load():
    quality, combat = GAME.tuning.dials("elf-scout")
    assert quality.turned(1) == []
    turned = (*quality.turned(-1), *combat.turned(2))
    assert list(map(str, turned)) == ["elf-scout.quality=3", "elf-scout.combat=4"]
    removals = GAME.tuning.removals("wasp-swarm")
    assert list(removals) == ["Swarm", "Poison", "Long Move"]
    assert GAME.variant(removals["Long Move"]).rosters["wasp-swarm"].points == 16


def test_a_game_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(GAME.battles)).signature("wolf") == GAME.battles.signature(
        "wolf"
    )


def test_loading_needs_no_numba():
    code = (
        "import analyzer, sys; analyzer.load('blades').rosters(); assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[4])


def test_every_word_of_a_file_is_documented():
    page = (Path(__file__).parents[4] / "docs/blades.md").read_text("utf-8")
    layouts = (schema.Roster, schema.Ability, schema.Base, schema.Scenario, schema.Tables)
    words = [word for layout in layouts for word in layout.model_fields]
    words += [*map(lower_name, Stat), *GAME.rules, *GAME.ruleset.questions, *GAME.ruleset.abilities]
    assert [word for word in words if not re.search(f"`{word}[`:]", page)] == []
