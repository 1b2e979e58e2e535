"""What a battle kernel counts."""

from enum import IntEnum


class Tally(IntEnum):
    """The columns of a matchup's results, as side a sees them."""

    WINS = 0
    DRAWS = 1
    LOSSES = 2
    FIRST_WINS = 3  # won by whichever side went first
    AT_LIMIT = 4
    TURNS = 5
