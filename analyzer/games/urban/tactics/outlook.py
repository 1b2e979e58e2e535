"""What a model works out before it chooses: a few foes worth attacking, and a few to fear.

Looking at every enemy once, and then only at those few, keeps a big battle about as quick for each
activation as a small one. Enemies are judged eight at a time, as SIMD lanes, which cannot branch.
So wherever there are lanes, `choose` stands for `if`, and `&` and `|` for `and` and `or`.
"""

from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import LANES, Lanes, Mask, bits, choose, lanes, put
from analyzer.compiled.ranking import top_four
from analyzer.games.urban.battle.rules.abilities import can, find_effect, half_of, has_trigger
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.targeting import can_hit_aloft, hides, needs_sight
from analyzer.games.urban.battle.state import Battle, Stance, Weapon
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.games.urban.tactics.plans import choose_plan, is_ready, range_against
from analyzer.games.urban.tactics.state import (
    ALOFT,
    BEHIND_BARRICADE,
    FEW_THREATS,
    MOST_FOES,
    NO_BARRICADE,
    ROW,
)
from analyzer.games.urban.tactics.worth import cost_of_a_use, reaction_cost, side_effects_value
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to
from analyzer.table.sight import wall_between, walls_between

_DETOUR = 8.0  # about how many cm it is to a spot from which a hidden foe can be seen
_TAUNT_FACTOR = 100.0  # a taunt outweighs any other target
_NEVER = 1000.0  # the turns lost by a model that is out of range and cannot move
# The turns of attacking that are taken to be lost: to the worse roll after half a move; to any
# longer move; and to each further full move.
_LOST_TO_HALF_MOVE = 0.2
_LOST_TO_LONGER_MOVE = 0.5
_LOST_A_MOVE = 0.7
_NEAR = 10.0  # cm added to a distance that is divided by, so that contact does not swamp all else


@routine
def survey(battle: Battle, i: int, speed: float) -> None:
    """Fill in `battle.outlook` for model i, which can move `speed` cm.

    That lists the foes most worth attacking and the threats most to be feared, and says which foe
    to move toward, and with which weapon.
    """
    outlook = battle.outlook
    count = battle.sides[1 - battle.models[i].side].standing_count
    outlook.speed = speed
    outlook.support_task_value = 0.0
    _copy_enemies(battle, i)
    _value_attacks(battle, i)
    for first in range(0, count, LANES):
        distance = _gaps(battle, i, first)
        put(outlook.enemies.distance, first, distance)
        _rate_danger(battle, i, first, distance)
        _rate_as_targets(battle, i, first, distance)
    me = battle.models[i]
    has_choice = me.last_weapon > me.first_weapon + 1
    if has_choice and battle.sides[me.side].tactics == Tactics.SKILLED:
        choose_plan(battle, i)
    _pick_foes(battle, i)
    _pick_threats(battle, i)


@inlined
def _copy_enemies(battle: Battle, i: int) -> None:
    """Copy what is to be judged of each enemy into the arrays of `outlook.enemies`."""
    table = battle.table
    enemies = battle.outlook.enemies
    enemy_side = battle.sides[1 - battle.models[i].side]
    for n in range(enemy_side.standing_count):
        j = enemy_side.standing[n]
        foe = battle.models[j]
        enemies.x[n], enemies.y[n] = table.x[j], table.y[j]
        enemies.radius[n] = table.radius[j]
        enemies.power[n] = foe.power
        enemies.threat_range[n] = foe.threat_range
        enemies.taunt_factor[n] = taunt_factor_of(battle, i, j)
        if foe.stance == Stance.ALOFT:
            enemies.cover[n] = ALOFT
        elif hides(battle, j, table.x[i], table.y[i]):
            enemies.cover[n] = BEHIND_BARRICADE
        else:
            enemies.cover[n] = NO_BARRICADE


