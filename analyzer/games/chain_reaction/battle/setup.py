"""Bringing two armies onto the table."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from analyzer import limits
from analyzer.compiled import routine
from analyzer.dice.stream import below, branch
from analyzer.games.chain_reaction.battle.rules.ground import turn_to
from analyzer.games.chain_reaction.battle.state import NOBODY, RADIUS, Battle
from analyzer.table.deployment import deploy
from analyzer.table.terrain import scatter

Array = NDArray[Any]

_LANE = 2.0  # between walls


class Catalogue(NamedTuple):
    first_figure: Array  # of each roster, and one past the last
    figures: Array  # Figure


@routine
def muster(battle: Battle, catalogue: Catalogue, a: Array, b: Array, prices: Array) -> None:
    """Copy in the armies, given as copies of each roster. Squads line up in a random order."""
    i, table, squads, stream = 0, battle.table, battle.listed, battle.referee.stream
    for s in range(2):
        side, army, count = battle.sides[s], a if s == 0 else b, 0
        side.first, side.points, side.lost = i, 0.0, 0.0
        stream.state = branch(battle.seed, 2 + s)
        for roster in range(len(army)):
            for _ in range(army[roster]):
                at = below(stream, count + 1)
                squads[count] = squads[at]
                squads[at], count = roster, count + 1
        for n in range(count):
            first, last = catalogue.first_figure[squads[n]], catalogue.first_figure[squads[n] + 1]
            side.points += prices[squads[n]]
            for k in range(first, last):
                battle.figures[i] = catalogue.figures[k]
                battle.figures[i].side = s
                battle.figures[i].worth = prices[squads[n]] / (last - first)
                table.radius[i], table.solid[i] = RADIUS, True
                i += 1
        side.last, side.fighting = i, i - side.first
    table.base_count = i


@routine
def set_up(battle: Battle) -> bool:
    """Returns False if an army does not fit."""
    battle.charge_count = battle.reply_count = battle.event_count = battle.turn = battle.quiet = 0
    battle.acting, battle.begun = NOBODY, False
    battle.referee.stream.state = branch(battle.seed, 1)
    return _set_up_indoors(battle) if battle.deck.count else _set_up_outdoors(battle)


@routine
def _set_up_outdoors(battle: Battle) -> bool:
    table, setting, column = battle.table, battle.setting, battle.column
    front, deepest, zone = setting.zone, table.depth / 2, 0.0
    if setting.distance >= 0:  # between the centres of the front ranks, or else in contact
        front = deepest = table.depth / 2 - max(setting.distance / 2 - RADIUS, 0.01)
    for s in range(2):
        side = battle.sides[s]
        column.count = side.last - side.first
        for n in range(column.count):
            me = battle.figures[side.first + n]
            column.bases[n], me.face_x, me.face_y = side.first + n, 0.0, 1.0 - 2 * s
        rank = deploy(table, column, s, front, deepest, setting.spacing)
        if rank < 0:
            return False
        zone = max(zone, rank)
    scatter(table, battle.referee.stream, setting.walls, setting.barricades, zone, _LANE)
    return True


@routine
def _set_up_indoors(battle: Battle) -> bool:
    """The sides draw for their ends, because a plan may favour one."""
    deck, table, ends = battle.deck, battle.table, below(battle.referee.stream, 2)
    for s in range(2):
        side, own = battle.sides[s], (s + ends) % 2 * limits.MODELS_A_SIDE
        if side.last - side.first > deck.room:
            return False
        far_end = deck.berths[limits.MODELS_A_SIDE - own]
        for i in range(side.first, side.last):
            berth = deck.berths[own + i - side.first]
            table.x[i], table.y[i] = deck.x[berth], deck.y[berth]
            turn_to(battle, i, deck.x[far_end], deck.y[far_end])
    return True
