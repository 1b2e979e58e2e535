"""Which charts a report has, with the words that go under each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.findings import Findings
from analyzer.report import charts
from analyzer.report.rule_charts import exhibit_chart


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    section: str
    caption: str
    draw: Callable[[], Figure]


def gallery(findings: Findings) -> Iterator[Chart]:
    game, run = findings.game, findings.run
    names = {r.id: f"{r.name}{' (support)' * r.support}" for r in game.rosters.values()}
    setting = f"scenario {run['scenario']}, {run['tactics']} play, seed {run['seed']}"
    yield Chart(
        "prices",
        "prices",
        "The most underpriced roster is at the top. A verdict needs the whole interval to lie "
        "outside the grey band, or inside it.",
        partial(charts.price_chart, findings.pricing.table, names, setting),
    )
    for basis, title, caption in (
        (
            "points",
            "Who beats whom, at equal printed points",
            "Each army is copies of one roster, as many as match the other's cost near the "
            "budget. Limits on copies do not apply, so heroes appear several times.",
        ),
        (
            "roster",
            "Who beats whom, one roster a side",
            "Raw strength, whatever the price. A support roster can do nothing by itself.",
        ),
    ):
        table = findings.winrates[basis]
        subtitle = f"{table.battles.iloc[0]:,} battles a pair, {setting}"
        draw = partial(charts.winrate_chart, table, names, title, subtitle)
        yield Chart(f"winrates-by-{basis}", "winrates", caption, draw)
    if len(findings.damage["defence"]):
        yield from _damage(findings, names)
    for exhibit in game.exhibits:
        draw = partial(exhibit_chart, exhibit, findings.exhibits[exhibit.id])
        yield Chart(exhibit.id, "rules", exhibit.caption, draw)


def _damage(findings: Findings, names: dict[str, str]) -> Iterator[Chart]:
    game, damage = findings.game, findings.damage

    def chart(table: pd.DataFrame, column: str, value: str, title: str, axis: str) -> Figure:
        grid = table.pivot_table(value, "attacker", column, "mean", sort=False)
        grid = grid.loc[grid.sum(axis=1).sort_values(ascending=False).index]
        margin = ((table.high - table.low) / 2 * (table[value] / table["mean"]).fillna(1)).max()
        if column == "target":
            grid = grid[grid.mean().sort_values(ascending=False).index].rename(columns=names)
        elif column == "distance":
            grid = grid.sort_index(axis=1)
        return charts.damage_chart(grid.rename(index=names), margin, title, axis)

    yield Chart(
        "damage-by-defence",
        "damage",
        "Every model stands and uses its best weapon that never runs out, on one target with "
        "that much of each defence. Areas count for one victim.",
        partial(
            chart,
            damage["defence"],
            "defence",
            "mean",
            "Damage a turn, against defence",
            "the target's defence",
        ),
    )
    yield Chart(
        "damage-by-range",
        "damage",
        "The same, with only the weapons that reach, averaged over every kind of model as the "
        "target. 0 is contact, and a blank is out of reach.",
        partial(
            chart,
            damage["range"],
            "distance",
            "mean",
            "Damage a turn, against range",
            f"distance, {game.length_unit}",
        ),
    )
    standing = damage["roster"][damage["roster"]["mode"] == damage["defence"]["mode"].iloc[0]]
    standing = standing.dropna(subset="per_100_points")
    if len(standing):
        yield Chart(
            "damage-per-100-points",
            "damage",
            "What 100 printed points of the row deal in a turn to a model of the column, with "
            "the abilities of both, averaged over the column's kinds of model.",
            partial(
                chart,
                standing,
                "target",
                "per_100_points",
                "Damage a turn for 100 points",
                "the target, softest first",
            ),
        )
