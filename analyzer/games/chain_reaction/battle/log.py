"""The kinds of event in a 5150 log, and writing them."""

from enum import IntEnum, auto

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.state import Battle
from analyzer.skirmish.log import add_event

IMPACT_NOT_SHOWN = -2  # in place of the Impact of a HARMED event


class What(IntEnum):
    """The kinds of event.

    An event's values are `a`, `b`, and the dice rolled since the event before, a digit each.
    """

    TURN = auto()  # whom: the turn; a, b: the sides' dice
    SEGMENT = auto()  # a: the side, b: how many of its figures act
    STANDS = auto()  # a: life, b: stunned; one for each figure after a turn
    ACTIVATES = auto()
    RUNS = auto()  # a: the inches that it may go
    MOVES = auto()  # a: tenths of an inch so far
    DOES = auto()  # a: an Action
    IN_SIGHT = auto()  # a: the Reaction
    RECEIVED_FIRE = auto()  # a: the Reaction, b: the FireSituation
    DARES = auto()  # to charge; a: whether it does
    BEING_CHARGED = auto()  # a: the Reaction
    MAN_DOWN = auto()  # a: the Reaction
    OPENS = auto()  # a door, at the event's place
    REPLIES = auto()  # the shot or throw that follows is a reaction
    FIRES = auto()  # a: the weapon, b: the ShotManner
    SHOT = auto()  # a: hits, b: the face needed
    HARMED = auto()  # whom: the attacker; a: the Harm, b: the Impact
    FLASHED = auto()  # whom: the thrower; a: the Harm
    THROWS = auto()  # a: the weapon, b: the Fuse
    LANDS = auto()  # a: the Landing, b: inches
    BURSTS = auto()  # a: the weapon, b: confined
    MELEE = auto()  # whom: the lone figure; a, b: their dice
    ROUND = auto()  # a, b: their passes in the last round
    MELEE_RESULT = auto()  # a: the Ending, b: whether `who` won
    CHECKS = auto()  # a: the Harm
    LOOKS_AHEAD = auto()  # a: the gain in percent; whom, b and the place: the skilled order


class Action(IntEnum):
    """The events that need no values of their own."""

    RECOVERS = auto()
    RELOADS = auto()
    RUNS_DRY = auto()
    READIES = auto()
    DUCKS_BACK = auto()
    GOES_PRONE = auto()
    DODGES = auto()
    FLEES = auto()
    TENDS = auto()
    RETREATS = auto()
    DETONATES = auto()
    IN_BACKBLAST = auto()


class ShotManner(IntEnum):
    STEADY = 0
    SNAP = 1
    ON_THE_RUN = 2


@inlined
def log_event(battle: Battle, what: What, who: int, whom: int, a: int, b: int) -> None:
    """Log an event at the place where figure `who` stands. `What` explains `a` and `b`."""
    if battle.log.is_on:
        _write(battle, what, who, whom, a, b, battle.table.x[who], battle.table.y[who])


@inlined
def log_event_at(
    battle: Battle, what: What, who: int, whom: int, a: int, b: int, x: float, y: float
) -> None:
    """Log an event at a point."""
    if battle.log.is_on:
        _write(battle, what, who, whom, a, b, x, y)


@inlined
def log_action(battle: Battle, who: int, action: Action, whom: int) -> None:
    log_event(battle, What.DOES, who, whom, action.value, 0)


@inlined
def log_move(battle: Battle, who: int, inches: float) -> None:
    """Log that a figure has come to where it stands, so many inches into its move."""
    log_event(battle, What.MOVES, who, who, round(10 * inches), 0)


@routine
def log_positions(battle: Battle) -> None:
    """Log where each figure stands and in what state, for drawing."""
    if not battle.log.is_on:
        return
    for i in range(battle.table.base_count):
        figure = battle.figures[i]
        log_event(battle, What.STANDS, i, i, figure.life, int(figure.stunned))


@routine
def _write(
    battle: Battle, what: What, who: int, whom: int, a: int, b: int, x: float, y: float
) -> None:
    """Add an event, with the dice that have been rolled since the last one."""
    event = add_event(battle.log, what.value, who, whom, x, y)
    event.values[0] = a
    event.values[1] = b
    event.values[2] = battle.rule_tables.faces
    battle.rule_tables.faces = 0
