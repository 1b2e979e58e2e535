"""Rounds, turns and phases: who acts next, and what happens in between.

Where whole sides take turns, a round has a turn for each side. Otherwise it has one turn, which
they share. Each turn goes through every phase. A unit's own turn is its side's turn in the first
case, and its activations in the second.

A function that raises events leaves what must follow them as the next `Step`, so that the tasks of
those events are done first.
"""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed, random_below
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.counters import clear_expired, set_pool
from analyzer.games.custom.battle.rules.events import play_events, trigger_army_event, trigger_event
from analyzer.games.custom.battle.rules.markers import check_markers, log_markers, score
from analyzer.games.custom.battle.rules.menus import may_take_any
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.queue import raise_event
from analyzer.games.custom.battle.rules.stats import (
    evaluate_and_count,
    evaluate_for_all,
    evaluate_question,
    rank_after_a_charge,
    strike_rank,
    update_control,
)
from analyzer.games.custom.battle.rules.transports import get_out, has_a_transport_near
from analyzer.games.custom.battle.rules.units import front_of
from analyzer.games.custom.battle.state import (
    Battle,
    DecisionKind,
    First,
    Presence,
    Question,
    Scored,
    Step,
    TurnOrder,
    has,
    is_out,
    menu_size,
    request_decision,
)
from analyzer.games.custom.data.vocabulary import Event, Lasts
from analyzer.skirmish.accounts import count_activation, count_use
from analyzer.skirmish.learning.choosing import note_mover
from analyzer.skirmish.records import NOBODY


@inlined
def side_to_play(battle: Battle) -> int:
    """Return the side whose turn it is, or `NOBODY` where the sides share a round."""
    if battle.rules.order != TurnOrder.SIDES:
        return NOBODY
    progress = battle.position.progress
    return (progress.starter + progress.turn) % 2


@routine
def begin_round(battle: Battle) -> None:
    """Settle which side starts the next round, and begin its first turn."""
    progress, first = battle.position.progress, battle.rules.first
    if progress.round == 0:
        log_positions(battle)
        log_markers(battle)
    elif first == First.ROLLED:
        progress.starter = random_below(battle.stream, 2)
    elif first == First.ALTERNATES:
        progress.starter = 1 - progress.starter
    elif first == First.FINISHED and progress.finished != NOBODY:
        progress.starter = progress.finished
    progress.round += 1
    progress.turn = 0
    _begin_turn(battle)


@routine
def _begin_turn(battle: Battle) -> None:
    """Clear what the units did in the last turn. The reserves are called next."""
    progress, playing = battle.position.progress, side_to_play(battle)
    log_event(battle, What.ROUND, 0, NOBODY, progress.round, playing, 0)
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        unit.moved = unit.charged = unit.has_begun = unit.has_got_out = False
        unit.crossed = 0
        for a in range(menu_size(unit)):
            unit.times_taken[a] = 0
    progress.next_arrival = 0
    progress.step = Step.CALL_RESERVES.value


@routine
def call_reserves(battle: Battle) -> None:
    """Ask where the next unit that is due arrives; or if there is none, start any new round."""
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(progress.next_arrival, battle.table.base_count):
        unit = battle.position.units[i]
        if unit.presence == Presence.IN_RESERVE and (playing == NOBODY or unit.side == playing):
            if evaluate_question(battle, i, Question.ARRIVES.value) <= progress.round:
                progress.next_arrival = i + 1
                request_decision(battle, DecisionKind.ARRIVAL, unit.side, i)
                return
    progress.step = Step.START_TURN.value
    if progress.turn == 0:
        _fill_pools(battle)
        trigger_army_event(battle, Event.ARMY_ROUND_START)
        for i in range(battle.table.base_count):
            trigger_event(battle, i, Event.ROUND_START)


@inlined
def _fill_pools(battle: Battle) -> None:
    for s in range(2):
        for n in range(battle.rules.pool_count):
            stock = battle.position.sides[s].pools[n]
            set_pool(battle, s, n, stock + battle.rules.pools[n].each_round)


@routine
def start_turn(battle: Battle) -> None:
    """Begin the first phase, and where a whole side takes a turn, that of each of its units."""
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(battle.table.base_count):
        if battle.position.units[i].side == playing and not is_out(battle.position.units[i]):
            _begin_unit_turn(battle, i)
    progress.phase, progress.finished = 0, NOBODY
    progress.step = Step.CALL_UNIT.value
    _begin_phase(battle)


@routine
def _begin_unit_turn(battle: Battle, i: int) -> None:
    battle.position.units[i].has_begun = True
    note_mover(battle.mind, battle.position.units[i].side)
    count_activation(battle.accounts, i)
    clear_expired(battle, i, Lasts.NEXT_TURN.value)
    trigger_event(battle, i, Event.TURN_START)


@inlined
def _close_unit_turn(battle: Battle, i: int) -> None:
    battle.position.units[i].skips = False
    clear_expired(battle, i, Lasts.TURN.value)


@inlined
def _is_phase_shared(battle: Battle) -> bool:
    """Return whether both sides act in the current phase of one side's turn."""
    return battle.rules.shared_phases & (1 << battle.position.progress.phase) != 0


