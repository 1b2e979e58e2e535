"""A delayed blast in a straight line, solved by carrying every position forward."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.odds import exact
from analyzer.skirmish.matchups import Numbers

FUSE_OUTCOMES = ("nobody", "setter", "enemy", "both", "not-fired")

Places = dict[tuple[float, float], float]  # the setter's and the enemy's, and their chance
Segment = tuple[bool, bool]  # whether it is the setter's, and whether its figure is activated


@dataclass(frozen=True)
class DelayedBlast:
    """The charge is at 0, and the setter runs from it. The fields are the kernel's `case`."""

    fuse: int
    turns: int  # on the timer, or else how long to wait
    reach: float
    rep: int
    enemy_rep: int
    setter: float
    enemy: float
    heading: int  # the enemy's: 1 away, -1 toward the charge and on past it, 0 nowhere
    fast: bool
    sight: bool
    first: bool


def who_is_inside(ruleset: ChainReactionRuleset, blast: DelayedBlast) -> Numbers:
    """Each of `FUSE_OUTCOMES`."""
    outcomes = np.zeros(len(FUSE_OUTCOMES))
    places: Places = {(blast.setter, blast.enemy): 1.0}
    for turn in range(blast.turns + 1):
        after: Places = defaultdict(float)
        for segments, share in _turns(blast, turn).items():
            now = {place: chance * share for place, chance in places.items()}
            for segment in segments:
                now = _segment(ruleset, blast, turn, segment, now, outcomes)
            for place, chance in now.items():
                after[place] += chance
        places = after
    outcomes[-1] = sum(places.values())
    return outcomes


def _turns(blast: DelayedBlast, turn: int) -> dict[tuple[Segment, ...], float]:
    """The charge is set in turn 0, so then the setter is known to be activated."""
    orders = []
    for own, other in itertools.permutations(range(1, 7), 2):
        setter, enemy = (True, own <= blast.rep), (False, other <= blast.enemy_rep)
        if turn > 0:
            orders.append([setter, enemy] if own > other else [enemy, setter])
        elif own <= blast.rep and (own > other) == blast.first:
            orders.append([setter, enemy] if blast.first else [setter])
    return {tuple(order): orders.count(order) / len(orders) for order in orders}


def _segment(
    ruleset: ChainReactionRuleset,
    blast: DelayedBlast,
    turn: int,
    segment: Segment,
    places: Places,
    outcomes: Numbers,
) -> Places:
    (own, active), reach = segment, blast.reach
    if blast.fuse == (Fuse.TIMER if own else Fuse.ACTIVATION) and (not own or turn == blast.turns):
        for (setter, enemy), chance in places.items():
            outcomes[(setter <= reach) + 2 * (abs(enemy) <= reach)] += chance
        return {}
    busy = own and turn == 0 and blast.fuse == Fuse.ACTIVATION
    moves = list(_moves(ruleset, blast, own)) if active and not busy else [(0, 1.0)]
    watching = blast.fuse == Fuse.REMOTE and (blast.sight or (own and active))
    after: Places = defaultdict(float)
    for ((setter, enemy), chance), (inches, p) in itertools.product(places.items(), moves):
        # Once clear for good, it does not matter how far a figure has gone.
        gone = min(setter + inches * own, reach + 1)
        come = enemy + blast.heading * inches * (not own)
        come = min(come, reach + 1) if blast.heading > 0 else max(come, -reach - 1)
        if watching and gone > reach and min(enemy, come) <= reach and max(enemy, come) >= -reach:
            outcomes[FUSE_OUTCOMES.index("enemy")] += chance * p
        else:
            after[gone, come] += chance * p
    return after


def _moves(
    ruleset: ChainReactionRuleset, blast: DelayedBlast, own: bool
) -> Iterator[tuple[int, float]]:
    if not blast.fast:
        yield ruleset.base.move, 1.0
        return
    chances = exact.fast_move(ruleset, blast.rep if own else blast.enemy_rep)
    yield from ((inches, p) for inches, p in enumerate(chances.tolist()) if p)
