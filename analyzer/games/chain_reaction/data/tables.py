"""The numbers of the rules: the supplement's in `Tables`, and the base game's in `Base`.

`battle/rules/rule_tables.py` says what each number means.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from analyzer.ruleset.model.schema import Id, Words
from analyzer.ruleset.model.validation import Strict


def _exactly(count: int, what: str) -> AfterValidator:
    """A check that a list has `count` entries. `what` tells the user what they stand for."""

    def check(items: list[object]) -> list[object]:
        if len(items) != count:
            raise ValueError(f"must have {count} entries, {what}, not {len(items)}")
        return items

    return AfterValidator(check)


def _a_size(text: str) -> str:
    if not (text.isascii() and text.isdigit()):
        raise ValueError("a row is named by a blast size, which is a whole number")
    return text


_BY_PASSES = _exactly(3, "for 0, 1 and 2 passes")
_BY_FACE = _exactly(6, "one for each face")

Inches = Annotated[float, Field(gt=0, le=200)]
WholeInches = Annotated[int, Field(ge=1, le=100)]
Few = Annotated[int, Field(ge=1, le=6)]
Extra = Annotated[int, Field(ge=0, le=6)]
Modifier = Annotated[int, Field(ge=-6, le=6)]
Total = Annotated[int, Field(ge=1, le=20)]
Harms = Annotated[list[Literal["unaffected", "stunned", "out", "dead"]], _BY_PASSES]
Reactions = Annotated[list[Literal["nothing", "fire", "snap", "duck", "run"]], _BY_PASSES]


class FastMove(Strict):
    base: Annotated[int, Field(ge=5, le=100)]
    fast_past: Inches


class Flashbang(Strict):
    results: Harms


class Throw(Strict):
    dice: Few
    rolled_dice: Few
    directions: Annotated[list[Literal["short", "long", "left", "right"]], _BY_FACE]
    distances: Annotated[list[Few], _BY_FACE]


class Delay(Strict):
    longest_timer: Annotated[int, Field(ge=1, le=30)]


class Backblast(Strict):
    length: Inches


class Melee(Strict):
    base_dice: Few
    passes_on: Annotated[int, Field(ge=1, le=5)]
    mounted: Modifier
    outnumbered: Modifier
    prone: Modifier
    decisive: Annotated[int, Field(ge=2, le=6)]  # at 1 no die is lost, and a fight may never end
    killing: Few
    killing_impact: Extra
    retreat: Annotated[int, Field(ge=7, le=100)]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.killing < self.decisive:
            raise ValueError("killing must be at least decisive")
        return self


class Wounded(Strict):
    dice: Few
    equipment_dice: Extra
    results: Annotated[list[Literal["unaffected", "out", "dead"]], _BY_PASSES]
    rep_loss: Extra


class Tables(Strict):
    fast_move: FastMove
    flashbang: Flashbang
    throw: Throw
    # For each blast size, its reach along a space that is 1 inch wide, 2 inches wide, and so on.
    confined: dict[Annotated[Words, AfterValidator(_a_size)], list[Inches]]
    delay: Delay
    backblast: Backblast
    melee: Melee
    wounded: Wounded


class InSight(Strict):
    in_cover: Reactions
    in_open: Reactions


class ReceivedFire(Strict):
    plain: Reactions
    flanked: Reactions
    outgunned: Reactions
    while_charging: bool


class ManDown(Strict):
    within: Annotated[float, Field(ge=0, le=200)]
    results: Annotated[list[Literal["nothing", "duck", "run"]], _BY_PASSES]


class ToHit(Strict):
    plain: Total
    prone: Total
    fast: Total
    charging: Total
    second: Total
    third: Total
    cover: Total
    empty_on_ones: Total


class Damage(Strict):
    dead_on: Extra
    recovery: Harms


class Base(Strict):
    move: WholeInches
    group: Inches
    contact: Annotated[float, Field(ge=1.5, le=6)]  # less would not reach the next square
    swath: Annotated[float, Field(ge=0, le=200)]
    snap: Modifier
    in_sight: InSight
    received_fire: ReceivedFire
    charging: Annotated[list[Literal["stay", "charge"]], _BY_PASSES]
    being_charged: Reactions
    man_down: ManDown
    doors_open: bool
    friends_block_fire: bool
    to_hit: ToHit
    damage: Damage
    unarmed: Id
