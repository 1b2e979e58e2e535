"""What a model can see of another, past walls, hedges, woods and Stealth."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.model import has
from analyzer.games.blades.battle.rules.shapes import covers, distance_to
from analyzer.games.blades.battle.rules.special_rules import is_unseen
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.table.geometry import SLACK, inside, toward
from analyzer.table.sight import crosses, visible_share

HIDDEN, COVERED, CLEAR = 0, 1, 2


@routine
def visibility(battle: Battle, i: int, j: int) -> int:
    """Whether model j is HIDDEN, COVERED or CLEAR to model i.

    A hedge that only the shooter stands at is no cover.
    """
    table, setting = battle.table, battle.setting
    if is_unseen(battle.models[i], battle.models[j], is_hiding(battle, j)):
        return HIDDEN
    share = visible_share(table, i, j, False)
    if share <= setting.sight:
        return HIDDEN
    seen = _through_woods(battle, i, j)
    if seen != CLEAR:
        return seen
    x, y = table.x[i], table.y[i]
    to_x, to_y = table.x[j], table.y[j]
    for k in range(table.barricade_count):
        hedge = table.barricades[k]
        if crosses(hedge, x, y, to_x, to_y):
            is_by_target = inside(hedge, to_x, to_y, table.radius[j] + setting.beside)
            if is_by_target or not inside(hedge, x, y, table.radius[i] + setting.beside):
                return COVERED
    if share < setting.in_the_open - SLACK:
        return COVERED
    return CLEAR


@inlined
def is_hiding(battle: Battle, j: int) -> bool:
    """Whether model j has Stealth, and is where that works."""
    return has(battle.models[j], Stat.STEALTH) and is_by_cover(battle, j)


@routine
def is_by_cover(battle: Battle, i: int) -> bool:
    """Whether model i is next to a wall or a hedge, or in a wood."""
    table = battle.table
    x, y = table.x[i], table.y[i]
    margin = table.radius[i] + battle.setting.beside
    for k in range(table.wall_count):
        if inside(table.walls[k], x, y, margin):
            return True
    for k in range(table.barricade_count):
        if inside(table.barricades[k], x, y, margin):
            return True
    for k in range(battle.patch_count):
        patch = battle.patches[k]
        if patch.ground == Stat.CROSSES_WOODS and covers(patch, x, y, 0.0):
            return True
    return False


@routine
def _through_woods(battle: Battle, i: int, j: int) -> int:
    """Whether model j is HIDDEN, COVERED or CLEAR to model i, counting only woods.

    A wood gives cover to a model in it, and hides one that is beyond it.
    """
    table = battle.table
    x, y = table.x[i], table.y[i]
    dx, dy, distance = toward(table, i, j)
    seen = CLEAR
    for k in range(battle.patch_count):
        wood = battle.patches[k]
        if wood.ground != Stat.CROSSES_WOODS:
            continue
        if covers(wood, table.x[j], table.y[j], 0.0):
            seen = COVERED
        elif distance_to(wood, x, y, dx, dy, 0.0) < distance and not covers(wood, x, y, 0.0):
            return HIDDEN
    return seen
