"""Melee: one figure, in place 0, against one or more."""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.games.chain_reaction.battle.rules.referee import Referee, dice_passed
from analyzer.games.chain_reaction.battle.rules.rolls import damage
from analyzer.games.chain_reaction.data.vocabulary import MOST_OPPONENTS, NO_EFFECT, Ending, Harm


class Fighter(Record):
    who: int
    rep: int
    score: int
    dice: int  # 0 once it has left the fight
    harm: int  # the worst of this activation
    faces: int  # of the damage roll that did it, for the log
    # The rest is of an opponent, and the pair that it makes with the lone figure.
    deals: int  # Impact
    takes: int
    going: bool
    ending: int
    won: bool
    passes: int  # in the pair's last round
    against: int


class Melee(Record):
    count: int
    fighters: Annotated[Many[Fighter], MOST_OPPONENTS + 1]


@routine
def melee_score(
    referee: Referee, rep: int, impact: int, mounted: bool, outnumbered: bool, prone: bool
) -> int:
    table = referee.melee
    modifiers = table.mounted * mounted + table.outnumbered * outnumbered + table.prone * prone
    return rep + max(impact, 0) + modifiers


@routine
def deal_dice(referee: Referee, melee: Melee) -> None:
    lowest = melee.fighters[0].score
    for n in range(melee.count):
        lowest = min(lowest, melee.fighters[n].score)
    for n in range(melee.count):
        melee.fighters[n].dice = melee.fighters[n].score - lowest + referee.melee.base_dice


@routine
def fight_activation(referee: Referee, melee: Melee) -> None:
    """Rounds until every pair has paused. The blows of one round land together."""
    lone, table = melee.fighters[0], referee.melee
    for n in range(melee.count):
        fighter = melee.fighters[n]
        fighter.harm, fighter.ending = Harm.UNAFFECTED.value, Ending.PAUSE.value
        fighter.going, fighter.won = fighter.dice > 0, False
    going = True
    while going and lone.dice > 0:
        going = False
        passed = dice_passed(referee, lone.dice, table.passes_on)
        for n in range(1, melee.count):
            other = melee.fighters[n]
            if other.going:
                other.passes = dice_passed(referee, other.dice, table.passes_on)
                other.against = passed
                _settle(referee, lone, other, other.passes - passed)
                going |= other.going


@inlined
def _settle(referee: Referee, lone: Fighter, other: Fighter, lead: int) -> None:
    table, margin = referee.melee, abs(lead)
    other.going, other.won = False, lead > 0
    loser = lone if lead > 0 else other
    if margin >= table.decisive:
        impact = other.deals if lead > 0 else other.takes
        other.ending = Ending.KILLING.value if margin >= table.killing else Ending.DECISIVE.value
        if margin >= table.killing and impact != NO_EFFECT:
            impact += table.killing_impact
        referee.faces = 0
        harm = damage(referee, impact, loser.rep)
        if harm > loser.harm:
            loser.harm, loser.faces = harm, referee.faces
    elif margin:
        loser.dice -= 1
        other.going = loser.dice > 0
        if loser.dice <= 0:
            other.ending, loser.harm = Ending.WINS_LAST_DIE.value, max(loser.harm, Harm.OUT.value)
            loser.faces = 0
    if loser.harm >= Harm.OUT:
        loser.dice = 0


@routine
def retreats(melee: Melee, n: int) -> bool:
    """On doubles: whether a fighter has fewer dice than one that it is fighting."""
    most = melee.fighters[0].dice
    for k in range(melee.count if n == 0 else 0):
        most = max(most, melee.fighters[k].dice)
    return 0 < melee.fighters[n].dice < most
