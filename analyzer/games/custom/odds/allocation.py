"""Where the blows go in one unit, as tables by the HP that it has lost."""

import functools
from dataclasses import dataclass

import numpy as np

from analyzer.skirmish.matchups import Counts, Numbers

Kinds = tuple[tuple[int, int], ...]  # each one's HP, and its models, in the order that they are hit


@dataclass(frozen=True, eq=False)
class Allocation:
    """A unit that has lost everything reads as its last model, unhurt."""

    hp: int
    spills: bool
    kind: Counts  # of the model that is hit next, from 1
    full_hp: Counts  # of that model
    hp_left: Counts
    models: Counts
    percent_left: Numbers

    def after(self, lost: Counts, damage: int) -> Counts:
        taken = damage if self.spills else np.minimum(damage, self.hp_left[lost])
        return np.asarray(np.minimum(lost + taken, self.hp))


@functools.lru_cache(maxsize=1024)
def allocation_of(kinds: Kinds, spills: bool) -> Allocation:
    hps, counts = np.array(kinds).T
    each = np.repeat(hps, counts)
    ends = np.cumsum(each)
    lost = np.arange(ends[-1] + 1)
    dead = np.searchsorted(ends, lost, "right")
    front = np.minimum(dead, len(each) - 1)
    left = 1 - (lost / ends[-1] if len(each) == 1 else dead / len(each))
    return Allocation(
        hp=int(ends[-1]),
        spills=spills,
        kind=np.repeat(np.arange(1, len(kinds) + 1), counts)[front],
        full_hp=each[front],
        hp_left=np.where(dead < len(each), ends[front] - lost, each[front]),
        models=len(each) - dead,
        percent_left=np.round(100 * left, 6),
    )
