"""From the exact odds of the rules to the tables of a battle's `Chances`."""

import itertools
from collections.abc import Mapping, Sequence

from analyzer.games.chain_reaction.battle.planning import REP_COLUMNS, WIDEST_LEAD
from analyzer.games.chain_reaction.data.schema import MOST_IMPACT, ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import (
    NO_EFFECT,
    Ending,
    FireSituation,
    Harm,
    Landing,
    spelt,
)
from analyzer.games.chain_reaction.odds import exact, exact_melee

_STUN_WORTH = 0.5  # as a share of a casualty: the victim is an easy target for an activation
_FIRING = {"fire": 1.0, "snap": 0.7}  # the worth of each reaction, as a share of a steady shot
_FLEEING = {"run": 1.0, "duck": 0.1}  # the cost of each reaction, as a share of a casualty
_UNEQUAL_ROLLS = 30  # the ways to roll two dice that are not doubles

_REPS = range(REP_COLUMNS)
_FLAGS_AND_REPS = list(itertools.product((False, True), _REPS))


def chance_fields(rules: ChainReactionRuleset) -> dict[str, list[float]]:
    """Every table of `Chances`, by its name there."""
    return _reaction_chances(rules) | _harm_chances(rules) | _attack_chances(rules)


def _reaction_chances(rules: ChainReactionRuleset) -> dict[str, list[float]]:
    base = rules.base
    fires_back, flees = [], []
    for situation in FireSituation:
        results = getattr(base.received_fire, spelt(situation))
        fires_back += _mean_by_rep(results, _FIRING)
        flees += _mean_by_rep(results, _FLEEING)
    return {
        "fires_on_sight": _mean_by_rep(base.in_sight.in_open, _FIRING),
        "fires_when_charged": _mean_by_rep(base.being_charged, _FIRING),
        "flees_when_charged": _mean_by_rep(base.being_charged, _FLEEING),
        "charges": _mean_by_rep(base.charging, {"charge": 1.0}),
        "fires_back": fires_back,
        "flees": flees,
        "acts_first": [_chance_to_act_first(rep) for rep in _REPS],
    }


def _mean_by_rep(results: Sequence[str], worths: Mapping[str, float]) -> list[float]:
    """For each Rep, the mean worth of a test that has these results for 0, 1 and 2 passes."""
    weights = [worths.get(result, 0.0) for result in results]
    return [float(exact.passes(2, rep) @ weights) for rep in _REPS]


def _chance_to_act_first(rep: int) -> float:
    """The chance that a side's die both beats the enemy's and activates a figure of this Rep."""
    ways = sum(face - 1 for face in range(1, min(rep, 6) + 1))
    return ways / _UNEQUAL_ROLLS


def _harm_chances(rules: ChainReactionRuleset) -> dict[str, list[float]]:
    casualty = []
    for impact in range(NO_EFFECT, MOST_IMPACT + 1):
        casualty += [exact.casualty(exact.damage(rules, impact, rep)) for rep in _REPS]
    flash_harm = []
    for dazzled, rep in _FLAGS_AND_REPS:
        harms = exact.flash(rules, rep, dazzled)
        flash_harm.append(exact.casualty(harms) + _STUN_WORTH * harms[Harm.STUNNED])
    returns = []
    for equipment, medic in _FLAGS_AND_REPS:
        returns += [exact.wounded(rules, rep, equipment, medic)[Harm.UNAFFECTED] for rep in _REPS]
    return {"casualty": casualty, "flash_harm": flash_harm, "returns": returns}


def _attack_chances(rules: ChainReactionRuleset) -> dict[str, list[float]]:
    throws = [
        exact.throw(rules, rep, rolled).reshape(len(Landing), -1) for rolled, rep in _FLAGS_AND_REPS
    ]
    table = rules.tables.melee
    melees = [
        exact_melee.activation(table, *exact_melee.pools_at_lead(table, lead))
        for lead in range(-WIDEST_LEAD, WIDEST_LEAD + 1)
    ]
    return {
        "on_target": [throw[Landing.ON_TARGET, 0] for throw in throws],
        "in_hand": [throw[Landing.IN_HAND, 0] for throw in throws],
        "lands_blow": [melee[Ending.DECISIVE] + melee[Ending.KILLING] for melee in melees],
        "takes_last_die": [melee[Ending.WINS_LAST_DIE] for melee in melees],
    }
