"""What an attack is worth, and what each enemy could do in return. All is counted in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.estimates import expected_losses
from analyzer.games.custom.battle.rules.markers import highest_score
from analyzer.games.custom.battle.rules.targeting import is_sheltered
from analyzer.games.custom.battle.rules.units import front_of, is_engaging
from analyzer.games.custom.battle.state import MELEE, Battle, Unit, is_out
from analyzer.games.custom.tactics.state import Foe, Style, UnitEstimate
from analyzer.games.custom.tactics.unit_estimates import attack_reads_states, estimate_unit
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_LEAST_KILL_SCALE = 0.03  # even a kill that wins nothing is better than standing idle
_LEAST_STRIDE = 1e-6
_MOST_COUNTER_HARM = 0.5  # the share of a unit's worth that one turn's counters can take
_MOST_DANGER_TURNS = 2.0  # a foe's threat adds to its worth for at most so many turns
_MOST_DANGER_PRICES = 3  # and counts as at most so many times its price
_REPLY_RELIEF = 0.7  # the share of a strike back that is spared by taking all of the foe's HP


@inlined
def style_of(battle: Battle, i: int) -> Style:
    return battle.seats[battle.position.units[i].side].style


@inlined
def is_careful(battle: Battle, i: int) -> bool:
    """Return whether unit i's side searches widely, and takes none of `skilled`'s short cuts."""
    return style_of(battle, i).bearings > 0


@inlined
def stride_of(unit: Unit) -> float:
    """Return how far a unit moves in a turn. It is never 0, so it can be divided by."""
    return max(unit.pace.stride, _LEAST_STRIDE)


@inlined
def _losses(estimate: UnitEstimate, attacks: int, hp: int) -> tuple[float, float]:
    """Return the HP that so many attacks take from a unit with `hp`, and the chance of all."""
    miss = estimate.miss if attacks == 1 else estimate.miss**attacks
    return expected_losses(attacks * estimate.mean, attacks * estimate.variance, miss, hp)


@inlined
def _share_taken(estimate: UnitEstimate, attacks: int, unit: Unit, wound_share: float) -> float:
    """Return the share of a unit's full worth that so many attacks on it take."""
    lost, kill = _losses(estimate, attacks, unit.hp)
    return _share_of(unit, lost, kill, attacks * estimate.harm, wound_share)


@inlined
def _share_of(unit: Unit, lost: float, kill: float, harm: float, wound_share: float) -> float:
    """Return the share of a unit's full worth that goes with `lost` HP and counters' `harm`.

    `kill` is the chance that it is destroyed. Wounds on a lone model count only for `wound_share`.
    """
    by_counters = min(harm, _MOST_COUNTER_HARM) * (1 - kill)
    if unit.models > 1:
        by_wounds = lost / unit.full_hp * (1 - (1 - wound_share) / unit.models)
        return by_wounds + by_counters * unit.hp / unit.full_hp
    by_wounds = wound_share * lost / unit.full_hp
    return by_wounds + ((1 - wound_share) * kill + by_counters) / unit.full_models


