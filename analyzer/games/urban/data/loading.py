"""From a source's tree to checked data."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from analyzer import limits
from analyzer.errors import InputError, unknown
from analyzer.games.urban.data.abilities import Library
from analyzer.games.urban.data.profiles import Squad, build_squad
from analyzer.games.urban.data.schema import AbilityTemplate, Roster, Scenario, UrbanRuleset
from analyzer.ruleset.model.checks import anchor_faults, answer_faults
from analyzer.ruleset.model.scenarios import scenario_faults, scenario_of
from analyzer.ruleset.model.tree import Node, Path
from analyzer.ruleset.model.validation import Fault, Faults, faults_of, refusal

_TEMPLATES = TypeAdapter(dict[str, AbilityTemplate])
_ENGINE_READINGS = {  # the readings that the engine asks about, and the answers that it knows
    "crit": {"formula", "raw-sum"},
    "engaged": {"melee-only", "free"},
    "area-roll": {"shared", "each"},
    "elven-reroll": {"total", "per-die"},
    "elven-move": {"plain", "lower"},
}


@dataclass(frozen=True)
class Loaded:
    """A checked ruleset, with its rosters resolved and one scenario chosen."""

    ruleset: UrbanRuleset
    squads: dict[str, Squad]
    scenario_name: str
    scenario: Scenario


def load(tree: Node, scenario: str | None) -> Loaded:
    """Check a ruleset, and raise one error that lists all its faults if it has any."""
    try:
        ruleset = UrbanRuleset.model_validate(tree.plain())
    except ValidationError as error:
        raise refusal(tree, [*faults_of(UrbanRuleset, error), *_further_faults(tree)]) from None
    name = scenario or ruleset.default_scenario
    if scenario is not None and scenario not in ruleset.scenarios:
        raise InputError(unknown("scenario", scenario, ruleset.scenarios))
    library = Library(ruleset.abilities)
    faults = [*ruleset.reading_faults(), *library.faults(), *_setting_faults(ruleset, tree)]
    squads = {}
    if not faults:
        for roster_id, roster in ruleset.rosters.items():
            try:
                squads[roster_id] = build_squad(roster_id, roster, library)
            except Faults as error:
                faults += error.under("rosters", roster_id)
    if faults or tree.slips:
        raise refusal(tree, faults)
    return Loaded(ruleset, squads, name, scenario_of(Scenario, tree, name))


def _further_faults(tree: Node) -> Iterator[Fault]:
    """The faults in abilities and rosters that can be found though the schema is not met.

    They are reported with the schema's, so that one run lists them all.
    """
    try:
        library = Library(_TEMPLATES.validate_python(tree.get("abilities")))
    except ValidationError:
        return
    rosters = (tree.child("rosters") or Node({}, "")).entries
    if len(rosters) > limits.ROSTERS:
        return
    for name, node in rosters.items():
        try:
            build_squad(name, Roster.model_validate(node.plain()), library)
        except Faults as error:
            yield from error.under("rosters", name)
        except ValidationError:
            yield from _ability_faults(node, ["rosters", name], library)


def _ability_faults(holder: Node, path: Path, library: Library) -> Iterator[Fault]:
    """The faults in the abilities of a roster or model, and of the models under it."""
    abilities = (holder.child("abilities") or Node([], "")).items
    models = (holder.child("models") or Node([], "")).items
    for n, entry in enumerate(abilities[: limits.ABILITIES_A_MODEL]):
        try:
            library.ability(entry.plain())
        except Faults as error:
            yield from error.under(*path, "abilities", n)
    for n, model in enumerate(models[: limits.MODELS_A_SIDE]):
        yield from _ability_faults(model, [*path, "models", n], library)


def _setting_faults(ruleset: UrbanRuleset, tree: Node) -> Iterator[Fault]:
    yield from scenario_faults(Scenario, tree)
    yield from anchor_faults(ruleset.anchor, {key: r.points for key, r in ruleset.rosters.items()})
    yield from answer_faults(ruleset, _ENGINE_READINGS)
