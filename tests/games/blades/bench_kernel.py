"""The one kernel through which tests reach the rules on a table. Editing it compiles it again."""

from enum import IntEnum, auto

from analyzer.compiled import kernel
from analyzer.games.blades.battle.rules.contact import place
from analyzer.games.blades.battle.rules.hazards import find_route
from analyzer.games.blades.battle.rules.lengths import move_length
from analyzer.games.blades.battle.rules.morale import resolve_pending
from analyzer.games.blades.battle.rules.orders import carry_out
from analyzer.games.blades.battle.rules.upkeep import begin_turn, grant_actions, roll_to_activate


class Op(IntEnum):
    PLACE = auto()
    FIND_ROUTE = auto()
    CARRY_OUT = auto()
    GRANT = auto()
    BEGIN_TURN = auto()
    ROLL = auto()


@kernel
def operate(battle, op, i, number, x, y):
    answer = 1
    if op == Op.PLACE:
        place(battle, i, x, y)
    elif op == Op.FIND_ROUTE:
        find_route(battle, i, x, y, 0.0, move_length(battle.rule_tables, battle.models[i]), number)
    elif op == Op.CARRY_OUT:
        answer = int(carry_out(battle, i))
    elif op == Op.ROLL:
        answer = roll_to_activate(battle, i, number)
    elif op == Op.GRANT:
        grant_actions(battle, i, number)
    else:
        begin_turn(battle)
    resolve_pending(battle)
    return answer
