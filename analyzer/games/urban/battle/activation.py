"""One model's turn: its tactic chooses, the rules resolve, and then come the free extras."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, hundredths, log_event
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    find_trait,
    has_trigger,
    is_rooted,
    speed_of,
    spend,
)
from analyzer.games.urban.battle.rules.attacks import attack, has_room_to_land
from analyzer.games.urban.battle.rules.effects import may_use
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.movement import follow
from analyzer.games.urban.battle.rules.orders import arrive, carry_out, use
from analyzer.games.urban.battle.rules.targeting import may_attack, may_fire_extra
from analyzer.games.urban.battle.state import Act, Battle, Life
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.games.urban.tactics.choices import best_target_of
from analyzer.games.urban.tactics.learned.turn import plan_learned
from analyzer.games.urban.tactics.line import lead_line
from analyzer.games.urban.tactics.outlook import survey
from analyzer.games.urban.tactics.simple import approach, approach_stop, plan_charge, plan_stand
from analyzer.games.urban.tactics.skilled import plan_skilled
from analyzer.games.urban.tactics.teamwork import (
    choose_arrival,
    plan_boarding,
    plan_machine,
    plan_rider,
)
from analyzer.skirmish.accounts import count_action
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.paths import collect_obstacles

# An attack is remembered as worth no more than this many of the model's typical turns.
_MOST_REMEMBERED = 3


@routine
def activate(battle: Battle, i: int) -> None:
    """Play model i's activation, or that of its whole line. A refused order counts as a foul."""
    me = battle.models[i]
    order = battle.order  # a view, so it shows whatever is later put there
    if me.life == Life.WAITING:
        _try_to_arrive(battle, i)
    if me.life != Life.FIGHTING:
        return
    me.last_attack_value = 0.0
    if can(me, Do.LINE) and not me.acts_alone and not battle.has_lookahead_order:
        acted_as_a_line = lead_line(battle, i)
        if acted_as_a_line:
            return
    _plan(battle, i)
    if battle.has_lookahead_order:
        battle.order = battle.lookahead_order
        battle.has_lookahead_order = False
    if not carry_out(battle, i, order):
        battle.fouls += 1
    if order.act == Act.ATTACK:
        me.last_attack_value = min(order.value, _MOST_REMEMBERED * me.power)
    if me.life != Life.FIGHTING:
        return
    # Extra weapons are packed after the others, and `last_weapon` is one past the end.
    if me.last_weapon > me.first_weapon and battle.weapons[me.last_weapon - 1].extra:
        _fire_extras(battle, i)
    if has_trigger(me, When.FREE) and battle.sides[me.side].tactics == Tactics.SKILLED:
        _use_free_actions(battle, i)


@routine
def _plan(battle: Battle, i: int) -> None:
    """Fill in `battle.order`, by the model's role and its side's tactic."""
    me = battle.models[i]
    side = battle.sides[me.side]
    if can(me, Do.NEED_CREW):
        plan_machine(battle, i)
        return
    speed = 0.0
    if side.tactics != Tactics.STAND and me.riding == NOBODY:
        speed = speed_of(battle, i)
    collect_obstacles(battle.table, i, speed)
    survey(battle, i, speed)
    if me.riding != NOBODY:
        plan_rider(battle, i)
    elif side.tactics == Tactics.STAND:
        plan_stand(battle, i)
    elif side.tactics == Tactics.CHARGE:
        plan_charge(battle, i)
    else:
        if side.has_carriers:
            will_board = plan_boarding(battle, i)
            if will_board:
                return
        if side.style.policy.is_on and not side.is_lurking:  # too rare for a net to learn
            plan_learned(battle, i)
        else:
            plan_skilled(battle, i)


@routine
def _try_to_arrive(battle: Battle, i: int) -> None:
    """Bring a waiting model on, if its turn has come and there is room."""
    if battle.turn < battle.effects[find_trait(battle, i, Do.ARRIVE)].amount:
        return
    has_room, x, y = choose_arrival(battle, i)
    if has_room:
        is_legal = arrive(battle, i, x, y)
        if not is_legal:
            battle.fouls += 1


