"""Blades profiles, and the same with one more special rule or a better stat."""

import numpy as np

from analyzer.games.blades.data.profiles import combination_faults
from analyzer.games.registry import load_game
from benchmarks.law.sweep import Case, Roster

_GAME = load_game("blades")
_RULES = _GAME.ruleset.abilities
# Special rules that should only ever make a model better.
_GAINS = [
    *("shooter-short", "shooter-medium", "shooter-long", "magic-user", "entangle", "traps"),
    *("fire-breath-potion", "poison-potion", "might-potion", "long-move", "heavy-armor", "tough"),
    *("flying", "clinging", "free-disengage", "combat-master", "cleric", "necromancer", "evil"),
    *("hero", "dashing", "stealth", "terror", "leader", "legendary-archer", "forester"),
]
# Why some of those can make a warband worse after all.
_EXCUSES = {
    "leader": "(its friends test morale when a leader is lost)",
    "long-move": "(a model flees by its own move, so a fast one runs off the table sooner)",
    "flying": "(it flees over what would have kept it on the table)",
}


def _draw_profile(rng: np.random.Generator) -> Roster:
    """A random legal profile, with up to two special rules."""
    while True:
        rules = rng.choice(sorted(_RULES), rng.integers(3), replace=False).tolist()
        if not any(combination_faults("", rules, _RULES)):
            quality = int(rng.integers(2, 6))
            combat = int(rng.integers(1, 6))
            return {"quality": quality, "combat": combat, "abilities": rules}


def draw_case(rng: np.random.Generator) -> Case:
    """A random profile, a better version of it, an enemy and a terrain."""
    enemy: Roster | str
    if rng.random() < 0.5:
        enemy = _draw_profile(rng)
    else:
        enemy = str(rng.choice(list(_GAME.loaded.profiles)))
    scenario = str(rng.choice(_GAME.terrains))
    while True:
        plain = _draw_profile(rng)
        gain = str(rng.choice([*_GAINS, "combat", "quality"]))
        rules = [*plain["abilities"], gain]
        if gain == "combat":
            better = plain | {"combat": plain["combat"] + 1}
        elif gain == "quality":
            better = plain | {"quality": max(plain["quality"] - 1, 2)}
        elif any(combination_faults("", rules, _RULES)):
            continue
        else:
            better = plain | {"abilities": rules}
        excuse = _EXCUSES.get(gain, "")
        if gain == "evil" and "leader" in rules:
            excuse = "(an Evil leader kills those that waver)"
        return Case(gain, plain, better, enemy, scenario, excuse)
