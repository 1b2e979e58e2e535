"""Effects that a moment of the battle sets off, such as a test of morale."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event, log_rolls
from analyzer.games.custom.battle.rules.procedures import run
from analyzer.games.custom.battle.rules.referee import Holding, Profile, Step
from analyzer.games.custom.battle.rules.units import (
    count_changes,
    prepare_alone,
    take_stock,
    tell_facts,
)
from analyzer.games.custom.battle.rules.wounds import apply_result
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Event, Fact, Whom
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def set_off(battle: Battle, i: int, event: Event) -> None:
    set_off_after(battle, i, event, NOBODY, False, 0, 0)


@inlined
def set_off_after(
    battle: Battle, i: int, event: Event, other: int, melee: bool, lost: int, dealt: int
) -> None:
    if battle.setting.events >> event.value & 1:
        _set_off(battle, i, event.value, other, melee, lost, dealt)


@routine
def _set_off(
    battle: Battle, i: int, event: int, other: int, melee: bool, lost: int, dealt: int
) -> None:
    """Each effect happens once for the unit, however many of its models have it."""
    unit, referee = battle.units[i], battle.referee
    for g in range(unit.last - 1, unit.front - 1, -1):
        profile = referee.profiles[battle.groups[g].profile]
        for n in range(profile.events.first, profile.events.last):
            holding = referee.holdings[n]
            if holding.role != event or unit.is_out or _is_held_later(battle, i, g, holding):
                continue
            distance = 0.0 if other == NOBODY else max(gap(battle.table, i, other), 0.0)
            tell_facts(battle, distance, False, melee, False)
            referee.values[Fact.LOST.value] = lost
            referee.values[Fact.DEALT.value] = dealt
            _happen(battle, i, other, profile, holding)


@inlined
def _is_held_later(battle: Battle, i: int, group: int, holding: Holding) -> bool:
    referee = battle.referee
    for g in range(group + 1, battle.units[i].last):
        events = referee.profiles[battle.groups[g].profile].events
        for n in range(events.first, events.last):
            if referee.holdings[n].number == holding.number:
                return True
    return False


@inlined
def _happen(battle: Battle, i: int, other: int, profile: Profile, holding: Holding) -> None:
    referee = battle.referee
    procedure = referee.procedures[holding.number]
    prepare_alone(battle, i, profile, procedure.scope)
    run(referee, procedure)
    count_changes(battle)
    if referee.result_count == 0:
        return
    if holding.use >= 0:
        count_use(battle.accounts, i, holding.use)
    log_event(battle, What.TRIGGERS, i, other, holding.number, 0, 0)
    log_rolls(battle, i)
    for n in range(referee.result_count):
        step = referee.steps[referee.results[n].step]
        for j in range(battle.table.base_count):
            if _is_meant(battle, step, i, other, j):
                cause = other if j == i else i
                apply_result(battle, j, cause, step, referee.results[n].amount)
    take_stock(battle, i)


@inlined
def _is_meant(battle: Battle, step: Step, i: int, other: int, j: int) -> bool:
    if step.whom == Whom.SELF or step.whom == Whom.OTHER:
        return j == (i if step.whom == Whom.SELF else other)
    is_friend = battle.units[i].side == battle.units[j].side
    is_near = gap(battle.table, i, j) <= step.within + TOUCH
    return is_near and is_friend == (step.whom == Whom.FRIENDS)
