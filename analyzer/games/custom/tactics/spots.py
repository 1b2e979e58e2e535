"""The worth of ending a turn at a spot: attacks, markers, the next turn, and the enemy's reply.

Foes are weighed eight at a time, in lanes, starting from the foe at index `first`. Lanes cannot
branch, so `choose` stands for `if`, and `0.0 * gap` makes eight zeros. `is_engaged` says that the
spot is in a melee, and `hidden` is 1 for each foe behind a wall.
"""

from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import LANES, Lanes, Mask, bits, choose, lanes, put
from analyzer.games.custom.battle.rules.targeting import is_sheltered
from analyzer.games.custom.battle.state import MELEE, UNSEEN, Battle
from analyzer.games.custom.tactics.calls import value_calls
from analyzer.games.custom.tactics.claims import value_markers
from analyzer.games.custom.tactics.measures import stride_of, style_of, value_of_attacks, worth_left
from analyzer.games.custom.tactics.state import FRESH, STAY, TurnPlan
from analyzer.games.custom.tactics.terrain import ground_worth
from analyzer.games.custom.tactics.worth import place_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, length
from analyzer.table.sight import walls_between

_BUSY = 0.15  # the share of an enemy's threat that is left while it is in another melee
_ROUND_A_WALL = 0.6  # the share of next turn's attacks that is left with a wall in between
_CHARGE_WALL_COST = 0.5  # the share of a charge's chance that a wall in between takes
_NEARNESS = 0.25  # the most turns of delay for distance that one move could cover anyway
_DANGER_COST = 0.5  # the share of later gains that the greatest danger takes
_LEAST_MELEE_ATTENTION = 0.7  # from a foe that is engaged with this unit alone


@routine
def fill_foe_columns(battle: Battle, i: int) -> None:
    """Copy unit i's surveyed foes into `outlook.columns`."""
    unit = battle.position.units[i]
    outlook, table = battle.outlook, battle.table
    columns = outlook.columns
    reach = 0.0
    for b in range(unit.band_count):
        approach = unit.pace.melee_step if unit.bands[b].kind == MELEE else 0.0
        reach = max(reach, unit.bands[b].reach + approach)
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        j = foe.unit
        pace = battle.position.units[j].pace
        columns.x[n], columns.y[n] = table.x[j], table.y[j]
        columns.radii[n] = table.radius[i] + table.radius[j]
        columns.matters_within[n] = max(reach, foe.shot_reach) + TOUCH
        columns.is_engaged[n] = foe.is_engaged
        columns.attention[n] = foe.attention
        columns.melee_threat[n] = foe.melee_threat
        columns.moving_melee_threat[n] = foe.moving_melee_threat
        columns.melee_reach[n] = foe.melee_reach
        columns.melee_step[n] = pace.melee_step
        columns.shot_threat[n] = foe.shot_threat
        columns.moving_shot_threat[n] = foe.moving_shot_threat
        columns.shot_least[n] = foe.shot_least
        columns.shot_reach[n] = foe.shot_reach
        columns.shot_step[n] = pace.shot_step


