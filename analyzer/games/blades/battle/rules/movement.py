"""Moving along a route, through whatever lies on it."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_numbered_use, count_stat_use
from analyzer.games.blades.battle.log import (
    Exit,
    MoveKind,
    Test,
    What,
    hundredths,
    log_event,
    log_scores,
    log_trap,
)
from analyzer.games.blades.battle.rules.contact import place, touching
from analyzer.games.blades.battle.rules.hazards import next_hazard, remove_trap
from analyzer.games.blades.battle.rules.lengths import slowed_move_length
from analyzer.games.blades.battle.rules.model import has
from analyzer.games.blades.battle.rules.quality import quality_test
from analyzer.games.blades.battle.rules.rolls import trap_roll
from analyzer.games.blades.battle.rules.shapes import covers, is_trap
from analyzer.games.blades.battle.rules.special_rules import causes_terror, ignores_shock
from analyzer.games.blades.battle.rules.wounds import (
    apply_result,
    is_fighting,
    queue_morale_test,
    remove_model,
    survives_deadly_terrain,
)
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Shock, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import Route, heading, within
from analyzer.table.sight import wall_between

_ENTRY_DEPTH = 1e-3  # the cm that a model goes into a hazard, to be in it


@routine
def travel(battle: Battle, i: int, route: Route, kind: MoveKind, cause: int) -> bool:
    """Move model i along the route, testing for each hazard. Returns whether it reached the end.

    `cause` is the model that forced the move, or NOBODY.
    """
    table, me = battle.table, battle.models[i]
    x, y = table.x[i], table.y[i]
    travelled = 0.0
    budget = route.length
    for leg in range(route.legs):
        dx, dy, leg_left = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        while leg_left > 0 and travelled < budget:
            limit = min(leg_left, budget - travelled)
            advance, hazard = next_hazard(battle, i, x, y, dx, dy, limit, traps=True)
            if hazard != NOBODY and is_trap(battle.hazards[hazard]):
                # A trap slows like broken ground. With too little move left, the model stops short.
                slowed = slowed_move_length(battle.rule_tables, me)
                budget = min(budget, max(slowed, travelled + advance - _ENTRY_DEPTH))
                if budget <= travelled + advance:  # it cannot enter the trap, so it stops here
                    advance = max(budget - travelled, 0.0)
                    budget = travelled + advance
                    hazard = NOBODY
            if hazard != NOBODY:
                advance = min(advance + _ENTRY_DEPTH, leg_left)
            x, y = x + dx * advance, y + dy * advance
            travelled += advance
            leg_left -= advance
            if hazard != NOBODY:
                place(battle, i, x, y)
                if not _passes_hazard(battle, i, hazard):
                    _end_move(battle, i, x, y, kind, travelled)
                    _suffer_hazard(battle, i, hazard, -dx, -dy, cause)
                    return False
        if leg + 1 < route.legs and travelled < budget:
            log_event(battle, What.LEG, i, i, int(100 * x), int(100 * y))
    _end_move(battle, i, x, y, kind, travelled)
    return budget >= route.length


@inlined
def _end_move(battle: Battle, i: int, x: float, y: float, kind: MoveKind, distance: float) -> None:
    me = battle.models[i]
    me.step_x = me.step_y = 0.0
    if kind == MoveKind.WALKS:
        me.step_x, me.step_y = x - battle.table.x[i], y - battle.table.y[i]
    place(battle, i, x, y)
    log_event(battle, What.MOVES, i, i, kind.value, hundredths(distance))


@routine
def _passes_hazard(battle: Battle, i: int, k: int) -> bool:
    """Roll for model i, which has just entered hazard k. Returns whether it is unharmed."""
    hazard = battle.hazards[k]
    if not is_trap(hazard):
        return survives_deadly_terrain(battle, i)
    successes = quality_test(battle, i, Test.TRAP_CROSSING, 0, battle.rule_tables.crossing_dice)
    return successes >= hazard.strength


@routine
def _suffer_hazard(
    battle: Battle, i: int, k: int, back_x: float, back_y: float, cause: int
) -> None:
    """Model i has failed its test for hazard k: deadly terrain kills it, and a trap is sprung.

    The model would recoil in direction (back_x, back_y). A trap's harm is credited to its setter.
    """
    hazard = battle.hazards[k]
    if not is_trap(hazard):
        remove_model(battle, i, Exit.TERRAIN, cause)
        return
    strength = hazard.strength  # read before another hazard takes its place
    setter = hazard.setter
    was_sprung = 1
    log_trap(battle, What.TRAP_GONE, i, k, was_sprung)
    remove_trap(battle, k)
    spring_trap(battle, i, strength, back_x, back_y, setter)


@routine
def spring_trap(
    battle: Battle, i: int, strength: int, back_x: float, back_y: float, cause: int
) -> None:
    """A trap attacks model i, which would recoil in direction (back_x, back_y)."""
    result = trap_roll(battle.rule_tables, strength, battle.models[i])
    log_scores(battle, NOBODY, i)
    apply_result(battle, i, result, back_x, back_y, cause)


@routine
def move_by_choice(battle: Battle, i: int, route: Route) -> None:
    """Model i carries out an order to move.

    A move that ends against an enemy is a charge. The charger may balk at an enemy with Terror,
    and a charger with Terror makes the enemies that it reaches test morale.
    """
    me, table = battle.models[i], battle.table
    if _balks(battle, i, route):
        return
    _count_moving_rules(battle, i, route)
    travel(battle, i, route, MoveKind.WALKS, NOBODY)
    me.moved = True
    me.has_charged = me.contacts > 0
    if me.has_charged:
        enemy = battle.sides[1 - me.side]
        for j in range(enemy.first, enemy.last):
            if touching(table, i, j) and causes_terror(me, battle.models[j]):
                if _feels_terror(battle, j, i):
                    queue_morale_test(battle, j, Shock.TERROR, i)


@inlined
def _balks(battle: Battle, i: int, route: Route) -> bool:
    """Roll if the route ends at an enemy that terrifies model i, and return whether it fails.

    One test is enough, however many such enemies there are.
    """
    me = battle.models[i]
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        if not is_fighting(battle, j) or not causes_terror(battle.models[j], me):
            continue
        if within(battle.table, j, route.x, route.y, me.radius) and _feels_terror(battle, i, j):
            if quality_test(battle, i, Test.TERROR, bonus=0, dice=1) > 0:
                return False
            log_event(battle, What.BALKS, i, j, 0, 0)
            return True
    return False


@inlined
def _count_moving_rules(battle: Battle, i: int, route: Route) -> None:
    """Count in the ledger each special rule that bears on model i's move along the route."""
    me, table = battle.models[i], battle.table
    count_stat_use(battle, i, Stat.SPEED)
    count_stat_use(battle, i, Stat.SLOW)
    count_stat_use(battle, i, Stat.FLIES)
    if me.contacts > 0:
        count_stat_use(battle, i, Stat.FREE_DISENGAGE)
    if has(me, Stat.CLIMBS) and wall_between(table, table.x[i], table.y[i], route.x, route.y):
        count_stat_use(battle, i, Stat.CLIMBS)
    for k in range(battle.patch_count):
        if covers(battle.patches[k], route.x, route.y, 0.0):
            # A kind of ground's number is also that of its counter.
            count_numbered_use(battle, i, battle.patches[k].ground)


@routine
def _feels_terror(battle: Battle, i: int, source: int) -> bool:
    """Whether model i must test against `source`. The rule that decides it is counted as used."""
    if ignores_shock(battle.models[i], Shock.TERROR.value):
        count_stat_use(battle, i, Stat.IGNORES_TERROR)
        return False
    if has(battle.models[source], Stat.TERROR):
        count_stat_use(battle, source, Stat.TERROR)
    else:
        count_stat_use(battle, i, Stat.PHOBIA)
    return True
