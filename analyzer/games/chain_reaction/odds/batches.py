"""Rules that are rolled for a whole batch of trials at a time.

Trials that have come to the same point of a rule need the same dice next. So they roll together,
in vector lanes, and only their number is kept. Every die of every trial is still rolled.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from analyzer.dice.expressions import Test, Throw, call
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import (
    NO_EFFECT,
    SCATTER_LENGTHS,
    Ending,
    Harm,
    Landing,
    numbered,
)
from analyzer.games.chain_reaction.odds.exact_melee import impact_of_blow, kind_of_blow
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts


@dataclass(frozen=True)
class Victim:
    """A figure that a blast may catch."""

    rep: int
    impact: int  # of the blast, against its armour
    dazzled: bool  # a flash has a double effect on it
    reached: Sequence[bool]  # by each of `exact.LANDINGS`


class Roller:
    """Each method rolls fresh dice for so many trials, and counts the trials by what came up."""

    def __init__(self, rules: ChainReactionRuleset, seed: int, threads: int | None) -> None:
        self.rules = rules
        self._threads = threads
        self._seeds = (seed_for(seed, n) for n in itertools.count())

    def faces(self, trials: int) -> Counts:
        """Roll a d6 in each trial, and count the trials that show each face."""
        from analyzer.dice.sampling import rolled_counts

        return rolled_counts(Throw(1, 6), range(1, 7), trials, next(self._seeds), self._threads)

    def passes(self, trials: int, dice: int, at_most: int, against: int = 0) -> Counts:
        """Count the trials by how many of `dice` show `at_most` or less.

        The passes of `against` more dice are taken off, so the counts start from `-against`.
        """
        from analyzer.dice.sampling import rolled_counts

        test = Test("<=", at_most)
        passes = Throw(dice, 6, counted=test)
        opposing_passes = Throw(against, 6, counted=test)
        roll = call("+", passes, call("-", opposing_passes)) if against else passes
        leads = range(-against, dice + 1)
        return rolled_counts(roll, leads, trials, next(self._seeds), self._threads)

    def rep_test(self, trials: int, dice: int, rep: int) -> list[int]:
        """Count the trials in which none, one, and two or more dice pass against a Rep."""
        none, one, *more = self.passes(trials, dice, rep).tolist()
        return [none, one, sum(more)]


class BatchedTrial(Trial):
    """A trial that is rolled by the function of this module that its `kernel` names."""

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        rules: dict[str, Callable[..., Counts]] = {"melee": melee, "burst": burst, "blast": blast}
        roller = Roller(self.ruleset, seed_for(seed, self.kernel, self.case), threads)
        return rules[self.kernel](roller, trials, *self.case)


def melee(roller: Roller, trials: int, a: int, b: int) -> Counts:
    """Fight one activation with a and b dice. Counts each `Ending` for a, and then for b."""
    table = roller.rules.tables.melee
    tally = np.zeros((2, len(Ending)), np.int64)
    for_a, for_b = tally
    fighting = Counter({(a, b): trials})  # the trials that go on, by the dice that are left
    while fighting:
        a, b = max(fighting)  # dice are only lost, so no other batch can still join this one
        leads = roller.passes(fighting.pop((a, b)), a, table.passes_on, against=b)
        for lead, count in enumerate(leads.tolist(), start=-b):
            if count == 0:
                continue
            if lead == 0:
                for_a[Ending.PAUSE] += count
                continue
            if lead > 0:
                for_winner, dice_left = for_a, (a, b - 1)
            else:
                for_winner, dice_left = for_b, (a - 1, b)
            if abs(lead) >= table.decisive:
                for_winner[kind_of_blow(table, abs(lead))] += count
            elif 0 in dice_left:
                for_winner[Ending.WINS_LAST_DIE] += count
            else:
                fighting[dice_left] += count
    return tally.ravel()


class MeleeBlow(Trial):
    """One activation of melee, counted by whether b is left standing or is felled.

    The `case` is the dice of a and of b, a's Impact and b's Rep.
    """

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        rules = self.ruleset
        a, b, impact, rep = cast(tuple[int, ...], self.case)
        endings = _endings(replace(self, case=(a, b)), trials, seed, threads)
        roller = Roller(rules, seed_for(seed, self.kernel, self.case), threads)
        felled = endings[Ending.WINS_LAST_DIE]
        for ending in (Ending.DECISIVE, Ending.KILLING):
            dealt = impact_of_blow(rules.tables.melee, impact, ending == Ending.KILLING)
            felled += _felled(roller, endings[ending], dealt, rep)
        return np.array([trials - felled, felled])


@functools.lru_cache(maxsize=64)
def _endings(pair: Trial, trials: int, seed: int, threads: int | None) -> tuple[int, ...]:
    """The counts of `melee` for a pair. They are cached, for all pairs with the same dice."""
    roller = Roller(pair.ruleset, seed_for(seed, pair.kernel, pair.case), threads)
    return tuple(melee(roller, trials, *cast(tuple[int, int], pair.case)).tolist())


def burst(roller: Roller, trials: int, dice: int, hitting: int, impact: int, rep: int) -> Counts:
    """Fire a burst at one figure, and count the trials by their casualty results, from 0.

    `hitting` is how many faces of a die hit, and `rep` is the target's.
    """
    by_hits = roller.passes(trials, dice, hitting)
    tally = np.zeros(dice + 1, np.int64)
    # The trials with the most hits start to roll for damage, and the others join in turn.
    for hits in range(dice, 0, -1):
        tally[0] += by_hits[hits]
        felled = np.array([_felled(roller, count, impact, rep) for count in tally.tolist()])
        tally -= felled
        tally[1:] += felled[:-1]  # these trials now have one more casualty result
    tally[0] += by_hits[0]
    return tally


def blast(
    roller: Roller, trials: int, rep: int, rolled: bool, flash: bool, victims: Sequence[Victim]
) -> Counts:
    """Throw a grenade with this Rep. Counts, for each victim, its hits and then its casualties."""
    landings = _throws(roller, trials, rep, rolled)
    tally = []
    for victim in victims:
        caught = np.where(np.reshape(victim.reached, landings.shape), landings, 0)
        _, dodged = roller.passes(int(caught[Landing.IN_HAND].sum()), 1, victim.rep)
        hits = int(caught.sum() - dodged)
        if flash:
            tally += [hits, _flashed(roller, hits, victim)]
        else:
            tally += [hits, _felled(roller, hits, victim.impact, victim.rep)]
    return np.array(tally)


def _throws(roller: Roller, trials: int, rep: int, rolled: bool) -> Counts:
    """Count throws by their `Landing`, and by their inches from the aim point."""
    table = roller.rules.tables.throw
    dice = table.rolled_dice if rolled else table.dice
    none, one, two = roller.rep_test(trials, dice, rep)
    landings = np.zeros((len(Landing), SCATTER_LENGTHS), np.int64)
    landings[Landing.IN_HAND, 0] = none
    landings[Landing.ON_TARGET, 0] = two
    for direction, astray in zip(table.directions, roller.faces(one).tolist(), strict=True):
        np.add.at(landings[numbered(Landing, direction)], table.distances, roller.faces(astray))
    return landings


def _felled(roller: Roller, hits: int, impact: int, rep: int) -> int:
    """How many of the hits make a casualty of a figure of this Rep."""
    if impact == NO_EFFECT or not hits:
        return 0
    table = roller.rules.base.damage
    felled = int(roller.faces(hits)[: max(impact, table.dead_on)].sum())
    if roller.rules.reading("damage") == "knockdown":
        return felled
    return felled + _casualties(table.recovery, roller.rep_test(hits - felled, 2, rep))


def _flashed(roller: Roller, hits: int, victim: Victim) -> int:
    """How many of a flash's hits make a casualty of the victim."""
    none, one, two = roller.rep_test(hits, 2, victim.rep)
    if victim.dazzled and roller.rules.reading("night-vision") == "twice":  # the worse counts
        after_one = roller.rep_test(one, 2, victim.rep)
        after_two = roller.rep_test(two, 2, victim.rep)
        none += after_one[0] + after_two[0]
        two = after_two[2]
        one = hits - none - two
    elif victim.dazzled:  # one pass is lost
        none, one, two = none + one, two, 0
    return _casualties(roller.rules.tables.flashbang.results, (none, one, two))


def _casualties(results: Sequence[str], by_passes: Sequence[int]) -> int:
    """How many trials end out or dead, given a table's results and the trials on each row."""
    pairs = zip(results, by_passes, strict=True)
    return sum(count for result, count in pairs if numbered(Harm, result) >= Harm.OUT)
