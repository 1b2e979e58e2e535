"""One version of a draft, loaded: a study of it, and what an editor shows beside that."""

from dataclasses import dataclass, replace
from typing import Any

from analyzer.analysis.play import has_learned_play
from analyzer.analysis.rebalancing.diff import roster_changes, rule_changes
from analyzer.analysis.settings import LEARNED, Run, description
from analyzer.api.context import Context
from analyzer.api.study import Study
from analyzer.games.game import Game
from analyzer.ruleset.model.schema import Text


@dataclass(frozen=True)
class Differences:
    """What an edit changed, in words."""

    rosters: list[tuple[Text, str]]  # the name of each changed roster, and its changes
    rules: list[str]


class Snapshot:
    def __init__(self, game: Game, run: Run, lang: str, is_learned: bool = False) -> None:
        """Its study plays `skilled` at any effort, unless `is_learned` and the game can learn."""
        self.can_learn = has_learned_play(game)
        if is_learned and self.can_learn:
            run = replace(run, tactics=(LEARNED, LEARNED))
        self._context = Context(game, run, lang)
        self.game = game
        self.study = Study(self._context)

    @property
    def settings(self) -> dict[str, Any]:
        """What every table of its study has in `attrs["run"]`."""
        return description(self.game, self._context.run_with_player or self._context.run)

    def roster_ids(self, text: str) -> list[str]:
        """The ids of the rosters that a user typed, by id or by name."""
        return self._context.roster_ids([text])

    def differences_from(self, older: "Snapshot") -> Differences:
        old, new = older.game, self.game
        rosters = {**old.rosters, **new.rosters}
        changes = roster_changes(old, new)
        changed = [(rosters[id].name, words) for id, words in changes.items() if words]
        return Differences(changed, rule_changes(old, new))
