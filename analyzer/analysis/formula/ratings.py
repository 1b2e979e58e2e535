"""The formula that a player works by hand: tables of whole-number ratings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from analyzer.analysis.formula.bounds import MELEE, MODEL, RANGED, Bounds
from analyzer.analysis.formula.curves import BODY, WEAPON
from analyzer.analysis.formula.recipe import (
    COUNT,
    IS_MELEE,
    Level,
    Recipe,
    Step,
    Table,
    name_of,
    price_step,
)
from analyzer.dice.expressions import Expression, call
from analyzer.games.space import Stat
from analyzer.language import _

DOUBLING = 10  # points of rating
LEAST_WORTH = 10  # of a rating of 0, or less
PRINTED = 100  # sums; the worth of a higher one is found by doubling


@dataclass(frozen=True)
class Rating:
    """One table, and the sum that it adds to."""

    table: Table
    of_model: bool  # whose stat it reads; or else a weapon's
    into: str


@dataclass(frozen=True)
class Ratings:
    bounds: Bounds
    ratings: Sequence[Rating]
    starts: Mapping[str, int]  # of BODY, and of MELEE and RANGED if the game has such weapons
    base: float  # the Power of a model without its weapons
    share: float  # at which a model's weapons other than its best count
    divisor: float

    @property
    def is_armed(self) -> bool:
        """Whether weapons have stats. If not, there is no Power, and Body is all the price."""
        return len(self.starts) > 1

    @cached_property
    def scale(self) -> Table:
        """The worth of each sum of ratings that a profile within the bounds can have."""
        highest = max(
            start + reach_of(self.bounds, self.ratings, total, 1)
            for total, start in self.starts.items()
        )
        sums = range((max(highest, 0) // DOUBLING + 1) * DOUBLING)
        worths = [round(float(f"{LEAST_WORTH * 2 ** (n / DOUBLING):.3g}")) for n in sums[:PRINTED]]
        for n in sums[PRINTED:]:
            worths.append(2 * worths[n - DOUBLING])
        return Table(Stat("#rating", _("rating")), tuple(sums), tuple(worths))

    @cached_property
    def recipe(self) -> Recipe:
        scale = len(self.ratings)
        steps = [
            Step("rating", _("rating"), Level.MODEL, self._sum(BODY)),
            Step("body", _("Body"), Level.MODEL, call("lookup", scale, "rating")),
            Step("bodies", "", Level.MODEL, call("*", COUNT, "body")),
            Step("all_body", _("Body"), Level.UNIT, call("sum", "bodies")),
        ]
        price: Expression = "all_body"
        if self.is_armed:
            rating = call("if", IS_MELEE, self._sum(MELEE), self._sum(RANGED))
            best = call("best", "worth")
            others = call("*", self.share, call("+", call("sum", "worth"), call("-", best)))
            steps += [
                Step("weapon_rating", _("rating"), Level.WEAPON, rating),
                Step("worth", _("worth"), Level.WEAPON, call("lookup", scale, "weapon_rating")),
                Step("power", _("Power"), Level.MODEL, call("+", self.base, best, others)),
                Step("powers", "", Level.MODEL, call("*", COUNT, "power")),
                Step("all_power", _("Power"), Level.UNIT, call("sum", "powers")),
            ]
            price = call("sqrt", call("*", "all_power", "all_body"))
        steps.append(price_step(self.bounds, _("Price"), call("/", price, self.divisor)))
        return Recipe(self.bounds, steps, [*(each.table for each in self.ratings), self.scale])

    @property
    def numbers(self) -> dict[str, float]:
        """Every number of the formula, under a name that is the same in any language."""
        numbers: dict[str, float] = {f"{total}.start": n for total, n in self.starts.items()}
        for each in self.ratings:
            table = each.table
            name = f"{each.into}.{name_of(table.stat, each.of_model).lstrip('#')}"
            rows = zip(table.values, table.results, strict=True)
            numbers |= {f"{name}={value:g}": rating for value, rating in rows}
        if self.is_armed:
            numbers |= {"base": self.base, "share": self.share}
        return numbers | {"divisor": self.divisor}

    def _sum(self, total: str) -> Expression:
        if total not in self.starts:
            return 0
        lookups = [
            call("lookup", n, name_of(each.table.stat, each.of_model))
            for n, each in enumerate(self.ratings)
            if adds_to(each, total)
        ]
        return call("+", self.starts[total], *lookups)


def adds_to(rating: Rating, total: str) -> bool:
    return rating.into == total or (rating.into == WEAPON and total != BODY)


def reach_of(bounds: Bounds, ratings: Sequence[Rating], total: str, sign: int) -> int:
    """How far up (`sign` 1) or down (-1) its tables can move a sum, within the bounds."""
    reach = 0.0
    abilities: dict[str, list[float]] = {MODEL: [], MELEE: [], RANGED: []}  # by their holder
    for each in (each for each in ratings if adds_to(each, total)):
        farthest = max(sign * result for result in each.table.results)
        if each.table.stat.is_ability:
            abilities[MODEL if each.of_model else total].append(farthest)
        else:
            reach += farthest
    for holder, results in abilities.items():
        reach += sum(sorted(results, reverse=True)[: bounds.most_abilities[holder]])
    return sign * round(reach)
