"""Moving, in full view of whoever may react."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import What, note
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.blasts import watch_remotes
from analyzer.games.chain_reaction.battle.rules.ground import (
    faces,
    plan_route,
    sees,
    turn_to,
)
from analyzer.games.chain_reaction.battle.rules.shooting import in_sight_test
from analyzer.games.chain_reaction.battle.state import Battle, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Use
from analyzer.table.geometry import SLACK


@routine
def stand_up(battle: Battle, i: int) -> None:
    """At the start of an activation. A figure that had ducked back comes into sight."""
    me = battle.figures[i]
    enemy, ducked = battle.sides[1 - me.side], me.ducked
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        foe.saw = is_free_to_act(foe) and not foe.tested and sees(battle, j, i)
    me.prone = me.ducked = False
    if ducked:
        _be_seen(battle, i)


@routine
def _be_seen(battle: Battle, i: int) -> None:
    enemy, table = battle.sides[1 - battle.figures[i].side], battle.table
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if is_free_to_act(foe) and not (foe.saw or foe.tested):
            if faces(battle, j, table.x[i], table.y[i]) and sees(battle, j, i):
                in_sight_test(battle, j, i)


@routine
def can_go_on(battle: Battle, i: int) -> bool:
    me = battle.figures[i]
    return is_free_to_act(me) and not (me.prone or me.ducked)


@routine
def move(battle: Battle, i: int, x: float, y: float, short: float, fast: bool, most: float) -> None:
    """Go toward a point for `most` inches, if the move allows, and stop `short` of it."""
    me, table, referee = battle.figures[i], battle.table, battle.referee
    budget = referee.move
    if fast:
        budget = rolls.fast_move(referee, me.rep)
        note(battle, What.RUNS, i, i, budget, 0)
        battle.uses[Use.FAST_MOVE.value] += 1
    plan_route(battle, i, x, y, short, min(float(budget), most))
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        turn_to(battle, i, stop.x, stop.y)
        table.x[i], table.y[i] = stop.x, stop.y
        me.fast = me.running = stop.length > referee.fast_past + SLACK
        note(battle, What.STEPS, i, i, round(10 * stop.length), 0)
        if battle.charge_count:
            watch_remotes(battle)
        _be_seen(battle, i)
        if not can_go_on(battle, i):
            break
