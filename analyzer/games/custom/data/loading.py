"""From a source's tree to checked data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from analyzer.errors import InputError, unknown
from analyzer.games.custom.data.names import Names
from analyzer.games.custom.data.profiles import Builder, Squad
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
    ruleset: CustomRuleset
    system: System
    squads: dict[str, Squad]
    upgraded: dict[
        str, Squad
    ]  # each roster with each of its upgrades, by ids such as `guard+shield`
    scenario_name: str
    scenario: Scenario
    file: str  # that its formulas are blamed on


def load(tree: Node, scenario: str | None) -> Loaded:
    rules = validated(schemas_for(form_of(tree).stats)[0], tree)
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
    holders = [holder for roster in rules.rosters.values() for holder in (roster, *roster.models)]
    names = Names(rules, {tag for holder in holders for tag in holder.tags}, rules.abilities)
    if faults := [*names.faults(), *_setting_faults(rules, tree)]:
        raise Faults(faults)
    builder = Builder(rules, names)
    sections = [(key, id) for key in ("rules", "abilities") for id in getattr(rules, key)]
    defined = _each(lambda at: builder.defined(*at), sections)
    _each(builder.granted, defined)
    squads = {s.id: s for s in _each(lambda at: builder.squad(*at), rules.rosters.items())}
    offers = [(squad, id) for squad in squads.values() for id in squad.upgrades]
    upgraded = {s.id: s for s in _each(lambda at: builder.upgraded(*at), offers)}
    everyones, every = defined[: len(rules.rules)], [*squads.values(), *upgraded.values()]
    if faults := list(_misplaced(rules, squads.values())):
        raise Faults(faults)
    read, bare_hands = list(builder.abilities.values()), builder.weapon_in({"name": "-"}, [])
    system = system_of(rules, names, everyones, read, every, bare_hands, builder.fractions)
    return system, squads, upgraded


def _each(build: Callable[..., Built], items: Iterable[object]) -> list[Built]:
    """One run tells the faults of them all."""
    built, faults = [], []
    for item in items:
        try:
            built.append(build(item))
        except Faults as error:
            faults += error.faults
    if faults:
        raise Faults(faults)
    return built


def _setting_faults(rules: CustomRuleset, tree: Node) -> Iterator[Fault]:
    yield from rules.reading_faults()
    yield from scenario_faults(Scenario, tree)
    yield from anchor_faults(rules.anchor, {key: r.points for key, r in rules.rosters.items()})
    for of, needed in FIXED.items():
        if needed[0] not in getattr(rules.stats, of):
            yield ["stats", of], f"every game needs '{needed[0]}'"
    for weight in rules.tactics.keys() - SKILLED.keys():
        yield ["tactics", weight], unknown("weight", weight, SKILLED)
    for id in rules.rules.keys() & rules.abilities.keys():
        yield ["rules", id], "an ability has the same id; choose another"
    for id, rule in rules.rules.items():
        if rule.weapon or rule.first:
            yield ["rules", id], "only an ability can have 'weapon' or 'first'"


def _misplaced(rules: CustomRuleset, squads: Iterable[Squad]) -> Iterator[Fault]:
    for squad in squads:
        for ability in {a for profile in squad.profiles for a in profile.abilities if a.first}:
            yield ["rosters", squad.id], f"'{ability.id}' is an ability of a weapon; list it there"
