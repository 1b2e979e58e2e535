"""A quick look at many spots, eight at a time, so that `learned` weighs only the promising ones.

It guesses what `weigh_route` would find, but walks no route and picks no act. The spots are SIMD
lanes, which cannot branch, so `choose` stands for `if`.
"""

import math

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import set_bits
from analyzer.compiled.lanes import LANES, Lanes, bits, choose, lanes, least, put
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.movement import passes_of
from analyzer.games.urban.battle.rules.targeting import needs_sight
from analyzer.games.urban.battle.state import Battle, Stance
from analyzer.games.urban.tactics.caution import delay_cost_of
from analyzer.games.urban.tactics.formation import formation_cost
from analyzer.games.urban.tactics.outlook import distance_to_range, turns_lost
from analyzer.games.urban.tactics.plans import is_ready
from analyzer.games.urban.tactics.safety import behind, piece_of_terrain
from analyzer.games.urban.tactics.spots import weigh_move
from analyzer.games.urban.tactics.state import MOST_SCOUTED
from analyzer.games.urban.tactics.threats import cost_of_threats, share_past_walls
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, SLACK, TOUCH, kept_on_table, length, toward
from analyzer.table.paths import PASS_WALLS
from analyzer.table.sight import walls_between

_SAME_SPOT = 3.0  # cm. No spot so near to one that was weighed is picked.


@routine
def weigh_scouted_spots(battle: Battle, i: int, may_run: bool) -> None:
    """Weigh the spots that look best to a level, a bold and a timid eye, for the net to pick from.

    Unless it `may_run`, model i goes only half a move in the open.
    """
    outlook, spots = battle.outlook, battle.outlook.scouted
    style = battle.sides[battle.models[i].side].style
    spots.count = 0
    _add_ring(battle, i, half_of(outlook.speed))
    if may_run:
        _add_ring(battle, i, outlook.speed)
    _add_cover(battle, i)
    while spots.count % LANES:  # fill the last lanes
        _add_spot(battle, spots.x[0], spots.y[0], 1.0)
    for first in range(0, spots.count, LANES):
        _guess_worth(battle, i, first)
    _weigh_best(battle, i, 1.0, False)
    for fear in (1.0, style.bold, style.timid):
        _weigh_best(battle, i, fear, True)


@inlined
def _add_spot(battle: Battle, x: float, y: float, shelter: float) -> None:
    spots = battle.outlook.scouted
    if spots.count < MOST_SCOUTED:
        spots.x[spots.count], spots.y[spots.count] = x, y
        spots.shelter[spots.count] = shelter
        spots.count += 1


@inlined
def _add_ring(battle: Battle, i: int, radius: float) -> None:
    table = battle.table
    bearings = battle.sides[battle.models[i].side].style.bearings
    dx, dy, _ = toward(table, i, battle.outlook.threats.models[0])
    cos, sin = math.cos(2 * math.pi / bearings), math.sin(2 * math.pi / bearings)
    for _ in range(int(bearings)):
        x, y = table.x[i] + dx * radius, table.y[i] + dy * radius
        x, y = kept_on_table(table, x, y, table.radius[i])
        _add_spot(battle, x, y, 1.0)
        dx, dy = cos * dx - sin * dy, sin * dx + cos * dy


@inlined
def _add_cover(battle: Battle, i: int) -> None:
    """Add a spot behind each wall and barricade within a move, as the worst threat sees them."""
    table, me = battle.table, battle.models[i]
    j = battle.outlook.threats.models[0]
    x, y = table.x[i], table.y[i]
    for k in range(table.wall_count + (0 if me.large else table.barricade_count)):
        box = piece_of_terrain(table, k)
        spot_x, spot_y = behind(box, table.x[j], table.y[j], x, y, table.radius[i])
        if length(spot_x - x, spot_y - y) <= battle.outlook.speed:
            shelter = 1.0 if k < table.wall_count else battle.sides[me.side].style.barricade
            _add_spot(battle, spot_x, spot_y, shelter)
            if k < table.wall_count:  # its middle is the hardest place to see round
                middle_x, middle_y = (box.left + box.right) / 2, (box.bottom + box.top) / 2
                spot_x, spot_y = behind(box, table.x[j], table.y[j], middle_x, middle_y, me.radius)
                _add_spot(battle, spot_x, spot_y, 1.0)


@inlined
def _guess_worth(battle: Battle, i: int, first: int) -> None:
    """Fill in the gain and the risk of the eight spots from `first`."""
    table, spots = battle.table, battle.outlook.scouted
    x, y = lanes(spots.x, first), lanes(spots.y, first)
    walked = length(x - table.x[i], y - table.y[i])
    attack, prospects = _guess_fight(battle, i, x, y)
    attack = choose(walked <= half_of(battle.outlook.speed) + SLACK, attack, 0.0)
    gain = attack + prospects - choose(attack > 0, 0.0, formation_cost(battle, i, x, y))
    if not passes_of(battle, i) & PASS_WALLS:
        gain = choose(walls_between(table, table.x[i], table.y[i], x, y), -FAR, gain)
    shelter = choose(attack > 0, 1.0, lanes(spots.shelter, first))
    put(spots.gain, first, gain)
    put(spots.risk, first, cost_of_threats(battle, i, _guess_threats(battle, i, x, y, shelter)))


