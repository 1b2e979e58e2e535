"""Choosing a throw in a figure's own activation: at a foe, or as an ambush."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.rules.aiming import (
    aim_grenade,
    can_throw_to,
    keep_throw_if_best,
)
from analyzer.games.chain_reaction.battle.rules.estimates import blast_losses, expected_loss
from analyzer.games.chain_reaction.battle.rules.ground import sees
from analyzer.games.chain_reaction.battle.rules.routes import point_toward
from analyzer.games.chain_reaction.battle.state import Battle
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Kind
from analyzer.games.chain_reaction.tactics.worth import nearest_foe

_AMBUSH_MOVES = 3  # an ambush is laid only for a foe within so many moves


@routine
def plan_throw(battle: Battle, i: int, may_delay: bool) -> float:
    """Put figure i's best throw in `battle.planned_throw`. Returns its value, or 0 for none."""
    enemy = battle.sides[1 - battle.figures[i].side]
    value = aim_grenade(battle, i, enemy.first, enemy.last, may_delay)
    if value == 0 and may_delay and battle.figures[i].remote:
        _plan_ambush(battle, i)
    return battle.planned_throw.value


@routine
def _plan_ambush(battle: Battle, i: int) -> None:
    """Plan a remote charge on the nearest foe's way to figure i. A side lays one at a time."""
    me = battle.figures[i]
    j, inches = nearest_foe(battle, i)
    if inches > _AMBUSH_MOVES * battle.rule_tables.move or sees(battle, i, j):
        return
    for n in range(battle.grenade_count):
        if battle.figures[battle.grenades[n].owner].side == me.side:
            return
    style = battle.sides[me.side].style
    for slot in range(me.weapon_count):
        weapon = battle.weapons[me.weapons[slot]]
        if weapon.kind != Kind.THROWN or me.uses_left[slot] == 0:
            continue
        x, y = point_toward(battle, i, j, weapon.range)
        if not can_throw_to(battle, i, weapon, x, y):
            continue
        losses = blast_losses(battle, i, weapon, x, y)
        if losses.friends + losses.attacker == 0:
            value = style.ambush * expected_loss(battle, weapon, battle.figures[j])
            keep_throw_if_best(battle, i, slot, x, y, Fuse.REMOTE.value, value)
