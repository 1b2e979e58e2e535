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
from analyzer.dice.lanes import LANE_VALUES, Array
from analyzer.dice.machine import Op
from analyzer.dice.pools import Compound, FaceTable, face_table_of
from analyzer.dice.throws import ROLLED_COUNT, Instruction, Scoring, Scratch, scratch_for

Fields = dict[str, Any]  # of an `Instruction`. Those that are left out are 0

_INSTRUCTION = dtype_of(Instruction)
_BINARY_OPS = {
    "+": Op.ADD,
    "*": Op.MULTIPLY,
    "/": Op.DIVIDE,
    "%": Op.REMAINDER,
    "min": Op.MIN,
    "max": Op.MAX,
    "<": Op.LESS,
    "=": Op.EQUAL,
}
_OPPOSITES = {"<=": ">", ">=": "<", "<>": "="}
_MOST_INT16 = 32_767
_MOST_DICE_A_LANE = 12
_MOST_REJECTED = 0.12  # the share of trials that may be thrown away
_MOST_REDRAWN = 0.002  # a share of lanes. Past it, it is quicker to put fewer dice in each


class Program:
    """The instructions that roll one expression, and the tables of numbers that they refer to."""

    def __init__(self, expression: Expression) -> None:
        self.cost = 3  # the time of one trial, in dice
        self._steps: list[Fields] = []
        self._tables: list[int] = []
        self._most_held = 1  # dice that any throw holds aside
        self._stack_depth = 1
        self._share_rejected = 0.0
        self._emit(expression, 0)
        self._instruction_array = np.zeros(len(self._steps), _INSTRUCTION)
        for instruction, fields in zip(self._instruction_array, self._steps, strict=True):
            for name, value in fields.items():
                instruction[name] = value
        self._table_array = np.array(self._tables, np.int32)

    def arguments(self) -> tuple[Array, Array, Scratch]:
        """The first three arguments of a kernel in `machine`, with new scratch space."""
        scratch = scratch_for(self._most_held, self._stack_depth)
        return self._instruction_array, self._table_array, scratch

    def _emit(self, expression: Expression, place: int) -> None:
        """Add the instructions that leave an expression's value at this place on the stack."""
        self._stack_depth = max(self._stack_depth, place + 1)
        self.cost += 1
        match expression:
            case Throw():
                self._emit_throw(expression, place)
            case Call(function, (first, *others)) if function in _BINARY_OPS:
                self._emit(first, place)
                for other in others:
                    self._emit(other, place + 1)
                    self._steps.append({"op": _BINARY_OPS[function]})
            case Call("abs", (only,)):
                self._emit(only, place)
                self._steps.append({"op": Op.ABS})
            case Call("choose", arguments):
                for n, argument in enumerate(arguments):
                    self._emit(argument, place + n)
                self._steps.append({"op": Op.CHOOSE, "number": len(arguments) - 1})
            case Call(function, arguments):
                self._emit(_in_simpler_calls(function, arguments), place)
            case _:
                self._steps.append({"op": Op.NUMBER, "number": expression})

    def _emit_throw(self, throw: Throw, place: int) -> None:
        table = face_table_of(throw)
        _fewest, dice = dice_in(throw)
        most_dice = table.most_dice(dice)
        is_count_rolled = not isinstance(throw.count, int)
        if is_count_rolled:
            self._emit(throw.count, place)

        is_count_fixed = not is_count_rolled and dice == most_dice
        holding = _holding_fields(table, most_dice, is_count_fixed)
        held = holding["hold_lowest"] + holding["hold_highest"]
        self._most_held = max(self._most_held, held)
        self.cost += most_dice * (1 + held)

        die = table.compound.die if table.compound else table  # the die that is really rolled
        faces = len(die.scores)
        scoring = self._scoring_fields(table.scores)
        is_simple = (
            not is_count_rolled
            and not _has_modifiers(table)
            and scoring["scoring"] != Scoring.TABLE
            and 0 < dice * faces < LANE_VALUES
        )
        step = {
            "op": Op.THROW,
            "dice": ROLLED_COUNT if is_count_rolled else dice,
            "most_dice": most_dice,
            "faces": faces,
            "is_simple": is_simple,
            "is_small": most_dice * max(map(abs, table.scores)) <= _MOST_INT16,
            "reroll_runs": self._store_runs(die.rerolled),
            "explode_runs": self._store_runs(table.explodes),
        }
        step |= holding | scoring | self._lane_fields(faces, dice, is_simple)
        if table.compound:
            step |= self._compound_fields(table.compound)
        self._steps.append(step)

    def _compound_fields(self, compound: Compound) -> Fields:
        """The fields for a die that explodes onto itself."""
        die = compound.die
        totals = list(compound.totals)
        lowest = min(0, *die.scores) * compound.most_rolls
        highest = max(0, *die.scores) * compound.most_rolls
        # Every sum that the kernel could reach gets the number of the face that stands for it.
        indices = np.searchsorted(totals, range(lowest, highest + 1))
        faces = indices.clip(max=len(totals) - 1) + 1
        return {
            "most_rolls": compound.most_rolls,
            "face_values": self._store([0, *die.scores]),
            "face_explodes": self._store([0, *die.explodes]),
            "faces_of_totals": self._store(faces.tolist()) - lowest,
        }

    def _lane_fields(self, faces: int, dice: int, is_simple: bool) -> Fields:
        """Choose how many dice to take from each random lane, and what to do with a biased lane.

        A simple throw rejects the trial, if few enough trials are lost. Any other draws again.
        """
        biased_share = {}  # of lanes, by the dice in a lane, most first
        for size in range(_MOST_DICE_A_LANE, 0, -1):
            if faces**size < LANE_VALUES:
                biased_share[size] = (LANE_VALUES % faces**size) / LANE_VALUES
        if is_simple:
            for size, share in biased_share.items():
                rejected = share * math.ceil(dice / size)
                if size <= dice and self._share_rejected + rejected <= _MOST_REJECTED:
                    self._share_rejected += rejected
                    return {"dice_a_lane": size, "rejects": True}
        for size, share in biased_share.items():
            if share <= _MOST_REDRAWN:
                return {"dice_a_lane": size}
        return {"dice_a_lane": 1}

    def _scoring_fields(self, scores: Sequence[int]) -> Fields:
        """Choose the quickest `Scoring` that gives each face its score."""
        if scores == tuple(range(scores[0], scores[0] + len(scores))):
            return {"scoring": Scoring.RUN, "number": scores[0] - 1}
        if set(scores) <= {0, 1}:
            runs = _runs(scores)
            if len(runs) == 1:
                first, last = runs[0]
                return {"scoring": Scoring.PASSING, "first": first, "last": last}
        return {"scoring": Scoring.TABLE, "first": self._store([0, *scores])}

    def _store_runs(self, marks: Sequence[bool]) -> int:
        """Store the number of runs of marked faces, and each one's ends. Returns their index."""
        runs = _runs(marks)
        return self._store([len(runs), *itertools.chain(*runs)])

    def _store(self, numbers: Sequence[int]) -> int:
        """Append numbers to the tables, and return the index of the first."""
        start = len(self._tables)
        self._tables.extend(numbers)
        return start


