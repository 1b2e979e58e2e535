"""A study's questions about battles: one matchup, one battle, or every pair."""

import math
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from analyzer.analysis.battles.army_rules import faults_of_army
from analyzer.analysis.battles.budgets import budget_at
from analyzer.analysis.battles.examples import example
from analyzer.analysis.battles.factions import every_faction, priced_rosters
from analyzer.analysis.battles.winrates import BASES, every_pair, matchup
from analyzer.analysis.intervals import Z
from analyzer.analysis.naming import known_roster
from analyzer.analysis.rosters import army_in_words, is_crowded, names_of, parse_army
from analyzer.analysis.settings import (
    BATTLES,
    BATTLES_LOOKING_AHEAD,
    Run,
    description,
    effort_named,
    for_sharing,
    pricing_battles,
    sample_size,
)
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.api.arguments import Army
from analyzer.api.context import Context
from analyzer.api.sides import Sides, sides_of
from analyzer.errors import InputError, unknown
from analyzer.language import _, current
from analyzer.report import checksums
from analyzer.report.text.player import player_words
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.files import user_path


def army_faults(context: Context, a: Army) -> list[str]:
    sides = sides_of(context.game, a, a)
    return list(faults_of_army(sides.game, sides.a))


def battle(context: Context, a: Army, b: Army, battles: int | None) -> Result:
    battles = _most_battles(context.run, battles, BATTLES)
    sides = sides_of(context.game, a, b)
    run = _playing(context, sides)
    result = matchup(sides.game, sides.a, sides.b, battles, run)
    return context.finished(result.with_notes(sides.notes), sides.game, run)


def _playing(context: Context, sides: Sides) -> Run:
    """The run of a matchup. A mistake in an army must not wait for a player's training."""
    for side in (sides.a, sides.b):
        parse_army(sides.game, side)
    return context.playing()


def battle_log(context: Context, a: Army, b: Army, number: int | None, pick: str | None) -> Result:
    sides = sides_of(context.game, a, b)
    game = sides.game
    played = _playing(context, sides)
    fought = example(game, sides.a, sides.b, played, number, pick)
    rows = []
    for frame in fought.replay.frames:
        rows += [(frame.title, line) for line in frame.lines or [_("Nothing happens.")]]
    rows.append((_("End"), fought.replay.ending))
    notes = [*sides.notes, *unplayed_words(game, rosters_in(game, (fought.a, fought.b)))]
    run = {"a": sides.a, "b": sides.b, "number": fought.number, "notes": notes}
    table = pd.DataFrame(rows, columns=["turn", "line"])
    return context.finished(Result(kinds.BATTLE_LOG, table, run), played=played)


def draw_battle(
    context: Context,
    a: Army,
    b: Army,
    path: str | Path,
    number: int | None,
    pick: str | None,
    force: bool,
) -> None:
    from analyzer.report.charts.battle_map import replay_picture  # matplotlib is slow to load

    sides = sides_of(context.game, a, b)
    game = sides.game
    out = user_path(path)
    checksums.check_output(out, checksums.PICTURES, force)
    run = _playing(context, sides)
    fought = example(game, sides.a, sides.b, run, number, pick)
    if current() == "en":  # the ids as they were typed read well enough
        armies = [sides.a, sides.b]
    else:
        armies = [army_in_words(side, names_of(game)) for side in (fought.a, fought.b)]
    which = _("Battle {number}, seed {seed}", number=fought.number, seed=run.seed)
    title = f"A: {armies[0]}   B: {armies[1]}   {which}"
    notes = unplayed_words(game, rosters_in(game, (fought.a, fought.b)))
    if run.player:
        notes.append(player_words(description(game, run)))
    picture = replay_picture(fought.replay, title, notes, out.suffix.lower()[1:])
    checksums.save_output(out, picture, force)


def replay(
    context: Context,
    a: Army,
    b: Army,
    path: str | Path,
    number: int | None,
    pick: str | None,
    force: bool,
) -> None:
    from analyzer.report.site.replay_page import replay_page

    sides = sides_of(context.game, a, b)
    game = sides.game
    out = user_path(path)
    checksums.check_output(out, checksums.PAGES, force)
    played = _playing(context, sides)
    fought = example(game, sides.a, sides.b, played, number, pick)
    run = for_sharing(game, description(game, played))
    checksums.save_output(out, replay_page(fought, game, run), force)


def winrates(
    context: Context,
    basis: str | None,
    only: str | Sequence[str],
    effort: str,
    battles: int | None,
) -> Result:
    game = context.game
    names = [only] if isinstance(only, str) else list(only)
    if not basis:
        basis = "faction" if is_crowded(game) and game.factions and not names else "roster"
    if basis not in BASES:
        raise InputError(unknown("basis", basis, BASES))
    if names and basis == "faction":
        raise InputError("--only names rosters, so it goes with --basis roster or points")
    rosters = [known_roster(game, name) for name in names]
    preset = effort_named(effort)
    usual = preset.battles_at_equal_points if basis == "points" else preset.battles
    battles = _most_battles(context.run, battles, usual)
    if basis == "faction":
        context.check_budget()
    run = context.playing()
    prices = {} if basis == "roster" else _prices_of_the_unpriced(context, effort)
    if basis != "faction":
        result = every_pair(game, basis, battles, run, prices, only=rosters).result
        return context.finished(result, played=run)
    result = every_faction(game, battles, run, prices).result
    budget = budget_at(game, priced_rosters(game, prices))
    return context.finished(result.with_run(budget=budget), played=run)


def _most_battles(run: Run, asked: int | None, usual: int) -> int:
    """Battles for a matchup: with a precision, as many as the closest matchup could need."""
    if run.precision:
        usual = math.ceil((Z / 2 / run.precision) ** 2)
    elif run.looks_ahead:
        usual = min(usual, BATTLES_LOOKING_AHEAD)
    return sample_size(asked, usual, "battles")


def _prices_of_the_unpriced(context: Context, effort: str) -> dict[str, float]:
    """The fair prices of the rated rosters that have no printed one."""
    unpriced = [r.id for r in context.game.rosters.values() if r.rated and r.points is None]
    if not unpriced:
        return {}
    size = pricing_battles(context.game, effort_named(effort), None, context.run)
    fair = context.pricing_by_side_a(size, context.playing()).table.set_index("roster").fair
    return dict(fair[unpriced].dropna())
