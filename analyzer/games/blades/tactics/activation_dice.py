"""Who acts next, and on how many dice.

More dice bring more actions, and risk a turnover that costs all that the later models would have
done. One die risks nothing, so those that roll one go first. The rest go in order of gain for risk,
and each rolls the number of dice that makes the most of the whole turn.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.model import Model, is_swarm_mate, stat
from analyzer.games.blades.battle.rules.orders import ACTIONS_TO_BREAK_FREE
from analyzer.games.blades.battle.rules.quality import (
    activation_bonus,
    bonus_from_leader,
    leader_of,
)
from analyzer.games.blades.battle.rules.rolls import is_turnover
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.battle.tactics_state import UNCOUNTED, Activation, Schedule
from analyzer.games.blades.data.vocabulary import MOST_DICE, Stat
from analyzer.games.blades.tactics import simple
from analyzer.games.blades.tactics.skilled import weigh_options
from analyzer.games.blades.tactics.worth import style_of, success_chance, worth_of
from analyzer.skirmish.records import NOBODY, Tactics

_PASSES = 2  # how many times the models are sorted, and their dice chosen
_PLANS_A_TURN = 12  # roughly the most times that one turn is planned
_THREAT_RANGE = 20.0  # the cm within which an enemy may reach a helpless model
_DANGER_NEAR = 0.6  # to a helpless model within that range, as a share of the danger in a melee
_DANGER_FAR = 0.2  # to one beyond that range
_LEAST_RISK = 1e-9  # stands in for no risk, which cannot be divided by


@routine
def next_to_act(battle: Battle) -> tuple[int, int]:
    """The next model to roll for and its number of dice, or NOBODY to end the turn.

    The rest of the turn is planned again first, if something has happened that calls for it.
    """
    schedule = battle.schedule
    # A large army carries out a part of its plans before it makes them again.
    if battle.must_replan and schedule.next >= schedule.count // _PLANS_A_TURN:
        battle.must_replan = False
        schedule.count = schedule.next = 0
        if battle.players[battle.acting].tactics == Tactics.SKILLED:
            _list_activations(battle)
            _choose_sequence_and_dice(schedule)
        else:
            _schedule_simply(battle)
    while schedule.next < schedule.count:
        activation = _activation_at(schedule, schedule.next)
        schedule.next += 1
        if is_yet_to_act(battle, activation.model):
            return activation.model, activation.dice
    return NOBODY, 0


@inlined
def is_yet_to_act(battle: Battle, i: int) -> bool:
    return battle.models[i].life == Life.FIGHTING and not battle.models[i].acted


@inlined
def _activation_at(schedule: Schedule, n: int) -> Activation:
    """The n-th activation in order of play."""
    return schedule.activations[schedule.sequence[n]]


@routine
def _schedule_simply(battle: Battle) -> None:
    """Schedule the models from one flank to the other on two dice each, and the last on three.

    Under `stand`, a model with nothing to attack is left out, unless it has to get up.
    """
    side, schedule = battle.sides[battle.acting], battle.schedule
    charges = battle.players[battle.acting].tactics == Tactics.CHARGE
    for i in range(side.first, side.last):
        if not is_yet_to_act(battle, i):
            continue
        me = battle.models[i]
        me.actions = MOST_DICE  # to ask what it could do at best
        if charges or me.fallen or me.transfixed or simple.choose(battle, i, False):
            schedule.activations[schedule.count].model = i
            schedule.activations[schedule.count].dice = 2
            schedule.sequence[schedule.count] = schedule.count
            schedule.count += 1
    if schedule.count > 0:
        schedule.activations[schedule.count - 1].dice = MOST_DICE


@routine
def _list_activations(battle: Battle) -> None:
    """List each model that has something to gain. The bases of a swarm add up to one."""
    side, schedule = battle.sides[battle.acting], battle.schedule
    for j in range(battle.table.base_count):
        battle.plan.enemy_surplus[j] = UNCOUNTED
    for i in range(side.first, side.last):
        if not is_yet_to_act(battle, i):
            continue
        activation = schedule.activations[schedule.count]
        _score_activation(battle, i, activation)
        previous = schedule.activations[max(schedule.count - 1, 0)]
        if schedule.count > 0 and is_swarm_mate(battle.models[i], battle.models[previous.model]):
            for dice in range(1, MOST_DICE + 1):
                previous.gain[dice] += activation.gain[dice]
        elif activation.gain[MOST_DICE] > 0:
            schedule.sequence[schedule.count] = schedule.count
            schedule.count += 1


@routine
def _score_activation(battle: Battle, i: int, activation: Activation) -> None:
    """For each number of dice, fill in model i's expected gain in points and risk of a turnover."""
    me, plan = battle.models[i], battle.plan
    fallen, transfixed = me.fallen, me.transfixed
    to_get_up = _actions_to_get_up(me)
    # Weigh what it could do once it is up.
    me.fallen = me.transfixed = False
    weigh_options(battle, i, MOST_DICE - to_get_up)
    me.fallen, me.transfixed = fallen, transfixed
    getting_up = 0.0
    if to_get_up > 0:
        getting_up = _getting_up_worth(battle, me)
    needed = stat(me, Stat.QUALITY) - activation_bonus(battle, i)
    success = success_chance(needed - bonus_from_leader(battle, leader_of(battle, i)))
    activation.model = i
    activation.dice = 2  # a first guess
    for dice in range(1, MOST_DICE + 1):
        activation.gain[dice] = activation.risk[dice] = 0.0
        sure = min(max(stat(me, Stat.SURE_DICE), 0), dice)
        for successes in range(sure, dice + 1):
            chance = _binomial_chance(dice - sure, successes - sure, success)
            if is_turnover(battle.rule_tables, dice, successes):
                activation.risk[dice] += chance
            if successes >= to_get_up:
                best = plan.options[successes - to_get_up]
                activation.gain[dice] += chance * (getting_up + best.value)


