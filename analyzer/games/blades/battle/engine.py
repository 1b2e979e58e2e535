"""The Python side of the Blades kernel: it packs profiles, and takes warbands apart into them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.compiled.filling import fill
from analyzer.games.blades.battle.kernel import play
from analyzer.games.blades.battle.ledger import Weapon
from analyzer.games.blades.battle.packing import profile_of, referee_of, setting_of
from analyzer.games.blades.battle.rules.referee import Model
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile
from analyzer.games.blades.data.vocabulary import Action, Stat, spelt
from analyzer.skirmish.engine import Engine, Use
from analyzer.skirmish.ledger import LOST_FOR_GOOD
from analyzer.skirmish.matchups import Armies, Counts, Numbers


class BladesEngine(Engine):
    def __init__(self, loaded: Loaded) -> None:
        profiles = loaded.profiles
        places = {name: place for place, name in enumerate(loaded.rosters)}
        numbers = {name: number for number, name in enumerate(profiles)}
        self._profiles = np.zeros(len(profiles), dtype_of(Model))
        uses: list[Use] = []
        for name, profile in profiles.items():
            fields = profile_of(loaded, profile, numbers[name], places[name])
            fill(self._profiles[numbers[name]], fields)
            uses += _uses_of(profile, places[name])
        # How many of each profile (a column) are in each roster (a row).
        self._members = np.zeros((len(places), len(profiles)))
        for name, place in places.items():
            for profile, count in loaded.members(name):
                self._members[place, numbers[profile.id]] = count
        super().__init__(
            Battle,
            {"setting": setting_of(loaded), "referee": referee_of(loaded.ruleset)},
            self._members.sum(axis=1).astype(int).tolist(),
            uses,
        )

    def run(
        self,
        battle: Any,
        sandbox: Any,
        prices: Numbers,
        armies: tuple[Armies, Armies],
        runs: Counts,
        tallies: Counts,
    ) -> bool:
        battle["fouls"] = 0
        a, b = (np.array(side @ self._members, np.int32, order="C") for side in armies)
        return play(battle, sandbox, self._profiles, prices, a, b, runs, tallies)

    def seats(self, battle: Any) -> Any:
        return battle["players"]

    def no_room(self, models: int) -> str:
        return (
            "an army does not fit on its half of the table; use fewer models or a lower "
            "--budget, or a bigger table, such as --set scenario.width=180"
        )


def _uses_of(profile: Profile, roster: int) -> Iterator[Use]:
    """In the kernel's order. A use of a stat counts for each special rule that adds to it."""
    for stat in map(spelt, Stat):
        givers = [name for name, rule in profile.rules.items() if rule.gives.get(stat)]
        yield Use(roster, tuple(f"ability:{name}" for name in givers))
    for weapon in Weapon:
        yield Use(roster, (f"weapon:{spelt(weapon)}",))
    for action in Action:
        yield Use(roster, (f"action:{spelt(action)}",))
    yield Use(roster, (LOST_FOR_GOOD,))
