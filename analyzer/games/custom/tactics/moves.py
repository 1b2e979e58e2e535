"""The best way for the active unit to move and attack with what is left of its turn.

`candidates.py` lists moves, scored as if they went in straight lines. The best few are scored again
here by their real routes round walls and bases, and the best of those is taken if it beats staying.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import may_take
from analyzer.games.custom.battle.rules.movement import charge_route, route_for
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.state import (
    MELEE,
    Battle,
    Order,
    action_of,
    has,
    is_out,
    menu_size,
)
from analyzer.games.custom.tactics.calls import list_calls
from analyzer.games.custom.tactics.candidates import (
    is_shuffle,
    try_calls,
    try_foes,
    try_markers,
    try_move,
    try_safety,
)
from analyzer.games.custom.tactics.claims import weigh_markers
from analyzer.games.custom.tactics.horizons import has_turn_ahead
from analyzer.games.custom.tactics.measures import FRIENDLY_FIRE, is_careful, stride_of, style_of
from analyzer.games.custom.tactics.prices import action_price
from analyzer.games.custom.tactics.responses import effects_worth
from analyzer.games.custom.tactics.spots import fill_foe_columns, weigh_spot
from analyzer.games.custom.tactics.state import FRESH, STAY, Move
from analyzer.games.custom.tactics.targets import attack_from_here, best_attack
from analyzer.games.custom.tactics.terrain import weigh_ground
from analyzer.games.custom.tactics.trials import restore_unit, save_unit, suppose_action
from analyzer.games.custom.tactics.turn_plans import actions_a_phase, list_turn_plans
from analyzer.games.custom.tactics.worth import place_of, survey_foes, variant_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap

_DETOUR_CREDIT = 0.7  # the share of a straight line's progress that a route round a wall keeps
_FAR_MELEE = 0.3  # the discount on a melee, for the square of the turns that it is away
_LEAST_FIRE = 0.3  # even a foe that does not shoot gains by a delay
_SAME_SPOT = 1e-6
_STAYING_EDGE = 1e-6  # staying wins a tie with a move


@routine
def survey(battle: Battle, i: int) -> None:
    """Bring the outlook up to date for unit i, if it is not."""
    if battle.outlook.unit == i:
        return
    weigh_markers(battle, i)
    survey_foes(battle, i)
    battle.outlook.call_count = 0
    unit = battle.position.units[i]
    has_calls = has(unit, Trait.SPECIAL_ACTIONS) or has(unit, Trait.INFLUENCE)
    is_spent = i == battle.position.progress.actor and unit.actions_left <= 0
    if has_calls and not (is_spent and battle.rules.phase_count == 1):
        list_calls(battle, i)
    weigh_ground(battle, i)


@routine
def plan_turn(battle: Battle, i: int, head_start: float) -> float:
    """Put in `battle.order` the next action of unit i's best move or attack, and return its score.

    `head_start` is a move that an effect gives it first.
    """
    outlook, order = battle.outlook, battle.order
    best_score = list_moves(battle, i, head_start)
    goal = order.goal
    chosen = NOBODY
    for n in range(min(outlook.move_count, int(style_of(battle, i).plans))):
        move = outlook.moves[n]
        if move.now + move.later <= best_score:
            break
        score = score_by_route(battle, i, move)
        if score > best_score:
            best_score, chosen = score, n
            goal = outlook.goal
    if chosen != NOBODY:
        order_for(battle, i, outlook.moves[chosen], order)
        order.goal = goal
        outlook.is_under_way = _needs_no_rethink(battle, i, outlook.moves[chosen])
    outlook.is_in_place = _ends_its_moves(battle, i, chosen)
    outlook.chosen_move = chosen
    return best_score


@inlined
def _ends_its_moves(battle: Battle, i: int, chosen: int) -> bool:
    """Return whether unit i will only attack after the chosen move, or after staying if none."""
    outlook = battle.outlook
    if chosen == NOBODY:
        return not is_careful(battle, i)
    move = outlook.moves[chosen]
    is_one_move = outlook.plans[move.plan - 1].action != outlook.plans[move.plan].action
    return outlook.is_under_way and is_one_move and move.target != NOBODY


@inlined
def _needs_no_rethink(battle: Battle, i: int, move: Move) -> bool:
    """Return whether unit i can keep to a move's destination for its next action too."""
    plan = battle.outlook.plans[move.plan]
    is_certain = plan.spread == 0 and plan.charge == 0 and battle.position.units[i].engaged == 0
    if not (plan.action >= 0 and action_of(battle, i, plan.action).is_plain):
        return False
    return is_certain and not move.strikes_first and not is_careful(battle, i)


