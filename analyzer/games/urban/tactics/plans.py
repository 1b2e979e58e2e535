"""Which weapon a model builds its moves on, and whether its fight is worth having at all."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.ranking import place_of_highest
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.estimates import mean_damage_of
from analyzer.games.urban.battle.state import Battle, Model, Weapon
from analyzer.games.urban.data.vocabulary import Shape
from analyzer.games.urban.tactics.state import ROW
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH

_WITH_BYSTANDERS = 1.3  # the factor on the value of a weapon that can hit several
_ARMS_LENGTH = 2.0  # about how many cm a blow reaches


@inlined
def is_ready(weapon: Weapon) -> bool:
    """Whether a weapon has uses left, and is not kept for an ability."""
    return weapon.uses > 0 and not weapon.reserved


@routine
def choose_plan(battle: Battle, i: int) -> None:
    """Settle on one weapon, and put first the foe that i would go for if it had no other.

    Otherwise a poor weapon that reaches now would always outrank a great one that is a move away.
    """
    me = battle.models[i]
    enemies = battle.outlook.enemies
    best_rate = 0.0
    best_weapon = best_foe = NOBODY
    for w in range(me.first_weapon, me.last_weapon):
        may_plan = w == me.main_weapon or not battle.sides[me.side].is_lurking
        if may_plan and is_ready(battle.weapons[w]):
            rate, foe = _rate_weapon(battle, i, w)
            if rate > best_rate:
                best_rate = rate
                best_weapon = w
                best_foe = foe
    if best_foe != NOBODY:
        value = enemies.plan_values[(best_weapon - me.first_weapon) * ROW + best_foe]
        enemies.priority[best_foe] = FAR
        enemies.best_weapon[best_foe] = best_weapon
        enemies.best_value[best_foe] = value * enemies.taunt_factor[best_foe]


@inlined
def _rate_weapon(battle: Battle, i: int, w: int) -> tuple[float, int]:
    """Rate weapon w by the harm that i would do with it, over the harm that i would take.

    Returns the rating, and the place in `outlook.enemies` of the foe to use it on, or NOBODY.
    """
    me = battle.models[i]
    weapon = battle.weapons[w]
    style = battle.sides[me.side].style
    enemies = battle.outlook.enemies
    enemy_side = battle.sides[1 - me.side]
    row = (w - me.first_weapon) * ROW
    first = place_of_highest(enemies.plan_priorities, row, enemy_side.standing_count)
    if enemies.plan_priorities[row + first] <= 0:
        return 0.0, NOBODY

    foe = battle.models[enemy_side.standing[first]]
    value = enemies.plan_values[row + first] * enemies.taunt_factor[first]
    value *= min(weapon.uses / style.plan_turns, 1.0)
    delay = enemies.plan_delays[row + first]
    if weapon.shape != Shape.SINGLE:
        value *= _WITH_BYSTANDERS
    if weapon.leap and delay > 0:
        value *= style.heavy_blow  # a foe seldom stays in the narrow band that it reaches
    elif delay > 0.2 and _can_keep_away(battle, me, weapon, foe):
        value *= style.kiting_foe
    distance = enemies.distance[first]
    fought_at = 0.0  # the distance at which the fight would go on
    if not weapon.leap:
        fought_at = min(weapon.range, distance + half_of(battle.outlook.speed))
    turn_cost = style.turn_cost * me.worth
    cost = style.plan_turns * (turn_cost + _return_fire_at(fought_at, foe))
    cost += delay * (turn_cost + _return_fire_at((fought_at + distance) / 2, foe))
    return value / cost, first


@inlined
def _can_keep_away(battle: Battle, me: Model, weapon: Weapon, foe: Model) -> bool:
    """Whether a foe can step back and shoot each turn, and never be attacked with this weapon."""
    step = half_of(me.speed)
    if weapon.heavy or weapon.leap:
        step = 0.0
    return _retreat_distance(battle, weapon, foe) > step + weapon.range - weapon.min_range


@inlined
def _retreat_distance(battle: Battle, weapon: Weapon, foe: Model) -> float:
    """The cm that a foe can give up to one who has this weapon, and still shoot."""
    if foe.shot_power <= 0 or foe.longest_range <= weapon.range:
        return 0.0
    gun = weapon
    if foe.main_weapon != NOBODY:
        gun = battle.weapons[foe.main_weapon]
    if gun.heavy and gun.shoots:
        return 0.0
    return half_of(foe.speed)


@inlined
def _return_fire_at(distance: float, foe: Model) -> float:
    """The points a turn that a foe takes from one who is this many cm away."""
    harm = 0.0
    if distance <= half_of(foe.speed) + _ARMS_LENGTH:
        harm = foe.melee_power
    if distance <= foe.threat_range:
        harm = max(harm, foe.shot_power)
    return harm


@inlined
def range_against(battle: Battle, w: int, j: int) -> float:
    """A weapon's range; or 0 if its shots do nothing to j, and it has to be used hand to hand."""
    weapon = battle.weapons[w]
    if weapon.melee and weapon.shoots and mean_damage_of(battle, w, j, False, False).through <= 0:
        return 0.0
    return weapon.range


@inlined
def range_to_close_to(battle: Battle, w: int, j: int) -> float:
    """How near to j one must end a turn, so as to have it in range after it has backed away."""
    weapon = battle.weapons[w]
    reach = range_against(battle, w, j)
    return max(reach - _retreat_distance(battle, weapon, battle.models[j]), weapon.min_range)


@inlined
def would_waste_the_lead(battle: Battle, i: int) -> bool:
    """Whether model i means to fight hand to hand, for a side that is ahead but outmatched."""
    outlook = battle.outlook
    side = battle.sides[battle.models[i].side]
    if outlook.best_foe == NOBODY or not side.is_outmatched or outlook.move_needed <= TOUCH:
        return False
    foe = battle.models[outlook.best_foe]
    can_be_avoided = foe.melee_power > 2 * foe.shot_power
    return can_be_avoided and not battle.weapons[outlook.best_foe_weapon].shoots
