"""Pricing a few new or changed rosters among others whose prices are known."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from analyzer.analysis.battles.fighting import signatures
from analyzer.analysis.battles.usage import Usage
from analyzer.analysis.pricing.ceilings import Floor
from analyzer.analysis.pricing.one_roster import Draft, Entrant, Estimate, Field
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
    """A newcomer was not in the pricing's battles, so its uses are taken from its own."""

    def __init__(self, known: Pricing, game: Game, unknown: Collection[str]) -> None:
        super().__init__(known, without=unknown)
        self.usage = Usage(game)

    def play(self, entrant: Entrant, draft: Draft) -> Results:
        results = super().play(entrant, draft)
        self.usage.add(results.ledger, results.tallies)
        return results


def changed_rosters(before: Game, after: Game) -> list[str]:
    """Those of `after` that are new, or that fight or are drawn otherwise than they were."""

    def traits(game: Game) -> dict[str, object]:
        every = zip(game.rosters.values(), signatures(game), strict=True)
        return {r.id: (mark, r.most_copies, game.budget, game.unspent) for r, mark in every}

    old, new = traits(before), traits(after)
    return [roster for roster in drawn_rosters(after) if old.get(roster) != new[roster]]


def can_be_held(known: Collection[str], after: Game, changed: Collection[str]) -> bool:
    """Whether enough of the known rosters are as they were to measure the others against."""
    kept = set(known).intersection(drawn_rosters(after)).difference(changed)
    return len(kept) >= max(2, len(known) * 2 / 3)


def price_only(
    game: Game, wanted: Sequence[str], size: Callable[[Game], int], run: Run, has_range: bool
) -> tuple[pd.DataFrame, Pricing, list[str]]:
    """Their table, the pricing that was held, and the conditions that the range leaves out.

    The rest are priced as they were before these came, so their battles are only recalled.
    """
    asked = {part for roster in wanted for part in game.rosters[roster].parts or [roster]}
    known, unknown = _known(game, asked, size, run)
    if unknown and not known.fair:  # the others alone have no prices to hold
        known, unknown = fair_prices(game, size(game), run), []
    again = repriced(known) if has_range and known.fair else Repricings({}, [])
    others = []
    for condition, pricing in again.found.items():
        try:
            others.append(_added(condition.of(game), pricing, unknown))
        except InputError as error:  # as when a newcomer does not fit that table
            again.untested.append(condition.excuse(game, error))
    table = with_range(_added(game, known, unknown), others)
    return table[table.roster.isin(wanted)].reset_index(drop=True), known, again.untested


def _added(game: Game, known: Pricing, unknown: Sequence[str]) -> pd.DataFrame:
    """The whole table, with the unknown rosters measured against the known ones."""
    run = known.run
    fair, resampled = dict(known.fair), dict(zip(known.fair, known.resampled.T, strict=True))
    beyond = {roster: floor for roster, floor in known.beyond.items() if roster not in unknown}
    unused = {roster: known.usage.note_on(roster) for roster in game.rosters}
    if unknown:
        field = _WatchedField(known, game, unknown)
        normal_quantiles = ndtri((np.arange(len(known.resampled)) + 0.5) / len(known.resampled))
        for roster, found in _among_each_other(field, game, unknown, known).items():
            if isinstance(found, Floor):
                beyond[roster] = found
                fair.pop(roster, None)
                continue
            spread = generator_for(run.seed, roster).permutation(normal_quantiles) * field.margin(
                found
            )
            fair[roster], resampled[roster] = found.value, np.maximum(found.value + spread, 0)
        unused |= {roster: field.usage.note_on(roster) for roster in unknown}
        # On the scale that a whole pricing would have, in which these rosters count too.
        ids, prices = list(fair), np.array([list(fair.values())])
        factor = float(on_scale(game, ids, prices)[0, 0] / prices[0, 0])
        fair = {roster: price * factor for roster, price in fair.items()}
        resampled = {roster: resampled[roster] * factor for roster in fair}
    return price_table(game, run, fair, resampled, beyond, known.note, unused)


def _among_each_other(
    field: Field, game: Game, rosters: Sequence[str], known: Pricing
) -> dict[str, Estimate | Floor]:
    """One may be the other's counter, so after a rough pricing each also meets the others."""
    battles, held = known.size // 8, dict(field.prices)
    starts = {r: known.fair.get(r) or game.rosters[r].points or field.usual for r in rosters}
    rough = {}
    if len(rosters) > 1:
        for roster in rosters:
            found = field.price(Entrant(game, roster), starts[roster], battles // 4)
            if isinstance(found, Estimate):
                rough[roster] = starts[roster] = found.value
    prices = {}
    for roster in rosters:
        field.prices = held | {other: price for other, price in rough.items() if other != roster}
        prices[roster] = field.price(Entrant(game, roster), starts[roster], battles)
    return prices


def _known(
    game: Game, asked: Collection[str], size: Callable[[Game], int], run: Run
) -> tuple[Pricing, list[str]]:
    """A pricing to hold, and the rosters for which it does not speak."""
    first, drawn = game.original(), drawn_rosters(game)
    if first is not None and scale_of(first) == scale_of(game):
        changed = changed_rosters(first, game)
        # The old prices would be stale if any other roster had changed or gone.
        is_fresh = set(changed) <= set(asked) and set(drawn_rosters(first)) <= set(drawn)
        unknown = [roster for roster in drawn if roster in asked] if changed else []
        if is_fresh and can_be_held(drawn_rosters(first), game, unknown):
            return fair_prices(first, size(first), run), unknown
    if can_be_held(drawn, game, asked) and game.ruleset.anchor not in asked:
        rest = [roster for roster in drawn if roster not in asked]
        return fair_prices(game, size(game), run, among=rest), [r for r in drawn if r in asked]
    return fair_prices(game, size(game), run), []