@functools.lru_cache(maxsize=1024)
def program_of(expression: Expression) -> Program:
    return Program(expression)


def _in_simpler_calls(function: str, arguments: tuple[Expression, ...]) -> Expression:
    """Rewrite a function that has no instruction in terms of others."""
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
        case "floor":  # every value here is already whole
            return first
    return call("not", call(_OPPOSITES[function], *arguments))


def _has_modifiers(table: FaceTable) -> bool:
    """Whether any die is kept, dropped, exploded or rerolled once."""
    return bool(table.keeps or table.compound or any(table.explodes) or any(table.rerolled))


def _holding_fields(table: FaceTable, dice: int, is_count_fixed: bool) -> Fields:
    """Choose which dice are held aside as they are rolled: those to keep, or those to drop."""
    kept = table.kept(dice)
    if is_count_fixed and 2 * len(kept) >= dice:  # the fewer that are held, the quicker
        return {"hold_lowest": kept.start, "hold_highest": dice - kept.stop}
    fields = {"hold_lowest": 0, "hold_highest": 0}
    for kind, count in table.keeps:
        if kind in ("kl", "dl"):
            fields["hold_lowest"] = min(count, dice)
        else:
            fields["hold_highest"] = min(count, dice)
        if kind in ("kl", "kh"):
            fields["scores_held"] = True
    return fields


def _runs(marks: Sequence[int]) -> list[tuple[int, int]]:
    """The first and the last face of each run of marked faces, which are numbered from 1."""
    edges = np.flatnonzero(np.diff([0, *map(int, marks), 0])).tolist()
    return [(start + 1, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]
