"""A `Study`: the public face of every question. Each method hands over to a module beside this.

The modules about prices are imported only when they are needed, since scipy is slow to load.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import pandas as pd

from analyzer.analysis.pricing.price_lists import PriceList
from analyzer.analysis.pricing.verdicts import BAND
from analyzer.api import battles as battle_questions
from analyzer.api import odds, writing
from analyzer.api.arguments import Army, Changes, Words
from analyzer.api.context import Context
from analyzer.games.game import Game
from analyzer.language import speaking
from analyzer.results.result import Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Given = TypeVar("Given")


class Study:
    """One ruleset, on one scenario, with its settings. `analyzer.load` makes it.

    A table is a DataFrame, and its `attrs["run"]` has its seed, its settings and its notes.
    Several methods take these arguments:

    - An army is written `"levy:3,jarl"`, `["levy", "jarl"]` or `{"levy": 3, "jarl": 1}`. In Blades
      it may also be the path of a typed list.
    - `effort` is "quick", "normal" or "thorough". In a question about prices, `battles` takes its
      place: a pricing then gets that many for each pair of rosters. At "normal" and above, such a
      question has learned play where the game has it, and the first may wait for its training.
    - A price list is "printed", "fair", "suggested", the path of a CSV file with the columns
      `roster` and `points`, or a dict.
    - `force` lets a file of yours that is in the way be replaced.

    The examples all use this study:

    >>> import analyzer
    >>> study = analyzer.load("two-actions")
    """

    def __init__(self, context: Context) -> None:
        self._context = context

    def _ask(
        self,
        question: Callable[Concatenate[Context, Arguments], Answer],
        *args: Arguments.args,
        **options: Arguments.kwargs,
    ) -> Answer:
        """Answer a question in the language that the study was loaded in."""
        with speaking(self._context.lang):
            return question(self._context, *args, **options)

    def _frames(self, results: Iterator[Result]) -> Iterator[pd.DataFrame]:
        """Work out each result in the study's language, and leave the caller in their own."""
        while True:
            with speaking(self._context.lang):
                result = next(results, None)
            if result is None:
                return
            yield result.frame()

    # Dice and damage.

    def rosters(self) -> pd.DataFrame:
        """A row for each roster of the ruleset.

        >>> list(study.rosters().roster[:2])
        ['levy', 'housecarl']
        """
        return self._ask(odds.rosters).frame()

    def rules(self) -> pd.DataFrame:
        """The rules that `rule` knows, and their parameters.

        >>> list(study.rules().rule)
        ['attack']
        """
        return self._ask(odds.rules).frame()

    def rule(self, name: str, /, *, trials: int | None = None, **parameters: Any) -> pd.DataFrame:
        """The chance of each outcome of one rule, rolled and exact.

        Args:
            name: One of those that `rules` lists.
            trials: How many times to roll it.
            parameters: The rule's own, which `rules` lists too.

        >>> table = study.rule("attack", attacker="jarl", target="levy", trials=1000)
        >>> list(table.columns)
        ['outcome', 'probability', 'low', 'high', 'exact']
        """
        return self._ask(odds.rule, name, trials, parameters).frame()

    def draw_rule(
        self,
        name: str,
        path: str | Path,
        /,
        *,
        trials: int | None = None,
        force: bool = False,
        **parameters: Any,
    ) -> pd.DataFrame:
        """Draw a rule that is played on a map, and return the odds of each square.

        Args:
            name, trials, parameters: As for `rule`.
            path: A PNG or SVG file to write.

        >>> squares = analyzer.load("5150").draw_rule("blast", "blast.png", trials=1000)
        """
        return self._ask(odds.draw_rule, name, path, trials, force, parameters).frame()

    def damage(
        self,
        attacker: Words | None = None,
        target: Words | None = None,
        *,
        by: str = "weapon",
        summary: bool = False,
        distance: float | None = None,
        trials: int | None = None,
    ) -> pd.DataFrame:
        """The expected damage of each attack on each kind of model.

        Args:
            attacker, target: One roster or several. All of them, unless given.
            by: "weapon" for one attack; "model" or "roster" for the best whole turn.
            summary: Give one row for each attacker: its whole turn, averaged over the targets.
            distance: Count only what reaches this far; 0 is contact.
            trials: How many times to roll each attack.

        >>> list(study.damage("jarl", summary=True, trials=1000).roster)
        ['jarl']
        """
        return self._ask(odds.damage, attacker, target, by, summary, distance, trials).frame()

    def attack(
        self,
        a: Army,
        b: Army,
        *,
        by: str = "army",
        distance: float | None = None,
        trials: int | None = None,
    ) -> pd.DataFrame:
        """The chance of each loss, if every model of army `a` attacks army `b` once.

        `attrs["run"]` has the mean `damage` and `kills`, the chance of a `wipe_out`, and the
        `points_destroyed`.

        Args:
            by: "unit" gives the mean loss of each unit of `b` to each unit of `a`.
            distance, trials: As for `damage`.

        >>> list(study.attack("jarl", "levy:3", trials=1000).measure.unique())
        ['damage', 'kills']
        """
        return self._ask(odds.attack, a, b, by, distance, trials).frame()

    # Battles.

    def army_faults(self, a: Army) -> list[str]:
        """The rules of army building that army `a` breaks, in words. A legal army breaks none.

        >>> study.army_faults({"levy": 3})
        []
        """
        return self._ask(battle_questions.army_faults, a)

    def battle(self, a: Army, b: Army, *, battles: int | None = None) -> pd.DataFrame:
        """One row: the score of army `a` against army `b`, and what each side lost.

        Args:
            battles: How many to fight.

        >>> list(study.battle("levy:3", "bog-guard", battles=100).battles)
        [100]
        """
        return self._ask(battle_questions.battle, a, b, battles).frame()

    def battle_log(
        self, a: Army, b: Army, *, number: int | None = None, pick: str | None = None
    ) -> pd.DataFrame:
        """One of the battles that `battle` plays between `a` and `b`, roll by roll.

        Args:
            number: Which battle, counted from 1. The first, unless given.
            pick: In place of a number, "typical" or "upset".

        >>> list(study.battle_log("levy:3", "bog-guard", number=2).columns)
        ['turn', 'line']
        """
        return self._ask(battle_questions.battle_log, a, b, number, pick).frame()

    def draw_battle(
        self,
        a: Army,
        b: Army,
        path: str | Path,
        *,
        number: int | None = None,
        pick: str | None = None,
        force: bool = False,
    ) -> None:
        """Draw one battle between `a` and `b`, turn by turn.

        Args:
            path: A PNG or SVG file to write.
            number, pick: As for `battle_log`.

        >>> study.draw_battle("levy:3", "bog-guard", "battle.png")
        """
        self._ask(battle_questions.draw_battle, a, b, path, number, pick, force)

    def replay(
        self,
        a: Army,
        b: Army,
        path: str | Path,
        *,
        number: int | None = None,
        pick: str | None = None,
        force: bool = False,
    ) -> None:
        """Write a page that plays back one battle between `a` and `b`.

        Args:
            path: An HTML file. One that the analyzer wrote, and nobody has changed, is replaced.
            number, pick: As for `battle_log`.

        >>> study.replay("levy:3", "bog-guard", "battle.html")
        """
        self._ask(battle_questions.replay, a, b, path, number, pick, force)

    def winrates(
        self,
        basis: str | None = None,
        *,
        only: str | Sequence[str] = (),
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """The score of every roster against every other, or of every faction.

        Args:
            basis: "roster" for one a side, "points" for armies of equal points, or "faction".
                It is "roster" unless given, or "faction" in a game of very many rosters. At equal
                points, a roster with no printed price is given its fair one.
            only: Keep the rows of these rosters.
            battles: For each pair, in place of the number that `effort` gives.

        >>> set(study.winrates(only="jarl", battles=10).a)
        {'jarl'}
        """
        return self._ask(battle_questions.winrates, basis, only, effort, battles).frame()

    # Prices.

    def prices(
        self,
        only: Words = (),
        *,
        scale: str | None = None,
        ranges: bool = True,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Each roster's fair price, with its interval, its range and a verdict.

        Args:
            only: Price these rosters, and hold the others at their known prices.
            scale: An extra, such as "flashbang", whose printed cost is to set the scale.
            ranges: False saves the time that the ranges take at normal effort.

        >>> list(study.prices(effort="quick").columns[:6])
        ['roster', 'points', 'fair', 'low', 'high', 'verdict']
        """
        from analyzer.api.prices import prices

        return self._ask(prices, only, scale, ranges, effort, battles).frame()

    def check(
        self, tolerance: float | str = BAND, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The prices, judged by a tolerance. `attrs["run"]["unfair"]` lists those that fail.

        Args:
            tolerance: How far off a price may be, such as 0.1 or "10%".

        >>> study.check("500%", effort="quick").attrs["run"]["unfair"]
        []
        """
        from analyzer.api.prices import check

        return self._ask(check, tolerance, effort, battles).frame()

    def usage(
        self, only: Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """How often one copy of a roster uses each action, weapon and ability in a battle.

        The battles are the pricing's. `attrs["run"]["stalemates"]` is the share of them in which
        nobody lost anything.

        Args:
            only: Show only these rosters.

        >>> list(study.usage("jarl", effort="quick").columns)
        ['roster', 'kind', 'what', 'uses', 'low', 'high']
        """
        from analyzer.api.prices import usage

        return self._ask(usage, only, effort, battles).frame()

    # How far the prices hold.

    def audit(
        self, prices: PriceList = "printed", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The scores, at equal points, of armies that hold each roster, or are half of it.

        Args:
            prices: The price list to test.

        >>> table = study.audit({"jarl": 50}, effort="quick")
        """
        from analyzer.api.proof import audit

        return self._ask(audit, prices, effort, battles).frame()

    def strongest(
        self, prices: PriceList = "printed", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The strongest legal armies that a search finds, and their scores against random ones.

        Args:
            prices: The price list that armies are bought from.

        >>> best = study.strongest(effort="quick").army[0]
        """
        from analyzer.api.proof import strongest

        return self._ask(strongest, prices, effort, battles).frame()

    def equilibrium(
        self,
        prices: PriceList = "printed",
        *,
        by: str = "roster",
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """The mix of armies that no army found can beat.

        Args:
            prices: The price list that armies are bought from.
            by: "army" for the mix itself, or "roster" for how each roster does against it.

        >>> list(study.equilibrium(by="army", effort="quick").columns)
        ['army', 'weight', 'low', 'high']
        """
        from analyzer.api.proof import equilibrium

        return self._ask(equilibrium, prices, by, effort, battles).frame()

    def counters(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """Hard counters, stalemates and cycles at fair prices, with their likely causes.

        >>> table = study.counters(effort="quick")
        """
        from analyzer.api.proof import counters

        return self._ask(counters, effort, battles).frame()

    def synergies(self, *, effort: str = "normal", battles: int | None = None) -> pd.DataFrame:
        """Swarms and pairs of rosters that are worth more, or less, than their prices add up to.

        >>> table = study.synergies(effort="quick")
        """
        from analyzer.api.proof import synergies

        return self._ask(synergies, effort, battles).frame()

    def robustness(
        self, by: str = "roster", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """How far the verdicts hold on other tables, with other play and under other readings.

        Args:
            by: "roster" for a range and a label for each; "condition" for each price under each
                condition; or "reading" for the points that hang on each reading of the rules.

        >>> table = study.robustness("condition", effort="quick")
        """
        from analyzer.api.proof import robustness

        return self._ask(robustness, by, effort, battles).frame()

    # Why, and what to change.

    def explain(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Facts on why `roster` is worth what it is. `attrs["run"]["notes"]` says it in words.

        >>> sentences = study.explain("jarl", effort="quick").attrs["run"]["notes"]
        """
        from analyzer.api.advice import explain

        return self._ask(explain, roster, effort, battles).frame()

    def worth(
        self, rosters: Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The points that a step of each stat, and each ability, is worth to a roster.

        Args:
            rosters: One or several. All of them, unless given.

        >>> list(study.worth("levy", effort="quick").columns[:4])
        ['roster', 'kind', 'what', 'worth']
        """
        from analyzer.api.advice import worth

        return self._ask(worth, rosters, effort, battles).frame()

    def extras(
        self, only: Words = (), *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """The worth of the game's own weapons, rules and upgrades, put on a plain profile.

        Args:
            only: Measure only these things, which then get more battles.

        >>> table = analyzer.load("5150").extras("flashbang", effort="quick")
        """
        from analyzer.api.advice import extras

        return self._ask(extras, only, effort, battles).frame()

    def formula(
        self,
        *,
        fit: str | None = None,
        out: str | Path | None = None,
        force: bool = False,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """What a price formula that can be worked by hand gives for each roster.

        Args:
            fit: Your own formula for one model, whose unknown names are constants to be fitted.
            out: An .xlsx or .html file to write a calculator to.

        >>> weights = study.formula(effort="quick", battles=9).attrs["run"]["formula"]
        """
        from analyzer.api.formula import formula

        return self._ask(formula, fit, out, force, effort, battles).frame()

    def whatif(
        self, changes: Changes, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Fair prices before and after some changes. `low` and `high` bound `delta`.

        Args:
            changes: One `PATH=VALUE` or a list of them, as for `--set`; or a dict.

        >>> list(study.whatif({"levy.hp": 12}, effort="quick").columns[:4])
        ['roster', 'before', 'after', 'delta']
        """
        *_rough, table = self.whatif_estimates(changes, effort=effort, battles=battles)
        return table

    def whatif_estimates(
        self, changes: "Changes | Study", *, effort: str = "normal", battles: int | None = None
    ) -> Iterator[pd.DataFrame]:
        """Tighter and tighter tables as the battles come in. The last is that of `whatif`.

        Args:
            changes: As for `whatif`, or a study of the changed ruleset.

        >>> rough = next(study.whatif_estimates("levy.hp=12", effort="quick"))
        """
        from analyzer.api.advice import whatif

        return self._frames(self._ask(whatif, _game_or(changes), effort, battles))

    def price_estimates(
        self, changes: "Changes | Study", *, effort: str = "normal", battles: int | None = None
    ) -> Iterator[pd.DataFrame]:
        """As `whatif_estimates`, but each table is the new price list, with its own intervals.

        >>> list(next(study.price_estimates("levy.hp=12", effort="quick")).columns[:5])
        ['roster', 'points', 'fair', 'low', 'high']
        """
        from analyzer.api.advice import price_estimates

        return self._frames(self._ask(price_estimates, _game_or(changes), effort, battles))

    def tune(
        self, roster: str, *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Up to three ways to make `roster` worth its printed price, or else the nearest.

        >>> changes = list(study.tune("levy", effort="quick").change)
        """
        from analyzer.api.advice import tune

        return self._ask(tune, roster, effort, battles).frame()

    # A whole ruleset.

    def rebalance(
        self,
        out: str | Path | None = None,
        *,
        keep_price: Words = (),
        lock: Words = (),
        notes: str | Path | None = None,
        force: bool = False,
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Make a fair copy of the ruleset, and return its check on fresh seeds.

        `attrs["run"]` has the `patch_notes`, lists what is `not_mended`, and gives each `change`
        as `load` takes it.

        Args:
            out: Where to write the copy. Nothing is written unless it is given.
            keep_price: Rosters that get other stats instead of another price.
            lock: Paths of values to leave alone, such as "jarl.hp".
            notes: A file to write the patch notes to.

        >>> notes = study.rebalance("fair.yaml", effort="quick").attrs["run"]["patch_notes"]
        """
        from analyzer.api.rebalancing import rebalance

        return self._ask(rebalance, out, keep_price, lock, notes, force, effort, battles).frame()

    def diff(
        self,
        new: "Study | str | Path",
        *,
        by: str = "roster",
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """What changed in a newer version of the ruleset, and what that did.

        Args:
            new: A study of the newer version, or its path.
            by: "roster" for the fair prices, or "matchup" for the changed rosters' scores at equal
                points.

        >>> newer = analyzer.load("two-actions", changes="levy.hp=12")
        >>> table = study.diff(newer, effort="quick")
        """
        from analyzer.api.rebalancing import diff

        return self._ask(diff, _game_or(new), by, effort, battles).frame()

    # Files and pictures.

    def chart(
        self, table: pd.DataFrame, path: str | Path | None = None, *, force: bool = False
    ) -> "Figure":
        """A matplotlib figure of a table.

        Args:
            table: What a method of this study returned, or some of its rows.
            path: A PNG, SVG or PDF file to save it to as well.

        >>> figure = study.chart(study.attack("jarl", "levy:3", trials=1000), "attack.png")
        """
        return self._ask(writing.chart, table, path, force)

    def write_prices(self, prices: pd.DataFrame, path: str | Path, *, force: bool = False) -> None:
        """Copy the ruleset, with this study's changes and new prices. All else stays as it is.

        Args:
            prices: A table from the method `prices`. Its column `suggested` is written.
            path: The file to write.

        >>> study.write_prices(study.prices(effort="quick"), "priced.yaml")
        """
        self._ask(writing.write_prices, prices, path, force)

    def army_list(
        self,
        path: str | Path,
        *,
        prices: str = "suggested",
        force: bool = False,
        effort: str = "normal",
        battles: int | None = None,
    ) -> None:
        """Write the page that playtesters are handed.

        Args:
            path: An HTML file.
            prices: "suggested" or "printed".

        >>> study.army_list("list.html", prices="printed")
        """
        self._ask(writing.army_list, path, prices, force, effort, battles)

    def check_outputs(
        self,
        paths: Sequence[Path] = (),
        *,
        priced: str | Path | None = None,
        only: Words = (),
        force: bool = False,
    ) -> None:
        """Raise `InputError` now for files that would be refused after a long run.

        Args:
            paths: Pictures and pages. None may be another of them, or a file of the ruleset.
            priced: The path that `write_prices` is to be given.
            only: The rosters whose prices it is to change. All of them, unless given.

        >>> study.check_outputs(priced="new.yaml")
        """
        if priced is None:
            self._ask(Context.check_outputs, paths)
        else:
            self._ask(writing.check_writing, priced, force, only, paths)


def context_of(study: Study) -> Context:
    """For the rest of this package, which works on several studies at once."""
    return study._context


def _game_or(argument: "Study | Given") -> "Game | Given":
    """A study's game. Anything else stays as it is."""
    return argument._context.game if isinstance(argument, Study) else argument
