"""A kernel for each rule, which rolls it many times with the battle's own routines.

Every kernel takes the same four arguments:

state: a `TrialState`, with the rule tables filled in and the dice seeded.
case: (parameters,) floats, in the order that the kernel's docstring gives. A flag is 0 or 1.
trials: how many times to roll the rule.
tally: (outcomes,) the counts to add to, as the kernel's docstring describes.
"""

from analyzer.compiled import Record, inlined, kernel, routine
from analyzer.games.chain_reaction.battle.rules import rolls
from analyzer.games.chain_reaction.battle.rules.melee_rounds import (
    Melee,
    deal_dice,
    fight_activation,
    melee_score,
    retreats,
)
from analyzer.games.chain_reaction.battle.rules.rule_tables import RuleTables, d6
from analyzer.games.chain_reaction.data.vocabulary import (
    NO_EFFECT,
    SCATTER_LENGTHS,
    Ending,
    FightOutcome,
    Fuse,
    FuseOutcome,
    Harm,
    ShotMeasure,
)
from analyzer.skirmish.records import Array

_ENDINGS = len(Ending)
_FIGHTER_PARAMETERS = 4  # of each side, in the `case` of a melee


class TrialState(Record):
    """The parts of a battle's record that a single rule needs."""

    rule_tables: RuleTables
    melee: Melee


