"""What changed between two versions of a ruleset, and what that did. Both play the same dice."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from analyzer.analysis.advice.whatif import what_if
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.battles.winrates import equal_points
from analyzer.analysis.changes import all_changes
from analyzer.analysis.intervals import Z, bonferroni_z
from analyzer.analysis.pricing.newcomers import changed_rosters
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.rosters import (
    MANY,
    drawn_rosters,
    no_armies,
    price_vector,
    representative_rosters,
    roster_indices,
    rows_at_once,
)
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.language import _, figure
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.editor.describing import Differences
from analyzer.ruleset.model.names import with_rosters_renamed
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Counts, Numbers

_COLUMNS = ["roster", "change", "before", "after", "delta", "low", "high", "points", "verdict"]
_MATCHUP_COLUMNS = ["a", "b", "before", "after", "delta", "low", "high", "battles"]
_FEWEST_BATTLES, _MOST_BATTLES = 24, 400  # for a matchup, in each version
_LEAST_SHIFT, _NAMED = 0.05, 3
_OTHER_SIZE = 1.5


def with_old_ids(old: Game, new: Game) -> Game:
    """The new version, in which each roster that a list builder has renamed has its old id."""

    def by_builder_id(game: Game) -> dict[str, str]:
        rosters = game.source.tree.entries_of("rosters")
        keys = {id: node.get("builder_id") for id, node in rosters.items()}
        counts = Counter(keys.values())  # a copy of a roster has the same
        return {str(key): id for id, key in keys.items() if key and counts[key] == 1}

    was, now = by_builder_id(old), by_builder_id(new)
    ids = {now[key]: was[key] for key in now.keys() & was.keys() if was[key] not in new.rosters}
    if not ids:
        return new
    source = new.source.holding(with_rosters_renamed(new.source.tree, ids))
    return new.loader.load(source, new.scenario, new.changes)


def roster_changes(old: Game, new: Game) -> dict[str, str]:
    """The changes to every roster of either version, in words; "" if its data is the same."""
    changes = dict.fromkeys(new.rosters, _("new")) | dict.fromkeys(old.rosters, _("removed"))
    for roster in old.rosters.keys() & new.rosters.keys():
        changes[roster] = "; ".join(all_changes(old, new, roster))
    return changes


def rule_changes(old: Game, new: Game) -> list[str]:
    """The changes to the rules and to the scenario, in words."""
    differences = Differences(old.ruleset, new.ruleset, new.tuning.stat)
    settings = differences.of_settings(old.settings, new.settings)
    rules = differences.of_rules(new.scenario)
    return [*rules, *(_("the scenario: {what}", what=s) for s in settings)]


def budget_changes(old: Game, new: Game) -> Iterator[str]:
    """A warning, if the points were scaled and the budget was not."""
    printed = [
        (old.rosters[r].points, new.rosters[r].points) for r in old.rosters if r in new.rosters
    ]
    ratios = [before / after for before, after in printed if before and after]
    if not ratios:
        return
    growth = float(np.median(ratios)) * new.budget / old.budget
    if not 1 / _OTHER_SIZE < growth < _OTHER_SIZE:
        yield _(
            "The budget of {budget} buys {times} times as much as in the old version, so the "
            "armies are of another size. To compare like with like, scale it with the points.",
            budget=figure(new.budget, ",.10g"),
            times=figure(growth, ".2g"),
        )


def price_changes(pricing: Pricing, new: Game) -> Result:
    """Each roster's changes, and its fair price in both versions."""
    *_rough, moves = what_if(pricing, new, is_new_version=True)
    changes = roster_changes(pricing.game, new)
    table = pd.DataFrame({"roster": list(changes), "change": list(changes.values())})
    table = table.merge(moves.table, how="left", on="roster")
    table["before"] = table.roster.map(pricing.table.set_index("roster").fair)
    table = table[[*_COLUMNS, "note"]].fillna({"verdict": "not-rated", "note": ""})
    return Result(kinds.PRICE_CHANGES, table, moves.run)


