"""The words that a file's formulas and abilities may use, beside those that it defines itself."""

from enum import IntEnum, auto

from analyzer import limits


def spelt(member: IntEnum) -> str:
    """Return a member's name as a file writes it, such as `round-start`."""
    return member.name.lower().replace("_", "-")


class Role(IntEnum):
    """Whose stats a formula reads. Outside an attack, a model's own are the attacker's."""

    ATTACKER = 0
    TARGET = 1
    WEAPON = 2
    TARGET_WEAPON = 3  # the melee weapon that the target would answer with


class Fact(IntEnum):
    """What a formula can read of the situation. Each number is also the fact's slot."""

    DISTANCE = 0
    COVER = auto()
    MELEE = auto()
    STRIKING_BACK = auto()
    ROUND = auto()
    LOST = auto()  # the HP that the unit lost in the attack that raised an event
    DEALT = auto()  # the HP that it took from the other unit


class State(IntEnum):
    """What a formula can read of one unit. The slots of its counters follow these."""

    HP_LEFT = 0
    MODELS = auto()
    PERCENT_LEFT = auto()
    MOVED = auto()
    CHARGED = auto()
    ENGAGED = auto()
    FRIENDS = auto()


FIRST_STATE = len(Fact)  # the slot where the attacker's states start; the target's follow
FIRST_COUNTER = len(State)  # the offset of the counters among a unit's states
STATES = FIRST_COUNTER + limits.COUNTERS  # the slots that one unit takes
FACTS = FIRST_STATE + 2 * STATES  # the slots of the facts and of both units' states
assert FACTS < 64, "the facts that a formula reads are kept as the bits of one number"


class Event(IntEnum):
    """A moment at which abilities can take effect."""

    ROUND_START = 0
    TURN_START = auto()
    TURN_END = auto()
    ROUND_END = auto()
    AFTER_ATTACK = auto()
    AFTER_ATTACKED = auto()
    LOST_MELEE = auto()
    FRIEND_LOST = auto()
    DEATH = auto()
    KILL = auto()


class Verb(IntEnum):
    """How an effect changes a stat or a step, in the order that they apply."""

    REROLL = 0
    SET = auto()
    ADD = auto()


class Outcome(IntEnum):
    """What an attack or an event does to a unit."""

    WOUND = 0
    HEAL = auto()
    REMOVE = auto()
    SKIP = auto()
    ADD = auto()  # add to a counter
    ADD_ONCE = auto()  # add to a counter when the unit's whole attack ends
    SET = auto()  # set a counter


class Whom(IntEnum):
    """The units that an effect is for. `OTHER` is an attack's target, or an event's other unit."""

    SELF = 0
    OTHER = auto()
    FRIENDS = auto()
    ENEMIES = auto()


ALWAYS, ATTACKING, ATTACKED = "always", "attacking", "attacked"
EVENTS = {spelt(event): event for event in Event}
# The events that involve a second unit.
WITH_AN_OTHER = ("after-attack", "after-attacked", "lost-melee", "death", "kill")

# Stats that every model has, though a file need not list them. The engine asks for each.
BUILT_IN = {
    "actions": 2,
    "control": 1,
    "flies": 0,
    "arrives": 1,
    "arrives_beyond": 0,
    "head_start": 0,
}
# The engine reads these straight from a profile, so they are numbers, and no effect changes them.
FIXED = {"model": ("hp", "base"), "weapon": ("range", "min_range")}
# A hidden stat, which is 1 for a model whose move is none. No action moves such a model.
IMMOBILE = "#immobile"
