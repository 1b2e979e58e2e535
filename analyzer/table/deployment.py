"""Setting an army out in rows along its own edge."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, routine
from analyzer.table.geometry import SLACK, SNUG, Table


class Column(Record):
    """The bases of one side, in the order that they are set down, the front row first."""

    count: int
    bases: Annotated[Many[int], limits.MODELS_A_SIDE]
    joined: Annotated[Many[bool], limits.MODELS_A_SIDE]  # touches the one before it


@routine
def deploy(
    table: Table, column: Column, side: int, front: float, deepest: float, spacing: float
) -> float:
    """Place a side with its front rank `front` from its edge, and return where that rank is.

    An army that does not fit closes up, then moves its front forward as far as `deepest`. If it
    still does not fit the result is negative. Side 1's layout is side 0's, turned half round.
    """
    depth = 0.0
    for share in (1.0, 0.5, 0.0):
        space = max(spacing * share, SNUG)
        depth = _lay_out(table, column, space)
        if depth <= front + SLACK:
            break
    front = max(front, depth)
    if front > deepest + SLACK:
        return -1.0
    for n in range(column.count):
        i = column.bases[n]
        table.y[i] = front - table.y[i]
        if side == 1:
            table.x[i], table.y[i] = table.width - table.x[i], table.depth - table.y[i]
    return front


@routine
def _lay_out(table: Table, column: Column, space: float) -> float:
    """Rows from y = 0 backward. Returns their depth."""
    first, depth = 0, 0.0
    while first < column.count:
        last, width, thickest = _fill_row(table, column, first, space)
        if last == first:
            return 1e9
        # A row's middle base is on the centre line, so that two lone rows face each other.
        middle = table.x[column.bases[(first + last) // 2]]
        shift = min(max(table.width / 2 - middle, 0.0), table.width - width)
        for n in range(first, last):
            i = column.bases[n]
            table.x[i] += shift
            table.y[i] = depth + _widest_in_group(table, column, n, first, last)
        first, depth = last, depth + thickest + space
    return depth - space


@routine
def _fill_row(table: Table, column: Column, first: int, space: float) -> tuple[int, float, float]:
    """As many bases as fit across the table, keeping a joined group in one row if it can be."""
    width = thickest = 0.0
    last, break_at, break_width = first, first, 0.0
    while last < column.count:
        i = column.bases[last]
        if not column.joined[last]:
            break_at, break_width = last, width
        start = width + (0.0 if last == first else SNUG if column.joined[last] else space)
        if start + 2 * table.radius[i] > table.width + SLACK:
            return (
                (break_at, break_width, thickest) if break_at > first else (last, width, thickest)
            )
        table.x[i] = start + table.radius[i]
        width, thickest = start + 2 * table.radius[i], max(thickest, 2 * table.radius[i])
        last += 1
    return last, width, thickest


@routine
def _widest_in_group(table: Table, column: Column, n: int, first: int, last: int) -> float:
    """Joined bases have their centres in line, or those of unlike size would not touch."""
    while n > first and column.joined[n]:
        n -= 1
    radius = table.radius[column.bases[n]]
    while n + 1 < last and column.joined[n + 1]:
        n += 1
        radius = max(radius, table.radius[column.bases[n]])
    return radius
