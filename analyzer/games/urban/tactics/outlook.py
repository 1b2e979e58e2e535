"""What a model takes in before it chooses: a few foes worth attacking, and a few to fear.

Looking at every enemy once, and then at those few, keeps a big battle about as quick for each
activation as a small one.
"""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import LANES, Lanes, Mask, bits, choose, lanes, put
from analyzer.compiled.ranking import top_four
from analyzer.games.urban.battle.rules.abilities import can, find, half_of
from analyzer.games.urban.battle.rules.targeting import can_rise_to, hides, needs_sight
from analyzer.games.urban.battle.state import NOBODY, Battle, Stance, Weapon
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.games.urban.tactics.appraisal import value_of
from analyzer.games.urban.tactics.state import MOST_FOES, MOST_THREATS, Tactics
from analyzer.table.geometry import FAR, TOUCH, gap, gap_to
from analyzer.table.sight import wall_between, walls_between

_DETOUR = 8.0  # about how far it is to a spot from which a hidden foe can be seen
_LURE = 100.0  # a taunt outweighs any other target
_ROW = limits.MODELS_A_SIDE


@inlined
def turns_lost(excess: float, speed: float, heavy: bool) -> float:
    """The turns of attacking that it costs to start this far out of range."""
    half = choose(heavy, 0.0, half_of(speed))
    far = 0.5 + (excess - half) * (0.7 / max(speed, 1.0))
    return choose(excess <= TOUCH, 0.0, choose(excess <= half, 0.2, far))


@inlined
def is_hidden(battle: Battle, i: int, j: int) -> bool:
    """A quick guess at `not in_sight`, by the line between centres."""
    table = battle.table
    if battle.models[i].stance == Stance.ALOFT or battle.models[j].stance == Stance.ALOFT:
        return False
    x, y = table.x[i], table.y[i]
    return hides(battle, j, x, y) or wall_between(table, x, y, table.x[j], table.y[j])


@inlined
def excess_of(weapon: Weapon, distance: float, hidden: bool) -> float:
    excess = distance - weapon.range
    return choose(hidden & needs_sight(weapon), max(excess, min(_DETOUR, distance)), excess)


@inlined
def lure_of(battle: Battle, i: int, j: int) -> float:
    if can(battle.models[j], Do.TAUNT):
        if find(battle, j, When.ALWAYS, Do.TAUNT, i, NOBODY, 0) != NOBODY:
            return _LURE
    return 1.0


@inlined
def splash_slot(f: int, nth_weapon: int) -> int:
    return nth_weapon * MOST_FOES + f


@routine
def survey(battle: Battle, i: int, speed: float) -> None:
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    enemy, lineup, threats = battle.sides[1 - me.side], outlook.lineup, outlook.threats
    outlook.speed, outlook.errand_value, count = speed, 0.0, enemy.standing_count
    _line_up(battle, i)
    for first in range(0, count, LANES):
        _judge(battle, i, first)
    slack = FAR
    for n in range(count):
        slack = min(slack, lineup.slack[n])
    outlook.slack, outlook.foe_count = slack, top_four(lineup.promise, count, outlook.foes)
    threats.count = min(top_four(lineup.danger, count, threats.models), MOST_THREATS)
    outlook.quarry, outlook.quarry_value, n = NOBODY, 0.0, outlook.foes[0]
    if outlook.foe_count > 0:
        outlook.quarry, outlook.quarry_value = enemy.standing[n], lineup.value[n]
        outlook.quarry_weapon = int(lineup.weapon[n])
    for f in range(MOST_FOES):
        j = outlook.foes[f] = enemy.standing[outlook.foes[f]]
        outlook.foe_x[f], outlook.foe_y[f] = table.x[j], table.y[j]
        outlook.foe_radius[f] = table.radius[j]
        threats.models[f] = enemy.standing[threats.models[f]]


