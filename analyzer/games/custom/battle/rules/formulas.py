"""The stack machine that works out one formula, with real dice."""

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.expressions import COMPARISONS
from analyzer.dice.stream import roll_die
from analyzer.games.custom.battle.rules.frame import (
    MOST_DICE,
    MOST_DIGITS,
    MOST_ROLLS,
    Fault,
    Frame,
)
from analyzer.games.custom.battle.rules.program import Op, Program, ThrowRule

THROW_OPERANDS = 10
_MOST_ROLLS_A_THROW = 100 * MOST_DICE  # with rerolls, which might otherwise never stop

# Whether a value that is lower than, equal to or higher than another passes each comparison.
_LOWER, _EQUAL, _HIGHER = range(3)
_PASSES_BY_SIGN = {
    "<": (True, False, False),
    "<=": (True, True, False),
    "=": (False, True, False),
    ">=": (False, True, True),
    ">": (False, False, True),
    "<>": (True, False, True),
}
_PASSES = np.array([_PASSES_BY_SIGN[sign] for sign in COMPARISONS])


@routine
def evaluate(program: Program, frame: Frame, start: int) -> float:
    """Return the value of the formula whose code begins at `start`.

    The top of the stack is kept in `top`, since most instructions need no other value.
    """
    stack = frame.stack
    at = start
    depth = 0
    top = 0.0
    while True:
        instruction = program.code[at]
        op, a = instruction.op, instruction.a
        at += 1
        if op == Op.END:
            return top
        if op <= Op.DIE:  # these push a value
            stack[depth] = top
            depth += 1
            if op == Op.NUMBER:
                top = instruction.number
            elif op == Op.VALUE:
                top = frame.values[a]
            elif op == Op.STAT:
                top = program.numbers[frame.first_stat[a] + instruction.b]
            else:
                top = _note_roll(frame, _next_face(frame, a))
        elif op >= Op.ADD:  # these combine two values
            depth -= 1
            if op >= Op.DIVIDE and op <= Op.REMAINDER and top == 0:
                top = 1.0
                record_fault(frame, Fault.DIVIDES_BY_ZERO.value, start)
            top = _apply_binary(op, a, stack[depth], top)
        elif op == Op.JUMP:
            at = a
        elif op == Op.JUMP_UNLESS or op == Op.CHOOSE:
            if op == Op.CHOOSE:
                at += int(min(max(top, 1.0), float(a))) - 1
            elif top == 0:
                at = a
            depth -= 1
            top = stack[depth]
        elif op == Op.THROW:
            stack[depth] = top
            depth -= THROW_OPERANDS - 1
            top = _throw(program, frame, program.throws[a], depth, start)
        else:
            top = _apply_unary(frame, op, a, instruction.b, top)


@inlined
def record_fault(frame: Frame, fault: int, code: int) -> None:
    """Note a `Fault` in the formula at `code`. Python raises it once the kernel has returned."""
    frame.fault = fault
    frame.fault_at = code


@inlined
def _apply_binary(op: int, sign: int, left: float, right: float) -> float:
    if op == Op.COMPARE:
        return 1.0 if _passes(left, sign, right) else 0.0
    if op == Op.ADD:
        return left + right
    if op == Op.MULTIPLY:
        return left * right
    if op == Op.MIN:
        return min(left, right)
    if op == Op.MAX:
        return max(left, right)
    if op == Op.DIVIDE:
        return left // right
    return left % right


@inlined
def _passes(value: float, sign: int, against: float) -> bool:
    """Return whether a comparison holds. `sign` is an index in `COMPARISONS`; -1 never holds."""
    if value < against:
        order = _LOWER
    elif value == against:
        order = _EQUAL
    else:
        order = _HIGHER
    return sign >= 0 and bool(_PASSES[sign, order])


@inlined
def _apply_unary(frame: Frame, op: int, pool: int, sign: int, top: float) -> float:
    """Return what replaces the top value. Only the ops on a pool read `pool` and `sign`."""
    if op == Op.NEGATE:
        return -top
    if op == Op.NOT:
        return 1.0 if top == 0 else 0.0
    if op == Op.ABS:
        return abs(top)
    if op == Op.FLOOR:
        return float(np.floor(top))
    first = pool * limits.DICE_A_ROLL
    size = frame.pool_sizes[pool]
    total = 0.0
    for n in range(size):
        die = frame.pools[first + n]
        if op == Op.COUNT:
            if _passes(die, sign, top):
                total += 1
        else:
            rank = size - n if op == Op.HIGHEST else n + 1  # a pool is kept sorted
            if rank <= top:
                total += die
    return total


