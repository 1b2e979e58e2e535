"""Who has won, and counting that in a matchup's row of tallies."""

from analyzer.compiled import inlined
from analyzer.skirmish.records import NOBODY, Array
from analyzer.skirmish.tally import SIDE_COLUMNS, WHOLE_ARMY, Tally


@inlined
def last_standing(alive_a: int, alive_b: int) -> int:
    """The winner of a battle that was fought to its end, or NOBODY if both sides fell."""
    if alive_a > 0:
        return 0
    if alive_b > 0:
        return 1
    return NOBODY


@inlined
def winner_on_losses(lead: float, draw_margin: float) -> int:
    """The winner of a battle that reached the turn limit, or NOBODY for a draw.

    `lead` is the share of its points that side b has lost, less the share that side a has.
    """
    if abs(lead) <= draw_margin + 1e-9:
        return NOBODY
    return 0 if lead > 0 else 1


@inlined
def count_battle(
    tallies: Array, row: int, winner: int, first: int, at_limit: bool, turns: int
) -> None:
    """Add a battle's outcome to its matchup's `row` of `tallies`, whose columns are `Tally`.

    `first` is the side that went first, and `at_limit` says whether the turn limit ended it.
    """
    if winner == 0:
        tallies[row, Tally.WINS] += 1
    elif winner == 1:
        tallies[row, Tally.LOSSES] += 1
    else:
        tallies[row, Tally.DRAWS] += 1
    if winner == first:
        tallies[row, Tally.FIRST_WINS] += 1
    if at_limit:
        tallies[row, Tally.AT_LIMIT] += 1
    _add_with_square(tallies, row, Tally.TURNS.value, turns)


@inlined
def count_side(tallies: Array, row: int, side: int, survivors: int, share_lost: float) -> None:
    """Add one side's survivors and losses to its matchup's `row` of `tallies`.

    `share_lost` is a share of the side's points, from 0 to 1, as the tiebreak counts it.
    """
    shift = side * SIDE_COLUMNS
    lost = int(share_lost * WHOLE_ARMY + 0.5)
    _add_with_square(tallies, row, Tally.SURVIVORS_A.value + shift, survivors)
    _add_with_square(tallies, row, Tally.LOST_A.value + shift, lost)


@inlined
def _add_with_square(tallies: Array, row: int, column: int, value: int) -> None:
    """Add a value to a column, and its square to the next column."""
    tallies[row, column] += value
    tallies[row, column + 1] += value * value
