"""Named formulas in the order that they are worked out, for both the kernel and the solver.

A stat is a step of its own if it may be dice or be changed, and comes just before its first reader.
"""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Throw, names_in, throws_in, walk
from analyzer.games.custom.data.abilities import Change, Result
from analyzer.games.custom.data.names import is_step
from analyzer.games.custom.data.vocabulary import Verb
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults

REPEAT = "repeat"


@dataclass(frozen=True)
class Step:
    name: str
    formula: Expression  # for a stat, its own name
    repeats: bool = False  # all that follows is done this many times, and the step counts them
    keeps_dice: bool = False  # a later formula counts or picks among them


@dataclass(frozen=True)
class Reroll:
    """How one change rolls a step again, with the dice that it rests on."""

    change: Change
    after: str  # the step that its condition waits for; if its own, it comes before set and add
    rests_on: tuple[str, ...]  # the steps whose dice these are
    redone: tuple[str, ...]  # in order: those, and the steps up to `after` that read them
    kept: tuple[str, ...]  # of the redone, those whose roll stands: only a change reads new dice


@dataclass(frozen=True)
class Procedure:
    scope: str
    steps: tuple[Step, ...]
    results: tuple[Result, ...]  # after the last step, once for each repeat
    reads: frozenset[str]  # with what any change to it reads
    rerolls: tuple[Reroll, ...]
    renewed: tuple[str, ...]  # stats above a repeat that have no dice: each blow reads them anew


@dataclass(frozen=True)
class Planner:
    changes: Mapping[str, Sequence[Change]]  # all that any ability makes, by what they change
    rolled: Collection[str]  # the stats that are dice for some model or weapon

    def varies(self, name: str) -> bool:
        return name in self.changes or name in self.rolled

    def procedure(
        self, scope: str, steps: Mapping[str, Expression], results: Sequence[Result], path: Path
    ) -> Procedure:
        """`steps` are in their written order. One that an earlier one reads is brought forward."""
        order = _Order(self, scope, steps, path)
        for name in steps:
            order.place(name, ())
            order.read_rerolls()
        for result in results:
            order.read(result.amount, ())
            order.read_rerolls()
        pools = set(_named_dice(order.formulas))
        for name in pools:
            self._check_pool(name, steps.get(name, name), scope, path)
        planned = [
            Step(name, formula.arguments[0], repeats=True)  # type: ignore[union-attr]
            if _repeats(formula := steps.get(name, name))
            else Step(name, formula, keeps_dice=name in pools)
            for name in order.placed
        ]
        if sum(step.repeats for step in planned) > limits.REPEATS:
            raise Faults.of(f"past the limit of {limits.REPEATS} repeats", *path)
        for formula in (*(step.formula for step in planned), *order.formulas):
            if not _repeats(formula) and any(map(_repeats, walk(formula))):
                raise Faults.of("repeat(…) must be the whole of a step", *path)
        reads = frozenset(name for formula in order.formulas for name in names_in(formula))
        rerolls = [self._reroll(change, planned, scope) for change in order.rerolls]
        last_repeat = max((n for n, step in enumerate(planned) if step.repeats), default=0)
        renewed = [
            step.name
            for step in planned[:last_repeat]
            if not (is_step(step.name) or step.name in self.rolled)
            and not any(map(throws_in, self._formulas_of(step, scope)))
        ]
        return Procedure(
            scope, tuple(planned), tuple(results), reads, tuple(rerolls), tuple(renewed)
        )

    def _reroll(self, change: Change, steps: Sequence[Step], scope: str) -> Reroll:
        names = [step.name for step in steps]
        own = names.index(change.name)
        last = max(names.index(n) for n in (change.name, *names_in(change.condition)) if n in names)
        # Dice above a repeat are shared with other blows, so they stand.
        first = max((n + 1 for n in range(own) if steps[n].repeats), default=0)
        window = steps[first : last + 1]
        # Only by the steps' own formulas, so that an ability which nobody here has adds no dice.
        under = {change.name}
        for step in reversed(window):
            if step.name in under:
                under.update(names_in(step.formula))
        rests_on, redone, kept = list[str](), list[str](), list[str]()
        for step in window:
            formulas = self._formulas_of(step, scope)
            if step.name in under and (step.name in self.rolled or any(map(throws_in, formulas))):
                rests_on.append(step.name)
            elif set(redone).isdisjoint(name for each in formulas for name in names_in(each)):
                continue
            elif set(redone).isdisjoint(names_in(step.formula)):
                kept.append(step.name)
            redone.append(step.name)
        if not rests_on and all(map(is_step, under)):
            cause = f"'{plain(change.name)}' rests on no dice, or only on those above a repeat"
            raise Faults.of(f"{cause}, so this would do nothing", *change.path)
        return Reroll(change, names[last], tuple(rests_on), tuple(redone), tuple(kept))

    def _formulas_of(self, step: Step, scope: str) -> list[Expression]:
        changes = [c for c in self.changes_to(step.name, scope) if c.verb != Verb.REROLL]
        return [step.formula, *(part for c in changes for part in (c.condition, c.value))]

    def changes_to(self, name: str, scope: str) -> list[Change]:
        return [change for change in self.changes.get(name, ()) if change.scope in ("", scope)]

    def _check_pool(self, name: str, formula: Expression, scope: str, path: Path) -> None:
        if not isinstance(formula, Throw) or formula.counted or formula.keeps or formula.explodes:
            cause = f"count, highest and lowest need a step that is just dice, and '{plain(name)}'"
            raise Faults.of(f"{cause} is not; dice that are kept or explode will not do", *path)
        for change in self.changes_to(name, scope):
            cause = "its dice are counted one by one, so change the step that gives their number"
            raise Faults.of(cause, *change.path)


