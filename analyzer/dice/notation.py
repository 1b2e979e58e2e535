"""Plain sums of dice, which is all that the fixed games roll: `2d6`, `3Д6`, `d20 + 1`."""

from dataclasses import dataclass

from analyzer import limits
from analyzer.dice.expressions import D66, Call, Expression, Throw, call, parts_of
from analyzer.errors import InputError, NotationError, shown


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

    @property
    def expression(self) -> Expression:
        count, faces = self.dice.count, self.dice.faces
        least = self.floor if self.floor > 1 else None
        total: Expression = Throw(count, faces, least=least)
        if self.per_die:
            total = call("+", *[Throw(2, faces, least=least, keeps=(("kh", 1),))] * count)
        if self.per_total:
            total = call("max" if self.per_total > 0 else "min", total, total)
        return total if self.sign > 0 else call("-", total)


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

    @property
    def expression(self) -> Expression:
        terms = [pool.expression for pool in self.pools] + [self.plus] * bool(self.plus)
        return call("+", *terms or [0])


def parse_roll(text: str) -> Roll:
    """Plain dice and numbers, added up. Here `d66` has 66 faces, as stored rulesets expect."""
    from analyzer.dice.parsing import parse  # lark is slow to load

    try:
        expression = parse(text)
    except NotationError as error:
        if "limit" in error.cause or "at least" in error.cause:
            raise
        raise _not_dice(text) from None
    pools: list[Pool] = []
    plus = 0
    is_sum = isinstance(expression, Call) and expression.function == "+"
    for term in parts_of(expression) if is_sum else [expression]:
        sign = 1
        if isinstance(term, Call) and term.function == "-":
            sign, term = -1, term.arguments[0]
        match term:
            case int():
                plus += sign * term
            case Throw(int(count), int(sides)) if term.is_plain or term == Throw(count, faces=D66):
                pools.append(Pool(Dice(count, sides or 66), sign=sign))
            case _:
                raise InputError(f"{shown(text)} is more than this game rolls; write it like 2d6+1")
    if sum(pool.dice.count for pool in pools) > limits.DICE_A_ROLL:
        raise InputError(f"{shown(text)} is past the limit of {limits.DICE_A_ROLL} dice a roll")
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
