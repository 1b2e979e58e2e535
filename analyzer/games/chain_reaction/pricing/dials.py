"""The ways to change one roster."""

from collections.abc import Sequence
from functools import partial

from analyzer import limits
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.vocabulary import MOST_REP
from analyzer.games.chain_reaction.pricing.description import trait_name
from analyzer.games.dials import Dial, Figure, of_each_model
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node, Path


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """Weapons belong to the ruleset, not to one roster, so they have no dial."""
    squad = loaded.squads[roster]

    def stepped(name: str, stat: str, scale: Sequence[object]) -> Dial:
        figures = [Figure(stat, 1 + scale.index(getattr(p, stat))) for p in squad.profiles]
        return Dial(name, partial(_stepped, loaded, tree, roster, stat, scale), figures)

    return [
        stepped(_("Rep"), "rep", range(1, MOST_REP + 1)),
        stepped(_("armour"), "armour", loaded.ruleset.armours_in_order),
        Dial(
            _("figures"), partial(_figures, loaded, tree, roster), [Figure("figures", squad.models)]
        ),
    ]


def _stepped(
    loaded: Loaded, tree: Node, roster: str, stat: str, scale: Sequence[object], steps: int
) -> list[Edit]:
    places = [scale.index(getattr(p, stat)) + steps for p in loaded.squads[roster].profiles]
    if min(places) < 0 or max(places) >= len(scale):
        return []
    return of_each_model(tree, roster, stat, [scale[place] for place in places])


def _figures(loaded: Loaded, tree: Node, roster: str, steps: int) -> list[Edit]:
    """More or fewer of its commonest kind. Of two as common, the first listed is the leader."""
    squad = loaded.squads[roster]
    count, n = max((profile.count, n) for n, profile in enumerate(squad.profiles))
    if count + steps < 1 or squad.models + steps > limits.MODELS_A_SIDE:
        return []
    if not _lists_models(loaded, roster):
        return [edit_at(tree, ["rosters", roster, "models"], [{"count": count + steps}])]
    return [edit_at(tree, ["rosters", roster, "models", n, "count"], count + steps)]


def _lists_models(loaded: Loaded, roster: str) -> bool:
    return "models" in loaded.ruleset.rosters[roster].model_fields_set


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    """Its traits, and each kind of grenade."""
    rules, squad = loaded.ruleset, loaded.squads[roster]
    holders: list[Path] = [["rosters", roster]]
    if _lists_models(loaded, roster):
        holders = [["rosters", roster, "models", n] for n in range(len(squad.profiles))]
    removals = {
        trait_name(trait).capitalize(): [
            edit_at(tree, [*holder, trait], False)
            for holder, profile in zip(holders, squad.profiles, strict=True)
            if trait in profile.traits
        ]
        for trait in squad.traits
    }
    for name in squad.grenades(rules):
        kept = [[w for w in profile.weapons if w != name] for profile in squad.profiles]
        removals[rules.weapon_name(name)] = of_each_model(tree, roster, "weapons", kept)
    return removals
