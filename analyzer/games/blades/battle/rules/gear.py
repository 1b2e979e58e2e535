"""Traps and potions."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import Test, What, log_event, log_trap
from analyzer.games.blades.battle.rules.model import has, stat
from analyzer.games.blades.battle.rules.movement import spring_trap
from analyzer.games.blades.battle.rules.quality import quality_test
from analyzer.games.blades.battle.rules.shapes import covers, is_trap
from analyzer.games.blades.battle.rules.special_rules import BACKFIRES, trap_strength
from analyzer.games.blades.battle.rules.wounds import apply_venom, is_fighting
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import toward


@routine
def mark_trap_site(battle: Battle, i: int, j: int) -> bool:
    """Choose where model i's next trap would lie, and return whether it may be set there.

    The trap lies across the way from enemy j, along one of the table's axes. The site is written to
    the first unused hazard, where `set_trap` finds it.
    """
    me, table, rules = battle.models[i], battle.table, battle.rule_tables
    if not has(me, Stat.TRAPS) or me.contacts > 0:
        return False
    if battle.sides[me.side].traps >= rules.most_traps:
        return False
    dx, dy, _ = toward(table, i, j)
    ahead = me.radius + rules.trap_reach
    x, y = table.x[i] + dx * ahead, table.y[i] + dy * ahead
    half_x = half_y = 0.0
    if abs(dy) >= abs(dx):
        half_x = rules.trap_length / 2
    else:
        half_y = rules.trap_length / 2
    trap = battle.hazards[battle.hazard_count]
    trap.box.left, trap.box.right = x - half_x, x + half_x
    trap.box.bottom, trap.box.top = y - half_y, y + half_y
    trap.side = me.side
    enemy = battle.sides[1 - me.side]
    for k in range(enemy.first, enemy.last):
        if is_fighting(battle, k) and covers(trap, table.x[k], table.y[k], table.radius[k]):
            return False
    return True


@routine
def set_trap(battle: Battle, i: int, j: int, dice: int) -> None:
    """Model i rolls to set the trap that `mark_trap_site` has marked out against enemy j.

    Failed dice here never cause a turnover.
    """
    count_stat_use(battle, i, Stat.TRAPS)
    strength = trap_strength(dice, quality_test(battle, i, Test.TRAP_SETTING, 0, dice))
    if strength == BACKFIRES:
        log_event(battle, What.TRAP_BACKFIRES, i, i, 0, 0)
        dx, dy, _ = toward(battle.table, j, i)
        spring_trap(battle, i, battle.rule_tables.backfire_strength, dx, dy, NOBODY)
    elif strength > 0:
        trap = battle.hazards[battle.hazard_count]
        trap.strength = strength
        trap.setter = i
        log_trap(battle, What.TRAP_SET, i, battle.hazard_count, strength)
        battle.hazard_count += 1
        battle.sides[battle.models[i].side].traps += 1


@inlined
def may_disarm(battle: Battle, i: int, k: int) -> bool:
    """Whether hazard k is a trap that model i can reach and remove."""
    me, table, trap = battle.models[i], battle.table, battle.hazards[k]
    if not has(me, Stat.TRAPS) or me.contacts > 0 or not is_trap(trap):
        return False
    return covers(trap, table.x[i], table.y[i], me.radius + battle.rule_tables.trap_reach)


@routine
def use_venom(battle: Battle, i: int, j: int) -> None:
    """Model i uses up its poison on model j: spat from the mouth, or smashed in its flask."""
    me = battle.models[i]
    count_stat_use(battle, i, Stat.VENOM)
    strength = stat(me, Stat.VENOM)
    me.stats[Stat.VENOM.value] = 0
    if me.mouth == Stat.VENOM:
        me.mouth = NOBODY
    apply_venom(battle, j, strength, i)


@inlined
def swallow_might(battle: Battle, i: int) -> None:
    """Model i swallows its potion of might, which adds to its next roll in melee."""
    me = battle.models[i]
    count_stat_use(battle, i, Stat.MIGHT)
    me.might_bonus = stat(me, Stat.MIGHT)
    me.stats[Stat.MELEE.value] += me.might_bonus
    me.stats[Stat.MIGHT.value] = 0
    me.mouth = NOBODY
