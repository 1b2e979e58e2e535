"""A starter system's rosters, and the same with one more weapon or a better stat."""

import copy

import numpy as np
import yaml

from analyzer.games.custom.data.values import mean_of
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from benchmarks.law.sweep import Case, Drawer


def drawer(system: str) -> Drawer:
    """Return a function that draws a roster of this system, a better copy of it, and an enemy."""
    game = load_game(system)
    rosters = yaml.safe_load((shipped()[system] / "rosters.yaml").read_text("utf-8"))["rosters"]
    armed = [id for id, roster in rosters.items() if "weapons" in roster]
    weapons = [weapon for id in armed for weapon in rosters[id]["weapons"]]
    stats = game.ruleset.stats.model

    def draw_case(dice: np.random.Generator) -> Case:
        id, enemy = str(dice.choice(armed)), str(dice.choice(list(rosters)))
        plain = rosters[id] | {"upgrades": []}
        better = copy.deepcopy(plain)
        gain = str(dice.choice(["weapon", "range", "stat"]))
        guns = [weapon for weapon in better["weapons"] if weapon.get("range", 0) > 3]
        if gain == "range" and guns:
            guns[0]["range"] += 6
        elif gain == "stat":
            gain = str(dice.choice([name for name, stat in stats.items() if stat.column]))
            now = mean_of(game.loaded.squads[id].profiles[0].stats[gain])
            if stats[gain].is_target:
                better[gain] = max(now - 1, 2)
            else:
                better[gain] = now + 1
        else:
            better["weapons"].append(weapons[dice.integers(len(weapons))] | {"name": "Spare"})
            gain = f"weapon: {better['weapons'][-1]}"
        return Case(f"{id}, {gain}", plain, better, enemy, game.scenario)

    return draw_case