class _Order:
    def __init__(
        self, planner: Planner, scope: str, steps: Mapping[str, Expression], path: Path
    ) -> None:
        self._planner, self._scope, self._steps, self._path = planner, scope, steps, path
        self.placed: dict[str, None] = {}
        self.formulas: list[Expression] = []
        self.rerolls: list[Change] = []
        self._rerolls_read = 0
        self._changing: list[Change] = []  # those that wait for the step that is being placed

    def read_rerolls(self) -> None:
        """A reroll's condition may read steps that follow from the roll, so they come after it."""
        while self._rerolls_read < len(self.rerolls):
            change = self.rerolls[self._rerolls_read]
            self._rerolls_read += 1
            is_repeat = _repeats(self._steps.get(change.name, 0))
            for name in filter(is_step, names_in(change.condition)):
                if is_repeat and name not in self.placed:
                    raise _not_yet_known(name, change)
                self._check_is_known(name, change)
            self.read(change.condition, ())

    def read(self, formula: Expression, readers: tuple[str, ...]) -> None:
        self.formulas.append(formula)
        for name in names_in(formula):
            if is_step(name) or self._planner.varies(name):
                self.place(name, readers)

    def place(self, name: str, readers: tuple[str, ...]) -> None:
        if name in self.placed:
            return
        if name in readers:
            circle = " needs ".join(map(plain, (*readers[readers.index(name) :], name)))
            closing = [c for c in self._changing if c.name in readers[readers.index(name) :]]
            path = closing[0].path if closing else self._path
            raise Faults.of(f"these go round in a circle: {circle}", *path)
        if readers and _repeats(self._steps.get(name, 0)):
            cause = (
                f"'{plain(name)}' is read by a step above it, but a repeat covers only those below"
            )
            raise Faults.of(cause, *self._path, plain(name))
        if name in self._steps:
            self.read(self._steps[name], (*readers, name))
        for change in self._planner.changes_to(name, self._scope):
            if change.verb == Verb.REROLL:
                self.rerolls.append(change)
                for stat in names_in(change.condition):
                    if stat != name and not is_step(stat) and self._planner.varies(stat):
                        self.place(stat, (*readers, name))
                continue
            self.formulas += [change.condition, change.value]
            for other in (*names_in(change.condition), *names_in(change.value)):
                if other != name and (is_step(other) or self._planner.varies(other)):
                    self._check_is_known(other, change)
                    self._changing.append(change)
                    self.place(other, (*readers, name))
                    self._changing.pop()
        self.placed[name] = None

    def _check_is_known(self, name: str, change: Change) -> None:
        """An effect may bring a step forward, but not out of a repeat."""
        above = itertools.takewhile(lambda step: step != name, self._steps)
        waiting = [step for step in (*above, name) if step not in self.placed]
        if name in self._steps and any(_repeats(self._steps[step]) for step in waiting):
            raise _not_yet_known(name, change)


def _not_yet_known(name: str, change: Change) -> Faults:
    cause = f"'{plain(name)}' is not yet known when '{plain(change.name)}' is needed"
    return Faults.of(cause, *change.path)


def stages_of(procedure: Procedure) -> dict[str, int]:
    """For each step, the number of repeats above it."""
    above = itertools.accumulate((step.repeats for step in procedure.steps), initial=0)
    return {step.name: repeats for step, repeats in zip(procedure.steps, above, strict=False)}


def plain(name: str) -> str:
    return name.rpartition(":")[2]


def unread(steps: Mapping[str, Expression], procedures: Collection[Procedure]) -> list[str]:
    read = {name for procedure in procedures for name in procedure.reads}
    return [
        plain(name) for name, formula in steps.items() if name not in read and not _repeats(formula)
    ]


def _repeats(formula: Expression) -> bool:
    return isinstance(formula, Call) and formula.function == REPEAT


def _named_dice(formulas: Sequence[Expression]) -> Iterator[str]:
    for part in (part for formula in formulas for part in walk(formula)):
        if isinstance(part, Call) and part.function in ("count", "highest", "lowest"):
            yield str(part.arguments[0])
