"""What the feared enemies could do next turn to a model, and what that costs it."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import BITS, set_bits
from analyzer.compiled.lanes import LANES, Lanes, bits, choose, lanes, put
from analyzer.games.urban.battle.rules.abilities import half_of, speed_of
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.rules.targeting import can_hit_aloft, needs_sight
from analyzer.games.urban.battle.state import Act, Battle, Life, Order, Stance
from analyzer.games.urban.data.vocabulary import Shape
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, bases_within, gap, gap_to, length
from analyzer.table.sight import barricade_touched, crosses, walls_between

_USEFUL_RANGE = 40.0  # cm. This covers most of a table, so a longer range is no more frightening.


@routine
def assess_threats(battle: Battle, i: int) -> None:
    """Fill in what each feared enemy could do next turn to model i, in its present stance."""
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    style = battle.sides[me.side].style
    threats = outlook.threats
    outlook.blast = 0.0
    my_reach = FAR
    if outlook.best_foe != NOBODY:
        my_reach = battle.weapons[outlook.best_foe_weapon].range + half_of(outlook.speed)
    for t in range(threats.count):
        j = threats.models[t]
        foe = battle.models[j]
        threats.x[t], threats.y[t] = table.x[j], table.y[j]
        threats.radius[t] = table.radius[j]
        _find_worst_attacks(battle, i, t)
        # Backing out of a longer range only puts off crossing that ground, but cover is a gain.
        outranges = threats.shot_reach[t] > my_reach + 1
        threats.outranges[t] = outranges
        if outranges and battle.sides[me.side].is_lurking:
            threats.in_reach[t] = style.lurk_outranged
            threats.beyond[t] = style.lurk_outranged * style.lurk_out_of_reach
        elif outranges:
            threats.in_reach[t] = style.outranged
            threats.beyond[t] = style.outranged * style.out_of_reach
        else:
            threats.in_reach[t] = 1.0
            threats.beyond[t] = 0.0
        threats.walled[t] = 1.0
        if me.stance != Stance.ALOFT and foe.stance != Stance.ALOFT and not threats.indirect[t]:
            threats.walled[t] = style.behind_wall
        worst = max(threats.melee[t], threats.shot[t], 1e-9)
        threats.share[t] = worst / (worst + style.other_targets * foe.other_target_value)


@inlined
def _find_worst_attacks(battle: Battle, i: int, t: int) -> None:
    """Note the t-th threat's worst blow and worst shot on model i, and any blast that it has."""
    outlook = battle.outlook
    threats = outlook.threats
    j = threats.models[t]
    foe = battle.models[j]
    half_move = half_of(speed_of(battle, j))
    melee = melee_reach = 0.0
    shot = shot_range = shot_reach = 0.0
    shot_needs_sight = False
    for w in range(foe.first_weapon, foe.last_weapon):
        weapon = battle.weapons[w]
        if weapon.uses <= 0 or weapon.reserved:
            continue
        if battle.models[i].stance == Stance.ALOFT and not can_hit_aloft(battle, j, w):
            continue
        value = value_of(battle, j, w, i, not weapon.shoots, False)
        step = half_move
        if weapon.heavy or weapon.leap:  # it cannot follow a move
            step = 0.0
        reach = weapon.range + step + TOUCH
        if weapon.shape != Shape.SINGLE and value > outlook.blast:
            if gap(battle.table, i, j) <= reach + outlook.speed:
                outlook.blast = value
                outlook.blast_size = weapon.size
                if weapon.shape == Shape.CONE or weapon.shape == Shape.STRIP:
                    outlook.blast_size = weapon.size / 2  # their size is a width
        if weapon.shoots:
            # Shots are compared by value times range.
            if value * min(weapon.range, _USEFUL_RANGE) > shot * min(shot_range, _USEFUL_RANGE):
                shot = value
                shot_reach = reach
                shot_range = weapon.range
                shot_needs_sight = needs_sight(weapon)
        elif value > melee:
            melee = value
            melee_reach = reach
    threats.melee[t] = melee
    threats.melee_reach[t] = melee_reach
    threats.shot[t] = shot
    threats.shot_range[t] = shot_range
    threats.shot_reach[t] = shot_reach
    threats.indirect[t] = not shot_needs_sight


@inlined
def fights_in_melee(battle: Battle) -> bool:
    """Whether the acting model means to attack its best foe hand to hand."""
    outlook = battle.outlook
    return outlook.best_foe != NOBODY and not battle.weapons[outlook.best_foe_weapon].shoots


