"""Training gives the same weights however it is run, and the shipped weights play well."""

import numpy as np
import pytest

from analyzer.analysis.battles.fighting import fight, scores_of
from analyzer.analysis.learning import actor_critic, training
from analyzer.analysis.learning.lessons import BATTLES_A_STEP, lesson
from analyzer.analysis.learning.players import spar
from analyzer.analysis.learning.weights import (
    as_json,
    from_json,
    inputs_of,
    shipped_weights,
    style_of,
    untrained,
)
from analyzer.analysis.rosters import parse_army, printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.registry import load_game
from analyzer.run.digest import digest
from analyzer.skirmish.matchups import Matchups

FRESH = Run(cache=False)
LEAST_SCORES = {  # against skilled: about three standard errors under the measured ones
    "urban": 0.68,
    "two-actions": 0.68,
    "quality-defence": 0.63,
    "hit-wound-save": 0.56,
    "opposed-d20": 0.60,
    "warband": 0.53,
    "platoon": 0.55,
}


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(training, "_STEPS_A_LESSON", 2)
    monkeypatch.setattr(actor_critic, "CRITIC_HEAD_START", 0)


def trained(game, steps, run, seed=0):
    start = untrained(game.battles.features())
    weights = training.train(game, start, steps * BATTLES_A_STEP, seed, run, "")
    return digest([(net.first, net.output) for net in weights.values()])


@pytest.mark.usefixtures("briefly")
@pytest.mark.parametrize("ruleset", ["urban", "two-actions"])
def test_threads_change_no_weight_and_a_seed_does(ruleset):
    game = load_game(ruleset)
    one, three = (trained(game, 3, Run(threads=threads, cache=False)) for threads in (1, 3))
    assert one == three != trained(game, 3, FRESH, seed=1)


@pytest.mark.usefixtures("briefly")
def test_a_stopped_training_goes_on_to_the_same_weights(monkeypatch, tmp_path):
    game = load_game("two-actions")
    whole, shorter = trained(game, 5, FRESH, seed=7), trained(game, 3, FRESH, seed=7)
    steps = []

    def learn(*args):
        steps.append(args)
        if len(steps) == 4:
            raise KeyboardInterrupt
        actor_critic.learn(*args)

    monkeypatch.setattr(training, "learn", learn)
    monkeypatch.setenv("ANALYZER_CACHE_MB", "50")
    monkeypatch.setattr("analyzer.run.store.results_file", lambda: tmp_path / "results")
    with pytest.raises(KeyboardInterrupt):
        trained(game, 5, Run(), seed=7)
    assert trained(game, 5, Run(), seed=7) == trained(game, 5, Run(), seed=7) == whole
    assert len(steps) == 4 + 3  # the first lesson was kept, and then the whole
    assert trained(game, 3, Run(), seed=7) == shorter  # though a longer one is stored


@pytest.mark.parametrize("ruleset", ["urban", "quality-defence"])
def test_the_kernel_picks_as_the_network_says(ruleset):
    """The kernel samples by its own sums. Its picks must be as likely as numpy's sums make them."""
    game = load_game(ruleset)
    features, weights = game.battles.features(), shipped_weights(game, 0)[ruleset]
    (batch,) = lesson(game, printed_prices(game), np.random.default_rng(1), 1)
    styles = {"learned": style_of(game, weights, explores=True)}
    played = Matchups(batch.a, batch.b, batch.runs, batch.prices, batch.tactics, styles)
    seen = game.battles.play(played).experience
    for kind, (name, names) in enumerate(features.options.items()):
        firsts = (np.cumsum(seen.counts) - seen.counts)[seen.kinds == kind]
        surprise = variance = 0.0
        for first, n in zip(firsts, np.flatnonzero(seen.kinds == kind), strict=True):
            options = seen.options[first : first + seen.counts[n], : len(names)]
            context = np.append(seen.states[n, : len(features.context)], 1)
            inputs = np.hstack((options, np.tile(context, (len(options), 1))))
            logits = weights[name].forward(inputs)[0]
            chances = np.exp(logits - logits.max()) / np.exp(logits - logits.max()).sum()
            surprise += logits[seen.chosen[n]] - chances @ logits
            variance += chances @ (logits - chances @ logits) ** 2
        assert abs(surprise) <= 5 * np.sqrt(variance) + 0.03 * len(firsts), name


@pytest.mark.parametrize(("ruleset", "least"), LEAST_SCORES.items())
def test_each_shipped_ruleset_has_two_players_and_the_first_beats_skilled(ruleset, least):
    game = load_game(ruleset)
    first, second = (shipped_weights(game, number)[ruleset] for number in (0, 1))
    assert not np.array_equal(first["critic"].first, second["critic"].first)
    assert spar(game, style_of(game, first), 300, FRESH, "shipped").mean() > least


def test_weights_still_load_when_a_feature_is_new():
    game = load_game("two-actions")
    features, weights = game.battles.features(), shipped_weights(game, 0)["two-actions"]
    stored = as_json(features, weights)
    place = inputs_of(features)["action"].index("context.health")
    del stored["action"]["inputs"]["context.health"]
    loaded, expected = from_json(features, stored)["action"].first, weights["action"].first
    assert expected[place].any()
    expected[place] = 0
    assert np.array_equal(loaded, expected)


def test_a_lone_swordsman_does_not_walk_into_the_guns():
    game = load_game("urban")
    armies = tuple(np.tile(parse_army(game, name), (200, 1)) for name in ("guts", "commandos"))
    styles = {"learned": style_of(game, shipped_weights(game, 0)["urban"])}
    run = Run(tactics=("learned", "skilled"), styles=styles, cache=False)
    played = fight(game, armies, np.arange(200), 2, printed_prices(game), run, "")
    assert scores_of(played.tallies).mean() > 0.3  # skilled play scores 0.06
