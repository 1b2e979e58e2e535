"""The rules that are one roll and a table."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.referee import Referee, d6, rep_test
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Harm, Landing


@routine
def fast_move(referee: Referee, rep: int) -> int:
    gained = d6(referee)
    return rep + referee.fast_base + gained - d6(referee)


@routine
def flash(referee: Referee, rep: int, dazzled: bool) -> int:
    passed = rep_test(referee, 2, rep)
    if dazzled:
        passed = min(passed, rep_test(referee, 2, rep)) if referee.flash_twice else passed - 1
    return referee.flash[max(passed, 0)]


@routine
def throw(referee: Referee, rep: int, rolled: bool) -> tuple[int, int]:
    """A `Landing`, and how far it is from the aim point."""
    passed = rep_test(referee, referee.rolled_dice if rolled else referee.throw_dice, rep)
    if passed == 1:
        direction = referee.directions[d6(referee) - 1]
        return direction, referee.distances[d6(referee) - 1]
    return Landing.ON_TARGET.value if passed else Landing.IN_HAND.value, 0


@inlined
def ducks(referee: Referee, rep: int) -> bool:
    """From a grenade that goes off in the hand."""
    return d6(referee) <= rep


@routine
def damage(referee: Referee, impact: int, rep: int) -> int:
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
    table = referee.to_hit
    stance = max(table.cover * cover, table.prone * prone, table.fast * fast)
    order = max(table.second * (place >= 2), table.third * (place >= 3))
    return max(table.plain, stance, table.charging * charging, order)


@inlined
def backblast_hits_firer(referee: Referee, wall: float) -> bool:
    """What is left of the wave at the wall comes back."""
    return referee.backblast - wall >= wall - 1e-9


@inlined
def backblast_hits(referee: Referee, behind: float, wall: float) -> bool:
    return behind <= min(referee.backblast, wall) + 1e-9


@routine
def check_wounded(referee: Referee, rep: int, equipment: bool, medic_rep: int) -> int:
    """The `Harm` that it is left with. A `medic_rep` of 0 is no medic."""
    passed = rep_test(referee, referee.check_dice + referee.equipment_dice * equipment, rep)
    if medic_rep:
        passed += d6(referee) <= medic_rep
    return referee.check[min(passed, 2)]
