"""What every game's `lookahead` shares: how a rollout is scored, and how an option is picked.

A game lists its options, with the skilled one first, and says how to play one out in a sandbox.
"""

import math
from collections.abc import Callable
from typing import Annotated, TypeVar

import numpy as np

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.dice.stream import branch

AnyBattle = TypeVar("AnyBattle", bound=Record)

MOST_OPTIONS = 48
_MARGIN = 0.5  # the part of a rollout's result that is the lead in losses, and not who won
_WON = 0.7  # only a win gives a result above this
_SETTLED = 16  # rollouts that, if all won, leave nothing to look for


class Rival(Record):
    """An option, and how its rollouts have gone against those of the skilled one."""

    option: int
    gain: float  # summed
    squares: float


class Contest(Record):
    count: int  # of rivals still in
    rivals: Annotated[Many[Rival], MOST_OPTIONS]


@inlined
def result_of(side: int, winner: int, lead: float) -> float:
    """From 0 to 1. `winner` is negative for a draw; `lead` is how much smaller a share it lost."""
    score = 0.5 if winner < 0 else 1.0 if winner == side else 0.0
    return (1 - _MARGIN) * score + _MARGIN * (1 + lead) / 2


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

        `rollouts` are shared out in each round. `dice` must owe nothing to the battle's seed.
        """
        if options <= 1:
            return 0, 0.0
        for n in range(_SETTLED):
            if roll_out(battle, sandbox, 0, branch(dice, -2 - n)) < _WON:
                break
        else:
            return 0, 0.0
        _enter(contest, options)
        played, best = 0, contest.rivals[0]
        # Each round gives all the same dice, and drops the worse half. The skilled one stays in.
        while contest.count > 0:
            more = max(rollouts // (contest.count + 1), 1)
            for n in range(played, played + more):
                usual = roll_out(battle, sandbox, 0, branch(dice, n))
                for k in range(contest.count):
                    rival = contest.rivals[k]
                    gain = roll_out(battle, sandbox, rival.option, branch(dice, n)) - usual
                    rival.gain += gain
                    rival.squares += gain * gain
            played += more
            _drop_worse_half(contest)
        if best.gain > math.sqrt(best.squares):  # by about a standard error
            return best.option, best.gain / played
        return 0, 0.0

    return pick


@inlined
def _enter(contest: Contest, options: int) -> None:
    contest.count = options - 1
    for k in range(contest.count):
        rival = contest.rivals[k]
        rival.option, rival.gain, rival.squares = k + 1, 0.0, 0.0


@inlined
def _drop_worse_half(contest: Contest) -> None:
    """The last of all is dropped too, but is left in the first place."""
    rivals = contest.rivals
    for _ in range((contest.count + 1) // 2):
        worst = 0
        for k in range(1, contest.count):
            worst = k if rivals[k].gain <= rivals[worst].gain else worst
        contest.count -= 1
        rivals[worst] = rivals[contest.count]
