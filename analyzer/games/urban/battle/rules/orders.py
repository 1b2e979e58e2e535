"""A model's activation: check the order that its tactic gave, and carry it out."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, hundredths, log_event
from analyzer.games.urban.battle.rules.abilities import (
    can,
    count_attack,
    count_move,
    find_trait,
    half_of,
    speed_of,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.attacks import attack, has_room_to_land
from analyzer.games.urban.battle.rules.effects import (
    is_chosen,
    may_affect,
    may_use,
    perform,
    resolve_deaths,
    trigger,
)
from analyzer.games.urban.battle.rules.fire import burn
from analyzer.games.urban.battle.rules.movement import (
    board,
    follow,
    machine_speed,
    may_arrive,
    may_board,
    may_crew,
    place,
    set_down,
)
from analyzer.games.urban.battle.rules.targeting import may_attack
from analyzer.games.urban.battle.rules.wounds import count_survivors
from analyzer.games.urban.battle.state import Act, Battle, Life, MovementUsed, Order, Stance
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.skirmish.accounts import count_action, count_activation
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, SLACK, is_free
from analyzer.table.paths import collect_obstacles, walk


@inlined
def movement_used_for(distance: float, speed: float) -> int:
    """The `MovementUsed` by walking this many cm at this speed."""
    if distance <= 0:
        return MovementUsed.NONE.value
    if distance <= half_of(speed) + SLACK:
        return MovementUsed.HALF.value
    return MovementUsed.FULL.value


@inlined
def may_take_stance(battle: Battle, i: int, stance: int) -> bool:
    """Whether model i may take this stance now."""
    me = battle.models[i]
    if stance == Stance.ALOFT:
        return can(me, Do.FLY) and me.riding == NOBODY and me.riders == 0
    return stance == Stance.PLAIN or can(me, Do.SHIELD)


@routine
def begin_turn(battle: Battle, i: int) -> None:
    """Apply fire and `turn-start` abilities to model i, as its side's turn starts."""
    me = battle.models[i]
    if battle.fire_count > 0:
        burn(battle, i)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.TURN_START, NOBODY, NOBODY, 0)
        if battle.death_count > 0:
            resolve_deaths(battle)
    if can(me, Do.GROUND_ONLY) and _enemy_aloft(battle, i):
        spend(battle, find_trait(battle, i, Do.GROUND_ONLY))


@inlined
def _enemy_aloft(battle: Battle, i: int) -> bool:
    enemy = battle.sides[1 - battle.models[i].side]
    for n in range(enemy.standing_count):
        if battle.models[enemy.standing[n]].stance == Stance.ALOFT:
            return True
    return False


@inlined
def movement_used_at_rest(battle: Battle, i: int) -> int:
    """The `MovementUsed` of model i if it stays put. A rider has moved if its carrier has."""
    carrier = battle.models[i].riding
    if carrier == NOBODY:
        return MovementUsed.NONE.value
    return min(battle.models[carrier].movement_used, MovementUsed.HALF.value)


@routine
def carry_out(battle: Battle, i: int, order: Order) -> bool:
    """Play model i's order: its stance, its move, and its act.

    Returns whether the order was legal. What comes before its first fault is still done.
    """
    me = battle.models[i]
    me.acted = True
    me.movement_used = movement_used_at_rest(battle, i)
    if not may_take_stance(battle, i, order.stance):
        return False
    count_activation(battle.accounts, i)
    if me.arrived_at == battle.clock:
        count_action(battle.accounts, i)  # arriving was its use of an ability
    _take_stance(battle, i, order.stance)
    speed = speed_of(battle, i)
    if can(me, Do.NEED_CREW) and (order.act != Act.NOTHING or order.route.length > 0):
        if order.crew == NOBODY or not may_crew(battle, order.crew, i):
            return False
        _activate_crew(battle, i, order)
        speed = machine_speed(battle, i, order.crew)
    log_event(battle, What.ACTIVATES, i, order.crew, hundredths(speed), 0, 0)
    if can(me, Do.IMMOBILE):
        spend(battle, find_trait(battle, i, Do.IMMOBILE))
    if order.route.length > 0:
        if order.route.length > speed + SLACK or me.riding != NOBODY:
            return False
        follow(battle, i, order.route)
        count_move(battle, i)
        me.movement_used = movement_used_for(order.route.length, speed)
        if order.crew != NOBODY:
            me.movement_used = MovementUsed.FULL  # the crew's one action went on pushing
            _follow_machine(battle, order.crew, i)
    return _act(battle, i, order, speed)


