"""What can be read off a roster's profile, with no battle fought."""

from collections.abc import Callable, Iterator

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.language import _, mark_for_translation


def terms_of(loaded: Loaded, roster: str) -> dict[str, float]:
    each = [(count, _terms(profile)) for profile, count in loaded.members(roster)]
    return {name: sum(count * terms[name] for count, terms in each) for name in each[0][1]}


def _terms(profile: Profile) -> dict[str, float]:
    grade, combat = 7 - profile.quality, profile.combat
    costs = sum(rule.cost or 0 for rule in profile.rules.values())
    return {
        "1": 1.0,
        mark_for_translation("Combat"): combat,
        mark_for_translation("Combat²"): combat**2,
        mark_for_translation("(7 − Quality)"): grade,
        mark_for_translation("Combat × (7 − Quality)"): combat * grade,
        mark_for_translation("Combat² × (7 − Quality)"): combat**2 * grade,
        mark_for_translation("its rules' costs"): costs,
        mark_for_translation("its rules' costs × Combat"): costs * combat,
        mark_for_translation("its rules' costs × (7 − Quality)"): costs * grade,
    }


def edges_of(loaded: Loaded, roster: str, other: str) -> Iterator[str]:
    def mean(name: str, value: Callable[[Profile], float]) -> float:
        members = loaded.members(name)
        return sum(value(p) * count for p, count in members) / sum(
            count for _profile, count in members
        )

    def lead(value: Callable[[Profile], float]) -> float:
        return mean(roster, value) - mean(other, value)

    def most(name: str, *stats: Stat) -> bool:
        return mean(name, lambda p: any(p.stats[stat] > 0 for stat in stats)) >= 0.5

    we_shoot, they_shoot = (most(name, Stat.SHOOTS, Stat.CASTS) for name in (roster, other))
    if lead(lambda p: p.stats[Stat.MELEE] + p.stats[Stat.SIZE]) >= 1:
        yield _("it adds more to its die in melee")
    if we_shoot and not they_shoot:
        slow = lead(lambda p: p.stats[Stat.SPEED]) > 0
        yield _("it attacks from afar, and they have only melee") + _(" and are slower") * slow
    if they_shoot and mean(roster, lambda p: p.stats[Stat.EXPOSURE]) <= -1:
        yield _("their shots at it are at a penalty")
    if most(roster, Stat.TERROR) and not most(other, Stat.IGNORES_TERROR):
        yield _("they must test against its Terror")
    if lead(lambda p: -p.quality) >= 1:
        yield _("it activates more surely, and keeps its nerve better")
    if 2 * mean(roster, lambda p: p.points) <= mean(other, lambda p: p.points):
        yield _("the same points buy enough of it to outnumber them")
    if most(roster, Stat.TOUGH, Stat.IMMORTAL) and not most(other, Stat.SAVAGE):
        yield _("only a gruesome kill is sure to finish it")
    if most(roster, Stat.SAVAGE) and most(other, Stat.TOUGH, Stat.IMMORTAL):
        yield _("its kills are gruesome, which they cannot shrug off")
