"""Where `learned` moves a model, and what it does there."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import half_of, has_trigger
from analyzer.games.urban.battle.rules.orders import movement_used_for
from analyzer.games.urban.battle.rules.targeting import may_use_weapon
from analyzer.games.urban.battle.state import MOST_CANDIDATES, Act, Battle, Order
from analyzer.games.urban.data.vocabulary import When
from analyzer.games.urban.tactics.choices import best_use, engaged_here, weigh_foe
from analyzer.games.urban.tactics.learned.context import open_choice
from analyzer.games.urban.tactics.learned.descriptions import describe_deed, describe_spot
from analyzer.games.urban.tactics.learned.features import Kind
from analyzer.games.urban.tactics.learned.position import close_choice
from analyzer.games.urban.tactics.skilled import record_drawn_fire, weigh_all_spots
from analyzer.games.urban.tactics.spots import weigh_move, weigh_route
from analyzer.games.urban.tactics.threats import assess_threats, fights_in_melee
from analyzer.skirmish.learning.choosing import add_option, begin_choice, best_option, rate_options
from analyzer.table.geometry import CONTACT_GAP, FAR, gap

# How firmly an untrained net follows the scores. The value of an act is surer than that of a spot.
_SPOT_WEIGHT, _DEED_WEIGHT = 3.0, 6.0


@routine
def plan_learned(battle: Battle, i: int) -> None:
    """Set `battle.order` for model i, whose outlook has been surveyed."""
    mind, scene, me = battle.mind, battle.scene, battle.models[i]
    battle.candidate_count = 0
    battle.outlook.keeps_all = True
    weigh_all_spots(battle, i)
    old_stance, me.stance = me.stance, battle.outlook.last_stance
    _weigh_closing(battle, i)
    battle.outlook.keeps_all = False

    open_choice(battle, Kind.SPOT, i)
    k = 0
    if battle.candidate_count > 1:
        for n in range(battle.candidate_count):
            describe_spot(battle, i, battle.candidates[n])
            score = battle.candidates[n].score / scene.scale
            add_option(mind, scene.spot, _SPOT_WEIGHT * score)
        rate_options(mind, battle.sides[me.side].style.policy)
        k = best_option(mind)
        close_choice(battle, k)
    chosen = battle.candidates[k]
    scene.risks[i], scene.exposures[i] = chosen.parts.risk, chosen.parts.exposure

    me.stance = chosen.order.stance
    if chosen.score < battle.outlook.score:  # it is not yet the order
        battle.outlook.score = -FAR
        if me.stance != battle.outlook.last_stance:
            assess_threats(battle, i)
        weigh_route(battle, i, chosen.order.route)
    record_drawn_fire(battle)
    if battle.order.act != Act.NOTHING:
        _choose_deed(battle, i)
    me.stance = old_stance


@inlined
def _weigh_closing(battle: Battle, i: int) -> None:
    """Weigh closing with its first foes, whatever its plan, if its blows are worth the while."""
    outlook, table, me = battle.outlook, battle.table, battle.models[i]
    if outlook.speed <= 0 or me.melee_power <= me.shot_power:
        return
    first = 1 if fights_in_melee(battle) else 0  # its plan has it close with that one
    for f in range(first, min(outlook.foe_count, int(battle.sides[me.side].style.foes))):
        j = outlook.foes[f]
        contact = table.radius[i] + table.radius[j] + CONTACT_GAP
        half_move = half_of(outlook.speed)
        budget = half_move if gap(table, i, j) <= half_move else outlook.speed
        weigh_move(battle, i, table.x[j], table.y[j], contact, budget)


@routine
def _choose_deed(battle: Battle, i: int) -> None:
    """Pick among every attack, and the best ability, at the end of `battle.order`'s route."""
    mind, scene, table, me = battle.mind, battle.scene, battle.table, battle.models[i]
    route = battle.order.route
    movement_used = movement_used_for(route.length, battle.outlook.speed)
    x, y = table.x[i], table.y[i]
    table.x[i], table.y[i] = route.x, route.y
    battle.candidate_count = 0
    engaged = engaged_here(battle, i)
    for w in range(me.first_weapon, me.last_weapon):
        if not battle.weapons[w].extra and may_use_weapon(battle, i, w, movement_used, engaged):
            for f in range(battle.outlook.foe_count):
                order = _blank_deed(battle)
                weigh_foe(battle, i, f, 1 << (w - me.first_weapon), movement_used, order)
                _keep_deed(battle)
    if has_trigger(me, When.ACTION):
        order = _blank_deed(battle)
        order.weapon_or_effect, order.target, order.value = best_use(
            battle, i, When.ACTION, movement_used
        )
        order.act = Act.USE
        _keep_deed(battle)
    table.x[i], table.y[i] = x, y
    if battle.candidate_count < 2:
        return
    begin_choice(mind, Kind.ACT.value, me.side, scene.context)
    for n in range(battle.candidate_count):
        order = battle.candidates[n].order
        describe_deed(battle, i, order)
        add_option(mind, scene.deed, _DEED_WEIGHT * order.value / scene.scale)
    rate_options(mind, battle.sides[me.side].style.policy)
    k = best_option(mind)
    close_choice(battle, k)
    battle.order = battle.candidates[k].order


@inlined
def _blank_deed(battle: Battle) -> Order:
    """The next candidate's order, with the chosen route and no act."""
    candidate = battle.candidates[battle.candidate_count]
    candidate.order = battle.order
    candidate.order.value = 0.0
    return candidate.order


@inlined
def _keep_deed(battle: Battle) -> None:
    """Keep the next candidate, if it has been given an act that is worth something."""
    has_room = battle.candidate_count < MOST_CANDIDATES - 1
    if has_room and battle.candidates[battle.candidate_count].order.value > 0:
        battle.candidate_count += 1
