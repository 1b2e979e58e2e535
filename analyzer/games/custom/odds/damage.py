"""Attacks and targets for the tables of damage."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import Event
from analyzer.games.custom.odds.engagements import PLAYED, Aim, Engagement, Models, Party, Shot
from analyzer.games.custom.odds.volleys import Volley, Volleys
from analyzer.language import _
from analyzer.skirmish.matchups import Numbers

_MOST_DUMMIES = 12


@dataclass(frozen=True)
class Fighter:
    squad: Squad
    profile: Profile


@dataclass(frozen=True)
class Armed:
    fighter: Fighter
    weapon: Weapon
    distance: float | None

    @property
    def aim(self) -> Aim:
        usual = 0 if self.weapon.is_melee else self.weapon.range
        return Aim(self.weapon, usual if self.distance is None else self.distance)


def attacks_of(volleys: Volleys, squad: Squad, distance: float | None) -> Iterator[Attack]:
    loaded = volleys.loaded
    uses_all = loaded.ruleset.attack.weapons == "all"
    for kind, profile in enumerate(squad.profiles):
        fighter = Fighter(squad, profile)
        weapons = [w for w in profile.weapons if distance is None or _reaches(loaded, w, distance)]
        is_melee = _fights_in_melee(volleys, fighter, weapons, distance)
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
                left_out=_left_out(profile),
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
    """A model shoots or fights, and not both. At no given distance, it does what hurts its like."""
    if len({weapon.is_melee for weapon in weapons}) < 2 or distance is not None:
        return any(weapon.is_melee for weapon in weapons)
    if not (volleys.loaded.ruleset.attack.weapons == "all" or any(w.extra for w in weapons)):
        return False
    itself = target_of(fighter)
    harm = {True: 0.0, False: 0.0}
    for weapon in weapons:
        harm[weapon.is_melee] += mean_damage(volleys, Armed(fighter, weapon, None), itself)
    return harm[True] > harm[False]


def _left_out(profile: Profile, played: Collection[Event] = ()) -> tuple[str, ...]:
    """Its abilities that answer other events than these."""
    return tuple(
        _("what {ability} does at other moments", ability=ability.name)
        if ability.changes or not ability.results.keys().isdisjoint(played)
        else str(ability.name)
        for ability in profile.abilities
        if ability.results.keys() - set(played)
    )


def target_of(fighter: Fighter) -> Target:
    profile = fighter.profile
    name, hp = str(profile.name), profile.hp
    return Target(fighter.squad.id, name, profile.count, fighter, hp, hp, _left_out(profile))


def blow_of(volleys: Volleys, armed: Armed, target: Target) -> Blow:
    """An endless row of its models takes it all, so the outcome is the damage with its overkill."""
    odds = volley_of(volleys, [[armed]], [target], is_endless=True)
    damage = np.arange(odds.hp + 1, dtype=np.float64)
    return Blow(odds, damage, np.minimum(damage, target.hp), (damage >= target.hp).astype(float))


def mean_damage(volleys: Volleys, armed: Armed, target: Target) -> float:
    blow = blow_of(volleys, armed, target)
    chances = blow.odds.exact()
    return float(
        blow.damage @ (blow.odds.counts(2000, 1, 1) / 2000 if chances is None else chances)
    )


def worths_of(volleys: Volleys, armed: Armed, targets: Sequence[Target]) -> Numbers:
    loaded, fighters = volleys.loaded, [target.key for target in targets]
    units = [(_unit_of(loaded, fighter), fighter.profile) for fighter in fighters]
    ours = _unit_of(loaded, armed.fighter)
    return volleys.arena.worths(ours, armed.fighter.profile, armed.aim, units)


def _unit_of(loaded: Loaded, fighter: Fighter) -> Models:
    return next(u for u in _units_of(loaded, fighter.squad) if fighter.profile in dict(u))


def _units_of(loaded: Loaded, squad: Squad) -> list[Models]:
    if loaded.ruleset.turn.units:
        return [tuple((profile, profile.count) for profile in squad.profiles)]
    return [((profile, 1),) for profile in squad.profiles for _model in range(profile.count)]


def _parties(loaded: Loaded, squad: Squad, attacks: Sequence[Sequence[Armed]]) -> list[Party]:
    """One copy of a roster. Each of `attacks` is one model's, if it begins on each target."""
    by_profile = {profile: Counter[tuple[Aim, ...]]() for profile in squad.profiles}
    for each in attacks:
        by_profile[each[0].fighter.profile][tuple(armed.aim for armed in each)] += 1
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
) -> Volley:
    """Of one roster's models, on some of another's kinds. The rest of both stand by."""
    loaded, theirs = volleys.loaded, targets[0].key.squad
    hit = tuple((target.key.profile, target.count) for target in targets)
    others = tuple((p, p.count) for p in theirs.profiles if p not in dict(hit))
    if loaded.ruleset.turn.units:
        units = [hit]
        facts = {"target.models": theirs.models, **facts}
    else:
        units = [((profile, 1),) for profile, count in hit for _model in range(count)]
        units = units[:1] if is_endless else units
        attacks = [
            [a for a, t in zip(each, targets, strict=True) for _ in range(t.count)]
            for each in attacks
        ]
    parties = _parties(loaded, attacks[0][0].fighter.squad, attacks)
    return Volley(volleys, Engagement(parties, units, others, facts, False, is_endless))


def queue_of(loaded: Loaded, army: Sequence[tuple[str, int]]) -> list[Target]:
    """Unit by unit, each kind of model."""
    squads = [loaded.squads[roster] for roster, copies in army for _copy in range(copies)]
    return [
        replace(target_of(Fighter(squad, profile)), count=count)
        for squad in squads
        for unit in _units_of(loaded, squad)
        for profile, count in unit
    ]


def army_volley(
    volleys: Volleys,
    attackers: Sequence[tuple[str, Sequence[Sequence[Attack]]]],
    defenders: Sequence[tuple[str, int]],
) -> tuple[Volley, list[str]]:
    """With the events that it sets off, and the words for what is still left out."""
    loaded = volleys.loaded
    parties = [
        party
        for roster, choices in attackers
        for party in _parties(loaded, loaded.squads[roster], [[a.key for a in c] for c in choices])
    ]
    units = [u for id, copies in defenders for u in _units_of(loaded, loaded.squads[id]) * copies]
    ours, theirs = (
        [name for unit in side for profile, _count in unit for name in _left_out(profile, PLAYED)]
        for side in ([party.models for party in parties], units)
    )
    left_out = [*ours, *(_("the target's {ability}", ability=name) for name in theirs)]
    aims = [aim for party in parties for shot in party.shots for aim in shot.aims]
    if loaded.ruleset.engagement.strike_back and any(aim.weapon.is_melee for aim in aims):
        left_out.append(_("striking back, and what losing a melee does"))
    return Volley(volleys, Engagement(parties, units, (), {}, True, False)), left_out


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
