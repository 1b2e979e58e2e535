"""A player's networks: as a kernel takes them, as JSON, and as they ship.

The JSON names each input. So weights still load when a game gains a feature, which they ignore.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.analysis.learning.network import Network
from analyzer.games.game import Game
from analyzer.skirmish.learning.layout import SHORTFALLS, Features

Weights = Mapping[str, Network]  # the net of each kind of choice, and the critic

CRITIC = "critic"
SHIPPED = Path(__file__).with_name("shipped")
_PRIOR = (-10.0, -6.0)  # of the `SHORTFALLS`: an untrained net follows the hand-written scores
_DIGITS = 5


def inputs_of(features: Features) -> dict[str, list[str]]:
    """The names of each network's inputs."""
    context = [f"context.{name}" for name in features.context]
    inputs = {kind: [*names, *context, "one"] for kind, names in features.options.items()}
    return inputs | {CRITIC: [*context, *features.position, "one"]}


def untrained(features: Features) -> Weights:
    weights = {name: Network.blank(len(inputs)) for name, inputs in inputs_of(features).items()}
    for kind in features.options:
        weights[kind].first[: len(SHORTFALLS), 0] = _PRIOR
    return weights


def style_of(game: Game, weights: Weights, explores: bool = False) -> dict[str, Any]:
    """The style of `learned` that plays by these weights."""
    features, nets = game.battles.features(), []
    for kind, names in features.options.items():
        first, width = weights[kind].first, len(names)
        linear = first[:width, 0].copy()
        if not explores:
            linear[: len(SHORTFALLS)] += features.firmness * np.array(_PRIOR)
        nets.append(
            {
                "linear": linear,
                "from_option": first[:width, 1:].flatten(),
                "from_context": first[width:-1, 1:].flatten(),
                "bias": first[-1, 1:].copy(),
                "output": weights[kind].output.copy(),
            }
        )
    policy = {"is_on": True, "explores": explores, "nets": nets}
    return {**game.battles.styles["learned"], "policy": policy}


def as_json(features: Features, weights: Weights) -> dict[str, Any]:
    def rounded(values: np.ndarray) -> list[float]:
        return [round(value, _DIGITS) for value in values.tolist()]

    return {
        name: {
            "inputs": {
                input: rounded(row)
                for input, row in zip(inputs, weights[name].first, strict=True)
                if row.any()
            },
            "output": rounded(weights[name].output),
        }
        for name, inputs in inputs_of(features).items()
    }


def from_json(features: Features, nets: Mapping[str, Any]) -> Weights:
    weights = untrained(features)
    for name, inputs in inputs_of(features).items():
        if name in nets:
            for n, input in enumerate(inputs):
                weights[name].first[n] = nets[name]["inputs"].get(input, 0)
            weights[name].output[:] = nets[name]["output"]
    return weights


def shipped_file(game: Game, ruleset: str, number: int) -> Path:
    """Where a shipped ruleset of this game's engine has its first (0) or second (1) player."""
    return SHIPPED / str(game.tree.get("game")) / f"{ruleset}.{number + 1}.json"


def shipped_weights(game: Game, number: int) -> dict[str, Weights]:
    """That player of each shipped ruleset that is played by this game's engine."""
    pattern = shipped_file(game, "*", number)
    return {
        file.name.partition(".")[0]: from_json(
            game.battles.features(), json.loads(file.read_bytes())["nets"]
        )
        for file in sorted(pattern.parent.glob(pattern.name))
    }
