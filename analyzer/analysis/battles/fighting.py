"""Fighting many matchups: recalled if they are known, else cut into chunks and spread out."""

import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from analyzer.analysis.rosters import in_parts, model_counts
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.run import progress
from analyzer.run.cluster import on_cluster
from analyzer.run.digest import digest, engine_digest
from analyzer.run.store import Store
from analyzer.run.threads import in_order
from analyzer.skirmish.ledger import Ledger
from analyzer.skirmish.matchups import Armies, Counts, Matchups, Numbers, Results
from analyzer.skirmish.tally import Tally

# A battle takes about as long as its models to the power 1.4. This much is some 30 ms.
_WORK_A_CHUNK = 12_000.0
_BATTLES_A_PIECE = 2_000
_FEW_BATTLES = 16  # matchups with fewer than this are stored many to a piece

_signatures: weakref.WeakKeyDictionary[Game, list[str]] = weakref.WeakKeyDictionary()


@dataclass
class Meter:
    battles: int = 0  # fought or recalled


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)


@contextmanager
def metering() -> Iterator[Meter]:
    """Count the battles that are asked for inside a `with` block."""
    meter = Meter()
    token = _meter.set(meter)
    try:
        yield meter
    finally:
        _meter.reset(token)


def signatures(game: Game) -> list[str]:
    """For each kind of unit, a name for all that decides how it fights."""
    if game not in _signatures:
        _signatures[game] = [digest(game.battles.signature(id)) for id in game.catalogue.columns]
    return _signatures[game]


@dataclass
class _Piece:
    """What is stored as one result: the same battles of some neighbouring matchups."""

    rows: slice
    present: list[int]  # the places of their rosters in the game
    first: int
    battles: int
    tallies: Counts
    ledger: Ledger = field(default_factory=Ledger)
    key: str = ""
    chunks: deque[Counts] = field(default_factory=deque)

    def stored(self) -> dict[str, Any]:
        """The piece as JSON. Rosters go by place in `present`, so any ruleset may recall it."""
        place = {roster: n for n, roster in enumerate(self.present)}
        lines = [[side, place[roster], key, n] for (side, roster, key), n in self.ledger.items()]
        return {"tallies": self.tallies.tolist(), "ledger": lines}

    def recall(self, stored: dict[str, Any]) -> None:
        self.tallies[:] = stored["tallies"]
        for side, place, key, count in stored["ledger"]:
            self.ledger[side, self.present[place], key] = count


