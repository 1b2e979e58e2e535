"""The half of a `Study` that is about prices. Its imports wait, since scipy is slow to load."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from analyzer import saving
from analyzer.analysis.price_lists import PriceList, read_price_list
from analyzer.analysis.rosters import called, drawn_rosters, known_roster
from analyzer.analysis.settings import Run, effort_named, pricing_battles, share
from analyzer.analysis.verdicts import BAND, is_unfair, rounded, verdict
from analyzer.api import arguments
from analyzer.api.questions import Questions, in_its_language
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game, Probes
from analyzer.language import _, speaking
from analyzer.ruleset.files import user_path
from analyzer.ruleset.overrides import Edit, edits_of
from analyzer.ruleset.tree import Node
from analyzer.run.digest import digest

if TYPE_CHECKING:
    from analyzer.analysis.prices import Pricing


@in_its_language
class Study(Questions):
    """One ruleset, on one scenario, with one way to play. `load` makes it.

    In the questions about prices, `effort` is quick, normal or thorough, and `battles` takes its
    place: a pricing then gets as many as that for each pair of rosters. A price list, `prices`, is
    "printed", "fair", "suggested", a CSV file with `roster` and `points`, or a dict.
    """

    def prices(
        self,
        only: arguments.Words = (),
        *,
        scale: str | None = None,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Fair prices, their ranges and verdicts. With `only`, the others are held at theirs.

        `scale` names an extra, such as "flashbang", whose printed cost is to set the scale.
        """
        from analyzer.analysis.advice.rescaling import rescaled, rescaling, yardstick
        from analyzer.analysis.newcomers import price_only
        from analyzer.analysis.proof.ranges import NOT_MEASURED, Repricings, repriced, with_range

        def size(game: Game) -> int:
            return pricing_battles(game, effort_named(effort), battles, self._run)

        wanted, has_range = self._named(only), effort_named(effort).depth > 0
        if wanted and scale:
            raise InputError("a new scale changes every price, so it cannot go with 'only'")
        probe = yardstick(self._probes(), scale) if scale else None
        if wanted:
            run = self._one_tactic()
            table, pricing, untested = price_only(self._game, wanted, size, run, has_range)
        else:
            pricing = self._known(effort, battles)
            again = repriced(pricing) if has_range and pricing.fair else Repricings({}, [])
            table, untested = with_range(pricing.table, again.tables), again.untested
        notes = [_("Not tested: {what}", what=what) for what in untested]
        notes += [] if has_range else [_(NOT_MEASURED)]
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
        table = self._priced(pricing.table.copy(), pricing, effort, fingerprint=self._fingerprint())
        rated = table.verdict != "not-rated"
        rows = list(table[rated].itertuples())
        table.loc[rated, "verdict"] = [
            verdict(rosters[r.roster], r.low, r.high, band) for r in rows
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
        suggested, factor = self._suggestions(prices), prices.attrs.get("run", {}).get("factor")
        saving.save(self._copy(suggested, path, force, factor), force)

    def _check_writing(self, path: str | Path, force: bool) -> None:
        """Refuse before a pricing what `write_prices` would refuse after it."""
        saving.check(self._copy({}, path, force), force)

    def _copy(
        self,
        prices: Mapping[str, float],
        path: str | Path,
        force: bool,
        factor: float | None = None,
    ) -> dict[Path, bytes]:
        """On a new scale, the budgets go up by the same `factor` as the prices."""
        from analyzer.ruleset.editor.copies import edited

        game, sections = self._game, type(self._game.ruleset).model_fields
        edits = edits_of(game.source.tree, self._changes, game.scenario, sections)
        for roster, price in prices.items():
            edits.append(Edit(("rosters", roster, "points"), Node(price, "the suggested prices")))
        for scenario in game.source.tree.get("scenarios") if factor else ():
            budget = rounded(game.variant(scenario=scenario).budget * (factor or 1))
            node = Node(arguments.plain(budget), "the new scale")
            edits.append(Edit(("scenarios", scenario, "budget"), node))
        return edited(game.source, edits, user_path(path), force)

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
        changes = [change for change in self._changes if not change.startswith("scenario.")]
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
        return self._labelled(strongest(self._game, points, size // 6, self._run), **settings)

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

        _choice(by, "roster", "army")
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

        _choice(by, "roster", "condition", "reading")
        pricing = self._known(effort, battles)
        found = robustness(pricing)
        table = {"roster": found.rosters, "condition": found.conditions}.get(by, found.readings)
        notes = [_("Not tested: {what}", what=what) for what in found.untested]
        table = self._priced(table, pricing, effort, notes=notes)
        table.attrs["charted"] = [t.to_dict("list") for t in (found.rosters, found.conditions)]
        return table

    def worth(
        self, rosters: arguments.Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The points that a step of each stat, and each ability, is worth to these rosters."""
        from analyzer.analysis.advice.worth import worth_table

        named, drawn = self._named(rosters), drawn_rosters(self._game)
        parts = [part for r in named for part in self._game.rosters[r].parts or [r]]
        if unrated := [roster for roster in parts if roster not in drawn]:
            raise InputError(f"{unrated[0]} is not rated, so nothing of it has a worth")
        pricing = self._known(effort, battles)
        table = worth_table(pricing, list(dict.fromkeys(parts)) or drawn)
        return self._priced(table, pricing, effort)

    def extras(
        self, only: arguments.Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The worth of the game's own weapons, rules and stats, put on a plain profile.

        With `only`, the battles go to the things that are named.
        """
        from analyzer.analysis.advice.probes import chosen, probe_worth

        probes = self._probes()
        wanted, pricing = chosen(probes, arguments.listed(only)), self._known(effort, battles)
        table = probe_worth(pricing, probes, wanted, effort_named(effort).depth > 0)
        return self._priced(table, pricing, effort, notes=[probes.caption])

    def _probes(self) -> Probes:
        if (probes := self._game.probes()) is None:
            raise InputError(f"{self._game.name} has no list of extras; try 'worth' on its rosters")
        return probes

    def formula(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """A price formula to work by hand, in `attrs["run"]["formula"]`, and what it gives."""
        from analyzer.analysis.advice.formula import FEWEST_ROSTERS, fit_formula
        from analyzer.report.advice import formula_words

        if len(drawn_rosters(self._game)) < FEWEST_ROSTERS:
            raise InputError(f"a formula needs at least {FEWEST_ROSTERS} rated rosters to fit")
        pricing = self._known(effort, battles)
        found = fit_formula(pricing.needed())
        errors = {"error": vars(found.miss), "own_error": found.own_miss and vars(found.own_miss)}
        notes = formula_words(self._game, found)
        return self._priced(
            found.table, pricing, effort, formula=found.weights, **errors, notes=notes
        )

    def whatif(
        self, changes: arguments.Changes, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices before and after `PATH=VALUE` changes. `low` and `high` bound `delta`."""
        *_rough, table = self.whatif_estimates(changes, effort=effort, battles=battles)
        return table

    def whatif_estimates(
        self, changes: arguments.Changes, *, effort: str = "normal", battles: int | None = None
    ) -> Iterator[pd.DataFrame]:
        """Tighter and tighter tables as the battles come in. The last is that of `whatif`."""
        from analyzer.analysis.advice.whatif import what_if

        changes = arguments.changes(changes)
        after, pricing = self._game.variant(changes), self._known(effort, battles)
        tables = (self._priced(t, pricing, effort, change=changes) for t in what_if(pricing, after))

        def spoken() -> Iterator[pd.DataFrame]:
            while True:
                with speaking(self._lang):  # but not while the caller has the table
                    table = next(tables, None)
                if table is None:
                    return
                yield table

        return spoken()

    def tune(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The smallest changes of stats that make a roster worth its printed price."""
        from analyzer.analysis.advice.tune import check_tunable, tune

        roster = known_roster(self._game, str(roster))
        check_tunable(self._game.rosters[roster])
        pricing = self._known(effort, battles)
        return self._priced(tune(pricing, roster, pricing.size // 20), pricing, effort)

    def _one_tactic(self) -> Run:
        if self._run.tactics[0] != self._run.tactics[1]:
            raise InputError("prices are fair only between sides that play alike; drop tactics-b")
        return self._run

    def _known(self, effort: str, battles: int | None) -> "Pricing":
        self._one_tactic()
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
        size = pricing_battles(game, effort_named(effort), battles, self._one_tactic())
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
        settings = {"effort": effort, "prices": name, "price_list": whole}
        if absent := [roster for roster in drawn if roster not in whole]:
            return whole, size, settings | {"notes": [_left_out(game, absent)]}
        return whole, size, settings


def _left_out(game: Game, rosters: list[str]) -> str:
    return _(
        "Left out, as worth more than the battles can measure: {rosters}.",
        rosters=", ".join(called(game, roster) for roster in rosters),
    )


def _choice(word: str, *choices: str) -> None:
    if word not in choices:
        raise InputError(unknown("choice", word, choices))
