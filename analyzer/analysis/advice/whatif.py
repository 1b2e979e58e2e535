"""What a change does to the fair prices, from the same armies and dice as the unchanged game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analyzer.analysis.battles.armies import Recruiter, playable
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.intervals import Z
from analyzer.analysis.pricing.comparison import (
    NO_DIFFERENCE,
    PLANNED,
    Comparison,
    Difference,
    Series,
)
from analyzer.analysis.pricing.fit import Pairings
from analyzer.analysis.pricing.newcomers import can_be_held, changed_rosters
from analyzer.analysis.pricing.one_roster import NEAR, Entrant, Field
from analyzer.analysis.pricing.prices import FEWEST_BATTLES, Pricing, fair_prices
from analyzer.analysis.pricing.scale import middle_half, on_scale, scale_of
from analyzer.analysis.pricing.unknowns import Unknowns
from analyzer.analysis.pricing.verdicts import TOO_SMALL, beyond_words, verdict
from analyzer.analysis.rosters import drawn_rosters, no_armies, price_vector, roster_indices
from analyzer.games.game import Game, RosterInfo
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers

_SAME_SCALE, _OTHER_SCALE = 0.02, 0.15  # in log: within a price's own error; and far past it


@dataclass(frozen=True)
class Moves:
    """For each roster that was measured again, what was added to its fair price."""

    by_roster: dict[str, Difference]
    held: bool  # the others were taken not to move
    afresh: Pricing | None = None  # of the changed game, if it took a whole one


def price_moves(pricing: Pricing, after: Game, battles: int) -> Iterator[Moves]:
    """How a change moves the prices: ever tighter estimates if few rosters change, or else one.

    `battles` is for a change that touches everyone. One roster takes a sixteenth of them.
    """
    changed = changed_rosters(pricing.require_prices().game, after)
    drawn = drawn_rosters(after)
    if abs(np.log(_rescaling(after, pricing.fair))) > _OTHER_SCALE:
        # At one budget, armies are then of another size, so nothing can be held or paired.
        yield _all_afresh(pricing, fair_prices(after, battles, pricing.run))
    elif not changed and set(drawn) == {*pricing.fair, *pricing.beyond}:
        yield Moves({}, held=False)
    elif changed and can_be_held(pricing.fair, after, changed):
        measures = dict(_one_by_one(pricing, after, changed, battles // 16))
        for step in range(PLANNED + 1):
            yield Moves({roster: at(step) for roster, at in measures.items()}, held=True)
    elif drawn == list(pricing.fair) and (paired := _all_paired(pricing, after, battles)):
        yield Moves(paired, held=False)
    else:
        start = price_vector(after, pricing.price_list)
        yield _all_afresh(pricing, fair_prices(after, battles, pricing.run, start))


def _rescaling(game: Game, prices: Mapping[str, float]) -> float:
    """The factor that puts these prices on the game's own scale."""
    ids = [roster for roster in drawn_rosters(game) if prices.get(roster)]
    if not ids:
        return 1.0
    row = np.array([[prices[roster] for roster in ids]])
    return float(on_scale(game, ids, row)[0, 0] / row[0, 0])


def _one_by_one(
    pricing: Pricing, after: Game, changed: Sequence[str], battles: int
) -> Iterator[tuple[str, Callable[[int], Difference]]]:
    """Each changed roster, with a function that measures its move at a given step."""
    field = Field(pricing, without=[*changed, *pricing.fair.keys() - drawn_rosters(after)])
    for roster in changed:
        new = Entrant(after, roster)
        if roster in pricing.fair:
            old = Series.drawn(field, Entrant(pricing.game, roster), pricing.fair[roster], battles)
            yield roster, Comparison(old, new).at
        else:
            start = after.rosters[roster].points or field.usual
            yield roster, Series.searched(field, new, start, 2 * battles).price_at


