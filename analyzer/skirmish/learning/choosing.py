"""Picking among a game's options by a net.

A game calls `begin_choice`, `add_option` for each option, `rate_options` and `best_option`. It
describes things by records of floats, each about from -1 to 1. A side that explores then calls
`record_choice`.
"""

import math

import numpy as np

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.compiled.copying import copy_floats
from analyzer.compiled.lanes import LANES, Lanes, lanes, put, total
from analyzer.dice.stream import derive_seed, random_between
from analyzer.skirmish.learning.layout import HIDDEN, SHORTFALLS
from analyzer.skirmish.learning.state import (
    MOST_BATTLES,
    MOST_CHOICES,
    MOST_FEATURES,
    MOST_ROWS,
    MOST_STATE,
    Mind,
    Policy,
)

_FIRST_FEATURE = len(SHORTFALLS)
_MOST_SHORTFALL = 2.0
_UNLIKELY = 5.0  # an option whose logit is so far behind the best teaches nothing
_NEVER = -1e18  # the logit of an option that has turned out to be illegal
_EXPLORING = -1_000_003  # the label of its seed, which no game uses for its dice
_LEAD_SHARE = 0.5  # the part of a battle's result that is the lead, and not who won

Layer = tuple[Lanes, Lanes, Lanes, Lanes]  # `HIDDEN` numbers


@inlined
def squash(value: float) -> float:
    """Bring any number to between -1 and 1, and leave a small one nearly as it is."""
    return value / (1 + abs(value))


@inlined
def begin_battle(mind: Mind, seed: np.uint64) -> None:
    mind.stream.state = derive_seed(seed, _EXPLORING)
    mind.mover = mind.handovers = 0


@inlined
def note_mover(mind: Mind, side: int) -> None:
    """Say who acts now, whatever its tactics. Credit for a choice fades as play changes sides."""
    mind.handovers += side != mind.mover
    mind.mover = side


@inlined
def begin_choice(mind: Mind, kind: int, side: int, context: Record) -> None:
    mind.kind, mind.side, mind.count = kind, side, 0
    mind.context_width = copy_floats(context, mind.state, 0)


@inlined
def add_option(mind: Mind, features: Record, score: float) -> None:
    """`score` is the game's own guess of the option's worth, which an untrained net follows."""
    _describe(mind, mind.count, features, score)
    mind.count += 1


@inlined
def _describe(mind: Mind, k: int, features: Record, score: float) -> None:
    first = k * MOST_FEATURES + _FIRST_FEATURE
    mind.width = _FIRST_FEATURE + copy_floats(features, mind.features, first)
    mind.options[k].score = score


@routine
def rate_options(mind: Mind, policy: Policy) -> None:
    net = policy.nets[mind.kind]
    shared = _add_inputs(_layer(net.bias), mind.state, 0, mind.context_width, net.from_context)
    for n in range(len(shared)):
        put(mind.hidden, 8 * n, shared[n])
    mind.best_score = mind.options[0].score
    for k in range(mind.count):
        mind.best_score = max(mind.best_score, mind.options[k].score)
    for k in range(mind.count):
        _rate(mind, policy, k)
        mind.options[k].noise = 0.0
        if policy.explores:  # with Gumbel noise, the best logit is a sample of their softmax
            mind.options[k].noise = -math.log(-math.log(random_between(mind.stream, 1e-12, 1.0)))


@routine
def _rate(mind: Mind, policy: Policy, k: int) -> None:
    net, features, first = policy.nets[mind.kind], mind.features, k * MOST_FEATURES
    shortfall = min(mind.best_score - mind.options[k].score, _MOST_SHORTFALL)
    features[first], features[first + 1] = shortfall, math.sqrt(max(shortfall, 0.0))
    linear = lanes(features, first) * lanes(net.linear, 0)
    for n in range(LANES, mind.width, LANES):  # the weights past the last feature are 0
        linear += lanes(features, first + n) * lanes(net.linear, n)
    a, b, c, d = _add_inputs(_layer(mind.hidden), features, first, mind.width, net.from_option)
    p, q, r, s = _layer(net.output)
    deep = max(a, 0.0) * p + max(b, 0.0) * q + max(c, 0.0) * r + max(d, 0.0) * s
    mind.options[k].logit = total(linear + deep)


@inlined
def _layer(items: Many[float]) -> Layer:
    return lanes(items, 0), lanes(items, 8), lanes(items, 16), lanes(items, 24)


@inlined
def _add_inputs(
    sums: Layer, inputs: Many[float], first: int, count: int, weights: Many[float]
) -> Layer:
    """Add to each hidden unit's sum its weighted inputs, which begin at `first`."""
    a, b, c, d = sums
    for n in range(count):
        value, at = inputs[first + n], n * HIDDEN
        a += value * lanes(weights, at)
        b += value * lanes(weights, at + 8)
        c += value * lanes(weights, at + 16)
        d += value * lanes(weights, at + 24)
    return a, b, c, d


@inlined
def revise_option(mind: Mind, policy: Policy, k: int, features: Record, score: float) -> None:
    """Rate an option again, now that the game has looked at it more closely."""
    _describe(mind, k, features, score)
    _rate(mind, policy, k)


@inlined
def drop_option(mind: Mind, k: int) -> None:
    mind.options[k].logit = _NEVER


@routine
def best_option(mind: Mind) -> int:
    best, highest = 0, _NEVER
    for k in range(mind.count):
        rating = mind.options[k].logit + mind.options[k].noise
        if rating > highest:
            best, highest = k, rating
    return best


@routine
def record_choice(mind: Mind, chosen: int, position: Record) -> None:
    trace = mind.trace
    if trace.choice_count == MOST_CHOICES or trace.row_count + mind.count > MOST_ROWS:
        return
    choice = trace.choices[trace.choice_count]
    choice.kind, choice.side, choice.battle = mind.kind, mind.side, trace.battle_count
    width = mind.context_width + copy_floats(position, mind.state, mind.context_width)
    for n in range(width):
        trace.states[trace.choice_count * MOST_STATE + n] = np.float32(mind.state[n])
    trace.choice_count += 1

    highest = _NEVER
    for k in range(mind.count):
        highest = max(highest, mind.options[k].logit)
    choice.count = 0
    for k in range(mind.count):
        if k == chosen:
            choice.chosen = choice.count
        elif mind.options[k].logit < highest - _UNLIKELY:
            continue
        for n in range(mind.width):
            value = mind.features[k * MOST_FEATURES + n]
            trace.rows[trace.row_count * MOST_FEATURES + n] = np.float32(value)
        trace.row_count += 1
        choice.count += 1


@routine
def record_result(mind: Mind, winner: int, lead: float, tedium: float) -> None:
    """`winner` is negative for a draw. `lead` is side a's, as a share of the most possible.

    `tedium` is from 0 to 1, and counts against both sides, or they might learn never to fight.
    """
    trace = mind.trace
    if trace.battle_count == MOST_BATTLES:
        return
    win = 0.0 if winner < 0 else 1.0 - 2 * winner
    margin = min(max(2 * lead, -1.0), 1.0)
    trace.results[trace.battle_count] = (1 - _LEAD_SHARE) * win + _LEAD_SHARE * margin
    trace.handovers[trace.battle_count] = mind.handovers
    trace.tedium[trace.battle_count] = tedium
    trace.battle_count += 1