@inlined
def _actions_to_get_up(me: Model) -> int:
    """How many actions the model needs to break free and to stand up."""
    actions = 0
    if me.transfixed:
        actions += ACTIONS_TO_BREAK_FREE
    if me.fallen:
        actions += 1
    return actions


@inlined
def _binomial_chance(dice: int, successes: int, die_chance: float) -> float:
    """The chance of exactly so many successes. It holds for up to three dice."""
    # With so few dice, the binomial coefficient is either 1 or the number of dice.
    chance = 1.0
    if 0 < successes < dice:
        chance = float(dice)
    for die in range(dice):
        if die < successes:
            chance *= die_chance
        else:
            chance *= 1 - die_chance
    return chance


@inlined
def _getting_up_worth(battle: Battle, me: Model) -> float:
    """The points that the model being planned for gains by getting up: more near an enemy."""
    if me.contacts > 0:
        danger = 1.0
    elif battle.plan.nearest_gap < _THREAT_RANGE:
        danger = _DANGER_NEAR
    else:
        danger = _DANGER_FAR
    return style_of(battle).get_up * worth_of(battle, me) * danger


@routine
def _choose_sequence_and_dice(schedule: Schedule) -> None:
    """Choose the order of the activations, and the number of dice for each.

    Each choice depends on the other, so they are made in turn. The dice are chosen from the last
    model back, since a turnover costs the gains of later ones.
    """
    for _ in range(_PASSES):
        _sort_by_priority(schedule)
        chance_reached = 1.0
        for n in range(schedule.count):
            activation = _activation_at(schedule, n)
            activation.chance_reached = chance_reached
            chance_reached *= 1 - activation.risk[activation.dice]
        later_gain = 0.0
        for n in range(schedule.count - 1, -1, -1):
            activation = _activation_at(schedule, n)
            _choose_dice(activation, later_gain)
            risk = activation.risk[activation.dice]
            if risk > 0:  # one that risks nothing will go first
                later_gain += activation.gain[activation.dice] - risk * later_gain
    _sort_by_priority(schedule)


@inlined
def _choose_dice(activation: Activation, later_gain: float) -> None:
    """Choose the dice that add most to the turn, if later models expect `later_gain` points."""
    best = -math.inf
    for dice in range(1, MOST_DICE + 1):
        value = activation.gain[dice] - activation.risk[dice] * later_gain
        if activation.risk[dice] > 0:
            value *= activation.chance_reached
        if value > best:
            activation.dice = dice
            best = value


@routine
def _sort_by_priority(schedule: Schedule) -> None:
    """Sort the activations by insertion, with the most gain for the risk first."""
    for n in range(schedule.count):
        moved = schedule.sequence[n]
        activation = schedule.activations[moved]
        risk = max(activation.risk[activation.dice], _LEAST_RISK)
        activation.priority = activation.gain[activation.dice] / risk
        at = n
        while at > 0 and _activation_at(schedule, at - 1).priority < activation.priority:
            schedule.sequence[at] = schedule.sequence[at - 1]
            at -= 1
        schedule.sequence[at] = moved
