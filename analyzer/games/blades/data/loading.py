"""From a source's tree to checked data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analyzer import limits
from analyzer.errors import InputError, unknown
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.profiles import (
    Members,
    Profile,
    Warband,
    build_profile,
    build_warband,
    combination_faults,
)
from analyzer.games.blades.data.schema import BladesRuleset, Scenario
from analyzer.ruleset.model.scenarios import scenario_faults, scenario_of
from analyzer.ruleset.model.tree import SHIPPED, Node, is_shipped
from analyzer.ruleset.model.validation import Fault, Faults, refusal, validated


@dataclass(frozen=True)
class Loaded:
    """A checked ruleset, with its rosters resolved and one scenario chosen."""

    ruleset: BladesRuleset
    rosters: dict[str, Profile | Warband]
    scenario_name: str
    scenario: Scenario

    @property
    def profiles(self) -> dict[str, Profile]:
        return {
            name: roster for name, roster in self.rosters.items() if isinstance(roster, Profile)
        }

    def members(self, name: str) -> Members:
        """The profiles in a roster, with their counts. A profile is a roster of one model."""
        roster = self.rosters[name]
        if isinstance(roster, Profile):
            return [(roster, 1)]
        return roster.members


def load(tree: Node, scenario: str | None) -> Loaded:
    """Check a tree and resolve its rosters, for this scenario or else the default one.

    Each stage of checks relies on the last, so only the first stage with faults is reported.
    """
    tree = _without_shipped_parts_of_own_rules(tree)
    ruleset = validated(BladesRuleset, tree)
    if scenario is not None and scenario not in ruleset.scenarios:
        raise InputError(unknown("scenario", scenario, ruleset.scenarios))
    faults = [*ruleset.reading_faults(), *scenario_faults(Scenario, tree), *_name_faults(ruleset)]
    _refuse_if_any(tree, faults)
    _refuse_if_any(tree, list(_probe_faults(ruleset)))
    profiles = _build_profiles(tree, ruleset)
    warbands = _build_warbands(tree, ruleset, profiles)
    if ruleset.anchor is not None and ruleset.anchor not in profiles:
        raise refusal(tree, [(["anchor"], unknown("profile", ruleset.anchor, profiles))])
    name = scenario or ruleset.default_scenario
    rosters = {key: profiles.get(key) or warbands[key] for key in ruleset.rosters}
    return Loaded(ruleset, rosters, name, scenario_of(Scenario, tree, name))


def _refuse_if_any(tree: Node, faults: list[Fault]) -> None:
    if faults:
        raise refusal(tree, faults)


def _build_profiles(tree: Node, ruleset: BladesRuleset) -> dict[str, Profile]:
    glossary = Glossary(ruleset)
    profiles = {}
    faults: list[Fault] = []
    for name, roster in ruleset.rosters.items():
        if roster.models is not None:
            continue
        try:
            profiles[name] = build_profile(name, roster, glossary)
        except Faults as error:
            faults += error.under("rosters", name)
    _refuse_if_any(tree, faults)
    return profiles


def _build_warbands(
    tree: Node, ruleset: BladesRuleset, profiles: dict[str, Profile]
) -> dict[str, Warband]:
    warbands = {}
    faults: list[Fault] = []
    for name, roster in ruleset.rosters.items():
        if roster.models is None:
            continue
        try:
            warbands[name] = build_warband(name, roster, ruleset, profiles)
        except Faults as error:
            faults += error.under("rosters", name)
        if sum(roster.models.values()) > limits.MODELS_A_SIDE:
            cause = f"past the limit of {limits.MODELS_A_SIDE} models a side"
            faults.append((["rosters", name, "models"], cause))
    _refuse_if_any(tree, faults)
    return warbands


def _without_shipped_parts_of_own_rules(tree: Node) -> Node:
    """The tree, with each special rule that a user has defined cut loose from the shipped one.

    A user's own Hero, with its own `name` and `gives`, then inherits nothing from the core's Hero.
    """
    for name, rule in tree.entries["abilities"].entries.items():
        parts = [rule.child(key) for key in ("name", "gives")]
        if all(part and not is_shipped(part.place) for part in parts):
            tree = tree.with_node(("abilities", name), _without_core_entries(rule))
    return tree


def _without_core_entries(node: Node) -> Node:
    """The node without the entries, at any depth, that come from the shipped core rules."""
    if not node.entries:
        return node
    core = str(SHIPPED / "blades" / "core.yaml")
    kept = {
        key: _without_core_entries(child)
        for key, child in node.entries.items()
        if not child.place.startswith(core)
    }
    return replace(node, value=kept)


def _name_faults(ruleset: BladesRuleset) -> Iterator[Fault]:
    """A fault for each name of a special rule or a kind that the ruleset does not define."""
    for name, rule in ruleset.abilities.items():
        for key in ("requires", "excludes"):
            for index, other in enumerate(getattr(rule, key)):
                if other not in ruleset.abilities:
                    yield ["abilities", name, key, index], unknown("rule", other, ruleset.abilities)
        if rule.kind is not None and rule.kind not in ruleset.kinds:
            yield ["abilities", name, "kind"], unknown("kind", rule.kind, ruleset.kinds)
    for index, kind in enumerate(ruleset.tables.phobia):
        if kind not in ruleset.kinds:
            yield ["tables", "phobia", index], unknown("kind", kind, ruleset.kinds)
    prey = ruleset.tables.lethal.prey
    if prey not in ruleset.kinds:
        yield ["tables", "lethal", "prey"], unknown("kind", prey, ruleset.kinds)
    raised = ruleset.tables.necromancy.becomes
    if raised not in ruleset.abilities:
        yield ["tables", "necromancy", "becomes"], unknown("rule", raised, ruleset.abilities)


def _probe_faults(ruleset: BladesRuleset) -> Iterator[Fault]:
    """The faults in the settings and models that special rules are measured with."""
    for name, setting in ruleset.probe.settings.items():
        yield from setting.faults(name, ruleset.scenarios, ruleset.abilities, ruleset.abilities)
    for name, rule in ruleset.abilities.items():
        for index, others in enumerate(rule.measured_with):
            required = [needed for needed in rule.requires if needed not in others]
            rule_ids = [*others, *required, name]
            for _, cause in combination_faults("the model", rule_ids, ruleset.abilities):
                yield ["abilities", name, "measured_with", index], cause
