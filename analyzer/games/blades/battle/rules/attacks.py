"""Blows, shots and spells. Model i attacks, and model j is its target."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import random_below
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import Test, What, log_event, log_scores
from analyzer.games.blades.battle.rules.contact import touching
from analyzer.games.blades.battle.rules.lengths import MOST_BANDS, range_band, weapon_range
from analyzer.games.blades.battle.rules.model import Model, has, may_cast, slays, stat
from analyzer.games.blades.battle.rules.quality import quality_test
from analyzer.games.blades.battle.rules.rolls import (
    aim_of,
    hit_result,
    melee_result,
    melee_roll,
    roll_again,
    roll_shot,
)
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, Score
from analyzer.games.blades.battle.rules.sight import COVERED, HIDDEN, is_hiding, visibility
from analyzer.games.blades.battle.rules.special_rules import hits_friend
from analyzer.games.blades.battle.rules.wounds import apply_result, try_poison
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import Crowd, Result, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap, toward


@inlined
def may_attack(me: Model, act: int) -> bool:
    """Whether the model may still make this `Act` of attack. Most attack only once a turn."""
    if act == Act.STRIKE and has(me, Stat.MANY_BLOWS):
        return True
    if act == Act.SHOOT and has(me, Stat.MANY_SHOTS):
        return True
    return not me.attacked


@routine
def strike(battle: Battle, i: int, j: int, power_blow: bool) -> None:
    """Model i strikes one blow at model j in melee. Either of them may lose."""
    rules, me, foe = battle.rule_tables, battle.models[i], battle.models[j]
    result = melee_roll(rules, me, foe, power_blow)
    log_scores(battle, i, j)
    rerolled = _try_reroll(battle, j, rules.defence, result)
    if not rerolled:
        rerolled = _try_reroll(battle, i, rules.attack, -result)
    if rerolled:
        result = melee_result(rules, me, foe)
        log_scores(battle, i, j)
    result = abs(result)
    for fighter, score in ((i, rules.attack), (j, rules.defence)):
        _count_melee_rules(battle, fighter, score)
        _end_one_roll_bonuses(battle.models[fighter])
    if rules.attack.total >= rules.defence.total:
        winner, loser = i, j
    else:
        winner, loser = j, i
    if result == Result.GRUESOME:
        count_stat_use(battle, winner, Stat.SAVAGE)
    if result == Result.RECOILS and has(battle.models[winner], Stat.TAILSLAP):
        count_stat_use(battle, winner, Stat.TAILSLAP)
        if quality_test(battle, winner, Test.TAILSLAP, 0, 1) > 0:
            result = Result.FALLS.value
    _count_slaying(battle, winner, loser, result)
    dx, dy, _ = toward(battle.table, winner, loser)
    apply_result(battle, loser, result, dx, dy, winner)
    if result != Result.NONE:
        try_poison(battle, winner, loser)
    if result >= Result.KILLED.value and has(battle.models[winner], Stat.GREEDY):
        _test_greed(battle, winner, winner == i)


@inlined
def _end_one_roll_bonuses(me: Model) -> None:
    """A potion of might lasts for one roll, and so does a charge."""
    me.stats[Stat.MELEE.value] -= me.might_bonus
    me.might_bonus = 0
    me.has_charged = False


@inlined
def _count_melee_rules(battle: Battle, i: int, score: Score) -> None:
    """Count in the ledger each special rule that added to model i's score."""
    count_stat_use(battle, i, Stat.MELEE)
    if score.size != 0:
        count_stat_use(battle, i, Stat.SIZE)
    if score.special_rules != 0:
        count_stat_use(battle, i, Stat.MOUNTED)
    if battle.models[i].has_charged:
        count_stat_use(battle, i, Stat.DASH)


@routine
def _count_slaying(battle: Battle, winner: int, loser: int, result: int) -> None:
    """Count in the ledger the special rules that turn any win into a kill."""
    if result < Result.WOUNDED.value:
        return
    count_stat_use(battle, loser, Stat.FRAIL)
    if slays(battle.models[winner], battle.models[loser]):
        count_stat_use(battle, winner, Stat.SLAYS_LIVING)
        count_stat_use(battle, winner, Stat.SLAYS_UNDEAD)
        count_stat_use(battle, winner, Stat.LETHAL)


