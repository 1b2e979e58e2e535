"""Quality dice and opposed rolls. Battles and single rules both roll with these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import (
    Model,
    Referee,
    Score,
    d6,
    has,
    is_helpless,
    is_transfixed,
    stat,
)
from analyzer.games.blades.data.vocabulary import Result, Stat


@inlined
def lowest_success(needed: int) -> int:
    """A 1 always fails, and a 6 always succeeds."""
    return min(max(needed, 2), 6)


@routine
def quality_roll(referee: Referee, needed: int, dice: int) -> int:
    """How many of the dice show `needed` or more."""
    referee.faces = 0
    successes = 0
    for _ in range(dice):
        successes += d6(referee) >= lowest_success(needed)  # no branch: a die cannot be predicted
    return successes


@inlined
def is_turnover(referee: Referee, dice: int, successes: int) -> bool:
    return dice - successes >= referee.turnover


@inlined
def plain_score(score: Score, combat: int, effort: int) -> int:
    """Fill in a score with no other modifiers. Returns what is added to the die."""
    score.combat = combat
    score.effort = effort
    score.outnumbered = score.size = score.helpless = score.range = score.cover = 0
    return combat + effort


@inlined
def melee_score(
    referee: Referee, score: Score, me: Model, foe: Model, contacts: int, faces_power_blow: bool
) -> int:
    """Fill in its score with so many enemies in contact. Returns what is added to the die."""
    effort = referee.power_blow if faces_power_blow else 0
    plain = plain_score(score, stat(me, Stat.MELEE), effort)
    score.outnumbered = referee.outnumbered * max(contacts - 1, 0)
    score.size = referee.bigger if stat(me, Stat.SIZE) > stat(foe, Stat.SIZE) else 0
    score.helpless = referee.helpless if is_helpless(foe) else 0
    return plain + score.outnumbered + score.size + score.helpless


@inlined
def shot_score(
    referee: Referee, score: Score, combat: int, target: Model, band: int, covered: bool
) -> int:
    """Fill in a shooter's score. Returns what is added to the die.

    `band` is 0 within the range, 1 within twice that, and 2 within three times.
    """
    plain_score(score, combat, 0)
    score.range = referee.ranges[band]
    score.cover = referee.cover if covered else 0
    score.size = stat(target, Stat.EXPOSURE)
    if is_transfixed(target):
        score.helpless = referee.shot_at_transfixed
    elif target.fallen:
        score.helpless = referee.shot_at_fallen
    return combat + score.range + score.cover + score.size + score.helpless


@inlined
def total_of(referee: Referee, die: int, bonus: int) -> int:
    return max(die + bonus, referee.least_total)


@inlined
def _roll_score(referee: Referee, score: Score, bonus: int) -> None:
    score.die = d6(referee)
    score.total = total_of(referee, score.die, bonus)


@routine
def outcome(referee: Referee, die: int, total: int, against: int, armour: int, savage: bool) -> int:
    """The `Result` for the side that scored `against`, if it is on its feet and not Tough."""
    if total <= against + max(armour, 0):
        return Result.NONE.value
    if total >= against * (referee.kills_at if savage else referee.gruesome_at):
        return Result.GRUESOME.value
    if total >= against * referee.kills_at:
        return Result.KILLED.value
    return Result.RECOILS.value if die % 2 else Result.FALLS.value


@routine
def _result_for(referee: Referee, winner: Score, loser: Score, victim: Model, savage: bool) -> int:
    """The `Result` for this victim. Any loss kills the helpless, and a kill wounds the Tough."""
    armour = stat(victim, Stat.ARMOUR)
    result = outcome(referee, winner.die, winner.total, loser.total, armour, savage)
    if result != Result.NONE and is_helpless(victim):
        result = max(result, Result.KILLED.value)
    if result == Result.KILLED and has(victim, Stat.TOUGH):
        if stat(victim, Stat.QUALITY) + 1 < referee.dies_at:
            return Result.WOUNDED.value
    return result


@routine
def melee_roll(referee: Referee, me: Model, foe: Model, power_blow: bool) -> int:
    """The `Result` for the foe, or the negative of that for the attacker."""
    attack, defence = referee.attack, referee.defence
    _roll_score(referee, attack, melee_score(referee, attack, me, foe, me.contacts, False))
    _roll_score(referee, defence, melee_score(referee, defence, foe, me, foe.contacts, power_blow))
    if attack.total >= defence.total:
        return _result_for(referee, attack, defence, foe, has(me, Stat.SAVAGE))
    if is_helpless(foe) and defence.die < referee.helpless_harms_on:
        return Result.NONE.value
    return -_result_for(referee, defence, attack, me, has(foe, Stat.SAVAGE))


@routine
def shot_roll(
    referee: Referee, combat: int, target: Model, band: int, covered: bool, aimed: bool
) -> int:
    """The `Result` for the target of a shot, a spell or fire breath."""
    attack, defence = referee.attack, referee.defence
    _roll_score(referee, attack, shot_score(referee, attack, combat, target, band, covered))
    effort = referee.aimed_shot if aimed else 0
    _roll_score(referee, defence, plain_score(defence, stat(target, Stat.COMBAT), effort))
    return _result_for(referee, attack, defence, target, False)


@routine
def trap_roll(referee: Referee, strength: int, victim: Model) -> int:
    """The `Result` for the victim of a sprung trap, which fights with its strength as Combat."""
    attack, defence = referee.attack, referee.defence
    _roll_score(referee, attack, plain_score(attack, strength, 0))
    _roll_score(referee, defence, plain_score(defence, stat(victim, Stat.MELEE), 0))
    return _result_for(referee, attack, defence, victim, False)
