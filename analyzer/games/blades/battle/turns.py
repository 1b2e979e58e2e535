"""The battle loop. It can stop before a choice, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.activation import activate_next, has_a_choice, take_order
from analyzer.games.blades.battle.log import What, note, write
from analyzer.games.blades.battle.rules.morale import is_over
from analyzer.games.blades.battle.rules.referee import is_bound, stat
from analyzer.games.blades.battle.rules.upkeep import begin_turn
from analyzer.games.blades.battle.rules.wounds import share_lost
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import NOBODY, Stat
from analyzer.games.blades.tactics.positions import take_stock
from analyzer.games.blades.tactics.worth import style_of


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True before a choice of a side that looks ahead."""
    while not is_over(battle):
        if battle.actor == NOBODY and battle.turnover:
            if battle.clock + 1 == 2 * battle.setting.turns:
                break
            _open_turn(battle)
        if style_of(battle).rollouts > 0 and not battle.stopped and has_a_choice(battle):
            battle.stopped = True
            return True
        if battle.actor == NOBODY:
            activate_next(battle)
        else:
            take_order(battle)
        battle.stopped = battle.overruled = False
    _note_places(battle)
    return False


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return 0 if battle.sides[0].alive > 0 else 1 if battle.sides[1].alive > 0 else NOBODY
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@inlined
def _open_turn(battle: Battle) -> None:
    _note_places(battle)
    battle.clock, battle.acting, battle.turnover = battle.clock + 1, 1 - battle.acting, False
    note(battle, What.TURN, battle.sides[battle.acting].first, NOBODY, battle.clock // 2 + 1, 0)
    begin_turn(battle)
    take_stock(battle)
    battle.quiet, battle.stirred = battle.quiet + 1, True


@routine
def _note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        me = battle.models[i]
        fallen, bound, quality = int(me.fallen), int(is_bound(me)), stat(me, Stat.QUALITY)
        write(battle, What.STANDS, i, i, me.life, fallen, bound, quality, 0, 0)
