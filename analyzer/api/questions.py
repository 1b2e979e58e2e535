"""The half of a `Study` that is about dice, damage and battles."""

import functools
import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd

from analyzer.analysis import odds, winrates
from analyzer.analysis.damage import LEVELS, DamageTables
from analyzer.analysis.examples import example
from analyzer.analysis.intervals import Z
from analyzer.analysis.rosters import known_roster, list_rosters
from analyzer.analysis.settings import (
    BATTLES,
    BATTLES_LOOKING_AHEAD,
    TRIALS,
    Run,
    description,
    effort_named,
    pricing_battles,
    sample_size,
)
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.language import _, current, speaking
from analyzer.saving import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from analyzer.analysis.prices import Pricing


Class = TypeVar("Class", bound=type)


def in_its_language(cls: Class) -> Class:
    """Have each public method answer in the language that its study was loaded in."""

    def spoken(method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def answer(self: "Questions", /, *args: Any, **options: Any) -> Any:
            with speaking(self._lang):
                return method(self, *args, **options)

        return answer

    for name, method in inspect.getmembers(cls, inspect.isfunction):
        if name in vars(cls) and not name.startswith("_"):
            setattr(cls, name, spoken(method))
    return cls


@in_its_language
class Questions:
    def __init__(self, ruleset: str | Path, game: Game, run: Run, lang: str = "en") -> None:
        self._ruleset, self._game, self._run, self._lang = ruleset, game, run, lang
        self._pricings: dict[int, Pricing] = {}

    def _labelled(self, table: pd.DataFrame, **settings: Any) -> pd.DataFrame:
        table.attrs = {"run": description(self._game, self._run) | settings}
        return table

    def rosters(self) -> pd.DataFrame:
        return self._labelled(list_rosters(self._game))

    def rules(self) -> pd.DataFrame:
        """The rules that `rule` knows, and their parameters."""
        return self._labelled(odds.list_rules(self._game))

    def rule(self, name: str, /, *, trials: int | None = None, **parameters: Any) -> pd.DataFrame:
        """The chance of each outcome of one rule, rolled and exact."""
        trials = sample_size(trials, TRIALS, "trials")
        table = odds.rule_odds(self._game, name, parameters, trials, self._run)
        return self._labelled(table, rule=name, trials=trials, **table.attrs)

    def draw_rule(
        self, name: str, path: str | Path, /, *, trials: int | None = None, **parameters: Any
    ) -> pd.DataFrame:
        """Draw a rule that is played on a map to a PNG or SVG file. Returns each square's odds."""
        from analyzer.report.rule_charts import draw_heat_map

        trials = sample_size(trials, TRIALS, "trials")
        table = odds.heat_map(self._game, name, parameters, trials, self._run)
        given = " ".join(f"{key}={value}" for key, value in parameters.items())
        draw_heat_map(f"{self._game.name}: {name} {given}", table, Path(path))
        return self._labelled(table, rule=name, trials=trials, notes=table.attrs["notes"])

    def damage(
        self,
        attacker: str | None = None,
        target: str | None = None,
        *,
        by: str = "weapon",
        distance: float | None = None,
        trials: int | None = None,
    ) -> pd.DataFrame:
        """One attack of each weapon, or the best turn of each model or roster, on each target."""
        game, trials = self._game, sample_size(trials, TRIALS, "trials")
        if by not in LEVELS:
            raise InputError(unknown("level", by, LEVELS))
        if distance is not None and not distance >= 0:
            raise InputError(f"the distance must be 0 or more, not {distance}")
        attacker, target = (r if r is None else known_roster(game, r) for r in (attacker, target))
        attacks = [a for a in game.attacks(distance) if attacker in (None, a.roster)]
        targets = [t for t in game.targets() if target in (None, t.roster)]
        table = DamageTables(game, targets, trials, self._run).table(by, attacks)
        return self._labelled(table, trials=trials, by=by, distance=distance)

    def battle(self, a: str, b: str, *, battles: int | None = None) -> pd.DataFrame:
        """One matchup of armies such as `cowboy:3,kobold`."""
        battles = self._most(battles, BATTLES)
        table = winrates.matchup(self._game, a, b, battles, self._run)
        return self._labelled(table, battles=battles)

    def battle_log(
        self, a: str, b: str, *, number: int | None = None, pick: str | None = None
    ) -> pd.DataFrame:
        """One of the battles that `battle` plays, roll by roll.

        It is the first, or the one with this `number`, or a `pick`: "typical" or "upset".
        """
        one = example(self._game, a, b, self._run, number, pick)
        frames = one.replay.frames
        lines = [(f.title, line) for f in frames for line in f.lines or [_("Nothing happens.")]]
        table = pd.DataFrame([*lines, (_("End"), one.replay.ending)], columns=["turn", "line"])
        return self._labelled(table, a=a, b=b, number=one.number)

    def draw_battle(
        self,
        a: str,
        b: str,
        path: str | Path,
        *,
        number: int | None = None,
        pick: str | None = None,
    ) -> None:
        """Draw that battle, turn by turn, to a PNG or SVG file."""
        from analyzer.report.battle_map import draw_replay
        from analyzer.report.gallery import names_of
        from analyzer.report.keys import army_in_words

        one = example(self._game, a, b, self._run, number, pick)
        if current() != "en":  # in English, the ids as they were typed read well enough
            a, b = (army_in_words(army, names_of(self._game)) for army in (one.a, one.b))
        which = _("Battle {number}, seed {seed}", number=one.number, seed=self._run.seed)
        title = f"A: {a}   B: {b}   {which}"
        draw_replay(one.replay, title, Path(path))

    def replay(
        self,
        a: str,
        b: str,
        path: str | Path,
        *,
        number: int | None = None,
        pick: str | None = None,
    ) -> None:
        """Write an HTML page that plays that battle back."""
        from analyzer.report.gallery import names_of
        from analyzer.report.replay_page import replay_page

        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"{path}: a replay is written to an .html file")
        game, one = self._game, example(self._game, a, b, self._run, number, pick)
        write_atomically(Path(path), replay_page(one, names_of(game), description(game, self._run)))

    def winrates(
        self, basis: str = "roster", *, effort: str = "normal", battles: int | None = None
    ) -> pd.DataFrame:
        """Every pair of rosters: one of each (`roster`), or armies of equal `points`.

        At equal points, a roster with no printed price is given its fair one.
        """
        if basis not in winrates.BASES:
            raise InputError(unknown("basis", basis, winrates.BASES))
        preset = effort_named(effort)
        usual = preset.battles if basis == "roster" else preset.battles_at_equal_points
        battles = self._most(battles, usual)
        stand_ins = self._stand_ins(effort) if basis == "points" else {}
        rates = winrates.every_pair(self._game, basis, battles, self._run, stand_ins)
        return self._labelled(rates.table, basis=basis, battles=battles)

    def chart(self, table: pd.DataFrame) -> "Figure":
        """A matplotlib figure of a table of odds, damage, win rates, prices, an audit or worth."""
        from analyzer.report.figures import figure_of
        from analyzer.report.gallery import names_of

        return figure_of(table, names_of(self._game))

    def _most(self, asked: int | None, usual: int) -> int:
        """Battles for a matchup: with a precision, as many as the closest matchup could need."""
        precision = self._run.precision
        usual = min(usual, BATTLES_LOOKING_AHEAD) if self._run.looks_ahead else usual
        return sample_size(
            asked, math.ceil((Z / 2 / precision) ** 2) if precision else usual, "battles"
        )

    def _stand_ins(self, effort: str, battles: int | None = None) -> dict[str, float]:
        unpriced = [r.id for r in self._game.rosters.values() if r.rated and r.points is None]
        if not unpriced:
            return {}
        fair = self._pricing(effort, battles).table.set_index("roster").fair
        return dict(fair[unpriced].dropna())

    def _pricing(self, effort: str, battles: int | None) -> "Pricing":
        from analyzer.analysis.prices import fair_prices  # scipy is slow to load

        size = pricing_battles(self._game, effort_named(effort), battles, self._run)
        if size not in self._pricings:
            run = replace(self._run, tactics=(self._run.tactics[0],) * 2)
            self._pricings[size] = fair_prices(self._game, size, run)
        return self._pricings[size]
