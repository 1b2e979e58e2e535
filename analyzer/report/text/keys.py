"""Keys as a person reads them. Files and DataFrames keep the keys; pages and sheets use these."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from analyzer.analysis.proof.factors import condition_words, factor_words
from analyzer.analysis.rosters import army_in_words
from analyzer.language import _, current, term
from analyzer.results import formats
from analyzer.results.result import Column, Result


def setting_words(run: Mapping[str, Any]) -> str:
    return _("scenario {scenario}, {tactics} play, seed {seed}", **play_of(run), seed=run["seed"])


def play_of(run: Mapping[str, Any]) -> dict[str, str]:
    """The words for a run's scenario and tactics."""
    return {key: term(key, run.get(key)) for key in ("scenario", "tactics")}


def fact_words(fact: str) -> str:
    """The words for a fact's key. A rule's or a weapon's name after a colon is kept."""
    kind, colon, what = fact.partition(":")
    return term("fact", kind) + colon + what


def outcome_words(outcome: object) -> str:
    """The words for an outcome. One such as `thrower-hit` is a figure on a map, and its fate."""
    words = term("outcome", outcome)
    if words != str(outcome):
        return words
    who, _dash, fate = str(outcome).rpartition("-")
    if who and term("fate", fate) != fate:
        return f"{term('outcome', who)} {term('fate', fate)}"
    return words


def in_words(result: Result, names: Mapping[str, str] | None = None) -> pd.DataFrame:
    """The table with words for its codes, and `names` for its rosters. English reads the keys."""
    table = result.table
    if current() == "en":
        return table
    worded = table.copy()
    for column in result.columns:
        if column.format is formats.CONDITION:
            worded[column.name] = list(map(condition_words, table.factor, table[column.name]))
        elif word_for := _wording_of(column, names):
            worded[column.name] = table[column.name].map(word_for, na_action="ignore")
    return worded


def _wording_of(column: Column, names: Mapping[str, str] | None) -> Callable[[str], str] | None:
    """The function that gives the words for one of a column's keys, if it holds keys."""
    match column.format:
        case formats.CODE:
            return partial(term, column.name)
        case formats.OUTCOME:
            return outcome_words
        case formats.FACTOR:
            return factor_words
        case formats.FACT:
            return fact_words
        case formats.ROSTER if names:
            return lambda roster: names.get(roster, roster)
        case formats.ARMY if names:
            return partial(army_in_words, names=names)
    return None
