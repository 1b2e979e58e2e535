"""What can be read off a roster's profile, with no battle fought."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.schema import LONGEST_REACH, Scenario, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.language import _, ngettext

_HEAVY_ARMOUR = 6  # the least defence that is worth going round
_MOST_OF_THE_GAME = 0.75  # of its turns


class _Approach(NamedTuple):
    """How one roster gets in range of another."""

    turns: int
    speed: float
    reach: float


def _regular_weapons(*profiles: Profile) -> list[Weapon]:
    """The weapons of these profiles that never run out, and are not kept for an ability."""
    arms = [arm for profile in profiles for arm in profile.arms]
    return [arm.weapon for arm in arms if arm.weapon.uses is None and not arm.reserved]


def advantages_over(squad: Squad, other: Squad) -> Iterator[str]:
    """The advantages that a roster has over another, in words: why it may counter it."""
    ours, theirs = squad.profiles, other.profiles
    our_weapons = _regular_weapons(*ours)
    their_weapons = _regular_weapons(*theirs)
    our_range = _shooting_range(our_weapons)
    their_range = _shooting_range(their_weapons)
    is_out_of_reach = all(profile.can(Do.FLY) for profile in ours) and not their_range
    if is_out_of_reach:
        yield _("it flies, and they have only melee")
    if their_range and any(profile.can(Do.REFLECT_SHOT) for profile in ours):
        yield _("it sends their shots back")
    if any(profile.can(Do.STRIKE_BACK) for profile in ours):
        yield _("it strikes back when attacked")
    if their_weapons and all(_is_stopped(weapon, ours) for weapon in their_weapons):
        yield _("their usual roll does not get past its defence")
    if not our_range and all(profile.can(Do.REFLECT_SHOT) for profile in theirs):
        yield _("it has no shots for them to send back")
    armour = min(profile.defence for profile in theirs)
    if armour >= _HEAVY_ARMOUR and any(_defence(theirs[0], w) <= armour / 2 for w in our_weapons):
        yield _("its attacks go round their defence")
    if our_range > their_range and not is_out_of_reach:
        is_faster = min(p.speed for p in ours) > max(p.speed for p in theirs)
        yield _edge_of_range(their_range > 0, is_faster)
    if other.models > 2 and any(weapon.shapes for weapon in our_weapons):
        yield _("it hits several of them at once")
    has_melee = any(weapon.melee for weapon in our_weapons)
    if has_melee and their_weapons and not any(weapon.melee for weapon in their_weapons):
        yield _("they have no weapon for close combat")


def _shooting_range(weapons: Sequence[Weapon]) -> float:
    return max((weapon.range for weapon in weapons if weapon.shoots), default=0.0)


def _edge_of_range(they_shoot: bool, is_faster: bool) -> str:
    if they_shoot and is_faster:
        return _("it outranges them, and it is faster")
    if they_shoot:
        return _("it outranges them")
    if is_faster:
        return _("it shoots, and they have only melee, and it is faster")
    return _("it shoots, and they have only melee")


def out_of_reach_note(squad: Squad, others: Sequence[Squad], table: Scenario) -> str:
    """A sentence that says so, if most of the others need most of the game to reach a roster.

    Otherwise it is empty.
    """
    gap = table.distance
    if gap is None:
        gap = table.depth - 2 * table.zone
    slow = []
    for other in others:
        speed = max(profile.speed for profile in other.profiles)
        reach = _reach(other)
        if speed and reach < _reach(squad):
            turns = (gap - reach) / speed
            if turns >= _MOST_OF_THE_GAME * table.turns:
                slow.append(_Approach(math.ceil(turns), speed, reach))
    if 2 * len(slow) < len(others):
        return ""
    median = sorted(slow)[len(slow) // 2]
    who = _("the melee units")
    if median.reach > LONGEST_REACH:
        who = _("units of shorter range")
    return ngettext(
        "{who} hardly ever reach it in {n} turn: at speed {speed:g}, it takes "
        "{needed} turns to cross the {gap:g} cm between the armies on a table of "
        "{depth:g} cm",
        "{who} hardly ever reach it in {n} turns: at speed {speed:g}, it takes "
        "{needed} turns to cross the {gap:g} cm between the armies on a table of "
        "{depth:g} cm",
        table.turns,
        who=who,
        speed=median.speed,
        needed=median.turns,
        gap=gap,
        depth=table.depth,
    )


def _reach(squad: Squad) -> float:
    return max((weapon.range for weapon in _regular_weapons(*squad.profiles)), default=0.0)


def _is_stopped(weapon: Weapon, targets: Sequence[Profile]) -> bool:
    """Whether a weapon's mean roll gets past the defence of none of the targets."""
    if weapon.damage is None:
        return False
    usual_damage = weapon.damage.mean - max(weapon.damage.count - 1, 0)
    return usual_damage <= min(_defence(target, weapon) for target in targets)


def _defence(profile: Profile, weapon: Weapon) -> int:
    """A model's defence against a weapon, less what the weapon pierces."""
    if weapon.armour_piercing:
        return 0
    if weapon.type == "magic":
        return profile.magic_defence - weapon.pierce
    return profile.defence - weapon.pierce
