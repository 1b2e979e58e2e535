"""One attack on one model, as arithmetic on the totals of a roll.

This is the battle kernel's damage rule again, for fresh models and always-on abilities. It
gives the damage tables, and the expectations that the tactics choose by.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import Totals
from analyzer.games.attacks import Blow
from analyzer.games.urban.data.effects import Effect
from analyzer.games.urban.data.profiles import BoundEffect, Profile, Squad
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.skirmish.matchups import Numbers

ALL_DEFENCE = 10**9


@dataclass(frozen=True)
class Fighter:
    squad: Squad | None
    profile: Profile
    _states: dict[object, "TargetState"] = field(default_factory=dict, compare=False, repr=False)

    @functools.cached_property
    def bound_effects(self) -> list[BoundEffect]:
        """Its own, and its squad's auras: the squad is taken to stand together."""
        profiles = self.squad.profiles if self.squad else ()
        auras = {
            aura_key(p): p
            for profile in profiles
            for p in profile.bound_effects
            if p.effect.is_aura
        }
        own = [bound for bound in self.profile.bound_effects if not bound.effect.is_aura]
        return own + [aura for aura in auras.values() if aura.effect.is_for(self.profile.tags)]

    @functools.cached_property
    def depends_on_opponent(self) -> bool:
        """Whether any of its conditions asks whom it is fighting."""
        conditions = (bound.effect.condition for bound in self.bound_effects)
        return any(wanted.tags or wanted.other_living is not None for wanted in conditions)

    def state_against(self, attacker: Profile, facts: int, has_dice: bool) -> "TargetState":
        """How it takes an attack. A table asks about the same few kinds many times over."""
        key = facts, has_dice, self.depends_on_opponent and (attacker.living, attacker.tags)
        if (state := self._states.get(key)) is None:
            dying = self.effects(When.DYING, attacker, facts, None)
            saves = tuple((e.uses, e.cost == "die") for e in dying if e.uses)
            guard = _guard(self, attacker, facts, has_dice)
            state = self._states[key] = TargetState(guard, self.profile.hp, saves)
        return state

    def effects(self, when: When, other: Profile, facts: int, arm: int | None) -> Iterator[Effect]:
        for bound in self.bound_effects:
            effect, wanted = bound.effect, bound.effect.condition
            if effect.when != when or (effect.uses is not None and when != When.DYING):
                continue
            if (
                facts & wanted.facts == wanted.facts
                and effect.do != Do.TAKE_HIT  # a model is attacked alone
                and bound.only_arm in (None, arm)
                and self.profile.hp <= wanted.most_hp
                and (wanted.from_turn or 1) == 1
                and wanted.engaged in (None, bool(facts & Fact.CONTACT))
                and wanted.other_living in (None, other.living)
                and not (wanted.tags and wanted.tags.isdisjoint(other.tags))
                and not (effect.is_aura and effect.type == "magic" and self.ignores_magic)
            ):
                yield effect

    @property
    def ignores_magic(self) -> bool:
        effects = (bound.effect for bound in self.profile.bound_effects)
        return any(e.do == Do.IGNORE and e.condition.facts == Fact.MAGIC for e in effects)


def aura_key(bound: BoundEffect) -> str:
    return f"{bound.ability} {bound.effect!r}"


@dataclass(frozen=True)
class Swing:
    """The attacker's half."""

    roll: Roll  # with no pools, its `plus` is the total, and cannot crit
    dice: int  # 0 for flat damage, or if it is HP that is spent
    raw_crit: bool = False
    pierce: int = 0
    scale: float = 1.0
    spends_hp: bool = False


class Guard(NamedTuple):
    """The target's half."""

    defence: int
    scales: tuple[float, float] = (1.0, 1.0)  # on an even total, and on an odd one


class TargetState(NamedTuple):
    """All of a target that bears on a blow."""

    guard: Guard
    hp: int
    saves: tuple[tuple[int, bool], ...]  # from death: the uses of each, and if a die costs one


@functools.lru_cache(maxsize=20_000)
def damage_by_total(swing: Swing, guard: Guard) -> Numbers:
    raw, crit, odd = _before_defence(swing)
    through = np.maximum(raw - max(guard.defence - swing.pierce, 0), 0) + crit
    if swing.scale == 1 and guard.scales == (1, 1):
        return through
    return np.asarray(np.floor(through * swing.scale * np.where(odd, *guard.scales[::-1]) + 1e-9))


