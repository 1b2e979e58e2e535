"""The exact mean damage of every attack in Urban on every model, against icepool."""

import functools
import math
from collections.abc import Callable, Iterator

import icepool
import numpy as np

import analyzer
from analyzer.dice.exact import distribution_of
from analyzer.dice.notation import Roll
from analyzer.dice.odds import exact_chances
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.games.urban.odds import blows
from analyzer.games.urban.odds.blows import Guard, Swing
from analyzer.skirmish.matchups import Numbers
from speed.measuring import Row, interleaved, pin, ratios, span, timer


def _forget() -> None:
    for known in (exact_chances, distribution_of, _die, _mean, *vars(blows).values()):
        if hasattr(known, "cache_clear"):
            known.cache_clear()


@functools.cache
def _die(roll: Roll) -> icepool.Die[int]:
    total = icepool.Die([roll.plus])
    for pool in roll.pools:
        die = icepool.d(pool.dice.faces).clip(pool.floor)
        summed = pool.dice.count @ (die.highest(2) if pool.per_die else die)
        if pool.per_total:
            summed = summed.highest(2) if pool.per_total > 0 else summed.lowest(2)
        total += summed
    return total


@functools.cache
def _mean(swing: Swing, guard: Guard) -> float:
    defence, top = max(guard.defence - swing.pierce, 0), swing.roll.highest
    crit = max((pool.dice.faces for pool in swing.roll.pools), default=0)

    def damage(total: int) -> int:
        raw = total - swing.dice + 1 if swing.dice else total
        through = max(raw - defence, 0) + crit * (total == top)
        return math.floor(through * swing.scale * guard.scales[total % 2] + 1e-9)

    return float(_die(swing.roll).map(damage).mean())


def _with_icepool(game: Game) -> Numbers:
    """Icepool knows no abilities, so Urban's own code turns them into dice and defences."""
    means, targets = [], [target.key for target in game.damage.targets(game.rosters)]
    for attack in game.damage.attacks(None, game.rosters):
        for known, stand in attack.key.blows_and_states(targets, raw_crit=False):
            means.append(_mean(known.swing_at(stand), stand.guard))
    return np.array(means)


def _with_our_dice(game: Game) -> Numbers:
    targets = game.damage.targets(game.rosters)
    asked = [
        blow
        for attack in game.damage.attacks(None, game.rosters)
        for blow in game.damage.blows(attack, targets)
    ]
    means = {key: b.damage @ b.odds.exact() for key, b in {id(b): b for b in asked}.items()}
    return np.array([means[id(blow)] for blow in asked])


def rows(repeats: int) -> Iterator[Row]:
    pin()
    study, game = analyzer.load("urban", threads=1, cache=False), load_game("urban")

    def afresh(work: Callable[[], Numbers]) -> Callable[[], Numbers]:
        return lambda: _forget() or work()

    there = afresh(lambda: _with_icepool(game))
    for what, here in (
        ("exact damage table", afresh(lambda: _with_our_dice(game))),
        ("whole `damage` table", afresh(lambda: study.damage(trials=1).exact.to_numpy())),
    ):
        np.testing.assert_allclose(table := here(), there(), rtol=1e-9)
        ours, theirs = interleaved(repeats, timer(here), timer(there))
        label, figures = f"Urban's {what}, {len(table):,} rows", ratios(theirs, ours)
        yield Row(label, "icepool", figures, "×", 2, 10, False, span(ours), span(theirs))
