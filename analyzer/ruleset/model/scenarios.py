"""A game's scenarios: the settings under `scenario`, with each one's own laid over them."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError

from analyzer.errors import unknown
from analyzer.ruleset.model.overrides import LAYOUTS
from analyzer.ruleset.model.tree import Node, is_shipped
from analyzer.ruleset.model.validation import Fault, Schema, faults_of

_PIECES = ("walls", "barricades", "hedges", "pools")


def scenario_of(schema: type[Schema], tree: Node, name: str) -> Schema:
    return schema.model_validate(_settings(tree.entries["scenario"], tree.at(["scenarios", name])))


def _settings(shared: Node, own: Node | None) -> dict[str, Any]:
    """Where a layout clashes with terrain, a scenario's own setting beats a shared one.

    Next, the user's beats the game's. Two of the same standing are left to be refused.
    """
    nodes = shared.entries | (own.entries if own else {})
    settings = {key: node.plain() for key, node in nodes.items()}

    def standing(key: str) -> tuple[bool, bool]:
        return bool(own and key in own.entries), not is_shipped(nodes[key].place)

    layouts = [key for key in LAYOUTS if settings.get(key) is not None]
    pieces = [key for key in _PIECES if settings.get(key)]
    for layout in layouts:
        if layout == "distance" and (
            own is None or is_shipped(own.place) or not standing(layout)[0]
        ):
            continue  # the game's `ruins` with no ruins would go under a false name
        for other in (key for key in (*layouts, *pieces) if key != layout):
            if standing(other) < standing(layout):
                settings[other] = 0 if other in pieces else None
            elif standing(other)[0] and not standing(layout)[0]:
                settings[layout] = None
    return settings


def scenario_faults(schema: type[BaseModel], tree: Node) -> Iterator[Fault]:
    """Each is laid at the door of the scenario's own settings, or of those that all share."""
    shared, scenarios = tree.entries["scenario"], tree.entries["scenarios"].entries
    for name, own in scenarios.items():
        for path, cause in _faults(schema, _settings(shared, own)):
            if path:
                is_own = path[0] in own.entries
            else:
                of_all = _faults(schema, _settings(shared, None))
                is_own = any(own.own_places()) and (path, cause) not in of_all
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
