"""A ruleset's formulas and profiles as arrays, with the scratch space to work them out."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from analyzer import limits
from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream

MOST_CODE = 200_000
MOST_ENTRIES = 50_000  # of each of the smaller kinds
MOST_PROFILES = 60_000
MOST_WEAPONS = 200_000
MOST_NUMBERS = 2_000_000
MOST_SLOTS = 8192
MOST_POOLS = 64
MOST_ACTIVE = 1024  # changes at once
MOST_ROLLS = 4096  # of one attack, in a log
MOST_DICE = limits.DICE_WITH_EXPLOSIONS
KNOWN_ESTIMATES = 2**18
MOST_DIGITS = 12  # dice whose every outcome is gone through


class Op(IntEnum):
    """Of a stack machine. `a` and `b` are an instruction's two whole numbers."""

    END = 0
    NUMBER = auto()
    VALUE = auto()  # in slot a
    STAT = auto()  # role a's stat b
    DIE = auto()  # of a sides
    THROW = auto()  # by rule a
    JUMP = auto()  # to a
    JUMP_UNLESS = auto()
    CHOOSE = auto()  # one of the a jumps that follow
    NEGATE = auto()
    NOT = auto()
    ABS = auto()
    FLOOR = auto()
    COUNT = auto()  # the dice of pool a that pass a test with sign b
    HIGHEST = auto()
    LOWEST = auto()
    ADD = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    MIN = auto()
    MAX = auto()
    COMPARE = auto()  # with sign a


class Kind(IntEnum):
    """Of a step."""

    FORMULA = 0
    STAT = auto()
    REPEAT = auto()
    RESULT = auto()


class Trouble(IntEnum):
    """What a formula can do wrong that shows only when it is worked out."""

    NONE = 0
    DIVIDES_BY_ZERO = auto()
    TOO_MANY_DICE = auto()
    TOO_MANY_BLOWS = auto()
    NO_SUCH_DIE = auto()


class Instruction(Record):
    op: int
    a: int
    b: int
    number: float


class ThrowRule(Record):
    """The parts of a throw that no formula gives. A sign is a place in `COMPARISONS`, or -1."""

    first_face: int  # in `numbers`, if the faces are listed
    faces: int
    reroll_sign: int
    once: bool
    explode_sign: int
    compounds: bool
    count_sign: int
    fail_sign: int
    keeps_lowest: bool  # so many, and not all but so many
    keeps_highest: bool
    pool: int  # that its dice are put in, or -1


class Span(Record):
    first: int
    last: int


class Reroll(Record):
    change: int
    is_of_this_step: bool  # then it comes before the step's set and add
    redone: Span


class Redone(Record):
    """A step that a reroll works out again."""

    step: int
    is_rested_on: bool  # and not only a reader of the new dice
    is_kept: bool  # its roll stands, and only its changes are made again


class Step(Record):
    kind: int
    slot: int
    code: int
    has_dice: bool  # in its formula
    is_renewed: bool  # for each blow, though it is above a repeat
    rerolls: Span  # those that are decided here
    role: int  # of a stat
    stat: int
    outcome: int  # the rest is of a result
    whom: int
    counter: int
    within: float


class Source(IntEnum):
    SLOT = 0
    STAT = auto()
    POOL = auto()


class Input(Record):
    """A value that formulas read."""

    source: int
    role: int  # of a stat
    place: int
    stage: int  # that works it out, or -1


class Stage(Record):
    """A procedure's steps as far as the next repeat, with that."""

    steps: Span
    inputs: Span  # of this stage and of the later ones


class Odometer(Record):
    """It goes through every way that some dice can fall."""

    at: int
    length: int
    outcomes: float  # one over the chance of the faces so far
    faces: Annotated[Many[int], MOST_DIGITS]
    sides: Annotated[Many[int], MOST_DIGITS]


class Procedure(Record):
    is_plain: bool  # one formula, which reads no stat that varies
    reads_facts: bool
    scope: int  # 0 for a question
    first: int
    last: int
    first_stage: int


