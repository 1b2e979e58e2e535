"""Each kind of exhibit, on a made-up rule whose odds are plain: a die against a target."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest

from analyzer.analysis.odds.rules import exhibit_odds, heat_map, rule_odds
from analyzer.analysis.settings import Run
from analyzer.errors import InputError
from analyzer.games.exhibits import Axis, Grid, HeatMap, Sweep
from analyzer.games.rules import Experiment, Heat, Rule
from analyzer.report.charts.drawing import house_style
from analyzer.report.charts.rules import exhibit_chart, heat_map_picture
from analyzer.ruleset.model.validation import Strict


@dataclass(frozen=True)
class Die:
    faces: int

    def counts(self, trials, seed, threads):
        return np.bincount(np.random.default_rng(seed).integers(self.faces, size=trials))

    def exact(self):
        return np.full(self.faces, 1 / self.faces)


class Case(Strict):
    faces: int = 6
    target: int = 3


def under(case):
    names = ["pass" if face <= case.target else "fail" for face in range(1, case.faces + 1)]
    return Experiment(Die(case.faces), names)


def reach(case):
    """A die says how many squares of a row are covered."""
    covers = np.tril(np.ones((6, 7), bool))[:, None]
    heat = Heat(Die(6), covers, np.ones((1, 7), bool), {"T": (0, 0)}, "chance", "T rolls.")
    return Experiment(Die(6), range(1, 7), notes=["It is made up."], heat=heat)


GAME = SimpleNamespace(rules={"under": Rule("", Case, under), "reach": Rule("", Case, reach)})
TARGETS = Axis("target", "target", (0, 2, 6))


def measured(exhibit):
    result = exhibit_odds(GAME, exhibit, 20_000, Run())
    table = result.table
    assert table.probability.to_numpy() == pytest.approx(table.exact, abs=0.015)
    assert ((table.low <= table.probability) & (table.probability <= table.high)).all()
    with house_style():
        return table, [text.get_text() for text in exhibit_chart(exhibit, result).axes[0].texts]


def test_a_sweep_has_every_outcome_at_every_point():
    table, _ = measured(Sweep("", "", "", "under", TARGETS, {"d6": {}, "d8": {"faces": 8}}))
    passes = table[table.outcome == "pass"]
    assert list(passes.exact) == pytest.approx([0, 2 / 6, 1, 0, 2 / 8, 6 / 8])
    assert len(table) == 12


def test_a_grid_is_drawn_row_by_row():
    faces = Axis("faces", "faces", (4, 8))
    table, cells = measured(Grid("", "", "", "under", ["pass"], faces, TARGETS))
    assert list(table.exact) == pytest.approx([0, 0.5, 1, 0, 0.25, 0.75])
    assert [int(cell) for cell in cells] == pytest.approx([0, 50, 100, 0, 25, 75], abs=1)


def test_a_heat_map_adds_up_the_outcomes_that_cover_each_square():
    exhibit = HeatMap("", "", "", "reach", {})
    table, texts = measured(exhibit)
    assert list(table.exact) == pytest.approx([n / 6 for n in range(6, -1, -1)])
    assert texts[:2] == ["T", "100"]
    assert heat_map_picture("Reach", exhibit_odds(GAME, exhibit, 100, Run()), "png").startswith(
        b"\x89PNG"
    )


def test_only_a_rule_on_a_map_is_drawn():
    with pytest.raises(InputError, match="not played on a map"):
        heat_map(GAME, "under", {}, 10, Run())


def test_a_rule_brings_its_notes():
    assert rule_odds(GAME, "reach", {}, 1000, Run()).notes == ["It is made up."]
