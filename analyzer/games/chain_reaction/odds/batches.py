"""Rules rolled a crowd of trials at a time.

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
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Ending, Harm, Landing, numbered
from analyzer.games.chain_reaction.odds.exact_melee import impact_of_blow
from analyzer.games.chain_reaction.odds.trial import Trial
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts


@dataclass(frozen=True)
class Victim:
    rep: int
    impact: int
    dazzled: bool
    reached: Sequence[bool]  # by each of `exact.LANDINGS`


class Roller:
    """Each method rolls fresh dice for so many trials, and counts the trials by what came up."""

    def __init__(self, rules: ChainReactionRuleset, seed: int, threads: int | None) -> None:
        self.rules, self._threads = rules, threads
        self._seeds = (seed_for(seed, n) for n in itertools.count())

    def faces(self, trials: int) -> Counts:
        from analyzer.dice.sampling import rolled_counts

        return rolled_counts(Throw(1, 6), range(1, 7), trials, next(self._seeds), self._threads)

    def passes(self, trials: int, dice: int, at_most: int, against: int = 0) -> Counts:
        """By the dice that pass, less those of `against` that do."""
        from analyzer.dice.sampling import rolled_counts

        lead, theirs = (Throw(count, 6, counted=Test("<=", at_most)) for count in (dice, against))
        roll = call("+", lead, call("-", theirs)) if against else lead
        leads = range(-against, dice + 1)
        return rolled_counts(roll, leads, trials, next(self._seeds), self._threads)

    def rep_test(self, trials: int, dice: int, rep: int) -> list[int]:
        """Outside melee, at most two passes count."""
        none, one, *more = self.passes(trials, dice, rep).tolist()
        return [none, one, sum(more)]


class BatchedTrial(Trial):
    """A trial whose `kernel` names one of the rules here."""

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        rules: dict[str, Callable[..., Counts]] = {"melee": melee, "burst": burst, "blast": blast}
        roller = Roller(self.ruleset, seed_for(seed, self.kernel, self.case), threads)
        return rules[self.kernel](roller, trials, *self.case)


def melee(roller: Roller, trials: int, a: int, b: int) -> Counts:
    """One activation: each `Ending` in a's favour, and then in b's."""
    table, tally = roller.rules.tables.melee, np.zeros((2, len(Ending)), np.int64)
    going = Counter({(a, b): trials})
    while going:
        a, b = max(going)  # dice are only lost, so no other crowd can still join this one
        leads = roller.passes(going.pop((a, b)), a, table.passes_on, against=b)
        for lead, count in enumerate(leads.tolist(), start=-b):
            winner, left = int(lead < 0), (a - (lead < 0), b - (lead > 0))
            if abs(lead) >= table.decisive:
                ending = Ending.KILLING if abs(lead) >= table.killing else Ending.DECISIVE
                tally[winner, ending] += count
            elif lead == 0:
                tally[winner, Ending.PAUSE] += count
            elif 0 in left:
                tally[winner, Ending.WINS_LAST_DIE] += count
            elif count:
                going[left] += count
    return tally.ravel()


class MeleeBlow(Trial):
    """One activation: whether b is left standing, or is felled.

    The `case` is the dice of a and of b, a's Impact and b's Rep.
    """

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        rules, (a, b, impact, rep) = self.ruleset, cast(tuple[int, ...], self.case)
        endings = _endings(replace(self, case=(a, b)), trials, seed, threads)
        roller = Roller(rules, seed_for(seed, self.kernel, self.case), threads)
        felled = endings[Ending.WINS_LAST_DIE]
        for ending in (Ending.DECISIVE, Ending.KILLING):
            dealt = impact_of_blow(rules.tables.melee, impact, ending == Ending.KILLING)
            felled += _felled(roller, endings[ending], dealt, rep)
        return np.array([trials - felled, felled])


@functools.lru_cache(maxsize=64)
def _endings(pair: Trial, trials: int, seed: int, threads: int | None) -> tuple[int, ...]:
    """Pairs that have the same dice share one tally of their rounds."""
    roller = Roller(pair.ruleset, seed_for(seed, pair.kernel, pair.case), threads)
    return tuple(melee(roller, trials, *cast(tuple[int, int], pair.case)).tolist())


def burst(roller: Roller, trials: int, dice: int, hitting: int, impact: int, rep: int) -> Counts:
    """By its casualty results on one figure. So many faces of each die are `hitting`."""
    by_hits, tally = roller.passes(trials, dice, hitting), np.zeros(dice + 1, np.int64)
    # Those with the most hits start to roll for damage, and the others join as their turn comes.
    for hits in range(dice, 0, -1):
        tally[0] += by_hits[hits]
        felled = np.array([_felled(roller, count, impact, rep) for count in tally.tolist()])
        tally += np.roll(felled, 1) - felled
    tally[0] += by_hits[0]
    return tally


def blast(
    roller: Roller, trials: int, rep: int, rolled: bool, flash: bool, victims: Sequence[Victim]
) -> Counts:
    """For each victim, its hits and then its casualties."""
    landings, tally = _throws(roller, trials, rep, rolled), []
    for victim in victims:
        caught = landings * np.reshape(victim.reached, landings.shape)
        _, ducked = roller.passes(int(caught[Landing.IN_HAND].sum()), 1, victim.rep)
        hits = int(caught.sum() - ducked)
        if flash:
            tally += [hits, _flashed(roller, hits, victim)]
        else:
            tally += [hits, _felled(roller, hits, victim.impact, victim.rep)]
    return np.array(tally)


def _throws(roller: Roller, trials: int, rep: int, rolled: bool) -> Counts:
    """By `Landing`, and by inches from the aim point."""
    table, landings = roller.rules.tables.throw, np.zeros((len(Landing), 7), np.int64)
    none, one, two = roller.rep_test(trials, table.rolled_dice if rolled else table.dice, rep)
    landings[Landing.IN_HAND, 0], landings[Landing.ON_TARGET, 0] = none, two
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
    none, one, two = roller.rep_test(hits, 2, victim.rep)
    if victim.dazzled and roller.rules.reading("night-vision") == "twice":  # the worse counts
        after_one, after_two = (roller.rep_test(n, 2, victim.rep) for n in (one, two))
        none, two = none + after_one[0] + after_two[0], after_two[2]
        one = hits - none - two
    elif victim.dazzled:
        none, one, two = none + one, two, 0
    return _casualties(roller.rules.tables.flashbang.results, (none, one, two))


def _casualties(results: Sequence[str], by_passes: Sequence[int]) -> int:
    pairs = zip(results, by_passes, strict=True)
    return sum(count for result, count in pairs if numbered(Harm, result) >= Harm.OUT)
