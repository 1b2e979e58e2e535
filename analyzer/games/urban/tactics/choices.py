"""The best thing for a model to do from the spot where it stands."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
from analyzer.compiled.lanes import LANES, bits, lanes
from analyzer.games.urban.battle.rules.abilities import defence_of, heeds, touching
from analyzer.games.urban.battle.rules.attacks import landing_spot
from analyzer.games.urban.battle.rules.effects import is_chosen, is_of_its_kind, may_use
from analyzer.games.urban.battle.rules.targeting import in_sight, reaches, strain_with, usable
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Order, Stance, Strain
from analyzer.games.urban.data.vocabulary import Do, Shape, When
from analyzer.games.urban.tactics.appraisal import harm_of, value_of
from analyzer.games.urban.tactics.outlook import lure_of, splash_slot
from analyzer.games.urban.tactics.state import Tactics
from analyzer.games.urban.tactics.worth import extras_value, part_value, splash_value
from analyzer.table.geometry import FAR, SLACK, TOUCH, gap


@inlined
def engaged_here(battle: Battle, i: int) -> bool:
    """`is_engaged`, from the bases that `look_around` found."""
    side, table = battle.models[i].side, battle.table
    for first in range(0, table.near_count, LANES):
        dx, dy = lanes(table.near_x, first) - table.x[i], lanes(table.near_y, first) - table.y[i]
        both = lanes(table.near_radius, first) + (table.radius[i] + TOUCH + SLACK)
        for n in ones(bits(dx * dx + dy * dy <= both * both, table.near_count - first), first):
            if battle.models[table.near[n]].side != side and touching(battle, i, table.near[n]):
                return True
    return False


@inlined
def stay(battle: Battle, i: int, order: Order) -> None:
    route = order.route
    route.x, route.y, route.length, route.legs = battle.table.x[i], battle.table.y[i], 0.0, 0
    order.stance, order.act, order.value, order.crew = (
        battle.models[i].stance,
        Act.NOTHING,
        0.0,
        NOBODY,
    )


@routine
def choose_act(battle: Battle, i: int, strain: int, order: Order) -> None:
    """Set the order's act to the best attack or action after that much moving, or to nothing."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    order.act, order.value = Act.NOTHING, 0.0
    dx, dy = lanes(outlook.foe_x, 0) - table.x[i], lanes(outlook.foe_y, 0) - table.y[i]
    reach = lanes(outlook.foe_radius, 0) + (table.radius[i] + me.longest + TOUCH + SLACK)
    in_range = bits(dx * dx + dy * dy <= reach * reach, outlook.foe_count)
    if in_range and outlook.slack <= order.route.length + TOUCH:
        engaged = engaged_here(battle, i)
        weapons = 0
        for w in range(me.first_weapon, me.last_weapon):
            if not battle.weapons[w].extra and usable(battle, i, w, strain, engaged):
                weapons |= 1 << (w - me.first_weapon)
        for f in ones(in_range if weapons else 0, 0):
            _weigh_foe(battle, i, f, weapons, strain, order)
    if heeds(me, When.ACTION) and battle.sides[me.side].tactics == Tactics.SKILLED:
        p, j, value = best_use(battle, i, When.ACTION, strain)
        if value > order.value:
            order.act, order.means, order.target, order.value = Act.USE, p, j, value


