"""The rules that are one roll and a table."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.referee import Referee, d6, rep_test
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Harm, Landing


@routine
def fast_move(referee: Referee, rep: int) -> int:
    """The inches of a run: one die is added, and one taken away."""
    gained = d6(referee)
    lost = d6(referee)
    return rep + referee.fast_base + gained - lost


@routine
def flash(referee: Referee, rep: int, dazzled: bool) -> int:
    """The `Harm` of a flashbang. On one who is `dazzled` it has a double effect."""
    passed = rep_test(referee, 2, rep)
    if dazzled and referee.flash_twice:
        passed = min(passed, rep_test(referee, 2, rep))
    elif dazzled:
        passed = max(passed - 1, 0)
    return referee.flash[passed]


@routine
def throw(referee: Referee, rep: int, rolled: bool) -> tuple[int, int]:
    """A `Landing`, and its inches from the aim point."""
    passed = rep_test(referee, referee.rolled_dice if rolled else referee.throw_dice, rep)
    if passed == 0:
        return Landing.IN_HAND.value, 0
    if passed == 1:
        direction = referee.directions[d6(referee) - 1]
        return direction, referee.distances[d6(referee) - 1]
    return Landing.ON_TARGET.value, 0


@inlined
def ducks(referee: Referee, rep: int) -> bool:
    """Whether a figure avoids a grenade that goes off in the hand."""
    return d6(referee) <= rep


@routine
def damage(referee: Referee, impact: int, rep: int) -> int:
    """The `Harm` of one hit, on a figure of this Rep."""
    if impact == NO_EFFECT:
        return Harm.UNAFFECTED.value
    face = d6(referee)
    if face <= referee.dead_on:
        return Harm.DEAD.value
    if face <= impact:
        return Harm.OUT.value
    if referee.knockdown:
        return Harm.KNOCKED_DOWN.value
    return referee.recovery[rep_test(referee, 2, rep)]


@routine
def total_to_hit(
    referee: Referee, cover: bool, prone: bool, fast: bool, charging: bool, place: int
) -> int:
    """The lowest Rep + d6 that hits. `place` counts a burst's targets from 1."""
    totals = referee.to_hit
    # The highest total that applies. This is a hot path, so the others are multiplied by False.
    stance = max(totals.cover * cover, totals.prone * prone, totals.fast * fast)
    order = max(totals.second * (place >= 2), totals.third * (place >= 3))
    return max(totals.plain, stance, totals.charging * charging, order)


@inlined
def backblast_hits_firer(referee: Referee, wall: float) -> bool:
    """What is left of the wave at a wall, so many inches behind, comes back."""
    return referee.backblast - wall >= wall - 1e-9


@inlined
def backblast_hits(referee: Referee, behind: float, wall: float) -> bool:
    """Whether it reaches a figure. Both distances are inches behind the firer."""
    return behind <= min(referee.backblast, wall) + 1e-9


@routine
def check_wounded(referee: Referee, rep: int, equipment: bool, medic_rep: int) -> int:
    """The `Harm` that a casualty is left with. A `medic_rep` of 0 is no medic."""
    dice = referee.check_dice
    if equipment:
        dice += referee.equipment_dice
    passed = rep_test(referee, dice, rep)
    if medic_rep > 0 and d6(referee) <= medic_rep:
        passed += 1
    return referee.check[min(passed, 2)]
