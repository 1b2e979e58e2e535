"""A model's activation: check the order that its tactic gave, and carry it out."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, note
from analyzer.games.urban.battle.rules.abilities import (
    can,
    half_of,
    is_rooted,
    speed_of,
    spend,
    touching,
    trait,
)
from analyzer.games.urban.battle.rules.attacks import attack, burn, landing_spot
from analyzer.games.urban.battle.rules.effects import (
    is_chosen,
    may_affect,
    may_use,
    perform,
    settle,
    trigger,
)
from analyzer.games.urban.battle.rules.movement import (
    board,
    follow,
    may_arrive,
    may_board,
    may_crew,
    place,
    pushing_speed,
    set_down,
)
from analyzer.games.urban.battle.rules.targeting import may_attack
from analyzer.games.urban.battle.rules.wounds import call_the_roll
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Life, Order, Stance, Strain
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.table.geometry import SLACK, SNUG, is_free
from analyzer.table.paths import look_around, walk


@inlined
def strain_of(distance: float, speed: float) -> int:
    if distance <= 0:
        return Strain.NONE.value
    return Strain.HALF.value if distance <= half_of(speed) + SLACK else Strain.FULL.value


@inlined
def may_take(battle: Battle, i: int, stance: int) -> bool:
    me = battle.models[i]
    if stance == Stance.ALOFT:
        return can(me, Do.FLY) and me.riding == NOBODY and me.riders == 0
    return stance == Stance.PLAIN or can(me, Do.SHIELD)


@routine
def begin_turn(battle: Battle, i: int) -> None:
    """What happens to a model as its side's turn starts."""
    me = battle.models[i]
    if battle.pool_count > 0:
        burn(battle, i)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.TURN_START, NOBODY, NOBODY, 0)
        if battle.death_count > 0:
            settle(battle)
    if can(me, Do.GROUND_ONLY) and _enemy_aloft(battle, i):
        spend(battle, trait(battle, i, Do.GROUND_ONLY))


@inlined
def _enemy_aloft(battle: Battle, i: int) -> bool:
    enemy, aloft = battle.sides[1 - battle.models[i].side], False
    for n in range(enemy.standing_count):
        aloft |= battle.models[enemy.standing[n]].stance == Stance.ALOFT
    return aloft


@inlined
def strain_at_rest(battle: Battle, i: int) -> int:
    """A rider whose carrier has moved attacks as if it had moved too."""
    carrier = battle.models[i].riding
    return 0 if carrier == NOBODY else min(battle.models[carrier].strain, Strain.HALF.value)


@routine
def carry_out(battle: Battle, i: int, order: Order) -> bool:
    """Returns whether the order was legal. What comes before its first fault is still done."""
    me = battle.models[i]
    me.acted, me.strain = True, strain_at_rest(battle, i)
    if not may_take(battle, i, order.stance):
        return False
    _take_stance(battle, i, order.stance)
    speed = speed_of(battle, i)
    if can(me, Do.NEED_CREW) and (order.act != Act.NOTHING or order.route.length > 0):
        if order.crew == NOBODY or not may_crew(battle, order.crew, i):
            return False
        spend(battle, trait(battle, i, Do.NEED_CREW))
        battle.models[order.crew].acted = True
        speed = 0.0 if is_rooted(battle, i) else pushing_speed(battle, order.crew)
    note(battle, What.ACTIVATES, i, order.crew, int(speed * 100 + 0.5), 0, 0)
    if can(me, Do.IMMOBILE):
        spend(battle, trait(battle, i, Do.IMMOBILE))
    if order.route.length > 0:
        if order.route.length > speed + SLACK or me.riding != NOBODY:
            return False
        follow(battle, i, order.route)
        me.strain = strain_of(order.route.length, speed)
        if order.crew != NOBODY:
            me.strain = Strain.FULL  # the crew's one action went on pushing
            _keep_up(battle, order.crew, i)
    return _act(battle, i, order, speed)


@inlined
def _take_stance(battle: Battle, i: int, stance: int) -> None:
    me = battle.models[i]
    if stance != me.stance:
        me.stance = stance
        note(battle, What.STANCE, i, NOBODY, stance, 0, 0)
        if stance != Stance.PLAIN:
            spend(battle, trait(battle, i, Do.FLY if stance == Stance.ALOFT else Do.SHIELD))


@routine
def _keep_up(battle: Battle, crew: int, machine: int) -> None:
    table, speed = battle.table, speed_of(battle, crew)
    look_around(table, crew, speed)
    stop = table.radius[crew] + table.radius[machine] + SNUG
    route = walk(table, crew, table.x[machine], table.y[machine], stop, speed, 0)
    note(battle, What.ACTIVATES, crew, NOBODY, int(speed * 100 + 0.5), 0, 0)
    if route.length > 0:
        follow(battle, crew, route)


@inlined
def _act(battle: Battle, i: int, order: Order, speed: float) -> bool:
    me, j = battle.models[i], order.target
    if order.act == Act.ATTACK:
        if not may_attack(battle, i, order.means, j, me.strain):
            return False
        if battle.weapons[order.means].leap and not landing_spot(battle, i, j)[0]:
            return False
        attack(battle, i, order.means, j, me.strain)
    elif order.act == Act.USE:
        return use(battle, order.means, j)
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
def use(battle: Battle, p: int, j: int) -> bool:
    part = battle.parts[p]
    if not may_use(battle, p, battle.models[part.owner].strain):
        return False
    if is_chosen(part) and not may_affect(battle, p, j):
        return False
    perform(battle, p, j)
    settle(battle)
    return True


@routine
def arrive(battle: Battle, i: int, x: float, y: float) -> bool:
    me, p = battle.models[i], trait(battle, i, Do.ARRIVE)
    if not (is_free(battle.table, i, x, y, False) and may_arrive(battle, i, x, y)):
        return False
    me.life, me.arrived_at, battle.table.solid[i] = Life.FIGHTING, battle.clock, True
    place(battle, i, x, y)
    call_the_roll(battle, me.side)
    spend(battle, p)
    note(battle, What.PLACED, i, NOBODY, Placing.ARRIVES.value, 0, 0)
    if battle.parts[p].wields != NOBODY:
        attack(battle, i, battle.parts[p].wields, i, 0)
    return True