@inlined
def _value_attacks(battle: Battle, i: int) -> None:
    """Value one attack with each ready weapon on each enemy, and forget the last splash values."""
    me = battle.models[i]
    outlook = battle.outlook
    enemy_side = battle.sides[1 - me.side]
    for w in range(me.first_weapon, me.last_weapon):
        nth_weapon = w - me.first_weapon
        for f in range(MOST_FOES):
            outlook.splash[splash_slot(f, nth_weapon)] = FAR
        if not is_ready(battle.weapons[w]):
            continue
        weapon = battle.weapons[w]
        use_cost = cost_of_a_use(battle, i, w)
        is_plain = not weapon.has_effects and (weapon.shoots or not weapon.heavy)
        for n in range(enemy_side.standing_count):
            j = enemy_side.standing[n]
            value = value_of(battle, i, w, j, not weapon.shoots, False)
            foe = battle.models[j]
            is_usual = value > 0 and foe.stance != Stance.ALOFT
            if not is_plain or not is_usual or has_trigger(foe, When.SURVIVED):
                value = _attack_value(battle, i, w, j)
            if value <= use_cost:
                value = 0.0
            outlook.enemies.attack_values[nth_weapon * ROW + n] = value


@routine
def _attack_value(battle: Battle, i: int, w: int, j: int) -> float:
    """The points that one attack with weapon w would take from j, once i has got in range."""
    weapon = battle.weapons[w]
    foe = battle.models[j]
    # A flyer that cannot shoot has to land to fight, so it is worth waiting for.
    if foe.stance == Stance.ALOFT and foe.shot_power > 0 and not can_hit_aloft(battle, i, w):
        return 0.0
    close = not weapon.shoots or range_against(battle, w, j) == 0
    value = value_of(battle, i, w, j, close, False)
    if value <= 0 and weapon.has_effects:  # such as a net
        value = max(side_effects_value(battle, i, w, j, 1.0), 0.0)
    if value > 0 and has_trigger(foe, When.SURVIVED):
        value = max(value - reaction_cost(battle, i, w, j, value), 0.0)
    if weapon.heavy and not weapon.shoots and gap(battle.table, i, j) > weapon.range + TOUCH:
        # A heavy blow cannot follow a move, so a foe that can fight from afar will step away first.
        has_range = foe.main_weapon != NOBODY and battle.weapons[foe.main_weapon].range > 0
        if has_range and foe.speed > 0:
            value *= battle.sides[1 - foe.side].style.heavy_blow
    return value


@inlined
def _gaps(battle: Battle, i: int, first: int) -> Lanes:
    """The cm between model i's base and those of the eight enemies from `first`."""
    enemies = battle.outlook.enemies
    to_centres = gap_to(battle.table, i, lanes(enemies.x, first), lanes(enemies.y, first))
    return to_centres - lanes(enemies.radius, first)


@inlined
def _rate_danger(battle: Battle, i: int, first: int, distance: Lanes) -> None:
    """Set the danger of the eight enemies from `first`: power over distance squared.

    It is 0 for one that cannot reach any spot that i can move to. Only `skilled` fears anyone.
    """
    enemies = battle.outlook.enemies
    is_skilled = battle.sides[battle.models[i].side].tactics == Tactics.SKILLED
    can_reach = distance <= lanes(enemies.threat_range, first) + battle.outlook.speed
    power = lanes(enemies.power, first) + 1e-9  # above 0, for one that is usually harmless
    danger = power / ((_NEAR + distance) * (_NEAR + distance))
    put(enemies.danger, first, choose(can_reach & is_skilled, danger, 0.0))


