"""One model's attack, solved: a tree of the blows that it can strike, and their chances.

Steps are taken in order, each for every value that it can have. Only the values that later steps
read are carried on, so the many ways to reach the same position are solved once.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer import limits
from analyzer.dice.bounds import check_size
from analyzer.dice.exact import TooDear, distribution_of
from analyzer.dice.expressions import Expression, Throw, Value, bind, names_in, tidy
from analyzer.dice.pools import pool_of
from analyzer.errors import InputError
from analyzer.games.custom.data.procedures import plain
from analyzer.games.custom.data.vocabulary import Verb
from analyzer.skirmish.matchups import Numbers

_MOST_POSITIONS = 60_000

Chances = dict[Value, float]


@dataclass(frozen=True)
class Line:
    """A step with all that is known before the roll filled in."""

    name: str
    formula: Expression
    repeats: bool
    keeps_dice: bool
    changes: tuple[tuple[Verb, Expression, Expression], ...]  # with their conditions and values


@dataclass(frozen=True, eq=False)
class Tree:
    """One blow; or trees, one after another; or one of some trees, each with its chance."""

    damage: int = 0
    parts: tuple["Tree", ...] = ()
    chances: tuple[float, ...] = ()

    @functools.cached_property
    def most(self) -> int:
        """Damage in all."""
        each = [part.most for part in self.parts]
        return self.damage + (max(each) if self.chances else sum(each))

    @functools.cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def after(self, before: Numbers, strike: Callable[[Numbers, int], Numbers]) -> Numbers:
        """The chances of a target's states. `strike` gives those after one blow."""
        if self.chances:
            return sum(
                p * part.after(before, strike)
                for p, part in zip(self.chances, self.parts, strict=True)
            )  # type: ignore[return-value]
        for part in self.parts:
            before = part.after(before, strike)
        return strike(before, self.damage) if self.damage else before


@functools.lru_cache(maxsize=20_000)
def solve(lines: tuple[Line, ...], damage: Expression) -> Tree | None:
    """Nothing, if that would take too long."""
    try:
        return _Solver(lines, damage).tree(0, ())
    except TooDear:
        return None


class _Solver:
    def __init__(self, lines: Sequence[Line], damage: Expression) -> None:
        self._lines, self._damage, self._work = lines, damage, 0
        self._needed = [set(names_in(damage))]  # by the lines from each on
        for line in reversed(lines):
            formulas = [line.formula, *(part for change in line.changes for part in change[1:])]
            read = {name for formula in formulas for name in names_in(formula)}
            self._needed.insert(0, (self._needed[0] | read) - {line.name})
        self.tree = functools.cache(self._tree)
        self._made = functools.cache(Tree)  # so that like trees are the same object

    def _tree(self, at: int, known: tuple[tuple[str, Value], ...]) -> Tree:
        values = dict(known)
        if at == len(self._lines):
            return self._made(int(next(iter(_chances(self._damage, values)))))  # type: ignore[arg-type]
        line, branches = self._lines[at], defaultdict[Tree, float](float)
        if line.name not in self._needed[at + 1] and not line.repeats:
            return self._next(at, values, 0)
        try:
            chances = self._of_line(line, values)
        except InputError as error:
            raise InputError(f"the formula of '{plain(line.name)}': {error}") from None
        for value, chance in chances.items():
            if line.repeats:
                count = math.floor(value)  # type: ignore[arg-type]
                if count > limits.BLOWS:
                    raise InputError(
                        f"'{plain(line.name)}' is past the limit of {limits.BLOWS:,} repeats"
                    )
                parts = [self._next(at, values, n) for n in range(1, count + 1)]
                parts = [part for part in parts if part.most]
                branch = (
                    parts[0]
                    if len(parts) == 1
                    else self._made(0, tuple(parts))
                    if parts
                    else self._made(0)
                )
            else:
                branch = self._next(at, values, value)
            branches[branch] += chance
        if len(branches) == 1:
            return next(iter(branches))
        return self._made(0, tuple(branches), tuple(branches.values()))

    def _next(self, at: int, values: Mapping[str, Value], value: Value) -> Tree:
        self._work += 1
        if self._work > _MOST_POSITIONS:
            raise TooDear
        known = {**values, self._lines[at].name: value}
        return self.tree(
            at + 1, tuple((n, v) for n, v in known.items() if n in self._needed[at + 1])
        )

    def _of_line(self, line: Line, values: Mapping[str, Value]) -> Chances:
        if line.keeps_dice:
            return dict(_hands(bind(line.formula, values)))  # type: ignore[arg-type]
        first = chances = _chances(line.formula, values)
        rerolls = [condition for verb, condition, _value in line.changes if verb == Verb.REROLL]
        if rerolls:
            stands = {
                value: math.prod(
                    _chances(c, {**values, line.name: value}).get(0, 0) for c in rerolls
                )
                for value in first
            }
            again = sum(chance * (1 - stands[value]) for value, chance in first.items())
            chances = {value: chance * (stands[value] + again) for value, chance in first.items()}
        for verb, condition, amount in sorted(line.changes, key=lambda change: change[0]):
            if verb != Verb.REROLL:
                chances = _changed(chances, line.name, verb, condition, amount, values)
        return {value: chance for value, chance in chances.items() if chance > 0}


def _changed(
    before: Chances,
    name: str,
    verb: Verb,
    condition: Expression,
    amount: Expression,
    values: Mapping[str, Value],
) -> Chances:
    after: Chances = defaultdict(float)
    for value, chance in before.items():
        known = {**values, name: value}
        unchanged = _chances(condition, known).get(0, 0)
        after[value] += chance * unchanged
        for new, share in _chances(amount, known).items() if unchanged < 1 else ():
            after[new + value if verb == Verb.ADD else new] += chance * (1 - unchanged) * share  # type: ignore[operator]
    return after


def _chances(formula: Expression, values: Mapping[str, Value]) -> Chances:
    closed = bind(formula, values)
    if isinstance(closed, int | float):
        return {closed: 1.0}
    check_size(closed)
    return {tidy(value): chance for value, chance in distribution_of(closed).items()}


def _hands(throw: Throw) -> Iterator[tuple[tuple[float, ...], float]]:
    """Each set of faces that the dice can show, with its chance."""
    pool, faces = pool_of(throw), defaultdict[int, float](float)
    for score, chance in zip(pool.scores, pool.chances, strict=True):
        faces[score] += chance
    counts: dict[int, float] = defaultdict(float)
    for count, chance in _chances(throw.count, {}).items():
        counts[max(math.floor(count), 0)] += chance  # type: ignore[arg-type]
    for count, chance in counts.items():
        if math.comb(count + len(faces) - 1, count) > _MOST_POSITIONS:
            raise TooDear
        for hand in itertools.combinations_with_replacement(faces, count):
            ways = (faces[face] ** n / math.factorial(n) for face, n in Counter(hand).items())
            yield hand, chance * math.factorial(count) * math.prod(ways)
