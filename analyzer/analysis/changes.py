"""What differs in one roster between two versions of a game, in words."""

from analyzer.games.armies import Offer
from analyzer.games.game import Game
from analyzer.language import _, figure
from analyzer.ruleset.model.editor.describing import Differences


def stat_changes(old: Game, new: Game, roster: str) -> list[str]:
    """The changes to a roster's stats, weapons and abilities."""
    lines = Differences(old.ruleset, new.ruleset, new.tuning.stat).of_roster(roster)
    before, after = (_offers_to(game, roster) for game in (old, new))
    lines += [_("loses {what}", what=offer.name) for id, offer in before.items() if id not in after]
    return lines + [_("gains {what}", what=o.name) for id, o in after.items() if id not in before]


def _offers_to(game: Game, roster: str) -> dict[str, Offer]:
    return {id: offer for id, offer in game.offers.items() if offer.roster == roster}


def all_changes(old: Game, new: Game, roster: str) -> list[str]:
    """The changes to a roster's price, to its stats, and to its limit on copies."""
    lines = stat_changes(old, new, roster)
    before = old.rosters[roster].points
    after = new.rosters[roster].points
    # A price that the game works out may move with other data, and is then no change of its own.
    is_rewritten = _written_price(old, roster) != _written_price(new, roster)
    if before != after and (lines or is_rewritten):
        lines.insert(
            0, _("price {before} → {after}", before=_price_text(before), after=_price_text(after))
        )
    for id, offer in _offers_to(new, roster).items():
        if id in old.offers and old.offers[id].points != offer.points:
            costs = _price_text(old.offers[id].points), _price_text(offer.points)
            lines.append(f"{offer.name} {costs[0]} → {costs[1]}")
    limit = new.limit_of(roster)
    if limit != old.limit_of(roster):
        if limit:
            lines.append(_("at most {n} in an army", n=limit))
        else:
            lines.append(_("no limit on copies"))
    return lines


def _written_price(game: Game, roster: str) -> object:
    return dict(game.ruleset)["rosters"][roster].points


def _price_text(price: float | None) -> str:
    if price is None:
        return "–"
    return figure(price, ".10g")
