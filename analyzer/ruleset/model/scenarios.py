"""A game's scenarios: the settings under `scenario`, with each one's own laid over them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from analyzer.errors import unknown
from analyzer.ruleset.model.overrides import LAYOUTS
from analyzer.ruleset.model.tree import Node, is_shipped
from analyzer.ruleset.model.validation import Fault, Schema, faults_of

_TERRAIN = ("walls", "barricades", "hedges", "pools")  # settings that count pieces


class _Priority(NamedTuple):
    """Of two settings that clash, the one with the greater priority wins."""

    is_scenarios_own: bool  # and not shared by all scenarios
    is_users: bool  # and not shipped


def scenario_of(schema: type[Schema], tree: Node, name: str) -> Schema:
    """The validated settings of the named scenario."""
    return schema.model_validate(_settings(tree.entries["scenario"], tree.at(["scenarios", name])))


def _settings(shared: Node, scenario: Node | None) -> dict[str, Any]:
    """The shared settings with a scenario's own laid over them.

    A layout, which is a map or a distance, clashes with terrain and with the other layout. The
    setting of lower priority is then switched off. Two of the same are left for validation to
    refuse.
    """
    own_nodes = scenario.entries if scenario else {}
    nodes = shared.entries | own_nodes
    settings = {key: node.plain() for key, node in nodes.items()}

    def priority(key: str) -> _Priority:
        return _Priority(key in own_nodes, not is_shipped(nodes[key].place))

    is_users_scenario = scenario is not None and not is_shipped(scenario.place)
    layouts = [key for key in LAYOUTS if settings.get(key) is not None]
    terrain = [key for key in _TERRAIN if settings.get(key)]
    for layout in layouts:
        if layout == "distance" and not (is_users_scenario and layout in own_nodes):
            continue  # without its terrain, the shipped scenario `ruins` would have a false name
        for other in (*layouts, *terrain):
            if priority(other) < priority(layout):
                settings[other] = 0 if other in terrain else None
            elif other in own_nodes and layout not in own_nodes:
                settings[layout] = None
    return settings


def scenario_faults(schema: type[BaseModel], tree: Node) -> Iterator[Fault]:
    """The faults of every scenario, each at the scenario's own settings or at the shared ones."""
    shared = tree.entries["scenario"]
    scenarios = tree.entries["scenarios"].entries
    for name, scenario in scenarios.items():
        for path, cause in _faults(schema, _settings(shared, scenario)):
            if path:
                is_its_own = path[0] in scenario.entries
            else:  # a fault of several settings together
                shared_faults = _faults(schema, _settings(shared, None))
                is_its_own = any(scenario.own_places()) and (path, cause) not in shared_faults
            if is_its_own:
                yield ["scenarios", name, *path], cause
            else:
                yield ["scenario", *path], cause
    default = str(tree.get("default_scenario"))
    if default not in scenarios:
        yield ["default_scenario"], unknown("scenario", default, scenarios)


def _faults(schema: type[BaseModel], settings: dict[str, Any]) -> list[Fault]:
    try:
        schema.model_validate(settings)
    except ValidationError as error:
        return list(faults_of(schema, error))
    return []
