"""The dice of a melee, with no table: one lone figure, in place 0, against one or more."""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.games.chain_reaction.battle.rules.rolls import damage
from analyzer.games.chain_reaction.battle.rules.rule_tables import RuleTables, dice_passed
from analyzer.games.chain_reaction.data.vocabulary import MOST_OPPONENTS, NO_EFFECT, Ending, Harm


class Fighter(Record):
    """One figure in a melee."""

    who: int  # the figure's number
    rep: int
    score: int  # from `melee_score`
    dice: int  # 0 once it has left the fight
    harm: int  # the worst `Harm` that it has taken in this activation
    harmed_by: int  # the figure that did it
    faces: int  # of the damage roll that did it, for the log
    # The other fields are for an opponent, and describe its pair with the lone figure.
    impact_dealt: int  # to the lone figure
    impact_taken: int  # from the lone figure
    fights_on: bool  # the pair has another round to fight in this activation
    ending: int  # the pair's `Ending`
    won: bool  # the opponent won the pair's last round
    passes: int  # the opponent's, in that round
    lone_passes: int  # the lone figure's, in that round


class Melee(Record):
    """One melee: the lone figure in place 0, and then its opponents."""

    count: int
    fighters: Annotated[Many[Fighter], MOST_OPPONENTS + 1]


@routine
def melee_score(
    rules: RuleTables, rep: int, impact: int, mounted: bool, outnumbered: bool, prone: bool
) -> int:
    """A figure's score. Each point by which it beats the melee's lowest is one more die."""
    score = rep + max(impact, 0)
    if mounted:
        score += rules.melee.mounted
    if outnumbered:
        score += rules.melee.outnumbered
    if prone:
        score += rules.melee.prone
    return score


@routine
def deal_dice(rules: RuleTables, melee: Melee) -> None:
    """Set each fighter's dice from the scores."""
    lowest = melee.fighters[0].score
    for n in range(melee.count):
        lowest = min(lowest, melee.fighters[n].score)
    for n in range(melee.count):
        melee.fighters[n].dice = melee.fighters[n].score - lowest + rules.melee.base_dice


@routine
def fight_activation(rules: RuleTables, melee: Melee) -> None:
    """Fight rounds until every pair has paused. The blows of one round land together."""
    lone = melee.fighters[0]
    passes_on = rules.melee.passes_on
    for n in range(melee.count):
        fighter = melee.fighters[n]
        fighter.harm = Harm.UNAFFECTED.value
        fighter.ending = Ending.PAUSE.value
        fighter.fights_on = fighter.dice > 0
        fighter.won = False
    any_fights_on = True
    while any_fights_on and lone.dice > 0:
        any_fights_on = False
        lone_passes = dice_passed(rules, lone.dice, passes_on)
        for n in range(1, melee.count):
            other = melee.fighters[n]
            if other.fights_on:
                other.passes = dice_passed(rules, other.dice, passes_on)
                other.lone_passes = lone_passes
                _resolve_round(rules, lone, other, other.passes - lone_passes)
                if other.fights_on:
                    any_fights_on = True


@inlined
def _resolve_round(rules: RuleTables, lone: Fighter, other: Fighter, lead: int) -> None:
    """Apply one round to a pair. `lead` is the opponent's passes minus the lone figure's.

    A wide margin is a blow, a narrow one costs the loser a die, and a tie is a pause.
    """
    melee_table = rules.melee
    margin = abs(lead)
    other.fights_on = False
    other.won = lead > 0
    if other.won:
        winner, loser = other, lone
        impact = other.impact_dealt
    else:
        winner, loser = lone, other
        impact = other.impact_taken
    if margin >= melee_table.decisive:
        other.ending = Ending.DECISIVE.value
        if margin >= melee_table.killing:
            other.ending = Ending.KILLING.value
            if impact != NO_EFFECT:
                impact += melee_table.killing_impact
        rules.faces = 0
        harm = damage(rules, impact, loser.rep)
        if harm > loser.harm:
            loser.harm = harm
            loser.harmed_by = winner.who
            loser.faces = rules.faces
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
    """Whether the n-th fighter retreats on doubles, because it has fewer dice than a foe."""
    most = melee.fighters[0].dice
    if n == 0:
        for k in range(melee.count):
            most = max(most, melee.fighters[k].dice)
    return 0 < melee.fighters[n].dice < most
