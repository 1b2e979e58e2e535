"""Quality dice and opposed rolls. Battles and single rules both roll with these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.model import (
    Model,
    has,
    is_helpless,
    is_transfixed,
    slays,
    stat,
)
from analyzer.games.blades.battle.rules.rule_tables import RuleTables, Score, d6
from analyzer.games.blades.data.vocabulary import Result, Stat


@inlined
def lowest_success(needed: int) -> int:
    """The lowest face on which a Quality die succeeds. A 1 always fails, and a 6 never does."""
    return min(max(needed, 2), 6)


@routine
def quality_roll(rules: RuleTables, needed: int, dice: int) -> int:
    """Roll the dice, and return how many show `needed` or more."""
    rules.faces = 0
    successes = 0
    for _ in range(dice):
        # No `if`, since the processor cannot predict a die. Measured together with the `|` in
        # `is_helpless`, this makes a battle quicker.
        successes += d6(rules) >= lowest_success(needed)
    return successes


@inlined
def is_turnover(rules: RuleTables, dice: int, successes: int) -> bool:
    """Whether a roll to activate has failed on enough dice to end the side's turn."""
    return dice - successes >= rules.turnover


@inlined
def plain_score(score: Score, combat: int, effort: int) -> int:
    """Fill in a score with no other modifiers. Returns what is added to the die."""
    score.combat = combat
    score.effort = effort
    score.outnumbered = score.size = score.helpless = 0
    score.range = score.cover = score.special_rules = 0
    return combat + effort


@inlined
def melee_score(
    rules: RuleTables, score: Score, me: Model, foe: Model, contacts: int, faces_power_blow: bool
) -> int:
    """Fill in the model's score against the foe, and return what is added to its die.

    `contacts` is the number of enemies that touch the model.
    """
    effort = rules.power_blow if faces_power_blow else 0
    plain = plain_score(score, stat(me, Stat.MELEE), effort)
    score.outnumbered = rules.outnumbered * max(contacts - 1, 0)
    if stat(me, Stat.SIZE) > stat(foe, Stat.SIZE):
        score.size = rules.bigger
    if is_helpless(foe):
        score.helpless = rules.helpless
    if not has(foe, Stat.MOUNTED) and stat(me, Stat.SIZE) >= stat(foe, Stat.SIZE):
        score.special_rules = stat(me, Stat.MOUNTED)
    if me.has_charged:
        score.special_rules += stat(me, Stat.DASH)
    return plain + score.outnumbered + score.size + score.helpless + score.special_rules


