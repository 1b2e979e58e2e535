"""The outcomes of one rule: rolled, with the exact answer beside."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import ValidationError

from analyzer.analysis.intervals import Z, wilson
from analyzer.analysis.settings import Run
from analyzer.errors import InputError, unknown
from analyzer.games.attacks import Odds
from analyzer.games.exhibits import AnyExhibit, Exhibit, Grid, HeatMap, Sweep
from analyzer.games.game import Game
from analyzer.games.rules import Averaged, Experiment
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.validation import Strict, faults_of
from analyzer.skirmish.matchups import Counts, Numbers

_MOST_TRIALS_A_POINT = 200_000  # of a chart with many; more would change no pixel


@dataclass(frozen=True)
class HeatMapLegend:
    """What the picture of a heat map needs beside its squares."""

    shape: tuple[int, ...]  # the rows and columns of the plan
    meaning: str  # such as "chance to be inside the blast"
    key: str  # to the letters on the plan
    outcomes: pd.DataFrame  # the chance of each of the rule's own outcomes


def rule_odds(
    game: Game, name: str, parameters: Mapping[str, Any], trials: int, run: Run
) -> Result:
    """The chance of each outcome of one rule, with the parameters that it was rolled with."""
    case, experiment = _experiment(game, name, parameters)
    table = _outcomes(experiment, trials, run).drop(columns="trials")
    if not experiment.separate:
        table = _possible(table)
    used = {key: _plain(value) for key, value in case if value not in (None, "")}
    result = Result(kinds.RULE, table, {"rule": name, "trials": trials, "parameters": used})
    mean = _mean(experiment.averaged, trials, run) if experiment.averaged else {}
    if mean:
        words = _(
            "Among those that live, the mean is {mean:.2f} ({mean_low:.2f} to "
            "{mean_high:.2f}); exactly, {mean_exact:.2f}.",
            **mean,
        )
        result = result.with_run(**mean).with_notes([words])
    if experiment.notes:
        result = result.with_notes(experiment.notes)
    return result


def _mean(averaged: Averaged, trials: int, run: Run) -> dict[str, float]:
    """The rolled mean of a rule's figure, its bounds and its exact value, if they can be had."""
    figures = np.array(averaged.figures)
    exact = averaged.odds.exact()
    counts = averaged.odds.counts(trials, run.seed, run.threads)[: len(figures)]
    if counts.sum() < 2 or exact is None:
        return {}
    mean = float(np.average(figures, weights=counts))
    margin = Z * float(np.sqrt(np.average((figures - mean) ** 2, weights=counts) / counts.sum()))
    exactly = float(np.average(figures, weights=exact[: len(figures)]))
    return {
        "mean": mean,
        "mean_low": mean - margin,
        "mean_high": mean + margin,
        "mean_exact": exactly,
    }


def _experiment(game: Game, name: str, parameters: Mapping[str, Any]) -> tuple[Strict, Experiment]:
    """The validated parameters of a rule, and the experiment that they describe."""
    if name not in game.rules:
        raise InputError(unknown("rule", name, game.rules))
    rule = game.rules[name]
    try:
        case = rule.parameters.model_validate(dict(parameters))
    except ValidationError as error:
        faults = faults_of(rule.parameters, error)
        lines = (f"rule {name}: {'.'.join(map(str, path))}: {cause}" for path, cause in faults)
        raise InputError("\n".join(lines)) from None
    return case, rule.experiment(case)


def list_rules(game: Game) -> Result:
    rows = []
    for name, rule in game.rules.items():
        fields = rule.parameters.model_fields.items()
        written = (f"{key}={str(f.default).lower()} ({f.description})" for key, f in fields)
        rows.append({"rule": name, "summary": rule.summary, "parameters": "; ".join(written)})
    return Result(kinds.RULES, pd.DataFrame(rows))


def exhibit_odds(game: Game, exhibit: AnyExhibit, trials: int, run: Run) -> Result:
    """The figures behind one of a game's charts of its rules."""
    if isinstance(exhibit, HeatMap):
        return heat_map(game, exhibit.rule, exhibit.parameters, trials, run)
    if isinstance(exhibit, Sweep):
        table = _sweep(game, exhibit, min(trials, _MOST_TRIALS_A_POINT), run)
    elif isinstance(exhibit, Grid):
        table = _grid(game, exhibit, min(trials, _MOST_TRIALS_A_POINT), run)
    else:
        table = _cases(game, exhibit, trials, run)
    return Result(kinds.EXHIBIT, table)


def _cases(game: Game, exhibit: Exhibit, trials: int, run: Run) -> pd.DataFrame:
    tables = [
        rule_odds(game, exhibit.rule, parameters, trials, run).table.assign(case=label)
        for label, parameters in exhibit.cases.items()
    ]
    table = pd.concat(tables, ignore_index=True).set_index("case").reset_index()
    if exhibit.outcome is None:
        return table
    return table[table.outcome == exhibit.outcome]


