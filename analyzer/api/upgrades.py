"""What a question about prices adds to its result, in a game that has upgrades."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from analyzer.analysis.pricing.upgrades import taken_words
from analyzer.analysis.pricing.verdicts import BAND
from analyzer.report.text.tables import records
from analyzer.results import kinds
from analyzer.results.result import Result

if TYPE_CHECKING:
    from analyzer.analysis.pricing.prices import Pricing


def with_upgrades(result: Result, pricing: "Pricing", band: float = BAND) -> Result:
    """The result with the table of upgrades in its run, and with those that are no choice."""
    if not pricing.upgrades:
        return result
    table = pricing.worths.table(pricing.note, band)
    offers = pricing.game.offers
    printed = {id: offer.points for id, offer in offers.items() if offer.points is not None}
    result = result.with_run(upgrades=records(Result(kinds.EXTRAS, table)))
    return with_taken(result, pricing, printed)


def with_taken(result: Result, pricing: "Pricing", costs: Mapping[str, float]) -> Result:
    """The result with the upgrades that are always taken at these costs, and those never."""
    always, never = pricing.worths.taken(costs)
    result = result.with_run(always_taken=always, never_taken=never)
    return result.with_notes(taken_words(pricing.game, always, never))
