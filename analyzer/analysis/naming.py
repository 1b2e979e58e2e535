"""What a user's words name: a roster, or a unit that is built of several parts."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.errors import InputError, shown, unknown
from analyzer.games.armies import Build, Offer
from analyzer.games.game import Game
from analyzer.ruleset.model.names import is_called, name_key
from analyzer.ruleset.model.schema import Text


def _is_called(word: str, id: str, name: Text) -> bool:
    return name_key(word) == name_key(id) or is_called(word, name)


def known_roster(game: Game, roster: str) -> str:
    """The id of the roster that has this id, or this name in either language."""
    if roster in game.rosters:
        return roster
    named = [info.id for info in game.rosters.values() if _is_called(roster, info.id, info.name)]
    if len(named) > 1:
        raise InputError(
            f"more than one roster is called {shown(roster)}; say {' or '.join(named)}"
        )
    if not named:
        names = [r.name.ru for r in game.rosters.values() if r.name.ru and not roster.isascii()]
        raise InputError(unknown("roster", roster, [*game.rosters, *names]))
    return named[0]


def offers_called(game: Game, word: str) -> list[Offer]:
    """The offers of the upgrade that has this id, or this name in either language."""
    offers = game.offers.values()
    by_id = [offer for offer in offers if word in (offer.upgrade, offer.id)]
    return by_id or [offer for offer in offers if _is_called(word, offer.upgrade, offer.name)]


def known_unit(game: Game, text: str) -> Build:
    """The unit that `guards+banner+captain` names. It is an error if no player could build it.

    An upgrade goes to the last roster before it that may buy it.
    """
    is_a_name = any(text in (roster.name.en, roster.name.ru) for roster in game.rosters.values())
    if "+" not in text or is_a_name:
        return Build(known_roster(game, text))
    first, *words = (word.strip() for word in text.split("+"))
    members = [Build(known_roster(game, first))]
    for word in words:
        offers = {offer.roster: offer for offer in offers_called(game, word)}
        buyers = [n for n, member in enumerate(members) if member.roster in offers]
        if buyers:
            buyer = members[buyers[-1]]
            members[buyers[-1]] = _upgraded(game, buyer, offers[buyer.roster])
        else:
            members.append(Build(_other_roster(game, members[-1].roster, word, bool(offers))))
    if game.rosters[members[0].roster].carries and not _may_join(game, *members[:2]):
        return _loaded(game, members[0], members[1:])
    return _joined(game, members)


def _other_roster(game: Game, last: str, word: str, is_an_upgrade: bool) -> str:
    """The roster that a word after `+` names, when nobody before it may buy it as an upgrade."""
    if any(_is_called(word, roster.id, roster.name) for roster in game.rosters.values()):
        return known_roster(game, word)
    own = [offer.upgrade for offer in game.offers.values() if offer.roster == last]
    if is_an_upgrade:
        raise InputError(
            f"{last} cannot take {shown(word)}; it may take {', '.join(own) or 'no upgrade'}"
        )
    heroes = [roster.id for roster in game.rosters.values() if last in roster.joins]
    raise InputError(unknown("upgrade or roster", word, [*own, *heroes] or game.rosters))


def _upgraded(game: Game, member: Build, offer: Offer) -> Build:
    if offer.upgrade in member.upgrades:
        raise InputError(f"{member.roster} takes {offer.upgrade} twice")
    for other in member.upgrades:
        if offer.group and game.offers[f"{member.roster}+{other}"].group == offer.group:
            raise InputError(
                f"{member.roster} may take only one upgrade of the group '{offer.group}', and has "
                f"both {other} and {offer.upgrade}"
            )
    taken = {*member.upgrades, offer.upgrade}
    listed = [other.upgrade for other in game.offers.values() if other.roster == member.roster]
    return replace(member, upgrades=tuple(id for id in listed if id in taken))


def _may_join(game: Game, host: Build, hero: Build | None = None) -> bool:
    return hero is not None and host.roster in game.rosters[hero.roster].joins


def _joined(game: Game, members: Sequence[Build]) -> Build:
    """One unit of these members: a roster alone, or a hero and its host in either order."""
    if len(members) == 1:
        return members[0]
    host, hero, *more = members
    if _may_join(game, hero, host) and not _may_join(game, host, hero):
        host, hero = hero, host
    if not _may_join(game, host, hero):
        hosts = ", ".join(game.rosters[hero.roster].joins) or "no unit"
        raise InputError(f"{hero.roster} cannot join {host.roster}; it may join {hosts}")
    if more:
        raise InputError(
            f"only one roster may join a unit, and {hero.roster} has joined {host.roster}"
        )
    return replace(host, hero=hero)


def _loaded(game: Game, transport: Build, members: Sequence[Build]) -> Build:
    """A transport with these members aboard. A hero joins the unit before it, if it may."""
    passengers: list[Build] = []
    for member in members:
        if not game.rosters[member.roster].seats:
            raise InputError(f"{member.roster} cannot ride in a transport")
        if passengers and not passengers[-1].hero and _may_join(game, passengers[-1], member):
            passengers[-1] = replace(passengers[-1], hero=member)
        else:
            passengers.append(member)
    seats = sum(_seats_of(game, member) for member in members)
    carries = game.rosters[transport.roster].carries
    if seats > carries:
        raise InputError(
            f"{transport.roster} carries {carries}, and its passengers need {seats} seats"
        )
    return replace(transport, passengers=tuple(passengers))


def _seats_of(game: Game, member: Build) -> int:
    roster = game.rosters[member.roster]
    added = sum(game.offers[f"{roster.id}+{id}"].adds for id in member.upgrades)
    return roster.seats * (roster.models + added) // roster.models
