"""Looking for the builds that a formula underprices most, as players will."""

from dataclasses import dataclass

import numpy as np

from analyzer.analysis.formula.field import Field, Measured
from analyzer.analysis.formula.generation import Generator
from analyzer.analysis.formula.recipe import Recipe
from analyzer.games.space import Unit

_GENERATIONS = 2
_PARENTS = 5
_MUTANTS = 24
_FEWEST_BATTLES = 40  # for each mutant
_FINALISTS = 5
_TO_CONFIRM = 0.3  # of the battles
_DOUBT = 0.2  # how far a build's worth may be from what is expected of it, in logs
_Z = 1.96


@dataclass(frozen=True)
class Bargain:
    unit: Unit
    formula: float
    fair: float
    low: float
    high: float


def find_bargains(
    field: Field, generator: Generator, recipe: Recipe, known: Measured, battles: int
) -> list[Bargain]:
    """Breed from the most underpriced profiles, and keep those that fresh battles confirm."""
    units = list(known.units)
    prices = recipe.prices(units)
    gains = known.tempered(prices, _DOUBT) / prices
    each = int(battles * (1 - _TO_CONFIRM) / _GENERATIONS)
    for _generation in range(_GENERATIONS):
        best = np.argsort(-gains)[:_PARENTS]
        count = min(_MUTANTS, each // _FEWEST_BATTLES)
        mutants = generator.mutants([units[n] for n in best], count, recipe.prices) if count else []
        mutants = [unit for unit in mutants if unit not in units]
        if not mutants:
            break
        prices = recipe.prices(mutants)
        expected = prices * np.sqrt(np.median(gains[best]))  # a child keeps some of the edge
        worth = field.visit(mutants, expected, each).tempered(expected, _DOUBT)
        units += mutants
        gains = np.append(gains, worth / prices)
    best = np.argsort(-gains)[:_FINALISTS]
    finalists = [units[n] for n in best]
    prices = recipe.prices(finalists)
    fresh = field.visit(finalists, prices * gains[best], int(battles * _TO_CONFIRM))
    margins = np.exp(_Z * fresh.errors)
    figures = np.column_stack(
        (prices, fresh.prices, fresh.prices / margins, fresh.prices * margins)
    )
    found = [Bargain(unit, *row) for unit, row in zip(finalists, figures.tolist(), strict=True)]
    confirmed = [bargain for bargain in found if bargain.low > bargain.formula]
    return sorted(confirmed, key=lambda bargain: bargain.formula / bargain.fair)
