"""Placing, holding and scoring markers, and who has won."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below, between
from analyzer.games.custom.battle.log import What, log_at
from analyzer.games.custom.battle.rules.units import take_stock
from analyzer.games.custom.battle.state import Battle, Marker, Scored, is_out
from analyzer.skirmish.outcome import last_standing, winner_on_losses
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import inside, length, within

_TRIES = 60


@routine
def place_markers(battle: Battle, front: float) -> None:
    """In pairs about the centre, as the terrain is. An odd one stands at the centre."""
    rules, table, stream = battle.rules, battle.table, battle.stream
    count = rules.fewest_markers + below(stream, rules.most_markers - rules.fewest_markers + 1)
    battle.position.marker_count = 0
    if not battle.position.progress.by_markers:
        return
    if count % 2:
        _add(battle, table.width / 2, table.depth / 2)
    space = 0.6 * (table.width * (table.depth - 2 * front) / count) ** 0.5
    edge = min(rules.marker_range, table.width / 4)
    for _pair in range(count // 2):
        x = y = 0.0
        for attempt in range(_TRIES):
            x = between(stream, edge, table.width - edge)
            y = between(stream, min(front + edge / 2, table.depth / 2), table.depth / 2)
            if _is_clear(battle, x, y, space * (1 - attempt / _TRIES)):
                break
        _add(battle, x, y)
        _add(battle, table.width - x, table.depth - y)


@inlined
def _add(battle: Battle, x: float, y: float) -> None:
    marker = battle.position.markers[battle.position.marker_count]
    marker.x, marker.y, marker.holder = x, y, NOBODY
    battle.position.marker_count += 1


@inlined
def _is_clear(battle: Battle, x: float, y: float, space: float) -> bool:
    table = battle.table
    is_clear = length(table.width - 2 * x, table.depth - 2 * y) >= space
    for m in range(battle.position.marker_count):
        is_clear &= (
            length(battle.position.markers[m].x - x, battle.position.markers[m].y - y) >= space
        )
    for k in range(table.wall_count):
        is_clear &= not inside(table.walls[k], x, y, 0.0)
    return is_clear


@inlined
def is_at(battle: Battle, i: int, marker: Marker) -> bool:
    return within(battle.table, i, marker.x, marker.y, battle.rules.marker_range)


@routine
def check_markers(battle: Battle) -> None:
    """Settle who holds each."""
    for i in range(battle.table.base_count):
        if not is_out(battle.position.units[i]):
            take_stock(battle, i)
    for m in range(battle.position.marker_count):
        marker = battle.position.markers[m]
        a = b = 0.0
        for i in range(battle.table.base_count):
            unit = battle.position.units[i]
            if not is_out(unit) and is_at(battle, i, marker):
                a += unit.control * (unit.side == 0)
                b += unit.control * (unit.side == 1)
        if a > 0 or b > 0:
            is_contested = a > 0 and b > 0 if battle.rules.holds_alone else a == b
            marker.holder = NOBODY if is_contested else int(b > a)
        elif not battle.rules.keeps:
            marker.holder = NOBODY
    log_markers(battle)


@routine
def log_markers(battle: Battle) -> None:
    for m in range(battle.position.marker_count if battle.log.is_on else 0):
        marker = battle.position.markers[m]
        log_at(battle, What.MARKER.value, m, NOBODY, marker.x, marker.y, marker.holder, 0, 0)


@routine
def score(battle: Battle, s: int) -> None:
    held = 0
    for m in range(battle.position.marker_count):
        held += battle.position.markers[m].holder == s
    battle.position.sides[s].score += held
    if battle.log.is_on and battle.position.marker_count > 0:
        log_at(
            battle, What.SCORES.value, s, NOBODY, 0.0, 0.0, held, battle.position.sides[s].score, 0
        )


@routine
def lead_of(battle: Battle) -> float:
    """Side a's, as a share of the most that it could be."""
    a, b, rules = battle.position.sides[0], battle.position.sides[1], battle.rules
    kills = b.killed / b.points - a.killed / a.points
    if not battle.position.progress.by_markers:
        return kills
    most = battle.position.marker_count * (1 if rules.scored == Scored.END else rules.turns)
    return (a.score - b.score + rules.kill_score * kills) / (most + rules.kill_score)


@inlined
def winner_of(battle: Battle) -> int:
    a, b = battle.position.sides[0], battle.position.sides[1]
    if not battle.position.progress.by_markers and (a.models == 0 or b.models == 0):
        return last_standing(a.models, b.models)
    return winner_on_losses(lead_of(battle), battle.rules.draw_margin)
