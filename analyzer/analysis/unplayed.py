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
    if not subjects or not any(roster.unplayed for roster in game.rosters.values()):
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
    unsaid = [roster for roster in rosters if game.rosters[roster].warning not in note]
    return "; ".join(filter(None, [note, *unplayed_words(game, unsaid)]))


def rosters_in(game: Game, armies: Iterable[str]) -> list[str]:
    """The ids of the rosters in these written armies, each once and in order."""
    builds = [build for army in armies if army for build, _copies in entries_of(game, army)]
    return list(dict.fromkeys(member.roster for build in builds for member in build.members()))


def unplayed_words(game: Game, rosters: Iterable[str]) -> list[str]:
    """A note for each of these rosters that has rules which the battles leave out."""
    return [
        _(
            "{roster} is played without {rules} (not modelled)",
            roster=roster_in_note(game, roster),
            rules=", ".join(game.rosters[roster].unplayed),
        )
        for roster in rosters
        if game.rosters[roster].unplayed
    ]
