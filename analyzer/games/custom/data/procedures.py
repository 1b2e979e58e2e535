"""Named formulas in the order that they are worked out, for both the kernel and the solver.

A stat is a step of its own if it may be dice or be changed, and comes just before its first reader.
"""

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Throw, names_in, throws_in, walk
from analyzer.games.custom.data.effects import Change, Result
from analyzer.games.custom.data.names import is_step
from analyzer.games.custom.data.vocabulary import Verb
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults

REPEAT = "repeat"


@dataclass(frozen=True)
class Step:
    """A named formula of a procedure, or a stat that the procedure must work out."""

    name: str
    formula: Expression  # for a stat, its own name
    repeats: bool = False  # all that follows is done this many times, and the step counts them
    keeps_dice: bool = False  # a later formula counts or picks among them


@dataclass(frozen=True)
class Reroll:
    """How one change rolls a step again, with the dice that it rests on."""

    change: Change
    after: str  # the step at which it is decided: the last one that its condition reads
    rests_on: tuple[str, ...]  # the steps whose dice are rolled again
    redone: tuple[str, ...]  # those steps, and the ones up to `after` that read them, in order
    kept: tuple[str, ...]  # the redone steps whose roll stands, as only a change reads the new dice


@dataclass(frozen=True, eq=False)
class Procedure:
    """The steps and results of the attack, of a response to an event, or of a question."""

    scope: str  # the attack or the ability that owns it, or "" for a question
    steps: tuple[Step, ...]
    results: tuple[Result, ...]  # worked out after the last step, once for each blow
    reads: frozenset[str]  # every name that it reads, or that any change to it does
    rerolls: tuple[Reroll, ...]
    renewed: tuple[str, ...]  # stats above a repeat that have no dice: each blow reads them anew


@dataclass(frozen=True)
class Planner:
    """Turns written steps into procedures, allowing for all that any ability may change."""

    changes: Mapping[str, Sequence[Change]]  # all that any ability makes, by what they change
    rolled: Collection[str]  # the stats that are dice for some model or weapon

    def varies(self, name: str) -> bool:
        """Return whether a stat may be dice or be changed, and so needs a step of its own."""
        return name in self.changes or name in self.rolled

    def procedure(
        self, scope: str, steps: Mapping[str, Expression], results: Sequence[Result], path: Path
    ) -> Procedure:
        """Return the procedure for steps that are given in their written order.

        A step that an earlier one reads is brought forward. Faults are raised at `path`.
        """
        order = _Order(self, scope, steps, path)
        for name in steps:
            order.place(name, ())
            order.read_rerolls()
        for result in results:
            order.read(result.amount, ())
            order.read_rerolls()
        pools = set(_pool_names(order.formulas))
        for name in pools:
            self._check_pool(name, steps.get(name, name), scope, path)
        planned = []
        for name in order.placed:
            formula = steps.get(name, name)
            if isinstance(formula, Call) and _is_repeat(formula):
                planned.append(Step(name, formula.arguments[0], repeats=True))
            else:
                planned.append(Step(name, formula, keeps_dice=name in pools))
        if sum(step.repeats for step in planned) > limits.REPEATS:
            raise Faults.of(f"past the limit of {limits.REPEATS} repeats", *path)
        for formula in (*(step.formula for step in planned), *order.formulas):
            if not _is_repeat(formula) and any(map(_is_repeat, walk(formula))):
                raise Faults.of("repeat(…) must be the whole of a step", *path)
        reads = frozenset(name for formula in order.formulas for name in names_in(formula))
        rerolls = [self._reroll(change, planned, scope) for change in order.rerolls]
        renewed = self._renewed(planned, scope)
        return Procedure(scope, tuple(planned), tuple(results), reads, tuple(rerolls), renewed)

    def _renewed(self, steps: Sequence[Step], scope: str) -> tuple[str, ...]:
        """Return the stats above the last repeat that involve no dice."""
        last_repeat = max((n for n, step in enumerate(steps) if step.repeats), default=0)
        stats = [step for step in steps[:last_repeat] if not is_step(step.name)]
        return tuple(step.name for step in stats if not self._may_roll(step, scope))

    def _may_roll(self, step: Step, scope: str) -> bool:
        """Return whether a step may roll dice: as a stat, in its formula, or in a change to it."""
        return step.name in self.rolled or any(map(throws_in, self._formulas_of(step, scope)))

    def _reroll(self, change: Change, steps: Sequence[Step], scope: str) -> Reroll:
        """Work out which steps a reroll must roll again, and which it must work out again."""
        names = [step.name for step in steps]
        position = names.index(change.name)
        last = max(names.index(n) for n in (change.name, *names_in(change.condition)) if n in names)
        # Dice above a repeat are shared with other blows, so they stand.
        first = max((n + 1 for n in range(position) if steps[n].repeats), default=0)
        window = steps[first : last + 1]
        # Find what the step depends on. Only the steps' own formulas are followed, so that an
        # ability which neither model has adds no dice.
        dependencies = {change.name}
        for step in reversed(window):
            if step.name in dependencies:
                dependencies.update(names_in(step.formula))
        rests_on, redone, kept = list[str](), list[str](), list[str]()
        for step in window:
            formulas = self._formulas_of(step, scope)
            reads = {name for formula in formulas for name in names_in(formula)}
            if step.name in dependencies and self._may_roll(step, scope):
                rests_on.append(step.name)
            elif reads.isdisjoint(redone):
                continue
            elif set(redone).isdisjoint(names_in(step.formula)):
                kept.append(step.name)
            redone.append(step.name)
        if not rests_on and all(map(is_step, dependencies)):
            cause = f"'{plain(change.name)}' rests on no dice, or only on those above a repeat"
            raise Faults.of(f"{cause}, so this would do nothing", *change.path)
        return Reroll(change, names[last], tuple(rests_on), tuple(redone), tuple(kept))

    def _formulas_of(self, step: Step, scope: str) -> list[Expression]:
        """Return a step's formula, and the conditions and values of every set and add on it."""
        changes = [c for c in self.changes_to(step.name, scope) if c.verb != Verb.REROLL]
        return [step.formula, *(part for c in changes for part in (c.condition, c.value))]

    def changes_to(self, name: str, scope: str) -> list[Change]:
        """Return the changes that any ability makes to a step or stat within a scope."""
        return [change for change in self.changes.get(name, ()) if change.scope in ("", scope)]

    def _check_pool(self, name: str, formula: Expression, scope: str, path: Path) -> None:
        """Refuse a step as a pool of dice unless it is a plain throw that nothing changes."""
        if not isinstance(formula, Throw) or formula.counted or formula.keeps or formula.explodes:
            cause = f"count, highest and lowest need a step that is just dice, and '{plain(name)}'"
            raise Faults.of(f"{cause} is not; dice that are kept or explode will not do", *path)
        changes = self.changes_to(name, scope)
        if changes:
            cause = (
                "its dice are counted one by one, so change the step that gives their number; "
                "to reroll a face, write ro=(again) after the dice, and set a step 'again' to it"
            )
            raise Faults.of(cause, *changes[0].path)


