"""Attacks and targets for the tables of damage."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import Role
from analyzer.games.custom.odds.engagements import Aim, Engagement, Models, Party, Shot
from analyzer.games.custom.odds.left_out import left_out_of, left_out_of_weapon
from analyzer.games.custom.odds.volleys import Volley, Volleys
from analyzer.language import _
from analyzer.skirmish.matchups import Numbers

_MOST_DUMMIES = 12
_TRIALS_FOR_A_MEAN = 2000  # where it cannot be solved


@dataclass(frozen=True)
class Fighter:
    """One kind of model in a roster. It is the `key` of a `Target`."""

    squad: Squad
    profile: Profile


@dataclass(frozen=True)
class Armed:
    """A kind of model with one of its weapons. It is the `key` of an `Attack`."""

    fighter: Fighter
    weapon: Weapon
    distance: float | None  # None stands for the weapon's range, or for contact in melee

    @property
    def aim(self) -> Aim:
        if self.distance is not None:
            return Aim(self.weapon, self.distance)
        return Aim(self.weapon, 0 if self.weapon.is_melee else self.weapon.range)


def attacks_of(volleys: Volleys, squad: Squad, distance: float | None) -> Iterator[Attack]:
    """Yield an attack for each weapon of a roster that works at this distance, or at any."""
    loaded = volleys.loaded
    uses_all = loaded.ruleset.attack.weapons == "all"
    for kind, profile in enumerate(squad.profiles):
        fighter = Fighter(squad, profile)
        weapons = [w for w in profile.weapons if distance is None or _reaches(loaded, w, distance)]
        is_melee = _fights_in_melee(volleys, fighter, weapons, distance)
        # A model that uses several weapons at once uses only its melee or only its ranged ones.
        uses_several = uses_all or any(weapon.extra for weapon in weapons)
        for n, weapon in enumerate(weapons, 1):
            is_used = not uses_several or weapon.is_melee == is_melee
            # A model picks one weapon from each slot, so those that it chooses among share slot 0.
            slot = n if uses_all or weapon.extra else 0
            yield Attack(
                roster=squad.id,
                model=str(profile.name),
                count=profile.count,
                weapon=str(weapon.name),
                mode="stand",
                kind=kind,
                slot=slot,
                sustained=is_used and weapon.uses is None,
                pooled=False,
                key=Armed(fighter, weapon, distance),
                left_out=left_out_of(loaded, profile, Role.ATTACKER, False)
                + left_out_of_weapon(weapon),
                ready=is_used,
            )


def _reaches(loaded: Loaded, weapon: Weapon, distance: float) -> bool:
    engagement = loaded.ruleset.engagement
    if weapon.is_melee:
        return weapon.min_range <= distance <= max(weapon.range, engagement.within)
    is_free = distance > engagement.within or engagement.shoot_from
    return weapon.min_range <= distance <= weapon.range and is_free


def _fights_in_melee(
    volleys: Volleys, fighter: Fighter, weapons: Sequence[Weapon], distance: float | None
) -> bool:
    """Return whether a model with these weapons fights rather than shoots.

    With no distance given, a model that uses several weapons does whichever hurts its own kind
    more.
    """
    if len({weapon.is_melee for weapon in weapons}) < 2 or distance is not None:
        return any(weapon.is_melee for weapon in weapons)
    if not (volleys.loaded.ruleset.attack.weapons == "all" or any(w.extra for w in weapons)):
        return False
    itself = target_of(volleys.loaded, fighter)
    harm = {True: 0.0, False: 0.0}
    for weapon in weapons:
        harm[weapon.is_melee] += mean_damage(volleys, Armed(fighter, weapon, None), itself)
    return harm[True] > harm[False]


def target_of(loaded: Loaded, fighter: Fighter) -> Target:
    profile = fighter.profile
    name, hp = str(profile.name), profile.hp
    left_out = left_out_of(loaded, profile, Role.TARGET, False)
    return Target(
        profile.member or fighter.squad.id, name, profile.count, fighter, hp, hp, left_out
    )


def blow_of(volleys: Volleys, armed: Armed, target: Target) -> Blow:
    """Return one model's attack on an endless row of the target, so that overkill counts too."""
    odds = volley_of(volleys, [[armed]], [target], is_endless=True)
    damage = np.arange(odds.hp + 1, dtype=np.float64)
    return Blow(odds, damage, np.minimum(damage, target.hp), (damage >= target.hp).astype(float))


def mean_damage(volleys: Volleys, armed: Armed, target: Target) -> float:
    blow = blow_of(volleys, armed, target)
    chances = blow.odds.exact()
    if chances is None:
        chances = blow.odds.counts(_TRIALS_FOR_A_MEAN, 1, 1) / _TRIALS_FOR_A_MEAN
    return float(blow.damage @ chances)


def worths_of(volleys: Volleys, armed: Armed, targets: Sequence[Target]) -> Numbers:
    """Return what a weapon is worth on each target, by the measure that a battle picks with."""
    loaded, fighters = volleys.loaded, [target.key for target in targets]
    units = [(_unit_of(loaded, fighter), fighter.profile) for fighter in fighters]
    ours = _unit_of(loaded, armed.fighter)
    return volleys.arena.worths(ours, armed.fighter.profile, armed.aim, units)


def _unit_of(loaded: Loaded, fighter: Fighter) -> Models:
    """Return the first of a roster's units that has this kind of model."""
    return next(u for u in _units_of(loaded, fighter.squad) if fighter.profile in dict(u))


