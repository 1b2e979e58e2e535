"""Random terrain that favours neither side."""

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.dice.stream import Stream, below, between
from analyzer.table.geometry import Box, Table

_TRIES = 40


class Pieces(Record):
    count: int
    shortest: float
    longest: float
    thickness: float


@routine
def scatter(
    table: Table, stream: Stream, walls: Pieces, barricades: Pieces, zone: float, lane: float
) -> None:
    """Place pieces in pairs, symmetric about the centre and clear of both deployment zones.

    Walls leave a `lane` between them where they can, so that the widest base gets through. An
    odd piece stands at the centre. A piece that finds no room is left out.
    """
    table.wall_count = table.barricade_count = 0
    for is_wall in (True, False):
        pieces = walls if is_wall else barricades
        boxes = table.walls if is_wall else table.barricades
        count = 0
        for n in range((pieces.count + 1) // 2):
            centred = n == 0 and pieces.count % 2 == 1
            for attempt in range(3 * _TRIES):
                space = (lane if is_wall else lane / 2) * (1 - attempt // _TRIES / 2)
                box, twin = boxes[count], boxes[count if centred else count + 1]
                if not _draw(table, stream, pieces, box, zone, centred):
                    continue
                if not centred:
                    _mirror(table, box, twin)
                if (centred or _apart(box, twin, space)) and _has_room(table, box, space):
                    count += 1 if centred else 2
                    break
            if is_wall:
                table.wall_count = count
            else:
                table.barricade_count = count


@inlined
def _draw(
    table: Table, stream: Stream, pieces: Pieces, box: Box, zone: float, centred: bool
) -> bool:
    wide, deep = between(stream, pieces.shortest, pieces.longest), pieces.thickness
    if below(stream, 2):
        wide, deep = deep, wide
    spare_x, spare_y = table.width - wide, table.depth - 2 * zone - deep
    box.left = spare_x / 2 if centred else between(stream, 0.0, spare_x)
    box.bottom = zone + (spare_y / 2 if centred else between(stream, 0.0, spare_y))
    box.right, box.top = box.left + wide, box.bottom + deep
    return spare_x >= 0 and spare_y >= 0


@inlined
def _mirror(table: Table, box: Box, twin: Box) -> None:
    twin.left, twin.right = table.width - box.right, table.width - box.left
    twin.bottom, twin.top = table.depth - box.top, table.depth - box.bottom


@inlined
def _apart(a: Box, b: Box, space: float) -> bool:
    return max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top) >= space


@inlined
def _clear_of(boxes: Many[Box], count: int, box: Box, space: float) -> bool:
    clear = True
    for k in range(count):
        clear &= _apart(boxes[k], box, space)
    return clear


@inlined
def _has_room(table: Table, box: Box, space: float) -> bool:
    return _clear_of(table.walls, table.wall_count, box, space) and _clear_of(
        table.barricades, table.barricade_count, box, space
    )
