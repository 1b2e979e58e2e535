"""Attacks for the damage tables. Models have no hit points, so damage is a share of a model."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile, Stats, stats_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.data.vocabulary import LONG, MOST_DICE, Result, Stat, lower_name
from analyzer.games.blades.odds import exact
from analyzer.games.blades.odds.trial import Trial
from analyzer.games.damage import DamageWords
from analyzer.language import _, mark_for_translation

DAMAGE_WORDS = DamageWords(
    unit=mark_for_translation("Models killed a turn"),
    defence=mark_for_translation("Combat"),
    caption=mark_for_translation(
        "Every model is given two actions, whatever its Quality, for its best attack on one "
        "target that is on its feet and in the open. A wound to a Tough model counts for its "
        "share of a kill. Falls count for nothing, though many kills follow one. These base "
        "rules were not checked against the rulebook."
    ),
)
_ACTIONS_A_TURN = 2
_MOST_BANDS = 3  # how many times its range a shot or a spell carries
# The tables name the special rules that give these stats as left out.
_UNCOUNTED_HARMS = (
    Stat.POISON,
    Stat.VENOM,
    Stat.MIGHT,
    Stat.TRAPS,
    Stat.SWARM,
    Stat.MUTATES,
    Stat.LETHAL,
    Stat.DASH,
    Stat.MANY_BLOWS,
    Stat.MANY_SHOTS,
)
_UNCOUNTED_DEFENCES = (Stat.IMMORTAL, Stat.SWARM, Stat.REROLLS)


@dataclass(frozen=True)
class AttackRoll:
    """All that the attacker brings to an opposed roll."""

    attacker: Stats | None  # the attacker's stats in melee, or None for a ranged attack
    combat: int = 0  # the Combat of a ranged attack
    band: int = 0  # its range band, from 0
    effort: bool = False  # a power blow, or an aimed shot
    bow: Stats | None = None  # the shooter, if it is a shot with its weapon


@dataclass(frozen=True)
class _Weapon:
    """One of a profile's ways to attack."""

    name: str
    actions: int
    roll: AttackRoll
    one_range: float = 0.0  # in cm, for a ranged attack
    bands: int = _MOST_BANDS  # how many times that range it carries
    is_repeatable: bool = True  # it is not used up


def attacks_of(loaded: Loaded, roster: str, distance: float | None) -> Iterator[Attack]:
    """The attacks of the roster's models at a distance in cm: 0 is melee, and None is any.

    A model that stands has all its actions for the attack. One that moves has only one.
    """
    for kind, (profile, count) in enumerate(loaded.members(roster)):
        for weapon in _weapons_at(loaded.ruleset, profile.stats, distance):
            fits_a_turn = weapon.actions <= _ACTIONS_A_TURN
            modes = ["stand"]
            if weapon.actions == 1:
                modes.append("move")
            for mode in modes:
                yield Attack(
                    roster=roster,
                    model=str(profile.name),
                    count=count,
                    weapon=weapon.name,
                    mode=mode,
                    kind=kind,
                    slot=0,
                    sustained=weapon.is_repeatable and fits_a_turn,
                    pooled=False,
                    key=weapon.roll,
                    left_out=_rules_with(profile, _UNCOUNTED_HARMS),
                    ready=fits_a_turn,
                )


def _rules_with(profile: Profile, stats: Sequence[Stat]) -> tuple[str, ...]:
    """The names of the profile's special rules that give any of these stats."""
    words = set(map(lower_name, stats))
    return tuple(str(rule.name) for rule in profile.rules.values() if words & rule.gives.keys())


def _weapons_at(rules: BladesRuleset, stats: Stats, distance: float | None) -> Iterator[_Weapon]:
    """The weapons that reach a distance. With None, each is taken at its best range."""
    if distance is None or distance == 0:
        yield _Weapon(_("Melee"), 1, AttackRoll(stats))
        yield _Weapon(_("Power blow"), 2, AttackRoll(stats, effort=True))
    if distance is None:
        yield from _ranged_weapons(rules, stats)
    elif distance != 0:
        for weapon in _ranged_weapons(rules, stats):
            for band in range(weapon.bands):
                if distance <= (band + 1) * weapon.one_range:
                    yield replace(weapon, roll=replace(weapon.roll, band=band))
                    break


def _ranged_weapons(rules: BladesRuleset, stats: Stats) -> Iterator[_Weapon]:
    """The shots, spells and fire breath of a model with these stats, in the nearest band."""
    if stats[Stat.SHOOTS] > 0:
        one_range = rules.base.lengths.as_list()[min(stats[Stat.SHOOTS] - 1, LONG)]
        shot = AttackRoll(None, stats[Stat.COMBAT], bow=stats)
        yield _Weapon(_("Shot"), 1, shot, one_range)
        yield _Weapon(_("Aimed shot"), 2, replace(shot, effort=True), one_range)
    if stats[Stat.CASTS] > 0:
        for power in range(1, MOST_DICE + 1):
            name = _("Spell of power {power}", power=power)
            one_range = rules.length(rules.base.spell_ranges[power - 1])
            yield _Weapon(name, power, AttackRoll(None, power), one_range)
    if stats[Stat.BREATH] > 0:
        name = _("Fire breath (placeholder)")
        breath = AttackRoll(None, stats[Stat.BREATH])
        one_range = rules.length(rules.tables.potions.breath_range)
        yield _Weapon(name, 2, breath, one_range, bands=1, is_repeatable=False)


def targets_of(loaded: Loaded, roster: str) -> list[Target]:
    targets = []
    for profile, count in loaded.members(roster):
        stats = profile.stats
        wounds = 1
        if stats[Stat.TOUGH] > 0:
            wounds = max(loaded.ruleset.base.dies_at - stats[Stat.QUALITY], 1)
        left_out = _rules_with(profile, _UNCOUNTED_DEFENCES)
        targets.append(Target(roster, str(profile.name), count, stats, wounds, 1, left_out))
    return targets


def dummies() -> list[Target]:
    """A plain Quality 4 target for each Combat."""
    return [Target(str(combat), str(combat), 1, stats_of(4, combat)) for combat in range(7)]


class Blows:
    """Works out what attacks do, and caches that. All roll two dice, so they share one trial."""

    def __init__(self, rules: BladesRuleset) -> None:
        equal_chances = functools.partial(np.full, len(exact.PAIRS), 1 / len(exact.PAIRS))
        self._odds = Trial(rules, "two_dice", (), (), len(exact.PAIRS), equal_chances)
        self._base = rules.base
        self._cache: dict[tuple[AttackRoll, Stats], Blow] = {}

    def of(self, roll: AttackRoll, target: Stats) -> Blow:
        if (roll, target) not in self._cache:
            self._cache[roll, target] = self._work_out(roll, target)
        return self._cache[roll, target]

    def _work_out(self, roll: AttackRoll, target: Stats) -> Blow:
        if roll.attacker is not None:
            results = exact.melee(self._base, roll.attacker, target, roll.effort)
        else:
            results = exact.shot(
                self._base, roll.combat, target, roll.band, aimed=roll.effort, bow=roll.bow
            )
        kills = (results >= Result.KILLED).astype(float)
        wounds = (results == Result.WOUNDED).astype(float)
        wounds_to_kill = self._base.dies_at - target[Stat.QUALITY]
        damage = kills + wounds / wounds_to_kill
        return Blow(self._odds, damage, damage, kills)
