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
    weapon, counted = attacker.profile.arms[arm].weapon, []
    outcomes = weapon.damage.outcomes if weapon.damage else 1
    apart = None if distance is None else distance + (weapon.knockback or 0)
    for bound in sorted(attacker.bound_effects, key=lambda bound: bound.effect.when):
        effect = bound.effect
        reaches = effect.within is None or (apart is not None and apart <= effect.within)
        more = effect.dice.outcomes if effect.dice else 1
        if (
            effect.when in _AFTER_THE_ROLL
            and effect.do in _HARMS
            and effect.turns is None
            and (effect.when == When.HIT or not attacker.profile.arms[arm].is_charge)
            and effect.whom in _AT_THE_TARGET
            and bound.only_arm in (None, arm)
            and _is_always_on(attacker, effect)
            and reaches
            and outcomes * more <= _MOST_OUTCOMES
        ):
            outcomes *= more
            counted.append(bound)
    return tuple(counted)


def with_harms(
    blow: Blow,
    swing: Swing,
    harms: Sequence[BoundEffect],
    fighters: tuple[Fighter, Fighter],
    facts: int,
) -> Blow:
    """The blow, and then each wound, with an axis of outcomes for each that has dice."""
    attacker, target = fighters
    odd = np.arange(swing.roll.lowest, swing.roll.highest + 1) % 2 == 1
    parity = np.where(odd, Fact.ODD, Fact.EVEN) * (swing.dice > 0)
    facts_by_total = facts | parity | np.where(blow.damage > 0, Fact.DAMAGED, Fact.UNHURT)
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
        if effect.dice:
            roll = effect.dice.roll
            totals = np.arange(roll.lowest, roll.highest + 1.0)
            amounts = np.maximum(totals, 0).reshape(-1, *[1] * len(rolls))
            rolls.insert(0, Totals(roll))
        kind = Fact.MAGIC if effect.type == "magic" else Fact.PHYSICAL
        victim.lose(applies * amounts, effect.dice.count if effect.dice else 0, kind)
    damage, dead = (each.ravel() for each in np.broadcast_arrays(victim.damage, victim.hp <= 0))
    effective = np.minimum(damage, target.profile.hp - ~dead)
    odds = functools.reduce(Together, rolls)
    return Blow(odds, damage, effective, dead * 1.0, blow.lives, blow.life_cost)


def _applies(bound: BoundEffect, attacker: Fighter, target: Fighter, facts: int) -> bool:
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
        self._target, self._attacker = target, attacker.profile
        self.hp: Any = float(target.profile.hp)
        self.damage: Any = 0.0
        self._uses: dict[int, Any] = {}

    def lose(self, damage: Numbers, dice: int, facts: int) -> None:
        dying = (damage >= self.hp) & (self.hp > 0)
        self.hp, self.damage = self.hp - damage, self.damage + damage
        for save in self._target.effects(When.DYING, self._attacker, facts, None):
            uses = self._uses.get(id(save), save.uses or 0)
            cost = max(dice, 1) if save.cost == "die" else 1
            tried = dying & (uses > 0)
            self.hp = np.where(tried & (uses >= cost), 1, self.hp)
            self._uses[id(save)], dying = uses - tried * cost, dying & ~tried

    def destroy(self, where: Any) -> None:
        self.damage = np.where(where, np.maximum(self.damage, self._target.profile.hp), self.damage)
        self.hp = np.where(where, -math.inf, self.hp)


def _is_always_on(fighter: Fighter, effect: Effect) -> bool:
    wanted = effect.condition
    from_the_start = fighter.profile.hp <= wanted.most_hp and (wanted.from_turn or 1) == 1
    return effect.uses is None and from_the_start


def attack_leaves_out(
    attacker: Fighter, arm: int, counted: Sequence[BoundEffect]
) -> tuple[str, ...]:
    """What would change this weapon's damage, or its bearer's, in a battle."""
    own = attacker.profile.arms[arm]
    bound_effects = [
        bound
        for bound in attacker.bound_effects
        if bound not in counted and bound.only_arm in (None, arm) and bound.wields != arm
        if bound.effect.do in (*_ON_DAMAGE, *_HOLDING_BACK)
        or (bound.effect.when == When.ATTACKING and not _is_always_on(attacker, bound.effect))
    ]
    names = list(_names(attacker, bound_effects))
    if own.weapon.pool is not None:
        names.append(_("the fire that it leaves"))
    if own.weapon.shapes:
        names.append(_("others that it hits"))
    return tuple(dict.fromkeys(names))


def defence_leaves_out(target: Fighter) -> tuple[str, ...]:
    bound_effects = [
        bound
        for bound in target.bound_effects
        if bound.effect.do in (Do.SHIELD, Do.TAKE_HIT)
        or (bound.effect.do == Do.HEAL and _heals_each_turn(bound.effect))
        or (
            (bound.effect.when == When.ATTACKED or bound.effect.do in _DEFENCES)
            and not _is_always_on(target, bound.effect)
        )
    ]
    return tuple(dict.fromkeys(_names(target, bound_effects)))


def _heals_each_turn(effect: Effect) -> bool:
    reaches_itself = effect.whom in (Whom.SELF, Whom.SQUAD, Whom.FRIENDS)
    return reaches_itself and (effect.turns is not None or effect.when == When.TURN_START)


def _names(fighter: Fighter, bound_effects: Sequence[BoundEffect]) -> Iterator[str]:
    profiles = fighter.squad.profiles if fighter.squad else ()
    names = {ability.id: ability.name for profile in profiles for ability in profile.abilities}
    return (str(names[bound.ability]) for bound in bound_effects)
