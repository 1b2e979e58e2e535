"""What can be read off a roster's profile, with no battle fought."""

from collections.abc import Callable, Iterator

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Members, Profile
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.language import _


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
