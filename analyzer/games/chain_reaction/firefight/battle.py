"""The battle loop, and the kernel that plays a list of matchups with it."""

import numpy as np

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.stream import branch
from analyzer.games.chain_reaction.firefight.blasts import burn_fuses, watch_remotes
from analyzer.games.chain_reaction.firefight.brawl import fall_back, fight_melees, in_contact
from analyzer.games.chain_reaction.firefight.ground import apart
from analyzer.games.chain_reaction.firefight.log import Deed, What, note, note_deed
from analyzer.games.chain_reaction.firefight.movement import can_go_on, stand_up
from analyzer.games.chain_reaction.firefight.muster import Array, Catalogue, muster, set_up
from analyzer.games.chain_reaction.firefight.state import NOBODY, Battle, Life, is_over, lead_of
from analyzer.games.chain_reaction.firefight.wounds import check_patient
from analyzer.games.chain_reaction.rules.referee import d6
from analyzer.games.chain_reaction.tactics.outlook import is_ticking, take_stock
from analyzer.games.chain_reaction.tactics.simple import close_in, stand
from analyzer.games.chain_reaction.tactics.skilled import play_well
from analyzer.games.chain_reaction.vocabulary import Tactics
from analyzer.games.tally import Tally
from analyzer.table.geometry import SLACK

_ORDER, _FUSES, _MELEES = -1, -2, -3  # the streams of a turn that are no figure's


@kernel
def play(
    battle: Battle, catalogue: Catalogue, prices: Array, a: Array, b: Array, runs: Array, out: Array
) -> bool:
    """For each row of `runs` (seed, first battle, battles), count results in that row of `out`.

    Side a goes first in even battles. Returns False if an army does not fit the table.
    """
    for m in range(len(runs)):
        for index in range(runs[m, 1], runs[m, 1] + runs[m, 2]):
            battle.seed = branch(np.uint64(runs[m, 0]), index)
            muster(battle, catalogue, a[m], b[m], prices)
            if not set_up(battle):
                return False
            first = index % 2
            winner = _fight(battle, first)
            out[m, Tally.WINS] += winner == 0
            out[m, Tally.LOSSES] += winner == 1
            out[m, Tally.DRAWS] += winner == NOBODY
            out[m, Tally.FIRST_WINS] += winner == first
            out[m, Tally.AT_LIMIT] += not is_over(battle)
            out[m, Tally.TURNS] += battle.turn
    return True


@routine
def _fight(battle: Battle, first: int) -> int:
    """Returns the side that wins, or NOBODY."""
    referee, begun = battle.referee, False
    _note_places(battle)
    while battle.turn < battle.setting.turns and not is_over(battle):
        battle.turn, battle.quiet = battle.turn + 1, battle.quiet + 1
        _seed(battle, 0, _ORDER)
        die_a, die_b = d6(referee), d6(referee)
        # The sides take turns at winning the first roll, which evens out that luck.
        if not begun and (die_a < die_b) != (first == 1):
            die_a, die_b = die_b, die_a
        begun |= die_a != die_b
        battle.acting = NOBODY
        note(battle, What.TURN, 0, battle.turn, die_a, die_b)
        if die_a == die_b:
            fall_back(battle)
            _end_segment(battle)
        for order in range(0 if die_a == die_b else 2):
            side = int(die_a < die_b) ^ order
            battle.foe_is_next = order == 0
            if not is_over(battle):
                _play_segment(battle, side, die_b if side else die_a)
        _note_places(battle)
    if is_over(battle):
        return 0 if battle.sides[0].fighting else 1 if battle.sides[1].fighting else NOBODY
    lead = lead_of(battle, 0)
    return NOBODY if abs(lead) <= battle.setting.draw_margin + 1e-9 else int(lead < 0)


@routine
def _play_segment(battle: Battle, s: int, die: int) -> None:
    side = battle.sides[s]
    _seed(battle, s, _FUSES)
    burn_fuses(battle, s)
    count = _activate_groups(battle, s, die)
    note(battle, What.SEGMENT, 0, 0, s, count)
    if count and side.tactics == Tactics.SKILLED:
        take_stock(battle, s)
    for i in range(side.first, side.last):
        if battle.figures[i].active and not is_over(battle):
            battle.acting = i
            _seed(battle, s, i - side.first)
            _activate(battle, i)
            watch_remotes(battle)
    battle.acting = NOBODY
    _seed(battle, s, _MELEES)
    fight_melees(battle)
    _end_segment(battle)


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
def _activate(battle: Battle, i: int) -> None:
    me = battle.figures[i]
    me.fast = False
    if me.stunned:
        me.stunned = False
        note_deed(battle, i, Deed.RECOVERS, i)
        return
    patient, me.patient = me.patient, NOBODY
    if me.centre != NOBODY:
        return
    if patient != NOBODY and not is_ticking(battle, i):
        waiting = battle.figures[patient].life == Life.OUT
        if waiting and not battle.figures[patient].beyond_help and in_contact(battle, i, patient):
            check_patient(battle, i, patient)
            return
    stand_up(battle, i)
    tactics = battle.sides[me.side].tactics
    if not can_go_on(battle, i) or is_over(battle):
        return
    if tactics == Tactics.SKILLED:
        play_well(battle, i)
    elif tactics == Tactics.CHARGE:
        close_in(battle, i)
    else:
        stand(battle, i)


@routine
def _note_places(battle: Battle) -> None:
    for i in range(battle.table.base_count if battle.logging else 0):
        note(battle, What.STANDS, i, i, battle.figures[i].life, int(battle.figures[i].stunned))
