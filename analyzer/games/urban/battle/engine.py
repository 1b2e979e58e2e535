"""Urban's side of the shared engine: its catalogue, its own limit, and the call into its kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.errors import InputError
from analyzer.games.urban.battle.kernel import play
from analyzer.games.urban.battle.packing import pack, setting_of
from analyzer.games.urban.battle.state import MOST_PAIRS, Battle
from analyzer.games.urban.data.loading import Loaded
from analyzer.skirmish.engine import Engine
from analyzer.skirmish.matchups import Armies, Counts, Numbers


class UrbanEngine(Engine):
    def __init__(self, loaded: Loaded, abilities: Sequence[str]) -> None:
        """Pack the ruleset. The log knows an ability by its place in `abilities`."""
        squads = loaded.squads.values()
        self.catalogue, self.uses = pack(loaded, abilities)
        self._kinds = np.array([len(squad.profiles) for squad in squads])
        self._weapons = np.array([sum(len(p.arms) for p in squad.profiles) for squad in squads])
        models = [squad.models for squad in squads]
        super().__init__(Battle, {"setting": setting_of(loaded)}, models, self.uses)

    def run(
        self,
        battle: Any,
        sandbox: Any,
        prices: Numbers,
        armies: tuple[Armies, Armies],
        runs: Counts,
        tallies: Counts,
    ) -> bool:
        a, b = armies
        self._check_pairs(a, b)
        battle["fouls"] = sandbox["fouls"] = 0
        return play(battle, sandbox, self.catalogue, prices, a, b, runs, tallies)

    def no_room(self, models: int) -> str:
        return (
            "an army does not fit on its half of the table; use fewer models or a lower "
            "--budget, or a bigger table, such as --set scenario.width=180"
        )

    def _check_pairs(self, a: Armies, b: Armies) -> None:
        """Refuse armies that would overrun the table of mean damage, which nothing else checks."""
        present = np.sign(a) + np.sign(b)
        pairs = (present @ self._kinds) * (present @ self._weapons)
        if pairs.max() > MOST_PAIRS:
            raise InputError(
                f"past the limit of {MOST_PAIRS:,} pairs of different weapons and models a battle"
            )
