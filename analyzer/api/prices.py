"""A study's questions about what each roster should cost."""

from dataclasses import replace

from analyzer.analysis.advice.rescaling import rescaled, rescaling, scale_probe
from analyzer.analysis.battles.usage import Usage
from analyzer.analysis.pricing.newcomers import price_only
from analyzer.analysis.pricing.verdicts import is_a_choice, is_unfair, verdict_for_check
from analyzer.analysis.proof.ranges import NOT_MEASURED, Repricings, repriced, with_range
from analyzer.analysis.rosters import roster_in_note
from analyzer.analysis.settings import effort_named, pricing_battles
from analyzer.analysis.unplayed import unplayed_words
from analyzer.api.arguments import Words
from analyzer.api.context import Context
from analyzer.api.upgrades import with_upgrades
from analyzer.api.writing import fingerprint
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.parameters import share
from analyzer.results import kinds
from analyzer.results.result import Result


def prices(
    context: Context, only: Words, scale: str | None, ranges: bool, effort: str, battles: int | None
) -> Result:
    def size_for(game: Game) -> int:
        return pricing_battles(game, effort_named(effort), battles, context.run)

    wanted = context.roster_ids(only)
    has_range = ranges and effort_named(effort).depth > 0
    if wanted and scale:
        raise InputError("a new scale changes every price, so it cannot go with 'only'")
    probe = scale_probe(context.probes(), scale) if scale else None

    if wanted:
        context.check_can_price()
        table, pricing, untested = price_only(
            context.game, wanted, size_for, context.asked_run(effort), has_range
        )
        usage_notes = pricing.usage.on_stalemates()  # what the held rosters never did, these may
    else:
        pricing = context.pricing(effort, battles)
        others = repriced(pricing) if has_range and pricing.fair else Repricings({}, [])
        table = with_range(pricing.table, others.tables)
        untested = others.untested
        usage_notes = pricing.usage.notes()

    result = Result(kinds.PRICES, table, {"fingerprint": fingerprint(context)})
    if not (wanted or probe):
        result = with_upgrades(result, pricing)
    if probe:
        new_scale = rescaling(pricing, context.probes(), probe)
        upgrades = {id: worth * new_scale.factor for id, worth in pricing.upgrades.items()}
        resampled = pricing.upgrades_resampled * new_scale.factor
        if upgrades:
            result = with_upgrades(
                result, replace(pricing, upgrades=upgrades, upgrades_resampled=resampled)
            )
        result = result.with_table(rescaled(context.game, table, new_scale))
        result = result.with_run(scale=scale, factor=new_scale.factor).with_notes([new_scale.note])
    notes = [_("Not tested: {what}", what=what) for what in untested]
    if not has_range:
        notes.append(_(NOT_MEASURED))
    if pricing.run.player and pricing.game.tree.plain() != context.game.tree.plain():
        notes.append(_("The player is that of the unchanged ruleset, whose prices are held."))
    return context.priced(result.with_notes(notes + usage_notes), pricing, effort)


def check(context: Context, tolerance: float | str, effort: str, battles: int | None) -> Result:
    band = share(tolerance, "tolerance", 0, 1000)
    pricing = context.pricing(effort, battles)
    table = pricing.table.copy()
    unfair = []
    for row in table[table.verdict != "not-rated"].itertuples():
        roster = context.game.rosters[row.roster]
        if not is_a_choice(row.low, row.high):
            table.loc[row.Index, "verdict"] = verdict_for_check(roster, row.low, row.high, band)
        if is_unfair(roster, row.low, row.high, band):
            unfair.append(roster.id)
    for id, offer in context.game.offers.items():
        if pricing.worths.verdict(offer, band) in ("underpriced", "overpriced"):
            unfair.append(id)
    if not unfair:
        pricing.require_prices()  # a gate that measured nothing must not pass
    run = {
        "fingerprint": fingerprint(context),
        "notes": pricing.usage.notes(),
        "tolerance": band,
        "unfair": unfair,
    }
    return context.priced(
        with_upgrades(Result(kinds.CHECK, table, run), pricing, band), pricing, effort
    )


def usage(context: Context, only: Words, effort: str, battles: int | None) -> Result:
    game = context.game
    named = context.roster_ids(only) or game.rosters
    parts = (part for roster in named for part in game.rosters[roster].parts or [roster])
    rosters = list(dict.fromkeys(parts))
    pricing = context.pricing(effort, battles)
    if not pricing.battles:
        pricing.require_prices()
    result = pricing.usage.result(rosters).with_run(effort=effort, **pricing.summary())
    notes = _usage_notes(game, pricing.usage, rosters)
    return context.finished(result.with_notes(notes), played=pricing.run)


def _usage_notes(game: Game, usage: Usage, rosters: list[str]) -> list[str]:
    notes = [_("Uses are the mean for one copy of the roster in one battle."), *usage.notes()]
    notes += usage.uncounted(rosters)
    notes += [f"{words}." for words in unplayed_words(game, rosters)]
    absent = [roster_in_note(game, roster) for roster in rosters if not usage.has_seen(roster)]
    if absent:
        notes.append(_("In none of the pricing's battles: {rosters}.", rosters=", ".join(absent)))
    return notes
