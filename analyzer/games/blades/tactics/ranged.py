"""Skilled play's options for shots, spells and fire breath. Values are in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.attacks import (
    band_count,
    crowd_around,
    may_attack,
    may_target,
    range_of,
)
from analyzer.games.blades.battle.rules.lengths import move_length, range_band, weapon_range
from analyzer.games.blades.battle.rules.model import Model, has, is_helpless, may_cast, stat
from analyzer.games.blades.battle.rules.quality import bonus_from_leader, leader_of
from analyzer.games.blades.battle.rules.sight import CLEAR, COVERED, HIDDEN, visibility
from analyzer.games.blades.battle.rules.special_rules import potion_actions
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.battle.tactics_state import Goal
from analyzer.games.blades.data.vocabulary import LONG, Stat
from analyzer.games.blades.tactics.plans import (
    beats_best,
    guards_a_trap,
    moves_freely,
    offer,
    offer_repeated,
)
from analyzer.games.blades.tactics.routes import RANGE_MARGIN
from analyzer.games.blades.tactics.worth import shot_worth, style_of, success_chance, worth_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_UNCHECKED = -1  # in place of a target's visibility
_POTION_COST = 0.1  # a model uses up a potion only to gain more than this share of its price


@routine
def weigh_fire(battle: Battle, i: int) -> None:
    """Offer each ranged attack that model i has."""
    me = battle.models[i]
    actions = battle.plan.actions
    if has(me, Stat.SHOOTS) and may_attack(me, Act.SHOOT.value):
        _weigh_attack(battle, i, Goal.SHOOT, Act.SHOOT.value, 1, min(actions, 2))
    if me.attacked:
        return
    if may_cast(me):
        _weigh_attack(battle, i, Goal.CAST, Act.CAST.value, 1, actions)
        _weigh_attack(battle, i, Goal.TRANSFIX, Act.TRANSFIX.value, 1, actions)
    elif has(me, Stat.ENTANGLES):
        power = stat(me, Stat.ENTANGLES)
        _weigh_attack(battle, i, Goal.TRANSFIX, Act.TRANSFIX.value, power, min(actions, power))
    if has(me, Stat.BREATH) and (me.mouth == NOBODY or me.mouth == Stat.BREATH):
        needed = potion_actions(Stat.BREATH.value, me.mouth != NOBODY)
        _weigh_attack(battle, i, Goal.BREATHE, Act.BREATHE.value, needed, min(actions, needed))


@routine
def _weigh_attack(battle: Battle, i: int, goal: Goal, act: int, fewest: int, most: int) -> None:
    """Offer one kind of attack at each enemy, with from `fewest` to `most` actions spent on it.

    It is weighed from where model i stands, and after each move that brings a nearer range band.
    """
    if fewest > most:
        return
    me, rules, plan = battle.models[i], battle.rule_tables, battle.plan
    enemy = battle.sides[1 - me.side]
    stride = move_length(rules, me) - 2 * RANGE_MARGIN
    longest_range = rules.lengths[LONG]
    if act == Act.SHOOT:
        longest_range = weapon_range(rules, me)
    farthest = (
        longest_range * band_count(rules, act) + stride * (plan.actions - fewest) + RANGE_MARGIN
    )
    can_wait = battle.sides[me.side].summary.can_wait
    most_moves = 0
    if moves_freely(me) and not (can_wait and guards_a_trap(battle, i)):
        most_moves = plan.most_moves
    for j in range(enemy.first, enemy.last):
        foe = battle.models[j]
        if foe.life != Life.FIGHTING or not may_target(rules, me, foe, act):
            continue
        distance = gap(battle.table, i, j)
        if distance > farthest:
            continue
        seen = _UNCHECKED
        for spent in range(fewest, most + 1):
            moves = min(plan.actions - spent, most_moves)
            seen = _weigh_approaches(battle, i, j, goal, act, spent, moves, distance, seen)


@inlined
def _weigh_approaches(
    battle: Battle,
    i: int,
    j: int,
    goal: Goal,
    act: int,
    spent: int,
    most_moves: int,
    distance: float,
    seen: int,
) -> int:
    """Offer an attack of `spent` actions on enemy j, after each number of moves that helps.

    `distance` is to j, and `seen` is j's visibility, or _UNCHECKED. Sight is the slowest test, so
    it waits until an attack looks best. Returns the visibility, for the next call to reuse.
    """
    me, foe, rules = battle.models[i], battle.models[j], battle.rule_tables
    stride = move_length(rules, me) - 2 * RANGE_MARGIN
    one_range = range_of(rules, me, act, spent)
    band_to_beat = band_count(rules, act)
    for moves in range(most_moves + 1):
        band = range_band(distance - moves * stride, one_range)
        if band >= band_to_beat or seen == HIDDEN:
            continue
        band_to_beat = band
        stop = min(one_range * (band + 1) - RANGE_MARGIN, distance)
        cost = 0.0
        if moves > 0:
            cost = _approach_cost(battle, me, foe, act, stop)
        value = _attack_worth(battle, i, j, act, spent, band, seen == COVERED) - cost
        if seen == _UNCHECKED and beats_best(battle, value, moves + spent):
            seen = visibility(battle, i, j)
            if seen == COVERED:
                value = _attack_worth(battle, i, j, act, spent, band, True) - cost
        if seen == COVERED or seen == CLEAR:
            offer(battle, value, goal, j, moves, spent, stop)
            if act == Act.SHOOT and has(me, Stat.MANY_SHOTS):
                offer_repeated(battle, value, value + cost, goal, j, moves, spent, stop)
    return seen


@inlined
def _approach_cost(battle: Battle, me: Model, foe: Model, act: int, stop: float) -> float:
    """What it costs to move to `stop` cm from the foe, if the foe could then charge.

    Fire breath has to get close, so it pays no such cost.
    """
    if stop < move_length(battle.rule_tables, foe) and foe.contacts == 0 and act != Act.BREATHE:
        return style_of(battle).keep_away * worth_of(battle, me)
    return 0.0


@routine
def _attack_worth(
    battle: Battle, i: int, j: int, act: int, spent: int, band: int, covered: bool
) -> float:
    """What model i's attack on model j is worth, with `spent` actions spent on it."""
    if act == Act.TRANSFIX:
        return _transfix_worth(battle, j, spent)
    return _hit_worth(battle, i, j, act, spent, band, covered)


@inlined
def _hit_worth(
    battle: Battle, i: int, j: int, act: int, spent: int, band: int, covered: bool
) -> float:
    """The harm to model j, minus the risk to a friend in its melee and any potion used up."""
    me = battle.models[i]
    value = shot_worth(battle, me, battle.models[j], act, spent, band, covered)
    if battle.models[j].contacts > 0:
        crowd, friend = crowd_around(battle, j)
        friend_chance = battle.rule_tables.friend_hit_up_to[crowd] / 6
        loss = shot_worth(battle, me, battle.models[friend], act, spent, band, covered)
        value = (1 - friend_chance) * value - friend_chance * loss
    if act == Act.BREATHE:
        value -= _POTION_COST * me.points
    return value


@inlined
def _transfix_worth(battle: Battle, j: int, power: int) -> float:
    """What a transfix of this power on model j is worth."""
    foe = battle.models[j]
    if is_helpless(foe):
        return 0.0
    resist_chance = success_chance(
        stat(foe, Stat.QUALITY) - bonus_from_leader(battle, leader_of(battle, j))
    )
    share = style_of(battle).transfix
    if foe.contacts > 0:  # a friend can then finish the job
        share *= 2.0
    return (1 - resist_chance**power) * share * worth_of(battle, foe)
