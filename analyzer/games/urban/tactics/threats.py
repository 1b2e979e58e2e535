"""What the feared enemies could do next turn to a model, and what that costs it."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.appraisal import value_of
from analyzer.games.urban.rules.parts import half_of, speed_of
from analyzer.games.urban.rules.targeting import can_rise_to, needs_sight
from analyzer.games.urban.state import NOBODY, Act, Battle, Order, Stance
from analyzer.games.urban.tactics.outlook import is_hidden
from analyzer.games.urban.vocabulary import Shape
from analyzer.table.geometry import FAR, TOUCH, gap, within
from analyzer.table.sight import barricade_touched


@routine
def size_up_threats(battle: Battle, i: int) -> None:
    """What each feared enemy could do next turn to model i, in its present stance."""
    me, outlook = battle.models[i], battle.outlook
    style = battle.sides[me.side].style
    my_reach, outlook.blast = FAR, 0.0
    if outlook.quarry != NOBODY:
        my_reach = battle.weapons[outlook.quarry_weapon].range + half_of(outlook.speed)
    for t in range(outlook.threat_count):
        threat, j = outlook.threats[t], outlook.threat_models[t]
        foe, step = battle.models[j], half_of(speed_of(battle, j))
        threat.model, threat.melee, threat.shot, threat.shot_range = j, 0.0, 0.0, 0.0
        threat.melee_reach = threat.shot_reach = 0.0
        for w in range(foe.first_weapon, foe.last_weapon):
            weapon = battle.weapons[w]
            if weapon.uses <= 0 or weapon.reserved:
                continue
            if me.stance == Stance.ALOFT and not can_rise_to(battle, j, w):
                continue
            value = value_of(battle, j, w, i, not weapon.shoots, False)
            reach = weapon.range + (0.0 if weapon.heavy or weapon.leap else step) + TOUCH
            if weapon.shape != Shape.SINGLE and value > outlook.blast:
                if gap(battle.table, i, j) <= reach + outlook.speed:
                    is_width = weapon.shape == Shape.CONE or weapon.shape == Shape.STRIP
                    outlook.blast, outlook.blast_size = value, weapon.size / (1 + int(is_width))
            if not weapon.shoots:
                if value > threat.melee:
                    threat.melee, threat.melee_reach = value, reach
            elif value * min(weapon.range, 40.0) > threat.shot * min(threat.shot_range, 40.0):
                threat.shot, threat.shot_range, threat.shot_reach = value, weapon.range, reach
                threat.indirect = not needs_sight(weapon)
        threat.outranges = threat.shot_reach > my_reach + 1
        most = max(threat.melee, threat.shot, 1e-9)
        threat.share = most / (most + style.crowd * foe.tempted)


@inlined
def is_brawling(battle: Battle) -> bool:
    outlook = battle.outlook
    return outlook.quarry != NOBODY and not battle.weapons[outlook.quarry_weapon].shoots


@routine
def risk_after(battle: Battle, i: int, order: Order, most: float) -> float:
    """What it costs model i to end its turn where it now stands, after the order's act.

    It stops counting once that is past `most`.
    """
    me, outlook, table = battle.models[i], battle.outlook, battle.table
    side, cover, attacks = battle.sides[me.side], me.cover, order.act == Act.ATTACK
    caution, risk = side.caution * (side.style.brawling if is_brawling(battle) else 1.0), 0.0
    me.cover = NOBODY if attacks else barricade_touched(table, i)
    for t in range(outlook.threat_count):
        threat = outlook.threats[t]
        threat.here = _threat_at(battle, i, t)
        if attacks and order.target == threat.model:
            kills = min(order.value / battle.models[threat.model].worth, 1.0)
            threat.here *= 1 - side.style.first_blow * kills
        risk += caution * threat.here * threat.share
        if risk > most:
            break
    me.cover = cover
    if outlook.blast > 0 and risk <= most:
        count, _ = neighbours(battle, i, table.x[i], table.y[i])
        risk += side.style.spread * outlook.blast * count
    return risk


@inlined
def _threat_at(battle: Battle, i: int, t: int) -> float:
    threat = battle.outlook.threats[t]
    style, j = battle.sides[battle.models[i].side].style, threat.model
    distance = gap(battle.table, i, j)
    melee = threat.melee if distance <= threat.melee_reach else 0.0
    shot = threat.shot * (1.0 if distance <= threat.shot_range else 0.8)
    if threat.outranges:
        # Backing out of its range only puts off crossing that ground, but cover is a gain.
        shot *= style.outranged * (1.0 if distance <= threat.shot_reach else style.distant)
    elif distance > threat.shot_reach:
        shot = 0.0
    if shot > melee and not threat.indirect and is_hidden(battle, j, i):
        shot *= style.walled
    return max(melee, shot)


@routine
def neighbours(battle: Battle, i: int, x: float, y: float) -> tuple[int, int]:
    """How many friends would share a blast with i there, and one of them.

    Those yet to act do not count, since they can still step aside.
    """
    side, count, neighbour = battle.sides[battle.models[i].side], 0, NOBODY
    for n in range(side.standing_count):
        k = side.standing[n]
        if battle.models[k].acted and within(battle.table, k, x, y, battle.outlook.blast_size):
            count, neighbour = count + 1, k
    return count, neighbour
