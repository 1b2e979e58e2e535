"""Fighting many matchups: cut into chunks, spread over threads, and added up."""

from collections.abc import Iterator, Sequence

import numpy as np

from analyzer.analysis.rosters import model_counts
from analyzer.analysis.settings import Run
from analyzer.games.game import Armies, Counts, Game, Matchups, Numbers, Results
from analyzer.games.tally import Tally
from analyzer.run import progress
from analyzer.run.threads import in_order

# A battle takes about as long as its models to the power 1.4. This much is some 30 ms.
_WORK_A_CHUNK = 12_000.0


def fight(
    game: Game,
    armies: tuple[Armies, Armies],
    seeds: Sequence[int] | Counts,
    battles: int,
    prices: Numbers,
    run: Run,
    label: str,
) -> Results:
    """Play each row of one array of armies against the same row of the other."""
    a, b = armies
    costs = ((a + b) @ model_counts(game)) ** 1.4
    seed_of = np.asarray(seeds, np.int64)

    def play(chunk: Counts) -> tuple[Counts, Results]:
        rows = chunk[:, 0]
        runs = np.column_stack((seed_of[rows], chunk[:, 1:]))
        return chunk, game.play(Matchups(a[rows], b[rows], runs, prices, run.tactics))

    tallies = np.zeros((len(a), len(Tally)), np.int64)
    uses = np.zeros(len(game.abilities), np.int64)
    with progress.task(label, costs.sum() * battles) as advance:
        for chunk, results in in_order(play, _chunks(costs, battles), run.threads):
            np.add.at(tallies, chunk[:, 0], results.tallies)
            uses += results.ability_uses
            advance(float(costs[chunk[:, 0]] @ chunk[:, 2]))
    return Results(tallies, uses)


def _chunks(costs: Numbers, battles: int) -> Iterator[Counts]:
    """Rows of (matchup, first battle, battles)."""
    rows, room = [], _WORK_A_CHUNK
    for matchup, cost in enumerate(costs.tolist()):
        first = 0
        while first < battles:
            count = min(battles - first, max(int(room / cost), 2))
            rows.append((matchup, first, count))
            first, room = first + count, room - count * cost
            if room <= cost:
                yield np.array(rows, np.int64)
                rows, room = [], _WORK_A_CHUNK
    if rows:
        yield np.array(rows, np.int64)