@inlined
def aim_of(rules: RuleTables, me: Model, band: int) -> int:
    """What the model's special rules add to a shot with its weapon, in this range band."""
    aim = stat(me, Stat.AIM)
    if has(me, Stat.STEADY_AIM):  # gives back half of the penalty for range
        aim += max(-rules.ranges[band] // 2, 0)
    return aim


@inlined
def shot_score(
    rules: RuleTables, score: Score, combat: int, aim: int, target: Model, band: int, covered: bool
) -> int:
    """Fill in a shooter's score. Returns what is added to the die.

    `band` is 0 within the range, 1 within twice that, and 2 within three times.
    """
    plain_score(score, combat, 0)
    score.special_rules = aim
    score.range = rules.ranges[band]
    if covered:
        score.cover = rules.cover
    score.size = stat(target, Stat.EXPOSURE)
    if is_transfixed(target):
        score.helpless = rules.shot_at_transfixed
    elif target.fallen:
        score.helpless = rules.shot_at_fallen
    return combat + aim + score.range + score.cover + score.size + score.helpless


@inlined
def total_of(rules: RuleTables, die: int, bonus: int) -> int:
    return max(die + bonus, rules.least_total)


@inlined
def _roll_score(rules: RuleTables, score: Score, bonus: int) -> None:
    score.bonus = bonus
    roll_again(rules, score)


@inlined
def roll_again(rules: RuleTables, score: Score) -> None:
    """Roll a new die for the score, keeping its bonus."""
    score.die = d6(rules)
    score.total = total_of(rules, score.die, score.bonus)


@routine
def outcome(
    rules: RuleTables, die: int, total: int, against: int, armour: int, savage: bool
) -> int:
    """The `Result` for a defender that is on its feet and is not Tough.

    The attacker rolled `die` and scored `total`. The defender scored `against`, and has `armour`.
    """
    if total <= against + max(armour, 0):
        return Result.NONE.value
    gruesome_at = rules.kills_at if savage else rules.gruesome_at
    if total >= against * gruesome_at:
        return Result.GRUESOME.value
    if total >= against * rules.kills_at:
        return Result.KILLED.value
    if die % 2 == 1:
        return Result.RECOILS.value
    return Result.FALLS.value


@routine
def _result_for(
    rules: RuleTables, winner: Score, loser: Score, victim: Model, savage: bool, deadly: bool
) -> int:
    """The `Result` for this victim. A kill only wounds the Tough.

    Any loss kills the helpless and the frail, and so does any loss to an attack that is `deadly`.
    """
    armour = stat(victim, Stat.ARMOUR)
    result = outcome(rules, winner.die, winner.total, loser.total, armour, savage)
    if result != Result.NONE and (deadly or is_helpless(victim) or has(victim, Stat.FRAIL)):
        result = max(result, Result.KILLED.value)
    if result == Result.KILLED and has(victim, Stat.TOUGH):
        if stat(victim, Stat.QUALITY) + 1 < rules.dies_at:
            return Result.WOUNDED.value
    return result


@routine
def melee_roll(rules: RuleTables, me: Model, foe: Model, power_blow: bool) -> int:
    """Roll both dice of a blow, and return the `melee_result`."""
    attack, defence = rules.attack, rules.defence
    _roll_score(rules, attack, melee_score(rules, attack, me, foe, me.contacts, False))
    _roll_score(rules, defence, melee_score(rules, defence, foe, me, foe.contacts, power_blow))
    return melee_result(rules, me, foe)


@routine
def melee_result(rules: RuleTables, me: Model, foe: Model) -> int:
    """The last melee roll's `Result` for the foe, or minus the `Result` for `me` if it lost."""
    attack, defence = rules.attack, rules.defence
    if attack.total >= defence.total:
        return _result_for(rules, attack, defence, foe, has(me, Stat.SAVAGE), slays(me, foe))
    if is_helpless(foe) and defence.die < rules.helpless_harms_on:
        return Result.NONE.value
    return -_result_for(rules, defence, attack, me, has(foe, Stat.SAVAGE), slays(foe, me))


@routine
def roll_shot(
    rules: RuleTables, combat: int, aim: int, target: Model, band: int, covered: bool, aimed: bool
) -> None:
    """Roll both dice of a shot, a spell or fire breath. `hit_result` then gives the result."""
    attack, defence = rules.attack, rules.defence
    _roll_score(rules, attack, shot_score(rules, attack, combat, aim, target, band, covered))
    effort = rules.aimed_shot if aimed else 0
    _roll_score(rules, defence, plain_score(defence, stat(target, Stat.COMBAT), effort))


@inlined
def hit_result(rules: RuleTables, target: Model, deadly: bool) -> int:
    """The `Result` for the target of the last shot or trap, whose attacker cannot be hurt."""
    return _result_for(rules, rules.attack, rules.defence, target, False, deadly)


@routine
def trap_roll(rules: RuleTables, strength: int, victim: Model) -> int:
    """The `Result` for the victim of a sprung trap, which fights with its strength as Combat."""
    attack, defence = rules.attack, rules.defence
    _roll_score(rules, attack, plain_score(attack, strength, 0))
    _roll_score(rules, defence, plain_score(defence, stat(victim, Stat.MELEE), 0))
    return hit_result(rules, victim, False)
