"""Melee solved as a Markov chain. A state is the lone figure's dice and its opponents', sorted."""

import functools
import itertools
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.tables import Melee
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Ending, FightOutcome
from analyzer.games.chain_reaction.odds import exact
from analyzer.skirmish.matchups import Numbers

_MOST_WORK = 3_000_000  # the size of a chain that takes a few seconds to solve
_DOUBLES = 1 / 6  # the chance that an activation roll is doubles

Dice = tuple[int, ...]  # of each opponent that is still fighting, sorted
State = tuple[int, Dice]  # the lone figure's dice, and its opponents'


class _PairResult(NamedTuple):
    """What one round does to the lone figure, a, and one opponent, b."""

    a_loses: int  # dice
    b_has: int  # dice left
    fights_on: bool  # the pair has another round in this activation


@dataclass(frozen=True)
class Combatant:
    """A figure in a melee."""

    rep: int
    impact: int  # against the other side's armour
    mounted: bool = False
    prone: bool = False


def pools(table: Melee, a: Combatant, b: Combatant, opponents: int) -> tuple[int, int]:
    """The dice of the lone figure a, and of each of its opponents b."""
    lead = _score(table, a) - _score(table, b)
    if opponents > 1:
        lead += table.outnumbered
    return pools_at_lead(table, lead)


def pools_at_lead(table: Melee, lead: int) -> tuple[int, int]:
    """The dice of a and of b, when a's score is higher by `lead`, which may be negative."""
    return table.base_dice + max(lead, 0), table.base_dice + max(-lead, 0)


def _score(table: Melee, fighter: Combatant) -> int:
    score = fighter.rep + max(fighter.impact, 0)
    if fighter.mounted:
        score += table.mounted
    if fighter.prone:
        score += table.prone
    return score


def impact_of_blow(table: Melee, impact: int, killing: bool) -> int:
    """The Impact of a decisive or killing blow, with a weapon of this Impact."""
    if killing and impact != NO_EFFECT:
        return impact + table.killing_impact
    return impact


@functools.lru_cache(maxsize=8192)
def activation(table: Melee, a: int, b: int) -> Numbers:
    """The chance of each `Ending` in a's favour, and then in b's, for pools of a and b dice."""
    chances = np.zeros(2 * len(Ending))
    for_a, for_b = chances.reshape(2, len(Ending))  # views of its halves
    if a == 0:
        for_b[Ending.WINS_LAST_DIE] = 1
        return chances
    if b == 0:
        for_a[Ending.WINS_LAST_DIE] = 1
        return chances
    passes_a = exact.binomial(a, table.passes_on / 6)
    passes_b = exact.binomial(b, table.passes_on / 6)
    for lead, chance in enumerate(np.convolve(passes_a, passes_b[::-1]), start=-b):
        if lead >= table.decisive:
            for_a[kind_of_blow(table, lead)] += chance
        elif -lead >= table.decisive:
            for_b[kind_of_blow(table, -lead)] += chance
        elif lead > 0:
            chances += chance * activation(table, a, b - 1)
        elif lead < 0:
            chances += chance * activation(table, a - 1, b)
        else:
            for_a[Ending.PAUSE] += chance
    return chances


def kind_of_blow(table: Melee, margin: int) -> Ending:
    """The blow that is landed by winning a round by a margin that is at least decisive."""
    if margin >= table.killing:
        return Ending.KILLING
    return Ending.DECISIVE


