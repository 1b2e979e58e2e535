"""Quality tests in a battle, with the bonuses from leaders and friends."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import Test, What, write_event
from analyzer.games.blades.battle.rules.contact import is_near
from analyzer.games.blades.battle.rules.model import has, stat
from analyzer.games.blades.battle.rules.rolls import quality_roll
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import SHORT, Stat
from analyzer.skirmish.records import NOBODY


@routine
def quality_test(battle: Battle, i: int, why: Test, bonus: int, dice: int) -> int:
    """Roll Quality dice for model i, and return the number of successes.

    `bonus` is added to each die, and so is any leader's bonus. `why` is only for the log.
    """
    leader = leader_of(battle, i)
    leader_bonus = bonus_from_leader(battle, leader)
    quality = stat(battle.models[i], Stat.QUALITY)
    successes = quality_roll(battle.rule_tables, quality - bonus - leader_bonus, dice)
    count_stat_use(battle, i, Stat.QUALITY)
    if leader != NOBODY:
        count_stat_use(battle, leader, Stat.LEADS)
    if battle.log.is_on:
        faces = battle.rule_tables.faces
        write_event(
            battle,
            What.QUALITY_ROLL,
            i,
            i,
            why.value,
            faces,
            quality,
            bonus,
            leader_bonus,
            successes,
        )
    return successes


@routine
def leader_of(battle: Battle, i: int) -> int:
    """The best leader in range of model i, or NOBODY. One with a full mouth cannot lead."""
    side = battle.sides[battle.models[i].side]
    best, best_bonus = NOBODY, 0
    for n in range(side.leader_count):
        k = side.leaders[n]
        leader = battle.models[k]
        if k != i and leader.mouth == NOBODY and stat(leader, Stat.LEADS) > best_bonus:
            if is_near(battle.table, i, k, battle.rule_tables.leader_range):
                best, best_bonus = k, stat(leader, Stat.LEADS)
    return best


@inlined
def bonus_from_leader(battle: Battle, leader: int) -> int:
    """What the model `leader` adds to its friends' Quality dice. NOBODY adds nothing."""
    if leader == NOBODY:
        return 0
    return stat(battle.models[leader], Stat.LEADS)


@inlined
def activation_bonus(battle: Battle, i: int) -> int:
    """What model i adds to its activation dice, not counting a leader's bonus."""
    me = battle.models[i]
    if has(me, Stat.GREGARIOUS) and _is_in_company(battle, i):
        return stat(me, Stat.ACTIVATION) + stat(me, Stat.GREGARIOUS)
    return stat(me, Stat.ACTIVATION)


@routine
def _is_in_company(battle: Battle, i: int) -> bool:
    """Whether model i is led, and has a Gregarious friend within Short."""
    side = battle.sides[battle.models[i].side]
    for k in range(side.first, side.last):
        if k != i and has(battle.models[k], Stat.GREGARIOUS):
            if is_near(battle.table, i, k, battle.rule_tables.lengths[SHORT]):
                return leader_of(battle, i) != NOBODY
    return False
