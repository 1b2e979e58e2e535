"""The learner's arithmetic, against finite differences and sums by hand."""

import numpy as np
import pytest
from scipy.special import log_softmax

from analyzer.analysis.learning import actor_critic
from analyzer.analysis.learning.lessons import fairer
from analyzer.analysis.learning.network import Learner, Network
from analyzer.skirmish.learning.layout import HIDDEN, Experience, Features
from analyzer.skirmish.matchups import Matchups


def numeric_gradient(goal, values):
    slopes = np.zeros(values.shape)
    for index in np.ndindex(values.shape):
        old = values[index]
        values[index] = old + 1e-6
        up = goal()
        values[index] = old - 1e-6
        slopes[index] = (up - goal()) / 2e-6
        values[index] = old
    return slopes


def test_the_gradient_is_that_of_the_advantage_and_the_entropy():
    generator = np.random.default_rng(1)
    network = Network(generator.normal(size=(4, 1 + HIDDEN)), generator.normal(0, 0.2, HIDDEN))
    counts, chosen = np.array([2, 4, 3]), np.array([1, 0, 2])
    inputs, advantages = generator.normal(size=(9, 4)), np.array([0.5, -1.0, 2.0])

    def goal():
        logs = map(log_softmax, np.split(network.forward(inputs)[0], [2, 6]))
        choices = zip(logs, chosen, advantages, strict=True)
        return sum(gain * log[k] - 0.1 * np.exp(log) @ log for log, k, gain in choices)

    logits, hidden = network.forward(inputs)
    slopes = actor_critic.policy_slopes(logits, counts, chosen, advantages, 0.1)
    gradient = network.gradient(inputs, hidden, slopes)
    assert gradient.first == pytest.approx(numeric_gradient(goal, network.first), abs=1e-6)
    assert gradient.output == pytest.approx(numeric_gradient(goal, network.output), abs=1e-6)


def experience_of(sides, battles, results, **fields):
    count = len(sides)
    usual = {
        "kinds": np.zeros(count, int),
        "counts": np.full(count, 2),
        "chosen": np.zeros(count, int),
        "states": np.zeros((count, 2), np.float32),
        "options": np.zeros((2 * count, 2), np.float32),
        "tedium": np.zeros(len(results)),
        "handovers": np.bincount(battles),
    }
    arrays = {"sides": np.array(sides), "battles": np.array(battles), "results": np.array(results)}
    return Experience(**usual | arrays | fields)


def test_a_surprise_is_credited_to_earlier_choices_of_its_own_battle():
    experience = experience_of(sides=[0, 1, 1], battles=[0, 0, 1], results=[1.0, 1.0])
    advantages = actor_critic.advantages_of(experience, np.array([0.1, -0.3, 0.5]))
    # As side a sees it, the first battle goes from 0.1 to 0.3 to 1, and the second from -0.5 to 1.
    first = 0.2 + actor_critic.CREDIT_A_HANDOVER * 0.7
    assert advantages == pytest.approx([first, -0.7, -1.5])


def test_it_learns_which_option_wins_in_which_context():
    """No linear net could: the option that wins is the one whose sign matches the context's."""
    generator = np.random.default_rng(1)
    features = Features(
        {"act": ("sign", "noise")}, ("weather",), ("luck",), entropy_bonus=0.0, firmness=0.0
    )
    learners = {"act": Learner.of(Network.blank(4)), "critic": Learner.of(Network.blank(3))}
    count = 200

    def logits_of(network, options, weather):
        inputs = np.column_stack((options, np.repeat(weather, 2), np.ones(2 * count)))
        return network.forward(inputs)[0].reshape(count, 2)

    for _ in range(150):
        weather = generator.choice([-1.0, 1.0], count)
        options = np.column_stack((np.tile([-1, 1], count), generator.normal(size=2 * count)))
        logits = logits_of(learners["act"].network, options, weather)
        chosen = (logits + generator.gumbel(size=logits.shape)).argmax(axis=1)
        experience = experience_of(
            np.zeros(count, int),
            np.arange(count),
            (2 * chosen - 1) * weather,
            chosen=chosen,
            states=np.column_stack((weather, generator.normal(size=count))).astype(np.float32),
            options=options.astype(np.float32),
        )
        actor_critic.learn(learners, features, experience, generator)
    best = logits_of(learners["act"].average, options, weather).argmax(axis=1)
    assert np.mean(2 * best - 1 == weather) > 0.95


def test_the_prices_of_lessons_move_toward_planted_values():
    generator = np.random.default_rng(1)
    values, prices = np.array([1.0, 2.0, 6.0]), np.full(3, 2.0)
    for _ in range(30):
        a, b = generator.dirichlet(np.ones(3), (2, 400)) / prices
        results = np.tanh(2 * np.log((a @ values) / (b @ values)))
        prices = fairer(prices, [Matchups(a, b, None, prices, ("", ""), {})], results)
    assert prices / prices[0] == pytest.approx(values, rel=0.1)
