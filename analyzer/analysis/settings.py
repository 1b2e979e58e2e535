"""How a question is asked: the seed, the play, and how hard to try."""

from dataclasses import dataclass
from typing import Any

from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.version import VERSION

TRIALS = 1_000_000
BATTLES = 10_000  # for one matchup that is asked about by itself


@dataclass(frozen=True)
class Run:
    seed: int = DEFAULT_SEED
    threads: int | None = None
    tactics: tuple[str, str] = ("skilled", "skilled")


@dataclass(frozen=True)
class Effort:
    trials: int
    battles: int  # for each pair of rosters, one a side
    battles_at_equal_points: int  # those armies are big, so they get fewer
    pricing_battles: int  # for each roster, once the prices have settled


EFFORTS = {
    "quick": Effort(TRIALS, 200, 40, 900),
    "normal": Effort(TRIALS, 2_000, 400, 5_000),
    "thorough": Effort(10 * TRIALS, 20_000, 4_000, 60_000),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(unknown("effort", name, EFFORTS))
    return EFFORTS[name]


def sample_size(asked: int | None, usual: int, what: str) -> int:
    if asked is not None and not 1 <= asked <= 10**15:
        raise InputError(f"{what} must be from 1 to 10^15, not {asked}")
    return asked or usual


def pricing_battles(game: Game, effort: Effort, for_each_pair: int | None) -> int:
    """All the battles behind a price list. A small ruleset gets as many as one of ten rosters."""
    rated = sum(roster.rated for roster in game.rosters.values())
    if for_each_pair is None:
        return effort.pricing_battles * max(rated, 10)
    return sample_size(for_each_pair, 0, "battles") * rated * max(rated - 1, 2) // 2


def description(game: Game, run: Run) -> dict[str, Any]:
    """All that it takes to get the same figures again. The number of threads is not part of it."""
    ruleset = game.ruleset
    return {
        "seed": run.seed,
        "version": VERSION,
        "ruleset": game.name,
        "scenario": game.scenario,
        "tactics": run.tactics[0],
        "tactics_b": run.tactics[1],
        "settings": dict(game.settings),
        "readings": {question: ruleset.reading(question) for question in ruleset.questions},
        "changes": list(game.changes),
    }
