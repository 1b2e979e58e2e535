"""A roster with its defaults handed down to each kind of figure."""

from dataclasses import dataclass
from typing import Any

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
    """One kind of figure in a squad, and how many of it there are."""

    name: str
    count: int
    rep: int
    armour: str
    weapons: tuple[str, ...]
    traits: frozenset[str] = frozenset()

    def melee_weapons(self, ruleset: ChainReactionRuleset) -> list[str]:
        """The melee weapons that the figure carries, or else the ruleset's unarmed attack."""
        carried = [name for name in self.weapons if ruleset.weapons[name].kind == "melee"]
        if not carried:
            return [ruleset.base.unarmed]
        return carried

    def best_melee_weapon(self, ruleset: ChainReactionRuleset, armour: str) -> str:
        """The melee weapon with the most Impact against an armour. The first listed wins a tie."""
        weapons = self.melee_weapons(ruleset)
        return max(weapons, key=lambda name: ruleset.impact(ruleset.weapons[name], armour))

    def melee_impact(self, ruleset: ChainReactionRuleset, armour: str) -> int:
        """The Impact of the figure's best melee weapon against an armour."""
        return ruleset.impact(ruleset.weapons[self.best_melee_weapon(ruleset, armour)], armour)

    def dazzled(self, ruleset: ChainReactionRuleset) -> bool:
        """Whether a flash has a double effect on it."""
        return "night_vision" in self.traits and not ruleset.armour[self.armour].goggles


@dataclass(frozen=True)
class Squad:
    """A roster, resolved into its profiles."""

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
        """The traits that any of the figures has, in the order of `TRAITS`."""
        present = {trait for profile in self.profiles for trait in profile.traits}
        return [trait for trait in TRAITS if trait in present]

    def grenades(self, ruleset: ChainReactionRuleset) -> list[str]:
        """The kinds of thrown weapon that the squad carries."""
        carried = dict.fromkeys(name for profile in self.profiles for name in profile.weapons)
        return [name for name in carried if ruleset.weapons[name].kind == "thrown"]


def build_squad(roster_id: str, roster: Roster, ruleset: ChainReactionRuleset) -> Squad:
    """Resolve a roster into profiles. Raises `Faults` with everything that is wrong in it."""
    name = roster.name or Text(en=roster_id)
    profiles = []
    faults = _unknown_gear(roster, ruleset)
    for n, model in enumerate(roster.models):
        faults += Faults(_unknown_gear(model, ruleset)).under("models", n)
        stats = _stats_with_defaults(model, roster)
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


def _stats_with_defaults(model: Stats, roster: Roster) -> dict[str, Any]:
    """Each of a model's stats, taken from its roster where the model leaves it out."""
    stats = {}
    for key in Stats.model_fields:
        stats[key] = getattr(model, key)
        if stats[key] is None:
            stats[key] = getattr(roster, key)
    return stats


def _unknown_gear(stats: Stats, ruleset: ChainReactionRuleset) -> list[Fault]:
    """A fault for each weapon or armour that the ruleset does not define."""
    faults: list[Fault] = [
        (["weapons", n], unknown("weapon", weapon, ruleset.weapons))
        for n, weapon in enumerate(stats.weapons or ())
        if weapon not in ruleset.weapons
    ]
    if stats.armour is not None and stats.armour not in ruleset.armour:
        faults.append((["armour"], unknown("armour", stats.armour, ruleset.armour)))
    return faults
