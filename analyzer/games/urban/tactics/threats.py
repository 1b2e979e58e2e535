"""What the feared enemies could do next turn to a model, and what that costs it."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import BITS, ones
from analyzer.compiled.lanes import Lanes, bits, choose, lanes, put
from analyzer.games.urban.battle.rules.abilities import half_of, speed_of
from analyzer.games.urban.battle.rules.targeting import can_rise_to, needs_sight
from analyzer.games.urban.battle.state import NOBODY, Act, Battle, Life, Order, Stance
from analyzer.games.urban.data.vocabulary import Shape
from analyzer.games.urban.tactics.appraisal import value_of
from analyzer.games.urban.tactics.state import MOST_THREATS
from analyzer.table.geometry import FAR, TOUCH, bases_within, gap, gap_to
from analyzer.table.sight import barricade_touched, crosses, walls_between


@routine
def size_up_threats(battle: Battle, i: int) -> None:
    """What each feared enemy could do next turn to model i, in its present stance."""
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    style, threats = battle.sides[me.side].style, outlook.threats
    my_reach, outlook.blast = FAR, 0.0
    if outlook.quarry != NOBODY:
        my_reach = battle.weapons[outlook.quarry_weapon].range + half_of(outlook.speed)
    for t in range(MOST_THREATS):
        threats.melee[t] = threats.shot[t] = 0.0
    for t in range(threats.count):
        j = threats.models[t]
        foe, step = battle.models[j], half_of(speed_of(battle, j))
        melee = melee_reach = shot = shot_range = shot_reach = direct = 0.0
        for w in range(foe.first_weapon, foe.last_weapon):
            weapon = battle.weapons[w]
            if weapon.uses <= 0 or weapon.reserved:
                continue
            if me.stance == Stance.ALOFT and not can_rise_to(battle, j, w):
                continue
            value = value_of(battle, j, w, i, not weapon.shoots, False)
            reach = weapon.range + (0.0 if weapon.heavy or weapon.leap else step) + TOUCH
            if weapon.shape != Shape.SINGLE and value > outlook.blast:
                if gap(table, i, j) <= reach + outlook.speed:
                    is_width = weapon.shape == Shape.CONE or weapon.shape == Shape.STRIP
                    outlook.blast, outlook.blast_size = value, weapon.size / (1 + int(is_width))
            worse = (not weapon.shoots) & (value > melee)
            melee, melee_reach = choose(worse, value, melee), choose(worse, reach, melee_reach)
            worse = weapon.shoots & (value * min(weapon.range, 40.0) > shot * min(shot_range, 40.0))
            shot, shot_reach = choose(worse, value, shot), choose(worse, reach, shot_reach)
            shot_range = choose(worse, weapon.range, shot_range)
            direct = choose(worse, needs_sight(weapon), direct)
        threats.x[t], threats.y[t], threats.radius[t] = table.x[j], table.y[j], table.radius[j]
        threats.melee[t], threats.melee_reach[t] = melee, melee_reach
        threats.shot[t], threats.shot_range[t], threats.shot_reach[t] = shot, shot_range, shot_reach
        # Backing out of a longer range only puts off crossing that ground, but cover is a gain.
        outranges = threats.outranges[t] = shot_reach > my_reach + 1
        threats.in_reach[t] = choose(outranges, style.outranged, 1.0)
        threats.beyond[t] = choose(outranges, style.outranged * style.distant, 0.0)
        threats.indirect[t] = direct == 0
        grounded = (me.stance != Stance.ALOFT) & (foe.stance != Stance.ALOFT)
        threats.walled[t] = choose(grounded & (direct > 0), style.walled, 1.0)
        most = max(melee, shot, 1e-9)
        threats.share[t] = most / (most + style.crowd * foe.tempted)


@inlined
def is_brawling(battle: Battle) -> bool:
    outlook = battle.outlook
    return outlook.quarry != NOBODY and not battle.weapons[outlook.quarry_weapon].shoots


@routine
def risk_after(battle: Battle, i: int, order: Order, most: float) -> float:
    """What it costs model i to end its turn where it now stands, after the order's act.

    It may stop counting once that is past `most`.
    """
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    side, threats, attacks = battle.sides[me.side], outlook.threats, order.act == Act.ATTACK
    put(threats.here, 0, _threats_to(battle, i, not attacks))
    kills = min(order.value / battle.models[order.target if attacks else i].worth, 1.0)
    risk = 0.0
    for t in range(MOST_THREATS):
        hit = attacks & (order.target == threats.models[t])
        threats.here[t] *= choose(hit, 1 - side.style.first_blow * kills, 1.0)
        risk += threats.here[t] * threats.share[t]
    risk *= side.caution * choose(is_brawling(battle), side.style.brawling, 1.0)
    if outlook.blast > 0 and risk <= most:
        count, _ = neighbours(battle, i, table.x[i], table.y[i])
        risk += side.style.spread * outlook.blast * count
    return risk


@inlined
def _threats_to(battle: Battle, i: int, ducks: bool) -> Lanes:
    me, threats, table = battle.models[i], battle.outlook.threats, battle.table
    x, y, their_x, their_y = table.x[i], table.y[i], lanes(threats.x, 0), lanes(threats.y, 0)
    distance = gap_to(table, i, their_x, their_y) - lanes(threats.radius, 0)
    melee = choose(distance <= lanes(threats.melee_reach, 0), lanes(threats.melee, 0), 0.0)
    shot = lanes(threats.shot, 0) * choose(distance <= lanes(threats.shot_range, 0), 1.0, 0.8)
    in_reach = distance <= lanes(threats.shot_reach, 0)
    shot *= choose(in_reach, lanes(threats.in_reach, 0), lanes(threats.beyond, 0))
    walled = lanes(threats.walled, 0)
    if bits((shot > melee) & (walled < 1), MOST_THREATS):
        hidden = walls_between(table, x, y, their_x, their_y)
        cover = barricade_touched(table, i) if ducks and not (me.large or me.exposed) else NOBODY
        if cover != NOBODY:
            hidden = hidden | crosses(table.barricades[cover], x, y, their_x, their_y)
        shot *= choose(hidden, walled, 1.0)
    return max(melee, shot)


@routine
def neighbours(battle: Battle, i: int, x: float, y: float) -> tuple[int, int]:
    """How many friends would share a blast with i there, and one of them.

    Those yet to act do not count, since they can still step aside.
    """
    side, count, neighbour = battle.sides[battle.models[i].side], 0, NOBODY
    for first in range(side.first, side.last, BITS):
        near = bases_within(battle.table, first, side.last, x, y, battle.outlook.blast_size)
        for k in ones(near, first):
            counts = battle.models[k].acted & (battle.models[k].life == Life.FIGHTING)
            count, neighbour = count + counts, k if counts else neighbour
    return count, neighbour
