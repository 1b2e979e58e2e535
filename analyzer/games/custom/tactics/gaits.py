"""What the menu of actions lets a unit do: how far it can move, and how often it can attack."""

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.expectations import expected
from analyzer.games.custom.battle.rules.orders import add_counters, is_on_offer, suits
from analyzer.games.custom.battle.rules.targeting import reach_of
from analyzer.games.custom.battle.rules.units import ask, leader_of, prepare_alone, tell_facts
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, Engaged, Question, Unit
from analyzer.games.custom.tactics.state import MOST_BANDS, MOST_GAITS, Gait
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH


@routine
def size_up(battle: Battle, i: int) -> None:
    """Note unit i's pace, and the distances at which its weapons work."""
    unit, outlook, pace = battle.position.units[i], battle.outlook, battle.position.units[i].pace
    _find_bands(battle, unit)
    actions = int(min(ask(battle, i, Question.ACTIONS.value), limits.ACTIONS_A_TURN))
    list_gaits(battle, i, 0, actions, False)
    pace.stride = pace.shot_step = pace.blow_step = 0.0
    pace.shots, pace.blows = outlook.gaits[0].shots, outlook.gaits[0].blows
    pace.moving_shots = pace.moving_blows = 0
    for n in range(outlook.gait_count):
        gait = outlook.gaits[n]
        if not gait.is_charge:
            pace.stride = max(pace.stride, gait.distance)
        if gait.shots > 0 and gait.distance > pace.shot_step and not gait.is_charge:
            pace.shot_step, pace.moving_shots = gait.distance, gait.shots
        if gait.blows > 0 and gait.may_engage and gait.distance > pace.blow_step:
            pace.blow_step, pace.moving_blows = gait.distance, gait.blows
        if gait.charge_blows > 0 and gait.distance + gait.charge > pace.blow_step:
            pace.blow_step, pace.moving_blows = gait.distance + gait.charge, gait.charge_blows
    outlook.unit = NOBODY


@inlined
def _find_bands(battle: Battle, unit: Unit) -> None:
    """Where all weapons attack together, those that reach farther count in the nearer bands too."""
    referee = battle.referee
    unit.band_count, unit.reach, unit.has_shots = 0, 0.0, False
    for g in range(unit.front, unit.last):
        weapons = referee.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = referee.weapons[w]
            kind, reach = MELEE if weapon.is_melee else RANGED, reach_of(battle, weapon)
            unit.reach = max(unit.reach, reach + TOUCH)
            unit.has_shots |= kind == RANGED
            _add_band(unit, kind, weapon.min_range, reach)
    for g in range(unit.front, unit.last):  # these come last, since there is room for only so many
        weapons = referee.profiles[battle.position.groups[g].profile].weapons
        for w in range(weapons.first, weapons.last):
            weapon = referee.weapons[w]
            for reach in (weapon.near, weapon.middle):
                if reach > 0:
                    _add_band(unit, RANGED, weapon.min_range, reach)


@inlined
def _add_band(unit: Unit, kind: int, least: float, reach: float) -> None:
    for n in range(unit.band_count):
        band = unit.bands[n]
        if band.kind == kind and band.least == least and band.reach == reach:
            return
    if unit.band_count < MOST_BANDS:
        band = unit.bands[unit.band_count]
        band.kind, band.least, band.reach = kind, least, reach
        unit.band_count += 1


