"""The battle loop. It can stop before a choice, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.activation import activate_next, has_a_choice, take_order
from analyzer.games.blades.battle.ledger import share_lost
from analyzer.games.blades.battle.log import What, log_event, write_event
from analyzer.games.blades.battle.rules.model import is_transfixed, stat
from analyzer.games.blades.battle.rules.morale import is_over
from analyzer.games.blades.battle.rules.upkeep import begin_turn
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.blades.tactics.summary import summarise_sides
from analyzer.games.blades.tactics.worth import style_of
from analyzer.skirmish.outcome import last_standing, winner_on_losses
from analyzer.skirmish.records import NOBODY


@routine
def play_on(battle: Battle) -> bool:
    """Play until the battle ends, and return False.

    If a side that looks ahead comes to a choice, stop before it and return True. The next call goes
    on from there.
    """
    while not is_over(battle):
        if battle.actor == NOBODY and battle.turnover:
            if battle.clock + 1 == 2 * battle.setting.turns:
                break
            _next_turn(battle)
        if style_of(battle).rollouts > 0 and not battle.stopped and has_a_choice(battle):
            battle.stopped = True
            return True
        if battle.actor == NOBODY:
            activate_next(battle)
        else:
            take_order(battle)
        battle.stopped = battle.overruled = False
    _log_statuses(battle)
    return False


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return last_standing(battle.sides[0].alive, battle.sides[1].alive)
    lead = share_lost(battle, 1) - share_lost(battle, 0)
    return winner_on_losses(lead, battle.setting.draw_margin)


@inlined
def _next_turn(battle: Battle) -> None:
    """Hand play to the other side."""
    _log_statuses(battle)
    battle.clock += 1
    battle.acting = 1 - battle.acting
    battle.turnover = False
    first_model = battle.sides[battle.acting].first
    log_event(battle, What.TURN, first_model, NOBODY, battle.clock // 2 + 1, 0)
    begin_turn(battle)
    summarise_sides(battle)
    battle.quiet_turns += 1
    battle.must_replan = True
    battle.schedule.count = battle.schedule.next = 0


@routine
def _log_statuses(battle: Battle) -> None:
    """Log each model's position and state, for drawing the table."""
    if not battle.log.is_on:
        return
    for i in range(battle.table.base_count):
        me = battle.models[i]
        fallen, transfixed = int(me.fallen), int(is_transfixed(me))
        quality = stat(me, Stat.QUALITY)
        write_event(battle, What.STATUS, i, i, me.life, fallen, transfixed, quality, 0, 0)
