"""The Python side of the battle kernel: it allocates, calls, and reads back."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer import limits
from analyzer.compiled import blank, dtype_of
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.games.blades.battle.kernel import play
from analyzer.games.blades.battle.packing import profile_of, referee_of, setting_of
from analyzer.games.blades.battle.rules.referee import Model
from analyzer.games.blades.battle.state import MOST_PROFILES, Battle
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import stats_of
from analyzer.games.blades.data.vocabulary import STATS, Tactics
from analyzer.games.blades.tactics.styles import STYLES
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.tally import Tally


class Engine:
    def __init__(self, loaded: Loaded, abilities: Sequence[str]) -> None:
        profiles = loaded.profiles
        if (
            len(profiles) > MOST_PROFILES
        ):  # an overrun in a record would silently hit the next field
            raise InputError(f"past the limit of {MOST_PROFILES} profiles")
        self.profiles = np.zeros(len(profiles), dtype_of(Model))
        # Which of each profile's stats each special rule has a hand in.
        self._gifts = np.zeros((len(abilities), len(profiles), STATS), np.int64)
        for n, profile in enumerate(profiles.values()):
            fill(self.profiles[n], profile_of(loaded, profile, n))
            for name in profile.rules.keys() & set(abilities):
                gives = stats_of(0, 0, [profile.rules[name].gives])
                self._gifts[abilities.index(name), n] = np.array(gives) != 0
        columns = {name: n for n, name in enumerate(profiles)}
        self._members = np.zeros((len(loaded.rosters), len(profiles)))
        for row, roster in enumerate(loaded.rosters):
            for profile, count in loaded.members(roster):
                self._members[row, columns[profile.id]] = count
        self._rows = [n for n, roster in enumerate(loaded.rosters) if roster in profiles]
        self._fields = {"setting": setting_of(loaded), "referee": referee_of(loaded.ruleset)}
        self._per_thread = threading.local()

    def new_battle(self) -> Any:
        battle: Any = blank(Battle)
        fill(battle, self._fields)
        return battle

    def copies(self, armies: Armies) -> Armies:
        """Of each profile, with any warband taken apart."""
        copies = armies @ self._members
        sizes = copies.sum(axis=1)
        if sizes.min() < 1 or sizes.max() > limits.MODELS_A_SIDE:
            raise InputError(f"an army must have from 1 to {limits.MODELS_A_SIDE} models")
        return np.array(copies, np.int32, order="C")

    def play(self, matchups: Matchups, logging: bool = False) -> tuple[Results, Any]:
        """The results, and this thread's battle record as the last battle left it."""
        if not hasattr(self._per_thread, "battle"):
            self._per_thread.battle, self._per_thread.sandbox = self.new_battle(), self.new_battle()
        battle, sandbox = self._per_thread.battle, self._per_thread.sandbox
        _seat(battle, matchups.tactics)
        _seat(sandbox, ("skilled", "skilled"))
        uses = battle["uses"][: len(self.profiles) * STATS]
        uses[:], battle["logging"], battle["fouls"] = 0, logging, 0
        a, b = self.copies(matchups.a), self.copies(matchups.b)
        prices = np.array(matchups.prices, float)[self._rows]
        runs = np.array(matchups.runs, np.int64, order="C")
        tallies = np.zeros((len(runs), len(Tally)), np.int64)
        if not play(battle, sandbox, self.profiles, prices, a, b, runs, tallies):
            raise InputError(
                "an army does not fit on its half of the table; use fewer models or a lower "
                "--budget, or a bigger table, such as --set scenario.width=180"
            )
        return Results(tallies, self._gifts.reshape(len(self._gifts), len(uses)) @ uses), battle


def _seat(battle: Any, tactics: Sequence[str]) -> None:
    for player, name in zip(battle["players"], tactics, strict=True):
        # Any further style is a way of playing skilled.
        player["tactics"] = Tactics.__members__.get(name.upper(), Tactics.SKILLED)
        fill(player["style"], {"rollouts": 0} | STYLES[name])
