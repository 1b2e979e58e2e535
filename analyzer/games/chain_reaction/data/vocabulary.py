"""The words that rulesets and kernels share."""

from enum import IntEnum

NO_EFFECT = -1  # the Impact of a weapon that cannot harm its target
MOST_OPPONENTS = 6  # of one figure in a melee
MOST_BURST = 12  # dice that one gun fires
SCATTER_LENGTHS = 7  # a thrown grenade lands from 0 to 6 inches off its aim point
MOST_ARMOURS = 16
MOST_WEAPONS = 200  # in a ruleset
MOST_REP = 9


class Harm(IntEnum):
    """What a hit does to a figure. A worse result has a higher number."""

    UNAFFECTED = 0
    KNOCKED_DOWN = 1
    STUNNED = 2
    OUT = 3
    DEAD = 4


class Reaction(IntEnum):
    """What a reaction test makes a figure do."""

    NOTHING = 0
    FIRE = 1
    SNAP = 2
    DUCK = 3
    RUN = 4


class FireSituation(IntEnum):
    """The columns of the Received Fire table."""

    PLAIN = 0
    FLANKED = 1
    OUTGUNNED = 2


class Landing(IntEnum):
    """Where a thrown grenade goes off."""

    IN_HAND = 0
    SHORT = 1
    LONG = 2
    LEFT = 3
    RIGHT = 4
    ON_TARGET = 5


class Ending(IntEnum):
    """How an activation of melee ends for one pair."""

    PAUSE = 0
    WINS_LAST_DIE = 1
    DECISIVE = 2
    KILLING = 3


class Fuse(IntEnum):
    """What delays a grenade. ACTIVATION holds it until the enemy's next segment starts."""

    NONE = 0
    TIMER = 1
    REMOTE = 2
    ACTIVATION = 3


class FuseOutcome(IntEnum):
    """Who is inside a delayed blast when it goes off."""

    NOBODY = 0
    SETTER = 1
    ENEMY = 2
    BOTH = 3
    NOT_FIRED = 4


class FightOutcome(IntEnum):
    """How a whole melee ends, between a lone figure, a, and its opponents, b."""

    A_WINS = 0
    B_WINS = 1
    BOTH_DOWN = 2
    A_RETREATS = 3
    B_RETREATS = 4


class ShotMeasure(IntEnum):
    """What the rule `shot` counts for each burst."""

    RESULT = 0  # a miss, or the worst `Harm`
    HITS = 1
    AMMO = 2  # whether the gun is emptied
    CASUALTIES = 3


class Kind(IntEnum):
    """The kinds of weapon."""

    GUN = 0
    THROWN = 1
    MELEE = 2


class Ability(IntEnum):
    """The rules whose uses the ledger counts, to show which had a part in a battle."""

    FAST_MOVE = 0
    FLASHBANG = 1
    GRENADE = 2
    ROLLED_GRENADE = 3
    GRENADE_AS_REACTION = 4
    CONFINED_BLAST = 5
    TIMER = 6
    REMOTE_DETONATOR = 7
    ONE_ACTIVATION_DELAY = 8
    BACKBLAST = 9
    BACKBLAST_HIT = 10
    MELEE = 11
    RETREAT_FROM_MELEE = 12
    WOUNDED_CHECKED = 13
    WOUNDED_RETURNED = 14
    IN_SIGHT_TEST = 15
    RECEIVED_FIRE_TEST = 16
    CHARGING_TEST = 17
    BEING_CHARGED_TEST = 18
    MAN_DOWN_TEST = 19
    DOOR_OPENED = 20


def spelt(word: IntEnum) -> str:
    """A member of an enum as rulesets spell it, such as "knocked-down"."""
    return word.name.lower().replace("_", "-")


def numbered(words: type[IntEnum], word: str) -> int:
    """The number of the enum's member that a ruleset's word names."""
    return words[word.upper().replace("-", "_")].value
