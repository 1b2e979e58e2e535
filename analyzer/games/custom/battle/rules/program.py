"""A ruleset's formulas and profiles as tables, which `packing.py` fills and play never changes.

A formula is a run of instructions for a stack machine. A procedure is a list of steps, each of
which puts its value in a numbered slot. A procedure is the attack, an ability's response to an
event, an action's effects, or a question: one that only gives a value, such as how far an action
moves.

Records refer to each other by their indices in the lists of `Program`.
"""

from enum import IntEnum, auto
from typing import Annotated

from analyzer.compiled import Many, Record

MOST_CODE = 200_000
MOST_ENTRIES = 50_000  # in each of the shorter lists
MOST_PROFILES = 60_000
MOST_WEAPONS = 200_000
MOST_NUMBERS = 2_000_000
NO_SCOPE = 0  # the scope of a question, and of a change that applies in every procedure


class Op(IntEnum):
    """What an instruction does. `a` and `b` are the instruction's two whole numbers.

    The order matters: those up to `DIE` push a value, and those from `ADD` on combine two.
    """

    END = 0
    NUMBER = auto()  # push the instruction's number
    VALUE = auto()  # push the value in slot a
    STAT = auto()  # push stat b of the model or weapon in role a
    DIE = auto()  # push a roll of one die with a sides
    THROW = auto()  # pop the operands of throw rule a, and push its total
    JUMP = auto()  # go to instruction a
    JUMP_UNLESS = auto()  # pop a value, and go to instruction a if it is 0
    CHOOSE = auto()  # pop n, and take the n-th of the a jumps that follow
    NEGATE = auto()
    NOT = auto()
    ABS = auto()
    FLOOR = auto()
    COUNT = auto()  # count the dice of pool a that pass a comparison, by sign b, with the top value
    HIGHEST = auto()  # add up the highest dice of pool a; the top value says how many
    LOWEST = auto()
    ADD = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    MIN = auto()
    MAX = auto()
    COMPARE = auto()  # by sign a


class StepKind(IntEnum):
    FORMULA = 0  # works out a named formula
    STAT = auto()  # reads a stat that may be dice, or that an ability may change
    REPEAT = auto()  # runs all later steps as many times as its formula says
    RESULT = auto()  # works out the amount of something that is done to a unit


class Instruction(Record):
    op: int  # an `Op`, which says what the other fields mean
    a: int
    b: int
    number: float


class ThrowRule(Record):
    """The parts of a throw that no formula gives. A sign is an index in `COMPARISONS`, or -1."""

    first_face: int  # where the listed faces start in `numbers`
    faces: int  # how many faces are listed, or 0 for an ordinary die
    reroll_sign: int
    once: bool  # a die is rerolled at most once
    explode_sign: int
    compounds: bool  # an exploding die adds to itself, instead of giving another die
    count_sign: int  # with this, the throw counts successes instead of adding faces
    fail_sign: int  # each die that passes this test cancels a success
    keeps_lowest: bool  # the operand is how many low dice to keep, and not how many to drop
    keeps_highest: bool  # the operand is how many high dice to keep, and not how many to drop
    pool: int  # the pool that stores its dice for later formulas, or -1


class Span(Record):
    """A range of indices in a list."""

    first: int
    last: int  # one past the end


class Reroll(Record):
    """A reroll that is decided at some step, if its change is active."""

    change: int
    is_of_this_step: bool  # it rerolls the step that decides it, before that step's set and add
    redone: Span  # in `redone`


class Redone(Record):
    """A step that a reroll works out again."""

    step: int
    is_rested_on: bool  # its own dice are rerolled; otherwise it only reads the new dice
    is_kept: bool  # its roll stands, and only its changes are made again


class Need(Record):
    """What a step's comparison asks of a roll. Only the log reads it."""

    slot: int  # the step that made the roll
    sign: int  # an index in `COMPARISONS`
    code: int  # the formula that the roll is compared with


class PackedStep(Record):
    """One step of a procedure, or one of the procedure's results."""

    kind: int  # a `StepKind`
    slot: int  # where its value goes
    code: int  # where its formula starts, or 0 for a stat
    has_dice: bool  # its formula rolls dice
    is_renewed: bool  # it is a stat that is read again for each blow, though it is above a repeat
    rerolls: Span  # the rerolls that are decided at this step
    needs: Span  # in `needs`
    # Only for a stat:
    role: int  # the `Role` whose stat it is
    stat: int  # its offset among that role's stats
    # Only for a result:
    outcome: int  # an `Outcome`
    whom: int  # a `Whom`
    counter: int  # the counter or pool that it sets or adds to
    within: float  # how far it reaches, if it is for friends or enemies
    is_around_other: bool  # `within` is measured from the other unit
    is_certain: bool  # its amount is always `amount`
    amount: int
    kinds: int  # the kinds of weapon that its attack may use
    payment: int  # or -1


