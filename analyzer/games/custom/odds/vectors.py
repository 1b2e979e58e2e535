"""A volley as a program for the vector machine, which rolls every die of every trial."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from analyzer import limits
from analyzer.dice.expressions import call
from analyzer.dice.lanes import aligned, new_lanes
from analyzer.dice.trials import sum_chunks
from analyzer.games.custom.odds.allocation import Allocation
from analyzer.games.custom.odds.assembler import Register, Unfit, VectorAssembler
from analyzer.games.custom.odds.machine import LANES, Op, count_results
from analyzer.games.custom.odds.strikes import HP_LEFT, KIND, Assignment, Strike
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts

_CHUNK = 2**18  # trials that share a seed

Script = Sequence[tuple[Strike, int]]


def program_for(
    scripts: Sequence[Script], units: Sequence[Allocation], counters: Mapping[str, int]
) -> "VectorProgram | None":
    """Return a program in which each script attacks the first unit that is left.

    Return None if the machine cannot roll it.
    """
    try:
        return VectorProgram(scripts, units, counters)
    except Unfit:
        return None


class VectorProgram:
    """The code for one volley.

    Lanes cannot branch, so a repeat runs for all of them while any needs it. A mask, which is a
    register of 0s and 1s, says in which lanes its blows count.
    """

    def __init__(
        self, scripts: Sequence[Script], units: Sequence[Allocation], counters: Mapping[str, int]
    ) -> None:
        self._code = VectorAssembler()
        self._units = units
        self._hp = sum(unit.hp for unit in units)
        self._full_hp = self._table([unit.full_hp for unit in units])
        # The HP that all the units have lost. This is row 0, which is the result.
        self._lost = self._variable(0, self._hp)
        # The loss at which the unit under attack is destroyed, and the HP left to its front model.
        self._end = self._variable(units[0].hp, self._hp)
        self._left = self._variable(self._full_hp[0], max(self._full_hp))
        # If damage spills or each unit is one model, only the end of the unit stops a blow.
        self._spills = units[0].spills or all(unit.models[0] == 1 for unit in units)
        self._counters = {name: self._variable(0, most) for name, most in counters.items()}
        for script, same in itertools.groupby(scripts):
            with self._times(len(list(same))):
                self._add_party(script)

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """Roll the volley, and return how many trials ended with each loss of HP."""
        code, tables = np.array(self._code.code, np.int64), np.array(self._code.tables, np.int16)
        constants = list(reversed(self._code.constants))

        def roll_chunk(first: int, count: int) -> Counts:
            rows = aligned(np.int16, self._code.rows + len(constants), LANES)
            rows[self._code.rows :] = np.array(constants)[:, None]
            tally = np.zeros(self._hp + 1, np.int64)
            count_results(code, tables, rows, *new_lanes(), seed_for(seed, first), count, tally)
            return tally

        return sum_chunks(roll_chunk, trials, _CHUNK, threads if trials > _CHUNK else 1)

    def _table(self, by_unit: Sequence[Counts]) -> list[int]:
        """Join a table for each unit into one, indexed by the HP that all the units have lost."""
        joined = [int(value) for table in by_unit for value in table[:-1]]
        return [*joined, int(by_unit[-1][-1])]

    def _variable(self, first: int, most: int) -> Register:
        """Return a new register that starts at `first`, and can hold from 0 to `most`."""
        register = self._code.register(0, most)
        self._code.store(register, self._code.constant(first))
        return register

    def _add_party(self, script: Script) -> None:
        """Emit one party's strikes, and the move to the next unit if this one is destroyed."""
        code = self._code
        zero = code.constant(0)
        for strike, models in script:
            free = code.next_row
            with self._times(models):
                self._add_assignments(strike, strike.assignments, code.constant(1), 1)
            code.next_row = free  # the next strike can reuse this one's registers
        if len(self._units) == 1 and not self._counters:
            return
        is_destroyed = code.combined(Op.EQUAL, self._lost, self._end)
        sizes = self._table([np.full(unit.hp + 1, unit.hp) for unit in self._units])
        step = code.combined(Op.MULTIPLY, is_destroyed, code.looked_up(sizes, self._lost))
        code.emit(Op.ADD_UP_TO, self._end.row, step.row, code.constant(self._hp).row)
        if not self._spills:
            full = code.looked_up(self._full_hp, self._lost)
            code.store(self._left, code.selected(is_destroyed, full, self._left))
        for name, counter in self._counters.items():
            kept = code.selected(is_destroyed, zero, counter) if "target." in name else zero
            code.store(counter, kept)

    @contextlib.contextmanager
    def _times(self, count: int) -> Iterator[None]:
        """Make the code that is emitted inside this block run `count` times."""
        if count == 1:
            yield
            return
        left = self._variable(count, count)
        top = len(self._code.code)
        yield
        self._code.emit(Op.COUNT_DOWN, top, left.row)

    @contextlib.contextmanager
    def _repeated(
        self, count: Register, mask: Register, is_numbered: bool
    ) -> Iterator[tuple[Register, Register]]:
        """Make the code that is emitted inside this block run `count` times in each lane.

        It yields the number of the pass, which is right only if `is_numbered`, and the pass's mask.
        """
        code = self._code
        one = code.constant(1)
        if count.high <= 1:
            runs = code.combined(Op.MAX, count, code.constant(0))
            yield one, code.combined(Op.MULTIPLY, mask, runs)
            return
        if count.low == count.high and not is_numbered:
            with self._times(count.high):
                yield one, mask
            return
        number = self._variable(0, count.high)
        top = len(code.code)
        goes_on = code.combined(Op.MULTIPLY, mask, code.combined(Op.LESS, number, count))
        leaving = code.emit(Op.JUMP_UNLESS_ANY, 0, goes_on.row)
        code.store(number, code.combined(Op.ADD, number, one))
        pass_mask = mask if count.low == count.high else goes_on
        yield number._replace(low=1), pass_mask
        code.emit(Op.JUMP, top)
        leaving[1] = len(code.code)

    def _add_assignments(
        self, strike: Strike, assignments: Sequence[Assignment], mask: Register, blows: int
    ) -> None:
        """Emit the rest of a strike, and then its blow. This code runs at most `blows` times."""
        code = self._code
        self._read_state(assignments)
        for n, assignment in enumerate(assignments):
            if assignment.keeps_dice:
                raise Unfit
            formula = assignment.formula
            if assignment.guard != 1:
                formula = call("if", assignment.guard, formula, assignment.name)
            value = code.value(formula)
            if assignment.repeats:
                if blows * value.high > limits.BLOWS:
                    raise Unfit
                is_numbered = any(assignment.name in later.reads for later in assignments[n + 1 :])
                with self._repeated(value, mask, is_numbered) as (number, inner):
                    code.names[assignment.name] = number
                    self._add_assignments(strike, assignments[n + 1 :], inner, blows * value.high)
                return
            # A blow changes these registers, but a name must keep the value that it was given.
            is_state = value in (self._left, *self._counters.values())
            code.names[assignment.name] = code.copy(value) if is_state else value
        self._wound(code.combined(Op.MULTIPLY, code.value(strike.damage), mask))
        for name, amount in strike.adds:
            code.names["#added"] = code.combined(Op.MULTIPLY, code.value(amount), mask)
            counter = code.names[name] = self._counters[name]
            total = call("min", call("max", call("+", name, "#added"), 0), counter.high)
            code.store(counter, code.value(total))

    def _read_state(self, assignments: Sequence[Assignment]) -> None:
        """Give registers to the names that blows change, as far as these assignments read them."""
        code = self._code
        reads = {name for assignment in assignments for name in assignment.reads}
        code.names |= self._counters | {HP_LEFT: self._left}
        if KIND in reads:
            code.names[KIND] = code.looked_up(
                self._table([u.kind for u in self._units]), self._lost
            )
        if HP_LEFT in reads and self._units[0].spills:
            table = self._table([unit.hp_left for unit in self._units])
            code.names[HP_LEFT] = code.looked_up(table, self._lost)
        elif HP_LEFT in reads and self._spills:
            left = code.combined(Op.SUBTRACT, self._end, self._lost)
            code.names[HP_LEFT] = left._replace(low=0, high=self._left.high)

    def _wound(self, damage: Register) -> None:
        """Emit the code that takes one blow's damage from the unit under attack."""
        code, lost, end = self._code, self._lost.row, self._end.row
        if self._spills or (damage.high <= 1 and self._left.high == 1):
            code.emit(Op.ADD_UP_TO, lost, damage.row, end)
            return
        # The model that follows is the one at the end of this one's HP.
        later = self._lost
        if len(set(self._full_hp)) > 1:
            reached = code.combined(Op.ADD, self._lost, self._left)
            later = code.combined(Op.MIN, reached, code.constant(self._hp))
        full = code.looked_up(self._full_hp, later)
        code.emit(Op.WOUND, lost, damage.row, end, self._left.row, full.row)
