"""Events are raised where they happen, and wait in a queue until what caused them is over."""

from analyzer.compiled import inlined
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Event


@inlined
def is_answered(battle: Battle, event: Event) -> bool:
    """By any ability in the ruleset."""
    return battle.setting.events >> event.value & 1 == 1


@inlined
def raise_event(battle: Battle, i: int, event: Event, other: int) -> None:
    raise_after_attack(battle, i, event, other, False, 0, 0)


@inlined
def raise_after_attack(
    battle: Battle, i: int, event: Event, other: int, melee: bool, lost: int, dealt: int
) -> None:
    """Unit i's living models answer it; or if it has none, the one that died last."""
    if is_answered(battle, event):
        unit, happening = battle.units[i], battle.queue[battle.queued]
        battle.queued += 1
        happening.event, happening.unit, happening.other = event.value, i, other
        happening.groups.first, happening.groups.last = min(unit.front, unit.last - 1), unit.last
        happening.melee, happening.lost, happening.dealt = melee, lost, dealt


@inlined
def raise_death(battle: Battle, i: int, killer: int) -> None:
    """Of unit i's front model, which alone answers it."""
    if is_answered(battle, Event.DEATH):
        raise_event(battle, i, Event.DEATH, killer)
        groups = battle.queue[battle.queued - 1].groups
        groups.last = groups.first + 1
