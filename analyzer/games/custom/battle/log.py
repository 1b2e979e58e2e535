"""The events of one battle. Lengths in an event's values are in hundredths."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.state import Battle
from analyzer.skirmish.log import add_event


class What(IntEnum):
    """The kinds of event. Each has the place of unit `who`, and the values that are listed here."""

    MODELS = 0  # a group joins a unit as it is set up: the profile, and how many models
    MARKER = auto()  # `who` is a marker, and the place is the marker's: its holder
    ROUND = auto()  # a turn begins: the round, and the side whose turn it is or -1
    ARRIVES = auto()
    GETS_IN = auto()  # into `whom`
    GETS_OUT = auto()  # of `whom`: whether that is a wreck
    TRAPPED = auto()  # a passenger has no room to leave a wreck
    ACTION = auto()  # on `whom`, if anyone: the program's action, its distance, and the phase
    CORNER = auto()  # the start of a move, or a bend in it
    MOVES = auto()  # a move ends: its length, and its `Why`
    FALLS_SHORT = auto()  # a charge at `whom` fails
    ATTACKS = auto()  # a strike on `whom`: the gap, cover, and its `Why`
    WEAPON = auto()  # the weapon, and how many models use it
    SPLASHES = auto()  # the blast of the last weapon catches `whom` too
    ROLL = auto()  # the fields of a `Roll`
    CHANGES = auto()  # an ability of `who` has changed the last rolls: its index in the uses
    LOSES = auto()  # the HP lost, the models lost, and whether they were the last and not the front
    HEALS = auto()  # the HP regained
    REVIVES = auto()  # one model comes back: its profile, and whether it is hit last
    TRIGGERS = auto()  # an ability responds to an event: its procedure
    PAYS = auto()  # for an action or an effect: the payment, and the uses that it has left
    POOL = auto()  # `who` is a side: the pool, its new value, and the change
    COUNTER = auto()  # the counter, its new value, and whether it has run out of time
    SKIPS = auto()  # the unit loses its turn
    SCORES = auto()  # `who` is a side: the markers that it holds, and its score
    STATUS = auto()  # the models alive, the wounds of the front one, and whether the unit is out
    OVERRULES = auto()  # looking ahead changes an order: the gain, in hundredths


class Why(IntEnum):
    """What makes a unit move or attack."""

    ACTION = 0
    MELEE = auto()  # the rules of melee: it strikes back, or steps back
    EFFECT = auto()
    DEATH = auto()
    PUSH = auto()
    PULL = auto()
    FLIGHT = auto()
    FIRST = auto()  # it strikes back before it is struck


@inlined
def log_event(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> None:
    """Log an event at unit `who`'s place, if the log is on. `What` explains `a`, `b` and `c`."""
    if battle.log.is_on:
        log_at(battle, what.value, who, whom, battle.table.x[who], battle.table.y[who], a, b, c)


@routine
def log_at(
    battle: Battle, what: int, who: int, whom: int, x: float, y: float, a: int, b: int, c: int
) -> None:
    event = add_event(battle.log, what, who, whom, x, y)
    event.values[0], event.values[1], event.values[2] = a, b, c


@inlined
def log_rolls(battle: Battle, who: int) -> None:
    """Log, as unit `who`'s, the dice that have been rolled since the last call."""
    frame = battle.frame
    for n in range(frame.roll_count):
        roll = frame.rolls[n]
        log_event(battle, What.ROLL, who, who, roll.slot, roll.face, roll.sign)
    frame.roll_count = 0


@inlined
def log_changes(battle: Battle) -> None:
    """Log the abilities whose changes have been made, and are not yet counted."""
    if not battle.log.is_on:
        return
    for n in range(battle.frame.active_count):
        active = battle.frame.active[n]
        if active.has_fired and active.use >= 0 and active.allowance < 0:
            log_event(battle, What.CHANGES, active.owner, active.owner, active.use, 0, 0)


@inlined
def hundredths(length: float) -> int:
    return int(100 * length + 0.5)
