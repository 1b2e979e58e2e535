"""Attacks for the damage tables. Figures have no hit points, so damage counts casualties."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analyzer.games.attacks import Attack, Blow, Odds
from analyzer.games.chain_reaction.data.profiles import Profile, Squad
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Weapon
from analyzer.games.chain_reaction.data.vocabulary import Landing
from analyzer.games.chain_reaction.odds import exact
from analyzer.games.chain_reaction.odds.batches import BatchedTrial, MeleeBlow, Victim
from analyzer.games.chain_reaction.odds.blast import blast_trial
from analyzer.games.chain_reaction.odds.exact_melee import Combatant, Fight, pools
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.games.damage import DamageWords
from analyzer.language import _, mark_for_translation
from analyzer.skirmish.matchups import Counts, Numbers

DAMAGE_WORDS = DamageWords(
    unit=mark_for_translation("Casualty results a turn"),
    defence=mark_for_translation("armour"),
    caption=mark_for_translation(
        "Every figure uses its best weapon that never runs out, on one plain target in the "
        "open. A hit counts if it would leave the target out of the fight or dead. A melee "
        "is one activation, as if already in contact, and a blast counts for one victim."
    ),
)


@dataclass(frozen=True)
class AttackKey:
    """All that an attack's odds depend on, apart from its target."""

    weapon: str
    rep: int
    armour: str  # the attacker's, since in melee the target fights back
    mounted: bool  # the attacker charges mounted
    thrown: float  # how far away a thrown weapon's target is


@dataclass(frozen=True)
class _CasualtyOdds:
    """Whether a blast's one victim is a casualty."""

    trial: Trial

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        _hit, felled = self.trial.counts(trials, seed, threads)
        return np.array([trials - felled, felled])

    def exact(self) -> Numbers | None:
        chances = self.trial.exact()
        if chances is None:
            return None
        _hit, felled = chances
        return np.array([1 - felled, felled])


def attacks_of(
    rules: ChainReactionRuleset, squad: Squad, distance: float | None
) -> Iterator[Attack]:
    """A squad's attacks at a distance, or all of them if that is None, standing and moving.

    An ordinary move costs a shot nothing, so the two modes differ only for a mounted charge.
    """
    for kind, profile in enumerate(squad.profiles):
        for name in dict.fromkeys((*profile.weapons, *profile.melee_weapons(rules))):
            weapon = rules.weapons[name]
            melee = weapon.kind == "melee"
            if distance is not None and not _is_used_at(rules, weapon, distance):
                continue
            thrown: float = 0
            if weapon.kind == "thrown":
                thrown = distance or weapon.range or 0
            spreads = weapon.has_blast or weapon.dice > 2  # a long burst is shared with those near
            for mode in ("stand", "move"):
                mounted = melee and mode == "move" and "mounted" in profile.traits
                yield Attack(
                    roster=squad.id,
                    model=profile.name,
                    count=profile.count,
                    weapon=rules.weapon_name(name),
                    mode=mode,
                    kind=kind,
                    slot=0,
                    sustained=weapon.uses is None,
                    pooled=False,
                    key=AttackKey(name, profile.rep, profile.armour, mounted, thrown),
                    left_out=(_("others that it hits"),) if spreads else (),
                )


def _is_used_at(rules: ChainReactionRuleset, weapon: Weapon, distance: float) -> bool:
    """Whether a weapon reaches a target so far away, with no blast that covers its own user."""
    if weapon.kind == "melee":
        return distance <= rules.base.contact
    radius = rules.radius(weapon)
    if weapon.kind == "gun":
        covers_user = weapon.has_blast and distance <= radius
        return distance <= (weapon.range or 0) and not covers_user
    aim = _aim(weapon, distance)
    covers_target = distance - aim <= radius
    spares_user = weapon.flash or aim > radius
    return aim >= 1 and covers_target and spares_user


def _aim(weapon: Weapon, distance: float) -> float:
    """How far a weapon is thrown at a target so far away. A flash is aimed an inch in front."""
    if weapon.flash:
        distance -= 1
    return min(weapon.range or 0, distance)


def blow_of(rules: ChainReactionRuleset, attack: AttackKey, target: Profile) -> Blow:
    """The odds of an attack's casualty results on a target, of which only the first counts."""
    casualties = np.arange(rules.weapons[attack.weapon].dice + 1.0)
    felled = np.minimum(casualties, 1)
    return Blow(_odds(rules, attack, target), damage=casualties, effective=felled, kills=felled)


def _odds(rules: ChainReactionRuleset, attack: AttackKey, target: Profile) -> Odds:
    weapon = rules.weapons[attack.weapon]
    if weapon.kind == "thrown":
        return _thrown(rules, weapon, attack, target)
    impact = rules.impact(weapon, target.armour)
    if weapon.kind == "gun":
        return _burst(rules, weapon.dice, attack.rep, impact, target.rep)
    attacker = Combatant(attack.rep, impact, attack.mounted)
    defender = Combatant(target.rep, target.melee_impact(rules, attack.armour))
    return _melee(rules, attacker, defender)


def _burst(rules: ChainReactionRuleset, dice: int, rep: int, impact: int, target_rep: int) -> Odds:
    """The odds of each number of casualty results from a burst, on a target in the open."""
    hitting = exact.faces_that_hit(rules, rep, ())

    def solve() -> Numbers:
        fells = exact.casualty(exact.damage(rules, impact, target_rep))
        return exact.binomial(dice, hitting / 6 * fells)

    return BatchedTrial(rules, "burst", (dice, hitting, impact, target_rep), dice + 1, solve)


def _melee(rules: ChainReactionRuleset, a: Combatant, b: Combatant) -> Odds:
    """The odds that a fells b in the first activation of a melee."""

    def solve() -> list[float]:
        felled = Fight(rules, a, b, 1).first_activation()
        return [1 - felled, felled]

    case = (*pools(rules.tables.melee, a, b, 1), a.impact, b.rep)
    return MeleeBlow(rules, "melee_blow", case, 2, solve)


def _thrown(
    rules: ChainReactionRuleset, weapon: Weapon, attack: AttackKey, target: Profile
) -> Odds:
    """The odds that a grenade fells a target that stands in the open and faces the thrower."""
    radius = rules.radius(weapon)
    aim = _aim(weapon, attack.thrown)
    reached = []
    for way, inches in exact.LANDINGS:
        past_aim, aside = _scatter(way, inches, aim)
        in_front = attack.thrown - aim - past_aim  # inches from the target toward the thrower
        is_unseen_flash = weapon.flash and in_front < 0
        reached.append(math.hypot(in_front, aside) <= radius and not is_unseen_flash)
    victim = Victim(target.rep, rules.impact(weapon, target.armour), target.dazzled(rules), reached)
    return _CasualtyOdds(blast_trial(rules, attack.rep, False, weapon.flash, [victim]))


def _scatter(way: Landing, inches: int, aim: float) -> tuple[float, float]:
    """How far past its aim point, and how far to one side, a throw of `aim` inches lands."""
    if way == Landing.IN_HAND:
        return -aim, 0
    if way == Landing.SHORT:
        return -min(inches, aim), 0
    if way == Landing.LONG:
        return inches, 0
    if way in (Landing.LEFT, Landing.RIGHT):
        return 0, inches
    return 0, 0
