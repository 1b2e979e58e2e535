"""Which charts a report has, with the words that go under each."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from analyzer.analysis.findings import Findings
from analyzer.analysis.rosters import compared, is_crowded
from analyzer.analysis.unplayed import unplayed_words
from analyzer.games.game import Game
from analyzer.language import _, mark_for_translation, ngettext, term
from analyzer.report.charts import advice as advice_charts
from analyzer.report.charts import prices as charts
from analyzer.report.charts.rules import exhibit_chart
from analyzer.report.text.keys import setting_words
from analyzer.report.text.tables import figure_text

_MARK = "† "
_AT_EACH_END = 25  # of a price list that is too long to draw

# A basis, whether it is of named armies, a title and a caption.
_WINRATES = {
    "winrates-by-army": (
        "roster",
        True,
        mark_for_translation("Who beats whom, among the named armies"),
        mark_for_translation("Each army as it is listed."),
    ),
    "winrates-by-points": (
        "points",
        False,
        mark_for_translation("Who beats whom, at equal points"),
        mark_for_translation(
            "Each army is copies of one roster, as many as match the other's cost near the "
            "budget, at printed prices where there are any. Limits on copies do not apply."
        ),
    ),
    "winrates-by-roster": (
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


def names_of(game: Game) -> dict[str, str]:
    """Each roster's name, with its id where another has the same, and a mark if it lacks a rule."""
    uses = Counter(str(roster.name) for roster in game.rosters.values())
    return {
        r.id: _MARK * bool(r.unplayed) + str(r.name) + f" ({r.id})" * (uses[str(r.name)] > 1)
        for r in game.rosters.values()
    }


def faction_names(game: Game) -> dict[str, str]:
    return {id: str(name) for id, name in game.factions.items()}


def extremes(game: Game, table: pd.DataFrame, by: pd.Series) -> pd.DataFrame:
    """Of very many rosters, a chart has room for the two ends."""
    if not is_crowded(game):
        return table
    order = by.dropna().sort_values().index
    return table.loc[order[:_AT_EACH_END].union(order[-_AT_EACH_END:])]


def with_footnotes(figure: Figure, game: Game) -> Figure:
    """Under a chart that names a marked roster, what the mark stands for."""
    axes, names = figure.axes[0], names_of(game)
    labels = [label.get_text() for label in (*axes.get_yticklabels(), *axes.get_xticklabels())]
    shown = [r for r, name in names.items() if any(t.startswith(name[:25]) for t in labels)]
    if notes := unplayed_words(game, shown):
        footnote = textwrap.fill(_MARK + "; ".join(notes), 100, max_lines=4, placeholder="…")
        axes.set_xlabel(f"{axes.get_xlabel()}\n{footnote}")
    return figure


def gallery(findings: Findings) -> Iterator[Chart]:
    game = findings.game
    names = {
        r: name + (" " + _("(support)")) * game.rosters[r].support
        for r, name in names_of(game).items()
    }
    setting = setting_words(findings.run)
    yield from _prices(findings, names, setting)
    yield from _winrates(findings, names, setting)
    yield from _further(findings, names, setting)
    if len(findings.damage["defence"]):
        yield from _damage(findings, names)
    for exhibit in game.exhibits:
        draw = partial(exhibit_chart, exhibit, findings.exhibits[exhibit.id])
        yield Chart(exhibit.id, "rules", exhibit.caption, draw)


