"""Blows, shots and spells. Model i attacks, and model j is its target."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import below
from analyzer.games.blades.battle.ledger import count_stat_use
from analyzer.games.blades.battle.log import Test, What, log_event, log_scores
from analyzer.games.blades.battle.rules.ground import (
    COVERED,
    HIDDEN,
    MOST_BANDS,
    band_of,
    is_hiding,
    quality_test,
    touching,
    visibility,
    weapon_range,
)
from analyzer.games.blades.battle.rules.referee import Model, Referee, has, stat
from analyzer.games.blades.battle.rules.rolls import melee_roll, shot_roll
from analyzer.games.blades.battle.rules.special_rules import hits_friend
from analyzer.games.blades.battle.rules.wounds import apply_result, try_poison
from analyzer.games.blades.battle.state import Act, Battle
from analyzer.games.blades.data.vocabulary import Crowd, Result, Stat
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap, toward


@routine
def strike(battle: Battle, i: int, j: int, power_blow: bool) -> None:
    """One blow in melee, which either model may lose."""
    referee = battle.referee
    result = abs(melee_roll(referee, battle.models[i], battle.models[j], power_blow))
    log_scores(battle, i, j)
    for fighter, score in ((i, referee.attack), (j, referee.defence)):
        count_stat_use(battle, fighter, Stat.MELEE)
        if score.size != 0:
            count_stat_use(battle, fighter, Stat.SIZE)
        # A potion of might lasts for one roll.
        model = battle.models[fighter]
        model.stats[Stat.MELEE.value] -= model.might_bonus
        model.might_bonus = 0
    winner, loser = (i, j) if referee.attack.total >= referee.defence.total else (j, i)
    if result == Result.GRUESOME:
        count_stat_use(battle, winner, Stat.SAVAGE)
    dx, dy, _ = toward(battle.table, winner, loser)
    apply_result(battle, loser, result, dx, dy, winner)
    if result != Result.NONE:
        try_poison(battle, winner, loser)


@inlined
def range_of(referee: Referee, me: Model, act: int, actions: int) -> float:
    """One range of a ranged attack, in cm."""
    if act == Act.SHOOT:
        return weapon_range(referee, me)
    if act == Act.BREATHE:
        return referee.breath_range
    return referee.spell_ranges[actions - 1]


@inlined
def bands_of(referee: Referee, act: int) -> int:
    """How many times its range a ranged attack carries."""
    if act == Act.TRANSFIX:
        return referee.transfix_ranges
    return 1 if act == Act.BREATHE else MOST_BANDS


@inlined
def combat_of(me: Model, act: int, actions: int) -> int:
    """The Combat of a ranged attack. A spell's is the actions spent on it."""
    if act == Act.SHOOT:
        return stat(me, Stat.COMBAT)
    return stat(me, Stat.BREATH) if act == Act.BREATHE else actions


@inlined
def may_target(referee: Referee, me: Model, foe: Model, act: int) -> bool:
    """Whether any melee that the foe is in allows this ranged attack."""
    if foe.contacts == 0:
        return True
    return referee.transfix_into_melee if act == Act.TRANSFIX else has(me, Stat.EVIL)


@routine
def may_fire(battle: Battle, i: int, j: int, act: int, actions: int) -> bool:
    """Whether range, melees and sight allow this ranged attack."""
    me, referee = battle.models[i], battle.referee
    band = band_of(gap(battle.table, i, j), range_of(referee, me, act, actions))
    if me.contacts > 0 or band >= bands_of(referee, act):
        return False
    return may_target(referee, me, battle.models[j], act) and visibility(battle, i, j) != HIDDEN


@routine
def crowd_around(battle: Battle, j: int) -> tuple[int, int]:
    """The `Crowd` of the target's melee, as the shooter sees it, and one of its friends there.

    Being more counts one point, and having the biggest model counts another.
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
            our_size = size if friend == NOBODY else max(our_size, size)
            enemies = max(enemies, battle.models[k].contacts)
            friend = k
    more = int(foe.contacts > enemies) - int(foe.contacts < enemies)
    bigger = int(our_size > foe_size) - int(our_size < foe_size)
    if more + bigger == 0:
        return Crowd.EVEN.value, friend
    if more + bigger > 0:
        return Crowd.FRIENDS.value, friend
    return Crowd.ENEMIES.value, friend


@routine
def _roll_for_victim(battle: Battle, i: int, j: int) -> int:
    """Whom an Evil model's shot into a melee hits: the target, or a random friend touching it."""
    referee = battle.referee
    ours = battle.sides[battle.models[i].side]
    count_stat_use(battle, i, Stat.EVIL)
    crowd, _ = crowd_around(battle, j)
    victim = j
    if hits_friend(referee, crowd):
        to_skip = below(referee.stream, battle.models[j].contacts)
        for k in range(ours.first, ours.last):
            if touching(battle.table, j, k):
                if to_skip == 0:
                    victim = k
                to_skip -= 1
    highest = referee.friend_hit_up_to[crowd]
    log_event(battle, What.FRIENDLY_FIRE_DIE, i, victim, referee.faces, highest)
    return victim


@routine
def fire(battle: Battle, i: int, j: int, act: int, actions: int) -> None:
    """A shot, a spell of either kind, or fire breath."""
    me, referee = battle.models[i], battle.referee
    if is_hiding(battle, j):
        count_stat_use(battle, i, Stat.IGNORES_STEALTH)
    if act == Act.TRANSFIX:
        count_stat_use(battle, i, Stat.CASTS)
        if quality_test(battle, j, Test.TRANSFIX, 0, actions) < actions:
            battle.models[j].transfixed = True
            battle.must_replan = True
            log_event(battle, What.TRANSFIXED, j, j, 0, 0)
        return
    band = band_of(gap(battle.table, i, j), range_of(referee, me, act, actions))
    covered = visibility(battle, i, j) == COVERED
    combat = combat_of(me, act, actions)
    victim = _roll_for_victim(battle, i, j) if battle.models[j].contacts > 0 else j
    aimed = act == Act.SHOOT and actions > 1
    result = shot_roll(referee, combat, battle.models[victim], band, covered, aimed)
    log_scores(battle, i, victim)
    count_stat_use(battle, victim, Stat.EXPOSURE)
    count_stat_use(battle, victim, Stat.COMBAT)
    if act == Act.BREATHE:
        count_stat_use(battle, i, Stat.BREATH)
        me.stats[Stat.BREATH.value] = 0
        me.mouth = NOBODY
    else:
        count_stat_use(battle, i, Stat.SHOOTS if act == Act.SHOOT else Stat.CASTS)
    if referee.attack.total > referee.defence.total:
        dx, dy, _ = toward(battle.table, i, victim)
        apply_result(battle, victim, result, dx, dy, i)
    else:  # a plain miss, which must not count as a use of armour
        log_event(battle, What.SUFFERS, victim, victim, result, 0)
    if result != Result.NONE and act == Act.SHOOT:
        try_poison(battle, i, victim)
