"""Rolling dice, against numpy, d20 and icepool."""

import functools
import importlib
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import icepool
import numpy as np

from analyzer.dice.notation import Dice, Pool, Roll
from analyzer.dice.odds import Totals
from analyzer.games.chain_reaction.odds.cases import MeleeCase
from analyzer.games.game import Odds
from analyzer.games.registry import load_game
from analyzer.skirmish.matchups import Counts
from speed.measuring import Row, check_counts, interleaved, pin, rate, ratios, timer

D20 = "d20==1.1.2"
CHUNK = 32_768
TRIALS = {"analyzer": 1200 * CHUNK, "numpy": 150 * CHUNK, "d20": 1000, "icepool": 20_000}

Pools = tuple[int, int]
Counting = Callable[[int], Sequence[int] | Counts]  # trials → how often each outcome came up

_generator = np.random.Generator(np.random.SFC64(1))


def _faces(faces: int, *shape: int) -> Any:
    return _generator.integers(0, faces, shape, dtype=np.uint16)


def _by_chunks(totals: Callable[[int], Any], outcomes: int, trials: int) -> Counts:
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
        passed = (_faces(6, a + b, size) < 3).view(np.uint8)
        return passed[:a].sum(axis=0, dtype=np.uint8) + b - passed[a:].sum(axis=0, dtype=np.uint8)

    tally, going = np.zeros(8, np.int64), Counter({(5, 3): trials})
    while going:
        a, b = max(going)
        counts = _by_chunks(partial(leads, a, b), a + b + 1, going.pop((a, b)))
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
            "numpy": partial(_by_chunks, by_numpy, outcomes),
            "d20": partial(_one_by_one, lambda: d20.roll(parsed).total, roll.lowest, outcomes),
            "icepool": partial(_one_by_one, die.sample, roll.lowest, outcomes),
        }

    def five(size: int) -> Any:
        return _faces(6, 5, size).sum(axis=0, dtype=np.uint16)

    def lower(size: int) -> Any:
        return np.minimum(five(size), five(size))

    solved, twice = 5 @ icepool.d6, Pool(Dice(5, 6), per_total=-1)
    yield "1d12", 3, 5, *plain(Pool(Dice(1, 12)), partial(_faces, 12), "1d12", icepool.d12)
    yield "5d6", 5, 12, *plain(Pool(Dice(5, 6)), five, "5d6", solved)
    yield "5d6, lower of two", 5, 12, *plain(twice, lower, "(5d6,5d6)kl1", solved.lowest(2))
    melee = load_game("5150").rules["melee"].experiment(MeleeCase(a=5, b=3)).odds
    peers: dict[str, Counting] = {
        "numpy": _numpy_melee,
        "d20": partial(_one_by_one, partial(_d20_melee, d20), 0, 8),
        "icepool": partial(_one_by_one, _icepool_melee((5, 3)).sample, 0, 8),
    }
    yield "5 dice against 3", 5, 12, melee, peers


def _fetch_d20() -> Any:
    with tempfile.TemporaryDirectory() as folder:
        place = ["--python", sys.executable, "--target", folder]
        subprocess.check_call(["uv", "pip", "install", "--quiet", *place, D20])
        sys.path.append(folder)
        return importlib.import_module("d20")


def rows(repeats: int) -> Iterator[Row]:
    d20 = _fetch_d20()
    pin()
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
