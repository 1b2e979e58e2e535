"""The parts of the battle record that hold the tactics' weights and notes, and tables of odds."""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined
from analyzer.games.chain_reaction.data.vocabulary import FireSituation

REP_COLUMNS = 10  # a table by Rep has this many columns, from Rep 0
MOST_FOES = 14  # that a figure takes into account when it plans
WIDEST_LEAD = 12  # in melee dice; tactics treat any more as this


class Style(Record):
    """The weights of skilled play. `tactics/styles.py` explains them."""

    reactions: float
    replies: float
    exposure: float
    advance: float
    advance_ahead: float
    impatience: float
    melee_advance: float
    closing_caution: float
    rescue: float
    dangerous_target: float
    grenades: float
    ambush: float
    rollouts: float
    spots: float
    led: float
    bunched: float
    masking: float


class Planning(Record):
    """The notes of a skilled figure while it chooses its order. Values are in points."""

    x: float  # where the figure really is, while it is tried in other places
    y: float
    foe: int  # the chosen foe, which it moves toward
    advance_value: float  # of a move toward a place to attack from
    melee_advance_value: float  # of a move toward melee; 0 if it would rather shoot
    caution: float  # the weight of the risk of being shot; under 1 when it closes for melee
    best_value: float  # of the best order so far
    foe_count: int
    foes: Annotated[Many[int], MOST_FOES]  # the foes that it takes into account
    remoteness: Annotated[Many[float], MOST_FOES]  # inches to each, and more if it is unseen


class Chances(Record):
    """The odds of the rules, worked out beforehand.

    Each table is flat, and is indexed by Rep unless its comment gives other indices.
    """

    casualty: Annotated[Many[float], 16 * REP_COLUMNS]  # from one hit; by Impact + 1, and Rep
    # A flash's harm, as a share of a casualty; by whether the victim is dazzled, and Rep.
    flash_harm: Annotated[Many[float], 2 * REP_COLUMNS]
    # Where a grenade goes off; by whether it is rolled, and Rep.
    on_target: Annotated[Many[float], 2 * REP_COLUMNS]
    in_hand: Annotated[Many[float], 2 * REP_COLUMNS]
    # A checked casualty fights again; by equipment, the medic's Rep, and Rep.
    returns: Annotated[Many[float], 2 * REP_COLUMNS * REP_COLUMNS]
    # How one activation of melee is won; by the lead in dice, plus WIDEST_LEAD.
    lands_blow: Annotated[Many[float], 2 * WIDEST_LEAD + 1]
    takes_last_die: Annotated[Many[float], 2 * WIDEST_LEAD + 1]
    acts_first: Annotated[Many[float], REP_COLUMNS]  # before the enemy, in the next turn
    fires_on_sight: Annotated[Many[float], REP_COLUMNS]
    charges: Annotated[Many[float], REP_COLUMNS]  # it passes the test to charge
    fires_when_charged: Annotated[Many[float], REP_COLUMNS]
    flees_when_charged: Annotated[Many[float], REP_COLUMNS]
    # The results of the Received Fire test; by `FireSituation`, and Rep.
    fires_back: Annotated[Many[float], len(FireSituation) * REP_COLUMNS]
    flees: Annotated[Many[float], len(FireSituation) * REP_COLUMNS]


@inlined
def flag_and_rep(flag: bool, rep: int) -> int:
    """The index into a table of `Chances` that has a row of Reps for False, and one for True."""
    if flag:
        return REP_COLUMNS + rep
    return rep
