"""How much each model is worth and how dangerous it is, rated once for a matchup."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.state import UNLIMITED, Battle, Model
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR

AURA_WORTH = 0.15  # the share of its roster's price that an aura adds to its bearer's worth
_THREAT_MARGIN = 2  # cm added to the range at which a model is feared
_IDLE_SHARE = 0.4  # of its power, expected next turn from a model that has not been attacking


@inlined
def rate_models(battle: Battle) -> None:
    """Set the worth, power and ranges of every model of both sides."""
    for s in range(2):
        _scale_worth(battle, s)
    for i in range(battle.table.base_count):
        _rate_power(battle, i)
    for s in range(2):
        _weight_worth_by_power(battle, s)


@inlined
def next_turn_value(model: Model) -> float:
    """The points that a model's next turn is likely to be worth to its side."""
    return max(model.last_attack_value, _IDLE_SHARE * model.power)


@inlined
def _scale_worth(battle: Battle, s: int) -> None:
    """Scale side s's worth to match the enemy's, since a battle is won on the share lost."""
    side = battle.sides[s]
    side.scale = math.sqrt(battle.sides[1 - s].points / side.points)
    for i in range(side.first, side.last):
        battle.models[i].worth *= side.scale


@routine
def _rate_power(battle: Battle, i: int) -> None:
    """Set how dangerous model i is to this enemy, in points a turn, and from how many cm."""
    me = battle.models[i]
    enemy = battle.sides[1 - me.side]
    me.power = me.melee_power = me.shot_power = 0.0
    me.longest_range = -FAR
    me.main_weapon = NOBODY
    extra_power = 0.0
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        total = 0.0
        for j in range(enemy.first, enemy.last):
            total += value_of(battle, i, w, j, not weapon.shoots, False)
        weapon.typical_value = total / (enemy.last - enemy.first)
        if weapon.reserved:
            continue
        me.longest_range = max(me.longest_range, weapon.range)
        if weapon.shoots:
            me.shot_power = max(me.shot_power, weapon.typical_value)
        else:
            me.melee_power = max(me.melee_power, weapon.typical_value)
        may_be_main = weapon.uses == UNLIMITED or me.main_weapon == NOBODY
        if weapon.extra:
            extra_power += weapon.typical_value
        elif may_be_main and weapon.typical_value > me.power:
            me.power = weapon.typical_value
            me.main_weapon = w
    me.power += extra_power
    me.threat_range = me.longest_range + half_of(me.speed) + _THREAT_MARGIN


@routine
def _weight_worth_by_power(battle: Battle, s: int) -> None:
    """Move some of a side's worth, as its enemy sees it, to the models that do the most harm."""
    side = battle.sides[s]
    power = 0.0
    for i in range(side.first, side.last):
        power += battle.models[i].power
    if power <= 0:
        return
    share = battle.sides[1 - s].style.power_share
    for i in range(side.first, side.last):
        me = battle.models[i]
        points_by_power = side.points * me.power / power
        me.worth += share * side.scale * (points_by_power - me.points)
