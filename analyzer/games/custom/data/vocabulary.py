"""The words that a file's formulas and abilities may use, beside those that it defines itself."""

from enum import IntEnum, auto

from analyzer import limits


def spelt(member: IntEnum) -> str:
    return member.name.lower().replace("_", "-")


class Role(IntEnum):
    """Outside an attack, a model's own stats and facts are those of the attacker."""

    ATTACKER = 0
    TARGET = 1
    WEAPON = 2
    TARGET_WEAPON = 3  # the melee weapon that the target would answer with


class Fact(IntEnum):
    """Of the situation."""

    DISTANCE = 0
    COVER = auto()
    MELEE = auto()
    STRIKING_BACK = auto()
    ROUND = auto()
    LOST = auto()  # HP, in the attack that set an effect off
    DEALT = auto()


class State(IntEnum):
    """Of one unit. Its counters follow."""

    HP_LEFT = 0
    MODELS = auto()
    PERCENT_LEFT = auto()
    MOVED = auto()
    CHARGED = auto()
    ENGAGED = auto()
    FRIENDS = auto()


FIRST_STATE = len(Fact)
FIRST_COUNTER = len(State)
STATES = FIRST_COUNTER + limits.COUNTERS
FACTS = FIRST_STATE + 2 * STATES  # with the states of both roles
assert FACTS < 64, "the facts that a formula reads are kept as the bits of one number"


class Event(IntEnum):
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
    ADD = auto()  # to a counter
    ADD_ONCE = auto()  # when the unit's whole attack ends
    SET = auto()


class Whom(IntEnum):
    SELF = 0
    OTHER = auto()
    FRIENDS = auto()
    ENEMIES = auto()


ALWAYS, ATTACKING, ATTACKED = "always", "attacking", "attacked"
EVENTS = {spelt(event): event for event in Event}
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
# 1 for a model whose move is none. No action moves it, not even one with a distance of its own.
IMMOBILE = "#immobile"
