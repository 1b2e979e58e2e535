"""The rule `attack`: one model's attack with one weapon, in any situation."""

import functools
from typing import Annotated

from pydantic import Field

from analyzer.errors import InputError, unknown
from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.odds.damage import Armed, Fighter, target_of, volley_of
from analyzer.games.custom.odds.volleys import Volleys
from analyzer.games.rules import Experiment, Rule
from analyzer.language import _
from analyzer.ruleset.model.names import loosely
from analyzer.ruleset.model.schema import Words
from analyzer.ruleset.model.validation import Strict


class AttackCase(Strict):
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
    armed = {str(w.name): (p, w) for p in reversed(ours.profiles) for w in reversed(p.weapons)}
    named = [name for name in reversed(armed) if loosely(case.weapon) in (loosely(name), "")]
    if not named:
        raise InputError(
            unknown("weapon", case.weapon, armed) if armed else f"{ours.id} has no weapon"
        )
    profile, weapon = armed[named[0]]
    situation: dict[str, float] = {"cover": case.cover, "attacker.charged": case.charged}
    situation["attacker.moved"] = case.moved or case.charged
    targets = [target_of(Fighter(theirs, each)) for each in theirs.profiles]
    attack = [Armed(Fighter(ours, profile), weapon, case.distance)] * len(targets)
    volley = volley_of(volleys, [attack], targets, situation)
    return Experiment(volley, range(volley.hp + 1))


def _squad(squads: dict[str, Squad], id: str) -> Squad:
    if id not in squads:
        raise InputError(unknown("roster", id, squads))
    return squads[id]
