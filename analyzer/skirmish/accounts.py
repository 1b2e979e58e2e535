"""The kernel's side of the ledger. Keeping it changes nothing in a battle."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, inlined
from analyzer.skirmish.ledger import POINT, Entry
from analyzer.skirmish.records import NOBODY

MOST_ROSTERS = 3 * limits.ROSTERS  # with those that are made up to be measured
MOST_USES = 2**18  # of different things that a ruleset's rosters can use
ENTRIES = len(Entry)


class Account(Record):
    """Where one model's deeds are counted."""

    side: int
    first_entry: int
    is_idle: bool  # so far in its activation
    has_acted: bool  # in this battle


class Accounts(Record):
    models: Annotated[Many[Account], 2 * limits.MODELS_A_SIDE]
    entries: Annotated[Many[int], 2 * MOST_ROSTERS * ENTRIES]  # by roster, side and `Entry`
    uses: Annotated[Many[int], 2 * MOST_USES]  # by the engine's `uses`, and side


@inlined
def open_account(accounts: Accounts, i: int, side: int, roster: int) -> None:
    """Model i belongs to the roster at this place in the engine's list."""
    account = accounts.models[i]
    account.side = side
    account.first_entry = (2 * roster + side) * ENTRIES
    account.is_idle = account.has_acted = False


@inlined
def close_account(accounts: Accounts, i: int, survived: bool) -> None:
    """Once for each model, as a battle ends."""
    _add(accounts, i, Entry.FIELDED, 1)
    _add(accounts, i, Entry.SURVIVED, int(survived))
    _add(accounts, i, Entry.FELL_IDLE, int(not (survived or accounts.models[i].has_acted)))
    accounts.models[i].has_acted = False  # the same armies may fight again


@inlined
def count_activation(accounts: Accounts, i: int) -> None:
    """It counts as idle until `count_action` is called."""
    _add(accounts, i, Entry.ACTIVATIONS, 1)
    _add(accounts, i, Entry.IDLE, 1)
    accounts.models[i].is_idle = True


@inlined
def count_action(accounts: Accounts, i: int) -> None:
    """In its own activation, model i attacks or uses an ability. A reaction does not count."""
    _add(accounts, i, Entry.IDLE, -int(accounts.models[i].is_idle))
    accounts.models[i].is_idle = False
    accounts.models[i].has_acted = True


@inlined
def count_reaction(accounts: Accounts, i: int) -> None:
    """Model i attacks, perhaps outside its activation."""
    accounts.models[i].has_acted = True


@inlined
def count_use(accounts: Accounts, i: int, use: int) -> None:
    """`use` is the place of an ability or weapon in the engine's `uses`."""
    accounts.uses[2 * use + accounts.models[i].side] += 1


@inlined
def count_harm(accounts: Accounts, attacker: int, victim: int, points: float) -> None:
    """The victim loses this much of its worth. The attacker may be a friend, or NOBODY."""
    worth = int(points * POINT + 0.5)
    if attacker != NOBODY and accounts.models[attacker].side != accounts.models[victim].side:
        _add(accounts, attacker, Entry.DEALT, worth)
        _add(accounts, victim, Entry.TAKEN, worth)
        accounts.models[attacker].has_acted = True
    else:
        _add(accounts, victim, Entry.MISHAPS, worth)


@inlined
def count_recovery(accounts: Accounts, i: int, points: float) -> None:
    _add(accounts, i, Entry.RECOVERED, int(points * POINT + 0.5))


@inlined
def _add(accounts: Accounts, i: int, entry: Entry, amount: int) -> None:
    accounts.entries[accounts.models[i].first_entry + entry.value] += amount
