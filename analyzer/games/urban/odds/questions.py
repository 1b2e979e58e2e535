"""The rules that can be asked about by themselves: `analyzer rule urban …`."""

from functools import partial
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import RollsNeeded, Totals
from analyzer.games.exhibits import Exhibit
from analyzer.games.rules import Experiment, Rule
from analyzer.games.urban.odds.blows import Guard, Swing, damage_by_total, die_floor
from analyzer.games.urban.pricing.description import dice_words
from analyzer.language import _
from analyzer.ruleset.model.schema import DiceField, Ruleset
from analyzer.ruleset.model.validation import Strict

_MOST_ATTACKS = 500
_NEGLIGIBLE = 1e-9
_RIVALS = (Dice(1, 12), Dice(5, 6))  # the two rolls that the charts compare
_MOST_BARS = 40  # in the chart of crits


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
    """The roll of the attack that a case describes, under the ruleset's readings."""
    per_die = 0
    per_total = 0  # +1 keeps the higher of two totals, and -1 the lower
    if case.mode == "move":
        is_steady = case.accuracy and ruleset.reading("elven-move") == "plain"
        if not is_steady:
            per_total = -1
    elif case.accuracy:
        if ruleset.reading("elven-reroll") == "per-die":
            per_die = 1
        else:
            per_total = 1
    floor = 1
    if case.floor:
        floor = die_floor(case.dice.faces, 0.5)
    pool = Pool(case.dice, floor, per_die, per_total)
    return Swing(Roll((pool,), case.bonus), case.dice.count, ruleset.reading("crit") == "raw-sum")


def _damage(ruleset: Ruleset, case: AttackCase) -> tuple[Roll, list[int]]:
    """The attack's roll, and the damage for each of its totals from the lowest up."""
    swing = _swing(ruleset, case)
    guard = Guard(case.defence)
    if case.small:
        guard = guard._replace(scales=(1.0, 0.0))  # an odd total misses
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
        "crit": Rule("Whether every die shows its top face", CritCase, partial(_crit, ruleset)),
        "attack": Rule("The damage of one attack", AttackCase, partial(_attack, ruleset)),
        "attacks-to-kill": Rule(
            "How many attacks it takes to kill", KillCase, partial(_attacks_to_kill, ruleset)
        ),
    }


def exhibits_of(weapon_dice: set[Dice]) -> list[Exhibit]:
    """The report's charts of the rules, for a ruleset whose weapons roll these dice."""
    kinds = sorted(weapon_dice | {*_RIVALS}, key=lambda dice: dice.faces**dice.count)
    crits = Exhibit(
        id="crit-odds",
        title=_("Chance of a crit, by dice"),
        caption=_("A crit needs every die at its top face, so few dice crit far more often."),
        axis=_("chance of a crit"),
        rule="crit",
        cases={dice_words(dice): {"dice": str(dice)} for dice in kinds[:_MOST_BARS]},
        outcome="crit",
    )
    return [
        crits,
        _rivals_at(
            0, _("Many dice cluster round their mean. One die is flat, with a crit far out.")
        ),
        _rivals_at(15, _("Heavy armour stops most rolls of both, but never a crit's extra die.")),
    ]


def _rivals_at(defence: int, caption: str) -> Exhibit:
    return Exhibit(
        id=f"1d12-against-5d6-defence-{defence}",
        title=_("1d12 against 5d6, at defence {defence}", defence=defence),
        caption=caption,
        axis=_("damage of one attack"),
        rule="attack",
        cases={dice_words(dice): {"dice": str(dice), "defence": defence} for dice in _RIVALS},
    )
