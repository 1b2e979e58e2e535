"""Moving along a route, through whatever lies on it."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.log import (
    Exit,
    Gait,
    Test,
    What,
    credit,
    note,
    note_scores,
    note_trap,
)
from analyzer.games.blades.battle.rules.ground import place, slowed_stride, take_test, touching
from analyzer.games.blades.battle.rules.hazards import is_pool, next_hazard, remove_trap
from analyzer.games.blades.battle.rules.referee import has
from analyzer.games.blades.battle.rules.rolls import trap_roll
from analyzer.games.blades.battle.rules.special_rules import ignores, is_terrible
from analyzer.games.blades.battle.rules.wounds import (
    is_fighting,
    remove,
    shake,
    suffer,
    survives_pool,
)
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Shock, Stat
from analyzer.table.geometry import Route, heading, within

_TOE = 1e-3  # how far into a hazard a model steps, to be in it


@routine
def travel(battle: Battle, i: int, route: Route, gait: Gait) -> bool:
    """Make one move. Returns whether it reached the route's end."""
    table, me = battle.table, battle.models[i]
    x, y, gone, budget = table.x[i], table.y[i], 0.0, route.length
    for leg in range(route.legs):
        dx, dy, span = heading(route.leg_x[leg] - x, route.leg_y[leg] - y)
        while span > 0 and gone < budget:
            step, k = next_hazard(battle, i, x, y, dx, dy, min(span, budget - gone), True)
            if k != NOBODY and not is_pool(battle.hazards[k]):
                # Difficult ground: with too little of the move left, it halts at the trap.
                budget = min(budget, max(slowed_stride(battle.referee, me), gone + step - _TOE))
                if budget <= gone + step:
                    step, k = max(budget - gone, 0.0), NOBODY
                    budget = gone + step
            if k != NOBODY:
                step = min(step + _TOE, span)
            x, y, gone, span = x + dx * step, y + dy * step, gone + step, span - step
            if k != NOBODY and not _gets_past(battle, i, k, x, y, gait, gone, -dx, -dy):
                return False
        if leg + 1 < route.legs and gone < budget:
            note(battle, What.LEG, i, i, int(100 * x), int(100 * y))
    _arrive(battle, i, x, y, gait, gone)
    return budget >= route.length


@inlined
def _arrive(battle: Battle, i: int, x: float, y: float, gait: Gait, gone: float) -> None:
    place(battle, i, x, y)
    note(battle, What.MOVES, i, i, gait.value, int(100 * gone + 0.5))


@routine
def _gets_past(
    battle: Battle,
    i: int,
    k: int,
    x: float,
    y: float,
    gait: Gait,
    gone: float,
    back_x: float,
    back_y: float,
) -> bool:
    """Test for a hazard that it has just stepped into. If it fails, its move ends there."""
    hazard = battle.hazards[k]
    place(battle, i, x, y)
    if is_pool(hazard):
        if survives_pool(battle, i):
            return True
        _arrive(battle, i, x, y, gait, gone)
        remove(battle, i, Exit.TERRAIN)
        return False
    strength = hazard.strength
    if take_test(battle, i, Test.TRAP_CROSSING, 0, battle.referee.crossing_dice) >= strength:
        return True
    _arrive(battle, i, x, y, gait, gone)
    note_trap(battle, What.TRAP_GONE, i, k, 1)
    remove_trap(battle, k)
    spring(battle, i, strength, back_x, back_y)
    return False


@routine
def spring(battle: Battle, i: int, strength: int, back_x: float, back_y: float) -> None:
    result = trap_roll(battle.referee, strength, battle.models[i])
    note_scores(battle, NOBODY, i)
    suffer(battle, i, result, back_x, back_y)


@routine
def march(battle: Battle, i: int, route: Route) -> None:
    """A move of its own will. One that ends against an enemy is a charge."""
    me, table = battle.models[i], battle.table
    enemy = battle.sides[1 - me.side]
    for j in range(enemy.first, enemy.last):
        if is_fighting(battle, j) and is_terrible(battle.models[j], me):
            if within(table, j, route.x, route.y, me.radius) and _is_daunted(battle, i, j):
                if take_test(battle, i, Test.TERROR, 0, 1) == 0:
                    note(battle, What.BALKS, i, j, 0, 0)
                    return
                break
    credit(battle, i, Stat.SPEED)
    travel(battle, i, route, Gait.WALKS)
    for j in range(enemy.first, enemy.last if me.foes > 0 else 0):
        if touching(table, i, j) and is_terrible(me, battle.models[j]):
            if _is_daunted(battle, j, i):
                shake(battle, j, Shock.TERROR)


@routine
def _is_daunted(battle: Battle, i: int, terror: int) -> bool:
    if ignores(battle.models[i], Shock.TERROR.value):
        credit(battle, i, Stat.IGNORES_TERROR)
        return False
    if has(battle.models[terror], Stat.TERROR):
        credit(battle, terror, Stat.TERROR)
    else:
        credit(battle, i, Stat.PHOBIA)
    return True
