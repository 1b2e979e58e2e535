"""A table says what kind it is, and is shown by that alone."""

import pandas as pd
import pytest

import analyzer
from analyzer.report.text.terminal import result_text
from analyzer.results import figures, kinds


@pytest.fixture(scope="module")
def study():
    return analyzer.load("two-actions")


def test_a_column_that_a_user_adds_does_not_change_what_is_drawn(study):
    table = study.damage("jarl", trials=100)
    misleading = table.assign(half=0.5, best_target="levy", left_out=1.0)
    titles = [study.chart(each).axes[0].get_title("left") for each in (table, misleading)]
    assert titles == ["Expected damage"] * 2


def test_some_rows_of_a_table_are_still_of_its_kind(study):
    table = study.attack("jarl", "levy:3", trials=100)
    assert kinds.result_of(table[table.measure == "kills"].head(2)).kind is kinds.ATTACK


def test_a_table_from_elsewhere_has_no_kind_and_no_chart(study):
    table = pd.DataFrame({"outcome": [1], "probability": [1.0]})
    assert kinds.result_of(table) is None
    with pytest.raises(analyzer.InputError, match="a table that a study returned"):
        study.chart(table)


def test_a_stat_that_is_named_like_a_results_column_is_shown_as_a_stat(study):
    result = kinds.result_of(study.rosters().head(1).assign(score=7.0, mean=0.125))
    assert result_text(result).splitlines()[1].split()[-2:] == ["7", "0.125"]


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (9.04, 120.4, "9.0–120"),
        (-2.5, 3, "-2.5 to 3.0"),
        (250, float("nan"), "at least 250"),
        (float("nan"), float("nan"), ""),
    ],
)
def test_the_interval_of_a_price(low, high, words):
    assert figures.points_span(low, high) == words
