"""A net with one hidden layer, its gradient, and the optimiser that follows it."""

from dataclasses import dataclass

import numpy as np

from analyzer.skirmish.learning.layout import HIDDEN, Floats

_LEAST_SPREAD = 0.15  # a feature that varies less is not magnified further
_SHRINKAGE = 0.1  # keeps the whitening from magnifying what nearly equal features differ by
_MOMENTUM, _MEMORY = 0.9, 0.99  # Adam's two decay rates
_EPSILON = 1e-7
_RECENCY = 5  # the averaged weights are mostly of the last fifth of the steps


@dataclass
class Network:
    """Its last input is always 1."""

    first: Floats  # for each input, its weight in the output itself and in each hidden unit
    output: Floats  # for each hidden unit

    @staticmethod
    def blank(inputs: int) -> "Network":
        return Network(np.zeros((inputs, 1 + HIDDEN), np.float32), np.zeros(HIDDEN, np.float32))

    def copy(self) -> "Network":
        return Network(self.first.copy(), self.output.copy())

    def forward(self, inputs: Floats) -> tuple[Floats, Floats]:
        """The output for each row of inputs, and its hidden units."""
        sums = inputs @ self.first
        hidden = np.maximum(sums[:, 1:], 0)
        return sums[:, 0] + hidden @ self.output, hidden

    def gradient(self, inputs: Floats, hidden: Floats, slopes: Floats) -> "Network":
        """The gradient of a goal that rises by `slopes` for each unit of each row's output."""
        of_hidden = inputs.T @ (np.sign(hidden) * slopes[:, None]) * self.output
        return Network(np.column_stack((slopes @ inputs, of_hidden)), slopes @ hidden)


@dataclass
class Learner:
    """A network in training, by Adam on whitened inputs. Its `average` is what plays in the end."""

    network: Network
    average: Network
    whitening: Floats  # inputs @ this are centred and uncorrelated; empty until it has seen some
    momentum: Network
    squares: Network
    steps: int = 0

    @staticmethod
    def of(network: Network) -> "Learner":
        blank = Network.blank(len(network.first))
        return Learner(network.copy(), network.copy(), np.zeros(0, np.float32), blank, blank.copy())

    @property
    def is_ready(self) -> bool:
        return self.whitening.size > 0

    def get_ready(self, inputs: Floats, generator: np.random.Generator) -> None:
        """Fit the whitening to a sample of inputs, and give a new network its random start."""
        features = inputs[:, :-1].astype(float)
        mean, spread = features.mean(axis=0), features.std(axis=0)
        scale = 1 / np.maximum(spread, _LEAST_SPREAD)
        variances, axes = np.linalg.eigh(np.cov(((features - mean) * scale).T))
        rotation = (axes / np.sqrt(np.maximum(variances, 0) + _SHRINKAGE)) @ axes.T
        self.whitening = np.eye(inputs.shape[1], dtype=np.float32)
        self.whitening[:-1, :-1] = scale[:, None] * rotation
        self.whitening[-1, :-1] = -mean @ self.whitening[:-1, :-1]
        if not self.network.output.any():
            start = generator.standard_normal((len(spread), HIDDEN)) / len(spread) ** 0.5
            start[spread < 1e-6] = 0  # what this game never shows must do nothing in another
            self.network.first[:, 1:] = self.whitening[:, :-1] @ start

    def step(self, gradient: Network, rate: float) -> None:
        self.steps += 1
        whitened = self.whitening.T @ gradient.first
        change = self._adam(whitened, self.momentum.first, self.squares.first)
        self.network.first += rate * self.whitening @ change
        change = self._adam(gradient.output, self.momentum.output, self.squares.output)
        self.network.output += rate * change
        share = _RECENCY / (self.steps + _RECENCY - 1)
        self.average.first += share * (self.network.first - self.average.first)
        self.average.output += share * (self.network.output - self.average.output)

    def _adam(self, gradient: Floats, momentum: Floats, squares: Floats) -> Floats:
        """Update the running means of a gradient and its square, and return the way to go."""
        momentum += (1 - _MOMENTUM) * (gradient - momentum)
        squares += (1 - _MEMORY) * (gradient * gradient - squares)
        size = np.sqrt(squares / (1 - _MEMORY**self.steps)) + _EPSILON
        return np.asarray(momentum / (1 - _MOMENTUM**self.steps) / size)
