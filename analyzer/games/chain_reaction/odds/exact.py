"""The true chances of the one-roll rules, by counting. Nothing here is shared with the kernels."""

import math
from collections.abc import Sequence

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Harm, Landing, numbered
from analyzer.skirmish.matchups import Numbers

# Every way for a throw to end. Most of the distances go unused.
LANDINGS = [(landing, distance) for landing in Landing for distance in range(7)]


def binomial(dice: int, chance: float) -> Numbers:
    ways = (math.comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1))
    return np.array(list(ways))


def at_most(face: int) -> float:
    return min(max(face, 0), 6) / 6


def _capped(passes: Numbers) -> Numbers:
    return np.array([passes[0], passes[1], passes[2:].sum()])


def passes(dice: int, rep: int) -> Numbers:
    return _capped(binomial(dice, at_most(rep)))


def _looked_up(results: Sequence[str], chances: Numbers) -> Numbers:
    return np.bincount([numbered(Harm, word) for word in results], chances, len(Harm)).astype(float)


def fast_move(ruleset: ChainReactionRuleset, rep: int) -> Numbers:
    """By inches, from 0."""
    shortest = rep + ruleset.tables.fast_move.base - 5
    return np.concatenate((np.zeros(shortest), np.convolve(np.ones(6), np.ones(6)) / 36))


def flash(ruleset: ChainReactionRuleset, rep: int, dazzled: bool) -> Numbers:
    none, one, two = chances = passes(2, rep)
    if dazzled and ruleset.reading("night-vision") == "twice":
        chances = np.array([none * (2 - none), one * (one + 2 * two), two**2])
    elif dazzled:
        chances = np.array([none + one, two, 0])
    return _looked_up(ruleset.tables.flashbang.results, chances)


def throw(ruleset: ChainReactionRuleset, rep: int, rolled: bool) -> Numbers:
    """For each of `LANDINGS`."""
    table = ruleset.tables.throw
    none, one, two = passes(table.rolled_dice if rolled else table.dice, rep)
    chances = np.zeros((len(Landing), 7))
    chances[Landing.IN_HAND, 0], chances[Landing.ON_TARGET, 0] = none, two
    for direction in table.directions:
        for distance in table.distances:
            chances[numbered(Landing, direction), distance] += one / 36
    return chances.ravel()


def wounded(ruleset: ChainReactionRuleset, rep: int, equipment: bool, medic: int) -> Numbers:
    table = ruleset.tables.wounded
    own = binomial(table.dice + table.equipment_dice * equipment, at_most(rep))
    return _looked_up(table.results, _capped(np.convolve(own, binomial(1, at_most(medic)))))


def damage(ruleset: ChainReactionRuleset, impact: int, rep: int) -> Numbers:
    """For each `Harm`."""
    table, chances = ruleset.base.damage, np.zeros(len(Harm))
    if impact == NO_EFFECT:
        chances[Harm.UNAFFECTED] = 1
        return chances
    felled = max(impact, table.dead_on)
    chances[Harm.DEAD] = at_most(table.dead_on)
    chances[Harm.OUT] = at_most(felled) - at_most(table.dead_on)
    if ruleset.reading("damage") == "knockdown":
        chances[Harm.KNOCKED_DOWN] = at_most(6 - felled)
        return chances
    return chances + at_most(6 - felled) * _looked_up(table.recovery, passes(2, rep))


def casualty(harms: Numbers) -> float:
    return float(harms[Harm.OUT :].sum())


def faces_that_hit(ruleset: ChainReactionRuleset, rep: int, conditions: Sequence[str]) -> int:
    """Of one die, at a target of which each of `conditions` is true."""
    needed = max(getattr(ruleset.base.to_hit, name) for name in ("plain", *conditions))
    return sum(rep + face >= needed for face in range(1, 7))


def worst_of(dice: int, hit: float, harms: Numbers) -> Numbers:
    """A clean miss, and then the worst `Harm` of a burst."""
    each = np.concatenate(([1 - hit], hit * harms))
    return np.asarray(np.diff(np.cumsum(each) ** dice, prepend=0.0))
