"""The ways to change one roster."""

from functools import partial

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.dials import Dial, Figure
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """A profile's dials for Quality and Combat.

    A warband has none. It is changed through its profiles, which other warbands may share.
    """
    if roster not in loaded.profiles:
        return []
    profile = loaded.profiles[roster]
    change_quality = partial(_change_stat, loaded, tree, roster, "quality", -1, range(2, 7))
    change_combat = partial(_change_stat, loaded, tree, roster, "combat", 1, range(7))
    return [
        Dial(_("Quality"), change_quality, [Figure("quality", profile.quality, -1)]),
        Dial(_("Combat"), change_combat, [Figure("combat", profile.combat)]),
    ]


def _change_stat(
    loaded: Loaded, tree: Node, roster: str, stat: str, direction: int, allowed: range, amount: int
) -> list[Edit]:
    """The edit that improves a stat by `amount`, or none if the result is not allowed.

    `direction` is 1 if a higher value is better, and -1 if a lower one is.
    """
    value = getattr(loaded.profiles[roster], stat) + direction * amount
    if value not in allowed:
        return []
    return [edit_at(tree, ["rosters", roster, stat], value)]


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    """The edits that take each special rule from a profile, by the rule's name.

    A rule that another one requires cannot be removed by itself. The model keeps its kind.
    """
    profile = loaded.profiles.get(roster)
    if profile is None:
        return {}
    removals = {}
    for name, rule in profile.rules.items():
        if any(name in other.requires for other in profile.rules.values()):
            continue
        kept = [other for other in profile.written.abilities if other != name]
        values: dict[str, object] = {"abilities": kept}
        if loaded.ruleset.rosters[roster].unmodelled:  # the rule may be written in that list
            values["unmodelled"] = list(profile.written.unmodelled)
        if rule.kind:
            values["kind"] = profile.kind
        removals[str(rule.name)] = [
            edit_at(tree, ["rosters", roster, key], value) for key, value in values.items()
        ]
    return removals
