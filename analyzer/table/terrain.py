"""Random terrain that favours neither side."""

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.dice.stream import Stream, random_below, random_between
from analyzer.table.geometry import Box, Table

# A piece gets this many tries with the full gap round it, as many with half, and as many with none.
_TRIES = 40


class Pieces(Record):
    """How many walls or barricades to scatter, and their sizes."""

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
    for n in range((walls.count + 1) // 2):
        table.wall_count += _place(
            table, stream, walls, n, table.walls, table.wall_count, zone, lane
        )
    for n in range((barricades.count + 1) // 2):
        table.barricade_count += _place(
            table, stream, barricades, n, table.barricades, table.barricade_count, zone, lane / 2
        )


@routine
def _place(
    table: Table,
    stream: Stream,
    pieces: Pieces,
    pair: int,
    boxes: Many[Box],
    first_free: int,
    zone: float,
    full_gap: float,
) -> int:
    """Try to place pair number `pair` in `boxes`, from `first_free`. Returns how many it placed.

    Of an odd number of pieces, pair 0 is the single piece at the centre.
    """
    is_centred = pair == 0 and pieces.count % 2 == 1
    box = boxes[first_free]
    for attempt in range(3 * _TRIES):
        space = full_gap * (1 - attempt // _TRIES / 2)
        if not _draw_box(table, stream, pieces, box, zone, is_centred):
            continue
        if not _has_room(table, box, space):
            continue
        if is_centred:
            return 1
        twin = boxes[first_free + 1]
        _mirror(table, box, twin)
        if _are_apart(box, twin, space):
            return 2
    return 0


@inlined
def _draw_box(
    table: Table, stream: Stream, pieces: Pieces, box: Box, zone: float, is_centred: bool
) -> bool:
    """Give `box` a random size and place. Returns whether it fits between the deployment zones."""
    width = random_between(stream, pieces.shortest, pieces.longest)
    depth = pieces.thickness
    if random_below(stream, 2):  # half of the pieces are turned a quarter round
        width, depth = depth, width
    spare_x, spare_y = table.width - width, table.depth - 2 * zone - depth
    if is_centred:
        box.left = spare_x / 2
        box.bottom = zone + spare_y / 2
    else:
        box.left = random_between(stream, 0.0, spare_x)
        box.bottom = zone + random_between(stream, 0.0, spare_y)
    box.right, box.top = box.left + width, box.bottom + depth
    return spare_x >= 0 and spare_y >= 0


@inlined
def _mirror(table: Table, box: Box, twin: Box) -> None:
    """Make `twin` the image of `box` through the table's centre."""
    twin.left, twin.right = table.width - box.right, table.width - box.left
    twin.bottom, twin.top = table.depth - box.top, table.depth - box.bottom


@inlined
def _are_apart(a: Box, b: Box, space: float) -> bool:
    return max(a.left - b.right, b.left - a.right, a.bottom - b.top, b.bottom - a.top) >= space


@inlined
def _has_room(table: Table, box: Box, space: float) -> bool:
    """Whether a box is at least `space` from every piece that is already placed."""
    for k in range(table.wall_count):
        if not _are_apart(table.walls[k], box, space):
            return False
    for k in range(table.barricade_count):
        if not _are_apart(table.barricades[k], box, space):
            return False
    return True
