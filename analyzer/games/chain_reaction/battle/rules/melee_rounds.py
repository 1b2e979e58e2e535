"""The dice of a melee, with no table: one lone figure, in place 0, against one or more."""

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
    harmed_by: int  # the figure that did it
    faces: int  # of the damage roll that did it, for the log
    # The rest is of an opponent, and the pair that it makes with the lone figure.
    impact_dealt: int
    impact_taken: int
    fights_on: bool  # in this activation
    ending: int
    won: bool
    passes: int  # in the pair's last round
    lone_passes: int


class Melee(Record):
    count: int
    fighters: Annotated[Many[Fighter], MOST_OPPONENTS + 1]


@routine
def melee_score(
    referee: Referee, rep: int, impact: int, mounted: bool, outnumbered: bool, prone: bool
) -> int:
    """Each point by which it beats the lowest score of the melee is one more die."""
    score = rep + max(impact, 0)
    if mounted:
        score += referee.melee.mounted
    if outnumbered:
        score += referee.melee.outnumbered
    if prone:
        score += referee.melee.prone
    return score


@routine
def deal_dice(referee: Referee, melee: Melee) -> None:
    """Set each fighter's dice from the scores."""
    lowest = melee.fighters[0].score
    for n in range(melee.count):
        lowest = min(lowest, melee.fighters[n].score)
    for n in range(melee.count):
        melee.fighters[n].dice = melee.fighters[n].score - lowest + referee.melee.base_dice


@routine
def fight_activation(referee: Referee, melee: Melee) -> None:
    """Fight rounds until every pair has paused. The blows of one round land together."""
    lone = melee.fighters[0]
    passes_on = referee.melee.passes_on
    for n in range(melee.count):
        fighter = melee.fighters[n]
        fighter.harm = Harm.UNAFFECTED.value
        fighter.ending = Ending.PAUSE.value
        fighter.fights_on = fighter.dice > 0
        fighter.won = False
    any_fights_on = True
    while any_fights_on and lone.dice > 0:
        any_fights_on = False
        lone_passes = dice_passed(referee, lone.dice, passes_on)
        for n in range(1, melee.count):
            other = melee.fighters[n]
            if other.fights_on:
                other.passes = dice_passed(referee, other.dice, passes_on)
                other.lone_passes = lone_passes
                _resolve_round(referee, lone, other, other.passes - lone_passes)
                any_fights_on |= other.fights_on


@inlined
def _resolve_round(referee: Referee, lone: Fighter, other: Fighter, lead: int) -> None:
    """`lead` is the opponent's passes minus the lone figure's.

    A wide margin is a blow, a narrow one costs the loser a die, and a tie is a pause.
    """
    rules = referee.melee
    margin = abs(lead)
    other.fights_on = False
    other.won = lead > 0
    winner = other if other.won else lone
    loser = lone if other.won else other
    if margin >= rules.decisive:
        impact = other.impact_dealt if other.won else other.impact_taken
        other.ending = Ending.KILLING.value if margin >= rules.killing else Ending.DECISIVE.value
        if margin >= rules.killing and impact != NO_EFFECT:
            impact += rules.killing_impact
        referee.faces = 0
        harm = damage(referee, impact, loser.rep)
        if harm > loser.harm:
            loser.harm = harm
            loser.harmed_by = winner.who
            loser.faces = referee.faces
    elif margin > 0:
        loser.dice -= 1
        other.fights_on = loser.dice > 0
        if loser.dice <= 0:
            other.ending = Ending.WINS_LAST_DIE.value
            loser.faces = 0
            if loser.harm < Harm.OUT:
                loser.harm = Harm.OUT.value
                loser.harmed_by = winner.who
    if loser.harm >= Harm.OUT:
        loser.dice = 0


@routine
def retreats(melee: Melee, n: int) -> bool:
    """On doubles: whether the n-th fighter has fewer dice than one that it is fighting."""
    most = melee.fighters[0].dice
    if n == 0:
        for k in range(melee.count):
            most = max(most, melee.fighters[k].dice)
    return 0 < melee.fighters[n].dice < most
