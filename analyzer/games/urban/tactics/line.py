"""Leading a line: wheel onto the best volley, or march, or let its models act one by one."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    can,
    defence_of,
    half_of,
    is_blind,
    is_engaged,
    speed_of,
    touching,
)
from analyzer.games.urban.battle.rules.line import (
    dress,
    gather,
    in_the_strip,
    joins_volley,
    march,
    nearest_in_rank,
    volley,
)
from analyzer.games.urban.battle.rules.targeting import in_sight
from analyzer.games.urban.battle.state import NOBODY, Battle, Strain
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.appraisal import harm_of, toll
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.state import Tactics
from analyzer.table.geometry import SNUG, gap, heading, length
from analyzer.table.paths import PASS_BASES, look_around, walk

_AIMS = 3  # foes to try wheeling onto
_MARGIN = 4.0  # stop this far inside range, so that the volley reaches the target's neighbours


@routine
def lead_line(battle: Battle, i: int) -> bool:
    """Act with the whole of i's line, if that can be done. Returns whether it was."""
    tactics, outlook = battle.sides[battle.models[i].side].tactics, battle.outlook
    standing = _volley_value(battle) if gather(battle, i, True) >= 2 else 0.0
    if tactics != Tactics.STAND and gather(battle, i, False) >= 2:
        middle = battle.rank.models[battle.rank.count // 2]
        survey(battle, middle, speed_of(battle, middle))
        best, best_value = NOBODY, standing * 1.05
        for f in range(min(outlook.foe_count, _AIMS)):
            if _wheel_onto(battle, middle, outlook.foes[f]):
                value = _planned_volley_value(battle)
                if value > best_value:
                    best, best_value = outlook.foes[f], value
        if best != NOBODY:
            _wheel_onto(battle, middle, best)
            march(battle, Strain.HALF.value)
            _fire(battle, best_value)
            return True
        if standing <= 0 and _keeps_rank(battle, middle) and _advance(battle, middle):
            march(battle, Strain.FULL.value)
            return True
    if standing > 0:
        gather(battle, i, True)
        march(battle, Strain.NONE.value)
        _fire(battle, standing)
        return True
    for n in range(gather(battle, i, False)):
        battle.models[battle.rank.models[n]].loose = True
    return False


@routine
def _fire(battle: Battle, value: float) -> None:
    for n in range(battle.rank.count):
        battle.models[battle.rank.models[n]].recent = value / battle.rank.count
    volley(battle)


@inlined
def _centre(battle: Battle) -> tuple[float, float]:
    rank, x, y = battle.rank, 0.0, 0.0
    for n in range(rank.count):
        x, y = x + battle.table.x[rank.models[n]], y + battle.table.y[rank.models[n]]
    return x / rank.count, y / rank.count


@routine
def _wheel_onto(battle: Battle, middle: int, j: int) -> bool:
    """Plan half a move that ends facing j: in to range, or back from one who wants contact."""
    table, foe = battle.table, battle.models[j]
    x, y = _centre(battle)
    dx, dy, distance = heading(table.x[j] - x, table.y[j] - y)
    half = half_of(battle.outlook.speed) - SNUG
    wanted = (
        distance - table.radius[j] - table.radius[middle] - battle.models[middle].longest + _MARGIN
    )
    if wanted > half + _MARGIN:
        return False
    skilled = battle.sides[1 - foe.side].tactics == Tactics.SKILLED
    step = min(max(wanted, -half if skilled and foe.menace < 20 else 0.0), half)
    for share in (1.0, 0.7, 0.35, 0.0):
        if dress(battle, x + dx * step * share, y + dy * step * share, dx, dy, 0.5):
            return True
    return False


@routine
def _keeps_rank(battle: Battle, middle: int) -> bool:
    """A line takes no cover, so it marches into danger only on a foe that needs a volley."""
    outlook, count, j = battle.outlook, battle.rank.count, battle.outlook.quarry
    if outlook.threats.count == 0 or j == NOBODY:
        return True
    weapon, style = battle.weapons[outlook.quarry_weapon], battle.sides[battle.acting].style
    mean = 1 + count * weapon.dice * (weapon.faces - 1) / 2
    damage = max(mean - defence_of(battle, j, weapon.magic), mean / 20)
    return toll(battle, j, damage) > style.drill * count * outlook.quarry_value


@routine
def _advance(battle: Battle, middle: int) -> bool:
    """Plan a full move toward the quarry, unless it is near enough to be shot at one by one."""
    table, outlook, j = battle.table, battle.outlook, battle.outlook.quarry
    if j == NOBODY:
        return False
    reach, seen = battle.models[middle].longest, in_sight(battle, middle, j)
    # A rank can wheel for ever round one who hides by a wall, where single models get a shot.
    side = battle.sides[battle.models[middle].side]
    baffled = side.tactics == Tactics.SKILLED and side.quiet > side.style.patience + 1
    if (seen or baffled) and gap(table, middle, j) <= reach:
        return False
    stop = table.radius[middle] + table.radius[j] + (max(reach - _MARGIN, SNUG) if seen else 1.0)
    x, y = _centre(battle)
    look_around(table, middle, outlook.speed)
    route = walk(table, middle, table.x[j], table.y[j], stop, outlook.speed - SNUG, PASS_BASES)
    to_x, to_y = route.x - table.x[middle], route.y - table.y[middle]
    for share in (1.0, 0.8, 0.6):
        for swerve in (
            0.0,
            0.4,
            -0.4,
            1.0,
            -1.0,
        ):  # a rank is wide, and may clear a wall by going aslant
            scale = share / length(1.0, swerve)
            spot_x, spot_y = x + (to_x - to_y * swerve) * scale, y + (to_y + to_x * swerve) * scale
            dx, dy, _ = heading(table.x[j] - spot_x, table.y[j] - spot_y)
            if route.length > 1 and dress(battle, spot_x, spot_y, dx, dy, 1.0):
                return True
    return False


@routine
def _planned_volley_value(battle: Battle) -> float:
    _swap_places(battle)
    value = _volley_value(battle)
    _swap_places(battle)
    return value


@inlined
def _swap_places(battle: Battle) -> None:
    rank, table = battle.rank, battle.table
    for n in range(rank.count):
        k = rank.models[n]
        rank.x[n], rank.y[n], table.x[k], table.y[k] = table.x[k], table.y[k], rank.x[n], rank.y[n]


@routine
def _volley_value(battle: Battle) -> float:
    rank, value = battle.rank, 0.0
    for n in range(in_the_strip(battle)):
        j = battle.caught[n]
        nearest, distance = nearest_in_rank(battle, j)
        close, mean, sample = touching(battle, nearest, j), 1.0, NOBODY
        for m in range(rank.count):
            k = rank.models[m]
            engaged = is_engaged(battle, k)
            for w in range(battle.models[k].first_weapon, battle.models[k].last_weapon):
                if joins_volley(battle, k, w, j, distance, engaged) and not is_blind(battle, k):
                    mean += battle.weapons[w].dice * (battle.weapons[w].faces - 1) / 2
                    sample = w
        if sample == NOBODY:
            continue
        if can(battle.models[j], Do.REFLECT_SHOT) and not close:
            value -= toll(battle, nearest, mean)
            continue
        harm = harm_of(battle, sample, j, close, False)
        damage = max(mean - defence_of(battle, j, battle.weapons[sample].magic), mean / 20)
        if harm.through > 0:
            value += toll(battle, j, damage * harm.through)
    return value
