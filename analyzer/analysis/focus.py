"""What `report --only` names: extras, rosters or factions."""

from collections.abc import Sequence

from analyzer.analysis.advice.probes import is_named
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.games.probes import Probe
from analyzer.ruleset.model.names import name_key


def focus_of(games: Sequence[Game], words: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The extras that the words name, and the rosters that they name in each game."""
    extras: list[str] = []
    named: list[set[str]] = [set() for _game in games]
    probes = _all_probes(games) if words else []
    for word in words:
        for name in _names_in(games, word):
            matches = [_rosters_called(game, name) for game in games]
            # A roster wins over a probe of the same name, unless the probe is of a named thing.
            candidates = [probe for probe in probes if probe.thing or not any(matches)]
            if any(is_named(probe, name) for probe in candidates):
                extras.append(name)
            elif any(matches):
                named = [some | more for some, more in zip(named, matches, strict=True)]
            else:
                known = [id for game in games for id in (*game.factions, *game.rosters)]
                known += dict.fromkeys(probe.thing or probe.id for probe in probes)
                raise InputError(unknown("roster, faction or extra", name, known))
    for game, some in zip(games, named, strict=True):
        if some and not any(game.rosters[roster].rated for roster in some):
            raise InputError(f"{min(some)} has no weapon or price, so there is nothing to report")
    rosters_by_game = [
        [roster for roster in game.rosters if roster in some]
        for game, some in zip(games, named, strict=True)
    ]
    return extras, rosters_by_game


def _all_probes(games: Sequence[Game]) -> list[Probe]:
    probes: list[Probe] = []
    for game in games:
        if of_game := game.probes():
            probes += of_game.probes
    return probes


def _names_in(games: Sequence[Game], word: str) -> list[str]:
    """The word split at its commas, unless the whole of it is the name of a roster or a faction."""
    if any(_rosters_called(game, word) for game in games):
        return [word]
    return [name.strip() for name in word.split(",") if name.strip()]


def _rosters_called(game: Game, word: str) -> set[str]:
    """The rosters that have this id or name, or whose faction has it."""
    if word in game.rosters:
        return {word}

    def is_among(*names: str) -> bool:
        return name_key(word) in map(name_key, filter(None, names))

    factions = {id for id, name in game.factions.items() if is_among(id, name.en, name.ru)}
    rosters = game.rosters.values()
    return {r.id for r in rosters if r.faction in factions or is_among(r.id, r.name.en, r.name.ru)}
