"""How a question is asked: the seed, the play, and how hard to try."""

from collections.abc import Mapping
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
BATTLES_LOOKING_AHEAD = 100  # the most for a matchup by default, when a side plays `lookahead`
LEARNED = "learned"
# About how many times as long a battle takes with these tactics as with `skilled`.
SLOWNESS = {LEARNED: 2.5, "careful": 4, "lookahead": 2_000}


@dataclass(frozen=True)
class Run:
    """The settings of a run that are no part of the game."""

    seed: int = DEFAULT_SEED
    threads: int | None = None
    tactics: tuple[str, str] = ("skilled", "skilled")
    cache: bool = True
    scheduler: str | None = None  # of a Dask cluster, which then fights the battles
    precision: float | None = None  # stop when an interval reaches no farther than this each way
    styles: Styles = field(default_factory=dict)  # more tactics, or other weights for the game's
    training: int | None = None  # battles for a learned player, in place of the usual number
    player: Mapping[str, object] = field(default_factory=dict)  # its figures, once it is tested

    def styles_in(self, game: Game) -> Styles:
        """The weights of the tactics that this run's battles are played by.

        `skilled` is always among them, because it plays the rollouts of `lookahead`.
        """
        every = {**game.battles.styles, **self.styles}
        return {name: dict(every[name]) for name in (*self.tactics, "skilled")}

    @property
    def looks_ahead(self) -> bool:
        return "lookahead" in self.tactics

    @property
    def slowness(self) -> float:
        """About how many times as long this run's battles take as `skilled` ones."""
        return max(SLOWNESS.get(name, 1) for name in self.tactics)


@dataclass(frozen=True)
class Effort:
    """The sample sizes that one level of `--effort` stands for."""

    trials: int
    battles: int  # for each pair of rosters, one a side
    battles_at_equal_points: int  # those armies are big, so they get fewer
    pricing_battles: int  # for each roster, once the prices have settled
    depth: int  # how much a report holds: 0 the prices, 1 their range and audit too, 2 everything
    is_learned: bool = False  # whether pricings have learned play, unless tactics are given


EFFORTS = {
    "quick": Effort(
        trials=TRIALS, battles=200, battles_at_equal_points=40, pricing_battles=650, depth=0
    ),
    "normal": Effort(
        trials=TRIALS,
        battles=1_000,
        battles_at_equal_points=250,
        pricing_battles=3_600,
        depth=1,
        is_learned=True,
    ),
    "thorough": Effort(
        trials=10 * TRIALS,
        battles=10_000,
        battles_at_equal_points=1_000,
        pricing_battles=12_000,
        depth=2,
        is_learned=True,
    ),
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(unknown("effort", name, EFFORTS))
    return EFFORTS[name]


def trials_for(game: Game, asked: object, in_table: bool = False, usual: int = TRIALS) -> int:
    """The number of trials to roll. By default, a game whose attacks are slow to roll has fewer.

    `asked` is the user's number, or None. `in_table` says that the attack is one of many in a table
    of damage. `usual` is the effort's number, and a slow game's own is scaled in proportion to it.
    """
    reduced = game.damage.trials
    if reduced:
        at_normal_effort = reduced.in_table if in_table else reduced.alone
        usual = at_normal_effort * usual // TRIALS
    return sample_size(asked, usual, "trials")


def sample_size(asked: object, usual: int, what: str) -> int:
    """The size that was asked for, once checked, or else the usual one."""
    if asked is None:
        return usual
    return whole_number(asked, what, 1, 10**15)


def pricing_load(rosters: int, offers: int) -> int:
    """How many rosters' battles a list needs. An upgrade shares its roster's, and needs fewer."""
    return rosters + min(offers // 4, 3 * rosters // 2)


def pricing_battles(game: Game, effort: Effort, for_each_pair: int | None, run: Run) -> int:
    """All the battles behind a price list. A small ruleset gets as many as one of ten rosters.

    `for_each_pair` is the user's `--battles`, for each pair of rosters. It overrides the effort.
    With a precision, this is only where the measuring starts.
    """
    rated = len(drawn_rosters(game))
    if run.looks_ahead and for_each_pair is None:
        raise InputError("pricing with lookahead would take days; to insist, give --battles")
    if for_each_pair is None:
        if run.precision:
            effort = EFFORTS["quick"]
        return effort.pricing_battles * max(pricing_load(rated, len(game.offers)), 10)
    # Past `MANY` rosters the total grows with the rosters, and not with the pairs of them.
    opponents = max(min(rated, MANY) - 1, 2)
    checked = sample_size(for_each_pair, usual=0, what="battles")  # `usual` is not used here
    return checked * rated * opponents // 2  # each battle counts for both of its rosters


def for_sharing(game: Game, value: Any) -> Any:
    """The value with the folders taken out of its file names, for a page that may be sent on."""
    if isinstance(value, dict):
        return {key: for_sharing(game, item) for key, item in value.items()}
    if isinstance(value, list):
        return [for_sharing(game, item) for item in value]
    if isinstance(value, str):
        return game.source.files.without_folders(value)
    return value


def description(game: Game, run: Run) -> dict[str, Any]:
    """All that it takes to get the same figures again. The number of threads is not part of it."""
    ruleset = game.ruleset
    optional = {
        "precision": run.precision,
        "caveat": game.caveat,
        "encoding": game.source.files.encoding,
        "player": dict(run.player),
    }
    settings = {
        "seed": run.seed,
        "version": VERSION,
        "ruleset": game.name,
        "scenario": game.scenario,
        "tactics": run.tactics[0],
        "tactics_b": run.tactics[1],
        "settings": dict(game.settings),
        "readings": {question: ruleset.reading(question) for question in ruleset.questions},
        "changes": [edit.text for edit in game.changes if edit.text],
    } | {key: value for key, value in optional.items() if value}
    if run.training is not None:  # 0 is a choice too
        settings["training"] = run.training
    return settings
