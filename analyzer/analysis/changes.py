"""What differs in one roster between two versions of a game, in words."""

from analyzer.games.game import Game
from analyzer.language import _, figure
from analyzer.ruleset.model.editor.describing import Differences


def stat_changes(old: Game, new: Game, roster: str) -> list[str]:
    """The changes to a roster's stats, weapons and abilities."""
    return Differences(old.ruleset, new.ruleset, new.tuning.stat).of_roster(roster)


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
