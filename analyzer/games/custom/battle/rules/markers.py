"""Placing, holding and scoring markers, and who has won."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import random_below, random_between
from analyzer.games.custom.battle.log import What, log_at
from analyzer.games.custom.battle.rules.stats import update_control
from analyzer.games.custom.battle.state import Battle, Marker, Scored, is_out
from analyzer.skirmish.outcome import last_standing, winner_on_losses
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import inside, length, within

_TRIES = 60  # spots for one marker, each asking for less room than the last
_SPACING = 0.6  # the room that markers first ask for, as a share of an even grid's


@routine
def place_markers(battle: Battle, front: float) -> None:
    """Place the markers in mirrored pairs, with any odd one at the centre.

    `front` is the depth of a deployment zone.
    """
    rules, table, stream = battle.rules, battle.table, battle.stream
    count = rules.fewest_markers + random_below(
        stream, rules.most_markers - rules.fewest_markers + 1
    )
    battle.position.marker_count = 0
    if not battle.position.progress.by_markers:
        return
    if count % 2:
        _add_marker(battle, table.width / 2, table.depth / 2)
    space = _SPACING * (table.width * (table.depth - 2 * front) / count) ** 0.5
    edge = min(rules.marker_range, table.width / 4)
    for _pair in range(count // 2):
        x = y = 0.0
        for attempt in range(_TRIES):
            x = random_between(stream, edge, table.width - edge)
            y = random_between(stream, min(front + edge / 2, table.depth / 2), table.depth / 2)
            if _is_clear(battle, x, y, space * (1 - attempt / _TRIES)):
                break
        _add_marker(battle, x, y)
        _add_marker(battle, table.width - x, table.depth - y)


@inlined
def _add_marker(battle: Battle, x: float, y: float) -> None:
    marker = battle.position.markers[battle.position.marker_count]
    marker.x, marker.y, marker.holder = x, y, NOBODY
    battle.position.marker_count += 1


@inlined
def _is_clear(battle: Battle, x: float, y: float, space: float) -> bool:
    """Return whether a spot is in no wall, and `space` from its mirror image and every marker."""
    table = battle.table
    if length(table.width - 2 * x, table.depth - 2 * y) < space:
        return False
    for m in range(battle.position.marker_count):
        marker = battle.position.markers[m]
        if length(marker.x - x, marker.y - y) < space:
            return False
    for k in range(table.wall_count):
        if inside(table.walls[k], x, y, 0.0):
            return False
    return True


@inlined
def is_at(battle: Battle, i: int, marker: Marker) -> bool:
    """Return whether unit i is near enough to count at a marker."""
    return within(battle.table, i, marker.x, marker.y, battle.rules.marker_range)


@routine
def check_markers(battle: Battle) -> None:
    """Settle which side holds each marker."""
    for i in range(battle.table.base_count):
        if not is_out(battle.position.units[i]):
            update_control(battle, i)
    for m in range(battle.position.marker_count):
        marker = battle.position.markers[m]
        control_a = control_b = 0.0
        for i in range(battle.table.base_count):
            unit = battle.position.units[i]
            if is_out(unit) or not is_at(battle, i, marker):
                continue
            if unit.side == 0:
                control_a += unit.control
            else:
                control_b += unit.control
        if control_a > 0 or control_b > 0:
            marker.holder = _holder(battle, control_a, control_b)
        elif not battle.rules.keeps:
            marker.holder = NOBODY
    log_markers(battle)


@inlined
def _holder(battle: Battle, control_a: float, control_b: float) -> int:
    """Return the side that holds a marker at which someone counts, or `NOBODY` if contested."""
    if battle.rules.holds_alone and control_a > 0 and control_b > 0:
        return NOBODY
    if control_a == control_b:
        return NOBODY
    return 0 if control_a > control_b else 1


@routine
def log_markers(battle: Battle) -> None:
    if not battle.log.is_on:
        return
    for m in range(battle.position.marker_count):
        marker = battle.position.markers[m]
        log_at(battle, What.MARKER.value, m, NOBODY, marker.x, marker.y, marker.holder, 0, 0)


@routine
def score(battle: Battle, s: int) -> None:
    """Give side s a point for each marker that it holds."""
    side = battle.position.sides[s]
    markers_held = 0
    for m in range(battle.position.marker_count):
        if battle.position.markers[m].holder == s:
            markers_held += 1
    side.score += markers_held
    if battle.log.is_on and battle.position.marker_count > 0:
        log_at(battle, What.SCORES.value, s, NOBODY, 0.0, 0.0, markers_held, side.score, 0)


@inlined
def highest_score(battle: Battle) -> int:
    """Return what a side would score by holding every marker for the whole battle."""
    if battle.rules.scored == Scored.END:
        return battle.position.marker_count
    return battle.position.marker_count * battle.rules.turns


@routine
def lead_of(battle: Battle) -> float:
    """Return side A's lead, as a share of the most that it could be."""
    a, b = battle.position.sides[0], battle.position.sides[1]
    kills = b.killed / b.points - a.killed / a.points
    if not battle.position.progress.by_markers:
        return kills
    kill_score = battle.rules.kill_score
    return (a.score - b.score + kill_score * kills) / (highest_score(battle) + kill_score)


@inlined
def winner_of(battle: Battle) -> int:
    a, b = battle.position.sides[0], battle.position.sides[1]
    if not battle.position.progress.by_markers and (a.models == 0 or b.models == 0):
        return last_standing(a.models, b.models)
    return winner_on_losses(lead_of(battle), battle.rules.draw_margin)