def _all_paired(pricing: Pricing, after: Game, battles: int) -> dict[str, Difference]:
    """Every roster's move, from the same armies and dice in both versions.

    The result is empty if the old armies cannot measure the new prices.
    """
    before = pricing.game
    run = pricing.run
    known = np.array(list(pricing.fair.values()))
    limits = [[game.rosters[r].most_copies for r in pricing.fair] for game in (before, after)]
    if limits[0] != limits[1] or before.budget != after.budget:
        return {}
    columns = [*pricing.price_list, *before.builds]
    if not after.catalogue.places.keys() >= set(columns) or before.slots != after.slots:
        return {}
    generator = generator_for(run.seed, "what if")
    recruiter = Recruiter(before, price_vector(before, pricing.price_list), generator)
    played: tuple[list[Pairings], list[Pairings]] = ([], [])
    for share in (1 / 8, 7 / 8):  # a look first, so that little is wasted if it fails
        count = max(int(battles * share), FEWEST_BATTLES * len(known) // 2)
        drawn = [side[:, roster_indices(before, columns)] for side in recruiter.pairings(count)]
        seeds = fresh_seeds(generator, count)
        for game, parts in zip((before, after), played, strict=True):
            kept = roster_indices(game, columns)
            a, b = no_armies(game, 2, count)
            a[:, kept], b[:, kept] = drawn
            if not (playable(game, a) & playable(game, b)).all():
                return {}
            prices = price_vector(game, pricing.price_list)
            label = "Fighting with and without the change"
            results = fight_once(game, (a, b), seeds, prices, run, label)
            listed = kept[: len(pricing.price_list)]
            parts.append(Pairings.of((a, b), listed, scores_of(results.tallies)))
        old, new = (_price_lists(pricing, Pairings.pooled(parts)) for parts in played)
        moves = _differences(pricing, list(pricing.fair), old, new)
        far = NEAR * np.maximum(known, np.median(known) / 10)
        if any(abs(m.value) - Z * m.error > f for m, f in zip(moves.values(), far, strict=True)):
            return {}
    return moves


def _price_lists(pricing: Pricing, pairings: Pairings) -> Numbers:
    """The rosters' prices by these pairings in row 0, and their resamplings in the other rows."""
    # One generator for both versions, so that they resample the same pairings.
    generator = generator_for(pricing.run.seed, "again")
    known = np.array(list(pricing.price_list.values()))
    fit = Unknowns(pricing.game, list(pricing.fair)).fit(pairings, known, generator)
    return np.vstack((fit.prices, fit.resampled))[:, : len(pricing.fair)]


def _all_afresh(pricing: Pricing, again: Pricing) -> Moves:
    """The moves between two pricings that share no battles."""
    again.require_prices()
    lists = np.vstack((list(pricing.fair.values()), pricing.resampled)).T
    known = dict(zip(pricing.fair, lists, strict=True))
    old = np.column_stack([known.get(roster, np.zeros(lists.shape[1])) for roster in again.fair])
    # Backwards, or the two lists' resamplings might draw alike and seem paired.
    new = np.vstack((list(again.fair.values()), again.resampled[::-1]))
    moves = _differences(pricing, list(again.fair), old, new)
    unpaired = {roster: Difference(move.value, move.error, 1.0) for roster, move in moves.items()}
    beyond = {roster: Difference.beyond(floor) for roster, floor in again.beyond.items()}
    return Moves(unpaired | beyond, held=False, afresh=again)


def _differences(
    pricing: Pricing, rosters: list[str], old: Numbers, new: Numbers
) -> dict[str, Difference]:
    """Each roster's move between two arrays of price lists, as `_price_lists` gives them.

    The scale is held: the anchor does not move, or else the middle half of the rosters does not.
    """
    anchor = pricing.game.ruleset.anchor
    steady = [n for n, r in enumerate(rosters) if r == anchor and r in pricing.fair]
    if not steady:
        steady = [n for n, roster in enumerate(rosters) if roster in pricing.fair]
    if steady:
        known = np.array([pricing.fair[rosters[n]] for n in steady])
        old = old / middle_half(old[:, steady] / known)
        new = new / middle_half(new[:, steady] / old[:, steady])
    errors = (new - old)[1:].std(axis=0)
    unpaired_variances = old[1:].var(axis=0) + new[1:].var(axis=0)
    differences = {}
    for n, roster in enumerate(rosters):
        if errors[n] > 1e-9 * new[0, n]:
            saving = unpaired_variances[n] / errors[n] ** 2
            differences[roster] = Difference(new[0, n] - old[0, n], errors[n], saving)
        else:
            differences[roster] = NO_DIFFERENCE
    return differences


def what_if(pricing: Pricing, after: Game, is_new_version: bool = False) -> Iterator[Result]:
    """The fair prices before and after a change. Each result is tighter than the one before.

    The old scale is held, unless the change sets another. A new version is on its own in any case.
    """
    known = pricing.table.set_index("roster")
    for moves in price_moves(pricing, after, pricing.size):
        rated = [roster for roster in after.rosters.values() if roster.rated]
        factor = 1.0
        if is_new_version or scale_of(pricing.game) != scale_of(after):
            factor = _rescaling(after, _moved_prices(pricing, moves))
        if abs(np.log(factor)) < _SAME_SCALE:
            factor = 1.0
        table = pd.DataFrame(_row(pricing, known, moves, roster, factor) for roster in rated)
        if moves.afresh and (is_new_version or factor != 1):
            table["verdict"] = table.roster.map(moves.afresh.table.set_index("roster").verdict)
        notes = [*_scale_notes(factor), *_upgrade_notes(pricing.game, after)]
        yield Result(kinds.WHAT_IF, table, {"notes": notes})


def prices_after(pricing: Pricing, moves: Result) -> Result:
    """The price list that a what-if implies.

    A new price is as unsure as the old one and the move together.
    """
    table = moves.table
    old = pricing.table.set_index("roster").reindex(table.roster).reset_index()
    before = table.before.fillna(0)
    old_margin = (old.high - old.low).fillna(0) / 2
    margin = np.hypot(old_margin, table.high - table.after + before)
    floor = (table.low + before).fillna(old.low)  # of a roster that is beyond measuring
    low = (table.after - margin).clip(0).fillna(floor)
    table = table.assign(fair=table.after, low=low, high=table.after + margin)
    columns = ["roster", "points", "fair", "low", "high", "verdict", "note"]
    return Result(kinds.PRICE_ESTIMATE, table[columns], moves.run)


def _moved_prices(pricing: Pricing, moves: Moves) -> dict[str, float]:
    prices = dict(pricing.fair)
    for roster, move in moves.by_roster.items():
        if move.floor:
            prices[roster] = 0
        else:
            prices[roster] = max(prices.get(roster, 0) + move.value, 0)
    return prices


def _scale_notes(factor: float) -> list[str]:
    if factor == 1:
        return []
    words = _(
        "The new prices are on the new version's own scale, which is {factor:.3g} times the old. "
        "That is a part of each change.",
        factor=factor,
    )
    return [words]


def _upgrade_notes(before: Game, after: Game) -> list[str]:
    if not before.offers or dict(before.ruleset)["upgrades"] == dict(after.ruleset)["upgrades"]:
        return []
    return [_("These are the prices of bare rosters. For a changed upgrade's worth, run extras.")]


def _row(
    pricing: Pricing, known: pd.DataFrame, moves: Moves, roster: RosterInfo, factor: float
) -> dict[str, object]:
    """One roster's row of a what-if. `factor` takes a price from the old scale to the new."""
    parts = roster.parts or {roster.id: 1}
    before = known.fair.get(roster.id, np.nan)
    was = 0 if np.isnan(before) else before
    floors = []
    least = 0.0
    floor_factor = 1 if moves.afresh else factor
    for part, count in parts.items():
        move = moves.by_roster.get(part)
        floor = move.floor if move else pricing.beyond.get(part)
        if floor:
            floors.append(floor)
            least += count * floor.price * floor_factor
    if floors:
        return {
            "roster": roster.id,
            "before": before,
            "after": np.nan,
            "delta": np.nan,
            "low": least - before,
            "high": np.nan,
            "points": roster.points or np.nan,
            "verdict": "beyond",
            "saving": np.nan,
            "note": "; ".join(map(beyond_words, floors)),
        }

    part_moves = [(n, moves.by_roster.get(part, NO_DIFFERENCE)) for part, n in parts.items()]
    price = sum(count * pricing.fair.get(part, 0) for part, count in parts.items())
    price = factor * max(price + sum(count * move.value for count, move in part_moves), 0)
    error = factor * float(np.linalg.norm([count * move.error for count, move in part_moves]))
    delta = price - was
    old_margin = np.nan_to_num((known.high - known.low).get(roster.id, 0)) / 2
    margin = np.hypot(Z * error, factor * old_margin)
    error = float(np.hypot(error, (factor - 1) * old_margin / Z))
    saving = part_moves[0][1].saving
    was_beyond = bool(parts.keys() & pricing.beyond.keys())

    notes = []
    if moves.held and parts.keys().isdisjoint(moves.by_roster):
        notes.append(_("held at its known price"))
    if was_beyond:
        notes.append(_("it was beyond measuring, so low and high are those of its new price"))
    elif np.isnan(before):
        notes.append(_("it is new, so low and high are those of its price"))
    if 0 < abs(delta) <= Z * error:
        notes.append(_(TOO_SMALL))
    if not np.isnan(before) and saving == 1:
        notes.append(_("moved too far to be paired"))
    return {
        "roster": roster.id,
        "before": before,
        "after": price,
        "delta": np.nan if was_beyond else delta,
        "low": max(delta - Z * error, -was),
        "high": delta + Z * error,
        "points": roster.points or np.nan,
        "verdict": verdict(roster, price - margin, price + margin),
        "saving": np.nan if roster.parts else saving,
        "note": "; ".join(notes),
    }
