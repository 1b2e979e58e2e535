"""The calculator as one page, which needs no network."""

from dataclasses import asdict
from typing import Any

from analyzer.analysis.formula.bounds import MODEL, holder_of
from analyzer.analysis.formula.fitting import Formula
from analyzer.dice.expressions import Call, Expression
from analyzer.games.game import Game
from analyzer.games.space import Unit
from analyzer.report.formula import words
from analyzer.report.formula.inputs import absent_values, inputs_of, warning_steps, warning_words
from analyzer.report.site.pages import page


def calculator_page(game: Game, formula: Formula, made_with: str) -> bytes:
    recipe = formula.recipe
    bounds = recipe.bounds
    holders = [holder for holder, spans in bounds.spans.items() if spans or holder == MODEL]
    data = {
        "steps": [
            {"name": s.name, "title": s.title, "level": int(s.level), "value": _plain(s.expression)}
            for s in (*recipe.steps, *warning_steps(bounds))
        ],
        "tables": [[table.direction, table.values, table.results] for table in recipe.tables],
        "constants": absent_values(bounds) | dict(recipe.constants or {}),
        "inputs": {holder: list(map(asdict, inputs_of(bounds, holder))) for holder in holders},
        "rosters": [_unit(unit) for unit in formula.units.values()],
    }
    return page(
        "calculator.html",
        title=game.ruleset.name or game.name,
        data=data,
        rosters=[game.rosters[roster].name for roster in formula.units],
        holders={holder: words.holder_title(holder) for holder in holders},
        warning=warning_words(),
        formula=words.described(game, formula),
        made_with=made_with,
    )


def _plain(expression: Expression) -> Any:
    if isinstance(expression, Call):
        return [expression.function, *map(_plain, expression.arguments)]
    return expression


def _unit(unit: Unit) -> list[dict[str, Any]]:
    return [
        {
            "count": kind.count,
            "values": dict(kind.values),
            "weapons": [[holder_of(arm), dict(arm.values)] for arm in kind.arms],
        }
        for kind in unit
    ]
