"""What each roster did on each side, summed over battles.

All figures are whole numbers, so a sum does not depend on the order in which chunks finish.
"""

from collections import Counter
from enum import IntEnum, auto

POINT = 10_000  # worth is counted in these parts of a point
LOST_FOR_GOOD = "end:dead"  # the key of models that stay dead, in a game that has campaigns


class Entry(IntEnum):
    """The figures that the ledger has for every roster.

    A model's worth is its share of its roster's price, and a wound takes a share of that.
    """

    FIELDED = 0  # models
    SURVIVED = auto()
    ACTIVATIONS = auto()
    IDLE = auto()  # activations with no attack and no use of an ability
    FELL_IDLE = auto()  # models that were lost before they had attacked or used an ability
    DEALT = auto()  # worth taken from the enemy, without overkill
    TAKEN = auto()  # worth lost to the enemy
    MISHAPS = auto()  # worth lost to anything else: friends, terrain, its own abilities
    RECOVERED = auto()  # worth healed or brought back

    @property
    def key(self) -> str:
        return self.name.lower()


# By side (0 or 1), the roster's place in the game, and what is counted: an `Entry`'s key, or the
# uses of something, such as `ability:stun` or `weapon:musket`.
Ledger = Counter[tuple[int, int, str]]


def total(ledger: Ledger, what: str, side: int | None = None) -> int:
    """The sum of one figure over all rosters, on one side, or on both if `side` is None."""
    result = 0
    for (counted_side, _roster, key), count in ledger.items():
        if key == what and side in (None, counted_side):
            result += count
    return result


def ability_uses(ledger: Ledger) -> Counter[str]:
    """How often each ability was used, by all rosters on both sides."""
    uses: Counter[str] = Counter()
    for (_side, _roster, key), count in ledger.items():
        if key.startswith("ability:"):
            uses[key.removeprefix("ability:")] += count
    return uses
