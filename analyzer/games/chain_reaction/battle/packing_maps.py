"""From a drawn plan to a battle's walls and its `IndoorMap`.

A plan counts its rows from the top, and a battle's y runs from the bottom.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from analyzer import limits
from analyzer.errors import InputError
from analyzer.games.chain_reaction.data.maps.plan import ENTRANCES, Cell, Plan
from analyzer.games.chain_reaction.data.maps.wave import Charge, is_confined, spread
from analyzer.skirmish.matchups import Numbers
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR


def walled_table_fields(plan: Plan) -> dict[str, Any]:
    """The fields of a `Table` whose walls are the plan's solid squares, merged into few boxes.

    A solid rim goes round the plan, in case its floor runs to the edge.
    """
    solid = np.ones((plan.rows + 2, plan.columns + 2), bool)
    for row, column in plan.floor:
        solid[plan.rows - row, column + 1] = False
    walls = []
    uncovered = solid.copy()
    for y, x in np.argwhere(solid).tolist():
        if uncovered[y, x]:
            width = _run_length(solid[y, x:])
            depth = _run_length(solid[y:, x : x + width].all(axis=1))
            uncovered[y : y + depth, x : x + width] = False
            left, bottom = x - 1, y - 1  # the rim lies off the table
            walls.append(
                {"left": left, "right": left + width, "bottom": bottom, "top": bottom + depth}
            )
    if len(walls) > limits.TERRAIN_PIECES:
        raise InputError(f"{plan.name}: past the limit of {limits.TERRAIN_PIECES} pieces of wall")
    return {"width": plan.columns, "depth": plan.rows, "wall_count": len(walls), "walls": walls}


def _run_length(flags: Any) -> int:
    """How many items at the start of an array of booleans are True."""
    return int(np.argmin(np.append(flags, False)))


def indoor_map_fields(shut_plan: Plan, charges: Sequence[Charge]) -> dict[str, Any]:
    """The fields of `IndoorMap`, for a plan with its doors shut and the blasts that it confines."""
    plan = shut_plan.opened
    cells = sorted(plan.floor)
    count = len(cells)
    squares = {cell: n for n, cell in enumerate(cells)}
    rows, columns = np.array(cells).T
    square_at = np.full((plan.rows, plan.columns), NOBODY)
    square_at[plan.rows - 1 - rows, columns] = np.arange(count)
    inches, next_square = _shortest_walks(plan, squares)
    doors = sorted(squares[cell] for cell in shut_plan.doors)
    entrances = [squares[plan.marks[mark]] for mark in ENTRANCES]
    room, starts = _starting_squares(inches[entrances], doors)
    return _blast_fields(shut_plan, squares, charges) | {
        "count": count,
        "columns": plan.columns,
        "square_at": square_at.ravel(),
        "x": columns + 0.5,
        "y": plan.rows - rows - 0.5,
        "width": [plan.widths[cell] for cell in cells],
        "door_count": len(doors),
        "doors": doors,
        "is_by_door": [_is_by_door(shut_plan, cell) for cell in cells],
        "room": room,
        "starts": starts.ravel(),
        "inches": np.minimum(inches, FAR).ravel(),
        "next_square": next_square.ravel(),
    }


def _is_by_door(plan: Plan, cell: Cell) -> bool:
    return any(math.dist(cell, door) < 2 for door in plan.doors)


def _shortest_walks(plan: Plan, squares: Mapping[Cell, int]) -> tuple[Numbers, NDArray[np.int64]]:
    """For each pair of squares, the inches of the shortest walk, and its first square.

    `squares` numbers the cells of floor. Where there is no walk, the first square is the start.
    """
    count = len(squares)
    rows, columns = np.array(list(squares)).T
    edges = []
    for cell, square in squares.items():
        edges += [(square, squares[neighbour]) for neighbour in plan.neighbours[cell]]
    here, there = np.array(edges).T
    lengths = np.hypot(rows[here] - rows[there], columns[here] - columns[there])
    graph = sparse.csr_matrix((lengths, (here, there)), (count, count))
    inches, before = dijkstra(graph, return_predecessors=True)
    # The square before a on the way from b is the first on the way from a to b.
    return inches, np.where(before.T < 0, np.arange(count)[:, None], before.T)


def _starting_squares(to_entrances: Numbers, doors: list[int]) -> tuple[int, NDArray[np.int64]]:
    """How many figures a side has room for, and each entrance's squares, the nearest first.

    `to_entrances` is (2, squares): the inches from each entrance. A side starts on the squares that
    are nearer to its own entrance than to the other, and never in a doorway.
    """
    inches = to_entrances.copy()
    inches[:, doors] = np.inf
    is_nearer = [inches[0] < inches[1], inches[1] < inches[0]]
    room = min(int(is_nearer[0].sum()), int(is_nearer[1].sum()), limits.MODELS_A_SIDE)
    starts = np.zeros((2, limits.MODELS_A_SIDE), np.int64)
    for end in range(2):
        nearest_first = np.argsort(np.where(is_nearer[end], inches[end], np.inf), kind="stable")
        starts[end, :room] = nearest_first[:room]
    return room, starts


def _blast_fields(
    shut_plan: Plan, squares: Mapping[Cell, int], charges: Sequence[Charge]
) -> dict[str, Any]:
    """Where each charge is confined, and what it reaches from there. The n-th charge has bit n."""
    open_plan = shut_plan.opened
    count = len(squares)
    confines = np.zeros(count, np.int64)
    blasts = np.zeros((count, count), np.int64)
    blasts_shut = np.zeros((count, count), np.int64)
    for n, charge in enumerate(charges):
        bit = 1 << n
        for cell, square in squares.items():
            if not is_confined(open_plan, cell, charge):
                continue
            confines[square] |= bit
            reached = spread(open_plan, cell, charge)
            blasts[square, [squares[hit] for hit in reached]] |= bit
            if cell in shut_plan.floor:  # a blast in a doorway means that the door is open
                reached = spread(shut_plan, cell, charge)
            blasts_shut[square, [squares[hit] for hit in reached]] |= bit
    return {"confines": confines, "blasts": blasts.ravel(), "blasts_shut": blasts_shut.ravel()}
