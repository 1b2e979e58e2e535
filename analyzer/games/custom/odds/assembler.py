"""Formulas as instructions for the vector machine. Nothing is compiled."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Test, Throw, bind, call, names_in, throws_in
from analyzer.errors import InputError
from analyzer.games.custom.odds.machine import Op

_LARGEST = 16_000  # so that the sum of two fits
_MOST_INSTRUCTIONS = 20_000
_MOST_DICE = 1000  # in one throw
_MOST_TRIED = 40  # values of a name, in looking for a shorter formula
_ARITHMETIC: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: lambda a, b: a + b,
    Op.SUBTRACT: lambda a, b: a - b,
    Op.MULTIPLY: lambda a, b: a * b,
    Op.DIVIDE: lambda a, b: a // b,
    Op.MIN: min,
    Op.MAX: max,
}
_CHAINS = {"+": Op.ADD, "*": Op.MULTIPLY, "/": Op.DIVIDE, "min": Op.MIN, "max": Op.MAX}
_OPPOSITES = {"<=": ">", ">=": "<", "<>": "="}


class Unfit(Exception):
    """Raised for what the machine cannot roll.

    It has only small whole numbers, and dice that are summed or counted.
    """


class Register(NamedTuple):
    """A row of the machine, with the bounds of the values that it can hold."""

    row: int  # a constant's row is negative, and counts back from the end
    low: int
    high: int


class VectorAssembler:
    """Collects a program. Most methods emit code and return the register of its result."""

    def __init__(self) -> None:
        self.code: list[list[int]] = []
        self.tables: list[int] = []  # all the look-up tables, end to end
        self.constants: dict[int, Register] = {}
        self.names: dict[str, Register] = {}  # where each name's current value is
        self.next_row = 0  # the first free row
        self.rows = 0  # the most rows that have been in use at once

    def register(self, low: int, high: int) -> Register:
        """Return a new register for values within these bounds."""
        if max(-low, high) > _LARGEST or len(self.code) > _MOST_INSTRUCTIONS:
            raise Unfit
        self.next_row += 1
        self.rows = max(self.rows, self.next_row)
        return Register(self.next_row - 1, low, high)

    def emit(self, op: Op, to: int, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> list[int]:
        """Append an instruction and return it, so that a jump can be given its target later."""
        self.code.append([op, to, a, b, c, d])
        return self.code[-1]

    def store(self, to: Register, value: Register) -> None:
        if to.row != value.row:
            self.emit(Op.COPY, to.row, value.row)

    def copy(self, value: Register) -> Register:
        return self._new(Op.COPY, value.low, value.high, value)

    def constant(self, number: float) -> Register:
        if number % 1 or abs(number) > _LARGEST:
            raise Unfit
        whole = int(number)
        return self.constants.setdefault(whole, Register(-1 - len(self.constants), whole, whole))

    def looked_up(self, table: Sequence[int], place: Register) -> Register:
        if min(table) == max(table):
            return self.constant(table[0])
        result = self.register(min(table), max(table))
        self.emit(Op.LOOK_UP, result.row, place.row, len(self.tables))
        self.tables += table
        return result

    def combined(self, op: Op, a: Register, b: Register) -> Register:
        """Return the register of `a op b`. Where the bounds settle it, no code is emitted."""
        if op in (Op.LESS, Op.EQUAL):
            return self._new(op, 0, 1, a, b)
        if op == Op.DIVIDE and b.low <= 0 <= b.high:
            raise Unfit
        for one, other in ((a, b), (b, a)):
            if _changes_nothing(op, one, other):
                return one
        ends = [_ARITHMETIC[op](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return self._new(op, min(ends), max(ends), a, b)

    def selected(self, test: Register, yes: Register, no: Register) -> Register:
        return self._new(Op.SELECT, min(yes.low, no.low), max(yes.high, no.high), test, yes, no)

    def _new(self, op: Op, low: int, high: int, *operands: Register) -> Register:
        if low == high:
            return self.constant(low)
        result = self.register(low, high)
        self.emit(op, result.row, *(operand.row for operand in operands))
        return result

    def value(self, formula: Expression) -> Register:
        match formula:
            case str():
                return self.names[formula]
            case Throw():
                return self._throw(formula)
            case Call(function, arguments):
                shortened = self._shortened(formula)
                if shortened is not None:
                    return shortened
                return self._call(function, *arguments)
        return self.constant(formula)

    def _shortened(self, formula: Call) -> Register | None:
        """Return a formula of one name as that name, a constant or one comparison, if it is one.

        Most tests of one die, however long they are, come to one comparison.
        """
        names = set(names_in(formula))
        if len(names) != 1 or throws_in(formula):
            return None
        (name,) = names
        known = self.names[name]
        tried = list(range(known.low, known.high + 1))
        if len(tried) > _MOST_TRIED:
            return None
        try:
            values = _values_of(formula, name, known.low, known.high)
        except InputError:
            raise Unfit from None
        runs = [(value, len(list(run))) for value, run in itertools.groupby(values)]
        match runs:
            case _ if values == tried:
                return known
            case [(int() | float() as only, _)]:
                return self.constant(only)
            case [(0, below), (1, _)]:
                return self.combined(Op.LESS, self.constant(known.low + below - 1), known)
            case [(1, below), (0, _)]:
                return self.combined(Op.LESS, known, self.constant(known.low + below))
        return None

    def _call(self, function: str, first: Expression, *others: Expression) -> Register:
        if function in _CHAINS:
            chain = functools.partial(self.combined, _CHAINS[function])
            return functools.reduce(chain, map(self.value, others), self.value(first))
        if function in ("and", "or"):
            chain = functools.partial(self.combined, Op.MIN if function == "and" else Op.MAX)
            return functools.reduce(chain, (self._truth(self.value(e)) for e in (first, *others)))
        if function in ("count", "highest", "lowest"):
            raise Unfit
        return self._applied(function, *map(self.value, (first, *others)))

    def _applied(self, function: str, a: Register, *others: Register) -> Register:
        """Return the register of a function whose arguments are in registers already."""
        zero = self.constant(0)
        match function, others:
            case "floor", _:
                return a
            case "-", _:
                return self.combined(Op.SUBTRACT, zero, a)
            case "abs", _:
                return self.combined(Op.MAX, a, self._applied("-", a))
            case "not", _:
                return self.combined(Op.EQUAL, a, zero)
            case "%", (b,):
                whole = self.combined(Op.MULTIPLY, self.combined(Op.DIVIDE, a, b), b)
                return self.combined(Op.SUBTRACT, a, whole)
            case "if", (yes, no):
                return self.selected(a, yes, no)
            case "choose", (chosen, *options):
                for n, option in enumerate(options, 1):
                    chosen = self.selected(self._applied(">", a, self.constant(n)), option, chosen)
                return chosen
            case "<" | "=", (b,):
                return self.combined(Op.LESS if function == "<" else Op.EQUAL, a, b)
            case ">", (b,):
                return self.combined(Op.LESS, b, a)
        return self._applied("not", self._applied(_OPPOSITES[function], a, *others))

    def _truth(self, value: Register) -> Register:
        """Return a register that has 1 where `value` is not 0, and 0 elsewhere."""
        if value.low >= 0 and value.high <= 1:
            return value
        return self._applied("<>", value, self.constant(0))

    def _throw(self, throw: Throw) -> Register:
        is_plain = throw == Throw(throw.count, throw.sides, throw.faces, counted=throw.counted)
        sides = len(throw.faces) or throw.sides
        if not (is_plain and isinstance(sides, int) and 0 < sides <= limits.FACES_A_DIE):
            raise Unfit
        count = self.value(throw.count)
        total = self.constant(0)
        if count.high > _MOST_DICE:
            raise Unfit
        for n in range(count.high):
            die = self._die(throw, sides)
            if n >= count.low:  # only some lanes have this die
                die = self.combined(Op.MULTIPLY, die, self._applied(">", count, self.constant(n)))
            total = self.combined(Op.ADD, total, die)
        return total

    def _die(self, throw: Throw, sides: int) -> Register:
        die = self.register(1, sides)
        self.emit(Op.DIE, die.row, self.constant(sides).row)
        if throw.faces:
            faces = [self.value(face).low for face in throw.faces]
            die = self.looked_up([faces[0], *faces], die)  # no die shows 0
        if isinstance(throw.counted, Test):
            self.names["#die"] = die
            die = self.value(call(throw.counted.sign, "#die", throw.counted.against))
        return die


def _changes_nothing(op: Op, value: Register, operand: Register) -> bool:
    """Return whether `value op operand` is always just `value`."""
    if op == Op.ADD:
        return operand.low == operand.high == 0
    if op == Op.MULTIPLY:
        return operand.low == operand.high == 1
    if op == Op.MIN:
        return value.high <= operand.low
    if op == Op.MAX:
        return value.low >= operand.high
    return False


@functools.lru_cache(maxsize=4096)
def _values_of(formula: Call, name: str, low: int, high: int) -> list[Expression]:
    return [bind(formula, {name: value}) for value in range(low, high + 1)]
