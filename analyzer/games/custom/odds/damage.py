"""Attacks and targets for the tables of damage."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.odds.strikes import Fighter, Strike, Strikes, Volley
from analyzer.language import _

_MOST_DAMAGE = 3000  # of one attack, as a table counts it
_MOST_DUMMIES = 12


@dataclass(frozen=True)
class Armed:
    fighter: Fighter
    weapon: Weapon
    distance: float | None

    def on(self, strikes: Strikes, target: Target) -> Strike:
        situation = {} if self.distance is None else {"distance": self.distance}
        return strikes.strike(self.fighter, self.weapon, target.key, situation)


def attacks_of(strikes: Strikes, squad: Squad, distance: float | None) -> Iterator[Attack]:
    loaded = strikes.loaded
    uses_all = loaded.ruleset.attack.weapons == "all"
    for kind, profile in enumerate(squad.profiles):
        fighter = Fighter(squad, profile)
        weapons = [w for w in profile.weapons if distance is None or _reaches(loaded, w, distance)]
        is_melee = _fights_in_melee(strikes, fighter, weapons, distance)
        for n, weapon in enumerate(weapons, 1):
            together = uses_all or weapon.extra
            is_used = not any(w.extra or uses_all for w in weapons) or weapon.is_melee == is_melee
            yield Attack(
                roster=squad.id,
                model=str(profile.name),
                count=profile.count,
                weapon=str(weapon.name),
                mode="stand",
                kind=kind,
                slot=n * together,
                sustained=is_used and weapon.uses is None,
                pooled=False,
                key=Armed(fighter, weapon, distance),
                left_out=tuple(_left_out(loaded, profile)),
                ready=is_used,
            )


def _reaches(loaded: Loaded, weapon: Weapon, distance: float) -> bool:
    engagement = loaded.ruleset.engagement
    if weapon.is_melee:
        return weapon.min_range <= distance <= max(weapon.range, engagement.within)
    is_free = distance > engagement.within or engagement.shoot_from
    return weapon.min_range <= distance <= weapon.range and is_free


def _fights_in_melee(
    strikes: Strikes, fighter: Fighter, weapons: Sequence[Weapon], distance: float | None
) -> bool:
    """A model shoots or fights, and not both. At no given distance, it does what hurts its like."""
    if len({weapon.is_melee for weapon in weapons}) < 2 or distance is not None:
        return any(weapon.is_melee for weapon in weapons)
    if not (strikes.loaded.ruleset.attack.weapons == "all" or any(w.extra for w in weapons)):
        return False
    itself = target_of(fighter)
    harm = {True: 0.0, False: 0.0}
    for weapon in weapons:
        harm[weapon.is_melee] += mean_damage(strikes, Armed(fighter, weapon, None), itself)
    return harm[True] > harm[False]


def _left_out(loaded: Loaded, profile: Profile) -> Iterator[str]:
    yield from (str(ability.name) for ability in profile.abilities if ability.results)
    if "damage_back" in loaded.ruleset.attack.steps:
        yield _("the damage to the attacker")


def target_of(fighter: Fighter) -> Target:
    profile = fighter.profile
    left_out = tuple(str(ability.name) for ability in profile.abilities if ability.results)
    name, hp = str(profile.name), profile.hp
    return Target(fighter.squad.id, name, profile.count, fighter, hp, hp, left_out)


def blow_of(strikes: Strikes, armed: Armed, target: Target) -> Blow:
    """One model with no end of HP takes it all, so the outcome is the damage with its overkill."""
    strike = armed.on(strikes, target)
    tree = strikes.tree(strike)
    most = min(max(tree.most, 1), _MOST_DAMAGE) if tree else _MOST_DAMAGE
    damage = np.arange(most + 1, dtype=np.float64)
    odds = Volley(((strike,),), ((most, 1),), strikes)
    return Blow(odds, damage, np.minimum(damage, target.hp), (damage >= target.hp).astype(float))


def mean_damage(strikes: Strikes, armed: Armed, target: Target) -> float:
    blow = blow_of(strikes, armed, target)
    chances = blow.odds.exact()
    return float(
        blow.damage @ (blow.odds.counts(2000, 1, 1) / 2000 if chances is None else chances)
    )


def volley_of(
    strikes: Strikes, attacks: Sequence[Sequence[Attack]], targets: Sequence[Target]
) -> Volley:
    in_order = sorted(attacks, key=lambda each: not each[0].key.weapon.first)
    made = functools.cache(lambda armed, k: armed.on(strikes, targets[k]))
    planned = tuple(
        tuple(made(attack.key, k) for k, attack in enumerate(each)) for each in in_order
    )
    return Volley(planned, tuple((target.hp, target.count) for target in targets), strikes)


def defence_of(loaded: Loaded) -> str:
    """The first of a target's stats that the attack reads, or else its HP."""
    read = loaded.system.stats_read("target")
    return next((stat for stat in loaded.ruleset.stats.model if stat in read), "hp")


def dummies_of(loaded: Loaded) -> list[Target]:
    """For each value of that stat, the plainest model that has it."""
    stat, plainest = defence_of(loaded), dict[float, Fighter]()
    fighters = [Fighter(squad, p) for squad in loaded.squads.values() for p in squad.profiles]
    for fighter in sorted(fighters, key=lambda fighter: len(fighter.profile.abilities)):
        plainest.setdefault(mean_of(fighter.profile.stats[stat]), fighter)
    values = sorted(plainest)[:: -(-len(plainest) // _MOST_DUMMIES)]
    return [replace(target_of(plainest[value]), roster=f"{value:g}") for value in values]
