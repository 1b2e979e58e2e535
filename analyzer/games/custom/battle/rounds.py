"""Rounds, turns and phases: who acts next, and what happens in between."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below, branch
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.events import set_off
from analyzer.games.custom.battle.rules.markers import check_markers, log_markers, score
from analyzer.games.custom.battle.rules.movement import put_at
from analyzer.games.custom.battle.rules.orders import may_take
from analyzer.games.custom.battle.rules.units import ask, ask_in_earnest, take_stock
from analyzer.games.custom.battle.state import Battle, First, Question, Scored, TurnOrder
from analyzer.games.custom.data.vocabulary import Event
from analyzer.games.custom.tactics.sequence import activation_priority, arrival_spot
from analyzer.skirmish.accounts import count_activation
from analyzer.skirmish.records import NOBODY, Tactics


@inlined
def side_to_play(battle: Battle) -> int:
    """The one whose turn it is, or NOBODY where the sides share a round."""
    progress = battle.progress
    return (
        (progress.starter + progress.turn) % 2
        if battle.setting.order == TurnOrder.SIDES
        else NOBODY
    )


@routine
def begin_round(battle: Battle) -> None:
    progress, first = battle.progress, battle.setting.first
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
    progress, playing = battle.progress, side_to_play(battle)
    log_event(battle, What.ROUND, 0, NOBODY, progress.round, playing, 0)
    for i in range(battle.table.base_count):
        unit = battle.units[i]
        unit.moved = unit.charged = unit.has_begun = False
        for a in range(battle.setting.action_count):
            unit.taken[a] = 0
        if unit.is_out and unit.models > 0 and (playing == NOBODY or unit.side == playing):
            _arrive(battle, i)
        if progress.turn == 0:
            set_off(battle, i, Event.ROUND_START)
    for i in range(battle.table.base_count):
        if battle.units[i].side == playing and not battle.units[i].is_out:
            _begin_own_turn(battle, i)
    progress.phase, progress.finished = 0, NOBODY
    _begin_phase(battle)


@inlined
def _arrive(battle: Battle, i: int) -> None:
    if ask(battle, i, Question.ARRIVES.value) > battle.progress.round:
        return
    found, x, y = arrival_spot(battle, i, ask(battle, i, Question.ARRIVES_BEYOND.value))
    if found:
        battle.units[i].is_out, battle.table.solid[i] = False, True
        put_at(battle, i, x, y)
        log_event(battle, What.ARRIVES, i, NOBODY, 0, 0, 0)


@routine
def _begin_own_turn(battle: Battle, i: int) -> None:
    unit = battle.units[i]
    unit.has_begun = True
    count_activation(battle.accounts, i)
    set_off(battle, i, Event.TURN_START)
    if unit.skips:
        log_event(battle, What.SKIPS, i, NOBODY, 0, 0, 0)


@routine
def _end_own_turn(battle: Battle, i: int) -> None:
    unit = battle.units[i]
    set_off(battle, i, Event.TURN_END)
    unit.skips = False
    for n in range(battle.setting.counter_count):
        unit.counters[n] *= not battle.setting.lasts_a_turn[n]


@inlined
def _is_shared(battle: Battle) -> bool:
    return battle.setting.shared_phases >> battle.progress.phase & 1 == 1


@routine
def _begin_phase(battle: Battle) -> None:
    progress, playing = battle.progress, side_to_play(battle)
    for i in range(battle.table.base_count):
        unit = battle.units[i]
        unit.has_acted = playing != NOBODY and unit.side != playing and not _is_shared(battle)
    progress.next_side = progress.starter if playing == NOBODY else 1 - playing
    progress.streak = 0


@routine
def activate_next(battle: Battle) -> None:
    """Set `progress.actor`; or if nobody is left in this phase, go on to whatever follows it."""
    progress, setting = battle.progress, battle.setting
    i = _next_unit(battle)
    if i == NOBODY:
        _end_phase(battle)
        return
    unit = battle.units[i]
    # A unit's dice do not depend on how many others have acted, which pairs a what-if's battles.
    moment = (progress.round * 2 + progress.turn) * setting.phase_count + progress.phase
    place = 2 * (i - battle.sides[unit.side].first) + unit.side
    battle.referee.stream.state = branch(branch(battle.seed, moment), place)
    if not unit.has_begun and side_to_play(battle) == NOBODY:
        _begin_own_turn(battle, i)
    unit.has_acted = True
    actions = ask_in_earnest(battle, i, Question.ACTIONS.value)
    unit.actions_left = 0 if unit.skips or unit.is_out else int(min(actions, limits.ACTIONS_A_TURN))
    unit.flies = ask(battle, i, Question.FLIES.value) != 0
    progress.actor = i
    battle.outlook.unit = NOBODY


@routine
def end_activation(battle: Battle) -> None:
    progress = battle.progress
    i = progress.actor
    progress.actor = NOBODY
    if side_to_play(battle) == NOBODY and progress.phase == battle.setting.phase_count - 1:
        _end_own_turn(battle, i)
    take_stock(battle, i)


@inlined
def _next_unit(battle: Battle) -> int:
    progress, setting = battle.progress, battle.setting
    for i in range(battle.table.base_count if _is_shared(battle) else 0):
        if battle.units[i].charged and _is_waiting(battle, i):
            return i
    if setting.order == TurnOrder.SIDES and not _is_shared(battle):
        progress.finished = 1 - side_to_play(battle)
        return _first_of(battle, side_to_play(battle))
    s = progress.next_side
    if setting.order == TurnOrder.BAG:
        a, b = _count_waiting(battle, 0), _count_waiting(battle, 1)
        s = int(below(battle.stream, max(a + b, 1)) >= a)
    i = _first_of(battle, s)
    if i == NOBODY:
        if progress.finished == NOBODY:
            progress.finished = s
        return _first_of(battle, 1 - s)
    progress.streak = progress.streak + 1 if progress.streak + 1 < setting.group else 0
    progress.next_side = s if progress.streak else 1 - s
    return i


@inlined
def _count_waiting(battle: Battle, s: int) -> int:
    count = 0
    for i in range(battle.sides[s].first, battle.sides[s].last):
        count += _is_waiting(battle, i)
    return count


@routine
def _first_of(battle: Battle, s: int) -> int:
    best, highest = NOBODY, -1e18
    for i in range(battle.sides[s].first, battle.sides[s].last):
        if _is_waiting(battle, i):
            if battle.seats[s].tactics != Tactics.SKILLED:
                return i
            priority = activation_priority(battle, i)
            if priority > highest:
                best, highest = i, priority
    return best


@inlined
def _is_waiting(battle: Battle, i: int) -> bool:
    """In a shared phase, a unit that can do nothing does not use up its side's go."""
    unit = battle.units[i]
    if unit.has_acted or unit.is_out:
        return False
    for a in range(battle.setting.action_count if _is_shared(battle) else 0):
        if may_take(battle, i, a, limits.ACTIONS_A_TURN):
            return True
    return not _is_shared(battle)


@routine
def _end_phase(battle: Battle) -> None:
    progress, setting, playing = battle.progress, battle.setting, side_to_play(battle)
    progress.phase += 1
    if progress.phase < setting.phase_count:
        _begin_phase(battle)
        return
    for i in range(battle.table.base_count):
        if battle.units[i].side == playing:
            _end_own_turn(battle, i)
    if playing != NOBODY and setting.scored == Scored.TURN:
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
    progress, setting = battle.progress, battle.setting
    for i in range(battle.table.base_count):
        set_off(battle, i, Event.ROUND_END)
    progress.is_over = progress.round == setting.turns
    if side_to_play(battle) == NOBODY or setting.scored != Scored.TURN:
        check_markers(battle)
        for s in range(2 if setting.scored != Scored.END or progress.is_over else 0):
            score(battle, s)
    for i in range(battle.table.base_count):
        for n in range(setting.counter_count):
            battle.units[i].counters[n] *= not setting.lasts_a_round[n]
    if not progress.is_over:
        log_positions(battle)
        begin_round(battle)


@routine
def log_positions(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.log.is_on else 0):
        unit = battle.units[i]
        log_event(battle, What.STATUS, i, NOBODY, unit.models, unit.wounds, int(unit.is_out))