@routine
def _fire_extras(battle: Battle, i: int) -> None:
    """After `battle.order`, fire each extra weapon at its best target."""
    me = battle.models[i]
    order = battle.order
    if order.act != Act.ATTACK and order.act != Act.NOTHING:
        return
    if can(me, Do.NEED_CREW) and order.crew == NOBODY:
        return
    main_target = NOBODY
    if order.act == Act.ATTACK:
        main_target = order.target
    for w in range(me.first_weapon, me.last_weapon):
        if battle.weapons[w].extra and me.life == Life.FIGHTING:
            j = _best_target(battle, i, w, main_target, False)
            if j != NOBODY:
                count_action(battle.accounts, i)
                attack(battle, i, w, j, me.movement_used)


@routine
def _best_target(battle: Battle, i: int, w: int, main_target: int, out_of_turn: bool) -> int:
    """The enemy on whom weapon w is worth most and may be used, or NOBODY.

    It is either an attack out of turn, or an extra weapon after an attack on `main_target`.
    """
    me = battle.models[i]
    enemy = battle.sides[1 - me.side]
    best = NOBODY
    best_value = 0.0
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        value = value_of(battle, i, w, j, close=not battle.weapons[w].shoots, moved=False)
        if value <= best_value or not has_room_to_land(battle, i, w, j):
            continue
        if out_of_turn:
            allowed = may_attack(battle, i, w, j, movement_used=0)
        else:
            allowed = may_fire_extra(battle, i, w, j, main_target)
        if allowed:
            best, best_value = j, value
    return best


@routine
def _use_free_actions(battle: Battle, i: int) -> None:
    """Use each free action that is worth something."""
    me = battle.models[i]
    for e in range(me.first_effect, me.first_aura):  # its effects, but for the auras at the end
        if battle.effects[e].when != When.FREE or me.life != Life.FIGHTING:
            continue
        if not may_use(battle, e, movement_used=0):
            continue
        j, value = best_target_of(battle, e)
        if value > 0:
            is_legal = use(battle, e, j)
            if not is_legal:
                battle.fouls += 1


@routine
def interrupt(battle: Battle) -> None:
    """Between activations, take any free moves and any attacks out of turn."""
    battle.may_interrupt = False
    for n in range(2):
        side = battle.sides[(battle.acting + n) % 2]  # the acting side first
        for i in range(side.first, side.last):
            me = battle.models[i]
            if me.life == Life.FIGHTING and has_trigger(me, When.ANY_TIME):
                _attack_out_of_turn(battle, i)
            if me.free_move > 0:
                _take_free_move(battle, i)


@inlined
def _attack_out_of_turn(battle: Battle, i: int) -> None:
    """Make each of model i's `any-time` attacks that has a target."""
    me = battle.models[i]
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        if effect.when == When.ANY_TIME and me.life == Life.FIGHTING:
            has_uses = battle.weapons[effect.wields].uses > 0
            if has_uses and applies(battle, e, i, other=NOBODY, weapon=NOBODY, facts=0):
                battle.may_interrupt = True  # if it has no target now, it looks again later
                j = _best_target(battle, i, effect.wields, NOBODY, True)
                if j != NOBODY:
                    spend(battle, e)
                    attack(battle, i, effect.wields, j, movement_used=0)


@routine
def _take_free_move(battle: Battle, i: int) -> None:
    """Spend a move that an ability gave on closing with the best foe."""
    me = battle.models[i]
    distance = me.free_move
    me.free_move = 0.0
    if me.life != Life.FIGHTING or me.riding != NOBODY or is_rooted(battle, i):
        return
    collect_obstacles(battle.table, i, distance)
    survey(battle, i, distance + speed_of(battle, i))
    if battle.outlook.best_foe == NOBODY or battle.sides[me.side].tactics == Tactics.STAND:
        return
    stop = approach_stop(battle, i)
    if stop < 0:
        return
    route = approach(battle, i, stop, distance)
    if route.length > 0:
        is_free_move = 1
        log_event(battle, What.ACTIVATES, i, NOBODY, hundredths(distance), is_free_move, 0)
        follow(battle, i, battle.table.route)
