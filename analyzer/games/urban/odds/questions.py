"""The rules that can be asked about by themselves: `analyzer rule urban …`."""

import functools
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import RollsNeeded, Totals
from analyzer.games.exhibits import Exhibit
from analyzer.games.rules import Experiment, Rule
from analyzer.games.urban.odds.blows import Guard, Swing, damage_by_total, lifted
from analyzer.games.urban.pricing.description import dice_words
from analyzer.language import _
from analyzer.ruleset.model.schema import DiceField, Ruleset
from analyzer.ruleset.model.validation import Strict

_MOST_ATTACKS = 500
_NEGLIGIBLE = 1e-9
_RIVALS = (Dice(1, 12), Dice(5, 6))


class CritCase(Strict):
    dice: DiceField = Field(Dice(1, 12), description="the weapon's dice")
    mode: Literal["stand", "move"] = Field("stand", description="stand, or move and attack")
    accuracy: bool = Field(False, description="the elven reroll")


class AttackCase(CritCase):
    defence: Annotated[int, Field(ge=0, le=10**6, description="the target's")] = 0
    floor: bool = Field(False, description="binoculars: each die counts at least half its faces")
    bonus: Annotated[int, Field(ge=-1000, le=1000, description="added to the total")] = 0
    small: bool = Field(False, description="a Small target, which an odd total misses")


class KillCase(AttackCase):
    hp: Annotated[int, Field(ge=1, le=5000, description="the target's")] = 10


def _swing(ruleset: Ruleset, case: AttackCase) -> Swing:
    moved = case.mode == "move"
    rerolls = case.accuracy and not moved
    per_die = rerolls and ruleset.reading("elven-reroll") == "per-die"
    moved_penalty = moved and not (case.accuracy and ruleset.reading("elven-move") == "plain")
    floor = lifted(case.dice.faces, 0.5) if case.floor else 1
    pool = Pool(case.dice, floor, int(per_die), int(rerolls and not per_die) - moved_penalty)
    return Swing(Roll((pool,), case.bonus), case.dice.count, ruleset.reading("crit") == "raw-sum")


def _damage(ruleset: Ruleset, case: AttackCase) -> tuple[Roll, list[int]]:
    swing, guard = _swing(ruleset, case), Guard(case.defence, (1.0, float(not case.small)))
    return swing.roll, damage_by_total(swing, guard).astype(int).tolist()


def _crit(ruleset: Ruleset, case: CritCase) -> Experiment:
    roll = _swing(ruleset, AttackCase.model_construct(**dict(case))).roll
    return Experiment(Totals(roll), ["no-crit"] * (roll.highest - roll.lowest) + ["crit"])


def _attack(ruleset: Ruleset, case: AttackCase) -> Experiment:
    roll, damage = _damage(ruleset, case)
    return Experiment(Totals(roll), damage)


def _attacks_to_kill(ruleset: Ruleset, case: KillCase) -> Experiment:
    roll, damage = _damage(ruleset, case)
    chances = RollsNeeded(roll, tuple(damage), case.hp, _MOST_ATTACKS).exact()
    later = np.cumsum(chances[::-1])[::-1][1:]  # the chance that n attacks are not enough
    most = min(int(np.sum(later > _NEGLIGIBLE)) + 1, _MOST_ATTACKS)
    odds = RollsNeeded(roll, tuple(damage), case.hp, most)
    return Experiment(odds, [*range(1, most + 1), f"{most + 1}+"])


def rules_of(ruleset: Ruleset) -> dict[str, Rule]:
    return {
        name: Rule(summary, parameters, functools.partial(experiment, ruleset))
        for name, summary, parameters, experiment in (
            ("crit", "Whether every die shows its top face", CritCase, _crit),
            ("attack", "The damage of one attack", AttackCase, _attack),
            ("attacks-to-kill", "How many attacks it takes to kill", KillCase, _attacks_to_kill),
        )
    }


def exhibits_of(weapon_dice: set[Dice]) -> list[Exhibit]:
    kinds = sorted(weapon_dice | {*_RIVALS}, key=lambda dice: dice.faces**dice.count)
    return [
        Exhibit(
            id="crit-odds",
            title=_("Chance of a crit, by dice"),
            caption=_("A crit needs every die at its top face, so few dice crit far more often."),
            axis=_("chance of a crit"),
            rule="crit",
            cases={dice_words(dice): {"dice": str(dice)} for dice in kinds[:40]},
            outcome="crit",
        ),
        *(
            Exhibit(
                id=f"1d12-against-5d6-defence-{defence}",
                title=_("1d12 against 5d6, at defence {defence}", defence=defence),
                caption=caption,
                axis=_("damage of one attack"),
                rule="attack",
                cases={dice_words(d): {"dice": str(d), "defence": defence} for d in _RIVALS},
            )
            for defence, caption in (
                (0, _("Many dice cluster round their mean. One die is flat, with a crit far out.")),
                (15, _("Heavy armour stops most rolls of both, but never a crit's extra die.")),
            )
        ),
    ]
