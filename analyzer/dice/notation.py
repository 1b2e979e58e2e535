"""Dice as people write them: `2d6`, `3Д6`, `d20`, `2d6 + 1d4 - 1`."""

import re
from dataclasses import dataclass

from analyzer import limits
from analyzer.errors import InputError, shown

_TERM = re.compile(r"\s*([+\-−]?)\s*(?:([0-9]{0,9})\s*[dдк]\s*([0-9]{1,9})|([0-9]{1,9}))\s*", re.I)


@dataclass(frozen=True)
class Dice:
    count: int
    faces: int

    def __post_init__(self) -> None:
        if self.count < 1 or self.faces < 1:
            raise InputError(f"'{self}' needs at least one die with at least one face")
        if self.count > limits.DICE_A_ROLL:
            raise InputError(f"'{self}' is past the limit of {limits.DICE_A_ROLL} dice a roll")
        if self.faces > limits.FACES_A_DIE:
            raise InputError(f"'{self}' is past the limit of {limits.FACES_A_DIE:,} faces a die")

    def __str__(self) -> str:
        return f"{self.count}d{self.faces}"


@dataclass(frozen=True)
class Pool:
    """Like dice that are summed, with the twists that games put on a roll."""

    dice: Dice
    floor: int = 1  # a die that shows less counts as this
    per_die: int = 0  # +1 rolls each die twice and keeps the higher
    per_total: int = 0  # +1 rolls the pool twice and keeps the higher total; -1, the lower
    sign: int = 1  # -1 subtracts the pool from the rest of the roll

    @property
    def highest(self) -> int:
        return self.dice.count * self.dice.faces


@dataclass(frozen=True)
class Roll:
    """Pools and a constant, added up."""

    pools: tuple[Pool, ...]
    plus: int = 0

    @property
    def lowest(self) -> int:
        """A lower bound of the total, and the first outcome of its distributions."""
        return self.plus + sum(p.dice.count if p.sign > 0 else -p.highest for p in self.pools)

    @property
    def highest(self) -> int:
        return self.plus + sum(p.highest if p.sign > 0 else -p.dice.count for p in self.pools)


def parse_roll(text: str) -> Roll:
    pools: list[Pool] = []
    plus = position = 0
    while position < len(text):
        term = _TERM.match(text, position)
        if term is None or (position > 0 and not term[1]):
            raise _not_dice(text)
        sign = -1 if term[1] in ("-", "−") else 1
        if term[4]:
            plus += sign * int(term[4])
        else:
            pools.append(Pool(Dice(int(term[2] or 1), int(term[3])), sign=sign))
        if sum(pool.dice.count for pool in pools) > limits.DICE_A_ROLL:
            raise InputError(f"{shown(text)} is past the limit of {limits.DICE_A_ROLL} dice a roll")
        position = term.end()
    if not pools:
        raise _not_dice(text)
    return Roll(tuple(pools), plus)


def parse_dice(text: str) -> Dice:
    """One kind of die, with nothing added."""
    roll = parse_roll(text)
    if len(roll.pools) > 1 or roll.plus or roll.pools[0].sign < 0:
        raise InputError(f"{shown(text)} must be one kind of die with nothing added, such as 2d6")
    return roll.pools[0].dice


def _not_dice(text: str) -> InputError:
    return InputError(f"{shown(text)} is not dice; write them like 2d6, d20 or 3д8")
