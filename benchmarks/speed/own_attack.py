"""`attack` in each starter system, 20 attacks on 10 models, against the same rules in numpy."""

import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import analyzer
from speed.dice import CHUNK, by_chunks, faces_of
from speed.measuring import Row, check_counts, interleaved, pin, rate, ratios, timer

OUR_TRIALS, NUMPY_TRIALS = 200 * CHUNK, 30 * CHUNK


def _after_blows(blows: Any, hp: int) -> Any:
    """Return the HP that ten models lose, with any excess damage lost.

    `blows` has a row for each blow, with its damage in each trial.
    """
    lost = np.arange(10 * hp + 1)[:, None]
    width = int(blows.max()) + 1
    # A table of the loss after a blow, by the loss before it and its damage.
    after = np.minimum(lost + np.arange(width), np.minimum(lost // hp * hp + hp, 10 * hp))
    after = after.astype(np.uint16).ravel()
    state = np.zeros(blows.shape[1], np.uint16)
    for damage in blows:
        state = after.take(state * width + damage)
    return state


def _at_least(number: int, *shape: int) -> Any:
    """Roll an array of d6s, and return which show at least `number`. Faces count from 0."""
    return faces_of(6, *shape) >= number - 1


def _hit_wound_save(size: int) -> Any:
    blows = _at_least(3, 20, size) & _at_least(4, 20, size) & ~_at_least(5, 20, size)
    return np.minimum(blows.sum(axis=0, dtype=np.uint8), 10)


def _with_abilities(size: int) -> Any:
    """Ones are rerolled, a six adds a hit, and each of a blow's two points meets a ward."""
    rolls = faces_of(6, 20 * size)
    ones = np.flatnonzero(rolls == 0)
    rolls[ones] = faces_of(6, len(ones))
    rolls = rolls.reshape(20, size)
    hits = np.stack((rolls >= 2, rolls == 5), axis=1).reshape(40, size)
    blows = hits & _at_least(4, 40, size) & ~_at_least(5, 40, size)
    unwarded = (~_at_least(5, 2, 40, size)).sum(axis=0, dtype=np.uint8)
    return _after_blows(blows * unwarded, 2)


def _quality_defence(size: int) -> Any:
    blows = _at_least(4, 20, size) & ~_at_least(4, 20, size)
    return np.minimum(blows.sum(axis=0, dtype=np.uint8), 10)


def _two_actions(size: int) -> Any:
    """Ten lone models attack, and both dice of each go to one target."""
    damage = np.array([0, 0, 0, 2, 2, 4], np.uint8).take(faces_of(6, 2, 10, size))
    return _after_blows(damage.sum(axis=0, dtype=np.uint8), 8)


def _opposed_d20(size: int) -> Any:
    """A target with 4 HP or fewer has 2 less on its roll."""
    lost = np.zeros(size, np.int16)
    for _ in range(20):
        ours, theirs = faces_of(20, 2, size).view(np.int16)
        left = 10 - lost % 10
        hits = ours + 1 + np.int16(2) * (left <= 4) > theirs
        lost = np.minimum(lost + hits * np.clip(ours - 7, 0, left), 100)
    return lost


def _rosters(
    attackers: int, attacker_stats: dict[str, Any], gun: dict[str, Any], **target: Any
) -> str:
    weapons = [{"name": "Gun", "range": 24} | gun]
    ours = attacker_stats | {"models": [{"count": attackers}], "weapons": weapons}
    return json.dumps({"a": ours, "b": target | {"models": [{"count": 10}]}})


_RIFLE = {"attacks": 2, "skill": 3}
_KEEN = _RIFLE | {"damage": 2, "abilities": ["reroll-ones", "sustained-hits"]}
_BOW = {"attacks": 2, "strength": 4, "damage": 2, "crit_damage": 4}
# Each case has a system, words for its variant, the rosters, the same attack in numpy, and the
# least and the hoped-for ratio of speeds.
# fmt: off
_CASES: list[tuple[str, str, str, Callable[[int], Any], float, float]] = [
    ("hit-wound-save", "", _rosters(10, {}, _RIFLE, save=5), _hit_wound_save, 2, 8),
    ("hit-wound-save", ", with a reroll, an added hit and a ward",
     _rosters(10, {}, _KEEN, save=5, hp=2, abilities=["ward(5)"]), _with_abilities, 1.5, 5),
    ("quality-defence", "", _rosters(10, {}, {"attacks": 2}), _quality_defence, 1.5, 5),
    ("two-actions", "", _rosters(10, {}, _BOW, toughness=4, hp=8), _two_actions, 1.5, 5),
    ("opposed-d20", "", _rosters(20, {"shoot": 2}, {"damage": 0}, fight=1, armour=10, hp=10),
     _opposed_d20, 1.5, 5),
]
# fmt: on


def rows(repeats: int) -> Iterator[Row]:
    pin()
    for system, variant, rosters, by_numpy, floor, goal in _CASES:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "volley.yaml")
            path.write_text(f"format: 1\nbased_on: {system}\nrosters: {rosters}")
            attack = partial(analyzer.load(path, threads=1).attack, "a", "b", trials=OUR_TRIALS)
        label = f"`attack` in `{system}`, 20 on 10{variant}"
        table = attack().query("measure == 'damage'")
        count = partial(by_chunks, by_numpy, 101, NUMPY_TRIALS)
        check_counts(f"numpy, on {label},", count()[table.outcome], table.exact, NUMPY_TRIALS)
        check_counts(
            f"analyzer, on {label},", table.probability * OUR_TRIALS, table.exact, OUR_TRIALS
        )
        here, there = interleaved(repeats, timer(attack, OUR_TRIALS), timer(count, NUMPY_TRIALS))
        figures = ratios(there, here)
        yield Row(label, "numpy", figures, "×", floor, goal, False, rate(here), rate(there))
