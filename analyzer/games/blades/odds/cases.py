"""The parameters of each rule that can be asked about. Their descriptions are shown to users."""

from typing import Annotated, Literal

from pydantic import Field

from analyzer.games.blades.data.schema import Combat, Quality
from analyzer.games.blades.data.vocabulary import MOST_DICE
from analyzer.ruleset.model.validation import Strict

Dice = Annotated[int, Field(ge=1, le=MOST_DICE)]
FriendCount = Annotated[int, Field(ge=0, le=6)]
_RULES = "special rules, such as tough,heavy-armor"


class QualityCase(Strict):
    quality: Quality = Field(4, description="the model's")


class LedCase(QualityCase):
    leader: bool = Field(False, description="a leader is within range")


class RollCase(LedCase):
    dice: Dice = Field(3, description="how many it rolls")


class CombatCase(Strict):
    a: Combat = Field(3, description="the attacker's Combat")
    b: Combat = Field(3, description="the defender's")
    a_rules: str = Field("none", description=f"the attacker's {_RULES}")
    b_rules: str = Field("none", description="the defender's")
    a_friends: FriendCount = Field(
        0, description="the attacker's friends in contact with the defender"
    )
    b_friends: FriendCount = Field(0, description="the defender's in contact with the attacker")
    power_blow: bool = Field(False, description="two actions")
    fallen: bool = Field(False, description="the defender is fallen or transfixed")


class ShotCase(Strict):
    combat: Combat = Field(3, description="the shooter's, or a spell's power")
    target: Combat = Field(3, description="the target's Combat")
    ranges: Annotated[int, Field(ge=1, le=3, description="within so many times the range")] = 1
    cover: bool = Field(False, description="the target is next to cover, and behind it")
    aimed: bool = Field(False, description="two actions")
    fallen: bool = Field(False, description="the target is")
    stealth: bool = Field(False, description="the target has Stealth")
    sixth_sense: bool = Field(False, description="the shooter has Sixth Sense")
    swarm: bool = Field(False, description="the target is a Swarm")
    rules: str = Field("none", description=f"the target's other {_RULES}")


class TransfixCase(LedCase):
    power: Dice = Field(2, description="the successes spent on the spell")


class MoraleCase(LedCase):
    cause: Literal["gruesome", "terror", "leader", "half"] = Field(
        "gruesome", description="gruesome, terror, leader or half"
    )
    evil_leader: bool = Field(False, description="an Evil leader is within Short")
    rules: str = Field("none", description="special rules, such as undead")


class HazardCase(LedCase):
    protection: bool = Field(False, description="it has hazard protection")


class CrossingCase(LedCase):
    strength: Dice = Field(2, description="the trap's")
    combat: Combat | None = Field(None, description="the model's, to fight a sprung trap out")


class EvilCase(Strict):
    crowd: Literal["even", "friends", "enemies"] = Field(
        "even", description="who is more or bigger in the melee: even, friends or enemies"
    )


class PotionCase(QualityCase):
    potion: str = Field("fire-breath", description="fire-breath, poison or might")
    held: bool = Field(False, description="it is already in the mouth")
    dice: Dice = Field(2, description="rolled to activate")
    combat: Combat = Field(3, description="the holder's")
    enemy: Combat | None = Field(None, description="the Combat of a shot at the holder beforehand")


class PhobiaCase(QualityCase):
    enemy: str | None = Field(None, description="the kind that charges it; or list what it fears")
    rules: str = Field("none", description="special rules, such as fearless")


class InsanityCase(Strict):
    rolls: Annotated[int, Field(ge=1, le=50, description="on the table; the worst stands")] = 1


class MutationCase(QualityCase):
    dice: Dice = Field(3, description="rolled to activate")
    which: bool = Field(False, description="name the mutations")


class CareerCase(QualityCase):
    combat: Combat = Field(3, description="at the start")
    rules: str = Field("none", description="its special rules besides Mutant")
    battles: Annotated[int, Field(ge=1, le=20, description="in the campaign")] = 5
    activations: Annotated[int, Field(ge=1, le=15, description="in each battle")] = 6
    dice: Dice = Field(3, description="rolled to activate")
    raised: Annotated[int, Field(ge=1)] | None = Field(
        None, description="the battle after which it is slain, and raised by a necromancer"
    )
    measure: Literal["cost", "survival", "mutations"] = Field(
        "cost", description="cost, survival or mutations"
    )


class ImmortalCase(QualityCase):
    turns: Annotated[int, Field(ge=1, le=200, description="of its side's, since it died")] = 4
    gruesome: bool = Field(False, description="the kill was")
