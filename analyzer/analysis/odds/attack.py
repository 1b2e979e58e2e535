"""A unit on a unit: every model of one army attacks another once."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from analyzer import limits
from analyzer.analysis.intervals import mean_interval, share_interval
from analyzer.analysis.odds.rules import outcomes_table, with_at_least
from analyzer.analysis.rosters import called, parse_army
from analyzer.analysis.settings import Run
from analyzer.analysis.unplayed import rosters_in, unplayed_words
from analyzer.errors import InputError, shown
from analyzer.games.attacks import Attack, Target
from analyzer.games.game import Game
from analyzer.language import _
from analyzer.results import kinds
from analyzer.results.result import Result
from analyzer.skirmish.matchups import Counts, Numbers

Choice = list[Attack]  # what one model attacks with, if it faces each of the targets


def attack_odds(
    game: Game, a: str, b: str, distance: float | None, trials: int, run: Run
) -> Result:
    """The chances of each loss. The run has the means, the chance of a wipe-out, and notes."""
    attackers, defenders = _copies(game, a), _copies(game, b)
    targets = game.damage.queue_of(defenders)
    if sum(target.count * target.hp for target in targets) > limits.OUTCOMES:
        raise InputError(f"army {shown(b)} has more HP than the limit of {limits.OUTCOMES:,}")
    each = [(r, list(_choices(game, r, distance, targets, run)), n) for r, n in attackers]
    fielded = [(roster, own) for roster, own, copies in each for _copy in range(copies)]
    odds, left_out = game.damage.army_attack(fielded, defenders)
    choices = [choice for _roster, own in fielded for choice in own]
    counts, exact = odds.counts(trials, run.seed, run.threads), odds.exact()
    losses = _losses(game, targets)
    tables = {
        measure: with_at_least(outcomes_table(_plain(losses[measure]), counts, exact, trials))
        for measure in ("damage", "kills")
    }
    table = pd.concat(tables, names=["measure", None]).reset_index(level=0).reset_index(drop=True)
    spent = _price(game, attackers)
    if spent and "points_destroyed" in losses:
        losses["per_100_points"] = losses["points_destroyed"] * 100 / spent
    figures: dict[str, Any] = {"points_spent": spent}
    for name in ("damage", "kills", "wipe_out", "points_destroyed", "per_100_points"):
        figures |= _figures(name, losses.get(name), counts, exact)
    rosters = [roster for roster, _copies in (*attackers, *defenders)]
    notes = [*_assumed(game, choices, left_out), *unplayed_words(game, dict.fromkeys(rosters))]
    if exact is None:
        notes.append(_("There is no quick way to an exact answer, so these figures are rolled."))
    settings = {"a": a, "b": b, "trials": trials, "distance": distance}
    return Result(kinds.ATTACK, table, settings | figures | {"notes": notes})


def _copies(game: Game, army: str) -> list[tuple[str, int]]:
    """In the order that they were named. A named army is given as its parts."""
    copies = dict(zip(game.rosters, parse_army(game, army).tolist(), strict=True))
    return [
        (part, copies[roster] * count)
        for roster in rosters_in(game, [army])
        for part, count in (game.rosters[roster].parts or {roster: 1}).items()
    ]


def _price(game: Game, army: Sequence[tuple[str, int]]) -> float | None:
    prices = [(game.rosters[roster].points or 0) * copies for roster, copies in army]
    return float(sum(prices)) if all(prices) else None


def _choices(
    game: Game, roster: str, distance: float | None, targets: Sequence[Target], run: Run
) -> Iterator[Choice]:
    """Each model's best attack in each of its slots; or the whole roster's, if that is better."""
    attacks = [a for a in game.damage.attacks(distance, [roster]) if a.mode == "stand" and a.ready]
    by_id = {id(attack): attack for attack in attacks}
    worth = functools.cache(lambda key: _expected(game, by_id[key], targets, run))
    slots: dict[object, list[Attack]] = {}
    for attack in attacks:
        slots.setdefault(None if attack.pooled else (attack.kind, attack.slot), []).append(attack)
    best = {
        slot: [max(options, key=lambda a: worth(id(a))[k]) for k in range(len(targets))]
        if len(options) > 1
        else options * len(targets)
        for slot, options in slots.items()
    }
    pooled = best.pop(None, None)
    apart = [choice for choice in best.values() for _model in range(choice[0].count)]
    if pooled and apart:
        most = targets[0].count * targets[0].health
        separately = min(sum(worth(id(choice[0]))[0][0] for choice in apart), most)
        pooled = pooled if worth(id(pooled[0]))[0][0] >= separately else None
    yield from [pooled] if pooled else apart


def _expected(
    game: Game, attack: Attack, targets: Sequence[Target], run: Run
) -> list[tuple[float, float]]:
    """On each target: the damage without overkill, and then with it, which settles a tie."""
    if (worths := game.damage.worths(attack, targets)) is not None:
        return [(worth, 0) for worth in worths.tolist()]
    expected = []
    for blow in game.damage.blows(attack, targets):
        if (chances := blow.odds.exact()) is None:
            chances = blow.odds.counts(20_000, run.seed, run.threads) / 20_000
        expected.append((round(float(blow.effective @ chances), 12), float(blow.damage @ chances)))
    return expected


def _losses(game: Game, targets: Sequence[Target]) -> dict[str, Numbers]:
    """What each number of wounds comes to, from none to all."""

    def running(each_wound: list[Any]) -> Numbers:
        wounds = [
            np.tile(np.broadcast_to(w, t.hp), t.count)
            for w, t in zip(each_wound, targets, strict=True)
        ]
        return np.concatenate([[0.0], np.cumsum(np.concatenate(wounds))]).round(9)

    losses = {
        "damage": running([target.health / target.hp for target in targets]),
        "kills": running([np.arange(target.hp) == target.hp - 1 for target in targets]),
    }
    losses["wipe_out"] = (losses["kills"] == losses["kills"][-1]) * 1.0
    rosters = [game.rosters[target.roster] for target in targets]
    if all(roster.points for roster in rosters):
        each = [(roster.points or 0) / roster.models for roster in rosters]
        losses["points_destroyed"] = running([p / t.hp for p, t in zip(each, targets, strict=True)])
    return losses


def _plain(values: Numbers) -> list[float]:
    return [int(value) if value.is_integer() else value for value in values.tolist()]


def _figures(
    name: str, values: Numbers | None, counts: Counts, exact: Numbers | None
) -> dict[str, float | None]:
    keys = (name, f"{name}_low", f"{name}_high", f"{name}_exact")
    if values is None:
        return dict.fromkeys(keys)
    possible = np.full(len(counts), True) if exact is None else exact + counts > 0
    if name == "wipe_out":
        rolled = [float(x[0]) for x in share_interval(values[None, possible], counts[possible])]
    else:
        rolled = list(mean_interval(values[possible], counts[possible]))
    return dict(zip(keys, [*rolled, None if exact is None else float(values @ exact)], strict=True))


def _assumed(game: Game, choices: Sequence[Choice], left_out: Sequence[str]) -> Iterator[str]:
    used = [attack for choice in choices for attack in choice]
    if not used:
        yield _("No weapon of the attackers reaches, so nothing happens.")
        return
    weapons = dict.fromkeys(f"{called(game, a.roster)}: {a.weapon}" for a in used)
    yield _("Weapons: {weapons}.", weapons="; ".join(weapons))
    yield _(
        "The attackers have not moved. The targets start unhurt, in the open, and do not attack. "
        "Each blow goes to the most wounded one, or else to the first that is listed."
    )
    if left_out:
        yield _("Left out: {what}.", what=", ".join(dict.fromkeys(left_out)))
