"""One model's attack, solved: a tree of the blows that it can strike, and their chances.

Steps are taken in order, each for every value that it can have. Only the values that later steps
read are carried on, so the many ways to reach the same position are solved once.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from analyzer import limits
from analyzer.dice.bounds import check_size
from analyzer.dice.exact import TooCostly, distribution_of
from analyzer.dice.expressions import Expression, Throw, Value, bind, checked_number
from analyzer.dice.pools import face_table_of
from analyzer.errors import InputError
from analyzer.games.custom.data.procedures import plain
from analyzer.games.custom.odds.allocation import Allocation
from analyzer.games.custom.odds.strikes import HP_LEFT, KIND, Assignment, Strike
from analyzer.skirmish.matchups import Counts, Numbers

_MOST_POSITIONS = 60_000

Chances = dict[Value, float]


@dataclass(frozen=True, eq=False)
class Tree:
    """What an attack, or the rest of one, may do. It is one of four things.

    With no `parts` it is a single blow. With `chances` it is one of its parts at random, and with
    `splits_on` one of them by the target's state. Otherwise it is all its parts in order.
    """

    damage: int = 0  # of a single blow
    adds: tuple[tuple[str, int], ...] = ()  # what that blow adds to each counter
    parts: tuple["Tree", ...] = ()
    chances: tuple[float, ...] = ()  # one for each part
    splits_on: str = ""  # a name that blows change. There is a part for each of its values, from 0

    @functools.cached_property
    def most(self) -> int:
        """The most damage that it can do in all."""
        by_part = [part.most for part in self.parts]
        if self.chances or self.splits_on:
            return self.damage + max(by_part)
        return self.damage + sum(by_part)

    @functools.cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def after(self, before: Numbers, states: "States") -> Numbers:
        """Return the chance of each state after this tree, given the chances before it."""
        if self.chances:
            branches = zip(self.chances, self.parts, strict=True)
            return np.asarray(sum(chance * part.after(before, states) for chance, part in branches))
        if self.splits_on:
            values = states.values[self.splits_on]
            met = np.unique(values[before > 0]).tolist()
            parts = (self.parts[n].after(before * (values == n), states) for n in met)
            return np.asarray(sum(parts, np.zeros(len(before))))
        for part in self.parts:
            before = part.after(before, states)
        if self.damage or self.adds:
            return states.moved(before, self.damage, self.adds)
        return before


class States:
    """The states of a unit under attack: its lost HP, and the counters that the attack reads.

    States are numbered. `lost` and each of `values` is an array with an item for each state.
    """

    def __init__(self, unit: Allocation, counters: Mapping[str, int]) -> None:
        self._unit, self._counters = unit, counters
        self._shape = (unit.hp + 1, *(most + 1 for most in counters.values()))
        self.lost, *counter_values = np.indices(self._shape).reshape(len(self._shape), -1)
        self.values = dict(zip(counters, counter_values, strict=True))
        self.values |= {KIND: unit.kind[self.lost], HP_LEFT: unit.hp_left[self.lost]}
        self._places = functools.cache(self._places_after)

    def moved(self, before: Numbers, damage: int, adds: tuple[tuple[str, int], ...]) -> Numbers:
        """Return the chance of each state after one blow, given the chances before it."""
        return np.asarray(np.bincount(self._places(damage, adds), before, len(before)), float)

    def _places_after(self, damage: int, adds: tuple[tuple[str, int], ...]) -> Counts:
        """Return the number of the state to which a blow takes each state."""
        counter_values = [self.values[name] + dict(adds).get(name, 0) for name in self._counters]
        lost = self._unit.after(self.lost, damage)
        return np.asarray(np.ravel_multi_index((lost, *counter_values), self._shape, mode="clip"))


def solve(strike: Strike, unit: Allocation, counters: Mapping[str, int]) -> Tree | None:
    """Return a strike's tree, or None if it would take too long to build."""
    highest = {KIND: int(unit.kind[-1]), HP_LEFT: int(unit.full_hp.max()), **counters}
    read = tuple((name, most) for name, most in highest.items() if name in strike.reads)
    return _solved(strike, read)


@functools.lru_cache(maxsize=20_000)
def _solved(strike: Strike, highest: tuple[tuple[str, int], ...]) -> Tree | None:
    try:
        return _Solver(strike, dict(highest)).tree(0, ())
    except TooCostly:
        return None


