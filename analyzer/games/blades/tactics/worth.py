"""What a blow or a shot is worth, in points."""

from analyzer.compiled import inlined, routine
from analyzer.games.blades.battle.rules.referee import Model, has, is_helpless, stat
from analyzer.games.blades.battle.rules.rolls import (
    lowest_success,
    melee_score,
    outcome,
    shot_score,
    total_of,
)
from analyzer.games.blades.battle.state import Battle
from analyzer.games.blades.data.vocabulary import Result, Stat
from analyzer.games.blades.tactics.state import LOWEST_TABLED, TABLED, Chances, Style

_RECOIL = 0.02  # of a kill
_WOUND = 1.3  # a step of Quality is worth more than its share: it costs actions too


@routine
def tabulate(battle: Battle) -> None:
    """By the rules' own `outcome`, for each pair of bonuses, without and with armour."""
    referee = battle.referee
    for cell in range(2 * TABLED * TABLED):
        armour, chances = cell // (TABLED * TABLED), battle.chances[cell]
        bonus, against = cell // TABLED % TABLED + LOWEST_TABLED, cell % TABLED + LOWEST_TABLED
        chances.win = chances.fall = chances.kill = chances.gruesome = chances.high = 0.0
        for die in range(1, 7):
            total = total_of(referee, die, bonus)
            for other in range(1, 7):
                result = outcome(
                    referee, die, total, total_of(referee, other, against), armour, False
                )
                chances.win += (result != Result.NONE) / 36
                chances.high += (result != Result.NONE and die >= referee.helpless_harms_on) / 36
                chances.fall += (result == Result.FALLS) / 36
                chances.kill += (result >= Result.KILLED.value) / 36
                chances.gruesome += (result == Result.GRUESOME) / 36


@inlined
def style_of(battle: Battle) -> Style:
    return battle.players[battle.acting].style


@inlined
def success_chance(needed: int) -> float:
    return (7 - lowest_success(needed)) / 6


@inlined
def worth_of(battle: Battle, me: Model) -> float:
    led = battle.sides[me.side].outlook.led * has(me, Stat.LEADS)
    return me.points + style_of(battle).command * led


@inlined
def wound_share(battle: Battle, me: Model) -> float:
    """What a step of Quality is worth."""
    return min(_WOUND / (battle.referee.dies_at - stat(me, Stat.QUALITY)), 1.0)


@inlined
def _chances(battle: Battle, bonus: int, against: int, victim: Model) -> Chances:
    row = min(max(bonus - LOWEST_TABLED, 0), TABLED - 1) + TABLED * has(victim, Stat.ARMOUR)
    return battle.chances[row * TABLED + min(max(against - LOWEST_TABLED, 0), TABLED - 1)]


@inlined
def _harm(battle: Battle, chances: Chances, victim: Model, savage: bool, poison: bool) -> float:
    style, helpless = style_of(battle), is_helpless(victim)
    gruesome = chances.kill if savage else chances.gruesome
    kill = (chances.win if helpless else chances.kill) - gruesome
    share = gruesome * (1 + style.dread)
    share += kill * (wound_share(battle, victim) if has(victim, Stat.TOUGH) else 1.0)
    if not helpless:
        share += chances.fall * style.fall + (chances.win - chances.kill) * _RECOIL
        if poison and not has(victim, Stat.IGNORES_POISON):
            poisons = (chances.win - chances.kill) * (7 - battle.referee.poisons_on) / 6
            share += poisons * wound_share(battle, victim) / 2
    return share * worth_of(battle, victim)


@routine
def weigh_blow(
    battle: Battle, me: Model, foe: Model, my_foes: int, its_foes: int, power_blow: bool
) -> tuple[float, float]:
    """What one blow gains, less what it risks; and the striker's worth times its chance to fall."""
    referee, guess = battle.referee, battle.guess
    mine = melee_score(referee, guess, me, foe, my_foes, False)
    its = melee_score(referee, guess, foe, me, its_foes, power_blow)
    dealt, taken = _chances(battle, mine, its, foe), _chances(battle, its, mine, me)
    risk = _harm(battle, taken, me, has(foe, Stat.SAVAGE), has(foe, Stat.POISON))
    gain = _harm(battle, dealt, foe, has(me, Stat.SAVAGE), has(me, Stat.POISON))
    able = taken.high / taken.win if is_helpless(foe) and taken.win > 0 else 1.0
    return gain - able * risk, able * taken.fall * worth_of(battle, me)


@inlined
def threat_of(battle: Battle, foe: Model, me: Model, its_foes: int, my_foes: int) -> float:
    """What an enemy's power blow would be worth to it."""
    return weigh_blow(battle, foe, me, its_foes, my_foes, True)[0]


@inlined
def shot_worth(
    battle: Battle, combat: int, target: Model, band: int, covered: bool, aimed: bool, poison: bool
) -> float:
    referee = battle.referee
    bonus = shot_score(referee, battle.guess, combat, target, band, covered)
    against = stat(target, Stat.COMBAT) + referee.aimed_shot * aimed
    return _harm(battle, _chances(battle, bonus, against, target), target, False, poison)
