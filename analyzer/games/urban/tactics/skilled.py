"""`skilled`: weigh a handful of spots, in each stance, and take the best. `careful` weighs more.

This says which spots to try. `spots.py` scores each, and `safety.py` finds the safer ones.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.fire import fire_under
from analyzer.games.urban.battle.rules.orders import may_take_stance
from analyzer.games.urban.battle.state import Act, Battle, Stance
from analyzer.games.urban.tactics.choices import stay
from analyzer.games.urban.tactics.formation import find_front
from analyzer.games.urban.tactics.plans import range_to_close_to, would_waste_the_lead
from analyzer.games.urban.tactics.safety import (
    weigh_all_cover,
    weigh_all_round,
    weigh_cover,
    weigh_diagonal,
    weigh_edge_of_reach,
    weigh_leaving_blasts,
    weigh_retreat,
    weigh_spacing,
)
from analyzer.games.urban.tactics.scouting import weigh_scouted_spots
from analyzer.games.urban.tactics.simple import approach_stop
from analyzer.games.urban.tactics.spots import weigh_move, weigh_moves_toward, weigh_route
from analyzer.games.urban.tactics.support import choose_support_task
from analyzer.games.urban.tactics.threats import assess_threats, fights_in_melee
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR

_NOTABLE_RISK = 0.5  # of an attack's worth. A smaller risk is not worth spoiling the attack for.
_WAYS_OUT = 8  # the bearings tried by one that can only run


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    """Set `battle.order` to the best of the spots tried in each stance that model i may take."""
    weigh_all_spots(battle, i)
    record_drawn_fire(battle)


@routine
def weigh_all_spots(battle: Battle, i: int) -> None:
    me = battle.models[i]
    outlook = battle.outlook
    side = battle.sides[me.side]
    if would_waste_the_lead(battle, i):
        outlook.best_foe = NOBODY
        outlook.best_foe_value = 0.0
    if outlook.best_foe != NOBODY:
        outlook.closing_range = range_to_close_to(battle, outlook.best_foe_weapon, outlook.best_foe)
    choose_support_task(battle, i)
    # Impatience sends a side in to fight, which is no use to one that has no foe to fight.
    outlook.caution = side.caution
    if outlook.best_foe == NOBODY:
        outlook.caution = side.style.caution
    find_front(battle, i)
    outlook.score = -FAR
    old_stance = me.stance
    for stance in (Stance.ALOFT, Stance.PLAIN, Stance.SHIELDED):
        if may_take_stance(battle, i, stance.value):
            me.stance = outlook.last_stance = stance
            assess_threats(battle, i)
            _weigh_spots(battle, i)
    me.stance = old_stance


@routine
def record_drawn_fire(battle: Battle) -> None:
    """Note what the feared enemies can do at the chosen spot, which makes its friends safer."""
    threats = battle.outlook.threats
    for t in range(threats.count):
        battle.models[threats.models[t]].other_target_value += threats.at_best[t]


@inlined
def _weigh_spots(battle: Battle, i: int) -> None:
    """Weigh each spot that is worth a look in model i's present stance.

    Later spots are tried or not by what `battle.order`, the best so far, already achieves.
    """
    outlook = battle.outlook
    threats = outlook.threats
    stay(battle, i, battle.trial)
    weigh_route(battle, i, battle.trial.route)
    if outlook.speed <= 0:
        return
    endangered = False
    for t in range(threats.count):
        threats.at_rest[t] = threats.here[t]
        if threats.here[t] > 0:
            endangered = True

    stop = -1.0
    if outlook.best_foe != NOBODY:
        stop = approach_stop(battle, i)
    needs_to_approach = stop >= 0
    if needs_to_approach:
        _weigh_approaches(battle, i, stop)
    if outlook.support_task_value > 0:
        x, y = outlook.support_task_x, outlook.support_task_y
        weigh_moves_toward(battle, i, x, y, outlook.support_task_stop, True)
    _weigh_safer_spots(battle, i, endangered, needs_to_approach)


@inlined
def _weigh_approaches(battle: Battle, i: int, stop: float) -> None:
    """Weigh moves toward the best foe, which is in range at `stop` cm from its centre."""
    outlook = battle.outlook
    table = battle.table
    j = outlook.best_foe
    halfway = outlook.move_needed <= half_of(outlook.speed) or battle.order.act == Act.USE
    weigh_moves_toward(battle, i, table.x[j], table.y[j], stop, halfway)
    if outlook.is_busy:
        return
    contact = table.radius[i] + table.radius[j] + CONTACT_GAP
    nearer = contact + outlook.closing_range
    if nearer < stop - 1 and table.route.arrived:
        weigh_move(battle, i, table.x[j], table.y[j], nearer, outlook.speed)
    x, y = table.route.x, table.route.y
    weigh_edge_of_reach(battle, i, stop)
    if outlook.blast > 0:
        weigh_spacing(battle, i, x, y, outlook.speed)


@inlined
def _weigh_safer_spots(battle: Battle, i: int, endangered: bool, needs_to_approach: bool) -> None:
    """Weigh cover, retreat and spacing. Each takes time, so it is skipped if it can gain little.

    `endangered` says that some threat could hurt model i where it stands.
    """
    outlook = battle.outlook
    threats = outlook.threats
    best = battle.order
    half_move = half_of(outlook.speed)
    at_risk = outlook.risk > _NOTABLE_RISK * best.value
    if threats.count > 0 and not outlook.is_busy:
        weigh_cover(battle, i, outlook.speed)
    elif at_risk and best.act == Act.ATTACK and battle.weapons[best.weapon_or_effect].indirect:
        weigh_cover(battle, i, half_move)
    in_range_but_idle = best.act == Act.NOTHING and outlook.move_needed < 0
    burning = battle.fire_count > 0 and fire_under(battle, i) != NOBODY
    if (endangered and at_risk) or in_range_but_idle or burning:
        weigh_retreat(battle, i)
    if needs_to_approach and not outlook.is_busy and at_risk:
        if fights_in_melee(battle) or threats.outranges[0]:
            weigh_diagonal(battle, i)
    if outlook.blast > 0 and at_risk and best.act != Act.NOTHING:
        weigh_spacing(battle, i, best.route.x, best.route.y, half_move)
    if battle.charge_count > 0:
        weigh_leaving_blasts(battle, i)
    side = battle.sides[battle.models[i].side]
    bearings = int(side.style.bearings)
    if side.style.policy.is_on and threats.count > 0:
        weigh_scouted_spots(battle, i, not outlook.is_busy or at_risk)
        if side.is_lurking:  # scouting passes over the spots that lie round a wall
            weigh_all_round(battle, i, bearings, half_move)
            weigh_all_round(battle, i, bearings, outlook.speed)
            weigh_all_cover(battle, i)
    elif bearings > 0 and threats.count > 0:
        weigh_all_round(battle, i, bearings, half_move)
        if not outlook.is_busy or at_risk:
            weigh_all_round(battle, i, bearings, outlook.speed)
            weigh_all_cover(battle, i)
    elif outlook.best_foe == NOBODY and outlook.risk > 0:
        # Running straight away from danger may lead into a corner.
        weigh_all_round(battle, i, _WAYS_OUT, outlook.speed)
