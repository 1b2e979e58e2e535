"""Melee on the table: charging in, fighting, and falling back."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import UNTOLD, Deed, What, note, note_deed
from analyzer.games.chain_reaction.battle.rules.ground import (
    apart,
    faces,
    plan_route,
    refuge,
    sees,
    spot_beside,
    turn_to,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.melee import (
    deal_dice,
    fight_activation,
    melee_score,
    retreats,
)
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move
from analyzer.games.chain_reaction.battle.rules.referee import d6
from analyzer.games.chain_reaction.battle.rules.shooting import in_sight_test
from analyzer.games.chain_reaction.battle.rules.wounds import leave_melee, suffer
from analyzer.games.chain_reaction.battle.state import NOBODY, Battle, Life
from analyzer.games.chain_reaction.data.vocabulary import MOST_OPPONENTS, Harm, Use
from analyzer.table.geometry import FAR, SLACK


@routine
def can_be_charged(battle: Battle, j: int) -> bool:
    """A melee is always one against one or more, so not a figure that is one of several."""
    foe = battle.figures[j]
    if foe.life != Life.FIGHTING or foe.centre == NOBODY:
        return foe.life == Life.FIGHTING
    count = 0
    for k in range(battle.table.base_count):
        count += battle.figures[k].centre == foe.centre
    return count <= (MOST_OPPONENTS if foe.centre == j else 2)


@routine
def in_contact(battle: Battle, i: int, j: int) -> bool:
    table = battle.table
    if apart(battle, i, j) > battle.referee.contact + SLACK:
        return False
    return not walled_off(battle, table.x[i], table.y[i], table.x[j], table.y[j])


@routine
def charge(battle: Battle, i: int, j: int, fast: bool) -> None:
    me, table = battle.figures[i], battle.table
    note_deed(battle, i, Deed.CHARGES, j)
    me.charging, moved = True, not in_contact(battle, i, j)
    if moved:
        _, x, y = spot_beside(battle, i, j)
        move(battle, i, x, y, 0.0, fast, FAR)
        near = in_contact(battle, i, j) and not battle.figures[j].tested
        if near and faces(battle, j, table.x[i], table.y[i]) and sees(battle, j, i):
            in_sight_test(battle, j, i)
    me.charging = False
    if can_go_on(battle, i) and can_be_charged(battle, j) and in_contact(battle, i, j):
        me.rode_in = me.mounted and moved
        _join(battle, i, j)


@routine
def _join(battle: Battle, i: int, j: int) -> None:
    """Everyone's dice are worked out anew, less those that they have lost in this fight."""
    figures, melee, table = battle.figures, battle.melee, battle.table
    if figures[j].centre == NOBODY:
        turn_to(battle, j, table.x[i], table.y[i])
    else:
        figures[figures[j].centre].centre = j
    turn_to(battle, i, table.x[j], table.y[j])
    figures[i].centre = figures[j].centre = j
    figures[j].ducked = False
    _gather(battle, j)
    for n in range(melee.count):
        fighter = melee.fighters[n]
        me, impact = figures[fighter.who], fighter.deals if n else melee.fighters[1].takes
        outnumbered = n == 0 and melee.count > 2
        fighter.score = melee_score(
            battle.referee, me.rep, impact, me.rode_in, outnumbered, me.prone
        )
    deal_dice(battle.referee, melee)
    for n in range(melee.count):
        me = figures[melee.fighters[n].who]
        me.dice = max(melee.fighters[n].dice - me.lost, 1)
    battle.uses[Use.MELEE.value] += 1


@routine
def _gather(battle: Battle, centre: int) -> None:
    melee, lone = battle.melee, battle.figures[centre]
    melee.count = 1
    for k in range(battle.table.base_count):
        me = battle.figures[k]
        if me.centre == centre:
            fighter = melee.fighters[0 if k == centre else melee.count]
            fighter.who, fighter.rep, fighter.dice = k, me.rep, me.dice
            fighter.deals, fighter.takes = (
                me.melee_impact[lone.armour],
                lone.melee_impact[me.armour],
            )
            melee.count += k != centre


@routine
def fight_melees(battle: Battle) -> None:
    """At the end of a segment, so that all who charge one figure fight it together."""
    melee, figures = battle.melee, battle.figures
    for centre in range(battle.table.base_count):
        if figures[centre].centre != centre:
            continue
        _gather(battle, centre)
        active = False
        for n in range(melee.count):
            active |= figures[melee.fighters[n].who].active
        if not active:
            continue
        for n in range(1, melee.count):
            other = melee.fighters[n]
            note(battle, What.MELEE, other.who, centre, other.dice, melee.fighters[0].dice)
        fight_activation(battle.referee, melee)
        for n in range(melee.count - 1, -1, -1):
            fighter = melee.fighters[n]
            me = figures[fighter.who]
            me.lost, me.dice = me.lost + me.dice - fighter.dice, fighter.dice
            if n:
                note(battle, What.ROUND, fighter.who, centre, fighter.passes, fighter.against)
                note(battle, What.BOUT, fighter.who, centre, fighter.ending, int(fighter.won))
        for n in range(melee.count):
            fighter = melee.fighters[n]
            if fighter.harm != Harm.UNAFFECTED:
                battle.referee.faces = fighter.faces
                note(battle, What.HARMED, fighter.who, fighter.who, fighter.harm, UNTOLD)
                suffer(battle, fighter.who, fighter.harm)


@routine
def fall_back(battle: Battle) -> None:
    """On doubles, those with fewer dice retreat, and the foe that each leaves may shoot."""
    melee = battle.melee
    for centre in range(battle.table.base_count):
        if battle.figures[centre].centre != centre:
            continue
        _gather(battle, centre)
        for n in range(melee.count - 1, -1, -1):
            if retreats(melee, n):
                _retreat(battle, melee.fighters[n].who, melee.fighters[0 if n else 1].who)
        for n in range(1, melee.count):
            j = melee.fighters[n].who
            if retreats(melee, n) != retreats(melee, 0) and sees(battle, j, centre):
                watcher, runner = (centre, j) if retreats(melee, n) else (j, centre)
                in_sight_test(battle, watcher, runner)


@routine
def _retreat(battle: Battle, i: int, j: int) -> None:
    table, far = battle.table, float(battle.referee.melee.retreat - d6(battle.referee))
    note_deed(battle, i, Deed.RETREATS, j)
    battle.uses[Use.RETREAT_FROM_MELEE.value] += 1
    leave_melee(battle, i)
    x, y = refuge(battle, i, table.x[j], table.y[j], far, NOBODY)
    plan_route(battle, i, x, y, 0.0, far)
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        table.x[i], table.y[i] = stop.x, stop.y
        note(battle, What.STEPS, i, i, round(10 * stop.length), 0)
    turn_to(battle, i, table.x[j], table.y[j])
