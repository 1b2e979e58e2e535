"""Whatever is typed gives a result or an `InputError`. Each test damages a sound input."""

import random

import pytest

from analyzer import InputError, export_ruleset
from analyzer.analysis.rosters import parse_army
from analyzer.dice.notation import parse_roll
from analyzer.games.chain_reaction.data.maps.reading import read_plan, shipped_maps
from analyzer.games.registry import GAMES, load_game
from analyzer.ruleset.files import Files
from analyzer.ruleset.sources import open_source

PIECES = [
    *"\"'()[]{},;:=.-+#&*!|>$%/\\ \t\n\0",
    "\u00a0",
    "\ufeff",
    "\u2028",
    "²",
    "٣",
    "İ",
    "д",
    "ß",
]
PIECES += ["0", "7", "1e999", "9" * 30, "9" * 5000, "null", "true", "<<: ", "- ", ": ", "\n  "]
PIECES += ["name", "models", "rosters", "weapons", "extends", "game", "setting", "value", "*a"]
SMALL = """\
format: 1
game: urban
readings: {crit: raw-sum}
scenario: {turns: 9}
rosters:
  pikemen: &a
    name: {en: Pikemen, ru: Пикинёры}
    points: 90
    hp: 11
    speed: 13
    models:
      - {name: Pikeman, count: 3, weapons: [{name: Pike, damage: 1d12, range: melee/5 cm}]}
      - name: Wizard
        abilities: [nine-lives(2), {stun: {range: 5}}]
        weapons: [{name: Spark, damage: 2d6, range: 25, chain: {jumps: 2, within: 5}}]
"""


def damaged(text, generator):
    for _ in range(generator.choice([1, 1, 2, 3])):
        start = generator.randrange(len(text) + 1)
        end = start + generator.choice([0, 0, 1, 2, 8])
        other = generator.randrange(len(text) + 1)
        text = text[:start] + generator.choice([*PIECES, "", text[other : other + 9]]) + text[end:]
    return text


def fuzz(read, samples, times):
    for sample in samples:
        read(sample)
    generator, refused = random.Random(1), 0
    for _ in range(times):
        try:
            read(damaged(generator.choice(samples), generator))
        except InputError:
            refused += 1
    assert refused


def test_dice():
    fuzz(parse_roll, ["2d6", "3Д6 + d4 - 1", "200к1000"], 2000)


def test_armies():
    game = load_game("urban")
    fuzz(lambda text: parse_army(game, text), ["cowboy:3,kobold", "Эльфы : 2"], 300)


@pytest.mark.parametrize(
    ("ruleset", "changes"),
    [
        ("urban", ["knights.spearman.hp=12", "rat.abilities=[stun(20)]", "scenario.turns=30"]),
        ("5150", ["militia.models.0.rep=5", "weapons.rifle.against={exo: 2}", "scenario.turns=5"]),
    ],
)
def test_changes(ruleset, changes):
    game = load_game(ruleset)
    fuzz(lambda text: game.variant(game.edits([text])), changes, 60)


def test_typed_lists(tmp_path):
    def read(text):
        (tmp_path / "a.txt").write_text(text, "utf-8")
        open_source(tmp_path / "a.txt", Files(), GAMES)

    fuzz(read, ["Orcs\n4x Orc Archer (@29 points) Q4+, C3, Shooter (Medium)\n"], 60)


def test_maps():
    plans = [path.read_text("utf-8") for path in shipped_maps().values()]
    fuzz(lambda text: read_plan(text, "map"), plans, 100)


@pytest.mark.parametrize("name", ["a.yaml", "a.csv"])
def test_files(ruleset_file, tmp_path, name):
    path = ruleset_file(SMALL, "a.yaml", header="")
    path = path if path.name == name else export_ruleset(path, tmp_path / name)

    def read(text):
        path.write_text(text, "utf-8")
        load_game(path)

    fuzz(read, [path.read_text("utf-8")], 80)