def matchup_changes(pricing: Pricing, new: Game) -> Result:
    """Each changed roster against each other, at equal points by each version's own prices."""
    old = pricing.game
    old_prices = {r.id: r.points or pricing.fair.get(r.id) for r in old.rosters.values()}
    new_prices = {r.id: r.points or pricing.fair.get(r.id) for r in new.rosters.values()}
    drawn_in_old = set(drawn_rosters(old))
    both = [r for r in drawn_rosters(new) if r in drawn_in_old and old_prices[r] and new_prices[r]]
    moved = {*changed_rosters(old, new), *(r for r in both if old_prices[r] != new_prices[r])}
    rivals = [r for r in representative_rosters(new) if r in both and not new.rosters[r].support]
    ours = [r for r in both if r in moved and not new.rosters[r].support][:MANY]
    pairs = [(a, b) for a in ours for b in rivals if a != b]
    # A pair that is listed both ways round is fought only one way.
    once = [(a, b) for a, b in pairs if a < b or b not in ours or a not in rivals]
    if not once:
        return Result(kinds.MATCHUP_CHANGES, pd.DataFrame(columns=_MATCHUP_COLUMNS))
    battles = int(np.clip(pricing.size // 4 // len(once), _FEWEST_BATTLES, _MOST_BATTLES))
    seeds = fresh_seeds(generator_for(pricing.run.seed, "diff"), len(once) * battles)
    before = _scores(old, old_prices, once, seeds, pricing.run)
    after = _scores(new, new_prices, once, seeds, pricing.run)
    by_pair = dict(zip(once, np.stack((before, after), 1), strict=True))
    rows = []
    for a, b in pairs:
        scores = by_pair[a, b] if (a, b) in by_pair else 1 - by_pair[b, a]
        rows.append((a, b, *_shift(scores)))
    return Result(kinds.MATCHUP_CHANGES, pd.DataFrame(rows, columns=_MATCHUP_COLUMNS))


def _scores(
    game: Game,
    points: dict[str, float | None],
    pairs: Sequence[tuple[str, str]],
    seeds: Counts,
    run: Run,
) -> Numbers:
    """A row of battle scores for each pair at equal points. The pairs share out the seeds."""
    battles = len(seeds) // len(pairs)
    armies = no_armies(game, 2, len(pairs))
    rows = np.arange(len(pairs))
    copies = np.array([equal_points(game, a, b, points) for a, b in pairs])
    for side in (0, 1):
        armies[side, rows, roster_indices(game, [pair[side] for pair in pairs])] = copies[:, side]
    prices = price_vector(game, {roster: price for roster, price in points.items() if price})
    batches = []
    for part in np.array_split(np.arange(len(seeds)), len(seeds) // rows_at_once(game) + 1):
        a, b = armies[:, part // battles]
        results = fight_once(game, (a, b), seeds[part], prices, run, "Fighting both versions")
        batches.append(scores_of(results.tallies))
    return np.concatenate(batches).reshape(len(pairs), battles)


def _shift(scores: Numbers) -> tuple[float, ...]:
    """The figures of `_MATCHUP_COLUMNS`, from a row of scores before and a row after."""
    before, after = scores
    delta = float((after - before).mean())
    # Two made-up battles, one gained and one lost, keep a shift that never varied unsure.
    padded = np.append(after - before, (-1, 1))
    margin = Z * float(padded.std()) / len(padded) ** 0.5
    low, high = max(delta - margin, -1), min(delta + margin, 1)
    return before.mean(), after.mean(), delta, low, high, len(before)


def matchup_words(game: Game, matchups: Result) -> Iterator[str]:
    """For each changed roster, the few matchups that clearly moved most."""
    for roster, rows in matchups.table.groupby("a", sort=False):
        error = np.maximum(rows.high - rows.delta, rows.delta - rows.low) / Z
        clear = rows[rows.delta.abs() > np.maximum(bonferroni_z(len(rows)) * error, _LEAST_SHIFT)]
        name = game.rosters[roster].name
        if clear.empty:
            yield _("{name}: no matchup at equal points clearly moved.", name=name)
            continue
        largest = clear.loc[clear.delta.abs().nlargest(_NAMED).index]
        yield _(
            "{name}, at equal points: clearly better in {better} of {count} matchups, and worse "
            "in {worse}. Most of all against {shifts}.",
            name=name,
            count=len(rows),
            shifts=_shifts(game, list(largest.itertuples())),
            better=int((clear.delta > 0).sum()),
            worse=int((clear.delta < 0).sum()),
        )


def _shifts(game: Game, rows: Sequence[pd.Series]) -> str:
    return "; ".join(
        f"{game.rosters[row.b].name}, {figure(row.before, '.0%')} → {figure(row.after, '.0%')} "
        f"(±{100 * max(row.high - row.delta, row.delta - row.low):.0f})"
        for row in rows
    )
