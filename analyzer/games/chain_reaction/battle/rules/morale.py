"""Running away and getting down, and the Man Down test that may lead to either."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Action, What, log_action, log_event
from analyzer.games.chain_reaction.battle.rules.ground import in_cover
from analyzer.games.chain_reaction.battle.rules.rule_tables import rep_test
from analyzer.games.chain_reaction.battle.rules.wounds import drop_out
from analyzer.games.chain_reaction.battle.state import Battle, Life, count_ability, is_free_to_act
from analyzer.games.chain_reaction.data.vocabulary import Ability, Reaction
from analyzer.skirmish.records import NOBODY


@routine
def run_or_duck(battle: Battle, i: int, j: int, reaction: int) -> None:
    """Figure i runs or ducks from j, if that is its `Reaction`."""
    me = battle.figures[i]
    if reaction == Reaction.RUN:
        log_action(battle, i, Action.FLEES, j)
        drop_out(battle, j, i, Life.FLED.value)
    elif reaction == Reaction.DUCK:
        if battle.figures[j].side != me.side and in_cover(battle, i, j):
            me.ducked = True
            log_action(battle, i, Action.DUCKS_BACK, i)
        else:
            me.prone = True
            log_action(battle, i, Action.GOES_PRONE, i)


@routine
def take_man_down_tests(battle: Battle) -> None:
    """After an attack, each figure that has seen friends fall near it tests once."""
    if not battle.any_shaken:
        return
    battle.any_shaken = False
    for i in range(battle.table.base_count):
        me = battle.figures[i]
        attacker = me.shaken_by
        me.shaken_by = NOBODY
        if attacker != NOBODY and is_free_to_act(me):
            reaction = battle.rule_tables.man_down[rep_test(battle.rule_tables, 2, me.rep)]
            log_event(battle, What.MAN_DOWN, i, attacker, reaction, 0)
            count_ability(battle, i, Ability.MAN_DOWN_TEST)
            run_or_duck(battle, i, attacker, reaction)
