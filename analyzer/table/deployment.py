"""Setting an army out in rows along its own edge."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, routine
from analyzer.table.geometry import CONTACT_GAP, FAR, SLACK, Table


class Column(Record):
    """The bases of one side, in the order that they are set down, the front row first."""

    count: int
    bases: Annotated[Many[int], limits.MODELS_A_SIDE]  # their numbers on the table
    joined: Annotated[Many[bool], limits.MODELS_A_SIDE]  # whether each must touch the one before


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
        space = max(spacing * share, CONTACT_GAP)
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
    """Set the column out in rows `space` apart, and return the depth of all the rows.

    Each base's y is left as its distance behind the front. If a base is wider than the table, the
    depth is FAR.
    """
    first = 0
    depth = 0.0
    while first < column.count:
        end, row_width, row_depth = _fill_row(table, column, first, space)
        if end == first:
            return FAR
        # A row's middle base is on the centre line, so that two lone rows face each other.
        middle = table.x[column.bases[(first + end) // 2]]
        shift = min(max(table.width / 2 - middle, 0.0), table.width - row_width)
        for n in range(first, end):
            i = column.bases[n]
            table.x[i] += shift
            # Joined bases have their centres in line, or those of unlike size would not touch.
            table.y[i] = depth + _largest_radius_in_group(table, column, n, first, end)
        first = end
        depth = depth + row_depth + space
    return depth - space


@routine
def _fill_row(table: Table, column: Column, first: int, space: float) -> tuple[int, float, float]:
    """Set the x of as many bases as fit across the table, from place `first` of the column.

    Returns the place at which the next row starts, and this row's width and depth. A joined group
    is split only if it is too wide for a row of its own.
    """
    width = depth = 0.0
    end = first
    group_start = first
    width_before_group = 0.0
    while end < column.count:
        i = column.bases[end]
        if not column.joined[end]:
            group_start = end
            width_before_group = width
        if end == first:
            left_edge = 0.0
        elif column.joined[end]:
            left_edge = width + CONTACT_GAP
        else:
            left_edge = width + space
        diameter = 2 * table.radius[i]
        if left_edge + diameter > table.width + SLACK:
            if group_start > first:
                return group_start, width_before_group, depth
            break
        table.x[i] = left_edge + table.radius[i]
        width = left_edge + diameter
        depth = max(depth, diameter)
        end += 1
    return end, width, depth


@routine
def _largest_radius_in_group(table: Table, column: Column, n: int, first: int, end: int) -> float:
    """The largest radius among the bases joined to place n, in the row from `first` to `end`."""
    while n > first and column.joined[n]:
        n -= 1
    radius = table.radius[column.bases[n]]
    while n + 1 < end and column.joined[n + 1]:
        n += 1
        radius = max(radius, table.radius[column.bases[n]])
    return radius
