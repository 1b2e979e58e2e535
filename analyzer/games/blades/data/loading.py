"""From a source's tree to checked data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from analyzer import limits
from analyzer.errors import InputError, unknown
from analyzer.games.blades.data.glossary import Glossary
from analyzer.games.blades.data.profiles import (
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
    ruleset: BladesRuleset
    rosters: dict[str, Profile | Warband]
    scenario_name: str
    scenario: Scenario

    @property
    def profiles(self) -> dict[str, Profile]:
        return {name: r for name, r in self.rosters.items() if isinstance(r, Profile)}

    def members(self, roster: str) -> Sequence[tuple[Profile, int]]:
        found = self.rosters[roster]
        return [(found, 1)] if isinstance(found, Profile) else found.members


def load(tree: Node, scenario: str | None) -> Loaded:
    tree = _with_own_rules_whole(tree)
    ruleset = validated(BladesRuleset, tree)
    if scenario is not None and scenario not in ruleset.scenarios:
        raise InputError(unknown("scenario", scenario, ruleset.scenarios))
    faults = [*ruleset.reading_faults(), *scenario_faults(Scenario, tree), *_name_faults(ruleset)]
    faults = faults or list(_probe_faults(ruleset))
    glossary = Glossary(ruleset)
    profiles: dict[str, Profile] = {}
    warbands: dict[str, Warband] = {}
    if not faults:
        for name, roster in ruleset.rosters.items():
            try:
                if roster.models is None:
                    profiles[name] = build_profile(name, roster, glossary)
            except Faults as error:
                faults += error.under("rosters", name)
    if not faults:
        for name, roster in ruleset.rosters.items():
            try:
                if roster.models is not None:
                    warbands[name] = build_warband(name, roster, ruleset, profiles)
            except Faults as error:
                faults += error.under("rosters", name)
            if sum((roster.models or {}).values()) > limits.MODELS_A_SIDE:
                cause = f"past the limit of {limits.MODELS_A_SIDE} models a side"
                faults.append((["rosters", name, "models"], cause))
    if not faults and ruleset.anchor is not None and ruleset.anchor not in profiles:
        faults.append((["anchor"], unknown("profile", ruleset.anchor, profiles)))
    if faults:
        raise refusal(tree, faults)
    name = scenario or ruleset.default_scenario
    rosters = {key: profiles.get(key) or warbands[key] for key in ruleset.rosters}
    return Loaded(ruleset, rosters, name, scenario_of(Scenario, tree, name))


def _with_own_rules_whole(tree: Node) -> Node:
    """A user's own Hero, with its name and stats, takes nothing from the shipped one."""
    core = str(SHIPPED / "blades" / "core.yaml")

    def own(node: Node) -> Node:
        kept = {key: own(n) for key, n in node.entries.items() if not n.place.startswith(core)}
        return replace(node, value=kept) if node.entries else node

    for name, rule in tree.entries["abilities"].entries.items():
        parts = [rule.child(key) for key in ("name", "gives")]
        if all(part and not is_shipped(part.place) for part in parts):
            tree = tree.with_node(("abilities", name), own(rule))
    return tree


def _name_faults(ruleset: BladesRuleset) -> Iterator[Fault]:
    for name, rule in ruleset.abilities.items():
        for key in ("requires", "excludes"):
            for n, other in enumerate(getattr(rule, key)):
                if other not in ruleset.abilities:
                    yield ["abilities", name, key, n], unknown("rule", other, ruleset.abilities)
        if rule.kind is not None and rule.kind not in ruleset.kinds:
            yield ["abilities", name, "kind"], unknown("kind", rule.kind, ruleset.kinds)
    for n, kind in enumerate(ruleset.tables.phobia):
        if kind not in ruleset.kinds:
            yield ["tables", "phobia", n], unknown("kind", kind, ruleset.kinds)
    if (prey := ruleset.tables.lethal.prey) not in ruleset.kinds:
        yield ["tables", "lethal", "prey"], unknown("kind", prey, ruleset.kinds)
    if (raised := ruleset.tables.necromancy.becomes) not in ruleset.abilities:
        yield ["tables", "necromancy", "becomes"], unknown("rule", raised, ruleset.abilities)


def _probe_faults(ruleset: BladesRuleset) -> Iterator[Fault]:
    for name, setting in ruleset.probe.settings.items():
        yield from setting.faults(name, ruleset.scenarios, ruleset.abilities, ruleset.abilities)
    for name, rule in ruleset.abilities.items():
        for n, others in enumerate(rule.measured_with):
            held = [*others, *(needed for needed in rule.requires if needed not in others), name]
            for _, cause in combination_faults("the model", held, ruleset.abilities):
                yield ["abilities", name, "measured_with", n], cause
