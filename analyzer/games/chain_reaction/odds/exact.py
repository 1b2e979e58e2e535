"""The true chances of the one-roll rules, by counting. Nothing here is shared with the kernels."""

import math
from collections.abc import Sequence

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import (
    NO_EFFECT,
    SCATTER_LENGTHS,
    Harm,
    Landing,
    numbered,
)
from analyzer.skirmish.matchups import Numbers

# Every way for a throw to end. Most of the distances go unused.
LANDINGS = [(landing, distance) for landing in Landing for distance in range(SCATTER_LENGTHS)]


def binomial(dice: int, chance: float) -> Numbers:
    """The chance of each number of successes, from 0, among dice that succeed with a chance."""
    ways = (math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))
    return np.array(list(ways))


def at_most(face: int) -> float:
    """The chance that a d6 shows this face or less."""
    return min(max(face, 0), 6) / 6


def _capped(passes: Numbers) -> Numbers:
    """From the chance of each number of passes, to those of none, one, and two or more."""
    return np.array([passes[0], passes[1], passes[2:].sum()])


def passes(dice: int, rep: int) -> Numbers:
    """The chances that none, one, and two or more of the dice pass against a Rep."""
    return _capped(binomial(dice, at_most(rep)))


def _harms_from(results: Sequence[str], chances: Numbers) -> Numbers:
    """The chance of each `Harm`, given a table's results and the chance of each of its rows."""
    return np.bincount([numbered(Harm, word) for word in results], chances, len(Harm)).astype(float)


def fast_move(ruleset: ChainReactionRuleset, rep: int) -> Numbers:
    """The chance that a run covers each number of inches, from 0."""
    shortest = rep + ruleset.tables.fast_move.base - 5
    return np.concatenate((np.zeros(shortest), np.convolve(np.ones(6), np.ones(6)) / 36))


def flash(ruleset: ChainReactionRuleset, rep: int, dazzled: bool) -> Numbers:
    """The chance of each `Harm` from a flashbang."""
    chances = passes(2, rep)
    none, one, two = chances
    if dazzled and ruleset.reading("night-vision") == "twice":  # the worse of two tests counts
        chances = np.array([none * (2 - none), one * (one + 2 * two), two**2])
    elif dazzled:  # one pass is lost
        chances = np.array([none + one, two, 0])
    return _harms_from(ruleset.tables.flashbang.results, chances)


def throw(ruleset: ChainReactionRuleset, rep: int, rolled: bool) -> Numbers:
    """The chance of each of `LANDINGS`."""
    table = ruleset.tables.throw
    dice = table.rolled_dice if rolled else table.dice
    none, one, two = passes(dice, rep)
    chances = np.zeros((len(Landing), SCATTER_LENGTHS))
    chances[Landing.IN_HAND, 0] = none
    chances[Landing.ON_TARGET, 0] = two
    for direction in table.directions:
        for distance in table.distances:
            chances[numbered(Landing, direction), distance] += one / 36
    return chances.ravel()


def wounded(ruleset: ChainReactionRuleset, rep: int, equipment: bool, medic: int) -> Numbers:
    """The chance of each `Harm` after a casualty's check. `medic` is the medic's Rep, or 0."""
    table = ruleset.tables.wounded
    dice = table.dice
    if equipment:
        dice += table.equipment_dice
    patient_passes = binomial(dice, at_most(rep))
    medic_passes = binomial(1, at_most(medic))
    return _harms_from(table.results, _capped(np.convolve(patient_passes, medic_passes)))


def damage(ruleset: ChainReactionRuleset, impact: int, rep: int) -> Numbers:
    """The chance of each `Harm` from one hit, on a figure of this Rep."""
    table = ruleset.base.damage
    chances = np.zeros(len(Harm))
    if impact == NO_EFFECT:
        chances[Harm.UNAFFECTED] = 1
        return chances
    felled = max(impact, table.dead_on)  # the highest face that makes a casualty outright
    chances[Harm.DEAD] = at_most(table.dead_on)
    chances[Harm.OUT] = at_most(felled) - at_most(table.dead_on)
    if ruleset.reading("damage") == "knockdown":
        chances[Harm.KNOCKED_DOWN] = at_most(6 - felled)
        return chances
    return chances + at_most(6 - felled) * _harms_from(table.recovery, passes(2, rep))


def casualty(harms: Numbers) -> float:
    """The chance of being out of the fight or dead, given the chance of each `Harm`."""
    return float(harms[Harm.OUT :].sum())


def faces_that_hit(ruleset: ChainReactionRuleset, rep: int, conditions: Sequence[str]) -> int:
    """How many faces of a die hit a target. `conditions` are the rows of `to_hit` that apply."""
    needed = max(getattr(ruleset.base.to_hit, name) for name in ("plain", *conditions))
    return sum(rep + face >= needed for face in range(1, 7))


def worst_of(dice: int, hit: float, harms: Numbers) -> Numbers:
    """The chance that a whole burst misses, and then that each `Harm` is its worst result.

    `hit` is one die's chance to hit, and `harms` the chance of each `Harm` from one hit.
    """
    one_die = np.concatenate(([1 - hit], hit * harms))
    no_worse_than = np.cumsum(one_die) ** dice
    return np.asarray(np.diff(no_worse_than, prepend=0.0))