@routine
def survey_foes(battle: Battle, i: int) -> None:
    """List the enemies in `outlook.foes`, with what unit i could do to each, and each to it."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    style = style_of(battle, i)
    outlook.unit = i
    outlook.foe_count = 0
    outlook.is_under_way = outlook.is_in_place = False
    outlook.rounds_left = battle.rules.turns - battle.position.progress.round + 1
    outlook.kill_scale = _kill_scale(battle, style)
    outlook.most_attacks = max(unit.pace.shots, unit.pace.melee_attacks, 1)
    # Wounds that nobody has time to follow up are worth less: 45% in the last round.
    outlook.wound_share = style.wound_share * min(0.35 * outlook.rounds_left + 0.1, 1.0)
    enemies = battle.position.sides[1 - unit.side]
    for j in range(enemies.first, enemies.last):
        enemy = battle.position.units[j]
        if is_out(enemy):
            continue
        n = outlook.foe_count
        outlook.foe_count += 1
        # Copies of a roster are listed together, so a foe can often reuse the last one's figures.
        is_twin = n > 0 and _are_like_threats(battle, outlook.foes[n - 1].unit, j)
        if is_twin:
            outlook.foes[n] = outlook.foes[n - 1]
        foe = outlook.foes[n]
        foe.unit = j
        foe.gap = gap(battle.table, i, j)
        engagements_with_unit = 1 if is_engaging(battle, foe.gap) else 0
        foe.is_engaged = enemy.engaged > engagements_with_unit
        if not is_twin:
            _weigh_threat(battle, i, foe)
        foe.attention = 0.0
        if outlook.rounds_left > 1 or not enemy.has_begun:  # it will act again
            foe.attention = 1 / (1 + style.crowd * _count_other_targets(battle, i, foe))
        if not (is_twin and _are_like_targets(battle, i, outlook.foes[n - 1].unit, j)):
            _weigh_attacks(battle, i, foe)


@inlined
def _are_like_threats(battle: Battle, j: int, k: int) -> bool:
    """Return whether units j and k are the same threat, as the copies of a roster mostly are."""
    if attack_reads_states(battle) or battle.position.has_auras:
        return False
    one, other = battle.position.units[j], battle.position.units[k]
    groups = battle.position.groups
    return groups[one.front].profile == groups[other.front].profile and one.models == other.models


@inlined
def _are_like_targets(battle: Battle, i: int, j: int, k: int) -> bool:
    """Return whether unit i's attacks are worth the same on j and k, which are like threats."""
    units, bonus = battle.position.units, battle.outlook.kill_bonus
    if units[i].has_shots:  # their cover may differ
        return False
    return units[j].hp == units[k].hp and bonus[j] == bonus[k]


@routine
def note_wounds(battle: Battle, i: int, j: int) -> None:
    """Update the outlook after unit i's attack on unit j has removed no model.

    The survey still holds for the other foes, unless events or states may have changed it.
    """
    outlook = battle.outlook
    outlook.is_under_way = False
    if battle.rules.events or battle.rules.reads_states:
        outlook.unit = NOBODY
    if outlook.unit != i or battle.position.units[i].actions_left <= 0:
        return
    for n in range(outlook.foe_count):
        if outlook.foes[n].unit == j:
            _weigh_attacks(battle, i, outlook.foes[n])


@inlined
def _kill_scale(battle: Battle, style: Style) -> float:
    """Return what killing one point of the enemy is worth.

    Where markers decide, a kill is worth the markers that its victim would still have won.
    """
    rules = battle.rules
    if not battle.position.progress.by_markers:
        return 1.0
    share_left = (battle.outlook.rounds_left - 0.6) / rules.turns  # this round is partly over
    by_score = style.marker_worth * rules.kill_score / highest_score(battle)
    return style.kill_worth * share_left + by_score + _LEAST_KILL_SCALE


@inlined
def _weigh_threat(battle: Battle, i: int, foe: Foe) -> None:
    """Fill in what a foe could do to unit i in a turn, with its best melee attack and best shot."""
    unit, enemy = battle.position.units[i], battle.position.units[foe.unit]
    pace = enemy.pace
    wound_share = battle.outlook.wound_share
    worth = unit.model_points * unit.full_models * battle.outlook.kill_scale
    foe.melee_threat = foe.moving_melee_threat = foe.shot_threat = foe.moving_shot_threat = 0.0
    foe.melee_reach = foe.shot_least = foe.shot_reach = foe.reply = 0.0
    for b in range(enemy.band_count):
        band = enemy.bands[b]
        estimate = estimate_unit(battle, foe.unit, i, band, False)
        if band.kind == MELEE:
            standing_attacks, moving_attacks = pace.melee_attacks, pace.moving_melee_attacks
        else:
            standing_attacks, moving_attacks = pace.shots, pace.moving_shots
        moving_threat = 0.0
        if moving_attacks > 0:
            moving_threat = worth * _share_taken(estimate, moving_attacks, unit, wound_share)
        threat = moving_threat
        if standing_attacks > moving_attacks:
            threat = worth * _share_taken(estimate, standing_attacks, unit, wound_share)
        if band.kind == MELEE and threat > foe.melee_threat:
            foe.melee_threat, foe.moving_melee_threat = threat, moving_threat
            foe.melee_reach = band.reach
            if battle.rules.strike_back:
                foe.reply = threat / max(standing_attacks, moving_attacks)
        elif band.kind != MELEE and threat * band.reach > foe.shot_threat * foe.shot_reach:
            foe.shot_threat, foe.moving_shot_threat = threat, moving_threat
            foe.shot_least, foe.shot_reach = band.least, band.reach
    foe.threat_reach = foe.melee_reach + pace.melee_step
    if foe.shot_threat > 0:
        foe.threat_reach = max(foe.threat_reach, foe.shot_reach + pace.shot_step)