def _sweep(game: Game, sweep: Sweep, trials: int, run: Run) -> pd.DataFrame:
    """A row for each point of a sweep, and each outcome that is possible at any of its points."""
    points = {}
    varied = sweep.over.parameter
    for (case, parameters), value in itertools.product(sweep.panels.items(), sweep.over.values):
        _case, experiment = _experiment(game, sweep.rule, {**parameters, varied: value})
        points[case, value] = _outcomes(experiment, trials, run)
    shown = list(sweep.outcomes or _possible(pd.concat(points.values())).outcome.unique())
    never = _chances(0, 0.0, trials).iloc[0].to_dict()
    rows = []
    for (case, value), table in points.items():
        known = table.set_index("outcome").to_dict("index")
        for outcome in shown:
            labels = {"case": case, varied: value, "outcome": outcome}
            rows.append(labels | known.get(outcome, never))
    return pd.DataFrame(rows).astype({"trials": int})


def _grid(game: Game, grid: Grid, trials: int, run: Run) -> pd.DataFrame:
    cells = []
    for row, column in itertools.product(grid.rows.values, grid.columns.values):
        place = {grid.rows.parameter: row, grid.columns.parameter: column}
        _case, experiment = _experiment(game, grid.rule, {**grid.parameters, **place})
        wanted = np.array([[outcome in grid.outcomes] for outcome in experiment.outcomes])
        cells.append(_any_of(experiment.odds, wanted, trials, run).assign(**place))
    table = pd.concat(cells, ignore_index=True)
    return table.set_index([grid.rows.parameter, grid.columns.parameter]).reset_index()


def heat_map(game: Game, name: str, parameters: Mapping[str, Any], trials: int, run: Run) -> Result:
    """The chance for each square of floor, with rows and columns counted from 1."""
    _case, experiment = _experiment(game, name, parameters)
    if experiment.heat is None:
        raise InputError(f"rule {name} is not played on a map, so there is nothing to draw")
    heat = experiment.heat
    rows, columns = np.nonzero(heat.floor)
    marks = {cell: mark for mark, cell in heat.marks.items()}
    squares = pd.DataFrame({"row": rows + 1, "column": columns + 1})
    squares["mark"] = [
        marks.get(cell, "") for cell in zip(rows.tolist(), columns.tolist(), strict=True)
    ]
    table = squares.join(_any_of(heat.odds, heat.covers[:, rows, columns], trials, run))
    outcomes = _outcomes(experiment, trials, run)
    legend = HeatMapLegend(heat.floor.shape, heat.meaning, heat.key, outcomes)
    settings = {"rule": name, "trials": trials, "notes": list(experiment.notes)}
    return Result(kinds.HEAT_MAP, table, settings, {"legend": legend})


def _plain(value: object) -> object:
    if isinstance(value, bool | int | float):
        return value
    return str(value)


def _any_of(odds: Odds, sets: NDArray[np.bool_], trials: int, run: Run) -> pd.DataFrame:
    """For each column of `sets`, the chance of the outcomes that it marks."""
    exact = odds.exact()
    counts = odds.counts(trials, run.seed, run.threads) @ sets
    return _chances(counts, np.nan if exact is None else exact @ sets, trials)


def _outcomes(experiment: Experiment, trials: int, run: Run) -> pd.DataFrame:
    counts = experiment.odds.counts(trials, run.seed, run.threads)
    return outcomes_table(experiment.outcomes, counts, experiment.odds.exact(), trials)


def outcomes_table(
    outcomes: Sequence[str | float], counts: Counts, exact: Numbers | None, trials: int
) -> pd.DataFrame:
    """A row for each outcome. Bins that share one are added up."""
    bins = pd.DataFrame(
        {
            "outcome": pd.Series(list(outcomes), dtype=object),
            "count": counts,
            "exact": np.nan if exact is None else exact,
        }
    )
    in_order = not any(isinstance(outcome, str) for outcome in outcomes)
    table = bins.groupby("outcome", sort=in_order).sum(min_count=1).reset_index()
    return table[["outcome"]].join(_chances(table["count"], table.exact, trials))


def with_at_least(table: pd.DataFrame) -> pd.DataFrame:
    """The outcomes that can happen, each with the chance of it or more: exact, if that is known."""
    table = table[(table.probability > 0) | (table.exact > 0)].drop(columns="trials")
    at_least = table.exact.fillna(table.probability)[::-1].cumsum()[::-1].clip(upper=1)
    at_least.iloc[0] = 1.0
    return table.assign(at_least=at_least).reset_index(drop=True)


def _chances(counts: Any, exact: Any, trials: int) -> pd.DataFrame:
    """The rolled share of each count, with its bounds and its exact chance."""
    counts = np.atleast_1d(counts)
    table = pd.DataFrame({"probability": counts / trials})
    table["low"], table["high"] = wilson(counts, trials)
    table["high"] = table.high.mask((np.asarray(exact) == 0) & (counts == 0), 0.0)  # impossible
    return table.assign(exact=np.minimum(exact, 1.0), trials=trials)


def _possible(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the outcomes that are not known to be impossible."""
    return table[(table.probability > 0) | (table.exact != 0)].reset_index(drop=True)
