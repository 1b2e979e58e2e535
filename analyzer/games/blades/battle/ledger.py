"""What Blades counts in the ledger. Losses are measured as the tiebreak measures them."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Model, Referee, stat
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.data.vocabulary import STATS, Stat
from analyzer.skirmish.accounts import count_harm, count_recovery, count_use


class Weapon(IntEnum):
    """The kinds of attack."""

    MELEE = 0
    SHOT = auto()
    SPELL = auto()  # a transfix too
    BREATH = auto()


_USES_A_PROFILE = STATS + len(Weapon)  # the stats come first


@inlined
def count_stat_use(battle: Battle, i: int, which: Stat) -> None:
    """Count a use of whatever special rules gave model i this stat."""
    count_use(battle.accounts, i, battle.models[i].profile * _USES_A_PROFILE + which.value)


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
    count_use(battle.accounts, i, battle.models[i].profile * _USES_A_PROFILE + STATS + weapon.value)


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


@inlined
def count_return(battle: Battle, i: int) -> None:
    """An Immortal is back on the table, unharmed."""
    me = battle.models[i]
    count_recovery(battle.accounts, i, me.counted_loss)
    me.counted_loss = 0.0
