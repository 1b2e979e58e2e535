"""Urban squads, and the same with one more weapon or optional ability, or a better stat."""

import numpy as np

from analyzer.games.registry import load_game
from benchmarks.law.sweep import Case, Roster

_GAME = load_game("urban")
_ENEMIES = [name for name, info in _GAME.rosters.items() if info.points and not info.support]
_DICE = ["1d4", "1d6", "2d6", "3d6", "2d8", "4d6", "2d10", "1d20", "3d10", "3d20"]
_ABILITIES = [
    *("flight", "energy-shield", "healing-touch", "blinding", "first-aid", "satchel-charge"),
    *("sticky-bomb", "land-mine", "smite", "crushing-leap", "wall-climber", "feline-grace"),
]
_STEPS = {"hp": 5, "defence": 2, "speed": 6}  # how much better each stat is made
# What a case may add, with each listed as often as it is to be drawn.
_OPTIONS = ["weapon"] * 6 + ["ability"] * 3 + ["range", *_STEPS]


def _weapon(generator: np.random.Generator, name: str) -> Roster:
    weapon = {"name": name, "damage": str(generator.choice(_DICE))}
    if generator.random() < 0.4:
        return weapon | {"melee": True, "heavy": bool(generator.random() < 0.1)}
    weapon["range"] = int(generator.choice([10, 15, 25, 40, 60]))
    kinds = [{}, {"melee": True}, {"heavy": True}, {"uses": 1}, {"area": 4, "indirect": True}]
    return weapon | kinds[generator.choice(len(kinds), p=[0.55, 0.15, 0.1, 0.1, 0.1])]


def _squad(generator: np.random.Generator) -> Roster:
    count = int(generator.choice([1, 1, 3, 4]))
    least_hp, most_hp = (20, 50) if count == 1 else (6, 15)
    return {
        "points": 150,
        "hp": int(generator.integers(least_hp, most_hp)),
        "defence": int(generator.integers(0, 7)),
        "speed": int(generator.integers(10, 21)),
        "weapons": [_weapon(generator, f"Weapon {n}") for n in range(generator.choice([1, 1, 2]))],
        "models": [{"name": "Model", "count": count}],
    }


def _enemy(generator: np.random.Generator) -> Roster | str:
    """A random squad, or the name of a shipped roster."""
    if generator.random() < 0.4:
        return _squad(generator)
    return str(generator.choice(_ENEMIES))


def draw_case(generator: np.random.Generator) -> Case:
    """Draw a squad, the same squad with one thing added, an enemy and a table."""
    enemy = _enemy(generator)
    scenario = str(generator.choice(_GAME.terrains))
    plain = _squad(generator)
    option = str(generator.choice(_OPTIONS))
    first, *others = plain["weapons"]
    if option in _STEPS:
        better = plain | {option: plain[option] + _STEPS[option]}
    elif option == "ability":
        option = str(generator.choice(_ABILITIES))
        better = plain | {"abilities": [option]}
    elif option == "range":
        better = plain | {"weapons": [first | {"range": first.get("range", 0) + 15}, *others]}
    else:
        spare = _weapon(generator, "Spare")
        option = f"weapon: {spare['damage']} to {spare.get('range', 0)} cm"
        better = plain | {"weapons": [first, *others, spare]}
    return Case(option, plain, better, enemy, scenario)
