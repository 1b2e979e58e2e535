"""The line: models shoulder to shoulder, who move as one. `volley.py` has their attack."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, hundredths, log_event
from analyzer.games.urban.battle.rules.abilities import can, count_move, speed_of, touching
from analyzer.games.urban.battle.rules.movement import place
from analyzer.games.urban.battle.state import Battle, Life, MovementUsed, Stance
from analyzer.games.urban.data.vocabulary import Do
from analyzer.skirmish.accounts import count_activation
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR, SLACK, gap, heading, is_free, toward
from analyzer.table.paths import NOTHING, collect_obstacles, first_blocker


@inlined
def _can_join_line(battle: Battle, i: int, k: int) -> bool:
    """Whether model k is of i's squad, and free to act in a line with it this turn."""
    other = battle.models[k]
    if other.life != Life.FIGHTING or other.acted:
        return False
    if other.riding != NOBODY or other.stance != Stance.PLAIN:
        return False
    return other.squad == battle.models[i].squad and can(other, Do.LINE)


@routine
def gather_rank(battle: Battle, i: int, as_they_stand: bool) -> int:
    """List in `battle.rank` model i and those that can form a line with it, and count them.

    With `as_they_stand`, only those that now stand in one unbroken rank with it. They are in the
    order of their roster, which keeps its first model, the officer, at one end.
    """
    rank = battle.rank
    me = battle.models[i]
    side = battle.sides[me.side]
    rank.count = 0
    rank.facing_x, rank.facing_y = me.facing_x, me.facing_y
    if not _can_join_line(battle, i, i) or (as_they_stand and not me.in_rank):
        return 0
    for k in range(side.first, side.last):
        if not _can_join_line(battle, i, k):
            continue
        if as_they_stand:
            if not battle.models[k].in_rank:
                continue
            after_a_gap = rank.count > 0 and not touching(battle, rank.models[rank.count - 1], k)
            if after_a_gap and k > i:
                break  # the stretch that holds i ends here
            if after_a_gap:
                rank.count = 0  # the stretch so far does not hold i
        rank.models[rank.count] = k
        rank.x[rank.count], rank.y[rank.count] = battle.table.x[k], battle.table.y[k]
        rank.count += 1
    return rank.count


@routine
def form_line(battle: Battle, x: float, y: float, dx: float, dy: float, share: float) -> bool:
    """Plan places for `battle.rank`, centred on (x, y) and facing along the unit vector (dx, dy).

    Returns whether each model can get to its place. `share` is 1 for a full move and 0.5 for half
    of one. Nobody is moved until `move_rank`.
    """
    rank = battle.rank
    table = battle.table
    width = 0.0
    for n in range(rank.count):
        width += 2 * table.radius[rank.models[n]] + CONTACT_GAP
    _set_solid(battle, False)  # they move together, so they are not in each other's way

    # The first model stays at the end where it is now, so that no paths cross.
    row_x, row_y, _ = toward(table, rank.models[0], rank.models[rank.count - 1])
    runs_rightward = row_x * dy - row_y * dx >= 0
    direction = 1.0 if runs_rightward else -1.0

    offset = -width / 2  # from the centre, along the rank
    fits = True
    for n in range(rank.count):
        k = rank.models[n]
        half_width = table.radius[k] + CONTACT_GAP / 2
        offset += half_width
        rank.x[n] = x + dy * offset * direction
        rank.y[n] = y - dx * offset * direction
        offset += half_width
        if fits and not _can_step(battle, k, rank.x[n], rank.y[n], share):
            fits = False
    _set_solid(battle, True)
    rank.facing_x, rank.facing_y = dx, dy
    return fits


@inlined
def _set_solid(battle: Battle, solid: bool) -> None:
    """Make the rank's bases block movement, or stop them from blocking it."""
    for n in range(battle.rank.count):
        battle.table.solid[battle.rank.models[n]] = solid


@routine
def _can_step(battle: Battle, k: int, x: float, y: float, share: float) -> bool:
    """Whether model k can walk straight to a point, on this share of its speed."""
    table = battle.table
    speed = speed_of(battle, k)
    allowance = speed
    if share != 1:
        allowance = float(int(speed * share))  # a part of a move is rounded down
    dx, dy, distance = heading(x - table.x[k], y - table.y[k])
    if speed <= 0 or distance > allowance + SLACK:
        return False
    if not is_free(table, k, x, y, False):
        return False
    collect_obstacles(table, k, distance)
    _, blocker = first_blocker(table, k, table.x[k], table.y[k], dx, dy, distance, 0)
    return blocker == NOTHING


@routine
def move_rank(battle: Battle, movement_used: int) -> None:
    """Take the rank to the places planned for it. That is each model's activation."""
    rank = battle.rank
    table = battle.table
    for n in range(rank.count):
        k = rank.models[n]
        model = battle.models[k]
        count_activation(battle.accounts, k)
        log_event(battle, What.ACTIVATES, k, NOBODY, hundredths(speed_of(battle, k)), 0, 0)
        if movement_used > MovementUsed.NONE:
            _, _, distance = heading(rank.x[n] - table.x[k], rank.y[n] - table.y[k])
            place(battle, k, rank.x[n], rank.y[n])
            count_move(battle, k)
            log_event(battle, What.MOVES, k, NOBODY, hundredths(distance), 0, 0)
        model.facing_x, model.facing_y = rank.facing_x, rank.facing_y
        model.in_rank = True
        model.acted = True
        model.exposed = False
        model.movement_used = movement_used


@routine
def nearest_in_rank(battle: Battle, j: int) -> tuple[int, float]:
    """The model of `battle.rank` that is nearest to j, and the gap between them in cm."""
    nearest, least = NOBODY, FAR
    for n in range(battle.rank.count):
        distance = gap(battle.table, battle.rank.models[n], j)
        if distance < least:
            nearest, least = battle.rank.models[n], distance
    return nearest, least
