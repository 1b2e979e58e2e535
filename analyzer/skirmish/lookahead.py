"""What every game's `lookahead` shares: how a rollout is scored, and how an option is picked.

A game lists its options, with the skilled one first, and says how to play one out in a sandbox.
"""

import math
from collections.abc import Callable
from typing import Annotated, TypeVar

import numpy as np

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.dice.stream import derive_seed

AnyBattle = TypeVar("AnyBattle", bound=Record)

MOST_OPTIONS = 48
_SKILLED_OPTION = 0
_LEAD_WEIGHT = 0.5  # the part of a rollout's result that is the lead in losses, and not who won
_WON = 0.7  # only a win gives a result above this
_WINS_TO_SKIP = 16  # if the skilled option wins this many rollouts in a row, no other is tried


class Rival(Record):
    """An option, and how its rollouts have gone against those of the skilled option."""

    option: int
    gain: float  # the sum of its results less the skilled option's, on the same dice
    squares: float  # the sum of the squares of those differences


class Contest(Record):
    """The options that are still being compared with the skilled one."""

    count: int
    rivals: Annotated[Many[Rival], MOST_OPTIONS]


@inlined
def result_of(side: int, winner: int, lead: float) -> float:
    """Score a rollout for a side, from 0 to 1.

    `winner` is negative for a draw. `lead` is the share of its points that the enemy lost, less
    the share that this side did.
    """
    if winner < 0:
        score = 0.5
    elif winner == side:
        score = 1.0
    else:
        score = 0.0
    return (1 - _LEAD_WEIGHT) * score + _LEAD_WEIGHT * (1 + lead) / 2


def picker(
    roll_out: Callable[[AnyBattle, AnyBattle, int, np.uint64], float],
) -> Callable[[AnyBattle, AnyBattle, Contest, int, int, np.uint64], tuple[int, float]]:
    """Make a game's `pick` from its routine `roll_out(battle, sandbox, option, seed)`."""

    @routine
    def pick(
        battle: AnyBattle,
        sandbox: AnyBattle,
        contest: Contest,
        options: int,
        rollouts: int,
        dice: np.uint64,
    ) -> tuple[int, float]:
        """The option that clearly beats the skilled one, and its mean gain; or else 0 and 0.

        This is successive halving. Each round shares `rollouts` among the options that are left,
        gives them all the same dice, and drops the worse half. `options` is how many there are,
        and `dice` is the rollouts' seed, which must be independent of the battle's.
        """
        if options <= 1:
            return _SKILLED_OPTION, 0.0
        wins = 0
        # The labels of these seeds are negative, to differ from those of the rounds below.
        while roll_out(battle, sandbox, _SKILLED_OPTION, derive_seed(dice, -2 - wins)) >= _WON:
            wins += 1
            if wins == _WINS_TO_SKIP:
                return _SKILLED_OPTION, 0.0
        _start_contest(contest, options)
        played = 0
        while contest.count > 0:
            rollouts_each = max(rollouts // (contest.count + 1), 1)
            for n in range(played, played + rollouts_each):
                baseline = roll_out(battle, sandbox, _SKILLED_OPTION, derive_seed(dice, n))
                for k in range(contest.count):
                    rival = contest.rivals[k]
                    gain = roll_out(battle, sandbox, rival.option, derive_seed(dice, n)) - baseline
                    rival.gain += gain
                    rival.squares += gain * gain
            played += rollouts_each
            _drop_worse_half(contest)
        best = contest.rivals[0]
        if best.gain > math.sqrt(best.squares):  # it is ahead by about a standard error
            return best.option, best.gain / played
        return _SKILLED_OPTION, 0.0

    return pick


@inlined
def _start_contest(contest: Contest, options: int) -> None:
    """Make a rival of every option but the skilled one."""
    contest.count = options - 1
    for k in range(contest.count):
        rival = contest.rivals[k]
        rival.option = k + 1
        rival.gain = rival.squares = 0.0


@inlined
def _drop_worse_half(contest: Contest) -> None:
    """Drop half of the rivals, rounded up. The very last to go can still be read at index 0."""
    rivals = contest.rivals
    for _ in range((contest.count + 1) // 2):
        worst = 0
        for k in range(1, contest.count):
            if rivals[k].gain <= rivals[worst].gain:
                worst = k
        contest.count -= 1
        rivals[worst] = rivals[contest.count]
