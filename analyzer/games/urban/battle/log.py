"""Urban's kinds of event, and writing them to the log."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.state import Battle
from analyzer.skirmish.log import Event, add_event

HP = 3  # the place, among an event's values, of its model's HP


class What(IntEnum):
    """The kinds of event. A comment names the first values that its event carries.

    Every event also has its model's position and HP.
    """

    TURN = auto()  # the turn, the side
    STANDS = auto()  # stance, life, the carrier; one for each model after a side's turn
    ACTIVATES = auto()  # its speed in hundredths, 1 for a free move; `whom` is its crew
    STANCE = auto()  # stance
    LEG = auto()  # a corner of its route
    MOVES = auto()  # the length in hundredths
    PLACED = auto()  # a Placing
    ATTACKS = auto()  # weapon, facts
    VOLLEY = auto()  # models in the rank
    DIE = auto()  # the face
    THROW = auto()  # the dice's sum, their faces, their number
    BONUS = auto()  # what is added to the total kept, and the sum
    DAMAGE = auto()  # raw, defence, crit; `whom` is the attacker
    FORMULA = auto()  # total, dice
    LOSES = auto()  # the damage, with any overkill
    ABILITY = auto()  # the ability, the verb
    HEALS = auto()  # HP gained
    STATUS = auto()  # the verb
    FIRE = auto()  # the weapon, the clock tick after which it is out
    LASTS = auto()  # the ability, the verb, the turns; `whom` is the ability's owner
    RECURS = auto()  # the same, with the turns that are left after this one
    GUARDS = auto()  # `whom` is the friend whose hit it takes
    PLANTS = auto()  # the weapon, the tick after which it goes off, a Fuse; `whom` is its mark
    EXPLODES = auto()  # the weapon, the charge's place in the list of those that are waiting
    DIES = auto()
    OVERRULES = auto()  # the gain in percent; the act, move and (`whom`) target of `skilled`


class Placing(IntEnum):
    """Why a model was put somewhere without walking there."""

    PUSHED = auto()
    LEAPS = auto()
    ARRIVES = auto()
    BOARDS = auto()
    ALIGHTS = auto()
    RESTORED = auto()


@inlined
def hundredths(number: float) -> int:
    """Round a length or share to hundredths, since an event's values are whole numbers."""
    return int(number * 100 + 0.5)


@inlined
def log_event(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> None:
    """Log an event of model `who`, if the log is on. `a`, `b` and `c` are its first values."""
    if battle.log.is_on:
        _write(battle, what, who, whom, a, b, c)


@routine
def log_event_at(battle: Battle, what: What, who: int, a: int, b: int, x: float, y: float) -> None:
    """Log an event that happens at (x, y), and not where model `who` stands."""
    if battle.log.is_on:
        event = _write(battle, what, who, who, a, b, 0)
        event.x, event.y = x, y


@routine
def _write(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> Event:
    event = add_event(battle.log, what.value, who, whom, battle.table.x[who], battle.table.y[who])
    event.values[0] = a
    event.values[1] = b
    event.values[2] = c
    event.values[HP] = battle.models[who].hp
    return event
