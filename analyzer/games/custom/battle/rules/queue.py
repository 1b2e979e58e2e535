"""Events and tasks are raised where they happen, and wait until what caused them is over."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.formulas import record_fault
from analyzer.games.custom.battle.rules.frame import Fault
from analyzer.games.custom.battle.state import MOST_TASKS, Battle, TaskKind, has_bit
from analyzer.games.custom.data.vocabulary import Event


@inlined
def has_listeners(battle: Battle, event: Event) -> bool:
    """Return whether any ability in the ruleset responds to this event."""
    return has_bit(battle.rules.events, event.value)


@inlined
def raise_event(battle: Battle, i: int, event: Event, other: int) -> None:
    """Queue an event for unit i. `other` is the other unit that is involved, or `NOBODY`."""
    raise_after_attack(battle, i, event, other, False, 0, 0)


@inlined
def raise_after_attack(
    battle: Battle, i: int, event: Event, other: int, melee: bool, lost: int, dealt: int
) -> None:
    """Queue an event for unit i, which `lost` and `dealt` so many HP in an attack with `other`.

    The unit's living models respond to it; or if it has none, the one that died last.
    """
    if not has_listeners(battle, event):
        return
    unit = battle.position.units[i]
    queued = battle.scratch.queue[battle.scratch.queued]
    battle.scratch.queued += 1
    queued.event, queued.unit, queued.other = event.value, i, other
    queued.groups.first = min(unit.front, unit.last - 1)
    queued.groups.last = unit.last
    queued.melee, queued.lost, queued.dealt = melee, lost, dealt


@inlined
def raise_death(battle: Battle, i: int, g: int, killer: int) -> None:
    """Queue the death of a model of unit i's group g. Only that model's abilities respond."""
    if has_listeners(battle, Event.DEATH):
        raise_event(battle, i, Event.DEATH, killer)
        groups = battle.scratch.queue[battle.scratch.queued - 1].groups
        groups.first, groups.last = g, g + 1


@inlined
def may_react(battle: Battle) -> bool:
    """Return whether an effect may now make an attack or a move. None may, in answer to one."""
    return not battle.scratch.is_in_reaction


@routine
def raise_task(battle: Battle, kind: TaskKind, i: int, other: int, amount: int) -> None:
    """Leave a task for unit i, from the running response. A chain of tasks ends at its limit."""
    scratch = battle.scratch
    may_chain = kind != TaskKind.RESPONSE and kind != TaskKind.BAIL_OUT
    if may_chain and scratch.depth >= limits.CHAIN_OF_EFFECTS:
        return
    if scratch.task_count == MOST_TASKS:
        procedure = battle.program.procedures[scratch.response.procedure]
        code = battle.program.steps[procedure.first_result].code
        record_fault(battle.frame, Fault.TOO_MANY_TASKS.value, code)
        return
    task = scratch.tasks[scratch.task_count]
    scratch.task_count += 1
    task.kind, task.unit, task.other, task.amount = kind.value, i, other, amount
    task.depth, task.is_in_reaction = scratch.depth, scratch.is_in_reaction
    task.response = scratch.response


@routine
def take_task(battle: Battle) -> None:
    """Move the next task to `scratch.task`: the first of those that were raised most lately."""
    scratch = battle.scratch
    low, high = scratch.tasks_stacked, scratch.task_count - 1
    while low < high:  # turn the new ones over, so that the first is on top
        scratch.task = scratch.tasks[low]
        scratch.tasks[low] = scratch.tasks[high]
        scratch.tasks[high] = scratch.task
        low += 1
        high -= 1
    scratch.task_count -= 1
    scratch.tasks_stacked = scratch.task_count
    scratch.task = scratch.tasks[scratch.task_count]
    scratch.depth, scratch.is_in_reaction = scratch.task.depth, scratch.task.is_in_reaction
    if scratch.task.kind != TaskKind.RESPONSE:
        scratch.depth += 1