@kernel
def fast_move(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Roll a run. `case` is the Rep, and `tally` counts by inches."""
    rep = int(case[0])
    for _ in range(trials):
        tally[rolls.fast_move(state.rule_tables, rep)] += 1


@kernel
def flashbang(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Roll a flash. `case` is the victim's Rep and whether it is dazzled; `tally` is by `Harm`."""
    rep, dazzled = int(case[0]), case[1] > 0
    for _ in range(trials):
        tally[rolls.flash(state.rule_tables, rep, dazzled)] += 1


@kernel
def throw(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Roll a throw. `case` is the Rep and whether it is rolled; `tally` is by `exact.LANDINGS`."""
    rep, rolled = int(case[0]), case[1] > 0
    for _ in range(trials):
        landing, distance = rolls.throw(state.rule_tables, rep, rolled)
        tally[landing * SCATTER_LENGTHS + distance] += 1


@kernel
def wounded(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Check a casualty, and count in `tally` by `Harm`.

    `case` is the casualty's Rep, whether there is equipment, and the medic's Rep or 0.
    """
    rep, equipment, medic = int(case[0]), case[1] > 0, int(case[2])
    for _ in range(trials):
        tally[rolls.check_wounded(state.rule_tables, rep, equipment, medic)] += 1


@kernel
def damage(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Roll one hit. `case` is the Impact and the victim's Rep, and `tally` counts by `Harm`."""
    impact, rep = int(case[0]), int(case[1])
    for _ in range(trials):
        tally[rolls.damage(state.rule_tables, impact, rep)] += 1


@kernel
def shot(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Fire a burst at one target, and count in `tally` by the `ShotMeasure`.

    `case` is that measure, the shooter's Rep, the gun's dice, its Impact, the target's Rep, whether
    the shooter is running, whether the target is in cover, prone, fast and charging, and the
    target's place in the burst.
    """
    rules = state.rule_tables
    measure, rep, dice = int(case[0]), int(case[1]), int(case[2])
    impact, target_rep, running = int(case[3]), int(case[4]), case[5] > 0
    cover, prone, fast, charging = case[6] > 0, case[7] > 0, case[8] > 0, case[9] > 0
    needed = rolls.total_to_hit(rules, cover, prone, fast, charging, int(case[10]))
    for _ in range(trials):
        result = 0  # a miss, or else 1 + the worst `Harm`
        hits = ones = casualties = 0
        for _ in range(dice):
            face = d6(rules)
            if face == 1:
                ones += 1
            if rep + face >= needed and not running:
                hits += 1
                harm = rolls.damage(rules, impact, target_rep)
                result = max(result, 1 + harm)
                if harm >= Harm.OUT:
                    casualties += 1
        if measure == ShotMeasure.RESULT:
            tally[result] += 1
        elif measure == ShotMeasure.HITS:
            tally[hits] += 1
        elif measure == ShotMeasure.AMMO:
            is_empty = ones >= rules.to_hit.empty_on_ones
            tally[int(is_empty)] += 1
        else:
            tally[casualties] += 1


@kernel
def backblast(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Roll the damage of a backblast.

    `case` is the inches to the wall behind and to a figure behind, the Impact, and the Rep of both.
    `tally` counts the firer's hits and casualties, and then the figure's if it has room for them.
    """
    rules = state.rule_tables
    wall, behind = case[0], case[1]
    impact, rep = int(case[2]), int(case[3])
    caught = rolls.backblast_hits_firer(rules, wall), rolls.backblast_hits(rules, behind, wall)
    for _ in range(trials):
        for n in range(len(tally) // 2):
            if caught[n]:
                tally[2 * n] += 1
                if rolls.damage(rules, impact, rep) >= Harm.OUT:
                    tally[2 * n + 1] += 1


@kernel
def melee(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Fight one activation as a battle does. `batches.melee` counts the same, far more quickly.

    `case` is the dice of a and of b. `tally` counts each `Ending` for a, and then for b.
    """
    pair = state.melee
    pair.count = 2
    a, b = pair.fighters[0], pair.fighters[1]
    b.impact_dealt = b.impact_taken = NO_EFFECT
    for _ in range(trials):
        a.dice, b.dice = int(case[0]), int(case[1])
        fight_activation(state.rule_tables, pair)
        if b.won:
            tally[_ENDINGS + b.ending] += 1
        else:
            tally[b.ending] += 1


@routine
def _set_up_melee(state: TrialState, case: Array) -> None:
    """Fill in `state.melee` with a lone figure, a, and its opponents, b, and deal their dice.

    `case` is a's Rep, its Impact, and whether it is mounted and prone; then the same four for b;
    and then how many b there are.
    """
    rules, group = state.rule_tables, state.melee
    a_impact, b_impact = int(case[1]), int(case[_FIGHTER_PARAMETERS + 1])
    group.count = 1 + int(case[2 * _FIGHTER_PARAMETERS])
    for n in range(group.count):
        first = 0 if n == 0 else _FIGHTER_PARAMETERS
        rep, impact = int(case[first]), int(case[first + 1])
        mounted, prone = case[first + 2] > 0, case[first + 3] > 0
        outnumbered = n == 0 and group.count > 2
        fighter = group.fighters[n]
        fighter.rep = rep
        fighter.impact_dealt = b_impact
        fighter.impact_taken = a_impact
        fighter.score = melee_score(rules, rep, impact, mounted, outnumbered, prone)
    deal_dice(rules, group)


@kernel
def melee_dice(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Deal a melee's dice, with `case` as in `_set_up_melee`.

    `tally` counts by a's lead in dice, with no lead at its middle.
    """
    _set_up_melee(state, case)
    fighters = state.melee.fighters
    tally[len(tally) // 2 + fighters[0].dice - fighters[1].dice] += trials


@kernel
def melee_blow(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Fight one activation as a battle does. `batches.MeleeBlow` counts the same more quickly.

    `case` is as in `_set_up_melee`. `tally` counts the trials in which b stands, and b falls.
    """
    for _ in range(trials):
        _set_up_melee(state, case)
        fight_activation(state.rule_tables, state.melee)
        is_felled = state.melee.fighters[1].dice == 0
        tally[int(is_felled)] += 1


@kernel
def melee_fight(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Fight a melee to its end. `case` is as in `_set_up_melee`; `tally` is by `FightOutcome`."""
    for _ in range(trials):
        _set_up_melee(state, case)
        tally[_fight_to_the_end(state.rule_tables, state.melee)] += 1


@routine
def _fight_to_the_end(rules: RuleTables, group: Melee) -> int:
    """Fight turn after turn until a side is down or has retreated. Returns the `FightOutcome`."""
    lone = group.fighters[0]
    activations = 1  # the melee is fought once for each side that is activated
    while True:
        for _ in range(activations):
            fight_activation(rules, group)
            if lone.dice == 0 and _has_opponents(group):
                return FightOutcome.B_WINS.value
            if lone.dice == 0:
                return FightOutcome.BOTH_DOWN.value
            if not _has_opponents(group):
                return FightOutcome.A_WINS.value
        die_a, die_b = d6(rules), d6(rules)
        activations = 0
        if die_a != die_b:
            if die_a <= lone.rep:
                activations += 1
            if die_b <= group.fighters[1].rep:
                activations += 1
            continue
        if retreats(group, 0):
            return FightOutcome.A_RETREATS.value
        for n in range(1, group.count):
            if retreats(group, n):
                group.fighters[n].dice = 0
        if not _has_opponents(group):
            return FightOutcome.B_RETREATS.value


@inlined
def _has_opponents(group: Melee) -> bool:
    for n in range(1, group.count):
        if group.fighters[n].dice > 0:
            return True
    return False


@kernel
def delayed_blast(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Play out a delayed blast, and count in `tally` by `FuseOutcome`.

    `case` is the fields of `exact_fuse.DelayedBlast`.
    """
    for _ in range(trials):
        tally[_burn_fuse(state.rule_tables, case)] += 1


@routine
def _burn_fuse(rules: RuleTables, case: Array) -> int:
    """Play one trial of `delayed_blast`, with its `case`, and return the `FuseOutcome`."""
    fuse, turns, reach = int(case[0]), int(case[1]), case[2]
    rep, enemy_rep = int(case[3]), int(case[4])
    setter, enemy, heading = case[5], case[6], case[7]
    fast, sight, first = case[8] > 0, case[9] > 0, case[10] > 0
    for turn in range(turns + 1):
        die, enemy_die = _roll_activation(rules, turn, rep, first)
        for segment in range(2):
            if turn == 0 and segment == 0 and not first:  # the enemy acted before it was set
                continue
            is_setters = (segment == 0) == (die > enemy_die)
            timed_out = fuse == Fuse.TIMER and is_setters and turn == turns
            if timed_out or (fuse == Fuse.ACTIVATION and not is_setters):
                return _who_is_inside(setter <= reach, abs(enemy) <= reach)
            before = enemy
            setter_acts = is_setters and die <= rep
            is_busy = turn == 0 and fuse == Fuse.ACTIVATION  # such a throw leaves it no move
            if setter_acts and not is_busy:
                setter += _roll_move(rules, rep, fast)
            if not is_setters and enemy_die <= enemy_rep:
                enemy += heading * _roll_move(rules, enemy_rep, fast)
            enemy_passes = min(before, enemy) <= reach and max(before, enemy) >= -reach
            may_detonate = fuse == Fuse.REMOTE and (sight or setter_acts)
            if may_detonate and enemy_passes and setter > reach:
                return FuseOutcome.ENEMY.value
    return FuseOutcome.NOT_FIRED.value


@inlined
def _roll_activation(rules: RuleTables, turn: int, rep: int, first: bool) -> tuple[int, int]:
    """The setter's and the enemy's activation dice, rolled again on doubles.

    The charge is set in turn 0, so that roll must activate the setter and agree with `first`.
    """
    while True:
        die, enemy_die = d6(rules), d6(rules)
        fits_first_turn = die <= rep and (die > enemy_die) == first
        if die != enemy_die and (turn > 0 or fits_first_turn):
            return die, enemy_die


@inlined
def _roll_move(rules: RuleTables, rep: int, fast: bool) -> int:
    if fast:
        return rolls.fast_move(rules, rep)
    return rules.move


@inlined
def _who_is_inside(setter_inside: bool, enemy_inside: bool) -> int:
    if setter_inside and enemy_inside:
        return FuseOutcome.BOTH.value
    if setter_inside:
        return FuseOutcome.SETTER.value
    if enemy_inside:
        return FuseOutcome.ENEMY.value
    return FuseOutcome.NOBODY.value
