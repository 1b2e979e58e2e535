"""What losses and Terror set off: tests, flight, animals that leave, and swarms that close up."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import Exit, MoveKind, Test, What, log_event
from analyzer.games.blades.battle.rules.contact import is_near
from analyzer.games.blades.battle.rules.hazards import AVOID_ALL, find_route
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.model import has, is_transfixed, stat
from analyzer.games.blades.battle.rules.movement import travel
from analyzer.games.blades.battle.rules.quality import quality_test
from analyzer.games.blades.battle.rules.special_rules import (
    ignores_shock,
    is_executed,
    pick_insanity,
)
from analyzer.games.blades.battle.rules.swarms import fill_gap
from analyzer.games.blades.battle.rules.wounds import is_fighting, remove_model
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import SHOCKS, Shock, Stat
from analyzer.skirmish.records import NOBODY


@inlined
def is_over(battle: Battle) -> bool:
    return battle.sides[0].alive == 0 or battle.sides[1].alive == 0


@routine
def resolve_pending(battle: Battle) -> None:
    """Resolve the morale tests, departing animals and gaps in swarms that an action set off.

    The side that is not acting goes first. One model's flight may set off more tests, so this
    repeats until none is owed.
    """
    while battle.has_pending and not is_over(battle):
        battle.has_pending = False
        for s in (1 - battle.acting, battle.acting):
            side = battle.sides[s]
            for i in range(side.first, side.last):
                me = battle.models[i]
                if is_over(battle):
                    return
                only_animals_left = side.had_non_animals and side.non_animals == 0
                if only_animals_left and is_fighting(battle, i):
                    count_stat_use(battle, i, Stat.ANIMAL)
                    remove_model(battle, i, Exit.ONLY_ANIMALS, side.non_animal_lost_to)
                if me.shocks != 0:
                    _take_owed_tests(battle, i)
                if me.left_a_gap:
                    me.left_a_gap = False
                    fill_gap(battle, i)


@inlined
def _take_owed_tests(battle: Battle, i: int) -> None:
    """Model i takes a morale test for each `Shock` whose bit is set in its `shocks`."""
    me = battle.models[i]
    for shock in range(SHOCKS):
        bit = 1 << shock
        if me.shocks & bit:
            me.shocks &= ~bit
            _test_morale(battle, i, shock)


@routine
def _test_morale(battle: Battle, i: int, shock: int) -> None:
    """Model i tests for a `Shock`. It flees one move for each failed die, and routs if all fail."""
    me, rules = battle.models[i], battle.rule_tables
    if ignores_shock(me, shock):
        count_stat_use(battle, i, Stat.IGNORES_GORE)
        return
    log_event(battle, What.SHOCKED, i, i, shock, 0)
    count_stat_use(battle, i, Stat.MORALE)
    dice = rules.morale_dice
    failures = dice - quality_test(battle, i, Test.MORALE, stat(me, Stat.MORALE), dice)
    if failures == 0:
        return
    cause = me.shock_causes[shock]
    evil_leader = _evil_leader_near(battle, i)
    if is_executed(rules, failures, evil_leader != NOBODY):
        count_stat_use(battle, evil_leader, Stat.EVIL)
        remove_model(battle, i, Exit.EXECUTED, evil_leader)
    elif failures == dice:
        remove_model(battle, i, Exit.ROUTED, cause)
    else:
        if shock == Shock.TERROR and rules.insanity_on_terror and has(me, Stat.INSANE):
            roll_insanity(battle, i)
        for _ in range(failures):
            if is_fighting(battle, i) and not is_transfixed(me):
                _flee(battle, i, cause)


@routine
def roll_insanity(battle: Battle, i: int) -> None:
    me = battle.models[i]
    pick_insanity(battle.rule_tables, me)
    count_stat_use(battle, i, Stat.INSANE)
    log_event(battle, What.INSANITY_DIE, i, i, battle.rule_tables.faces, me.insanity)


@inlined
def _evil_leader_near(battle: Battle, i: int) -> int:
    """An Evil leader that is near enough to kill model i for failing a test, or NOBODY."""
    side = battle.sides[battle.models[i].side]
    for n in range(side.leader_count):
        k = side.leaders[n]
        if k != i and has(battle.models[k], Stat.EVIL):
            if is_near(battle.table, i, k, battle.rule_tables.wrath_range):
                return k
    return NOBODY


@routine
def _flee(battle: Battle, i: int, cause: int) -> None:
    """Model i flees one move toward the edge, forced by the model `cause`.

    A fallen model spends the move on getting up.
    """
    me = battle.models[i]
    battle.must_replan = True
    if me.fallen:
        me.fallen = False
        log_event(battle, What.MOVES, i, i, MoveKind.FLEES.value, NOBODY)
        return
    x, y = flight_target(battle, i)
    route = find_route(battle, i, x, y, 0.0, move_length(battle.rule_tables, me), AVOID_ALL)
    reaches_edge = route.arrived
    completed = travel(battle, i, route, MoveKind.FLEES, cause)
    if completed and reaches_edge:
        remove_model(battle, i, Exit.OFF_THE_EDGE, cause)


@routine
def flight_target(battle: Battle, i: int) -> tuple[float, float]:
    """The spot that model i would flee to: on the nearest edge, or on its side's own."""
    me, table = battle.models[i], battle.table
    x, y = table.x[i], table.y[i]
    bottom, top = me.radius, table.depth - me.radius
    if battle.rule_tables.flees_to_own_edge:
        return x, bottom if me.side == 0 else top
    edge_x = me.radius if x < table.width / 2 else table.width - me.radius
    edge_y = bottom if y < table.depth / 2 else top
    if abs(edge_x - x) < abs(edge_y - y):
        return edge_x, y
    return x, edge_y
