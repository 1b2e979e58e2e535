"""The battle loop. It can stop before a figure chooses, and go on from there."""

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import branch
from analyzer.games.chain_reaction.battle.log import Deed, What, note, note_deed
from analyzer.games.chain_reaction.battle.rules.blasts import burn_fuses, watch_remotes
from analyzer.games.chain_reaction.battle.rules.close_combat import (
    fall_back,
    fight_melees,
    in_contact,
)
from analyzer.games.chain_reaction.battle.rules.ground import apart
from analyzer.games.chain_reaction.battle.rules.movement import can_go_on, stand_up
from analyzer.games.chain_reaction.battle.rules.orders import carry_out
from analyzer.games.chain_reaction.battle.rules.referee import d6
from analyzer.games.chain_reaction.battle.rules.wounds import check_patient
from analyzer.games.chain_reaction.battle.state import NOBODY, Battle, Life, is_over, lead_of
from analyzer.games.chain_reaction.data.vocabulary import Tactics
from analyzer.games.chain_reaction.tactics.outlook import is_ticking, take_stock
from analyzer.games.chain_reaction.tactics.simple import close_in, stand
from analyzer.games.chain_reaction.tactics.skilled import plan_skilled
from analyzer.table.geometry import SLACK

_ORDER, _FUSES, _MELEES = -1, -2, -3  # the streams of a turn that are no figure's


@routine
def winner_of(battle: Battle) -> int:
    """The side that wins if the battle ends now, or NOBODY."""
    if is_over(battle):
        return 0 if battle.sides[0].fighting else 1 if battle.sides[1].fighting else NOBODY
    lead = lead_of(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@routine
def play_on(battle: Battle) -> bool:
    """Play to the end, or stop and return True when the acting figure is to look ahead."""
    while battle.acting != NOBODY or (battle.turn < battle.setting.turns and not is_over(battle)):
        if battle.acting == NOBODY:
            _open_turn(battle)
        while battle.segments_left > 0 and not is_over(battle):
            if _play_segment(battle):
                return True
            battle.segments_left -= 1
        note_places(battle)
    return False


@routine
def _open_turn(battle: Battle) -> None:
    battle.turn, battle.quiet = battle.turn + 1, battle.quiet + 1
    _seed(battle, 0, _ORDER)
    die_a, die_b = d6(battle.referee), d6(battle.referee)
    # The sides take turns at winning the first roll, which evens out that luck.
    if not battle.begun and (die_a < die_b) != (battle.first == 1):
        die_a, die_b = die_b, die_a
    battle.begun |= die_a != die_b
    battle.sides[0].die, battle.sides[1].die = die_a, die_b
    battle.segments_left = 0 if die_a == die_b else 2
    note(battle, What.TURN, 0, battle.turn, die_a, die_b)
    if die_a == die_b:
        fall_back(battle)
        _end_segment(battle)


@routine
def _play_segment(battle: Battle) -> bool:
    """Or the rest of it. Returns whether it stopped for a figure to look ahead."""
    s = int(battle.sides[0].die < battle.sides[1].die) ^ int(battle.segments_left == 1)
    side = battle.sides[s]
    if battle.acting == NOBODY:
        _open_segment(battle, s)
    else:
        _act(battle, battle.acting)
    for i in range(max(battle.acting + 1, side.first), side.last):
        if battle.figures[i].active and not is_over(battle):
            battle.acting = i
            _seed(battle, s, i - side.first)
            if not _begin_activation(battle, i):
                watch_remotes(battle)
            elif side.style.rollouts > 0:
                return True
            else:
                _act(battle, i)
    battle.acting = NOBODY
    _seed(battle, s, _MELEES)
    fight_melees(battle)
    _end_segment(battle)
    return False


@routine
def _open_segment(battle: Battle, s: int) -> None:
    _seed(battle, s, _FUSES)
    burn_fuses(battle, s)
    count = _activate_groups(battle, s, battle.sides[s].die)
    note(battle, What.SEGMENT, 0, 0, s, count)
    if count and battle.sides[s].tactics == Tactics.SKILLED:
        take_stock(battle, s)


@inlined
def _seed(battle: Battle, side: int, label: int) -> None:
    """Each figure's activation has dice of its own, whatever was rolled before it."""
    battle.referee.stream.state = branch(battle.seed, 512 * (2 * battle.turn + side) + label)


@routine
def _end_segment(battle: Battle) -> None:
    for i in range(battle.table.base_count):
        me = battle.figures[i]
        me.active = me.tested = me.running = False


@routine
def _activate_groups(battle: Battle, s: int, die: int) -> int:
    """Those of high enough Rep, and all who are linked to them. Returns how many."""
    side, count, n = battle.sides[s], 0, 0
    for i in range(side.first, side.last):
        me = battle.figures[i]
        me.active = me.life == Life.FIGHTING and me.rep >= die
        battle.listed[count] = i
        count += me.active
    while n < count < side.fighting:
        for i in range(side.first, side.last):
            me = battle.figures[i]
            if me.life == Life.FIGHTING and not me.active:
                me.active = apart(battle, i, battle.listed[n]) <= battle.referee.group + SLACK
                battle.listed[count] = i
                count += me.active
        n += 1
    return count


@routine
def _begin_activation(battle: Battle, i: int) -> bool:
    """What it has no choice about. Returns whether it may then choose."""
    me = battle.figures[i]
    me.fast = False
    if me.stunned:
        me.stunned = False
        note_deed(battle, i, Deed.RECOVERS, i)
        return False
    patient, me.patient = me.patient, NOBODY
    if me.centre != NOBODY:
        return False
    if patient != NOBODY and not is_ticking(battle, i):
        waiting = battle.figures[patient].life == Life.OUT
        if waiting and not battle.figures[patient].beyond_help and in_contact(battle, i, patient):
            check_patient(battle, i, patient)
            return False
    stand_up(battle, i)
    return can_go_on(battle, i) and not is_over(battle)


@routine
def _act(battle: Battle, i: int) -> None:
    tactics = battle.sides[battle.figures[i].side].tactics
    if tactics == Tactics.CHARGE:
        close_in(battle, i)
    elif tactics == Tactics.STAND:
        stand(battle, i)
    else:
        if not battle.overruled:
            plan_skilled(battle, i)
        battle.overruled = False
        carry_out(battle, i)
    watch_remotes(battle)


@routine
def note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        note(battle, What.STANDS, i, i, battle.figures[i].life, int(battle.figures[i].stunned))