@routine
def _try_reroll(battle: Battle, i: int, score: Score, result: int) -> bool:
    """Reroll model i's die in `score`, if it has a reroll and `result` would kill it.

    Returns whether it did.
    """
    me = battle.models[i]
    if result < Result.KILLED.value or not has(me, Stat.REROLLS):
        return False
    me.stats[Stat.REROLLS.value] -= 1
    count_stat_use(battle, i, Stat.REROLLS)
    log_event(battle, What.REROLLS, i, i, 0, 0)
    roll_again(battle.rule_tables, score)
    return True


@routine
def _test_greed(battle: Battle, i: int, is_acting: bool) -> None:
    """Roll for Greedy model i after a kill. If it fails, it loses its next action."""
    count_stat_use(battle, i, Stat.GREEDY)
    if quality_test(battle, i, Test.GREED, 0, 1) == 0:
        battle.models[i].owes_action = True
        if is_acting:
            loot(battle, i)


@inlined
def loot(battle: Battle, i: int) -> None:
    """Make model i spend an action on looting, if it owes one and has one."""
    me = battle.models[i]
    if me.owes_action and me.actions > 0:
        me.owes_action = False
        me.actions -= 1
        log_event(battle, What.LOOTS, i, i, 0, 0)


@inlined
def may_transfix(me: Model, power: int) -> bool:
    """Whether the model can transfix with this power. Entangle has only one power."""
    return may_cast(me) or power == stat(me, Stat.ENTANGLES)


@inlined
def range_of(rules: RuleTables, me: Model, act: int, actions: int) -> float:
    """The range of a ranged attack, in cm. A spell's depends on the actions spent on it."""
    if act == Act.SHOOT:
        return weapon_range(rules, me)
    if act == Act.BREATHE:
        return rules.breath_range
    return rules.spell_ranges[actions - 1]


@inlined
def band_count(rules: RuleTables, act: int) -> int:
    """How many times its range a ranged attack carries."""
    if act == Act.TRANSFIX:
        return rules.transfix_ranges
    if act == Act.BREATHE:
        return 1
    return MOST_BANDS


@inlined
def combat_of(me: Model, act: int, actions: int) -> int:
    """The Combat of a ranged attack. A spell's is the actions spent on it."""
    if act == Act.SHOOT:
        return stat(me, Stat.COMBAT)
    if act == Act.BREATHE:
        return stat(me, Stat.BREATH)
    return actions


@inlined
def may_target(rules: RuleTables, me: Model, foe: Model, act: int) -> bool:
    """Whether any melee that the foe is in allows this ranged attack."""
    if foe.contacts == 0:
        return True
    if act == Act.TRANSFIX:
        return rules.transfix_into_melee
    return has(me, Stat.EVIL)


@routine
def may_fire(battle: Battle, i: int, j: int, act: int, actions: int) -> bool:
    """Whether range, melees and sight allow this ranged attack."""
    me, rules = battle.models[i], battle.rule_tables
    band = range_band(gap(battle.table, i, j), range_of(rules, me, act, actions))
    if me.contacts > 0 or band >= band_count(rules, act):
        return False
    return may_target(rules, me, battle.models[j], act) and visibility(battle, i, j) != HIDDEN


@routine
def crowd_around(battle: Battle, j: int) -> tuple[int, int]:
    """The `Crowd` of model j's melee as a shooter at j sees it, and a friend of the shooter in it.

    Having more models counts as one advantage, and having the biggest model as another.
    """
    table, foe = battle.table, battle.models[j]
    ours = battle.sides[1 - foe.side]
    foe_size = stat(foe, Stat.SIZE)
    enemies = 1
    our_size = foe_size
    friend = NOBODY
    for k in range(ours.first, ours.last):
        if touching(table, j, k):
            size = stat(battle.models[k], Stat.SIZE)
            if friend == NOBODY or size > our_size:
                our_size = size
            enemies = max(enemies, battle.models[k].contacts)
            friend = k
    advantage = _sign(foe.contacts - enemies) + _sign(our_size - foe_size)
    if advantage == 0:
        return Crowd.EVEN.value, friend
    if advantage > 0:
        return Crowd.FRIENDS.value, friend
    return Crowd.ENEMIES.value, friend


@inlined
def _sign(number: int) -> int:
    if number > 0:
        return 1
    if number < 0:
        return -1
    return 0


