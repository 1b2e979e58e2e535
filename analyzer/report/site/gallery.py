"""Which charts a report has, with the words that go under each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.findings import Findings
from analyzer.analysis.rosters import compared, faction_names, is_crowded, names_of
from analyzer.language import _, mark_for_translation, ngettext, term
from analyzer.report.charts.advice import (
    audit_chart,
    conditions_chart,
    extras_chart,
    formula_chart,
    profiles_chart,
)
from analyzer.report.charts.grids import damage_chart, unequal, winrate_chart
from analyzer.report.charts.prices import extremes, price_chart
from analyzer.report.charts.rules import exhibit_chart
from analyzer.report.text.keys import setting_words
from analyzer.results.figures import general


@dataclass(frozen=True)
class _WinrateGrid:
    basis: str
    is_of_named_armies: bool
    title: str
    caption: str


_WINRATES = {
    "winrates-by-army": _WinrateGrid(
        "roster",
        True,
        mark_for_translation("Who beats whom, among the named armies"),
        mark_for_translation("Each army as it is listed."),
    ),
    "winrates-by-points": _WinrateGrid(
        "points",
        False,
        mark_for_translation("Who beats whom, at equal points"),
        mark_for_translation(
            "Each army is copies of one roster, as many as match the other's cost near the "
            "budget, at printed prices where there are any. Limits on copies do not apply."
        ),
    ),
    "winrates-by-roster": _WinrateGrid(
        "roster",
        False,
        mark_for_translation("Who beats whom, one roster a side"),
        mark_for_translation("Raw strength, whatever the price."),
    ),
}


@dataclass(frozen=True)
class Chart:
    name: str  # of its files
    section: str
    caption: str
    draw: Callable[[], Figure]


def gallery(findings: Findings) -> Iterator[Chart]:
    """Each chart of a game's report, in order. None is drawn until its `draw` is called."""
    game = findings.game
    names = dict(names_of(game))
    for roster in game.rosters:
        if game.rosters[roster].support:
            names[roster] += " " + _("(support)")
    setting = setting_words(findings.run)
    yield from _prices(findings, names, setting)
    yield from _winrates(findings, names, setting)
    yield from _extra_checks(findings, names, setting)
    if len(findings.damage["defence"].table):
        yield from _damage(findings, names)
    for exhibit in game.exhibits:
        draw = partial(exhibit_chart, exhibit, findings.exhibits[exhibit.id])
        yield Chart(exhibit.id, "rules", exhibit.caption, draw)