class _Order:
    """Sorts steps so that each comes after all that it reads, by a depth-first search.

    `readers` is the chain of steps that are waiting for the one that is being placed.
    """

    def __init__(
        self, planner: Planner, scope: str, steps: Mapping[str, Expression], path: Path
    ) -> None:
        self._planner, self._scope, self._steps, self._path = planner, scope, steps, path
        self.placed: dict[str, None] = {}  # an ordered set
        self.formulas: list[Expression] = []  # all that have been read
        self.rerolls: list[Change] = []
        self._rerolls_read = 0
        self._changing: list[Change] = []  # those that wait for the step that is being placed

    def read_rerolls(self) -> None:
        """Place what new rerolls' conditions read, which may follow from the roll itself."""
        while self._rerolls_read < len(self.rerolls):
            change = self.rerolls[self._rerolls_read]
            self._rerolls_read += 1
            is_repeat = _is_repeat(self._steps.get(change.name, 0))
            for name in filter(is_step, names_in(change.condition)):
                if is_repeat and name not in self.placed:
                    raise _not_yet_known(name, change)
                self._check_is_known(name, change)
            self.read(change.condition, ())

    def read(self, formula: Expression, readers: tuple[str, ...]) -> None:
        """Place every step, and every stat that varies, that a formula reads."""
        self.formulas.append(formula)
        for name in names_in(formula):
            if is_step(name) or self._planner.varies(name):
                self.place(name, readers)

    def place(self, name: str, readers: tuple[str, ...]) -> None:
        """Place a step or stat, after all that it and the changes to it read."""
        if name in self.placed:
            return
        if is_step(name) and name not in self._steps:
            cause = f"an effect reads the step '{plain(name)}', and these steps have none so called"
            raise Faults.of(cause, *self._path)
        if name in readers:
            loop = readers[readers.index(name) :]
            circle = " needs ".join(map(plain, (*loop, name)))
            closing = [change for change in self._changing if change.name in loop]
            path = closing[0].path if closing else self._path
            raise Faults.of(f"these go round in a circle: {circle}", *path)
        if readers and _is_repeat(self._steps.get(name, 0)):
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
        """Refuse a change that reads a step below a repeat that has not been reached."""
        above = itertools.takewhile(lambda step: step != name, self._steps)
        waiting = [step for step in (*above, name) if step not in self.placed]
        if name in self._steps and any(_is_repeat(self._steps[step]) for step in waiting):
            raise _not_yet_known(name, change)


def _not_yet_known(name: str, change: Change) -> Faults:
    cause = f"'{plain(name)}' is not yet known when '{plain(change.name)}' is needed"
    return Faults.of(cause, *change.path)


def stages_of(procedure: Procedure) -> dict[str, int]:
    """Return for each step the number of repeats above it."""
    above = itertools.accumulate((step.repeats for step in procedure.steps), initial=0)
    return {step.name: repeats for step, repeats in zip(procedure.steps, above, strict=False)}


def plain(name: str) -> str:
    """Return a step's name without its owner."""
    return name.rpartition(":")[2]


def unread(steps: Mapping[str, Expression], procedures: Collection[Procedure]) -> list[str]:
    """Return the plain names of the steps, other than repeats, that no procedure reads."""
    read = {name for procedure in procedures for name in procedure.reads}
    return [
        plain(name)
        for name, formula in steps.items()
        if name not in read and not _is_repeat(formula)
    ]


def _is_repeat(formula: Expression) -> bool:
    return isinstance(formula, Call) and formula.function == REPEAT


def _pool_names(formulas: Sequence[Expression]) -> Iterator[str]:
    """Yield the steps whose dice these formulas count or pick among."""
    for formula in formulas:
        for part in walk(formula):
            if isinstance(part, Call) and part.function in ("count", "highest", "lowest"):
                yield str(part.arguments[0])
