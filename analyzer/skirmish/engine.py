"""The Python side of a battle kernel: it allocates, calls, and reads back."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from analyzer import limits
from analyzer.compiled import Record, blank
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.skirmish.accounts import ENTRIES, MOST_ROSTERS, MOST_USES
from analyzer.skirmish.learning.state import clear_trace, experience_of
from analyzer.skirmish.ledger import Entry, Ledger
from analyzer.skirmish.matchups import Armies, Counts, Matchups, Numbers, Results, Styles
from analyzer.skirmish.records import Tactics
from analyzer.skirmish.tally import Tally


class Use(NamedTuple):
    """Something whose uses the kernel counts."""

    roster: int  # the index of the roster that has it
    keys: tuple[str, ...]  # what one use counts as in the ledger, such as `weapon:musket`


class Engine(ABC):
    """The base of each game's engine, which plays matchups through that game's kernel.

    The game's battle record needs the fields `accounts` and `log`, and a record for each side.
    With `learned` play it also has a `mind`, and each side's style a `policy`.
    """

    def __init__(
        self,
        layout: type[Record],
        fields: Mapping[str, Any],
        models: Sequence[int],
        uses: Sequence[Use],
    ) -> None:
        """Each new record of `layout` is filled with `fields`. `models` has each roster's size."""
        # An overrun in a record would silently hit the next field.
        if len(models) > MOST_ROSTERS:
            raise InputError(f"past the limit of {MOST_ROSTERS:,} rosters, with those to be tried")
        if len(uses) > MOST_USES:
            raise InputError(f"past the limit of {MOST_USES:,} weapons and abilities in all")
        self._layout = layout
        self._fields = fields
        self._models = np.array(models)
        self._uses = uses
        self._per_thread = threading.local()

    @abstractmethod
    def run(
        self,
        battle: Any,
        sandbox: Any,
        prices: Numbers,
        armies: tuple[Armies, Armies],
        runs: Counts,
        tallies: Counts,
    ) -> bool:
        """Call the game's kernel. Returns False if an army does not fit the table.

        `battle` is the record to fight in, and `sandbox` the one for rollouts. `prices`, `armies`
        and `runs` are as in `Matchups`. The kernel adds to `tallies`, which is as in `Results`.
        """

    def seats(self, battle: Any) -> Any:
        """The two records that hold a side's `tactics` and `style`."""
        return battle["sides"]

    def no_room(self, models: int) -> str:
        """The message for an army that cannot deploy. `models` is the largest army's size."""
        return (
            "an army does not fit on its half of the table; use fewer models, or a bigger table, "
            "such as --set scenario.width=180"
        )

    def new_battle(self) -> Any:
        """Make a battle record that is filled with the game's data."""
        battle = blank(self._layout)
        fill(battle, self._fields)
        return battle

    def seat(self, battle: Any, tactics: Sequence[str], styles: Styles) -> None:
        """Tell each side how to play."""
        for seat, name in zip(self.seats(battle), tactics, strict=True):
            seat["tactics"] = Tactics.__members__.get(name.upper(), Tactics.SKILLED)
            seat["style"] = np.zeros((), seat["style"].dtype)
            fill(seat["style"], styles[name])

    def play(self, matchups: Matchups, logging: bool = False) -> tuple[Results, Any]:
        """Fight the matchups. Returns the results, and the record as the last battle left it."""
        a = np.array(matchups.a, np.int32, order="C")
        b = np.array(matchups.b, np.int32, order="C")
        sizes = np.concatenate((a, b)) @ self._models
        if sizes.min() < 1 or sizes.max() > limits.MODELS_A_SIDE:
            raise InputError(f"an army must have from 1 to {limits.MODELS_A_SIDE} models")
        battle = self._thread_record("battle", matchups.tactics, matchups.styles)
        if self.seats(battle)["style"]["rollouts"].any():
            sandbox = self._thread_record("sandbox", ("skilled", "skilled"), matchups.styles)
        else:
            sandbox = battle  # it will not be used, and a second record can take many megabytes
        battle["log"]["is_on"] = logging
        entries = battle["accounts"]["entries"][: 2 * len(self._models) * ENTRIES]
        uses = battle["accounts"]["uses"][: 2 * len(self._uses)]
        entries[:] = uses[:] = 0
        prices = np.array(matchups.prices, float)
        runs = np.array(matchups.runs, np.int64, order="C")
        tallies = np.zeros((len(runs), len(Tally)), np.int64)
        policies = [matchups.styles[name].get("policy", {}) for name in matchups.tactics]
        explores = any(policy.get("explores") for policy in policies)
        if explores:
            clear_trace(battle["mind"]["trace"])
        if not self.run(battle, sandbox, prices, (a, b), runs, tallies):
            raise InputError(self.no_room(int(sizes.max())))
        experience = experience_of(battle["mind"]["trace"]) if explores else None
        return Results(tallies, self._ledger(entries, uses), experience), battle

    def _thread_record(self, name: str, tactics: Sequence[str], styles: Styles) -> Any:
        """This thread's record of that name, made on first use, and set to play these tactics."""
        if not hasattr(self._per_thread, name):
            setattr(self._per_thread, name, self.new_battle())
        battle = getattr(self._per_thread, name)
        self.seat(battle, tactics, styles)
        return battle

    def _ledger(self, entries: Counts, uses: Counts) -> Ledger:
        """Turn the flat arrays of the kernel's `Accounts` into a ledger."""
        ledger = Ledger()
        keys = [entry.key for entry in Entry]
        for place, count in _nonzero_items(entries):
            roster_and_side, entry = divmod(place, ENTRIES)
            roster, side = divmod(roster_and_side, 2)
            ledger[side, roster, keys[entry]] = count
        for place, count in _nonzero_items(uses):
            use, side = divmod(place, 2)
            for key in self._uses[use].keys:
                ledger[side, self._uses[use].roster, key] += count
        return ledger


def _nonzero_items(counts: Counts) -> list[tuple[int, int]]:
    """The index and value of each count that is not 0."""
    places = np.flatnonzero(counts)
    return list(zip(places.tolist(), counts[places].tolist(), strict=True))
