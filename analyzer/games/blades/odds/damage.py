"""Attacks for the damage tables. Models have no hit points, so damage is a share of a model."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from analyzer.games.attacks import Attack, Blow, Target
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile, Stats, stats_of
from analyzer.games.blades.data.schema import BladesRuleset
from analyzer.games.blades.data.vocabulary import MOST_DICE, Result, Stat, lower_name
from analyzer.games.blades.odds import exact
from analyzer.games.blades.odds.trial import Trial
from analyzer.games.game import DamageWords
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
_A_TURN = 2  # actions
_UNCOUNTED_HARMS = (
    *(Stat.POISON, Stat.VENOM, Stat.MIGHT, Stat.TRAPS, Stat.SWARM, Stat.MUTATES),
    *(Stat.LETHAL, Stat.DASH, Stat.MANY_BLOWS, Stat.MANY_SHOTS),
)
_UNCOUNTED_DEFENCES = (Stat.IMMORTAL, Stat.SWARM, Stat.REROLLS)


@dataclass(frozen=True)
class AttackRoll:
    attacker: Stats | None  # in melee
    combat: int = 0
    band: int = 0
    effort: bool = False  # a power blow, or an aimed shot
    bow: Stats | None = None  # the shooter, if it is a shot with its weapon


def attacks_of(loaded: Loaded, roster: str, distance: float | None) -> Iterator[Attack]:
    """Standing, it has all its actions for the attack. On the move, it has one."""
    for kind, (profile, count) in enumerate(loaded.members(roster)):
        for weapon, actions, lasting, roll in _attack_rolls(loaded.ruleset, profile, distance):
            for mode in ("stand", "move") if actions == 1 else ("stand",):
                sustained = lasting and actions <= _A_TURN
                labels = roster, str(profile.name), count, weapon, mode
                left_out = _rules_with(profile, _UNCOUNTED_HARMS)
                yield Attack(*labels, kind, 0, sustained, False, roll, left_out, actions <= _A_TURN)


def _rules_with(profile: Profile, stats: Sequence[Stat]) -> tuple[str, ...]:
    words = set(map(lower_name, stats))
    return tuple(str(rule.name) for rule in profile.rules.values() if words & rule.gives.keys())


def _attack_rolls(
    rules: BladesRuleset, profile: Profile, distance: float | None
) -> Iterator[tuple[str, int, bool, AttackRoll]]:
    stats, base = profile.stats, rules.base
    if not distance:
        yield _("Melee"), 1, True, AttackRoll(stats)
        yield _("Power blow"), 2, True, AttackRoll(stats, effort=True)
    ranged = []  # a name, actions, Combat, one range, and how many ranges it carries
    if stats[Stat.SHOOTS] > 0:
        reach = base.lengths.as_list()[min(stats[Stat.SHOOTS], 3) - 1]
        ranged += [
            (n, a, stats[Stat.COMBAT], reach, 3) for n, a in ((_("Shot"), 1), (_("Aimed shot"), 2))
        ]
    if stats[Stat.CASTS] > 0:
        for power in range(1, MOST_DICE + 1):
            reach = rules.length(base.spell_ranges[power - 1])
            ranged.append((_("Spell of power {power}", power=power), power, power, reach, 3))
    if stats[Stat.BREATH] > 0:
        reach = rules.length(rules.tables.potions.breath_range)
        ranged.append((_("Fire breath (placeholder)"), 2, stats[Stat.BREATH], reach, 1))
    if distance != 0:
        for name, actions, combat, reach, bands in ranged:
            band = sum((distance or 0) > n * reach for n in range(1, bands + 1))
            if band < bands:
                bow = stats if name in (_("Shot"), _("Aimed shot")) else None
                roll = AttackRoll(None, combat, band, name == _("Aimed shot"), bow)
                yield name, actions, bands > 1, roll


def targets_of(loaded: Loaded, roster: str) -> list[Target]:
    targets = []
    for profile, count in loaded.members(roster):
        stats, left_out = profile.stats, _rules_with(profile, _UNCOUNTED_DEFENCES)
        wounds = loaded.ruleset.base.dies_at - stats[Stat.QUALITY] if stats[Stat.TOUGH] > 0 else 1
        targets.append(Target(roster, str(profile.name), count, stats, max(wounds, 1), 1, left_out))
    return targets


def dummies() -> list[Target]:
    return [Target(str(combat), str(combat), 1, stats_of(4, combat)) for combat in range(7)]


class Blows:
    """Every attack is two dice, so one tally of them serves all."""

    def __init__(self, rules: BladesRuleset) -> None:
        even = functools.partial(np.full, len(exact.PAIRS), 1 / len(exact.PAIRS))
        self._odds = Trial(rules, "two_dice", (), (), len(exact.PAIRS), even)
        self._base = rules.base
        self._known: dict[tuple[AttackRoll, Stats], Blow] = {}

    def of(self, roll: AttackRoll, target: Stats) -> Blow:
        if (roll, target) not in self._known:
            self._known[roll, target] = self._worked_out(roll, target)
        return self._known[roll, target]

    def _worked_out(self, roll: AttackRoll, target: Stats) -> Blow:
        if roll.attacker is not None:
            results = exact.melee(self._base, roll.attacker, target, roll.effort)
        else:
            results = exact.shot(
                self._base, roll.combat, target, roll.band, aimed=roll.effort, bow=roll.bow
            )
        kills = (results >= Result.KILLED).astype(float)
        damage = kills + (results == Result.WOUNDED) / (self._base.dies_at - target[Stat.QUALITY])
        return Blow(self._odds, damage, damage, kills)
