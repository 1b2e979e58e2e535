"""Saying, wherever a roster appears, which of its rules were not played."""

import functools
from collections.abc import Iterable

from analyzer.analysis.rosters import entries_of, roster_in_note
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results.result import Result


def with_unplayed(game: Game, result: Result) -> Result:
    """The result, with a note in each row that is about a roster with unplayed rules."""
    subjects = result.kind.subjects
    has_any = any(roster.unplayed for roster in game.rosters.values())
    if not subjects or not (has_any or any(offer.unplayed for offer in game.offers.values())):
        return result
    table = result.table
    old_notes = table.reindex(columns=["note"]).note.astype(object).fillna("")
    armies = table[subjects].fillna("").itertuples(index=False, name=None)
    extended = functools.cache(functools.partial(_extended_note, game))
    notes = [extended(note, row) for note, row in zip(old_notes, armies, strict=True)]
    return result.with_table(table.assign(note=notes))


def _extended_note(game: Game, note: str, armies: tuple[str, ...]) -> str:
    """A row's note, with the unplayed rules that it does not name yet."""
    rosters = rosters_in(game, armies)
    unsaid = [id for id in rosters if id in game.offers or game.rosters[id].warning not in note]
    return "; ".join(filter(None, [note, *unplayed_words(game, unsaid)]))


def rosters_in(game: Game, armies: Iterable[str]) -> list[str]:
    """The ids of the rosters and offers in these written armies, each once and in order."""
    builds = [build for army in armies if army for build, _copies in entries_of(game, army)]
    return list(dict.fromkeys(part for build in builds for part in build.parts()))


def unplayed_words(game: Game, parts: Iterable[str]) -> list[str]:
    """A note for each of these rosters or offers that has rules which the battles leave out."""
    notes = []
    for id in parts:
        if rules := (game.offers.get(id) or game.rosters[id]).unplayed:
            name = game.offer_name(id) if id in game.offers else roster_in_note(game, id)
            words = _(
                "{roster} is played without {rules} (not modelled)",
                roster=name,
                rules=", ".join(rules),
            )
            notes.append(words)
    return notes
