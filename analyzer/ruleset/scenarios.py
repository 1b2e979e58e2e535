"""A game's scenarios: the settings under `scenario`, with each one's own laid over them."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from analyzer.errors import unknown
from analyzer.ruleset.tree import Node
from analyzer.ruleset.validation import Fault, Schema, faults_of


def scenario_of(schema: type[Schema], tree: Node, name: str) -> Schema:
    return schema.model_validate(tree.get("scenario") | tree.get("scenarios", name))


def scenario_faults(schema: type[BaseModel], tree: Node) -> Iterator[Fault]:
    """Each is laid at the door of the scenario's own settings, or of those that all share."""
    shared, scenarios = tree.get("scenario"), tree.entries["scenarios"].entries
    for name, own in scenarios.items():
        for path, cause in _faults(schema, shared | own.plain()):
            if path:
                is_own = path[0] in own.entries
            else:
                is_own = any(own.own_places()) and (path, cause) not in _faults(schema, shared)
            yield [*(("scenarios", name) if is_own else ("scenario",)), *path], cause
    default = str(tree.get("default_scenario"))
    if default not in scenarios:
        yield ["default_scenario"], unknown("scenario", default, scenarios)


def _faults(schema: type[BaseModel], settings: dict[str, Any]) -> list[Fault]:
    try:
        schema.model_validate(settings)
    except ValidationError as error:
        return list(faults_of(schema, error))
    return []
