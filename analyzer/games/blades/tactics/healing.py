"""Skilled play's options for healing friends and raising them. Values are in points."""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.healing import (
    HEALING_REACH,
    is_free_to_help,
    is_raisable,
    needs_healing,
)
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import Model, has
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.battle.tactics_state import Goal
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.plans import moves_freely, offer
from analyzer.games.blades.tactics.routes import RANGE_MARGIN
from analyzer.games.blades.tactics.worth import style_of, worth_of, wound_share
from analyzer.table.geometry import gap

_RAISED_SHARE = 0.6  # the share of its price that a model is worth once it is raised
_LESSER_DANGER = 0.3  # scales the worth of helping up a friend that is in no danger yet


@routine
def weigh_help(battle: Battle, i: int) -> None:
    """Offer healing or raising each friend that model i could help."""
    me, rules = battle.models[i], battle.rule_tables
    if not (has(me, Stat.HEALS) or has(me, Stat.RAISES)) or not is_free_to_help(me):
        return
    side = battle.sides[me.side]
    for k in range(side.first, side.last):
        friend = battle.models[k]
        if has(me, Stat.HEALS) and k != i and needs_healing(friend):
            value = _healing_share(battle, friend) * worth_of(battle, friend)
            _offer_help(battle, i, k, value, Goal.HEAL, 1, HEALING_REACH)
        elif has(me, Stat.RAISES) and is_raisable(battle, k):
            value = _RAISED_SHARE * friend.points
            _offer_help(battle, i, k, value, Goal.RAISE, rules.raising_actions, rules.raising_range)


@inlined
def _healing_share(battle: Battle, friend: Model) -> float:
    """The share of a friend's worth that healing it gains."""
    if not friend.fallen:
        return wound_share(battle, friend) / 2
    if friend.contacts > 0 and friend.acted:  # one that has yet to act may get up by itself
        return style_of(battle).get_up
    return style_of(battle).get_up * _LESSER_DANGER


@routine
def _offer_help(
    battle: Battle, i: int, k: int, value: float, goal: Goal, actions: int, reach: float
) -> None:
    """Offer moving model i to within `reach` cm of friend k, and spending `actions` on it."""
    me = battle.models[i]
    stride = move_length(battle.rule_tables, me) - 2 * RANGE_MARGIN
    moves = math.ceil(max(gap(battle.table, i, k) - reach, 0.0) / stride)
    if moves == 0 or moves_freely(me):
        offer(battle, value, goal, k, moves, actions, reach - RANGE_MARGIN)
