"""What can be read off a roster's profile, with no battle fought."""

from collections.abc import Callable, Iterator

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Members, Profile
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.language import _, mark_for_translation


def terms_of(loaded: Loaded, roster: str) -> dict[str, float]:
    """The terms that a price formula may be fitted on, summed over the roster's models."""
    totals: dict[str, float] = {}
    for profile, count in loaded.members(roster):
        for name, value in _terms(profile).items():
            totals[name] = totals.get(name, 0) + count * value
    return totals


def _terms(profile: Profile) -> dict[str, float]:
    good_faces = 7 - profile.quality
    combat = profile.combat
    costs = sum(rule.cost or 0 for rule in profile.rules.values())
    return {
        "1": 1.0,
        mark_for_translation("Combat"): combat,
        mark_for_translation("Combat²"): combat**2,
        mark_for_translation("(7 − Quality)"): good_faces,
        mark_for_translation("Combat × (7 − Quality)"): combat * good_faces,
        mark_for_translation("Combat² × (7 − Quality)"): combat**2 * good_faces,
        mark_for_translation("its rules' costs"): costs,
        mark_for_translation("its rules' costs × Combat"): costs * combat,
        mark_for_translation("its rules' costs × (7 − Quality)"): costs * good_faces,
    }


def advantages_over(loaded: Loaded, roster: str, other: str) -> Iterator[str]:
    """Each advantage that the roster has over the other one, in words."""
    ours, theirs = loaded.members(roster), loaded.members(other)

    def lead(value: Callable[[Profile], float]) -> float:
        return _mean(ours, value) - _mean(theirs, value)

    we_shoot = _most_have(ours, Stat.SHOOTS, Stat.CASTS)
    they_shoot = _most_have(theirs, Stat.SHOOTS, Stat.CASTS)
    if lead(lambda model: model.stats[Stat.MELEE] + model.stats[Stat.SIZE]) >= 1:
        yield _("it adds more to its die in melee")
    if we_shoot and not they_shoot:
        if lead(lambda model: model.stats[Stat.SPEED]) > 0:
            yield _("it attacks from afar, and they have only melee and are slower")
        else:
            yield _("it attacks from afar, and they have only melee")
    if they_shoot and _mean(ours, lambda model: model.stats[Stat.EXPOSURE]) <= -1:
        yield _("their shots at it are at a penalty")
    if _most_have(ours, Stat.TERROR) and not _most_have(theirs, Stat.IGNORES_TERROR):
        yield _("they must test against its Terror")
    if lead(lambda model: model.quality) <= -1:  # a lower Quality is better
        yield _("it activates more surely, and keeps its nerve better")
    if 2 * _mean(ours, lambda model: model.points) <= _mean(theirs, lambda model: model.points):
        yield _("the same points buy enough of it to outnumber them")
    if _most_have(ours, Stat.TOUGH, Stat.IMMORTAL) and not _most_have(theirs, Stat.SAVAGE):
        yield _("only a gruesome kill is sure to finish it")
    if _most_have(ours, Stat.SAVAGE) and _most_have(theirs, Stat.TOUGH, Stat.IMMORTAL):
        yield _("its kills are gruesome, which they cannot shrug off")


def _mean(members: Members, value: Callable[[Profile], float]) -> float:
    """The mean of a value over all the models."""
    total = sum(value(profile) * count for profile, count in members)
    return total / sum(count for _profile, count in members)


def _most_have(members: Members, *stats: Stat) -> bool:
    """Whether at least half of the models have any of these stats."""
    return _mean(members, lambda model: any(model.stats[stat] > 0 for stat in stats)) >= 0.5
