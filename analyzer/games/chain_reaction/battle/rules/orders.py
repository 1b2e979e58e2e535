"""The parts of carrying out `battle.order` that leave nothing to choose."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import Action, log_action
from analyzer.games.chain_reaction.battle.rules.melee import in_contact
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move, open_door_beside
from analyzer.games.chain_reaction.battle.state import Battle, OrderKind
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, SLACK

ADVANCE_GAP = 2.0  # inches from its foe at which an advance stops


@inlined
def is_ordered_to_run(battle: Battle) -> bool:
    """Whether the order goes farther than an ordinary move."""
    return battle.order.inches > battle.rule_tables.move + SLACK


@routine
def move_as_ordered(battle: Battle, i: int) -> None:
    """Make the move of `battle.order` with figure i, and open the door that it names, if any."""
    order, table = battle.order, battle.table
    fast = is_ordered_to_run(battle)
    if order.kind == OrderKind.ADVANCE:
        j = order.whom
        move(battle, i, table.x[j], table.y[j], ADVANCE_GAP, fast, order.inches)
    elif order.inches > 0:
        move(battle, i, order.x, order.y, 0.0, fast, FAR)
    if order.door != NOBODY:
        open_door_beside(battle, i, order.door)


@routine
def begin_tending(battle: Battle, i: int, j: int) -> None:
    """If figure i has reached casualty j, it will check j in its next activation."""
    if can_go_on(battle, i) and in_contact(battle, i, j):
        battle.figures[i].patient = j
        log_action(battle, i, Action.TENDS, j)