class Change(Record):
    slot: int
    verb: int
    stacks: bool
    replaces: bool  # it makes the step's own dice pointless
    scope: int  # 0 for everywhere
    gate: int  # the code of the part of its condition that is known before any roll, or -1
    condition: int
    value: int
    inputs: Span  # of the last two
    stage: int  # of the attack, in which it applies


class Holding(Record):
    """A change or an event's procedure, as one profile or weapon has it."""

    number: int  # of the change, or of the procedure
    role: int  # or the event
    whom: int
    within: float
    use: int  # its place in the ledger's uses, or -1


class Weapon(Record):
    first_stat: int
    range: float
    min_range: float
    near: float  # distances within its range at which its attack changes, or 0
    middle: float
    is_melee: bool
    extra: bool
    first: bool
    uses: int
    use: int
    changes: Span


class Profile(Record):
    first_stat: int
    guard_stat: int  # the first stat of the weapon that it answers with
    count: int
    hp: int
    radius: float
    weapons: Span
    changes: Span
    auras: Span
    events: Span


class Active(Record):
    change: int
    owner: int  # a unit
    has_fired: bool
    use: int


class Result(Record):
    step: int
    amount: int


class Loop(Record):
    step: int
    done: int
    count: int


class Estimate(Record):
    """What one attack, or its stages from one on, is expected to do."""

    key: np.uint64
    mean: float
    square: float  # the mean of the squares
    any: float  # the chance that it does any damage
    back: float  # to the attacker
    harm: float  # by counters, as a share of the target's worth
    once: float  # the same, by those that are added once an attack
    most_once: float


class Referee(Record):
    stream: Stream
    trouble: int
    trouble_at: int  # the code that was being worked out
    is_logging: bool
    spills: bool
    attack: int  # its procedure
    first_stat: Annotated[Many[int], 4]  # by `Role`
    active_count: int
    has_rerolls: bool  # among those changes
    at: int  # the next step of the procedure that is under way
    depth: int  # of its repeats
    steps_done: int
    blow_count: int
    answer: float  # the value of its last step
    result_count: int
    roll_count: int
    odometer: int  # the one that gives the dice their faces, from 1; or 0 if they are rolled
    odometers: Annotated[Many[Odometer], limits.REPEATS + 2]
    slot: int  # that is being worked out
    counter_harm: Annotated[Many[float], limits.COUNTERS]
    stack: Annotated[Many[float], 12 * limits.FORMULA_DEPTH]
    loops: Annotated[Many[Loop], limits.REPEATS]
    values: Annotated[Many[float], MOST_SLOTS]  # the facts come first
    unchanged: Annotated[Many[float], MOST_SLOTS]  # each step's value before set and add
    is_changed: Annotated[Many[bool], MOST_SLOTS]
    is_rerolled: Annotated[Many[bool], MOST_SLOTS]
    active: Annotated[Many[Active], MOST_ACTIVE]
    results: Annotated[Many[Result], limits.BLOWS]
    dice: Annotated[Many[float], MOST_DICE]
    pool_sizes: Annotated[Many[int], MOST_POOLS]
    pools: Annotated[Many[float], MOST_POOLS * limits.DICE_A_ROLL]
    roll_slots: Annotated[Many[int], MOST_ROLLS]
    roll_faces: Annotated[Many[int], MOST_ROLLS]
    code: Annotated[Many[Instruction], MOST_CODE]
    throws: Annotated[Many[ThrowRule], MOST_ENTRIES]
    steps: Annotated[Many[Step], MOST_ENTRIES]
    rerolls: Annotated[Many[Reroll], MOST_ENTRIES]
    redone: Annotated[Many[Redone], MOST_ENTRIES]
    stages: Annotated[Many[Stage], MOST_ENTRIES]
    inputs: Annotated[Many[Input], MOST_CODE]
    procedures: Annotated[Many[Procedure], MOST_ENTRIES]
    changes: Annotated[Many[Change], MOST_ENTRIES]
    profiles: Annotated[Many[Profile], MOST_PROFILES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    holdings: Annotated[Many[Holding], MOST_WEAPONS]
    numbers: Annotated[Many[float], MOST_NUMBERS]
    stat_code: Annotated[Many[int], MOST_NUMBERS]  # of a stat that is dice, or 0
    estimates: Annotated[Many[Estimate], KNOWN_ESTIMATES]
