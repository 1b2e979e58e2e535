"""A few small changes that make a roster worth its printed price.

A lever is one stat that is changed in one direction, or one drawback or ability that is dropped.
A recipe is a few levers that are used together, and a stage of it says how far each one goes.
The gap is the log of the ratio of the fair price to the printed one, and a gain is how much of the
gap a change closes. A lever's expected gain is its `rate` times the size of its change.

A short measurement of each lever says which recipe should need the least change, and more battles
then say which stage of it to take.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.analysis.advice.levers import IsLocked, Lever, useful_levers, variant_or_none
from analyzer.analysis.changes import all_changes
from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.ceilings import Floor
from analyzer.analysis.pricing.one_roster import NEAR, Entrant, Estimate, Field
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.verdicts import BAND, may_stand, verdict
from analyzer.errors import InputError
from analyzer.games.game import Game, RosterInfo
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.editor.edits import Edit

_MOST_FIXES, _MOST_RECIPES = 3, 6
# Here a dial is a lever with several steps, and a switch is a lever with only one.
_MOST_DIALS, _MOST_SWITCHES, _MOST_DIALS_IN_A_RECIPE = 7, 2, 4
_COST_OF_A_LEVER = 0.08  # against the squares of the sizes: few changes, and none of them large
_ROUGH_TRIES, _CONFIRMING_TRIES = 4, 3
_COLUMNS = ["change", "fair", "low", "high", "roster", "points", "steps", "verdict", "note"]


@dataclass(frozen=True)
class Fix:
    """Some changes to a roster, and its fair price with them."""

    changes: tuple[Edit, ...]
    game: Game  # with those changes
    points: float
    fair: float  # NaN, if it is beyond measuring
    low: float
    high: float

    @property
    def gap(self) -> float:
        """The log of the fair price over the printed one."""
        if math.isnan(self.fair):
            return math.inf
        return math.log(self.fair / self.points)

    @property
    def is_enough(self) -> bool:
        return abs(self.fair / self.points - 1) <= BAND


def check_tunable(info: RosterInfo) -> None:
    if info.parts:
        raise InputError(f"{info.id} cannot be tuned; tune its parts: {', '.join(info.parts)}")
    if not info.rated:
        raise InputError(f"{info.id} cannot be tuned; it is not rated")
    if info.points is None:
        raise InputError(f"{info.id} has no price to aim at; give one: --set {info.id}.points=100")
    if info.unplayed:
        raise InputError(
            f"{info.id} cannot be tuned: its price also pays for {', '.join(info.unplayed)}, "
            "which is not modelled"
        )


def fixes_for(pricing: Pricing, roster: str, battles: int) -> Result:
    """A few ways to make a roster worth its price. Each is confirmed on `battles` battles."""
    game = pricing.game
    known = pricing.require_prices().table.set_index("roster").loc[roster]
    if may_stand(known.points, known.fair, known.low, known.high):
        note = _("no change is needed: it is within {band:.0%} already", band=BAND)
        if abs(known.fair / known.points - 1) > BAND:
            note = _("no change is advised: its price lies inside the interval")
        row = {**known, "roster": roster, "change": "", "steps": "", "note": note}
        return Result(kinds.TUNE, pd.DataFrame([row], columns=_COLUMNS))
    fixes = Tuner(pricing, game, roster, battles).fixes(pricing, game, _MOST_FIXES)
    rows = [
        (
            " ".join(map(str, fix.changes)),
            fix.fair,
            fix.low,
            fix.high,
            roster,
            fix.points,
            "; ".join(all_changes(game, fix.game, roster)),
            verdict(fix.game.rosters[roster], fix.low, fix.high),
            _note_on(fix),
        )
        for fix in fixes
    ]
    changes = [list(map(str, fix.changes)) for fix in fixes]  # of each row
    return Result(kinds.TUNE, pd.DataFrame(rows, columns=_COLUMNS), attached={"changes": changes})


def _note_on(fix: Fix) -> str:
    if fix.is_enough:
        return ""
    if not fix.changes:
        return _("no reasonable change helps")
    return _("no reasonable change is enough; this comes nearest, and earns the price under fair")


class _Recipe:
    """Levers that are pulled together, in stages from one step of each to all that they have."""

    def __init__(self, levers: Sequence[Lever]) -> None:
        self.levers = frozenset(levers)
        option = dict.fromkeys(levers, 0)  # the index of each lever's option in the latest stage

        def cost_of_next_step(lever: Lever) -> float:
            """The step's rise in squared size, divided by its gain. The difference cancels out."""
            return (lever.sizes[option[lever]] + lever.sizes[option[lever] + 1]) / lever.rate

        self._stages = [dict(option)]
        while movable := [lever for lever in levers if option[lever] + 1 < len(lever.sizes)]:
            option[min(movable, key=cost_of_next_step)] += 1
            self._stages.append(dict(option))
        # How much of the gap to the price, in log, each stage is expected to close.
        self.gains = np.array(
            [
                sum(lever.rate * lever.sizes[n] for lever, n in stage.items())
                for stage in self._stages
            ]
        )

    def differs_from(self, other: "_Recipe") -> bool:
        """Whether each recipe has a lever that the other lacks, and they share at most half."""
        ours, theirs = self.levers, other.levers
        if ours <= theirs or theirs <= ours:
            return False
        return 2 * len(ours & theirs) <= len(ours | theirs)

    def stage_for(self, gain: float) -> int:
        """The stage whose expected gain is nearest to this one."""
        return int(np.abs(self.gains - gain).argmin())

    def changes(self, stage: int) -> tuple[Edit, ...]:
        options = self._stages[stage].items()
        return tuple(change for lever, n in options for change in lever.options[n])

    def cost(self, gain: float) -> float:
        """How much the roster must be changed for this gain."""
        stage = self._stages[self.stage_for(gain)]
        return sum(_COST_OF_A_LEVER + lever.sizes[n] ** 2 for lever, n in stage.items())

    def miss(self, gain: float) -> float:
        """How far the nearest stage is from this gain."""
        return float(np.abs(self.gains - gain).min())


