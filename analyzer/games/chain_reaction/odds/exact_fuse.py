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
class Chase:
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


def who_is_inside(ruleset: ChainReactionRuleset, chase: Chase) -> Numbers:
    """Each of `FUSE_OUTCOMES`."""
    outcomes = np.zeros(len(FUSE_OUTCOMES))
    places: Places = {(chase.setter, chase.enemy): 1.0}
    for turn in range(chase.turns + 1):
        after: Places = defaultdict(float)
        for segments, share in _turns(chase, turn).items():
            now = {place: chance * share for place, chance in places.items()}
            for segment in segments:
                now = _segment(ruleset, chase, turn, segment, now, outcomes)
            for place, chance in now.items():
                after[place] += chance
        places = after
    outcomes[-1] = sum(places.values())
    return outcomes


def _turns(chase: Chase, turn: int) -> dict[tuple[Segment, ...], float]:
    """The charge is set in turn 0, so then the setter is known to be activated."""
    orders = []
    for own, other in itertools.permutations(range(1, 7), 2):
        setter, enemy = (True, own <= chase.rep), (False, other <= chase.enemy_rep)
        if turn > 0:
            orders.append([setter, enemy] if own > other else [enemy, setter])
        elif own <= chase.rep and (own > other) == chase.first:
            orders.append([setter, enemy] if chase.first else [setter])
    return {tuple(order): orders.count(order) / len(orders) for order in orders}


def _segment(
    ruleset: ChainReactionRuleset,
    chase: Chase,
    turn: int,
    segment: Segment,
    places: Places,
    outcomes: Numbers,
) -> Places:
    (own, active), reach = segment, chase.reach
    if chase.fuse == (Fuse.TIMER if own else Fuse.ACTIVATION) and (not own or turn == chase.turns):
        for (setter, enemy), chance in places.items():
            outcomes[(setter <= reach) + 2 * (abs(enemy) <= reach)] += chance
        return {}
    busy = own and turn == 0 and chase.fuse == Fuse.ACTIVATION
    moves = list(_moves(ruleset, chase, own)) if active and not busy else [(0, 1.0)]
    watching = chase.fuse == Fuse.REMOTE and (chase.sight or (own and active))
    after: Places = defaultdict(float)
    for ((setter, enemy), chance), (inches, p) in itertools.product(places.items(), moves):
        # Once clear for good, it does not matter how far a figure has gone.
        gone = min(setter + inches * own, reach + 1)
        come = enemy + chase.heading * inches * (not own)
        come = min(come, reach + 1) if chase.heading > 0 else max(come, -reach - 1)
        if watching and gone > reach and min(enemy, come) <= reach and max(enemy, come) >= -reach:
            outcomes[FUSE_OUTCOMES.index("enemy")] += chance * p
        else:
            after[gone, come] += chance * p
    return after


def _moves(ruleset: ChainReactionRuleset, chase: Chase, own: bool) -> Iterator[tuple[int, float]]:
    if not chase.fast:
        yield ruleset.base.move, 1.0
        return
    chances = exact.fast_move(ruleset, chase.rep if own else chase.enemy_rep)
    yield from ((inches, p) for inches, p in enumerate(chances.tolist()) if p)
