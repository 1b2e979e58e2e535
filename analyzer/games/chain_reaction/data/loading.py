"""From a source's tree to checked data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from analyzer.errors import InputError, unknown
from analyzer.games.chain_reaction.data.maps.plan import Plan
from analyzer.games.chain_reaction.data.maps.reading import open_plan
from analyzer.games.chain_reaction.data.profiles import TRAITS, Squad, build_squad
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset, Scenario
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.checks import anchor_faults, answer_faults
from analyzer.ruleset.model.scenarios import scenario_faults, scenario_of
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import Fault, Faults, refusal, validated

# The open questions of the rules that the code looks up, and the answers that it can play.
_ENGINE_READINGS = {
    "blast-size": {"diameter", "radius"},
    "blast-origin": {"each-way", "split"},
    "night-vision": {"twice", "step"},
    "damage": {"recovery", "knockdown"},
}


@dataclass(frozen=True)
class Loaded:
    """A checked ruleset, with its rosters resolved and one scenario chosen."""

    ruleset: ChainReactionRuleset
    squads: dict[str, Squad]
    scenario_name: str
    scenario: Scenario
    plan: Plan | None  # if the scenario is indoors


def load(tree: Node, scenario: str | None, files: Files) -> Loaded:
    """Check a ruleset, and resolve it for a scenario, or for its default one if that is None."""
    ruleset = validated(ChainReactionRuleset, tree)
    name = scenario or ruleset.default_scenario
    if scenario is not None and scenario not in ruleset.scenarios:
        raise InputError(unknown("scenario", scenario, ruleset.scenarios))
    faults = [*ruleset.reading_faults(), *_gear_faults(ruleset), *_setting_faults(ruleset, tree)]
    squads = {}
    for roster_id, roster in ruleset.rosters.items():
        try:
            squads[roster_id] = build_squad(roster_id, roster, ruleset)
        except Faults as error:
            faults += error.under("rosters", roster_id)
    if faults:
        raise refusal(tree, faults)
    setting = scenario_of(Scenario, tree, name)
    plan = None
    if setting.map:
        path = ["scenario", "map"]
        if "map" in ruleset.scenarios[name]:
            path = ["scenarios", name, "map"]
        plan = _battle_plan(tree, path, setting.map, files, ruleset.base.doors_open)
    return Loaded(ruleset, squads, name, setting, plan)


def _battle_plan(tree: Node, path: list[str], name: str, files: Files, doors_open: bool) -> Plan:
    """Read and check the map that is named at `path`. Doors that cannot be opened become wall."""
    try:
        plan = open_plan(name, _folder_of(tree, path), files)
        if not doors_open:
            plan = replace(plan, doors=frozenset())
        plan.opened.check_for_battle()
    except InputError as error:
        raise refusal(tree, [(path, str(error))]) from None
    return plan


def _folder_of(tree: Node, path: list[str]) -> Path:
    """The folder of the ruleset file that sets a value, or the current one if no file does."""
    node = tree
    for key in path:
        node = node.child(key) or node
    file, separator, _ = node.place.rpartition(", line ")
    if not separator:
        return Path()
    return Path(file).parent


def _gear_faults(ruleset: ChainReactionRuleset) -> Iterator[Fault]:
    """The unknown armours and weapons that the ruleset names outside its rosters."""
    for name, weapon in ruleset.weapons.items():
        for armour in sorted(weapon.against.keys() - ruleset.armour.keys()):
            yield ["weapons", name, "against", armour], unknown("armour", armour, ruleset.armour)
    for path, name, kind in (
        (["base", "unarmed"], ruleset.base.unarmed, "melee"),
        (["probe", "gun"], ruleset.probe.gun, "gun"),
    ):
        known = [key for key, weapon in ruleset.weapons.items() if weapon.kind == kind]
        if name not in known:
            yield path, unknown(f"weapon of the kind '{kind}'", name, known)
    if ruleset.probe.armour not in ruleset.armour:
        yield ["probe", "armour"], unknown("armour", ruleset.probe.armour, ruleset.armour)


def _setting_faults(ruleset: ChainReactionRuleset, tree: Node) -> Iterator[Fault]:
    """The faults in the scenarios, the probe's settings, the anchor and the readings."""
    yield from scenario_faults(Scenario, tree)
    things = [*ruleset.weapons, *TRAITS]
    for name, setting in ruleset.probe.settings.items():
        yield from setting.faults(name, ruleset.scenarios, (), things)
    if ruleset.anchor in ruleset.weapons and ruleset.anchor not in ruleset.rosters:
        yield (
            ["anchor"],
            f"is a weapon; to set the scale by it, run prices --scale {ruleset.anchor}",
        )
        return
    prices = {key: roster.points for key, roster in ruleset.rosters.items()}
    yield from anchor_faults(ruleset.anchor, prices)
    yield from answer_faults(ruleset, _ENGINE_READINGS)
