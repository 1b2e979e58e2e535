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
from analyzer.games.game import DamageWords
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
    weapon: str
    rep: int
    armour: str  # in melee, the target fights back
    mounted: bool  # and charging
    thrown: float  # how far away a thrown weapon's target is


@dataclass(frozen=True)
class _CasualtyOdds:
    """Whether a blast's one victim is a casualty."""

    trial: Trial

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        felled = self.trial.counts(trials, seed, threads)[1]
        return np.array([trials - felled, felled])

    def exact(self) -> Numbers | None:
        chances = self.trial.exact()
        return None if chances is None else np.array([1 - chances[1], chances[1]])


def attacks_of(rules: ChainReactionRuleset, squad: Squad, far: float | None) -> Iterator[Attack]:
    """An ordinary move costs a shot nothing, so the two modes differ only for a mounted charge."""
    for kind, profile in enumerate(squad.profiles):
        for name in dict.fromkeys((*profile.weapons, *profile.melee_weapons(rules))):
            weapon = rules.weapons[name]
            melee = weapon.kind == "melee"
            if far is not None and not _is_used_at(rules, weapon, far):
                continue
            thrown = (far or weapon.range or 0) if weapon.kind == "thrown" else 0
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


def _is_used_at(rules: ChainReactionRuleset, weapon: Weapon, far: float) -> bool:
    """A gun fires in contact too. A blast that would cover its own user is no choice."""
    if weapon.kind == "melee":
        return far <= rules.base.contact
    if weapon.kind == "gun":
        return far <= (weapon.range or 0) and not (weapon.has_blast and far <= rules.radius(weapon))
    aim, radius = _aim(weapon, far), rules.radius(weapon)
    return aim >= 1 and far - aim <= radius and (weapon.flash or aim > radius)


def _aim(weapon: Weapon, far: float) -> float:
    """How far it is thrown at a target so far away. A flash is aimed an inch in front."""
    return min(weapon.range or 0, far - weapon.flash)


def blow_of(rules: ChainReactionRuleset, attack: AttackKey, target: Profile) -> Blow:
    weapon, odds = rules.weapons[attack.weapon], _odds(rules, attack, target)
    casualties = np.arange(weapon.dice + 1.0)
    return Blow(odds, casualties, np.minimum(casualties, 1), np.minimum(casualties, 1))


def _odds(rules: ChainReactionRuleset, attack: AttackKey, target: Profile) -> Odds:
    weapon = rules.weapons[attack.weapon]
    if weapon.kind == "thrown":
        return _thrown(rules, weapon, attack, target)
    impact = rules.impact(weapon, target.armour)
    if weapon.kind == "gun":
        return _burst(rules, weapon.dice, attack.rep, impact, target.rep)
    a = Combatant(attack.rep, impact, attack.mounted)
    return _melee(rules, a, Combatant(target.rep, target.melee_impact(rules, attack.armour)))


def _burst(rules: ChainReactionRuleset, dice: int, rep: int, impact: int, target_rep: int) -> Odds:
    hitting = exact.faces_that_hit(rules, rep, ())

    def solve() -> Numbers:
        fells = exact.casualty(exact.damage(rules, impact, target_rep))
        return exact.binomial(dice, hitting / 6 * fells)

    return BatchedTrial(rules, "burst", (dice, hitting, impact, target_rep), dice + 1, solve)


def _melee(rules: ChainReactionRuleset, a: Combatant, b: Combatant) -> Odds:
    def solve() -> list[float]:
        felled = Fight(rules, a, b, 1).first_activation()
        return [1 - felled, felled]

    case = (*pools(rules.tables.melee, a, b, 1), a.impact, b.rep)
    return MeleeBlow(rules, "melee_blow", case, 2, solve)


def _thrown(
    rules: ChainReactionRuleset, weapon: Weapon, attack: AttackKey, target: Profile
) -> Odds:
    """On a target in the open that faces the thrower."""
    radius, aim, reached = rules.radius(weapon), _aim(weapon, attack.thrown), []
    for way, inches in exact.LANDINGS:
        past_aim = {Landing.IN_HAND: -aim, Landing.SHORT: -min(inches, aim), Landing.LONG: inches}
        in_front = attack.thrown - aim - past_aim.get(way, 0)
        aside = inches if way in (Landing.LEFT, Landing.RIGHT) else 0
        reached.append(
            math.hypot(in_front, aside) <= radius and (in_front >= 0 or not weapon.flash)
        )
    victim = Victim(target.rep, rules.impact(weapon, target.armour), target.dazzled(rules), reached)
    return _CasualtyOdds(blast_trial(rules, attack.rep, False, weapon.flash, [victim]))
