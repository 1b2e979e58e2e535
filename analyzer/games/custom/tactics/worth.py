"""What an attack is worth, and what each enemy could do in return. All is counted in points."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.compiled.bits import ones
from analyzer.games.custom.battle.rules.estimates import estimate, harm_of, losses
from analyzer.games.custom.battle.rules.expectations import joined
from analyzer.games.custom.battle.rules.targeting import is_sheltered, reaches
from analyzer.games.custom.battle.rules.units import (
    front_of,
    is_engaging,
    tell_facts,
    tell_states,
)
from analyzer.games.custom.battle.state import MELEE, Battle, Scored, Unit, is_out
from analyzer.games.custom.data.vocabulary import FIRST_STATE, Role, State
from analyzer.games.custom.tactics.state import KNOWN_HITS, Band, Foe, Hit, Style
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_LEAST_KILL_SCALE = 0.03  # even a kill that wins nothing is better than standing idle


@inlined
def style_of(battle: Battle, i: int) -> Style:
    return battle.seats[battle.position.units[i].side].style


@routine
def expect(battle: Battle, i: int, j: int, band: Band, cover: bool) -> Hit:
    """One attack of unit i on unit j, from the far end of a band."""
    me, referee = battle.position.units[i], battle.referee
    tell_facts(battle, band.reach, cover, False, False)
    if _reads_states(battle):
        tell_states(battle, i, Role.ATTACKER, j)
        tell_states(battle, j, Role.TARGET, i)
    if band.kind == MELEE and me.engaged == 0:
        referee.values[FIRST_STATE + State.CHARGED.value] = battle.rules.has_charges
    key = _key_of(battle, i, j, band)
    hit = battle.outlook.hits[int(key >> np.uint64(32)) % KNOWN_HITS]
    if hit.key == key and not battle.position.has_auras:  # those depend on where everyone stands
        return hit
    hit.key = np.uint64(0) if battle.position.has_auras else key
    hit.mean = hit.variance = hit.back = hit.harm = 0.0
    hit.miss = 1.0
    for g in range(me.front, me.last):
        group = battle.position.groups[g]
        weapons = referee.profiles[group.profile].weapons
        mean = square = any = back = harm = 0.0
        for w in range(weapons.first, weapons.last):
            weapon = referee.weapons[w]
            is_ready = group.uses[w - weapons.first] > 0 and weapon.min_range <= band.least
            if not (is_ready and reaches(battle, weapon, band.kind, band.reach)):
                continue
            one = estimate(battle, i, group.profile, w, j)
            if weapon.extra or battle.rules.all_weapons:
                _add(hit, group.alive, one.mean, one.square, one.any, one.back, harm_of(one))
            elif one.mean + harm_of(one) > mean + harm:
                mean, square, any, back, harm = (
                    one.mean,
                    one.square,
                    one.any,
                    one.back,
                    harm_of(one),
                )
        _add(hit, group.alive, mean, square, any, back, harm)
    return hit


@inlined
def _reads_states(battle: Battle) -> bool:
    """Whether the attack does."""
    return battle.rules.attack_facts >> FIRST_STATE != 0


@inlined
def _key_of(battle: Battle, i: int, j: int, band: Band) -> np.uint64:
    """Of all that `expect` reads."""
    me, foe, referee = battle.position.units[i], battle.position.units[j], battle.referee
    key = joined(
        np.uint64(band.kind), 2 * battle.position.groups[foe.front].profile + (foe.full_models > 1)
    )
    key = joined(joined(key, int(band.least * 1e6)), int(band.reach * 1e6))
    for g in range(me.front, me.last):
        group = battle.position.groups[g]
        weapons, spent = referee.profiles[group.profile].weapons, 0
        for n in range(weapons.last - weapons.first):
            spent = 31 * spent + (group.uses[n] == 0)
        key = joined(joined(key, group.profile << 20 | group.alive), spent)
    for fact in ones(battle.rules.attack_facts, 0):
        key = joined(key, int(referee.values[fact] * 1e6))
    return key | np.uint64(1)


@inlined
def _add(
    hit: Hit, models: int, mean: float, square: float, any: float, back: float, harm: float
) -> None:
    hit.mean += models * mean
    hit.variance += models * (square - mean * mean)
    hit.miss *= 1 - any if models == 1 else (1 - any) ** models
    hit.back += models * back
    hit.harm += models * harm


@inlined
def _losses(hit: Hit, attacks: int, hp: int) -> tuple[float, float]:
    miss = hit.miss if attacks == 1 else hit.miss**attacks
    return losses(attacks * hit.mean, attacks * hit.variance, miss, hp)


@inlined
def _share_taken(hit: Hit, attacks: int, unit: Unit, wounds: float) -> float:
    lost, kill = _losses(hit, attacks, unit.hp)
    return _share_of(unit, lost, kill, attacks * hit.harm, wounds)


@inlined
def _share_of(unit: Unit, lost: float, kill: float, harm: float, wounds: float) -> float:
    """Of the unit's full worth. Wounds on a lone model count only as the way to its death."""
    by_counters = min(harm, 0.5) * (1 - kill)
    if unit.models > 1:
        return (
            lost / unit.full_hp * (1 - (1 - wounds) / unit.models)
            + by_counters * unit.hp / unit.full_hp
        )
    return wounds * lost / unit.full_hp + ((1 - wounds) * kill + by_counters) / unit.full_models