def fight(
    game: Game,
    armies: tuple[Armies, Armies],
    seeds: Sequence[int] | Counts,
    battles: int,
    prices: Numbers,
    run: Run,
    label: str,
    first: int | Counts = 0,
) -> Results:
    """Play each row of one array of armies against the same row of the other.

    Battles are numbered from `first`, which may differ by row. Side a starts the even ones.
    """
    a, b = (in_parts(game, side) for side in armies)
    costs = ((a + b) @ model_counts(game)) ** 1.4 * run.slowness  # the work of one battle
    seeds = np.asarray(seeds, np.int64)
    firsts = np.full(len(a), first, np.int64)
    total = Results(np.zeros((len(a), len(Tally)), np.int64), Ledger())
    styles = run.styles_in(game)
    if meter := _meter.get():
        meter.battles += len(a) * battles
    waiting: deque[tuple[_Piece, Counts]] = deque()

    def key(piece: _Piece) -> str:
        """A digest of all that decides the piece's result."""
        rows, present = piece.rows, piece.present
        rosters = [signatures(game)[n] for n in present], prices[present]
        matchups = a[rows][:, present], b[rows][:, present], seeds[rows], firsts[rows]
        play = run.tactics, styles
        return digest(
            engine_digest(type(game.battles)), rosters, matchups, play, piece.first, piece.battles
        )

    def add_to_total(piece: _Piece) -> None:
        total.tallies[piece.rows] += piece.tallies
        total.ledger.update(piece.ledger)

    def chunks_to_fight() -> Iterator[Matchups]:
        """The chunks of the pieces that are not in the store. Stored ones go into the total."""
        room = 0.0  # the first chunk runs alone, so it has a single battle
        for piece in _pieces(a, b, battles):
            if store.enabled:
                piece.key = key(piece)
            if known := store.get(piece.key):
                piece.recall(known)
                add_to_total(piece)
                advance(float(costs[piece.rows].sum() * piece.battles))
                continue
            piece.chunks += _chunks(costs[piece.rows], piece.first, piece.battles, room)
            room = _WORK_A_CHUNK
            for chunk in list(piece.chunks):
                rows = piece.rows.start + chunk[:, 0]
                waiting.append((piece, rows))
                runs = np.column_stack((seeds[rows], firsts[rows] + chunk[:, 1], chunk[:, 2]))
                yield Matchups(a[rows], b[rows], runs, prices, run.tactics, styles)

    with Store(run.cache) as store, progress.task(label, costs.sum() * battles) as advance:
        for results in _played(game, chunks_to_fight(), run):
            piece, rows = waiting.popleft()
            chunk = piece.chunks.popleft()
            np.add.at(piece.tallies, chunk[:, 0], results.tallies)
            piece.ledger.update(results.ledger)
            if not piece.chunks:
                add_to_total(piece)
                if store.enabled:
                    store.put(piece.key, piece.stored())
            advance(float(costs[rows] @ chunk[:, 2]))
    return total


def _played(game: Game, chunks: Iterator[Matchups], run: Run) -> Iterator[Results]:
    if run.scheduler:
        return on_cluster(game.battles, chunks, run.scheduler)
    return in_order(game.battles.play, chunks, run.threads)


def _pieces(a: Armies, b: Armies, battles: int) -> Iterator[_Piece]:
    """Split the battles of all the matchups into the pieces that are stored."""
    together = 1
    if battles < _FEW_BATTLES:
        together = _BATTLES_A_PIECE // 4 // battles
    for row in range(0, len(a), together):
        rows = slice(row, min(row + together, len(a)))
        present = np.flatnonzero((a[rows] + b[rows]).any(axis=0)).tolist()
        for done in range(0, battles, _BATTLES_A_PIECE):
            tallies = np.zeros((rows.stop - row, len(Tally)), np.int64)
            count = min(battles - done, _BATTLES_A_PIECE)
            yield _Piece(rows, present, done, count, tallies)


def _chunks(costs: Numbers, first: int, battles: int, room: float) -> Iterator[Counts]:
    """Rows of (matchup, first battle, battles). The first chunk takes only `room` of work."""
    rows = []
    for matchup, cost in enumerate(costs.tolist()):
        done = 0
        while done < battles:
            count = min(battles - done, max(int(room / cost), 1))
            rows.append((matchup, first + done, count))
            done += count
            room -= count * cost
            if room <= cost:
                yield np.array(rows, np.int64)
                rows = []
                room = _WORK_A_CHUNK
    if rows:
        yield np.array(rows, np.int64)


def fight_once(
    game: Game,
    armies: tuple[Armies, Armies],
    seeds: Counts,
    prices: Numbers,
    run: Run,
    label: str,
) -> Results:
    """One battle for each pair of armies, whose seed says who starts.

    Where armies are drawn, a battle of a new pair tells more than a second one of the same pair.
    """
    return fight(game, armies, seeds, 1, prices, run, label, first=seeds % 2)


def scores_of(tallies: Counts) -> Numbers:
    """Side a's score in each row of tallies. A draw counts as half a win."""
    wins, draws, losses = (tallies[:, kind] for kind in (Tally.WINS, Tally.DRAWS, Tally.LOSSES))
    return np.asarray((wins + draws / 2) / (wins + draws + losses))


def fresh_seeds(generator: np.random.Generator, count: int) -> Counts:
    return generator.integers(2**63 - 1, size=count)
