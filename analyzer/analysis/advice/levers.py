"""The changes to a roster that a designer would consider, and what each does for its price."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from analyzer.analysis.pricing.comparison import PLANNED, Comparison, Series
from analyzer.analysis.pricing.one_roster import Entrant, Field
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import drawn_rosters
from analyzer.errors import InputError
from analyzer.games.dials import Dial, Figure
from analyzer.games.game import Game
from analyzer.ruleset.model.editor.edits import Edit

STRETCH = 1.5  # of the range that the game already uses
MOST_FACTOR = 2  # on a roster's own figure, unless two others of about its price have more
_PEER_PRICE = 1.25
_MOST_STEPS = 200
_LEAST_SPREAD = 0.5
_SIZE_LOOKED_AT = 0.8
_USUAL_RATE, _RATE_SPREAD, _LEAST_RATE = 0.3, 0.3, 0.05
_DRAWBACK_SIZE, _ABILITY_SIZE = 0.2, 0.4  # of dropping one

IsLocked = Callable[[Sequence[Edit]], bool]


@dataclass(frozen=True, eq=False)
class Lever:
    """One stat, turned one way; or one drawback, dropped."""

    options: Sequence[Sequence[Edit]]  # the changes for one step, for two, and so on
    sizes: Sequence[float]  # of each; 1 is about from a low figure in this game to a high one
    is_ability: bool = False
    rate: float = 1  # how much of the gap to the price, in log, a size of 1 closes


def useful_levers(
    pricing: Pricing, game: Game, roster: str, battles: int, is_locked: IsLocked
) -> list[Lever]:
    """Those that bring its worth toward its price, each measured on the same armies and dice."""
    points = game.rosters[roster].points or 0
    way = 1 if pricing.fair.get(roster, math.inf) < points else -1
    levers = [each for each in _levers(game, roster, way) if not is_locked(each.options[0])]
    sure = [lever for lever in levers if not lever.is_ability]
    if roster not in pricing.fair:  # beyond measuring, so there is nothing to compare with
        return sure
    worth = pricing.fair[roster]
    base = Series.drawn(Field(pricing, without=[roster]), Entrant(game, roster), worth, battles)
    worth, useful = max(worth, points / 20), []
    for lever in levers:
        look = int(np.abs(np.array(lever.sizes) - _SIZE_LOOKED_AT).argmin())
        if (changed := variant_or_none(game, lever.options[look])) is None:
            continue
        move = Comparison(base, Entrant(changed, roster)).at(PLANNED)
        after = (move.floor.price if move.floor else worth + move.value) or worth
        repricing = (changed.rosters[roster].points or points) / points
        gain = way * math.log(max(after / worth, 0.05) / repricing)
        error = 0 if move.floor else move.error / max(after, worth / 2)
        size = lever.sizes[look]
        rate = gain / size
        if lever.is_ability:  # none is dropped on a hunch
            rate *= gain > 2.5 * error
        else:  # the look was short, so what such changes usually do has a say
            trust = _RATE_SPREAD**2 / (_RATE_SPREAD**2 + (error / size) ** 2)
            rate = trust * rate + (1 - trust) * _USUAL_RATE
        if rate > _LEAST_RATE:
            useful.append(replace(lever, rate=rate))
    return useful or sure


def variant_or_none(game: Game, changes: Sequence[Edit]) -> Game | None:
    """Nothing, if the rules refuse the changes."""
    try:
        return game.variant(changes)
    except InputError:
        return None


def _levers(game: Game, roster: str, way: int) -> Iterator[Lever]:
    bounds = _Bounds(game, roster)
    for dial in (part for whole in game.tuning.dials(roster) for part in whole.parts or [whole]):
        # Where a formula sets the price, a better stat can be the worse buy.
        other = variant_or_none(game, dial.turned(-way))
        moves_price = other and other.rosters[roster].points != game.rosters[roster].points
        for direction in (way, -way) if moves_price else (way,):
            if steps := bounds.steps(dial, direction):
                yield Lever([dial.turned(n) for n in steps], [bounds.size(dial, n) for n in steps])
    if way > 0:  # an ability goes only if it proves to be a drawback: the rest are its character
        for changes in game.tuning.drawbacks(roster).values():
            yield Lever([changes], [_DRAWBACK_SIZE])
        for changes in game.tuning.removals(roster).values():
            yield Lever([changes], [_ABILITY_SIZE], is_ability=True)


class _Bounds:
    """How far one roster's figures may go."""

    def __init__(self, game: Game, roster: str) -> None:
        def price_a_model(id: str) -> float:
            return (game.rosters[id].points or math.inf) / game.rosters[id].models

        self._used: dict[str, list[float]] = defaultdict(list)
        of_peers: dict[str, dict[str, float]] = defaultdict(dict)
        for other in drawn_rosters(game):
            is_peer = price_a_model(other) <= _PEER_PRICE * price_a_model(roster)
            for kind, value, _step in (
                f for dial in game.tuning.dials(other) for f in dial.figures
            ):
                self._used[kind].append(value)
                of_peers[kind][other] = max(of_peers[kind].get(other, 0), value * is_peer)
        self._of_peers = {kind: sorted([0, *each.values()])[-2] for kind, each in of_peers.items()}

    def steps(self, dial: Dial, direction: int) -> list[int]:
        allowed: list[int] = []
        for steps in range(direction, direction * _MOST_STEPS, direction):
            if not (all(self._allows(f, steps) for f in dial.figures) and dial.turned(steps)):
                break
            allowed.append(steps)
        return allowed

    def _allows(self, figure: Figure, steps: int) -> bool:
        kind, now, step = figure
        least, most = min(self._used[kind]), max(self._used[kind])
        least, most = min(least / STRETCH, least * STRETCH), max(most / STRETCH, most * STRETCH)
        least = max(least, min(now / MOST_FACTOR, now - 2 * abs(step)))
        most = min(most, max(now * MOST_FACTOR, now + 2 * abs(step), self._of_peers[kind]))
        return least - 1e-9 <= now + steps * step <= most + 1e-9

    def size(self, dial: Dial, steps: int) -> float:
        """Of its largest change, against how much the game's rosters differ in that figure.

        What goes past the game's range counts twice.
        """
        kind = dial.figures[0].kind
        used = np.array(self._used[kind])
        shift = max(float(np.median(used)) / 2, 1) - min(2 * used.min(), 0)  # or 0 to 1 is endless
        before, step = np.array([each[1:] for each in dial.figures if each.kind == kind]).T
        after = before + steps * step
        ends = np.array([before, np.clip(after, used.min(), used.max())])
        moves = np.abs(np.log((after + shift) / (ends + shift))).sum(axis=0)
        return float(moves.max() / max(2 * np.log(used + shift).std(), _LEAST_SPREAD))