def _units_of(loaded: Loaded, squad: Squad) -> list[Models]:
    """Return the units of one copy of a roster: one for all its models, or one for each."""
    if loaded.ruleset.turn.units:
        return [tuple((profile, profile.count) for profile in squad.profiles)]
    return [((profile, 1),) for profile in squad.profiles for _model in range(profile.count)]


def _parties(loaded: Loaded, squad: Squad, attacks: Sequence[Sequence[Armed]]) -> list[Party]:
    """Return one copy of a roster as parties.

    Each of `attacks` is made by one model, and has the weapon that it would use on each target.
    """
    by_profile = {profile: Counter[tuple[Aim, ...]]() for profile in squad.profiles}
    for by_target in attacks:
        aims = tuple(armed.aim for armed in by_target)
        by_profile[by_target[0].fighter.profile][aims] += 1
    parties = []
    for unit in _units_of(loaded, squad):
        shots = []
        for profile, models in unit:
            waiting = by_profile[profile]
            shots += [Shot(profile, min(n, models), aims) for aims, n in waiting.items()]
            waiting -= Counter(dict.fromkeys(waiting, models))
        parties.append(Party(unit, tuple(shots)))
    return parties


def volley_of(
    volleys: Volleys,
    attacks: Sequence[Sequence[Armed]],
    targets: Sequence[Target],
    facts: Mapping[str, float] = {},
    is_endless: bool = False,
    has_payments: bool = False,
) -> Volley:
    """Return one roster's attacks on some kinds of model of another. The rest of both stand by."""
    loaded, theirs = volleys.loaded, targets[0].key.squad
    hit = tuple((target.key.profile, target.count) for target in targets)
    others = tuple((p, p.count) for p in theirs.profiles if p not in dict(hit))
    if loaded.ruleset.turn.units:
        units = [hit]
        facts = {"target.models": theirs.models, **facts}
    else:
        units = [((profile, 1),) for profile, count in hit for _model in range(count)]
        if is_endless:
            units = units[:1]
        attacks = [_for_each_model(by_target, targets) for by_target in attacks]
    parties = _parties(loaded, attacks[0][0].fighter.squad, attacks)
    engagement = Engagement(
        parties,
        units,
        others,
        facts,
        has_events=False,
        is_endless=is_endless,
        has_payments=has_payments,
    )
    return Volley(volleys, engagement)


def _for_each_model(by_target: Sequence[Armed], targets: Sequence[Target]) -> list[Armed]:
    """Repeat the attack on each kind of target once for each model of that kind."""
    by_model = []
    for armed, target in zip(by_target, targets, strict=True):
        by_model += [armed] * target.count
    return by_model


def queue_of(loaded: Loaded, army: Sequence[tuple[str, int]]) -> list[Target]:
    """Return an army's kinds of model, unit by unit, in the order that they are hit."""
    squads = [loaded.units[roster] for roster, copies in army for _copy in range(copies)]
    queue = []
    for squad in squads:
        for unit in _units_of(loaded, squad):
            for profile, count in unit:
                queue.append(replace(target_of(loaded, Fighter(squad, profile)), count=count))
    return queue


def army_volley(
    volleys: Volleys,
    attackers: Sequence[tuple[str, Sequence[Sequence[Attack]]]],
    defenders: Sequence[tuple[str, int]],
    charges: bool,
) -> tuple[Volley, list[str]]:
    """Return one army's attack on another, with its events, and words for what it leaves out."""
    loaded = volleys.loaded
    parties = []
    for roster, choices in attackers:
        attacks = [[attack.key for attack in by_target] for by_target in choices]
        parties += _parties(loaded, loaded.units[roster], attacks)
    units = []
    for roster, copies in defenders:
        units += _units_of(loaded, loaded.units[roster]) * copies
    shots = [shot for party in parties for shot in party.shots]
    left_out: list[str] = []
    for profile in dict.fromkeys(profile for party in parties for profile, _count in party.models):
        left_out += left_out_of(loaded, profile, Role.ATTACKER, True)
    for weapon in dict.fromkeys(aim.weapon for shot in shots for aim in shot.aims):
        left_out += left_out_of_weapon(weapon)
    for profile in dict.fromkeys(profile for unit in units for profile, _count in unit):
        for name in left_out_of(loaded, profile, Role.TARGET, True):
            left_out.append(_("the target's {ability}", ability=name))
    has_melee = any(aim.weapon.is_melee for shot in shots for aim in shot.aims)
    if loaded.ruleset.engagement.strike_back and has_melee:
        left_out.append(_("striking back, and what losing a melee does"))
    facts = {"attacker.charged": 1, "attacker.moved": 1} if charges else {}
    engagement = Engagement(
        parties, units, (), facts, has_events=True, is_endless=False, has_payments=True
    )
    return Volley(volleys, engagement), left_out


def defence_of(loaded: Loaded) -> str:
    """Return the first of a target's stats that the attack reads, or else `hp`."""
    read = loaded.system.stats_read("target")
    for stat in loaded.ruleset.stats.model:
        if stat in read:
            return stat
    return "hp"


def dummies_of(loaded: Loaded) -> list[Target]:
    """Return a target for each value of the defence stat: the model with the fewest abilities."""
    stat = defence_of(loaded)
    plainest: dict[float, Fighter] = {}
    fighters = [Fighter(squad, p) for squad in loaded.squads.values() for p in squad.profiles]
    for fighter in sorted(fighters, key=lambda fighter: len(fighter.profile.abilities)):
        plainest.setdefault(mean_of(fighter.profile.stats[stat]), fighter)
    stride = math.ceil(len(plainest) / _MOST_DUMMIES)
    values = sorted(plainest)[::stride]
    return [replace(target_of(loaded, plainest[value]), roster=f"{value:g}") for value in values]
