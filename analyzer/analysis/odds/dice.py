"""Any dice: the chance of each result, the mean, and how the expression was read."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.intervals import mean_interval
from analyzer.analysis.odds.dice_words import read_as
from analyzer.analysis.odds.rules import outcomes_table, with_at_least
from analyzer.analysis.settings import Run
from analyzer.dice.bounds import bounds_of, check_size
from analyzer.dice.exact import TooCostly, distribution_of
from analyzer.dice.expressions import Call, Expression, bind, throws_in, walk
from analyzer.dice.odds import Results
from analyzer.dice.parsing import parse
from analyzer.errors import InputError, NotationError, shown
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result

_CUT = 1e-12  # the tail of exploding dice has no end, so it is shown only as far as this chance


def dice_odds(texts: Sequence[str], trials: int, run: Run) -> Result:
    """The chance of each result of one expression, or of each of several."""
    texts = list(dict.fromkeys(text.strip() for text in texts))
    if not 1 <= len(texts) <= limits.EXPRESSIONS:
        raise InputError(f"give from 1 to {limits.EXPRESSIONS} expressions, such as 2d6+1")
    expressions = {text: _checked(text) for text in texts}
    results = {text: _odds(text, parsed, trials, run) for text, parsed in expressions.items()}
    if len(results) == 1:
        return results[texts[0]]
    return _compared(results)


def _compared(results: Mapping[str, Result]) -> Result:
    """One result for several expressions. Each figure of its run is a list, in their order."""
    tables = {text: result.table for text, result in results.items()}
    table = pd.concat(tables, names=["expression", None]).reset_index(level=0)
    runs = [result.run for result in results.values()]
    merged = {key: [run[key] for run in runs] for key in runs[0]}
    merged["notes"] = [note for result in results.values() for note in result.notes]
    return Result(kinds.DICE_COMPARED, table.reset_index(drop=True), merged)


def _checked(text: str) -> Expression:
    """The parsed expression, unless it is too large or can divide by zero."""
    try:
        expression = bind(parse(text), {})
        check_size(expression)
        if Results(expression).exact() is None:  # which would have met any division by zero
            _check_divisors(expression)
    except NotationError as error:
        raise InputError(error.pointing()) from None
    except InputError as error:
        raise InputError(f"{shown(text)}: {str(error).removeprefix(shown(text) + ' ')}") from None
    return expression


def _check_divisors(expression: Expression) -> None:
    for part in walk(expression):
        if not (isinstance(part, Call) and part.function in ("/", "%")):
            continue
        if _can_be_zero(part.arguments[1]):
            raise InputError("it can divide by zero")


def _can_be_zero(expression: Expression) -> bool:
    """Whether it may come to 0. If that is too much work to tell, it is taken that it may."""
    lowest, highest = bounds_of(expression)
    try:
        return lowest <= 0 <= highest and 0 in distribution_of(expression).values
    except TooCostly:
        return True


def _odds(text: str, expression: Expression, trials: int, run: Run) -> Result:
    odds = Results(expression)
    counts = odds.counts(trials, run.seed, run.threads)
    exact = odds.exact()
    if exact is None:
        seen = np.flatnonzero(counts)
    else:
        seen = np.flatnonzero(exact + counts)
        exact = exact[seen]
    results = seen + odds.outcomes.start
    counts = counts[seen]
    table = with_at_least(outcomes_table(results.tolist(), counts, exact, trials))
    shown_rows = np.full(len(table), True)
    if exact is not None and any(throw.explodes for throw in throws_in(expression)):
        shown_rows = (np.minimum(exact.cumsum(), table.at_least) >= _CUT) | (counts > 0)
    rolled, low, high = mean_interval(results[shown_rows].astype(float), counts[shown_rows])
    table = table[shown_rows].reset_index(drop=True)
    summary: dict[str, Any] = {
        "dice": text,
        "read_as": read_as(parse(text)),
        "mean": rolled if exact is None else round(float(results @ exact), 11),
        "mean_rolled": rolled,
        "mean_low": low,
        "mean_high": high,
        "notes": [],
    }
    if exact is None:
        words = _(
            "The exact answer to {dice} would take too long, so it is only rolled.", dice=text
        )
        summary["notes"].append(words)
    if any(test.sign != "=" for throw in throws_in(expression) for test in throw.explodes):
        summary["notes"].append(
            _("A test straight after ! says what explodes. To count dice, write count(5d6!>=4).")
        )
    return Result(kinds.DICE, table, summary)
