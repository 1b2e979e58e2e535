"""Single battles that are worth watching: a typical one, or an upset."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from analyzer.analysis.battles import scores_of
from analyzer.analysis.rosters import army_name, parse_army
from analyzer.analysis.settings import Run, sample_size
from analyzer.analysis.winrates import equal_points, one_matchup
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.skirmish.matchups import Counts, Matchups
from analyzer.skirmish.replay import Replay
from analyzer.skirmish.tally import Tally

PICKS = ("typical", "upset")
_LOOKED_AT, _MOST_LOOKED_AT = 100, 2_000


@dataclass(frozen=True)
class Example:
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
    among: int = _LOOKED_AT,
) -> Example:
    """The very battle that `battle` plays with this number, or one that is picked from those."""
    if pick is not None and pick not in PICKS:
        raise InputError(unknown("pick", pick, PICKS))
    if pick is not None and number is not None:
        raise InputError("give the number of a battle or a pick, not both")
    matchup = one_matchup(game, a, b, run)
    index = sample_size(number, 1, "number") - 1
    if pick is not None:
        tallies = _each(game, matchup, 0, among)
        index = _typical(tallies) if pick == "typical" else _upset(game, matchup, tallies)
    runs = np.array([[matchup.runs[0, 0], index, 1]])
    names = (army_name(game, parse_army(game, army)) for army in (a, b))
    return Example(
        next(names), next(names), index + 1, pick, game.replay(replace(matchup, runs=runs))
    )


def _each(game: Game, matchup: Matchups, first: int, count: int) -> Counts:
    """A row of tallies for each battle."""
    runs = np.column_stack(np.broadcast_arrays(matchup.runs[0, 0], first + np.arange(count), 1))
    a, b = (np.repeat(side, count, axis=0) for side in (matchup.a, matchup.b))
    return game.play(replace(matchup, a=a, b=b, runs=runs)).tallies


def _typical(tallies: Counts) -> int:
    """The commonest result, after the middle number of turns."""
    outcome = tallies[:, [Tally.WINS, Tally.DRAWS, Tally.LOSSES]].argmax(axis=1)
    alike = np.flatnonzero(outcome == np.bincount(outcome).argmax())
    return int(alike[np.argsort(tallies[alike, Tally.TURNS], kind="stable")[len(alike) // 2]])


def _upset(game: Game, matchup: Matchups, tallies: Counts) -> int:
    """The first battle that the weaker side wins."""
    surprise = Tally.LOSSES if scores_of(tallies).mean() >= 0.5 else Tally.WINS
    while not tallies[:, surprise].any():
        if len(tallies) >= _MOST_LOOKED_AT:
            raise InputError(
                f"there is no upset: the weaker side wins none of {len(tallies)} battles"
            )
        tallies = np.vstack((tallies, _each(game, matchup, len(tallies), _LOOKED_AT)))
    return int(tallies[:, surprise].argmax())


def examples_for_cards(game: Game, winrates: pd.DataFrame, run: Run) -> dict[str, list[Example]]:
    """For each roster, small armies of it against its best and its worst opponent."""
    points = dict(zip(winrates.a, winrates.a_points / winrates.a_copies, strict=True))
    rosters, found = game.rosters, dict[str, list[Example]]()
    fair_game = winrates[(winrates.a != winrates.b) & (winrates.note == "")]
    for roster, rows in fair_game.groupby("a", sort=False):
        rows = rows[[bool(rosters[b].parts) == bool(rosters[roster].parts) for b in rows.b]]
        # Among like scores, an opponent of about the same price makes for small armies.
        rows = rows.iloc[
            np.argsort(np.abs(np.log(rows.b.map(points) / points[roster])), kind="stable")
        ]
        rivals = dict.fromkeys(
            rows.b[[rows.score.idxmax(), rows.score.idxmin()]] if len(rows) else ()
        )
        found[roster] = []
        for rival in rivals:
            ours, theirs = equal_points(game, roster, rival, points, budget=0, leeway=0.15)
            found[roster].append(
                example(game, f"{roster}:{ours}", f"{rival}:{theirs}", run, None, "typical", 7)
            )
    return found