@inlined
def _guess_fight(battle: Battle, i: int, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    """The points of the best attack after a move to each spot, and those of the turns to come."""
    outlook, table, me = battle.outlook, battle.table, battle.models[i]
    style = battle.sides[me.side].style
    attack = readiness = delay = 0.0 * x
    for f in range(outlook.foe_count):
        j = outlook.foes[f]
        distance = length(x - table.x[j], y - table.y[j]) - (table.radius[i] + table.radius[j])
        hidden = distance < -FAR
        is_near = distance <= me.longest_range + outlook.speed
        if bits(is_near, LANES) and me.stance != Stance.ALOFT:
            hidden = is_near & walls_between(table, table.x[j], table.y[j], x, y)
        for w in range(me.first_weapon, me.last_weapon):
            weapon = battle.weapons[w]
            if is_ready(weapon) and weapon.shoots and not weapon.heavy:
                value = choose(
                    distance <= weapon.range, value_of(battle, i, w, j, False, True), 0.0
                )
                attack = max(attack, choose(hidden & needs_sight(weapon), 0.0, value))
        weapon = battle.weapons[int(outlook.foe_weapon[f])]
        to_walk = distance_to_range(weapon, distance, hidden)
        share = choose(to_walk <= half_of(outlook.speed), style.near_ready, 0.0)
        share = choose(hidden, 0.0, choose(to_walk <= TOUCH, style.ready, share))
        readiness = max(readiness, share * outlook.foe_value[f])
        if j == outlook.best_foe:
            to_walk = max(to_walk, distance - outlook.closing_range)
            delay = turns_lost(to_walk, outlook.speed, weapon.heavy or weapon.leap)
    if outlook.best_foe == NOBODY:
        return attack, readiness
    return attack, readiness - delay_cost_of(battle.sides[me.side]) * outlook.best_foe_value * delay


@inlined
def _guess_threats(battle: Battle, i: int, x: Lanes, y: Lanes, shelter: Lanes) -> Lanes:
    """The points that model i's threats are expected to take from it at each spot."""
    table, threats = battle.table, battle.outlook.threats
    on_the_move = battle.sides[battle.models[i].side].style.on_the_move
    harm = 0.0 * x
    for t in range(threats.count):
        between = length(x - threats.x[t], y - threats.y[t])
        distance = between - (table.radius[i] + threats.radius[t])
        blow = choose(distance <= threats.melee_reach[t], threats.melee[t], 0.0)
        shot = choose(distance <= threats.shot_reach[t], threats.in_reach[t], threats.beyond[t])
        shot *= threats.shot[t] * choose(distance <= threats.shot_range[t], 1.0, on_the_move)
        if threats.walled[t] < 1 and bits(shot > blow, LANES):
            step, walled = threats.shot_reach[t] - threats.shot_range[t], threats.walled[t]
            left = share_past_walls(battle, x, y, threats.x[t], threats.y[t], step, walled)
            shot *= min(left, shelter)
        harm += threats.share[t] * max(blow, shot)
    return harm


@routine
def _weigh_best(battle: Battle, i: int, fear: float, must_lead: bool) -> None:
    """Weigh the best spot left, if its risk counts `fear` times.

    With `must_lead`, it is passed over unless it seems better than the best order so far.
    """
    outlook, spots = battle.outlook, battle.outlook.scouted
    best, highest = NOBODY, -FAR / 2
    for first in range(0, spots.count, LANES):
        costs = fear * lanes(spots.risk, first) - lanes(spots.gain, first)
        lowest = least(costs)
        if -lowest > highest:
            for n in set_bits(bits(costs <= lowest, LANES), first):
                best, highest = n, -lowest
    to_beat = outlook.score + (1 - fear) * outlook.risk
    if best == NOBODY or (must_lead and highest < to_beat):
        return
    x, y = spots.x[best], spots.y[best]
    for first in range(0, spots.count, LANES):
        dx, dy = lanes(spots.x, first) - x, lanes(spots.y, first) - y
        is_same = dx * dx + dy * dy < _SAME_SPOT * _SAME_SPOT
        put(spots.gain, first, choose(is_same, -FAR, lanes(spots.gain, first)))
    walked = length(x - battle.table.x[i], y - battle.table.y[i])
    half_move = half_of(outlook.speed)
    weigh_move(battle, i, x, y, 0.0, half_move if walked <= half_move + SLACK else outlook.speed)
