"""What can be read off a roster's profile, with no battle fought."""

from collections.abc import Iterator

from analyzer.games.chain_reaction.data.profiles import Profile, Squad
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Weapon
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT
from analyzer.language import _


def _guns(rules: ChainReactionRuleset, *profiles: Profile) -> list[Weapon]:
    carried = (rules.weapons[name] for profile in profiles for name in profile.weapons)
    return [weapon for weapon in carried if weapon.kind == "gun"]


def advantages_over(rules: ChainReactionRuleset, squad: Squad, other: Squad) -> Iterator[str]:
    """The advantages that a squad has over another, in words, to explain why it counters it."""
    ours, theirs = _guns(rules, *squad.profiles), _guns(rules, *other.profiles)
    impacts = [rules.impact(gun, profile.armour) for gun in theirs for profile in squad.profiles]
    if impacts and max(impacts) == NO_EFFECT:
        yield _("their guns have no effect on its armour")
    elif NO_EFFECT in impacts:
        yield _("some of their guns have no effect on its armour")
    if ours and not theirs:
        yield _("it shoots, and they have no guns")
    if ours and theirs:
        if min(gun.range or 0 for gun in ours) > max(gun.range or 0 for gun in theirs):
            yield _("it outranges them")
        if min(gun.dice for gun in ours) > max(gun.dice for gun in theirs):
            yield _("it outguns them, so they get down when they would fire back")
    if _mean_rep(squad) >= _mean_rep(other) + 0.5:
        yield _("its Rep is higher")
    flashes = any(rules.weapons[name].flash for name in squad.grenades(rules))
    if flashes and any(profile.dazzled(rules) for profile in other.profiles):
        yield _("its flashes have a double effect on their night vision")


def _mean_rep(squad: Squad) -> float:
    return sum(profile.rep * profile.count for profile in squad.profiles) / squad.models
