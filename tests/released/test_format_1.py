"""Files that a release wrote must open whole for ever. Never write these again.

`format-1/` is what `export` and `new` wrote at 81b4b1a, and `format-1.json` what that read in them.
"""

import json
from pathlib import Path

import pytest

import analyzer
from analyzer.games.registry import load_game

HERE = Path(__file__).parent
FILES = sorted((HERE / "format-1").iterdir())
STORED = json.loads((HERE / "format-1.json").read_text(encoding="utf-8"))


def test_each_game_is_there_in_each_format_and_language():
    assert len(FILES) == 2 * 3 * 3 * 2


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_released_file_opens_whole(file):
    stored, found = STORED[file.stem], load_game(file).source.tree.plain()
    for key, value in stored.items():
        if isinstance(value, dict):  # the game's own entries stand beside the user's
            assert {name: found[key][name] for name in value} == value
        else:
            assert str(found[key]) == str(value)
    listed = set(analyzer.load(file).rosters().roster)
    assert (
        listed >= set(stored["rosters"])
        if "extends" in stored
        else listed == set(stored["rosters"])
    )
