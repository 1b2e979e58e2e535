"""Shooting, and the chains of reactions that it sets off."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.log import Action, ShotManner, What, log_action, log_event
from analyzer.games.chain_reaction.battle.rules.aiming import aim_grenade
from analyzer.games.chain_reaction.battle.rules.blasts import explode, throw_grenade
from analyzer.games.chain_reaction.battle.rules.estimates import best_gun
from analyzer.games.chain_reaction.battle.rules.ground import (
    distance_between,
    in_cover,
    sees,
    turn_to,
)
from analyzer.games.chain_reaction.battle.rules.morale import run_or_duck, take_man_down_tests
from analyzer.games.chain_reaction.battle.rules.rule_tables import PASS_COUNTS, d6, rep_test
from analyzer.games.chain_reaction.battle.rules.targeting import (
    can_fire,
    fire_situation,
    in_backblast,
    is_blocked_by_friend,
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
from analyzer.skirmish.accounts import count_action, count_reaction, count_use
from analyzer.skirmish.records import NOBODY

_CANNOT_HIT = 7  # as the face needed, in the log


@routine
def shoot(battle: Battle, i: int, slot: int, j: int) -> None:
    """Fire the gun in a slot of figure i at j, in i's own activation, and play the reactions."""
    count_action(battle.accounts, i)
    _fire(battle, i, slot, j, False)
    _play_replies(battle)


@routine
def in_sight_test(battle: Battle, i: int, j: int) -> None:
    """Take the In Sight test for figure i, which has just seen j, if it can attack j."""
    me, rules = battle.figures[i], battle.rule_tables
    if not (is_free_to_act(me) and is_target(battle.figures[j])):
        return
    if not me.grenade_ready:
        shot, _ = _best_reaction_shot(battle, i, j)
        if shot <= 0:
            return
    me.tested_in_sight = True
    results = rules.sighted_in_open
    if in_cover(battle, i, j):
        results = rules.sighted_in_cover
    reaction = results[rep_test(rules, 2, me.rep)]
    log_event(battle, What.IN_SIGHT, i, j, reaction, 0)
    count_ability(battle, i, Ability.IN_SIGHT_TEST)
    _react(battle, i, j, reaction)
    _play_replies(battle)


@routine
def being_charged_test(battle: Battle, i: int, j: int) -> None:
    """Figure j's charge has reached i, who may run, or fire before they fight."""
    me, rules = battle.figures[i], battle.rule_tables
    if not is_free_to_act(me):
        return
    reaction = rules.being_charged[rep_test(rules, 2, me.rep)]
    log_event(battle, What.BEING_CHARGED, i, j, reaction, 0)
    count_ability(battle, i, Ability.BEING_CHARGED_TEST)
    me.ducked = False
    _react(battle, i, j, reaction)
    _play_replies(battle)


@routine
def _best_reaction_shot(battle: Battle, i: int, j: int) -> tuple[float, int]:
    """The value of the shot at j that figure i would react with, and its slot; or 0 and NOBODY."""
    if battle.figures[i].out_of_ammo or is_blocked_by_friend(battle, i, j):
        return 0.0, NOBODY
    return best_gun(battle, i, j, 0.0)


@routine
def _received_fire_test(battle: Battle, i: int, shooter: int, dice: int) -> None:
    """Take the Received Fire test for figure i, missed by a gun of so many dice."""
    me, rules = battle.figures[i], battle.rule_tables
    if not tests_received_fire(battle, me):
        return
    situation = fire_situation(battle, i, shooter, dice)
    reaction = rules.fired_on[PASS_COUNTS * situation + rep_test(rules, 2, me.rep)]
    log_event(battle, What.RECEIVED_FIRE, i, shooter, reaction, situation)
    count_ability(battle, i, Ability.RECEIVED_FIRE_TEST)
    _react(battle, i, shooter, reaction)


@routine
def _react(battle: Battle, i: int, j: int, reaction: int) -> None:
    """Figure i runs or ducks from j at once. An attack on j waits its turn in `battle.replies`."""
    run_or_duck(battle, i, j, reaction)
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
        shot, slot = _best_reaction_shot(battle, i, j)
        enemy = battle.sides[1 - me.side]
        if me.grenade_ready and aim_grenade(battle, i, enemy.first, enemy.last, False) > shot:
            log_event(battle, What.REPLIES, i, j, 0, 0)
            count_ability(battle, i, Ability.GRENADE_AS_REACTION)
            throw_grenade(battle)
        elif shot > 0:
            log_event(battle, What.REPLIES, i, j, 0, 0)
            _fire(battle, i, slot, j, reply.snap)
    battle.reply_count = 0


@routine
def _fire(battle: Battle, i: int, slot: int, j: int, snap: bool) -> None:
    """Fire one burst of the gun in a slot of figure i, at j and the foes near j.

    The targets share the gun's dice, and each that is missed takes the Received Fire test.
    """
    me, rules, table = battle.figures[i], battle.rule_tables, battle.table
    weapon_id = me.weapons[slot]
    weapon = battle.weapons[weapon_id]
    rep = me.rep
    manner = ShotManner.STEADY.value
    if snap:
        rep += rules.snap
        manner = ShotManner.SNAP.value
    if me.running:
        manner = ShotManner.ON_THE_RUN.value
    me.ducked = False
    turn_to(battle, i, table.x[j], table.y[j])
    log_event(battle, What.FIRES, i, j, weapon_id, manner)
    count_use(battle.accounts, i, me.weapon_use[slot])
    count_reaction(battle.accounts, i)
    targets = _pick_targets(battle, i, slot, j)
    me.uses_left[slot] -= 1
    ones = 0
    for place in range(targets):
        k = battle.scratch[place]
        needed = total_needed(battle, i, k, place + 1)
        hits = 0
        for _ in range(place, weapon.dice, targets):  # the dice are dealt round the targets
            face = d6(rules)
            if face == 1:
                ones += 1
            if rep + face >= needed and not me.running:
                hits += 1
        face_needed = _CANNOT_HIT if me.running else needed - rep
        log_event(battle, What.SHOT, i, k, hits, face_needed)
        if hits == 0:
            _received_fire_test(battle, k, i, weapon.dice)
        elif weapon.radius > 0:
            explode(battle, i, weapon_id, table.x[k], table.y[k], False)
        else:
            for _ in range(hits):
                wound(battle, i, k, weapon_id)
    if ones >= rules.to_hit.empty_on_ones:
        me.out_of_ammo = True
        log_action(battle, i, Action.RUNS_DRY, i)
    if weapon.backblast:
        _apply_backblast(battle, i, j, weapon_id)
    take_man_down_tests(battle)


@inlined
def _apply_backblast(battle: Battle, i: int, j: int, weapon_id: int) -> None:
    """Wound each figure that is in the backblast of figure i's shot at j."""
    count_ability(battle, i, Ability.BACKBLAST)
    for k in range(battle.table.base_count):
        if in_backblast(battle, i, j, k):
            count_ability(battle, i, Ability.BACKBLAST_HIT)
            log_action(battle, k, Action.IN_BACKBLAST, i)
            wound(battle, i, k, weapon_id)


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
        if (
            k == j
            or not is_target(foe)
            or distance_between(battle, j, k) > battle.rule_tables.swath
        ):
            continue
        if weapon.impact[foe.armour] == NO_EFFECT or is_blocked_by_friend(battle, i, k):
            continue
        if can_fire(battle, i, slot, distance_between(battle, i, k)) and sees(battle, i, k):
            battle.scratch[count] = k
            count += 1
    return count
