"""What `report --only` names: extras, rosters or factions."""

from collections.abc import Sequence

from analyzer.analysis.advice.probes import is_named
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.ruleset.model.names import loosely


def focus_of(games: Sequence[Game], words: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The extras, and each game's rosters. A word may hold several, with commas between them."""
    extras: list[str] = []
    named: list[set[str]] = [set() for _game in games]
    probes = [p for game in games if words and (each := game.probes()) for p in each.probes]
    for word in words:
        is_one = any(_rosters_called(game, word) for game in games)
        for name in [word] if is_one else filter(None, map(str.strip, word.split(","))):
            found = [_rosters_called(game, name) for game in games]
            if any(is_named(probe, name) for probe in probes if probe.thing or not any(found)):
                extras.append(name)
            elif any(found):
                named = [some | more for some, more in zip(named, found, strict=True)]
            else:
                known = [id for game in games for id in (*game.factions, *game.rosters)]
                known += dict.fromkeys(probe.thing or probe.id for probe in probes)
                raise InputError(unknown("roster, faction or extra", name, known))
    for game, some in zip(games, named, strict=True):
        if some and not any(game.rosters[roster].rated for roster in some):
            raise InputError(f"{min(some)} has no weapon or price, so there is nothing to report")
    return extras, [
        [r for r in g.rosters if r in some] for g, some in zip(games, named, strict=True)
    ]


def _rosters_called(game: Game, word: str) -> set[str]:
    """By its id or name, or its faction's."""
    if word in game.rosters:
        return {word}

    def is_it(*names: str) -> bool:
        return loosely(word) in map(loosely, filter(None, names))

    factions = {id for id, name in game.factions.items() if is_it(id, name.en, name.ru)}
    rosters = game.rosters.values()
    return {r.id for r in rosters if r.faction in factions or is_it(r.id, r.name.en, r.name.ru)}
