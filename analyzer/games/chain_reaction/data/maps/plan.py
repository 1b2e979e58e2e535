"""A plan of corridors and rooms, in squares."""

import functools
import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from analyzer.errors import InputError
from analyzer.games.chain_reaction.data.vocabulary import Landing

Cell = tuple[int, int]  # row and column, from 0

# Marks that a map may carry.
THROWER = "T"
AIM = "X"
ENTRANCES = "12"  # one mark for each side

FACINGS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
MOST_SIDE = 200  # squares along a side of a map
MOST_BATTLE_FLOOR = 1500  # squares of floor on a map for battles
ROUNDING = 1e-9  # the allowance for floating-point error in a length

_DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


@dataclass(frozen=True)
class Figure:
    """A figure that is drawn on a map, for the odds of a blast."""

    rep: int = 4
    armour: str | None = None
    facing: str | None = None  # with none, it looks toward the blast
    night_vision: bool = False
    line: int = 0  # of the map's file, where it is described

    def faces(self, at: Cell, other: Cell) -> bool:
        """Whether the figure, standing on the square `at`, has another square in its front half."""
        if self.facing is None:
            return True
        down, right = FACINGS[self.facing]
        return down * (other[0] - at[0]) + right * (other[1] - at[1]) >= 0


@dataclass(frozen=True, eq=False)
class Plan:
    """A map as a grid of squares. Any square that is not floor is solid."""

    name: str
    rows: int
    columns: int
    scale: float  # inches a square
    floor: frozenset[Cell]
    marks: Mapping[str, Cell]
    figures: Mapping[str, Figure]  # the thrower first
    doors: frozenset[Cell] = frozenset()  # the shut ones, which are not floor

    @functools.cached_property
    def opened(self) -> "Plan":
        """This plan with every door open."""
        return replace(self, floor=self.floor | self.doors, doors=frozenset())

    @functools.cached_property
    def neighbours(self) -> dict[Cell, list[Cell]]:
        """For each square of floor, the squares that a figure can move to directly."""
        return {cell: self._neighbours_of(cell) for cell in self.floor}

    def _neighbours_of(self, cell: Cell) -> list[Cell]:
        row, column = cell
        neighbours = []
        for down, right in _DIRECTIONS:
            target = (row + down, column + right)
            # A diagonal move cannot cut a corner, so the squares on both sides must be floor too.
            if {target, (row + down, column), (row, column + right)} <= self.floor:
                neighbours.append(target)
        return neighbours

    @functools.cached_property
    def widths(self) -> dict[Cell, int]:
        """For each square, the side of the largest square of floor that holds it."""
        sides: dict[Cell, int] = {}  # of the largest with its bottom right corner here
        for row, column in sorted(self.floor):
            before = ((row - 1, column), (row, column - 1), (row - 1, column - 1))
            sides[row, column] = 1 + min(sides.get(cell, 0) for cell in before)
        widths = dict.fromkeys(self.floor, 1)
        for (row, column), side in sides.items():
            if sides.get((row + 1, column + 1), 0) <= side:  # else a larger one holds it
                for up, left in itertools.product(range(side), repeat=2):
                    cell = (row - up, column - left)
                    widths[cell] = max(widths[cell], side)
        return widths

    def inches_wide(self, squares: int) -> int:
        """A width of so many squares, rounded up to whole inches."""
        return math.ceil(squares * self.scale - ROUNDING)

    def in_sight(self, start: Cell, end: Cell) -> bool:
        return self.slide(start, end[0] - start[0], end[1] - start[1]) == end

    def slide(self, start: Cell, down: float, right: float) -> Cell:
        """The square where something sent in a straight line ends, or meets a wall."""
        row, column = start
        for step_down, step_right in _crossings(down, right):
            ahead = (row + step_down, column + step_right)
            beside = {(row + step_down, column), (row, column + step_right)}
            # A line may graze one corner, but cannot squeeze between two.
            if ahead not in self.floor or beside.isdisjoint(self.floor):
                break
            row, column = ahead
        return row, column

    def landing(self, way: Landing, inches: int) -> Cell:
        """The square where the map's throw ends, if it scatters this way by so many inches."""
        start, aim = self.marks[THROWER], self.marks[AIM]
        length = math.dist(start, aim)
        scatter = inches / self.scale
        down, right = (aim[0] - start[0]) / length, (aim[1] - start[1]) / length
        if way == Landing.IN_HAND:
            return start
        if way in (Landing.LEFT, Landing.RIGHT):
            leftward = scatter if way == Landing.LEFT else -scatter
            on_target = self.landing(Landing.ON_TARGET, 0)
            return self.slide(on_target, -right * leftward, down * leftward)
        if way == Landing.LONG:
            length += scatter
        elif way == Landing.SHORT:
            length = max(length - scatter, 0)  # it falls no shorter than the thrower's feet
        return self.slide(start, down * length, right * length)

    def check_for_throw(self, longest: float) -> None:
        """Refuse a map that lacks a thrower, or an aim point within `longest` inches of it."""
        for mark, what in ((THROWER, "thrower"), (AIM, "aim point")):
            if mark not in self.marks:
                raise InputError(f"{self.name}: there is no {what}; mark it with {mark}")
        inches = math.dist(self.marks[THROWER], self.marks[AIM]) * self.scale
        if not 0 < inches <= longest + ROUNDING:
            row, column = self.marks[AIM]
            raise InputError(
                f"{self.name}, row {row + 1}, column {column + 1}: the aim point is {inches:.3g} "
                f"inches from the thrower, and must be over 0 and within the range of {longest:g}"
            )

    def check_for_battle(self) -> None:
        """Refuse a map on which a battle cannot be played."""
        if not set(ENTRANCES) <= self.marks.keys():
            raise InputError(f"{self.name}: mark where the two sides start with 1 and 2")
        if self.scale != 1:
            raise InputError(f"{self.name}: a battle needs squares of 1 inch")
        if len(self.floor) > MOST_BATTLE_FLOOR:
            raise InputError(f"{self.name}: past the limit of {MOST_BATTLE_FLOOR} squares of floor")
        if self.marks["2"] not in self.reachable(self.marks["1"], self.floor):
            raise InputError(f"{self.name}: there is no way from 1 to 2")

    def reachable(self, start: Cell, among: frozenset[Cell] | set[Cell]) -> set[Cell]:
        """The squares that can be walked to from `start` without leaving those in `among`."""
        reached = {start}
        waiting = [start]
        while waiting:
            for cell in self.neighbours[waiting.pop()]:
                if cell in among and cell not in reached:
                    reached.add(cell)
                    waiting.append(cell)
        return reached


def _crossings(down: float, right: float) -> Iterator[Cell]:
    """The moves from square to square along a line that starts in the middle of one.

    Each is a change of row and of column. It is diagonal where the line passes through a corner.
    """
    moves: dict[float, list[int]] = {}  # by the share of the line at which they happen
    for axis, span in enumerate((down, right)):
        direction = 1 if span > 0 else -1
        for n in range(int(abs(span) + 0.5)):
            share = round((n + 0.5) / abs(span), 9)
            moves.setdefault(share, [0, 0])[axis] = direction
    for share in sorted(moves):
        yield moves[share][0], moves[share][1]
