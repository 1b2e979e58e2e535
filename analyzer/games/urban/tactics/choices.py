"""The best thing for a model to do from the spot where it stands."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, bits, lanes
from analyzer.games.urban.battle.rules.abilities import (
    can,
    defence_of,
    find_effect,
    has_trigger,
    touching,
)
from analyzer.games.urban.battle.rules.attacks import has_room_to_land
from analyzer.games.urban.battle.rules.effects import is_chosen, is_valid_recipient, may_use
from analyzer.games.urban.battle.rules.estimates import mean_damage_of, value_of, wounds_coming
from analyzer.games.urban.battle.rules.targeting import (
    facts_of,
    in_sight,
    may_use_weapon,
    movement_after_grace,
    needs_sight,
    reaches,
)
from analyzer.games.urban.battle.state import Act, Battle, MovementUsed, Order, Stance
from analyzer.games.urban.data.vocabulary import Do, Shape, When
from analyzer.games.urban.tactics.outlook import splash_slot, taunt_factor_of
from analyzer.games.urban.tactics.worth import adjustment_to, effect_value, splash_value
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, SLACK, TOUCH, gap

_DOOMED = 0.2  # the share of its worth that is left to a foe who should die before it acts again
_SPLASH_ON_THE_MOVE = 0.7  # the share of the harm to bystanders that is left by the worse roll
_LEAST_THROUGH_WALL = 0.1  # the least share of an armour-piercing shot that counts through a wall
_RESTORE_RESERVE = 0.6  # the share of the dearest friend that an unspent restore is worth at most


@inlined
def engaged_here(battle: Battle, i: int) -> bool:
    """Whether model i touches an enemy. Unlike `is_engaged`, it tests only the nearby bases.

    `look_around` must have listed those.
    """
    side = battle.models[i].side
    table = battle.table
    for first in range(0, table.near_count, LANES):
        dx, dy = lanes(table.near_x, first) - table.x[i], lanes(table.near_y, first) - table.y[i]
        reach = lanes(table.near_radius, first) + (table.radius[i] + TOUCH + SLACK)
        in_contact = bits(dx * dx + dy * dy <= reach * reach, table.near_count - first)
        for n in set_bits(in_contact, first):
            if battle.models[table.near[n]].side != side and touching(battle, i, table.near[n]):
                return True
    return False


@inlined
def stay(battle: Battle, i: int, order: Order) -> None:
    """Set an order to stay put in the present stance, and do nothing."""
    route = order.route
    route.x, route.y = battle.table.x[i], battle.table.y[i]
    route.length = 0.0
    route.legs = 0
    order.stance = battle.models[i].stance
    order.act = Act.NOTHING
    order.value = 0.0
    order.crew = NOBODY


@routine
def choose_act(battle: Battle, i: int, movement_used: int, order: Order) -> None:
    """Set the order's act to the best attack or action after that much moving, or to nothing."""
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    order.act = Act.NOTHING
    order.value = 0.0
    dx, dy = lanes(outlook.foe_x, 0) - table.x[i], lanes(outlook.foe_y, 0) - table.y[i]
    reach = lanes(outlook.foe_radius, 0) + (table.radius[i] + me.longest_range + TOUCH + SLACK)
    in_range = bits(dx * dx + dy * dy <= reach * reach, outlook.foe_count)
    if in_range and outlook.move_needed <= order.route.length + TOUCH:
        engaged = engaged_here(battle, i)
        weapons = 0  # a bit for each that may be used
        for w in range(me.first_weapon, me.last_weapon):
            if not battle.weapons[w].extra and may_use_weapon(battle, i, w, movement_used, engaged):
                weapons |= 1 << (w - me.first_weapon)
        if weapons:
            for f in set_bits(in_range, 0):
                weigh_foe(battle, i, f, weapons, movement_used, order)
    if has_trigger(me, When.ACTION) and battle.sides[me.side].tactics == Tactics.SKILLED:
        e, j, value = best_use(battle, i, When.ACTION, movement_used)
        if value > order.value:
            order.act = Act.USE
            order.weapon_or_effect = e
            order.target = j
            order.value = value


