"""The exact odds of the rules, worked out independently of the kernels that roll them."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from analyzer.games.blades.data.profiles import Stats
from analyzer.games.blades.data.schema import Base, BladesRuleset
from analyzer.games.blades.data.vocabulary import Fate, Result, Shock, Stat
from analyzer.games.blades.odds.cases import PotionCase
from analyzer.skirmish.matchups import Counts, Numbers

PAIRS = list(itertools.product(range(1, 7), repeat=2))  # the attacker's die, and the defender's


@dataclass(frozen=True)
class Fighter:
    """One side of an opposed roll."""

    stats: Stats
    bonus: int  # all that it adds to its die
    fallen: bool = False
    is_prey: bool = False  # any loss to its enemy kills it


def slays(me: Stats, foe: Stats) -> bool:
    """Whether any win kills the foe. Lethal is left out, since it depends on the foe's kind."""
    if foe[Stat.UNDEAD] > 0:
        return me[Stat.SLAYS_UNDEAD] > 0
    return me[Stat.SLAYS_LIVING] > 0 and foe[Stat.ARTIFICIAL] <= 0


def success_chance(needed: int) -> float:
    """The chance that a Quality die shows `needed` or more. A 1 always fails, and a 6 passes."""
    return (7 - min(max(needed, 2), 6)) / 6


def successes(needed: int, dice: int) -> Numbers:
    """The chance of each number of successes on so many Quality dice, from 0 up."""
    p = success_chance(needed)
    return np.array([math.comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(dice + 1)])


def _suffered(base: Base, die: int, total: int, against: int, victim: Fighter, savage: bool) -> int:
    """The `Result` for a victim that scored `against`, when its enemy's `die` made `total`."""
    stats = victim.stats
    if total - against <= max(stats[Stat.ARMOUR], 0):
        return Result.NONE
    gruesome_at = base.kills_at if savage else base.gruesome_at
    if total >= against * gruesome_at:
        return Result.GRUESOME
    any_loss_kills = victim.fallen or victim.is_prey or stats[Stat.FRAIL] > 0
    if any_loss_kills or total >= against * base.kills_at:
        if stats[Stat.TOUGH] > 0 and stats[Stat.QUALITY] + 1 < base.dies_at:
            return Result.WOUNDED
        return Result.KILLED
    if die % 2 == 1:
        return Result.RECOILS
    return Result.FALLS


def opposed(base: Base, a: Fighter, b: Fighter, melee: bool) -> Counts:
    """The `Result` for b in each of `PAIRS`. Where a loses a melee, it is minus a's `Result`."""
    results = []
    for die_a, die_b in PAIRS:
        total_a = max(die_a + a.bonus, base.least_total)
        total_b = max(die_b + b.bonus, base.least_total)
        if total_a >= total_b:
            savage = melee and a.stats[Stat.SAVAGE] > 0
            results.append(_suffered(base, die_a, total_a, total_b, b, savage))
        elif melee and (not b.fallen or die_b >= base.helpless_harms_on):
            results.append(-_suffered(base, die_b, total_b, total_a, a, b.stats[Stat.SAVAGE] > 0))
        else:
            results.append(Result.NONE)
    return np.array(results, np.int64)


def melee(
    base: Base,
    a: Stats,
    b: Stats,
    power_blow: bool = False,
    foes: tuple[int, int] = (1, 1),
    fallen: bool = False,
) -> Counts:
    """The `opposed` results of a's blow at b.

    `foes` has how many enemies touch each of the two, and `fallen` says whether b is helpless.
    """
    bonus_a = _melee_bonus(base, a, b, foes[0])
    bonus_b = _melee_bonus(base, b, a, foes[1])
    if fallen:
        bonus_a += base.helpless
    if power_blow:
        bonus_b += base.power_blow
    attacker = Fighter(a, bonus_a, is_prey=slays(b, a))
    defender = Fighter(b, bonus_b, fallen, is_prey=slays(a, b))
    return opposed(base, attacker, defender, melee=True)


