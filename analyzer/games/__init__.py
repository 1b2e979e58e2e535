"""The games. Each is a package here, with a module `game` whose `build` makes it."""

import contextlib
import gc
import importlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.ruleset.files import Files
from analyzer.ruleset.sources import Source, locate, open_source, shipped

_PACKAGES = {"urban": "urban", "5150": "chain_reaction", "blades": "blades"}
_TYPED_LISTS = "analyzer.games.blades.lists"  # its `read_list` reads a .txt file


@contextlib.contextmanager
def _no_collecting() -> Iterator[None]:
    """Loading makes many objects and no cycles, so looking for garbage would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_collecting()
def load_game(
    ruleset: str | Path,
    scenario: str | None = None,
    changes: Sequence[str] = (),
    encoding: str | None = None,
) -> Game:
    source = source_of(locate(ruleset), Files(encoding))
    module = f"{__name__}.{_PACKAGES[str(source.tree.get('game'))]}.game"
    return _build(module, source, scenario, changes)


def source_of(path: Path, files: Files) -> Source:
    if path.suffix.lower() != ".txt":
        return open_source(path, files)
    source: Source = importlib.import_module(_TYPED_LISTS).read_list(path, files)
    return source


def variant(game: Game, changes: Sequence[str] = (), scenario: str | None = None) -> Game:
    """The same game with more changes, or on another scenario."""
    changes = [*game.changes, *changes]
    return _build(type(game).__module__, game.source, scenario or game.scenario, changes)


def original(game: Game) -> Game | None:
    """The ruleset that this one extends or changes, on the same table, if there is one."""
    source = game.source
    if source.origin is source.tree and source.name not in shipped():
        return None
    kept = [c for c in game.changes if c.strip().startswith(("scenario.", "readings."))]
    try:
        first = replace(source, tree=source.origin)
        return _build(type(game).__module__, first, game.scenario, kept)
    except InputError:  # the scenario or a reading is the user's own
        return None


def _build(module: str, source: Source, scenario: str | None, changes: Sequence[str]) -> Game:
    game: Game = importlib.import_module(module).build(source, scenario, changes)
    game.source = source
    return game
