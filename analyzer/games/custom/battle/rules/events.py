"""Effects that a moment of the battle sets off, such as a test of morale."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event, log_rolls
from analyzer.games.custom.battle.rules.effects import reaches_anyone, resolve
from analyzer.games.custom.battle.rules.procedures import next_blow, start
from analyzer.games.custom.battle.rules.queue import raise_event
from analyzer.games.custom.battle.rules.referee import Holding, Profile
from analyzer.games.custom.battle.rules.units import (
    count_changes,
    prepare_alone,
    take_stock,
    tell_blows,
    tell_facts,
)
from analyzer.games.custom.battle.state import Battle, Happening
from analyzer.games.custom.data.vocabulary import Event, Fact, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@inlined
def set_off(battle: Battle, i: int, event: Event) -> None:
    """A moment of the turn or the round, for a unit that is on the table."""
    if not battle.units[i].is_out:
        raise_event(battle, i, event, NOBODY)
        play_events(battle)


@inlined
def play_events(battle: Battle) -> None:
    """Empty the queue, with any events that its effects raise in their turn."""
    if battle.queued > 0:
        _play_events(battle)


@routine
def _play_events(battle: Battle) -> None:
    done = 0
    while done < battle.queued:
        happening = battle.queue[done]
        done += 1
        if happening.event == Event.FRIEND_LOST:
            _tell_friends(battle, happening)
        else:
            _answer(battle, happening)
    battle.queued = 0
    for i in range(battle.table.base_count):
        if battle.units[i].is_touched:
            take_stock(battle, i)


@inlined
def _tell_friends(battle: Battle, happening: Happening) -> None:
    """It was raised once, for the unit that was lost."""
    happening.other = happening.unit
    side = battle.sides[battle.units[happening.other].side]
    for i in range(side.first, side.last):
        friend = battle.units[i]
        if not friend.is_out:
            happening.unit = i
            happening.groups.first, happening.groups.last = friend.front, friend.last
            _answer(battle, happening)


@routine
def _answer(battle: Battle, happening: Happening) -> None:
    """Each effect happens once for the unit, however many of its models have it."""
    referee = battle.referee
    for g in range(happening.groups.last - 1, happening.groups.first - 1, -1):
        profile = referee.profiles[battle.groups[g].profile]
        for n in range(profile.events.first, profile.events.last):
            holding = referee.holdings[n]
            if holding.role == happening.event:
                if not _is_held_by(battle, g + 1, happening.groups.last, holding):
                    _happen(battle, happening, profile, holding)


@inlined
def _is_held_by(battle: Battle, first_group: int, last_group: int, holding: Holding) -> bool:
    referee = battle.referee
    for g in range(first_group, last_group):
        events = referee.profiles[battle.groups[g].profile].events
        for n in range(events.first, events.last):
            if referee.holdings[n].number == holding.number:
                return True
    return False


@inlined
def _happen(battle: Battle, happening: Happening, profile: Profile, holding: Holding) -> None:
    referee, i, other = battle.referee, happening.unit, happening.other
    procedure = referee.procedures[holding.number]
    distance = 0.0 if other == NOBODY else max(gap(battle.table, i, other), 0.0)
    tell_facts(battle, distance, False, happening.melee, False)
    referee.values[Fact.LOST.value] = happening.lost
    referee.values[Fact.DEALT.value] = happening.dealt
    prepare_alone(battle, i, profile, procedure.scope)
    has_fired = False
    start(referee, procedure)
    while next_blow(referee, procedure):
        if not reaches_anyone(battle, i, other):
            continue
        if not has_fired:
            log_event(battle, What.TRIGGERS, i, other, holding.number, 0, 0)
        has_fired = True
        log_rolls(battle, i)
        resolve(battle, i, other)
        tell_blows(battle, i, Role.ATTACKER)
    count_changes(battle)
    if has_fired and holding.use >= 0:
        count_use(battle.accounts, i, holding.use)