def _melee_bonus(base: Base, me: Stats, foe: Stats, enemies: int) -> int:
    """What a model adds to its die against the foe, with so many enemies touching it."""
    bonus = me[Stat.MELEE] + base.outnumbered * (enemies - 1)
    if me[Stat.SIZE] > foe[Stat.SIZE]:
        bonus += base.bigger
    if foe[Stat.MOUNTED] <= 0 and me[Stat.SIZE] >= foe[Stat.SIZE]:
        bonus += me[Stat.MOUNTED]
    return bonus


def shot(
    base: Base,
    combat: int,
    target: Stats,
    band: int = 0,
    covered: bool = False,
    aimed: bool = False,
    fallen: bool = False,
    bow: Stats | None = None,
) -> Counts:
    """The `opposed` results of a ranged attack. `bow` is the shooter, if it uses its weapon."""
    bonus = combat + base.ranges[band] + target[Stat.EXPOSURE]
    is_prey = False
    if bow is not None:
        is_prey = slays(bow, target)
        bonus += bow[Stat.AIM]
        if bow[Stat.STEADY_AIM] > 0:
            bonus += max(-base.ranges[band] // 2, 0)
    if covered:
        bonus += base.cover
    if fallen:
        bonus += base.shot_at_fallen
    target_bonus = target[Stat.COMBAT]
    if aimed:
        target_bonus += base.aimed_shot
    shooter = Fighter(target, bonus)  # a shooter's stats are never read, so any will do
    defender = Fighter(target, target_bonus, fallen, is_prey)
    return opposed(base, shooter, defender, melee=False)


def trap(base: Base, strength: int, victim: Stats) -> Counts:
    """The `opposed` results of a sprung trap."""
    attacker = Fighter(victim, strength)  # a trap's stats are never read, so any will do
    return opposed(base, attacker, Fighter(victim, victim[Stat.MELEE]), melee=False)


def chances(results: Counts, lowest: int = 0) -> Numbers:
    """The chance of each of the `opposed` results, from `lowest` up to a gruesome kill."""
    return np.bincount(results - lowest, minlength=len(Result) - lowest) / len(PAIRS)


def morale_chances(
    rules: BladesRuleset, stats: Stats, shock: Shock, leader_bonus: int, evil_leader: bool
) -> Numbers:
    """The chance of each number of failed morale dice, then of being slain, then of no test."""
    dice = rules.base.morale_dice
    outcomes = np.zeros(dice + 3)
    immunities = {Shock.GRUESOME: Stat.IGNORES_GORE, Shock.TERROR: Stat.IGNORES_TERROR}
    if shock in immunities and stats[immunities[shock]] > 0:
        outcomes[-1] = 1.0
        return outcomes
    needed = stats[Stat.QUALITY] - stats[Stat.MORALE] - leader_bonus
    for failures, chance in enumerate(successes(needed, dice)[::-1]):
        if evil_leader and failures >= rules.tables.evil.wrath_failures:
            outcomes[dice + 1] += chance  # slain
        else:
            outcomes[failures] += chance
    return outcomes


def potion_fates(
    rules: BladesRuleset, case: PotionCase, stats: Stats, potion_stat: Stat
) -> Numbers:
    """The chance of each `Fate`, after any shot at the holder and then its activation."""
    if case.enemy is None:
        shot_results = np.zeros(len(Result))
        shot_results[Result.NONE] = 1.0
    else:
        shot_results = chances(shot(rules.base, case.enemy, stats))
    actions = successes(stats[Stat.QUALITY], case.dice)
    fates = np.zeros(len(Fate))
    for result, chance in enumerate(shot_results):
        if result >= Result.KILLED:
            fates[Fate.KILLED] += chance
        elif result == Result.FALLS and case.held:
            fate = Fate.POISONS_HOLDER if potion_stat == Stat.VENOM else Fate.SPILT
            fates[fate] += chance
        else:
            needed = 0
            if result == Result.FALLS:
                needed += 1  # to stand up
            if not case.held:
                needed += 1  # to sip
            if potion_stat == Stat.BREATH:
                needed += 1  # to breathe fire
            fates[Fate.USED] += chance * actions[needed:].sum()
            fates[Fate.KEPT] += chance * actions[:needed].sum()
    return fates
