"""Rounds, turns and phases: who acts next, and what happens in between."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below, branch
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.events import set_off
from analyzer.games.custom.battle.rules.markers import check_markers, log_markers, score
from analyzer.games.custom.battle.rules.orders import may_take
from analyzer.games.custom.battle.rules.units import ask, ask_in_earnest, take_stock
from analyzer.games.custom.battle.state import (
    Asks,
    Battle,
    First,
    Presence,
    Question,
    Scored,
    TurnOrder,
    is_out,
)
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.accounts import count_activation
from analyzer.skirmish.records import NOBODY


@inlined
def side_to_play(battle: Battle) -> int:
    """The one whose turn it is, or NOBODY where the sides share a round."""
    progress = battle.position.progress
    return (
        (progress.starter + progress.turn) % 2 if battle.rules.order == TurnOrder.SIDES else NOBODY
    )


@routine
def begin_round(battle: Battle) -> None:
    progress, first = battle.position.progress, battle.rules.first
    if progress.round == 0:
        log_positions(battle)
        log_markers(battle)
    elif first == First.ROLLED:
        progress.starter = below(battle.stream, 2)
    elif first == First.ALTERNATES:
        progress.starter = 1 - progress.starter
    elif first == First.FINISHED and progress.finished != NOBODY:
        progress.starter = progress.finished
    progress.round += 1
    progress.turn = 0
    _begin_turn(battle)


@routine
def _begin_turn(battle: Battle) -> None:
    progress, playing = battle.position.progress, side_to_play(battle)
    log_event(battle, What.ROUND, 0, NOBODY, progress.round, playing, 0)
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        unit.moved = unit.charged = unit.has_begun = False
        for a in range(battle.rules.action_count):
            unit.taken[a] = 0
    progress.next_arrival = 0


@routine
def call_reserves(battle: Battle) -> None:
    """Ask where the next unit that is due arrives; or if there is none, let the turn start."""
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(progress.next_arrival, battle.table.base_count):
        unit = battle.position.units[i]
        if unit.presence == Presence.IN_RESERVE and (playing == NOBODY or unit.side == playing):
            if ask(battle, i, Question.ARRIVES.value) <= progress.round:
                progress.next_arrival = i + 1
                put_question(battle, Asks.ARRIVAL, unit.side, i)
                return
    progress.next_arrival = NOBODY
    if progress.turn == 0:
        for i in range(battle.table.base_count):
            set_off(battle, i, Event.ROUND_START)
    for i in range(battle.table.base_count):
        if battle.position.units[i].side == playing and not is_out(battle.position.units[i]):
            _begin_own_turn(battle, i)
    progress.phase, progress.finished = 0, NOBODY
    _begin_phase(battle)


@inlined
def put_question(battle: Battle, asks: Asks, side: int, unit: int) -> None:
    decision = battle.position.decision
    decision.asks, decision.side, decision.unit = asks.value, side, unit


@routine
def _begin_own_turn(battle: Battle, i: int) -> None:
    unit = battle.position.units[i]
    unit.has_begun = True
    count_activation(battle.accounts, i)
    set_off(battle, i, Event.TURN_START)
    if unit.skips:
        log_event(battle, What.SKIPS, i, NOBODY, 0, 0, 0)


@routine
def _end_own_turn(battle: Battle, i: int) -> None:
    unit = battle.position.units[i]
    set_off(battle, i, Event.TURN_END)
    unit.skips = False
    for n in range(battle.rules.counter_count):
        unit.counters[n] *= not battle.rules.lasts_a_turn[n]


@inlined
def _is_shared(battle: Battle) -> bool:
    return battle.rules.shared_phases >> battle.position.progress.phase & 1 == 1


@routine
def _begin_phase(battle: Battle) -> None:
    progress, playing = battle.position.progress, side_to_play(battle)
    for i in range(battle.table.base_count):
        unit = battle.position.units[i]
        unit.has_acted = playing != NOBODY and unit.side != playing and not _is_shared(battle)
    progress.next_side = progress.starter if playing == NOBODY else 1 - playing
    progress.streak = 0


@routine
def call_next_unit(battle: Battle) -> None:
    """Have a side choose one; or if nobody is left in this phase, go on to whatever follows it."""
    if _is_shared(battle):
        for i in range(battle.table.base_count):
            if battle.position.units[i].charged and is_waiting(battle, i):
                activate(battle, i)
                return
    s = _next_side(battle)
    if s == NOBODY:
        _end_phase(battle)
    else:
        put_question(battle, Asks.ACTIVATION, s, NOBODY)


@routine
def activate(battle: Battle, i: int) -> None:
    progress, rules = battle.position.progress, battle.rules
    unit = battle.position.units[i]
    # A unit's dice do not depend on how many others have acted, which pairs a what-if's battles.
    moment = (progress.round * 2 + progress.turn) * rules.phase_count + progress.phase
    place = 2 * (i - battle.position.sides[unit.side].first) + unit.side
    battle.referee.stream.state = branch(branch(battle.seed, moment), place)
    if not unit.has_begun and side_to_play(battle) == NOBODY:
        _begin_own_turn(battle, i)
    unit.has_acted = True
    actions = ask_in_earnest(battle, i, Question.ACTIONS.value)
    unit.actions_left = (
        0 if unit.skips or is_out(unit) else int(min(actions, limits.ACTIONS_A_TURN))
    )
    unit.flies = ask(battle, i, Question.FLIES.value) != 0
    progress.actor = i


@routine
def end_activation(battle: Battle) -> None:
    progress = battle.position.progress
    i = progress.actor
    progress.actor = NOBODY
    if side_to_play(battle) == NOBODY and progress.phase == battle.rules.phase_count - 1:
        _end_own_turn(battle, i)
    take_stock(battle, i)


@inlined
def _next_side(battle: Battle) -> int:
    progress, rules = battle.position.progress, battle.rules
    if rules.order == TurnOrder.SIDES and not _is_shared(battle):
        playing = side_to_play(battle)
        progress.finished = 1 - playing
        return playing if _has_waiting(battle, playing) else NOBODY
    s = progress.next_side
    if rules.order == TurnOrder.BAG:
        a, b = _count_waiting(battle, 0), _count_waiting(battle, 1)
        s = int(below(battle.stream, max(a + b, 1)) >= a)
    if not _has_waiting(battle, s):
        if progress.finished == NOBODY:
            progress.finished = s
        return 1 - s if _has_waiting(battle, 1 - s) else NOBODY
    progress.streak = progress.streak + 1 if progress.streak + 1 < rules.group else 0
    progress.next_side = s if progress.streak else 1 - s
    return s


@inlined
def _count_waiting(battle: Battle, s: int) -> int:
    count = 0
    for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
        count += is_waiting(battle, i)
    return count


@routine
def _has_waiting(battle: Battle, s: int) -> bool:
    for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
        if is_waiting(battle, i):
            return True
    return False


@inlined
def is_waiting(battle: Battle, i: int) -> bool:
    """In a shared phase, a unit that can do nothing does not use up its side's go."""
    unit = battle.position.units[i]
    if unit.has_acted or is_out(unit):
        return False
    for a in range(battle.rules.action_count if _is_shared(battle) else 0):
        if may_take(battle, i, a, limits.ACTIONS_A_TURN):
            return True
    return not _is_shared(battle)


