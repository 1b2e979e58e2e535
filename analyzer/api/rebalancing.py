"""A study's questions about a whole ruleset: mending it, and comparing two versions of it."""

from dataclasses import replace
from pathlib import Path

from analyzer import saving
from analyzer.analysis.advice.tune import check_tunable
from analyzer.analysis.rebalancing.diff import (
    budget_changes,
    matchup_changes,
    matchup_words,
    price_changes,
    roster_changes,
    rule_changes,
    with_old_ids,
)
from analyzer.analysis.rebalancing.locks import Locks
from analyzer.analysis.rebalancing.patch_notes import (
    MOST_GAP,
    check_words,
    checked_prices,
    not_mended,
    patch_notes,
)
from analyzer.analysis.rebalancing.rebalance import Rebalanced, rebalanced
from analyzer.analysis.settings import Run
from analyzer.api import arguments
from analyzer.api.arguments import Words, check_choice
from analyzer.api.context import Context
from analyzer.api.upgrades import with_upgrades
from analyzer.api.writing import check_writing, save_copy
from analyzer.errors import InputError
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.language import _, term
from analyzer.results.result import Result
from analyzer.ruleset.files import user_path


def rebalance(
    context: Context,
    out: str | Path | None,
    keep_price: Words,
    lock: Words,
    notes: str | Path | None,
    force: bool,
    effort: str,
    battles: int | None,
) -> Result:
    note_files = [user_path(notes)] if notes else []
    context.check_outputs(note_files)
    if out:
        check_writing(context, out, force, only=(), beside=note_files)
    saving.check(note_files, force)

    game = context.game
    kept = context.roster_ids(keep_price)
    locks = Locks(game, arguments.words(lock))
    for roster in kept:
        if not game.rosters[roster].unplayed:  # such a roster's price is kept in any case
            check_tunable(game.rosters[roster])
    pricing = context.pricing(effort, battles)
    done = rebalanced(pricing, kept, locks, context.asked_run(effort))
    # The table is the check's, and so is the play. Its seed follows from the one that was given.
    played = replace(done.check.pricing.run, seed=pricing.run.seed)
    account = _with_search(_account_of(game, done, effort), pricing.run)
    result = context.finished(account, played=played)

    beside = dict.fromkeys(note_files, result.run["patch_notes"].encode())
    if out:
        save_copy(context, done.changes, out, force, beside)
    else:
        saving.save(beside, force)
    return result


def _account_of(before: Game, done: Rebalanced, effort: str) -> Result:
    """The new prices, with what was changed and what the check found."""
    faults = list(not_mended(done))
    markdown = patch_notes(before, done.game)
    check = check_words(done, faults)
    prices = with_upgrades(checked_prices(before, done), done.check.pricing, MOST_GAP)
    return prices.with_run(
        effort=effort,
        **done.check.pricing.summary(),
        all_battles=done.battles,
        check_seed=done.check.pricing.run.seed,
        change=[str(edit) for edit in done.changes],
        strongest=done.check.strongest.to_dict("records"),
        patch_notes=markdown,
        not_mended=faults,
        passed=not faults,
        check=check,
        notes=[*check, *prices.notes, "", *markdown.splitlines()],
    )


def _with_search(account: Result, search: Run) -> Result:
    """The account with the play that chose the changes, if the check had another player."""
    if not search.player:
        return account
    note = _(
        "That player is the new ruleset's own. The changes were chosen with {tactics} play of the "
        "old one.",
        tactics=term("tactics", search.tactics[0]),
    )
    return account.with_run(
        search_tactics=search.tactics[0],
        search_player=dict(search.player),
        notes=[note, *account.notes],
    )


def diff(
    context: Context, new: Game | str | Path, by: str, effort: str, battles: int | None
) -> Result:
    check_choice(by, "roster", "matchup")
    old = context.game
    if not isinstance(new, Game):
        changes = [edit.text for edit in old.changes if edit.text]
        new = load_game(new, old.scenario, changes, old.source.files.encoding)
    if type(new.loader) is not type(old.loader):
        raise InputError(f"{old.name} and {new.name} are of different games")
    new = with_old_ids(old, new)
    pricing = context.pricing(effort, battles).require_prices()
    matchups = matchup_changes(pricing, new)
    result = matchups if by == "matchup" else price_changes(pricing, new)

    rules = rule_changes(old, new)
    notes = list(budget_changes(old, new))
    notes += [_("In the rules: {change}.", change=change) for change in rules]
    if not rules and not any(roster_changes(old, new).values()):
        notes.append(_("Nothing changes."))
    notes += matchup_words(new, matchups)
    if pricing.run.player:
        notes.insert(0, _("The player is the old version's, and both versions are played alike."))
    result = result.with_run(effort=effort, **pricing.summary(), new=new.name, by=by)
    return context.finished(result.with_notes(notes), new, pricing.run)
