"""What the rules do by themselves: as a battle starts, as a turn starts, and on activation."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed, random_between
from analyzer.games.blades.battle.ledger import count_loss, count_stat_use
from analyzer.games.blades.battle.log import Exit, Test, What, log_event, write_event
from analyzer.games.blades.battle.rules.attacks import loot
from analyzer.games.blades.battle.rules.model import has, stat
from analyzer.games.blades.battle.rules.morale import roll_insanity
from analyzer.games.blades.battle.rules.quality import activation_bonus, quality_test
from analyzer.games.blades.battle.rules.rolls import quality_roll
from analyzer.games.blades.battle.rules.sight import is_hiding
from analyzer.games.blades.battle.rules.special_rules import (
    may_mutate,
    mutate,
    pick_phobia,
    roll_to_mutate,
)
from analyzer.games.blades.battle.rules.wounds import is_fighting, remove_model, restore_model
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import MOST_BASES, is_free

_TRIES = 50  # to find room for an Immortal that returns


@inlined
def seed_dice(battle: Battle, i: int, is_returning: bool) -> None:
    """Give model i dice of its own for this turn, whatever was rolled before it.

    An Immortal's roll to return has other dice than its activation.
    """
    side = battle.models[i].side
    place_in_side = i - battle.sides[side].first
    # Each model has two streams in a turn, and the two sides' models are numbered alternately.
    stream = 2 * (2 * place_in_side + side)
    if is_returning:
        stream += 1
    # The clock starts at -1, and the lowest numbers are kept for setting up the table.
    first_of_turn = 2 * MOST_BASES * (battle.clock + 2)
    battle.rule_tables.stream.state = derive_seed(battle.seed, first_of_turn + stream)


@routine
def roll_phobia_and_insanity(battle: Battle, i: int) -> None:
    """Roll model i's Phobia and Insanity before the first turn, if it has those rules."""
    me = battle.models[i]
    seed_dice(battle, i, False)
    if has(me, Stat.PHOBIA):
        pick_phobia(battle.rule_tables, me)
        log_event(battle, What.PHOBIA_DIE, i, i, battle.rule_tables.faces, 0)
    if has(me, Stat.INSANE):
        roll_insanity(battle, i)


@routine
def begin_turn(battle: Battle) -> None:
    """Make the acting side's models ready, and roll for its dead Immortals.

    Stealth counts as used in each turn that it hides a model from a side that could shoot it.
    """
    side, enemy = battle.sides[battle.acting], battle.sides[1 - battle.acting]
    stealth_matters = False
    for i in range(side.first, side.last):
        me = battle.models[i]
        me.acted = me.attacked = me.moved = me.mutating = False
        me.swarm_head = NOBODY
        if me.life == Life.AWAITING_RETURN:
            _try_to_return(battle, i)
        if me.life == Life.FIGHTING and not has(me, Stat.IGNORES_STEALTH):
            if has(me, Stat.SHOOTS) or has(me, Stat.CASTS):
                stealth_matters = True
    if stealth_matters:
        for j in range(enemy.first, enemy.last):
            if is_fighting(battle, j) and is_hiding(battle, j):
                count_stat_use(battle, j, Stat.STEALTH)


@routine
def _try_to_return(battle: Battle, i: int) -> None:
    """Roll for a dead Immortal. It returns to its side's front rank, or else behind it."""
    me, rules, table = battle.models[i], battle.rule_tables, battle.table
    seed_dice(battle, i, True)
    quality = me.base_quality
    successes = quality_roll(rules, quality, rules.return_dice)
    if battle.log.is_on:
        why = Test.RETURN.value
        write_event(battle, What.QUALITY_ROLL, i, i, why, rules.faces, quality, 0, 0, successes)
    if successes < rules.return_successes:
        return
    front = battle.sides[me.side].front
    for attempt in range(_TRIES):
        x = random_between(rules.stream, me.radius, table.width - me.radius)
        from_edge = max(front * (1 - attempt / _TRIES) - me.radius, me.radius)
        y = from_edge if me.side == 0 else table.depth - from_edge
        if is_free(table, i, x, y, False):
            table.x[i], table.y[i] = x, y
            restore_model(battle, i, quality)
            count_stat_use(battle, i, Stat.IMMORTAL)
            log_event(battle, What.RETURNS, i, i, 0, 0)
            return


@inlined
def roll_to_activate(battle: Battle, i: int, dice: int) -> int:
    """Roll for model i, and return its successes. A Hero's sure dice count among `dice`."""
    me = battle.models[i]
    bonus = activation_bonus(battle, i)
    count_stat_use(battle, i, Stat.ACTIVATION)
    if bonus != stat(me, Stat.ACTIVATION):
        count_stat_use(battle, i, Stat.GREGARIOUS)
    sure = min(max(stat(me, Stat.SURE_DICE), 0), dice)
    if sure > 0:
        count_stat_use(battle, i, Stat.SURE_DICE)
        log_event(battle, What.SURE_DICE, i, i, sure, 0)
    return sure + quality_test(battle, i, Test.ACTIVATION, bonus, dice - sure)


@routine
def grant_actions(battle: Battle, i: int, successes: int) -> None:
    """Give model i an action for each success. A Mutant may mutate instead, and lose them."""
    me, rules = battle.models[i], battle.rule_tables
    me.actions = successes
    loot(battle, i)
    if not may_mutate(rules, me, successes):
        return
    me.mutating = roll_to_mutate(rules)
    log_event(battle, What.MUTATION_DIE, i, i, rules.faces, 0)
    if not me.mutating:
        return
    count_stat_use(battle, i, Stat.MUTATES)
    me.actions = 0
    face, which = mutate(rules, me)
    if battle.log.is_on:
        write_event(battle, What.MUTATES, i, i, rules.faces, face, which, me.stats[which], 0, 0)
    if stat(me, Stat.QUALITY) >= rules.dies_at:
        remove_model(battle, i, Exit.NO_QUALITY, NOBODY)
    else:  # with a worse Quality, any wounds that it has are a larger share of it
        count_loss(battle, i, NOBODY)
