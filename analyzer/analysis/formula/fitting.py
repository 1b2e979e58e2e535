"""The whole job: generate profiles, price them, fit a formula, and test it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from analyzer.analysis.formula.bounds import Bounds, bounds_of
from analyzer.analysis.formula.field import Field, Measured
from analyzer.analysis.formula.generation import Generator
from analyzer.analysis.formula.misses import Miss, left_out, miss_of, rescaled
from analyzer.analysis.formula.ratings import Ratings
from analyzer.analysis.formula.recipe import Recipe
from analyzer.analysis.formula.rounding import fit_ratings
from analyzer.analysis.formula.search import Bargain, find_bargains
from analyzer.analysis.formula.written import falling_stats, fit_constants, read_formula
from analyzer.analysis.pricing.compulsory import compulsory_notes
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import MANY, drawn_rosters
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.games.space import Space, Unit
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers

FEWEST_ROSTERS = 6
_PRICINGS = 4  # the most that it adds to the pricing of the game's own rosters
_ENOUGH_BATTLES = 110_000  # with more, what it misses is hardly ever the battles' fault
_PILOT, _SEARCH = 0.07, 0.18  # their shares of the battles
_FEWEST_PROFILES, _MOST_PROFILES = 24, 600
_BATTLES_A_PROFILE = 80  # or more
_ROSTER_ERROR = 0.05  # in logs; for a first guess, all the game's rosters weigh alike
_MEDIAN_OF_NOISE = 0.6745  # in standard errors


class NoProfilesError(InputError):
    """The game's rosters are so alike that no others can be made of their values."""


@dataclass(frozen=True)
class Formula:
    recipe: Recipe
    ratings: Ratings | None  # its tables, unless it is the designer's
    written: str | None  # the designer's
    result: Result  # what it gives for each of the game's rosters
    units: Mapping[str, Unit]  # those rosters
    miss: Miss  # on generated profiles that it was not fitted to
    noise: float  # the median miss that the battles' luck would give a perfect formula
    roster_miss: Miss  # on the game's rosters
    own_miss: Miss | None  # those two for the game's own formula, times the best factor
    own_roster_miss: Miss | None
    bargains: Sequence[Bargain] | None  # None if none were looked for
    falling: Sequence[str]  # the stats of which more can cost less
    battles: int

    @property
    def numbers(self) -> dict[str, float]:
        return self.ratings.numbers if self.ratings else dict(self.recipe.constants or {})


def check_formula(game: Game, written: str | None) -> None:
    """Refuse, before any battle, a game that can have no formula, or a faulty written one."""
    rosters = drawn_rosters(game)
    if len(rosters) < FEWEST_ROSTERS:
        raise InputError(f"a formula needs at least {FEWEST_ROSTERS} rated rosters to fit")
    space = _space_of(game)
    if written is not None:
        read_formula(written, _bounds(space, rosters, (1, np.inf)))


def usual_battles(pricing: Pricing) -> int:
    return min(_PRICINGS * pricing.size, max(_ENOUGH_BATTLES, pricing.size))


