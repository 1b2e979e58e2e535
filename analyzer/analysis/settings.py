"""How a question is asked: the seed, the play, and how hard to try."""

from dataclasses import dataclass, field
from typing import Any

from analyzer.analysis.rosters import MANY, drawn_rosters
from analyzer.errors import InputError, unknown
from analyzer.games.game import Game
from analyzer.parameters import whole_number
from analyzer.run.seeds import DEFAULT_SEED
from analyzer.skirmish.matchups import Styles
from analyzer.version import VERSION

TRIALS = 1_000_000
BATTLES = 10_000  # for one matchup that is asked about by itself
BATTLES_LOOKING_AHEAD = 100
SLOWNESS = {"careful": 4, "lookahead": 2_000}


@dataclass(frozen=True)
class Run:
    seed: int = DEFAULT_SEED
    threads: int | None = None
    tactics: tuple[str, str] = ("skilled", "skilled")
    cache: bool = True
    scheduler: str | None = None  # of a Dask cluster, which then fights the battles
    precision: float | None = None  # stop when an interval reaches no farther than this each way
    styles: Styles = field(default_factory=dict)  # more tactics, or other weights for the game's

    def styles_in(self, game: Game) -> Styles:
        """The weights that its battles are played by."""
        every = {**game.battles.styles, **self.styles}
        return {name: dict(every[name]) for name in (*self.tactics, "skilled")}

    @property
    def looks_ahead(self) -> bool:
        return "lookahead" in self.tactics

    @property
    def slowness(self) -> float:
        """About how many times as long as `skilled` ones its battles take."""
        return max(SLOWNESS.get(name, 1) for name in self.tactics)


@dataclass(frozen=True)
class Effort:
    trials: int
    battles: int  # for each pair of rosters, one a side
    battles_at_equal_points: int  # those armies are big, so they get fewer
    pricing_battles: int  # for each roster, once the prices have settled
    depth: int  # how much a report holds: 0 the prices, 1 their range and audit too, 2 everything


EFFORTS = {
    "quick": Effort(TRIALS, 200, 40, 650, 0),
    "normal": Effort(TRIALS, 1_000, 250, 3_600, 1),
    "thorough": Effort(10 * TRIALS, 10_000, 1_000, 12_000, 2),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(unknown("effort", name, EFFORTS))
    return EFFORTS[name]


def trials_for(game: Game, asked: object, in_table: bool = False, usual: int = TRIALS) -> int:
    """A game whose attacks are slow to roll has fewer, unless they are asked for."""
    slow = game.damage.trials
    if slow:
        usual = (slow.in_table if in_table else slow.alone) * usual // TRIALS
    return sample_size(asked, usual, "trials")


def sample_size(asked: object, usual: int, what: str) -> int:
    return usual if asked is None else whole_number(asked, what, 1, 10**15)


def pricing_battles(game: Game, effort: Effort, for_each_pair: int | None, run: Run) -> int:
    """All the battles behind a price list. A small ruleset gets as many as one of ten rosters.

    With a precision, this is only where the measuring starts.
    """
    rated = len(drawn_rosters(game))
    if run.looks_ahead and for_each_pair is None:
        raise InputError("pricing with lookahead would take days; to insist, give --battles")
    if for_each_pair is None:
        return (EFFORTS["quick"] if run.precision else effort).pricing_battles * max(rated, 10)
    return sample_size(for_each_pair, 0, "battles") * rated * max(min(rated, MANY) - 1, 2) // 2


def for_sharing(game: Game, value: Any) -> Any:
    """The same settings, for a page that may be sent on: a file goes by its name alone."""
    if isinstance(value, dict):
        return {key: for_sharing(game, item) for key, item in value.items()}
    if isinstance(value, list):
        return [for_sharing(game, item) for item in value]
    return game.source.files.without_folders(value) if isinstance(value, str) else value


def description(game: Game, run: Run) -> dict[str, Any]:
    """All that it takes to get the same figures again. The number of threads is not part of it."""
    ruleset = game.ruleset
    rare = {"precision": run.precision, "caveat": game.caveat}
    rare["encoding"] = game.source.files.encoding
    return {
        "seed": run.seed,
        "version": VERSION,
        "ruleset": game.name,
        "scenario": game.scenario,
        "tactics": run.tactics[0],
        "tactics_b": run.tactics[1],
        "settings": dict(game.settings),
        "readings": {question: ruleset.reading(question) for question in ruleset.questions},
        "changes": [edit.text for edit in game.changes if edit.text],
    } | {key: value for key, value in rare.items() if value}
