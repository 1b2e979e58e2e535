"""What each marker is worth to a unit: the difference that it would make by standing there."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.markers import is_at
from analyzer.games.custom.battle.state import Battle, Marker, Scored, TurnOrder, is_out
from analyzer.games.custom.tactics.worth import style_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap_to, length

_FAR_ENEMY = 0.3  # of a contester's weight, for one that needs more than a turn to get there


@routine
def weigh_markers(battle: Battle, i: int) -> None:
    me, outlook, rules, table = battle.position.units[i], battle.outlook, battle.rules, battle.table
    style, enemies = style_of(battle, i), battle.position.sides[1 - me.side]
    for j in range(enemies.first, enemies.last):
        outlook.kill_bonus[j] = 0.0
    if battle.position.marker_count == 0:
        return
    rounds_left = rules.turns - battle.position.progress.round + 1
    whole = (
        style.marker_worth
        * battle.position.sides[me.side].points
        / battle.position.marker_count
        / 2
    )
    now = 1 / rules.turns if rules.scored != Scored.END else 1.0 * (rounds_left == 1)
    for m in range(battle.position.marker_count):
        marker, claim = battle.position.markers[m], outlook.claims[m]
        ours = coming = theirs = threats = distant = usual = 0.0
        count = 0
        for j in range(table.base_count):
            unit = battle.position.units[j]
            if is_out(unit) or j == i:
                continue
            distance = gap_to(table, j, marker.x, marker.y) - rules.marker_range - TOUCH
            usual += unit.control
            count += 1
            if unit.side == me.side:
                is_staying = distance <= 0 and (
                    unit.has_begun or unit.goal == m or unit.engaged > 0
                )
                ours += unit.control * is_staying
                coming += unit.control * (unit.goal == m)
            elif distance <= 0:
                theirs += unit.control
            elif unit.engaged == 0 and distance <= unit.pace.stride:
                threats += unit.control * _can_still_move(battle, me.side, j)
                distant += unit.control
            else:
                distant += unit.control * _FAR_ENEMY
        usual = (usual + me.control) / (count + 1) + 1e-9
        soon, later = theirs + style.contester * threats, theirs + style.contester * distant
        claim.now = whole * now * _gain(battle, i, marker, ours, me.control, soon, usual)
        claim.later = (
            whole * style.marker_later * _gain(battle, i, marker, coming, me.control, later, usual)
        )
        mine = ours + me.control * is_at(battle, i, marker)
        for j in range(enemies.first, enemies.last if theirs > 0 and mine > 0 else 0):
            if not is_out(battle.position.units[j]) and is_at(battle, j, marker):
                without = _hold(
                    battle, i, marker, mine, soon - battle.position.units[j].control, usual
                )
                outlook.kill_bonus[j] = (
                    whole * now * (without - _hold(battle, i, marker, mine, soon, usual))
                )


@inlined
def _can_still_move(battle: Battle, side: int, j: int) -> bool:
    """Before the markers are next scored for this side."""
    rules = battle.rules
    if rules.order == TurnOrder.SIDES:
        return rules.scored != Scored.TURN and battle.position.progress.turn == 0
    return not battle.position.units[j].has_begun


@inlined
def _gain(
    battle: Battle, i: int, marker: Marker, ours: float, own: float, theirs: float, usual: float
) -> float:
    return _hold(battle, i, marker, ours + own, theirs, usual) - _hold(
        battle, i, marker, ours, theirs, usual
    )


@inlined
def _hold(
    battle: Battle, i: int, marker: Marker, ours: float, theirs: float, usual: float
) -> float:
    """From -1, if the marker is surely theirs, to 1. `usual` is the control of an average unit."""
    rules = battle.rules
    we, they = ours / (ours + 0.15 * min(usual, 1.0)), theirs / (theirs + 0.3 * usual)
    kept = 0.0
    if rules.keeps and marker.holder != NOBODY:
        kept = 1.0 if marker.holder == battle.position.units[i].side else -1.0
    if rules.holds_alone:
        return we - they + kept * (1 - we) * (1 - they)
    lead = (ours - theirs) / (0.4 * math.sqrt(usual * (ours + theirs)) + 1e-9)
    return lead / math.sqrt(1 + lead * lead) + kept * (1 - we) * (1 - they)


@inlined
def value_markers(battle: Battle, i: int, x: float, y: float) -> tuple[float, float]:
    """What a spot is worth now and later. The marker that it leads to is left in `outlook.goal`."""
    outlook, rules, style = battle.outlook, battle.rules, style_of(battle, i)
    reach = rules.marker_range + battle.table.radius[i] + TOUCH
    stride = max(battle.position.units[i].pace.stride, 1e-6)
    now = later = 0.0
    outlook.goal = NOBODY
    for m in range(battle.position.marker_count):
        marker, claim = battle.position.markers[m], outlook.claims[m]
        turns = max(length(marker.x - x, marker.y - y) - reach, 0.0) / stride
        if turns == 0:
            now += claim.now
        value = (
            claim.later
            * later_share(battle, turns)
            / (1 + style.marker_delay * (turns + (turns > 0)))
        )
        if value > later:
            later, outlook.goal = value, m
    return now, later


@inlined
def later_share(battle: Battle, turns: float) -> float:
    """Of a marker's whole scoring, what is still to be had after this round and so many turns."""
    rules = battle.rules
    rounds = rules.turns - battle.position.progress.round + 1 - max(math.ceil(turns - 1e-9), 1)
    if rounds <= 0:
        return 0.0
    return 1.0 if rules.scored == Scored.END else rounds / rules.turns
