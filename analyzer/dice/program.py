"""An expression as instructions for the kernel in `machine.py`. Nothing is compiled."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.dice.bounds import dice_in
from analyzer.dice.expressions import Call, Expression, Throw, call
from analyzer.dice.lanes import Array
from analyzer.dice.machine import Op
from analyzer.dice.pools import Compound, Pool, pool_of
from analyzer.dice.throws import Instruction, Scoring, Scratch, scratch_for

_INSTRUCTION = dtype_of(Instruction)
_OPS = {"+": Op.ADD, "*": Op.MULTIPLY, "/": Op.DIVIDE, "%": Op.REMAINDER}
_OPS |= {"min": Op.MIN, "max": Op.MAX, "<": Op.LESS, "=": Op.EQUAL}
_OPPOSITES = {"<=": ">", ">=": "<", "<>": "="}
_MOST_DICE_A_LANE = 12
_MOST_SPOILT = 0.12  # of trials
_MOST_REDRAWN = 0.002  # of lanes. Past this share, it is quicker to put fewer dice in each


class Program:
    def __init__(self, expression: Expression) -> None:
        self.cost = 3  # the time of one trial, in dice
        self._steps: list[dict[str, Any]] = []
        self._tables: list[int] = []
        self._held = self._depth = 1
        self._spoilt = 0.0
        self._add(expression, 0)
        rows = [tuple(step.get(n, 0) for n in _INSTRUCTION.names or ()) for step in self._steps]
        self._arrays = np.array(rows, _INSTRUCTION), np.array(self._tables, np.int32)

    def arguments(self) -> tuple[Array, Array, Scratch]:
        """The first three of a kernel, with scratch rows of its own."""
        return *self._arrays, scratch_for(self._held, self._depth)

    def _add(self, expression: Expression, place: int) -> None:
        """The steps that leave its value at this place on the stack."""
        self._depth, self.cost = max(self._depth, place + 1), self.cost + 1
        match expression:
            case Throw():
                self._add_throw(expression, place)
            case Call(function, (first, *others)) if function in _OPS:
                self._add(first, place)
                for other in others:
                    self._add(other, place + 1)
                    self._steps.append({"op": _OPS[function]})
            case Call("abs", (only,)):
                self._add(only, place)
                self._steps.append({"op": Op.ABS})
            case Call("choose", arguments):
                for n, argument in enumerate(arguments):
                    self._add(argument, place + n)
                self._steps.append({"op": Op.CHOOSE, "number": len(arguments) - 1})
            case Call(function, arguments):
                self._add(_in_simpler_calls(function, arguments), place)
            case _:
                self._steps.append({"op": Op.NUMBER, "number": expression})

    def _add_throw(self, throw: Throw, place: int) -> None:
        pool, dice = pool_of(throw), dice_in(throw)[1]
        is_rolled, most_dice = not isinstance(throw.count, int), pool.most_dice(dice)
        if is_rolled:
            self._add(throw.count, place)
        holding = _holding(pool, most_dice, is_fixed=not is_rolled and dice == most_dice)
        held = holding["hold_lowest"] + holding["hold_highest"]
        self._held, self.cost = max(self._held, held), self.cost + most_dice * (1 + held)
        rolled = pool.compound.die if pool.compound else pool
        scoring, faces = self._scoring(pool.scores), len(rolled.scores)
        is_simple = not (
            is_rolled or pool.keeps or pool.compound or any(pool.explodes + pool.rerolled)
        )
        is_simple &= scoring["scoring"] != Scoring.TABLE and 0 < dice * faces < 65536
        self._steps.append(
            {
                "op": Op.THROW,
                "is_simple": is_simple,
                "is_small": most_dice * max(map(abs, pool.scores)) < 32768,
                "dice": -1 if is_rolled else dice,
                "most_dice": most_dice,
                "faces": faces,
                **self._packing(faces, dice if is_simple else 0),
                "reroll_runs": self._listed_runs(rolled.rerolled),
                "explode_runs": self._listed_runs(pool.explodes),
                **(self._compounding(pool.compound) if pool.compound else {}),
                **holding,
                **scoring,
            }
        )

    def _compounding(self, compound: Compound) -> dict[str, int]:
        die, totals, rolls = compound.die, list(compound.totals), compound.most_rolls
        lowest, highest = min(0, *die.scores) * rolls, max(0, *die.scores) * rolls
        faces = np.searchsorted(totals, range(lowest, highest + 1)).clip(max=len(totals) - 1) + 1
        return {
            "most_rolls": rolls,
            "face_values": self._listed([0, *die.scores]),
            "face_explodes": self._listed([0, *die.explodes]),
            "faces_of_totals": self._listed(faces.tolist()) - lowest,
        }

    def _packing(self, faces: int, simple_dice: int) -> dict[str, int]:
        """As many dice in a lane as spoils few trials, or else as has few lanes drawn again."""
        sizes = [dice for dice in range(_MOST_DICE_A_LANE, 0, -1) if faces**dice < 65536]
        unfit = {dice: 65536 % faces**dice / 65536 for dice in sizes}
        for dice in sizes:
            spoilt = unfit[dice] * math.ceil(simple_dice / dice)
            if dice <= simple_dice and self._spoilt + spoilt <= _MOST_SPOILT:
                self._spoilt += spoilt
                return {"dice_a_lane": dice, "spoils": True}
        return {"dice_a_lane": next((dice for dice in sizes if unfit[dice] <= _MOST_REDRAWN), 1)}

    def _scoring(self, scores: Sequence[int]) -> dict[str, int]:
        if scores == tuple(range(scores[0], scores[0] + len(scores))):
            return {"scoring": Scoring.RUN, "number": scores[0] - 1}
        if set(scores) <= {0, 1} and len(runs := _runs(scores)) == 1:
            return {"scoring": Scoring.PASSING, "first": runs[0][0], "last": runs[0][1]}
        return {"scoring": Scoring.TABLE, "first": self._listed([0, *scores])}

    def _listed_runs(self, marks: Sequence[bool]) -> int:
        runs = _runs(marks)
        return self._listed([len(runs), *itertools.chain(*runs)])

    def _listed(self, numbers: Sequence[int]) -> int:
        self._tables.extend(numbers)
        return len(self._tables) - len(numbers)


@functools.lru_cache(maxsize=1024)
def program_of(expression: Expression) -> Program:
    return Program(expression)


def _in_simpler_calls(function: str, arguments: tuple[Expression, ...]) -> Expression:
    first = arguments[0]
    match function:
        case "-":
            return call("*", first, -1)
        case ">":
            return call("<", arguments[1], first)
        case "not":
            return call("=", first, 0)
        case "and":
            return call("not", call("max", *(call("not", test) for test in arguments)))
        case "or":
            return call("not", call("min", *(call("not", test) for test in arguments)))
        case "if":
            return call("choose", call("+", call("not", first), 1), *arguments[1:])
        case "floor":
            return first
    return call("not", call(_OPPOSITES[function], *arguments))


def _holding(pool: Pool, dice: int, is_fixed: bool) -> dict[str, int]:
    """Dice are held aside as they are rolled: either those to keep, or those to drop."""
    kept, keeps = pool.kept(dice), {kind: min(count, dice) for kind, count in pool.keeps}
    if is_fixed and 2 * len(kept) >= dice:  # the fewer that are held, the quicker
        keeps = {"dl": kept.start, "dh": dice - kept.stop}
    return {
        "hold_lowest": keeps.get("kl", keeps.get("dl", 0)),
        "hold_highest": keeps.get("kh", keeps.get("dh", 0)),
        "scores_held": "kl" in keeps or "kh" in keeps,
    }


def _runs(marks: Sequence[int]) -> list[tuple[int, int]]:
    """The first and the last face of each run of marked ones."""
    edges = np.flatnonzero(np.diff([0, *map(int, marks), 0])).tolist()
    return [(start + 1, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
