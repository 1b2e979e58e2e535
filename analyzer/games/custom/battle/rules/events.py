"""Playing queued events: running the abilities that respond to them, such as a morale test."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event, log_rolls
from analyzer.games.custom.battle.rules.context import load_blow_states, load_facts, prepare_alone
from analyzer.games.custom.battle.rules.effects import reaches_anyone, resolve
from analyzer.games.custom.battle.rules.procedures import next_blow, start_procedure
from analyzer.games.custom.battle.rules.program import EffectRef, Profile
from analyzer.games.custom.battle.rules.queue import raise_event
from analyzer.games.custom.battle.rules.stats import count_changes, update_control
from analyzer.games.custom.battle.state import Battle, QueuedEvent, is_out
from analyzer.games.custom.data.vocabulary import Event, Fact, Role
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
        else:
            _play_event(battle, queued)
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
        friend = battle.position.units[i]
        if not is_out(friend):
            queued.unit = i
            queued.groups.first, queued.groups.last = friend.front, friend.last
            _play_event(battle, queued)


@routine
def _play_event(battle: Battle, queued: QueuedEvent) -> None:
    """Run each of the unit's responses to an event once, however many of its models have it."""
    program = battle.program
    for g in range(queued.groups.last - 1, queued.groups.first - 1, -1):
        profile = program.profiles[battle.position.groups[g].profile]
        for n in range(profile.events.first, profile.events.last):
            ref = program.effect_refs[n]
            if ref.event != queued.event:
                continue
            has_run = _any_group_has(battle, g + 1, queued.groups.last, ref)
            if not has_run:
                _run_response(battle, queued, profile, ref)


@inlined
def _any_group_has(battle: Battle, first_group: int, last_group: int, ref: EffectRef) -> bool:
    """Return whether a group in this range has the same response to an event as `ref`."""
    program = battle.program
    for g in range(first_group, last_group):
        events = program.profiles[battle.position.groups[g].profile].events
        for n in range(events.first, events.last):
            if program.effect_refs[n].number == ref.number:
                return True
    return False


@inlined
def _run_response(battle: Battle, queued: QueuedEvent, profile: Profile, ref: EffectRef) -> None:
    """Run one ability's procedure for an event, as a model of this profile, and apply it."""
    program, frame = battle.program, battle.frame
    i, other = queued.unit, queued.other
    procedure = program.procedures[ref.number]
    distance = 0.0 if other == NOBODY else max(gap(battle.table, i, other), 0.0)
    load_facts(battle, distance, False, queued.melee, False)
    frame.values[Fact.LOST.value] = queued.lost
    frame.values[Fact.DEALT.value] = queued.dealt
    prepare_alone(battle, i, profile, procedure.scope)
    has_fired = False
    start_procedure(frame, procedure)
    while next_blow(program, frame, procedure):
        if not reaches_anyone(battle, i, other):
            continue
        if not has_fired:
            log_event(battle, What.TRIGGERS, i, other, ref.number, 0, 0)
        has_fired = True
        log_rolls(battle, i)
        resolve(battle, i, other)
        load_blow_states(battle, i, Role.ATTACKER)
    count_changes(battle)
    if has_fired and ref.use >= 0:
        count_use(battle.accounts, i, ref.use)
