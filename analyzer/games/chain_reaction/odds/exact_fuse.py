"""A delayed blast in a straight line, solved by carrying every position forward."""

import itertools
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import Fuse, FuseOutcome
from analyzer.games.chain_reaction.odds import exact
from analyzer.skirmish.matchups import Numbers

# The chance of each pair of positions: the setter's, and the enemy's.
Places = dict[tuple[float, float], float]


@dataclass(frozen=True)
class DelayedBlast:
    """A charge at position 0 of a line, with the figure that set it and one enemy.

    The fields, in this order, are the `case` of the kernel `delayed_blast`.
    """

    fuse: int  # a `Fuse`
    turns: int  # on the timer, or else how long to wait
    reach: float  # of the blast, each way
    rep: int  # the setter's
    enemy_rep: int
    setter: float  # its inches from the charge at first; it always moves away
    enemy: float  # its inches from the charge at first
    heading: int  # the enemy's: 1 away, -1 toward the charge and on past it, 0 nowhere
    fast: bool  # both make fast moves
    sight: bool  # the setter can see the charge, so it can use a remote at any time
    first: bool  # the setter's side went first in the turn in which it was set


class _Segment(NamedTuple):
    is_setters: bool  # and not the enemy's
    is_active: bool  # that side's figure is activated


def who_is_inside(ruleset: ChainReactionRuleset, blast: DelayedBlast) -> Numbers:
    """The chance of each `FuseOutcome`."""
    outcomes = np.zeros(len(FuseOutcome))
    places: Places = {(blast.setter, blast.enemy): 1.0}
    for turn in range(blast.turns + 1):
        after: Places = defaultdict(float)
        for segments, share in _segment_orders(blast, turn).items():
            now = {place: chance * share for place, chance in places.items()}
            for segment in segments:
                now = _play_segment(ruleset, blast, turn, segment, now, outcomes)
            for place, chance in now.items():
                after[place] += chance
        places = after
    outcomes[FuseOutcome.NOT_FIRED] = sum(places.values())
    return outcomes


def _segment_orders(blast: DelayedBlast, turn: int) -> dict[tuple[_Segment, ...], float]:
    """The chance of each sequence of segments in a turn.

    The charge is set in turn 0, so there the setter is known to be activated, and a segment that
    came before its own is left out.
    """
    orders = []
    for setter_die, enemy_die in itertools.permutations(range(1, 7), 2):
        setter = _Segment(is_setters=True, is_active=setter_die <= blast.rep)
        enemy = _Segment(is_setters=False, is_active=enemy_die <= blast.enemy_rep)
        setter_is_first = setter_die > enemy_die
        if turn == 0 and not (setter.is_active and setter_is_first == blast.first):
            continue
        if setter_is_first:
            orders.append([setter, enemy])
        elif turn == 0:
            orders.append([setter])
        else:
            orders.append([enemy, setter])
    return {tuple(order): orders.count(order) / len(orders) for order in orders}


def _play_segment(
    ruleset: ChainReactionRuleset,
    blast: DelayedBlast,
    turn: int,
    segment: _Segment,
    places: Places,
    outcomes: Numbers,
) -> Places:
    """The positions after a segment. The chance that the charge goes off moves to `outcomes`."""
    reach = blast.reach
    if _runs_out(blast, turn, segment):
        for (setter, enemy), chance in places.items():
            outcomes[_outcome(setter <= reach, abs(enemy) <= reach)] += chance
        return {}
    moves = _moves(ruleset, blast, turn, segment)
    setter_acts = segment.is_setters and segment.is_active
    may_detonate = blast.fuse == Fuse.REMOTE and (blast.sight or setter_acts)
    after: Places = defaultdict(float)
    for (setter, enemy), chance in places.items():
        for inches, move_chance in moves.items():
            new_setter, new_enemy = _moved(blast, segment, setter, enemy, inches)
            enemy_passes = min(enemy, new_enemy) <= reach and max(enemy, new_enemy) >= -reach
            if may_detonate and new_setter > reach and enemy_passes:
                outcomes[FuseOutcome.ENEMY] += chance * move_chance
            else:
                after[new_setter, new_enemy] += chance * move_chance
    return after


def _runs_out(blast: DelayedBlast, turn: int, segment: _Segment) -> bool:
    """Whether a timer or a one-activation delay sets the charge off as this segment starts."""
    if segment.is_setters:
        return blast.fuse == Fuse.TIMER and turn == blast.turns
    return blast.fuse == Fuse.ACTIVATION


def _outcome(setter_inside: bool, enemy_inside: bool) -> FuseOutcome:
    if setter_inside and enemy_inside:
        return FuseOutcome.BOTH
    if setter_inside:
        return FuseOutcome.SETTER
    if enemy_inside:
        return FuseOutcome.ENEMY
    return FuseOutcome.NOBODY


def _moves(
    ruleset: ChainReactionRuleset, blast: DelayedBlast, turn: int, segment: _Segment
) -> dict[int, float]:
    """The chance of each number of inches that the segment's figure may move."""
    # A throw with a one-activation delay leaves the setter no move in that activation.
    is_busy = segment.is_setters and turn == 0 and blast.fuse == Fuse.ACTIVATION
    if is_busy or not segment.is_active:
        return {0: 1.0}
    if not blast.fast:
        return {ruleset.base.move: 1.0}
    rep = blast.rep if segment.is_setters else blast.enemy_rep
    chances = exact.fast_move(ruleset, rep).tolist()
    return {inches: chance for inches, chance in enumerate(chances) if chance}


def _moved(
    blast: DelayedBlast, segment: _Segment, setter: float, enemy: float, inches: int
) -> tuple[float, float]:
    """The setter's and the enemy's positions after the segment's figure moves."""
    if segment.is_setters:
        setter += inches
    else:
        enemy += blast.heading * inches
    # Once a figure is clear for good, its distance does not matter, so such positions are merged.
    clear = blast.reach + 1
    if blast.heading > 0:
        return min(setter, clear), min(enemy, clear)
    return min(setter, clear), max(enemy, -clear)
