"""What the layer check cannot see: circles of files, and the map that every game follows."""

import graphlib

import pytest

from analyzer.games.registry import loader_of
from analyzer.ruleset.sources import game_folders
from analyzer.run.imports import PACKAGE, imported_by

MAP = {
    "data": "vocabulary schema loading profiles",
    "battle": "state packing engine kernel setup turns log narration rules/orders",
    "tactics": "simple skilled worth styles options lookahead",
    "odds": "questions damage",
    "pricing": "description dials space terms",
}


def test_no_files_import_each_other_in_a_circle():
    # `from analyzer.cli import options` names the package only on the way to a file in it.
    graph = {
        file: imported_by(file) - {folder / "__init__.py" for folder in file.parents}
        for file in PACKAGE.rglob("*.py")
    }
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph) > 200


@pytest.mark.parametrize("name", game_folders())
def test_a_game_follows_the_map(name):
    folder = PACKAGE / "games" / type(loader_of(name)).__module__.split(".")[2]
    assert {path.name for path in folder.glob("[!_]*")} == {"game.py", *MAP}
    wanted = [f"{part}/{file}.py" for part, files in MAP.items() for file in files.split()]
    assert [file for file in wanted if not (folder / file).is_file()] == []
