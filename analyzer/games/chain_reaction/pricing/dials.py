"""The ways to change one roster, each spelt as `--set` changes."""

import json
from collections.abc import Sequence
from functools import partial

from analyzer import limits
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.vocabulary import MOST_REP
from analyzer.games.chain_reaction.pricing.description import spoken
from analyzer.games.dials import Dial, Figure
from analyzer.language import _


def dials_of(loaded: Loaded, roster: str) -> list[Dial]:
    """Weapons belong to the ruleset, not to one roster, so they have no dial."""
    squad = loaded.squads[roster]

    def stepped(name: str, stat: str, scale: Sequence[object]) -> Dial:
        figures = [Figure(stat, 1 + scale.index(getattr(p, stat))) for p in squad.profiles]
        return Dial(name, partial(_stepped, loaded, roster, stat, scale), figures)

    return [
        stepped(_("Rep"), "rep", range(1, MOST_REP + 1)),
        stepped(_("armour"), "armour", loaded.ruleset.armours_in_order),
        Dial(_("figures"), partial(_figures, loaded, roster), [Figure("figures", squad.models)]),
    ]


def _stepped(
    loaded: Loaded, roster: str, stat: str, scale: Sequence[object], steps: int
) -> list[str]:
    places = [scale.index(getattr(p, stat)) + steps for p in loaded.squads[roster].profiles]
    if min(places) < 0 or max(places) >= len(scale):
        return []
    return _each(roster, stat, [str(scale[place]) for place in places])


def _each(roster: str, stat: str, values: list[str]) -> list[str]:
    if len(set(values)) == 1:
        return [f"{roster}.{stat}={values[0]}"]
    return [f"{roster}.models.{n}.{stat}={value}" for n, value in enumerate(values)]


def _figures(loaded: Loaded, roster: str, steps: int) -> list[str]:
    """More or fewer of its commonest kind. Of two as common, the first listed is the leader."""
    squad = loaded.squads[roster]
    count, n = max((profile.count, n) for n, profile in enumerate(squad.profiles))
    if count + steps < 1 or squad.models + steps > limits.MODELS_A_SIDE:
        return []
    if not _lists_models(loaded, roster):
        return [f"{roster}.models=[{{count: {count + steps}}}]"]
    return [f"{roster}.models.{n}.count={count + steps}"]


def _lists_models(loaded: Loaded, roster: str) -> bool:
    return "models" in loaded.ruleset.rosters[roster].model_fields_set


def removals_of(loaded: Loaded, roster: str) -> dict[str, list[str]]:
    """Its traits, and each kind of grenade."""
    rules, squad = loaded.ruleset, loaded.squads[roster]
    # Model by model where it can, because `troopers.medic` would mean a model called Medic.
    holders = [f"{roster}.models.{n}" for n in range(len(squad.profiles))]
    holders = holders if _lists_models(loaded, roster) else [roster]
    removals = {
        spoken(trait).capitalize(): [
            f"{holder}.{trait}=false"
            for holder, profile in zip(holders, squad.profiles, strict=True)
            if trait in profile.traits
        ]
        for trait in squad.traits
    }
    for name in squad.grenades(rules):
        kept = ([w for w in profile.weapons if w != name] for profile in squad.profiles)
        lists = [json.dumps(weapons, ensure_ascii=False) for weapons in kept]
        removals[rules.weapon_name(name)] = _each(roster, "weapons", lists)
    return removals
