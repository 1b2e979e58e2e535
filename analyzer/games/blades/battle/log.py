"""The events of a Blades log, and the routines that write them."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.rule_tables import Score
from analyzer.games.blades.battle.state import Battle
from analyzer.skirmish.log import add_event
from analyzer.skirmish.records import NOBODY


class What(IntEnum):
    """The kinds of event. The comments give their values, with lengths in hundredths of a cm."""

    TURN = auto()  # the turn
    STATUS = auto()  # life, fallen, transfixed, Quality: for each model after a side's turn
    QUALITY_ROLL = auto()  # a `Test`, the faces, the Quality, the bonus, the leader's, successes
    TURNOVER = auto()
    ACTS = auto()  # an `Act`, its actions, and the potion in the mouth; whom: the order's target
    LEG = auto()  # x and y of a corner of its route
    MOVES = auto()  # a `MoveKind`, and the length: NOBODY if it spent a flight on getting up
    MODIFIERS = auto()  # of the next SCORE: outnumbered, size, helpless, effort, range, cover
    SCORE = auto()  # the die, the Combat, the total, and what rules add; whom: NOBODY for a trap's
    SUFFERS = auto()  # a `Result`
    WEAKENS = auto()  # its new Quality
    LEAVES = auto()  # an `Exit`
    RETURNS = auto()
    SHOCKED = auto()  # a `Shock`
    BALKS = auto()
    TRANSFIXED = auto()
    POISON_DIE = auto()  # the face, and whether it poisons
    FRIENDLY_FIRE_DIE = auto()  # the face, and the highest that hits a friend; whom: who is hit
    MUTATION_DIE = auto()  # the face
    MUTATES = auto()  # the faces, the row's face, the stat raised, and its new value
    PHOBIA_DIE = auto()  # the face
    INSANITY_DIE = auto()  # the face, and the worst so far
    SPILLS = auto()  # the potion
    TRAP_SET = auto()  # the strength, then the box
    TRAP_GONE = auto()  # whether it was sprung, then the box
    TRAP_BACKFIRES = auto()
    FOLLOWS = auto()  # the actions; whom: the swarm's head
    SURE_DICE = auto()  # how many of the next roll's dice succeed unrolled
    REROLLS = auto()
    LOOTS = auto()
    HEALED = auto()  # its new Quality, or 0 if it is only helped up
    RAISED = auto()  # its Quality
    # Lookahead's gain in percent, then the skilled choice's dice, `Act` and length of move.
    OVERRULES_ROLL = auto()  # whom: the model that skilled would roll for
    OVERRULES_ORDER = auto()  # whom: the skilled order's target


class Test(IntEnum):
    """Why Quality dice are rolled."""

    ACTIVATION = auto()
    MORALE = auto()
    TERROR = auto()
    TRANSFIX = auto()
    HAZARD = auto()
    TRAP_SETTING = auto()
    TRAP_CROSSING = auto()
    RETURN = auto()
    TAILSLAP = auto()
    GREED = auto()


class MoveKind(IntEnum):
    WALKS = auto()
    FLEES = auto()
    RECOILS = auto()
    FILLS_GAP = auto()


class Exit(IntEnum):
    """How a model leaves the table. From ROUTED on, it leaves alive."""

    KILLED = auto()
    GRUESOME = auto()
    NO_QUALITY = auto()
    TERRAIN = auto()
    EXECUTED = auto()
    ROUTED = auto()
    OFF_THE_EDGE = auto()
    ONLY_ANIMALS = auto()  # are left on its side


@inlined
def hundredths(value: float) -> int:
    """The value in hundredths, rounded. The log holds only whole numbers."""
    return int(100 * value + 0.5)


@inlined
def log_event(battle: Battle, what: What, who: int, whom: int, a: int, b: int) -> None:
    """Write an event about the models `who` and `whom`, with values a and b, if the log is on."""
    if battle.log.is_on:
        write_event(battle, what, who, whom, a, b, 0, 0, 0, 0)


@routine
def write_event(
    battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int, d: int, e: int, f: int
) -> None:
    """Write an event with six values, where model `who` stands. The log must be on."""
    table = battle.table
    values = add_event(battle.log, what.value, who, whom, table.x[who], table.y[who]).values
    values[0], values[1], values[2], values[3], values[4], values[5] = a, b, c, d, e, f


@routine
def _write_score(battle: Battle, who: int, whom: int, score: Score) -> None:
    write_event(
        battle,
        What.MODIFIERS,
        who,
        whom,
        score.outnumbered,
        score.size,
        score.helpless,
        score.effort,
        score.range,
        score.cover,
    )
    write_event(
        battle,
        What.SCORE,
        who,
        whom,
        score.die,
        score.combat,
        score.total,
        score.special_rules,
        0,
        0,
    )


@inlined
def log_scores(battle: Battle, attacker: int, defender: int) -> None:
    """Log both sides of the last opposed roll. The attacker is NOBODY if it is a trap."""
    if battle.log.is_on:
        who = defender if attacker == NOBODY else attacker
        _write_score(battle, who, attacker, battle.rule_tables.attack)
        _write_score(battle, defender, defender, battle.rule_tables.defence)


@routine
def log_trap(battle: Battle, what: What, who: int, k: int, value: int) -> None:
    """Log an event whose values are `value` and then the box of hazard k."""
    if battle.log.is_on:
        box = battle.hazards[k].box
        left, right = int(100 * box.left), int(100 * box.right)
        bottom, top = int(100 * box.bottom), int(100 * box.top)
        write_event(battle, what, who, who, value, left, right, bottom, top, 0)