class Source(IntEnum):
    """Where an `Input` is read from."""

    SLOT = 0
    STAT = auto()
    POOL = auto()


class Input(Record):
    """A value that formulas read. Estimates are cached under their inputs."""

    source: int  # a `Source`
    role: int  # the `Role`, if it is a stat
    place: int  # the slot, the stat's offset or the pool
    stage: int  # the stage that works it out, or -1 if it is known beforehand


class Stage(Record):
    """A run of a procedure's steps, which ends with a repeat or with the procedure."""

    steps: Span
    inputs: Span  # what this stage and the later ones read


class Procedure(Record):
    is_plain: bool  # it is a single formula, which reads no stat that varies
    reads_facts: bool  # it reads the situation or a unit's state
    reads_other: bool  # it reads the other unit of an event, or an action's target
    waits: bool  # it has a result that is optional or is a task, so it runs as a task itself
    uses_up: int  # as bits, the counters that it reads and that last until they are used
    scope: int  # the number of the attack or ability that owns it, or `NO_SCOPE`
    first: int  # its first step
    first_result: int  # its results are its last steps
    last: int  # one past its last step
    first_stage: int


class Change(Record):
    """An ability's reroll, set or add on one step or stat."""

    slot: int  # the slot of that step or stat
    verb: int  # a `Verb`
    stacks: bool  # every copy of it applies, and not only one
    replaces: bool  # it overwrites the step whatever was rolled, so the log omits those dice
    scope: int  # the only scope in which it applies, or `NO_SCOPE`
    gate: int  # the code of the part of its condition that is known before any roll, or -1
    condition: int  # the code of the rest of its condition, or -1
    value: int  # the code of what it sets or adds
    inputs: Span  # what `condition` and `value` read
    stage: int  # the stage of the attack in which it applies
    payment: int  # or -1


class Spend(Record):
    is_pool: bool  # it is taken from the side's pool, and not from the unit's counter
    index: int  # of that pool or counter
    amount: int


class Payment(Record):
    """What it takes to use an action or an effect."""

    is_optional: bool  # the player must agree
    is_for_each_roll: bool  # a use changes one roll, and not a whole attack or test
    uses: int  # in each period, or 0 if there is no limit
    per: int  # a `Period`
    spends: Span  # in `spends`


class Engaged(IntEnum):
    """Whether an action may be taken by a unit that is in a melee."""

    NEVER = 0
    ONLY = 1
    ANY = 2


class Action(Record):
    """An action of the ruleset or of an ability. A procedure or payment that it lacks is -1."""

    cost: int  # how many of a turn's actions it takes
    move: int  # the procedure that gives its distance
    is_rolled: bool  # its distance may depend on dice
    is_charge: bool  # it must reach an enemy, or else does not move
    may_engage: bool  # its move may end in a melee
    is_special: bool  # it neither moves nor attacks
    is_plain: bool  # it has no effects and no payment
    revives: bool  # its target may be a destroyed unit
    attack: int  # the kinds of weapon that it uses, or 0 if it does not attack
    engaged: int  # an `Engaged`
    most: int  # how often a unit may take it in a turn
    phases: int  # the phases in which it may be taken, as bits
    condition: int  # the procedure that says whether a unit may take it
    target: int  # a `Whom`: friends or enemies, or self if it has no target
    within: float  # how far off its target may be
    target_condition: int  # the procedure that says whether a unit may be its target
    effects: int  # a procedure
    payment: int
    shared_payment: int  # of all its ability's actions together
    uses_up: int  # as bits, the counters that its move or condition reads and so uses up


class MenuEntry(Record):
    """An action that a unit can take."""

    action: int
    profile: int  # the model that takes it: of those that can, the one that dies last
    first_holder: int  # and the one that is hit first, for when the last has been picked off
    use: int  # its index in the ledger's uses


class EffectRef(Record):
    """A profile's or weapon's reference to a change, or to the procedure for an event."""

    number: int  # the index of the change or of the procedure
    role: int  # for a change, the `Role` that the changed unit must have
    event: int  # for a procedure, the `Event` that starts it
    is_foreseen: bool  # for a procedure, whether the tactics count it in an attack's value
    whom: int  # for a change, a `Whom`; friends or enemies make it an aura
    within: float  # an aura's range
    use: int  # the ability's index in the ledger's uses, or -1