@inlined
def _weigh_foe(battle: Battle, i: int, f: int, weapons: int, strain: int, order: Order) -> None:
    me, j = battle.models[i], battle.outlook.foes[f]
    distance = gap(battle.table, i, j)
    close = (
        distance <= TOUCH and me.stance != Stance.ALOFT and battle.models[j].stance != Stance.ALOFT
    )
    urgency = 1 + battle.sides[me.side].style.urgent * int(battle.models[j].recent > 0)
    seen = -1  # not looked yet
    for w in range(me.first_weapon, me.last_weapon):
        if not (weapons >> (w - me.first_weapon) & 1 and reaches(battle, i, w, j, distance)):
            continue
        weapon = battle.weapons[w]
        if seen == 0 and not (weapon.indirect or weapon.armour_piercing):
            continue
        moved = strain_with(weapon, strain) > Strain.NONE
        value = value_of(battle, i, w, j, close or not weapon.shoots, moved)
        if value <= 0:
            continue
        value += extras_value(battle, i, w, j, distance, value)
        if weapon.shape != Shape.SINGLE:
            value += _splash(battle, i, w, f, moved)
        if battle.weapons[me.last_weapon - 1].extra:
            value += _linked_value(battle, i, j, distance, moved)
        value *= lure_of(battle, i, j) * urgency
        if value > order.value and (weapon.armour_piercing or not weapon.indirect):
            seen = int(in_sight(battle, i, j)) if seen < 0 else seen
            if not seen:  # an armour-piercing shot goes through the wall, and then meets armour
                dealt = harm_of(battle, w, j, close, moved).dealt
                armour = defence_of(battle, j, weapon.magic)
                value *= max(1 - armour / dealt, 0.1) if weapon.armour_piercing else 0.0
        if value > order.value and (not weapon.leap or landing_spot(battle, i, j)[0]):
            order.act, order.means, order.target, order.value = Act.ATTACK, w, j, value


@inlined
def _splash(battle: Battle, i: int, w: int, f: int, moved: bool) -> float:
    outlook, weapon = battle.outlook, battle.weapons[w]
    slot = splash_slot(f, w - battle.models[i].first_weapon)
    from_here = weapon.shape == Shape.CONE or weapon.shape == Shape.STRIP or weapon.leap
    if from_here or outlook.splash[slot] == FAR:
        outlook.splash[slot] = splash_value(battle, i, w, outlook.foes[f], False)
    return outlook.splash[slot] * (0.7 if moved else 1.0)


@routine
def _linked_value(battle: Battle, i: int, j: int, distance: float, moved: bool) -> float:
    me, value = battle.models[i], 0.0
    for w in range(me.first_weapon, me.last_weapon):
        if battle.weapons[w].extra and reaches(battle, i, w, j, distance):
            value += value_of(battle, i, w, j, False, moved)
    return value


@routine
def best_use(battle: Battle, i: int, moment: When, strain: int) -> tuple[int, int, float]:
    """The best of a model's actions, or of its free ones: the part, on whom, and its worth."""
    me = battle.models[i]
    best, best_target, best_value = NOBODY, NOBODY, 0.0
    for p in range(me.first_part, me.first_aura):
        if battle.parts[p].when == moment and may_use(battle, p, strain):
            j, value = best_target_of(battle, p)
            if value > best_value:
                best, best_target, best_value = p, j, value
    return best, best_target, best_value


@routine
def best_target_of(battle: Battle, p: int) -> tuple[int, float]:
    part = battle.parts[p]
    if not is_chosen(part):
        return NOBODY, part_value(battle, p, NOBODY)
    best, best_value = NOBODY, 0.0
    for j in range(battle.table.base_count):
        if is_of_its_kind(battle, part, j):
            value = part_value(battle, p, j)
            if value > best_value:
                best, best_value = j, value
    if part.do == Do.RESTORE and best != NOBODY:
        best_value -= _worth_keeping(battle, part.owner)
    return best, best_value


@routine
def _worth_keeping(battle: Battle, i: int) -> float:
    """A restore is kept for the dearest friend, but less so as its owner or the time runs out."""
    me, dearest = battle.models[i], 0.0
    side = battle.sides[me.side]
    for k in range(side.first, side.last):
        dearest = max(dearest, battle.models[k].points if k != i else 0.0)
    time_left = 1 - battle.turn / battle.setting.turns
    return 0.6 * dearest * min(me.hp / me.most_hp, time_left) ** 2
