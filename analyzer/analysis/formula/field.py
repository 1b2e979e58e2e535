"""Pricing generated profiles together, on a fixed number of battles.

The game's own rosters fight among them, and carry its scale over.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from analyzer.analysis.battles.armies import Recruiter
from analyzer.analysis.battles.fighting import fight_once, fresh_seeds, scores_of
from analyzer.analysis.pricing.compulsory import compulsory_groups
from analyzer.analysis.pricing.fit import Pairings, fit_prices
from analyzer.analysis.pricing.prices import Pricing
from analyzer.analysis.pricing.scale import middle_half
from analyzer.analysis.rosters import rows_at_once
from analyzer.games.game import Game
from analyzer.games.space import Space, Unit
from analyzer.ruleset.model.tree import Node, node_of
from analyzer.skirmish.matchups import Numbers

_PLACE = "a generated profile"
# What says how armies are put together. Here any profile may serve with any other.
_ARMY_SECTIONS = ("anchor", "factions", "upgrades", "one_of")
_ARMY_KEYS = ("points", "faction", "limit", "upgrades", "slot", "joins", "carries", "builder_id")
_ROUNDS = (0.08, 0.17, 0.3, 0.45)  # each one's share of the battles
_GAPS = (1, 1, 0.5, 0.3)  # uneven battles tell what a point buys, and even ones tell the prices
_DOUBT = 0.3  # how far a first guess may be off, in logs


@dataclass(frozen=True)
class Measured:
    """Some profiles, and what the battles say that they are worth."""

    units: Sequence[Unit]
    prices: Numbers
    errors: Numbers  # standard errors, in logs
    stat_sums: Numbers  # their prices by the game's own formula, or NaN

    def part(self, rows: Any) -> "Measured":
        places = np.arange(len(self.units))[rows]
        units = [self.units[n] for n in places]
        return Measured(units, self.prices[places], self.errors[places], self.stat_sums[places])

    def tempered(self, guesses: Numbers, doubt: float) -> Numbers:
        """The prices, each drawn toward its guess as far as its own error is the larger."""
        trust = doubt**2 / (doubt**2 + self.errors**2)
        return np.asarray(guesses * (self.prices / guesses) ** trust)


class Field:
    """The game's own rosters, then the profiles that have been priced among them."""

    def __init__(
        self, pricing: Pricing, space: Space, own: Sequence[str], random: np.random.Generator
    ) -> None:
        self._pricing = pricing
        self._space = space
        self._own = own
        self._random = random
        self._units = [space.units[roster] for roster in own]
        self._prices = np.array([pricing.fair[roster] for roster in own])
        self._off_scale = _compulsory(pricing.game, own)
        self._played: list[Pairings] = []
        self.battles = 0

    def settle(self, units: Sequence[Unit], guesses: Numbers, battles: int) -> Measured:
        """Price these profiles and keep them in the field. The game's rosters come first."""
        everyone, self._played = self._measure(units, guesses, battles, 0)
        self._prices = everyone.tempered(np.append(self._prices, guesses), _DOUBT)
        self._units = list(everyone.units)
        return everyone

    def visit(self, units: Sequence[Unit], guesses: Numbers, battles: int) -> Measured:
        """Price these profiles against the field, on fresh battles, and leave it as it was."""
        first = len(self._units)
        return self._measure(units, guesses, battles, first)[0].part(slice(first, None))

    def _measure(
        self, units: Sequence[Unit], guesses: Numbers, battles: int, first: int
    ) -> tuple[Measured, list[Pairings]]:
        """Fight rounds in which each profile from the `first` on has its turn in an army."""
        everyone = [*self._units, *units]
        game = self._game(everyone)
        sums = np.array([info.stat_sum or np.nan for info in game.rosters.values()])
        ids = list(game.rosters)
        places = np.arange(len(ids))
        played = [_widened(part, len(ids)) for part in self._played]
        prices = guesses = np.append(self._prices, guesses)
        for share, gap in zip(_ROUNDS, _GAPS, strict=True):
            recruiter = Recruiter(game, prices, self._random, ids)
            rivals = Recruiter(game, prices, self._random, ids[:first]) if first else None
            count = max(int(battles * share), 1)
            for done in range(0, count, rows_at_once(game)):
                size = min(count - done, rows_at_once(game))
                armies = recruiter.pairings(size, places[first:], gap, rivals)
                seeds = fresh_seeds(self._random, size)
                label = f"Pricing {len(units)} generated profiles"
                results = fight_once(game, armies, seeds, prices, self._pricing.run, label)
                played.append(Pairings.of(armies, places, scores_of(results.tallies)))
            self.battles += count
            fit = fit_prices(Pairings.pooled(played), prices, self._random)
            ratios = fit.prices[: len(self._prices)] / self._prices
            scale = middle_half(np.delete(ratios, self._off_scale)[None])[0, 0]
            errors = np.minimum((fit.resampled / fit.prices).std(axis=0), 1)
            measured = Measured(everyone, fit.prices / scale, errors, sums)
            # No army could be drawn round a profile whose price has run away.
            prices = np.minimum(
                measured.tempered(guesses, _DOUBT), np.maximum(guesses, game.budget)
            )
        return measured, played

    def _game(self, units: Sequence[Unit]) -> Game:
        """The same rules and table, with these units for rosters."""
        game = self._pricing.game
        written = game.tree.entries_of("rosters")
        keys = set(_ARMY_KEYS) - {stat.key for stat in self._space.model}  # a stat may be so named
        rosters = [written[roster].without(*keys) for roster in self._own]
        rosters += [node_of(self._space.write(unit), _PLACE) for unit in units[len(rosters) :]]
        named = {f"profile-{n}": roster for n, roster in enumerate(rosters)}
        tree = _without_slots(game.tree.without(*_ARMY_SECTIONS))
        for key, value in self._space.sections.items():
            tree = tree.with_child(key, node_of(value, _PLACE))
        tree = tree.with_child("rosters", Node(named, _PLACE))
        source = replace(game.source, tree=tree, origin=tree)
        built = game.loader.build(source, (), tree, game.scenario)
        return replace(built, budget=self._pricing.budget)


def _compulsory(game: Game, rosters: Sequence[str]) -> list[int]:
    """The places of those, such as leaders, whose fair prices hold only against their rivals."""
    held = {roster for group in compulsory_groups(game) for roster in group}
    places = [n for n, roster in enumerate(rosters) if roster in held]
    return places if len(places) < len(rosters) else []


def _without_slots(tree: Node) -> Node:
    scenarios = [["scenarios", name] for name in tree.entries_of("scenarios")]
    for path in (["scenario"], *scenarios):
        if scenario := tree.at(path):
            tree = tree.with_node(path, scenario.without("slots"))
    return tree


def _widened(pairings: Pairings, width: int) -> Pairings:
    """The same battles, with empty columns for the profiles that came later."""
    a, b = (
        sparse.csr_matrix((side.data, side.indices, side.indptr), (side.shape[0], width))
        for side in (pairings.a, pairings.b)
    )
    return Pairings(a, b, pairings.scores)