@routine
def survey(battle: Battle, i: int) -> None:
    """List the enemies, with what unit i could do to each, and each to it."""
    me, outlook, rules = battle.position.units[i], battle.outlook, battle.rules
    style = style_of(battle, i)
    outlook.unit, outlook.foe_count = i, 0
    outlook.is_under_way = outlook.is_in_place = False
    outlook.rounds_left = rules.turns - battle.position.progress.round + 1
    outlook.kill_scale = _kill_scale(battle, style)
    outlook.most_attacks = max(me.pace.shots, me.pace.blows, 1)
    # Wounds that nobody has time to follow up are worth less.
    outlook.wound_share = style.wound_share * min(0.35 * outlook.rounds_left + 0.1, 1.0)
    enemies = battle.position.sides[1 - me.side]
    for j in range(enemies.first, enemies.last):
        if not is_out(battle.position.units[j]):
            n = outlook.foe_count
            outlook.foe_count += 1
            is_twin = n > 0 and _are_alike(battle, outlook.foes[n - 1].unit, j)
            if is_twin:
                outlook.foes[n] = outlook.foes[n - 1]
            foe = outlook.foes[n]
            foe.unit, foe.gap = j, gap(battle.table, i, j)
            foe.is_engaged = battle.position.units[j].engaged > is_engaging(battle, foe.gap)
            if not is_twin:
                _weigh_threat(battle, i, foe)
            will_act = outlook.rounds_left > 1 or not battle.position.units[j].has_begun
            foe.attention = will_act / (1 + style.crowd * _other_targets(battle, i, foe))
            if not (is_twin and _are_like_targets(battle, i, outlook.foes[n - 1].unit, j)):
                _weigh_attacks(battle, i, foe)


@inlined
def _are_alike(battle: Battle, j: int, k: int) -> bool:
    """Whether two units are the same threat, as the copies of a roster mostly are."""
    if _reads_states(battle) or battle.position.has_auras:
        return False
    one, other = battle.position.units[j], battle.position.units[k]
    is_same = (
        battle.position.groups[one.front].profile == battle.position.groups[other.front].profile
    )
    return is_same and one.models == other.models


@inlined
def _are_like_targets(battle: Battle, i: int, j: int, k: int) -> bool:
    bonus, may_differ = battle.outlook.kill_bonus, battle.position.units[i].has_shots  # by cover
    return (
        battle.position.units[j].hp == battle.position.units[k].hp
        and bonus[j] == bonus[k]
        and not may_differ
    )


@routine
def note_wounds(battle: Battle, i: int, j: int) -> None:
    """After an attack that removed no model, the survey still holds for all but its target."""
    outlook, me = battle.outlook, battle.position.units[i]
    outlook.is_under_way = False
    if battle.rules.events or battle.rules.reads_states:
        outlook.unit = NOBODY
    for n in range(outlook.foe_count if outlook.unit == i and me.actions_left > 0 else 0):
        if outlook.foes[n].unit == j:
            _weigh_attacks(battle, i, outlook.foes[n])


@inlined
def _kill_scale(battle: Battle, style: Style) -> float:
    """Where markers decide, a kill is worth the markers that its victim would still have won."""
    rules = battle.rules
    if not battle.position.progress.by_markers:
        return 1.0
    later = (battle.outlook.rounds_left - 0.6) / rules.turns
    most = battle.position.marker_count * (1 if rules.scored == Scored.END else rules.turns)
    by_score = style.marker_worth * rules.kill_score / most
    return style.kill_worth * later + by_score + _LEAST_KILL_SCALE


