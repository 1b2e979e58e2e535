"""The rules that are one roll and a table."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.rule_tables import RuleTables, d6, rep_test
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT, Harm, Landing

_ROUNDING = 1e-9


@routine
def fast_move(rules: RuleTables, rep: int) -> int:
    """The inches of a run: one die is added, and one taken away."""
    gained = d6(rules)
    lost = d6(rules)
    return rep + rules.fast_base + gained - lost


@routine
def flash(rules: RuleTables, rep: int, dazzled: bool) -> int:
    """The `Harm` of a flashbang. On one who is `dazzled` it has a double effect."""
    passed = rep_test(rules, 2, rep)
    if dazzled and rules.flash_twice:
        passed = min(passed, rep_test(rules, 2, rep))
    elif dazzled:
        passed = max(passed - 1, 0)
    return rules.flash[passed]


@routine
def throw(rules: RuleTables, rep: int, rolled: bool) -> tuple[int, int]:
    """Roll a grenade's throw. Returns its `Landing`, and its inches from the aim point."""
    dice = rules.rolled_dice if rolled else rules.throw_dice
    passed = rep_test(rules, dice, rep)
    if passed == 0:
        return Landing.IN_HAND.value, 0
    if passed == 1:
        direction = rules.directions[d6(rules) - 1]
        return direction, rules.distances[d6(rules) - 1]
    return Landing.ON_TARGET.value, 0


@inlined
def dodges(rules: RuleTables, rep: int) -> bool:
    """Whether a figure avoids a grenade that goes off in the hand."""
    return d6(rules) <= rep


@routine
def damage(rules: RuleTables, impact: int, rep: int) -> int:
    """The `Harm` of one hit, on a figure of this Rep."""
    if impact == NO_EFFECT:
        return Harm.UNAFFECTED.value
    face = d6(rules)
    if face <= rules.dead_on:
        return Harm.DEAD.value
    if face <= impact:
        return Harm.OUT.value
    if rules.knockdown:
        return Harm.KNOCKED_DOWN.value
    return rules.recovery[rep_test(rules, 2, rep)]


@routine
def total_to_hit(
    rules: RuleTables, cover: bool, prone: bool, fast: bool, charging: bool, place: int
) -> int:
    """The lowest Rep + d6 that hits. `place` counts a burst's targets from 1."""
    totals = rules.to_hit
    needed = totals.plain
    if cover:
        needed = max(needed, totals.cover)
    if prone:
        needed = max(needed, totals.prone)
    if fast:
        needed = max(needed, totals.fast)
    if charging:
        needed = max(needed, totals.charging)
    if place >= 2:
        needed = max(needed, totals.second)
    if place >= 3:
        needed = max(needed, totals.third)
    return needed


@inlined
def backblast_hits_firer(rules: RuleTables, wall: float) -> bool:
    """Whether the backblast bounces back to the firer off a wall so many inches behind."""
    return rules.backblast - wall >= wall - _ROUNDING


@inlined
def backblast_hits(rules: RuleTables, behind: float, wall: float) -> bool:
    """Whether the backblast reaches a figure. Both distances are inches behind the firer."""
    return behind <= min(rules.backblast, wall) + _ROUNDING


@routine
def check_wounded(rules: RuleTables, rep: int, equipment: bool, medic_rep: int) -> int:
    """The `Harm` that a casualty is left with. A `medic_rep` of 0 is no medic."""
    dice = rules.check_dice
    if equipment:
        dice += rules.equipment_dice
    passed = rep_test(rules, dice, rep)
    if medic_rep > 0 and d6(rules) <= medic_rep:
        passed += 1
    return rules.check[min(passed, 2)]
