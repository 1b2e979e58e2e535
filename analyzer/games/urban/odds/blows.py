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
from analyzer.games.urban.data.effects import Condition, Effect
from analyzer.games.urban.data.profiles import BoundEffect, Profile, Squad
from analyzer.games.urban.data.vocabulary import Do, Fact, When
from analyzer.skirmish.matchups import Numbers

ALL_DEFENCE = 10**9  # what an armour-piercing weapon pierces


@dataclass(frozen=True)
class Fighter:
    """A fresh model, as an attacker or a target."""

    squad: Squad | None  # None for a dummy target
    profile: Profile
    _states: dict[object, "TargetState"] = field(default_factory=dict, compare=False, repr=False)

    @functools.cached_property
    def bound_effects(self) -> list[BoundEffect]:
        """The model's own effects and its squad's auras. The squad is taken to stand together."""
        auras = {}  # by key, since alike auras do not stack
        if self.squad is not None:
            for profile in self.squad.profiles:
                for bound in profile.bound_effects:
                    if bound.effect.is_aura:
                        auras[aura_key(bound)] = bound
        personal = [bound for bound in self.profile.bound_effects if not bound.effect.is_aura]
        return personal + [aura for aura in auras.values() if aura.effect.is_for(self.profile.tags)]

    @functools.cached_property
    def depends_on_opponent(self) -> bool:
        """Whether any of its conditions asks whom it is fighting."""
        conditions = (bound.effect.condition for bound in self.bound_effects)
        return any(test.tags or test.other_living is not None for test in conditions)

    def state_against(self, attacker: Profile, facts: int, has_dice: bool) -> "TargetState":
        """How the model takes an attack. It is cached, since tables ask the same many times."""
        opponent = None
        if self.depends_on_opponent:
            opponent = (attacker.living, attacker.tags)
        key = (facts, has_dice, opponent)
        state = self._states.get(key)
        if state is None:
            dying = self.effects(When.DYING, attacker, facts, None)
            saves = tuple(Save(e.uses, e.cost == "die") for e in dying if e.uses)
            guard = _guard(self, attacker, facts, has_dice)
            state = self._states[key] = TargetState(guard, self.profile.hp, saves)
        return state

    def effects(self, when: When, other: Profile, facts: int, arm: int | None) -> Iterator[Effect]:
        """The effects that apply at this moment of an attack, with `other` as the opponent.

        `arm` is the index of the model's weapon, or None if it is the target. Effects with limited
        uses are left out, except those that save it from death.
        """
        for bound in self.bound_effects:
            effect = bound.effect
            if effect.when != when or bound.only_arm not in (None, arm):
                continue
            if effect.uses is not None and when != When.DYING:
                continue
            if effect.do == Do.TAKE_HIT:
                continue  # a model is attacked alone
            if effect.is_aura and effect.type == "magic" and self.ignores_magic:
                continue
            if self._meets(effect.condition, other, facts):
                yield effect

    def _meets(self, condition: Condition, other: Profile, facts: int) -> bool:
        return (
            facts & condition.facts == condition.facts
            and condition.holds_at_start(self.profile.hp)
            and condition.engaged in (None, bool(facts & Fact.CONTACT))
            and condition.other_living in (None, other.living)
            and not (condition.tags and condition.tags.isdisjoint(other.tags))
        )

    @property
    def ignores_magic(self) -> bool:
        effects = (bound.effect for bound in self.profile.bound_effects)
        return any(e.do == Do.IGNORE and e.condition.facts == Fact.MAGIC for e in effects)


def aura_key(bound: BoundEffect) -> str:
    """A key that alike effects share, whoever has them."""
    return f"{bound.ability} {bound.effect!r}"


@dataclass(frozen=True)
class Swing:
    """The attacker's half of a blow: the roll, and what the weapon does with it."""

    roll: Roll  # with no pools, its `plus` is the total, and cannot crit
    dice: int  # 0 for flat damage, or if it is HP that is spent
    raw_crit: bool = False  # a crit deals the plain sum of its dice
    pierce: int = 0
    scale: float = 1.0
    spends_hp: bool = False


class Guard(NamedTuple):
    """The target's half of a blow: its defence, and the factors on the damage that gets past."""

    defence: int
    scales: tuple[float, float] = (1.0, 1.0)  # on an even total, and on an odd one


class Save(NamedTuple):
    """An effect that saves a model from death."""

    uses: int
    per_die: bool  # each die of the attack costs a use


class TargetState(NamedTuple):
    """All of a target that bears on a blow."""

    guard: Guard
    hp: int
    saves: tuple[Save, ...]


@functools.lru_cache(maxsize=20_000)
def damage_by_total(swing: Swing, guard: Guard) -> Numbers:
    """The damage for each total of the swing's roll, from the lowest up."""
    raw, crit, odd = _before_defence(swing)
    through = np.maximum(raw - max(guard.defence - swing.pierce, 0), 0) + crit
    if swing.scale == 1 and guard.scales == (1, 1):
        return through
    if_even, if_odd = guard.scales
    return np.asarray(np.floor(through * swing.scale * np.where(odd, if_odd, if_even) + 1e-9))


@functools.lru_cache(maxsize=1024)
def _before_defence(swing: Swing) -> tuple[Numbers, Numbers, Numbers]:
    """For each total: its damage, its crit, and whether it is odd."""
    totals = np.arange(swing.roll.lowest, swing.roll.highest + 1.0)
    raw = totals.copy()
    if swing.dice:
        raw = totals - swing.dice + 1
    crit = np.zeros_like(totals)
    if swing.roll.pools:
        # Only a roll of all top faces makes the highest total, whatever was kept or lifted.
        crit[-1] = max(pool.dice.faces for pool in swing.roll.pools)
        if swing.raw_crit:
            raw[-1] = totals[-1]
    return raw, crit, totals % 2


