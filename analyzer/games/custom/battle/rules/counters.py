"""A unit's counters and a side's pools: changing them, and clearing those whose time is up."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_at, log_event
from analyzer.games.custom.battle.state import Battle, has_bit
from analyzer.games.custom.data.vocabulary import Lasts
from analyzer.skirmish.records import NOBODY


@inlined
def bounded_counter(battle: Battle, counter: int, value: int) -> int:
    return min(max(value, 0), battle.rules.counters[counter].most)


@routine
def set_counter(battle: Battle, i: int, counter: int, value: int) -> None:
    """Set one of unit i's counters, within its bounds, and log any change."""
    counters = battle.position.units[i].counters
    value = bounded_counter(battle, counter, value)
    if value != counters[counter]:
        counters[counter] = value
        log_event(battle, What.COUNTER, i, NOBODY, counter, value, 0)


@inlined
def renew_counter(battle: Battle, i: int, counter: int) -> None:
    """Start the time of one of unit i's counters anew, as it is given again."""
    unit = battle.position.units[i]
    unit.renewed |= 1 << counter
    unit.last_rounds[counter] = _last_round_from_now(battle, counter)


@inlined
def _last_round_from_now(battle: Battle, counter: int) -> int:
    return max(battle.position.progress.round, 1) + battle.rules.counters[counter].rounds - 1


@inlined
def would_last_longer(battle: Battle, i: int, counter: int) -> bool:
    """Return whether one of unit i's counters would be cleared later, if it were given again."""
    if battle.rules.counters[counter].lasts != Lasts.ROUNDS:
        return False
    return battle.position.units[i].last_rounds[counter] < _last_round_from_now(battle, counter)


@inlined
def add_to_counter(battle: Battle, i: int, counter: int, amount: int) -> None:
    if amount > 0:
        renew_counter(battle, i, counter)
    set_counter(battle, i, counter, battle.position.units[i].counters[counter] + amount)


@routine
def clear_expired(battle: Battle, i: int, lasts: int) -> None:
    """Clear unit i's counters of one kind of `Lasts`, as the time for that kind comes."""
    unit = battle.position.units[i]
    for n in range(battle.rules.counter_count):
        if battle.rules.counters[n].lasts == lasts:
            if lasts != Lasts.ROUNDS or unit.last_rounds[n] <= battle.position.progress.round:
                _clear(battle, i, n)


@inlined
def use_up(battle: Battle, i: int, counters: int) -> None:
    """Clear these counters of unit i, given as bits, but for any that have just been renewed."""
    if counters == 0:
        return
    for n in range(battle.rules.counter_count):
        if has_bit(counters & ~battle.position.units[i].renewed, n):
            _clear(battle, i, n)


@routine
def _clear(battle: Battle, i: int, counter: int) -> None:
    counters = battle.position.units[i].counters
    if counters[counter] != 0:
        counters[counter] = 0
        log_event(battle, What.COUNTER, i, NOBODY, counter, 0, 1)


@inlined
def bounded_pool(battle: Battle, pool: int, value: int) -> int:
    return min(max(value, 0), battle.rules.pools[pool].most)


@routine
def set_pool(battle: Battle, s: int, pool: int, value: int) -> None:
    """Set one of side s's pools, within its bounds, and log any change."""
    pools = battle.position.sides[s].pools
    value = bounded_pool(battle, pool, value)
    change = value - pools[pool]
    pools[pool] = value
    if change != 0 and battle.log.is_on:
        log_at(battle, What.POOL.value, s, NOBODY, 0.0, 0.0, pool, value, change)
