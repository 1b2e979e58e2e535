"""The outcomes of plain dice, or of one rule: rolled, with the exact answer beside."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pydantic import ValidationError

from analyzer.analysis.intervals import wilson
from analyzer.analysis.settings import Run
from analyzer.dice.notation import parse_roll
from analyzer.dice.odds import Totals
from analyzer.errors import InputError, unknown
from analyzer.games.exhibits import Exhibit
from analyzer.games.game import Experiment, Game
from analyzer.ruleset.validation import faults_of


def dice_odds(expression: str, trials: int, run: Run) -> pd.DataFrame:
    roll = parse_roll(expression)
    return _outcomes(Experiment(Totals(roll), range(roll.lowest, roll.highest + 1)), trials, run)


def rule_odds(
    game: Game, name: str, parameters: Mapping[str, Any], trials: int, run: Run
) -> pd.DataFrame:
    if name not in game.rules:
        raise InputError(unknown("rule", name, game.rules))
    rule = game.rules[name]
    try:
        case = rule.parameters.model_validate(dict(parameters))
    except ValidationError as error:
        faults = faults_of(rule.parameters, error)
        lines = (f"rule {name}: {'.'.join(map(str, path))}: {cause}" for path, cause in faults)
        raise InputError("\n".join(lines)) from None
    table = _outcomes(rule.experiment(case), trials, run)
    table.attrs["parameters"] = {key: _plain(value) for key, value in case}
    return table


def list_rules(game: Game) -> pd.DataFrame:
    rows = []
    for name, rule in game.rules.items():
        fields = rule.parameters.model_fields.items()
        written = (f"{key}={str(f.default).lower()} ({f.description})" for key, f in fields)
        rows.append({"rule": name, "summary": rule.summary, "parameters": "; ".join(written)})
    return pd.DataFrame(rows)


def exhibit_odds(game: Game, exhibit: Exhibit, trials: int, run: Run) -> pd.DataFrame:
    tables = [
        rule_odds(game, exhibit.rule, parameters, trials, run).assign(case=label)
        for label, parameters in exhibit.cases.items()
    ]
    table = pd.concat(tables, ignore_index=True).set_index("case").reset_index()
    return table if exhibit.outcome is None else table[table.outcome == exhibit.outcome]


def _plain(value: object) -> object:
    return value if isinstance(value, bool | int | float) else str(value)


def _outcomes(experiment: Experiment, trials: int, run: Run) -> pd.DataFrame:
    exact = experiment.odds.exact()
    bins = pd.DataFrame(
        {
            "outcome": pd.Series(list(experiment.outcomes), dtype=object),
            "count": experiment.odds.counts(trials, run.seed, run.threads),
            "exact": np.nan if exact is None else exact,
        }
    )
    in_order = all(isinstance(outcome, int) for outcome in experiment.outcomes)
    table = bins.groupby("outcome", sort=in_order).sum(min_count=1).reset_index()
    table = table[(table["count"] > 0) | (table.exact != 0)].reset_index(drop=True)
    table["probability"] = table["count"] / trials
    table["low"], table["high"] = wilson(table["count"], trials)
    table["exact"] = table.exact.clip(upper=1.0)
    return table[["outcome", "probability", "low", "high", "exact"]]
