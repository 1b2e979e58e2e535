"""Formulas as instructions for the referee's stack machine."""

from collections.abc import Mapping
from typing import Any

from analyzer.dice.expressions import COMPARISONS, Call, Expression, Test, Throw
from analyzer.games.custom.battle.rules.referee import Op
from analyzer.games.custom.data.names import ROLES

_OF_TWO = {"+": Op.ADD, "*": Op.MULTIPLY, "/": Op.DIVIDE, "%": Op.REMAINDER}
_OF_TWO |= {"min": Op.MIN, "max": Op.MAX}
_OF_ONE = {"-": Op.NEGATE, "not": Op.NOT, "abs": Op.ABS, "floor": Op.FLOOR}
_OF_POOLS = {"count": Op.COUNT, "highest": Op.HIGHEST, "lowest": Op.LOWEST}
_ANY = 1e18


class Numbering(dict[Any, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Any) -> int:
        self[key] = len(self)
        return self[key]


class Assembler:
    def __init__(self, slots: Numbering, stats: Mapping[str, int], numbers: list[float]) -> None:
        """A name is read from a profile if it is among `stats`, and else from its slot."""
        self._slots, self._stats, self._numbers = slots, stats, numbers
        self.code: list[list[float]] = [[Op.END, 0, 0, 0]]  # so that no formula starts at 0
        self.throws: list[dict[str, Any]] = []
        self.pools = Numbering()
        self.sources: dict[int, str] = {}  # where each formula starts, and what it is called
        self._known: dict[tuple[Expression, str], int] = {}

    def formula(self, expression: Expression, source: str, keeps_dice: bool = False) -> int:
        if (expression, source) not in self._known:
            start = self._known[expression, source] = len(self.code)
            self.sources[start] = source
            if keeps_dice and isinstance(expression, Throw):
                self._throw(expression, self.pools[source])
            else:
                self._add(expression)
            self._emit(Op.END)
        return self._known[expression, source]

    def _emit(self, op: Op, a: int = 0, b: int = 0, number: float = 0) -> list[float]:
        self.code.append([op, a, b, number])
        return self.code[-1]

    def _add(self, expression: Expression) -> None:
        match expression:
            case str() if expression in self._stats:
                self._emit(Op.STAT, ROLES[expression.partition(".")[0]], self._stats[expression])
            case str():
                self._emit(Op.VALUE, self._slots[expression])
            case Throw(1, int(sides)) if expression.is_plain:
                self._emit(Op.DIE, sides)
            case Throw():
                self._throw(expression, -1)
            case Call(function, arguments):
                self._call(function, *arguments)
            case _:
                self._emit(Op.NUMBER, number=expression)

    def _call(self, function: str, first: Expression, *others: Expression) -> None:
        if function in _OF_POOLS:
            sign = int(str(others[0])) if function == "count" else 0
            self._add(others[-1])
            self._emit(_OF_POOLS[function], self.pools[first], sign)
        elif function in ("and", "or"):
            rest = Call(function, others) if others[1:] else Call("<>", (others[0], 0))
            self._call("if", first, *((rest, 0) if function == "and" else (1, rest)))
        else:
            self._add(first)
            self._finish(function, others)

    def _finish(self, function: str, others: tuple[Expression, ...]) -> None:
        """Its first argument is on the stack."""
        if function in _OF_ONE:
            self._emit(_OF_ONE[function])
        elif function == "if":
            self._branches([None, self._emit(Op.JUMP_UNLESS)], others)
        elif function == "choose":
            self._emit(Op.CHOOSE, len(others))
            self._branches([self._emit(Op.JUMP) for _option in others], others)
        else:
            for other in others:
                self._add(other)
                if function in COMPARISONS:
                    self._emit(Op.COMPARE, COMPARISONS.index(function))
                else:
                    self._emit(_OF_TWO[function])

    def _branches(self, jumps: list[Any], options: tuple[Expression, ...]) -> None:
        """Only the one that is taken rolls its dice."""
        exits = []
        for jump, option in zip(jumps, options, strict=True):
            if jump:
                jump[1] = len(self.code)
            self._add(option)
            exits.append(self._emit(Op.JUMP))
        self.code.pop()
        for leaving in exits:
            leaving[1] = len(self.code)

    def _throw(self, throw: Throw, pool: int) -> None:
        keeps = dict(throw.keeps)
        reroll, explode = (next(iter(tests), None) for tests in (throw.rerolls, throw.explodes))
        for operand in (
            throw.count,
            throw.sides,
            reroll.against if reroll else 0,
            explode.against if explode else 0,
            -_ANY if throw.least is None else throw.least,
            _ANY if throw.most is None else throw.most,
            keeps.get("kl", keeps.get("dl", 0)),
            keeps.get("kh", keeps.get("dh", 0)),
            throw.counted.against if throw.counted else 0,
            throw.fails.against if throw.fails else 0,
        ):
            self._add(operand)
        self._emit(Op.THROW, len(self.throws))
        self.throws.append(
            {"first_face": len(self._numbers), "faces": len(throw.faces), "pool": pool}
            | {"reroll_sign": _sign(reroll), "once": throw.once, "explode_sign": _sign(explode)}
            | {"count_sign": _sign(throw.counted), "fail_sign": _sign(throw.fails)}
            | {"compounds": throw.compounds}
            | {"keeps_lowest": "kl" in keeps, "keeps_highest": "kh" in keeps}
        )
        self._numbers.extend(face for face in throw.faces if isinstance(face, int | float))


def _sign(test: Test | None) -> int:
    return COMPARISONS.index(test.sign) if test else -1
