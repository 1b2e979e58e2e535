"""Learning from one batch of battles.

The critic says how a battle will end from a position. A choice's advantage is how much better
things then went than the critic expected, and each option is made likelier by its advantage.
"""

from collections.abc import Mapping

import numpy as np
from scipy.signal import lfilter

from analyzer.analysis.learning.network import Learner
from analyzer.analysis.learning.weights import CRITIC
from analyzer.skirmish.learning.layout import Experience, Features, Floats

RATE = 0.004
TEDIUM_COST = 1.0  # what the most tedious battle costs each side, where a rout is worth 1
_MOST_BONUS = 0.03  # for entropy. Much more, and a net learns only to undo the hand-written scores.
COOLING_STEPS = 470  # the rate and the bonus fall with the square root of the steps past these
# The share of a surprise that is still put down to a choice after play has changed sides once.
# By handovers and not by choices, it spans the enemy's reply however long a side's turn is.
CREDIT_A_HANDOVER = 0.78
CRITIC_HEAD_START = 30  # the steps in which only the critic learns, since it is unstable early
_LEAST_SAMPLE = 200  # the options that a net must see in one batch before it starts to learn


def learn(
    learners: Mapping[str, Learner],
    features: Features,
    experience: Experience,
    generator: np.random.Generator,
) -> None:
    """Take one step with the critic, and one with the net of each kind of choice."""
    critic = learners[CRITIC]
    if len(experience.kinds) < 2:
        return
    cooling = (1 + critic.steps / COOLING_STEPS) ** -0.5
    states = _with_ones(experience.states[:, : len(features.context) + len(features.position)])
    if not critic.is_ready:
        critic.get_ready(states, generator)
    outputs, hidden = critic.network.forward(states)
    values = np.tanh(outputs)
    advantages = advantages_of(experience, values)
    slopes = advantages * (1.05 - values * values) / len(values)  # a little even where tanh is flat
    critic.step(critic.network.gradient(states, hidden, slopes.astype(np.float32)), RATE * cooling)

    advantages -= TEDIUM_COST * experience.tedium[experience.battles]
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-6)
    bonus = cooling * min(
        features.entropy_bonus * len(experience.results) / len(values), _MOST_BONUS
    )
    for kind, (name, names) in enumerate(features.options.items()):
        actor = learners[name]
        is_wanted = (experience.kinds == kind) & (experience.counts > 1)
        counts = experience.counts[is_wanted]
        options = experience.options[np.repeat(is_wanted, experience.counts), : len(names)]
        context = np.repeat(states[is_wanted, : len(features.context)], counts, axis=0)
        inputs = _with_ones(options, context)
        if not actor.is_ready and len(inputs) >= _LEAST_SAMPLE:
            actor.get_ready(inputs, generator)
        if actor.is_ready and len(inputs) and critic.steps > CRITIC_HEAD_START:
            logits, hidden = actor.network.forward(inputs)
            chosen = experience.chosen[is_wanted]
            slopes = policy_slopes(logits, counts, chosen, advantages[is_wanted], bonus)
            slopes = (slopes / len(values)).astype(np.float32)
            actor.step(actor.network.gradient(inputs, hidden, slopes), RATE * cooling)


def _with_ones(*columns: Floats) -> Floats:
    return np.hstack((*columns, np.ones((len(columns[0]), 1), np.float32)))


def advantages_of(experience: Experience, values: Floats) -> Floats:
    """Generalised advantage estimates, over both sides' choices. `values` are the chooser's."""
    signs = 1 - 2 * experience.sides
    advantages = np.zeros(len(values), np.float32)
    bounds = np.searchsorted(experience.battles, np.arange(len(experience.results) + 1))
    battles = zip(bounds, bounds[1:], experience.results, experience.handovers, strict=False)
    for first, last, result, handovers in battles:
        if first == last:
            continue
        rows = slice(first, last)
        surprises = np.diff(values[rows] * signs[rows], append=result)  # as side a sees them
        decay = CREDIT_A_HANDOVER ** (handovers / (last - first))
        advantages[rows] = lfilter([1], [1, -decay], surprises[::-1])[::-1] * signs[rows]
    return advantages


def policy_slopes(
    logits: Floats, counts: np.ndarray, chosen: np.ndarray, advantages: Floats, bonus: float
) -> Floats:
    """The slope, by each logit, of advantage × log(chance of the chosen) + `bonus` × entropy.

    The logits are those of each choice's `counts` options, choice after choice.
    """
    starts = np.cumsum(counts) - counts

    def for_each_option(of_choices: Floats) -> Floats:
        return np.repeat(of_choices, counts)

    logits = logits - for_each_option(np.maximum.reduceat(logits, starts))
    log_chances = logits - for_each_option(np.log(np.add.reduceat(np.exp(logits), starts)))
    chances = np.exp(log_chances)
    entropies = -np.add.reduceat(chances * log_chances, starts)
    slopes = -chances * for_each_option(advantages)
    slopes[starts + chosen] += advantages
    return np.asarray(slopes - bonus * chances * (log_chances + for_each_option(entropies)))
