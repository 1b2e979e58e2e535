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
    ACTION = auto()  # the action, the distance that it allows, and the phase
    CORNER = auto()  # the start of a move, or a bend in it
    MOVES = auto()  # a move ends: its length, and whether it is a step back
    FALLS_SHORT = auto()  # a charge at `whom` fails
    ATTACKS = auto()  # a strike on `whom`: the gap, cover, and whether it is a strike back
    WEAPON = auto()  # the weapon, and how many models use it
    ROLL = auto()  # one die: the slot of its step, and its face
    LOSES = auto()  # the HP lost, and the models lost
    HEALS = auto()  # the HP regained
    TRIGGERS = auto()  # an ability responds to an event: its procedure
    COUNTER = auto()  # the counter, and its new value
    SKIPS = auto()  # the unit loses its turn
    SCORES = auto()  # `who` is a side: the markers that it holds, and its score
    STATUS = auto()  # the models alive, the wounds of the front one, and whether the unit is out
    OVERRULES = auto()  # looking ahead changes an order: the gain, in hundredths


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
        log_event(battle, What.ROLL, who, who, frame.roll_slots[n], frame.roll_faces[n], 0)
    frame.roll_count = 0


@inlined
def hundredths(length: float) -> int:
    return int(100 * length + 0.5)
