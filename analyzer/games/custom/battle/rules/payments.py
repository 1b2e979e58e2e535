"""Limited uses, spending, and a player's yes. In this file, `p` is the index of a `Payment`.

One payment covers a whole moment: a unit's strike, an action, or a response to an event.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_event
from analyzer.games.custom.battle.rules.counters import set_counter, set_pool
from analyzer.games.custom.battle.rules.frame import MOST_ALLOWANCES
from analyzer.games.custom.battle.rules.program import Payment, Spend
from analyzer.games.custom.battle.state import Battle, PaymentState
from analyzer.games.custom.data.vocabulary import Period
from analyzer.skirmish.records import NOBODY

UNLIMITED = 2**40  # uses


@inlined
def next_moment(battle: Battle) -> None:
    battle.position.progress.moment += 1


@routine
def state_of(battle: Battle, i: int, p: int) -> PaymentState:
    """Return unit i's record of one of its payments."""
    first = battle.position.units[i].payments.first
    n = 0
    while battle.program.payment_lists[first + n] != p:
        n += 1
    return battle.purses[i].states[n]


@inlined
def _period_now(battle: Battle, payment: Payment) -> int:
    """Return a number that changes whenever a payment's uses come back."""
    progress = battle.position.progress
    if payment.per == Period.ROUND:
        return progress.round
    if payment.per == Period.TURN:
        return 2 * progress.round + progress.turn
    if payment.per == Period.ATTACK:
        return progress.strikes
    return 0


@routine
def uses_left(battle: Battle, i: int, p: int) -> int:
    payment = battle.program.payments[p]
    if payment.uses == 0:
        return UNLIMITED
    state = state_of(battle, i, p)
    if state.period != _period_now(battle, payment):
        return payment.uses
    return payment.uses - state.used


@inlined
def stock_for(battle: Battle, i: int, spend: Spend) -> int:
    """Return what unit i has in the pool or counter that something is spent from."""
    unit = battle.position.units[i]
    if spend.is_pool:
        return battle.position.sides[unit.side].pools[spend.index]
    return unit.counters[spend.index]


@routine
def times_affordable(battle: Battle, i: int, p: int) -> int:
    """Return how often unit i could pay now. With -1 for no payment, there is no limit."""
    if p == NOBODY:
        return UNLIMITED
    times = uses_left(battle, i, p)
    spends = battle.program.payments[p].spends
    for n in range(spends.first, spends.last):
        spend = battle.program.spends[n]
        times = min(times, stock_for(battle, i, spend) // spend.amount)
    return times


@routine
def pay(battle: Battle, i: int, p: int, uses: int) -> None:
    """Take so many of unit i's uses, and what the payment spends, unless the moment is paid for."""
    payment, state = battle.program.payments[p], state_of(battle, i, p)
    is_paid = state.paid_in == battle.position.progress.moment
    if is_paid and not payment.is_for_each_roll:
        return
    state.paid_in = battle.position.progress.moment
    if state.period != _period_now(battle, payment):
        state.period, state.used = _period_now(battle, payment), 0
    state.used += uses
    log_event(battle, What.PAYS, i, NOBODY, p, payment.uses - state.used, 0)
    if is_paid:
        return
    for n in range(payment.spends.first, payment.spends.last):
        spend = battle.program.spends[n]
        left = stock_for(battle, i, spend) - spend.amount
        if spend.is_pool:
            set_pool(battle, battle.position.units[i].side, spend.index, left)
        else:
            set_counter(battle, i, spend.index, left)


@routine
def may_use(battle: Battle, i: int, p: int) -> bool:
    """Return whether an effect of unit i is paid for at this moment, or can be and is wanted.

    An option that nobody has been asked about is left in `scratch.open_payment`.
    """
    state, moment = state_of(battle, i, p), battle.position.progress.moment
    if state.paid_in == moment:
        return True
    if not battle.rules.has_payments or times_affordable(battle, i, p) == 0:
        return False
    if not battle.program.payments[p].is_optional or state.accepted_in == moment:
        return True
    if state.asked_in != moment and battle.scratch.open_owner == NOBODY:
        battle.scratch.open_owner, battle.scratch.open_payment = i, p
    return False


@inlined
def answer_option(battle: Battle, i: int, p: int, accepts: bool) -> None:
    """Note whether unit i's player wants an optional effect at this moment."""
    state, moment = state_of(battle, i, p), battle.position.progress.moment
    state.asked_in = moment
    state.accepted_in = moment if accepts else NOBODY


@routine
def allowance_for(battle: Battle, i: int, p: int) -> int:
    """Return the frame's allowance for unit i's changes with this payment, or -1 if it has none."""
    frame = battle.frame
    for n in range(frame.allowance_count):
        if frame.allowances[n].owner == i and frame.allowances[n].payment == p:
            return n
    if frame.allowance_count == MOST_ALLOWANCES or _is_promised_elsewhere(battle, i, p):
        return NOBODY
    if not may_use(battle, i, p):
        return NOBODY
    allowance = frame.allowances[frame.allowance_count]
    allowance.owner, allowance.payment = i, p
    allowance.is_for_each_roll = battle.program.payments[p].is_for_each_roll
    allowance.left = uses_left(battle, i, p)
    allowance.is_a_shield = allowance.is_left_out = False
    allowance.taken = 0
    allowance.last_pass = NOBODY
    frame.allowance_count += 1
    return frame.allowance_count - 1


@inlined
def _is_promised_elsewhere(battle: Battle, i: int, p: int) -> bool:
    """Return whether the frame's other allowances may need what unit i would spend."""
    program, units = battle.program, battle.position.units
    if state_of(battle, i, p).paid_in == battle.position.progress.moment:
        return False
    spends = program.payments[p].spends
    for n in range(spends.first, spends.last):
        spend = program.spends[n]
        needed = spend.amount
        for k in range(battle.frame.allowance_count):
            other = battle.frame.allowances[k]
            is_shared = other.owner == i
            if spend.is_pool:
                is_shared = units[other.owner].side == units[i].side
            paid_in = state_of(battle, other.owner, other.payment).paid_in
            if is_shared and paid_in != battle.position.progress.moment:
                needed += spent_from(battle, other.payment, spend.is_pool, spend.index)
        if needed > stock_for(battle, i, spend):
            return True
    return False


@routine
def spent_from(battle: Battle, p: int, is_pool: bool, index: int) -> int:
    """Return what a payment takes from one pool or counter."""
    spends = battle.program.payments[p].spends
    for n in range(spends.first, spends.last):
        spend = battle.program.spends[n]
        if spend.is_pool == is_pool and spend.index == index:
            return spend.amount
    return 0


@routine
def pay_for_changes(battle: Battle) -> None:
    """Pay for the changes that have been made since the last call."""
    for n in range(battle.frame.allowance_count):
        allowance = battle.frame.allowances[n]
        if allowance.taken > 0:
            pay(battle, allowance.owner, allowance.payment, allowance.taken)
            allowance.taken = 0
