"""From a source's tree to checked data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from analyzer.errors import InputError, unknown
from analyzer.games.custom.data.builder import Builder
from analyzer.games.custom.data.checks import system_faults
from analyzer.games.custom.data.names import Names
from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.data.schema import CustomRuleset, Scenario, form_of, schemas_for
from analyzer.games.custom.data.system import System, system_of
from analyzer.games.custom.data.vocabulary import FIXED
from analyzer.games.custom.tactics.styles import SKILLED
from analyzer.ruleset.model.checks import anchor_faults
from analyzer.ruleset.model.scenarios import scenario_faults, scenario_of
from analyzer.ruleset.model.tree import Node
from analyzer.ruleset.model.validation import Fault, Faults, refusal, validated

Built = TypeVar("Built")


@dataclass(frozen=True)
class Loaded:
    """A ruleset, checked and resolved, with the scenario that was chosen."""

    ruleset: CustomRuleset
    system: System
    squads: dict[str, Squad]
    upgraded: dict[str, Squad]  # each roster with each upgrade, by ids such as `guard+shield`
    scenario_name: str
    scenario: Scenario
    file: str  # the file to name when a formula goes wrong in play


def load(tree: Node, scenario: str | None) -> Loaded:
    ruleset_schema, _weapon_schema = schemas_for(form_of(tree).stats)
    rules = validated(ruleset_schema, tree)
    if scenario is not None and scenario not in rules.scenarios:
        raise InputError(unknown("scenario", scenario, rules.scenarios))
    try:
        system, squads, upgraded = _resolved(rules, tree)
    except Faults as error:
        raise refusal(tree, error.faults) from None
    name = scenario or rules.default_scenario
    file = next(tree.own_places(), tree.place).partition(", line ")[0]
    return Loaded(rules, system, squads, upgraded, name, scenario_of(Scenario, tree, name), file)


def _resolved(
    rules: CustomRuleset, tree: Node
) -> tuple[System, dict[str, Squad], dict[str, Squad]]:
    """Return a ruleset's system, its squads, and its squads with upgrades. Raise `Faults`."""
    holders = [holder for roster in rules.rosters.values() for holder in (roster, *roster.models)]
    names = Names(rules, {tag for holder in holders for tag in holder.tags}, rules.abilities)
    faults = [*names.faults(), *_setting_faults(rules, tree)]
    if faults:
        raise Faults(faults)
    builder = Builder(rules, names)
    sections = [(key, id) for key in ("rules", "abilities") for id in getattr(rules, key)]
    defined = _build_all(builder.defined, sections)
    _build_all(builder.granted, [(ability,) for ability in defined])  # only to check the weapons
    squads = {squad.id: squad for squad in _build_all(builder.squad, rules.rosters.items())}
    offers = [(squad, id) for squad in squads.values() for id in squad.upgrades]
    upgraded = {squad.id: squad for squad in _build_all(builder.upgraded, offers)}
    faults = list(_misplaced_abilities(squads.values()))
    if faults:
        raise Faults(faults)
    abilities = list(builder.abilities.values())
    every_squad = [*squads.values(), *upgraded.values()]
    system = system_of(
        rules,
        names,
        common_rules=defined[: len(rules.rules)],
        abilities=abilities,
        squads=every_squad,
        bare_hands=builder.weapon_in({"name": "-"}, []),
    )
    faults = list(system_faults(rules, system, abilities, every_squad, builder.fractions))
    if faults:
        raise Faults(faults)
    return system, squads, upgraded


def _build_all(build: Callable[..., Built], calls: Iterable[tuple[object, ...]]) -> list[Built]:
    """Call `build` with each tuple of arguments, and raise the faults of all the calls together."""
    built, faults = [], []
    for arguments in calls:
        try:
            built.append(build(*arguments))
        except Faults as error:
            faults += error.faults
    if faults:
        raise Faults(faults)
    return built


def _setting_faults(rules: CustomRuleset, tree: Node) -> Iterator[Fault]:
    yield from rules.reading_faults()
    yield from scenario_faults(Scenario, tree)
    yield from anchor_faults(rules.anchor, {key: r.points for key, r in rules.rosters.items()})
    for kind, (needed, *_optional) in FIXED.items():
        if needed not in getattr(rules.stats, kind):
            yield ["stats", kind], f"every game needs '{needed}'"
    for weight in rules.tactics.keys() - SKILLED.keys():
        yield ["tactics", weight], unknown("weight", weight, SKILLED)
    for id in rules.rules.keys() & rules.abilities.keys():
        yield ["rules", id], "an ability has the same id; choose another"
    for id, rule in rules.rules.items():
        if rule.weapon or rule.first:
            yield ["rules", id], "only an ability can have 'weapon' or 'first'"


def _misplaced_abilities(squads: Iterable[Squad]) -> Iterator[Fault]:
    """Yield a fault for each ability with `first` that is on a model."""
    for squad in squads:
        for ability in {a for profile in squad.profiles for a in profile.abilities if a.first}:
            yield ["rosters", squad.id], f"'{ability.id}' is an ability of a weapon; list it there"
