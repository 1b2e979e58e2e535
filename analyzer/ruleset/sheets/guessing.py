"""The game of a table that names none, from its columns."""

from collections.abc import Callable
from typing import NamedTuple

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import REQUIRED_STATS
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import shipped, shipped_games
from analyzer.ruleset.sheets.layout import Column, is_remark, layout_of
from analyzer.ruleset.sheets.reading import header_of
from analyzer.ruleset.sheets.settings import Sheets

ShapeOf = Callable[[str], Shape]  # takes the name of a shipped ruleset

_MOST_UNKNOWN = 0.2  # share of the titles. With more unknown, the table is of another game
_TITLES_SHOWN = 4


class _Fit(NamedTuple):
    """How well a file's column titles suit one shipped ruleset."""

    ruleset: str
    known: int  # the number of titles that it knows
    unknown: list[str]  # the other titles
    has_required_stat: bool  # such as `hp` or `rep`, which tells the games apart


def guessed_game(sheets: Sheets, shape_of: ShapeOf) -> str:
    """The game that knows the columns best."""
    fits = []
    for game in reversed(shipped_games()):
        fit = _fit(sheets, game, shape_of(game))
        if fit.has_required_stat and not fit.unknown:
            return game  # at once, since each further game takes a while to load
        fits.append(fit)
    best = max(fits, key=lambda fit: (fit.known, fit.has_required_stat))
    if best.unknown:
        _check_not_of_another_game(sheets, best, shape_of)
    rivals = [fit.ruleset for fit in fits if fit.known == best.known]
    if len(rivals) > 1 and best.known and not best.has_required_stat:
        raise InputError(
            f"{sheets.path}: its columns could be those of {' or '.join(rivals)}; above the "
            f"header, add a row with the two cells 'game' and '{rivals[0]}', or 'extends' and "
            f"'{rivals[0]}'"
        )
    return best.ruleset


def _fit(sheets: Sheets, ruleset: str, shape: Shape) -> _Fit:
    layout = layout_of(shape, "rosters")
    known: list[Column] = []
    unknown = []
    for grid in sheets.grids:
        header_row, columns = header_of(grid, layout)
        known += columns.values()
        for index, title in grid.rows.get(header_row, {}).items():
            if index not in columns and not is_remark(title):
                unknown.append(title)
    has_required_stat = any(column.key in REQUIRED_STATS for column in known)
    return _Fit(ruleset, len(known), unknown, has_required_stat)


def _check_not_of_another_game(sheets: Sheets, best: _Fit, shape_of: ShapeOf) -> None:
    """Refuses a table that suits a starter system better than `best`, or that suits nothing."""
    systems = [name for name in shipped() if name not in shipped_games()]
    fits = [_fit(sheets, name, shape_of(name)) for name in systems]
    system = max(fits, key=lambda fit: fit.known)
    if system.known > best.known and len(system.unknown) <= _MOST_UNKNOWN * system.known:
        raise InputError(
            f"{sheets.path}: this seems to be a list of units for a game like {system.ruleset}; "
            f"to play it by those rules, add a row above the header with the two cells "
            f"'based_on' and '{system.ruleset}'"
        )
    title_count = best.known + len(best.unknown)
    if len(best.unknown) > max(1, _MOST_UNKNOWN * title_count):
        titles = ", ".join(shown(title, 20) for title in best.unknown[:_TITLES_SHOWN])
        raise InputError(
            f"{sheets.path}: this seems to be a table for a game that is not known here, with "
            f"columns such as {titles}; write that game's stats and attack in a rules file, as "
            "docs/tutorial.md shows, and add a row above the header with the two cells "
            f"'based_on' and that file's name. The nearest starter system is {system.ruleset}"
        )
