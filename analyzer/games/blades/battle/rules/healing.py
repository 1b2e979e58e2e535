"""Healing a friend, and raising a dead one. Model i helps, and model k is helped."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_healing, count_stat_use
from analyzer.games.blades.battle.log import What, log_event
from analyzer.games.blades.battle.rules.model import Model, has, stat
from analyzer.games.blades.battle.rules.wounds import restore_model
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import STATS, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import is_free

HEALING_REACH = 1.0  # cm


@inlined
def is_free_to_help(me: Model) -> bool:
    """Whether the model may heal or raise: it is in no melee, and has not attacked or sipped."""
    return me.contacts == 0 and not me.attacked and me.mouth == NOBODY


@inlined
def needs_healing(friend: Model) -> bool:
    is_wounded = stat(friend, Stat.QUALITY) > friend.base_quality
    return friend.life == Life.FIGHTING and (friend.fallen or is_wounded)


@routine
def heal(battle: Battle, i: int, k: int) -> None:
    """Model i helps friend k up if it has fallen, or else gives it back a step of Quality."""
    friend = battle.models[k]
    count_stat_use(battle, i, Stat.HEALS)
    battle.must_replan = True
    if friend.fallen:
        friend.fallen = False
        log_event(battle, What.HEALED, k, i, 0, 0)
    else:
        friend.stats[Stat.QUALITY.value] -= 1
        count_healing(battle, k)
        log_event(battle, What.HEALED, k, i, stat(friend, Stat.QUALITY), 0)


@routine
def is_raisable(battle: Battle, k: int) -> bool:
    """Whether model k can be raised: it left a body, would have Quality, and has room to stand."""
    friend, table = battle.models[k], battle.table
    if friend.life != Life.DEAD or not friend.can_be_raised:
        return False
    if friend.base_quality + battle.rule_tables.raised_quality >= battle.rule_tables.dies_at:
        return False
    return is_free(table, k, table.x[k], table.y[k], False)


@routine
def raise_dead(battle: Battle, i: int, k: int) -> None:
    """Model i raises friend k as undead. No model is raised twice.

    A Mutant keeps its mutations, and gets no more.
    """
    friend, rules = battle.models[k], battle.rule_tables
    count_stat_use(battle, i, Stat.RAISES)
    if not has(friend, Stat.UNDEAD):
        for which in range(STATS):
            friend.stats[which] += rules.raised.stats[which]
    friend.stats[Stat.MUTATES.value] = 0
    friend.can_be_raised = False
    restore_model(battle, k, friend.base_quality + rules.raised_quality)
    log_event(battle, What.RAISED, k, i, stat(friend, Stat.QUALITY), 0)
