"""The ways to change one roster, each spelt as `--set` changes."""

import json
from functools import partial

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.dials import Dial, Figure
from analyzer.language import _


def dials_of(loaded: Loaded, roster: str) -> list[Dial]:
    """A warband is changed through its profiles, which others may share, so it has none."""
    if roster not in loaded.profiles:
        return []
    profile = loaded.profiles[roster]
    quality, combat = Figure("quality", profile.quality, -1), Figure("combat", profile.combat)
    return [
        Dial(_("Quality"), partial(_stat, loaded, roster, "quality", -1, range(2, 7)), [quality]),
        Dial(_("Combat"), partial(_stat, loaded, roster, "combat", 1, range(7)), [combat]),
    ]


def _stat(
    loaded: Loaded, roster: str, stat: str, way: int, allowed: range, steps: int
) -> list[str]:
    value = getattr(loaded.profiles[roster], stat) + way * steps
    return [f"{roster}.{stat}={value}"] if value in allowed else []


def removals_of(loaded: Loaded, roster: str) -> dict[str, list[str]]:
    """A rule that another requires cannot go by itself. The model stays of its kind."""
    profile = loaded.profiles.get(roster)
    if profile is None:
        return {}
    removals = {}
    for name, rule in profile.rules.items():
        kept = [other for other in profile.written.abilities if other != name]
        if not any(name in other.requires for other in profile.rules.values()):
            changes = [f"{roster}.abilities={json.dumps(kept, ensure_ascii=False)}"]
            if loaded.ruleset.rosters[roster].unmodelled:  # it may be written there
                others = json.dumps(profile.written.unmodelled, ensure_ascii=False)
                changes.append(f"{roster}.unmodelled={others}")
            if rule.kind:
                changes.append(f"{roster}.kind={profile.kind}")
            removals[str(rule.name)] = changes
    return removals
