"""The parameters of each rule that `analyzer rule` can be asked about."""

from typing import Annotated, Literal

from pydantic import Field

from analyzer.games.chain_reaction.data.schema import Impact, Rep
from analyzer.games.chain_reaction.data.vocabulary import MOST_OPPONENTS, MOST_REP
from analyzer.ruleset.model.schema import Words
from analyzer.ruleset.model.validation import Strict

Distance = Annotated[float, Field(ge=0, le=200)]
Pool = Annotated[int, Field(ge=1, le=60)]  # a fighter's melee dice


class RepCase(Strict):
    rep: Rep = Field(4, description="the figure's")


class FlashCase(RepCase):
    night_vision: bool = Field(False, description="goggles that are not built into armour")


class ThrowCase(RepCase):
    rolled: bool = Field(False, description="rolled or dropped, for a third die")
    inches: bool = Field(False, description="tell each length of scatter apart")


class WoundedCase(RepCase):
    equipment: bool = Field(False, description="medical equipment")
    medic: Annotated[int, Field(ge=0, le=MOST_REP)] = Field(0, description="its Rep; 0 is none")


class DamageCase(RepCase):
    impact: Impact = Field(2, description="against the figure's armour, or NE")


class ShotCase(Strict):
    rep: Rep = Field(4, description="the shooter's")
    weapon: Words = Field("assault-rifle", description="a gun of the ruleset")
    snap: bool = Field(False, description="a snap shot")
    running: bool = Field(False, description="the shooter moved fast, and cannot hit")
    target_rep: Rep = Field(4, description="the target's")
    armour: Words = Field("soft", description="the target's")
    cover: bool = Field(False, description="the target is in cover")
    prone: bool = Field(False, description="the target is prone")
    fast: bool = Field(False, description="the target moved fast")
    charging: bool = Field(False, description="the target is charging")
    place: Annotated[int, Field(ge=1, le=12)] = Field(1, description="among the burst's targets")
    count: Literal["result", "hits", "ammo", "casualties"] = Field(
        "result", description="the worst result, hits, ammo, or casualties"
    )


class BackblastCase(Strict):
    wall: Distance | None = Field(None, description="inches from the firer to a wall behind")
    behind: Distance | None = Field(None, description="inches to a figure behind the firer")
    weapon: Words = Field("rocket-launcher", description="a gun with a backblast")
    rep: Rep = Field(4, description="of both figures")
    armour: Words = Field("soft", description="of both figures")


class MeleeCase(Strict):
    a: Pool = Field(3, description="one fighter's dice")
    b: Pool = Field(3, description="the other's")


class FightCase(Strict):
    a_rep: Rep = Field(4, description="the lone figure's")
    a_impact: Impact = Field(0, description="of its weapon against b's armour, or NE")
    a_mounted: bool = Field(False, description="it charges mounted")
    a_prone: bool = Field(False, description="it is prone")
    b_rep: Rep = Field(4, description="each opponent's")
    b_impact: Impact = Field(0, description="of their weapons against a's armour, or NE")
    b_mounted: bool = Field(False, description="they charge mounted")
    b_prone: bool = Field(False, description="they are prone")
    opponents: Annotated[int, Field(ge=1, le=MOST_OPPONENTS)] = Field(1, description="how many b")


class DelayCase(Strict):
    fuse: Literal["timer", "remote", "activation"] = Field(
        "timer", description="timer, remote, or activation for the one-activation delay"
    )
    turns: Annotated[int, Field(ge=1)] = Field(3, description="on the timer")
    sight: bool = Field(True, description="the holder of the remote can see the charge")
    size: Annotated[float, Field(gt=0, le=200)] = Field(5, description="of the blast")
    width: Annotated[float, Field(gt=0, le=1000)] = Field(1, description="of the corridor")
    rep: Rep = Field(4, description="the setter's")
    distance: Distance = Field(0, description="from the charge to the setter, at first")
    first: bool = Field(False, description="the setter's side went first in that turn")
    enemy_rep: Rep = Field(4, description="the enemy's")
    enemy_distance: Distance = Field(6, description="from the charge, on its other side")
    enemy: Literal["advances", "holds", "flees"] = Field(
        "advances", description="advances, holds or flees when activated"
    )
    fast: bool = Field(False, description="both make fast moves")


class BlastCase(Strict):
    map: Words = Field("corridor", description="a shipped map, or a text file")
    weapon: Words = Field("grenade", description="a thrown weapon of the ruleset")
    size: Annotated[float, Field(gt=0, le=200)] | None = Field(
        None, description="of the blast, if not the weapon's own"
    )
    rep: Rep | None = Field(None, description="the thrower's, if not as the map says")
    rolled: bool = Field(False, description="rolled or dropped, for a third die")
