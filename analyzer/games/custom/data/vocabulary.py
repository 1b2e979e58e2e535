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
    REACTING = auto()  # the attack is made by an effect, and not by an action


class State(IntEnum):
    """What a formula can read of one unit. The slots of what a file defines follow these."""

    HP_LEFT = 0
    MODELS = auto()
    PERCENT_LEFT = auto()
    MOVED = auto()
    CHARGED = auto()
    ENGAGED = auto()
    FRIENDS = auto()
    ACTED = auto()  # it has begun its turn in this round
    SIDE_MODELS = auto()
    SIDE_PERCENT_LEFT = auto()


# A file may give these words a meaning of its own, which they then keep.
YIELDING = ("reacting", "acted")
SIDE = "side."  # the prefix of what is read of a unit's whole side

FIRST_STATE = len(Fact)  # the slot where the attacker's states start; the target's follow
# The offsets, among a unit's states, of its counters, its side's pools, the kinds of terrain that
# it stands in, and those that its last move touched.
FIRST_COUNTER = len(State)
FIRST_POOL = FIRST_COUNTER + limits.COUNTERS
FIRST_STANDING_IN = FIRST_POOL + limits.POOLS
FIRST_CROSSED = FIRST_STANDING_IN + limits.TERRAIN_KINDS
STATES = FIRST_CROSSED + limits.TERRAIN_KINDS  # the slots that one unit takes
FACTS = FIRST_STATE + 2 * STATES  # the slots of the facts and of both units' states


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
    ENEMY_MOVED = auto()
    TARGETED = auto()
    ENEMY_CHARGED = auto()
    AFTER_MOVE = auto()
    ARMY_ROUND_START = auto()
    ARMY_ROUND_END = auto()
    DISEMBARK = auto()
    BAIL_OUT = auto()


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
    ADD_POOL = auto()  # add to a pool of the unit's side
    SET_POOL = auto()
    # These wait until the attack or event that caused them is over:
    ATTACK = auto()
    MOVE = auto()
    PUSH = auto()
    FLEE = auto()
    REVIVE = auto()


class Period(IntEnum):
    """How often limited uses come back."""

    BATTLE = 0
    ROUND = auto()
    TURN = auto()
    ATTACK = auto()


class Lasts(IntEnum):
    """When a counter is cleared."""

    BATTLE = 0  # never
    ROUNDS = auto()  # as a round ends, some rounds after it last rose
    TURN = auto()  # as its unit's turn ends
    NEXT_TURN = auto()  # as its unit's turn begins
    USED = auto()  # once an attack, a test or an action has read it


class Whom(IntEnum):
    """The units that an effect is for. `OTHER` is an attack's target, or an event's other unit."""

    SELF = 0
    OTHER = auto()
    FRIENDS = auto()
    ENEMIES = auto()


# A model's own weapons, those that its abilities give, and those of its upgrades.
MOST_ARMS = limits.WEAPONS_A_MODEL + limits.ABILITIES_A_MODEL + limits.WEAPONS_A_MODEL
ALWAYS, ATTACKING, ATTACKED = "always", "attacking", "attacked"
EVENTS = {spelt(event): event for event in Event}
# The events that involve a second unit.
WITH_AN_OTHER: tuple[str, ...] = ("after-attack", "after-attacked", "lost-melee", "death", "kill")
WITH_AN_OTHER += ("enemy-moved", "targeted", "enemy-charged", "disembark", "bail-out")
ON_COUNTERS = (Outcome.ADD, Outcome.ADD_ONCE, Outcome.SET)
ON_POOLS = (Outcome.ADD_POOL, Outcome.SET_POOL)
# The words for `do` whose amount is a length, and all that have an amount.
BY_A_LENGTH = ("push", "flee", "move")
WITH_AN_AMOUNT = ("wound", "heal", "revive", *BY_A_LENGTH)

# Stats that every model has, though a file need not list them. The engine asks for each.
BUILT_IN = {
    "actions": 2,
    "control": 1,
    "flies": 0,
    "arrives": 1,
    "arrives_beyond": 0,
    "head_start": 0,
}
# More of them, which are 0. Where a file has its own word of such a name, the stat is `#name`.
YIELDING_STATS = ("strikes_first", "melee_edge")
# The engine reads these straight from a profile, so they are numbers, and no effect changes them.
FIXED = {"model": ("hp", "base"), "weapon": ("range", "min_range")}
# A hidden stat, which is 1 for a model whose move is none. No action moves such a model.
IMMOBILE = "#immobile"
# The ledger's keys for what a passenger does.
GETS_IN, GETS_OUT = "action:#get-in", "action:#get-out"
