"""The worth of ending a turn at a spot: attacks, markers, the next turn, and the enemy's reply.

Foes are weighed eight at a time.
"""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.compiled.lanes import LANES, Lanes, bits, choose, lanes, put
from analyzer.games.custom.battle.rules.targeting import is_sheltered
from analyzer.games.custom.battle.state import MELEE, Battle
from analyzer.games.custom.tactics.claims import value_markers
from analyzer.games.custom.tactics.state import Gait
from analyzer.games.custom.tactics.worth import style_of, value_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, length
from analyzer.table.sight import walls_between

_BUSY = 0.15  # of an enemy's threat, while it is in another melee
_ROUND_A_WALL = 0.6  # of what either can do to the other next turn, with a wall between them


@routine
def line_up(battle: Battle, i: int) -> None:
    """Lay the surveyed foes out side by side."""
    me, outlook, table, line = (
        battle.position.units[i],
        battle.outlook,
        battle.table,
        battle.outlook.line,
    )
    reach = 0.0
    for b in range(me.band_count):
        step = me.pace.blow_step if me.bands[b].kind == MELEE else 0.0
        reach = max(reach, me.bands[b].reach + step)
    for n in range(outlook.foe_count):
        foe, j = outlook.foes[n], outlook.foes[n].unit
        line.x[n], line.y[n] = table.x[j], table.y[j]
        line.radii[n] = table.radius[i] + table.radius[j]
        line.matters_within[n] = max(reach, foe.shot_reach) + TOUCH
        line.is_engaged[n], line.attention[n] = foe.is_engaged, foe.attention
        line.blow_threat[n], line.moving_blow_threat[n] = foe.blow_threat, foe.moving_blow_threat
        line.shot_threat[n], line.moving_shot_threat[n] = foe.shot_threat, foe.moving_shot_threat
        line.blow_reach[n], line.blow_step[n] = (
            foe.blow_reach,
            battle.position.units[j].pace.blow_step,
        )
        line.shot_reach[n], line.shot_step[n] = (
            foe.shot_reach,
            battle.position.units[j].pace.shot_step,
        )
        line.shot_least[n] = foe.shot_least
        for b in range(me.band_count):
            at = b * limits.MODELS_A_SIDE + n
            line.once[at], line.most[at] = foe.once[b], foe.most[b]


@routine
def weigh(battle: Battle, i: int, g: int, x: float, y: float) -> tuple[float, float]:
    """What is gained now, less the risk, and what is gained later. It sets `outlook.target`."""
    outlook, table, me, style = (
        battle.outlook,
        battle.table,
        battle.position.units[i],
        style_of(battle, i),
    )
    gait, line = outlook.gaits[g], outlook.line
    is_engaged = _measure(battle, x, y)
    if is_engaged and not gait.may_engage:
        return -FAR, 0.0
    for first in range(0, outlook.foe_count, LANES):
        hidden = _hidden(battle, first, x, y)
        _attacks_on(battle, i, gait, first, is_engaged, hidden)
        _threats_from(battle, first, is_engaged, hidden)
    shot = blow = prospect = risk = best = 0.0
    outlook.target = NOBODY
    for n in range(outlook.foe_count):
        if max(line.shots[n], line.blows[n]) > best:
            best, outlook.target = max(line.shots[n], line.blows[n]), outlook.foes[n].unit
        shot, blow = max(shot, line.shots[n]), max(blow, line.blows[n])
        prospect, shot_risk = max(prospect, line.prospect[n]), line.shot_risk[n]
        if shot_risk > line.blow_risk[n] and battle.rules.reads_cover:
            if is_sheltered(battle, x, y, table.radius[i], line.x[n], line.y[n]):
                shot_risk *= style.cover_share
        risk += max(line.blow_risk[n], shot_risk)
    # Where there are phases, a unit may both shoot and charge.
    outlook.offence = shot + blow if battle.rules.phase_count > 1 else best
    offence = max(outlook.offence, outlook.offence_here[g])
    own = me.model_points * me.models * outlook.kill_scale
    now, later = value_markers(battle, i, x, y)
    danger = risk / (own + risk + 1e-9)
    later = (later + style.next_turn * prospect * (outlook.rounds_left > 1)) * (1 - 0.5 * danger)
    return offence + now - style.caution * own * danger, later


@inlined
def _measure(battle: Battle, x: float, y: float) -> bool:
    """Note each foe's gap from the spot, and say whether any is within engagement."""
    line, count, engaging = battle.outlook.line, battle.outlook.foe_count, 0
    for first in range(0, count, LANES):
        between = length(lanes(line.x, first) - x, lanes(line.y, first) - y)
        gap = max(between - lanes(line.radii, first), 0.0)
        put(line.gap, first, gap)
        engaging |= bits(gap <= battle.rules.within + TOUCH, count - first)
    return engaging != 0