def fit_formula(
    pricing: Pricing, battles: int, written: str | None = None, searches: bool = True
) -> Formula:
    """Fit tables, or else the constants of a `written` formula, on at most so many battles."""
    space = _space_of(pricing.game)
    rosters = list(pricing.fair)
    fair = np.array(list(pricing.fair.values()))
    bounds = _bounds(space, rosters, _price_range(fair, pricing.budget))
    draft = None if written is None else read_formula(written, bounds)
    random = generator_for(pricing.run.seed, "formula")
    generator = Generator(space, bounds, random)
    # Of a long list, a sample carries the scale.
    own = rosters if len(rosters) <= MANY else random.choice(rosters, MANY, False).tolist()
    new_field = partial(Field, pricing, space, own, random)

    def priced(field: Field, guess: Recipe, count: int, share: float) -> Measured:
        units = generator.units(count, guess.prices)
        if len(units) < FEWEST_ROSTERS:
            raise NoProfilesError(
                "the rosters are too alike to generate other profiles from; a formula needs "
                "rosters whose stats differ"
            )
        return field.settle(units, guess.prices(units), int(battles * share))

    # The rosters give a rough formula and a pilot a better one, to choose profiles that an army
    # can field. The designer's plays no part, so any formula is tested on the same battles.
    share = 1 - _PILOT - _SEARCH * searches
    count = int(np.clip(battles * share / _BATTLES_A_PROFILE, _FEWEST_PROFILES, _MOST_PROFILES))
    units = [space.units[roster] for roster in rosters]
    sums = np.array([pricing.game.rosters[r].stat_sum or np.nan for r in rosters], float)
    listed = Measured(units, fair, np.full(len(fair), _ROSTER_ERROR), sums)
    few = max(count // 6, _FEWEST_PROFILES // 2)
    pilot, field = new_field(), new_field()
    first = priced(pilot, fit_ratings(bounds, listed).recipe, few, _PILOT)
    everyone = priced(field, fit_ratings(bounds, first).recipe, count, share)
    generated = everyone.part(slice(len(own), None))

    # A roster is fitted to only if its profile is all that there is to it.
    whole = [n for n, roster in enumerate(own) if not space.left_out.get(roster)]
    fitted_to = everyone.part([*whole, *range(len(own), len(everyone.units))])
    ratings, recipe, refit = _fitted(bounds, draft, fitted_to)
    unseen = left_out(refit, fitted_to)
    prices = recipe.prices(units)
    without = prices.copy()
    without[[rosters.index(own[n]) for n in whole]] = unseen[: len(whole)]
    if not np.isfinite([*unseen, *prices]).all():
        raise InputError(
            "the formula has no value for some profiles: it divides by 0, or takes the root of "
            "a negative number"
        )
    bargains = None
    if searches:
        bargains = find_bargains(field, generator, recipe, generated, int(battles * _SEARCH))

    table = pricing.table.set_index("roster").loc[rosters, ["fair", "low", "high"]].reset_index()
    notes = _notes(pricing.game, space, rosters)
    table = table.assign(
        formula=prices, left_out=without, own_formula=rescaled(sums, fair), note=notes
    )
    return Formula(
        recipe=recipe,
        ratings=ratings,
        written=written,
        result=Result(kinds.FORMULA, table),
        units=dict(zip(rosters, units, strict=True)),
        miss=miss_of(unseen[len(whole) :], generated.prices),
        noise=float(np.median(generated.errors)) * _MEDIAN_OF_NOISE,
        roster_miss=miss_of(without, fair),
        own_miss=_own_miss(generated),
        own_roster_miss=_own_miss(listed),
        bargains=bargains,
        falling=[] if ratings else falling_stats(recipe, generated.units),
        battles=pilot.battles + field.battles,
    )


def _space_of(game: Game) -> Space:
    space = game.tuning.space()
    if space is None:
        raise InputError(f"{game.name} does not describe its profiles, so it can have no formula")
    return space


def _bounds(space: Space, rosters: Sequence[str], prices: tuple[float, float]) -> Bounds:
    return bounds_of(
        space, [space.units[roster] for roster in rosters], prices, _("models in the unit")
    )


def _price_range(fair: Numbers, budget: float) -> tuple[float, float]:
    """A little past the game's own prices, but not past half an army unless they are."""
    dearest = min(1.5 * fair.max(), max(budget / 2, fair.max()))
    cheapest = max(0.75 * fair.min(), np.median(fair) / 10)
    return float(f"{cheapest:.2g}"), float(f"{dearest:.2g}")


def _fitted(
    bounds: Bounds, draft: Recipe | None, measured: Measured
) -> tuple[Ratings | None, Recipe, Callable[[Measured], Recipe]]:
    """The tables if there is no `draft`, the formula, and the way to fit it to other profiles."""
    if draft is None:
        ratings = fit_ratings(bounds, measured)
        return ratings, ratings.recipe, lambda part: fit_ratings(bounds, part).recipe
    recipe = fit_constants(draft, measured)
    return None, recipe, lambda part: fit_constants(recipe, part, is_near=True)


def _own_miss(measured: Measured) -> Miss | None:
    if np.isnan(measured.stat_sums).any():
        return None
    return miss_of(rescaled(measured.stat_sums, measured.prices), measured.prices)


def _notes(game: Game, space: Space, rosters: Sequence[str]) -> list[str]:
    """For each roster, why its fair price and the formula's may not be comparable."""
    held = compulsory_notes(game)
    notes = []
    for roster in rosters:
        names = ", ".join(space.left_out.get(roster, ()))
        unseen = names and _("the formula leaves out {abilities}", abilities=names)
        notes.append("; ".join(filter(None, [unseen, held.get(roster)])))
    return notes