@routine
def _roll_for_victim(battle: Battle, i: int, j: int) -> int:
    """Whom an Evil model's shot into a melee hits: the target, or a random friend touching it."""
    rules = battle.rule_tables
    ours = battle.sides[battle.models[i].side]
    count_stat_use(battle, i, Stat.EVIL)
    crowd, _ = crowd_around(battle, j)
    victim = j
    if hits_friend(rules, crowd):
        to_skip = random_below(rules.stream, battle.models[j].contacts)
        for k in range(ours.first, ours.last):
            if touching(battle.table, j, k):
                if to_skip == 0:
                    victim = k
                to_skip -= 1
    highest = rules.friend_hit_up_to[crowd]
    log_event(battle, What.FRIENDLY_FIRE_DIE, i, victim, rules.faces, highest)
    return victim


@routine
def fire(battle: Battle, i: int, j: int, act: int, actions: int) -> None:
    """Model i makes a ranged attack on model j: a shot, a spell, a transfix or fire breath."""
    if is_hiding(battle, j):
        count_stat_use(battle, i, Stat.IGNORES_STEALTH)
    if act == Act.TRANSFIX:
        _transfix(battle, i, j, actions)
    else:
        _roll_to_hit(battle, i, j, act, actions)


@inlined
def _transfix(battle: Battle, i: int, j: int, power: int) -> None:
    """Model j rolls a Quality die for each point of power, and is transfixed if any fails."""
    count_stat_use(battle, i, Stat.CASTS if may_cast(battle.models[i]) else Stat.ENTANGLES)
    if quality_test(battle, j, Test.TRANSFIX, 0, power) < power:
        battle.models[j].transfixed = True
        battle.must_replan = True
        log_event(battle, What.TRANSFIXED, j, j, 0, 0)


@inlined
def _roll_to_hit(battle: Battle, i: int, j: int, act: int, actions: int) -> None:
    """Resolve a shot, a spell or fire breath. One that is fired into a melee may hit a friend."""
    me, rules = battle.models[i], battle.rule_tables
    band = range_band(gap(battle.table, i, j), range_of(rules, me, act, actions))
    covered = visibility(battle, i, j) == COVERED
    combat = combat_of(me, act, actions)
    victim = j
    if battle.models[j].contacts > 0:
        victim = _roll_for_victim(battle, i, j)
    aim = 0
    aimed = deadly = False
    if act == Act.SHOOT:
        aim = aim_of(rules, me, band)
        aimed = actions > 1
        deadly = slays(me, battle.models[victim])

    roll_shot(rules, combat, aim, battle.models[victim], band, covered, aimed)
    result = hit_result(rules, battle.models[victim], deadly)
    log_scores(battle, i, victim)
    if _try_reroll(battle, victim, rules.defence, result):
        result = hit_result(rules, battle.models[victim], deadly)
        log_scores(battle, i, victim)

    _count_slaying(battle, i, victim, result)
    _count_ranged_rules(battle, i, victim, act, aim)
    if act == Act.BREATHE:  # the potion is used up
        me.stats[Stat.BREATH.value] = 0
        me.mouth = NOBODY
    if rules.attack.total > rules.defence.total:
        dx, dy, _ = toward(battle.table, i, victim)
        apply_result(battle, victim, result, dx, dy, i)
    else:  # a plain miss, which must not count as a use of armour
        log_event(battle, What.SUFFERS, victim, victim, result, 0)
    if result != Result.NONE and act == Act.SHOOT:
        try_poison(battle, i, victim)


@inlined
def _count_ranged_rules(battle: Battle, i: int, victim: int, act: int, aim: int) -> None:
    """Count in the ledger the special rules that took part in model i's ranged attack."""
    if aim != 0:
        count_stat_use(battle, i, Stat.AIM)
        count_stat_use(battle, i, Stat.STEADY_AIM)
    count_stat_use(battle, victim, Stat.EXPOSURE)
    count_stat_use(battle, victim, Stat.COMBAT)
    if act == Act.BREATHE:
        count_stat_use(battle, i, Stat.BREATH)
    elif act == Act.SHOOT:
        count_stat_use(battle, i, Stat.SHOOTS)
    else:
        count_stat_use(battle, i, Stat.CASTS)
