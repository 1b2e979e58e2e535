"""With one more weapon or optional ability, or a better stat, a side loses at most 5 points."""

import pytest

from benchmarks.law import blades, chain_reaction, custom, urban
from benchmarks.law.sweep import sweep

SYSTEMS = {"two-actions": 12, "quality-defence": 12, "hit-wound-save": 12, "opposed-d20": 24}
SYSTEMS |= {"platoon": 6, "warband": 20}


@pytest.mark.parametrize(
    ("game", "draw", "cases"),
    [
        ("urban", urban.draw_case, 40),
        ("5150", chain_reaction.draw_case, 16),
        ("blades", blades.draw_case, 16),
        *((system, custom.drawer(system), cases) for system, cases in SYSTEMS.items()),
    ],
)
def test_one_more_option_does_not_hurt(game, draw, cases):
    outcomes = list(sweep(game, draw, range(cases)))
    assert [str(outcome) for outcome in outcomes if outcome.breaks_law] == []
    assert any(outcome.loss + outcome.margin < 0 for outcome in outcomes)  # some are used
