"""What each marker is worth to a unit: the difference that it would make by standing there."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.markers import is_at
from analyzer.games.custom.battle.state import Battle, Marker, Scored, TurnOrder, Unit, is_out
from analyzer.games.custom.tactics.measures import stride_of, style_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap_to, length

_FAR_ENEMY = 0.3  # the share of its control for an enemy that needs more than a turn to get there
_TINY = 1e-9  # keeps a divisor above 0
# The control at which a side seems half sure to be present, as a share of an average unit's.
_OUR_HALF_PRESENCE, _THEIR_HALF_PRESENCE = 0.15, 0.3
_LEAD_NOISE = 0.4  # how uncertain a lead in control is, against the square root of all control


@routine
def weigh_markers(battle: Battle, i: int) -> None:
    """Fill in unit i's claim on each marker, and the bonus for killing each enemy at one."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    style = style_of(battle, i)
    enemies = battle.position.sides[1 - unit.side]
    marker_count = battle.position.marker_count
    for j in range(enemies.first, enemies.last):
        outlook.kill_bonus[j] = 0.0
    if marker_count == 0:
        return
    # The worth of one marker for the whole battle. It is halved as `_hold` runs from -1 to 1.
    full_worth = style.marker_worth * battle.position.sides[unit.side].points / marker_count / 2
    worth_now = full_worth * _share_scored_now(battle)
    worth_later = full_worth * style.marker_later
    for m in range(marker_count):
        marker, claim = battle.position.markers[m], outlook.claims[m]
        ours_now, ours_later, theirs_at, theirs_now, theirs_later, usual = _controls(battle, i, m)
        claim.now = worth_now * _gain(battle, i, marker, ours_now, theirs_now, usual)
        claim.later = worth_later * _gain(battle, i, marker, ours_later, theirs_later, usual)
        ours = ours_now
        if is_at(battle, i, marker):
            ours += unit.control
        if theirs_at <= 0 or ours <= 0:
            continue
        for j in range(enemies.first, enemies.last):
            enemy = battle.position.units[j]
            if not is_out(enemy) and is_at(battle, j, marker):
                without_it = _hold(battle, i, marker, ours, theirs_now - enemy.control, usual)
                with_it = _hold(battle, i, marker, ours, theirs_now, usual)
                outlook.kill_bonus[j] = worth_now * (without_it - with_it)


@inlined
def _share_scored_now(battle: Battle) -> float:
    """Return the share of a marker's whole scoring that falls in this round."""
    rules = battle.rules
    if rules.scored != Scored.END:
        return 1 / rules.turns
    return 1.0 if battle.position.progress.round == rules.turns else 0.0


@inlined
def _controls(battle: Battle, i: int, m: int) -> tuple[float, float, float, float, float, float]:
    """Return the control that units other than i bring to marker m.

    In order: that of its friends at the next scoring, and later; that of the enemies who are there,
    of those expected at the next scoring, and later; and last, the control of an average unit.
    """
    unit = battle.position.units[i]
    marker = battle.position.markers[m]
    ours_now = ours_later = theirs_at = arriving_now = arriving_later = total = 0.0
    count = 0
    for j in range(battle.table.base_count):
        other = battle.position.units[j]
        if is_out(other) or j == i:
            continue
        distance = gap_to(battle.table, j, marker.x, marker.y) - battle.rules.marker_range - TOUCH
        total += other.control
        count += 1
        if other.side == unit.side:
            if distance <= 0 and (other.has_begun or other.goal == m or other.engaged > 0):
                ours_now += other.control
            if other.goal == m:
                ours_later += other.control
        elif distance <= 0:
            theirs_at += other.control
        elif other.engaged == 0 and distance <= other.pace.stride:
            if _can_still_move(battle, other):
                arriving_now += other.control
            arriving_later += other.control
        else:
            arriving_later += other.control * _FAR_ENEMY
    contester = style_of(battle, i).contester
    theirs_now = theirs_at + contester * arriving_now
    theirs_later = theirs_at + contester * arriving_later
    usual = (total + unit.control) / (count + 1) + _TINY
    return ours_now, ours_later, theirs_at, theirs_now, theirs_later, usual


@inlined
def _can_still_move(battle: Battle, enemy: Unit) -> bool:
    """Return whether an enemy can move before the markers are next scored for the active side."""
    rules = battle.rules
    if rules.order == TurnOrder.SIDES:
        return rules.scored != Scored.TURN and battle.position.progress.turn == 0
    return not enemy.has_begun


@inlined
def _gain(
    battle: Battle, i: int, marker: Marker, ours: float, theirs: float, usual: float
) -> float:
    """Return how much unit i would add to its side's hold on a marker by standing there."""
    with_it = _hold(battle, i, marker, ours + battle.position.units[i].control, theirs, usual)
    return with_it - _hold(battle, i, marker, ours, theirs, usual)


@inlined
def _hold(
    battle: Battle, i: int, marker: Marker, ours: float, theirs: float, usual: float
) -> float:
    """Return from -1, if a marker is surely the enemy's, to 1 if it is surely unit i's side's.

    `ours` and `theirs` are each side's control there, and `usual` is that of an average unit.
    """
    rules = battle.rules
    our_presence = ours / (ours + _OUR_HALF_PRESENCE * min(usual, 1.0))
    their_presence = theirs / (theirs + _THEIR_HALF_PRESENCE * usual)
    keeper = 0.0  # who has it if nobody is there
    if rules.keeps and marker.holder != NOBODY:
        keeper = 1.0 if marker.holder == battle.position.units[i].side else -1.0
    if_empty = keeper * (1 - our_presence) * (1 - their_presence)
    if rules.holds_alone:
        return our_presence - their_presence + if_empty
    lead = (ours - theirs) / (_LEAD_NOISE * math.sqrt(usual * (ours + theirs)) + _TINY)
    return lead / math.sqrt(1 + lead * lead) + if_empty


@inlined
def value_markers(battle: Battle, i: int, x: float, y: float) -> tuple[float, float]:
    """Return what the markers make a spot worth to unit i, in this round and later.

    The marker that the spot leads to is left in `outlook.goal`.
    """
    outlook = battle.outlook
    marker_delay = style_of(battle, i).marker_delay
    reach = battle.rules.marker_range + battle.table.radius[i] + TOUCH
    stride = stride_of(battle.position.units[i])
    now = later = 0.0
    outlook.goal = NOBODY
    for m in range(battle.position.marker_count):
        marker, claim = battle.position.markers[m], outlook.claims[m]
        turns = max(length(marker.x - x, marker.y - y) - reach, 0.0) / stride
        delay = 0.0
        if turns == 0:
            now += claim.now
        else:
            delay = turns + 1  # not being there yet costs a turn more
        value = claim.later * later_share(battle, turns) / (1 + marker_delay * delay)
        if value > later:
            later = value
            outlook.goal = m
    return now, later


@inlined
def later_share(battle: Battle, turns: float) -> float:
    """Return the share of a marker's scoring after this round, for a unit so many turns away."""
    rules = battle.rules
    rounds_missed = max(math.ceil(turns - _TINY), 1)
    rounds = rules.turns - battle.position.progress.round + 1 - rounds_missed
    if rounds <= 0:
        return 0.0
    if rules.scored == Scored.END:
        return 1.0
    return rounds / rules.turns
