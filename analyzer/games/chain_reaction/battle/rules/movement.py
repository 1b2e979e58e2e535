"""Moving a figure, and letting the foes that come to see it react."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import What, log_event, log_move
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.blasts import check_remotes
from analyzer.games.chain_reaction.battle.rules.doors import open_door
from analyzer.games.chain_reaction.battle.rules.ground import is_facing, sees, turn_to
from analyzer.games.chain_reaction.battle.rules.routes import TO_OPEN, plan_route
from analyzer.games.chain_reaction.battle.rules.shooting import in_sight_test
from analyzer.games.chain_reaction.battle.state import Battle, count_ability, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Ability
from analyzer.table.geometry import SLACK


@routine
def stand_up(battle: Battle, i: int) -> None:
    """Note which foes see figure i as its activation starts, and stand it up.

    If it had ducked back, it now comes into sight, and foes may react.
    """
    me = battle.figures[i]
    enemy = battle.sides[1 - me.side]
    was_ducked = me.ducked
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        foe.saw_actor = is_free_to_act(foe) and not foe.tested_in_sight and sees(battle, j, i)
    me.prone = me.ducked = False
    if was_ducked:
        _let_foes_react(battle, i)


@routine
def _let_foes_react(battle: Battle, i: int) -> None:
    """Each foe that sees i for the first time takes the In Sight test, once a segment."""
    table = battle.table
    enemy = battle.sides[1 - battle.figures[i].side]
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if is_free_to_act(foe) and not (foe.saw_actor or foe.tested_in_sight):
            if is_facing(battle, j, table.x[i], table.y[i]) and sees(battle, j, i):
                in_sight_test(battle, j, i)


@routine
def can_go_on(battle: Battle, i: int) -> bool:
    """Whether nothing has yet ended i's activation."""
    me = battle.figures[i]
    return is_free_to_act(me) and not (me.prone or me.ducked)


@inlined
def counts_as_fast(battle: Battle, inches: float) -> bool:
    """Whether a figure that has gone so far has moved fast. Opening a door does not tip it over."""
    return inches > battle.rule_tables.fast_past + 2 * TO_OPEN


@routine
def open_door_beside(battle: Battle, i: int, door: int) -> None:
    """Have figure i open the door on a square, if its move has ended next to it."""
    indoors, table = battle.indoors, battle.table
    apart = max(abs(indoors.x[door] - table.x[i]), abs(indoors.y[door] - table.y[i]))
    if can_go_on(battle, i) and apart < 1 + SLACK:
        open_door(battle, i, door)
        _let_foes_react(battle, i)


@routine
def move(battle: Battle, i: int, x: float, y: float, gap: float, fast: bool, limit: float) -> None:
    """Move figure i toward a point for at most `limit` inches, stopping `gap` inches before it.

    A fast move rolls for its length. Foes may react at each stop, and that may end the move.
    """
    me, table, rules = battle.figures[i], battle.table, battle.rule_tables
    budget = rules.move
    if fast:
        budget = rolls.fast_move(rules, me.rep)
        log_event(battle, What.RUNS, i, i, budget, 0)
        count_ability(battle, i, Ability.FAST_MOVE)
    plan_route(battle, i, x, y, gap, min(float(budget), limit))
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        turn_to(battle, i, stop.x, stop.y)
        table.x[i], table.y[i] = stop.x, stop.y
        me.moved_fast = me.running = counts_as_fast(battle, stop.length)
        me.stood_for = 0
        log_move(battle, i, stop.length)
        open_door(battle, i, stop.door)
        if battle.grenade_count > 0:
            check_remotes(battle)
        _let_foes_react(battle, i)
        if not can_go_on(battle, i):
            break