class Weapon(Record):
    first_stat: int  # where its stats start in `numbers`
    range: float
    min_range: float
    near: float  # the shortest distance at which its attack changes, or 0
    middle: float  # the next such distance, or 0
    is_melee: bool
    extra: bool  # it attacks as well as the model's chosen weapon
    first: bool  # it attacks before the other weapons
    picks_hero: bool  # its blows go to the model that would be hit last
    indirect: bool  # it needs no sight
    is_limited: bool  # it can run out of uses
    area: float  # every unit this near its target is attacked too, unless this is 0
    condition: int  # the procedure that says whether it may be used, or -1
    uses: int  # how many attacks it can make in a battle
    use: int  # its index in the ledger's uses
    changes: Span  # in `effect_refs`


class Trait(IntEnum):
    """What only some models have. Each is a bit, so that play can skip the work for the others."""

    AURAS = 0
    FREE_ACTIONS = auto()
    SPECIAL_ACTIONS = auto()  # those that neither move nor attack
    WEAPON_CONDITIONS = auto()
    WEAPON_CHOICES = auto()  # a weapon that it may be better not to use
    COSTLY_WEAPONS = auto()  # of those, one that has a blast or limited uses
    PAID_CHANGES = auto()
    MINDS_ITS_TURN = auto()  # its attacks depend on what else it has done in the turn
    AFTERMATH = auto()  # a response to an attack or a death, which the tactics foresee
    INFLUENCE = auto()  # an aura, or an effect on nearby units in every turn
    PICKS_HERO = auto()  # a weapon that does


class Profile(Record):
    """One kind of model in a roster."""

    first_stat: int  # where its stats start in `numbers`
    guard_stat: int  # where the stats of its `target_weapon` start
    count: int  # how many such models the roster has
    hp: int
    radius: float  # of one base
    weapons: Span
    changes: Span  # in `effect_refs`: the changes to itself
    auras: Span  # in `effect_refs`: the changes to units nearby
    events: Span  # in `effect_refs`: its responses to events
    traits: int  # a bit for each `Trait`
    menu: Span  # in `menus`: the actions of its unit
    payments: Span  # in `payment_lists`: all that its roster has
    roster: int  # whose ledger it counts in
    member: int  # the kind of unit whose price it shares: its own, or its part of a joined one
    member_models: int  # how many models share that price
    sets_pace: bool  # while it is hit next, its unit moves as it does, and not as its hero
    seats: int  # that it takes up in a transport; with 0, it cannot ride
    carries: int  # the seats in its unit
    passengers: Span  # in `passenger_lists`: the kinds of unit that start aboard
    gets_in: int  # these two are indices in the ledger's uses
    gets_out: int


class Program(Record):
    spills: bool  # damage beyond a model's HP goes on to the next model
    attack: int  # the attack's procedure
    adds_counters: bool  # the attack does
    counter_count: int
    no_stats: int  # where a model's stats that are all 0 start in `numbers`
    code: Annotated[Many[Instruction], MOST_CODE]
    throws: Annotated[Many[ThrowRule], MOST_ENTRIES]
    steps: Annotated[Many[PackedStep], MOST_ENTRIES]
    rerolls: Annotated[Many[Reroll], MOST_ENTRIES]
    redone: Annotated[Many[Redone], MOST_ENTRIES]
    stages: Annotated[Many[Stage], MOST_ENTRIES]
    inputs: Annotated[Many[Input], MOST_CODE]
    procedures: Annotated[Many[Procedure], MOST_ENTRIES]
    changes: Annotated[Many[Change], MOST_ENTRIES]
    needs: Annotated[Many[Need], MOST_ENTRIES]
    spends: Annotated[Many[Spend], MOST_ENTRIES]
    payments: Annotated[Many[Payment], MOST_ENTRIES]
    payment_lists: Annotated[Many[int], MOST_WEAPONS]
    passenger_lists: Annotated[Many[int], MOST_ENTRIES]
    actions: Annotated[Many[Action], MOST_ENTRIES]
    menus: Annotated[Many[MenuEntry], MOST_WEAPONS]
    profiles: Annotated[Many[Profile], MOST_PROFILES]
    weapons: Annotated[Many[Weapon], MOST_WEAPONS]
    effect_refs: Annotated[Many[EffectRef], MOST_WEAPONS]
    numbers: Annotated[Many[float], MOST_NUMBERS]  # all stats, and the listed faces of dice
    stat_code: Annotated[Many[int], MOST_NUMBERS]  # the code of each stat that is dice, or 0
