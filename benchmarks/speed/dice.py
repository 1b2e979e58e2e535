"""Rolling dice, against numpy, d20 and icepool."""

import functools
import importlib
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import icepool
import numpy as np

import analyzer
from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import Totals
from analyzer.games.attacks import Odds
from analyzer.games.chain_reaction.odds.cases import MeleeCase
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Counts
from speed.measuring import Row, check_counts, interleaved, pin, rate, ratios, timer

D20 = "d20==1.1.2"
CHUNK = 32_768
TRIALS = {"analyzer": 1200 * CHUNK, "numpy": 150 * CHUNK, "d20": 1000, "icepool": 20_000}

_VOLLEY = """
format: 1
game: urban
rosters:
  guns: {hp: 5, speed: 10, models: [{count: 20}], weapons: [{name: Gun, damage: 2d6, range: 30}]}
  posts: {hp: 5, speed: 10, defence: 2, models: [{count: 10}]}
"""

Pools = tuple[int, int]
Counting = Callable[[int], Sequence[int] | Counts]  # trials → how often each outcome came up

_generator = np.random.Generator(np.random.SFC64(1))


def faces_of(faces: int, *shape: int) -> Any:
    return _generator.integers(0, faces, shape, dtype=np.uint16)


def by_chunks(totals: Callable[[int], Any], outcomes: int, trials: int) -> Counts:
    tally = np.zeros(outcomes, np.int64)
    for done in range(0, trials, CHUNK):
        tally += np.bincount(totals(min(CHUNK, trials - done)), minlength=outcomes)
    return tally


def _one_by_one(total: Callable[[], int], lowest: int, outcomes: int, trials: int) -> list[int]:
    tally = Counter(total() for _ in range(trials))
    return [tally[lowest + n] for n in range(outcomes)]


def _after_round(pools: Pools, lead: int) -> Pools | int:
    """The dice for the next round of a 5150 melee, or the number of the way that it ends."""
    a, b = pools[0] - (lead == -1), pools[1] - (lead == 1)
    if abs(lead) == 1 and a and b:
        return a, b
    return min(abs(lead), 3) + 4 * (lead < 0)


def _numpy_melee(trials: int) -> Counts:
    """All the melees that have come to the same dice roll together."""

    def leads(a: int, b: int, size: int) -> Any:
        passed = (faces_of(6, a + b, size) < 3).view(np.uint8)
        return passed[:a].sum(axis=0, dtype=np.uint8) + b - passed[a:].sum(axis=0, dtype=np.uint8)

    tally, going = np.zeros(8, np.int64), Counter({(5, 3): trials})
    while going:
        a, b = max(going)
        counts = by_chunks(partial(leads, a, b), a + b + 1, going.pop((a, b)))
        for lead, count in enumerate(counts.tolist(), -b):
            after = _after_round((a, b), lead)
            (going if isinstance(after, tuple) else tally)[after] += count
    return tally


def _d20_melee(d20: Any) -> int:
    def passes(dice: int) -> int:  # it keeps what it has parsed
        return sum(die.number <= 3 for die in d20.roll(f"{dice}d6").expr.roll.values)

    state: Pools | int = (5, 3)
    while isinstance(state, tuple):
        state = _after_round(state, passes(state[0]) - passes(state[1]))
    return state


@functools.cache
def _icepool_melee(state: Pools | int) -> icepool.Die[int]:
    if not isinstance(state, tuple):
        return icepool.Die([state])
    a, b = (dice @ (icepool.d6 <= 3) for dice in state)
    return (a - b).map(lambda lead: _icepool_melee(_after_round(state, lead)))


def _cases(d20: Any) -> Iterator[tuple[str, float, float, Odds, dict[str, Counting]]]:
    def plain(pool: Pool, by_numpy: Any, text: str, die: Any) -> tuple[Odds, dict[str, Counting]]:
        roll, parsed = Roll((pool,)), d20.parse(text)
        outcomes = roll.highest - roll.lowest + 1
        return Totals(roll), {
            "numpy": partial(by_chunks, by_numpy, outcomes),
            "d20": partial(_one_by_one, lambda: d20.roll(parsed).total, roll.lowest, outcomes),
            "icepool": partial(_one_by_one, die.sample, roll.lowest, outcomes),
        }

    def five(size: int) -> Any:
        return faces_of(6, 5, size).sum(axis=0, dtype=np.uint16)

    def lower(size: int) -> Any:
        return np.minimum(five(size), five(size))

    solved, twice = 5 @ icepool.d6, Pool(Dice(5, 6), per_total=-1)
    yield "1d12", 3, 5, *plain(Pool(Dice(1, 12)), partial(faces_of, 12), "1d12", icepool.d12)
    yield "5d6", 5, 12, *plain(Pool(Dice(5, 6)), five, "5d6", solved)
    yield "5d6, lower of two", 5, 12, *plain(twice, lower, "(5d6,5d6)kl1", solved.lowest(2))
    melee = load_game("5150").rules["melee"].experiment(MeleeCase(a=5, b=3)).odds
    peers: dict[str, Counting] = {
        "numpy": _numpy_melee,
        "d20": partial(_one_by_one, partial(_d20_melee, d20), 0, 8),
        "icepool": partial(_one_by_one, _icepool_melee((5, 3)).sample, 0, 8),
    }
    yield "5 dice against 3", 5, 12, melee, peers


