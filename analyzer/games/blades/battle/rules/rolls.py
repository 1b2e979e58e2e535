"""Quality dice and opposed rolls. Battles and single rules both roll with these."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import (
    Model,
    Referee,
    Score,
    d6,
    has,
    is_bound,
    is_helpless,
    stat,
)
from analyzer.games.blades.data.vocabulary import Result, Stat


@inlined
def lowest_success(needed: int) -> int:
    """A 1 always fails, and a 6 always succeeds."""
    return min(max(needed, 2), 6)


@routine
def quality_roll(referee: Referee, needed: int, dice: int) -> int:
    successes = referee.faces = 0
    for _ in range(dice):
        successes += d6(referee) >= lowest_success(needed)
    return successes


@inlined
def is_turnover(referee: Referee, dice: int, successes: int) -> bool:
    return dice - successes >= referee.turnover


@inlined
def plain_score(score: Score, combat: int, effort: int) -> int:
    score.combat, score.effort = combat, effort
    score.outnumbered = score.size = score.helpless = score.range = score.cover = 0
    return combat + effort


@inlined
def melee_score(
    referee: Referee, score: Score, me: Model, foe: Model, foes: int, faces_power_blow: bool
) -> int:
    """What it adds to its die, with so many enemies in contact."""
    plain = plain_score(score, stat(me, Stat.MELEE), referee.power_blow * faces_power_blow)
    score.outnumbered = referee.outnumbered * max(foes - 1, 0)
    score.size = referee.bigger * (stat(me, Stat.SIZE) > stat(foe, Stat.SIZE))
    score.helpless = referee.helpless * is_helpless(foe)
    return plain + score.outnumbered + score.size + score.helpless


@inlined
def shot_score(
    referee: Referee, score: Score, combat: int, target: Model, band: int, covered: bool
) -> int:
    """`band` is 0 within the range, 1 within twice that, and 2 within three times."""
    plain_score(score, combat, 0)
    score.range, score.cover = referee.ranges[band], referee.cover * covered
    score.size = stat(target, Stat.EXPOSURE)
    score.helpless = referee.shot_at_fallen * target.fallen
    if is_bound(target):
        score.helpless = referee.shot_at_transfixed
    return combat + score.range + score.cover + score.size + score.helpless


@inlined
def total_of(referee: Referee, die: int, bonus: int) -> int:
    return max(die + bonus, referee.least_total)


@inlined
def _throw(referee: Referee, score: Score, bonus: int) -> None:
    score.die = d6(referee)
    score.total = total_of(referee, score.die, bonus)


@routine
def outcome(referee: Referee, die: int, total: int, against: int, armour: int, savage: bool) -> int:
    """What the side that scored `against` suffers, if it is on its feet and not Tough."""
    if total <= against + max(armour, 0):
        return Result.NONE.value
    if total >= against * (referee.kills_at if savage else referee.gruesome_at):
        return Result.GRUESOME.value
    if total >= against * referee.kills_at:
        return Result.KILLED.value
    return Result.RECOILS.value if die % 2 else Result.FALLS.value


@routine
def _suffered(referee: Referee, winner: Score, loser: Score, victim: Model, savage: bool) -> int:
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
    _throw(referee, attack, melee_score(referee, attack, me, foe, me.foes, False))
    _throw(referee, defence, melee_score(referee, defence, foe, me, foe.foes, power_blow))
    if attack.total >= defence.total:
        return _suffered(referee, attack, defence, foe, has(me, Stat.SAVAGE))
    if is_helpless(foe) and defence.die < referee.helpless_harms_on:
        return Result.NONE.value
    return -_suffered(referee, defence, attack, me, has(foe, Stat.SAVAGE))


@routine
def shot_roll(
    referee: Referee, combat: int, target: Model, band: int, covered: bool, aimed: bool
) -> int:
    attack, defence = referee.attack, referee.defence
    _throw(referee, attack, shot_score(referee, attack, combat, target, band, covered))
    bonus = plain_score(defence, stat(target, Stat.COMBAT), referee.aimed_shot * aimed)
    _throw(referee, defence, bonus)
    return _suffered(referee, attack, defence, target, False)


@routine
def trap_roll(referee: Referee, strength: int, victim: Model) -> int:
    attack, defence = referee.attack, referee.defence
    _throw(referee, attack, plain_score(attack, strength, 0))
    _throw(referee, defence, plain_score(defence, stat(victim, Stat.MELEE), 0))
    return _suffered(referee, attack, defence, victim, False)
