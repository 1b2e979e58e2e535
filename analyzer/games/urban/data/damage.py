"""An amount of damage or healing as it is written: `2d6`, `d6+2` or `5`."""

import functools
import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainValidator

from analyzer.dice.notation import Dice, Pool, Roll, parse_roll
from analyzer.errors import InputError, shown

_MOST = 10_000  # of a flat amount or a bonus
# A whole number, which may end in ".0". Its sign may be a hyphen or the minus sign, U+2212.
_NUMBER = re.compile(r"([+\-−]?[0-9]{1,9})(?:\.0)?")


@dataclass(frozen=True)
class Damage:
    """Some dice of one kind, and a number added to their total. With no dice, it is flat."""

    count: int
    faces: int
    plus: int = 0

    def __str__(self) -> str:
        if self.count == 0:
            return str(self.plus)
        return f"{self.count}d{self.faces}{self.bonus}"

    @property
    def bonus(self) -> str:
        """What is written after the dice."""
        if self.plus == 0:
            return ""
        return f"{self.plus:+}"

    @property
    def dice(self) -> Dice | None:
        if self.count == 0:
            return None
        return Dice(self.count, self.faces)

    @property
    def roll(self) -> Roll:
        if self.dice is None:
            return Roll((), self.plus)
        return Roll((Pool(self.dice),), self.plus)

    @property
    def mean(self) -> float:
        """The mean of the plain total, before the formula in `battle/rules/rolls.py` is applied."""
        return max(self.count * (self.faces + 1) / 2 + self.plus, 0.0)

    @property
    def outcomes(self) -> int:
        """An upper bound on the number of different totals."""
        return max(self.count * self.faces, 1)


def read_damage(value: object) -> Damage:
    text = " ".join(str(value).split())  # a long run of spaces is slow to parse
    return _parsed(text.replace("\N{EN DASH}", "-"))


@functools.lru_cache(maxsize=1024)
def _parsed(text: str) -> Damage:
    if number := _NUMBER.fullmatch(text):
        damage = Damage(count=0, faces=0, plus=int(number[1].replace("\N{MINUS SIGN}", "-")))
    else:
        roll = parse_roll(text)
        if len(roll.pools) > 1 or roll.pools[0].sign < 0:
            raise InputError(
                f"{shown(text)} must be one kind of die, with or without a bonus, such as 2d6 "
                "or d6+2, or else a whole number"
            )
        damage = Damage(roll.pools[0].dice.count, roll.pools[0].dice.faces, roll.plus)
    if abs(damage.plus) > _MOST:
        raise InputError(f"{shown(text)} is past the limit of {_MOST:,} for a flat amount")
    if damage.roll.highest < 0:
        raise InputError(f"{shown(text)} is always below 0")
    return damage


DamageField = Annotated[Damage, PlainValidator(read_damage)]
