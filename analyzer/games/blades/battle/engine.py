"""The Python side of the Blades kernel: it packs profiles, and takes warbands apart into them."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.compiled.filling import fill
from analyzer.games.blades.battle.kernel import play
from analyzer.games.blades.battle.ledger import Weapon
from analyzer.games.blades.battle.packing import pack_profile, pack_rule_tables, pack_setting
from analyzer.games.blades.battle.rules.model import Model
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile
from analyzer.games.blades.data.vocabulary import Action, Stat, lower_name
from analyzer.skirmish.engine import Engine, Use
from analyzer.skirmish.ledger import LOST_FOR_GOOD
from analyzer.skirmish.matchups import Armies, Counts, Numbers


class BladesEngine(Engine):
    """Plays Blades battles. The kernel knows only profiles, so a warband is sent as its models."""

    def __init__(self, loaded: Loaded) -> None:
        profiles = loaded.profiles
        roster_indices = {name: index for index, name in enumerate(loaded.rosters)}
        profile_indices = {name: index for index, name in enumerate(profiles)}
        self._profiles = np.zeros(len(profiles), dtype_of(Model))
        uses: list[Use] = []
        for name, profile in profiles.items():
            fields = pack_profile(loaded, profile, profile_indices[name], roster_indices[name])
            fill(self._profiles[profile_indices[name]], fields)
            uses += _uses_of(profile, roster_indices[name])
        # How many of each profile (a column) are in each roster (a row).
        self._members = np.zeros((len(roster_indices), len(profiles)))
        for name, index in roster_indices.items():
            for profile, count in loaded.members(name):
                self._members[index, profile_indices[profile.id]] = count
        super().__init__(
            Battle,
            {"setting": pack_setting(loaded), "rule_tables": pack_rule_tables(loaded.ruleset)},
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
        army_a, army_b = (np.array(side @ self._members, np.int32, order="C") for side in armies)
        return play(battle, sandbox, self._profiles, prices, army_a, army_b, runs, tallies)

    def seats(self, battle: Any) -> Any:
        return battle["players"]

    def no_room(self, models: int) -> str:
        return (
            "an army does not fit on its half of the table; use fewer models or a lower "
            "--budget, or a bigger table, such as --set scenario.width=180"
        )


def _uses_of(profile: Profile, roster: int) -> Iterator[Use]:
    """The profile's uses for the ledger, in the order in which `count_numbered_use` numbers them.

    A use of a stat counts for each special rule that adds to that stat.
    """
    for stat in map(lower_name, Stat):
        rule_ids = [name for name, rule in profile.rules.items() if rule.gives.get(stat)]
        yield Use(roster, tuple(f"ability:{name}" for name in rule_ids))
    for weapon in Weapon:
        yield Use(roster, (f"weapon:{lower_name(weapon)}",))
    for action in Action:
        yield Use(roster, (f"action:{lower_name(action)}",))
    yield Use(roster, (LOST_FOR_GOOD,))
