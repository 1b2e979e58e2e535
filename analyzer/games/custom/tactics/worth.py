"""What an attack is worth, and what each enemy could do in return. All is counted in points.

An attack may depend on what else its unit does in the turn, such as moving or aiming. Each such
state is a variant, with its own value for every attack.
"""

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.expectations import hash_in
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.stats import rank_after_a_charge, strike_rank
from analyzer.games.custom.battle.rules.targeting import is_sheltered
from analyzer.games.custom.battle.rules.units import is_engaging
from analyzer.games.custom.battle.state import MELEE, Battle, has, is_out
from analyzer.games.custom.tactics.aftermath import aftermath_worth, has_aftermath
from analyzer.games.custom.tactics.measures import (
    full_worth,
    harm_done,
    hp_worth,
    losses,
    set_scales,
    share_of,
    style_of,
)
from analyzer.games.custom.tactics.state import FRESH, MOST_BANDS, MOST_VARIANTS, Foe
from analyzer.games.custom.tactics.trials import (
    restore_unit,
    save_unit,
    suppose_new_turn,
    suppose_turn_over,
)
from analyzer.games.custom.tactics.unit_estimates import estimate_next_turn, estimate_unit
from analyzer.games.custom.tactics.weapons import hold_back, price_weapons, release
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_MOST_DANGER_TURNS = 2.0  # a foe's threat adds to its worth for at most so many turns
_MOST_DANGER_PRICES = 3  # and counts as at most so many times its price
_REPLY_RELIEF = 0.7  # the share of a strike back that is spared by taking all of the foe's HP
_SILENCING = 0.5  # even a bad melee is worth this share of the shots that it stops
_MOST_DETERRED = 0.7  # the share of an attack's value that the responses to it can take


@inlined
def place_of(variant: int, b: int, n: int) -> int:
    """Return where the columns keep the value of an attack from band b on foe n."""
    return (variant * MOST_BANDS + b) * limits.MODELS_A_SIDE + n


@routine
def survey_foes(battle: Battle, i: int) -> None:
    """List the enemies in `outlook.foes`, with what unit i could do to each, and each to it."""
    unit = battle.position.units[i]
    outlook = battle.outlook
    style = style_of(battle, i)
    set_scales(battle, unit.side)
    price_weapons(battle, i)
    outlook.unit = i
    outlook.foe_count = 0
    outlook.is_under_way = outlook.is_in_place = False
    outlook.most_attacks = max(unit.pace.shots, unit.pace.melee_attacks, 1)
    enemies = battle.position.sides[1 - unit.side]
    for j in range(enemies.first, enemies.last):
        enemy = battle.position.units[j]
        if is_out(enemy):
            continue
        n = outlook.foe_count
        outlook.foe_count += 1
        # Copies of a roster are listed together, so a foe can often reuse the last one's figures.
        is_twin = n > 0 and _are_like_threats(battle, outlook.foes[n - 1].unit, j)
        order = _strike_order(battle, i, j) if battle.rules.has_strike_order else 0
        is_twin = is_twin and outlook.foes[n - 1].order == order
        if is_twin:
            outlook.foes[n] = outlook.foes[n - 1]
        foe = outlook.foes[n]
        foe.unit, foe.order = j, order
        foe.gap = gap(battle.table, i, j)
        engagements_with_unit = 1 if is_engaging(battle, foe.gap) else 0
        foe.is_engaged = enemy.engaged > engagements_with_unit
        if not is_twin:
            _weigh_threat(battle, i, foe)
        foe.attention = 0.0
        if outlook.rounds_left > 1 or not enemy.has_begun:  # it will act again
            foe.attention = 1 / (1 + style.crowd * _count_other_targets(battle, i, foe))
        foe.is_twin = is_twin
    outlook.variant_count = 0
    if has(unit, Trait.MINDS_ITS_TURN):
        save_unit(battle, i)
        suppose_new_turn(battle, i)
        suppose_turn_over(battle, i)
        variant_of(battle, i)
        restore_unit(battle, i)
    else:
        _value_variant(battle, i, FRESH)


@routine
def variant_of(battle: Battle, i: int) -> int:
    """Return the variant for unit i as it is or is supposed to be, and value it if it is new."""
    unit, outlook = battle.position.units[i], battle.outlook
    if not has(unit, Trait.MINDS_ITS_TURN):
        return FRESH
    key = hash_in(np.uint64(unit.moved), int(unit.charged and not battle.rules.has_charges))
    for n in range(battle.rules.counter_count):
        key = hash_in(key, unit.counters[n])
    for variant in range(outlook.variant_count):
        if outlook.variant_keys[variant] == key:
            return variant
    variant = min(outlook.variant_count, MOST_VARIANTS - 1)
    outlook.variant_count = variant + 1
    outlook.variant_keys[variant] = key
    _value_variant(battle, i, variant)
    return variant


