"""How many models a table has room for."""

from collections.abc import Mapping
from typing import Any

from analyzer import limits

_GAP = 0.02  # between bases that stand as close as they can


def room_on_table(settings: Mapping[str, Any], base: float) -> int:
    """Of one side's bases of this width, in close rows on their own half."""
    depth = max((settings["depth"] - (settings["distance"] or 0)) / 2, settings["zone"])
    rows, abreast = (
        max(int((length + _GAP) / (base + _GAP)), 1) for length in (depth, settings["width"])
    )
    return min(rows * abreast, limits.MODELS_A_SIDE)