@inlined
def _rate_as_targets(battle: Battle, i: int, first: int, distance: Lanes) -> None:
    """For the eight enemies from `first`, pick i's best weapon and set their priority.

    The best weapon gives the most points a turn, counting the turns spent getting in range. The
    priority is its value, lessened for each of those turns.
    """
    me = battle.models[i]
    side = battle.sides[me.side]
    enemies = battle.outlook.enemies
    speed = battle.outlook.speed
    hidden = _are_hidden(battle, i, first, distance)
    taunt_factor = lanes(enemies.taunt_factor, first)
    best_weapon = 0.0
    best_value = 0.0
    best_delay = 0.0  # in turns
    highest_value = 0.0  # of any weapon so far, whatever its delay
    move_needed = FAR
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        if not is_ready(weapon):
            continue
        slot = (w - me.first_weapon) * ROW + first
        value = lanes(enemies.attack_values, slot)
        can_hurt = (value > 0) & (distance >= weapon.min_range)
        # Extra weapons come last, and fire along with the best of the rest.
        value += choose(weapon.extra, highest_value, 0.0)
        value = choose(can_hurt, value, 0.0)
        highest_value = max(highest_value, value)
        move_needed = min(move_needed, choose(can_hurt, distance - weapon.range, FAR))

        delay = _turns_to_attack(weapon, distance, hidden, speed)
        put(enemies.plan_values, slot, value)
        put(enemies.plan_delays, slot, delay)
        priority = value * taunt_factor / (1 + side.style.near_foe_bias * delay)
        put(enemies.plan_priorities, slot, priority)
        # This compares value / (weapon_turns + delay) without dividing.
        weapon_turns = side.style.weapon_turns
        is_better = value * (weapon_turns + best_delay) > best_value * (weapon_turns + delay)
        best_weapon = choose(is_better, w, best_weapon)
        best_value = choose(is_better, value, best_value)
        best_delay = choose(is_better, delay, best_delay)

    best_value *= taunt_factor
    priority = best_value / (1 + side.style.near_foe_bias * best_delay)
    if side.tactics == Tactics.CHARGE:  # it goes for the nearest that it can hurt
        priority = choose(priority > 0, taunt_factor / (_NEAR + distance), 0.0)
    put(enemies.priority, first, priority)
    put(enemies.best_value, first, best_value)
    put(enemies.best_weapon, first, best_weapon)
    put(enemies.move_needed, first, move_needed)


@inlined
def _turns_to_attack(weapon: Weapon, distance: Lanes, hidden: Mask, speed: float) -> Lanes:
    """The turns of attacking lost before a weapon can be used on foes `distance` cm away."""
    # What hides a foe that is over a move out of range may no longer do so by then.
    hidden_and_near = hidden & (distance < weapon.range + speed)
    to_walk = distance_to_range(weapon, distance, hidden_and_near)
    turns = turns_lost(to_walk, speed, weapon.heavy or weapon.leap)
    is_stuck = (turns > 0) & (speed <= 0)
    return turns + choose(is_stuck, _NEVER, 0.0)


@inlined
def _are_hidden(battle: Battle, i: int, first: int, distance: Lanes) -> Mask:
    """Which of the eight enemies from `first` are hidden from model i, as `is_hidden` guesses.

    Walls are slow to test, so nobody counts as hidden unless one of the eight is in reach.
    """
    me = battle.models[i]
    table = battle.table
    enemies = battle.outlook.enemies
    if me.stance == Stance.ALOFT or battle.sides[me.side].tactics == Tactics.CHARGE:
        return False
    count = battle.sides[1 - me.side].standing_count - first
    in_reach = distance < me.longest_range + battle.outlook.speed
    if not bits(in_reach, count):
        return False
    x, y = lanes(enemies.x, first), lanes(enemies.y, first)
    cover = lanes(enemies.cover, first)
    behind_barricade = cover >= BEHIND_BARRICADE
    on_the_ground = cover > ALOFT
    behind_wall = walls_between(table, table.x[i], table.y[i], x, y)
    return behind_barricade | (on_the_ground & behind_wall)