class Fight:
    """A melee of one figure, a, against one or more that are alike, b."""

    def __init__(
        self, ruleset: ChainReactionRuleset, a: Combatant, b: Combatant, opponents: int
    ) -> None:
        self._ruleset = ruleset
        self._table = ruleset.tables.melee
        self._a, self._b = a, b
        self._a_dice, b_dice = pools(self._table, a, b, opponents)
        self._start = (self._a_dice, (b_dice,) * opponents)
        self._work = self._a_dice**2 * math.comb(2 * b_dice + opponents, opponents) * 5**opponents
        # The caches belong to this fight, so that they are freed with it.
        self._cached_fell_chance = functools.cache(self._fell_chance)
        self._cached_pair_results = functools.cache(self._pair_results)
        self._cached_activation = functools.cache(self._activation)
        self._cached_outcomes = functools.cache(self._outcomes)

    def first_activation(self) -> float:
        """The chance that every b is down after the first activation."""
        ends = self._cached_activation(self._start)
        return sum(chance for (_, opponents), chance in ends.items() if not opponents)

    def to_the_end(self) -> Numbers | None:
        """The chance of each `FightOutcome`, or None if the chain is too big to solve."""
        if self._work > _MOST_WORK:
            return None
        outcomes = np.zeros(len(FightOutcome))
        for state, chance in self._cached_activation(self._start).items():
            outcomes += chance * self._cached_outcomes(state)
        return outcomes

    def _fell_chance(self, lead: int) -> float:
        """The chance that a blow fells the loser. b won by `lead`, or a did if it is negative."""
        if lead > 0:
            winner, loser = self._b, self._a
        else:
            winner, loser = self._a, self._b
        impact = impact_of_blow(self._table, winner.impact, abs(lead) >= self._table.killing)
        return exact.casualty(exact.damage(self._ruleset, impact, loser.rep))

    def _pass_chances(self, dice: int) -> list[float]:
        """The chance of each number of passes, from 0."""
        return list(exact.binomial(dice, self._table.passes_on / 6).tolist())

    def _pair_results(self, a_passes: int, b_dice: int) -> list[tuple[_PairResult, float]]:
        """Each result of one b's roll against a's passes, with its chance."""
        results: dict[_PairResult, float] = defaultdict(float)
        pause = _PairResult(0, b_dice, False)
        for b_passes, chance in enumerate(self._pass_chances(b_dice)):
            lead = b_passes - a_passes
            if abs(lead) >= self._table.decisive:
                if lead > 0:  # a figure that is felled loses all its dice
                    felled = _PairResult(self._a_dice, b_dice, False)
                else:
                    felled = _PairResult(0, 0, False)
                fells = self._cached_fell_chance(lead)
                results[felled] += chance * fells
                results[pause] += chance * (1 - fells)
            elif lead > 0:
                results[_PairResult(1, b_dice, True)] += chance
            elif lead < 0:
                results[_PairResult(0, b_dice - 1, True)] += chance
            else:
                results[pause] += chance
        return list(results.items())

    def _round(self, state: State) -> dict[tuple[State, Dice], float]:
        """The chance of each end of one round: those that fight on, and the b that have paused."""
        a_dice, opponents = state
        ends: dict[tuple[State, Dice], float] = defaultdict(float)
        for a_passes, chance in enumerate(self._pass_chances(a_dice)):
            by_opponent = [self._cached_pair_results(a_passes, dice) for dice in opponents]
            for combination in itertools.product(*by_opponent):
                results, chances = zip(*combination, strict=True)
                a_left = max(a_dice - sum(result.a_loses for result in results), 0)
                standing = [result for result in results if result.b_has > 0]
                fighting = sorted(result.b_has for result in standing if result.fights_on)
                paused = sorted(result.b_has for result in standing if not result.fights_on)
                ends[(a_left, tuple(fighting)), tuple(paused)] += chance * math.prod(chances)
        return ends

    def _activation(self, state: State) -> dict[State, float]:
        """The chance of each state once rounds have been fought until every pair has paused."""
        a_dice, opponents = state
        if a_dice == 0 or not opponents:
            return {state: 1.0}
        ends: dict[State, float] = defaultdict(float)
        for (fighting, paused), chance in self._round(state).items():
            for (a_left, b_left), later_chance in self._cached_activation(fighting).items():
                ends[a_left, tuple(sorted(b_left + paused))] += chance * later_chance
        return ends

    def _after_activations(self, state: State) -> dict[State, float]:
        """The chance that an activation roll is not doubles and that its turn ends in each state.

        The melee is fought once for each side that the roll activates.
        """
        rolls = itertools.permutations(range(1, 7), 2)
        active_sides = [sum((a <= self._a.rep, b <= self._b.rep)) for a, b in rolls]
        idle, once, twice = np.bincount(active_sides, minlength=3) / 36
        ends: dict[State, float] = defaultdict(float, {state: idle})
        for middle, first_chance in self._cached_activation(state).items():
            ends[middle] += once * first_chance
            for end, second_chance in self._cached_activation(middle).items():
                ends[end] += twice * first_chance * second_chance
        return ends

    def _outcomes(self, state: State) -> Numbers:
        """The chance of each `FightOutcome`, from a state just before an activation roll."""
        a_dice, opponents = state
        outcomes = np.zeros(len(FightOutcome))
        if a_dice == 0 or not opponents:
            outcomes[_result_of(state)] = 1
            return outcomes
        next_states = self._after_activations(state)
        # On doubles, each figure that has fewer dice than a foe retreats.
        staying = tuple(dice for dice in opponents if dice >= a_dice)
        if a_dice < max(opponents):
            outcomes[FightOutcome.A_RETREATS] += _DOUBLES
        elif not staying:
            outcomes[FightOutcome.B_RETREATS] += _DOUBLES
        else:
            next_states[a_dice, staying] += _DOUBLES
        # A turn that changes nothing is divided out. Any other loses dice, so the recursion ends.
        unchanged = next_states.pop(state)
        for next_state, chance in next_states.items():
            outcomes += chance * self._cached_outcomes(next_state)
        return outcomes / (1 - unchanged)


def _result_of(state: State) -> FightOutcome:
    """Who has won, in a state where at least one side is down."""
    a_dice, opponents = state
    if a_dice > 0:
        return FightOutcome.A_WINS
    if opponents:
        return FightOutcome.B_WINS
    return FightOutcome.BOTH_DOWN
