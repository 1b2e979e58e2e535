"""The record of one model, and what can be told from it alone."""

from typing import Annotated

from analyzer.compiled import Many, Record, inlined
from analyzer.games.blades.data.vocabulary import SHOCKS, STATS, Stat
from analyzer.skirmish.records import NOBODY


class Model(Record):
    """One model in a battle or in a single roll."""

    stats: Annotated[Many[int], STATS]  # indexed by `Stat`, with wounds and mutations included
    base_quality: int  # its Quality without wounds or poison
    profile: int  # its index among the game's profiles
    roster: int  # that profile's index among all the game's rosters, warbands included
    side: int
    kind: int  # an index into the ruleset's kinds, such as orc or plant
    wider_kind: int  # the kind that includes its own, or else its own
    prey: int  # the kind to which it is Lethal
    radius: float
    points: float
    counted_loss: float  # how many of its points the ledger has already counted as lost
    life: int  # a `Life`
    fallen: bool
    transfixed: bool
    mutating: bool  # it counts as transfixed until its side's next turn
    contacts: int  # how many enemies it touches
    feared_kind: int  # for a Phobia, or NOBODY
    insanity: int  # the worst face that it has rolled for Insanity
    mouth: int  # the `Stat` of the potion that it holds in its mouth, or NOBODY
    might_bonus: int  # what a potion has added to its melee, until it next fights
    shocks: int  # the morale tests that it owes, a bit for each `Shock`
    shock_causes: Annotated[Many[int], SHOCKS]  # the model that caused each, or NOBODY
    left_a_gap: bool  # it has left the table, and its swarm has not closed the gap yet
    acted: bool  # it has been activated in this turn
    attacked: bool  # it has attacked, healed or raised in this turn
    moved: bool
    step_x: float  # how far its last move took it, or 0 if that move was forced
    step_y: float
    has_charged: bool  # it has moved into contact, and has not struck yet
    owes_action: bool  # it must spend its next action on looting
    can_be_raised: bool  # a necromancer may raise it once it is dead
    actions: int  # how many actions it has left
    swarm_head: int  # the base of its swarm that it must keep up with, or NOBODY


@inlined
def stat(me: Model, which: Stat) -> int:
    return me.stats[which.value]


@inlined
def has(me: Model, which: Stat) -> bool:
    return me.stats[which.value] > 0


# These two use `|` and not `or`, to avoid branches. Measured together with the sum in
# `quality_roll`, that makes a battle quicker.
@inlined
def is_transfixed(me: Model) -> bool:
    """Whether a spell or a mutation holds the model still."""
    return me.transfixed | me.mutating


@inlined
def is_helpless(me: Model) -> bool:
    return me.fallen | me.transfixed | me.mutating


@inlined
def slays(me: Model, foe: Model) -> bool:
    """Whether any win by this model kills the foe."""
    if has(me, Stat.LETHAL) and (foe.kind == me.prey or foe.wider_kind == me.prey):
        return True
    if has(foe, Stat.UNDEAD):
        return has(me, Stat.SLAYS_UNDEAD)
    return has(me, Stat.SLAYS_LIVING) and not has(foe, Stat.ARTIFICIAL)


@inlined
def may_cast(me: Model) -> bool:
    """Whether the model can cast spells now. It cannot with a potion in its mouth."""
    return has(me, Stat.CASTS) and me.mouth == NOBODY


@inlined
def is_swarm_mate(me: Model, other: Model) -> bool:
    """Whether two models are in one swarm, which is all of a side's bases of one profile."""
    return has(me, Stat.SWARM) and other.profile == me.profile and other.side == me.side
