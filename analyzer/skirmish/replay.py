"""One battle, told in words and laid out for drawing, in a form that fits any game."""

from dataclasses import dataclass, field

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, bottom, width, height


@dataclass(frozen=True)
class Token:
    label: str
    side: int
    at: Point
    radius: float
    health: float  # the share that is left; 0 is dead
    aloft: bool


@dataclass(frozen=True)
class Patch:
    ground: str  # woods, marsh or sand
    at: Point
    radius: float


@dataclass(frozen=True)
class Marker:
    at: Point
    radius: float  # within which it is held
    holder: int | None


@dataclass(frozen=True)
class Frame:
    """One side's turn, and the table at its end."""

    title: str
    lines: list[str]
    tokens: list[Token]
    moves: list[tuple[int, list[Point]]]  # a side, and a route
    attacks: list[tuple[int, Point, Point]]
    hazards: list[tuple[Point, float]]
    doors: list[Rectangle] = field(default_factory=list)  # those that are shut
    markers: list[Marker] = field(default_factory=list)
    score: tuple[int, int] | None = None  # from markers


@dataclass(frozen=True)
class Replay:
    width: float
    depth: float
    walls: list[Rectangle]
    barricades: list[Rectangle]
    patches: list[Patch]
    frames: list[Frame]  # the deployment, then each turn
    winner: int | None
    ending: str
