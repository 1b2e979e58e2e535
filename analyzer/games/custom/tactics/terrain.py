"""What each kind of ground, and moving at all, is worth to the active unit."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.ground import (
    chord_of,
    is_in,
    kinds_at,
    kinds_between,
    walk_line,
)
from analyzer.games.custom.battle.rules.movement import load_slowness
from analyzer.games.custom.battle.rules.queue import has_listeners
from analyzer.games.custom.battle.state import Battle, has_bit
from analyzer.games.custom.data.vocabulary import Event
from analyzer.games.custom.tactics.forecasts import forecast
from analyzer.games.custom.tactics.horizons import find_rivals, set_horizon
from analyzer.games.custom.tactics.responses import response_worth
from analyzer.games.custom.tactics.results import is_first_copy, suppose_response
from analyzer.games.custom.tactics.trials import WEIGHED
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, heading

_BERTH = 0.3  # inches, between a patch and the line that goes round it
_SOME_NEARNESS = 0.3  # ground that helps in a fight is worth something before there is one


@inlined
def weigh_ground(battle: Battle, i: int) -> None:
    """Fill in the outlook's worths of moving, and of crossing and standing in each terrain."""
    battle.outlook.minds_ground = False
    if battle.ground.patch_count > 0 or has_listeners(battle, Event.AFTER_MOVE):
        _weigh_ground(battle, i)


@routine
def _weigh_ground(battle: Battle, i: int) -> None:
    unit, outlook = battle.position.units[i], battle.outlook
    standing_in, crossed = unit.standing_in, unit.crossed
    outlook.minds_ground = True
    unit.standing_in = unit.crossed = 0
    outlook.moving_worth = _worth_after_moving(battle, i)
    in_the_open = _worth_of_standing(battle, i)
    for kind in range(battle.rules.terrain_count):
        unit.standing_in, unit.crossed = 0, 1 << kind
        outlook.crossing_worth[kind] = _worth_after_moving(battle, i) - outlook.moving_worth
        unit.standing_in, unit.crossed = 1 << kind, 0
        outlook.standing_worth[kind] = _worth_of_standing(battle, i) - in_the_open
    unit.standing_in, unit.crossed = standing_in, crossed
    load_slowness(battle, i)


@routine
def _worth_after_moving(battle: Battle, i: int) -> float:
    program, unit, response = battle.program, battle.position.units[i], battle.supposed[WEIGHED]
    worth = 0.0
    for g in range(unit.front, unit.last):
        events = program.profiles[battle.position.groups[g].profile].events
        for n in range(events.first, events.last):
            ref = program.effect_refs[n]
            if ref.event == Event.AFTER_MOVE and is_first_copy(battle, i, g, ref):
                suppose_response(battle, response, i, g, ref, NOBODY, 0.0)
                worth += response_worth(battle, response)
    return worth


@routine
def _worth_of_standing(battle: Battle, i: int) -> float:
    if not battle.rules.reads_standing:
        return 0.0
    find_rivals(battle, i)
    set_horizon(battle, 0.5, 1.0, 1.0)
    battle.outlook.horizon.ends_a_turn = True
    battle.outlook.least_nearness = _SOME_NEARNESS
    worth = forecast(battle, i)
    battle.outlook.least_nearness = 0.0
    return worth


@routine
def ground_worth(battle: Battle, i: int, x: float, y: float, moves: bool) -> float:
    """Return the worth of the ground at (x, y), and if unit i `moves` there, of that on the way."""
    outlook, table = battle.outlook, battle.table
    standing_in = kinds_at(battle, x, y)
    crossed = kinds_between(battle, table.x[i], table.y[i], x, y) if moves else 0
    worth = outlook.moving_worth if moves else 0.0
    for kind in range(battle.rules.terrain_count):
        if has_bit(crossed, kind):
            worth += outlook.crossing_worth[kind]
        if has_bit(standing_in, kind):
            worth += outlook.standing_worth[kind]
        # Leaving a patch costs as much in any later turn, so entering it costs twice.
        if has_bit(standing_in, kind) and outlook.rounds_left > 1:
            worth += min(outlook.crossing_worth[kind], 0.0)
    return worth


@inlined
def slowed(battle: Battle, i: int, dx: float, dy: float, distance: float) -> float:
    """Return how far along (dx, dy) a move of `distance` takes unit i."""
    if not (battle.outlook.minds_ground and battle.rules.has_slow_terrain):
        return distance
    return walk_line(battle, battle.table.x[i], battle.table.y[i], dx, dy, FAR, distance)[0]


@routine
def way_round(battle: Battle, i: int, dx: float, dy: float, travel: float) -> tuple[float, float]:
    """Return the direction that just misses the first bad patch on unit i's way, or (0, 0)."""
    outlook, x, y = battle.outlook, battle.table.x[i], battle.table.y[i]
    nearest = travel
    round_x = round_y = 0.0
    for n in range(battle.ground.patch_count):
        patch = battle.ground.patches[n]
        is_harmful = outlook.crossing_worth[patch.kind] + outlook.standing_worth[patch.kind] < 0
        if not (is_harmful or battle.scratch.slowness[patch.kind] > 1) or is_in(patch, x, y):
            continue
        enters, _leaves = chord_of(patch, x, y, dx, dy)
        if 0 <= enters < nearest:
            nearest = enters
            to_x, to_y, distance = heading(patch.x - x, patch.y - y)
            sine = min((patch.radius + _BERTH * battle.rules.inch) / distance, 1.0)
            cosine = math.sqrt(1 - sine * sine)
            if to_x * dy - to_y * dx < 0:  # the way passes to the right of the patch's centre
                sine = -sine
            round_x, round_y = to_x * cosine - to_y * sine, to_y * cosine + to_x * sine
    return round_x, round_y
