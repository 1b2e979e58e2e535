"""What is loaded, and naming rosters and armies."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.errors import InputError, shown, unknown
from analyzer.games.game import Game, RosterInfo
from analyzer.language import _, current
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.matchups import Armies, Counts, Numbers

UNPLAYED_MARK = "† "
USUAL_PRICE = 100.0
MANY = 100  # with more rosters than this, a sample may stand for them all
_SAMPLED = 30


def list_rosters(game: Game) -> Result:
    rows = []
    for roster in game.rosters.values():
        row: dict[str, object] = {
            "roster": roster.id,
            "name": str(roster.name),
            "name_ru": roster.name.ru or roster.name.en,
        }
        if game.factions:
            row["faction"] = roster.faction
        notes = filter(None, [*roster.notes, too_dear(game, roster)])
        row |= {"points": roster.points, "models": roster.models, **roster.stats}
        row |= {"rated": roster.rated, "note": "; ".join(notes)}
        rows.append(row)
    return Result(kinds.ROSTERS, pd.DataFrame(rows).astype({"points": float}))


def too_dear(game: Game, roster: RosterInfo) -> str:
    """A note that the roster costs more than the whole budget, or "" if it does not."""
    if roster.parts or (roster.points or 0) <= game.budget:
        return ""
    return _(
        "it cannot be fielded: it costs more than the whole budget of {budget:g} points",
        budget=game.budget,
    )


def known_roster(game: Game, roster: str) -> str:
    """The id of the roster that has this id, or this name in either language."""
    if roster in game.rosters:
        return roster
    wanted = _normalised(roster)
    named = [
        info.id
        for info in game.rosters.values()
        if wanted in {_normalised(word) for word in (info.id, info.name.en, info.name.ru) if word}
    ]
    if len(named) > 1:
        raise InputError(
            f"more than one roster is called {shown(roster)}; say {' or '.join(named)}"
        )
    if not named:
        names = [r.name.ru for r in game.rosters.values() if r.name.ru and not roster.isascii()]
        raise InputError(unknown("roster", roster, [*game.rosters, *names]))
    return named[0]


def roster_in_note(game: Game, roster: str) -> str:
    """How a note names a roster: by its id in English, and by its name in other languages."""
    if current() == "en":
        return roster
    return str(game.rosters[roster].name)


def _normalised(name: str) -> str:
    return slug(name).replace("ё", "е") or name


def drawn_rosters(game: Game) -> list[str]:
    """The rosters that drawn armies are made of, and that battles put a price on."""
    return [roster.id for roster in game.rosters.values() if roster.rated and not roster.parts]


def is_crowded(game: Game) -> bool:
    """Whether the game has too many rosters to show every pair of them unasked."""
    most = MANY if game.factions else limits.ROSTERS_A_GRID
    return len(game.rosters) > most


def compared(game: Game) -> list[str]:
    """The rosters of which a report shows every pair."""
    if is_crowded(game):
        return representative_rosters(game)
    return list(game.rosters)


def representative_rosters(game: Game) -> list[str]:
    """The rosters that represent the game as targets and opponents.

    Named armies are left out, since their parts would count twice. Of many rosters a sample is
    taken, evenly spread from the cheapest to the dearest.
    """
    field = [roster for roster in game.rosters.values() if not roster.parts]
    if len(field) > MANY:
        field.sort(key=lambda roster: roster.points or 0)
        field = [field[(2 * n + 1) * len(field) // (2 * _SAMPLED)] for n in range(_SAMPLED)]
    return [roster.id for roster in field]


def rows_at_once(game: Game) -> int:
    """How many armies to hold in memory together. Each has a number for every roster."""
    return min(20_000, 8_000_000 // len(game.rosters))


def roster_indices(game: Game, rosters: Iterable[str]) -> Counts:
    """The index of each of these rosters in an army or a price vector."""
    place = {roster: n for n, roster in enumerate(game.rosters)}
    return np.array([place[roster] for roster in rosters], np.int64)


def in_parts(game: Game, armies: Armies) -> Armies:
    """The same armies, with each named army in them replaced by what it is made of."""
    for n, roster in enumerate(game.rosters.values()):
        if roster.parts and armies[:, n].any():
            armies = armies.copy()
            armies[:, roster_indices(game, roster.parts)] += np.outer(
                armies[:, n], [*roster.parts.values()]
            )
            armies[:, n] = 0
    return armies


def price_vector(game: Game, prices: Mapping[str, float]) -> Numbers:
    """These prices, in the game's order, with printed ones for the rest."""
    usual = zip(game.rosters, printed_prices(game), strict=True)
    return np.array([prices.get(roster, points) for roster, points in usual], float)


def printed_prices(game: Game) -> Numbers:
    """Every roster's printed price. Tactics need one for all, so the unpriced get the median."""
    rosters = game.rosters.values()
    usual = statistics.median(
        [r.points for r in rosters if r.points and not r.parts] or [USUAL_PRICE]
    )
    return np.array([roster.points or usual for roster in rosters], float)


def model_counts(game: Game) -> Armies:
    return np.array([roster.models for roster in game.rosters.values()], np.int32)


def parse_army(game: Game, text: str) -> Armies:
    """`cowboy:3,kobold` as the number of copies of each roster."""
    copies = dict.fromkeys(game.rosters, 0)
    for entry in text.split(","):
        roster, colon, count = (word.strip() for word in entry.partition(":"))
        is_count = count.isascii() and count.isdigit() and len(count) < 10 and int(count) > 0
        if colon and not is_count:
            raise InputError(
                f"army {shown(text)}: {shown(count)} is not a count of 1 or more; "
                "write an army like cowboy:3,kobold"
            )
        try:
            copies[known_roster(game, roster)] += int(count or 1)
        except InputError as error:
            raise InputError(f"army {shown(text)}: {error}") from None
    models = sum(count * game.rosters[roster].models for roster, count in copies.items())
    if models > limits.MODELS_A_SIDE:
        raise InputError(
            f"army {shown(text)} has {models} models, past the limit of "
            f"{limits.MODELS_A_SIDE} models a side"
        )
    return np.array(list(copies.values()), np.int32)


def army_name(game: Game, army: Armies) -> str:
    """An army as `parse_army` reads it, such as `cowboy:3,kobold`."""
    entries = zip(game.rosters, army.tolist(), strict=True)
    return ",".join(roster if n == 1 else f"{roster}:{n}" for roster, n in entries if n)


def army_in_words(army: str, names: Mapping[str, str]) -> str:
    """`cowboy:3,kobold` as `3 × Cowboy, Kobold musketeer`."""
    words = []
    for entry in army.split(","):
        roster, _colon, count = entry.partition(":")
        if count:
            words.append(f"{count} × {names[roster]}")
        else:
            words.append(names[roster])
    return ", ".join(words)


def names_of(game: Game) -> dict[str, str]:
    """Each roster's name, with its id where another has the same, and a mark if it lacks a rule."""
    uses = Counter(str(roster.name) for roster in game.rosters.values())
    names = {}
    for roster in game.rosters.values():
        name = str(roster.name)
        if uses[name] > 1:
            name += f" ({roster.id})"
        if roster.unplayed:
            name = UNPLAYED_MARK + name
        names[roster.id] = name
    return names


def faction_names(game: Game) -> dict[str, str]:
    return {id: str(name) for id, name in game.factions.items()}