@inlined
def _hidden(battle: Battle, first: int, x: float, y: float) -> Lanes:
    """1 for each foe that is behind a wall, where that would change anything."""
    line = battle.outlook.line
    gap = lanes(line.gap, first)
    matters = (gap <= lanes(line.matters_within, first)) & (gap > battle.rules.within + TOUCH)
    if bits(matters, battle.outlook.foe_count - first) == 0:
        return 0.0 * gap
    behind = walls_between(battle.table, x, y, lanes(line.x, first), lanes(line.y, first))
    return choose(matters & behind, 1.0, 0.0)


@inlined
def _attacks_on(
    battle: Battle, i: int, gait: Gait, first: int, is_engaged: bool, hidden: Lanes
) -> None:
    """The value of shots and of blows in this turn, and of the best attack in a later one."""
    me, rules, line = battle.position.units[i], battle.rules, battle.outlook.line
    gap, pace, most_attacks = lanes(line.gap, first), me.pace, battle.outlook.most_attacks
    shots = blows = prospect = 0.0 * gap
    for b in range(me.band_count):
        band, at = me.bands[b], b * limits.MODELS_A_SIDE + first
        is_melee = band.kind == MELEE
        most = lanes(line.most, at)
        is_open = most > 0.0
        if is_engaged:
            is_open = is_open & (gap <= rules.within + TOUCH) & (is_melee or rules.shoot_from)
        elif not is_melee:
            is_free = lanes(line.is_engaged, first) < 1.0
            is_open = is_open & (is_free | (gap <= rules.shoot_into + TOUCH))
        once, most = choose(is_open, lanes(line.once, at), 0.0), choose(is_open, most, 0.0)
        beyond = max(max(gap - (band.reach + TOUCH), band.least - TOUCH - gap), 0.0)
        needs_no_charge = is_engaged or not (is_melee and rules.has_charges)
        is_ready = (beyond + hidden <= 0.0) & needs_no_charge
        if is_melee:
            by_charge = 0.0 * gap
            if gait.charge > 0 and not is_engaged:
                chance = 0.5 + (gait.charge - beyond) / (2 * gait.charge_spread + 1e-12)
                chance = min(max(chance, 0.0), 1.0) * (1 - 0.5 * hidden)
                by_charge = chance * value_of(once, most, gait.charge_blows, most_attacks)
            here = value_of(once, most, gait.blows, most_attacks)
            blows = max(blows, choose(is_ready, here, by_charge))
            still, moving, step = pace.blows, pace.moving_blows, pace.blow_step
        else:
            shots = max(
                shots, choose(is_ready, value_of(once, most, gait.shots, most_attacks), 0.0)
            )
            still, moving, step = pace.shots, pace.moving_shots, pace.shot_step
        turns = max(beyond - step, 0.0) * (1 / max(pace.stride, 1e-6))
        delay = 1 + style_of(battle, i).delay_cost * (
            turns + 0.25 * beyond / (beyond + step + 1e-6)
        )
        later = value_of(once, most, max(moving, 1), most_attacks) / (delay * delay)
        later = choose(turns < battle.outlook.rounds_left - 1, later, 0.0)
        later *= 1 - (1 - _ROUND_A_WALL) * hidden
        ready = value_of(once, most, max(still, moving), most_attacks)
        prospect = max(prospect, choose(is_ready, ready, later))
    put(line.shots, first, shots)
    put(line.blows, first, blows)
    put(line.prospect, first, prospect)


@inlined
def _threats_from(battle: Battle, first: int, is_engaged: bool, hidden: Lanes) -> None:
    line, rules = battle.outlook.line, battle.rules
    gap, attention = lanes(line.gap, first), lanes(line.attention, first)
    is_busy = lanes(line.is_engaged, first) > 0.0
    share = choose(is_busy, _BUSY, 1.0) * (1 - (1 - _ROUND_A_WALL) * hidden) * attention

    full_blow, reach = lanes(line.blow_threat, first), lanes(line.blow_reach, first)
    blow = choose(gap <= reach, full_blow, lanes(line.moving_blow_threat, first))
    blow = choose(gap <= reach + lanes(line.blow_step, first), blow * share, 0.0)

    full_shot, reach = lanes(line.shot_threat, first), lanes(line.shot_reach, first)
    least, step = lanes(line.shot_least, first), lanes(line.shot_step, first)
    is_still = (least <= gap) & (gap <= reach) & (hidden < 1.0)
    shot = choose(is_still, full_shot, lanes(line.moving_shot_threat, first))
    if is_engaged:
        reach = min(reach, rules.shoot_into)
    shot = choose(gap <= reach + step, shot * share, 0.0)

    if is_engaged:  # and those that it is engaged with are likely to answer it
        is_near = gap <= rules.within + TOUCH
        answer = max(full_blow, choose((least <= gap) & rules.shoot_from, full_shot, 0.0))
        alone = choose(attention > 0.0, max(attention, 0.7), 0.0)
        blow = choose(is_near, answer * choose(is_busy, attention, alone), blow)
        shot = choose(is_near, 0.0, shot)
    put(line.blow_risk, first, blow)
    put(line.shot_risk, first, shot)