@routine
def weigh_spot(battle: Battle, i: int, p: int, x: float, y: float) -> tuple[float, float]:
    """Return what unit i gains by ending turn plan p at (x, y): now, less the risk, and later.

    This also sets the outlook's `target`, `offence`, `goal` and `spot`.
    """
    unit = battle.position.units[i]
    outlook = battle.outlook
    style = style_of(battle, i)
    plan, columns = outlook.plans[p], outlook.columns
    is_engaged = _measure_gaps(battle, x, y)
    if is_engaged and not plan.may_engage:
        return -FAR, 0.0
    for first in range(0, outlook.foe_count, LANES):
        hidden = _find_hidden(battle, first, x, y)
        _value_attacks(battle, i, plan, first, is_engaged, hidden)
        _value_threats(battle, first, is_engaged, hidden)

    best_shot = best_melee = best_attack = prospect = risk = 0.0
    outlook.target = NOBODY
    for n in range(outlook.foe_count):
        attack = max(columns.shot_value[n], columns.melee_value[n])
        if attack > best_attack:
            best_attack = attack
            outlook.target = outlook.foes[n].unit
        best_shot = max(best_shot, columns.shot_value[n])
        best_melee = max(best_melee, columns.melee_value[n])
        prospect = max(prospect, columns.prospect[n])
        shot_risk = columns.shot_risk[n]
        if shot_risk > columns.melee_risk[n] and battle.rules.reads_cover:
            if is_sheltered(battle, x, y, battle.table.radius[i], columns.x[n], columns.y[n]):
                shot_risk *= style.cover_share
        risk += max(columns.melee_risk[n], shot_risk)
    outlook.offence = best_attack
    if battle.rules.phase_count > 1:  # a unit may then both shoot and charge
        outlook.offence = best_shot + best_melee
    offence = max(outlook.offence, outlook.offence_here[p])

    if outlook.call_count > 0:
        offence, of_calls = value_calls(battle, i, plan, x, y, offence)
        prospect += of_calls

    now, later = value_markers(battle, i, x, y)
    spot = outlook.spot
    spot.offence, spot.prospect = offence, prospect
    spot.markers_now, spot.markers_later = now, later
    ground = ground_worth(battle, i, x, y, p != STAY) if outlook.minds_ground else 0.0
    spot.side_effects = plan.bonus + ground
    now = now + (offence + plan.bonus) + ground
    if outlook.rounds_left > 1:
        later += style.next_turn * prospect
    own_worth = worth_left(battle, unit)
    danger = risk / (own_worth + risk + 1e-9)  # from 0 to 1, since a unit can be lost only once
    spot.danger = danger
    caution = outlook.caution
    if is_engaged and unit.engaged == 0 and offence <= 0:
        caution = outlook.first_blow
    return now - caution * own_worth * danger, later * (1 - _DANGER_COST * danger)


@inlined
def _measure_gaps(battle: Battle, x: float, y: float) -> bool:
    """Fill in each foe's gap from a spot, and return whether the spot is engaged with any."""
    columns, count = battle.outlook.columns, battle.outlook.foe_count
    engaging = 0
    for first in range(0, count, LANES):
        between = length(lanes(columns.x, first) - x, lanes(columns.y, first) - y)
        gap = max(between - lanes(columns.radii, first), 0.0)
        put(columns.gap, first, gap)
        engaging |= bits(gap <= battle.rules.engagement_range + TOUCH, count - first)
    return engaging != 0


@inlined
def _find_hidden(battle: Battle, first: int, x: float, y: float) -> Lanes:
    """Return 1 for each foe that a wall hides from a spot, where that would change anything."""
    columns = battle.outlook.columns
    gap = lanes(columns.gap, first)
    is_apart = gap > battle.rules.engagement_range + TOUCH
    matters = (gap <= lanes(columns.matters_within, first)) & is_apart
    if bits(matters, battle.outlook.foe_count - first) == 0:
        return 0.0 * gap
    behind = walls_between(battle.table, x, y, lanes(columns.x, first), lanes(columns.y, first))
    return choose(matters & behind, 1.0, 0.0)


