"""What is loaded, and naming rosters and armies."""

import statistics
from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.naming import known_unit
from analyzer.errors import InputError, shown
from analyzer.games.armies import Build
from analyzer.games.game import Game, RosterInfo
from analyzer.language import _, current
from analyzer.results import kinds
from analyzer.results.result import Result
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


def roster_in_note(game: Game, roster: str) -> str:
    """How a note names a roster: by its id in English, and by its name in other languages."""
    if current() == "en":
        return roster
    if roster not in game.rosters:  # a built unit
        return army_in_words(roster, names_of(game))
    return str(game.rosters[roster].name)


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
    """How many armies to hold in memory together. Each has a number for every column."""
    return min(20_000, 8_000_000 // len(game.catalogue.columns))


def roster_indices(game: Game, rosters: Iterable[str]) -> Counts:
    """The index of each of these rosters, offers or builds in an army or a price vector."""
    return np.array([game.catalogue.places[roster] for roster in rosters], np.int64)


def no_armies(game: Game, *shape: int) -> Armies:
    """An array of armies that hold nothing yet."""
    return np.zeros((*shape, len(game.catalogue.columns)), np.int32)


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
    """These prices of rosters and offers, in the game's order, with printed ones for the rest."""
    usual = zip(game.catalogue.columns, printed_prices(game), strict=True)
    return np.array([prices.get(id, points) for id, points in usual], float)


def listed_prices(game: Game) -> Numbers:
    """The printed price of each column, or NaN for a roster that has none."""
    rosters = [roster.points or np.nan for roster in game.rosters.values()]
    offers = [offer.points or 0 for offer in game.offers.values()]
    return np.array([*rosters, *offers, *(0 for _build in game.builds)], float)


def printed_prices(game: Game) -> Numbers:
    """Every printed price. Tactics need one for each roster, so the unpriced get the median."""
    rosters = game.rosters.values()
    usual = statistics.median(
        [r.points for r in rosters if r.points and not r.parts] or [USUAL_PRICE]
    )
    return np.nan_to_num(listed_prices(game), nan=usual)


def model_counts(game: Game) -> Armies:
    """The models that each column adds to an army."""
    counts = no_armies(game)
    models = [roster.models for roster in game.rosters.values()]
    models += [offer.adds for offer in game.offers.values()]
    counts[: len(models)] = models
    return counts


def with_offers(game: Game, rosters: Iterable[str]) -> list[str]:
    """These rosters, and then all that they may buy."""
    buyers = dict.fromkeys(rosters)
    return [*buyers, *(id for id, offer in game.offers.items() if offer.roster in buyers)]


def entries_of(game: Game, text: str) -> list[tuple[Build, int]]:
    """`cowboy:3,guards+captain` as each unit that it names, with its copies."""
    entries = []
    for entry in text.split(","):
        unit, colon, count = (word.strip() for word in entry.partition(":"))
        is_count = count.isascii() and count.isdigit() and len(count) < 10 and int(count) > 0
        if colon and not is_count:
            raise InputError(
                f"army {shown(text)}: {shown(count)} is not a count of 1 or more; "
                "write an army like cowboy:3,kobold"
            )
        try:
            entries.append((known_unit(game, unit), int(count or 1)))
        except InputError as error:
            raise InputError(f"army {shown(text)}: {error}") from None
    return entries


def parse_army(game: Game, text: str) -> Armies:
    """A written army as a row of totals. The game must have its builds."""
    entries = entries_of(game, text)
    models = sum(
        count * game.rosters[member.roster].models
        for build, count in entries
        for member in build.members()
    )
    if models > limits.MODELS_A_SIDE:
        raise InputError(
            f"army {shown(text)} has {models} models, past the limit of "
            f"{limits.MODELS_A_SIDE} models a side"
        )
    units = no_armies(game, 1)
    for build, count in entries:
        units[0, game.catalogue.places[build.id]] += count
    return np.asarray(game.catalogue.totals(units)[0])


def army_name(game: Game, army: Armies) -> str:
    """An army as `parse_army` reads it, such as `cowboy:3,kobold`."""
    catalogue = game.catalogue
    units = catalogue.units(army[None])[0]
    places = sorted(np.flatnonzero(units), key=lambda n: catalogue.hosts[n])
    entries = ((catalogue.columns[n], units[n]) for n in places)
    return ",".join(unit if n == 1 else f"{unit}:{n}" for unit, n in entries)


def army_in_words(army: str, names: Mapping[str, str]) -> str:
    """`cowboy:3,guards+banner` as `3 × Cowboy, Guards + Banner`. `names` is from `names_of`."""
    words = []
    for entry in army.split(","):
        unit, _colon, count = entry.partition(":")
        roster, *more = unit.split("+")
        name = " + ".join([names[roster], *(names.get(f"+{id}") or names[id] for id in more)])
        words.append(f"{count} × {name}" if count else name)
    return ", ".join(words)


def names_of(game: Game) -> dict[str, str]:
    """Each roster's name, with its id where another has the same, and a mark if it lacks a rule.

    Each upgrade's name is there too, under `+` and its id.
    """
    uses = Counter(str(roster.name) for roster in game.rosters.values())
    names = {}
    for roster in game.rosters.values():
        name = str(roster.name)
        if uses[name] > 1:
            name += f" ({roster.id})"
        if roster.unplayed:
            name = UNPLAYED_MARK + name
        names[roster.id] = name
    return names | {f"+{offer.upgrade}": str(offer.name) for offer in game.offers.values()}


def faction_names(game: Game) -> dict[str, str]:
    return {id: str(name) for id, name in game.factions.items()}
