"""The size of the armies that are drawn, where it cannot be the one that was asked for."""

from collections.abc import Mapping

import numpy as np

from analyzer.analysis.battles.armies import BUDGET_SPREAD, Recruiter
from analyzer.analysis.rosters import drawn_rosters, price_vector
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _, figure


def budget_at(game: Game, prices: Mapping[str, float]) -> float:
    """The budget of the armies that are drawn from these rosters at these prices."""
    budget = _recruiter(game, prices).budget
    if budget == game.budget:
        return budget
    return float(f"{budget:.2g}")


def check_budget(game: Game) -> None:
    """Refuse a budget that the user gave for this run, if no legal army comes near it."""
    prices = {id: game.rosters[id].points or 0 for id in drawn_rosters(game)}
    if not (prices and all(prices.values())):  # only a pricing can say what they cost
        return
    recruiter = _recruiter(game, prices)
    cheapest = min(prices.values())
    refusal = f"--budget {game.budget:g}: no legal army comes near it"
    if recruiter.budget != game.budget:
        raise InputError(
            f"{refusal}; with the limits on copies and models, the dearest costs "
            f"{recruiter.reaches.max():g}"
        )
    if cheapest > game.budget * (1 + BUDGET_SPREAD):
        raise InputError(f"{refusal}; the cheapest costs {cheapest:g}")


def budget_words(game: Game, drawn: float) -> str:
    """A note on the size of the drawn armies, or "" if it was the scenario's."""
    if drawn == game.budget:
        return ""
    return _(
        "Armies of about {drawn} points were drawn, since at these prices too few legal ones come "
        "near the scenario's budget of {budget}.",
        budget=figure(game.budget, ",.10g"),
        drawn=figure(drawn, ",.10g"),
    )


def _recruiter(game: Game, prices: Mapping[str, float]) -> Recruiter:
    return Recruiter(game, price_vector(game, prices), np.random.default_rng(0), prices)
