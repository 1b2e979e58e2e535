"""Who acts next, and on how many dice.

More dice bring more actions, and risk a turnover that costs all that the later models would have
done. One die risks nothing, so those that roll one go first. The rest go in order of gain for risk,
and each rolls the number of dice that makes the most of the whole turn.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.ground import command, is_swarm_mate, leader_of
from analyzer.games.blades.battle.rules.orders import BREAKING_FREE
from analyzer.games.blades.battle.rules.referee import stat
from analyzer.games.blades.battle.rules.rolls import is_turnover
from analyzer.games.blades.battle.state import Battle, Life
from analyzer.games.blades.data.vocabulary import MOST_DICE, NOBODY, Stat, Tactics
from analyzer.games.blades.tactics import simple
from analyzer.games.blades.tactics.skilled import weigh
from analyzer.games.blades.tactics.state import UNCOUNTED, Slot, Turn
from analyzer.games.blades.tactics.worth import style_of, success_chance, worth_of

_PASSES = 2
_PRESSED = 20.0  # the cm within which an enemy may reach a helpless model


@routine
def next_to_act(battle: Battle) -> tuple[int, int]:
    """A model and its dice, or NOBODY to end the turn."""
    turn, skilled = battle.turn, battle.players[battle.acting].tactics == Tactics.SKILLED
    if battle.stirred:
        battle.stirred, turn.count, turn.next = False, 0, 0
        if skilled:
            _list_gains(battle)
            _arrange(turn)
        else:
            _list_plainly(battle)
    while turn.next < turn.count:
        slot = turn.slots[turn.order[turn.next]]
        turn.next += 1
        if is_waiting(battle, slot.model):
            return slot.model, slot.dice
    return NOBODY, 0


@inlined
def is_waiting(battle: Battle, i: int) -> bool:
    return battle.models[i].life == Life.FIGHTING and not battle.models[i].acted


@routine
def _list_plainly(battle: Battle) -> None:
    """From one flank to the other on two dice each, and the last on three."""
    side, turn = battle.sides[battle.acting], battle.turn
    charges = battle.players[battle.acting].tactics == Tactics.CHARGE
    for i in range(side.first, side.last):
        me = battle.models[i]
        if is_waiting(battle, i):
            me.actions = MOST_DICE
            stuck = me.fallen or me.transfixed
            if charges or stuck or simple.choose(battle, i, False):
                turn.slots[turn.count].model, turn.slots[turn.count].dice = i, 2
                turn.order[turn.count] = turn.count
                turn.count += 1
    if turn.count > 0:
        turn.slots[turn.count - 1].dice = MOST_DICE


@routine
def _list_gains(battle: Battle) -> None:
    side, turn = battle.sides[battle.acting], battle.turn
    for j in range(battle.table.base_count):
        battle.plan.odds[j] = UNCOUNTED
    for i in range(side.first, side.last):
        if not is_waiting(battle, i):
            continue
        me, slot = battle.models[i], turn.slots[turn.count]
        _reckon(battle, i, slot)
        last = turn.slots[max(turn.count - 1, 0)]
        if turn.count > 0 and is_swarm_mate(me, battle.models[last.model]):
            for dice in range(1, MOST_DICE + 1):
                last.gain[dice] += slot.gain[dice]
        elif slot.gain[MOST_DICE] > 0:
            turn.order[turn.count] = turn.count
            turn.count += 1


@routine
def _reckon(battle: Battle, i: int, slot: Slot) -> None:
    me, plan = battle.models[i], battle.plan
    fallen, transfixed = me.fallen, me.transfixed
    owed = int(fallen) + BREAKING_FREE * transfixed
    me.fallen = me.transfixed = False
    weigh(battle, i, MOST_DICE - owed)
    me.fallen, me.transfixed = fallen, transfixed
    relief = style_of(battle).rise * worth_of(battle, me) * (owed > 0)
    relief *= 1.0 if me.foes > 0 else 0.6 if plan.nearest_gap < _PRESSED else 0.2
    needed = stat(me, Stat.QUALITY) - stat(me, Stat.ACTIVATION)
    p = success_chance(needed - command(battle, leader_of(battle, i)))
    slot.model, slot.dice = i, 2
    for dice in range(1, MOST_DICE + 1):
        slot.gain[dice] = slot.risk[dice] = 0.0
        for successes in range(dice + 1):
            chance = 1.0 if successes == 0 or successes == dice else float(dice)
            for n in range(dice):
                chance *= p if n < successes else 1 - p
            slot.risk[dice] += chance * is_turnover(battle.referee, dice, successes)
            if successes >= owed:
                slot.gain[dice] += chance * (relief + plan.options[successes - owed].value)


@routine
def _arrange(turn: Turn) -> None:
    for _ in range(_PASSES):
        _sort(turn)
        reached = 1.0
        for n in range(turn.count):
            slot = turn.slots[turn.order[n]]
            slot.reached = reached
            reached *= 1 - slot.risk[slot.dice]
        later = 0.0  # what the models after this one will gain
        for n in range(turn.count - 1, -1, -1):
            slot, best = turn.slots[turn.order[n]], -1e18
            for dice in range(1, MOST_DICE + 1):
                value = slot.gain[dice] - slot.risk[dice] * later
                if slot.risk[dice] > 0:
                    value *= slot.reached
                if value > best:
                    slot.dice, best = dice, value
            if slot.risk[slot.dice] > 0:
                later += slot.gain[slot.dice] - slot.risk[slot.dice] * later
    _sort(turn)


@routine
def _sort(turn: Turn) -> None:
    for n in range(turn.count):
        moved, at = turn.order[n], n
        slot = turn.slots[moved]
        slot.rank = slot.gain[slot.dice] / max(slot.risk[slot.dice], 1e-9)
        while at > 0 and turn.slots[turn.order[at - 1]].rank < slot.rank:
            turn.order[at] = turn.order[at - 1]
            at -= 1
        turn.order[at] = moved
