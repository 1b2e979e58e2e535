"""What changed between two versions of a ruleset, and what that did. Both play the same dice."""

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
from analyzer.analysis.rosters import MANY, columns, field_of, price_vector, rows_at_once
from analyzer.games.game import Game
from analyzer.language import _, figure
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.editor.describing import Differences
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers

_COLUMNS = ["roster", "change", "before", "after", "delta", "low", "high", "points", "verdict"]
_MATCHUP_COLUMNS = ["a", "b", "before", "after", "delta", "low", "high", "battles"]
_FEWEST_BATTLES, _MOST_BATTLES = 24, 400  # for a matchup, in each version
_LEAST_SHIFT, _NAMED = 0.05, 3
_OTHER_SIZE = 1.5


def roster_changes(old: Game, new: Game) -> dict[str, str]:
    """In words, for every roster of either. One whose own data is the same has none."""
    changes = dict.fromkeys(new.rosters, _("new")) | dict.fromkeys(old.rosters, _("removed"))
    for roster in old.rosters.keys() & new.rosters.keys():
        changes[roster] = "; ".join(all_changes(old, new, roster))
    return changes


def rule_changes(old: Game, new: Game) -> list[str]:
    differences = Differences(old.ruleset, new.ruleset, new.tuning.stat)
    settings = differences.of_settings(old.settings, new.settings)
    rules = differences.of_rules(new.scenario)
    return [*rules, *(_("the scenario: {what}", what=s) for s in settings)]


def budget_changes(old: Game, new: Game) -> Iterator[str]:
    """If the points were scaled and the budget was not, the armies are of another size."""
    printed = [
        (old.rosters[r].points, new.rosters[r].points) for r in old.rosters if r in new.rosters
    ]
    ratios = [before / after for before, after in printed if before and after]
    growth = float(np.median(ratios)) * new.budget / old.budget if ratios else 1
    if not 1 / _OTHER_SIZE < growth < _OTHER_SIZE:
        yield _(
            "The budget of {budget} buys {times} times as much as in the old version, so the "
            "armies are of another size. To compare like with like, scale it with the points.",
            budget=figure(new.budget, ",.10g"),
            times=figure(growth, ".2g"),
        )


def price_changes(pricing: Pricing, new: Game) -> Result:
    *_rough, moves = what_if(pricing, new, is_new_version=True)
    changes = roster_changes(pricing.game, new)
    table = pd.DataFrame({"roster": list(changes), "change": list(changes.values())})
    table = table.merge(moves.table, how="left", on="roster")
    table["before"] = table.roster.map(pricing.table.set_index("roster").fair)
    table = table[[*_COLUMNS, "note"]].fillna({"verdict": "not-rated", "note": ""})
    return Result(kinds.PRICE_CHANGES, table, moves.run)


def matchup_changes(pricing: Pricing, new: Game) -> Result:
    """Each changed roster against each other, at equal points by each version's own prices."""
    old, run = pricing.game, pricing.run
    prices = [
        {r: g.rosters[r].points or pricing.fair.get(r) for r in g.rosters} for g in (old, new)
    ]
    both = [r for r in new.rosters if all(each.get(r) for each in prices)]
    both = [
        r for r in both if all(g.rosters[r].rated and not g.rosters[r].parts for g in (old, new))
    ]
    moved = {*changed_rosters(old, new), *(r for r in both if prices[0][r] != prices[1][r])}
    rivals = [r for r in field_of(new) if r in both and not new.rosters[r].support]
    ours = [r for r in both if r in moved and not new.rosters[r].support][:MANY]
    pairs = [(a, b) for a in ours for b in rivals if a != b]
    once = [(a, b) for a, b in pairs if a < b or b not in ours or a not in rivals]
    if not once:
        return Result(kinds.MATCHUP_CHANGES, pd.DataFrame(columns=_MATCHUP_COLUMNS))
    battles = int(np.clip(pricing.size // 4 // len(once), _FEWEST_BATTLES, _MOST_BATTLES))
    seeds = fresh_seeds(generator_for(run.seed, "diff"), len(once) * battles)

    def scores(game: Game, points: dict[str, float | None]) -> Numbers:
        armies, rows = np.zeros((2, len(once), len(game.rosters)), np.int32), np.arange(len(once))
        copies = np.array([equal_points(game, a, b, points) for a, b in once])
        for side in (0, 1):
            armies[side, rows, columns(game, [pair[side] for pair in once])] = copies[:, side]
        vector, found = price_vector(game, {r: p for r, p in points.items() if p}), []
        for part in np.array_split(np.arange(len(seeds)), len(seeds) // rows_at_once(game) + 1):
            a, b = armies[:, part // battles]
            results = fight_once(game, (a, b), seeds[part], vector, run, "Fighting both versions")
            found.append(scores_of(results.tallies))
        return np.concatenate(found).reshape(len(once), battles)

    by_pair = dict(
        zip(once, np.stack((scores(old, prices[0]), scores(new, prices[1])), 1), strict=True)
    )
    rows = [
        (a, b, *_shift(by_pair[a, b] if (a, b) in by_pair else 1 - by_pair[b, a])) for a, b in pairs
    ]
    return Result(kinds.MATCHUP_CHANGES, pd.DataFrame(rows, columns=_MATCHUP_COLUMNS))


def _shift(scores: Numbers) -> tuple[float, ...]:
    """Two made-up battles, one gained and one lost, keep a shift that never varied unsure."""
    before, after = scores
    delta, padded = float((after - before).mean()), np.append(after - before, (-1, 1))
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
            **{
                "name": name,
                "count": len(rows),
                "shifts": _shifts(game, list(largest.itertuples())),
            },
            **{"better": int((clear.delta > 0).sum()), "worse": int((clear.delta < 0).sum())},
        )


def _shifts(game: Game, rows: Sequence[pd.Series]) -> str:
    return "; ".join(
        f"{game.rosters[row.b].name}, {figure(row.before, '.0%')} → {figure(row.after, '.0%')} "
        f"(±{100 * max(row.high - row.delta, row.delta - row.low):.0f})"
        for row in rows
    )
