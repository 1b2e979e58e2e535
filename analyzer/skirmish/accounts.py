"""The ledger as a kernel keeps it. Keeping it changes nothing in a battle.

Throughout, i is the number of a model in the battle.
"""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.skirmish.ledger import POINT, Entry
from analyzer.skirmish.records import NOBODY

MOST_ROSTERS = 3 * limits.ROSTERS  # with room for the variants that an analysis makes up
MOST_USES = 2**18  # weapons, abilities and actions, over all of a ruleset's rosters
ENTRIES = len(Entry)


class Account(Record):
    """Where one model's deeds are counted."""

    side: int
    first_entry: int  # where its roster's figures for its side start in `Accounts.entries`
    is_idle: bool  # it has not yet attacked or used an ability in this activation
    has_acted: bool  # it has attacked or used an ability in this battle


class Accounts(Record):
    """Each model's account, and the counts, which add up over all the battles of one call."""

    models: Annotated[Many[Account], 2 * limits.MODELS_A_SIDE]
    entries: Annotated[Many[int], 2 * MOST_ROSTERS * ENTRIES]  # by roster, side and `Entry`
    uses: Annotated[Many[int], 2 * MOST_USES]  # by the engine's `uses`, and side


@inlined
def open_account(accounts: Accounts, i: int, side: int, roster: int) -> None:
    """Start the account of model i. `roster` is its roster's index in the engine's list."""
    account = accounts.models[i]
    account.side = side
    account.first_entry = (2 * roster + side) * ENTRIES
    account.is_idle = account.has_acted = False


@inlined
def close_account(accounts: Accounts, i: int, survived: bool) -> None:
    """Count model i's fate. Call it once for each model, as a battle ends."""
    account = accounts.models[i]
    _add(accounts, i, Entry.FIELDED, 1)
    if survived:
        _add(accounts, i, Entry.SURVIVED, 1)
    elif not account.has_acted:
        _add(accounts, i, Entry.FELL_IDLE, 1)
    account.has_acted = False  # the same armies may fight again


@inlined
def count_activation(accounts: Accounts, i: int) -> None:
    """Count an activation of model i. It counts as idle until `count_action` is called."""
    _add(accounts, i, Entry.ACTIVATIONS, 1)
    _add(accounts, i, Entry.IDLE, 1)
    accounts.models[i].is_idle = True


@inlined
def count_action(accounts: Accounts, i: int) -> None:
    """Note that model i attacks or uses an ability in its own activation, and not as a reaction."""
    if accounts.models[i].is_idle:
        _add(accounts, i, Entry.IDLE, -1)
        accounts.models[i].is_idle = False
    accounts.models[i].has_acted = True


@inlined
def count_reaction(accounts: Accounts, i: int) -> None:
    """Note that model i attacks, perhaps outside its activation."""
    accounts.models[i].has_acted = True


@inlined
def count_use(accounts: Accounts, i: int, use: int) -> None:
    """Count model i's use of an ability or weapon. `use` is its index in the engine's `uses`."""
    accounts.uses[2 * use + accounts.models[i].side] += 1


@inlined
def count_harm(accounts: Accounts, attacker: int, victim: int, points: float) -> None:
    """Count the points' worth that a victim loses. The attacker may be a friend, or NOBODY."""
    worth = _in_parts(points)
    if attacker != NOBODY and accounts.models[attacker].side != accounts.models[victim].side:
        _add(accounts, attacker, Entry.DEALT, worth)
        _add(accounts, victim, Entry.TAKEN, worth)
        accounts.models[attacker].has_acted = True
    else:
        _add(accounts, victim, Entry.MISHAPS, worth)


@inlined
def count_recovery(accounts: Accounts, i: int, points: float) -> None:
    """Count the points' worth that model i regains by being healed or brought back."""
    _add(accounts, i, Entry.RECOVERED, _in_parts(points))


@inlined
def _in_parts(points: float) -> int:
    """Points, rounded to the whole parts in which the ledger counts them."""
    return int(points * POINT + 0.5)


@inlined
def _add(accounts: Accounts, i: int, entry: Entry, amount: int) -> None:
    accounts.entries[accounts.models[i].first_entry + entry.value] += amount
