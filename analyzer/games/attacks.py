"""Attacks, targets and blows, as every game describes them for the tables of damage."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Protocol

from analyzer.skirmish.matchups import Counts, Numbers


class Odds(Hashable, Protocol):
    """Something random, whose outcomes are numbered from 0."""

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """How often each outcome came up in so many trials."""

    def exact(self) -> Numbers | None:
        """The chance of each outcome, or None if it cannot be worked out quickly."""


@dataclass(frozen=True)
class Attack:
    """One way in which one kind of model in a roster can attack."""

    roster: str
    model: str
    count: int  # of such models in the roster
    weapon: str
    mode: str
    kind: int  # which of the roster's kinds of model
    slot: int  # a model makes one attack in each of its slots
    sustained: bool  # it can be made turn after turn
    pooled: bool  # it is the whole roster's turn
    key: Any = field(repr=False)  # the game's own handle, the same for attacks that deal alike
    left_out: tuple[str, ...] = ()  # what would add to it in a battle, and is not counted
    ready: bool = True  # it can be made in a first turn, with nothing done before
    use: str = ""  # what the ledger counts each use of its weapon as, if it does


@dataclass(frozen=True)
class Target:
    """One kind of model in a roster, as something to be attacked."""

    roster: str
    model: str
    count: int
    key: Any = field(repr=False)
    hp: int = 1  # the smallest wounds that it takes to kill one
    health: float = 1  # the damage that those come to
    left_out: tuple[str, ...] = ()  # what would lessen damage to it, and is not counted


@dataclass(frozen=True, eq=False)
class Blow:
    """One attack on one target at full health: for each outcome of `odds`, what it does."""

    odds: Odds
    damage: Numbers
    effective: Numbers
    kills: Numbers
    lives: int = 0  # that the target can spend, to be left 1 HP by a blow of this kind
    life_cost: int = 1  # how many of them that takes