@routine
def _value_variant(battle: Battle, i: int, variant: int) -> None:
    outlook, columns = battle.outlook, battle.outlook.columns
    outlook.memo.is_on, outlook.memo.unit = True, NOBODY
    for n in range(outlook.foe_count):
        foe = outlook.foes[n]
        if not (foe.is_twin and _are_like_targets(battle, i, outlook.foes[n - 1].unit, foe.unit)):
            _weigh_attacks(battle, i, n, variant)
            continue
        for b in range(battle.position.units[i].band_count):
            at = place_of(variant, b, n)
            columns.once[at], columns.most[at] = columns.once[at - 1], columns.most[at - 1]
            columns.kill_once[at] = columns.kill_once[at - 1]
            columns.kill_most[at] = columns.kill_most[at - 1]
            columns.share_once[at] = columns.share_once[at - 1]
    outlook.memo.is_on = False


@inlined
def _are_like_threats(battle: Battle, j: int, k: int) -> bool:
    """Return whether units j and k are the same threat, as the copies of a roster mostly are."""
    if battle.rules.attack_reads_states or battle.position.has_auras:
        return False
    one, other = battle.position.units[j], battle.position.units[k]
    if has(one, Trait.WEAPON_CONDITIONS) or has(one, Trait.PAID_CHANGES):
        return False
    groups = battle.position.groups
    return groups[one.front].profile == groups[other.front].profile and one.models == other.models


@inlined
def _are_like_targets(battle: Battle, i: int, j: int, k: int) -> bool:
    """Return whether unit i's attacks are worth the same on j and k, which are like threats."""
    units, bonus = battle.position.units, battle.outlook.kill_bonus
    if units[i].has_shots:  # their cover may differ
        return False
    if has(units[i], Trait.WEAPON_CHOICES) or has_aftermath(battle, i, j):
        return False
    return units[j].hp == units[k].hp and bonus[j] == bonus[k]


@routine
def note_wounds(battle: Battle, i: int, j: int) -> None:
    """Update the outlook after unit i's attack on unit j has removed no model.

    The survey still holds for the other foes, unless events or states may have changed it.
    """
    outlook = battle.outlook
    outlook.is_under_way = False
    has_spent = has(battle.position.units[i], Trait.COSTLY_WEAPONS) or battle.position.has_choices
    if battle.rules.events or battle.rules.reads_states or has_spent:
        outlook.unit = NOBODY
    if outlook.unit != i or battle.position.units[i].actions_left <= 0:
        return
    for n in range(outlook.foe_count):
        if outlook.foes[n].unit == j:
            _weigh_attacks(battle, i, n, FRESH)


@inlined
def _weigh_threat(battle: Battle, i: int, foe: Foe) -> None:
    """Fill in what a foe could do to unit i in a turn, with its best melee attack and best shot."""
    unit, enemy = battle.position.units[i], battle.position.units[foe.unit]
    pace = enemy.pace
    foe.melee_threat = foe.moving_melee_threat = foe.shot_threat = foe.moving_shot_threat = 0.0
    foe.melee_reach = foe.shot_least = foe.shot_reach = foe.reply = 0.0
    for b in range(enemy.band_count):
        band = enemy.bands[b]
        estimate = estimate_next_turn(battle, foe.unit, i, band)
        if band.kind == MELEE:
            standing_attacks, moving_attacks = pace.melee_attacks, pace.moving_melee_attacks
        else:
            standing_attacks, moving_attacks = pace.shots, pace.moving_shots
        moving_threat = 0.0
        if moving_attacks > 0:
            moving_threat = harm_done(battle, estimate, moving_attacks, unit)
        threat = moving_threat
        if standing_attacks > moving_attacks:
            threat = harm_done(battle, estimate, standing_attacks, unit)
        if band.kind == MELEE and threat > foe.melee_threat:
            foe.melee_threat, foe.moving_melee_threat = threat, moving_threat
            foe.melee_reach = band.reach
            if battle.rules.strike_back:
                foe.reply = threat / max(standing_attacks, moving_attacks)
        elif band.kind != MELEE and threat * band.reach > foe.shot_threat * foe.shot_reach:
            foe.shot_threat, foe.moving_shot_threat = threat, moving_threat
            foe.shot_least, foe.shot_reach = band.least, band.reach
    foe.spared = 1.0
    if foe.order > 0:
        foe.spared = _left_after_melee(battle, foe.unit, i)
    elif foe.order < 0:
        left = _left_after_melee(battle, i, foe.unit)
        foe.melee_threat *= left
        foe.moving_melee_threat *= left
    foe.threat_reach = foe.melee_reach + pace.melee_step
    if foe.shot_threat > 0:
        foe.threat_reach = max(foe.threat_reach, foe.shot_reach + pace.shot_step)


