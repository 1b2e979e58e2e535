"""One attack on one model, as arithmetic on the totals of a roll.

This is the battle kernel's damage rule again, for fresh models and always-on abilities. It
gives the damage tables, and the expectations that the tactics choose by.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import Totals
from analyzer.games.game import Blow, Numbers
from analyzer.games.urban.data.effects import Effect
from analyzer.games.urban.data.profiles import Part, Profile, Squad
from analyzer.games.urban.vocabulary import Do, Fact, When

ALL_DEFENCE = 10**9


@dataclass(frozen=True)
class Fighter:
    squad: Squad | None
    profile: Profile

    @functools.cached_property
    def parts(self) -> list[Part]:
        """Its own, and its squad's auras: the squad is taken to stand together."""
        profiles = self.squad.profiles if self.squad else ()
        auras = {aura_key(p): p for profile in profiles for p in profile.parts if p.effect.is_aura}
        return [part for part in self.profile.parts if not part.effect.is_aura] + [*auras.values()]

    def effects(self, when: When, other: Profile, facts: int, arm: int | None) -> Iterator[Effect]:
        for part in self.parts:
            effect, wanted = part.effect, part.effect.condition
            if effect.when != when or (effect.uses is not None and when != When.DYING):
                continue
            if (
                facts & wanted.facts == wanted.facts
                and part.only_arm in (None, arm)
                and self.profile.hp <= wanted.most_hp
                and (wanted.from_turn or 1) == 1
                and wanted.engaged in (None, bool(facts & Fact.CONTACT))
                and wanted.other_living in (None, other.living)
                and not (wanted.tags and wanted.tags.isdisjoint(other.tags))
                and not (effect.is_aura and effect.type == "magic" and self._shuns_magic)
            ):
                yield effect

    @property
    def _shuns_magic(self) -> bool:
        effects = (part.effect for part in self.profile.parts)
        return any(e.do == Do.IGNORE and e.condition.facts == Fact.MAGIC for e in effects)


def aura_key(part: Part) -> str:
    return f"{part.ability} {part.effect!r}"


@dataclass(frozen=True)
class Swing:
    """The attacker's half."""

    roll: Roll  # with no pools, its `plus` is the total, and cannot crit
    dice: int  # 0 if it is HP that is spent
    raw_crit: bool = False
    pierce: int = 0
    scale: float = 1.0


@dataclass(frozen=True)
class Guard:
    """The target's half."""

    defence: int
    scales: tuple[float, float] = (1.0, 1.0)  # on an even total, and on an odd one


@functools.lru_cache(maxsize=20_000)
def damage_by_total(swing: Swing, guard: Guard) -> Numbers:
    totals = np.arange(swing.roll.lowest, swing.roll.highest + 1)
    raw = totals - swing.dice + 1 if swing.dice else totals.copy()
    crit = np.zeros_like(totals)
    if swing.roll.pools:
        # Only a roll of all top faces makes the highest total, whatever was kept or lifted.
        crit[-1] = max(pool.dice.faces for pool in swing.roll.pools)
        raw[-1] = totals[-1] if swing.raw_crit else raw[-1]
    through = np.maximum(raw - max(guard.defence - swing.pierce, 0), 0) + crit
    return np.asarray(np.floor(through * swing.scale * np.take(guard.scales, totals % 2) + 1e-9))


def facts_of(attacker: Fighter, arm: int, close: bool, moved: bool) -> int:
    weapon = attacker.profile.arms[arm].weapon
    return (
        (Fact.RANGED if weapon.shoots and not close else Fact.MELEE)
        | (Fact.MAGIC if weapon.type == "magic" else Fact.PHYSICAL)
        | (Fact.MOVE if moved else Fact.STAND)
        | (Fact.CONTACT if close else Fact.APART)
    )


def swing_of(attacker: Fighter, arm: int, target: Profile, facts: int, raw_crit: bool) -> Swing:
    weapon = attacker.profile.arms[arm].weapon
    effects = list(attacker.effects(When.ATTACKING, target, facts, arm))

    def with_verb(verb: Do) -> list[Effect]:
        return [effect for effect in effects if effect.do == verb]

    pierce = ALL_DEFENCE if weapon.armour_piercing else weapon.pierce
    scale = math.prod(effect.share for effect in with_verb(Do.SCALE_DAMAGE))
    if weapon.damage is None:
        return Swing(Roll(()), 0, raw_crit, pierce, scale)
    faces = weapon.damage.faces
    count = weapon.damage.count + sum(int(effect.amount) for effect in with_verb(Do.ADD_DICE))
    bonus = sum(int(effect.amount) for effect in with_verb(Do.ADD_TOTAL))
    if with_verb(Do.MAXIMUM_ROLL):
        return Swing(Roll((), count * faces + bonus), count, raw_crit, pierce, scale)
    kept = {effect.keep for effect in with_verb(Do.KEEP_BEST)}
    shaky = bool(facts & Fact.MOVE) and not with_verb(Do.STEADY)
    pool = Pool(
        Dice(count, faces),
        floor=max([1, *(lifted(faces, effect.share) for effect in with_verb(Do.FLOOR_DICE))]),
        per_die=int("per-die" in kept),
        per_total=int("total" in kept) - shaky,
    )
    return Swing(Roll((pool,), bonus), count, raw_crit, pierce, scale)


def lifted(faces: int, share: float) -> int:
    """The least that a die counts as. It stays below the top face, which alone is a crit."""
    return max(min(math.ceil(faces * share - 1e-9), faces - 1), 1)


def pooled(swings: Sequence[Swing]) -> Swing:
    pools = tuple(pool for swing in swings for pool in swing.roll.pools)
    roll = Roll(pools, sum(swing.roll.plus for swing in swings))
    return Swing(roll, sum(swing.dice for swing in swings), swings[0].raw_crit)


def guard_of(target: Fighter, attacker: Profile, facts: int, has_dice: bool) -> Guard:
    magic = bool(facts & Fact.MAGIC)
    verb = Do.ADD_MAGIC_DEFENCE if magic else Do.ADD_DEFENCE
    added = sum(e.amount for e in target.effects(When.ALWAYS, attacker, 0, None) if e.do == verb)
    defence = (target.profile.magic_defence if magic else target.profile.defence) + int(added)
    even, odd = (
        math.prod(
            effect.share if effect.do == Do.SCALE_DAMAGE else 0.0
            for effect in target.effects(When.ATTACKED, attacker, facts | parity * has_dice, None)
        )
        for parity in (Fact.EVEN, Fact.ODD)
    )
    return Guard(max(defence, 0), (even, odd))


def blow_of(swing: Swing, attacker: Fighter, target: Fighter, facts: int) -> Blow:
    guard, hp = guard_of(target, attacker.profile, facts, swing.dice > 0), target.profile.hp
    if swing.dice == 0:  # just enough HP to kill, or all but the last
        through = guard.scales[0] * swing.scale
        needed = math.ceil(hp / through - 1e-9) + guard.defence if through else 0
        spent = Roll((), min(needed, attacker.profile.hp - 1))
        swing = Swing(spent, 0, False, swing.pierce, swing.scale)
    damage = damage_by_total(swing, guard)
    saves = any(
        (effect.uses or 0) >= (max(swing.dice, 1) if effect.cost == "die" else 1)
        for effect in target.effects(When.DYING, attacker.profile, facts, None)
    )
    return Blow(
        Totals(swing.roll),
        damage,
        np.minimum(damage, hp),
        np.where(damage >= hp, float(not saves), 0.0),
    )
