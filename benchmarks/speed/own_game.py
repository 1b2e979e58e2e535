"""A game from a file: against Urban, and with very many rosters."""

import json
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import analyzer
from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.rosters import printed_prices
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Matchups
from speed.armies import fighting
from speed.measuring import (
    ANALYZER,
    Row,
    Timer,
    command,
    interleaved,
    pin,
    rate,
    ratios,
    span,
    timer,
)

# Eight models a side in both, with guns and without.
OURS = "levy:4,housecarl:2,trapper:2", "mudling:4,bog-guard:2,reed-stalker:2"
URBAN = "commandos,knights", "generalists,berserkers"
ROSTERS, A_FACTION = 1300, 20


def made_up(count: int, folder: str) -> Path:
    """Write a ruleset of so many random fighters for `two-actions`, and return its path."""
    dice = np.random.default_rng(1)
    rosters = {}
    for n in range(count):
        move, toughness, hp, attacks = dice.integers((3, 3, 8, 2), (9, 6, 31, 6)).tolist()
        weapon = {"name": "Weapon", "attacks": attacks, "range": 12 if n % 4 == 0 else 1}
        rosters[f"fighter-{n}"] = {
            "faction": f"faction-{n // A_FACTION}",
            "points": round(25 + 1.2 * (move * toughness * hp * attacks) ** 0.65),
            "move": move,
            "toughness": toughness,
            "hp": hp,
            "weapons": [weapon],
        }
    path = Path(folder, f"{count}.yaml")
    path.write_text(f"format: 1\nbased_on: two-actions\nrosters: {json.dumps(rosters)}")
    return path


def _varied(count: int, folder: str) -> Path:
    """Write a ruleset of so many random units for `hit-wound-save`, and return its path."""
    dice = np.random.default_rng(1)

    def drawn(**spans: tuple[int, int]) -> dict[str, int]:
        return {stat: int(dice.integers(low, high + 1)) for stat, (low, high) in spans.items()}

    def weapon(name: str, reach: int) -> dict[str, object]:
        stats = drawn(attacks=(1, 5), skill=(2, 5), strength=(3, 10), ap=(0, 3))
        damage = str(dice.choice(["1", "1", "2", "3", "d3", "d6"]))
        return {"name": name, "range": reach, "damage": damage} | stats

    abilities = [["invulnerable(4)"], ["ward(5)"], [], [], []]
    rosters = {}
    for n in range(count):
        stats = drawn(points=(80, 220), move=(5, 10), toughness=(3, 10), save=(2, 6), hp=(1, 8))
        rosters[f"unit-{n}"] = stats | {
            "models": [{"count": int(dice.choice([1, 3, 5, 10]))}],
            "weapons": [weapon("Gun", 6 * int(dice.integers(2, 7))), weapon("Blade", 0)],
            "abilities": abilities[n % len(abilities)],
        }
    path = Path(folder, f"varied-{count}.yaml")
    path.write_text(f"format: 1\nbased_on: hit-wound-save\nrosters: {json.dumps(rosters)}")
    return path


def _drawn_battles(ruleset: Path) -> Timer:
    """Return a timer of one battle, between new armies each time, as a pricing draws them."""
    game = load_game(ruleset)
    count = 1000
    prices = printed_prices(game)
    recruiter = Recruiter(game, prices, np.random.default_rng(1))
    runs = np.array([[n, n % 2, 1] for n in range(count)])

    def seconds() -> float:
        armies = recruiter.pairings(count, None, 1)
        matchups = Matchups(*armies, runs, prices, ("skilled", "skilled"), game.battles.styles)
        return timer(lambda: game.battles.play(matchups), count)()

    return seconds


def _pricing(ruleset: object) -> tuple[float, float]:
    """Run `prices`, and return the whole command's seconds of CPU and its peak megabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = "prices", str(ruleset), "--effort=quick", "--no-cache", "--threads=1"
    megabytes = command(*ANALYZER, *words)[1]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, megabytes


def rows(repeats: int) -> Iterator[Row]:
    pin()
    ours, urban = (analyzer.load(name, threads=1, cache=False) for name in ("two-actions", "urban"))
    here, there = interleaved(repeats, fighting(ours, OURS, 600), fighting(urban, URBAN, 600))
    label = "`two-actions`, 8 a side"
    yield Row(label, "Urban", ratios(there, here), "×", 0.5, 1, False, rate(here), rate(there))
    with tempfile.TemporaryDirectory() as folder:
        here, there = interleaved(
            repeats, *(_drawn_battles(_varied(n, folder)) for n in (ROSTERS, 18))
        )
        label = f"A `hit-wound-save` battle among {ROSTERS:,} varied rosters: time"
        yield Row(
            label, "among 18", ratios(here, there), "×", 2, 1.3, True, span(here), span(there)
        )
        usual, _megabytes = _pricing("urban")
        few, _megabytes = _pricing(made_up(ROSTERS // 10, folder))
        many, megabytes = _pricing(made_up(ROSTERS, folder))
    label = f"Quick prices for {ROSTERS:,} rosters: CPU"
    for against, seconds, floor, goal in (("Urban's 28", usual, 40, 20), ("130", few, 12, None)):
        times = span([many]), span([seconds])
        yield Row(label, against, [many / seconds], "×", floor, goal, True, *times, megabytes)
