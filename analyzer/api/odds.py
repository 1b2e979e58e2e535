"""A study's questions about rosters, dice and damage."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyzer.analysis.odds.attack import attack_odds
from analyzer.analysis.odds.damage import LEVELS, DamageTables, damage_summary
from analyzer.analysis.odds.rules import heat_map, list_rules, rule_odds
from analyzer.analysis.odds.unit_by_unit import unit_by_unit
from analyzer.analysis.rosters import list_rosters, names_of, representative_rosters
from analyzer.analysis.settings import trials_for
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.api import arguments
from analyzer.api.arguments import Army, Words
from analyzer.api.context import Context
from analyzer.api.sides import sides_of
from analyzer.errors import InputError, unknown
from analyzer.language import _
from analyzer.report import checksums
from analyzer.results.result import Result
from analyzer.ruleset.files import user_path


def rosters(context: Context) -> Result:
    return context.finished(list_rosters(context.game))


def rules(context: Context) -> Result:
    return context.finished(list_rules(context.game))


def rule(context: Context, name: str, trials: int | None, parameters: Mapping[str, Any]) -> Result:
    trials = trials_for(context.game, trials)
    result = rule_odds(context.game, name, _plain(parameters), trials, context.run)
    return context.finished(result)


def draw_rule(
    context: Context,
    name: str,
    path: str | Path,
    trials: int | None,
    force: bool,
    parameters: Mapping[str, Any],
) -> Result:
    from analyzer.report.charts.rules import heat_map_picture  # matplotlib is slow to load

    game = context.game
    out = user_path(path)
    trials = trials_for(game, trials)
    checksums.check_output(out, checksums.PICTURES, force)
    parameters = _plain(parameters)
    result = heat_map(game, name, parameters, trials, context.run)
    pairs = " ".join(f"{key}={value}" for key, value in parameters.items())
    title = game.source.files.without_folders(f"{game.name}: {name} {pairs}")
    checksums.save_output(out, heat_map_picture(title, result, out.suffix.lower()[1:]), force)
    return context.finished(replace(result, attached={}))


def damage(
    context: Context,
    attacker: Words | None,
    target: Words | None,
    by: str,
    summary: bool,
    distance: float | None,
    trials: int | None,
) -> Result:
    game = context.game
    trials = trials_for(game, trials, in_table=True)
    if by not in LEVELS:
        raise InputError(unknown("level", by, LEVELS))
    distance = _checked_distance(distance)
    attackers = context.roster_ids(attacker) or list(game.rosters)
    defenders = context.roster_ids(target)
    if not defenders:
        defenders = representative_rosters(game) if summary else list(game.rosters)
    tables = DamageTables(game, game.damage.targets(defenders), trials, context.run)
    attacks = game.damage.attacks(distance, attackers)
    if not summary:
        return context.finished(tables.result(by, attacks).with_run(distance=distance))
    turns = tables.result("roster", [attack for attack in attacks if attack.mode == "stand"])
    note = _(
        "{unit}: each roster stands and uses its best weapons that never run out, on the "
        "average target. Its best target really loses the most, and its worst is dealt the "
        "least.",
        unit=_(game.damage.words.unit),
    )
    result = damage_summary(game, turns, attackers)
    return context.finished(result.with_run(distance=distance).with_notes([note]))


def attack(
    context: Context, a: Army, b: Army, by: str, distance: float | None, trials: int | None
) -> Result:
    arguments.check_choice(by, "army", "unit")
    trials = trials_for(context.game, trials, in_table=by == "unit")
    distance = _checked_distance(distance)
    sides = sides_of(context.game, a, b)
    question = unit_by_unit if by == "unit" else attack_odds
    result = question(sides.game, sides.a, sides.b, distance, trials, context.run)
    if sides.game.rosters.keys() != context.game.rosters.keys():  # a chart must name the new ones
        unplayed = unplayed_words(sides.game, rosters_in(sides.game, [sides.a, sides.b]))
        result = replace(result, attached={"names": names_of(sides.game), "unplayed": unplayed})
    return context.finished(result.with_notes(sides.notes), sides.game)


def _plain(parameters: Mapping[str, Any]) -> dict[str, Any]:
    return {key: arguments.plain(value) for key, value in parameters.items()}


def _checked_distance(distance: float | None) -> float | None:
    if distance is None:
        return None
    distance = arguments.number(distance, "distance")
    if not distance >= 0:  # which also refuses NaN
        raise InputError(f"the distance must be 0 or more, not {distance}")
    return distance
