"""Three ways to answer one question must agree with a player that shares no code with them."""

import random

import numpy as np
import pytest

import analyzer
from tests.games.custom.plain_player import Player
from tests.games.custom.random_games import random_game

PLAYINGS, TRIALS, BATTLES = 1500, 20_000, 4000
ERRORS = 4.5  # standard ones; a right answer is that far off once in 150,000


def load(own, game):
    return analyzer.load(own(**game.rules), scenario="duel", tactics="stand", seed=1)


def attack(study, game, trials):
    """The chances of each loss: rolled, and exact if there are such."""
    table = study.attack(*map(",".join, game.attack), distance=game.distance, trials=trials)
    rows, run = table[table.measure == "damage"], table.attrs["run"]
    assert run["damage"] == pytest.approx(rows.outcome @ rows.probability)
    if run["damage_exact"] is None:
        assert not game.must_be_solved
        return rows.outcome.to_numpy(), rows.probability.to_numpy(), None
    assert run["damage_exact"] == pytest.approx(rows.outcome @ rows.exact)
    return rows.outcome.to_numpy(), rows.probability.to_numpy(), rows.exact.to_numpy(float)


def battle(study, game, battles):
    (row,) = study.battle(*map(",".join, game.battle), battles=battles).itertuples()
    return np.array([row.lost_a, row.lost_b])


def plain_attacks(game, playings):
    dice = random.Random(1)
    players = (Player(game.rules, *game.attack, game.distance, dice) for _ in range(playings))
    return np.array([player.attack_command() for player in players])


def plain_battles(game, playings):
    dice = random.Random(1)
    players = (Player(game.rules, *game.battle, game.distance, dice) for _ in range(playings))
    return np.array([player.one_round(n % 2) for n, player in enumerate(players)])


def assert_same_chances(outcomes, chances, trials, others, other_trials):
    """In the mean, and in the chance of each outcome or less."""
    share = 1 / trials + 1 / other_trials
    spread = np.sqrt(chances @ (outcomes - chances @ outcomes) ** 2 * share)
    assert others @ outcomes == pytest.approx(chances @ outcomes, abs=ERRORS * spread + 3 * share)
    below = np.cumsum(chances).clip(0, 1)
    allowed = ERRORS * np.sqrt(below * (1 - below) * share) + 3 * share
    assert (abs(np.cumsum(others) - below) <= allowed).all()


@pytest.mark.parametrize("seed", range(60))
def test_a_game_without_dice_ends_just_as_the_plain_player_says(own, seed):
    game = random_game(seed, dice=False)
    study = load(own, game)
    assert battle(study, game, 2) == pytest.approx(plain_battles(game, 2).mean(axis=0), abs=0.02)
    (lost,), (outcomes, rolled, exact) = plain_attacks(game, 1), attack(study, game, 100)
    assert outcomes[rolled > 0].tolist() == [lost]
    assert exact is None or exact[outcomes == lost] == pytest.approx([1])


@pytest.mark.parametrize("seed", range(100, 112))
def test_an_attack_has_the_plain_players_chances(own, seed):
    game = random_game(seed, dice=True)
    outcomes, rolled, exact = attack(load(own, game), game, TRIALS)
    losses = plain_attacks(game, PLAYINGS)
    # With no exact answer, the table lacks outcomes that were too rare to be rolled.
    assert exact is None or set(losses) <= set(outcomes)
    plain = np.diff((losses[:, None] <= outcomes).mean(axis=0), prepend=0)
    assert_same_chances(outcomes, rolled, TRIALS, plain, PLAYINGS)
    if exact is not None:
        assert_same_chances(outcomes, exact, np.inf, plain, PLAYINGS)
        assert_same_chances(outcomes, exact, np.inf, rolled, TRIALS)


@pytest.mark.parametrize("seed", range(200, 212))
def test_a_round_of_battle_costs_what_it_does_for_the_plain_player(own, seed):
    game = random_game(seed, dice=True)
    plain = plain_battles(game, PLAYINGS)
    spread = plain.std(axis=0) * np.sqrt(1 / PLAYINGS + 1 / BATTLES)
    gaps = battle(load(own, game), game, BATTLES) - plain.mean(axis=0)
    unseen = 3 * 60 / PLAYINGS  # a roster's points, in outcomes too rare to have come up
    assert (abs(gaps) <= ERRORS * spread + unseen).all(), (gaps, spread)