@functools.lru_cache(maxsize=1024)
def _before_defence(swing: Swing) -> tuple[Numbers, Numbers, Numbers]:
    """For each total: its damage, its crit, and whether it is odd."""
    totals = np.arange(swing.roll.lowest, swing.roll.highest + 1.0)
    raw = totals - swing.dice + 1 if swing.dice else totals.copy()
    crit = np.zeros_like(totals)
    if swing.roll.pools:
        # Only a roll of all top faces makes the highest total, whatever was kept or lifted.
        crit[-1] = max(pool.dice.faces for pool in swing.roll.pools)
        raw[-1] = totals[-1] if swing.raw_crit else raw[-1]
    return raw, crit, totals % 2


def facts_of(attacker: Fighter, arm: int, close: bool, moved: bool) -> int:
    weapon = attacker.profile.arms[arm].weapon
    kind = Fact.RANGED if weapon.shoots and not close else Fact.MELEE
    return (
        (Fact.CHARGE if attacker.profile.arms[arm].is_charge else kind)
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
        return Swing(Roll(()), 0, raw_crit, pierce, scale, spends_hp=True)
    if weapon.damage.count == 0:
        return Swing(weapon.damage.roll, 0, raw_crit, pierce, scale)
    faces = weapon.damage.faces
    count = weapon.damage.count + sum(int(effect.amount) for effect in with_verb(Do.ADD_DICE))
    bonus = weapon.damage.plus + sum(int(effect.amount) for effect in with_verb(Do.ADD_TOTAL))
    if with_verb(Do.MAXIMUM_ROLL):
        return Swing(Roll((), count * faces + bonus), count, raw_crit, pierce, scale)
    kept = {effect.keep for effect in with_verb(Do.KEEP_BEST)}
    moved_penalty = bool(facts & Fact.MOVE) and not with_verb(Do.STEADY)
    pool = Pool(
        Dice(count, faces),
        floor=max([1, *(lifted(faces, effect.share) for effect in with_verb(Do.FLOOR_DICE))]),
        per_die=int("per-die" in kept),
        per_total=int("total" in kept) - moved_penalty,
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
    return target.state_against(attacker, facts, has_dice).guard


def _guard(target: Fighter, attacker: Profile, facts: int, has_dice: bool) -> Guard:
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


class Blows(dict[TargetState, Blow]):
    """What one swing does to each target state, worked out when first asked for."""

    def __init__(self, swing: Swing, spare_hp: int) -> None:
        self.swing, self._spare_hp = swing, spare_hp
        self._odds = Totals(swing.roll)
        self._against = functools.cache(functools.partial(damage_by_total, swing))

    def swing_at(self, state: TargetState) -> Swing:
        """One that spends HP spends just enough to kill, or all but the last."""
        swing = self.swing
        if not swing.spends_hp:
            return swing
        through = state.guard.scales[0] * swing.scale
        needed = math.ceil(state.hp / through - 1e-9) + state.guard.defence if through else 0
        return Swing(Roll((), min(needed, self._spare_hp)), 0, False, swing.pierce, swing.scale)

    def __missing__(self, state: TargetState) -> Blow:
        odds, swing = self._odds, self.swing_at(state)
        if not self.swing.spends_hp:
            damage = self._against(state.guard)
        else:
            odds, damage = Totals(swing.roll), damage_by_total(swing, state.guard)
        cost = max(swing.dice, 1) if any(per_die for _uses, per_die in state.saves) else 1
        lives = sum(uses if per_die else uses * cost for uses, per_die in state.saves)
        is_saved = lives >= cost
        kills = (damage >= (math.inf if is_saved else state.hp)).astype(float)
        effective = np.minimum(damage, state.hp - is_saved)
        self[state] = blow = Blow(odds, damage, effective, kills, lives, cost)
        return blow


@functools.lru_cache(maxsize=256)
def blows_of(swing: Swing, spare_hp: int) -> Blows:
    """Attacks that swing alike share their blows."""
    return Blows(swing, spare_hp)
