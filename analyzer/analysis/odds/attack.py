"""A unit on a unit: every model of one army attacks another once."""

import functools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.intervals import mean_interval, share_interval
from analyzer.analysis.odds.rules import outcomes_table, with_at_least
from analyzer.analysis.odds.turns import possible_outcomes
from analyzer.analysis.rosters import (
    entries_of,
    listed_prices,
    model_counts,
    parse_army,
    roster_in_note,
    roster_indices,
)
from analyzer.analysis.settings import Run
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.errors import InputError, shown
from analyzer.games.attacks import Attack, Target
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Counts, Numbers

_TRIALS_TO_CHOOSE = 20_000  # between attacks that have no exact odds

Choice = list[Attack]  # what one model attacks with, if it faces each of the targets


def attack_odds(
    game: Game, a: str, b: str, distance: float | None, trials: int, run: Run, charges: bool = False
) -> Result:
    """The chances of each loss. The run has the means, the chance of a wipe-out, and notes."""
    attackers, defenders = units_of(game, a), units_of(game, b)
    targets = game.damage.queue_of(defenders)
    if sum(target.count * target.hp for target in targets) > limits.OUTCOMES:
        raise InputError(f"army {shown(b)} has more HP than the limit of {limits.OUTCOMES:,}")
    fielded = []  # each copy of each attacking roster, with its models' attacks
    for roster, copies in attackers:
        fielded += [(roster, _choices(game, roster, distance, targets, run))] * copies
    odds, left_out = game.damage.army_attack(fielded, defenders, charges)
    choices = [choice for _roster, of_roster in fielded for choice in of_roster]
    counts = odds.counts(trials, run.seed, run.threads)
    exact = odds.exact()
    losses = _losses(game, targets)
    tables = {
        measure: with_at_least(
            outcomes_table(_whole_where_possible(losses[measure]), counts, exact, trials)
        )
        for measure in ("damage", "kills")
    }
    table = pd.concat(tables, names=["measure", None]).reset_index(level=0).reset_index(drop=True)
    spent = _price(game, attackers)
    if spent and "points_destroyed" in losses:
        losses["per_100_points"] = losses["points_destroyed"] * 100 / spent
    figures: dict[str, Any] = {"points_spent": spent}
    for name in ("damage", "kills", "wipe_out", "points_destroyed", "per_100_points"):
        figures |= _figures(name, losses.get(name), counts, exact)
    if any(build.passengers for army in (a, b) for build, _count in entries_of(game, army)):
        left_out = [*left_out, _("passengers")]
    units = [unit for unit, _copies in (*attackers, *defenders)]
    notes = [*_assumptions(game, choices, left_out), *unplayed_words(game, rosters_in(game, units))]
    if exact is None:
        notes.append(_("There is no quick way to an exact answer, so these figures are rolled."))
    settings = {"a": a, "b": b, "trials": trials, "distance": distance}
    return Result(kinds.ATTACK, table, settings | figures | {"notes": notes})


def units_of(game: Game, army: str) -> list[tuple[str, int]]:
    """An army's units and their copies, in the order named, without any passengers.

    A named army gives its parts.
    """
    parse_army(game, army)  # which refuses one that is too large
    copies: Counter[str] = Counter()
    for build, count in entries_of(game, army):
        copies[replace(build, passengers=()).id] += count
    parts = {id: roster.parts for id, roster in game.rosters.items() if roster.parts}
    return [
        (part, count * each)
        for unit, count in copies.items()
        for part, each in parts.get(unit, {unit: 1}).items()
    ]


def _points(game: Game, units: Iterable[str]) -> Numbers:
    """The printed price of each of these units, or NaN."""
    return np.asarray(game.catalogue.unit_prices(listed_prices(game))[roster_indices(game, units)])


def _price(game: Game, army: Sequence[tuple[str, int]]) -> float | None:
    price = float(_points(game, (unit for unit, _copies in army)) @ [n for _unit, n in army])
    return None if np.isnan(price) else price


