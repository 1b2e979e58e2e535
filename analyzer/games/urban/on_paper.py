"""What can be read off a roster's profile, with no battle fought."""

import math
from collections.abc import Iterator

from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.schema import Weapon
from analyzer.games.urban.vocabulary import Do

_FARTHEST = 60.0  # more range than this buys nothing on a table with walls


def _mean(weapon: Weapon) -> float:
    return weapon.damage.count * (weapon.damage.faces + 1) / 2 if weapon.damage else 0.0


def _lasting(profile: Profile) -> list[Weapon]:
    return [arm.weapon for arm in profile.arms if arm.weapon.uses is None and not arm.reserved]


def terms_of(squad: Squad) -> dict[str, float]:
    each = [(profile.count, _terms(profile)) for profile in squad.profiles]
    return {name: sum(count * terms[name] for count, terms in each) for name in each[0][1]}


def _terms(profile: Profile) -> dict[str, float]:
    best = max(_lasting(profile), key=_mean, default=None)
    roll, reach = (_mean(best), min(best.range, _FARTHEST)) if best else (0.0, 0.0)
    return {
        "1": 1.0,
        "HP": profile.hp,
        "defence": profile.defence,
        "speed": profile.speed,
        "HP × defence": profile.hp * profile.defence,
        "the mean roll": roll,
        "the mean roll × range": roll * reach,
        "the number of abilities": len(profile.abilities),
        "√(HP × the mean roll)": math.sqrt(profile.hp * roll),
        "√(HP × the mean roll × range)": math.sqrt(profile.hp * roll * reach),
        "√(HP × defence × the mean roll)": math.sqrt(profile.hp * profile.defence * roll),
    }


def edges_of(squad: Squad, other: Squad) -> Iterator[str]:
    ours, theirs = squad.profiles, other.profiles
    our_range, their_range = (
        max((w.range for p in side for w in _lasting(p) if w.shoots), default=0.0)
        for side in (ours, theirs)
    )
    if all(p.can(Do.FLY) for p in ours) and not their_range:
        yield "it flies, and they have only melee"
    for verb, words in (
        (Do.REFLECT_SHOT, "it sends their shots back"),
        (Do.STRIKE_BACK, "it strikes back when attacked"),
    ):
        if any(p.can(verb) for p in ours) and (their_range or verb != Do.REFLECT_SHOT):
            yield words
    weapons = [weapon for profile in theirs for weapon in _lasting(profile)]
    if weapons and all(_mean(w) <= min(_defence(p, w) for p in ours) for w in weapons):
        yield "its defence is as high as their mean rolls"
    if our_range > their_range:
        faster = min(p.speed for p in ours) > max(p.speed for p in theirs)
        words = "it outranges them" if their_range else "it shoots, and they have only melee"
        yield words + ", and it is faster" * faster
    if other.models > 2 and any(weapon.shapes for p in ours for weapon in _lasting(p)):
        yield "it hits several of them at once"


def _defence(profile: Profile, weapon: Weapon) -> int:
    if weapon.armour_piercing:
        return 0
    return (profile.magic_defence if weapon.type == "magic" else profile.defence) - weapon.pierce
