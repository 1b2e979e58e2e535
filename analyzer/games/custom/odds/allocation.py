"""Where the blows go in one unit, as tables by the HP that it has lost."""

import functools
from dataclasses import dataclass

import numpy as np

from analyzer.skirmish.matchups import Counts, Numbers

# For each kind of model in a unit, its HP and its count, in the order that they are hit.
Kinds = tuple[tuple[int, int], ...]


@dataclass(frozen=True, eq=False)
class Allocation:
    """Each array is indexed by the HP lost. A destroyed unit reads as its last model, unhurt."""

    hp: int  # of the whole unit
    spills: bool  # damage beyond a model's HP goes on to the next model
    kind: Counts  # which kind of model is hit next, from 1
    full_hp: Counts  # the HP that this model began with
    hp_left: Counts  # the HP that it has left
    models: Counts  # how many models are alive
    percent_left: Numbers

    def after(self, lost: Counts, damage: int) -> Counts:
        """Return the HP lost after one more blow, for each of the losses so far."""
        taken = damage if self.spills else np.minimum(damage, self.hp_left[lost])
        return np.asarray(np.minimum(lost + taken, self.hp))


@functools.lru_cache(maxsize=1024)
def allocation_of(kinds: Kinds, spills: bool) -> Allocation:
    hps, counts = np.array(kinds).T
    model_hp = np.repeat(hps, counts)
    ends = np.cumsum(model_hp)  # the loss at which each model dies
    lost = np.arange(ends[-1] + 1)
    dead = np.searchsorted(ends, lost, "right")
    front = np.minimum(dead, len(model_hp) - 1)
    # A lone model's share is of its HP, and a larger unit's is of its models.
    share_lost = lost / ends[-1] if len(model_hp) == 1 else dead / len(model_hp)
    return Allocation(
        hp=int(ends[-1]),
        spills=spills,
        kind=np.repeat(np.arange(1, len(kinds) + 1), counts)[front],
        full_hp=model_hp[front],
        hp_left=np.where(dead < len(model_hp), ends[front] - lost, model_hp[front]),
        models=len(model_hp) - dead,
        percent_left=np.round(100 * (1 - share_lost), 6),
    )
