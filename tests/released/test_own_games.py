"""Own games that a release wrote must open whole for ever. Never write these again.

`own-games/` is what `export`, `new` and `--write` wrote at 839875c, for each starter system and the
tutorial's game. `own-games.json` is what that read in them.
"""

import json
from pathlib import Path

import pytest

from analyzer.games.registry import load_game

HERE = Path(__file__).parent
RECORDS = json.loads((HERE / "own-games.json").read_text(encoding="utf-8"))
STORED = {name: record for record in RECORDS for name in record["files"]}


def comparable(value, key=""):
    """A part of a tree, without what has changed since that release and makes it no other game.

    Every scenario has gained `patches`, and a sheet reads what an action adds as a formula.
    """
    if not isinstance(value, dict):
        return value
    if key == "add":
        return {counter: str(amount) for counter, amount in value.items()}
    return {key: comparable(part, key) for key, part in value.items() if key != "patches"}


def test_every_file_has_a_record():
    assert sorted(STORED) == sorted(path.name for path in (HERE / "own-games").iterdir())
    assert len(STORED) == 5 * 5 + 4 * 6 + 1


@pytest.mark.parametrize("name", STORED)
def test_a_released_own_game_opens_whole(name):
    stored, game = STORED[name], load_game(HERE / "own-games" / name)
    for id, roster in stored["rosters"].items():
        found = game.rosters[id]
        assert found.points == roster["points"]
        assert found.faction == roster["faction"]
        assert list(found.profiles) == roster["profiles"]
        assert list(found.abilities) == roster["abilities"]
    assert list(game.damage.formulas) == list(stored["steps"])
    assert {key: game.settings[key] for key in stored["scenario"]} == stored["scenario"]
    for key, value in stored.get("tree", {}).items():  # of those that extend nothing
        assert comparable(game.source.tree.get(key)) == comparable(value)
