"""The tactics `stand` and `charge`, and the attack that ends any activation."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Deed, note_deed
from analyzer.games.chain_reaction.battle.rules.blasts import throw
from analyzer.games.chain_reaction.battle.rules.close_combat import (
    can_be_charged,
    charge,
    in_contact,
)
from analyzer.games.chain_reaction.battle.rules.ground import turn_to
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move
from analyzer.games.chain_reaction.battle.rules.shooting import shoot
from analyzer.games.chain_reaction.battle.state import NOBODY, Battle
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import (
    best_shot,
    has_grenade,
    melee_worth,
    nearest_foe,
)
from analyzer.table.geometry import FAR

ARMS_LENGTH = 2.0  # where an advance stops


@routine
def stand(battle: Battle, i: int) -> None:
    foe, _ = nearest_foe(battle, i)
    near = in_contact(battle, i, foe) and can_be_charged(battle, foe)
    if near and melee_worth(battle, i, foe) >= best_shot(battle, i)[0]:
        charge(battle, i, foe, False)
    else:
        attack(battle, i)


@routine
def close_in(battle: Battle, i: int) -> None:
    table, (foe, far) = battle.table, nearest_foe(battle, i)
    reach = battle.referee.move + battle.referee.contact
    if far <= reach and can_be_charged(battle, foe):
        charge(battle, i, foe, False)
        return
    fast = far > reach + battle.referee.move and best_shot(battle, i)[0] == 0
    move(battle, i, table.x[foe], table.y[foe], ARMS_LENGTH, fast, FAR)
    attack(battle, i)


@routine
def attack(battle: Battle, i: int) -> None:
    """The best attack from where it stands. With none, it gets ready for one."""
    me = battle.figures[i]
    if not can_go_on(battle, i):
        return
    shot, arm, target = (0.0, NOBODY, NOBODY) if me.empty else best_shot(battle, i)
    if plan_throw(battle, i, False) > shot:
        throw(battle)
    elif shot > 0:
        shoot(battle, i, arm, target)
    else:
        get_ready(battle, i)


@routine
def get_ready(battle: Battle, i: int) -> None:
    me, table, (foe, far) = battle.figures[i], battle.table, nearest_foe(battle, i)
    if foe != NOBODY:
        turn_to(battle, i, table.x[foe], table.y[foe])
    if me.empty:
        me.empty = False
        note_deed(battle, i, Deed.RELOADS, i)
    elif not me.readied and far < 3 * battle.referee.move and has_grenade(battle, i):
        me.readied = True
        note_deed(battle, i, Deed.READIES, i)
