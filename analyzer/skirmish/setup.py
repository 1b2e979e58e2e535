"""The steps of setting up that do not depend on a game's rules."""

from analyzer.compiled import Many, Record, inlined
from analyzer.table.deployment import Column
from analyzer.table.geometry import Table

_CENTRE_LINE_GAP = 0.1  # a crowded army may deploy up to this far short of the centre line


class TableSetting(Record):
    """The part of a scenario that every game has. A game's own `Setting` extends it."""

    width: float
    depth: float
    zone: float  # the depth of each deployment zone
    spacing: float  # the gap between bases as they deploy
    distance: float  # between the front ranks, or negative if the sides deploy in their zones
    turns: int  # the turn limit
    draw_margin: float  # at the limit, a lead in losses of no more than this share is a draw


@inlined
def size_table(table: Table, setting: TableSetting) -> tuple[float, float]:
    """Set the table's size. A duel's table grows to hold the distance and both zones.

    Returns how far from its own edge a side's front rank stands, and how far it may be pushed.
    """
    table.width = setting.width
    if setting.distance < 0:
        table.depth = setting.depth
        return setting.zone, setting.depth / 2 - _CENTRE_LINE_GAP
    table.depth = max(setting.depth, setting.distance + 2 * setting.zone)
    front = (table.depth - setting.distance) / 2
    return front, front


@inlined
def insert_in_order(column: Column, keys: Many[float], base: int, key: float) -> None:
    """Add a base to a column that is sorted by `keys`. Equal keys keep their order."""
    at = column.count
    while at > 0 and keys[at - 1] > key:
        column.bases[at] = column.bases[at - 1]
        keys[at] = keys[at - 1]
        at -= 1
    column.bases[at] = base
    keys[at] = key
    column.count += 1
