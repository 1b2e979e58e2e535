"""Every attack that a roster can make, for the damage tables."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.games.attacks import Attack, Blow
from analyzer.games.urban.data.profiles import BoundEffect, Profile, Squad
from analyzer.games.urban.data.schema import ANY_RANGE, Weapon
from analyzer.games.urban.data.vocabulary import Do, When, Whom
from analyzer.games.urban.odds.blows import (
    Blows,
    Fighter,
    TargetState,
    blows_of,
    facts_of,
    pooled,
    swing_of,
)
from analyzer.games.urban.odds.on_hit import attack_leaves_out, counted_harms, with_harms
from analyzer.language import _
from analyzer.ruleset.model.tree import slug


@dataclass(frozen=True)
class AttackWeapons:
    """The weapons of one attack: one, or all those of a volley."""

    arms: tuple[tuple[Fighter, int], ...]
    close: bool
    moved: bool
    harms: tuple[BoundEffect, ...] = ()  # that follow the roll

    def blows(self, targets: Sequence[Fighter], raw_crit: bool) -> Iterator[Blow]:
        for target, (blows, state) in zip(
            targets, self.blows_and_states(targets, raw_crit), strict=True
        ):
            blow, fighters = blows[state], (self.arms[0][0], target)
            if self.harms:
                blow = with_harms(blow, blows.swing_at(state), self.harms, fighters, self._facts[0])
            yield blow

    def blows_and_states(
        self, targets: Sequence[Fighter], raw_crit: bool
    ) -> Iterator[tuple[Blows, TargetState]]:
        attacker, facts = self.arms[0][0].profile, self._facts[0]
        depends_on_opponent = any(fighter.depends_on_opponent for fighter, _ in self.arms)
        known: dict[object, Blows] = {}
        for target in targets:
            key = depends_on_opponent and (target.profile.living, target.profile.tags)
            if (blows := known.get(key)) is None:
                blows = known[key] = self._blows_on(target.profile, raw_crit)
            yield blows, target.state_against(attacker, facts, blows.swing.dice > 0)

    @functools.cached_property
    def _facts(self) -> list[int]:
        return [facts_of(fighter, arm, self.close, self.moved) for fighter, arm in self.arms]

    def _blows_on(self, other: Profile, raw_crit: bool) -> Blows:
        swings = [
            swing_of(fighter, arm, other, facts, raw_crit)
            for (fighter, arm), facts in zip(self.arms, self._facts, strict=True)
        ]
        swing = swings[0] if len(swings) == 1 else pooled(swings)
        return blows_of(swing, self.arms[0][0].profile.hp - 1 if swing.spends_hp else 0)


def attacks_of(squad: Squad, distance: float | None) -> Iterator[Attack]:
    fighters = [Fighter(squad, profile) for profile in squad.profiles]
    for n, fighter in enumerate(fighters):
        profile = fighter.profile
        for index, arm in enumerate(profile.arms):
            weapon = arm.weapon
            if arm.is_charge:
                weapon = weapon.model_copy(update={"range": _reach_of_charge(profile, index)})
            if distance is not None and not _reaches(weapon, distance):
                continue
            close = not weapon.shoots if distance is None else distance == 0
            fixed = weapon.heavy or weapon.leap or arm.reserved or profile.can(Do.NEED_CREW)
            harms = counted_harms(fighter, index, 0 if close and not weapon.range else distance)
            for mode in ("stand",) if fixed or not profile.speed else ("stand", "move"):
                moved = mode == "move" and not _has_grace(fighter, index)
                yield Attack(
                    roster=squad.id,
                    model=str(profile.name),
                    count=profile.count,
                    weapon=str(weapon.name),
                    mode=mode,
                    kind=n,
                    slot=index + 1 if weapon.extra else 0,
                    sustained=weapon.uses is None
                    and weapon.damage is not None
                    and not arm.reserved,
                    pooled=False,
                    key=AttackWeapons(((fighter, index),), close, moved, harms),
                    left_out=attack_leaves_out(fighter, index, harms),
                    ready=not (arm.reserved or arm.is_charge),
                    use=f"weapon:{slug(weapon.name.fixed)}",
                )
    yield from _volleys(squad, [f for f in fighters if f.profile.can(Do.LINE)], distance)


def _reaches(weapon: Weapon, distance: float) -> bool:
    return weapon.min_range <= distance <= weapon.range and (weapon.melee or distance > 0)


def _reach_of_charge(profile: Profile, arm: int) -> float:
    """How many cm away a model may be, as the charge is planted, and still be in its blast."""
    plants = (bound.effect for bound in profile.bound_effects if bound.wields == arm)
    thrown = (e.within for e in plants if e.whom != Whom.SELF)
    reaches = (ANY_RANGE if within is None else within for within in thrown)
    return max(reaches, default=profile.arms[arm].weapon.area)


def _has_grace(fighter: Fighter, arm: int) -> bool:
    facts = facts_of(fighter, arm, False, True)
    return any(
        e.do == Do.GRACE for e in fighter.effects(When.ATTACKING, fighter.profile, facts, arm)
    )


def _volleys(squad: Squad, line: list[Fighter], distance: float | None) -> Iterator[Attack]:
    """In contact, the last man is the one touched, and the rest may still shoot."""
    men = [fighter for fighter in line for _man in range(fighter.profile.count)]
    arms = tuple(
        (man, index)
        for n, man in enumerate(men, 1)
        for index, arm in enumerate(man.profile.arms)
        if arm.weapon.damage and not (arm.reserved or arm.weapon.leap) and arm.weapon.uses is None
        if (arm.weapon.shoots if distance is None else _reaches(arm.weapon, distance))
        or (distance == 0 and n < len(men) and not arm.weapon.min_range)
    )
    if arms and len(men) > 1:
        weapons = AttackWeapons(arms, distance == 0, False)
        left_out = tuple(name for man, arm in arms for name in attack_leaves_out(man, arm, ()))
        effects = (bound.effect for bound in line[0].profile.bound_effects)
        if not any(e.do == Do.LINE and e.hits == "nearest" for e in effects):
            left_out += (_("others that it hits"),)
        for mode in ("stand", "move"):
            labels = squad.id, _("Whole line"), 1, _("Volley"), mode
            yield Attack(*labels, 0, 0, True, True, weapons, left_out)
