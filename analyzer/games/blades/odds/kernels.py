"""Each rule rolled many times over, with the routines that battles use.

Every kernel takes the same arguments. `bench` has the rule tables, the dice and the models. `case`
is a flat array of the rule's whole-number parameters. `trials` is how many times to roll. `tally`
is a flat array with a count for each outcome, which the kernel adds to.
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
    """What a rule needs to be rolled without a table."""

    rule_tables: RuleTables
    models: Annotated[Many[Model], 3]  # the rule's subject, its enemy, and a scratch copy


@inlined
def _fresh_copy(bench: Bench) -> Model:
    """A new copy of the rule's subject, which one trial may change."""
    bench.models[2] = bench.models[0]
    return bench.models[2]


@kernel
def two_dice(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is empty. `tally` counts the 36 pairs of dice, in the order of `exact.PAIRS`."""
    for _ in range(trials):
        first = d6(bench.rule_tables)
        second = d6(bench.rule_tables)
        tally[6 * (first - 1) + (second - 1)] += 1


@kernel
def successes(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (the face needed, dice). `tally` counts each number of successes."""
    needed, dice = case[0], case[1]
    for _ in range(trials):
        tally[quality_roll(bench.rule_tables, needed, dice)] += 1


@kernel
def combat(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (power blow, attacker's contacts, defender's contacts, defender fallen).

    `tally` counts each `Result` for the attacker from the worst, then ties, then the defender's.
    """
    attacker, defender = bench.models[0], bench.models[1]
    power_blow = case[0] > 0
    attacker.contacts, defender.contacts = case[1], case[2]
    defender.fallen = case[3] > 0
    for _ in range(trials):
        tally[
            Result.GRUESOME.value + melee_roll(bench.rule_tables, attacker, defender, power_blow)
        ] += 1


@kernel
def shot(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (range band, covered, aimed, target fallen).

    `tally` counts each `Result`, and last the targets that Stealth hides.
    """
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
def _morale_outcome(
    rules: RuleTables, me: Model, shock: int, leader_bonus: int, evil_leader: bool
) -> int:
    """Roll a morale test, and return its index in the tally of `morale`."""
    dice = rules.morale_dice
    if special_rules.ignores_shock(me, shock):
        return dice + 2
    needed = stat(me, Stat.QUALITY) - stat(me, Stat.MORALE) - leader_bonus
    failures = dice - quality_roll(rules, needed, dice)
    if special_rules.is_executed(rules, failures, evil_leader):
        return dice + 1
    return failures


@kernel
def morale(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (a `Shock`, the leader's bonus, whether an Evil leader is near).

    `tally` counts each number of failed dice, then the slain, then those that take no test.
    """
    rules, me = bench.rule_tables, bench.models[0]
    shock, leader_bonus, evil_leader = case[0], case[1], case[2] > 0
    for _ in range(trials):
        tally[_morale_outcome(rules, me, shock, leader_bonus, evil_leader)] += 1


@kernel
def phobia(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (the kind of the enemy that charges, or NOBODY).

    `tally` is that of `morale`. With no enemy, it counts the kinds that are feared instead.
    """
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
    """`case` is (the face needed, dice). `tally` counts backfires, then each strength from 0."""
    needed, dice = case[0], case[1]
    for _ in range(trials):
        strength = special_rules.trap_strength(dice, quality_roll(bench.rule_tables, needed, dice))
        tally[strength - special_rules.BACKFIRES] += 1


@kernel
def trap_cross(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (the face needed, the trap's strength).

    `tally` counts the clear crossings, and then each `Result` of a sprung trap.
    """
    rules = bench.rule_tables
    needed, strength = case[0], case[1]
    for _ in range(trials):
        if quality_roll(rules, needed, rules.crossing_dice) >= strength:
            tally[0] += 1
        else:
            tally[1 + trap_roll(rules, strength, bench.models[0])] += 1


@kernel
def evil_shot(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (a `Crowd`). `tally` counts hits on a friend, then hits on the enemy."""
    crowd = case[0]
    for _ in range(trials):
        if special_rules.hits_friend(bench.rule_tables, crowd):
            tally[0] += 1
        else:
            tally[1] += 1


@kernel
def potion(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (the potion's `Stat`, in the mouth, dice, a shooter's Combat or NOBODY).

    `tally` counts each `Fate`, after any shot at the holder and then its activation.
    """
    rules = bench.rule_tables
    potion_stat, in_mouth, dice, enemy_combat = case[0], case[1] > 0, case[2], case[3]
    for _ in range(trials):
        me = _fresh_copy(bench)
        result = Result.NONE.value
        me.mouth = potion_stat if in_mouth else NOBODY
        if enemy_combat != NOBODY:
            roll_shot(rules, enemy_combat, 0, me, 0, False, False)
            result = hit_result(rules, me, False)
        if result >= Result.KILLED.value:
            fate = Fate.KILLED
        elif result == Result.FALLS and in_mouth:
            fate = Fate.POISONS_HOLDER if special_rules.spill(me) > 0 else Fate.SPILT
        else:
            needed = special_rules.potion_actions(potion_stat, in_mouth)
            if result == Result.FALLS:
                needed += 1  # to stand up
            enough = quality_roll(rules, stat(me, Stat.QUALITY), dice) >= needed
            fate = Fate.USED if enough else Fate.KEPT
        tally[fate.value] += 1


@kernel
def insanity(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (rolls on the table). `tally` counts each worst face, from 1."""
    for _ in range(trials):
        me = _fresh_copy(bench)
        for _ in range(case[0]):
            special_rules.pick_insanity(bench.rule_tables, me)
        tally[me.insanity - 1] += 1


@inlined
def _activate_mutant(rules: RuleTables, me: Model, dice: int) -> int:
    """Roll one activation. Returns the face rolled on the table of mutations, or 0 for none."""
    actions = quality_roll(rules, stat(me, Stat.QUALITY), dice)
    if special_rules.may_mutate(rules, me, actions) and special_rules.roll_to_mutate(rules):
        face, _ = special_rules.mutate(rules, me)
        return face
    return 0


@kernel
def mutation(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (dice). `tally` counts no mutation, and then each face on the table."""
    for _ in range(trials):
        tally[_activate_mutant(bench.rule_tables, _fresh_copy(bench), case[0])] += 1


@kernel
def career(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (dice, activations, rises, bills), and then a flattened table.

    The table has shape (STATS, rises), and gives the bill for each stat by how far it has risen.
    `tally` counts survivors in a flattened array of shape (activations + 1, qualities, bills): by
    mutations, by Quality lost, and by total bill. Its last cell counts the dead.
    """
    rules = bench.rule_tables
    dice, activations, rises, bills = case[0], case[1], case[2], case[3]
    table_start = 4
    start = bench.models[0]
    qualities = rules.dies_at - start.base_quality
    for _ in range(trials):
        me = _fresh_copy(bench)
        mutations = 0
        for _ in range(activations):
            if me.base_quality >= rules.dies_at:
                break
            if _activate_mutant(rules, me, dice) > 0:
                mutations += 1
        if me.base_quality >= rules.dies_at:
            tally[-1] += 1
            continue
        bill = 0
        for which in range(STATS):
            rise = me.stats[which] - start.stats[which]
            bill += case[table_start + which * rises + rise]
        quality_lost = me.base_quality - start.base_quality
        tally[(mutations * qualities + quality_lost) * bills + bill] += 1


@kernel
def immortal(bench: Bench, case: Array, trials: int, tally: Array) -> None:
    """`case` is (Quality, turns). `tally` counts those that return in time, then the rest."""
    rules = bench.rule_tables
    quality, turns = case[0], case[1]
    for _ in range(trials):
        returns = False
        for _ in range(turns):
            if quality_roll(rules, quality, rules.return_dice) >= rules.return_successes:
                returns = True
                break
        if returns:
            tally[0] += 1
        else:
            tally[1] += 1
