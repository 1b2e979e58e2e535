"""Events are raised where they happen, and wait in a queue until what caused them is over."""

from analyzer.compiled import inlined
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Event


@inlined
def has_listeners(battle: Battle, event: Event) -> bool:
    """Return whether any ability in the ruleset responds to this event."""
    return battle.rules.events >> event.value & 1 == 1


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
def raise_death(battle: Battle, i: int, killer: int) -> None:
    """Queue the death of unit i's front model. Only that model's abilities respond."""
    if has_listeners(battle, Event.DEATH):
        raise_event(battle, i, Event.DEATH, killer)
        groups = battle.scratch.queue[battle.scratch.queued - 1].groups
        groups.last = groups.first + 1
