"""One trial of each rule, many times over. `case` holds its parameters, and `tally` its outcomes.

The order of each `case` is that of the matching function in `experiments`.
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
from analyzer.games.chain_reaction.data.vocabulary import Fuse, Harm
from analyzer.skirmish.records import Array


class TrialState(Record):
    rule_tables: RuleTables
    melee: Melee


@kernel
def fast_move(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    rep = int(case[0])
    for _ in range(trials):
        tally[rolls.fast_move(state.rule_tables, rep)] += 1


@kernel
def flashbang(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    rep, dazzled = int(case[0]), case[1] > 0
    for _ in range(trials):
        tally[rolls.flash(state.rule_tables, rep, dazzled)] += 1


@kernel
def throw(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    rep, rolled = int(case[0]), case[1] > 0
    for _ in range(trials):
        landing, distance = rolls.throw(state.rule_tables, rep, rolled)
        tally[landing * 7 + distance] += 1


@kernel
def wounded(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    rep, equipment, medic = int(case[0]), case[1] > 0, int(case[2])
    for _ in range(trials):
        tally[rolls.check_wounded(state.rule_tables, rep, equipment, medic)] += 1


@kernel
def damage(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    impact, rep = int(case[0]), int(case[1])
    for _ in range(trials):
        tally[rolls.damage(state.rule_tables, impact, rep)] += 1


@kernel
def shot(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Counts the worst result, the hits, whether the gun is emptied, or the casualty results."""
    rules = state.rule_tables
    measure, rep, dice = int(case[0]), int(case[1]), int(case[2])
    impact, target_rep, running = int(case[3]), int(case[4]), case[5] > 0
    needed = rolls.total_to_hit(
        rules, case[6] > 0, case[7] > 0, case[8] > 0, case[9] > 0, int(case[10])
    )
    for _ in range(trials):
        worst, hits, ones, casualties = -1, 0, 0, 0
        for _ in range(dice):
            face = d6(rules)
            ones += face == 1
            if rep + face >= needed and not running:
                harm = rolls.damage(rules, impact, target_rep)
                worst, hits = max(worst, harm), hits + 1
                casualties += harm >= Harm.OUT
        empty = int(ones >= rules.to_hit.empty_on_ones)
        tally[(worst + 1, hits, empty, casualties)[measure]] += 1


@kernel
def backblast(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    rules, wall, behind = state.rule_tables, case[0], case[1]
    impact, rep = int(case[2]), int(case[3])
    caught = rolls.backblast_hits_firer(rules, wall), rolls.backblast_hits(rules, behind, wall)
    for _ in range(trials):
        for n in range(len(tally) // 2):
            if caught[n]:
                tally[2 * n] += 1
                tally[2 * n + 1] += rolls.damage(rules, impact, rep) >= Harm.OUT


@kernel
def melee(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """An activation as a battle fights it. `crowds.melee` counts the same, far more quickly."""
    pair = state.melee
    pair.count = 2
    a, b = pair.fighters[0], pair.fighters[1]
    b.impact_dealt = b.impact_taken = -1
    for _ in range(trials):
        a.dice, b.dice = int(case[0]), int(case[1])
        fight_activation(state.rule_tables, pair)
        tally[b.ending + 4 * b.won] += 1


@routine
def _set_up_melee(state: TrialState, case: Array) -> None:
    """Rep, Impact, mounted and prone for a, then for b; then how many b there are."""
    group = state.melee
    group.count = 1 + int(case[8])
    for n in range(group.count):
        fighter = group.fighters[n]
        at = 0 if n == 0 else 4
        fighter.rep = int(case[at])
        fighter.impact_dealt = int(case[5])
        fighter.impact_taken = int(case[1])
        outnumbered = n == 0 and group.count > 2
        mounted = case[at + 2] > 0
        prone = case[at + 3] > 0
        impact = int(case[at + 1])
        fighter.score = melee_score(
            state.rule_tables, fighter.rep, impact, mounted, outnumbered, prone
        )
    deal_dice(state.rule_tables, group)


@kernel
def melee_dice(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    _set_up_melee(state, case)
    fighters = state.melee.fighters
    tally[len(tally) // 2 + fighters[0].dice - fighters[1].dice] += trials


@kernel
def melee_blow(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    """Whether b falls, as a battle fights it. `crowds.MeleeBlow` counts the same, more quickly."""
    for _ in range(trials):
        _set_up_melee(state, case)
        fight_activation(state.rule_tables, state.melee)
        tally[int(state.melee.fighters[1].dice == 0)] += 1


@kernel
def melee_fight(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        _set_up_melee(state, case)
        tally[_fight_to_the_end(state.rule_tables, state.melee)] += 1


@routine
def _fight_to_the_end(rules: RuleTables, group: Melee) -> int:
    """0: a wins, 1: b wins, 2: both are down, 3: a retreats, 4: the last b retreats."""
    lone = group.fighters[0]
    activations = 1
    while True:
        for _ in range(activations):
            fight_activation(rules, group)
            if lone.dice == 0:
                return 1 if _opponents(group) else 2
            if not _opponents(group):
                return 0
        die_a, die_b = d6(rules), d6(rules)
        activations = int(die_a <= lone.rep) + int(die_b <= group.fighters[1].rep)
        if die_a == die_b:
            activations = 0
            if retreats(group, 0):
                return 3
            for n in range(1, group.count):
                if retreats(group, n):
                    group.fighters[n].dice = 0
            if not _opponents(group):
                return 4


@inlined
def _opponents(group: Melee) -> int:
    left = 0
    for n in range(1, group.count):
        left += group.fighters[n].dice > 0
    return left


@kernel
def delayed_blast(state: TrialState, case: Array, trials: int, tally: Array) -> None:
    for _ in range(trials):
        tally[_burn_fuse(state.rule_tables, case)] += 1


@routine
def _burn_fuse(rules: RuleTables, case: Array) -> int:
    """Who is inside as it goes off: 1 the setter, 2 the enemy, 3 both. 4: it never does."""
    fuse, turns, reach = int(case[0]), int(case[1]), case[2]
    rep, enemy_rep, setter, enemy = int(case[3]), int(case[4]), case[5], case[6]
    heading, fast, sight, first = case[7], case[8] > 0, case[9] > 0, case[10] > 0
    for turn in range(turns + 1):
        die, enemy_die = d6(rules), d6(rules)
        while die == enemy_die or (turn == 0 and (die > rep or (die > enemy_die) != first)):
            die, enemy_die = d6(rules), d6(rules)
        for segment in range(2):
            if turn == 0 and segment == 0 and not first:  # the enemy acted before it was set
                continue
            own = (segment == 0) == (die > enemy_die)
            timed_out = fuse == Fuse.TIMER and own and turn == turns
            if timed_out or (fuse == Fuse.ACTIVATION and not own):
                return int(setter <= reach) + 2 * int(abs(enemy) <= reach)
            before = enemy
            if own and die <= rep and (turn > 0 or fuse != Fuse.ACTIVATION):
                setter += rolls.fast_move(rules, rep) if fast else rules.move
            if not own and enemy_die <= enemy_rep:
                enemy += heading * (rolls.fast_move(rules, enemy_rep) if fast else rules.move)
            crossed = min(before, enemy) <= reach and max(before, enemy) >= -reach
            ready = sight or (own and die <= rep)
            if fuse == Fuse.REMOTE and ready and crossed and setter > reach:
                return 2
    return 4