@inlined
def _count_other_targets(battle: Battle, i: int, foe: Foe) -> int:
    """Return how many of unit i's friends a foe could attack instead."""
    if foe.is_engaged:
        return battle.position.units[foe.unit].engaged
    table = battle.table
    friends = battle.position.sides[battle.position.units[i].side]
    x, y = table.x[foe.unit], table.y[foe.unit]
    reach = foe.threat_reach + table.radius[foe.unit]
    count = 0
    for k in range(friends.first, friends.last):
        dx, dy = table.x[k] - x, table.y[k] - y
        span = table.radius[k] + reach
        is_present_friend = (k != i) & (not is_out(battle.position.units[k]))
        # With `and` and an `if` here, a `two-actions` battle measured about 2% slower.
        count += is_present_friend & (dx * dx + dy * dy <= span * span)
    return count


@routine
def _weigh_attacks(battle: Battle, i: int, foe: Foe) -> None:
    """Fill in a foe's worth, and the value of unit i's attacks on it from each band."""
    j = foe.unit
    unit, enemy = battle.position.units[i], battle.position.units[j]
    outlook, table = battle.outlook, battle.table
    style = style_of(battle, i)
    price = enemy.model_points * enemy.full_models * outlook.kill_scale
    danger_turns = min(outlook.rounds_left - 0.5, _MOST_DANGER_TURNS)
    danger = max(foe.melee_threat, foe.shot_threat) * danger_turns
    foe.worth = price + style.danger_share * min(danger, _MOST_DANGER_PRICES * price)
    own_hp_worth = unit.model_points / front_of(battle, unit).hp * outlook.kill_scale
    cover = False
    if battle.rules.reads_cover and unit.has_shots:
        cover = is_sheltered(
            battle, table.x[j], table.y[j], table.radius[j], table.x[i], table.y[i]
        )
    for b in range(unit.band_count):
        estimate = estimate_unit(battle, i, j, unit.bands[b], cover)
        reply = foe.reply if unit.bands[b].kind == MELEE else 0.0
        for attacks in (1, outlook.most_attacks):
            lost, kill = _losses(estimate, attacks, enemy.hp)
            share = _share_of(enemy, lost, kill, attacks * estimate.harm, outlook.wound_share)
            weakened_reply = reply * (1 - _REPLY_RELIEF * lost / enemy.hp)
            cost = attacks * (estimate.back * own_hp_worth + weakened_reply)
            # How much of the foe's hold on a marker goes.
            cleared = kill if enemy.models == 1 or battle.rules.holds_alone else lost / enemy.hp
            value = foe.worth * share + outlook.kill_bonus[j] * cleared - style.reply_cost * cost
            foe.most[b] = value
            if attacks == 1:
                foe.once[b] = value
            if outlook.most_attacks == 1:
                break


@inlined
def value_of_attacks(once: float, most: float, attacks: int, most_attacks: int) -> float:
    """Interpolate the value of so many attacks, from that of one and that of `most_attacks`."""
    share = max(min(attacks, most_attacks) - 1, 0) / max(most_attacks - 1, 1)
    return once * min(attacks, 1) + share * (most - once)
