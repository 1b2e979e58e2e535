"""A starter system's rosters, and the same with one more weapon, choice or point of a stat."""

import copy

import numpy as np
import yaml

from analyzer.games.custom.data.values import mean_of
from analyzer.games.registry import load_game
from analyzer.ruleset.sources import shipped
from benchmarks.law.abilities import SECTIONS, draw_choice, draw_weapon_keys
from benchmarks.law.sweep import Case, Drawer, Roster

_FORCED = 0.4  # of the choices that can be forced, the share that are compared with that


def _rosters_of(system: str) -> dict[str, Roster]:
    written = yaml.safe_load((shipped()[system] / "rosters.yaml").read_text("utf-8"))
    return dict(written["rosters"])


def drawer(system: str) -> Drawer:
    """Return a function that draws a roster of this system, a better copy of it, and an enemy."""
    game = load_game(system)
    rosters = _rosters_of(system)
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


def choice_drawer(system: str) -> Drawer:
    """Return a function that draws a roster, a copy that has one more choice, and an enemy.

    Some cases set the choice against the same effect with no choice, in place of none.
    """
    game = load_game(system)
    rosters = _rosters_of(system)
    armed = [id for id, roster in rosters.items() if "weapons" in roster]
    guns = [w for id in armed for w in rosters[id]["weapons"] if w.get("range", 0) > 3]
    has_charges = any(action.charge for action in game.ruleset.actions.values())

    def having(roster: Roster, ability: Roster) -> Roster:
        return roster | {"abilities": [*roster.get("abilities", []), ability]}

    def draw_case(dice: np.random.Generator) -> Case:
        id, enemy = str(dice.choice(armed)), str(dice.choice(list(rosters)))
        scenario = str(dice.choice([game.scenario, game.scenario, "duel"]))
        plain = rosters[id] | {"upgrades": []}
        if dice.random() < 1 / 8:
            weapon = guns[dice.integers(len(guns))] | {"name": "Spare"} | draw_weapon_keys(dice)
            better = plain | {"weapons": [*plain["weapons"], weapon]}
            return Case(f"{id}, weapon: {weapon}", plain, better, enemy, scenario, "", SECTIONS)
        hp = game.loaded.squads[id].profiles[0].hp
        choice = draw_choice(dice, hp)
        while not has_charges and "enemy-charged" in str(choice):
            choice = draw_choice(dice, hp)
        name = f"choice{dice.integers(10**9)}"
        better = having(plain, {"name": name} | choice.ability)
        option = f"{id} on {enemy}, {choice.kind}: {choice.ability}"
        if choice.forced and dice.random() < _FORCED:
            plain = having(plain, {"name": f"forced{name}"} | choice.forced)
            option += ", against being forced"
        return Case(option, plain, better, enemy, scenario, "", SECTIONS)

    return draw_case
