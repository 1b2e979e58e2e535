"""The page that playtesters are handed: each roster as it was priced."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from analyzer.analysis.battles.army_rules import army_rule_words
from analyzer.analysis.rosters import names_of
from analyzer.games.armies import Offer
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.report.site.pages import page

if TYPE_CHECKING:
    from analyzer.analysis.pricing.prices import Pricing


def army_list_page(
    game: Game, shown: Iterable[str], pricing: "Pricing | None", run: Mapping[str, Any]
) -> bytes:
    """The page of the `shown` rosters, at the pricing's suggested prices, or else as printed."""
    rosters = [game.rosters[roster] for roster in shown]
    ruleset = game.ruleset
    names = names_of(game)
    rows_by_roster = None
    costs = {id: offer.points for id, offer in game.offers.items()}
    if pricing is not None:
        rows_by_roster = {row.roster: row for row in pricing.table.itertuples()}
        costs |= pricing.worths.suggested()
    sizes = Counter((offer.roster, offer.group) for offer in game.offers.values())
    offers: dict[str, dict[str, list[Offer]]] = defaultdict(lambda: defaultdict(list))
    for offer in game.offers.values():  # an upgrade with no rival is listed as if it had no group
        offers[offer.roster][offer.group if sizes[offer.roster, offer.group] > 1 else ""].append(
            offer
        )
    return page(
        "army-list.html",
        game=game,
        title=ruleset.name or game.name,
        rosters=rosters,
        names=names,
        hosts={roster.id: ", ".join(names[id] for id in roster.joins) for roster in rosters},
        suggested=rows_by_roster,
        offers=offers,
        costs=costs,
        army_rules=list(army_rule_words(game)),
        run=run,
        length_unit=_(game.length_unit),
        glossary={word: text for roster in rosters for word, text in roster.glossary.items()},
        readings=[
            (question.text, question.answers[ruleset.reading(name)].text)
            for name, question in ruleset.questions.items()
        ],
    )