@routine
def list_gaits(battle: Battle, i: int, phase: int, left: int, is_engaged: bool) -> None:
    """Staying comes first. To see what may follow an action, the unit is taken to have made it."""
    unit, rules, outlook = battle.position.units[i], battle.rules, battle.outlook
    outlook.gait_count = 0
    _add_attacks(battle, i, _new_gait(battle, NOBODY, 0.0, 0.0), phase, left, is_engaged)
    for a in range(rules.action_count):
        action = rules.actions[a]
        if action.move < 0 or not (
            suits(action, is_engaged) and is_on_offer(battle, i, a, phase, left)
        ):
            continue
        distance, spread = distance_of(battle, i, a)
        battle.scratch.unit_before = unit
        unit.moved = True
        unit.taken[a] += 1
        add_counters(battle, i, action)
        rest = left - action.cost
        while outlook.gait_count < MOST_GAITS:
            gait = _new_gait(battle, a, distance, spread)
            gait.may_engage, gait.is_charge = action.may_engage, action.is_charge
            _add_attacks(battle, i, gait, phase, rest, False)
            gait.may_strike_first = action.attack == 0 and rules.phase_count == 1
            if action.attack and rest == left - action.cost:
                gait.shots += action.attack & RANGED != 0
                gait.blows += action.attack & MELEE != 0
            b, more = _longest_move(battle, i, phase, rest)
            if b == NOBODY or action.is_charge:
                break
            distance += more
            rest -= rules.actions[b].cost
            unit.taken[b] += 1
        battle.position.units[i] = battle.scratch.unit_before


@inlined
def _new_gait(battle: Battle, action: int, distance: float, spread: float) -> Gait:
    gait = battle.outlook.gaits[battle.outlook.gait_count]
    battle.outlook.gait_count += 1
    gait.action, gait.distance, gait.spread = action, distance, spread
    gait.may_engage, gait.may_strike_first, gait.is_charge = True, False, False
    return gait


@routine
def _add_attacks(
    battle: Battle, i: int, gait: Gait, phase: int, left: int, is_engaged: bool
) -> None:
    """Those of this phase and of the later ones, and any charge."""
    rules, unit = battle.rules, battle.position.units[i]
    gait.shots = gait.blows = gait.charge_blows = 0
    gait.charge = gait.charge_spread = 0.0
    for later in range(phase, rules.phase_count):
        if later == phase + 1:
            left = int(min(ask(battle, i, Question.ACTIONS.value), limits.ACTIONS_A_TURN))
        shots = blows = 0
        for a in range(rules.action_count):
            action = rules.actions[a]
            is_wanted = action.move < 0 or (action.is_charge and not (is_engaged or gait.is_charge))
            if not (is_wanted and is_on_offer(battle, i, a, later, left)):
                continue
            if action.is_charge:
                if later > phase or gait.action != NOBODY:  # else it is a gait of its own
                    gait.charge, gait.charge_spread = distance_of(battle, i, a)
                    gait.charge_blows = action.attack != 0
                continue
            times = min(left // action.cost, action.most - unit.taken[a])
            if action.attack & RANGED and suits(action, is_engaged):
                shots = max(shots, times)
            if action.attack & MELEE and action.engaged != Engaged.NEVER:
                blows = max(blows, times)
        gait.shots += shots
        gait.blows += blows
    if gait.charge > 0:
        gait.charge_blows = max(gait.charge_blows, gait.blows - (rules.phase_count == 1))


@inlined
def _longest_move(battle: Battle, i: int, phase: int, left: int) -> tuple[int, float]:
    best, longest = NOBODY, 0.0
    for a in range(battle.rules.action_count if left > 0 else 0):
        action = battle.rules.actions[a]
        if action.move >= 0 and not action.is_charge and suits(action, False):
            if is_on_offer(battle, i, a, phase, left):
                distance = distance_of(battle, i, a)[0]
                if distance > longest:
                    best, longest = a, distance
    return best, longest


@routine
def distance_of(battle: Battle, i: int, a: int) -> tuple[float, float]:
    """The mean, and half the width of an even spread that varies as much."""
    action, referee = battle.rules.actions[a], battle.referee
    if not action.is_rolled:
        return max(ask(battle, i, action.move), 0.0), 0.0
    tell_facts(battle, 0.0, False, False, False)
    prepare_alone(battle, i, leader_of(battle, battle.position.units[i]), 0)
    known = expected(referee, referee.procedures[action.move], 0)
    return known.mean, (3 * max(known.square - known.mean**2, 0.0)) ** 0.5


@inlined
def chance_to_cover(needed: float, mean: float, spread: float) -> float:
    if spread <= 0:
        return 1.0 if needed <= mean else 0.0
    return min(max(0.5 + (mean - needed) / (2 * spread), 0.0), 1.0)
