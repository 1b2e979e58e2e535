"""Whole battles, through the same engine that the commands use."""

import functools
from collections import namedtuple
from pathlib import Path

import numpy as np

from analyzer.analysis.learning.weights import style_of, untrained
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups

FIXTURES = Path(__file__).with_name("fixtures.yaml")

Event = namedtuple("Event", "what who whom a b c hp x y")


@functools.cache
def with_fixtures(scenario, *changes):
    return load_game(FIXTURES, scenario, changes)


def matchup(game, a, b, battles, tactics, seed=1, first=0, styles=None):
    """An army is a roster's id, or the number of copies of each."""
    armies = [{army: 1} if isinstance(army, str) else army for army in (a, b)]
    assert all(army.keys() <= game.rosters.keys() for army in armies)
    a, b = (np.array([[army.get(name, 0) for name in game.rosters]], np.int32) for army in armies)
    prices = np.array([roster.points or 50 for roster in game.rosters.values()], float)
    if isinstance(tactics, str):
        tactics = (tactics, tactics)
    styles = styles or game.battles.styles
    if "learned" in tactics:  # it explores, so that its unlikely options are played too
        styles = {**styles, "learned": style_of(game, untrained(game.battles.features()), True)}
    return Matchups(a, b, np.array([[seed, first, battles]]), prices, tactics, styles)


def events_of(battle):
    log = battle["log"]
    events = log["events"][: log["count"]][["what", "who", "whom", "values", "x", "y"]].tolist()
    return [
        Event(what, who, whom, *values[:4].tolist(), x, y)
        for what, who, whom, values, x, y in events
    ]


def tally(game, *args, **kwargs):
    results, battle = game.battles.engine.play(matchup(game, *args, **kwargs))
    assert battle["fouls"] == 0
    return results.tallies[0]
