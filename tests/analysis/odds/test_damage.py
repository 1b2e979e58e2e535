"""Damage counts all that an attack does, against enumeration and against battles."""

import itertools

import numpy as np
import pytest

import analyzer

OWN = "format: 1\ngame: urban\n"
D6 = [1, 2, 3, 4, 5, 12]  # a 6 is a crit


@pytest.fixture
def duel(ruleset_file):
    def load(effects="", target="hp: 30", gunners=1, posts=1, gun="", **options):
        abilities = f"[{{name: Venom, effects: [{effects}]}}]" if effects else "[]"
        body = f"""
        rosters:
          gunners: {{points: 50, hp: 5, speed: 0, abilities: {abilities},
            models: [{{count: {gunners}}}], weapons: [{{name: Gun, damage: 1d6, range: 50{gun}}}]}}
          posts: {{points: 20, speed: 0, {target}, models: [{{count: {posts}}}]}}
        """
        return analyzer.load(ruleset_file(body, header=OWN), **options)

    return load


def row(study, **options):
    return study.damage("gunners", "posts", trials=200_000, **options).iloc[0]


@pytest.mark.parametrize(
    ("effects", "more"),
    [
        ("{when: hit, do: wound, amount: 20, whom: other}", 20),
        ("{when: after-attack, do: wound, dice: 2d4, whom: other}", 5),
        ("{when: hit, if: {total: odd}, do: wound, amount: 8, whom: other}", 4),
        ("{when: hit, if: {other_tags: [undead]}, do: wound, amount: 8, whom: other}", 0),
        ("{when: hit, do: wound, amount: 8, whom: self}", 0),
    ],
)
@pytest.mark.parametrize("by", ["weapon", "roster"])
def test_a_wound_that_follows_a_hit_is_counted(duel, effects, more, by):
    found = row(duel(effects), by=by)
    assert found.exact == pytest.approx(np.mean(D6) + more)
    assert found["mean"] == pytest.approx(found.exact, abs=0.03)


@pytest.mark.parametrize(
    ("effects", "target"),
    [
        ("{when: hit, do: wound, dice: 1d6, whom: other}", "hp: 8, defence: 1"),
        ("{when: hit, if: {total: even}, do: destroy, whom: other}", "hp: 30"),
        ("{when: hit, do: wound, amount: 2, whom: other}", "hp: 4, abilities: [nine-lives(1)]"),
    ],
)
def test_the_chance_to_kill_is_that_of_a_battle_of_one_turn(duel, effects, target):
    changes = ["scenario.turns=1", "scenario.draw_margin=1"]
    study = duel(effects, target, distance=20, changes=changes, tactics="stand")
    fought = study.battle("gunners", "posts", battles=4000).iloc[0]
    assert 0.2 < row(study).kill < 0.8
    assert row(study).kill == pytest.approx(fought.wins / 4000, abs=0.025)


def test_what_is_left_out_is_named_in_the_row(duel):
    once = "{when: hit, do: wound, amount: 20, whom: other, uses: 1}"
    ward = "{name: Ward, effects: [{when: attacked, do: ignore, uses: 1}]}"
    found = row(duel(once, f"hp: 30, abilities: [{ward}]", gun=", area: 3"), by="roster")
    assert found.exact == pytest.approx(np.mean(D6))
    assert found.note == "leaves out Venom, others that it hits, the target's Ward"


@pytest.mark.parametrize(
    ("hp", "posts", "lives"), [(1, 2, 0), (5, 2, 0), (7, 1, 0), (4, 5, 0), (3, 2, 1)]
)
def test_a_turn_loses_its_overkill(duel, hp, posts, lives):
    lost, killed = [], []
    for blows in itertools.product(D6, repeat=3):
        dead = wounds = spent = 0
        for blow in blows:
            wounds += blow * (dead < posts)
            if wounds >= hp and spent < lives:
                wounds, spent = hp - 1, spent + 1
            elif wounds >= hp:
                dead, wounds, spent = dead + 1, 0, 0
        lost.append(dead * hp + wounds)
        killed.append(dead)
    target = f"hp: {hp}" + f", abilities: [nine-lives({lives})]" * bool(lives)
    found = row(duel(target=target, gunners=3, posts=posts), by="roster")
    assert found.exact == pytest.approx(3 * np.mean(D6))
    assert found.effective_low - 1e-9 <= np.mean(lost) <= found.effective_high + 1e-9
    assert found.kills_low - 1e-9 <= np.mean(killed) <= found.kills_high + 1e-9
    assert found.kills_high - found.kills_low < 0.02
    assert found.effective_per_100_points == pytest.approx(2 * found.effective)


def test_no_interval_rounds_to_certainty_and_the_impossible_is_0(cli, duel, tmp_path):
    def printed(changes):
        duel()
        words = f"--attacker gunners --set {changes.replace(' ', ' --set ')}"
        return cli(f"damage {tmp_path / 'mine.yaml'} --target posts {words}")[1].splitlines()[1]

    assert ">99.9% (99.99962 to 100)" in printed("gunners.gun.damage=10d6 posts.hp=2")
    assert "<0.1% (0 to 0.00038)" in printed("gunners.gun.damage=10d6 posts.hp=55")
    assert " 0% " in printed("posts.hp=13")
    assert " 100% " in printed("posts.hp=1")
    assert row(duel(target="hp: 13")).kill_high == 0


def test_several_attackers_and_targets_are_all_shown(cli):
    out = cli("damage urban --attacker cowboy,kobold --target rat --target t-34 --format csv")[1]
    pairs = {(cells[0], cells[4]) for cells in (line.split(",") for line in out.splitlines()[1:])}
    assert pairs == set(itertools.product(("cowboy", "kobold"), ("rat", "t-34")))


def test_a_turn_takes_what_attack_says(tmp_path):
    """On frail models, the line's separate bayonets take more than its one volley."""
    mob = (
        "{hp: 8, speed: 9, models: [{count: 5}], weapons: [{name: Club, damage: 1d4, melee: true}]}"
    )
    path = tmp_path / "mob.yaml"
    path.write_text(f"format: 1\nextends: urban\nrosters: {{mob: {mob}}}\n")
    study = analyzer.load(path)
    turns = study.damage("french-infantry", "mob", by="roster", distance=0, trials=100_000)
    attack = study.attack("french-infantry", "mob", distance=0, trials=10).attrs["run"]
    (stand,) = turns[turns["mode"] == "stand"].effective
    assert stand == pytest.approx(attack["damage_exact"], rel=0.02)