@inlined
def _value_attacks(
    battle: Battle, i: int, plan: TurnPlan, first: int, is_engaged: bool, hidden: Lanes
) -> None:
    """Fill in the value of unit i's shots and melee attacks on eight foes, and their prospects."""
    unit = battle.position.units[i]
    rules, outlook = battle.rules, battle.outlook
    columns, most_attacks = outlook.columns, outlook.most_attacks
    pace, style = unit.pace, style_of(battle, i)
    gap = lanes(columns.gap, first)
    shot_value = melee_value = prospect = 0.0 * gap
    for b in range(unit.band_count):
        band = unit.bands[b]
        is_melee = band.kind == MELEE
        at = place_of(plan.variant, b, first)
        out_of_sight = 0.0 * hidden if band.kind & UNSEEN else hidden

        # Leave out the foes that are not worth attacking, or that a melee rules out.
        is_open = gap >= 0.0
        if is_engaged:
            is_near = gap <= rules.engagement_range + TOUCH
            is_open = is_near & (is_melee or rules.shoot_from)
        elif not is_melee:
            is_free = lanes(columns.is_engaged, first) < 1.0
            is_open = is_free | (gap <= rules.shoot_into + TOUCH)
        once, most = _open_attacks(battle, at, is_melee, is_open)

        # The attacks of this turn. `beyond` is how far each foe is outside the band.
        beyond = max(max(gap - (band.reach + TOUCH), band.least - TOUCH - gap), 0.0)
        needs_no_charge = is_engaged or not (is_melee and rules.has_charges)
        is_ready = (beyond + out_of_sight <= 0.0) & needs_no_charge
        if is_melee:
            by_charge = 0.0 * gap
            if plan.charge > 0 and not is_engaged:
                chance = 0.5 + (plan.charge - beyond) / (2 * plan.charge_spread + 1e-12)
                chance = min(max(chance, 0.0), 1.0) * (1 - _CHARGE_WALL_COST * hidden)
                by_charge = chance * value_of_attacks(once, most, plan.charge_attacks, most_attacks)
            in_reach = value_of_attacks(once, most, plan.melee_attacks, most_attacks)
            melee_value = max(melee_value, choose(is_ready, in_reach, by_charge))
            standing, moving = pace.melee_attacks, pace.moving_melee_attacks
            approach = pace.melee_step
        else:
            in_reach = value_of_attacks(once, most, plan.shots, most_attacks)
            shot_value = max(shot_value, choose(is_ready, in_reach, 0.0))
            standing, moving = pace.shots, pace.moving_shots
            approach = pace.shot_step

        # The attacks of a later turn, discounted by how long it takes to get in range.
        if plan.variant != FRESH:
            once, most = _open_attacks(battle, place_of(FRESH, b, first), is_melee, is_open)
        turns = max(beyond - approach, 0.0) * (1 / stride_of(unit))
        part_turn = _NEARNESS * beyond / (beyond + approach + 1e-6)
        delay = 1 + style.delay_cost * (turns + part_turn)
        after_moving = value_of_attacks(once, most, max(moving, 1), most_attacks) / (delay * delay)
        after_moving = choose(turns < outlook.rounds_left - 1, after_moving, 0.0)
        after_moving *= 1 - (1 - _ROUND_A_WALL) * out_of_sight
        from_the_spot = value_of_attacks(once, most, max(standing, moving), most_attacks)
        prospect = max(prospect, choose(is_ready, from_the_spot, after_moving))
    put(columns.shot_value, first, shot_value)
    put(columns.melee_value, first, melee_value)
    put(columns.prospect, first, prospect)


@inlined
def _open_attacks(battle: Battle, at: int, is_melee: bool, is_open: Mask) -> tuple[Lanes, Lanes]:
    """Return the values `once` and `most` of eight foes, or 0 for those that are not attacked."""
    columns = battle.outlook.columns
    share = 1.0 if is_melee else battle.outlook.shot_share
    most = lanes(columns.most, at)
    is_open = is_open & (most > 0.0)
    return choose(is_open, share * lanes(columns.once, at), 0.0), choose(is_open, share * most, 0.0)


@inlined
def _value_threats(battle: Battle, first: int, is_engaged: bool, hidden: Lanes) -> None:
    """Fill in what the melee attacks and the shots of eight foes would cost a unit at the spot."""
    columns, rules = battle.outlook.columns, battle.rules
    gap = lanes(columns.gap, first)
    attention = lanes(columns.attention, first)
    is_busy = lanes(columns.is_engaged, first) > 0.0
    share = choose(is_busy, _BUSY, 1.0) * (1 - (1 - _ROUND_A_WALL) * hidden) * attention

    full_melee = lanes(columns.melee_threat, first)
    reach = lanes(columns.melee_reach, first)
    melee = choose(gap <= reach, full_melee, lanes(columns.moving_melee_threat, first))
    melee = choose(gap <= reach + lanes(columns.melee_step, first), melee * share, 0.0)

    full_shot = lanes(columns.shot_threat, first)
    least, reach = lanes(columns.shot_least, first), lanes(columns.shot_reach, first)
    need_not_move = (least <= gap) & (gap <= reach) & (hidden < 1.0)
    shot = choose(need_not_move, full_shot, lanes(columns.moving_shot_threat, first))
    if is_engaged:
        reach = min(reach, rules.shoot_into)
    shot = choose(gap <= reach + lanes(columns.shot_step, first), shot * share, 0.0)

    if is_engaged:  # the foes in the same melee are likely to attack this unit
        is_near = gap <= rules.engagement_range + TOUCH
        best_attack = max(full_melee, choose((least <= gap) & rules.shoot_from, full_shot, 0.0))
        if_alone = choose(attention > 0.0, max(attention, _LEAST_MELEE_ATTENTION), 0.0)
        melee = choose(is_near, best_attack * choose(is_busy, attention, if_alone), melee)
        shot = choose(is_near, 0.0, shot)
    put(columns.melee_risk, first, melee)
    put(columns.shot_risk, first, shot)