@routine
def _begin_phase(battle: Battle) -> None:
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        sits_out = playing != NOBODY and unit.side != playing and not _is_phase_shared(battle)
        unit.has_acted = sits_out
    progress.next_side = progress.starter if playing == NOBODY else 1 - playing
    progress.streak = 0


@routine
def call_next_unit(battle: Battle) -> None:
    """Ask a side which unit acts next, or end the phase if none is left.

    In a shared phase, the units that charged go first, with no choice. So do those that
    strike first, and those that strike last have none either.
    """
    if _is_phase_shared(battle) and battle.rules.has_strike_order:
        i = _next_by_rank(battle)
        if i != NOBODY:
            activate(battle, i)
            return
    elif _is_phase_shared(battle):
        for i in range(battle.table.base_count):
            if battle.position.units[i].charged and is_waiting(battle, i):
                activate(battle, i)
                return
    s = _next_side(battle)
    if s == NOBODY:
        _end_phase(battle)
    else:
        request_decision(battle, DecisionKind.ACTIVATION, s, NOBODY)


@routine
def _rank_in_phase(battle: Battle, i: int) -> float:
    rank = strike_rank(battle, i)
    return rank_after_a_charge(rank) if battle.position.units[i].charged else rank


@routine
def _next_by_rank(battle: Battle) -> int:
    """Return the waiting unit of the highest rank, unless that is 0, and move the order on.

    The sides alternate among equals.
    """
    progress, units = battle.position.progress, battle.position.units
    best = NOBODY
    highest = 0.0
    for s in (progress.next_side, 1 - progress.next_side):
        for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
            if units[i].has_acted or is_out(units[i]):
                continue
            if may_take_any(battle, i, limits.ACTIONS_A_TURN):
                rank = _rank_in_phase(battle, i)
                if best == NOBODY or rank > highest:
                    best, highest = i, rank
    if highest == 0 or (highest < 0 and (_has_waiting(battle, 0) or _has_waiting(battle, 1))):
        return NOBODY
    progress.next_side = 1 - units[best].side
    return best


@routine
def activate(battle: Battle, i: int) -> None:
    """Make unit i the active one."""
    progress, rules = battle.position.progress, battle.rules
    unit = battle.position.units[i]
    # Each activation has its own dice, whatever has been rolled before it. So two battles that
    # differ in one roster stay alike for longer, and can be compared as a pair.
    moment = (progress.round * 2 + progress.turn) * rules.phase_count + progress.phase
    place = 2 * (i - battle.position.sides[unit.side].first) + unit.side
    battle.frame.stream.state = derive_seed(derive_seed(battle.seed, moment), place)
    unit.has_acted = True
    if unit.presence == Presence.ABOARD:
        request_decision(battle, DecisionKind.GETTING_OUT, unit.side, i)
        return
    if not unit.has_begun and side_to_play(battle) == NOBODY:
        _begin_unit_turn(battle, i)
    progress.actor = i
    progress.step = Step.GIVE_ACTIONS.value


@routine
def leave_transport(battle: Battle, i: int, x: float, y: float) -> None:
    """Have passenger i get out toward (x, y), and begin its turn. With no room, it stays aboard."""
    unit, progress = battle.position.units[i], battle.position.progress
    if not get_out(battle, i, x, y):
        return
    count_use(battle.accounts, i, front_of(battle, unit).gets_out)
    progress.actor = i
    progress.step = Step.GIVE_ACTIONS.value
    if not unit.has_begun:
        _begin_unit_turn(battle, i)
    if not is_out(unit):
        raise_event(battle, i, Event.DISEMBARK, unit.carrier)
        play_events(battle)


@routine
def give_actions(battle: Battle) -> None:
    progress = battle.position.progress
    i = progress.actor
    unit = battle.position.units[i]
    actions = evaluate_and_count(battle, i, Question.ACTIONS.value)
    unit.may_get_in = battle.rules.has_transports and progress.phase == 0 and not unit.has_got_out
    if unit.has_got_out and progress.phase == 0:
        actions -= battle.rules.cost_of_getting_out
    unit.actions_left = int(min(max(actions, 0.0), limits.ACTIONS_A_TURN))
    unit.flies = evaluate_for_all(battle, i, Question.FLIES) != 0
    if unit.skips and progress.phase == 0 and not is_out(unit):
        log_event(battle, What.SKIPS, i, NOBODY, 0, 0, 0)
    progress.step = Step.ASK_FOR_ACTION.value


@inlined
def ask_for_action(battle: Battle) -> None:
    """Ask for the active unit's next action, or end its activation if it can take none."""
    progress = battle.position.progress
    i = progress.actor
    unit = battle.position.units[i]
    may_act = unit.actions_left > 0
    if unit.actions_left == 0 and has(unit, Trait.FREE_ACTIONS):
        may_act = may_take_any(battle, i, 0)
    if may_act and not (unit.skips or is_out(unit)):
        request_decision(battle, DecisionKind.ACTION, unit.side, i)
        return
    if unit.may_get_in and not unit.skips and has_a_transport_near(battle, i):
        unit.may_get_in = False
        request_decision(battle, DecisionKind.GETTING_IN, unit.side, i)
        return
    progress.step = Step.CLOSE_ACTIVATION.value
    if _ends_unit_turn(battle):
        trigger_event(battle, i, Event.TURN_END)


