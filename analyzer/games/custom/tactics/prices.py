"""What it costs to use up something scarce: the gain that it could have been kept for."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.payments import spent_from, state_of, stock_for, uses_left
from analyzer.games.custom.battle.rules.program import Action
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.games.custom.data.vocabulary import Lasts, Period
from analyzer.games.custom.tactics.forecasts import harm_ahead
from analyzer.games.custom.tactics.horizons import (
    drift_of,
    find_rivals,
    has_turn_ahead,
    set_horizon,
)
from analyzer.games.custom.tactics.measures import style_of, worth_left
from analyzer.skirmish.records import NOBODY

_MOST_ROUNDS = 3  # nothing is kept for longer
_TIRING = 0.85  # what is left of a unit's patience after each round in which it waited in vain
_USES_A_ROUND = 0.7  # that each unit is expected to want from a pool or a store


@inlined
def _rounds_ahead(battle: Battle) -> int:
    return min(battle.outlook.rounds_left - 1, _MOST_ROUNDS)


@inlined
def _scarcity(supply: float, demand: float) -> float:
    """Return from 0 to 1 how surely a later use is lost by making one of `supply` now."""
    return min(max(demand - supply + 1, 0.0) / 2, 1.0)


@routine
def use_price(battle: Battle, i: int, uses: int, best_gain: float) -> float:
    """Return the price of one of unit i's last few uses in a battle, which may gain so much."""
    scarcity = _scarcity(uses, _rounds_ahead(battle))
    if scarcity == 0 or best_gain <= 0 or is_out(battle.position.units[i]):
        return 0.0
    find_rivals(battle, i)
    set_horizon(battle, 0.0, 1.0, 1.0)
    danger = harm_ahead(battle, i) / (worth_left(battle, battle.position.units[i]) + 1e-9)
    return style_of(battle, i).patience * scarcity * max(1 - danger, 0.0) * best_gain


@routine
def price_of_uses(battle: Battle, i: int, p: int) -> float:
    """Return the price of one of unit i's uses of payment p. Those that come back are free."""
    payment, state = battle.program.payments[p], state_of(battle, i, p)
    if payment.uses == 0 or payment.per != Period.BATTLE:
        return 0.0
    best_gain = state.usual_gain * battle.outlook.kill_scale * _TIRING**state.declined
    return use_price(battle, i, uses_left(battle, i, p), best_gain)


@routine
def price_of_spends(battle: Battle, i: int, p: int) -> float:
    """Return the price of all that unit i's payment p takes from pools and counters."""
    spends = battle.program.payments[p].spends
    price = 0.0
    for n in range(spends.first, spends.last):
        spend = battle.program.spends[n]
        stock = stock_for(battle, i, spend)
        price += spend.amount * point_price(battle, i, spend.is_pool, spend.index, stock)
    return price


@routine
def action_price(battle: Battle, i: int, action: Action) -> float:
    price = 0.0
    for p in (action.payment, action.shared_payment):
        if p != NOBODY:
            price += price_of_uses(battle, i, p) + price_of_spends(battle, i, p)
    return price


@inlined
def note_kept(battle: Battle, i: int, p: int) -> None:
    """Note that unit i has kept its payment p, if any, for a better use than it has now."""
    if p == NOBODY:
        return
    state, round = state_of(battle, i, p), battle.position.progress.round
    if state.declined_in != round:
        state.declined += 1
        state.declined_in = round


@routine
def point_price(battle: Battle, i: int, is_pool: bool, index: int, stock: int) -> float:
    """Return the price of the last of `stock` points, in a pool of unit i's side or its counter.

    That is the gain of the best use that would have to go without it.
    """
    side = battle.position.sides[battle.position.units[i].side]
    first, last = side.first, side.last
    if is_pool:
        income, most = float(battle.rules.pools[index].each_round), battle.rules.pools[index].most
    elif battle.rules.counters[index].lasts == Lasts.BATTLE:
        first, last = i, i + 1
        income, most = max(drift_of(battle, i, index), 0.0), battle.rules.counters[index].most
    else:
        return 0.0
    rounds = _rounds_ahead(battle)
    if stock + income > most:  # this point is lost unless it is spent in this round
        rounds = 0
    price = 0.0
    last_gain = 0.0
    for j in range(first, last):
        gain, amount = _bid_of(battle, j, is_pool, index)
        if gain <= price or gain == last_gain:
            continue
        last_gain = gain
        wanted_now = wanted_a_round = 0.0
        for k in range(first, last):
            other_gain, other_amount = _bid_of(battle, k, is_pool, index)
            if other_gain >= gain:
                wanted_a_round += _USES_A_ROUND * other_amount
                if has_turn_ahead(battle, k):
                    wanted_now += other_amount
        # Later income cannot meet what is wanted in this round.
        wanted = wanted_now + rounds * max(wanted_a_round - income, 0.0)
        price = max(price, gain * min(2 * _scarcity(stock / amount, wanted / amount), 1.0))
    return style_of(battle, i).patience * price * battle.outlook.kill_scale


@routine
def _bid_of(battle: Battle, j: int, is_pool: bool, index: int) -> tuple[float, int]:
    """Return the most that unit j usually gains for a point of a stock, and how many it spends."""
    unit = battle.position.units[j]
    best, amount = 0.0, 1
    if is_out(unit):
        return best, amount
    for n in range(unit.payments.last - unit.payments.first):
        p = battle.program.payment_lists[unit.payments.first + n]
        spent = spent_from(battle, p, is_pool, index)
        gain = battle.purses[j].states[n].usual_gain
        if spent > 0 and gain / spent > best and uses_left(battle, j, p) > 0:
            best, amount = gain / spent, spent
    return best, amount
