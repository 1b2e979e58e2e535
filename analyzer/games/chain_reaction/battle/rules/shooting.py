"""Shooting, and the chains of reactions that it sets off."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Action, What, log_action, log_event
from analyzer.games.chain_reaction.battle.rules.blasts import explode, throw_grenade
from analyzer.games.chain_reaction.battle.rules.ground import (
    distance_between,
    in_cover,
    sees,
    turn_to,
)
from analyzer.games.chain_reaction.battle.rules.nerve import give_way, take_man_down_tests
from analyzer.games.chain_reaction.battle.rules.referee import d6, rep_test
from analyzer.games.chain_reaction.battle.rules.targeting import (
    can_fire,
    fire_situation,
    in_backblast,
    is_masked,
    is_target,
    tests_received_fire,
    total_needed,
)
from analyzer.games.chain_reaction.battle.rules.wounds import wound
from analyzer.games.chain_reaction.battle.state import (
    MOST_REPLIES,
    Battle,
    count_ability,
    is_free_to_act,
)
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Ability, Reaction
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import best_gun
from analyzer.skirmish.accounts import count_action, count_reaction, count_use
from analyzer.skirmish.records import NOBODY

_CANNOT_HIT = 7  # as the face needed, in the log


@routine
def shoot(battle: Battle, i: int, slot: int, j: int) -> None:
    """In its own activation, i fires a gun at j. Then all the reactions are played out."""
    count_action(battle.accounts, i)
    _fire(battle, i, slot, j, False)
    _play_replies(battle)


@routine
def in_sight_test(battle: Battle, i: int, j: int) -> None:
    """Figure i has just seen j. One with nothing to attack it with does not test."""
    me, referee = battle.figures[i], battle.referee
    if not (is_free_to_act(me) and is_target(battle.figures[j])):
        return
    if not me.grenade_ready and _shot_at(battle, i, j)[0] <= 0:
        return
    me.tested_in_sight = True
    results = referee.sighted_in_cover if in_cover(battle, i, j) else referee.sighted_in_open
    reaction = results[rep_test(referee, 2, me.rep)]
    log_event(battle, What.IN_SIGHT, i, j, reaction, 0)
    count_ability(battle, i, Ability.IN_SIGHT_TEST)
    _react(battle, i, j, reaction)
    _play_replies(battle)


@routine
def being_charged_test(battle: Battle, i: int, j: int) -> None:
    """Figure j's charge has reached i, who may run, or fire before they fight."""
    me, referee = battle.figures[i], battle.referee
    if not is_free_to_act(me):
        return
    reaction = referee.being_charged[rep_test(referee, 2, me.rep)]
    log_event(battle, What.BEING_CHARGED, i, j, reaction, 0)
    count_ability(battle, i, Ability.BEING_CHARGED_TEST)
    me.ducked = False
    _react(battle, i, j, reaction)
    _play_replies(battle)


@routine
def _shot_at(battle: Battle, i: int, j: int) -> tuple[float, int]:
    """As `best_gun`, for a reaction."""
    if battle.figures[i].out_of_ammo or is_masked(battle, i, j):
        return 0.0, NOBODY
    return best_gun(battle, i, j, 0.0)


@routine
def _received_fire_test(battle: Battle, i: int, shooter: int, dice: int) -> None:
    """Figure i has been missed by a gun of so many dice."""
    me, referee = battle.figures[i], battle.referee
    if not tests_received_fire(battle, me):
        return
    situation = fire_situation(battle, i, shooter, dice)
    reaction = referee.fired_on[3 * situation + rep_test(referee, 2, me.rep)]
    log_event(battle, What.RECEIVED_FIRE, i, shooter, reaction, situation)
    count_ability(battle, i, Ability.RECEIVED_FIRE_TEST)
    _react(battle, i, shooter, reaction)