@inlined
def _weigh_threat(battle: Battle, i: int, foe: Foe) -> None:
    me, other, outlook = battle.position.units[i], battle.position.units[foe.unit], battle.outlook
    pace, wounds = other.pace, outlook.wound_share
    worth = me.model_points * me.full_models * outlook.kill_scale
    foe.blow_threat = foe.moving_blow_threat = foe.shot_threat = foe.moving_shot_threat = 0.0
    foe.blow_reach = foe.shot_least = foe.shot_reach = foe.reply = 0.0
    for b in range(other.band_count):
        band = other.bands[b]
        hit = expect(battle, foe.unit, i, band, False)
        still, moving = (
            (pace.blows, pace.moving_blows)
            if band.kind == MELEE
            else (pace.shots, pace.moving_shots)
        )
        after_move = worth * _share_taken(hit, moving, me, wounds) if moving else 0.0
        threat = after_move
        if still > moving:
            threat = worth * _share_taken(hit, still, me, wounds)
        if band.kind == MELEE and threat > foe.blow_threat:
            foe.blow_threat, foe.moving_blow_threat, foe.blow_reach = threat, after_move, band.reach
            foe.reply = threat / max(still, moving) * battle.rules.strike_back
        elif band.kind != MELEE and threat * band.reach > foe.shot_threat * foe.shot_reach:
            foe.shot_threat, foe.moving_shot_threat = threat, after_move
            foe.shot_least, foe.shot_reach = band.least, band.reach
    foe.threat_reach = max(
        foe.blow_reach + pace.blow_step, (foe.shot_reach + pace.shot_step) * (foe.shot_threat > 0)
    )


@inlined
def _other_targets(battle: Battle, i: int, foe: Foe) -> int:
    side, table = battle.position.sides[battle.position.units[i].side], battle.table
    x, y, reach = table.x[foe.unit], table.y[foe.unit], foe.threat_reach + table.radius[foe.unit]
    if foe.is_engaged:
        return battle.position.units[foe.unit].engaged
    count = 0
    for k in range(side.first, side.last):
        dx, dy, span = table.x[k] - x, table.y[k] - y, table.radius[k] + reach
        count += (
            (k != i) & (not is_out(battle.position.units[k])) & (dx * dx + dy * dy <= span * span)
        )
    return count


@routine
def _weigh_attacks(battle: Battle, i: int, foe: Foe) -> None:
    me, j, table, style = battle.position.units[i], foe.unit, battle.table, style_of(battle, i)
    other, scale = battle.position.units[j], battle.outlook.kill_scale
    price = other.model_points * other.full_models * scale
    danger = max(foe.blow_threat, foe.shot_threat) * min(battle.outlook.rounds_left - 0.5, 2.0)
    foe.worth = price + style.danger_share * min(danger, 3 * price)
    my_hp_worth = me.model_points / front_of(battle, me).hp * scale
    cover = (battle.rules.reads_cover and me.has_shots) and is_sheltered(
        battle, table.x[j], table.y[j], table.radius[j], table.x[i], table.y[i]
    )
    for b in range(me.band_count):
        hit = expect(battle, i, j, me.bands[b], cover)
        reply = foe.reply * (me.bands[b].kind == MELEE)
        for attacks in (1, battle.outlook.most_attacks):
            lost, kill = _losses(hit, attacks, other.hp)
            taken = _share_of(other, lost, kill, attacks * hit.harm, battle.outlook.wound_share)
            cost = attacks * (hit.back * my_hp_worth + reply * (1 - 0.7 * lost / other.hp))
            cleared = kill if other.models == 1 or battle.rules.holds_alone else lost / other.hp
            foe.most[b] = (
                foe.worth * taken + battle.outlook.kill_bonus[j] * cleared - style.reply_cost * cost
            )
            if attacks == 1:
                foe.once[b] = foe.most[b]
            if battle.outlook.most_attacks == 1:
                break


@inlined
def value_of(once: float, most: float, attacks: int, most_attacks: int) -> float:
    """Of so many attacks, from that of one and of as many as a turn allows."""
    share = max(min(attacks, most_attacks) - 1, 0) / max(most_attacks - 1, 1)
    return once * min(attacks, 1) + share * (most - once)