def _recipes(levers: Sequence[Lever]) -> list[_Recipe]:
    """Every small combination of the best levers, in which no two set the same value."""
    # A lever ranks higher if its rate is high, and if it can go far, up to a size of 1.
    ranked = sorted(levers, key=lambda lever: -lever.rate * min(lever.sizes[-1], 1) ** 0.5)
    dials = [lever for lever in ranked if len(lever.sizes) > 1][:_MOST_DIALS]
    switches = [lever for lever in ranked if len(lever.sizes) == 1][:_MOST_SWITCHES]
    best = [lever for lever in levers if lever in dials + switches]
    recipes = []
    most_levers = _MOST_DIALS_IN_A_RECIPE + 1  # a switch, such as a drawback, may come on top
    for count in range(1, most_levers + 1):
        for some in itertools.combinations(best, count):
            if sum(len(lever.sizes) > 1 for lever in some) > _MOST_DIALS_IN_A_RECIPE:
                continue
            paths = [change.target for lever in some for change in lever.options[0]]
            if len(set(paths)) == len(paths):
                recipes.append(_Recipe(some))
    return recipes


class Tuner:
    """Searches for changes that make one roster worth its printed price."""

    def __init__(
        self,
        pricing: Pricing,
        game: Game,
        roster: str,
        battles: int,
        is_locked: IsLocked = lambda changes: False,
    ) -> None:
        """In `game` the roster must fight as it did in the pricing."""
        self._roster = roster
        self._battles = battles
        self._rough_battles = max(battles // 4, min(battles, 500))
        self._recipes = _recipes(
            useful_levers(pricing, game, roster, self._rough_battles, is_locked)
        )
        points = game.rosters[roster].points or 0
        # A roster that is too strong to measure has only a lower bound, so its worth is a guess.
        worth = pricing.fair.get(roster) or 2 * max(pricing.beyond[roster].price, points)
        self._direction = 1 if worth < points else -1  # 1 if the roster must become a better buy
        # Both of these take the worth as at least a twentieth of the price, to keep logs finite.
        self._first_gap = abs(math.log(max(worth / points, 0.05)))
        self._first_worth = max(worth, points / 20)
        # The expected gain at which a stage should close the gap. Each measurement corrects it.
        self._needed = self._first_gap
        self._stages: dict[tuple[Edit, ...], tuple[_Recipe, int]] = {}  # by their changes
        self._earned = {0.0: 0.0}  # for a gain that was expected, what a whole pricing found

    def fixes(self, pricing: Pricing, game: Game, most: int) -> list[Fix]:
        """Up to `most` different fixes that are enough, or else the one that comes nearest.

        The other rosters may have changed since the levers were measured.
        """
        field = Field(pricing, without=[self._roster])
        tried: list[Fix] = []
        left = list(self._recipes)
        while left and len(tried) < _MOST_RECIPES and sum(f.is_enough for f in tried) < most:
            recipe = min(left, key=self._merit)
            if tried and recipe.miss(self._needed) > 2 * BAND:
                break  # not even the most promising recipe is expected to come near the price
            left.remove(recipe)
            if fix := self._follow(recipe, field, game):
                tried.append(fix)
                if fix.is_enough:
                    left = [other for other in left if other.differs_from(recipe)]
        enough = [fix for fix in tried if fix.is_enough]
        if enough:
            return enough
        if tried:
            return [min(tried, key=lambda fix: abs(fix.gap))]
        return [self._priced(field, game, ())]

    def adjusted(self, changes: tuple[Edit, ...], worth: float, aim: float) -> tuple[Edit, ...]:
        """The changes at the stage of an earlier fix's recipe that should be worth `aim`.

        `changes` are that fix, and a whole pricing has found the roster worth `worth` with them.
        """
        # The real gain so far, and the real gain that would reach the aim.
        done, wanted = (
            self._direction * math.log(value / self._first_worth) for value in (worth, aim)
        )
        if wanted <= 0 or not changes:
            return ()
        recipe, stage = self._stages[changes]
        self._earned[recipe.gains[stage]] = max(done, 1e-3)
        expected = sorted(self._earned)
        # Interpolating from real gains back to expected ones needs real gains that never fall.
        earned = np.maximum.accumulate([self._earned[gain] for gain in expected])
        # `np.interp` stops at its last point, so a larger gain is reached by scaling up from there.
        extrapolation = np.clip(wanted / earned[-1], 1, 2.5)
        stage = recipe.stage_for(np.interp(wanted, earned, expected) * extrapolation)
        self._stages[recipe.changes(stage)] = recipe, stage
        return recipe.changes(stage)

    def _merit(self, recipe: _Recipe) -> tuple[float, float]:
        """A key by which the most promising recipe sorts first.

        All misses within half of `BAND` count as equal, so the smallest change decides among them.
        """
        return max(recipe.miss(self._needed), BAND / 2), recipe.cost(self._needed)

    def _follow(self, recipe: _Recipe, field: Field, game: Game) -> Fix | None:
        """The recipe's best stage, confirmed on battles that the search did not use."""
        stage = recipe.stage_for(self._needed)
        for _try in range(_ROUGH_TRIES):
            changed = variant_or_none(game, recipe.changes(stage))
            if changed is None:
                return None
            points = changed.rosters[self._roster].points or 0
            entrant = self._entrant(changed)
            # The last two arguments choose the random stream, and `_priced` uses another.
            estimate = field.measure(entrant, points, self._rough_battles, "tuning", stage)
            gap = math.log(estimate.value / points)
            before = stage
            stage = self._corrected(recipe, stage, gap)
            if stage == before or abs(gap) < BAND / 2:
                break
        return min(self._confirmed(recipe, stage, field, game), key=_best_first, default=None)

    def _confirmed(self, recipe: _Recipe, stage: int, field: Field, game: Game) -> Iterator[Fix]:
        """The fixes at this stage, and at the stages that their measurements point to."""
        seen: set[int] = set()
        while stage not in seen and len(seen) < _CONFIRMING_TRIES:
            seen.add(stage)
            changed = variant_or_none(game, recipe.changes(stage))
            if changed is None:
                return
            self._stages[recipe.changes(stage)] = recipe, stage
            fix = self._priced(field, changed, recipe.changes(stage))
            yield fix
            if fix.is_enough and abs(fix.gap) < 0.7 * BAND:
                return  # it is well inside the band; one near the edge is worth another try
            stage = self._corrected(recipe, stage, fix.gap)

    def _corrected(self, recipe: _Recipe, stage: int, gap: float) -> int:
        """The stage that should close a gap which was measured at this one. It sets `_needed`."""
        still_to_gain = -self._direction * float(np.clip(gap, -1, 1))  # negative if it went too far
        expected = recipe.gains[stage]
        gained = max(self._first_gap - still_to_gain, 1e-3)
        # The ratio is limited, so that one noisy measurement cannot move the search too far.
        expected_per_gained = np.clip(expected / gained, 0.4, 2.5)
        self._needed = max(float(expected + still_to_gain * expected_per_gained), 0.0)
        return recipe.stage_for(self._needed)

    def _entrant(self, game: Game) -> Entrant:
        return Entrant(game, self._roster)

    def _priced(self, field: Field, game: Game, changes: tuple[Edit, ...]) -> Fix:
        """The fix with its fair price measured in `game`, which already has these changes."""
        entrant = self._entrant(game)
        points = game.rosters[self._roster].points or 0
        near = field.measure(entrant, points, self._battles, "confirming", *map(str, changes))
        found: Estimate | Floor = near
        if abs(np.log(near.value / points)) > NEAR:  # armies at the printed price will not do
            start = float(np.clip(near.value, points / 8, 8 * points))
            found = field.price(entrant, start, self._battles)
        if isinstance(found, Floor):  # it is too strong to measure, and has only a lower bound
            return Fix(changes, game, points, fair=np.nan, low=found.price, high=np.nan)
        margin = Z * field.margin(found)
        low, high = max(found.value - margin, 0), found.value + margin
        return Fix(changes, game, points, found.value, low, high)


def _best_first(fix: Fix) -> tuple[bool, float]:
    """A key that sorts fixes that are enough before the others, and then by the smallest gap."""
    return not fix.is_enough, abs(fix.gap)
