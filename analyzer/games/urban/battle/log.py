"""The record of one battle. It changes nothing, so a logged battle is the same battle."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.state import MOST_EVENTS, Battle


class What(IntEnum):
    """Each event also has its model's place and HP."""

    TURN = auto()  # a: the turn, b: the side
    STANDS = auto()  # a: stance, b: life, c: the carrier; one for each model after a side's turn
    ACTIVATES = auto()  # a: its speed in hundredths
    STANCE = auto()  # a: stance
    LEG = auto()  # a corner of its route
    MOVES = auto()  # a: the length in hundredths
    PLACED = auto()  # a: a Placing
    ATTACKS = auto()  # a: weapon, b: facts
    VOLLEY = auto()  # a: models in the rank
    DIE = auto()  # a: the face
    THROW = auto()  # a: the dice's sum, b: their faces
    DAMAGE = auto()  # whom: the attacker, a: raw, b: defence, c: crit
    FORMULA = auto()  # a: total, b: dice
    LOSES = auto()  # a: HP lost
    ABILITY = auto()  # a: the ability, b: the verb
    HEALS = auto()  # a: HP gained
    STATUS = auto()  # a: the verb
    POOL = auto()  # a: the weapon, b: the turn after which it is out
    DIES = auto()
    FORESEES = auto()  # a: the gain in hundredths; whom, b, c: the skilled target, act and move


class Placing(IntEnum):
    PUSHED = auto()
    LEAPS = auto()
    ARRIVES = auto()
    BOARDS = auto()
    ALIGHTS = auto()
    RESTORED = auto()


@inlined
def note(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> None:
    if battle.logging:
        write(battle, what, who, whom, a, b, c)


@routine
def write(battle: Battle, what: What, who: int, whom: int, a: int, b: int, c: int) -> None:
    if battle.event_count < MOST_EVENTS:
        event = battle.events[battle.event_count]
        event.what, event.who, event.whom, event.a, event.b, event.c = what, who, whom, a, b, c
        event.x, event.y, event.hp = battle.table.x[who], battle.table.y[who], battle.models[who].hp
        battle.event_count += 1


@routine
def note_at(battle: Battle, what: What, who: int, a: int, b: int, x: float, y: float) -> None:
    if battle.logging and battle.event_count < MOST_EVENTS:
        write(battle, what, who, who, a, b, 0)
        event = battle.events[battle.event_count - 1]
        event.x, event.y = x, y
