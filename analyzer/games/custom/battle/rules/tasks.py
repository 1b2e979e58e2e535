"""Doing the tasks that effects leave: responses that need a decision, attacks, moves, revivals.

A task, and all that it leads to, is finished before the next is begun.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, Why, hundredths, log_event
from analyzer.games.custom.battle.rules.attacks import (
    after_attack,
    asks_for_open_option,
    begin_attack,
)
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.events import (
    play_events,
    prepare_running_response,
    run_response,
    trigger_event,
)
from analyzer.games.custom.battle.rules.movement import follow, route_for, shove
from analyzer.games.custom.battle.rules.payments import may_use, next_moment
from analyzer.games.custom.battle.rules.queue import take_task
from analyzer.games.custom.battle.rules.revival import revive
from analyzer.games.custom.battle.rules.stats import evaluate_for_all
from analyzer.games.custom.battle.rules.strikes import close_strike, open_strike, splash, use_weapon
from analyzer.games.custom.battle.rules.targeting import (
    bar_weapons,
    distance_between,
    has_cover,
    is_in_sight,
    meets_its_condition,
    reaches,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.transports import bail_out
from analyzer.games.custom.battle.rules.units import group_of, nearest_enemy
from analyzer.games.custom.battle.state import (
    UNSEEN,
    Battle,
    DecisionKind,
    Question,
    Task,
    TaskKind,
    is_out,
    request_decision,
)
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.accounts import count_reaction
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import toward


@routine
def do_task(battle: Battle) -> None:
    """Begin the next task, or go on with the response whose options are being asked about."""
    scratch, task = battle.scratch, battle.scratch.task
    if not scratch.is_asking:
        take_task(battle)
    unit = battle.position.units[task.unit]
    if task.kind == TaskKind.RESPONSE:
        _continue_response(battle, task)
    elif task.kind == TaskKind.REVIVE:
        revive(battle, task.unit, task.amount)
    elif task.kind == TaskKind.LAST_BLOW:
        _strike_last_blow(battle, task)
    elif task.kind == TaskKind.BAIL_OUT:
        bail_out(battle, task.unit, task.other)
    elif is_out(unit):
        return
    elif task.kind == TaskKind.PUSH:
        _push(battle, task.unit, task.other, task.amount / 100)
    elif task.kind == TaskKind.FLEE:
        radius = battle.table.radius[task.unit]
        y = radius if unit.side == 0 else battle.table.depth - radius
        move_by_effect(battle, battle.table.x[task.unit], y, 0.0, Why.FLIGHT)
    elif task.kind == TaskKind.MOVE:
        request_decision(battle, DecisionKind.MOVE, unit.side, task.unit)
        battle.position.decision.distance = task.amount / 100
    else:
        scratch.is_in_reaction = True  # which a weapon's condition may read
        if task.other == NOBODY:
            request_decision(battle, DecisionKind.TARGET, unit.side, task.unit)
            battle.position.decision.kinds = task.amount
            battle.position.decision.is_by_effect = True
        else:
            attack_by_task(battle, task.other)


@inlined
def _continue_response(battle: Battle, task: Task) -> None:
    """Ask about the response's next option, or run it if there is none left."""
    scratch, units = battle.scratch, battle.position.units
    if not scratch.is_asking:
        if _has_lapsed(battle, task):
            return
        next_moment(battle)
    _try_weapons(battle, task)
    scratch.response = task.response
    scratch.open_owner = NOBODY
    prepare_running_response(battle)
    procedure = battle.program.procedures[task.response.procedure]
    for at in range(procedure.first_result, procedure.last):
        if battle.program.steps[at].payment != NOBODY:
            may_use(battle, task.unit, battle.program.steps[at].payment)
    scratch.is_asking = battle.rules.has_options and asks_for_open_option(battle, False)
    if not scratch.is_asking:
        units[task.unit].is_control_stale = True
        run_response(battle)
        play_events(battle)


@inlined
def _try_weapons(battle: Battle, task: Task) -> None:
    """Try the weapons' conditions, so that a response pays for no attack that they would bar."""
    i, j = task.unit, task.other
    if j != NOBODY and not is_out(battle.position.units[j]):
        battle.scratch.is_in_reaction = True
        bar_weapons(battle, i, j, distance_between(battle, i, j))
        battle.scratch.is_in_reaction = task.is_in_reaction


