"""The record of one battle. Writing it changes nothing, so a logged battle is the same battle."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, routine

VALUES = 6  # numbers that one event can carry


class Event(Record):
    """One thing that happened in a battle."""

    what: int  # a member of the game's own `What`, which says what the values mean
    who: int  # the number of the model or unit that acts
    whom: int  # the number of the one that it acts on
    x: float
    y: float
    values: Annotated[Many[int], VALUES]


class Log(Record):
    is_on: bool
    count: int
    events: Annotated[Many[Event], limits.EVENTS_A_LOG]


@routine
def add_event(log: Log, what: int, who: int, whom: int, x: float, y: float) -> Event:
    """Append an event and return it, for the caller to set its values.

    Once the log is full, each new event overwrites the last one, which is never read.
    """
    event = log.events[min(log.count, limits.EVENTS_A_LOG - 1)]
    log.count = min(log.count + 1, limits.EVENTS_A_LOG)
    event.what = what
    event.who, event.whom = who, whom
    event.x, event.y = x, y
    for n in range(VALUES):
        event.values[n] = 0
    return event
