"""The damage rule is written twice, for battles and for the tables. The two must agree."""

import math

import pytest

from analyzer.games.urban.battle.state import Life, MovementUsed, Stance
from analyzer.skirmish.records import NOBODY
from tests.games.urban.bench import field, urban
from tests.games.urban.bench_kernel import Op

TRIALS = 1500
TARGETS = ["blood-golem", "kobold", "t-34", "rat", "magic-elemental", "boris", "electromancer-cat"]
ARMED = [name for name, squad in urban().loaded.squads.items() if squad.points]


def exact_moments(game, attack, roster):
    (target,) = [target for target in game.damage.targets(game.rosters) if target.roster == roster]
    (blow,) = game.damage.blows(attack, [target])
    chances = blow.odds.exact()
    mean = chances @ blow.damage
    return mean, math.sqrt(chances @ (blow.damage - mean) ** 2)


def kernel_mean(squad, attack, foe):
    """The squad stands in a rank, with the attacker's auras in range and the target ahead."""
    for model in (*squad, foe):
        model["life"], model["stance"] = Life.FIGHTING, Stance.PLAIN
        for effect in model.bench.battle["effects"][model["first_effect"] : model["last_effect"]]:
            if model is not foe and effect["most_uses"] == 1:  # the tables leave out one-off help
                effect["uses"] = effect["most_uses"] = 0
    for n, model in enumerate(squad):
        model.at(100 + 2.5 * n, 100)["in_rank"] = True
    (fighter, arm), weapons = attack.key.arms[0], attack.key
    me = next(model for model in squad if model.profile is fighter.profile)
    foe.near(me, 0 if weapons.close else 10)
    weapon = NOBODY if attack.pooled else me["first_weapon"] + arm
    movement_used = MovementUsed.HALF if attack.mode == "move" else MovementUsed.NONE
    return me.bench.do(
        Op.REPEAT_ATTACK, me.number, weapon, foe.number, movement_used, real=[TRIALS]
    )


def check(roster, *changes, distance=None):
    game = urban("open", *changes)
    attacks = game.damage.attacks(distance, [roster])
    models = field([roster], TARGETS, *changes)
    squad, foes = models[: -len(TARGETS)], models[-len(TARGETS) :]
    assert attacks
    for name, foe in zip(TARGETS, foes, strict=True):
        home = foe.spot
        for attack in attacks:
            mean, spread = exact_moments(game, attack, name)
            # Some 2,000 means are compared, hence the 4.5. Rare crits are far from normal.
            margin = 4.5 * spread / math.sqrt(TRIALS) + (30 / TRIALS if spread else 0)
            assert kernel_mean(squad, attack, foe) == pytest.approx(mean, abs=margin), (
                attack,
                name,
            )
        foe.at(*home)


@pytest.mark.parametrize("roster", ARMED)
def test_every_shipped_attack_deals_its_exact_mean(roster):
    check(roster)


@pytest.mark.parametrize("roster", ["berserkers", "us-ww2", "wehrmacht"])
def test_guns_fired_in_contact_get_the_same_auras_both_ways(roster):
    check(roster, distance=0)


@pytest.mark.parametrize("reading", ["crit=raw-sum", "elven-reroll=per-die", "elven-move=lower"])
def test_the_means_agree_under_other_readings(reading):
    check("elves", f"readings.{reading}")
