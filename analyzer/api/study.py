"""The half of a `Study` that is about prices. Its imports wait, since scipy is slow to load."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from analyzer.analysis.price_lists import PriceList, read_price_list
from analyzer.analysis.rosters import drawn_rosters, known_roster
from analyzer.analysis.settings import Run, effort_named, pricing_battles, share
from analyzer.analysis.verdicts import BAND, suggested, verdict
from analyzer.api.questions import Questions, in_its_language
from analyzer.errors import InputError, unknown
from analyzer.games import variant
from analyzer.games.game import Game
from analyzer.language import _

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
        self, only: Sequence[str] = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices and verdicts. With `only`, of those rosters, the others held at theirs."""
        from analyzer.analysis.newcomers import price_only

        def size(game: Game) -> int:
            return pricing_battles(game, effort_named(effort), battles, self._run)

        if wanted := self._named(only):
            table, pricing = price_only(self._game, wanted, size, self._one_tactic())
        else:
            pricing = self._known(effort, battles)
            table = pricing.table.copy()
        table.insert(6, "suggested", [suggested(row) for row in table.itertuples()])
        return self._priced(table, pricing, effort)

    def check(
        self, tolerance: float | str = BAND, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The prices, judged by this tolerance. `attrs["run"]["unfair"]` lists those that fail."""
        band = share(tolerance, "tolerance", 0, 1000)
        self._known(effort, battles).needed()  # a gate that measured nothing must not pass
        table = self.prices(effort=effort, battles=battles)
        rated = table.verdict != "not-rated"
        table.loc[rated, "verdict"] = [
            verdict(row.points, row.low, row.high, band) for row in table[rated].itertuples()
        ]
        unfair = table.roster[table.verdict.isin(("underpriced", "overpriced"))]
        table.attrs["run"] |= {"tolerance": band, "unfair": list(unfair)}
        return table

    def write_prices(self, prices: pd.DataFrame, path: str | Path, *, force: bool = False) -> None:
        """Copy the ruleset to `path`, comments kept, with the prices that a table suggests."""
        from analyzer.ruleset.writing import write_repriced

        changed = prices[prices.suggested.notna() & (prices.suggested != prices.points)]
        drawn = changed[changed.roster.isin(drawn_rosters(self._game))]
        points = dict(zip(drawn.roster, drawn.suggested, strict=True))
        write_repriced(self._ruleset, points, Path(path), force)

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
        found = robustness(pricing, pricing.size // 5)
        table = {"roster": found.rosters, "condition": found.conditions}.get(by, found.readings)
        notes = [_("Not tested: {what}", what=what) for what in found.untested]
        return self._priced(table, pricing, effort, notes=notes)

    def worth(
        self, rosters: Sequence[str] = (), *, effort: str = "normal", battles: int | None = None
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

    def extras(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """The worth of the game's own weapons, rules and stats, put on a plain profile."""
        from analyzer.analysis.advice.probes import probe_worth

        if (probes := self._game.probes()) is None:
            raise InputError(f"{self._game.name} has no such list; try 'worth' on its rosters")
        pricing = self._known(effort, battles)
        return self._priced(probe_worth(pricing, probes), pricing, effort, notes=[probes.caption])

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
        self, changes: Sequence[str], *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices before and after `PATH=VALUE` changes. `low` and `high` bound `delta`."""
        from analyzer.analysis.advice.whatif import what_if

        changes = [changes] if isinstance(changes, str) else list(changes)
        after = variant(self._game, changes)
        pricing = self._known(effort, battles)
        return self._priced(what_if(pricing, after), pricing, effort, change=changes)

    def tune(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The smallest changes of stats that make a roster worth its printed price."""
        from analyzer.analysis.advice.tune import check_tunable, tune

        roster = known_roster(self._game, roster)
        check_tunable(self._game.rosters[roster])
        pricing = self._known(effort, battles)
        return self._priced(tune(pricing, roster, pricing.size // 20), pricing, effort)

    def _named(self, rosters: Sequence[str]) -> list[str]:
        names = [rosters] if isinstance(rosters, str) else rosters
        return [known_roster(self._game, name) for name in names]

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
        if prices in ("fair", "suggested"):
            self._known(effort, battles).needed()
            given = dict(self.prices(effort=effort, battles=battles).set_index("roster")[prices])
        elif prices != "printed":
            given = read_price_list(game, prices)
        points = {roster: given.get(roster) or game.rosters[roster].points for roster in drawn}
        fair = {} if all(points.values()) else self._known(effort, battles).needed().fair
        whole = {roster: float(price or fair[roster]) for roster, price in points.items()}
        if len(whole) < 2:
            raise InputError(
                f"{game.name}: armies need at least two rated rosters to be drawn from"
            )
        name = "given" if isinstance(prices, Mapping) else str(prices)
        return whole, size, {"effort": effort, "prices": name, "price_list": whole}


def _choice(word: str, *choices: str) -> None:
    if word not in choices:
        raise InputError(unknown("choice", word, choices))
