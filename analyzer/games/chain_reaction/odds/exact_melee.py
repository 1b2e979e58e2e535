"""Melee solved as a Markov chain. A state is the lone figure's dice and its opponents', sorted."""

import functools
import itertools
import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.tables import Melee
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Ending
from analyzer.games.chain_reaction.odds import exact
from analyzer.skirmish.matchups import Numbers

FIGHT_OUTCOMES = ("a-wins", "b-wins", "both-down", "a-retreats", "b-retreats")
_MOST_WORK = 3_000_000  # a few seconds

Dice = tuple[int, ...]
State = tuple[int, Dice]


@dataclass(frozen=True)
class Combatant:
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
    return impact + table.killing_impact * (killing and impact != NO_EFFECT)


@functools.lru_cache(maxsize=8192)
def activation(table: Melee, a: int, b: int) -> Numbers:
    """Each `Ending` in a's favour, and then in b's."""
    chances = np.zeros(2 * len(Ending))
    if not (a and b):
        chances[Ending.WINS_LAST_DIE + len(Ending) * (a == 0)] = 1
        return chances
    passes_a, passes_b = (exact.binomial(dice, table.passes_on / 6) for dice in (a, b))
    for lead, chance in enumerate(np.convolve(passes_a, passes_b[::-1]), start=-b):
        if abs(lead) >= table.decisive:
            ending = Ending.KILLING if abs(lead) >= table.killing else Ending.DECISIVE
            chances[ending + len(Ending) * (lead < 0)] += chance
        elif lead:
            chances += chance * activation(table, a - (lead < 0), b - (lead > 0))
        else:
            chances[Ending.PAUSE] += chance
    return chances


class Fight:
    """One figure, a, against some alike, b."""

    def __init__(
        self, ruleset: ChainReactionRuleset, a: Combatant, b: Combatant, opponents: int
    ) -> None:
        self._ruleset, self._table, self._sides = ruleset, ruleset.tables.melee, (a, b)
        lone, each = pools(self._table, a, b, opponents)
        self._start = (lone, (each,) * opponents)
        self._work = lone**2 * math.comb(2 * each + opponents, opponents) * 5**opponents
        self._fells = functools.cache(self._fell_chance)
        self._pair = functools.cache(self._pair_results)
        self._rounds = functools.cache(self._rounds_from)
        self._after_roll = functools.cache(self._outcomes_from)

    def first_activation(self) -> float:
        """The chance that every b is down after it."""
        return sum(p for (_, others), p in self._activation(self._start).items() if not others)

    def to_the_end(self) -> Numbers | None:
        """Each of `FIGHT_OUTCOMES`, unless the chain is too big to solve."""
        if self._work > _MOST_WORK:
            return None
        ends = self._activation(self._start).items()
        return sum((p * self._after_roll(state) for state, p in ends), np.zeros(5))

    def _fell_chance(self, lead: int) -> float:
        """Of a blow that b wins by `lead`, or a if it is negative."""
        loser, winner = self._sides if lead > 0 else self._sides[::-1]
        impact = impact_of_blow(self._table, winner.impact, abs(lead) >= self._table.killing)
        return exact.casualty(exact.damage(self._ruleset, impact, loser.rep))

    def _pair_results(self, passed: int, dice: int) -> list[tuple[tuple[int, int, bool], float]]:
        """One b against a's roll: the dice that a loses, b's dice, and whether they go on."""
        results: dict[tuple[int, int, bool], float] = defaultdict(float)
        for own, chance in enumerate(exact.binomial(dice, self._table.passes_on / 6).tolist()):
            lead = own - passed
            if abs(lead) >= self._table.decisive:
                felled = (self._start[0], dice, False) if lead > 0 else (0, 0, False)
                results[felled] += chance * self._fells(lead)
                results[0, dice, False] += chance * (1 - self._fells(lead))
            else:
                results[int(lead > 0), dice - (lead < 0), lead != 0] += chance
        return list(results.items())

    def _rounds_from(self, lone: int, going: Dice) -> dict[State, float]:
        if lone == 0 or not going:
            return {(lone, going): 1.0}
        steps: dict[tuple[int, Dice, Dice], float] = defaultdict(float)
        for passed, chance in enumerate(exact.binomial(lone, self._table.passes_on / 6).tolist()):
            for pairs in itertools.product(*(self._pair(passed, dice) for dice in going)):
                left = max(lone - sum(result[0] for result, _ in pairs), 0)
                on = tuple(sorted(dice for (_, dice, goes), _ in pairs if dice and goes))
                paused = tuple(sorted(dice for (_, dice, goes), _ in pairs if dice and not goes))
                steps[left, on, paused] += chance * math.prod(p for _, p in pairs)
        ends: dict[State, float] = defaultdict(float)
        for (left, on, paused), chance in steps.items():
            for (last, others), p in self._rounds(left, on).items():
                ends[last, tuple(sorted(others + paused))] += chance * p
        return ends

    def _activation(self, state: State) -> dict[State, float]:
        return self._rounds(*state)

    def _outcomes_from(self, state: State) -> Numbers:
        """From just before an activation roll. Dice are only ever lost, so this ends."""
        (lone, others), ends = state, np.eye(len(FIGHT_OUTCOMES))
        if not (lone and others):
            return np.asarray(ends[0 if lone else 1 if others else 2])
        a, b = self._sides
        faces = itertools.permutations(range(1, 7), 2)
        idle, once, twice = (
            np.bincount([(x <= a.rep) + (y <= b.rep) for x, y in faces], None, 3) / 36
        )
        moves: dict[State, float] = defaultdict(float, {state: idle})
        for middle, p in self._activation(state).items():
            moves[middle] += once * p
            for end, q in self._activation(middle).items():
                moves[end] += twice * p * q
        total, staying = np.zeros(len(ends)), tuple(dice for dice in others if dice >= lone)
        if lone < max(others) or not staying:
            total += ends[3 if staying else 4] / 6
        else:
            moves[lone, staying] += 1 / 6
        again = moves.pop(state)
        for end, p in moves.items():
            total += p * self._after_roll(end)
        return total / (1 - again)
