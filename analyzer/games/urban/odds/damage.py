"""Every attack that a roster can make, for the damage tables."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.games.attacks import Attack, Blow
from analyzer.games.urban.data.profiles import Arm, BoundEffect, Profile, Squad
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

    arms: tuple[tuple[Fighter, int], ...]  # each bearer, and the index of its weapon
    close: bool  # the attack is made in contact
    moved: bool  # it is made on the move
    harms: tuple[BoundEffect, ...] = ()  # the wounds that follow the roll

    def blows(self, targets: Sequence[Fighter], raw_crit: bool) -> Iterator[Blow]:
        """What the attack does to each target."""
        pairs = self.blows_and_states(targets, raw_crit)
        for target, (blows, state) in zip(targets, pairs, strict=True):
            blow = blows[state]
            if self.harms:
                swing = blows.swing_at(state)
                blow = with_harms(blow, swing, self.harms, self._leader, target, self._facts[0])
            yield blow

    def blows_and_states(
        self, targets: Sequence[Fighter], raw_crit: bool
    ) -> Iterator[tuple[Blows, TargetState]]:
        """For each target, the table of this attack's blows, and the target's key in it."""
        attacker = self._leader.profile
        facts = self._facts[0]
        depends_on_opponent = any(fighter.depends_on_opponent for fighter, _ in self.arms)
        cache: dict[object, Blows] = {}
        for target in targets:
            key = None
            if depends_on_opponent:
                key = (target.profile.living, target.profile.tags)
            blows = cache.get(key)
            if blows is None:
                blows = cache[key] = self._blows_on(target.profile, raw_crit)
            yield blows, target.state_against(attacker, facts, blows.swing.dice > 0)

    @property
    def _leader(self) -> Fighter:
        """The attacker, or the first of a volley."""
        fighter, _arm = self.arms[0]
        return fighter

    @functools.cached_property
    def _facts(self) -> list[int]:
        return [facts_of(fighter, arm, self.close, self.moved) for fighter, arm in self.arms]

    def _blows_on(self, other: Profile, raw_crit: bool) -> Blows:
        swings = [
            swing_of(fighter, arm, other, facts, raw_crit)
            for (fighter, arm), facts in zip(self.arms, self._facts, strict=True)
        ]
        swing = swings[0] if len(swings) == 1 else pooled(swings)
        spare_hp = 0
        if swing.spends_hp:
            spare_hp = self._leader.profile.hp - 1
        return blows_of(swing, spare_hp)


def attacks_of(squad: Squad, distance: float | None) -> Iterator[Attack]:
    """The attacks that reach a target `distance` cm away. With None, each is at its own range."""
    fighters = [Fighter(squad, profile) for profile in squad.profiles]
    for kind, fighter in enumerate(fighters):
        for index in range(len(fighter.profile.arms)):
            yield from _attacks_with(squad, kind, fighter, index, distance)
    line = [fighter for fighter in fighters if fighter.profile.can(Do.LINE)]
    yield from _volleys(squad, line, distance)


def _attacks_with(
    squad: Squad, kind: int, fighter: Fighter, index: int, distance: float | None
) -> Iterator[Attack]:
    """The attacks with one weapon: standing, and on the move if that is allowed."""
    profile = fighter.profile
    arm = profile.arms[index]
    weapon = arm.weapon
    if arm.is_charge:
        weapon = weapon.model_copy(update={"range": _reach_of_charge(profile, index)})
    if distance is None:
        close = not weapon.shoots
    elif _reaches(weapon, distance):
        close = distance == 0
    else:
        return
    if close and not weapon.range:
        distance = 0
    harms = counted_harms(fighter, index, distance)
    modes = ["stand"]
    must_stand = weapon.heavy or weapon.leap or arm.reserved or profile.can(Do.NEED_CREW)
    if profile.speed and not must_stand:
        modes.append("move")
    for mode in modes:
        moved = mode == "move" and not _has_grace(fighter, index)
        yield Attack(
            roster=squad.id,
            model=str(profile.name),
            count=profile.count,
            weapon=str(weapon.name),
            mode=mode,
            kind=kind,
            slot=index + 1 if weapon.extra else 0,
            sustained=_is_sustained(arm),
            pooled=False,
            key=AttackWeapons(((fighter, index),), close, moved, harms),
            left_out=attack_leaves_out(fighter, index, harms),
            ready=not (arm.reserved or arm.is_charge),
            use=f"weapon:{slug(weapon.name.fixed)}",
        )


def _is_sustained(arm: Arm) -> bool:
    """Whether a weapon can be used turn after turn, with no uses or HP to run out."""
    return arm.weapon.uses is None and arm.weapon.damage is not None and not arm.reserved


def _reaches(weapon: Weapon, distance: float) -> bool:
    return weapon.min_range <= distance <= weapon.range and (weapon.melee or distance > 0)


def _reach_of_charge(profile: Profile, arm: int) -> float:
    """How many cm away a model may be, as the charge is planted, and still be in its blast."""
    reaches = []
    for bound in profile.bound_effects:
        effect = bound.effect
        if bound.wields == arm and effect.whom != Whom.SELF:  # it is thrown, or stuck on
            reaches.append(ANY_RANGE if effect.within is None else effect.within)
    return max(reaches, default=profile.arms[arm].weapon.area)


def _has_grace(fighter: Fighter, arm: int) -> bool:
    facts = facts_of(fighter, arm, False, True)
    effects = fighter.effects(When.ATTACKING, fighter.profile, facts, arm)
    return any(effect.do == Do.GRACE for effect in effects)


def _volleys(squad: Squad, line: list[Fighter], distance: float | None) -> Iterator[Attack]:
    """The volley of a roster's line, standing and on the move, if it has one."""
    men = [fighter for fighter in line for _man in range(fighter.profile.count)]
    arms = []
    for n, man in enumerate(men):
        for index, arm in enumerate(man.profile.arms):
            if _joins_volley(arm, distance, is_last=n == len(men) - 1):
                arms.append((man, index))
    if not arms or len(men) < 2:
        return
    left_out: list[str] = []
    for man, index in arms:
        left_out += attack_leaves_out(man, index, ())
    effects = (bound.effect for bound in line[0].profile.bound_effects)
    if not any(effect.do == Do.LINE and effect.hits == "nearest" for effect in effects):
        left_out.append(_("others that it hits"))
    weapons = AttackWeapons(tuple(arms), close=distance == 0, moved=False)
    for mode in ("stand", "move"):
        yield Attack(
            roster=squad.id,
            model=_("Whole line"),
            count=1,
            weapon=_("Volley"),
            mode=mode,
            kind=0,
            slot=0,
            sustained=True,
            pooled=True,
            key=weapons,
            left_out=tuple(left_out),
        )


def _joins_volley(arm: Arm, distance: float | None, is_last: bool) -> bool:
    """Whether a weapon adds its dice. In contact, the last man is touched and the rest shoot."""
    weapon = arm.weapon
    if not _is_sustained(arm) or weapon.leap:
        return False
    if distance is None:
        return weapon.shoots
    if distance == 0 and not is_last and not weapon.min_range:
        return True
    return _reaches(weapon, distance)
