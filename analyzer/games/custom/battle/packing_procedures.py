"""A ruleset's procedures as tables of a `Program`, with the changes and payments that they name.

A row is a dict of one record's fields, which `rules/program.py` explains. A missing field is 0.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from analyzer.dice.expressions import COMPARISONS, Call, Expression, bind, call, names_in, throws_in
from analyzer.games.custom.battle.assembler import Assembler, Numbering
from analyzer.games.custom.battle.needs import Need, needs_by_step
from analyzer.games.custom.battle.rules.program import NO_SCOPE, Source, StepKind
from analyzer.games.custom.battle.state import MELEE, RANGED
from analyzer.games.custom.battle.traits import Traits
from analyzer.games.custom.data.effects import Change, Payment, Result
from analyzer.games.custom.data.names import ROLES, is_step
from analyzer.games.custom.data.procedures import Procedure, Reroll, Step, stages_of
from analyzer.games.custom.data.profiles import Values
from analyzer.games.custom.data.system import System
from analyzer.games.custom.data.vocabulary import FACTS, Outcome, Verb

KINDS = {None: 0, "ranged": RANGED, "melee": MELEE, "any": RANGED + MELEE}
Row = dict[str, Any]
Span = tuple[int, int]


class ProcedurePacker:
    """Collects the rows of a program's tables, and its code and numbers."""

    def __init__(self, system: System, traits: Traits) -> None:
        self._system, self._traits = system, traits
        facts = system.names.facts
        # Facts have fixed slots. Placeholders fill those of the counters that this game lacks.
        placeholders = {f"?{n}": n for n in range(FACTS) if n not in facts.values()}
        self.slots = Numbering(placeholders | facts)

        # Only the stats that some formula reads are stored. Each has an offset in its holder's.
        stats = sorted(name for name in system.reads if name not in facts and not is_step(name))
        self.model_stats, self.weapon_stats = Numbering(), Numbering()
        self._offsets: dict[str, int] = {}
        for name in stats:
            numbering = self.weapon_stats if "weapon." in name else self.model_stats
            self._offsets[name] = numbering[name.partition(".")[2]]
        # A stat that is never dice and never changed needs no step, and is read directly.
        self._fixed_stats = {
            name: offset
            for name, offset in self._offsets.items()
            if not system.planner.varies(name)
        }
        self._known_before_rolling = {*self._fixed_stats, *facts}

        self.numbers: list[float] = []
        self.stat_code: dict[int, int] = {}
        self.assembler = Assembler(self.slots, self._fixed_stats, self.numbers)
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.payments = Numbering()
        self.formulas: dict[int, Expression] = {}  # of each step, by its slot
        self._scopes = Numbering({"": NO_SCOPE})
        self._changes = Numbering()
        self._attack_stages = stages_of(system.attack)

    def is_read(self, change: Change) -> bool:
        """Return whether any formula reads what a change changes."""
        return is_step(change.name) or change.name in self._offsets

    def add_rows(self, table: str, rows: Iterable[Row]) -> Span:
        """Append rows to a table, and return the span that they take in it."""
        first = len(self.rows[table])
        self.rows[table].extend(rows)
        return first, len(self.rows[table])

    def add_procedure(self, procedure: Procedure) -> int:
        """Pack a procedure with its steps, results and stages, and return its index."""
        steps = self.rows["steps"]
        first = len(steps)
        indices = {step.name: first + n for n, step in enumerate(procedure.steps)}
        formulas = {step.name: step.formula for step in procedure.steps if is_step(step.name)}
        names = [f"{procedure.scope}:?{n}" for n in range(len(procedure.results))]
        formulas |= {name: r.amount for name, r in zip(names, procedure.results, strict=True)}
        self.formulas |= {self.slots[name]: formula for name, formula in formulas.items()}
        needs = needs_by_step(formulas)
        for step in procedure.steps:
            row = self._step_row(procedure, step, indices)
            steps.append(row | {"needs": self._add_needs(needs.get(step.name, ()))})
        for name, result in zip(names, procedure.results, strict=True):
            row = self._result_row(procedure, result)
            steps.append(row | {"slot": self.slots[name], "needs": self._add_needs(needs[name])})
        self.rows["procedures"].append(
            {
                "is_plain": len(steps) == first + 1,
                "reads_facts": not procedure.reads.isdisjoint(self._system.names.facts),
                "reads_other": any(name.startswith("target.") for name in procedure.reads),
                "waits": any(map(_waits, procedure.results)),
                "uses_up": self._traits.used_up_by(procedure),
                "scope": self._scopes[procedure.scope],
                "first": first,
                "first_result": first + len(procedure.steps),
                "last": len(steps),
                "first_stage": self._add_stages(procedure, first, len(steps)),
            }
        )
        return len(self.rows["procedures"]) - 1

    def _result_row(self, procedure: Procedure, result: Result) -> Row:
        source = f"{procedure.scope}:{result.outcome.name.lower()}s"
        is_repeated = any(step.repeats for step in procedure.steps)
        amount = bind(result.amount, {})
        is_certain = isinstance(amount, int | float) and not is_repeated
        return vars(result) | {
            "kind": StepKind.RESULT,
            "code": self.assembler.formula(result.amount, source),
            "is_certain": is_certain,
            "amount": amount if is_certain else 0,
            "kinds": KINDS[result.weapons],
            "payment": self.payment_index(result.payment),
        }

    def _add_needs(self, needs: Iterable[Need]) -> Span:
        rows = [
            {
                "slot": self.slots[need.roll],
                "sign": COMPARISONS.index(need.sign),
                "code": self.assembler.formula(need.against, need.roll),
            }
            for need in needs
        ]
        return self.add_rows("needs", rows)

    def payment_index(self, payment: Payment | None) -> int:
        """Return a payment's index, or -1 for none, and pack it if it is new."""
        if payment is None:
            return -1
        if payment not in self.payments:
            spends = self.add_rows("spends", map(vars, payment.spends))
            self.rows["payments"].append(vars(payment) | {"spends": spends})
        return self.payments[payment]

    def _step_row(self, procedure: Procedure, step: Step, indices: Mapping[str, int]) -> Row:
        """`indices` has the index of each of the procedure's steps, by name."""
        slot = self.slots[step.name]
        rerolls = [self._reroll_row(r, indices) for r in procedure.rerolls if r.after == step.name]
        row = {
            "slot": slot,
            "rerolls": self.add_rows("rerolls", rerolls),
            "is_renewed": step.name in procedure.renewed,
            "has_dice": bool(throws_in(step.formula)),
        }
        if not is_step(step.name):
            role = ROLES[step.name.partition(".")[0]]
            return row | {"kind": StepKind.STAT, "role": role, "stat": self._offsets[step.name]}
        return row | {
            "kind": StepKind.REPEAT if step.repeats else StepKind.FORMULA,
            "code": self.assembler.formula(step.formula, step.name, step.keeps_dice),
        }

    def _add_stages(self, procedure: Procedure, first: int, last: int) -> int:
        """Pack the stages of the steps from `first` to `last`, and return the first stage."""
        starts = [0, *(n + 1 for n, step in enumerate(procedure.steps) if step.repeats)]
        ends = [*starts[1:], last - first]
        stage_of = stages_of(procedure)
        stages = []
        for start, end in zip(starts, ends, strict=True):
            steps = procedure.steps[start:]
            formulas = [step.formula for step in steps if is_step(step.name)]
            formulas += [result.amount for result in procedure.results]
            inputs = self._input_rows(formulas, stage_of)
            inputs += [self._stat_input_row(step.name) for step in steps if not is_step(step.name)]
            span = first + start, first + end
            stages.append({"steps": span, "inputs": self.add_rows("inputs", inputs)})
        return self.add_rows("stages", stages)[0]

    def _input_rows(self, formulas: Iterable[Expression], stage_of: Mapping[str, int]) -> list[Row]:
        """Return an `Input` for each name that the formulas read."""
        rows = []
        pools = self.assembler.pools
        for name in dict.fromkeys(name for formula in formulas for name in names_in(formula)):
            stage = -1 if name in self._system.names.facts else stage_of.get(name, 0)
            if name in self._fixed_stats:
                rows.append(self._stat_input_row(name))
            elif name in pools:
                rows.append({"source": Source.POOL, "place": pools[name], "stage": stage})
            else:
                rows.append({"source": Source.SLOT, "place": self.slots[name], "stage": stage})
        return rows

    def _stat_input_row(self, name: str) -> Row:
        role = ROLES[name.partition(".")[0]]
        return {"source": Source.STAT, "role": role, "place": self._offsets[name], "stage": -1}

    def _reroll_row(self, reroll: Reroll, indices: Mapping[str, int]) -> Row:
        redone = [
            {"step": indices[n], "is_rested_on": n in reroll.rests_on, "is_kept": n in reroll.kept}
            for n in reroll.redone
        ]
        return {
            "change": self.change_index(reroll.change),
            "is_of_this_step": reroll.after == reroll.change.name,
            "redone": self.add_rows("redone", redone),
        }

    def change_index(self, change: Change) -> int:
        """Return a change's index, and pack it if it is new."""
        if change not in self._changes:
            self.rows["changes"].append(self._change_row(change))
        return self._changes[change]

    def _change_row(self, change: Change) -> Row:
        tests = _conjuncts(change.condition)
        early = [test for test in tests if self._is_known_before_rolling(test)]
        late = [test for test in tests if test not in early]
        ignores_the_roll = not late and change.name not in names_in(change.value)
        reads = [*late, change.value]
        return {
            "slot": self.slots[change.name],
            "verb": change.verb,
            "stacks": change.stacks,
            "scope": self._scopes[change.scope],
            "gate": self._code_for_all(early, change.name),
            "condition": self._code_for_all(late, change.name),
            "value": self.assembler.formula(change.value, change.name),
            "replaces": change.verb == Verb.SET and ignores_the_roll,
            "stage": self._attack_stages.get(change.name, 0),
            "payment": self.payment_index(change.payment),
            "inputs": self.add_rows("inputs", self._input_rows(reads, self._attack_stages)),
        }

    def _is_known_before_rolling(self, test: Expression) -> bool:
        return self._known_before_rolling.issuperset(names_in(test)) and not throws_in(test)

    def _code_for_all(self, tests: Sequence[Expression], source: str) -> int:
        """Return the code that says whether all the tests hold, or -1 if they always do."""
        tests = [test for test in tests if test != 1]
        if not tests:
            return -1
        if len(tests) == 1:
            return self.assembler.formula(tests[0], source)
        return self.assembler.formula(call("and", *tests), source)

    def add_stats(self, values: Values, names: Iterable[str]) -> int:
        """Append one model's or weapon's stats to the numbers, and return where they start."""
        stats = [(name, values.get(name, 0)) for name in names]
        # Dice are assembled first, since that may append their listed faces to the numbers.
        codes = {
            name: self.assembler.formula(value, name)
            for name, value in stats
            if not isinstance(value, int | float)
        }
        first = len(self.numbers)
        for name, value in stats:
            if isinstance(value, int | float):
                self.numbers.append(value)
            else:
                self.stat_code[len(self.numbers)] = codes[name]
                self.numbers.append(0)
        return first


def _waits(result: Result) -> bool:
    """Return whether a result needs a decision, or must be finished before the next response."""
    is_optional = result.payment is not None and result.payment.is_optional
    return is_optional or result.outcome >= Outcome.ATTACK


def _conjuncts(condition: Expression) -> list[Expression]:
    """Return the tests that must all hold, however they are bracketed."""
    if isinstance(condition, Call) and condition.function == "and":
        return [test for part in condition.arguments for test in _conjuncts(part)]
    return [condition]
