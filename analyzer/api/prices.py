"""The part of a `Study` that is about prices. Its imports wait, since scipy is slow to load."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from analyzer import saving
from analyzer.analysis.battles.budgets import budget_at
from analyzer.analysis.pricing.price_lists import PriceList, read_price_list
from analyzer.analysis.pricing.verdicts import BAND, checked_verdict, is_unfair, rounded
from analyzer.analysis.rosters import called, drawn_rosters
from analyzer.analysis.settings import Run, effort_named, pricing_battles, share
from analyzer.api import arguments
from analyzer.api.questions import Questions, in_its_language
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game, Probes
from analyzer.language import _
from analyzer.ruleset.files import tell, user_path
from analyzer.ruleset.folders import check_not_a_part
from analyzer.ruleset.model.editor.changes import as_written
from analyzer.ruleset.model.editor.edits import Edit, edit_at, roster_edit
from analyzer.run.digest import digest

if TYPE_CHECKING:
    from analyzer.analysis.pricing.prices import Pricing
    from analyzer.ruleset.copies import Copy


@in_its_language
class Prices(Questions):
    def prices(
        self,
        only: arguments.Words = (),
        *,
        scale: str | None = None,
        ranges: bool = True,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Fair prices, their ranges and verdicts. With `only`, the others are held at theirs.

        `scale` names an extra, such as "flashbang", whose printed cost is to set the scale.
        `ranges=False` saves the time that they take at normal effort.
        """
        from analyzer.analysis.advice.rescaling import rescaled, rescaling, yardstick
        from analyzer.analysis.pricing.newcomers import price_only
        from analyzer.analysis.proof.ranges import NOT_MEASURED, Repricings, repriced, with_range

        def size(game: Game) -> int:
            return pricing_battles(game, effort_named(effort), battles, self._run)

        wanted, has_range = self._named(only), ranges and effort_named(effort).depth > 0
        if wanted and scale:
            raise InputError("a new scale changes every price, so it cannot go with 'only'")
        probe = yardstick(self._probes(), scale) if scale else None
        if wanted:
            run = self._pricing_run()
            table, pricing, untested = price_only(self._game, wanted, size, run, has_range)
        else:
            pricing = self._known(effort, battles)
            again = repriced(pricing) if has_range and pricing.fair else Repricings({}, [])
            table, untested = with_range(pricing.table, again.tables), again.untested
        notes = [_("Not tested: {what}", what=what) for what in untested]
        notes += [] if has_range else [_(NOT_MEASURED)]
        # What the held rosters never did, a newcomer may.
        notes += pricing.usage.on_stalemates() if wanted else pricing.usage.notes()
        settings: dict[str, Any] = {"fingerprint": self._fingerprint(), "notes": notes}
        if probe:
            found = rescaling(pricing, self._probes(), probe)
            table = rescaled(self._game, table, found)
            settings |= {"scale": scale, "factor": found.factor, "notes": [found.note, *notes]}
        return self._priced(table, pricing, effort, **settings)

    def check(
        self, tolerance: float | str = BAND, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The prices, judged by this tolerance. `attrs["run"]["unfair"]` lists those that fail."""
        band, rosters = share(tolerance, "tolerance", 0, 1000), self._game.rosters
        pricing = self._known(effort, battles)
        settings = {"fingerprint": self._fingerprint(), "notes": pricing.usage.notes()}
        table = self._priced(pricing.table.copy(), pricing, effort, **settings)
        rated = table.verdict != "not-rated"
        rows = list(table[rated].itertuples())
        table.loc[rated, "verdict"] = [
            checked_verdict(rosters[r.roster], r.low, r.high, band) for r in rows
        ]
        unfair = [r.roster for r in rows if is_unfair(rosters[r.roster], r.low, r.high, band)]
        if not unfair:
            pricing.needed()  # a gate that measured nothing must not pass
        table.attrs["run"] |= {"tolerance": band, "unfair": unfair}
        return table

    def write_prices(self, prices: pd.DataFrame, path: str | Path, *, force: bool = False) -> None:
        """Copy the ruleset to `path`, with this study's changes and a table's suggested prices.

        All else in the file stays as it is. A file that is there is replaced only with `force`.
        """
        game, factor = self._game, prices.attrs.get("run", {}).get("factor")
        changes = [roster_edit(r, "points", p) for r, p in self._suggestions(prices).items()]
        # On a new scale, the budgets go up by the same factor as the prices.
        for scenario in game.source.tree.get("scenarios") if factor else ():
            budget = arguments.plain(rounded(game.variant(scenario=scenario).budget * factor))
            changes.append(edit_at(game.tree, ["scenarios", scenario, "budget"], budget))
        self._save(self._copy(changes, path), force)

    def _check_writing(
        self, path: str | Path, force: bool, only: arguments.Words = (), beside: Sequence[Path] = ()
    ) -> None:
        """Refuse before a pricing what would be refused after it, whichever prices change.

        `beside` are the command's other outputs.
        """
        game, drawn = self._game, drawn_rosters(self._game)
        rosters = [game.rosters[id] for id in self._named(only) or drawn if id in drawn]
        trial = [roster_edit(r.id, "points", 2 if r.points == 1 else 1) for r in rosters]
        files = self._copy(trial, path).files
        self._check_outputs(beside)
        saving.check_apart([*files, *beside])
        saving.check(files, force)
        for file in beside:
            check_not_a_part(file, user_path(path))

    def _copy(self, changes: Sequence[Edit], path: str | Path) -> "Copy":
        """The files of the ruleset, with this study's changes and these."""
        from analyzer.ruleset.copies import edited

        source, scenario = self._game.source, self._game.scenario
        wanted = as_written(source.tree, [*self._changes, *changes], scenario)
        return edited(source, wanted, user_path(path))

    def _save(self, copy: "Copy", force: bool, beside: Mapping[Path, bytes] = {}) -> None:
        saving.save({**copy.files, **beside}, force)
        for note in copy.notes:
            tell(note)

    def _suggestions(self, table: pd.DataFrame) -> dict[str, float]:
        """The prices that change, from a table that must be this study's."""
        rosters = self._game.rosters
        if not {"roster", "points", "suggested"} <= set(getattr(table, "columns", ())):
            raise InputError("prices are written from the table that prices() returned")
        printed = table.roster.map({r.id: r.points or 0 for r in rosters.values()})
        made_from = table.attrs.get("run", {}).get("fingerprint", self._fingerprint())
        if made_from != self._fingerprint() or (printed != table.points.fillna(0)).any():
            raise InputError(
                f"this table is not of {self._game.name} as it is loaded here; price it again"
            )
        changed = table[table.suggested.notna() & (table.suggested != table.points)]
        drawn = changed[changed.roster.isin(drawn_rosters(self._game))]
        return {row.roster: arguments.plain(row.suggested) for row in drawn.itertuples()}

    def _fingerprint(self) -> str:
        """Of the data that was priced, whatever the table and the play."""
        changes = [str(change) for change in self._changes if not change.is_of_the_table]
        return digest(self._game.source.tree.plain(), changes)

    def audit(
        self, prices: PriceList = "printed", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The scores, at equal points, of armies that hold each roster, or are half of it."""
        from analyzer.analysis.proof.audit import audit

        points, size, settings = self._under(prices, effort, battles)
        return self._labelled(audit(self._game, points, size // 2, self._run), **settings)

    def strongest(
        self, prices: PriceList = "printed", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The strongest legal armies that a search finds, and their scores against random ones."""
        from analyzer.analysis.proof.exploit import strongest

        points, size, settings = self._under(prices, effort, battles)
        return self._labelled(strongest(self._game, points, size // 2, self._run), **settings)

    def equilibrium(
        self,
        prices: PriceList = "printed",
        *,
        by: str = "roster",
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """The best mix of armies (by "army"), or how each "roster" does against that mix."""
        from analyzer.analysis.proof.equilibrium import equilibrium

        check_choice(by, "roster", "army")
        points, size, settings = self._under(prices, effort, battles)
        found = equilibrium(self._game, points, size // 2, self._run)
        return self._labelled(found.armies if by == "army" else found.rosters, **settings)

    def counters(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """Hard counters, stalemates and cycles at fair prices, with their likely causes."""
        from analyzer.analysis.proof.counters import counters

        pricing = self._known(effort, battles)
        return self._priced(counters(pricing), pricing, effort)

    def synergies(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """Swarms and pairs of rosters that are worth more, or less, than their prices add up to."""
        from analyzer.analysis.proof.synergy import synergies

        pricing = self._known(effort, battles)
        return self._priced(synergies(pricing), pricing, effort)

    def robustness(
        self, by: str = "roster", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """How far each "roster"'s verdict holds; or by "condition"; or by "reading", ranked."""
        from analyzer.analysis.proof.robustness import robustness

        check_choice(by, "roster", "condition", "reading")
        pricing = self._known(effort, battles)
        found = robustness(pricing)
        table = {"roster": found.rosters, "condition": found.conditions}.get(by, found.readings)
        notes = [_("Not tested: {what}", what=what) for what in found.untested]
        table = self._priced(table, pricing, effort, notes=notes)
        table.attrs["charted"] = [t.to_dict("list") for t in (found.rosters, found.conditions)]
        return table

    def _probes(self) -> Probes:
        if (probes := self._game.probes()) is None:
            raise InputError(f"{self._game.name} has no list of extras; try 'worth' on its rosters")
        return probes

    def _pricing_run(self) -> Run:
        if self._run.tactics[0] != self._run.tactics[1]:
            raise InputError("prices are fair only between sides that play alike; drop tactics-b")
        self._check_budget()
        return self._run

    def _known(self, effort: str, battles: int | None) -> "Pricing":
        self._pricing_run()
        return self._pricing(effort, battles)

    def _priced(
        self, table: pd.DataFrame, pricing: "Pricing", effort: str, **settings: Any
    ) -> pd.DataFrame:
        listed = table.roster if "roster" in table else ()
        if absent := [roster for roster in pricing.beyond if roster not in set(listed)]:
            settings["notes"] = [*settings.get("notes", ()), _left_out(self._game, absent)]
        return self._labelled(table, effort=effort, **pricing.summary(), **settings)

    def _under(
        self, prices: PriceList, effort: str, battles: int | None
    ) -> tuple[dict[str, float], int, dict[str, Any]]:
        """A price for every drawn roster, a pricing's worth of battles, and their record.

        Where the list is silent the printed price stands, or the fair one if none is printed.
        """
        game, drawn = self._game, drawn_rosters(self._game)
        size = pricing_battles(game, effort_named(effort), battles, self._pricing_run())
        given: Mapping[str, float] = {}
        prices = dict(prices.items()) if isinstance(prices, pd.Series) else prices
        beyond: list[str] = []
        if prices in ("fair", "suggested"):
            beyond = list(self._known(effort, battles).needed().beyond)
            table = self._known(effort, battles).table.set_index("roster")
            given = dict(table[prices].dropna())
        elif prices != "printed":
            given = read_price_list(game, prices)
        points = {r: given.get(r) or game.rosters[r].points for r in drawn if r not in beyond}
        if not all(points.values()):
            fair = self._known(effort, battles).needed().fair
            points = {roster: price or fair.get(roster) for roster, price in points.items()}
        whole = {roster: float(price) for roster, price in points.items() if price}
        if len(whole) < 2:
            raise InputError(
                f"{game.name}: armies need at least two rated rosters to be drawn from"
            )
        name = "given" if isinstance(prices, Mapping) else str(prices)
        settings: dict[str, Any] = {"effort": effort, "prices": name, "price_list": whole}
        settings["budget"] = budget_at(game, whole)
        if absent := [roster for roster in drawn if roster not in whole]:
            return whole, size, settings | {"notes": [_left_out(game, absent)]}
        return whole, size, settings


def _left_out(game: Game, rosters: list[str]) -> str:
    return _(
        "Left out, as worth more than the battles can measure: {rosters}.",
        rosters=", ".join(called(game, roster) for roster in rosters),
    )


def check_choice(word: str, *choices: str) -> None:
    if word not in choices:
        raise InputError(unknown("choice", word, choices))
