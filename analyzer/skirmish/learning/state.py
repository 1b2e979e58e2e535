"""The records of `learned`: a side's nets, the choice at hand, and the choices made so far."""

from typing import Annotated, Any, get_type_hints

import numpy as np

from analyzer.compiled import Many, Record
from analyzer.dice.stream import Stream
from analyzer.skirmish.learning.layout import HIDDEN, SHORTFALLS, Experience, Features

MOST_KINDS = 4  # of choice
MOST_FEATURES = 72  # of an option
MOST_CONTEXT = 32
MOST_STATE = 96  # the features of the context and of the position together
MOST_OPTIONS = 200
# Past these, the rest of a call's choices are played but not learned from.
MOST_CHOICES, MOST_ROWS = 20_000, 100_000
MOST_BATTLES = 1_000


class Net(Record):
    """An option's logit is a sum over its features, plus one over a layer of rectified units."""

    linear: Annotated[Many[float], MOST_FEATURES]
    # For each input, its weight in each hidden unit:
    from_option: Annotated[Many[float], MOST_FEATURES * HIDDEN]
    from_context: Annotated[Many[float], MOST_CONTEXT * HIDDEN]
    bias: Annotated[Many[float], HIDDEN]
    output: Annotated[Many[float], HIDDEN]


class Policy(Record):
    is_on: bool
    explores: bool  # it samples its options and records its choices, as in training
    nets: Annotated[Many[Net], MOST_KINDS]


class Option(Record):
    score: float  # the hand-written one, in usual units' worth
    logit: float
    noise: float


class Choice(Record):
    """As in `Experience`."""

    kind: int
    side: int
    battle: int
    count: int
    chosen: int


class Trace(Record):
    """The choices of exploring sides, in one call of the kernel."""

    battle_count: int
    choice_count: int
    row_count: int
    results: Annotated[Many[float], MOST_BATTLES]
    tedium: Annotated[Many[float], MOST_BATTLES]
    handovers: Annotated[Many[int], MOST_BATTLES]
    choices: Annotated[Many[Choice], MOST_CHOICES]
    states: Annotated[Many[np.float32], MOST_CHOICES * MOST_STATE]
    rows: Annotated[Many[np.float32], MOST_ROWS * MOST_FEATURES]


class Mind(Record):
    """The choice that is being made."""

    stream: Stream  # for exploring, apart from the battle's dice
    mover: int  # the side whose unit last had its turn
    handovers: int
    kind: int
    side: int
    count: int  # of options
    width: int  # how many features each has
    context_width: int
    best_score: float
    state: Annotated[Many[float], MOST_STATE]
    hidden: Annotated[Many[float], HIDDEN]  # the context's part, which all the options share
    options: Annotated[Many[Option], MOST_OPTIONS]
    features: Annotated[Many[float], MOST_OPTIONS * MOST_FEATURES]
    trace: Trace


def features_of(
    options: dict[str, type[Record]],
    context: type[Record],
    position: type[Record],
    entropy_bonus: float,
    firmness: float,
) -> Features:
    """Name a game's features after the fields of its records, which must all be floats."""
    features = Features(
        {kind: (*SHORTFALLS, *get_type_hints(record)) for kind, record in options.items()},
        tuple(get_type_hints(context)),
        tuple(get_type_hints(position)),
        entropy_bonus,
        firmness,
    )
    # An overrun in a record would silently hit the next field.
    assert len(options) <= MOST_KINDS
    assert max(map(len, features.options.values())) <= MOST_FEATURES
    assert len(features.context) <= min(MOST_CONTEXT, MOST_STATE - len(features.position))
    return features


def clear_trace(trace: Any) -> None:
    trace["battle_count"] = trace["choice_count"] = trace["row_count"] = 0


def experience_of(trace: Any) -> Experience:
    """Copy out what a trace holds."""
    choices = trace["choices"][: trace["choice_count"]]
    return Experience(
        kinds=choices["kind"].copy(),
        sides=choices["side"].copy(),
        battles=choices["battle"].copy(),
        counts=choices["count"].copy(),
        chosen=choices["chosen"].copy(),
        states=trace["states"].reshape(-1, MOST_STATE)[: len(choices)].copy(),
        options=trace["rows"].reshape(-1, MOST_FEATURES)[: trace["row_count"]].copy(),
        results=trace["results"][: trace["battle_count"]].copy(),
        tedium=trace["tedium"][: trace["battle_count"]].copy(),
        handovers=trace["handovers"][: trace["battle_count"]].copy(),
    )
