"""Each rule many times over, with the routines that battles use.

`case` holds the parameters, and `tally` counts the outcomes, both in the order of `experiments`.
"""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined, kernel, routine
from analyzer.games.blades.battle.rules import special_rules
from analyzer.games.blades.battle.rules.model import Model, stat
from analyzer.games.blades.battle.rules.rolls import (
    hit_result,
    melee_roll,
    quality_roll,
    roll_shot,
    trap_roll,
)
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, d6
from analyzer.games.blades.data.vocabulary import STATS, Fate, Result, Shock, Stat
from analyzer.skirmish.records import NOBODY, Array


class Bench(Record):
    rule_tables: RuleTables
    models: Annotated[Many[Model], 3]  # the one that it is about, another, and a scratch copy


@inlined
def _fresh_copy(bench: Bench) -> Model:
    bench.models[2] = bench.models[0]
    return bench.models[2]


@kernel
def two_dice(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        tally[6 * d6(bench.rule_tables) + d6(bench.rule_tables) - 7] += 1


@kernel
def successes(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    needed, dice = case[0], case[1]
    for _ in range(trials):
        tally[quality_roll(bench.rule_tables, needed, dice)] += 1


@kernel
def combat(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts each `Result` for the attacker, from the worst; then a tie, and the defender's."""
    a, b = bench.models[0], bench.models[1]
    power_blow = case[0] > 0
    a.contacts, b.contacts = case[1], case[2]
    b.fallen = case[3] > 0
    for _ in range(trials):
        tally[Result.GRUESOME.value + melee_roll(bench.rule_tables, a, b, power_blow)] += 1


@kernel
def shot(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts each `Result`, and last the targets that Stealth hides."""
    me, target = bench.models[0], bench.models[1]
    band, covered, aimed = case[0], case[1] > 0, case[2] > 0
    target.fallen = case[3] > 0
    for _ in range(trials):
        if special_rules.is_unseen(me, target, covered):
            tally[-1] += 1
        else:
            roll_shot(bench.rule_tables, stat(me, Stat.COMBAT), 0, target, band, covered, aimed)
            result = hit_result(bench.rule_tables, target, False)
            tally[result] += 1


@routine
def _morale_outcome(rules: RuleTables, me: Model, shock: int, led: int, evil_leader: bool) -> int:
    """The failures; then one for being slain, and one for taking no test."""
    dice = rules.morale_dice
    if special_rules.ignores_shock(me, shock):
        return dice + 2
    needed = stat(me, Stat.QUALITY) - stat(me, Stat.MORALE) - led
    failures = dice - quality_roll(rules, needed, dice)
    if special_rules.is_executed(rules, failures, evil_leader):
        return dice + 1
    return failures


@kernel
def morale(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        tally[
            _morale_outcome(bench.rule_tables, bench.models[0], case[0], case[1], case[2] > 0)
        ] += 1


@kernel
def phobia(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """With no enemy, it counts the kinds that are feared."""
    me, foe = bench.models[0], bench.models[1]
    foe.kind = case[0]
    for _ in range(trials):
        special_rules.pick_phobia(bench.rule_tables, me)
        if foe.kind == NOBODY:
            tally[me.feared_kind] += 1
        elif special_rules.causes_terror(foe, me):
            tally[_morale_outcome(bench.rule_tables, me, Shock.TERROR.value, 0, False)] += 1
        else:
            tally[-1] += 1


@kernel
def trap_set(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    needed, dice = case[0], case[1]
    for _ in range(trials):
        strength = special_rules.trap_strength(dice, quality_roll(bench.rule_tables, needed, dice))
        tally[strength - special_rules.BACKFIRES] += 1


@kernel
def trap_cross(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts the clear crossings, and then each `Result` of a sprung trap."""
    rules = bench.rule_tables
    needed, strength = case[0], case[1]
    for _ in range(trials):
        if quality_roll(rules, needed, rules.crossing_dice) >= strength:
            tally[0] += 1
        else:
            tally[1 + trap_roll(rules, strength, bench.models[0])] += 1


@kernel
def evil_shot(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        tally[int(not special_rules.hits_friend(bench.rule_tables, case[0]))] += 1


@kernel
def potion(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts each `Fate`, after any shot at the holder and then its activation."""
    rules = bench.rule_tables
    which, held, dice, enemy = case[0], case[1] > 0, case[2], case[3]
    for _ in range(trials):
        me = _fresh_copy(bench)
        result = Result.NONE.value
        me.mouth = which if held else NOBODY
        if enemy != NOBODY:
            roll_shot(rules, enemy, 0, me, 0, False, False)
            result = hit_result(rules, me, False)
        if result >= Result.KILLED.value:
            fate = Fate.KILLED
        elif result == Result.FALLS and held:
            fate = Fate.POISONS_HOLDER if special_rules.spill(me) > 0 else Fate.SPILT
        else:
            needed = special_rules.potion_actions(which, held) + (result == Result.FALLS)
            enough = quality_roll(rules, stat(me, Stat.QUALITY), dice) >= needed
            fate = Fate.USED if enough else Fate.KEPT
        tally[fate.value] += 1


@kernel
def insanity(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        me = _fresh_copy(bench)
        for _ in range(case[0]):
            special_rules.pick_insanity(bench.rule_tables, me)
        tally[me.insanity - 1] += 1


@inlined
def _activate_mutant(rules: RuleTables, me: Model, dice: int) -> int:
    """The face rolled on the table of mutations, or 0."""
    actions = quality_roll(rules, stat(me, Stat.QUALITY), dice)
    if special_rules.may_mutate(rules, me, actions) and special_rules.roll_to_mutate(rules):
        return special_rules.mutate(rules, me)[0]
    return 0


@kernel
def mutation(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        tally[_activate_mutant(bench.rule_tables, _fresh_copy(bench), case[0])] += 1


@kernel
def career(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts the living by their mutations, their lost Quality and their bill; then the dead.

    After the first four numbers, `case` has what each stat adds to the bill at each step up.
    """
    rules = bench.rule_tables
    dice, activations, steps, bills = case[0], case[1], case[2], case[3]
    start = bench.models[0]
    qualities = rules.dies_at - start.base_quality
    for _ in range(trials):
        me = _fresh_copy(bench)
        mutations = 0
        for _ in range(activations):
            if me.base_quality < rules.dies_at:
                mutations += _activate_mutant(rules, me, dice) > 0
        if me.base_quality >= rules.dies_at:
            tally[-1] += 1
            continue
        bill = 0
        for which in range(STATS):
            bill += case[4 + which * steps + me.stats[which] - start.stats[which]]
        tally[(mutations * qualities + me.base_quality - start.base_quality) * bills + bill] += 1


@kernel
def immortal(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """Counts those that return within so many turns, and then those that do not."""
    rules = bench.rule_tables
    quality, turns = case[0], case[1]
    for _ in range(trials):
        returns = False
        for _ in range(turns):
            if quality_roll(rules, quality, rules.return_dice) >= rules.return_successes:
                returns = True
                break
        tally[int(not returns)] += 1