@inlined
def weigh_foe(
    battle: Battle, i: int, f: int, weapons: int, movement_used: int, order: Order
) -> None:
    """Put in the order any attack on the f-th foe that is worth more points than its act so far.

    `weapons` has a bit for each of i's weapons that it may use.
    """
    me = battle.models[i]
    j = battle.outlook.foes[f]
    foe = battle.models[j]
    distance = gap(battle.table, i, j)
    close = distance <= TOUCH and me.stance != Stance.ALOFT and foe.stance != Stance.ALOFT
    urgency = _urgency_of(battle, i, j)
    # Sight is slow to test, so it is tested at most once, and only for an attack that would win.
    sight_tested = False
    seen = False
    for w in range(me.first_weapon, me.last_weapon):
        may_be_used = (weapons >> (w - me.first_weapon)) & 1
        if not (may_be_used and reaches(battle, i, w, j, distance)):
            continue
        weapon = battle.weapons[w]
        if sight_tested and not seen and needs_sight(weapon):
            continue
        moved = movement_after_grace(weapon, movement_used) > MovementUsed.NONE
        victim = j
        if can(foe, Do.TAKE_HIT):
            victim = _victim_of(battle, i, w, j)
        value = value_of(battle, i, w, victim, close or not weapon.shoots, moved)
        if value <= 0 and not weapon.has_effects:
            continue
        value += adjustment_to(battle, i, w, victim, distance, value)
        if weapon.shape != Shape.SINGLE:
            value += _splash(battle, i, w, f, moved)
        if battle.weapons[me.last_weapon - 1].extra:
            value += _extra_weapons_value(battle, i, j, distance, moved)
        value *= taunt_factor_of(battle, i, j) * urgency
        if value > order.value and (weapon.armour_piercing or not weapon.indirect):
            if not sight_tested:
                seen = in_sight(battle, i, j)
                sight_tested = True
            if not seen:
                if not weapon.armour_piercing:
                    continue
                # An armour-piercing shot goes through the wall, and then meets armour.
                dealt = mean_damage_of(battle, w, j, close, moved).dealt
                value *= max(1 - defence_of(battle, j, weapon.magic) / dealt, _LEAST_THROUGH_WALL)
        if value > order.value and has_room_to_land(battle, i, w, j):
            order.act = Act.ATTACK
            order.weapon_or_effect = w
            order.target = j
            order.value = value


@inlined
def _urgency_of(battle: Battle, i: int, j: int) -> float:
    """The factor on i's attacks on j: more if j is attacking, and less if it is dying anyway."""
    foe = battle.models[j]
    urgency = 1.0
    if foe.last_attack_value > 0:
        urgency += battle.sides[battle.models[i].side].style.attacker_bonus
    if battle.lasting_count > 0 and foe.survival_effect == NOBODY:
        if wounds_coming(battle, j, 1) >= foe.hp:
            urgency *= _DOOMED
    return urgency


@routine
def _victim_of(battle: Battle, i: int, w: int, j: int) -> int:
    """Who would take the hit of i's weapon w on j: a guard, or j."""
    e = find_effect(battle, j, When.ATTACKED, Do.TAKE_HIT, i, NOBODY, facts_of(battle, i, w, j, 0))
    is_blast = battle.weapons[w].shape != Shape.SINGLE  # which is likely to catch the guard too
    if e == NOBODY or is_blast:
        return j
    return battle.effects[e].owner


@inlined
def _splash(battle: Battle, i: int, w: int, f: int, moved: bool) -> float:
    """The points that weapon w does to bystanders of the f-th foe.

    It is worked out once an activation, unless it depends on where the attacker stands.
    """
    outlook = battle.outlook
    weapon = battle.weapons[w]
    slot = splash_slot(f, w - battle.models[i].first_weapon)
    from_here = weapon.shape == Shape.CONE or weapon.shape == Shape.STRIP or weapon.leap
    if from_here or outlook.splash[slot] == FAR:
        outlook.splash[slot] = splash_value(battle, i, w, outlook.foes[f], False)
    if moved:
        return outlook.splash[slot] * _SPLASH_ON_THE_MOVE
    return outlook.splash[slot]


@routine
def _extra_weapons_value(battle: Battle, i: int, j: int, distance: float, moved: bool) -> float:
    """The points that i's extra weapons would add on j, `distance` cm away."""
    me = battle.models[i]
    value = 0.0
    for w in range(me.first_weapon, me.last_weapon):
        if battle.weapons[w].extra and reaches(battle, i, w, j, distance):
            value += value_of(battle, i, w, j, False, moved)
    return value


@routine
def best_use(battle: Battle, i: int, when: When, movement_used: int) -> tuple[int, int, float]:
    """The best of a model's actions, or of its free ones: the effect, on whom, and its points."""
    me = battle.models[i]
    best, best_target, best_value = NOBODY, NOBODY, 0.0
    for e in range(me.first_effect, me.first_aura):
        if battle.effects[e].when == when and may_use(battle, e, movement_used):
            j, value = best_target_of(battle, e)
            if value > best_value:
                best, best_target, best_value = e, j, value
    return best, best_target, best_value


@routine
def best_target_of(battle: Battle, e: int) -> tuple[int, float]:
    """On whom effect e is worth most, and how many points. It is NOBODY if there is no choice."""
    effect = battle.effects[e]
    if not is_chosen(effect):
        return NOBODY, effect_value(battle, e, NOBODY)
    best, best_value = NOBODY, 0.0
    for j in range(battle.table.base_count):
        if is_valid_recipient(battle, effect, j):
            value = effect_value(battle, e, j)
            if value > best_value:
                best, best_value = j, value
    if effect.do == Do.RESTORE and best != NOBODY:
        best_value -= _value_of_waiting(battle, effect.owner)
    return best, best_value


@routine
def _value_of_waiting(battle: Battle, i: int) -> float:
    """The points that i's restore is worth unspent.

    It is kept for the dearest friend, but less so as its owner's HP or the time runs out.
    """
    me = battle.models[i]
    dearest = 0.0
    side = battle.sides[me.side]
    for k in range(side.first, side.last):
        if k != i:
            dearest = max(dearest, battle.models[k].points * side.scale)
    time_left = 1 - battle.turn / battle.setting.turns
    return _RESTORE_RESERVE * dearest * min(me.hp / me.most_hp, time_left) ** 2
