"""The record of one battle. It changes nothing, so a logged battle is the same battle."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.state import MOST_EVENTS, Battle

UNTOLD = -2  # as an Impact


class What(IntEnum):
    """Each event also has a place, and the dice rolled since the one before."""

    TURN = auto()  # whom: the turn; a, b: the sides' dice
    SEGMENT = auto()  # a: the side, b: how many of its figures act
    STANDS = auto()  # a: life, b: stunned; one for each figure after a turn
    RUNS = auto()  # a: the inches that it may go
    STEPS = auto()  # a: tenths of an inch so far
    DOES = auto()  # a: a Deed
    IN_SIGHT = auto()  # a: the Reaction
    RECEIVED_FIRE = auto()  # a: the Reaction, b: 1 flanked, 2 outgunned
    FIRES = auto()  # a: the weapon, b: 1 a snap shot, 2 on the run
    SHOT = auto()  # a: hits, b: the face needed
    HARMED = auto()  # a: the Harm, b: the Impact
    FLASHED = auto()  # a: the Harm
    THROWS = auto()  # a: the weapon, b: the Fuse
    LANDS = auto()  # a: the Landing, b: inches
    BURSTS = auto()  # a: the weapon, b: confined
    MELEE = auto()  # whom: the lone figure; a, b: their dice
    ROUND = auto()  # a, b: their passes in the last round
    BOUT = auto()  # a: the Ending, b: whether `who` won it
    CHECKS = auto()  # a: the Harm
    FORESEES = auto()  # a: the gain in percent; whom, b and the place: the skilled order


class Deed(IntEnum):
    RECOVERS = auto()
    RELOADS = auto()
    RUNS_DRY = auto()
    READIES = auto()
    DUCKS_BACK = auto()
    GOES_PRONE = auto()
    DODGES = auto()
    FLEES = auto()
    CHARGES = auto()
    TENDS = auto()
    RETREATS = auto()
    DETONATES = auto()
    IN_BACKBLAST = auto()


@inlined
def note(battle: Battle, what: What, who: int, whom: int, a: int, b: int) -> None:
    if battle.logging:
        note_at(battle, what, who, whom, a, b, battle.table.x[who], battle.table.y[who])


@inlined
def note_deed(battle: Battle, who: int, deed: Deed, whom: int) -> None:
    note(battle, What.DOES, who, whom, deed.value, 0)


@routine
def note_at(
    battle: Battle, what: What, who: int, whom: int, a: int, b: int, x: float, y: float
) -> None:
    if battle.logging and battle.event_count < MOST_EVENTS:
        event = battle.events[battle.event_count]
        event.what, event.who, event.whom, event.a, event.b = what.value, who, whom, a, b
        event.x, event.y, event.faces = x, y, battle.referee.faces
        battle.referee.faces = 0
        battle.event_count += 1
