"""The rule `attack`: one model's attack with one weapon, in any situation."""

import functools
from typing import Annotated

from pydantic import Field

from analyzer.errors import InputError, unknown
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.odds.damage import Armed, Fighter, target_of, volley_of
from analyzer.games.custom.odds.volleys import Volleys
from analyzer.games.rules import Experiment, Rule
from analyzer.language import _
from analyzer.ruleset.model.names import name_key
from analyzer.ruleset.model.schema import Words
from analyzer.ruleset.model.validation import Strict


class AttackCase(Strict):
    """The situation that `rule attack` is asked about."""

    attacker: Words = Field("", description="a roster; the first unless set")
    weapon: Words = Field("", description="by name; its first unless set")
    target: Words = Field("", description="a roster; the last unless set")
    distance: Annotated[float, Field(ge=0)] | None = Field(None, description="its range unless set")
    cover: bool = Field(False, description="the target has it")
    moved: bool = Field(False, description="the attacker has")
    charged: bool = Field(False, description="the attacker has")


def rules_of(volleys: Volleys) -> dict[str, Rule]:
    summary = _("The HP that a unit loses to one model's attack with one weapon.")
    return {"attack": Rule(summary, AttackCase, functools.partial(_attack, volleys))}


def _attack(volleys: Volleys, case: AttackCase) -> Experiment:
    squads = volleys.loaded.squads
    ours = _squad(squads, case.attacker or next(iter(squads)))
    theirs = _squad(squads, case.target or next(reversed(squads)))
    profile, weapon = _find_weapon(ours, case.weapon)
    situation: dict[str, float] = {"cover": case.cover, "attacker.charged": case.charged}
    situation["attacker.moved"] = case.moved or case.charged
    targets = [target_of(volleys.loaded, Fighter(theirs, kind)) for kind in theirs.profiles]
    attack = [Armed(Fighter(ours, profile), weapon, case.distance)] * len(targets)
    volley = volley_of(volleys, [attack], targets, situation, has_payments=True)
    return Experiment(volley, range(volley.hp + 1))


def _find_weapon(squad: Squad, name: str) -> tuple[Profile, Weapon]:
    """Return a roster's weapon of this name, with its model. No name stands for the first."""
    # Going backward leaves each name with the first model that carries it.
    by_name = {}
    for profile in reversed(squad.profiles):
        for weapon in reversed(profile.weapons):
            by_name[str(weapon.name)] = profile, weapon
    if not by_name:
        raise InputError(f"{squad.id} has no weapon")
    for known in reversed(by_name):
        if name_key(name) in (name_key(known), ""):
            return by_name[known]
    raise InputError(unknown("weapon", name, by_name))


def _squad(squads: dict[str, Squad], id: str) -> Squad:
    if id not in squads:
        raise InputError(unknown("roster", id, squads))
    return squads[id]
