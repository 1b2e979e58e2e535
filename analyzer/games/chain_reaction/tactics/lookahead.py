"""`lookahead`: try each of a figure's options in a sandbox, and take the one that ends best.

The sandbox is a second battle on the same ground, in which both sides play `skilled`. It is given
the position and never the seed, so it cannot see the dice to come.
"""

import numpy as np

from analyzer.compiled import routine
from analyzer.dice.stream import derive_seed
from analyzer.games.chain_reaction.battle.log import What, log_event_at
from analyzer.games.chain_reaction.battle.state import Battle, lead_of
from analyzer.games.chain_reaction.battle.turns import play_on, winner_of
from analyzer.games.chain_reaction.tactics.options import list_options
from analyzer.skirmish.lookahead import picker, result_of
from analyzer.table.copying import copy_bases, copy_terrain


@routine
def look_ahead(battle: Battle, sandbox: Battle) -> None:
    """Overrule the skilled order of the acting figure, if another does clearly better."""
    i = battle.acting
    copy_terrain(battle.table, sandbox.table)
    _copy_position(battle, sandbox)
    list_options(sandbox, i)
    seed = _seed_of_position(battle)
    rollouts = int(battle.sides[battle.figures[i].side].style.rollouts)
    option, gain = _pick(battle, sandbox, sandbox.contest, sandbox.option_count, rollouts, seed)
    if option > 0:  # option 0 is the skilled order
        battle.order = sandbox.options[option]
        battle.has_order = True
        usual = sandbox.options[0]
        percent = int(100 * gain + 0.5)
        log_event_at(battle, What.LOOKS_AHEAD, i, usual.whom, percent, usual.kind, usual.x, usual.y)


@routine
def _seed_of_position(battle: Battle) -> np.uint64:
    """A hash of the turn, the acting figure and where all stand, to seed the rollouts.

    Each position has dice of its own, so that no run of luck recurs from battle to battle.
    """
    table = battle.table
    seed = np.uint64(512 * battle.turn + battle.acting)
    for j in range(table.base_count):
        seed = derive_seed(seed, int(1e6 * table.x[j] + 1e3 * table.y[j]))
    return seed


@routine
def _roll_out(battle: Battle, sandbox: Battle, option: int, seed: np.uint64) -> float:
    """How the battle ends after an option, from 0 to 1 for the acting side."""
    s = battle.figures[battle.acting].side
    _copy_position(battle, sandbox)
    sandbox.seed = sandbox.rule_tables.stream.state = seed
    sandbox.order = sandbox.options[option]
    sandbox.has_order = True
    play_on(sandbox)
    return result_of(s, winner_of(sandbox), lead_of(sandbox, s))


_pick = picker(_roll_out)


@routine
def _copy_position(battle: Battle, sandbox: Battle) -> None:
    """Copy all that play can change, except the dice, the log and the accounts.

    Nobody reads the sandbox's accounts. Left blank, they all point at valid places.
    """
    sandbox.turn = battle.turn
    sandbox.quiet_turns = battle.quiet_turns
    sandbox.first_roll_made = battle.first_roll_made
    sandbox.segments_left = battle.segments_left
    sandbox.acting = battle.acting
    sandbox.grenade_count = battle.grenade_count
    for n in range(battle.grenade_count):
        sandbox.grenades[n] = battle.grenades[n]
    for n in range(battle.indoors.door_count):
        door = battle.indoors.doors[n]
        sandbox.is_shut[door] = battle.is_shut[door]
    copy_bases(battle.table, sandbox.table)
    for i in range(battle.table.base_count):
        sandbox.figures[i] = battle.figures[i]
    for s in range(2):
        side, copy = battle.sides[s], sandbox.sides[s]
        copy.first, copy.last = side.first, side.last
        copy.fighting = side.fighting
        copy.points = side.points
        copy.points_lost = side.points_lost
        copy.advance_weight = side.advance_weight
        copy.die = side.die
