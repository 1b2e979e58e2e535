"""What a whole turn of blows does to a group of like models, with overkill lost.

Each blow goes to the most wounded model still standing. So the group's state is how many are dead
and how hurt the next one is, and the chance of each state follows from the tallies of the rolls.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analyzer.analysis.intervals import wilson
from analyzer.games.attacks import Blow, Target
from analyzer.skirmish.matchups import Counts, Numbers

Possible = NDArray[np.bool_]  # for each outcome of a roll

_MOST_STEPS = 400  # more HP than this are counted in larger steps
_MOST_LIVES = 200


@dataclass(frozen=True, eq=False)
class Transition:
    """One blow on one model: as it was rolled, and at the low and high ends of its interval."""

    moves: Numbers  # the chance of going from each state to each; the last state is death
    health: Numbers  # how much of it has been lost, in each state


def possible_outcomes(counts: Counts, exact: Numbers | None) -> Possible:
    """Which outcomes of a roll can happen. With no exact chances, all are taken to."""
    if exact is None:
        return np.full(len(counts), True)
    return exact + counts > 0


def transition_of(
    blow: Blow, counts: Counts, possible: Possible, target: Target, lives: int
) -> Transition:
    """What a blow does to one model, whose states are its wounds and then its spent lives.

    A model spends one of its `lives` to survive, with 1 HP, a blow that would kill it.
    """
    hp = min(target.hp, _MOST_STEPS)
    lives = min(lives, _MOST_LIVES)
    states = np.arange(hp + lives)
    # The chance of each size of wound, up to `hp`. One more stands for a kill, whatever its lives.
    wounds = _wounds(blow, counts, possible, np.minimum(blow.damage / target.health, 1) * hp, hp)
    moves = np.zeros((3, len(states), len(states) + 1))  # as rolled, low and high
    for size in np.flatnonzero(wounds.any(axis=0)):
        if size > hp:
            moves[:, states, len(states)] += wounds[:, size, None]
        else:
            # A blow stops at the first life that it takes. From then on, each blow takes one.
            after = np.minimum(states + size, np.maximum(states + 1, hp))
            moves[:, states, after] += wounds[:, size, None]
    return Transition(moves, np.minimum(states, hp - 1) * target.health / hp)


def _wounds(blow: Blow, counts: Counts, possible: Possible, sizes: Numbers, hp: int) -> Numbers:
    """The chance of each size of wound, in three rows: as rolled, at the lowest, at the highest."""
    trials = counts.sum()
    roundings = {
        "rolled": np.rint(sizes),
        "low": np.floor(sizes + 1e-9),
        "high": np.ceil(sizes - 1e-9),
    }
    rows = []
    for estimate, rounded in roundings.items():
        size = np.where(blow.kills > 0, hp + 1, rounded).astype(int)
        at_least = np.bincount(size, counts, hp + 2)[::-1].cumsum()[::-1]
        low, high = wilson(at_least, trials)
        chances = {"rolled": at_least / trials, "low": low, "high": high}[estimate]
        # However wide the interval, a size that cannot happen gets no chance.
        chances[: size[possible].min() + 1] = 1
        chances[size[possible].max() + 1 :] = 0
        rows.append(-np.diff(chances, append=0))
    return np.array(rows)


def after_blows(transitions: Sequence[tuple[Transition, int]], target: Target) -> Numbers:
    """The health that is really lost and the models killed, each as a mean, a low and a high."""
    health = transitions[0][0].health
    models = min(target.count, sum(times for _transition, times in transitions))
    chances = np.zeros((3, models + 1, len(health)))  # by the dead, and by the next one's state
    chances[:, 0, 0] = 1
    for transition, times in transitions:
        for _ in range(times):
            moved = chances[:, :-1] @ transition.moves
            chances[:, :-1] = moved[..., :-1]
            chances[:, 1:, 0] += moved[..., -1]
    kills = chances.sum(axis=2) @ np.arange(models + 1)
    lost = kills * target.health + chances.sum(axis=1) @ health
    figures = np.round([lost, kills], 12)
    figures[:, 1] = np.minimum(figures[:, 0], figures[:, 1])
    figures[:, 2] = np.maximum(figures[:, 0], figures[:, 2])
    return np.asarray(figures.ravel())
