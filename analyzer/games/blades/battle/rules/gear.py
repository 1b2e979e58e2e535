"""Traps and potions."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import Test, What, credit, note, note_trap
from analyzer.games.blades.battle.rules.ground import take_test
from analyzer.games.blades.battle.rules.hazards import covers, is_pool
from analyzer.games.blades.battle.rules.movement import spring
from analyzer.games.blades.battle.rules.referee import has, stat
from analyzer.games.blades.battle.rules.special_rules import BACKFIRES, trap_strength
from analyzer.games.blades.battle.rules.wounds import envenom, is_fighting
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.table.geometry import toward


@routine
def site_trap(battle: Battle, i: int, j: int) -> bool:
    """Mark out the next trap across the way from model j, and say whether it may be set there."""
    me, table, referee = battle.models[i], battle.table, battle.referee
    if not has(me, Stat.TRAPS) or me.foes > 0 or battle.sides[me.side].traps >= referee.most_traps:
        return False
    dx, dy, _ = toward(table, i, j)
    trap, ahead = battle.hazards[battle.hazard_count], me.radius + referee.trap_reach
    x, y, box = table.x[i] + dx * ahead, table.y[i] + dy * ahead, trap.box
    half_x = referee.trap_length / 2 if abs(dy) >= abs(dx) else 0.0
    half_y = referee.trap_length / 2 - half_x
    box.left, box.right, box.bottom, box.top = x - half_x, x + half_x, y - half_y, y + half_y
    trap.side, enemy = me.side, battle.sides[1 - me.side]
    for k in range(enemy.first, enemy.last):
        if is_fighting(battle, k) and covers(trap, table.x[k], table.y[k], table.radius[k]):
            return False
    return True


@routine
def set_trap(battle: Battle, i: int, j: int, dice: int) -> None:
    """Where `site_trap` has marked it out. Its failures are no turnover."""
    credit(battle, i, Stat.TRAPS)
    strength = trap_strength(dice, take_test(battle, i, Test.TRAP_SETTING, 0, dice))
    if strength == BACKFIRES:
        note(battle, What.TRAP_BACKFIRES, i, i, 0, 0)
        dx, dy, _ = toward(battle.table, j, i)
        spring(battle, i, battle.referee.own_trap, dx, dy)
    elif strength > 0:
        battle.hazards[battle.hazard_count].strength = strength
        note_trap(battle, What.TRAP_SET, i, battle.hazard_count, strength)
        battle.hazard_count += 1
        battle.sides[battle.models[i].side].traps += 1


@inlined
def may_disarm(battle: Battle, i: int, k: int) -> bool:
    me, table, trap = battle.models[i], battle.table, battle.hazards[k]
    if not has(me, Stat.TRAPS) or me.foes > 0 or is_pool(trap):
        return False
    return covers(trap, table.x[i], table.y[i], me.radius + battle.referee.trap_reach)


@routine
def use_venom(battle: Battle, i: int, j: int) -> None:
    """Spat from the mouth, or smashed in its flask."""
    me = battle.models[i]
    credit(battle, i, Stat.VENOM)
    steps, me.stats[Stat.VENOM.value] = stat(me, Stat.VENOM), 0
    if me.mouth == Stat.VENOM:
        me.mouth = NOBODY
    envenom(battle, j, steps)


@inlined
def swallow_might(battle: Battle, i: int) -> None:
    me = battle.models[i]
    credit(battle, i, Stat.MIGHT)
    me.might = stat(me, Stat.MIGHT)
    me.stats[Stat.MELEE.value] += me.might
    me.stats[Stat.MIGHT.value], me.mouth = 0, NOBODY
