"""The settings that every game's scenario has, and their checks."""

from abc import abstractmethod
from typing import Annotated, Self

from pydantic import Field, model_validator

from analyzer import limits
from analyzer.ruleset.model.validation import Strict

Share = Annotated[float, Field(ge=0, le=1)]

_GAP = 0.02  # between bases that stand as close as they can


class CommonScenario(Strict):
    """The base of each game's scenario, which declares the lengths again with its own limits."""

    width: float
    depth: float
    zone: float
    spacing: float
    distance: float | None
    turns: Annotated[int, Field(ge=1, le=1000)]
    draw_margin: Share
    budget: Annotated[float, Field(gt=0, le=100_000_000)]
    unspent: Share
    most_copies: Annotated[int, Field(ge=1, le=1_000_000)]

    @property
    @abstractmethod
    def pieces(self) -> int:
        """The number of terrain pieces of all kinds."""

    @model_validator(mode="after")
    def _fits_the_table(self) -> Self:
        if self.pieces > limits.TERRAIN_PIECES:
            raise ValueError(f"past the limit of {limits.TERRAIN_PIECES} terrain pieces")
        if self.distance is None and 2 * self.zone > self.depth:
            raise ValueError("the two deployment zones overlap: zone is more than half of depth")
        if self.distance is not None and self.pieces:
            raise ValueError("a distance needs a table without terrain, as in the scenario 'duel'")
        return self

    def room_for(self, base: float) -> int:
        """How many of one side's bases of this width fit on their half, in close rows."""
        depth = max((self.depth - (self.distance or 0)) / 2, self.zone)
        rows = int((depth + _GAP) / (base + _GAP))
        abreast = int((self.width + _GAP) / (base + _GAP))
        return min(max(rows, 1) * max(abreast, 1), limits.MODELS_A_SIDE)
