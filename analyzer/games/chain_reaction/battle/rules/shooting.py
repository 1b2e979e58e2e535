"""Shooting, and the chains of reactions that it sets off."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import Deed, What, note, note_deed
from analyzer.games.chain_reaction.battle.rules.blasts import explode, throw
from analyzer.games.chain_reaction.battle.rules.ground import apart, in_cover, sees, turn_to
from analyzer.games.chain_reaction.battle.rules.referee import d6, rep_test
from analyzer.games.chain_reaction.battle.rules.targeting import (
    can_fire,
    in_backblast,
    is_target,
    plight_of,
    tests_received_fire,
    total_needed,
)
from analyzer.games.chain_reaction.battle.rules.wounds import drop_out, wound
from analyzer.games.chain_reaction.battle.state import (
    MOST_REPLIES,
    NOBODY,
    Battle,
    Life,
    is_free_to_act,
)
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Reaction, Use
from analyzer.games.chain_reaction.tactics.throws import plan_throw
from analyzer.games.chain_reaction.tactics.worth import best_gun


@routine
def shoot(battle: Battle, i: int, arm: int, j: int) -> None:
    _burst(battle, i, arm, j, False)
    _play_replies(battle)


@routine
def in_sight_test(battle: Battle, i: int, j: int) -> None:
    """Figure i has just seen j. One with nothing to attack it with does not test."""
    me, referee = battle.figures[i], battle.referee
    if not (is_free_to_act(me) and is_target(battle.figures[j])):
        return
    if not me.readied and (me.empty or best_gun(battle, i, j, 0.0)[0] <= 0):
        return
    me.tested = True
    results = referee.sighted_in_cover if in_cover(battle, i, j) else referee.sighted_in_open
    reaction = results[rep_test(referee, 2, me.rep)]
    note(battle, What.IN_SIGHT, i, j, reaction, 0)
    battle.uses[Use.IN_SIGHT_TEST.value] += 1
    _react(battle, i, j, reaction)
    _play_replies(battle)


@routine
def _received_fire_test(battle: Battle, i: int, shooter: int, dice: int) -> None:
    me, referee = battle.figures[i], battle.referee
    if not tests_received_fire(battle, me):
        return
    plight = plight_of(battle, i, shooter, dice)
    reaction = referee.fired_on[3 * plight + rep_test(referee, 2, me.rep)]
    note(battle, What.RECEIVED_FIRE, i, shooter, reaction, plight)
    battle.uses[Use.RECEIVED_FIRE_TEST.value] += 1
    _react(battle, i, shooter, reaction)


@routine
def _react(battle: Battle, i: int, j: int, reaction: int) -> None:
    me = battle.figures[i]
    if reaction == Reaction.RUN:
        note_deed(battle, i, Deed.FLEES, i)
        drop_out(battle, i, Life.FLED.value)
    elif reaction == Reaction.DUCK:
        cover = in_cover(battle, i, j)
        me.ducked |= cover
        me.prone |= not cover
        note_deed(battle, i, Deed.DUCKS_BACK if cover else Deed.GOES_PRONE, i)
    elif reaction != Reaction.NOTHING and battle.reply_count < MOST_REPLIES:
        reply = battle.replies[battle.reply_count]
        reply.who, reply.whom, reply.snap = i, j, reaction == Reaction.SNAP
        battle.reply_count += 1


@routine
def _play_replies(battle: Battle) -> None:
    """In the order that they were earned. Each may earn more."""
    n = 0
    while n < battle.reply_count:
        i, j, snap = battle.replies[n].who, battle.replies[n].whom, battle.replies[n].snap
        me, n = battle.figures[i], n + 1
        if not (is_free_to_act(me) and is_target(battle.figures[j]) and sees(battle, i, j)):
            continue
        value, arm = (0.0, NOBODY) if me.empty else best_gun(battle, i, j, 0.0)
        if me.readied and plan_throw(battle, i, False) > value:
            battle.uses[Use.GRENADE_AS_REACTION.value] += 1
            throw(battle)
        elif value > 0:
            _burst(battle, i, arm, j, snap)
    battle.reply_count = 0


@routine
def _burst(battle: Battle, i: int, arm: int, j: int, snap: bool) -> None:
    me, referee, table = battle.figures[i], battle.referee, battle.table
    w = me.arms[arm]
    weapon, rep = battle.weapons[w], me.rep + referee.snap * snap
    me.ducked = False
    turn_to(battle, i, table.x[j], table.y[j])
    note(battle, What.FIRES, i, j, w, 2 if me.running else int(snap))
    targets, ones = _pick_targets(battle, i, arm, j), 0
    me.left[arm] -= 1
    for place in range(targets):
        k, hits = battle.listed[place], 0
        needed = total_needed(battle, i, k, place + 1)
        for _ in range(place, weapon.dice, targets):
            face = d6(referee)
            ones += face == 1
            hits += rep + face >= needed and not me.running
        note(battle, What.SHOT, i, k, hits, 7 if me.running else needed - rep)
        if hits == 0:
            _received_fire_test(battle, k, i, weapon.dice)
        elif weapon.radius > 0:
            explode(battle, i, w, table.x[k], table.y[k], False)
        else:
            for _ in range(hits):
                wound(battle, k, w)
    if ones >= referee.to_hit.empty_on_ones:
        me.empty = True
        note_deed(battle, i, Deed.RUNS_DRY, i)
    battle.uses[Use.BACKBLAST.value] += weapon.backblast
    for k in range(table.base_count if weapon.backblast else 0):
        if in_backblast(battle, i, j, k):
            battle.uses[Use.BACKBLAST_HIT.value] += 1
            note_deed(battle, k, Deed.IN_BACKBLAST, i)
            wound(battle, k, w)


@routine
def _pick_targets(battle: Battle, i: int, arm: int, j: int) -> int:
    """A burst of three dice or more takes in a second target that is near the first."""
    weapon, enemy = (
        battle.weapons[battle.figures[i].arms[arm]],
        battle.sides[battle.figures[j].side],
    )
    battle.listed[0], count = j, 1
    for k in range(enemy.first, enemy.last):
        foe = battle.figures[k]
        if 2 * count >= weapon.dice:
            break
        if k != j and is_target(foe) and apart(battle, j, k) <= battle.referee.swath:
            if weapon.impact[foe.armour] != NO_EFFECT and can_fire(
                battle, i, arm, apart(battle, i, k)
            ):
                if sees(battle, i, k):
                    battle.listed[count] = k
                    count += 1
    return count
