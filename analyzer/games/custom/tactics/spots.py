"""The worth of ending a turn at a spot: attacks, markers, the next turn, and the enemy's reply."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.targeting import is_sheltered, kinds_allowed
from analyzer.games.custom.battle.rules.units import is_engaging
from analyzer.games.custom.battle.state import MELEE, Battle
from analyzer.games.custom.tactics.claims import value_markers
from analyzer.games.custom.tactics.gaits import chance_to_cover
from analyzer.games.custom.tactics.state import Foe, Gait
from analyzer.games.custom.tactics.worth import style_of, value_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap_to
from analyzer.table.sight import wall_between

_BUSY = 0.15  # of an enemy's threat, while it is in another melee
_ROUND_A_WALL = 0.6  # of what either can do to the other next turn, with a wall between them


@routine
def weigh(battle: Battle, i: int, g: int, x: float, y: float) -> tuple[float, float]:
    """What is gained now, less the risk, and what is gained later. It sets `outlook.target`."""
    outlook, table, me, style = battle.outlook, battle.table, battle.units[i], style_of(battle, i)
    gait = outlook.gaits[g]
    is_engaged = False
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        foe.spot_gap = max(gap_to(table, foe.unit, x, y) - table.radius[i], 0.0)
        is_engaged |= is_engaging(battle, foe.spot_gap)
    if is_engaged and not gait.may_engage:
        return -FAR, 0.0
    shot = blow = prospect = risk = best = 0.0
    outlook.target = NOBODY
    near = me.reach + max(me.pace.blow_step, me.pace.shot_step, gait.charge + gait.charge_spread)
    slowness = style.delay_cost / max(me.pace.stride, 1e-6)
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        delay = 1 + slowness * (foe.spot_gap - near)
        if delay > 1 and foe.spot_gap > foe.threat_reach and foe.best_value <= prospect * delay**2:
            continue  # too far to be feared, and no better a prospect than a nearer one
        is_hidden = foe.spot_gap <= foe.matters_within and not is_engaging(battle, foe.spot_gap)
        is_hidden = is_hidden and wall_between(table, x, y, table.x[foe.unit], table.y[foe.unit])
        shots, blows, next_turn = _attacks_on(battle, i, gait, foe, is_engaged, is_hidden)
        if max(shots, blows) > best:
            best, outlook.target = max(shots, blows), foe.unit
        shot, blow, prospect = max(shot, shots), max(blow, blows), max(prospect, next_turn)
        risk += _threat_from(battle, i, foe, x, y, is_engaged, is_hidden)
    # Where there are phases, a unit may both shoot and charge.
    outlook.offence = shot + blow if battle.setting.phase_count > 1 else best
    offence = max(outlook.offence, outlook.offence_here[g])
    own = me.model_points * me.models * outlook.kill_scale
    now, later = value_markers(battle, i, x, y)
    danger = risk / (own + risk + 1e-9)
    later = (later + style.next_turn * prospect * (outlook.rounds_left > 1)) * (1 - 0.5 * danger)
    return offence + now - style.caution * own * danger, later


@inlined
def _attacks_on(
    battle: Battle, i: int, gait: Gait, foe: Foe, is_engaged: bool, is_hidden: bool
) -> tuple[float, float, float]:
    """The value of shots and of blows in this turn, and of the best attack in a later one."""
    me, distance, pace = battle.units[i], foe.spot_gap, battle.units[i].pace
    kinds = kinds_allowed(battle, is_engaged, foe.is_engaged, distance)
    shots = blows = prospect = 0.0
    for b in range(me.band_count):
        band = me.bands[b]
        if foe.most[b] <= 0 or not kinds & band.kind:
            continue
        is_melee = band.kind == MELEE
        beyond = max(distance - band.reach - TOUCH, band.least - TOUCH - distance, 0.0)
        is_ready = (
            beyond == 0
            and not is_hidden
            and (is_engaged or not (is_melee and battle.setting.has_charges))
        )
        if is_ready and is_melee:
            blows = max(blows, value_of(foe, b, gait.blows))
        elif is_ready:
            shots = max(shots, value_of(foe, b, gait.shots))
        elif is_melee and gait.charge > 0 and not is_engaged:
            chance = chance_to_cover(beyond, gait.charge, gait.charge_spread)
            blows = max(blows, chance * value_of(foe, b, gait.charge_blows) * (1 - 0.5 * is_hidden))
        still, moving = (
            (pace.blows, pace.moving_blows) if is_melee else (pace.shots, pace.moving_shots)
        )
        step = pace.blow_step if is_melee else pace.shot_step
        if is_ready:
            value = value_of(foe, b, max(still, moving))
        else:
            turns = max(beyond - step, 0.0) / max(pace.stride, 1e-6)
            delay = 1 + style_of(battle, i).delay_cost * (
                turns + 0.25 * beyond / (beyond + step + 1e-6)
            )
            value = value_of(foe, b, max(moving, 1)) / (delay * delay)
            value *= (_ROUND_A_WALL if is_hidden else 1.0) * (
                turns < battle.outlook.rounds_left - 1
            )
        prospect = max(prospect, value)
    return shots, blows, prospect


@inlined
def _threat_from(
    battle: Battle, i: int, foe: Foe, x: float, y: float, is_engaged: bool, is_hidden: bool
) -> float:
    pace, table, distance = battle.units[foe.unit].pace, battle.table, foe.spot_gap
    if is_engaging(battle, distance):
        can_shoot = battle.setting.shoot_from and foe.shot_least <= distance
        threat = max(foe.blow_threat, foe.shot_threat * can_shoot)
        return threat * (
            foe.attention if foe.is_engaged else max(foe.attention, 0.7 * (foe.attention > 0))
        )
    blow = shot = 0.0
    if distance <= foe.blow_reach + pace.blow_step:
        blow = foe.blow_threat if distance <= foe.blow_reach else foe.moving_blow_threat
    if distance <= foe.shot_reach + pace.shot_step and foe.shot_threat > 0:
        if not is_engaged or battle.setting.shoot_into >= distance - pace.shot_step:
            is_still = foe.shot_least <= distance <= foe.shot_reach and not is_hidden
            shot = foe.shot_threat if is_still else foe.moving_shot_threat
            j, radius = foe.unit, table.radius[i]
            if battle.setting.reads_cover and is_sheltered(
                table, x, y, radius, table.x[j], table.y[j]
            ):
                shot *= style_of(battle, i).cover_share
    share = (_BUSY if foe.is_engaged else 1.0) * (_ROUND_A_WALL if is_hidden else 1.0)
    return max(blow, shot) * share * foe.attention
