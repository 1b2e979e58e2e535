"""Melee on the table: charging in, fighting, and retreating."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.battle.log import (
    IMPACT_NOT_SHOWN,
    Action,
    What,
    log_action,
    log_event,
    log_move,
)
from analyzer.games.chain_reaction.battle.rules.doors import open_door
from analyzer.games.chain_reaction.battle.rules.ground import (
    distance_between,
    sees,
    turn_to,
    walled_off,
)
from analyzer.games.chain_reaction.battle.rules.melee_rounds import (
    deal_dice,
    fight_activation,
    melee_score,
    retreats,
)
from analyzer.games.chain_reaction.battle.rules.morale import take_man_down_tests
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, move
from analyzer.games.chain_reaction.battle.rules.routes import (
    plan_route,
    spot_away_from,
    spot_beside,
)
from analyzer.games.chain_reaction.battle.rules.rule_tables import d6, rep_test
from analyzer.games.chain_reaction.battle.rules.shooting import being_charged_test, in_sight_test
from analyzer.games.chain_reaction.battle.rules.wounds import apply_harm, leave_melee
from analyzer.games.chain_reaction.battle.state import Battle, Life, count_ability
from analyzer.games.chain_reaction.data.vocabulary import MOST_OPPONENTS, Ability, Harm
from analyzer.skirmish.accounts import count_action, count_reaction, count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, SLACK


@routine
def can_be_charged(battle: Battle, j: int) -> bool:
    """Whether figure j is fighting, and one more opponent could join a melee against it."""
    foe = battle.figures[j]
    if foe.life != Life.FIGHTING:
        return False
    if foe.melee_centre == NOBODY:
        return True
    fighters = 0
    for k in range(battle.table.base_count):
        if battle.figures[k].melee_centre == foe.melee_centre:
            fighters += 1
    if foe.melee_centre == j:
        return fighters <= MOST_OPPONENTS
    # A melee is always one against one or more, so j must be able to become the lone figure.
    return fighters <= 2


@routine
def in_contact(battle: Battle, i: int, j: int) -> bool:
    """Whether figures i and j are close enough to fight, with no wall between."""
    table = battle.table
    if distance_between(battle, i, j) > battle.rule_tables.contact + SLACK:
        return False
    return not walled_off(battle, table.x[i], table.y[i], table.x[j], table.y[j])


@routine
def charge(battle: Battle, i: int, j: int, fast: bool) -> bool:
    """Figure i tests to charge j, and joins in melee if it gets there. Returns whether it dared."""
    me, rules = battle.figures[i], battle.rule_tables
    dares = rules.charges[rep_test(rules, 2, me.rep)]
    log_event(battle, What.DARES, i, j, dares, 0)
    count_ability(battle, i, Ability.CHARGING_TEST)
    if not dares:
        return False
    me.charging = True
    must_move = not in_contact(battle, i, j)
    if must_move:
        _, x, y = spot_beside(battle, i, j)
        move(battle, i, x, y, 0.0, fast, FAR)
    if can_go_on(battle, i) and in_contact(battle, i, j):
        being_charged_test(battle, j, i)
    me.charging = False
    if can_go_on(battle, i) and can_be_charged(battle, j) and in_contact(battle, i, j):
        me.charged_mounted = me.mounted and must_move
        _join(battle, i, j)
    return True


@routine
def _join(battle: Battle, i: int, j: int) -> None:
    """Put figure i in melee with j, who becomes the lone figure.

    All the fighters get their dice anew, minus those that they have lost in this fight.
    """
    figures, melee, table = battle.figures, battle.melee, battle.table
    if figures[j].melee_centre == NOBODY:
        turn_to(battle, j, table.x[i], table.y[i])
    else:
        figures[figures[j].melee_centre].melee_centre = j
    turn_to(battle, i, table.x[j], table.y[j])
    figures[i].melee_centre = figures[j].melee_centre = j
    figures[j].ducked = False
    _list_fighters(battle, j)
    for n in range(melee.count):
        fighter = melee.fighters[n]
        me = figures[fighter.who]
        impact = fighter.impact_dealt
        if n == 0:  # the lone figure scores its Impact against its first opponent
            impact = melee.fighters[1].impact_taken
        outnumbered = n == 0 and melee.count > 2
        fighter.score = melee_score(
            battle.rule_tables, me.rep, impact, me.charged_mounted, outnumbered, me.prone
        )
    deal_dice(battle.rule_tables, melee)
    for n in range(melee.count):
        me = figures[melee.fighters[n].who]
        me.melee_dice = max(melee.fighters[n].dice - me.lost_dice, 1)
    count_ability(battle, i, Ability.MELEE)


@routine
def _list_fighters(battle: Battle, centre: int) -> None:
    """Fill in `battle.melee` with a lone figure, in place 0, and its opponents."""
    melee = battle.melee
    lone = battle.figures[centre]
    melee.count = 1
    for k in range(battle.table.base_count):
        me = battle.figures[k]
        if me.melee_centre != centre:
            continue
        place = 0
        if k != centre:
            place = melee.count
            melee.count += 1
        fighter = melee.fighters[place]
        fighter.who = k
        fighter.rep = me.rep
        fighter.dice = me.melee_dice
        fighter.impact_dealt = me.melee_impact[lone.armour]
        fighter.impact_taken = lone.melee_impact[me.armour]


@routine
def fight_melees(battle: Battle) -> None:
    """Fight each melee that has an active figure in it.

    This comes at the end of a segment, so that all who charge one figure fight it together.
    """
    melee, figures = battle.melee, battle.figures
    for centre in range(battle.table.base_count):
        if figures[centre].melee_centre != centre:
            continue
        _list_fighters(battle, centre)
        any_active = False
        for n in range(melee.count):
            i = melee.fighters[n].who
            if figures[i].active:
                any_active = True
                count_action(battle.accounts, i)
        if any_active:
            _fight(battle, centre)


@routine
def _fight(battle: Battle, centre: int) -> None:
    """Fight one activation of `battle.melee`, whose lone figure is `centre`.

    In each pair, both figures count as using their weapon once.
    """
    melee, figures = battle.melee, battle.figures
    lone = figures[centre]
    for n in range(1, melee.count):
        i = melee.fighters[n].who
        count_use(battle.accounts, i, figures[i].melee_use[lone.armour])
        count_use(battle.accounts, centre, lone.melee_use[figures[i].armour])
        count_reaction(battle.accounts, i)
        count_reaction(battle.accounts, centre)
        log_event(battle, What.MELEE, i, centre, melee.fighters[n].dice, melee.fighters[0].dice)
    fight_activation(battle.rule_tables, melee)
    for n in range(melee.count - 1, -1, -1):
        fighter = melee.fighters[n]
        i = fighter.who
        figures[i].lost_dice += figures[i].melee_dice - fighter.dice
        figures[i].melee_dice = fighter.dice
        if n > 0:
            log_event(battle, What.ROUND, i, centre, fighter.passes, fighter.lone_passes)
            log_event(battle, What.MELEE_RESULT, i, centre, fighter.ending, int(fighter.won))
    for n in range(melee.count):
        fighter = melee.fighters[n]
        if fighter.harm != Harm.UNAFFECTED:
            attacker, victim = fighter.harmed_by, fighter.who
            battle.rule_tables.faces = fighter.faces
            log_event(battle, What.HARMED, victim, attacker, fighter.harm, IMPACT_NOT_SHOWN)
            apply_harm(battle, attacker, victim, fighter.harm)
    take_man_down_tests(battle)


@routine
def retreat_from_melees(battle: Battle) -> None:
    """On doubles, those with fewer dice retreat, and the foe that each leaves may shoot."""
    melee = battle.melee
    for centre in range(battle.table.base_count):
        if battle.figures[centre].melee_centre != centre:
            continue
        _list_fighters(battle, centre)
        for n in range(melee.count - 1, -1, -1):
            if retreats(melee, n):
                opponent = melee.fighters[1 if n == 0 else 0]
                _retreat(battle, melee.fighters[n].who, opponent.who)
        # Where just one of a pair has retreated, the one that stayed takes an In Sight test.
        for n in range(1, melee.count):
            j = melee.fighters[n].who
            if retreats(melee, n) == retreats(melee, 0) or not sees(battle, j, centre):
                continue
            if retreats(melee, n):
                in_sight_test(battle, centre, j)
            else:
                in_sight_test(battle, j, centre)


@routine
def _retreat(battle: Battle, i: int, j: int) -> None:
    """Figure i moves away from j by a rolled distance, and turns to face it."""
    table = battle.table
    inches = float(battle.rule_tables.melee.retreat - d6(battle.rule_tables))
    log_action(battle, i, Action.RETREATS, j)
    count_ability(battle, i, Ability.RETREAT_FROM_MELEE)
    leave_melee(battle, i)
    x, y = spot_away_from(battle, i, table.x[j], table.y[j], inches, NOBODY)
    plan_route(battle, i, x, y, 0.0, inches)
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        table.x[i], table.y[i] = stop.x, stop.y
        log_move(battle, i, stop.length)
        open_door(battle, i, stop.door)
    turn_to(battle, i, table.x[j], table.y[j])
