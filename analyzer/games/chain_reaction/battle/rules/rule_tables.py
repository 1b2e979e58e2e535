"""The game's rule tables as one record, and rolling the dice that it carries."""

from enum import IntEnum
from typing import Annotated, Any

from analyzer.compiled import Many, Record, inlined, routine
from analyzer.dice.stream import Stream, roll_die
from analyzer.games.chain_reaction.data.vocabulary import (
    FireSituation,
    Harm,
    Landing,
    Reaction,
    numbered,
    spelt,
)

PASS_COUNTS = 3  # a test has a result for 0, 1 and 2 passes
ByPasses = Annotated[Many[int], PASS_COUNTS]
ByFace = Annotated[Many[int], 6]

_FULL_FACES = 10**17  # `faces` then has 18 digits, and one more might overflow


class ToHit(Record):
    """The lowest Rep + d6 that hits each kind of target."""

    plain: int
    prone: int
    fast: int
    charging: int
    second: int  # the second target of a burst
    third: int  # the third, and any later one
    cover: int
    empty_on_ones: int  # not a total: so many ones in a burst empty the gun


class MeleeTable(Record):
    """The numbers of melee."""

    base_dice: int  # of the fighter with the lowest score
    passes_on: int  # the highest face that passes
    mounted: int  # this and the next two are added to a fighter's score
    outnumbered: int
    prone: int
    decisive: int  # the lead in passes that lands a blow
    killing: int  # the lead that lands a killing blow
    killing_impact: int  # added to the Impact of a killing blow
    retreat: int  # a retreat goes this many inches, minus a d6


class RuleTables(Record):
    """The numbers of `data/tables.py`, and the dice to roll on them. Lengths are in inches."""

    stream: Stream
    faces: int  # the latest dice, a digit each, for the log
    fast_base: int  # a run goes this far plus Rep, on average
    fast_past: float  # a figure that goes farther than this has moved fast
    flash: ByPasses  # the `Harm` of a flashbang
    flash_twice: bool  # a dazzled figure tests twice, in place of losing a pass
    throw_dice: int
    rolled_dice: int  # for a grenade that is rolled
    directions: ByFace  # the `Landing` of a throw that scatters
    distances: ByFace  # how far it scatters
    backblast: float  # its length
    melee: MeleeTable
    check_dice: int  # for checking a casualty
    equipment_dice: int  # added by medical equipment
    check: ByPasses  # the `Harm` that the check leaves
    rep_loss: int  # of a casualty that returns
    move: int
    group: float  # friends this close activate together
    contact: float  # figures this close can fight
    swath: float  # a burst is shared among targets this close to the first
    snap: int  # added to Rep for a snap shot
    sighted_in_cover: ByPasses  # the `Reaction` of the In Sight test
    sighted_in_open: ByPasses
    # The `Reaction` of the Received Fire test; by `FireSituation`, and passes.
    fired_on: Annotated[Many[int], PASS_COUNTS * len(FireSituation)]
    chargers_test: bool  # a charging figure takes the Received Fire test
    charges: ByPasses  # 1 if the figure dares to charge
    being_charged: ByPasses  # a `Reaction`
    man_down: ByPasses  # a `Reaction`
    man_down_range: float
    friends_block_fire: bool
    to_hit: ToHit
    dead_on: int  # the highest face of the damage roll that kills
    recovery: ByPasses  # the `Harm` of a hit that the damage roll does not make a casualty
    knockdown: bool  # such a hit only knocks the figure down, with no test


def rule_table_fields(ruleset: Any) -> dict[str, Any]:
    """A ruleset's numbers, to be filled into a `RuleTables`."""
    tables, base = ruleset.tables, ruleset.base
    received_fire = []
    for situation in FireSituation:
        received_fire += getattr(base.received_fire, spelt(situation))

    def codes(words: type[IntEnum], listed: list[str]) -> list[int]:
        return [numbered(words, word) for word in listed]

    return {
        "fast_base": tables.fast_move.base,
        "fast_past": tables.fast_move.fast_past,
        "flash": codes(Harm, tables.flashbang.results),
        "flash_twice": ruleset.reading("night-vision") == "twice",
        "throw_dice": tables.throw.dice,
        "rolled_dice": tables.throw.rolled_dice,
        "directions": codes(Landing, tables.throw.directions),
        "distances": tables.throw.distances,
        "backblast": tables.backblast.length,
        "melee": dict(tables.melee),
        "check_dice": tables.wounded.dice,
        "equipment_dice": tables.wounded.equipment_dice,
        "check": codes(Harm, tables.wounded.results),
        "rep_loss": tables.wounded.rep_loss,
        "sighted_in_cover": codes(Reaction, base.in_sight.in_cover),
        "sighted_in_open": codes(Reaction, base.in_sight.in_open),
        "fired_on": codes(Reaction, received_fire),
        "chargers_test": base.received_fire.while_charging,
        "charges": [int(result == "charge") for result in base.charging],
        "being_charged": codes(Reaction, base.being_charged),
        "man_down": codes(Reaction, base.man_down.results),
        "man_down_range": base.man_down.within,
        "to_hit": dict(base.to_hit),
        "dead_on": base.damage.dead_on,
        "recovery": codes(Harm, base.damage.recovery),
        "knockdown": ruleset.reading("damage") == "knockdown",
        "move": base.move,
        "group": base.group,
        "contact": base.contact,
        "swath": base.swath,
        "snap": base.snap,
        "friends_block_fire": base.friends_block_fire,
    }


@inlined
def d6(rules: RuleTables) -> int:
    """Roll a die, and note its face for the log. Past 18 digits, the note starts again."""
    face = roll_die(rules.stream, 6)
    faces = rules.faces
    if faces >= _FULL_FACES:
        faces = 0
    rules.faces = faces * 10 + face
    return face


@routine
def dice_passed(rules: RuleTables, dice: int, at_most: int) -> int:
    """Roll some dice, and count those that show `at_most` or less."""
    passed = 0
    for _ in range(dice):
        if d6(rules) <= at_most:
            passed += 1
    return passed


@inlined
def rep_test(rules: RuleTables, dice: int, rep: int) -> int:
    """Roll dice against a Rep and count the passes. Outside melee, at most two count."""
    return min(dice_passed(rules, dice, rep), 2)
