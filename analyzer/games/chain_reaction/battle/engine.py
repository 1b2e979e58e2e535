"""5150's side of the shared engine: its record, its kernel, and the room on its maps."""

from typing import Any

from analyzer import limits
from analyzer.games.chain_reaction.battle.kernel import play
from analyzer.games.chain_reaction.battle.packing import battle_of, catalogue_of, uses_of
from analyzer.games.chain_reaction.battle.state import Battle
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.skirmish.engine import Engine
from analyzer.skirmish.matchups import Armies, Counts, Numbers


class ChainReactionEngine(Engine):
    def __init__(self, loaded: Loaded) -> None:
        fields = battle_of(loaded)
        uses = uses_of(loaded)
        squad_sizes = [squad.models for squad in loaded.squads.values()]
        super().__init__(Battle, fields, squad_sizes, uses)
        self._plan = loaded.plan
        self._catalogue = catalogue_of(loaded, uses)
        # The most figures that a side can start with on the map, if there is one.
        self.room: int = fields["indoors"].get("room", limits.MODELS_A_SIDE)

    def run(
        self,
        battle: Any,
        sandbox: Any,
        prices: Numbers,
        armies: tuple[Armies, Armies],
        runs: Counts,
        tallies: Counts,
    ) -> bool:
        battle["rule_tables"]["faces"] = 0  # or a log would begin with an earlier battle's dice
        return play(battle, sandbox, self._catalogue, prices, *armies, runs, tallies)

    def no_room(self, models: int) -> str:
        if self._plan:
            return (
                f"{self._plan.name} has room for {self.room} figures a side, not {models}; "
                "use fewer, or draw more floor"
            )
        return (
            "an army does not fit on its half of the table; use fewer models, "
            "or a bigger table, such as --set scenario.width=72"
        )
