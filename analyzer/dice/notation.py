"""Plain sums of dice, which is all that the fixed games roll: `2d6`, `3Д6`, `d20 + 1`."""

from collections.abc import Iterator
from dataclasses import dataclass

from analyzer import limits
from analyzer.dice.expressions import D66, Call, Expression, Throw, call
from analyzer.errors import InputError, NotationError, shown


@dataclass(frozen=True)
class Dice:
    """Some ordinary dice of one size, such as 2d6."""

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
    """Dice of one size that are summed, with the modifiers that games put on a roll."""

    dice: Dice
    floor: int = 1  # a die that shows less counts as this
    per_die: int = 0  # +1 rolls each die twice and keeps the higher
    per_total: int = 0  # +1 rolls the pool twice and keeps the higher total; -1, the lower
    sign: int = 1  # -1 subtracts the pool from the rest of the roll

    @property
    def highest(self) -> int:
        """The highest total of the dice, whatever the sign."""
        return self.dice.count * self.dice.faces

    @property
    def expression(self) -> Expression:
        count, faces = self.dice.count, self.dice.faces
        least = self.floor if self.floor > 1 else None
        total: Expression = Throw(count, faces, least=least)
        if self.per_die:
            higher_of_two = Throw(2, faces, least=least, keeps=(("kh", 1),))
            total = Call("+", (higher_of_two,) * count)
        if self.per_total > 0:
            total = call("max", total, total)
        elif self.per_total < 0:
            total = call("min", total, total)
        if self.sign > 0:
            return total
        return call("-", total)


@dataclass(frozen=True)
class Roll:
    """Pools and a constant, added up."""

    pools: tuple[Pool, ...]
    plus: int = 0

    @property
    def lowest(self) -> int:
        """A lower bound of the total, and the first outcome of its distributions."""
        added = sum(pool.dice.count for pool in self.pools if pool.sign > 0)
        subtracted = sum(pool.highest for pool in self.pools if pool.sign < 0)
        return self.plus + added - subtracted

    @property
    def highest(self) -> int:
        """An upper bound of the total, and the last outcome of its distributions."""
        added = sum(pool.highest for pool in self.pools if pool.sign > 0)
        subtracted = sum(pool.dice.count for pool in self.pools if pool.sign < 0)
        return self.plus + added - subtracted

    @property
    def expression(self) -> Expression:
        terms = [pool.expression for pool in self.pools]
        if self.plus:
            terms.append(self.plus)
        if not terms:
            return call("+", 0)
        return call("+", *terms)


def parse_roll(text: str) -> Roll:
    """Read a sum of plain dice and numbers. Here `d66` has 66 faces, as stored rulesets expect."""
    from analyzer.dice.parsing import parse  # lark is slow to load

    try:
        expression = parse(text)
    except NotationError as error:
        if "limit" in error.cause or "at least" in error.cause:
            raise
        raise _not_dice(text) from None
    pools: list[Pool] = []
    plus = 0
    for sign, term in _signed_terms(expression):
        match term:
            case int():
                plus += sign * term
            case Throw(int(count), int(sides)) if term.is_plain or term == Throw(count, faces=D66):
                faces = sides if term.is_plain else 66
                pools.append(Pool(Dice(count, faces), sign=sign))
            case _:
                raise InputError(f"{shown(text)} is more than this game rolls; write it like 2d6+1")
    if sum(pool.dice.count for pool in pools) > limits.DICE_A_ROLL:
        raise InputError(f"{shown(text)} is past the limit of {limits.DICE_A_ROLL} dice a roll")
    if not pools:
        raise _not_dice(text)
    return Roll(tuple(pools), plus)


def _signed_terms(expression: Expression) -> Iterator[tuple[int, Expression]]:
    """Yield each term of a sum with its sign, 1 or -1. Anything but a sum is a single term."""
    terms: tuple[Expression, ...] = (expression,)
    if isinstance(expression, Call) and expression.function == "+":
        terms = expression.arguments
    for term in terms:
        if isinstance(term, Call) and term.function == "-":
            yield -1, term.arguments[0]
        else:
            yield 1, term


def parse_dice(text: str) -> Dice:
    """Read one kind of die, with nothing added."""
    roll = parse_roll(text)
    if len(roll.pools) > 1 or roll.plus or roll.pools[0].sign < 0:
        raise InputError(f"{shown(text)} must be one kind of die with nothing added, such as 2d6")
    return roll.pools[0].dice


def _not_dice(text: str) -> InputError:
    return InputError(f"{shown(text)} is not dice; write them like 2d6, d20 or 3д8")
