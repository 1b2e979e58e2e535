"""Setting out the table and both armies."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below, between, branch
from analyzer.games.custom.battle.rules.markers import place_markers
from analyzer.games.custom.battle.rules.mustering import add_models, add_unit
from analyzer.games.custom.battle.rules.units import (
    ask_in_earnest,
    count_engagements,
    take_stock,
)
from analyzer.games.custom.battle.state import Battle, Question, Victory
from analyzer.games.custom.tactics.gaits import size_up
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.setup import insert_in_order, size_table
from analyzer.table.deployment import deploy
from analyzer.table.paths import slide
from analyzer.table.terrain import scatter

_TERRAIN, _DEPLOYMENT, _CHANCE = -1, -2, -4  # the branches of a battle's seed; units have the rest


@routine
def set_up(battle: Battle, a: Array, b: Array, prices: Array, seed: np.uint64, first: int) -> bool:
    """`a` and `b` are each side's copies of each roster. Returns False if one does not fit."""
    table, setting, progress = battle.table, battle.setting, battle.progress
    battle.seed = seed
    battle.stream.state = branch(seed, _TERRAIN)
    battle.referee.stream.state = branch(seed, _CHANCE - 1)
    battle.referee.is_logging = battle.log.is_on
    battle.log.count = table.base_count = battle.group_count = 0
    battle.stopped = battle.overruled = battle.has_auras = False
    progress.round, progress.actor, progress.starter, progress.is_over = 0, NOBODY, first, False
    is_half = below(battle.stream, 2) == 0
    progress.by_markers = (
        is_half if setting.victory == Victory.MIXED else setting.victory == Victory.MARKERS
    )
    _muster(battle, 0, a, prices)
    _muster(battle, 1, b, prices)
    front, deepest = size_table(table, setting)
    scatter(table, battle.stream, setting.walls, setting.barricades, front, setting.lane)
    place_markers(battle, front)
    for s in range(2):
        if not _deploy(battle, s, front, deepest):
            return False
    battle.stream.state = branch(seed, _CHANCE)
    for i in range(table.base_count):
        _take_place(battle, i)
    for i in range(battle.sides[0].last):
        if not battle.units[i].is_out:
            count_engagements(battle, i, 1)
    for i in range(table.base_count):
        take_stock(battle, i)
        size_up(battle, i)
    return True


@routine
def _muster(battle: Battle, s: int, army: Array, prices: Array) -> None:
    side, profiles = battle.sides[s], battle.referee.profiles
    side.first = battle.table.base_count
    side.models = side.score = 0
    side.points = side.killed = side.lost = 0.0
    for roster in range(len(army)):
        if army[roster] == 0:
            continue
        span = battle.rosters[roster].profiles
        models = 0
        for p in range(span.first, span.last):
            models += profiles[p].count
        for _copy in range(army[roster]):
            side.points += prices[roster]
            side.models += models
            if battle.setting.has_units:
                add_unit(battle, s, roster, prices[roster] / models)
            for p in range(span.first, span.last):
                if battle.setting.has_units:
                    add_models(battle, p, profiles[p].count)
                    continue
                for _model in range(profiles[p].count):
                    add_unit(battle, s, roster, prices[roster] / models)
                    add_models(battle, p, 1)
    side.last = battle.table.base_count


@inlined
def _deploy(battle: Battle, s: int, front: float, deepest: float) -> bool:
    """In a random order, spread across the table. Those that come later take no room."""
    table, column, side = battle.table, battle.column, battle.sides[s]
    battle.stream.state = branch(battle.seed, _DEPLOYMENT - s)
    column.count, width = 0, 0.0
    for i in range(side.first, side.last):
        column.joined[column.count] = False
        insert_in_order(column, battle.keys, i, between(battle.stream, 0.0, 1.0))
        width += 2 * table.radius[i]
    spacing = min(battle.setting.spacing, max((table.width - width) / (column.count + 1), 0.0))
    if battle.setting.distance >= 0:
        spacing = 0.0  # so that a duel's distance holds for as many as can be
    reached = deploy(table, column, s, front, deepest, spacing)
    if reached > front and table.wall_count > 0:
        _clear_walls(battle, reached)
    return reached >= 0


@routine
def _clear_walls(battle: Battle, depth: float) -> None:
    """An army that is too big for its zone displaces the walls in its way, and their twins."""
    table, kept = battle.table, 0
    for k in range(table.wall_count):
        if table.walls[k].bottom >= depth and table.walls[k].top <= table.depth - depth:
            table.walls[kept] = table.walls[k]
            kept += 1
    table.wall_count = kept


@inlined
def _take_place(battle: Battle, i: int) -> None:
    unit, table = battle.units[i], battle.table
    unit.flies = ask_in_earnest(battle, i, Question.FLIES.value) != 0
    if battle.setting.distance >= 0:
        return
    if ask_in_earnest(battle, i, Question.ARRIVES.value) > 1:
        unit.is_out, table.solid[i] = True, False
        return
    start = ask_in_earnest(battle, i, Question.HEAD_START.value)
    to_middle = abs(table.depth / 2 - table.y[i]) - table.radius[i] - battle.setting.within
    if min(start, to_middle) > 0:
        forward = 1.0 if unit.side == 0 else -1.0
        table.x[i], table.y[i] = slide(table, i, 0.0, forward, min(start, to_middle), 0)
