"""Formulas as instructions for the stack machine in `rules/formulas.py`."""

from collections.abc import Mapping
from typing import Any

from analyzer.dice.expressions import COMPARISONS, Call, Expression, Test, Throw
from analyzer.games.custom.battle.rules.program import Op
from analyzer.games.custom.data.names import ROLES

_BINARY = {"+": Op.ADD, "*": Op.MULTIPLY, "/": Op.DIVIDE, "%": Op.REMAINDER}
_BINARY |= {"min": Op.MIN, "max": Op.MAX}
_UNARY = {"-": Op.NEGATE, "not": Op.NOT, "abs": Op.ABS, "floor": Op.FLOOR}
_ON_POOLS = {"count": Op.COUNT, "highest": Op.HIGHEST, "lowest": Op.LOWEST}
_UNBOUNDED = 1e18


class Numbering(dict[Any, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Any) -> int:
        self[key] = len(self)
        return self[key]


class Assembler:
    """Collects the code of all a ruleset's formulas."""

    def __init__(self, slots: Numbering, stats: Mapping[str, int], numbers: list[float]) -> None:
        """A name is read from a profile if `stats` has its offset, and otherwise from its slot.

        The listed faces of dice are appended to `numbers`.
        """
        self._slots, self._stats, self._numbers = slots, stats, numbers
        self.code: list[list[float]] = [[Op.END, 0, 0, 0]]  # so that no formula starts at 0
        self.throws: list[dict[str, Any]] = []
        self.pools = Numbering()
        self.sources: dict[int, str] = {}  # where each formula starts, and what it is called
        self._starts: dict[tuple[Expression, str], int] = {}

    def formula(self, expression: Expression, source: str, keeps_dice: bool = False) -> int:
        """Assemble a formula, unless that is done already, and return where its code starts.

        `source` names it in error messages. With `keeps_dice`, its dice are stored as a pool.
        """
        if (expression, source) not in self._starts:
            start = self._starts[expression, source] = len(self.code)
            self.sources[start] = source
            if keeps_dice and isinstance(expression, Throw):
                self._emit_throw(expression, self.pools[source])
            else:
                self._emit_value(expression)
            self._emit(Op.END)
        return self._starts[expression, source]

    def _emit(self, op: Op, a: int = 0, b: int = 0, number: float = 0) -> list[float]:
        """Append an instruction and return it, so that a jump can be given its target later."""
        self.code.append([op, a, b, number])
        return self.code[-1]

    def _emit_value(self, expression: Expression) -> None:
        """Emit the code that leaves an expression's value on the stack."""
        match expression:
            case str() if expression in self._stats:
                self._emit(Op.STAT, ROLES[expression.partition(".")[0]], self._stats[expression])
            case str():
                self._emit(Op.VALUE, self._slots[expression])
            case Throw(1, int(sides)) if expression.is_plain:
                self._emit(Op.DIE, sides)
            case Throw():
                self._emit_throw(expression, -1)
            case Call(function, arguments):
                self._emit_call(function, *arguments)
            case _:
                self._emit(Op.NUMBER, number=expression)

    def _emit_call(self, function: str, first: Expression, *others: Expression) -> None:
        if function in _ON_POOLS:
            sign = int(str(others[0])) if function == "count" else 0
            self._emit_value(others[-1])
            self._emit(_ON_POOLS[function], self.pools[first], sign)
        elif function in ("and", "or"):
            # These become an `if`, so that later parts roll no dice once the answer is known.
            rest = Call(function, others) if len(others) > 1 else Call("<>", (others[0], 0))
            if function == "and":
                self._emit_call("if", first, rest, 0)
            else:
                self._emit_call("if", first, 1, rest)
        else:
            self._emit_value(first)
            self._emit_rest_of_call(function, others)

    def _emit_rest_of_call(self, function: str, others: tuple[Expression, ...]) -> None:
        """Emit the rest of a call whose first argument is on the stack."""
        if function in _UNARY:
            self._emit(_UNARY[function])
        elif function == "if":
            self._emit_branches([None, self._emit(Op.JUMP_UNLESS)], others)
        elif function == "choose":
            self._emit(Op.CHOOSE, len(others))
            self._emit_branches([self._emit(Op.JUMP) for _option in others], others)
        else:
            for other in others:
                self._emit_value(other)
                if function in COMPARISONS:
                    self._emit(Op.COMPARE, COMPARISONS.index(function))
                else:
                    self._emit(_BINARY[function])

    def _emit_branches(self, jumps: list[Any], options: tuple[Expression, ...]) -> None:
        """Emit each option as the target of its jump. An option with no jump is fallen into."""
        exits = []
        for jump, option in zip(jumps, options, strict=True):
            if jump:
                jump[1] = len(self.code)
            self._emit_value(option)
            exits.append(self._emit(Op.JUMP))
        self.code.pop()  # the last option needs no jump to the end
        for jump in exits:
            jump[1] = len(self.code)

    def _emit_throw(self, throw: Throw, pool: int) -> None:
        """Emit a throw's operands, in the order that the machine reads them, and add its rule."""
        keeps = dict(throw.keeps)
        reroll = throw.rerolls[0] if throw.rerolls else None
        explode = throw.explodes[0] if throw.explodes else None
        for operand in (
            throw.count,
            throw.sides,
            _against(reroll),
            _against(explode),
            -_UNBOUNDED if throw.least is None else throw.least,
            _UNBOUNDED if throw.most is None else throw.most,
            keeps.get("kl", keeps.get("dl", 0)),
            keeps.get("kh", keeps.get("dh", 0)),
            _against(throw.counted),
            _against(throw.fails),
        ):
            self._emit_value(operand)
        self._emit(Op.THROW, len(self.throws))
        self.throws.append(
            {
                "first_face": len(self._numbers),
                "faces": len(throw.faces),
                "reroll_sign": _sign(reroll),
                "once": throw.once,
                "explode_sign": _sign(explode),
                "compounds": throw.compounds,
                "count_sign": _sign(throw.counted),
                "fail_sign": _sign(throw.fails),
                "keeps_lowest": "kl" in keeps,
                "keeps_highest": "kh" in keeps,
                "pool": pool,
            }
        )
        self._numbers.extend(face for face in throw.faces if isinstance(face, int | float))


def _against(test: Test | None) -> Expression:
    return test.against if test else 0


def _sign(test: Test | None) -> int:
    return COMPARISONS.index(test.sign) if test else -1
