"""What a lost roll does, and what follows when a model leaves the table.

A `cause` is the model that the ledger credits with any loss, or NOBODY. It decides nothing.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_healing, count_loss, count_stat_use
from analyzer.games.blades.battle.log import Exit, MoveKind, Test, What, hundredths, log_event
from analyzer.games.blades.battle.rules.contact import count_contacts, is_near, place
from analyzer.games.blades.battle.rules.hazards import next_hazard
from analyzer.games.blades.battle.rules.model import Model, has, is_swarm_mate, stat
from analyzer.games.blades.battle.rules.quality import quality_test
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, d6
from analyzer.games.blades.battle.rules.special_rules import spill
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import Result, Shock, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import length
from analyzer.table.paths import slide


@inlined
def is_fighting(battle: Battle, i: int) -> bool:
    return battle.models[i].life == Life.FIGHTING


@inlined
def queue_morale_test(battle: Battle, i: int, shock: Shock, cause: int) -> None:
    """Make model i take a morale test once the current action has been resolved."""
    me = battle.models[i]
    me.shocks |= 1 << shock.value
    me.shock_causes[shock.value] = cause
    battle.has_pending = True


@routine
def remove_model(battle: Battle, i: int, how: Exit, cause: int) -> None:
    """Take model i off the table, and queue the morale tests that its friends then owe."""
    me = battle.models[i]
    side = battle.sides[me.side]
    log_event(battle, What.LEAVES, i, i, how.value, 0)
    count_contacts(battle, i, -1)
    battle.table.solid[i] = False
    me.shocks = 0
    me.life = _life_after(battle.rule_tables, me, how)
    if how == Exit.GRUESOME or how == Exit.TERRAIN:  # no body is left
        me.can_be_raised = False
    me.left_a_gap = has(me, Stat.SWARM)
    count_loss(battle, i, cause)
    side.alive -= 1
    if not has(me, Stat.ANIMAL):
        side.non_animals -= 1
        side.non_animal_lost_to = cause
    halves_side = not side.is_halved and 2 * side.alive <= side.last - side.first
    if halves_side:
        side.is_halved = True
    battle.has_pending = battle.must_replan = True
    battle.quiet_turns = 0
    _shock_friends(battle, i, how, halves_side, cause)


@inlined
def _shock_friends(battle: Battle, i: int, how: Exit, halves_side: bool, cause: int) -> None:
    """Queue the morale tests that model i's friends owe, now that it has left the table."""
    me = battle.models[i]
    side = battle.sides[me.side]
    for k in range(side.first, side.last):
        if not is_fighting(battle, k):
            continue
        if how == Exit.GRUESOME and is_near(battle.table, i, k, battle.rule_tables.gruesome_range):
            if not has(me, Stat.SWARM) or is_swarm_mate(me, battle.models[k]):
                queue_morale_test(battle, k, Shock.GRUESOME, cause)
        if has(me, Stat.LEADS):
            queue_morale_test(battle, k, Shock.LEADER, cause)
        if halves_side:
            queue_morale_test(battle, k, Shock.HALF, cause)


@inlined
def _life_after(rules: RuleTables, me: Model, how: Exit) -> int:
    """The `Life` of a model that leaves the table in this way."""
    if how.value >= Exit.ROUTED.value:
        return Life.FLED.value
    if has(me, Stat.IMMORTAL) and how != Exit.GRUESOME and me.base_quality < rules.dies_at:
        return Life.AWAITING_RETURN.value
    return Life.DEAD.value


@routine
def restore_model(battle: Battle, i: int, quality: int) -> None:
    """Bring dead model i back on its feet with this Quality, at its position in the table."""
    me = battle.models[i]
    battle.table.solid[i] = True
    me.life = Life.FIGHTING
    me.stats[Stat.QUALITY.value] = quality
    me.fallen = me.transfixed = me.owes_action = False
    side = battle.sides[me.side]
    side.alive += 1
    if not has(me, Stat.ANIMAL):
        side.non_animals += 1
    battle.has_pending = True  # an animal may find that only animals are left
    battle.must_replan = True
    count_contacts(battle, i, 1)
    count_healing(battle, i)