def facts_of(attacker: Fighter, arm: int, close: bool, moved: bool) -> int:
    """What is true of an attack with the weapon at index `arm`, as bits of `Fact`."""
    weapon = attacker.profile.arms[arm].weapon
    if attacker.profile.arms[arm].is_charge:
        kind = Fact.CHARGE
    elif weapon.shoots and not close:
        kind = Fact.RANGED
    else:
        kind = Fact.MELEE
    damage_type = Fact.MAGIC if weapon.type == "magic" else Fact.PHYSICAL
    movement = Fact.MOVE if moved else Fact.STAND
    contact = Fact.CONTACT if close else Fact.APART
    return kind | damage_type | movement | contact


def swing_of(attacker: Fighter, arm: int, target: Profile, facts: int, raw_crit: bool) -> Swing:
    """The roll of the weapon at index `arm`, with all that the attacker's abilities do to it."""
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
    per_total = 0  # +1 keeps the higher of two totals, and -1 the lower. The two cancel.
    if "total" in kept:
        per_total += 1
    if facts & Fact.MOVE and not with_verb(Do.STEADY):
        per_total -= 1
    floors = [die_floor(faces, effect.share) for effect in with_verb(Do.FLOOR_DICE)]
    pool = Pool(
        Dice(count, faces),
        floor=max(floors, default=1),
        per_die=int("per-die" in kept),
        per_total=per_total,
    )
    return Swing(Roll((pool,), bonus), count, raw_crit, pierce, scale)


def die_floor(faces: int, share: float) -> int:
    """The least that a die counts as. It stays below the top face, which alone is a crit."""
    return max(min(math.ceil(faces * share - 1e-9), faces - 1), 1)


def pooled(swings: Sequence[Swing]) -> Swing:
    """The swings of a volley as one."""
    pools = tuple(pool for swing in swings for pool in swing.roll.pools)
    roll = Roll(pools, sum(swing.roll.plus for swing in swings))
    return Swing(roll, sum(swing.dice for swing in swings), swings[0].raw_crit)


def guard_of(target: Fighter, attacker: Profile, facts: int, has_dice: bool) -> Guard:
    return target.state_against(attacker, facts, has_dice).guard


def _guard(target: Fighter, attacker: Profile, facts: int, has_dice: bool) -> Guard:
    if facts & Fact.MAGIC:
        defence = target.profile.magic_defence
        verb = Do.ADD_MAGIC_DEFENCE
    else:
        defence = target.profile.defence
        verb = Do.ADD_DEFENCE
    bonuses = target.effects(When.ALWAYS, attacker, 0, None)
    defence += int(sum(effect.amount for effect in bonuses if effect.do == verb))
    if has_dice:
        if_even = _damage_scale(target, attacker, facts | Fact.EVEN)
        if_odd = _damage_scale(target, attacker, facts | Fact.ODD)
    else:
        if_even = if_odd = _damage_scale(target, attacker, facts)
    return Guard(max(defence, 0), (if_even, if_odd))


def _damage_scale(target: Fighter, attacker: Profile, facts: int) -> float:
    """The factor that the target's abilities put on the damage of an attack."""
    scale = 1.0
    for effect in target.effects(When.ATTACKED, attacker, facts, None):
        if effect.do != Do.SCALE_DAMAGE:
            return 0.0  # the attack is ignored or reflected
        scale *= effect.share
    return scale


class Blows(dict[TargetState, Blow]):
    """What one swing does to each target state, worked out when first asked for."""

    def __init__(self, swing: Swing, spare_hp: int) -> None:
        """`spare_hp` is the most that the attacker can pay, if its weapon spends HP."""
        self.swing = swing
        self._spare_hp = spare_hp
        self._odds = Totals(swing.roll)
        self._against = functools.cache(functools.partial(damage_by_total, swing))

    def swing_at(self, state: TargetState) -> Swing:
        """The swing against one target. A weapon that spends HP spends just enough to kill."""
        swing = self.swing
        if not swing.spends_hp:
            return swing
        through = state.guard.scales[0] * swing.scale
        needed = 0
        if through:
            needed = math.ceil(state.hp / through - 1e-9) + state.guard.defence
        return Swing(Roll((), min(needed, self._spare_hp)), 0, False, swing.pierce, swing.scale)

    def __missing__(self, state: TargetState) -> Blow:
        swing = self.swing_at(state)
        if self.swing.spends_hp:
            odds = Totals(swing.roll)
            damage = damage_by_total(swing, state.guard)
        else:
            odds = self._odds
            damage = self._against(state.guard)
        lives, cost = _spare_lives(state.saves, swing.dice)
        if lives >= cost:  # it is left with 1 HP
            kills = np.zeros(len(damage))
            effective = np.minimum(damage, state.hp - 1)
        else:
            kills = (damage >= state.hp).astype(float)
            effective = np.minimum(damage, state.hp)
        self[state] = Blow(odds, damage, effective, kills, lives, cost)
        return self[state]


def _spare_lives(saves: Sequence[Save], dice: int) -> tuple[int, int]:
    """A target's spare lives, and how many of them one deadly attack of this many dice costs."""
    cost = 1
    if any(save.per_die for save in saves):
        cost = max(dice, 1)
    lives = 0
    for save in saves:
        if save.per_die:
            lives += save.uses
        else:
            lives += save.uses * cost  # each use stops a whole attack
    return lives, cost


@functools.lru_cache(maxsize=256)
def blows_of(swing: Swing, spare_hp: int) -> Blows:
    """The table of a swing's blows, which all attacks with that swing share."""
    return Blows(swing, spare_hp)