@routine
def list_moves(battle: Battle, i: int, head_start: float) -> float:
    """List unit i's best moves in `outlook.moves`, and return the score that they must beat.

    `battle.order` is left with what the unit does if it stays.
    """
    unit = battle.position.units[i]
    outlook, table, order = battle.outlook, battle.table, battle.order
    phase, actions = battle.position.progress.phase, max(unit.actions_left, 0)
    is_in_turn = i == battle.position.progress.actor and not has_turn_ahead(battle, i)
    if unit.skips or not is_in_turn:  # only an effect can move it now
        phase, actions = battle.rules.phase_count, -1
        if has_turn_ahead(battle, i) and not unit.skips:
            phase, actions = 0, actions_a_phase(battle, i)
    list_turn_plans(battle, i, phase, actions, unit.engaged > 0, head_start)
    outlook.move_count = 0
    order.goal = unit.goal
    if not (has(unit, Trait.SPECIAL_ACTIONS) or _could_move(battle, i) or _could_attack(battle, i)):
        order.action = NOBODY
        return 0.0
    survey(battle, i)
    _value_plans(battle, i)
    for n in range(outlook.foe_count):
        outlook.foes[n].gap = gap(table, i, outlook.foes[n].unit)
    outlook.shot_share = _shot_share(battle, i)
    _rank_foes(battle, i)
    fill_foe_columns(battle, i)

    for p in range(outlook.plan_count):
        outlook.offence_here[p] = 0.0
    order.action = NOBODY
    if is_in_turn and not unit.skips:
        value = attack_from_here(battle, i, order)
        if order.action != NOBODY and not action_of(battle, i, order.action).is_plain:
            outlook.offence_here[STAY] = value
    if outlook.plan_count == 1 and not has(unit, Trait.SPECIAL_ACTIONS):  # it cannot move
        return 0.0
    now, later = weigh_spot(battle, i, STAY, table.x[i], table.y[i])
    order.goal = outlook.goal
    if order.action != NOBODY:
        _value_first_strikes(battle, i, order)
    _note_staying(battle, i, now, later)
    outlook.to_beat = now + later + _STAYING_EDGE

    if outlook.is_under_way and not outlook.keeps_all:
        # Try only going on toward the point of the last order.
        for p in range(1, outlook.plan_count):
            if not outlook.plans[p].is_charge:
                try_move(battle, i, p, NOBODY, order.x, order.y, order.stop)
    else:
        try_foes(battle, i)
        try_markers(battle, i)
        try_safety(battle, i)
        if outlook.call_count > 0:
            try_calls(battle, i)
    return outlook.to_beat


@inlined
def _note_staying(battle: Battle, i: int, now: float, later: float) -> None:
    """Describe staying as a move, after its spot has been weighed."""
    outlook, order, staying = battle.outlook, battle.order, battle.outlook.staying
    staying.plan, staying.chance, staying.strikes_first = STAY, 1.0, False
    staying.end_x, staying.end_y = battle.table.x[i], battle.table.y[i]
    staying.now, staying.later, staying.goal, staying.spot = now, later, outlook.goal, outlook.spot
    staying.target = outlook.target if order.action == NOBODY else order.target


@inlined
def _value_plans(battle: Battle, i: int) -> None:
    """Give each turn plan its variant and its bonus."""
    outlook, unit = battle.outlook, battle.position.units[i]
    outlook.plans[STAY].variant = variant_of(battle, i)
    for p in range(1, outlook.plan_count):
        plan, a = outlook.plans[p], outlook.plans[p].action
        if a == outlook.plans[p - 1].action:
            plan.variant, plan.bonus = outlook.plans[p - 1].variant, outlook.plans[p - 1].bonus
            continue
        if has(unit, Trait.MINDS_ITS_TURN):
            save_unit(battle, i)
            unit.moved = True
            if a >= 0:
                suppose_action(battle, i, a)
            plan.variant = variant_of(battle, i)
            restore_unit(battle, i)
        if a >= 0 and not action_of(battle, i, a).is_plain:
            price = action_price(battle, i, action_of(battle, i, a))
            effects = effects_worth(battle, i, a, NOBODY)
            plan.bonus = min(effects, FRIENDLY_FIRE * effects) - price


@inlined
def _could_move(battle: Battle, i: int) -> bool:
    """Return whether unit i has a plain move, or a charge that might reach an enemy."""
    outlook = battle.outlook
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        reach = plan.distance + plan.spread + battle.rules.engagement_range + TOUCH
        if not plan.is_charge or _has_enemy_within(battle, i, reach):
            return True
    return False


@inlined
def _could_attack(battle: Battle, i: int) -> bool:
    """Return whether unit i has an attacking action, and an enemy within its longest range."""
    unit = battle.position.units[i]
    for a in range(menu_size(unit)):
        kinds = action_of(battle, i, a).attack
        may_be_armed = kinds & MELEE != 0 or (kinds != 0 and unit.has_shots)
        if may_be_armed and may_take(battle, i, a, unit.actions_left):
            return _has_enemy_within(battle, i, unit.reach)
    return False


