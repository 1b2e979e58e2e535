"""Single battles that are worth watching: a typical one, or an upset."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from analyzer.analysis.battles.fighting import scores_of
from analyzer.analysis.battles.winrates import one_matchup
from analyzer.analysis.rosters import UNPLAYED_MARK, army_in_words, army_name, names_of, parse_army
from analyzer.analysis.settings import Run, sample_size
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.skirmish.matchups import Counts, Matchups
from analyzer.skirmish.replay import Replay
from analyzer.skirmish.tally import Tally

PICKS = ("typical", "upset")
_LOOKED_AT, _MOST_LOOKED_AT = 100, 2_000
_ON_A_CARD = 3  # best matchups, and as many worst
_FOR_A_CARD = 7  # battles that are looked at, to choose one to replay
_OUTCOMES = (Tally.WINS, Tally.DRAWS, Tally.LOSSES)


@dataclass(frozen=True)
class Example:
    """One battle between the armies `a` and `b`, with its replay."""

    a: str
    b: str
    number: int  # among the matchup's battles, from 1
    pick: str | None
    replay: Replay


def example(
    game: Game,
    a: str,
    b: str,
    run: Run,
    number: int | None,
    pick: str | None,
) -> Example:
    """The very battle that `battle` plays with this number, or one that is picked from those."""
    if pick is not None and pick not in PICKS:
        raise InputError(unknown("pick", pick, PICKS))
    if pick is not None and number is not None:
        raise InputError("give the number of a battle or a pick, not both")
    matchup = one_matchup(game, a, b, run)
    index = sample_size(number, 1, "number") - 1
    if pick == "typical":
        index = _typical(_tallies_by_battle(game, matchup, 0, _LOOKED_AT))
    elif pick == "upset":
        index = _upset(game, matchup, _tallies_by_battle(game, matchup, 0, _LOOKED_AT))
    runs = np.array([[matchup.runs[0, 0], index, 1]])
    names = [army_name(game, parse_army(game, army)) for army in (a, b)]
    replay = game.battles.replay(replace(matchup, runs=runs))
    if replay.winner is not None:
        roster_names = {id: name.removeprefix(UNPLAYED_MARK) for id, name in names_of(game).items()}
        victory = _("Victory for {army}.", army=army_in_words(names[replay.winner], roster_names))
        replay = replace(replay, ending=f"{victory} {replay.ending}")
    return Example(names[0], names[1], index + 1, pick, replay)


def _tallies_by_battle(game: Game, matchup: Matchups, first: int, count: int) -> Counts:
    """A row of tallies for each battle."""
    runs = np.column_stack(np.broadcast_arrays(matchup.runs[0, 0], first + np.arange(count), 1))
    a, b = (np.repeat(side, count, axis=0) for side in (matchup.a, matchup.b))
    return game.battles.play(replace(matchup, a=a, b=b, runs=runs)).tallies


def _typical(tallies: Counts, usual: Tally | None = None) -> int:
    """The index of a battle with the commonest outcome, or `usual`, and the median length."""
    if usual is None:
        usual = _OUTCOMES[int(tallies[:, _OUTCOMES].sum(axis=0).argmax())]
    alike = np.flatnonzero(tallies[:, usual])
    return int(alike[np.argsort(tallies[alike, Tally.TURNS], kind="stable")[len(alike) // 2]])


def _upset(game: Game, matchup: Matchups, tallies: Counts) -> int:
    """The first battle that the weaker side wins."""
    surprise = Tally.LOSSES if scores_of(tallies).mean() >= 0.5 else Tally.WINS
    while not tallies[:, surprise].any():
        if len(tallies) >= _MOST_LOOKED_AT:
            raise InputError(
                f"there is no upset: the weaker side wins none of {len(tallies)} battles"
            )
        tallies = np.vstack((tallies, _tallies_by_battle(game, matchup, len(tallies), _LOOKED_AT)))
    return int(tallies[:, surprise].argmax())


@dataclass(frozen=True)
class CardMatchups:
    """Rows of win rates at equal points, the most telling first."""

    best: list[Any]
    worst: list[Any]


def card_matchups(game: Game, winrates: pd.DataFrame) -> dict[str, CardMatchups]:
    """Each roster's best and worst matchups. Of equal scores, a stronger opponent's is better."""
    rosters = game.rosters
    cards = {}
    weakness = winrates.b.map(winrates.groupby("b").score.mean())
    ranked = winrates.assign(weakness=weakness).sort_values(
        ["score", "weakness"], ascending=[False, True]
    )
    # A note says that one side is support, or that the points could not be made equal.
    comparable = ranked[(ranked.a != ranked.b) & (ranked.note == "")]
    for roster, rows in comparable.groupby("a", sort=False):
        rows = rows[[bool(rosters[b].parts) == bool(rosters[roster].parts) for b in rows.b]]
        half = min(_ON_A_CARD, (len(rows) + 1) // 2)
        best = rows.head(half)
        worst = rows.iloc[half:].iloc[::-1].head(_ON_A_CARD)
        cards[roster] = CardMatchups(list(best.itertuples()), list(worst.itertuples()))
    return {roster: cards[roster] for roster in rosters if roster in cards}


def examples_for_cards(
    game: Game, matchups: Mapping[str, CardMatchups], run: Run
) -> dict[str, dict[str, Example]]:
    """For each roster, a typical battle of its best matchup and one of its worst."""

    def typical_battle(row: Any) -> Example:
        a, b = f"{row.a}:{row.a_copies}", f"{row.b}:{row.b_copies}"
        usual = _OUTCOMES[int(np.argmax([row.wins, row.draws, row.losses]))]
        tallies = _tallies_by_battle(game, one_matchup(game, a, b, run), 0, _FOR_A_CARD)
        if not tallies[:, usual].any():
            tallies = _tallies_by_battle(game, one_matchup(game, a, b, run), 0, 4 * _FOR_A_CARD)
        if not tallies[:, usual].any():
            return example(game, a, b, run, 1, None)
        return replace(example(game, a, b, run, _typical(tallies, usual) + 1, None), pick="typical")

    return {
        roster: {kind: typical_battle(rows[0]) for kind, rows in vars(card).items() if rows}
        for roster, card in matchups.items()
    }
