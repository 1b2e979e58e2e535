"""The words that abilities are built from. In a file, `ADD_DICE` is `add-dice`."""

from enum import IntEnum, auto
from typing import TypeVar

Word = TypeVar("Word", bound=IntEnum)


class When(IntEnum):
    """The moment at which an effect applies."""

    ALWAYS = auto()
    TURN_START = auto()
    ACTION = auto()  # in place of an attack
    FREE = auto()  # in its activation, as well as an attack
    ANY_TIME = auto()  # between activations, in either side's turn
    ATTACKING = auto()  # as its own attack is rolled
    ATTACKED = auto()
    DYING = auto()  # it is about to lose its last HP
    SURVIVED = auto()  # it has lived through an attack
    HIT = auto()  # for each victim that lives through its attack
    AFTER_ATTACK = auto()
    KILL = auto()
    DEATH = auto()


class Do(IntEnum):
    """What an effect does: its verb. Those from `HEAL` on act on models, and must stay last."""

    # Stats and traits
    ADD_SPEED = auto()
    ADD_DEFENCE = auto()
    ADD_MAGIC_DEFENCE = auto()
    IMMOBILE = auto()
    TAUNT = auto()
    FLY = auto()
    SHIELD = auto()
    PASS_WALLS = auto()
    PASS_MODELS = auto()
    PERCH = auto()
    UNPUSHABLE = auto()
    GROUND_ONLY = auto()
    ANTI_AIR = auto()
    SHOOT_OVER_WALL = auto()
    NEED_CREW = auto()
    CARRY = auto()
    LINE = auto()
    ARRIVE = auto()
    # On a roll
    ADD_DICE = auto()
    ADD_TOTAL = auto()
    FLOOR_DICE = auto()
    KEEP_BEST = auto()
    STEADY = auto()
    GRACE = auto()
    MAXIMUM_ROLL = auto()
    # On a blow
    IGNORE = auto()
    SCALE_DAMAGE = auto()
    REFLECT_SHOT = auto()
    TAKE_HIT = auto()
    SURVIVE = auto()
    STRIKE_BACK = auto()
    REFLECT_DAMAGE = auto()
    ATTACK = auto()
    # On models
    HEAL = auto()
    WOUND = auto()
    PUSH = auto()
    MOVE = auto()
    SLOW = auto()
    WEAKEN = auto()
    BLIND = auto()
    CURE = auto()
    PLANT = auto()
    DESTROY = auto()
    RESTORE = auto()
    DEVOUR = auto()


class Whom(IntEnum):
    """Whom an effect is for."""

    SELF = auto()
    OTHER = auto()  # the other party to the attack
    FRIEND = auto()  # this one, and the next two, are chosen by the player
    ENEMY = auto()
    CORPSE = auto()
    SQUAD = auto()
    FRIENDS = auto()
    ENEMIES = auto()
    EVERYONE = auto()
    DEAREST_ENEMY = auto()
    RANDOM_HALF = auto()


class Fact(IntEnum):
    """What is true of an attack, as bits. A condition is the set of facts that it needs."""

    MELEE = 1 << 0
    RANGED = 1 << 1
    HAZARD = 1 << 2
    PHYSICAL = 1 << 3
    MAGIC = 1 << 4
    STAND = 1 << 5
    MOVE = 1 << 6
    ODD = 1 << 7
    EVEN = 1 << 8
    CONTACT = 1 << 9
    APART = 1 << 10
    AIMED = 1 << 11  # at this victim, and not at a neighbour
    REACTION = 1 << 12
    CHARGE = 1 << 13  # one that was planted, and now goes off
    DAMAGED = 1 << 14  # this and the next are known only once the hit has landed
    UNHURT = 1 << 15


class Shape(IntEnum):
    """Whom a weapon catches. Each but the first is named as the weapon's property is."""

    SINGLE = auto()
    AREA = auto()
    SWEEP = auto()
    CHAIN = auto()
    RICOCHET = auto()
    CONE = auto()
    STRIP = auto()


class Action(IntEnum):
    """What any model may do in its activation, as the ledger counts it."""

    MOVE = 0
    ATTACK = auto()  # standing
    MOVE_AND_ATTACK = auto()  # its move is counted too


def spelt(word: IntEnum) -> str:
    """A word as it is written in a file."""
    return word.name.lower().replace("_", "-")


def spellings(words: type[Word]) -> dict[str, Word]:
    """Each word of a kind, by how it is written in a file."""
    return {spelt(word): word for word in words}
