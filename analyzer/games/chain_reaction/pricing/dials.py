"""The ways to change one roster."""

from collections.abc import Sequence
from functools import partial

from analyzer import limits
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.profiles import Squad
from analyzer.games.chain_reaction.data.vocabulary import MOST_REP
from analyzer.games.chain_reaction.pricing.description import trait_name
from analyzer.games.dials import Dial, Figure, of_each_model
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node, Path


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """A roster's dials: its Rep, its armour and its number of figures.

    Weapons belong to the ruleset, not to one roster, so they have no dial.
    """
    squad = loaded.squads[roster]

    def stat_dial(name: str, stat: str, scale: Sequence[object]) -> Dial:
        figures = [Figure(stat, 1 + place) for place in _places_on_scale(squad, stat, scale)]
        return Dial(name, partial(_shift_stat, squad, tree, stat, scale), figures)

    resize = partial(_resize, loaded, tree, roster)
    return [
        stat_dial(_("Rep"), "rep", range(1, MOST_REP + 1)),
        stat_dial(_("armour"), "armour", loaded.ruleset.armours_in_order),
        Dial(_("figures"), resize, [Figure("figures", squad.models)]),
    ]


def _places_on_scale(squad: Squad, stat: str, scale: Sequence[object]) -> list[int]:
    """For each profile, the index of its stat among the values that the stat can take."""
    return [scale.index(getattr(profile, stat)) for profile in squad.profiles]


def _shift_stat(
    squad: Squad, tree: Node, stat: str, scale: Sequence[object], steps: int
) -> list[Edit]:
    """The edits that move every profile's stat along its scale; none if one would fall off it."""
    places = [place + steps for place in _places_on_scale(squad, stat, scale)]
    if min(places) < 0 or max(places) >= len(scale):
        return []
    return of_each_model(tree, squad.id, stat, [scale[place] for place in places])


def _resize(loaded: Loaded, tree: Node, roster: str, steps: int) -> list[Edit]:
    """The edits that add or remove figures of a roster's commonest kind; none past its limits.

    Of two kinds that are as common, the later is changed, since the first is likely the leader.
    """
    squad = loaded.squads[roster]
    count, n = max((profile.count, n) for n, profile in enumerate(squad.profiles))
    if count + steps < 1 or squad.models + steps > limits.MODELS_A_SIDE:
        return []
    if not _lists_models(loaded, roster):
        return [edit_at(tree, ["rosters", roster, "models"], [{"count": count + steps}])]
    return [edit_at(tree, ["rosters", roster, "models", n, "count"], count + steps)]


def _lists_models(loaded: Loaded, roster: str) -> bool:
    """Whether a roster is written with a list of `models`, and not as one implied figure."""
    return "models" in loaded.ruleset.rosters[roster].model_fields_set


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    """The edits that take away each of a roster's traits and kinds of grenade, by its name."""
    rules, squad = loaded.ruleset, loaded.squads[roster]
    profile_paths: list[Path] = [["rosters", roster]]
    if _lists_models(loaded, roster):
        profile_paths = [["rosters", roster, "models", n] for n in range(len(squad.profiles))]
    removals = {}
    for trait in squad.traits:
        removals[trait_name(trait).capitalize()] = [
            edit_at(tree, [*path, trait], False)
            for path, profile in zip(profile_paths, squad.profiles, strict=True)
            if trait in profile.traits
        ]
    for grenade in squad.grenades(rules):
        kept = []
        for profile in squad.profiles:
            kept.append([name for name in profile.weapons if name != grenade])
        removals[rules.weapon_name(grenade)] = of_each_model(tree, roster, "weapons", kept)
    return removals
