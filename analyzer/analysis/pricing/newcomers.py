"""Pricing a few new or changed rosters among others whose prices are known."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from analyzer.analysis.battles.fighting import signatures
from analyzer.analysis.battles.usage import Usage
from analyzer.analysis.play import with_player
from analyzer.analysis.pricing.ceilings import Floor
from analyzer.analysis.pricing.one_roster import DrawnBattles, Entrant, Estimate, Field
from analyzer.analysis.pricing.prices import Pricing, fair_prices
from analyzer.analysis.pricing.scale import on_scale, scale_of
from analyzer.analysis.pricing.verdicts import price_table
from analyzer.analysis.proof.ranges import Repricings, repriced, with_range
from analyzer.analysis.rosters import drawn_rosters
from analyzer.analysis.settings import Run
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Results


class _WatchedField(Field):
    """A field that counts uses, since a newcomer was in none of the pricing's battles."""

    def __init__(self, known: Pricing, game: Game, unknown: Collection[str]) -> None:
        super().__init__(known, without=unknown)
        self.usage = Usage(game)

    def play(self, entrant: Entrant, draft: DrawnBattles) -> Results:
        results = super().play(entrant, draft)
        self.usage.add(results.ledger, results.tallies)
        return results


def changed_rosters(before: Game, after: Game) -> list[str]:
    """The rosters of `after` that are new, or that fight or are drawn otherwise than before."""

    def traits(game: Game) -> dict[str, object]:
        every = zip(game.rosters.values(), signatures(game), strict=False)
        rules = game.budget, game.unspent, dict(game.slots), game.ruleset.one_of
        return {r.id: (mark, r.most_copies, r.slot, r.joins, rules) for r, mark in every}

    old, new = traits(before), traits(after)
    return [roster for roster in drawn_rosters(after) if old.get(roster) != new[roster]]


def can_be_held(known: Collection[str], after: Game, changed: Collection[str]) -> bool:
    """Whether enough of the known rosters are as they were to measure the others against."""
    kept = set(known).intersection(drawn_rosters(after)).difference(changed)
    return len(kept) >= max(2, len(known) * 2 / 3)


def price_only(
    game: Game, wanted: Sequence[str], size: Callable[[Game], int], run: Run, has_range: bool
) -> tuple[pd.DataFrame, Pricing, list[str]]:
    """The wanted rosters' table, the pricing that was held, and the conditions left untested.

    The rest are priced as they were before these came, so their battles are only recalled.
    `run` has no player yet: learned play takes that of the game whose pricing is held.
    """
    asked = {part for roster in wanted for part in game.rosters[roster].parts or [roster]}
    known, unknown = _pricing_to_hold(game, asked, size, run)
    if unknown and not known.fair:  # the others alone have no prices to hold
        known = _own_pricing(game, size, run)
        unknown = []
    again = Repricings({}, [])
    if has_range and known.fair:
        again = repriced(known)
    others = []
    for condition, pricing in again.found.items():
        try:
            others.append(_table_with_newcomers(condition.of(game), pricing, unknown))
        except InputError as error:  # as when a newcomer does not fit that table
            again.untested.append(condition.excuse(game, error))
    table = with_range(_table_with_newcomers(game, known, unknown), others)
    return table[table.roster.isin(wanted)].reset_index(drop=True), known, again.untested


def _table_with_newcomers(game: Game, known: Pricing, unknown: Sequence[str]) -> pd.DataFrame:
    """The whole table, with the unknown rosters measured against the known ones."""
    run = known.run
    fair = dict(known.fair)
    resampled = dict(zip(known.fair, known.resampled.T, strict=True))
    beyond = {roster: floor for roster, floor in known.beyond.items() if roster not in unknown}
    unused = {roster: known.usage.note_on(roster) for roster in game.rosters}
    if unknown:
        field = _WatchedField(known, game, unknown)
        normal_quantiles = ndtri((np.arange(len(known.resampled)) + 0.5) / len(known.resampled))
        for roster, measured in _among_each_other(field, game, unknown, known).items():
            if isinstance(measured, Floor):
                beyond[roster] = measured
                fair.pop(roster, None)
                continue
            quantiles = generator_for(run.seed, roster).permutation(normal_quantiles)
            spread = quantiles * field.margin(measured)
            fair[roster] = measured.value
            resampled[roster] = np.maximum(measured.value + spread, 0)
        unused |= {roster: field.usage.note_on(roster) for roster in unknown}
        # On the scale that a whole pricing would have, in which these rosters count too.
        prices = np.array([list(fair.values())])
        factor = float(on_scale(game, list(fair), prices)[0, 0] / prices[0, 0])
        fair = {roster: price * factor for roster, price in fair.items()}
        resampled = {roster: resampled[roster] * factor for roster in fair}
    return price_table(game, run, fair, resampled, beyond, known.note, unused)


def _among_each_other(
    field: Field, game: Game, rosters: Sequence[str], known: Pricing
) -> dict[str, Estimate | Floor]:
    """The newcomers' prices. One may counter another, so each also meets the others."""
    battles = known.size // 8
    known_prices = dict(field.prices)
    starts = {r: known.fair.get(r) or game.rosters[r].points or field.usual for r in rosters}
    rough = {}
    if len(rosters) > 1:
        for roster in rosters:
            measured = field.price(Entrant(game, roster), starts[roster], battles // 4)
            if isinstance(measured, Estimate):
                rough[roster] = starts[roster] = measured.value
    prices = {}
    for roster in rosters:
        others = {other: price for other, price in rough.items() if other != roster}
        field.prices = known_prices | others
        prices[roster] = field.price(Entrant(game, roster), starts[roster], battles)
    return prices


def _pricing_to_hold(
    game: Game, asked: Collection[str], size: Callable[[Game], int], run: Run
) -> tuple[Pricing, list[str]]:
    """A pricing to hold, and the rosters for which it does not speak."""
    original = game.original()
    drawn = drawn_rosters(game)
    if original is not None and scale_of(original) == scale_of(game):
        changed = changed_rosters(original, game)
        # The old prices would be stale if any other roster had changed or gone.
        is_fresh = set(changed) <= set(asked) and set(drawn_rosters(original)) <= set(drawn)
        unknown = []
        if changed:
            unknown = [roster for roster in drawn if roster in asked]
        if is_fresh and can_be_held(drawn_rosters(original), game, unknown):
            return _own_pricing(original, size, run), unknown
    if can_be_held(drawn, game, asked) and game.ruleset.anchor not in asked:
        rest = [roster for roster in drawn if roster not in asked]
        return _own_pricing(game, size, run, among=rest), [r for r in drawn if r in asked]
    return _own_pricing(game, size, run), []


def _own_pricing(
    game: Game, size: Callable[[Game], int], run: Run, among: Sequence[str] | None = None
) -> Pricing:
    """The game's prices, with its own player."""
    return fair_prices(game, size(game), with_player(game, run), among=among)