@routine
def _strike_order(battle: Battle, i: int, j: int) -> int:
    """Return 1 if unit j strikes first even when unit i attacks it, -1 for the reverse, or 0."""
    ours, theirs = strike_rank(battle, i), strike_rank(battle, j)
    if battle.rules.strike_back:
        return int(np.sign(theirs - ours))
    if battle.rules.shared_phases == 0:
        return 0
    if theirs >= rank_after_a_charge(ours):  # among equals, the side that is charged begins
        return 1
    return -1 if ours >= rank_after_a_charge(theirs) else 0


@routine
def _left_after_melee(battle: Battle, i: int, j: int) -> float:
    """Return the share of unit j's attacks that it should keep after one melee attack by unit i."""
    unit, enemy = battle.position.units[i], battle.position.units[j]
    left = 1.0
    for b in range(unit.band_count):
        if unit.bands[b].kind == MELEE:
            lost, kill = losses(estimate_next_turn(battle, i, j, unit.bands[b]), 1, enemy.hp)
            left = min(left, 1 - (kill if enemy.models == 1 else lost / enemy.hp))
    return left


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
        # With `and` and an `if` here, a battle of lone models measured about 2% slower.
        count += is_present_friend & (dx * dx + dy * dy <= span * span)
    return count


@routine
def _weigh_attacks(battle: Battle, i: int, n: int, variant: int) -> None:
    """Fill in the value of unit i's attacks on foe n from each band, as one variant."""
    outlook, table = battle.outlook, battle.table
    foe, columns = outlook.foes[n], outlook.columns
    j = foe.unit
    unit, enemy = battle.position.units[i], battle.position.units[j]
    style = style_of(battle, i)
    price = full_worth(battle, enemy)
    danger_turns = min(outlook.rounds_left - 0.5, _MOST_DANGER_TURNS)
    danger = max(foe.melee_threat, foe.shot_threat) * danger_turns
    worth = price + style.danger_share * min(danger, _MOST_DANGER_PRICES * price)
    own_hp_worth = hp_worth(battle, unit)
    cover = False
    if battle.rules.reads_cover and unit.has_shots:
        cover = is_sheltered(
            battle, table.x[j], table.y[j], table.radius[j], table.x[i], table.y[i]
        )
    for b in range(unit.band_count):
        band, at = unit.bands[b], place_of(variant, b, n)
        beside = 0.0  # what an attack gains beside the harm to its target
        if has(unit, Trait.COSTLY_WEAPONS):
            beside = hold_back(battle, i, j, band, cover)
        estimate = estimate_unit(battle, i, j, band, cover)
        if has(unit, Trait.COSTLY_WEAPONS):
            release(battle, i)
        reply = foe.reply if band.kind == MELEE else 0.0
        silences = band.kind == MELEE and unit.engaged == 0 and foe.shot_threat > 0
        lost_to_one = 0.0
        for attacks in (1, outlook.most_attacks):
            lost, kill = losses(estimate, attacks, enemy.hp)
            share = share_of(battle, enemy, lost, kill, attacks * estimate.harm)
            weakened_reply = reply * (1 - _REPLY_RELIEF * lost / enemy.hp)
            if band.kind == MELEE and foe.order > 0:  # it replies in full, to which fewer answer
                lost, kill, share = lost * foe.spared, kill * foe.spared, share * foe.spared
                weakened_reply = reply
            cost = attacks * (estimate.back * own_hp_worth + weakened_reply)
            # How much of the foe's hold on a marker goes.
            cleared = kill if enemy.models == 1 or battle.rules.holds_alone else lost / enemy.hp
            value = worth * share + outlook.kill_bonus[j] * cleared - outlook.reply_cost * cost
            if silences:
                value = max(value, _SILENCING * min(worth * share, foe.shot_threat))
            columns.most[at], columns.kill_most[at] = value + attacks * beside, kill
            if attacks == 1:
                columns.once[at], lost_to_one = value + beside, lost
                columns.kill_once[at], columns.share_once[at] = kill, lost / enemy.hp
            if outlook.most_attacks == 1:
                break
        if has_aftermath(battle, i, j) and estimate.weapons > 0:
            after = aftermath_worth(battle, i, j, band, lost_to_one, estimate.miss)
            _add_aftermath(battle, at, after)


@inlined
def _add_aftermath(battle: Battle, at: int, worth: float) -> None:
    """Add what follows one attack to its values. A foe must be fought even if that is dear."""
    columns = battle.outlook.columns
    once = columns.once[at]
    if once > 0:
        worth = max(worth, -_MOST_DETERRED * once)
        columns.most[at] *= 1 + worth / once
    else:
        columns.most[at] += worth
    columns.once[at] += worth
