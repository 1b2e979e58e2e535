"""What abilities add to an attack's damage after its roll, and what the damage tables leave out."""

import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from analyzer.dice.odds import Together, Totals
from analyzer.games.attacks import Blow, Odds
from analyzer.games.urban.data.effects import Effect
from analyzer.games.urban.data.profiles import BoundEffect
from analyzer.games.urban.data.vocabulary import Do, Fact, When, Whom
from analyzer.games.urban.odds.blows import Fighter, Swing
from analyzer.language import _
from analyzer.skirmish.matchups import Numbers

_HARMS = (Do.WOUND, Do.DESTROY)
_AFTER_THE_ROLL = (When.HIT, When.AFTER_ATTACK)
_AT_THE_TARGET = (Whom.OTHER, Whom.ENEMIES, Whom.EVERYONE)
_ON_DAMAGE = (*_HARMS, Do.WEAKEN, Do.STRIKE_BACK, Do.REFLECT_DAMAGE, Do.ATTACK, Do.PLANT)
_HOLDING_BACK = (Do.NEED_CREW, Do.ARRIVE)  # in a battle, its bearer cannot simply attack
_DEFENCES = (Do.ADD_DEFENCE, Do.ADD_MAGIC_DEFENCE)
_MOST_OUTCOMES = 200_000  # of all the dice of one attack together


def counted_harms(attacker: Fighter, arm: int, distance: float | None) -> tuple[BoundEffect, ...]:
    """The wounds that follow each attack with a weapon, in the order that they are dealt."""
    weapon = attacker.profile.arms[arm].weapon
    outcomes = 1  # of all the dice so far
    if weapon.damage:
        outcomes = weapon.damage.outcomes
    counted = []
    for bound in sorted(attacker.bound_effects, key=lambda bound: bound.effect.when):
        effect = bound.effect
        if not _follows_every_attack(bound, attacker, arm):
            continue
        if effect.within is not None:
            if distance is None or distance + weapon.knockback > effect.within:
                continue
        with_this = outcomes
        if effect.dice:
            with_this *= effect.dice.outcomes
        if with_this <= _MOST_OUTCOMES:
            outcomes = with_this
            counted.append(bound)
    return tuple(counted)


def _follows_every_attack(bound: BoundEffect, attacker: Fighter, arm: int) -> bool:
    """Whether an effect harms the target at once, after each attack with this weapon."""
    effect = bound.effect
    if effect.when not in _AFTER_THE_ROLL or effect.do not in _HARMS or effect.turns is not None:
        return False
    if effect.when == When.AFTER_ATTACK and attacker.profile.arms[arm].is_charge:
        return False
    if effect.whom not in _AT_THE_TARGET or bound.only_arm not in (None, arm):
        return False
    return _is_always_on(attacker, effect)


def with_harms(
    blow: Blow,
    swing: Swing,
    harms: Sequence[BoundEffect],
    attacker: Fighter,
    target: Fighter,
    facts: int,
) -> Blow:
    """A blow with the wounds that follow it added in.

    Each wound that has dice adds an axis of outcomes, and the axes are flattened at the end.
    """
    facts_by_total = facts | np.where(blow.damage > 0, Fact.DAMAGED, Fact.UNHURT)
    if swing.dice > 0:
        is_odd = np.arange(swing.roll.lowest, swing.roll.highest + 1) % 2 == 1
        facts_by_total = facts_by_total | np.where(is_odd, Fact.ODD, Fact.EVEN)
    cases, case_by_total = np.unique(facts_by_total, return_inverse=True)
    rolls: list[Odds] = [blow.odds]
    victim = _Victim(target, attacker)
    victim.lose(blow.damage, swing.dice, facts)
    for bound in harms:
        effect = bound.effect
        holds = [_applies(bound, attacker, target, int(case)) for case in cases]
        applies = np.array(holds)[case_by_total]
        if effect.do == Do.DESTROY:
            victim.destroy(applies)
            continue
        amounts: Any = effect.amount
        dice = 0
        if effect.dice:
            dice = effect.dice.count
            roll = effect.dice.roll
            totals = np.arange(roll.lowest, roll.highest + 1.0)
            amounts = np.maximum(totals, 0).reshape(-1, *[1] * len(rolls))
            rolls.insert(0, Totals(roll))
        kind = Fact.MAGIC if effect.type == "magic" else Fact.PHYSICAL
        victim.lose(np.where(applies, amounts, 0.0), dice, kind)
    damage, dead = np.broadcast_arrays(victim.damage, victim.hp <= 0)
    damage, dead = damage.ravel(), dead.ravel()
    full_hp = target.profile.hp
    effective = np.minimum(damage, np.where(dead, full_hp, full_hp - 1))
    odds = functools.reduce(Together, rolls)
    return Blow(odds, damage, effective, dead.astype(float), blow.lives, blow.life_cost)