def _prices(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    """The price charts. Named armies have their own, as they cost far more than their parts."""
    game = findings.game
    prices = findings.prices.dropna(subset="low")
    for name, of_armies in (("prices", False), ("prices-armies", True)):
        ids = [roster.id for roster in game.rosters.values() if bool(roster.parts) == of_armies]
        table = prices[prices.roster.isin(ids)]
        if table.empty:
            continue
        table = extremes(game, table, table.fair / table.points.fillna(1))
        caption = _price_caption(of_armies, prices.points.notna().any())
        if is_crowded(game):
            caption += " " + _("Only the two ends of the list are drawn.")
        yield Chart(name, "prices", caption, partial(price_chart, table, names, setting))


def _price_caption(of_armies: bool, has_printed_prices: bool) -> str:
    if of_armies:
        return _("A named army's fair price is the sum of its parts'.")
    if has_printed_prices:
        return _(
            "The most underpriced roster is at the top. A verdict needs the whole "
            "interval to lie outside the grey band, or inside it."
        )
    return _("No roster has a printed price, so only their ratios mean anything.")


def _named_armies(findings: Findings) -> list[str]:
    return [roster.id for roster in findings.game.rosters.values() if roster.parts]


def _charted_rosters(findings: Findings) -> list[str]:
    if findings.is_handout:
        return findings.shown
    return list(compared(findings.game))


def winrate_tables(findings: Findings) -> dict[str, pd.DataFrame]:
    """The table behind each grid of win rates, by its name. Named armies meet only each other."""
    armies = _named_armies(findings)
    tables = {}
    for name, grid in _WINRATES.items():
        if grid.basis not in findings.winrates:
            continue
        table = findings.winrates[grid.basis].table
        a_belongs = table.a.isin(armies) == grid.is_of_named_armies
        b_belongs = table.b.isin(armies) == grid.is_of_named_armies
        pairs = table[a_belongs & b_belongs]
        if len(pairs):
            tables[name] = pairs
    return tables


def _winrates(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    if findings.factions:
        table = findings.factions.table
        battles = ngettext("{n:,} battle a pair", "{n:,} battles a pair", table.battles.max())
        title = _("Faction against faction")
        factions = faction_names(findings.game)
        draw = partial(winrate_chart, table, factions, title, f"{battles}, {setting}")
        caption = _("Each battle has two new random armies, at printed prices where there are any.")
        yield Chart("factions", "winrates", caption, draw)
    for name, table in winrate_tables(findings).items():
        title = _(_WINRATES[name].title)
        caption = _(_WINRATES[name].caption)
        if unequal(table).any():
            caption += " " + _("A blank is a pair whose costs cannot be matched within the limits.")
        battles = ngettext("{n:,} battle a pair", "{n:,} battles a pair", table.battles.max())
        if table.battles.nunique() > 1:
            battles = ngettext(
                "up to {n:,} battle a pair", "up to {n:,} battles a pair", table.battles.max()
            )
        draw = partial(winrate_chart, table, names, title, f"{battles}, {setting}")
        yield Chart(name, "winrates", caption, draw)


def _extra_checks(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    tables = findings.checks.tables
    probes = findings.probes
    if probes is not None:
        extras = tables["extras"].assign(assumed=[bool(probe.caveat) for probe in probes.probes])
        listed = extras[[probe.cell is None for probe in probes.probes]]
        if listed.worth.notna().any():
            draw = partial(extras_chart, listed.dropna(subset="worth"), setting)
            yield Chart("extras", "extras", probes.caption, draw)
        if len(listed) < len(extras):
            draw = partial(profiles_chart, extras, probes.probes, setting)
            yield Chart(
                "profiles", "extras", _("Each is priced among the ruleset's own rosters."), draw
            )
    if len(tables.get("audit", ())):
        caption = _(
            "A fair list puts the left side near 50%. The right side also shows which "
            "rosters gain or lose by being massed."
        )
        audit = tables["audit"][tables["audit"].roster.isin(_charted_rosters(findings))]
        yield Chart("audit", "audit", caption, partial(audit_chart, audit, names, setting))
    if len(tables.get("conditions", ())) and not is_crowded(findings.game):
        caption = _("Each mark is a new pricing, with fewer battles than the main one.")
        draw = partial(conditions_chart, tables["robustness"], tables["conditions"], names)
        yield Chart("robustness", "robustness", caption, draw)
    if len(tables.get("formula", ())):
        caption = _("A point on the line is a roster that the formula gets right.")
        yield Chart("formula", "formula", caption, partial(formula_chart, tables["formula"]))


def _damage(findings: Findings, names: dict[str, str]) -> Iterator[Chart]:
    game = findings.game
    words = game.damage.words
    damage = {name: result.table for name, result in findings.damage.items()}
    unit = _(words.unit)
    defence = _(words.defence)
    armies = _named_armies(findings)

    def chart(table: pd.DataFrame, column: str, value: str, title: str, axis: str) -> Figure:
        # A named army would swamp the colours, and count its parts twice as targets.
        """Draw a grid of `value`, with a row for each attacker and a column for each `column`."""
        table = table[~table.filter(["attacker", "target"]).isin(armies).any(axis=1)]
        table = table[table.attacker.isin(_charted_rosters(findings))]
        grid = table.pivot_table(value, "attacker", column, "mean", sort=False)
        grid = grid.loc[grid.sum(axis=1).sort_values(ascending=False).index]
        margin = ((table.high - table.low) / 2).max()
        if value != "mean":
            spread = (table.effective_high - table.effective_low) / 2
            margin = (spread * table[value] / table.effective).fillna(0).max()
        if column == "target":
            grid = grid[grid.mean().sort_values(ascending=False).index].rename(columns=names)
        elif column == "distance":
            grid = grid.sort_index(axis=1).rename(columns=general)
        else:
            grid = grid.rename(columns=partial(term, "armour"))
        return damage_chart(grid.rename(index=names), margin, title, axis)

    yield Chart(
        "damage-by-defence",
        "damage",
        _(words.caption),
        partial(
            chart,
            damage["defence"],
            "defence",
            "mean",
            _("{unit}, against {defence}", unit=unit, defence=defence),
            _("the target's {defence}", defence=defence),
        ),
    )
    yield Chart(
        "damage-by-range",
        "damage",
        _(
            "The same, with only the weapons that reach, averaged over every kind of model "
            "as the target. 0 is contact, and a blank is out of reach."
        ),
        partial(
            chart,
            damage["range"],
            "distance",
            "mean",
            _("{unit}, against range", unit=unit),
            _("distance, {unit}", unit=_(game.length_unit)),
        ),
    )
    standing = damage["roster"][damage["roster"]["mode"] == damage["defence"]["mode"].iloc[0]]
    standing = standing.dropna(subset="per_100_points")
    if len(standing):
        yield Chart(
            "damage-per-100-points",
            "damage",
            _(
                "What 100 printed points of the row really take from the column in a turn, with "
                "overkill left out and the abilities of both counted, averaged over the column's "
                "kinds of model."
            ),
            partial(
                chart,
                standing,
                "target",
                "effective_per_100_points",
                _("{unit}, for 100 points", unit=unit),
                _("the target, softest first"),
            ),
        )