@routine
def _end_phase(battle: Battle) -> None:
    progress, rules, playing = battle.position.progress, battle.rules, side_to_play(battle)
    progress.phase += 1
    if progress.phase < rules.phase_count:
        _begin_phase(battle)
        return
    for i in range(battle.table.base_count):
        if battle.position.units[i].side == playing:
            _end_own_turn(battle, i)
    if playing != NOBODY and rules.scored == Scored.TURN:
        check_markers(battle)
        score(battle, playing)
    if playing != NOBODY and progress.turn == 0:
        log_positions(battle)
        progress.turn = 1
        _begin_turn(battle)
    else:
        _end_round(battle)


@routine
def _end_round(battle: Battle) -> None:
    progress, rules = battle.position.progress, battle.rules
    for i in range(battle.table.base_count):
        set_off(battle, i, Event.ROUND_END)
    progress.is_over = progress.round == rules.turns
    if side_to_play(battle) == NOBODY or rules.scored != Scored.TURN:
        check_markers(battle)
        for s in range(2 if rules.scored != Scored.END or progress.is_over else 0):
            score(battle, s)
    for i in range(battle.table.base_count):
        for n in range(rules.counter_count):
            battle.position.units[i].counters[n] *= not rules.lasts_a_round[n]
    if not progress.is_over:
        log_positions(battle)
        begin_round(battle)


@routine
def log_positions(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.log.is_on else 0):
        unit = battle.position.units[i]
        log_event(battle, What.STATUS, i, NOBODY, unit.models, unit.wounds, int(is_out(unit)))
