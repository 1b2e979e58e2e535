"""Playing queued events: running the abilities that respond to them, such as a morale test."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_changes, log_event, log_rolls
from analyzer.games.custom.battle.rules.context import load_blow_states, prepare_response
from analyzer.games.custom.battle.rules.counters import use_up
from analyzer.games.custom.battle.rules.effects import changes_anything, resolve
from analyzer.games.custom.battle.rules.payments import next_moment
from analyzer.games.custom.battle.rules.procedures import next_blow, start_procedure
from analyzer.games.custom.battle.rules.program import EffectRef
from analyzer.games.custom.battle.rules.queue import has_listeners, raise_event, raise_task
from analyzer.games.custom.battle.rules.stats import (
    any_change_has_fired,
    count_changes,
    evaluate_question,
    update_control,
)
from analyzer.games.custom.battle.state import Battle, Question, QueuedEvent, TaskKind, is_out
from analyzer.games.custom.data.vocabulary import Event, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@inlined
def trigger_event(battle: Battle, i: int, event: Event) -> None:
    """Raise and play an event of the turn or the round for unit i, if it is on the table."""
    if not is_out(battle.position.units[i]):
        raise_event(battle, i, event, NOBODY)
        play_events(battle)


@inlined
def trigger_army_event(battle: Battle, event: Event) -> None:
    """Raise and play an event for each side as a whole, starting with the round's first side."""
    if not has_listeners(battle, event):
        return
    for n in range(2):
        leader = _leader_of(battle, (battle.position.progress.starter + n) % 2)
        if leader != NOBODY:
            trigger_event(battle, leader, event)


@routine
def _leader_of(battle: Battle, s: int) -> int:
    """Return the unit that takes side s's tests, or `NOBODY`. A tie goes to the dearest model."""
    leader = NOBODY
    best = 0.0, 0.0
    for i in range(battle.position.sides[s].first, battle.position.sides[s].last):
        unit = battle.position.units[i]
        if not is_out(unit):
            rank = evaluate_question(battle, i, Question.LEADER.value), unit.model_points
            if leader == NOBODY or rank > best:
                leader, best = i, rank
    return leader


@inlined
def play_events(battle: Battle) -> None:
    """Empty the queue, with any events that its effects raise in their turn."""
    if battle.scratch.queued > 0:
        _play_events(battle)


@routine
def _play_events(battle: Battle) -> None:
    done = 0
    while done < battle.scratch.queued:
        queued = battle.scratch.queue[done]
        done += 1
        if queued.event == Event.FRIEND_LOST:
            _play_for_friends(battle, queued)
        elif queued.event == Event.ARMY_ROUND_START or queued.event == Event.ARMY_ROUND_END:
            _play_for_army(battle, queued)
        else:
            _play_event(battle, queued, NOBODY)
    battle.scratch.queued = 0
    for i in range(battle.table.base_count):
        if battle.position.units[i].is_control_stale:
            update_control(battle, i)


@inlined
def _play_for_friends(battle: Battle, queued: QueuedEvent) -> None:
    """Play the loss of a unit, which was queued once, for each of its friends on the table."""
    queued.other = queued.unit
    side = battle.position.sides[battle.position.units[queued.other].side]
    for i in range(side.first, side.last):
        if _pass_on(battle, queued, i):
            _play_event(battle, queued, NOBODY)


@inlined
def _play_for_army(battle: Battle, queued: QueuedEvent) -> None:
    """Play an event for a side's leader, and then for any unit with a response of its own."""
    leader = queued.unit
    side = battle.position.sides[battle.position.units[leader].side]
    _play_event(battle, queued, NOBODY)
    for i in range(side.first, side.last):
        if i != leader and _pass_on(battle, queued, i):
            _play_event(battle, queued, leader)


@inlined
def _pass_on(battle: Battle, queued: QueuedEvent, i: int) -> bool:
    """Make an event happen to unit i, and return whether that unit is on the table."""
    unit = battle.position.units[i]
    queued.unit = i
    queued.groups.first, queued.groups.last = unit.front, unit.last
    return not is_out(unit)


