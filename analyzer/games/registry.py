"""Which games there are, and loading a ruleset as one of them."""

import contextlib
import functools
import gc
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from analyzer.games.game import Game, Loader
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.editor.changes import parse_changes
from analyzer.ruleset.model.editor.edits import Edit
from analyzer.ruleset.model.schema import Ruleset
from analyzer.ruleset.model.shape import Shape
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.sources import Games, Source, locate, open_source, shipped, shipped_tree


def loader_of(name: str) -> Loader:
    """Only the game that is played is imported, which keeps a command quick to start."""
    match name:
        case "urban":
            from analyzer.games.urban.game import Urban

            return Urban()
        case "5150":
            from analyzer.games.chain_reaction.game import ChainReaction

            return ChainReaction()
        case "blades":
            from analyzer.games.blades.game import Blades

            return Blades()
        case "custom":
            from analyzer.games.custom.game import Custom

            return Custom()
    raise LookupError(f"rulesets/{name} has no game in the registry")


def shape_of(tree: Node) -> Shape:
    name = str(tree.get("game"))
    return _shape(name, *loader_of(name).form_of(tree))


@functools.lru_cache(maxsize=64)
def _shape(name: str, schema: type[Ruleset], length_unit: str) -> Shape:
    return Shape(name, schema, length_unit, shipped_tree(name))


def _read_list(path: Path, files: Files) -> Source:
    from analyzer.games.blades.data.lists.warband import read_list

    return read_list(path, open_source(shipped()["blades"], files, GAMES))


def _keys_of(game: str) -> Collection[str]:
    return loader_of(game).schema.model_fields


def _inherited(base: Node, own: Node) -> Node:
    return loader_of(str(base.get("game"))).inherited(base, own)


GAMES = Games(shape_of, _keys_of, _read_list, _inherited)


def game_of(source: Source, scenario: str | None = None, changes: Sequence[Edit] = ()) -> Game:
    return loader_of(str(source.tree.get("game"))).load(source, scenario, changes)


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
    """`changes` are as for `--set`."""
    source = open_source(locate(ruleset), Files(encoding), GAMES)
    return game_of(source, scenario, parse_changes(source, changes))
