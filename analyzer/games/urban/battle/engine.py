"""The Python side of the battle kernel: it allocates, calls, and reads back."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer import limits
from analyzer.compiled import blank
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.games.urban.battle.kernel import play
from analyzer.games.urban.battle.packing import pack, setting_of
from analyzer.games.urban.battle.state import MOST_PAIRS, Battle
from analyzer.games.urban.data.loading import Loaded
from analyzer.games.urban.tactics.state import Tactics
from analyzer.games.urban.tactics.styles import STYLES
from analyzer.skirmish.matchups import Armies, Matchups, Results
from analyzer.skirmish.tally import Tally

_per_thread = threading.local()


class Engine:
    def __init__(self, loaded: Loaded, abilities: Sequence[str]) -> None:
        self.catalogue = pack(loaded, abilities)
        self._setting = setting_of(loaded)
        self._abilities = len(abilities)
        squads = loaded.squads.values()
        self._models = np.array([squad.models for squad in squads])
        self._kinds = np.array([len(squad.profiles) for squad in squads])
        self._arms = np.array([sum(len(p.arms) for p in squad.profiles) for squad in squads])

    def _check_room(self, a: Armies, b: Armies) -> None:
        """An overrun in a record would silently hit the next field."""
        sizes = np.concatenate((a, b)) @ self._models
        if sizes.min() < 1 or sizes.max() > limits.MODELS_A_SIDE:
            raise InputError(f"an army must have from 1 to {limits.MODELS_A_SIDE} models")
        present = np.sign(a) + np.sign(b)
        if ((present @ self._kinds) * (present @ self._arms)).max() > MOST_PAIRS:
            raise InputError(
                f"past the limit of {MOST_PAIRS:,} pairs of different weapons and models a battle"
            )

    def prepare(self, battle: Any, tactics: Sequence[str], logging: bool) -> None:
        fill(battle.setting, self._setting)
        for side, name in zip(battle.sides, tactics, strict=True):
            # Any further style is a way of playing skilled.
            side["tactics"] = Tactics.__members__.get(name.upper(), Tactics.SKILLED)
            fill(side["style"], {"rollouts": 0} | STYLES[name])
        battle.ability_uses[: self._abilities] = 0
        battle.logging, battle.fouls = logging, 0

    def play(self, matchups: Matchups, logging: bool = False) -> tuple[Results, Any]:
        """The results, and this thread's battle record as the last battle left it."""
        if not hasattr(_per_thread, "battle"):
            _per_thread.battle, _per_thread.sandbox = blank(Battle), blank(Battle)
        battle, sandbox = _per_thread.battle, _per_thread.sandbox
        self.prepare(sandbox, ("skilled", "skilled"), False)
        self.prepare(battle, matchups.tactics, logging)
        tallies = np.zeros((len(matchups.runs), len(Tally)), np.int64)
        a, b = (np.array(side, np.int32, order="C") for side in (matchups.a, matchups.b))
        prices, runs = (
            np.array(matchups.prices, float),
            np.array(matchups.runs, np.int64, order="C"),
        )
        self._check_room(a, b)
        if not play(battle, sandbox, self.catalogue, prices, a, b, runs, tallies):
            raise InputError(
                "an army does not fit on its half of the table; use fewer models or a lower "
                "--budget, or a bigger table, such as --set scenario.width=180"
            )
        return Results(tallies, battle.ability_uses[: self._abilities].copy()), battle
