"""What `skilled` must not be seen to do in a replay."""

import math
from collections import Counter

import numpy as np
import pytest

from analyzer.analysis.rosters import printed_prices
from analyzer.games.blades.battle.log import MoveKind, What
from analyzer.games.blades.battle.state import Act
from analyzer.skirmish.matchups import Matchups
from tests.games.blades.armies import WARBANDS, game_of


def events_of(a, b, seed):
    """Of one battle between two armies, each a count by roster."""
    game = game_of()
    a, b = (np.array([[side.get(r, 0) for r in game.rosters]], np.int32) for side in (a, b))
    runs, tactics = np.array([[seed, 0, 1]]), ("skilled", "skilled")
    one = Matchups(a, b, runs, printed_prices(game), tactics, game.battles.styles)
    _, battle = game.battles.engine.play(one, logging=True)
    log = battle["log"]
    return log["events"][: log["count"]][["what", "who", "x", "y", "values"]].tolist()


def has_pacing(events):
    """Whether a model turns back three times running, and does nothing but walk in between."""
    places, headings, turns = {}, {}, Counter()
    for what, who, x, y, values in events:
        if what == What.ACTS and values[0] != Act.MOVE:
            headings.pop(who, None)
        if what == What.MOVES and values[0] == MoveKind.WALKS:
            dx, dy = x - places[who][0], y - places[who][1]
            if math.hypot(dx, dy) > 1:
                heading = math.atan2(dy, dx)
                turns_back = math.cos(heading - headings.get(who, heading)) < -0.5
                turns[who] = turns[who] + 1 if turns_back else 0
                headings[who] = heading
                if turns[who] == 3:
                    return True
        if what in (What.MOVES, What.STATUS, What.RETURNS, What.RAISED):
            places[who] = x, y
    return False


def test_models_seldom_pace_back_and_forth():
    pairs = [(a, b) for a in WARBANDS for b in WARBANDS]
    battles = (events_of({a: 1}, {b: 1}, seed) for seed, (a, b) in enumerate(pairs))
    assert sum(map(has_pacing, battles)) <= 0.08 * len(pairs)


@pytest.mark.parametrize(("monster", "count"), [("troll", 1), ("mummy", 2)])
def test_a_horde_attacks_what_none_of_it_could_beat_alone(monster, count):
    peasants, battles = 27, 30
    struck = sum(
        any(
            what == What.ACTS and values[0] == Act.STRIKE and who < peasants
            for what, who, _, _, values in events_of({"peasant": peasants}, {monster: count}, seed)
        )
        for seed in range(battles)
    )
    assert struck >= 0.75 * battles