def _applies(bound: BoundEffect, attacker: Fighter, target: Fighter, facts: int) -> bool:
    """Whether a wound follows an attack of which these facts are true."""
    effect = bound.effect
    ignoring = target.effects(When.ATTACKED, attacker.profile, facts, None)
    if effect.when == When.HIT and any(e.do != Do.SCALE_DAMAGE for e in ignoring):
        return False
    if effect.type == "magic" and target.ignores_magic:
        return False
    if not effect.is_for(target.profile.tags):
        return False
    if effect.do == Do.DESTROY and target.squad is None:  # a dummy has no HP to speak of
        return False
    return any(
        e is effect for e in attacker.effects(effect.when, target.profile, facts, bound.only_arm)
    )


class _Victim:
    """The kernel's `lose_hp`, for every outcome at once."""

    def __init__(self, target: Fighter, attacker: Fighter) -> None:
        self._target = target
        self._attacker = attacker.profile
        self.hp: Any = float(target.profile.hp)
        self.damage: Any = 0.0
        self._uses: dict[int, Any] = {}  # left to each effect that saves it, by the effect's id

    def lose(self, damage: Numbers, dice: int, facts: int) -> None:
        """Take the damage of a roll of this many dice. Where it would die, its saves are tried."""
        dying = (damage >= self.hp) & (self.hp > 0)
        self.hp = self.hp - damage
        self.damage = self.damage + damage
        for save in self._target.effects(When.DYING, self._attacker, facts, None):
            uses = self._uses.get(id(save), save.uses or 0)
            cost = 1
            if save.cost == "die":
                cost = max(dice, 1)
            tried = dying & (uses > 0)
            self.hp = np.where(tried & (uses >= cost), 1, self.hp)
            self._uses[id(save)] = np.where(tried, uses - cost, uses)
            dying = dying & ~tried

    def destroy(self, where: Any) -> None:
        """Kill it outright in the outcomes that this mask marks."""
        self.damage = np.where(where, np.maximum(self.damage, self._target.profile.hp), self.damage)
        self.hp = np.where(where, -math.inf, self.hp)


def _is_always_on(fighter: Fighter, effect: Effect) -> bool:
    """Whether an effect works from a battle's start, and never runs out."""
    return effect.uses is None and effect.condition.holds_at_start(fighter.profile.hp)


def attack_leaves_out(
    attacker: Fighter, arm: int, counted: Sequence[BoundEffect]
) -> tuple[str, ...]:
    """The names of what would change a weapon's damage in a battle, and is not in the tables."""
    weapon = attacker.profile.arms[arm].weapon
    left_out = []
    for bound in attacker.bound_effects:
        if bound in counted or bound.only_arm not in (None, arm) or bound.wields == arm:
            continue
        effect = bound.effect
        is_occasional = effect.when == When.ATTACKING and not _is_always_on(attacker, effect)
        if effect.do in _ON_DAMAGE or effect.do in _HOLDING_BACK or is_occasional:
            left_out.append(bound)
    names = list(_names(attacker, left_out))
    if weapon.pool is not None:
        names.append(_("the fire that it leaves"))
    if weapon.shapes:
        names.append(_("others that it hits"))
    return tuple(dict.fromkeys(names))


def defence_leaves_out(target: Fighter) -> tuple[str, ...]:
    """The names of the abilities that would protect a target in battle, and not in the tables."""
    left_out = []
    for bound in target.bound_effects:
        effect = bound.effect
        is_defence = effect.when == When.ATTACKED or effect.do in _DEFENCES
        is_occasional = is_defence and not _is_always_on(target, effect)
        regenerates = effect.do == Do.HEAL and _heals_each_turn(effect)
        if effect.do in (Do.SHIELD, Do.TAKE_HIT) or regenerates or is_occasional:
            left_out.append(bound)
    return tuple(dict.fromkeys(_names(target, left_out)))


def _heals_each_turn(effect: Effect) -> bool:
    reaches_itself = effect.whom in (Whom.SELF, Whom.SQUAD, Whom.FRIENDS)
    return reaches_itself and (effect.turns is not None or effect.when == When.TURN_START)


def _names(fighter: Fighter, bound_effects: Sequence[BoundEffect]) -> Iterator[str]:
    """The name of each effect's ability."""
    if fighter.squad is None:  # a dummy has no abilities
        return
    names = {ability.id: ability.name for ability in fighter.squad.abilities}
    for bound in bound_effects:
        yield str(names[bound.ability])
