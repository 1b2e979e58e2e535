"""A roster with its defaults handed down to each kind of figure."""

from dataclasses import dataclass

from analyzer import limits
from analyzer.errors import unknown
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Roster, Stats
from analyzer.language import mark_for_translation
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.validation import Fault, Faults

TRAITS = {
    "medic": mark_for_translation("Adds a die against its own Rep when it checks the wounded."),
    "equipment": mark_for_translation(
        "Medical equipment: adds a die when it checks the wounded, or is checked."
    ),
    "night_vision": mark_for_translation(
        "A flashbang has a double effect on it, unless its armour has goggles."
    ),
    "mounted": mark_for_translation("Scores more in melee when it charges."),
    "timer": mark_for_translation("Can put a timer on a grenade."),
    "remote": mark_for_translation("Can set a grenade off from afar."),
}


@dataclass(frozen=True)
class Profile:
    name: str
    count: int
    rep: int
    armour: str
    weapons: tuple[str, ...]
    traits: frozenset[str] = frozenset()

    def melee_weapons(self, ruleset: ChainReactionRuleset) -> list[str]:
        """What it may fight a melee with."""
        carried = [w for w in self.weapons if ruleset.weapons[w].kind == "melee"]
        return carried or [ruleset.base.unarmed]

    def best_melee_weapon(self, ruleset: ChainReactionRuleset, armour: str) -> str:
        """The one with the highest Impact against an armour; of two alike, the first listed."""
        weapons = self.melee_weapons(ruleset)
        return max(weapons, key=lambda name: ruleset.impact(ruleset.weapons[name], armour))

    def melee_impact(self, ruleset: ChainReactionRuleset, armour: str) -> int:
        return ruleset.impact(ruleset.weapons[self.best_melee_weapon(ruleset, armour)], armour)

    def dazzled(self, ruleset: ChainReactionRuleset) -> bool:
        """Whether a flash has a double effect on it."""
        return "night_vision" in self.traits and not ruleset.armour[self.armour].goggles


@dataclass(frozen=True)
class Squad:
    id: str
    name: Text
    points: float | None
    limit: int | None
    profiles: tuple[Profile, ...]

    @property
    def models(self) -> int:
        return sum(profile.count for profile in self.profiles)

    @property
    def traits(self) -> list[str]:
        return [t for t in TRAITS if any(t in profile.traits for profile in self.profiles)]

    def grenades(self, ruleset: ChainReactionRuleset) -> list[str]:
        carried = dict.fromkeys(name for profile in self.profiles for name in profile.weapons)
        return [name for name in carried if ruleset.weapons[name].kind == "thrown"]


def build_squad(roster_id: str, roster: Roster, ruleset: ChainReactionRuleset) -> Squad:
    name, profiles = roster.name or Text(en=roster_id), []
    faults = _unknown_gear(roster, ruleset)
    for n, model in enumerate(roster.models):
        faults += Faults(_unknown_gear(model, ruleset)).under("models", n)
        stats = {
            key: getattr(roster if getattr(model, key) is None else model, key)
            for key in Stats.model_fields
        }
        if stats["rep"] is None:
            faults.append((["models", n, "rep"], "is missing, here and on the roster"))
        profiles.append(
            Profile(
                name=str(model.name or name),
                count=model.count,
                rep=stats["rep"],
                armour=stats["armour"] or next(iter(ruleset.armour)),
                weapons=tuple(stats["weapons"] or ()),
                traits=frozenset(trait for trait in TRAITS if stats[trait]),
            )
        )
    squad = Squad(roster_id, name, roster.points, roster.limit, tuple(profiles))
    if squad.models > limits.MODELS_A_SIDE:
        faults.append((["models"], f"past the limit of {limits.MODELS_A_SIDE} models a side"))
    if faults:
        raise Faults(faults)
    return squad


def _unknown_gear(stats: Stats, ruleset: ChainReactionRuleset) -> list[Fault]:
    faults: list[Fault] = [
        (["weapons", n], unknown("weapon", weapon, ruleset.weapons))
        for n, weapon in enumerate(stats.weapons or ())
        if weapon not in ruleset.weapons
    ]
    if stats.armour is not None and stats.armour not in ruleset.armour:
        faults.append((["armour"], unknown("armour", stats.armour, ruleset.armour)))
    return faults