@inlined
def _next_face(frame: Frame, sides: int) -> int:
    """Roll one die; or, while outcomes are being enumerated, read its face from the odometer."""
    if frame.odometer == 0:
        return roll_die(frame.stream, sides)
    odometer = frame.odometers[frame.odometer]
    if odometer.at == MOST_DIGITS:
        odometer.outcomes = np.inf  # too many to enumerate, so the caller will sample instead
        return roll_die(frame.stream, sides)
    if odometer.at == odometer.length:
        odometer.faces[odometer.at] = 1
        odometer.sides[odometer.at] = sides
        odometer.length += 1
    odometer.at += 1
    odometer.outcomes *= sides
    return odometer.faces[odometer.at - 1]


@inlined
def _note_roll(frame: Frame, face: int) -> float:
    """Keep a face for the log, if that is on, and return it as a formula's value."""
    if frame.is_logging:
        note_for_log(frame, frame.slot, face, -1)
    return float(face)


@routine
def note_for_log(frame: Frame, slot: int, face: int, sign: int) -> None:
    """Add a `Roll` with these fields to those that wait to be logged."""
    if frame.roll_count < MOST_ROLLS:
        roll = frame.rolls[frame.roll_count]
        roll.slot, roll.face, roll.sign = slot, face, sign
        frame.roll_count += 1


@inlined
def _roll_one(program: Program, frame: Frame, rule: ThrowRule, sides: int) -> float:
    face = _next_face(frame, sides)
    if rule.faces:
        face = int(program.numbers[rule.first_face + face - 1])
    return _note_roll(frame, face)


@routine
def _throw(program: Program, frame: Frame, rule: ThrowRule, at: int, code: int) -> float:
    """Roll a throw such as `4d6kh3`, and return its total or its number of successes.

    Its operands are on the stack from `at`. A fault is blamed on the formula at `code`.
    """
    stack = frame.stack
    count = max(stack[at], 0.0)
    sides = float(rule.faces) if rule.faces else stack[at + 1]
    reroll_on, explode_on = stack[at + 2], stack[at + 3]
    least, most = stack[at + 4], stack[at + 5]  # the bounds of each die
    lowest, highest = stack[at + 6], stack[at + 7]  # how many dice to keep or drop
    succeed_on, fail_on = stack[at + 8], stack[at + 9]
    if count >= limits.DICE_A_ROLL + 1:
        record_fault(frame, Fault.TOO_MANY_DICE.value, code)
        return 0.0
    if not 1 <= sides < limits.FACES_A_DIE + 1:
        record_fault(frame, Fault.NO_SUCH_DIE.value, code)
        return 0.0

    waiting = int(count)
    settled = rolls = 0
    carried = 0.0  # the total so far of a die that explodes onto itself
    while waiting > 0:
        face = _roll_one(program, frame, rule, int(sides))
        rolls += 1
        if rolls == _MOST_ROLLS_A_THROW or settled == MOST_DICE:
            record_fault(frame, Fault.TOO_MANY_DICE.value, code)
            return 0.0
        if _passes(face, rule.reroll_sign, reroll_on):
            if not rule.once:
                continue
            face = _roll_one(program, frame, rule, int(sides))
        if not _passes(face, rule.explode_sign, explode_on):
            waiting -= 1
        elif rule.compounds:
            carried += face
            continue
        frame.dice[settled] = min(max(carried + face, least), most)
        carried = 0.0
        settled += 1

    first, last = _kept_range(rule, settled, int(max(lowest, 0.0)), int(max(highest, 0.0)))
    if last - first < settled or rule.pool >= 0:
        _sort_dice(frame, settled)
    if rule.pool >= 0:
        frame.pool_sizes[rule.pool] = settled
        for n in range(settled):
            frame.pools[rule.pool * limits.DICE_A_ROLL + n] = frame.dice[n]
    total = 0.0
    for n in range(first, last):
        die = frame.dice[n]
        if rule.count_sign < 0:
            total += die
            continue
        if _passes(die, rule.count_sign, succeed_on):
            total += 1
        if _passes(die, rule.fail_sign, fail_on):
            total -= 1
    return total


@inlined
def _kept_range(rule: ThrowRule, count: int, lowest: int, highest: int) -> tuple[int, int]:
    """Return the range of `count` sorted dice that a throw keeps."""
    if rule.keeps_lowest:
        return 0, min(lowest, count)
    if rule.keeps_highest:
        return max(count - highest, 0), count
    return lowest, count - highest


@inlined
def _sort_dice(frame: Frame, count: int) -> None:
    """Sort the first `count` of the frame's dice by insertion, lowest first."""
    dice = frame.dice
    for n in range(1, count):
        die = dice[n]
        at = n
        while at > 0 and dice[at - 1] > die:
            dice[at] = dice[at - 1]
            at -= 1
        dice[at] = die