@inlined
def _activate_crew(battle: Battle, machine: int, order: Order) -> None:
    """Spend the activation of the order's crew on working the machine."""
    spend(battle, find_trait(battle, machine, Do.NEED_CREW))
    battle.models[order.crew].acted = True
    count_activation(battle.accounts, order.crew)
    if order.act != Act.NOTHING:
        count_action(battle.accounts, order.crew)  # it shares in the machine's attack


@inlined
def _take_stance(battle: Battle, i: int, stance: int) -> None:
    me = battle.models[i]
    if stance == me.stance:
        return
    me.stance = stance
    log_event(battle, What.STANCE, i, NOBODY, stance, 0, 0)
    if stance != Stance.PLAIN:
        verb = Do.FLY if stance == Stance.ALOFT else Do.SHIELD
        spend(battle, find_trait(battle, i, verb))


@routine
def _follow_machine(battle: Battle, crew: int, machine: int) -> None:
    """Walk a crewman after the machine that it has pushed."""
    table = battle.table
    speed = speed_of(battle, crew)
    collect_obstacles(table, crew, speed)
    stop = table.radius[crew] + table.radius[machine] + CONTACT_GAP
    route = walk(table, crew, table.x[machine], table.y[machine], stop, speed, 0)
    log_event(battle, What.ACTIVATES, crew, NOBODY, hundredths(speed), 0, 0)
    if route.length > 0:
        follow(battle, crew, route)
        count_move(battle, crew)


@inlined
def _act(battle: Battle, i: int, order: Order, speed: float) -> bool:
    """Do what the order says to do after the move. Returns whether that was legal."""
    me = battle.models[i]
    j = order.target
    if order.act == Act.ATTACK:
        if not may_attack(battle, i, order.weapon_or_effect, j, me.movement_used):
            return False
        if not has_room_to_land(battle, i, order.weapon_or_effect, j):
            return False
        count_action(battle.accounts, i)
        count_attack(battle, i)
        attack(battle, i, order.weapon_or_effect, j, me.movement_used)
    elif order.act == Act.USE:
        return use(battle, order.weapon_or_effect, j)
    elif order.act == Act.BOARD:
        if speed <= 0 or not (may_board(battle, i, j) and touching(battle, i, j)):
            return False
        board(battle, i, j)
    elif order.act == Act.ALIGHT:
        if speed <= 0 or me.riding == NOBODY:
            return False
        set_down(battle, i, me.riding, 0.0, Placing.ALIGHTS)
    return True


@routine
def use(battle: Battle, e: int, j: int) -> bool:
    """Use effect e as an action or free action, on j if it takes a choice.

    Returns whether that was legal.
    """
    effect = battle.effects[e]
    if not may_use(battle, e, battle.models[effect.owner].movement_used):
        return False
    if is_chosen(effect) and not may_affect(battle, e, j):
        return False
    count_action(battle.accounts, effect.owner)
    perform(battle, e, j)
    resolve_deaths(battle)
    return True


@routine
def arrive(battle: Battle, i: int, x: float, y: float) -> bool:
    """Bring waiting model i on at a point, with its landing attack if it has one.

    Returns whether that was legal.
    """
    me = battle.models[i]
    e = find_trait(battle, i, Do.ARRIVE)
    if not (is_free(battle.table, i, x, y, False) and may_arrive(battle, i, x, y)):
        return False
    me.life = Life.FIGHTING
    me.arrived_at = battle.clock
    battle.table.solid[i] = True
    place(battle, i, x, y)
    count_survivors(battle, me.side)
    spend(battle, e)
    log_event(battle, What.PLACED, i, NOBODY, Placing.ARRIVES.value, 0, 0)
    if battle.effects[e].wields != NOBODY:
        attack(battle, i, battle.effects[e].wields, i, 0)
    return True
