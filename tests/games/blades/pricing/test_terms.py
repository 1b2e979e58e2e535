"""What is read off a profile, with no battle fought."""

from analyzer.games.registry import load_game

GAME = load_game("blades")


def test_edges():
    assert "and are slower" in GAME.tuning.advantages("elf-scout", "dwarf-guard")[0]