@routine
def _play_event(battle: Battle, queued: QueuedEvent, leader: int) -> None:
    """Run each of the unit's responses to an event once, however many of its models have it.

    If a `leader` has had the event before, each response runs only once for the whole side.
    """
    program = battle.program
    for g in range(queued.groups.last - 1, queued.groups.first - 1, -1):
        profile = battle.position.groups[g].profile
        events = program.profiles[profile].events
        for n in range(events.first, events.last):
            ref = program.effect_refs[n]
            if ref.event != queued.event or any_group_has(battle, g + 1, queued.groups.last, ref):
                continue
            if leader != NOBODY and _has_run_for_army(battle, leader, queued.unit, ref):
                continue
            response = battle.scratch.response
            response.event, response.unit, response.other = queued.event, queued.unit, queued.other
            response.profile, response.procedure, response.use = profile, ref.number, ref.use
            response.melee, response.lost, response.dealt = queued.melee, queued.lost, queued.dealt
            respond(battle)


@routine
def any_group_has(battle: Battle, first_group: int, last_group: int, ref: EffectRef) -> bool:
    """Return whether a group in this range has the same response to an event as `ref`."""
    program = battle.program
    for g in range(first_group, last_group):
        events = program.profiles[battle.position.groups[g].profile].events
        for n in range(events.first, events.last):
            if program.effect_refs[n].number == ref.number:
                return True
    return False


@inlined
def _has_run_for_army(battle: Battle, leader: int, i: int, ref: EffectRef) -> bool:
    """Return whether the leader, or a friend on the table before unit i, has this response."""
    units = battle.position.units
    if ref.use == NOBODY or any_group_has(battle, units[leader].front, units[leader].last, ref):
        return True
    for j in range(battle.position.sides[units[i].side].first, i):
        if not is_out(units[j]) and any_group_has(battle, units[j].front, units[j].last, ref):
            return True
    return False


@routine
def respond(battle: Battle) -> None:
    """Run `scratch.response` now, or make it a task if it may need a player's decision."""
    response = battle.scratch.response
    next_moment(battle)
    battle.scratch.open_owner = NOBODY
    prepare_running_response(battle)
    has_option = battle.rules.has_options and battle.scratch.open_owner != NOBODY
    if has_option or battle.program.procedures[response.procedure].waits:
        raise_task(battle, TaskKind.RESPONSE, response.unit, response.other, 0)
    else:
        run_response(battle)


@inlined
def prepare_running_response(battle: Battle) -> None:
    """Ready the frame for `scratch.response`, with its units where they now stand."""
    response = battle.scratch.response
    response.distance = 0.0
    if response.other != NOBODY:
        response.distance = max(gap(battle.table, response.unit, response.other), 0.0)
    prepare_response(battle, response)


@routine
def run_response(battle: Battle) -> None:
    """Roll `scratch.response`, for which the frame is ready, and apply its results."""
    program, frame, response = battle.program, battle.frame, battle.scratch.response
    i, other = response.unit, response.other
    procedure = program.procedures[response.procedure]
    is_of_action = response.event == NOBODY
    battle.position.units[i].renewed = 0
    has_fired = False
    start_procedure(frame, procedure)
    while next_blow(program, frame, procedure):
        if not changes_anything(battle, i, other):
            continue
        if not (has_fired or is_of_action):
            log_event(battle, What.TRIGGERS, i, other, response.procedure, 0, 0)
        has_fired = True
        battle.scratch.effects_done += 1
        log_rolls(battle, i)
        resolve(battle, i, other, False)
        load_blow_states(battle, i, Role.ATTACKER)
    if is_of_action:  # its rolls are told even if they come to nothing
        log_rolls(battle, i)
    if procedure.uses_up != 0 and (has_fired or is_of_action or any_change_has_fired(battle)):
        use_up(battle, i, procedure.uses_up)
    if has_fired or is_of_action:
        log_changes(battle)
    count_changes(battle)
    if has_fired and response.use >= 0:
        count_use(battle.accounts, i, response.use)
    next_moment(battle)
