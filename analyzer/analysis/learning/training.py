"""Training by self-play. The weights depend on the game, the start, the seed and the battles."""

import base64
import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from analyzer.analysis.battles.fighting import signatures
from analyzer.analysis.learning.actor_critic import learn
from analyzer.analysis.learning.lessons import BATTLES_A_STEP, fairer, lesson
from analyzer.analysis.learning.network import Learner, Network
from analyzer.analysis.learning.weights import Weights, style_of
from analyzer.analysis.rosters import printed_prices
from analyzer.analysis.settings import Run
from analyzer.games.game import Game
from analyzer.run import progress
from analyzer.run.digest import digest, engine_digest
from analyzer.run.seeds import generator_for
from analyzer.run.store import Store
from analyzer.run.threads import in_order
from analyzer.skirmish.learning.layout import Experience
from analyzer.skirmish.matchups import Matchups, Styles

_CHUNKS = 4  # of a step, each for one thread
_BATTLES_A_CHUNK = BATTLES_A_STEP // _CHUNKS
_STEPS_A_LESSON = 25  # a lesson has one price list, and training is stored after each

Learners = dict[str, Learner]


def train(
    game: Game,
    start: Weights,
    battles: int,
    seed: int,
    run: Run,
    label: str,
    opponent: Mapping[str, Any] | None = None,
) -> Weights:
    """Train for so many battles, rounded up to whole steps, or go on from where a run stopped.

    It mostly plays itself, unless `opponent` is the style of a fixed one. Of `run`, only its
    threads and whether it stores results matter.
    """
    steps = -(-battles // BATTLES_A_STEP)
    key = _key(game, start, seed, opponent)
    with Store(run.cache) as store, progress.task(label, steps) as advance:
        done, learners = 0, {name: Learner.of(network) for name, network in start.items()}
        prices = printed_prices(game)
        for stored in (store.get(f"{key} so far"), store.get(f"{key} {steps}")):
            if stored and stored["steps"] <= steps:
                done, learners = stored["steps"], _unpacked(stored["learners"])
                prices = np.array(stored["prices"])
        advance(done)
        # Sums in numpy's matrix products can differ with its threads, which gain nothing here.
        with threadpool_limits(1, "blas"):
            while done < steps:
                generator = generator_for(seed, "training", done // _STEPS_A_LESSON)
                batches = lesson(game, prices, generator, _STEPS_A_LESSON)[: steps - done]
                results = []
                for batch in batches:
                    experience = _play(game, batch, learners, opponent, run)
                    learn(learners, game.battles.features(), experience, generator)
                    results.append(experience.results)
                    advance(1)
                done += len(batches)
                prices = fairer(prices, batches, np.concatenate(results))
                stored = {"steps": done, "learners": _packed(learners), "prices": prices.tolist()}
                if done % _STEPS_A_LESSON == 0:
                    store.put(f"{key} so far", stored)
                if done == steps:
                    store.put(f"{key} {steps}", stored)
    return {name: learner.average for name, learner in learners.items()}


def _key(game: Game, start: Weights, seed: int, opponent: object) -> str:
    """A digest of all that decides a training, but for its length."""
    rosters = [
        (r.most_copies, r.rated, r.support, r.faction, r.slot) for r in game.rosters.values()
    ]
    armies = signatures(game), printed_prices(game), rosters, game.settings, game.ruleset.one_of
    code = engine_digest(type(game.battles)), engine_digest(train), np.__version__
    return digest(code, armies, game.battles.styles["learned"], start, seed, opponent)


def _play(
    game: Game, batch: Matchups, learners: Learners, opponent: Mapping[str, Any] | None, run: Run
) -> Experience:
    weights = {name: learner.network for name, learner in learners.items()}
    pupil = style_of(game, weights, explores=True)
    # One that only ever met itself could be lost against other play.
    partners = [pupil] * (_CHUNKS - 1) + [game.battles.styles["skilled"]]
    chunks = []
    for n, partner in enumerate(partners):
        first = n * _BATTLES_A_CHUNK
        rows = slice(first, first + _BATTLES_A_CHUNK)
        styles: Styles = {"learned": pupil, "opponent": opponent or partner}
        tactics = ("opponent", "learned") if n % 2 else ("learned", "opponent")
        chunks.append(
            Matchups(batch.a[rows], batch.b[rows], batch.runs[rows], batch.prices, tactics, styles)
        )
    played = in_order(game.battles.play, chunks, run.threads)
    return Experience.joined([results.experience for results in played if results.experience])


_NETWORKS = ("network", "average", "momentum", "squares")


def _packed(learners: Learners) -> dict[str, Any]:
    """The learners as JSON, to the last bit."""

    def text(array: np.ndarray) -> str:
        file = io.BytesIO()
        np.save(file, array, allow_pickle=False)
        return base64.b64encode(file.getvalue()).decode()

    return {
        name: {"steps": learner.steps, "whitening": text(learner.whitening)}
        | {part: list(map(text, vars(vars(learner)[part]).values())) for part in _NETWORKS}
        for name, learner in learners.items()
    }


def _unpacked(stored: dict[str, Any]) -> Learners:
    def array(text: str) -> Any:
        return np.load(io.BytesIO(base64.b64decode(text)), allow_pickle=False)

    return {
        name: Learner(
            steps=fields["steps"],
            whitening=array(fields["whitening"]),
            **{part: Network(*map(array, fields[part])) for part in _NETWORKS},
        )
        for name, fields in stored.items()
    }
