"""One battle, told in words and laid out for drawing, in a form that fits any game."""

from dataclasses import dataclass, field

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]  # left, bottom, width, height


@dataclass(frozen=True)
class Token:
    """A model as it is drawn."""

    label: str
    side: int
    at: Point
    radius: float
    health: float  # the share that is left; 0 is dead
    aloft: bool


@dataclass(frozen=True)
class Patch:
    """A round area of special ground."""

    ground: str  # woods, marsh or sand
    at: Point
    radius: float


@dataclass(frozen=True)
class Marker:
    """An objective that a side can hold."""

    at: Point
    radius: float  # models within this distance can hold it
    holder: int | None  # a side


@dataclass(frozen=True)
class Frame:
    """One side's turn, and the table at its end."""

    title: str
    lines: list[str]
    tokens: list[Token]
    moves: list[tuple[int, list[Point]]]  # a side, and a route
    attacks: list[tuple[int, Point, Point]]  # a side, and where the attacker and target stood
    hazards: list[tuple[Point, float]]  # the centre and radius of a blast or other danger
    doors: list[Rectangle] = field(default_factory=list)  # those that are shut
    markers: list[Marker] = field(default_factory=list)
    score: tuple[int, int] | None = None  # each side's, in a battle that has markers


@dataclass(frozen=True)
class Replay:
    width: float
    depth: float
    walls: list[Rectangle]
    barricades: list[Rectangle]
    patches: list[Patch]
    frames: list[Frame]  # the deployment, then each turn
    winner: int | None  # a side, or None for a draw
    ending: str  # a sentence that says who won, and when
    # What each `Patch.ground` stands for, in a game that names its own kinds of terrain.
    grounds: dict[str, str] = field(default_factory=dict)
