"""Attacks on a queue of models, rolled by the same code as in a battle."""

import numpy as np

from analyzer.compiled import inlined, kernel
from analyzer.dice.stream import branch
from analyzer.games.custom.battle.rules.procedures import add_change, cast, clear_changes, run
from analyzer.games.custom.battle.rules.referee import Referee
from analyzer.games.custom.data.vocabulary import FACTS, Outcome, Whom
from analyzer.skirmish.records import Array


@kernel
def count_wounds(
    referee: Referee,
    strikes: Array,
    facts: Array,
    holdings: Array,
    plan: Array,
    queue: Array,
    seed: int,
    trials: int,
    tally: Array,
) -> None:
    """Count in `tally` the wounds that the queue loses. Its last bin is for that many or more.

    A strike is one model's attack on one kind of target. Its row of `strikes` has the attacker's
    profile, the weapon, the target's profile, and its first and last place in `holdings`.
    `plan[n, k]` is the nth strike, if it hits kind k. A row of `queue` has a kind's HP, and the
    wounds after which all of that kind are dead.
    """
    referee.stream.state = branch(np.uint64(seed), 0)
    ready = -1
    for _ in range(trials):
        lost = kind = 0
        for n in range(len(plan)):
            if kind == len(queue):
                break
            if plan[n, kind] != ready:
                ready = plan[n, kind]
                _prepare(referee, strikes[ready], facts[ready], holdings)
            run(referee, referee.procedures[referee.attack])
            for r in range(referee.result_count):
                step, damage = referee.steps[referee.results[r].step], referee.results[r].amount
                if step.outcome != Outcome.WOUND or step.whom != Whom.OTHER:
                    continue
                while damage > 0 and kind < len(queue):
                    wounds = min(damage, (queue[kind, 1] - lost - 1) % queue[kind, 0] + 1)
                    damage = damage - wounds if referee.spills else 0
                    lost += wounds
                    kind += lost == queue[kind, 1]
        tally[min(lost, len(tally) - 1)] += 1


@inlined
def _prepare(referee: Referee, strike: Array, facts: Array, holdings: Array) -> None:
    cast(referee, strike[0], strike[1], strike[2])
    for n in range(FACTS):
        referee.values[n] = facts[n]
    clear_changes(referee)
    for n in range(strike[3], strike[4]):
        add_change(referee, holdings[n], 0, referee.procedures[referee.attack].scope)
