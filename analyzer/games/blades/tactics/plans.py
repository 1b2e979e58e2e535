"""The best option so far for each number of actions, and the roles that shape a plan."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.lengths import may_move
from analyzer.games.blades.battle.rules.model import Model, has
from analyzer.games.blades.battle.rules.shapes import covers
from analyzer.games.blades.battle.state import Act, Battle, Life
from analyzer.games.blades.battle.tactics_state import Goal
from analyzer.games.blades.data.vocabulary import MOST_DICE, Stat
from analyzer.games.blades.tactics.worth import shot_worth, threat_of, weigh_blow
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, gap

_STILL_THERE = 0.7  # the chance that a target can be attacked again
_LARGEST_GANG = 3  # the most friends that are expected to attack one foe together
# A shot's worth is discounted: it seldom has the best range and no cover, and nobody follows up.
_SHOT_DISCOUNT = 0.6


@routine
def begin_plan(battle: Battle, i: int, actions: int) -> None:
    """Start model i's plan with holding, which is worth 0 points, and find its nearest enemy."""
    plan = battle.plan
    for n in range(MOST_DICE + 1):
        plan.options[n].value = 0.0
        plan.options[n].goal = Goal.HOLD.value
    plan.actions = plan.most_moves = actions
    if has(battle.models[i], Stat.SLOW):
        plan.most_moves = 0
        if may_move(battle.models[i]):
            plan.most_moves = min(1, actions)
    plan.nearest, plan.nearest_gap = NOBODY, FAR
    enemy = battle.sides[1 - battle.models[i].side]
    for j in range(enemy.first, enemy.last):
        if battle.models[j].life == Life.FIGHTING:
            distance = gap(battle.table, i, j)
            if distance < plan.nearest_gap:
                plan.nearest, plan.nearest_gap = j, distance


@routine
def prefers_range(battle: Battle, me: Model, foe: Model) -> bool:
    """Whether trading shots with this foe beats fighting it, with the friends that are to spare."""
    if not is_ranged(me):
        return False
    friends_per_foe = battle.sides[me.side].alive // battle.sides[foe.side].alive
    gang = min(max(friends_per_foe, 1), _LARGEST_GANG)
    at_range = _best_shot_worth(battle, me, foe) - _best_shot_worth(battle, foe, me) / gang
    in_melee, _ = weigh_blow(battle, me, foe, 1, gang, True)
    in_melee -= max(threat_of(battle, foe, me, gang, 1), 0.0) / gang
    return at_range * _SHOT_DISCOUNT > in_melee


@inlined
def _best_shot_worth(battle: Battle, me: Model, foe: Model) -> float:
    """What the model's aimed shot or strongest spell is worth, at short range in the open."""
    best = 0.0
    if has(me, Stat.SHOOTS):
        best = shot_worth(battle, me, foe, Act.SHOOT.value, 2, 0, False)
    if has(me, Stat.CASTS):
        best = max(best, shot_worth(battle, me, foe, Act.CAST.value, MOST_DICE, 0, False))
    return best


@inlined
def offer(
    battle: Battle, value: float, goal: Goal, target: int, moves: int, actions: int, stop: float
) -> None:
    """Offer an `Option` to the plan. The arguments after `battle` are the option's fields.

    It is kept for each number of actions that can pay for it, if it is the best yet for that
    number.
    """
    offer_from(battle, moves + actions, value, goal, target, moves, actions, stop)


@inlined
def offer_from(
    battle: Battle,
    least_actions: int,
    value: float,
    goal: Goal,
    target: int,
    moves: int,
    actions: int,
    stop: float,
) -> None:
    """Offer an option that has this value only for a model with `least_actions` or more."""
    moves_made = moves
    if goal == Goal.WITHDRAW:  # leaving a melee may take two actions, but is one move
        moves_made = min(moves, 1)
    if moves_made > battle.plan.most_moves:
        return
    for n in range(least_actions, battle.plan.actions + 1):
        option = battle.plan.options[n]
        if value > option.value:
            option.value = value
            option.goal = goal.value
            option.target = target
            option.moves = moves
            option.actions = actions
            option.stop = stop


@routine
def offer_repeated(
    battle: Battle,
    value: float,
    repeat_value: float,
    goal: Goal,
    target: int,
    moves: int,
    actions: int,
    stop: float,
) -> None:
    """Offer an attack to a model that would have actions to spare after it.

    Those go on repeating the attack, and each repeat is worth `repeat_value` if the target is still
    there.
    """
    for spare in range(1, battle.plan.actions - moves - actions + 1):
        total = value + spare * _STILL_THERE * repeat_value / max(actions, 1)
        offer_from(battle, moves + actions + spare, total, goal, target, moves, actions, stop)


@inlined
def beats_best(battle: Battle, value: float, actions: int) -> bool:
    """Whether a value is above the best yet for so many actions, and so worth a closer look."""
    return value > battle.plan.options[actions].value


@inlined
def is_ranged(me: Model) -> bool:
    return has(me, Stat.SHOOTS) or has(me, Stat.CASTS)


@inlined
def leads_troops(battle: Battle, me: Model) -> bool:
    """Whether the model is a leader with enough troops to be worth keeping out of the fight."""
    return has(me, Stat.LEADS) and battle.sides[me.side].summary.troops >= 2


@routine
def guards_a_trap(battle: Battle, i: int) -> bool:
    """Whether model i is a trapper that stands at one of its side's traps."""
    me, table = battle.models[i], battle.table
    if not has(me, Stat.TRAPS):
        return False
    reach = 2 * (me.radius + battle.rule_tables.trap_reach)
    for k in range(battle.hazard_count):
        trap = battle.hazards[k]
        if trap.side == me.side and covers(trap, table.x[i], table.y[i], reach):
            return True
    return False


@inlined
def moves_freely(me: Model) -> bool:
    """Whether the model chooses where it goes. A base that follows its swarm does not."""
    return me.swarm_head == NOBODY
