"""What all of a study's questions share: the game, the settings, and the pricings so far."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer import saving
from analyzer.analysis.battles.budgets import budget_words, check_budget
from analyzer.analysis.naming import known_roster
from analyzer.analysis.play import has_learned_play, with_player
from analyzer.analysis.rosters import roster_in_note
from analyzer.analysis.settings import LEARNED, Run, description, effort_named, pricing_battles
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
    def __init__(
        self,
        game: Game,
        run: Run,
        lang: str,
        changes: Sequence[Edit] = (),
        has_chosen_tactics: bool = True,
    ) -> None:
        """`changes` are the user's own, without those that stand for a budget or a distance."""
        self.game = game
        self.run = run  # as it was given. It has no player, so battles take theirs from `playing`
        self.run_with_player: Run | None = None  # once a question has needed one
        self.lang = lang
        self.changes = changes
        self._has_chosen_tactics = has_chosen_tactics
        # By their number of battles, and whether a learned player was asked for.
        self._pricings: dict[tuple[int, bool], Pricing] = {}

    def asked_run(self, effort: str | None = None) -> Run:
        """The run with the tactics of a question. Only a question about prices gives its effort."""
        if effort is None or self._has_chosen_tactics:
            return self.run
        if effort_named(effort).is_learned and has_learned_play(self.game):
            return replace(self.run, tactics=(LEARNED, LEARNED))
        return self.run

    def playing(self, effort: str | None = None) -> Run:
        """The `asked_run`, ready to fight. This may train a player, so refuse bad input first."""
        run = self.asked_run(effort)
        if LEARNED not in run.tactics:
            return run
        if self.run_with_player is None:
            self.run_with_player = with_player(self.game, run)
        return self.run_with_player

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
        size = pricing_battles(self.game, effort_named(effort), battles, self.run)
        return self.pricing_by_side_a(size, self.playing(effort))

    def pricing_by_side_a(self, size: int, run: Run) -> "Pricing":
        """The fair prices when both sides play as side a does. They are worked out only once."""
        from analyzer.analysis.pricing.prices import fair_prices  # scipy is slow to load

        key = size, bool(run.player)
        if key not in self._pricings:
            alike = replace(run, tactics=(run.tactics[0], run.tactics[0]))
            self._pricings[key] = fair_prices(self.game, size, alike)
        return self._pricings[key]

    def finished(
        self, result: Result, rosters_of: Game | None = None, played: Run | None = None
    ) -> Result:
        """The result with all that it takes to repeat it, and with what its reader must know.

        `rosters_of` is the game whose rosters it names, if that is not the study's own.
        `played` is the run of its battles, if it has any.
        """
        run: dict[str, Any] = description(self.game, played or self.run) | dict(result.run)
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
        result = result.with_run(effort=effort, **pricing.summary())
        return self.finished(result, played=pricing.run)


def left_out_words(game: Game, rosters: Sequence[str]) -> str:
    return _(
        "Left out, as worth more than the battles can measure: {rosters}.",
        rosters=", ".join(roster_in_note(game, roster) for roster in rosters),
    )
