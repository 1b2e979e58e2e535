"""Fighting generated rosters with and without one more option, on the same dice."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from analyzer.analysis.battles.fighting import fight, scores_of
from analyzer.analysis.intervals import Z
from analyzer.analysis.play import with_player
from analyzer.analysis.rosters import parse_army, price_vector
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.games.registry import load_game
from analyzer.run.seeds import generator_for
from analyzer.skirmish.matchups import Numbers

MOST_LOSS = 0.05  # of score
_COPIES = ((1, 1), (2, 1), (1, 2), (3, 1), (1, 3), (2, 2), (3, 2), (2, 3))
_AIM = 0.65  # a fight that is lost anyway has nothing left to lose
_SCREENING = 6  # battles for each choice of copies
_PAIRS = (30, 120, 500)  # of battles; a case goes on while it may still break the law
_CASES_A_RULESET = 40

Roster = dict[str, Any]  # as a ruleset file has it


@dataclass(frozen=True)
class Case:
    option: str  # what `better` has more of, such as "weapon: dart"
    plain: Roster
    better: Roster
    enemy: Roster | str  # or a shipped roster's id
    scenario: str
    excuse: str = ""  # the rule of the game by which this option can really hurt, if there is one
    sections: dict[str, Any] = field(default_factory=dict)  # that its rosters need in the ruleset


@dataclass(frozen=True)
class Outcome:
    number: int
    case: Case
    copies: tuple[int, int]
    score: float  # of the plain side
    loss: float  # of score, by having the option
    margin: float  # of that loss, at 95%

    @property
    def breaks_law(self) -> bool:
        return self.loss - self.margin > MOST_LOSS and not self.case.excuse

    def __str__(self) -> str:
        ours, theirs = self.copies
        return (
            f"case {self.number}, {self.case.scenario}, {ours} against {theirs}, "
            f"{self.case.option}: {self.score:.0%} changes by "
            f"{-100 * self.loss:+.1f} ± {100 * self.margin:.1f} {self.case.excuse}"
        ).strip()


Drawer = Callable[[np.random.Generator], Case]


def sweep(
    game: str, draw: Drawer, numbers: Sequence[int], seed: int = 1, tactics: str = "skilled"
) -> Iterator[Outcome]:
    """A case depends on the seed and its number alone, so one can be run again by itself."""
    run = with_player(load_game(game), Run(threads=1, tactics=(tactics, tactics), cache=False))
    for first in range(0, len(numbers), _CASES_A_RULESET):
        batch = numbers[first : first + _CASES_A_RULESET]
        cases = {n: draw(generator_for(seed, "law", n)) for n in batch}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "cases.yaml")
            path.write_text(ruleset_of(game, cases), encoding="utf-8")
            scenarios = {case.scenario for case in cases.values()}
            tables = {scenario: load_game(path, scenario) for scenario in scenarios}
        for number, case in cases.items():
            yield _tried(tables[case.scenario], number, case, seed, run)


def ruleset_of(game: str, cases: dict[int, Case]) -> str:
    rosters, sections = {}, {}
    for n, case in cases.items():
        sections |= case.sections
        rosters |= {f"plain-{n}": case.plain, f"better-{n}": case.better}
        if not isinstance(case.enemy, str):
            rosters[f"enemy-{n}"] = case.enemy
    return yaml.safe_dump({"format": 1, "extends": game, **sections, "rosters": rosters})


def _tried(game: Game, number: int, case: Case, seed: int, run: Run) -> Outcome:
    plain, better = f"plain-{number}", f"better-{number}"
    enemy = case.enemy if isinstance(case.enemy, str) else f"enemy-{number}"
    price = game.rosters[plain].points or 100.0
    prices = price_vector(game, {plain: price, better: price})
    generator = generator_for(seed, "law", "dice", number)

    def scores(roster: str, copies: tuple[int, int], seeds: Any) -> Numbers:
        a, b = (
            np.tile(parse_army(game, f"{name}:{count}"), (len(seeds), 1))
            for name, count in zip((roster, enemy), copies, strict=True)
        )
        return scores_of(fight(game, (a, b), seeds, 2, prices, run, "").tallies)

    seeds = generator.integers(2**62, size=_SCREENING // 2)
    copies = min(_COPIES, key=lambda each: abs(scores(plain, each, seeds).mean() - _AIM))
    before = losses = np.zeros(0)
    for pairs in _PAIRS:
        seeds = generator.integers(2**62, size=pairs - len(losses))
        usual = scores(plain, copies, seeds)
        before = np.append(before, usual)
        losses = np.append(losses, usual - scores(better, copies, seeds))
        margin = Z * float(losses.std(ddof=1)) / np.sqrt(len(losses))
        if losses.mean() + margin / 2 < MOST_LOSS:
            break
    return Outcome(number, case, copies, float(before.mean()), float(losses.mean()), margin)