class _Solver:
    def __init__(self, strike: Strike, highest: Mapping[str, int]) -> None:
        """`highest` has the highest value of each name that blows change."""
        self._strike, self._assignments = strike, strike.assignments
        self._highest = highest
        self._work = 0
        results = (strike.damage, *(amount for _counter, amount in strike.adds))
        # For each assignment, the names whose values are needed from there on.
        self._needed = [{name for name in results if isinstance(name, str)}]
        for assignment in reversed(self._assignments):
            needed = self._needed[0] - {assignment.name}
            if assignment.repeats or assignment.name in self._needed[0]:
                needed |= assignment.reads
            self._needed.insert(0, needed)
        self.tree = functools.cache(self._tree)
        self._shared_tree = functools.cache(Tree)  # so that like trees are the same object
        self._nothing = self._shared_tree(0, ())

    def _tree(self, at: int, known: tuple[tuple[str, Value], ...]) -> Tree:
        """Return the tree of the assignments from `at` on, given the values that they need."""
        values = dict(known)
        if at == len(self._assignments):
            return self._blow(values)
        assignment = self._assignments[at]
        if assignment.name not in self._needed[at + 1] and not assignment.repeats:
            return self._tree_from(at + 1, values)
        unknown = assignment.reads & (self._highest.keys() - values.keys())
        if unknown:
            return self._split_by_state(min(unknown), at, values)
        try:
            chances = _outcomes_of(assignment, values)
        except InputError as error:
            raise InputError(f"the formula of '{plain(assignment.name)}': {error}") from None
        branches: dict[Tree, float] = defaultdict(float)
        for value, chance in chances.items():
            if assignment.repeats:
                branches[self._repeated(at, values, math.floor(value))] += chance  # type: ignore[arg-type]
            else:
                branches[self._tree_from(at + 1, values | {assignment.name: value})] += chance
        if len(branches) == 1:
            return next(iter(branches))
        return self._shared_tree(0, (), tuple(branches), tuple(branches.values()))

    def _blow(self, values: Mapping[str, Value]) -> Tree:
        def amount(result: Expression) -> int:
            return math.floor(bind(result, values))  # type: ignore[arg-type]

        adds = tuple((name, amount(add)) for name, add in self._strike.adds if amount(add))
        return self._shared_tree(amount(self._strike.damage), adds)

    def _split_by_state(self, name: str, at: int, values: dict[str, Value]) -> Tree:
        """Return a tree with a part for each value of a name that blows change."""
        least = 1 if name in (KIND, HP_LEFT) else 0
        parts = tuple(
            self._tree_from(at, values | {name: max(value, least)})
            for value in range(self._highest[name] + 1)
        )
        if len(set(parts)) == 1:
            return parts[0]
        return self._shared_tree(0, (), parts, (), name)

    def _repeated(self, at: int, values: Mapping[str, Value], count: int) -> Tree:
        """Return the tree of `count` passes through the assignments below the repeat at `at`."""
        name = self._assignments[at].name
        if count > limits.BLOWS:
            raise InputError(f"'{plain(name)}' is past the limit of {limits.BLOWS:,} repeats")
        lasting = {key: value for key, value in values.items() if key not in self._highest}
        parts = [self._tree_from(at + 1, lasting | {name: n}) for n in range(1, count + 1)]
        parts = [part for part in parts if part is not self._nothing]
        if len(parts) > 1:
            return self._shared_tree(0, (), tuple(parts))
        return parts[0] if parts else self._nothing

    def _tree_from(self, at: int, values: Mapping[str, Value]) -> Tree:
        """Return the tree from `at` on, cached under only the values that it needs."""
        self._work += 1
        if self._work > _MOST_POSITIONS:
            raise TooCostly
        return self.tree(at, tuple((n, v) for n, v in values.items() if n in self._needed[at]))


def _outcomes_of(assignment: Assignment, values: Mapping[str, Value]) -> Chances:
    """Return the chance of each value that an assignment leaves in its name."""
    skip_chance = _chances(assignment.guard, values).get(0, 0)
    chances: Chances = defaultdict(float)
    if skip_chance > 0:
        chances[values[assignment.name]] = skip_chance
    if skip_chance < 1 - 1e-12:
        outcomes: Iterable[tuple[Value, float]]
        if assignment.keeps_dice:
            outcomes = _hands(bind(assignment.formula, values))  # type: ignore[arg-type]
        else:
            outcomes = _chances(assignment.formula, values).items()
        for value, chance in outcomes:
            chances[value] += chance * (1 - skip_chance)
    return {value: chance for value, chance in chances.items() if chance > 0}


def _chances(formula: Expression, values: Mapping[str, Value]) -> Chances:
    """Return the chance of each of a formula's values, given those of its names."""
    closed = bind(formula, values)
    if isinstance(closed, int | float):
        return {closed: 1.0}
    check_size(closed)
    return {checked_number(value): chance for value, chance in distribution_of(closed).items()}


def _hands(throw: Throw) -> Iterator[tuple[tuple[float, ...], float]]:
    """Yield each set of faces that a throw's dice can show, with its chance."""
    pool = face_table_of(throw)
    faces: dict[int, float] = defaultdict(float)
    for score, chance in zip(pool.scores, pool.chances, strict=True):
        faces[score] += chance
    counts: dict[int, float] = defaultdict(float)
    for count, chance in _chances(throw.count, {}).items():
        counts[max(math.floor(count), 0)] += chance  # type: ignore[arg-type]
    for count, chance in counts.items():
        if math.comb(count + len(faces) - 1, count) > _MOST_POSITIONS:
            raise TooCostly
        for hand in itertools.combinations_with_replacement(faces, count):
            ways = (faces[face] ** n / math.factorial(n) for face, n in Counter(hand).items())
            yield hand, chance * math.factorial(count) * math.prod(ways)
