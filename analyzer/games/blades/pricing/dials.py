"""The ways to change one roster."""

from functools import partial

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.dials import Dial, Figure
from analyzer.language import _
from analyzer.ruleset.model.editor.edits import Edit, edit_at
from analyzer.ruleset.model.tree import Node


def dials_of(loaded: Loaded, tree: Node, roster: str) -> list[Dial]:
    """A warband is changed through its profiles, which others may share, so it has none."""
    if roster not in loaded.profiles:
        return []
    profile = loaded.profiles[roster]
    quality, combat = Figure("quality", profile.quality, -1), Figure("combat", profile.combat)
    return [
        Dial(
            _("Quality"),
            partial(_stat, loaded, tree, roster, "quality", -1, range(2, 7)),
            [quality],
        ),
        Dial(_("Combat"), partial(_stat, loaded, tree, roster, "combat", 1, range(7)), [combat]),
    ]


def _stat(
    loaded: Loaded, tree: Node, roster: str, stat: str, way: int, allowed: range, steps: int
) -> list[Edit]:
    value = getattr(loaded.profiles[roster], stat) + way * steps
    return [edit_at(tree, ["rosters", roster, stat], value)] if value in allowed else []


def removals_of(loaded: Loaded, tree: Node, roster: str) -> dict[str, list[Edit]]:
    """A rule that another requires cannot go by itself. The model stays of its kind."""
    profile = loaded.profiles.get(roster)
    if profile is None:
        return {}
    removals = {}
    for name, rule in profile.rules.items():
        kept = [other for other in profile.written.abilities if other != name]
        if not any(name in other.requires for other in profile.rules.values()):
            values: dict[str, object] = {"abilities": kept}
            if loaded.ruleset.rosters[roster].unmodelled:  # it may be written there
                values["unmodelled"] = list(profile.written.unmodelled)
            if rule.kind:
                values["kind"] = profile.kind
            changes = [edit_at(tree, ["rosters", roster, key], v) for key, v in values.items()]
            removals[str(rule.name)] = changes
    return removals
