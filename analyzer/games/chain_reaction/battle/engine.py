"""The Python side of the battle kernel: it allocates, calls, and reads back."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer import limits
from analyzer.compiled import blank
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.games.chain_reaction.battle.kernel import play
from analyzer.games.chain_reaction.battle.packing import battle_of, catalogue_of, weapons_of
from analyzer.games.chain_reaction.battle.rules.referee import brief
from analyzer.games.chain_reaction.battle.state import Battle
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.vocabulary import Tactics
from analyzer.games.chain_reaction.tactics.styles import STYLES
from analyzer.skirmish.matchups import Matchups, Results
from analyzer.skirmish.tally import Tally


class Engine:
    def __init__(self, loaded: Loaded) -> None:
        self._loaded, self.catalogue = loaded, catalogue_of(loaded)
        self._fields, self._weapons = battle_of(loaded), weapons_of(loaded)
        self._models = np.array([squad.models for squad in loaded.squads.values()])
        self._per_thread = threading.local()
        self.room: int = self._fields["deck"].get("room", limits.MODELS_A_SIDE)  # on a map, a side

    def new_battle(self) -> Any:
        battle: Any = blank(Battle)
        fill(battle, self._fields)
        brief(battle["referee"], self._loaded.ruleset)
        for record, weapon in zip(battle["weapons"], self._weapons, strict=False):
            fill(record, weapon)
        return battle

    def _record(self, name: str, tactics: Sequence[str]) -> Any:
        """One of this thread's battle records, with its sides told how to play."""
        if not hasattr(self._per_thread, name):
            setattr(self._per_thread, name, self.new_battle())
        battle = getattr(self._per_thread, name)
        for side, style in zip(battle["sides"], tactics, strict=True):
            # Any further style is a way of playing skilled.
            side["tactics"] = Tactics.__members__.get(style.upper(), Tactics.SKILLED)
            fill(side["style"], {"rollouts": 0} | STYLES[style])
        return battle

    def play(self, matchups: Matchups, logging: bool = False) -> tuple[Results, Any]:
        """The results, and this thread's battle record as the last battle left it."""
        battle = sandbox = self._record("battle", matchups.tactics)
        if battle["sides"]["style"]["rollouts"].any():  # indoors, a record takes many megabytes
            sandbox = self._record("sandbox", ("skilled", "skilled"))
        battle["uses"], battle["referee"]["faces"], battle["logging"] = 0, 0, logging
        a, b = (np.array(side, np.int32, order="C") for side in (matchups.a, matchups.b))
        sizes = np.concatenate((a, b)) @ self._models
        if sizes.min() < 1 or sizes.max() > limits.MODELS_A_SIDE:  # an overrun would be silent
            raise InputError(f"an army must have from 1 to {limits.MODELS_A_SIDE} models")
        prices, runs = (
            np.array(matchups.prices, float),
            np.array(matchups.runs, np.int64, order="C"),
        )
        tallies = np.zeros((len(runs), len(Tally)), np.int64)
        if not play(battle, sandbox, self.catalogue, prices, a, b, runs, tallies):
            if plan := self._loaded.plan:
                raise InputError(
                    f"{plan.name} has room for {self.room} figures a side, not {sizes.max()}; "
                    "use fewer, or draw more floor"
                )
            raise InputError(
                "an army does not fit on its half of the table; use fewer models, "
                "or a bigger table, such as --set scenario.width=72"
            )
        return Results(tallies, battle["uses"].copy()), battle
