"""What all of a study's questions share: the game, the settings, and the pricings so far."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer import saving
from analyzer.analysis.battles.budgets import budget_words, check_budget
from analyzer.analysis.rosters import known_roster, roster_in_note
from analyzer.analysis.settings import Run, description, effort_named, pricing_battles
from analyzer.analysis.unplayed import with_unplayed
from analyzer.api import arguments
from analyzer.errors import InputError
from analyzer.games.game import Game, Probes
from analyzer.language import _
from analyzer.results.result import Result
from analyzer.ruleset.folders import check_not_a_part
from analyzer.ruleset.model.editor.edits import Edit

if TYPE_CHECKING:
    from analyzer.analysis.pricing.prices import Pricing


class Context:
    def __init__(self, game: Game, run: Run, lang: str, changes: Sequence[Edit] = ()) -> None:
        """`changes` are the user's own, without those that stand for a budget or a distance."""
        self.game = game
        self.run = run
        self.lang = lang
        self.changes = changes
        self._pricings: dict[int, Pricing] = {}  # by their number of battles

    def roster_ids(self, rosters: arguments.Words | None) -> list[str]:
        """The ids of rosters as a user names them. A word may hold several, between commas."""
        names = []
        for word in arguments.words(rosters):
            if any(word in (r.name.en, r.name.ru) for r in self.game.rosters.values()):
                names.append(word)  # its commas are part of the name
            else:
                names += word.split(",")
        return list(dict.fromkeys(known_roster(self.game, name.strip()) for name in names))

    def probes(self) -> Probes:
        probes = self.game.probes()
        if probes is None:
            raise InputError(f"{self.game.name} has no list of extras; try 'worth' on its rosters")
        return probes

    def check_outputs(self, outputs: Sequence[Path]) -> None:
        """Refuse outputs that would replace each other, or a file that the ruleset is read from."""
        source = self.game.source
        saving.check_apart(outputs, source.files.read)
        for out in outputs:
            check_not_a_part(out, source.path)

    def check_budget(self) -> None:
        """A scenario's budget is lowered if it must be. One that was given for this run is not."""
        table_edits = self.game.changes[len(self.changes) :]
        if any(edit.target[-1] == "budget" for edit in table_edits):
            check_budget(self.game)

    def check_can_price(self) -> None:
        if self.run.tactics[0] != self.run.tactics[1]:
            raise InputError("prices are fair only between sides that play alike; drop tactics-b")
        self.check_budget()

    def pricing(self, effort: str, battles: int | None) -> "Pricing":
        """The fair prices, for a question about prices."""
        self.check_can_price()
        return self.pricing_by_side_a(effort, battles)

    def pricing_by_side_a(self, effort: str, battles: int | None) -> "Pricing":
        """The fair prices when both sides play as side a does. They are worked out only once."""
        from analyzer.analysis.pricing.prices import fair_prices  # scipy is slow to load

        size = pricing_battles(self.game, effort_named(effort), battles, self.run)
        if size not in self._pricings:
            tactics = self.run.tactics[0]
            run = replace(self.run, tactics=(tactics, tactics))
            self._pricings[size] = fair_prices(self.game, size, run)
        return self._pricings[size]

    def finished(self, result: Result, rosters_of: Game | None = None) -> Result:
        """The result with all that it takes to repeat it, and with what its reader must know.

        `rosters_of` is the game whose rosters it names, if that is not the study's own.
        """
        run: dict[str, Any] = description(self.game, self.run) | dict(result.run)
        other_budget = budget_words(self.game, run.get("budget", self.game.budget))
        if other_budget:
            run["notes"] = [other_budget, *result.notes]
        return replace(with_unplayed(rosters_of or self.game, result), run=run)

    def priced(self, result: Result, pricing: "Pricing", effort: str) -> Result:
        """As `finished`, for a result that rests on a pricing."""
        listed = set()
        if "roster" in result.kind.subjects:
            listed = set(result.table.roster)
        absent = [roster for roster in pricing.beyond if roster not in listed]
        if absent:
            result = result.with_notes([left_out_words(self.game, absent)])
        return self.finished(result.with_run(effort=effort, **pricing.summary()))


def left_out_words(game: Game, rosters: Sequence[str]) -> str:
    return _(
        "Left out, as worth more than the battles can measure: {rosters}.",
        rosters=", ".join(roster_in_note(game, roster) for roster in rosters),
    )
