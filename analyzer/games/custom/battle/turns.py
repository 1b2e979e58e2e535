"""The battle loop: each decision is put to the tactics of the side that must make it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.decisions import advance, apply, list_options
from analyzer.games.custom.battle.rounds import log_positions
from analyzer.games.custom.battle.rules.attacks import begin_strike, strikers
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.targeting import has_cover
from analyzer.games.custom.battle.rules.units import ask
from analyzer.games.custom.battle.state import Asks, Battle, Question
from analyzer.games.custom.tactics.sequence import activation_priority, arrival_spot
from analyzer.games.custom.tactics.simple import plan_simply
from analyzer.games.custom.tactics.skilled import best_target, plan_skilled
from analyzer.games.custom.tactics.worth import note_wounds
from analyzer.skirmish.records import NOBODY, Tactics
from analyzer.table.geometry import FAR, gap


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True before an action of a side that looks ahead."""
    decision = battle.position.decision
    while advance(battle):
        looks_ahead = battle.seats[decision.side].style.rollouts > 0
        if decision.asks == Asks.ACTION and looks_ahead and not battle.stopped:
            battle.stopped = True
            return True
        _pick(battle)
        apply(battle, battle.order)
        battle.stopped = battle.overruled = False
        _note_attack(battle)
    log_positions(battle)
    return False


@inlined
def _pick(battle: Battle) -> None:
    """Into `battle.order`."""
    decision, order = battle.position.decision, battle.order
    i, is_skilled = decision.unit, battle.seats[decision.side].tactics == Tactics.SKILLED
    if decision.asks == Asks.ACTION:
        _pick_action(battle, i, is_skilled)
    elif decision.asks == Asks.ARRIVAL:
        beyond = ask(battle, i, Question.ARRIVES_BEYOND.value)
        is_found, order.x, order.y = arrival_spot(battle, i, beyond)
        order.unit = i if is_found else NOBODY
    elif decision.asks == Asks.TARGET and is_skilled:
        order.target = best_target(
            battle, i, battle.rules.actions[battle.position.progress.action].attack
        )
    else:
        list_options(battle)
        if decision.asks == Asks.ACTIVATION:
            order.unit = _most_urgent(battle) if is_skilled else battle.scratch.options[0].unit
            battle.outlook.unit = battle.outlook.attacked = NOBODY
        elif decision.asks == Asks.TARGET:
            order.target = _nearest(battle, i)
        else:
            order.weapon = _best_weapon(battle)


@inlined
def _pick_action(battle: Battle, i: int, is_skilled: bool) -> None:
    outlook, j = battle.outlook, battle.outlook.attacked
    if battle.overruled or not is_skilled or outlook.unit != i:
        outlook.unit = NOBODY
    elif (
        j != NOBODY
        and outlook.models == battle.position.units[i].models + battle.position.units[j].models
    ):
        note_wounds(battle, i, j)
    elif j != NOBODY:
        outlook.unit = NOBODY
    outlook.attacked = NOBODY
    if is_skilled and not battle.overruled:
        plan_skilled(battle, i)
    elif not battle.overruled:
        plan_simply(battle, i)
    battle.position.units[i].goal = battle.order.goal


@inlined
def _note_attack(battle: Battle) -> None:
    """So that the next action knows how much of the outlook still holds."""
    exchange, outlook = battle.position.exchange, battle.outlook
    if exchange.is_on and outlook.attacked == NOBODY:
        outlook.attacked = exchange.target
        outlook.models = (
            battle.position.units[exchange.attacker].models
            + battle.position.units[exchange.target].models
        )


@inlined
def _most_urgent(battle: Battle) -> int:
    best, highest = NOBODY, -1e18
    for n in range(battle.scratch.option_count):
        priority = activation_priority(battle, battle.scratch.options[n].unit)
        if priority > highest:
            best, highest = battle.scratch.options[n].unit, priority
    return best


@inlined
def _nearest(battle: Battle, i: int) -> int:
    nearest, least = NOBODY, FAR
    for n in range(battle.scratch.option_count):
        distance = gap(battle.table, i, battle.scratch.options[n].target)
        if distance < least:
            nearest, least = battle.scratch.options[n].target, distance
    return nearest


@inlined
def _best_weapon(battle: Battle) -> int:
    if battle.scratch.option_count < 2:
        return battle.scratch.options[0].weapon if battle.scratch.option_count else NOBODY
    i, j = strikers(battle)
    distance, cover = max(gap(battle.table, i, j), 0.0), has_cover(battle, i, j)
    begin_strike(battle, i, j, distance, cover, battle.position.exchange.is_back)
    best, most, profile = (
        NOBODY,
        -1e18,
        battle.position.groups[battle.position.decision.group].profile,
    )
    for n in range(battle.scratch.option_count):
        worth = weapon_worth(battle, i, profile, battle.scratch.options[n].weapon, j)
        if worth > most:
            best, most = battle.scratch.options[n].weapon, worth
    return best