def _exploding(size: int) -> Any:
    faces = faces_of(6, 3, size)
    totals = faces.sum(axis=0, dtype=np.uint16)
    going = np.flatnonzero(faces.ravel() == 5) % size  # a trial for each die that explodes
    while len(going):
        faces = faces_of(6, len(going))
        np.add.at(totals, going, faces + 1)
        going = going[faces == 5]
    return totals


def _best_three(size: int) -> Any:
    faces = faces_of(6, 4, size)
    return faces.sum(axis=0, dtype=np.uint16) - faces.min(axis=0)


def _passes(size: int) -> Any:
    return (faces_of(6, 10, size) >= 3).sum(axis=0, dtype=np.uint8)


def _rerolled(size: int) -> Any:
    faces = faces_of(6, 2 * size)
    ones = np.flatnonzero(faces == 0)
    faces[ones] = faces_of(6, len(ones))
    return faces[:size] + faces[size:]


def _volley(size: int) -> Any:
    """The HP that ten models of 5 HP and defence 2 lose to twenty shots of Urban's 2d6."""
    damage = np.array([*np.maximum(np.arange(10) - 1, 0), 15])  # a double 6 is a crit
    lost = np.arange(51)[:, None]
    after = np.minimum(lost + damage, np.minimum(lost // 5 * 5 + 5, 50)).astype(np.uint16).ravel()
    state = np.zeros(size, np.uint16)
    for _ in range(20):
        state = after.take(state * 11 + faces_of(6, 2, size).sum(axis=0, dtype=np.uint16))
    return state


def _commands(folder: Path) -> Iterator[tuple[str, float | None, float, Callable[..., Any], Any]]:
    """Each goes through the function behind the command, table and all."""
    plain = {"5d6": lambda size: faces_of(6, 5, size).sum(axis=0, dtype=np.uint16)}
    twisted = {"4d6kh3": _best_three, "10d6>=4": _passes, "3d6!": _exploding, "2d6ro1": _rerolled}
    for text, by_numpy in (plain | twisted).items():
        floor, goal = (None, 20) if text in plain else (5, 12)
        yield f"`dice {text}`", floor, goal, partial(analyzer.roll, text, threads=1), by_numpy
    (folder / "volley.yaml").write_text(_VOLLEY)
    study = analyzer.load(folder / "volley.yaml", threads=1)
    yield "`attack`, 20 on 10", 5, 12, partial(study.attack, "guns", "posts"), _volley


def _command_rows(repeats: int, folder: Path) -> Iterator[Row]:
    for label, floor, goal, command, by_numpy in _commands(folder):
        slower = 10 if "attack" in label else 1
        ours, theirs = 3000 * CHUNK // slower, TRIALS["numpy"] // slower
        table = command(trials=ours)
        table = table[table.measure == "damage"] if "measure" in table else table
        places = (table.outcome - table.outcome.min()).to_numpy(int)
        count = partial(by_chunks, by_numpy, 300, theirs)
        check_counts(f"numpy, on {label},", count()[places], table.exact, theirs)
        check_counts(f"analyzer, on {label},", table.probability * ours, table.exact, ours)
        timers = timer(partial(command, trials=ours), ours), timer(count, theirs)
        here, there = interleaved(repeats, *timers)
        figures = ratios(there, here)
        yield Row(label, "numpy", figures, "×", floor, goal, here=rate(here), there=rate(there))


def _fetch_d20() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        place = ["--python", sys.executable, "--target", folder]
        subprocess.check_call(["uv", "pip", "install", "--quiet", *place, D20])
        sys.path.append(folder)
        return importlib.import_module("d20")


def rows(repeats: int) -> Iterator[Row]:
    d20 = _fetch_d20()
    pin()
    with tempfile.TemporaryDirectory() as folder:
        yield from _command_rows(repeats, Path(folder))
    for label, floor, goal, odds, peers in _cases(d20):
        sides = {"analyzer": partial(odds.counts, seed=1, threads=1), **peers}
        for who, count in sides.items():
            check_counts(f"{who}, on {label},", count(TRIALS[who]), odds.exact(), TRIALS[who])
        timers = (timer(partial(count, TRIALS[who]), TRIALS[who]) for who, count in sides.items())
        ours, *others = interleaved(repeats, *timers)
        for who, theirs in zip(peers, others, strict=True):
            bounds = (floor, goal) if who == "numpy" else (None, None)
            figures = ratios(theirs, ours)
            yield Row(label, who, figures, "×", *bounds, here=rate(ours), there=rate(theirs))