def _choices(
    game: Game, roster: str, distance: float | None, targets: Sequence[Target], run: Run
) -> list[Choice]:
    """Each model's best attack in each of its slots; or the whole roster's, if that is better."""
    attacks = [a for a in game.damage.attacks(distance, [roster]) if a.mode == "stand" and a.ready]
    by_id = {id(attack): attack for attack in attacks}
    worth = functools.cache(lambda key: _expected(game, by_id[key], targets, run))
    slots: dict[object, list[Attack]] = {}
    for attack in attacks:
        slot = None if attack.pooled else (attack.kind, attack.slot)
        slots.setdefault(slot, []).append(attack)

    def best_of(options: list[Attack]) -> Choice:
        if len(options) == 1:
            return options * len(targets)
        return [max(options, key=lambda a: worth(id(a))[k]) for k in range(len(targets))]

    def damage_on_first_target(choice: Choice) -> float:
        return worth(id(choice[0]))[0][0]

    best = {slot: best_of(options) for slot, options in slots.items()}
    pooled = best.pop(None, None)
    apart = [choice for choice in best.values() for _model in range(choice[0].count)]
    if not pooled:
        return apart
    if not apart:
        return [pooled]
    most = targets[0].count * targets[0].health
    separately = min(sum(damage_on_first_target(choice) for choice in apart), most)
    if damage_on_first_target(pooled) >= separately:
        return [pooled]
    return apart


def _expected(
    game: Game, attack: Attack, targets: Sequence[Target], run: Run
) -> list[tuple[float, float]]:
    """An attack's mean damage on each target: without overkill, and then with it, to break ties."""
    worths = game.damage.worths(attack, targets)
    if worths is not None:
        return [(worth, 0) for worth in worths.tolist()]
    expected = []
    for blow in game.damage.blows(attack, targets):
        chances = blow.odds.exact()
        if chances is None:
            chances = blow.odds.counts(_TRIALS_TO_CHOOSE, run.seed, run.threads) / _TRIALS_TO_CHOOSE
        expected.append((round(float(blow.effective @ chances), 12), float(blow.damage @ chances)))
    return expected


def _losses(game: Game, targets: Sequence[Target]) -> dict[str, Numbers]:
    """What each number of wounds comes to, from none to all."""

    def running(each_wound: list[Any]) -> Numbers:
        """The running total over all wounds, given what each wound of each target adds."""
        wounds = [
            np.tile(np.broadcast_to(w, t.hp), t.count)
            for w, t in zip(each_wound, targets, strict=True)
        ]
        return np.concatenate([[0.0], np.cumsum(np.concatenate(wounds))]).round(9)

    losses = {
        "damage": running([target.health / target.hp for target in targets]),
        "kills": running([np.arange(target.hp) == target.hp - 1 for target in targets]),
    }
    losses["wipe_out"] = (losses["kills"] == losses["kills"][-1]).astype(float)
    units = [target.roster for target in targets]
    points = _points(game, units)
    if not np.isnan(points).any():
        models = game.catalogue.for_units(model_counts(game))[roster_indices(game, units)]
        points_per_wound = list(points / models / [target.hp for target in targets])
        losses["points_destroyed"] = running(points_per_wound)
    return losses


def _whole_where_possible(values: Numbers) -> list[float]:
    return [int(value) if value.is_integer() else value for value in values.tolist()]


def _figures(
    name: str, values: Numbers | None, counts: Counts, exact: Numbers | None
) -> dict[str, float | None]:
    """The rolled mean of one kind of loss, its bounds, and its exact value."""
    keys = (name, f"{name}_low", f"{name}_high", f"{name}_exact")
    if values is None:
        return dict.fromkeys(keys)
    possible = possible_outcomes(counts, exact)
    if name == "wipe_out":
        rolled = [float(x[0]) for x in share_interval(values[None, possible], counts[possible])]
    else:
        rolled = list(mean_interval(values[possible], counts[possible]))
    exact_mean = None if exact is None else float(values @ exact)
    return dict(zip(keys, [*rolled, exact_mean], strict=True))


def _assumptions(game: Game, choices: Sequence[Choice], left_out: Sequence[str]) -> Iterator[str]:
    used = [attack for choice in choices for attack in choice]
    if not used:
        yield _("No weapon of the attackers reaches, so nothing happens.")
        return
    weapons = dict.fromkeys(f"{roster_in_note(game, a.roster)}: {a.weapon}" for a in used)
    yield _("Weapons: {weapons}.", weapons="; ".join(weapons))
    yield _(
        "The attackers have not moved. The targets start unhurt, in the open, and do not attack. "
        "Each blow goes to the most wounded one, or else to the first that is listed."
    )
    if left_out:
        yield _("Left out: {what}.", what=", ".join(dict.fromkeys(left_out)))
