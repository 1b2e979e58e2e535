"""What is loaded, and naming rosters and armies."""

import statistics

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.errors import InputError, shown, unknown
from analyzer.games.game import Armies, Game, Numbers

USUAL_PRICE = 100.0


def list_rosters(game: Game) -> pd.DataFrame:
    return pd.DataFrame(
        {"roster": r.id, "name": str(r.name), "name_ru": r.name.ru or r.name.en}
        | {"points": r.points, "models": r.models, **r.stats}
        | {"rated": r.rated, "note": "; ".join(r.notes)}
        for r in game.rosters.values()
    ).astype({"points": float})


def known_roster(game: Game, roster: str) -> str:
    if roster not in game.rosters:
        raise InputError(unknown("roster", roster, game.rosters))
    return roster


def printed_prices(game: Game) -> Numbers:
    """The tiebreak and the tactics need a price for everyone: the unpriced get the median."""
    printed = [roster.points for roster in game.rosters.values()]
    usual = statistics.median([points for points in printed if points] or [USUAL_PRICE])
    return np.array([points or usual for points in printed], float)


def model_counts(game: Game) -> Armies:
    return np.array([roster.models for roster in game.rosters.values()], np.int32)


def parse_army(game: Game, text: str) -> Armies:
    """`cowboy:3,kobold` as the number of copies of each roster."""
    copies = dict.fromkeys(game.rosters, 0)
    for entry in text.split(","):
        roster, colon, count = (word.strip() for word in entry.partition(":"))
        if colon and not (count.isascii() and count.isdigit() and len(count) < 10 and int(count)):
            raise InputError(
                f"army {shown(text)}: {shown(count)} is not a count of 1 or more; "
                "write an army like cowboy:3,kobold"
            )
        if roster not in copies:
            raise InputError(f"army {shown(text)}: {unknown('roster', roster, copies)}")
        copies[roster] += int(count or 1)
    models = sum(count * game.rosters[roster].models for roster, count in copies.items())
    if models > limits.MODELS_A_SIDE:
        raise InputError(
            f"army {shown(text)} has {models} models, past the limit of "
            f"{limits.MODELS_A_SIDE} models a side"
        )
    return np.array(list(copies.values()), np.int32)


def army_name(game: Game, army: Armies) -> str:
    entries = zip(game.rosters, army, strict=True)
    return ",".join(roster if n == 1 else f"{roster}:{n}" for roster, n in entries if n)