def _prices(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    """Named armies are on another scale than what they are made of, so each kind has its charts."""
    rosters, prices = findings.game.rosters.values(), findings.prices.dropna(subset="low")
    for suffix, kind in (("", False), ("-armies", True)):
        ids = [roster.id for roster in rosters if bool(roster.parts) == kind]
        if prices.roster.isin(ids).any():
            caption = (
                _("A named army's fair price is the sum of its parts'.")
                if kind
                else _(
                    "The most underpriced roster is at the top. A verdict needs the whole "
                    "interval to lie outside the grey band, or inside it."
                )
                if prices.points.notna().any()
                else _("No roster has a printed price, so only their ratios mean anything.")
            )
            table = prices[prices.roster.isin(ids)]
            table = extremes(findings.game, table, table.fair / table.points.fillna(1))
            if is_crowded(findings.game):
                caption += _(" Only the two ends of the list are drawn.")
            draw = partial(charts.price_chart, table, names, setting)
            yield Chart(f"prices{suffix}", "prices", caption, draw)


def winrate_tables(findings: Findings) -> dict[str, pd.DataFrame]:
    """By the name of its chart. Named armies meet only one another there."""
    armies = [roster.id for roster in findings.game.rosters.values() if roster.parts]
    found = {}
    for name, (basis, named, *_words) in _WINRATES.items():
        if (table := findings.winrates.get(basis)) is not None:
            found[name] = table[(table.a.isin(armies) == named) & (table.b.isin(armies) == named)]
    return {name: table for name, table in found.items() if len(table)}


def _winrates(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    if (table := findings.factions) is not None:
        battles = ngettext("{n:,} battle a pair", "{n:,} battles a pair", table.battles.max())
        title, factions = _("Faction against faction"), faction_names(findings.game)
        draw = partial(charts.winrate_chart, table, factions, title, f"{battles}, {setting}")
        caption = _("Each battle has two new random armies, at printed prices where there are any.")
        yield Chart("factions", "winrates", caption, draw)
    for name, table in winrate_tables(findings).items():
        title, caption = map(_, _WINRATES[name][2:])
        if charts.unequal(table).any():
            caption += _(" A blank is a pair whose costs cannot be matched within the limits.")
        battles = ngettext("{n:,} battle a pair", "{n:,} battles a pair", table.battles.max())
        if table.battles.nunique() > 1:
            battles = ngettext(
                "up to {n:,} battle a pair", "up to {n:,} battles a pair", table.battles.max()
            )
        draw = partial(charts.winrate_chart, table, names, title, f"{battles}, {setting}")
        yield Chart(name, "winrates", caption, draw)


def _further(findings: Findings, names: dict[str, str], setting: str) -> Iterator[Chart]:
    tables, probes = findings.further.tables, findings.probes
    if probes is not None:
        extras = tables["extras"].assign(assumed=[bool(probe.caveat) for probe in probes.probes])
        listed = extras[[probe.cell is None for probe in probes.probes]]
        if listed.worth.notna().any():
            draw = partial(advice_charts.extras_chart, listed.dropna(subset="worth"), setting)
            yield Chart("extras", "extras", probes.caption, draw)
        if len(listed) < len(extras):
            draw = partial(advice_charts.profiles_chart, extras, probes.probes, setting)
            yield Chart(
                "profiles", "extras", _("Each is priced among the ruleset's own rosters."), draw
            )
    if len(tables.get("audit", ())):
        caption = _(
            "A fair list puts the left side near 50%. The right side also shows which "
            "rosters gain or lose by being massed."
        )
        charted = findings.shown if findings.is_handout else compared(findings.game)
        audit = tables["audit"][tables["audit"].roster.isin(charted)]
        yield Chart(
            "audit", "audit", caption, partial(advice_charts.audit_chart, audit, names, setting)
        )
    if len(tables.get("conditions", ())) and not is_crowded(findings.game):
        caption = _("Each mark is a new pricing, with fewer battles than the main one.")
        draw = partial(
            advice_charts.conditions_chart, tables["robustness"], tables["conditions"], names
        )
        yield Chart("robustness", "robustness", caption, draw)
    if len(tables.get("formula", ())):
        caption = _("A point on the line is a roster that the formula gets right.")
        yield Chart(
            "formula", "formula", caption, partial(advice_charts.formula_chart, tables["formula"])
        )


def _damage(findings: Findings, names: dict[str, str]) -> Iterator[Chart]:
    game, damage, words = findings.game, findings.damage, findings.game.damage.words
    unit, defence = _(words.unit), _(words.defence)
    armies = [roster.id for roster in game.rosters.values() if roster.parts]

    def chart(table: pd.DataFrame, column: str, value: str, title: str, axis: str) -> Figure:
        # A named army would swamp the colours, and count its parts twice as targets.
        table = table[~table.filter(["attacker", "target"]).isin(armies).any(axis=1)]
        table = table[
            table.attacker.isin(findings.shown if findings.is_handout else compared(game))
        ]
        grid = table.pivot_table(value, "attacker", column, "mean", sort=False)
        grid = grid.loc[grid.sum(axis=1).sort_values(ascending=False).index]
        margin = ((table.high - table.low) / 2).max()
        if value != "mean":
            spread = (table.effective_high - table.effective_low) / 2
            margin = (spread * table[value] / table.effective).fillna(0).max()
        if column == "target":
            grid = grid[grid.mean().sort_values(ascending=False).index].rename(columns=names)
        elif column == "distance":
            grid = grid.sort_index(axis=1).rename(columns=figure_text)
        else:
            grid = grid.rename(columns=partial(term, "armour"))
        return charts.damage_chart(grid.rename(index=names), margin, title, axis)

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
