"""The part of a `Study` that is about dice, damage and battles."""

import functools
import inspect
import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd

from analyzer import saving
from analyzer.analysis.battles import winrates
from analyzer.analysis.battles.army_rules import faults_of_army
from analyzer.analysis.battles.budgets import budget_at, budget_words, check_budget
from analyzer.analysis.battles.examples import example
from analyzer.analysis.battles.factions import every_faction, priced_rosters
from analyzer.analysis.intervals import Z
from analyzer.analysis.odds import rules as odds
from analyzer.analysis.odds.attack import attack_odds
from analyzer.analysis.odds.damage import LEVELS, DamageTables
from analyzer.analysis.odds.damage import summary as summary_of
from analyzer.analysis.rosters import field_of, is_crowded, known_roster, list_rosters
from analyzer.analysis.settings import (
    BATTLES,
    BATTLES_LOOKING_AHEAD,
    Run,
    description,
    effort_named,
    for_sharing,
    pricing_battles,
    sample_size,
    trials_for,
)
from analyzer.analysis.unplayed import rosters_in, unplayed_words, with_unplayed
from analyzer.api import arguments
from analyzer.api.arguments import Army, army
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.language import _, current, speaking
from analyzer.report import checksums
from analyzer.ruleset.files import user_path
from analyzer.ruleset.folders import check_not_a_part
from analyzer.ruleset.model.editor.edits import Edit

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from analyzer.analysis.pricing.prices import Pricing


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
    def __init__(self, game: Game, run: Run, lang: str, changes: Sequence[Edit]) -> None:
        """`changes` are the user's own, without those that stand for a budget or a distance."""
        self._game, self._run, self._lang, self._changes = game, run, lang, changes
        self._pricings: dict[int, Pricing] = {}

    def _check_budget(self) -> None:
        """A scenario's budget is lowered if it must be. One that was given for this run is not."""
        given = self._game.changes[len(self._changes) :]
        if any(edit.target[-1] == "budget" for edit in given):
            check_budget(self._game)

    def _check_outputs(self, outputs: Sequence[Path]) -> None:
        """Those of one command, against each other and against the files that it reads."""
        source = self._game.source
        saving.check_apart(outputs, source.files.read)
        for out in outputs:
            check_not_a_part(out, source.path)

    def _labelled(
        self, table: pd.DataFrame, game: Game | None = None, /, **settings: Any
    ) -> pd.DataFrame:
        if words := budget_words(self._game, settings.get("budget", self._game.budget)):
            settings["notes"] = [words, *settings.get("notes", ())]
        kept, table = table.attrs.get("changes"), with_unplayed(game or self._game, table)
        table.attrs = {"run": description(self._game, self._run) | settings}
        if kept:
            table.attrs["changes"] = kept
        return table

    def _named(self, rosters: arguments.Words | None) -> list[str]:
        """Each word is a roster, or several with commas between them."""
        names = []
        for word in arguments.words(rosters):
            is_one = any(word in (r.name.en, r.name.ru) for r in self._game.rosters.values())
            names += [word] if is_one else word.split(",")
        return list(dict.fromkeys(known_roster(self._game, name.strip()) for name in names))

    def _sides(self, a: Army, b: Army) -> tuple[Game, str, str, list[str]]:
        """The game with any typed lists added, the two armies, and what was doubted in a list."""
        game, armies, notes = self._game, [], []
        for side in (a, b):
            if isinstance(side, str | os.PathLike) and str(side).lower().endswith(".txt"):
                game = game.with_list(user_path(side))
                warband = next(iter(game.rosters.values()))
                notes += [f"{warband.id}: {note}." for note in warband.notes]
                side = warband.id
            armies.append(army(side))
        return game, armies[0], armies[1], notes

    def rosters(self) -> pd.DataFrame:
        return self._labelled(list_rosters(self._game))

    def rules(self) -> pd.DataFrame:
        """The rules that `rule` knows, and their parameters."""
        return self._labelled(odds.list_rules(self._game))

    def rule(self, name: str, /, *, trials: int | None = None, **parameters: Any) -> pd.DataFrame:
        """The chance of each outcome of one rule, rolled and exact."""
        trials = trials_for(self._game, trials)
        parameters = {key: arguments.plain(value) for key, value in parameters.items()}
        table = odds.rule_odds(self._game, name, parameters, trials, self._run)
        return self._labelled(table, rule=name, trials=trials, **table.attrs)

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
        """Draw a rule that is played on a map to a PNG or SVG file. Returns each square's odds."""
        from analyzer.report.charts.rules import drawn_heat_map

        out, trials = user_path(path), trials_for(self._game, trials)
        checksums.check_output(out, checksums.PICTURES, force)
        parameters = {key: arguments.plain(value) for key, value in parameters.items()}
        table = odds.heat_map(self._game, name, parameters, trials, self._run)
        given = " ".join(f"{key}={value}" for key, value in parameters.items())
        title = self._game.source.files.without_folders(f"{self._game.name}: {name} {given}")
        checksums.save_output(out, drawn_heat_map(title, table, out.suffix.lower()[1:]), force)
        return self._labelled(table, rule=name, trials=trials, notes=table.attrs["notes"])

    def damage(
        self,
        attacker: arguments.Words | None = None,
        target: arguments.Words | None = None,
        *,
        by: str = "weapon",
        summary: bool = False,
        distance: float | None = None,
        trials: int | None = None,
    ) -> pd.DataFrame:
        """One attack of each weapon, or the best turn of each model or roster, on each target.

        `attacker` and `target` are each one roster or several; all, unless given. A `summary` has
        one row for each attacker: its whole turn, averaged over the targets.
        """
        game, trials = self._game, trials_for(self._game, trials, in_table=True)
        if by not in LEVELS:
            raise InputError(unknown("level", by, LEVELS))
        distance, attackers = _distance(distance), self._named(attacker) or list(game.rosters)
        defenders = self._named(target) or (field_of(game) if summary else game.rosters)
        tables = DamageTables(game, game.damage.targets(defenders), trials, self._run)
        attacks = game.damage.attacks(distance, attackers)
        if not summary:
            return self._labelled(
                tables.table(by, attacks), trials=trials, by=by, distance=distance
            )
        turns = tables.table("roster", [attack for attack in attacks if attack.mode == "stand"])
        words = _(
            "{unit}: each roster stands and uses its best weapons that never run out, on the "
            "average target. Its best target really loses the most, and its worst is dealt the "
            "least.",
            unit=_(game.damage.words.unit),
        )
        table = summary_of(game, turns, attackers)
        return self._labelled(table, trials=trials, by="summary", distance=distance, notes=[words])

    def attack(
        self, a: Army, b: Army, *, distance: float | None = None, trials: int | None = None
    ) -> pd.DataFrame:
        """Each model of army a attacks army b once: the chance of each `damage` and of `kills`.

        `attrs["run"]` has their means, the chance of a `wipe_out`, and the `points_destroyed`.
        """
        trials, distance = trials_for(self._game, trials), _distance(distance)
        game, a, b, notes = self._sides(a, b)
        table = attack_odds(game, a, b, distance, trials, self._run)
        found = table.attrs | {"notes": [*table.attrs["notes"], *notes]}
        return self._labelled(table, game, a=a, b=b, trials=trials, distance=distance, **found)

    def army_faults(self, a: Army) -> list[str]:
        """The rules of army building that it breaks, in words. A legal army has none."""
        return list(faults_of_army(self._game, army(a)))

    def battle(self, a: Army, b: Army, *, battles: int | None = None) -> pd.DataFrame:
        """One matchup of armies such as `cowboy:3,kobold`, or `{"cowboy": 3, "kobold": 1}`.

        In Blades, an army may also be the path of a typed list.
        """
        battles = self._most(battles, BATTLES)
        game, a, b, notes = self._sides(a, b)
        table = winrates.matchup(game, a, b, battles, self._run)
        return self._labelled(table, game, battles=battles, notes=notes)

    def battle_log(
        self, a: Army, b: Army, *, number: int | None = None, pick: str | None = None
    ) -> pd.DataFrame:
        """One of the battles that `battle` plays, roll by roll.

        It is the first, or the one with this `number`, or a `pick`: "typical" or "upset".
        """
        game, a, b, notes = self._sides(a, b)
        one = example(game, a, b, self._run, number, pick)
        frames = one.replay.frames
        lines = [(f.title, line) for f in frames for line in f.lines or [_("Nothing happens.")]]
        table = pd.DataFrame([*lines, (_("End"), one.replay.ending)], columns=["turn", "line"])
        notes += unplayed_words(game, rosters_in(game, (one.a, one.b)))
        return self._labelled(table, a=a, b=b, number=one.number, notes=notes)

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
        """Draw that battle, turn by turn, to a PNG or SVG file."""
        from analyzer.analysis.rosters import army_in_words
        from analyzer.report.charts.battle_map import drawn_replay
        from analyzer.report.site.gallery import names_of

        game, a, b, _notes = self._sides(a, b)
        out = user_path(path)
        checksums.check_output(out, checksums.PICTURES, force)
        one = example(game, a, b, self._run, number, pick)
        if current() != "en":  # in English, the ids as they were typed read well enough
            a, b = (army_in_words(side, names_of(game)) for side in (one.a, one.b))
        which = _("Battle {number}, seed {seed}", number=one.number, seed=self._run.seed)
        notes = unplayed_words(game, rosters_in(game, (one.a, one.b)))
        picture = drawn_replay(
            one.replay, f"A: {a}   B: {b}   {which}", notes, out.suffix.lower()[1:]
        )
        checksums.save_output(out, picture, force)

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
        """Write an HTML page that plays that battle back.

        Like a picture, it replaces only an unchanged one of the analyzer's own, unless `force`.
        """
        from analyzer.report.site.replay_page import replay_page

        game, a, b, _notes = self._sides(a, b)
        out = user_path(path)
        checksums.check_output(out, checksums.PAGES, force)
        one = example(game, a, b, self._run, number, pick)
        run = for_sharing(game, description(game, self._run))
        checksums.save_output(out, replay_page(one, game, run), force)

    def winrates(
        self,
        basis: str | None = None,
        *,
        only: str | Sequence[str] = (),
        effort: str = "normal",
        battles: int | None = None,
    ) -> pd.DataFrame:
        """Every pair: one of each `roster`, armies of equal `points`, or of each `faction`.

        The basis is `roster`, or `faction` for a game of many rosters. `only` keeps the rows of
        those rosters. At equal points, a roster with no printed price is given its fair one.
        """
        game, named = self._game, [only] if isinstance(only, str) else list(only)
        by_faction = is_crowded(game) and bool(game.factions) and not named
        basis = basis or ("faction" if by_faction else "roster")
        if basis not in winrates.BASES:
            raise InputError(unknown("basis", basis, winrates.BASES))
        if named and basis == "faction":
            raise InputError("--only names rosters, so it goes with --basis roster or points")
        named = [known_roster(game, roster) for roster in named]
        preset = effort_named(effort)
        usual = preset.battles_at_equal_points if basis == "points" else preset.battles
        battles = self._most(battles, usual)
        prices = {} if basis == "roster" else self._prices_for_unpriced(effort)
        if basis != "faction":
            rates = winrates.every_pair(game, basis, battles, self._run, prices, only=named)
            return self._labelled(rates.table, basis=basis, battles=battles)
        self._check_budget()
        rates = every_faction(game, battles, self._run, prices)
        budget = budget_at(game, priced_rosters(game, prices))
        return self._labelled(rates.table, basis=basis, battles=battles, budget=budget)

    def chart(
        self, table: pd.DataFrame, path: str | Path | None = None, *, force: bool = False
    ) -> "Figure":
        """A matplotlib figure of a table. With a `path`, it is saved as PNG, SVG or PDF too."""
        from analyzer.report.charts.figures import figure_of, saved

        return saved(figure_of(table, self._game), path, force)

    def _most(self, asked: int | None, usual: int) -> int:
        """Battles for a matchup: with a precision, as many as the closest matchup could need."""
        precision = self._run.precision
        usual = min(usual, BATTLES_LOOKING_AHEAD) if self._run.looks_ahead else usual
        return sample_size(
            asked, math.ceil((Z / 2 / precision) ** 2) if precision else usual, "battles"
        )

    def _prices_for_unpriced(self, effort: str, battles: int | None = None) -> dict[str, float]:
        unpriced = [r.id for r in self._game.rosters.values() if r.rated and r.points is None]
        if not unpriced:
            return {}
        fair = self._pricing(effort, battles).table.set_index("roster").fair
        return dict(fair[unpriced].dropna())

    def _pricing(self, effort: str, battles: int | None) -> "Pricing":
        from analyzer.analysis.pricing.prices import fair_prices  # scipy is slow to load

        size = pricing_battles(self._game, effort_named(effort), battles, self._run)
        if size not in self._pricings:
            run = replace(self._run, tactics=(self._run.tactics[0],) * 2)
            self._pricings[size] = fair_prices(self._game, size, run)
        return self._pricings[size]


def _distance(given: float | None) -> float | None:
    if given is not None and not (given := arguments.number(given, "distance")) >= 0:
        raise InputError(f"the distance must be 0 or more, not {given}")
    return given