@inlined
def _pick_foes(battle: Battle, i: int) -> None:
    """List the enemies of highest priority in `outlook.foes`. The first is the best foe."""
    table = battle.table
    outlook = battle.outlook
    enemies = outlook.enemies
    enemy_side = battle.sides[1 - battle.models[i].side]
    move_needed = FAR
    for n in range(enemy_side.standing_count):
        move_needed = min(move_needed, enemies.move_needed[n])
    outlook.move_needed = move_needed

    # `top_four` gives places in `enemies`, which are turned into models below.
    outlook.foe_count = top_four(enemies.priority, enemy_side.standing_count, outlook.foes)
    outlook.best_foe = NOBODY
    outlook.best_foe_value = 0.0
    if outlook.foe_count > 0:
        best = outlook.foes[0]
        outlook.best_foe = enemy_side.standing[best]
        outlook.best_foe_value = enemies.best_value[best]
        outlook.best_foe_weapon = int(enemies.best_weapon[best])
    for f in range(MOST_FOES):
        n = outlook.foes[f]
        outlook.foe_value[f] = enemies.best_value[n]
        outlook.foe_weapon[f] = enemies.best_weapon[n]
        j = enemy_side.standing[n]
        outlook.foes[f] = j
        outlook.foe_x[f], outlook.foe_y[f] = table.x[j], table.y[j]
        outlook.foe_radius[f] = table.radius[j]


@inlined
def _pick_threats(battle: Battle, i: int) -> None:
    """List the enemies of highest danger in `outlook.threats`, and for `careful` the rest too."""
    threats = battle.outlook.threats
    danger = battle.outlook.enemies.danger
    side = battle.sides[battle.models[i].side]
    enemy_side = battle.sides[1 - battle.models[i].side]
    threats.count = min(top_four(danger, enemy_side.standing_count, threats.models), FEW_THREATS)
    for t in range(threats.count):
        danger[threats.models[t]] = 0.0
        threats.models[t] = enemy_side.standing[threats.models[t]]
    if side.style.bearings > 0:
        for n in range(enemy_side.standing_count):
            if danger[n] > 0:
                threats.models[threats.count] = enemy_side.standing[n]
                threats.count += 1


@inlined
def turns_lost(to_walk: float, speed: float, heavy: bool) -> float:
    """The turns of attacking that it costs to start `to_walk` cm out of range.

    Within half a move, only a little is lost, to the worse roll. A `heavy` weapon cannot follow
    even that. This takes numbers or lanes.
    """
    half_move = choose(heavy, 0.0, half_of(speed))
    if_far = _LOST_TO_LONGER_MOVE + (to_walk - half_move) * (_LOST_A_MOVE / max(speed, 1.0))
    if_out_of_range = choose(to_walk <= half_move, _LOST_TO_HALF_MOVE, if_far)
    return choose(to_walk <= TOUCH, 0.0, if_out_of_range)


@inlined
def distance_to_range(weapon: Weapon, distance: float, hidden: bool) -> float:
    """About how many cm must be walked to use a weapon on a foe `distance` cm away.

    It is negative if there is range to spare. This takes numbers or lanes.
    """
    out_of_range = distance - weapon.range
    with_detour = max(out_of_range, min(_DETOUR, distance))
    return choose(hidden & needs_sight(weapon), with_detour, out_of_range)


@inlined
def is_hidden(battle: Battle, i: int, j: int) -> bool:
    """A quick guess at whether j is out of i's sight, by the line between their centres."""
    table = battle.table
    if battle.models[i].stance == Stance.ALOFT or battle.models[j].stance == Stance.ALOFT:
        return False
    x, y = table.x[i], table.y[i]
    return hides(battle, j, x, y) or wall_between(table, x, y, table.x[j], table.y[j])


@inlined
def taunt_factor_of(battle: Battle, i: int, j: int) -> float:
    """What the value of i's attacks on j is multiplied by: 1, unless j taunts it."""
    if can(battle.models[j], Do.TAUNT):
        if find_effect(battle, j, When.ALWAYS, Do.TAUNT, i, NOBODY, 0) != NOBODY:
            return _TAUNT_FACTOR
    return 1.0


@inlined
def splash_slot(f: int, nth_weapon: int) -> int:
    """The place in `outlook.splash` for the f-th foe and one of the acting model's weapons."""
    return nth_weapon * MOST_FOES + f
