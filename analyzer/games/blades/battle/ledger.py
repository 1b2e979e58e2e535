"""What Blades counts in the ledger. Losses are measured as the tiebreak measures them."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Model, Referee, stat
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import STATS, Action, Stat
from analyzer.skirmish.accounts import count_harm, count_recovery, count_use


class Weapon(IntEnum):
    """The kinds of attack."""

    MELEE = 0
    SHOT = auto()
    SPELL = auto()  # a transfix too
    BREATH = auto()


# A profile's uses are the stats, the weapons, the actions, and a death for good.
_FIRST_ACTION = STATS + len(Weapon)
_USES_A_PROFILE = _FIRST_ACTION + len(Action) + 1


@inlined
def count_stat_use(battle: Battle, i: int, which: Stat) -> None:
    """Count a use of whatever special rules gave model i this stat."""
    count_use_of(battle, i, which.value)


@inlined
def count_use_of(battle: Battle, i: int, use: int) -> None:
    """`use` is a place among those of its profile."""
    count_use(battle.accounts, i, battle.models[i].profile * _USES_A_PROFILE + use)


@inlined
def count_lost_for_good(battle: Battle, i: int) -> None:
    count_use_of(battle, i, _USES_A_PROFILE - 1)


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
    count_use_of(battle, i, STATS + weapon.value)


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
    count_use_of(battle, i, _FIRST_ACTION + action.value)


@inlined
def _points_lost(referee: Referee, me: Model) -> float:
    """All of its price if it is off the table, or else a share for each step of Quality lost."""
    if me.life != Life.FIGHTING:
        return me.points
    steps = stat(me, Stat.QUALITY) - me.base_quality
    return me.points * steps / (referee.dies_at - me.base_quality)


@routine
def share_lost(battle: Battle, s: int) -> float:
    """Of side s's points, from 0 to 1."""
    side = battle.sides[s]
    lost = 0.0
    for i in range(side.first, side.last):
        lost += _points_lost(battle.referee, battle.models[i])
    return lost / side.points


@routine
def count_loss(battle: Battle, i: int, cause: int) -> None:
    """Count what model i has lost since it was last counted. `cause` is a model, or NOBODY."""
    me = battle.models[i]
    lost = _points_lost(battle.referee, me)
    count_harm(battle.accounts, cause, i, lost - me.counted_loss)
    me.counted_loss = lost


@routine
def count_healing(battle: Battle, i: int) -> None:
    """Model i is healed, or is back on the table."""
    me = battle.models[i]
    lost = _points_lost(battle.referee, me)
    count_recovery(battle.accounts, i, me.counted_loss - lost)
    me.counted_loss = lost
