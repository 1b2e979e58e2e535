"""Why one roster may beat another."""

import statistics
from collections.abc import Iterator, Sequence

from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.odds.damage import Fighter, attacks_of, mean_damage, target_of
from analyzer.games.custom.odds.volleys import Volleys
from analyzer.language import _, ngettext

_HARMLESS = 0.02  # an attack that takes less than this share of a roster's HP hardly hurts it
_FAR_MORE_DAMAGE = 5  # times
_MUCH_FASTER = 1.5  # times


def advantages_over(volleys: Volleys, roster: str, other: str) -> Iterator[str]:
    """Yield the reasons why one roster may beat another."""
    ours, theirs = (volleys.loaded.squads[id] for id in (roster, other))
    dealt = _damage(volleys, ours, theirs) / _hp(theirs)
    taken = _damage(volleys, theirs, ours) / _hp(ours)
    if taken < _HARMLESS and dealt > _FAR_MORE_DAMAGE * taken:
        yield _("their attacks hardly hurt it")
    melee = volleys.loaded.ruleset.engagement.melee_range
    if _longest_range(ours) > melee >= _longest_range(theirs):
        if _move(ours) > _move(theirs):
            yield _("it attacks from afar, and they have only melee and are slower")
        else:
            yield _("it attacks from afar, and they have only melee")
    if volleys.loaded.scenario.victory != "kills" and _move(ours) >= _MUCH_FASTER * _move(theirs):
        yield _("it gets to the markers first")


def out_of_reach_note(volleys: Volleys, others: Sequence[str]) -> str:
    """Return words that say that most of the others cannot cross the table in time, or ""."""
    loaded, table = volleys.loaded, volleys.loaded.scenario
    reach = statistics.median(
        2 * table.turns * _move(loaded.squads[id]) + _longest_range(loaded.squads[id])
        for id in others
    )
    if reach >= table.depth - 2 * table.zone:
        return ""
    return ngettext(
        "most of its enemies barely cross the table in {n} round",
        "most of its enemies barely cross the table in {n} rounds",
        table.turns,
    )


def _damage(volleys: Volleys, squad: Squad, other: Squad) -> float:
    """Return a whole roster's mean damage on another, with its best weapons that never run out."""
    target = target_of(volleys.loaded, Fighter(other, other.profiles[0]))
    slots: dict[tuple[int, int], float] = {}
    for attack in attacks_of(volleys, squad, None):
        if attack.sustained:
            mean = attack.count * mean_damage(volleys, attack.key, target)
            slots[attack.kind, attack.slot] = max(slots.get((attack.kind, attack.slot), 0), mean)
    return sum(slots.values())


def _hp(squad: Squad) -> int:
    return sum(profile.hp * profile.count for profile in squad.profiles)


def _longest_range(squad: Squad) -> float:
    return max((weapon.range for p in squad.profiles for weapon in p.weapons), default=0)


def _move(squad: Squad) -> float:
    return mean_of(squad.profiles[-1].stats.get("move", 0))
