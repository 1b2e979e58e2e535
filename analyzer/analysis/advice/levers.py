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
    """The levers that bring a roster's worth toward its price, with their measured rates."""
    points = game.rosters[roster].points or 0
    way = 1 if pricing.fair.get(roster, math.inf) < points else -1  # 1 makes it stronger
    levers = [lever for lever in _levers(game, roster, way) if not is_locked(lever.options[0])]
    safe = [lever for lever in levers if not lever.is_ability]
    if roster not in pricing.fair:  # beyond measuring, so there is nothing to compare with
        return safe
    fair = pricing.fair[roster]
    base = Series.drawn(Field(pricing, without=[roster]), Entrant(game, roster), fair, battles)
    worth = max(fair, points / 20)
    useful = []
    for lever in levers:
        option = int(np.abs(np.array(lever.sizes) - _SIZE_LOOKED_AT).argmin())
        changed = variant_or_none(game, lever.options[option])
        if changed is None:
            continue
        move = Comparison(base, Entrant(changed, roster)).at(PLANNED)
        if move.floor:
            after = move.floor.price or worth
            error = 0.0
        else:
            after = (worth + move.value) or worth
            error = move.error / max(after, worth / 2)
        repricing = (changed.rosters[roster].points or points) / points
        gain = way * math.log(max(after / worth, 0.05) / repricing)
        rate = _rate(lever, lever.sizes[option], gain, error)
        if rate > _LEAST_RATE:
            useful.append(replace(lever, rate=rate))
    return useful or safe


def _rate(lever: Lever, size: float, gain: float, error: float) -> float:
    """A lever's rate, from the gain and its error that were measured at one size."""
    measured = gain / size
    if lever.is_ability:
        # An ability is dropped only if that clearly helps.
        return measured if gain > 2.5 * error else 0.0
    # The measurement was short, so it is shrunk toward what such changes usually do.
    trust = _RATE_SPREAD**2 / (_RATE_SPREAD**2 + (error / size) ** 2)
    return trust * measured + (1 - trust) * _USUAL_RATE


def variant_or_none(game: Game, changes: Sequence[Edit]) -> Game | None:
    """The game with these changes, or None if the rules refuse them."""
    try:
        return game.variant(changes)
    except InputError:
        return None


def _levers(game: Game, roster: str, way: int) -> Iterator[Lever]:
    """Every lever that may make the roster a better buy (`way` is 1) or a worse one (-1)."""
    bounds = _Bounds(game, roster)
    dials = [part for whole in game.tuning.dials(roster) for part in whole.parts or [whole]]
    for dial in dials:
        # Where a formula sets the price, a better stat can be the worse buy.
        other = variant_or_none(game, dial.turned(-way))
        directions = [way]
        if other and other.rosters[roster].points != game.rosters[roster].points:
            directions.append(-way)
        for direction in directions:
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
            for dial in game.tuning.dials(other):
                for kind, value, _step in dial.figures:
                    self._used[kind].append(value)
                    highest = of_peers[kind].setdefault(other, 0)
                    if is_peer:
                        of_peers[kind][other] = max(highest, value)
        # For each kind of figure, the second highest among the rosters that cost no more.
        self._of_peers = {
            kind: sorted([0, *by_roster.values()])[-2] for kind, by_roster in of_peers.items()
        }

    def steps(self, dial: Dial, direction: int) -> list[int]:
        """The numbers of steps, all in one direction, by which a dial may be turned."""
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
        """The size of a dial's largest change, against how much rosters differ in that figure.

        What goes past the game's range counts twice.
        """
        kind = dial.figures[0].kind
        used = np.array(self._used[kind])
        # The shift keeps logarithms finite, or a step from 0 to 1 would be endlessly large.
        shift = max(float(np.median(used)) / 2, 1) - min(2 * used.min(), 0)
        before, step = np.array([(f.value, f.step) for f in dial.figures if f.kind == kind]).T
        after = before + steps * step
        ends = np.array([before, np.clip(after, used.min(), used.max())])
        moves = np.abs(np.log((after + shift) / (ends + shift))).sum(axis=0)
        return float(moves.max() / max(2 * np.log(used + shift).std(), _LEAST_SPREAD))