@routine
def weaken(battle: Battle, i: int, quality_loss: int, cause: int) -> None:
    """Model i loses so many steps of Quality, and dies if it has none left."""
    me = battle.models[i]
    me.stats[Stat.QUALITY.value] += quality_loss
    log_event(battle, What.WEAKENS, i, i, stat(me, Stat.QUALITY), 0)
    if stat(me, Stat.QUALITY) >= battle.rule_tables.dies_at:
        remove_model(battle, i, Exit.NO_QUALITY, cause)
    else:
        count_loss(battle, i, cause)


@routine
def apply_venom(battle: Battle, i: int, quality_loss: int, cause: int) -> None:
    """A potion of poison weakens model i, unless it is immune."""
    if has(battle.models[i], Stat.IGNORES_POISON):
        count_stat_use(battle, i, Stat.IGNORES_POISON)
    else:
        weaken(battle, i, quality_loss, cause)


@routine
def try_poison(battle: Battle, winner: int, loser: int) -> None:
    """A winner with Poison rolls a die to weaken a loser that has survived."""
    if not has(battle.models[winner], Stat.POISON) or not is_fighting(battle, loser):
        return
    if has(battle.models[loser], Stat.IGNORES_POISON):
        count_stat_use(battle, loser, Stat.IGNORES_POISON)
        return
    face = d6(battle.rule_tables)
    poisons = face >= battle.rule_tables.poisons_on
    log_event(battle, What.POISON_DIE, winner, loser, face, int(poisons))
    if poisons:
        count_stat_use(battle, winner, Stat.POISON)
        weaken(battle, loser, 1, winner)


@routine
def apply_result(battle: Battle, i: int, result: int, dx: float, dy: float, cause: int) -> None:
    """Model i suffers the last opposed roll's `Result`. It would recoil in direction (dx, dy)."""
    me, rules = battle.models[i], battle.rule_tables
    log_event(battle, What.SUFFERS, i, i, result, 0)
    if result == Result.NONE:
        margin = abs(rules.attack.total - rules.defence.total)
        if 0 < margin <= stat(me, Stat.ARMOUR):
            count_stat_use(battle, i, Stat.ARMOUR)
    elif result == Result.RECOILS:
        _recoil(battle, i, dx, dy, cause)
    elif result == Result.FALLS:
        me.fallen = True
        battle.must_replan = True
        if me.mouth != NOBODY:
            log_event(battle, What.SPILLS, i, i, me.mouth, 0)
            venom = spill(me)
            if venom > 0:
                apply_venom(battle, i, venom, cause)
    elif result == Result.WOUNDED:
        count_stat_use(battle, i, Stat.TOUGH)
        weaken(battle, i, 1, cause)
    else:
        how = Exit.GRUESOME if result == Result.GRUESOME else Exit.KILLED
        remove_model(battle, i, how, cause)


@routine
def _recoil(battle: Battle, i: int, dx: float, dy: float, cause: int) -> None:
    """Push model i back as far as there is room. It tests for deadly terrain, but not for traps."""
    table = battle.table
    x, y = slide(table, i, dx, dy, 2 * table.radius[i] * battle.rule_tables.recoil, 0)
    distance = length(x - table.x[i], y - table.y[i])
    _, hazard = next_hazard(battle, i, table.x[i], table.y[i], dx, dy, distance, False)
    place(battle, i, x, y)
    log_event(battle, What.MOVES, i, i, MoveKind.RECOILS.value, hundredths(distance))
    if hazard != NOBODY and not survives_deadly_terrain(battle, i):
        remove_model(battle, i, Exit.TERRAIN, cause)


@routine
def survives_deadly_terrain(battle: Battle, i: int) -> bool:
    """Roll for model i as it enters deadly terrain. It survives only if every die succeeds."""
    count_stat_use(battle, i, Stat.HAZARD)
    dice = battle.rule_tables.hazard_dice
    return quality_test(battle, i, Test.HAZARD, stat(battle.models[i], Stat.HAZARD), dice) == dice