@inlined
def _has_enemy_within(battle: Battle, i: int, reach: float) -> bool:
    enemies = battle.position.sides[1 - battle.position.units[i].side]
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]) and gap(battle.table, i, j) <= reach:
            return True
    return False


@inlined
def _rank_foes(battle: Battle, i: int) -> None:
    """Set each foe's priority: unit i's best attack on it, discounted for its distance."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        foe.priority = 0.0
        foe.best_band = NOBODY
        for b in range(unit.band_count):
            turns = max(foe.gap - unit.bands[b].reach, 0.0) / stride_of(unit)
            priority = outlook.columns.most[place_of(FRESH, b, n)] / (1 + 2 * turns)
            if unit.bands[b].kind != MELEE:
                priority *= outlook.shot_share
            if priority > foe.priority:
                foe.priority, foe.best_band = priority, b


@inlined
def _shot_share(battle: Battle, i: int) -> float:
    """Return what a shot is worth stopping for. One that fights better should not trade shots."""
    unit, outlook = battle.position.units[i], battle.outlook
    if not unit.has_shots or unit.engaged > 0:
        return 1.0
    shot = melee = fire = 0.0
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        if foe.gap <= foe.shot_reach + battle.position.units[foe.unit].pace.shot_step:
            fire += foe.shot_threat * foe.attention
        for b in range(unit.band_count):
            value = outlook.columns.most[place_of(FRESH, b, n)]
            if unit.bands[b].kind == MELEE:
                turns = max(foe.gap - unit.pace.melee_step, 0.0) / stride_of(unit)
                melee = max(melee, value / (1 + _FAR_MELEE * turns * turns))
            else:
                shot = max(shot, value)
    if shot <= 0 or melee <= shot:
        return 1.0
    under_fire = max(min(fire / shot, 1.0), _LEAST_FIRE)
    return float((shot / melee) ** (style_of(battle, i).closing * under_fire))


@inlined
def _value_first_strikes(battle: Battle, i: int, order: Order) -> None:
    """Note what each plan's attacks are worth if unit i makes them before it moves.

    `order` is its best attack from where it stands.
    """
    outlook = battle.outlook
    kinds = action_of(battle, i, order.action).attack
    for p in range(1, outlook.plan_count):
        plan = outlook.plans[p]
        times = max(plan.shots, plan.melee_attacks)
        if plan.may_strike_first and times > 0:
            _target, value = best_attack(battle, i, kinds, times)
            outlook.offence_here[p] = value * outlook.shot_share


@routine
def score_by_route(battle: Battle, i: int, move: Move) -> float:
    """Score a move by where its real route ends, or return `-FAR` if it cannot be made.

    This also sets `outlook.goal`, and updates the move for that spot.
    """
    outlook = battle.outlook
    plan = outlook.plans[move.plan]
    if plan.is_charge:
        route = charge_route(battle, i, move.target, plan.distance + plan.spread)
        outlook.goal = battle.position.units[i].goal
        return move.now if route.arrived else -FAR
    route = route_for(battle, i, move.x, move.y, move.stop, plan.distance, plan.may_engage)
    if route.length <= TOUCH:
        return -FAR
    if abs(route.x - move.end_x) + abs(route.y - move.end_y) < _SAME_SPOT:
        outlook.goal = move.goal
        return move.now + move.later
    is_full_length = route.length >= plan.distance - TOUCH
    is_on_a_detour = not route.arrived and (route.legs > 1 or is_full_length)
    now, later = weigh_spot(battle, i, move.plan, route.x, route.y)
    if is_shuffle(battle, i, route.length, now):
        return -FAR
    move.end_x, move.end_y, move.spot = route.x, route.y, outlook.spot
    move.target, move.goal = outlook.target, outlook.goal
    move.strikes_first = outlook.offence_here[move.plan] > outlook.offence
    score = now + later
    if is_on_a_detour:  # it makes more progress than the straight distance left would suggest
        score += _DETOUR_CREDIT * max(move.later - later, 0.0)
    return score


@routine
def order_for(battle: Battle, i: int, move: Move, order: Order) -> None:
    """Put in `order` the first action of one of unit i's moves."""
    if move.strikes_first:
        attack_from_here(battle, i, order)
        return
    order.action = battle.outlook.plans[move.plan].action
    order.target = move.target
    is_charge = battle.outlook.plans[move.plan].is_charge
    may_differ = (
        has(battle.position.units[i], Trait.WEAPON_CHOICES) or battle.rules.attack_reads_place
    )
    if may_differ and not is_charge:  # it picks its target once it has seen where it ends up
        order.target = NOBODY
    order.x, order.y, order.stop = move.x, move.y, move.stop
