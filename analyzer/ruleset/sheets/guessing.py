"""The game of a table that names none, from its columns."""

from collections.abc import Callable
from typing import NamedTuple

from analyzer.errors import InputError, shown
from analyzer.ruleset.model.glossary import NEEDED
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import shipped, shipped_games
from analyzer.ruleset.sheets.layout import Column, is_remark, layout_of
from analyzer.ruleset.sheets.reading import Sheets, header_of

ShapeOf = Callable[[str], Shape]  # of a shipped ruleset

_MOST_SLIPS = 0.2  # of the titles. With more unknown than this, the table is of another game
_NAMED = 4


class _Fit(NamedTuple):
    ruleset: str
    known: int  # titles
    unknown: list[str]
    has_own_stat: bool


def guessed_game(sheets: Sheets, shape_of: ShapeOf) -> str:
    """The game that knows the columns best."""
    fits = []
    for game in reversed(shipped_games()):
        fits.append(fit := _fit(sheets, game, shape_of(game)))
        if fit.has_own_stat and not fit.unknown:
            return game  # each game takes a while to load
    best = max(fits, key=lambda fit: (fit.known, fit.has_own_stat))
    if best.unknown:
        _check_not_of_another_game(sheets, best, shape_of)
    rivals = [fit.ruleset for fit in fits if fit.known == best.known]
    if len(rivals) > 1 and best.known and not best.has_own_stat:
        raise InputError(
            f"{sheets.path}: its columns could be those of {' or '.join(rivals)}; above the "
            f"header, add a row with the two cells 'game' and '{rivals[0]}', or 'extends' and "
            f"'{rivals[0]}'"
        )
    return best.ruleset


def _fit(sheets: Sheets, ruleset: str, shape: Shape) -> _Fit:
    layout, known, unknown = layout_of(shape, "rosters"), list[Column](), list[str]()
    for grid in sheets.grids:
        line, columns = header_of(grid, layout)
        known += columns.values()
        titles = grid.rows.get(line, {}).items()
        unknown += [title for at, title in titles if at not in columns and not is_remark(title)]
    return _Fit(ruleset, len(known), unknown, any(column.key in NEEDED for column in known))


def _check_not_of_another_game(sheets: Sheets, best: _Fit, shape_of: ShapeOf) -> None:
    systems = [name for name in shipped() if name not in shipped_games()]
    system = max((_fit(sheets, name, shape_of(name)) for name in systems), key=lambda f: f.known)
    is_far = len(best.unknown) > max(1, _MOST_SLIPS * (best.known + len(best.unknown)))
    if system.known > best.known and len(system.unknown) <= _MOST_SLIPS * system.known:
        raise InputError(
            f"{sheets.path}: this seems to be a list of units for a game like {system.ruleset}; "
            f"to play it by those rules, add a row above the header with the two cells "
            f"'based_on' and '{system.ruleset}'"
        )
    if is_far:
        titles = ", ".join(shown(title, 20) for title in best.unknown[:_NAMED])
        raise InputError(
            f"{sheets.path}: this seems to be a table for a game that is not known here, with "
            f"columns such as {titles}; write that game's stats and attack in a rules file, as "
            "docs/tutorial.md shows, and add a row above the header with the two cells "
            f"'based_on' and that file's name. The nearest starter system is {system.ruleset}"
        )
