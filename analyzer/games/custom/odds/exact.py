"""One model's attack, solved: a tree of the blows that it can strike, and their chances.

Steps are taken in order, each for every value that it can have. Only the values that later steps
read are carried on, so the many ways to reach the same position are solved once.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from analyzer import limits
from analyzer.dice.bounds import check_size
from analyzer.dice.exact import TooDear, distribution_of
from analyzer.dice.expressions import Expression, Throw, Value, bind, tidy
from analyzer.dice.pools import pool_of
from analyzer.errors import InputError
from analyzer.games.custom.data.procedures import plain
from analyzer.games.custom.odds.allocation import Allocation
from analyzer.games.custom.odds.strikes import HP_LEFT, KIND, Line, Strike
from analyzer.skirmish.matchups import Counts, Numbers

_MOST_POSITIONS = 60_000

Chances = dict[Value, float]


@dataclass(frozen=True, eq=False)
class Tree:
    """One blow; or trees, one after another; or one of some trees, by chance or by the state."""

    damage: int = 0
    adds: tuple[tuple[str, int], ...] = ()
    parts: tuple["Tree", ...] = ()
    chances: tuple[float, ...] = ()
    asks: str = ""  # a name that blows change. There is a part for each of its values, from 0

    @functools.cached_property
    def most(self) -> int:
        """Damage in all."""
        each = [part.most for part in self.parts]
        return self.damage + (max(each) if self.chances or self.asks else sum(each))

    @functools.cached_property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    def after(self, before: Numbers, states: "States") -> Numbers:
        """The chances of each state."""
        if self.chances:
            branches = zip(self.chances, self.parts, strict=True)
            return np.asarray(sum(chance * part.after(before, states) for chance, part in branches))
        if self.asks:
            values = states.values[self.asks]
            met = np.unique(values[before > 0]).tolist()
            parts = (self.parts[n].after(before * (values == n), states) for n in met)
            return np.asarray(sum(parts, np.zeros(len(before))))
        for part in self.parts:
            before = part.after(before, states)
        return states.moved(before, self.damage, self.adds) if self.damage or self.adds else before


class States:
    """Of a unit under attack: the HP that it has lost, and the counters that the attack reads."""

    def __init__(self, unit: Allocation, counters: Mapping[str, int]) -> None:
        self._unit, self._counters = unit, counters
        self._shape = (unit.hp + 1, *(most + 1 for most in counters.values()))
        self.lost, *held = np.indices(self._shape).reshape(len(self._shape), -1)
        self.values = dict(zip(counters, held, strict=True))
        self.values |= {KIND: unit.kind[self.lost], HP_LEFT: unit.hp_left[self.lost]}
        self._places = functools.cache(self._places_after)

    def moved(self, before: Numbers, damage: int, adds: tuple[tuple[str, int], ...]) -> Numbers:
        return np.asarray(np.bincount(self._places(damage, adds), before, len(before)), float)

    def _places_after(self, damage: int, adds: tuple[tuple[str, int], ...]) -> Counts:
        held = [self.values[name] + dict(adds).get(name, 0) for name in self._counters]
        lost = self._unit.after(self.lost, damage)
        return np.asarray(np.ravel_multi_index((lost, *held), self._shape, mode="clip"))


def solve(strike: Strike, unit: Allocation, counters: Mapping[str, int]) -> Tree | None:
    """Nothing, if that would take too long."""
    mosts = {KIND: int(unit.kind[-1]), HP_LEFT: int(unit.full_hp.max()), **counters}
    return _solved(strike, tuple(each for each in mosts.items() if each[0] in strike.reads))


@functools.lru_cache(maxsize=20_000)
def _solved(strike: Strike, mosts: tuple[tuple[str, int], ...]) -> Tree | None:
    try:
        return _Solver(strike, dict(mosts)).tree(0, ())
    except TooDear:
        return None


class _Solver:
    def __init__(self, strike: Strike, mosts: Mapping[str, int]) -> None:
        """`mosts` has the highest value of each name that blows change."""
        self._strike, self._lines, self._mosts, self._work = strike, strike.lines, mosts, 0
        results = (strike.damage, *(amount for _counter, amount in strike.adds))
        self._needed = [{name for name in results if isinstance(name, str)}]  # from each line on
        for line in reversed(self._lines):
            is_read = line.repeats or line.name in self._needed[0]
            self._needed.insert(
                0, (self._needed[0] - {line.name}) | (line.reads if is_read else set())
            )
        self.tree = functools.cache(self._tree)
        self._made = functools.cache(Tree)  # so that like trees are the same object
        self._nothing = self._made(0, ())

    def _tree(self, at: int, known: tuple[tuple[str, Value], ...]) -> Tree:
        values = dict(known)
        if at == len(self._lines):
            return self._blow(values)
        line, branches = self._lines[at], defaultdict[Tree, float](float)
        if line.name not in self._needed[at + 1] and not line.repeats:
            return self._from(at + 1, values)
        if unknown := sorted(line.reads & self._mosts.keys() - values.keys()):
            return self._asking(unknown[0], at, values)
        try:
            chances = _of_line(line, values)
        except InputError as error:
            raise InputError(f"the formula of '{plain(line.name)}': {error}") from None
        for value, chance in chances.items():
            if line.repeats:
                branches[self._repeated(at, values, math.floor(value))] += chance  # type: ignore[arg-type]
            else:
                branches[self._from(at + 1, values | {line.name: value})] += chance
        if len(branches) == 1:
            return next(iter(branches))
        return self._made(0, (), tuple(branches), tuple(branches.values()))

    def _blow(self, values: Mapping[str, Value]) -> Tree:
        def amount(result: Expression) -> int:
            return math.floor(bind(result, values))  # type: ignore[arg-type]

        adds = tuple((name, amount(each)) for name, each in self._strike.adds if amount(each))
        return self._made(amount(self._strike.damage), adds)

    def _asking(self, name: str, at: int, values: dict[str, Value]) -> Tree:
        least = int(name in (KIND, HP_LEFT))
        parts = tuple(
            self._from(at, values | {name: max(value, least)})
            for value in range(self._mosts[name] + 1)
        )
        return parts[0] if len(set(parts)) == 1 else self._made(0, (), parts, (), name)

    def _repeated(self, at: int, values: Mapping[str, Value], count: int) -> Tree:
        name = self._lines[at].name
        if count > limits.BLOWS:
            raise InputError(f"'{plain(name)}' is past the limit of {limits.BLOWS:,} repeats")
        lasting = {key: value for key, value in values.items() if key not in self._mosts}
        parts = [self._from(at + 1, lasting | {name: n}) for n in range(1, count + 1)]
        parts = [part for part in parts if part is not self._nothing]
        if len(parts) > 1:
            return self._made(0, (), tuple(parts))
        return parts[0] if parts else self._nothing

    def _from(self, at: int, values: Mapping[str, Value]) -> Tree:
        self._work += 1
        if self._work > _MOST_POSITIONS:
            raise TooDear
        return self.tree(at, tuple((n, v) for n, v in values.items() if n in self._needed[at]))


def _of_line(line: Line, values: Mapping[str, Value]) -> Chances:
    stands = _chances(line.guard, values).get(0, 0)
    chances: Chances = defaultdict(float)
    if stands > 0:
        chances[values[line.name]] = stands
    if stands < 1 - 1e-12:
        hands = line.keeps_dice and _hands(bind(line.formula, values))  # type: ignore[arg-type]
        for value, chance in hands or _chances(line.formula, values).items():
            chances[value] += chance * (1 - stands)
    return {value: chance for value, chance in chances.items() if chance > 0}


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
