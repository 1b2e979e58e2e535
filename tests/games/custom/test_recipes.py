"""Each recipe of the manual loads, and is played as its title says."""

import re
from pathlib import Path

import pytest
import yaml

import analyzer

PAGE = (Path(__file__).parents[3] / "docs" / "recipes.md").read_text("utf-8")
BASE = re.findall("```yaml\n(.*?)```", PAGE, re.DOTALL)[0]
RECIPES = dict(re.findall("### ([^\n]*)\n\n```yml\n(.*?)```", PAGE, re.DOTALL))
# What a log of heroes against soldiers must show.
SHOWN = {
    "Aim": r"takes the action aim\.\n.*now has aimed\.\n.*hero attacks .*\n.*needs 2\+",
    "A healer": r"heal.*\n.*\n.*hero regains \d HP",
    "Raise the fallen": r"uses raise on A\d hero.*\n.*\n.*gets up again",
    "One of several spells, once a turn": r"uses sleep on (B\d soldier)(.*\n)+\1 loses its turn",
    "A fireball, once a battle": r"Uses left: 0\.\n.*soldier loses",
    "One extra attack a battle": r"hero \(frenzy\) attacks",
    "A stronger attack that leaves an opening": r"\(all-out\) attacks.*\n.*hit roll( \d){5}",
    "Mana that comes back": r"uses bolt on.*\n.*soldier loses 2 HP",
    "Mark a target for the next attack": r"now has marked(.*\n)+.*hit roll( \d){4}",
    "Command points for a reroll": r"hit roll( \d){3} .*\n.*\n.*command: 1 spent",
    "Reroll the blanks of symbol dice": r"hit roll blank hit .*; with keen",
    "A charm that stops the first hit": r"hero uses charm, with 0 left",
    "A banner": r"hero attacks .*\n.*needs 3\+",
    "Overwatch": r"soldier \(move\).*\n.*overwatch\.\n.*hero, out of turn, attacks",
    "Dodge, for a point of stamina": r"now has dodging\.\n.*soldier attacks .*\n.*needs 6\+",
    "Return fire": r"return-fire\.\n.*hero, out of turn, attacks",
    "Hit and run": r"skirmisher\.\n.*hero moves",
    "Knock back": r"soldier is pushed 2\.0",
    "It explodes as it dies": r"hero, explosive.*\n.*soldier loses",
    "Poison for three rounds": r"now has poisoned(.*\n)+.*is rid of poisoned",
    "Pins, and a rally": r"takes the action rally\.\n.*\n.*is rid of pins",
    "The whole army routs": r"Rout test: roll \d \d.*\n.*removed\.\n.*removed",
    "A mortar": r"The blast catches B\d soldier",
    "Dangerous ground": r"sinking: roll [12].*\n.*loses 1 HP",
}
IN_A_MELEE = {"It explodes as it dies"}
MIXED_BLESSINGS = {"Hit and run", "Knock back"}  # a push takes the target out of friends' range


def merged(base, more):
    if not (isinstance(base, dict) and isinstance(more, dict)):
        return more
    return base | {key: merged(base.get(key), value) for key, value in more.items()}


def test_every_recipe_is_tested():
    assert list(RECIPES) == list(SHOWN)


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_is_played(title, tmp_path):
    recipe = yaml.safe_load(RECIPES[title])
    rules = merged(yaml.safe_load(BASE), recipe)
    rules["rosters"]["hero"]["abilities"] = list(recipe.get("abilities", {}))
    path = tmp_path / "game.yaml"
    path.write_text(yaml.safe_dump(rules, sort_keys=False))
    study = analyzer.load(path, distance=2 if title in IN_A_MELEE else None)
    logs = ("\n".join(study.battle_log("hero:5", "soldier:5", number=n).line) for n in range(1, 25))
    assert any(re.search(SHOWN[title], log) for log in logs)
    if "abilities" in recipe and title not in MIXED_BLESSINGS:
        assert study.battle("hero:5", "soldier:5", battles=1500).low[0] > 0.5
