"""Keys as a person reads them. Files and DataFrames keep the keys; pages and sheets use these."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from analyzer.analysis.proof.factors import condition_words, factor_words
from analyzer.analysis.rosters import army_in_words
from analyzer.language import _, current, term

_CODED = ("verdict", "kind", "prices", "scenario", "tactics", "mode", "basis", "measure")
_ROSTERS = ("roster", "a", "b", "c", "other", "attacker", "target", "best_target", "worst_target")


def setting_words(run: Mapping[str, Any]) -> str:
    return _("scenario {scenario}, {tactics} play, seed {seed}", **play_of(run), seed=run["seed"])


def play_of(run: Mapping[str, Any]) -> dict[str, str]:
    return {key: term(key, run.get(key)) for key in ("scenario", "tactics")}


def fact_words(fact: str) -> str:
    """One about a rule or a weapon ends in its name."""
    kind, colon, what = fact.partition(":")
    return term("fact", kind) + colon + what


def outcome_words(outcome: object) -> str:
    """One that tells of a figure on a map, such as `thrower-hit`, is put together from two."""
    whole, (who, _dash, what) = term("outcome", outcome), str(outcome).rpartition("-")
    if whole != str(outcome) or not who or term("fate", what) == what:
        return whole
    return f"{term('outcome', who)} {term('fate', what)}"


def in_words(table: pd.DataFrame, names: Mapping[str, str] | None = None) -> pd.DataFrame:
    """The table with words for its codes, and `names` for its rosters. English reads the keys."""
    if current() == "en":
        return table
    words: dict[str, Any] = {column: partial(term, column) for column in _CODED}
    words |= {"outcome": outcome_words, "factor": factor_words, "fact": fact_words}
    if names and "name" not in table:
        words |= dict.fromkeys(_ROSTERS, lambda roster: names.get(roster, roster))
        words["army"] = partial(army_in_words, names=names)
    if "condition" in table:
        table = table.assign(condition=list(map(condition_words, table.factor, table.condition)))
    return table.assign(
        **{c: table[c].map(say, na_action="ignore") for c, say in words.items() if c in table}
    )
