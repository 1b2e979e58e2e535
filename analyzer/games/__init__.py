"""The games. Each is a package here, with a module `game` whose `build` makes it."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from analyzer.games.game import Game
from analyzer.ruleset.sources import Source, open_source

_PACKAGES = {"urban": "urban", "5150": "chain_reaction", "blades": "blades"}
_TYPED_LISTS = "analyzer.games.blades.lists"  # its `read_list` reads a .txt file


def load_game(
    ruleset: str | Path, scenario: str | None = None, changes: Sequence[str] = ()
) -> Game:
    return _build(source_of(ruleset), scenario, changes)


def source_of(ruleset: str | Path) -> Source:
    if Path(ruleset).suffix.lower() != ".txt":
        return open_source(ruleset)
    source: Source = importlib.import_module(_TYPED_LISTS).read_list(Path(ruleset))
    return source


def variant(game: Game, changes: Sequence[str] = (), scenario: str | None = None) -> Game:
    """The same game with more changes, or on another scenario."""
    return _build(game.source, scenario or game.scenario, [*game.changes, *changes])


def _build(source: Source, scenario: str | None, changes: Sequence[str]) -> Game:
    module = importlib.import_module(f"{__name__}.{_PACKAGES[str(source.tree.get('game'))]}.game")
    game: Game = module.build(source, scenario, changes)
    game.source = source
    return game