@inlined
def _ends_unit_turn(battle: Battle) -> bool:
    """Return whether the active unit's turn ends with this activation."""
    is_last_phase = battle.position.progress.phase == battle.rules.phase_count - 1
    return is_last_phase and side_to_play(battle) == NOBODY


@routine
def close_activation(battle: Battle) -> None:
    progress = battle.position.progress
    if _ends_unit_turn(battle):
        _close_unit_turn(battle, progress.actor)
    update_control(battle, progress.actor)
    progress.actor = NOBODY
    progress.step = Step.CALL_UNIT.value


@inlined
def _next_side(battle: Battle) -> int:
    """Return the side that activates next, or `NOBODY` if neither can, and move the order on."""
    progress, rules = battle.position.progress, battle.rules
    if rules.order == TurnOrder.SIDES and not _is_phase_shared(battle):
        playing = side_to_play(battle)
        progress.finished = 1 - playing
        return playing if _has_waiting(battle, playing) else NOBODY
    s = progress.next_side
    if rules.order == TurnOrder.BAG:
        waiting_a, waiting_b = _count_waiting(battle, 0), _count_waiting(battle, 1)
        drawn = random_below(battle.stream, max(waiting_a + waiting_b, 1))
        s = 0 if drawn < waiting_a else 1
    if not _has_waiting(battle, s):
        if progress.finished == NOBODY:
            progress.finished = s
        return 1 - s if _has_waiting(battle, 1 - s) else NOBODY
    progress.streak += 1
    if progress.streak < rules.group:
        progress.next_side = s
    else:
        progress.streak = 0
        progress.next_side = 1 - s
    return s


@inlined
def _count_waiting(battle: Battle, s: int) -> int:
    count = 0
    for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
        if is_waiting(battle, i):
            count += 1
    return count


@routine
def _has_waiting(battle: Battle, s: int) -> bool:
    for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
        if is_waiting(battle, i):
            return True
    return False


@inlined
def is_waiting(battle: Battle, i: int) -> bool:
    """Return whether unit i has yet to be activated in this phase."""
    unit = battle.position.units[i]
    if unit.has_acted:
        return False
    if is_out(unit):  # a passenger may get out in the first phase of its own turn
        is_riding = unit.presence == Presence.ABOARD and not is_out(
            battle.position.units[unit.carrier]
        )
        return (
            is_riding
            and battle.position.progress.phase == 0
            and side_to_play(battle) != 1 - unit.side
        )
    if not _is_phase_shared(battle):
        return True
    if battle.rules.has_strike_order and _rank_in_phase(battle, i) < 0:
        return False  # it is called once all the others have acted
    # In a shared phase, a unit that can do nothing must not use up its side's go.
    return may_take_any(battle, i, limits.ACTIONS_A_TURN)


@routine
def _end_phase(battle: Battle) -> None:
    """Go on to the next phase, or after the last, end the turn."""
    progress, playing = battle.position.progress, side_to_play(battle)
    progress.phase += 1
    if progress.phase < battle.rules.phase_count:
        _begin_phase(battle)
        return
    progress.step = Step.CLOSE_TURN.value
    for i in range(battle.table.base_count):
        if battle.position.units[i].side == playing:
            trigger_event(battle, i, Event.TURN_END)


@routine
def close_turn(battle: Battle) -> None:
    """Go on to the other side's turn, or end the round."""
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(battle.table.base_count):
        if battle.position.units[i].side == playing:
            _close_unit_turn(battle, i)
    if playing != NOBODY and battle.rules.scored == Scored.TURN:
        check_markers(battle)
        score(battle, playing)
    if playing != NOBODY and progress.turn == 0:
        log_positions(battle)
        progress.turn = 1
        _begin_turn(battle)
        return
    progress.step = Step.CLOSE_ROUND.value
    for i in range(battle.table.base_count):
        trigger_event(battle, i, Event.ROUND_END)
    trigger_army_event(battle, Event.ARMY_ROUND_END)


@routine
def close_round(battle: Battle) -> None:
    """Score the round, and begin the next unless it was the last."""
    progress, rules = battle.position.progress, battle.rules
    progress.is_over = progress.round == rules.turns
    if side_to_play(battle) == NOBODY or rules.scored != Scored.TURN:
        check_markers(battle)
        if rules.scored != Scored.END or progress.is_over:
            for s in range(2):
                score(battle, s)
    for i in range(battle.table.base_count):
        clear_expired(battle, i, Lasts.ROUNDS.value)
    if not progress.is_over:
        log_positions(battle)
        begin_round(battle)


@routine
def log_positions(battle: Battle) -> None:
    if not battle.log.is_on:
        return
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        log_event(battle, What.STATUS, i, NOBODY, unit.models, unit.wounds, int(is_out(unit)))