@routine
def risk_after(battle: Battle, i: int, order: Order, most: float) -> float:
    """The points that it costs model i to end its turn where it now stands, after the order's act.

    It may stop counting once that is past `most`.
    """
    me = battle.models[i]
    outlook = battle.outlook
    table = battle.table
    side = battle.sides[me.side]
    threats = outlook.threats
    attacks = order.act == Act.ATTACK
    for first in range(0, threats.count, LANES):
        put(threats.here, first, _threats_to(battle, i, first, not attacks))
    risk = 0.0
    for t in range(threats.count):
        if attacks and order.target == threats.models[t]:
            kill_chance = min(order.value / battle.models[order.target].worth, 1.0)
            threats.here[t] *= 1 - side.style.kill_trust * kill_chance
        risk += threats.here[t] * threats.share[t]
    risk = cost_of_threats(battle, i, risk)
    if outlook.blast > 0 and risk <= most:
        count, _ = count_neighbours(battle, i, table.x[i], table.y[i])
        risk += side.style.bunching_cost * outlook.blast * count
    return risk


@inlined
def cost_of_threats(battle: Battle, i: int, harm: float) -> float:
    """The points that it costs model i to expect that much harm. This takes lanes too."""
    me = battle.models[i]
    style = battle.sides[me.side].style
    caution = battle.outlook.caution
    if fights_in_melee(battle):
        caution *= style.melee_caution
    return harm / (1 + style.overkill * harm / me.worth) * caution  # it can only die once


@inlined
def _threats_to(battle: Battle, i: int, first: int, may_hide: bool) -> Lanes:
    """The points that each of the eight threats from `first` could take from model i, here.

    `may_hide` says that it makes no attack, so that a barricade can hide it. The threats are SIMD
    lanes, which cannot branch, so `choose` stands for `if`.
    """
    me = battle.models[i]
    style = battle.sides[me.side].style
    threats = battle.outlook.threats
    table = battle.table
    x, y = table.x[i], table.y[i]
    their_x, their_y = lanes(threats.x, first), lanes(threats.y, first)
    distance = gap_to(table, i, their_x, their_y) - lanes(threats.radius, first)
    melee = choose(distance <= lanes(threats.melee_reach, first), lanes(threats.melee, first), 0.0)
    can_stand = (distance <= lanes(threats.shot_range, first)) & (distance > TOUCH)
    shot = lanes(threats.shot, first) * choose(can_stand, 1.0, style.on_the_move)
    in_reach = distance <= lanes(threats.shot_reach, first)
    shot *= choose(in_reach, lanes(threats.in_reach, first), lanes(threats.beyond, first))
    walled = lanes(threats.walled, first)
    if bits((shot > melee) & (walled < 1), threats.count - first):
        step = lanes(threats.shot_reach, first) - lanes(threats.shot_range, first)
        left = share_past_walls(battle, x, y, their_x, their_y, step, walled)
        if may_hide and not (me.large or me.exposed):
            cover = barricade_touched(table, i)
            if cover != NOBODY:
                hidden = crosses(table.barricades[cover], x, y, their_x, their_y)
                left = choose(hidden, walled, left)
        shot *= left
    return max(melee, shot)


@inlined
def share_past_walls(
    battle: Battle, x: Lanes, y: Lanes, from_x: Lanes, from_y: Lanes, step: Lanes, walled: Lanes
) -> Lanes:
    """The share of a shot at (x, y) that walls leave: 1 in the open, and `walled` behind one.

    One who lies in wait also fears a shooter who can see round the wall by a `step` aside.
    """
    table, side = battle.table, battle.sides[battle.acting]
    hidden = walls_between(table, x, y, from_x, from_y)
    share = choose(hidden, walled, 1.0)
    if side.is_lurking:
        scale = step / length(x - from_x, y - from_y)
        dx, dy = (from_y - y) * scale, (x - from_x) * scale
        hidden = walls_between(table, x, y, from_x + dx, from_y + dy)
        hidden = hidden & walls_between(table, x, y, from_x - dx, from_y - dy)
        share = choose(hidden, share, max(share, side.style.lurk_peeking))
    return share


@routine
def count_neighbours(battle: Battle, i: int, x: float, y: float) -> tuple[int, int]:
    """How many friends would share a blast with i there, and one of them.

    Those yet to act do not count, since they can still step aside.
    """
    side = battle.sides[battle.models[i].side]
    count = 0
    neighbour = NOBODY
    for first in range(side.first, side.last, BITS):
        near = bases_within(battle.table, first, side.last, x, y, battle.outlook.blast_size)
        for k in set_bits(near, first):
            if battle.models[k].acted and battle.models[k].life == Life.FIGHTING:
                count += 1
                neighbour = k
    return count, neighbour