@inlined
def _line_up(battle: Battle, i: int) -> None:
    me, table, outlook = battle.models[i], battle.table, battle.outlook
    enemy, lineup = battle.sides[1 - me.side], outlook.lineup
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        foe = battle.models[j]
        lineup.x[n], lineup.y[n], lineup.radius[n] = table.x[j], table.y[j], table.radius[j]
        lineup.power[n], lineup.menace[n] = foe.power, foe.menace
        lineup.lure[n] = lure_of(battle, i, j)
        aloft = foe.stance == Stance.ALOFT
        lineup.screened[n] = -1 if aloft else hides(battle, j, table.x[i], table.y[i])
    for w in range(me.first_weapon, me.last_weapon):
        weapon, nth = battle.weapons[w], w - me.first_weapon
        for f in range(MOST_FOES):
            outlook.splash[splash_slot(f, nth)] = FAR
        for n in range(enemy.standing_count if _is_ready(weapon) else 0):
            lineup.values[nth * _ROW + n] = _value_on(battle, i, w, enemy.standing[n])


@inlined
def _is_ready(weapon: Weapon) -> bool:
    return weapon.uses > 0 and not weapon.reserved


@inlined
def _value_on(battle: Battle, i: int, w: int, j: int) -> float:
    weapon, foe = battle.weapons[w], battle.models[j]
    if foe.stance == Stance.ALOFT and not can_rise_to(battle, i, w):
        return 0.0
    value = value_of(battle, i, w, j, not weapon.shoots, False)
    if weapon.heavy and not weapon.shoots and gap(battle.table, i, j) > weapon.range + TOUCH:
        can_stand_off = foe.speed > 0 and foe.main != NOBODY and battle.weapons[foe.main].range > 0
        value *= battle.sides[1 - foe.side].style.ponderous if can_stand_off else 1.0
    return value


@inlined
def _judge(battle: Battle, i: int, first: int) -> None:
    """For the foes from `first`: their danger, and what going for each is worth a turn."""
    me, table, outlook = battle.models[i], battle.table, battle.outlook
    side, lineup, speed = battle.sides[me.side], outlook.lineup, outlook.speed
    x, y = lanes(lineup.x, first), lanes(lineup.y, first)
    distance = gap_to(table, i, x, y) - lanes(lineup.radius, first)
    feared = (distance <= lanes(lineup.menace, first) + speed) & (side.tactics == Tactics.SKILLED)
    power = lanes(lineup.power, first) + 1e-9  # above 0, for one that is usually harmless
    danger = power / ((10 + distance) * (10 + distance))
    put(lineup.danger, first, choose(feared, danger, 0.0))
    hidden = _hidden(battle, i, first, distance)
    best_value = best_weapon = together = delay = 0.0
    slack = FAR
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        if not _is_ready(weapon):
            continue
        value = lanes(lineup.values, (w - me.first_weapon) * _ROW + first)
        harms = (value > 0) & (distance >= weapon.min_range)
        # Extra weapons come last, and fire along with the best of the rest.
        value = choose(harms, value + choose(weapon.extra, together, 0.0), 0.0)
        together = max(together, value)
        slack = min(slack, choose(harms, distance - weapon.range, FAR))
        excess = excess_of(weapon, distance, hidden & (distance < weapon.range + speed))
        turns = turns_lost(excess, speed, weapon.heavy or weapon.leap)
        turns += choose((turns > 0) & (speed <= 0), 1000.0, 0.0)  # it is not going anywhere
        better = value * (side.style.horizon + delay) > best_value * (side.style.horizon + turns)
        best_value, best_weapon = choose(better, value, best_value), choose(better, w, best_weapon)
        delay = choose(better, turns, delay)
    lure = lanes(lineup.lure, first)
    promise = best_value * lure / (1 + side.style.haste * delay)
    if side.tactics == Tactics.CHARGE:
        promise = choose(promise > 0, lure / (10 + distance), 0.0)
    put(lineup.promise, first, promise)
    put(lineup.value, first, best_value * lure)
    put(lineup.weapon, first, best_weapon)
    put(lineup.slack, first, slack)


@inlined
def _hidden(battle: Battle, i: int, first: int, distance: Lanes) -> Mask:
    """`is_hidden` for the foes from `first`, if any of them is in reach."""
    me, table, lineup = battle.models[i], battle.table, battle.outlook.lineup
    count = battle.sides[1 - me.side].standing_count - first
    if me.stance == Stance.ALOFT or battle.sides[me.side].tactics == Tactics.CHARGE:
        return False
    if not bits(distance < me.longest + battle.outlook.speed, count):
        return False
    x, y, screened = lanes(lineup.x, first), lanes(lineup.y, first), lanes(lineup.screened, first)
    return (screened > 0) | (screened >= 0) & walls_between(table, table.x[i], table.y[i], x, y)
