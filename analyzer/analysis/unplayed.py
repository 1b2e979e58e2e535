"""Saying, wherever a roster appears, which of its rules were not played."""

import functools
from collections.abc import Iterable

import pandas as pd

from analyzer.analysis.rosters import called, known_roster
from analyzer.games.game import Game
from analyzer.language import _

_NAMING = ("roster", "a", "b", "c", "other", "attacker", "target", "army")


def with_unplayed(game: Game, table: pd.DataFrame) -> pd.DataFrame:
    """The table, with a note in each row that names such a roster."""
    naming = [column for column in _NAMING if column in table]
    if not naming or not any(roster.unplayed for roster in game.rosters.values()):
        return table
    said = functools.cache(functools.partial(_note, game))
    old = table.note.fillna("") if "note" in table else [""] * len(table)
    armies = table[naming].fillna("").itertuples(index=False, name=None)
    return table.assign(note=[said(note, row) for note, row in zip(old, armies, strict=True)])


def _note(game: Game, note: str, armies: tuple[str, ...]) -> str:
    unsaid = [r for r in rosters_in(game, armies) if not _is_said(game.rosters[r].warning, note)]
    return "; ".join(filter(None, [note, *unplayed_words(game, unsaid)]))


def _is_said(warning: str, note: str) -> bool:
    return warning in note


def rosters_in(game: Game, armies: Iterable[str]) -> list[str]:
    entries = (entry.partition(":")[0].strip() for army in armies for entry in army.split(","))
    return list(dict.fromkeys(known_roster(game, entry) for entry in entries if entry))


def unplayed_words(game: Game, rosters: Iterable[str]) -> list[str]:
    return [
        _(
            "{roster} is played without {rules} (not modelled)",
            roster=called(game, roster),
            rules=", ".join(game.rosters[roster].unplayed),
        )
        for roster in rosters
        if game.rosters[roster].unplayed
    ]
