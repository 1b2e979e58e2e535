"""The games. Each is a package here, with a module `game` whose `build` makes it."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from analyzer.games.game import Game
from analyzer.ruleset.sources import open_source

_PACKAGES = {"urban": "analyzer.games.urban"}


def load_game(
    ruleset: str | Path, scenario: str | None = None, changes: Sequence[str] = ()
) -> Game:
    source = open_source(ruleset)
    module = importlib.import_module(f"{_PACKAGES[str(source.tree.get('game'))]}.game")
    game: Game = module.build(source, scenario, changes)
    return game
