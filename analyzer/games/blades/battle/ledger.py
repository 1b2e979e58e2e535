"""What Blades counts in the ledger. Losses are measured as the tiebreak measures them."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.model import Model, stat
from analyzer.games.blades.battle.rules.rule_tables import RuleTables
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import STATS, Action, Stat
from analyzer.skirmish.accounts import count_harm, count_recovery, count_use


class Weapon(IntEnum):
    """The kinds of attack."""

    MELEE = 0
    SHOT = auto()
    SPELL = auto()  # a transfix too
    BREATH = auto()


# Each profile has a counter for each stat, each weapon and each action, and last for its deaths.
_FIRST_ACTION = STATS + len(Weapon)
_USES_A_PROFILE = _FIRST_ACTION + len(Action) + 1


@inlined
def count_stat_use(battle: Battle, i: int, which: Stat) -> None:
    """Count a use of whatever special rules gave model i this stat."""
    count_numbered_use(battle, i, which.value)


@inlined
def count_numbered_use(battle: Battle, i: int, use: int) -> None:
    """Add one to the counter with index `use`, among those of model i's profile."""
    count_use(battle.accounts, i, battle.models[i].profile * _USES_A_PROFILE + use)


@inlined
def count_lost_for_good(battle: Battle, i: int) -> None:
    """Count model i as dead at the end of the battle, with no chance of returning."""
    count_numbered_use(battle, i, _USES_A_PROFILE - 1)


@inlined
def count_attack(battle: Battle, i: int, act: int) -> None:
    """Count a use of the weapon that this `Act` is made with."""
    if act == Act.STRIKE:
        weapon = Weapon.MELEE
    elif act == Act.SHOOT:
        weapon = Weapon.SHOT
    elif act == Act.BREATHE:
        weapon = Weapon.BREATH
    else:
        weapon = Weapon.SPELL
    count_numbered_use(battle, i, STATS + weapon.value)


@inlined
def count_order(battle: Battle, i: int, act: int, actions: int) -> None:
    """Count the `Action` that this `Act` is, if it is one."""
    if act == Act.MOVE:
        action = Action.MOVE
    elif act == Act.STAND:
        action = Action.STAND_UP
    elif act == Act.BREAK_FREE:
        action = Action.BREAK_FREE
    elif act == Act.STRIKE and actions > 1:
        action = Action.POWER_BLOW
    elif act == Act.SHOOT and actions > 1:
        action = Action.AIMED_SHOT
    else:
        return
    count_numbered_use(battle, i, _FIRST_ACTION + action.value)


@inlined
def _points_lost(rules: RuleTables, me: Model) -> float:
    """How many of the model's points are lost.

    That is all of them if it is off the table, or else a share for each step of Quality lost.
    """
    if me.life != Life.FIGHTING:
        return me.points
    quality_lost = stat(me, Stat.QUALITY) - me.base_quality
    return me.points * quality_lost / (rules.dies_at - me.base_quality)


@routine
def share_lost(battle: Battle, s: int) -> float:
    """The share of side s's points that it has lost, from 0 to 1."""
    side = battle.sides[s]
    lost = 0.0
    for i in range(side.first, side.last):
        lost += _points_lost(battle.rule_tables, battle.models[i])
    return lost / side.points


@routine
def count_loss(battle: Battle, i: int, cause: int) -> None:
    """Count what model i has lost since it was last counted. `cause` is a model, or NOBODY."""
    me = battle.models[i]
    lost = _points_lost(battle.rule_tables, me)
    count_harm(battle.accounts, cause, i, lost - me.counted_loss)
    me.counted_loss = lost


@routine
def count_healing(battle: Battle, i: int) -> None:
    """Count the points that model i has regained by being healed or returning to the table."""
    me = battle.models[i]
    lost = _points_lost(battle.rule_tables, me)
    count_recovery(battle.accounts, i, me.counted_loss - lost)
    me.counted_loss = lost
