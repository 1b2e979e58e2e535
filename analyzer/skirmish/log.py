"""The record of one battle. Writing it changes nothing, so a logged battle is the same battle."""

from typing import Annotated

from analyzer import limits
from analyzer.compiled import Many, Record, routine

VALUES = 6


class Event(Record):
    what: int  # a member of the game's own `What`, which says what the values mean
    who: int
    whom: int
    x: float
    y: float
    values: Annotated[Many[int], VALUES]


class Log(Record):
    is_on: bool
    count: int
    events: Annotated[Many[Event], limits.EVENTS_A_LOG]


@routine
def add_event(log: Log, what: int, who: int, whom: int, x: float, y: float) -> Event:
    """Returns the event, for the caller to set its values. Past the limit, that is a spare one."""
    event = log.events[min(log.count, limits.EVENTS_A_LOG - 1)]
    log.count = min(log.count + 1, limits.EVENTS_A_LOG)
    event.what, event.who, event.whom = what, who, whom
    event.x, event.y = x, y
    for n in range(VALUES):
        event.values[n] = 0
    return event
