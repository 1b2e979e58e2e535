"""The working memory of the interpreter that runs a `Program`."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream

MOST_SLOTS = 8192
MOST_POOLS = 64
MOST_ACTIVE = 1024  # changes that apply at once
MOST_ALLOWANCES = 64  # payments whose changes apply at once
MOST_ROLLS = 4096  # dice that are logged for one attack
MOST_DICE = limits.DICE_WITH_EXPLOSIONS
CACHED_ESTIMATES = 2**18
MOST_DIGITS = 12  # dice that an odometer can enumerate


class Fault(IntEnum):
    """A mistake in a formula that shows only when the formula is worked out."""

    NONE = 0
    DIVIDES_BY_ZERO = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_BLOWS = auto()
    NO_SUCH_DIE = auto()
    TOO_MANY_TASKS = auto()


class Odometer(Record):
    """Enumerates every way that some dice can fall, with one digit for each die."""

    at: int  # how many dice the current run has read
    length: int  # how many digits have a face
    outcomes: float  # one over the chance of the faces read so far
    faces: Annotated[Many[int], MOST_DIGITS]
    sides: Annotated[Many[int], MOST_DIGITS]


class ActiveChange(Record):
    """A change that applies to the procedure that is running."""

    change: int
    owner: int  # the unit whose ability it is
    has_fired: bool  # it has changed something since uses were last counted
    use: int  # the ability's index in the ledger's uses, or -1
    allowance: int  # if it must be paid for, its index in the frame's allowances; or -1


class Allowance(Record):
    """How often the changes of one payment may still be made. They are paid for afterward."""

    owner: int  # the unit that pays
    payment: int
    is_for_each_roll: bool  # otherwise one use covers them all
    is_a_shield: bool  # it is the target's, and is used up with no choice
    is_left_out: bool  # of an estimate
    left: int  # uses
    taken: int  # the uses that have yet to be paid for
    last_pass: int  # the pass through the steps in which one was last taken


class Roll(Record):
    """A die for the log, or what a roll was compared with."""

    slot: int  # the step that rolled
    face: int  # or for a comparison, its other side in hundredths
    sign: int  # the comparison's index in `COMPARISONS`, or -1 for a die


class Result(Record):
    """Something that a blow does to a unit, and that has yet to be applied."""

    step: int  # the step that says what is done, and to whom
    amount: int


class Loop(Record):
    """A repeat that is under way."""

    step: int
    done: int  # the number of the current pass, from 1
    count: int  # how many passes it makes


class Estimate(Record):
    """What one attack, or its stages from one on, is expected to do.

    If the frame has a `focus`, that result's amount stands for the damage.
    """

    key: np.uint64  # the hash of its inputs, or 0 for an empty place in the cache
    mean: float  # the mean damage
    square: float  # the mean of the squared damage
    any: float  # the chance that it does any damage
    back: float  # the mean damage to the attacker
    harm: float  # what the counters of its blows cost the target, as a share of its worth
    once: float  # what the counters that are added once an attack cost the target
    most_once: float  # the most that `once` can be
    uses: float  # the mean number of rolls that the frame's `probed` payment changes


class Frame(Record):
    stream: Stream  # the dice that formulas roll
    fault: int  # a `Fault`
    fault_at: int  # where the faulty formula starts in the code
    is_logging: bool
    first_stat: Annotated[Many[int], 4]  # where each `Role`'s stats start in `Program.numbers`
    active_count: int
    has_rerolls: bool  # some active change is a reroll
    allowance_count: int
    # What an estimate is about:
    focus: int  # the step of the one result that it measures, or -1 for an attack's results
    probed: int  # a payment whose changes it makes on every roll, and counts; or -1
    counter_harm: Annotated[Many[float], limits.COUNTERS]  # each as a share of the target's worth
    # The procedure that is running:
    pass_number: int  # a new one for each pass through the steps
    at: int  # its next step
    depth: int  # how many repeats it is inside
    steps_done: int
    blow_count: int
    answer: float  # the value of its latest step
    result_count: int
    roll_count: int  # how many dice wait to be logged
    odometer: int  # the odometer that gives dice their faces, from 1; or 0 if they are rolled
    odometers: Annotated[Many[Odometer], limits.REPEATS + 2]
    slot: int  # the slot that is being worked out
    stack: Annotated[Many[float], 12 * limits.FORMULA_DEPTH]
    loops: Annotated[Many[Loop], limits.REPEATS]
    # By slot:
    values: Annotated[Many[float], MOST_SLOTS]  # the facts and states come first
    unchanged: Annotated[Many[float], MOST_SLOTS]  # the value before any set and add
    is_changed: Annotated[Many[bool], MOST_SLOTS]  # an active change sets it or adds to it
    is_rerolled: Annotated[Many[bool], MOST_SLOTS]  # its dice have had their one reroll

    active: Annotated[Many[ActiveChange], MOST_ACTIVE]
    allowances: Annotated[Many[Allowance], MOST_ALLOWANCES]
    results: Annotated[Many[Result], limits.BLOWS]  # of the latest blow
    dice: Annotated[Many[float], MOST_DICE]  # the faces of the throw that is being rolled
    pool_sizes: Annotated[Many[int], MOST_POOLS]
    pools: Annotated[Many[float], MOST_POOLS * limits.DICE_A_ROLL]  # each pool's dice, sorted
    rolls: Annotated[Many[Roll], MOST_ROLLS]
    estimates: Annotated[Many[Estimate], CACHED_ESTIMATES]  # a hash table
