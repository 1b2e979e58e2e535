"""What a model takes in before it chooses: a few foes worth attacking, and a few to fear.

Looking at every enemy once, and then at those few, keeps a big battle about as quick for each
activation as a small one.
"""

from analyzer.compiled import Many, inlined, routine
from analyzer.games.urban.appraisal import value_of
from analyzer.games.urban.rules.parts import can, find, half_of
from analyzer.games.urban.rules.targeting import can_rise_to, hides, needs_sight
from analyzer.games.urban.state import NOBODY, Battle, Stance, Weapon
from analyzer.games.urban.tactics.state import MOST_FOES, MOST_THREATS, Tactics
from analyzer.games.urban.vocabulary import Do, When
from analyzer.table.geometry import FAR, TOUCH, gap
from analyzer.table.sight import wall_between

_DETOUR = 8.0  # about how far it is to a spot from which a hidden foe can be seen
_LURE = 100.0  # a taunt outweighs any other target


@inlined
def turns_lost(excess: float, speed: float, heavy: bool) -> float:
    """The turns of attacking that it costs to start this far out of range."""
    if excess <= TOUCH:
        return 0.0
    half = 0.0 if heavy else half_of(speed)
    if excess <= half:
        return 0.2
    return 0.5 + 0.7 * (excess - half) / max(speed, 1.0)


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
    if hidden and needs_sight(weapon):
        return max(distance - weapon.range, min(_DETOUR, distance))
    return distance - weapon.range


@inlined
def lure_of(battle: Battle, i: int, j: int) -> float:
    if can(battle.models[j], Do.TAUNT):
        if find(battle, j, When.ALWAYS, Do.TAUNT, i, NOBODY, 0) != NOBODY:
            return _LURE
    return 1.0


@inlined
def _rank(models: Many[int], ranks: Many[float], count: int, most: int, j: int, rank: float) -> int:
    """Insert j in a list that keeps the `most` highest, and return its new length."""
    n = count
    while n > 0 and ranks[n - 1] < rank:
        models[n], ranks[n] = models[n - 1], ranks[n - 1]
        n -= 1
    models[n], ranks[n] = j, rank
    return min(count + 1, most)


@routine
def survey(battle: Battle, i: int, speed: float) -> None:
    me, outlook = battle.models[i], battle.outlook
    enemy, tactics = battle.sides[1 - me.side], battle.sides[me.side].tactics
    outlook.speed, outlook.slack, outlook.errand_value = speed, FAR, 0.0
    outlook.quarry, outlook.quarry_value = NOBODY, 0.0
    foes, threats, haste = 0, 0, battle.sides[me.side].style.haste
    far_enough = FAR  # the distance to the quarry, if it is as good a target as most
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        foe, distance = battle.models[j], gap(battle.table, i, j)
        if distance <= foe.menace + speed and tactics == Tactics.SKILLED:
            rank = foe.power / (10 + distance) ** 2
            threats = _rank(
                outlook.threat_models,
                outlook.threat_ranks,
                threats,
                MOST_THREATS,
                j,
                rank,
            )
        if foes > 0 and distance > me.longest + speed and not can(foe, Do.TAUNT):
            # Out of reach this turn, it matters only if it could be the quarry.
            if distance > far_enough:
                continue
            delay = turns_lost(distance - me.longest, speed, False)
            if tactics != Tactics.CHARGE and foe.worth < outlook.promise[0] * (1 + haste * delay):
                continue
        promise, w, value = _promise(battle, i, j, distance, False)
        if tactics == Tactics.CHARGE and promise > 0:
            promise = lure_of(battle, i, j) / (10 + distance)
        if promise <= (outlook.promise[foes - 1] if foes == MOST_FOES else 0.0):
            continue
        in_reach = distance < battle.weapons[w].range + speed
        if in_reach and tactics != Tactics.CHARGE and is_hidden(battle, i, j):
            promise, w, value = _promise(battle, i, j, distance, True)
        foes = _rank(outlook.foes, outlook.promise, foes, MOST_FOES, j, promise)
        if outlook.foes[0] == j:
            outlook.quarry, outlook.quarry_weapon, outlook.quarry_value = j, w, value
            far_enough = distance if value >= me.power else FAR
    outlook.foe_count, outlook.threat_count = foes, threats
    for w in range(me.last_weapon - me.first_weapon):
        for f in range(foes):
            outlook.splash[splash_slot(f, w)] = FAR


@inlined
def splash_slot(f: int, nth_weapon: int) -> int:
    return nth_weapon * MOST_FOES + f


@inlined
def _promise(
    battle: Battle, i: int, j: int, distance: float, hidden: bool
) -> tuple[float, int, float]:
    """What going for j is worth for each turn that it takes, the weapon for it, and its value."""
    me, outlook = battle.models[i], battle.outlook
    style = battle.sides[me.side].style
    best, best_weapon, best_value, together, delay = 0.0, NOBODY, 0.0, 0.0, 0.0
    for w in range(me.first_weapon, me.last_weapon):
        weapon = battle.weapons[w]
        if weapon.uses <= 0 or weapon.reserved or distance < weapon.min_range:
            continue
        if battle.models[j].stance == Stance.ALOFT and not can_rise_to(battle, i, w):
            continue
        value = value_of(battle, i, w, j, not weapon.shoots, False)
        if value <= 0:
            continue
        if weapon.heavy and not weapon.shoots and distance > weapon.range + TOUCH:
            value *= style.ponderous if _can_stand_off(battle, j) else 1.0
        if weapon.extra:  # these come last, and fire along with the best of the rest
            value += together
        together = max(together, value)
        excess = excess_of(weapon, distance, hidden)
        outlook.slack = min(outlook.slack, distance - weapon.range)
        turns = turns_lost(excess, outlook.speed, weapon.heavy or weapon.leap)
        if outlook.speed <= 0 and turns > 0:
            turns += 1000  # it is not going anywhere
        if value > best * (style.horizon + turns):
            best, best_weapon, best_value = value / (style.horizon + turns), w, value
            delay = turns
    best_value *= lure_of(battle, i, j)
    return best_value / (1 + style.haste * delay), best_weapon, best_value


@inlined
def _can_stand_off(battle: Battle, j: int) -> bool:
    foe = battle.models[j]
    return foe.speed > 0 and foe.main != NOBODY and battle.weapons[foe.main].range > 0
