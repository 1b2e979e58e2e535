"""A study's price formula, and its calculator."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from analyzer import saving
from analyzer.analysis.formula.bounds import MODEL
from analyzer.analysis.formula.fitting import Formula, check_formula, fit_formula, usual_battles
from analyzer.api.context import Context
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.report import checksums
from analyzer.report.formula.page import calculator_page
from analyzer.report.formula.words import formula_notes, unit_words
from analyzer.report.formula.workbook import calculator_workbook
from analyzer.report.text.terminal import caption_of
from analyzer.results.result import Result
from analyzer.ruleset.files import user_path

_WORKBOOK = ".xlsx"


def formula(
    context: Context,
    written: str | None,
    out: str | Path | None,
    force: bool,
    effort: str,
    battles: int | None,
) -> Result:
    game = context.game
    if not isinstance(written, str | None):
        raise InputError("a formula to fit must be text, such as 'a * hp + b'")
    check_formula(game, written)
    path = None if out is None else user_path(out)
    if path:
        context.check_outputs([path])
        checksums.check_output(path, (_WORKBOOK, *checksums.PAGES), force)
    pricing = context.pricing(effort, battles).require_prices()
    fitted = fit_formula(pricing, usual_battles(pricing), written)
    result = context.priced(fitted.result.with_run(**_figures(game, fitted)), pricing, effort)
    if path:
        made_with = " ".join(caption_of(result).splitlines()[1:])
        if path.suffix.lower() == _WORKBOOK:
            saving.save({path: calculator_workbook(game, fitted, made_with)}, force)
        else:
            checksums.save_output(path, calculator_page(game, fitted, made_with), force)
    return result.with_notes(formula_notes(game, fitted))


def _figures(game: Game, fitted: Formula) -> dict[str, Any]:
    bounds = fitted.recipe.bounds
    space = game.tuning.space()
    assert space
    limits: dict[str, Any] = {
        holder: {span.stat.key: [span.present[0], span.present[-1]] for span in spans}
        for holder, spans in bounds.spans.items()
        if spans or holder == MODEL
    }
    limits |= {"models": [bounds.size.levels[0], bounds.size.levels[-1]], "price": [*bounds.prices]}
    misses = {
        "error": fitted.miss,
        "roster_error": fitted.roster_miss,
        "own_error": fitted.own_miss,
        "own_roster_error": fitted.own_roster_miss,
    }
    underpriced = [
        vars(each) | {"unit": unit_words(bounds, each.unit), "roster": space.write(each.unit)}
        for each in fitted.bargains or ()
    ]
    return {
        "formula": fitted.numbers,
        **{name: asdict(miss) if miss else None for name, miss in misses.items()},
        "noise": fitted.noise,
        "bounds": limits,
        "underpriced": underpriced,
        "formula_battles": fitted.battles,
    }
