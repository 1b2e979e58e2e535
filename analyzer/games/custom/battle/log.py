"""The events of one battle. Lengths in an event's values are in hundredths."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.state import Battle
from analyzer.skirmish.log import add_event


class What(IntEnum):
    """Each event has the place of `who`, and up to three values."""

    MODELS = 0  # of a unit as it is set up: the profile, and how many
    MARKER = auto()  # `who` is its number, and the place is its own: its holder
    ROUND = auto()  # the round, and the side whose turn it is or -1
    ARRIVES = auto()
    ACTION = auto()  # the action, the distance that it allows, and the phase
    CORNER = auto()  # of a move
    MOVES = auto()  # the distance, and whether it is a step back
    FALLS_SHORT = auto()
    ATTACKS = auto()  # `whom`: the gap, cover, and whether it strikes back
    WEAPON = auto()  # the weapon, and how many models use it
    ROLL = auto()  # the step's slot, and the face
    LOSES = auto()  # the HP, and the models
    HEALS = auto()
    TRIGGERS = auto()  # the procedure
    COUNTER = auto()  # the counter, and what it now is
    SKIPS = auto()
    SCORES = auto()  # `who` is a side: the markers, and its score
    STATUS = auto()  # the models, the wounds of the next, and whether it is out
    OVERRULES = auto()  # the gain, in hundredths


@inlined
def log_event(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> None:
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
    """The dice that have been rolled since the last call."""
    referee = battle.referee
    for n in range(referee.roll_count):
        log_event(battle, What.ROLL, who, who, referee.roll_slots[n], referee.roll_faces[n], 0)
    referee.roll_count = 0


@inlined
def hundredths(length: float) -> int:
    return int(100 * length + 0.5)
