"""Working out one formula, with real dice."""

import numpy as np

from analyzer import limits
from analyzer.compiled import inlined, routine
from analyzer.dice.stream import roll_die
from analyzer.games.custom.battle.rules.referee import (
    MOST_DICE,
    MOST_ROLLS,
    Op,
    Referee,
    ThrowRule,
    Trouble,
)

THROW_OPERANDS = 10


@routine
def evaluate(referee: Referee, start: int) -> float:
    """The top of the stack is kept in `top`, since most instructions need no other place."""
    stack = referee.stack
    at, depth, top = start, 0, 0.0
    while True:
        instruction = referee.code[at]
        op, a = instruction.op, instruction.a
        at += 1
        if op == Op.END:
            return top
        if op <= Op.DIE:
            stack[depth] = top
            depth += 1
            if op == Op.NUMBER:
                top = instruction.number
            elif op == Op.VALUE:
                top = referee.values[a]
            elif op == Op.STAT:
                top = referee.numbers[referee.first_stat[a] + instruction.b]
            else:
                top = _noted(referee, roll_die(referee.stream, a))
        elif op >= Op.ADD:
            depth -= 1
            if op >= Op.DIVIDE and op <= Op.REMAINDER and top == 0:
                top = 1.0
                complain(referee, Trouble.DIVIDES_BY_ZERO.value, start)
            top = _combined(op, a, stack[depth], top)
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
            top = _throw(referee, referee.throws[a], depth, start)
        else:
            top = _of_one(referee, op, a, instruction.b, top)


@inlined
def complain(referee: Referee, trouble: int, code: int) -> None:
    """The battle goes on, and its results are then thrown away."""
    referee.trouble = trouble
    referee.trouble_at = code


@inlined
def _combined(op: int, sign: int, a: float, b: float) -> float:
    if op == Op.COMPARE:
        return 1.0 if _passes(a, sign, b) else 0.0
    if op == Op.ADD:
        return a + b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.MIN:
        return min(a, b)
    if op == Op.MAX:
        return max(a, b)
    return a // b if op == Op.DIVIDE else a % b


@inlined
def _passes(value: float, sign: int, against: float) -> bool:
    """Each sign's three bits say whether a lower, an equal and a higher value pass."""
    order = 0 if value < against else 1 if value == against else 2
    return sign >= 0 and (0o526431 >> (3 * sign + order)) & 1 == 1


@inlined
def _of_one(referee: Referee, op: int, pool: int, sign: int, top: float) -> float:
    if op == Op.NEGATE:
        return -top
    if op == Op.NOT:
        return 1.0 if top == 0 else 0.0
    if op == Op.ABS:
        return abs(top)
    if op == Op.FLOOR:
        return float(np.floor(top))
    first, size, found = pool * limits.DICE_A_ROLL, referee.pool_sizes[pool], 0.0
    for n in range(size):
        die = referee.pools[first + n]
        if op == Op.COUNT:
            found += _passes(die, sign, top)
        elif (size - n if op == Op.HIGHEST else n + 1) <= top:  # a pool is kept sorted
            found += die
    return found


@inlined
def _noted(referee: Referee, face: int) -> float:
    if referee.is_logging and referee.roll_count < MOST_ROLLS:
        referee.roll_slots[referee.roll_count] = referee.slot
        referee.roll_faces[referee.roll_count] = face
        referee.roll_count += 1
    return float(face)


@inlined
def _one_die(referee: Referee, rule: ThrowRule, sides: int) -> float:
    face = roll_die(referee.stream, sides)
    return _noted(referee, int(referee.numbers[rule.first_face + face - 1]) if rule.faces else face)


@routine
def _throw(referee: Referee, rule: ThrowRule, at: int, code: int) -> float:
    """The operands are on the stack from `at`, in the order that they are read here."""
    stack, dice = referee.stack, referee.dice
    count, sides = max(stack[at], 0.0), float(rule.faces) if rule.faces else stack[at + 1]
    rerolled, exploding, least, most = stack[at + 2], stack[at + 3], stack[at + 4], stack[at + 5]
    lowest, highest, against = stack[at + 6], stack[at + 7], stack[at + 8]
    failing = stack[at + 9]
    if count >= limits.DICE_A_ROLL + 1 or not 1 <= sides < limits.FACES_A_DIE + 1:
        is_too_many = count >= limits.DICE_A_ROLL + 1
        complain(
            referee, (Trouble.TOO_MANY_DICE if is_too_many else Trouble.NO_SUCH_DIE).value, code
        )
        return 0.0
    waiting, held, rolls = int(count), 0, 0
    carried = 0.0  # by a die that has exploded onto itself
    while waiting > 0:
        face = _one_die(referee, rule, int(sides))
        rolls += 1
        if rolls == 100 * MOST_DICE or held == MOST_DICE:
            complain(referee, Trouble.TOO_MANY_DICE.value, code)
            return 0.0
        if _passes(face, rule.reroll_sign, rerolled):
            if not rule.once:
                continue
            face = _one_die(referee, rule, int(sides))
        if not _passes(face, rule.explode_sign, exploding):
            waiting -= 1
        elif rule.compounds:
            carried += face
            continue
        dice[held] = min(max(carried + face, least), most)
        carried = 0.0
        held += 1
    low, high = _kept(rule, held, int(max(lowest, 0.0)), int(max(highest, 0.0)))
    if high - low < held or rule.pool >= 0:
        _sort(referee, held)
    if rule.pool >= 0:
        referee.pool_sizes[rule.pool] = held
        for n in range(held):
            referee.pools[rule.pool * limits.DICE_A_ROLL + n] = dice[n]
    total = 0.0
    for n in range(low, high):
        if rule.count_sign < 0:
            total += dice[n]
        else:
            total += _passes(dice[n], rule.count_sign, against)
            total -= _passes(dice[n], rule.fail_sign, failing)
    return total


@inlined
def _kept(rule: ThrowRule, dice: int, lowest: int, highest: int) -> tuple[int, int]:
    if rule.keeps_lowest:
        return 0, min(lowest, dice)
    if rule.keeps_highest:
        return max(dice - highest, 0), dice
    return lowest, dice - highest


@inlined
def _sort(referee: Referee, count: int) -> None:
    dice = referee.dice
    for n in range(1, count):
        die, at = dice[n], n
        while at > 0 and dice[at - 1] > die:
            dice[at] = dice[at - 1]
            at -= 1
        dice[at] = die
