"""Blades' profiles as a price formula sees them: Quality, Combat and special rules."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Profile, build_profile
from analyzer.games.blades.data.schema import Roster
from analyzer.games.space import Kind, Space, Stat, Unit, ability
from analyzer.language import _
from analyzer.ruleset.model.validation import Faults


def space_of(loaded: Loaded) -> Space:
    rules = {
        id: ability(id, str(rule.name))
        for profile in loaded.profiles.values()
        for id, rule in profile.rules.items()
    }
    stats = [Stat("quality", _("Quality"), better=-1, suffix="+"), Stat("combat", _("Combat"))]
    return Space(
        [*stats, *rules.values()],
        [],
        {id: (_kind(profile, rules),) for id, profile in loaded.profiles.items()},
        partial(_roster, Glossary(loaded.ruleset), rules),
        {
            id: [*(str(rule.name) for rule in profile.unplayed), *profile.unknown]
            for id, profile in loaded.profiles.items()
        },
    )


def _kind(profile: Profile, rules: Mapping[str, Stat]) -> Kind:
    values = {"quality": profile.quality, "combat": profile.combat}
    return Kind(1, values | {rules[id].key: 1 for id in profile.rules})


def _roster(glossary: Glossary, rules: Mapping[str, Stat], unit: Unit) -> dict[str, Any] | None:
    values = unit[0].values
    roster = {
        "quality": int(values["quality"]),
        "combat": int(values["combat"]),
        "abilities": [id for id, stat in rules.items() if stat.key in values],
    }
    try:
        build_profile("generated", Roster.model_validate(roster), glossary)
    except Faults:  # as for rules that exclude each other
        return None
    return roster