@routine
def _react(battle: Battle, i: int, j: int, reaction: int) -> None:
    """Figure i runs or ducks from j at once. An attack on j waits its turn in `battle.replies`."""
    give_way(battle, i, j, reaction)
    attacks = reaction == Reaction.FIRE or reaction == Reaction.SNAP
    if attacks and battle.reply_count < MOST_REPLIES:
        reply = battle.replies[battle.reply_count]
        reply.who, reply.whom = i, j
        reply.snap = reaction == Reaction.SNAP
        battle.reply_count += 1


@routine
def _play_replies(battle: Battle) -> None:
    """Make the attacks that reactions have earned, in that order. Each may earn more."""
    n = 0
    while n < battle.reply_count:
        reply = battle.replies[n]
        n += 1
        i, j = reply.who, reply.whom
        me = battle.figures[i]
        if not (is_free_to_act(me) and is_target(battle.figures[j]) and sees(battle, i, j)):
            continue
        shot, slot = _shot_at(battle, i, j)
        if me.grenade_ready and plan_throw(battle, i, False) > shot:
            log_event(battle, What.REPLIES, i, j, 0, 0)
            count_ability(battle, i, Ability.GRENADE_AS_REACTION)
            throw_grenade(battle)
        elif shot > 0:
            log_event(battle, What.REPLIES, i, j, 0, 0)
            _fire(battle, i, slot, j, reply.snap)
    battle.reply_count = 0


@routine
def _fire(battle: Battle, i: int, slot: int, j: int, snap: bool) -> None:
    """One burst at j and those near it, who share its dice. Whoever is missed tests for it."""
    me, referee, table = battle.figures[i], battle.referee, battle.table
    w = me.weapons[slot]
    weapon = battle.weapons[w]
    rep = me.rep + referee.snap if snap else me.rep
    me.ducked = False
    turn_to(battle, i, table.x[j], table.y[j])
    log_event(battle, What.FIRES, i, j, w, 2 if me.running else int(snap))
    count_use(battle.accounts, i, me.weapon_use[slot])
    count_reaction(battle.accounts, i)
    targets = _pick_targets(battle, i, slot, j)
    me.uses_left[slot] -= 1
    ones = 0
    for place in range(targets):
        k = battle.scratch[place]
        needed = total_needed(battle, i, k, place + 1)
        hits = 0
        for _ in range(place, weapon.dice, targets):
            face = d6(referee)
            if face == 1:
                ones += 1
            if rep + face >= needed and not me.running:
                hits += 1
        log_event(battle, What.SHOT, i, k, hits, _CANNOT_HIT if me.running else needed - rep)
        if hits == 0:
            _received_fire_test(battle, k, i, weapon.dice)
        elif weapon.radius > 0:
            explode(battle, i, w, table.x[k], table.y[k], False)
        else:
            for _ in range(hits):
                wound(battle, i, k, w)
    if ones >= referee.to_hit.empty_on_ones:
        me.out_of_ammo = True
        log_action(battle, i, Action.RUNS_DRY, i)
    if weapon.backblast:
        count_ability(battle, i, Ability.BACKBLAST)
        for k in range(table.base_count):
            if in_backblast(battle, i, j, k):
                count_ability(battle, i, Ability.BACKBLAST_HIT)
                log_action(battle, k, Action.IN_BACKBLAST, i)
                wound(battle, i, k, w)
    take_man_down_tests(battle)


@routine
def _pick_targets(battle: Battle, i: int, slot: int, j: int) -> int:
    """List a burst's targets in `battle.scratch`, j first, and return how many there are.

    It takes in another target near j as long as there are over two dice for each so far.
    """
    weapon = battle.weapons[battle.figures[i].weapons[slot]]
    enemy = battle.sides[battle.figures[j].side]
    battle.scratch[0] = j
    count = 1
    for k in range(enemy.first, enemy.last):
        if 2 * count >= weapon.dice:
            break
        foe = battle.figures[k]
        if k == j or not is_target(foe) or distance_between(battle, j, k) > battle.referee.swath:
            continue
        if weapon.impact[foe.armour] == NO_EFFECT or is_masked(battle, i, k):
            continue
        if can_fire(battle, i, slot, distance_between(battle, i, k)) and sees(battle, i, k):
            battle.scratch[count] = k
            count += 1
    return count
