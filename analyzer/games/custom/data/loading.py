"""From a source's tree to checked data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from analyzer.dice.expressions import Expression, names_in, throws_in
from analyzer.errors import InputError, unknown
from analyzer.games.armies import Build
from analyzer.games.custom.data.builder import Builder
from analyzer.games.custom.data.builds import Builds
from analyzer.games.custom.data.checks import system_faults
from analyzer.games.custom.data.forces import joining_faults, slot_faults, transport_faults
from analyzer.games.custom.data.grants import InPlay, in_play
from analyzer.games.custom.data.names import Names, Place
from analyzer.games.custom.data.profiles import Squad
from analyzer.games.custom.data.schema import CustomRuleset, Scenario, form_of, schemas_for
from analyzer.games.custom.data.system import System, system_of
from analyzer.games.custom.data.upgrades import Armoury
from analyzer.games.custom.data.vocabulary import FIXED
from analyzer.games.custom.tactics.styles import SKILLED
from analyzer.ruleset.model.checks import anchor_faults
from analyzer.ruleset.model.scenarios import scenario_faults, scenario_of
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.model.validation import Fault, Faults, refusal, validated

Built = TypeVar("Built")


@dataclass(frozen=True)
class Loaded:
    """A ruleset, checked and resolved, with the scenario that was chosen."""

    ruleset: CustomRuleset
    system: System
    squads: dict[str, Squad]  # the bare rosters
    units: dict[str, Squad]  # those, then each with one upgrade, and then each of the `builds`
    armoury: Armoury
    builds: dict[str, Build]
    named: tuple[Build, ...]  # the builds that were asked for, beyond those that are drawn
    seats: Expression  # that a model takes up in a transport
    scenario_name: str
    scenario: Scenario
    file: str  # the file to name when a formula goes wrong in play


def check(tree: Node) -> None:
    """Raise what `load` would. It is quicker, since it makes no builds for armies to draw."""
    load(tree, None, draws_builds=False)


def load(
    tree: Node, scenario: str | None, named: Sequence[Build] = (), draws_builds: bool = True
) -> Loaded:
    ruleset_schema, _weapon_schema = schemas_for(form_of(tree).stats)
    rules = validated(ruleset_schema, tree)
    if scenario is not None and scenario not in rules.scenarios:
        raise InputError(unknown("scenario", scenario, rules.scenarios))
    try:
        play = in_play(rules)
    except Faults as error:
        raise refusal(tree, error.faults) from None
    try:
        return _resolved(play, tree, scenario or rules.default_scenario, named, draws_builds)
    except Faults as error:
        raise refusal(tree, play.located(error.faults)) from None


def _resolved(
    play: InPlay, tree: Node, name: str, named: Sequence[Build], draws_builds: bool
) -> Loaded:
    """Resolve a validated ruleset on the scenario of this name. Raise `Faults`."""
    rules = play.rules
    holders = [holder for roster in rules.rosters.values() for holder in (roster, *roster.models)]
    names = Names(rules, {tag for holder in holders for tag in holder.tags}, rules.abilities)
    _raise_any([*names.faults(), *_setting_faults(rules, tree)])
    scenario = scenario_of(Scenario, tree, name)
    builder = Builder(rules, names)
    sections = [
        *(("rules", id) for id in rules.rules),
        *(("abilities", id) for id in play.abilities),
    ]
    defined = _build_all(builder.defined, sections)
    _build_all(builder.shared_by, [(ability,) for ability in defined])  # only to check them
    _build_all(builder.granted, [(ability,) for ability in defined])  # only to check the weapons
    armoury = Armoury(rules, builder)
    unshared = _build_all(builder.squad, rules.rosters.items())
    squads = {squad.id: armoury.sharing(squad) for squad in unshared}
    seats = _seats_formula(rules, names)
    _raise_any(
        [
            *_misplaced_abilities(squads.values()),
            *joining_faults(rules, squads),
            *transport_faults(rules, squads, seats),
            *slot_faults(rules, squads, name, scenario),
        ]
    )
    maker = Builds(armoury, squads)
    singles = [Build(squad.id, (id,)) for squad in squads.values() for id in squad.upgrades]
    _build_all(maker.squad, [(build,) for build in singles])
    drawn = maker.drawn() if draws_builds else []
    builds = {build.id: build for build in (*drawn, *named)}
    units = squads | {b.id: maker.squad(b) for b in (*singles, *builds.values())}
    abilities = list(builder.abilities.values())
    every_squad = list(units.values())
    system = system_of(
        rules,
        names,
        common_rules=defined[: len(rules.rules)],
        abilities=abilities,
        squads=every_squad,
        bare_hands=builder.weapon_in({"name": "-"}, []),
    )
    _raise_any(list(system_faults(rules, system, abilities, every_squad, builder.fractions, seats)))
    return Loaded(
        ruleset=rules,
        system=system,
        squads=squads,
        units=units,
        armoury=armoury,
        builds=builds,
        named=tuple(named),
        seats=seats,
        scenario_name=name,
        scenario=scenario,
        file=next(tree.own_places(), tree.place).partition(", line ")[0],
    )


def _raise_any(faults: list[Fault]) -> None:
    if faults:
        raise Faults(faults)


def _seats_formula(rules: CustomRuleset, names: Names) -> Expression:
    path: Path = ["transport", "seats"]
    seats = names.formula(rules.transport.seats, Place(), path)
    if throws_in(seats) or not names.facts.keys().isdisjoint(names_in(seats)):
        raise Faults.of(
            "it may read only a model's stats, tags and abilities, and roll no dice", *path
        )
    return seats


def _build_all(build: Callable[..., Built], calls: Iterable[tuple[object, ...]]) -> list[Built]:
    """Call `build` with each tuple of arguments, and raise the faults of all the calls together."""
    built, faults = [], []
    for arguments in calls:
        try:
            built.append(build(*arguments))
        except Faults as error:
            faults += error.faults
    _raise_any(list({str(fault): fault for fault in faults}.values()))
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
        if rule.weapon or rule.first or rule.shares:
            yield ["rules", id], "only an ability can have 'weapon', 'first' or 'shares'"
        if rule.picks_hero or rule.adds_range:
            yield ["rules", id], "only an ability can have 'picks_hero' or 'adds_range'"


def _misplaced_abilities(squads: Iterable[Squad]) -> Iterator[Fault]:
    """Yield a fault for each ability with `first` that is on a model."""
    for squad in squads:
        for ability in {a for profile in squad.profiles for a in profile.abilities if a.first}:
            yield ["rosters", squad.id], f"'{ability.id}' is an ability of a weapon; list it there"
