"""The stats, results and limits that the data and the kernels share."""

from enum import IntEnum, auto

MOST_DICE = 3  # for an activation, a spell or a trap
MOST_TRAPS = 50  # standing at once, for each side
LENGTHS = ("short", "medium", "long")
SHORT, MEDIUM, LONG = range(3)  # indices into a list of the three lengths


class Stat(IntEnum):
    """A model is a number for each of these, and a special rule adds to some of them."""

    QUALITY = 0
    COMBAT = auto()  # used when it shoots, and when it is shot at
    MELEE = auto()  # its Combat in melee
    SPEED = auto()  # lengths above Medium that it moves: -1 for Short, and 1 for Long
    SHOOTS = auto()  # its weapon's range: 0 for no weapon, then Short, Medium and Long
    SIZE = auto()
    EXPOSURE = auto()  # added to shots at it
    ARMOUR = auto()  # it ties when it loses by no more than this
    ACTIVATION = auto()  # added to its Quality dice to activate
    MORALE = auto()  # added to its Quality dice in a morale test
    HAZARD = auto()  # added to its Quality dice in deadly terrain
    LEADS = auto()  # added to its friends' Quality dice
    CASTS = auto()
    TOUGH = auto()
    TERROR = auto()
    STEALTH = auto()
    POISON = auto()
    SAVAGE = auto()
    IGNORES_GORE = auto()
    IGNORES_TERROR = auto()
    IGNORES_POISON = auto()
    IGNORES_STEALTH = auto()
    ANIMAL = auto()
    EVIL = auto()
    SWARM = auto()
    TRAPS = auto()
    PHOBIA = auto()
    INSANE = auto()
    MUTATES = auto()
    IMMORTAL = auto()
    BREATH = auto()  # a potion: the Combat of one shot
    VENOM = auto()  # a potion: the steps of Quality that its victim loses
    MIGHT = auto()  # a potion: added to its next melee
    UNDEAD = auto()  # an undead model is not living
    ARTIFICIAL = auto()  # an artificial model is not living, and cannot be raised
    SLAYS_LIVING = auto()  # any win kills a living foe
    SLAYS_UNDEAD = auto()  # any win kills an undead foe
    LETHAL = auto()  # any win kills a foe of the kind that is its prey
    FRAIL = auto()  # any loss kills it
    MOUNTED = auto()  # added in melee, against a foe on foot that is no bigger
    DASH = auto()  # added to its first blow after a charge
    AIM = auto()  # added to its shots
    STEADY_AIM = auto()  # halves its shots' penalty for range
    MANY_BLOWS = auto()  # it may strike with each action
    MANY_SHOTS = auto()  # it may shoot with each action
    SURE_DICE = auto()  # activation dice that succeed without being rolled
    REROLLS = auto()  # left in this battle
    GREGARIOUS = auto()  # added to activation dice, near a leader and a Gregarious friend
    GREEDY = auto()
    TAILSLAP = auto()
    SLOW = auto()
    FREE_DISENGAGE = auto()
    FLIES = auto()
    CLIMBS = auto()
    CROSSES_WOODS = auto()
    CROSSES_MARSH = auto()
    CROSSES_SAND = auto()
    ENTANGLES = auto()  # the power of its one transfix
    HEALS = auto()
    RAISES = auto()


class Action(IntEnum):
    """The orders that the ledger counts. Those that need a special rule count as uses of it."""

    MOVE = 0
    STAND_UP = auto()
    BREAK_FREE = auto()
    POWER_BLOW = auto()  # also counts as a use of the melee weapon
    AIMED_SHOT = auto()  # also counts as a use of the ranged weapon


class Result(IntEnum):
    """What the loser of a roll suffers."""

    NONE = 0
    RECOILS = auto()
    FALLS = auto()
    WOUNDED = auto()  # a kill that a Tough model survives
    KILLED = auto()
    GRUESOME = auto()


class Shock(IntEnum):
    """Why morale is tested."""

    GRUESOME = 0
    TERROR = auto()
    LEADER = auto()
    HALF = auto()


class Crowd(IntEnum):
    """Which side has more models, or bigger ones, in a melee that is shot into."""

    EVEN = 0
    FRIENDS = auto()
    ENEMIES = auto()


class Fate(IntEnum):
    """What becomes of a potion in one turn."""

    USED = 0
    KEPT = auto()
    SPILT = auto()
    POISONS_HOLDER = auto()
    KILLED = auto()


STATS = len(Stat)
SHOCKS = len(Shock)
# Each kind of broken ground is identified by the stat that lets a model cross it freely.
GROUNDS = {Stat.CROSSES_WOODS: "woods", Stat.CROSSES_MARSH: "marsh", Stat.CROSSES_SAND: "sand"}
POTIONS = (Stat.BREATH, Stat.VENOM, Stat.MIGHT)


def lower_name(word: IntEnum) -> str:
    """The member's name in lower case, as a ruleset spells it."""
    return word.name.lower()
