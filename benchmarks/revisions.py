"""Do our prices foresee a publisher's? `python benchmarks/revisions.py FILE… --changes CSV`.

Each FILE is a ruleset as it stood before a revision. CHANGES has the columns `file`, `roster`,
`points` and `points_after`. The score is the AUC: the chance that a roster whose price was then
raised has a higher fair ÷ printed than one that was cut. Changes cluster by faction, so intervals
come from resampling factions.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import rankdata

import analyzer

RESAMPLES = 2000


def auc(table: pd.DataFrame) -> float:
    changed = table.dropna(subset="points_after")
    raised = (changed.points_after > changed.points).to_numpy()
    if raised.all() or not raised.any():
        return np.nan
    ranks = rankdata(changed.fair / changed.points)
    return float((ranks[raised].mean() - (raised.sum() + 1) / 2) / (~raised).sum())


def correlation(table: pd.DataFrame) -> float:
    return float(np.corrcoef(np.log(table.fair), np.log(table.points))[0, 1])


def median_gap(table: pd.DataFrame) -> float:
    return float((table.fair / table.points - 1).abs().median())


def with_interval(figure: Callable[[pd.DataFrame], float], table: pd.DataFrame) -> str:
    factions = list(table.groupby("faction").indices.values())
    picks = np.random.default_rng(1).integers(len(factions), size=(RESAMPLES, len(factions)))
    again = [figure(table.iloc[np.concatenate([factions[n] for n in row])]) for row in picks]
    low, high = np.nanquantile(again, (0.025, 0.975))
    return f"{figure(table):.3f} ({low:.2f} to {high:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--changes", type=Path)
    parser.add_argument("--effort", default="quick")
    parser.add_argument("--tactics")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder for each file's prices")
    given = parser.parse_args()
    columns = ["file", "roster", "points_after"]
    changes = (
        pd.read_csv(given.changes)[columns] if given.changes else pd.DataFrame(columns=columns)
    )
    for file in given.files:
        start = time.process_time()
        study = analyzer.load(file, seed=given.seed, tactics=given.tactics)
        prices = study.prices(effort=given.effort).dropna(subset="fair")
        seconds = time.process_time() - start
        table = prices.merge(study.rosters()[["roster", "faction"]])
        table = table.merge(changes[changes.file == file.name], how="left")
        print(f"{file.name}: {len(table):,} rosters priced in {seconds:.0f} s of CPU")
        print(
            f"  tactics: {prices.attrs['run']['tactics']} {prices.attrs['run'].get('player', '')}"
        )
        print(f"  correlation of the logs: {with_interval(correlation, table)}")
        print(f"  median gap: {with_interval(median_gap, table)}")
        if count := table.points_after.notna().sum():
            print(f"  AUC, on {count} changes: {with_interval(auc, table)}")
        if given.out:
            table.to_csv(given.out / file.name, index=False)


if __name__ == "__main__":
    main()
