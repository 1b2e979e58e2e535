"""Setting out the table and both armies."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed, random_below, random_between
from analyzer.games.custom.battle.rules.ground import kinds_at, scatter_patches
from analyzer.games.custom.battle.rules.markers import place_markers
from analyzer.games.custom.battle.rules.mustering import add_models, add_unit, clear_table
from analyzer.games.custom.battle.rules.stats import count_changes, evaluate_for_all, update_control
from analyzer.games.custom.battle.rules.transports import put_aboard
from analyzer.games.custom.battle.rules.units import count_engagements
from analyzer.games.custom.battle.state import (
    Battle,
    DecisionKind,
    Presence,
    Question,
    Victory,
    is_out,
)
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.setup import insert_in_order, size_table
from analyzer.table.deployment import deploy
from analyzer.table.paths import slide
from analyzer.table.terrain import scatter

# The branches of a battle's seed. Activations have those from 0 up.
_TERRAIN = -1
_DEPLOYMENT = -2  # for side A, and one less for side B
_TURN_ORDER = -4
_FORMULAS = -5  # until the first activation
_PATCHES = -6


@routine
def set_up(battle: Battle, a: Array, b: Array, prices: Array, seed: np.uint64, first: int) -> bool:
    """Set out a battle that side `first` starts. Return False if an army does not fit.

    `a` and `b` are each side's copies of each kind of unit, and `prices` has the points of each.
    """
    table, rules, progress = battle.table, battle.rules, battle.position.progress
    battle.seed = seed
    battle.stream.state = derive_seed(seed, _TERRAIN)
    battle.frame.stream.state = derive_seed(seed, _FORMULAS)
    battle.frame.is_logging = battle.log.is_on
    battle.log.count = 0
    clear_table(battle)
    battle.position.decision.kind = DecisionKind.NOTHING.value
    progress.round = progress.turn = 0
    progress.actor = NOBODY
    progress.starter = first
    progress.is_over = False
    # This is always drawn, so that the terrain is the same for every kind of victory.
    coin = random_below(battle.stream, 2)
    if rules.victory == Victory.MIXED:
        progress.by_markers = coin == 0
    else:
        progress.by_markers = rules.victory == Victory.MARKERS
    _muster(battle, 0, a, prices)
    _muster(battle, 1, b, prices)
    front, deepest = size_table(table, rules)
    scatter(table, battle.stream, rules.walls, rules.barricades, front, rules.lane)
    place_markers(battle, front)
    battle.stream.state = derive_seed(seed, _PATCHES)
    scatter_patches(battle, front)
    for s in range(2):
        if not _deploy(battle, s, front, deepest):
            return False
    battle.stream.state = derive_seed(seed, _TURN_ORDER)
    for i in range(table.base_count):
        _take_place(battle, i)
        battle.position.units[i].standing_in = kinds_at(battle, table.x[i], table.y[i])
    for i in range(battle.position.sides[0].last):
        if not is_out(battle.position.units[i]):
            count_engagements(battle, i, 1)
    for i in range(table.base_count):
        update_control(battle, i)
    return True


@routine
def _muster(battle: Battle, s: int, army: Array, prices: Array) -> None:
    """Make side s's units. `army` has its copies of each kind, and `prices` each one's points."""
    side, program = battle.position.sides[s], battle.program
    side.first = battle.table.base_count
    side.models = side.score = 0
    side.points = side.killed = side.lost = 0.0
    for kind in range(len(army)):
        for _copy in range(army[kind]):
            side.points += prices[kind]
            transport = battle.table.base_count
            _add_copy(battle, s, kind, prices)
            passengers = program.profiles[battle.rules.rosters[kind].first].passengers
            for n in range(passengers.first, passengers.last):
                _add_copy(battle, s, program.passenger_lists[n], prices)
            if passengers.last > passengers.first:
                for i in range(transport + 1, battle.table.base_count):
                    battle.position.units[i].carrier = transport
    side.last = battle.table.base_count
    side.full_models = side.models


@routine
def _add_copy(battle: Battle, s: int, kind: int, prices: Array) -> None:
    """Add one copy of a kind of unit to side s: as one unit, or as one for each model."""
    span, profiles = battle.rules.rosters[kind], battle.program.profiles
    if battle.rules.has_units:
        add_unit(battle, s, kind, profiles[span.first].roster)
    for p in range(span.first, span.last):
        profile = profiles[p]
        model_points = prices[profile.member] / profile.member_models
        battle.position.sides[s].models += profile.count
        if battle.rules.has_units:
            add_models(battle, p, profile.count, model_points)
            continue
        for _model in range(profile.count):
            add_unit(battle, s, kind, profile.roster)
            add_models(battle, p, 1, model_points)


@inlined
def _deploy(battle: Battle, s: int, front: float, deepest: float) -> bool:
    """Spread side s across its zone, in a random order. Return whether it fits.

    The zone is `front` deep, and a big army may stand as far forward as `deepest`.
    """
    table, column, side = battle.table, battle.scratch.column, battle.position.sides[s]
    battle.stream.state = derive_seed(battle.seed, _DEPLOYMENT - s)
    column.count = 0
    width = 0.0
    for i in range(side.first, side.last):
        column.joined[column.count] = False
        insert_in_order(column, battle.scratch.keys, i, random_between(battle.stream, 0.0, 1.0))
        width += 2 * table.radius[i]
    spacing = min(battle.rules.spacing, max((table.width - width) / (column.count + 1), 0.0))
    if battle.rules.distance >= 0:
        spacing = 0.0  # so that a duel's distance holds for as many as can be
    reached = deploy(table, column, s, front, deepest, spacing)
    if reached > front and table.wall_count > 0:
        _clear_walls(battle, reached)
    return reached >= 0


@routine
def _clear_walls(battle: Battle, depth: float) -> None:
    """Remove the walls within `depth` of either side's edge, for an army too big for its zone."""
    table = battle.table
    kept = 0
    for k in range(table.wall_count):
        if table.walls[k].bottom >= depth and table.walls[k].top <= table.depth - depth:
            table.walls[kept] = table.walls[k]
            kept += 1
    table.wall_count = kept


@inlined
def _answer(battle: Battle, i: int, question: Question) -> float:
    answer = evaluate_for_all(battle, i, question)
    count_changes(battle)
    return answer


@inlined
def _take_place(battle: Battle, i: int) -> None:
    """Put deployed unit i aboard, in reserve, or ahead. A duel has no reserve or head start."""
    unit, table = battle.position.units[i], battle.table
    unit.flies = _answer(battle, i, Question.FLIES) != 0
    if unit.carrier != NOBODY:
        put_aboard(battle, i, unit.carrier)
        return
    if battle.rules.distance >= 0:
        return
    if _answer(battle, i, Question.ARRIVES) > 1:
        unit.presence = Presence.IN_RESERVE.value
        table.solid[i] = False
        return
    head_start = _answer(battle, i, Question.HEAD_START)
    to_middle = abs(table.depth / 2 - table.y[i]) - table.radius[i] - battle.rules.engagement_range
    if min(head_start, to_middle) > 0:
        forward = 1.0 if unit.side == 0 else -1.0
        table.x[i], table.y[i] = slide(table, i, 0.0, forward, min(head_start, to_middle), 0)