@inlined
def _has_lapsed(battle: Battle, task: Task) -> bool:
    """Return whether a unit that a response needs has been destroyed while it waited."""
    event, units = task.response.event, battle.position.units
    if event == Event.ENEMY_MOVED or event == Event.TARGETED or event == Event.ENEMY_CHARGED:
        if is_out(units[task.other]):
            return True
    answers_when_dead = event == Event.DEATH or event == Event.KILL
    if event == Event.AFTER_ATTACK or event == Event.AFTER_ATTACKED:
        answers_when_dead = True
    return is_out(units[task.unit]) and not answers_when_dead


@routine
def attack_by_task(battle: Battle, j: int) -> None:
    """Have the current task's unit attack unit j, if it still can."""
    i = battle.scratch.task.unit
    kinds = usable_kinds(battle, i, j, battle.scratch.task.amount)
    if kinds != 0:
        count_reaction(battle.accounts, i)
        begin_attack(battle, i, j, kinds, True)


@routine
def _strike_last_blow(battle: Battle, task: Task) -> None:
    """Have a model that has died attack its killer, or else the nearest enemy, with one weapon."""
    i, j, profile = task.unit, task.other, task.response.profile
    if j == NOBODY or is_out(battle.position.units[j]):
        j = nearest_enemy(battle, i)
    if j == NOBODY:
        return
    group = battle.position.groups[group_of(battle, i, profile)]
    distance, cover = distance_between(battle, i, j), has_cover(battle, i, j)
    kinds = task.amount if is_in_sight(battle, i, j) else task.amount | UNSEEN
    battle.scratch.is_in_reaction = True
    open_strike(battle, i, j)
    begin_strike(battle, i, j, distance, cover, False)
    best = NOBODY
    highest = 0.0
    weapons = battle.program.profiles[profile].weapons
    for w in range(weapons.first, weapons.last):
        is_loaded = group.uses[w - weapons.first] > 0
        if not (is_loaded and reaches(battle, battle.program.weapons[w], kinds, distance)):
            continue
        if meets_its_condition(battle, i, profile, w, j):
            worth = weapon_worth(battle, i, profile, w, j)
            if worth > highest:
                best, highest = w, worth
    if best == NOBODY:
        return
    log_event(battle, What.ATTACKS, i, j, hundredths(distance), int(cover), Why.DEATH.value)
    hp, target_hp = battle.position.units[i].hp, battle.position.units[j].hp
    battle.scratch.is_last_blow = True
    use_weapon(battle, i, profile, 1, best, j)
    if battle.program.weapons[best].area > 0:
        splash(battle, i, profile, 1, best, j)
    battle.scratch.is_last_blow = False
    close_strike(battle, i, j)
    lost = max(hp - battle.position.units[i].hp, 0)
    dealt = max(target_hp - battle.position.units[j].hp, 0)
    after_attack(battle, i, j, battle.program.weapons[best].is_melee, lost, dealt)


@inlined
def _push(battle: Battle, i: int, cause: int, distance: float) -> None:
    """Push unit i away from unit `cause`, or with none toward its own edge. Below 0, pull it."""
    dx = 0.0
    dy = -1.0 if battle.position.units[i].side == 0 else 1.0
    if cause != NOBODY and cause != i:
        dx, dy, _distance = toward(battle.table, cause, i)
    if distance < 0:
        dx, dy = -dx, -dy
    if shove(battle, i, dx, dy, abs(distance), Why.PULL if distance < 0 else Why.PUSH) > 0:
        trigger_event(battle, i, Event.AFTER_MOVE)


@routine
def move_by_effect(battle: Battle, x: float, y: float, stop: float, why: Why) -> None:
    """Move the current task's unit toward (x, y), as far as it allows, or to within `stop`."""
    i, distance = battle.scratch.task.unit, battle.scratch.task.amount / 100
    unit = battle.position.units[i]
    unit.flies = evaluate_for_all(battle, i, Question.FLIES) != 0
    may_engage = why == Why.EFFECT and not battle.rules.has_charges
    route = route_for(battle, i, x, y, stop, max(distance, 0.0), may_engage)
    if route.length > 0:
        unit.moved = True
        battle.scratch.is_in_reaction = True
        follow(battle, i, route, why)
        trigger_event(battle, i, Event.AFTER_MOVE)
