"""The Python side of the kernel, which packs the scenario and the actions as its `Rules`."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.dice.expressions import throws_in
from analyzer.games.custom.battle.kernel import play
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.battle.state import (
    MELEE,
    RANGED,
    Battle,
    Engaged,
    First,
    Roster,
    Scored,
    TurnOrder,
    Victory,
)
from analyzer.games.custom.data.lengths import INCH
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.schema import Action
from analyzer.skirmish.engine import Engine
from analyzer.skirmish.matchups import Armies, Counts, Numbers

_KINDS = {None: 0, "ranged": RANGED, "melee": MELEE, "any": RANGED + MELEE}
_NO_LIMIT = 1000  # on how often an action is taken in a turn
# The settings that `Rules` has under the same names.
_OF_SCENARIO = {"width", "depth", "zone", "spacing", "turns", "draw_margin", "marker_range"}
_OF_SCENARIO |= {"keeps", "kill_score"}
_OF_ENGAGEMENT = {"shoot_into", "shoot_from", "strike_back", "step_back"}
# The gap between walls, in bases, for units that keep together and for lone models.
_LANE_FOR_UNITS, _LANE_FOR_MODELS = 5, 2


class CustomEngine(Engine):
    def __init__(self, loaded: Loaded, packed: Packed) -> None:
        self._packed = packed
        rosters = np.array(packed.rosters, dtype_of(Roster))
        fields = {"rules": _rules(loaded, packed) | {"rosters": rosters}, "program": packed.program}
        models = [squad.models for squad in loaded.squads.values()]
        super().__init__(Battle, fields, models, packed.uses)

    def run(
        self,
        battle: Any,
        sandbox: Any,
        prices: Numbers,
        armies: tuple[Armies, Armies],
        runs: Counts,
        tallies: Counts,
    ) -> bool:
        battle["fouls"] = 0
        fits = play(battle, sandbox, prices, *armies, runs, tallies)
        self._packed.raise_fault(battle["frame"])
        return fits

    def seats(self, battle: Any) -> Any:
        return battle["seats"]


def _rules(loaded: Loaded, packed: Packed) -> dict[str, Any]:
    """Return the fields of `Rules`, but for its rosters."""
    rules, table, system = loaded.ruleset, loaded.scenario, loaded.system
    turn, engagement, counters = rules.turn, rules.engagement, rules.counters.values()
    facts = system.reads & system.names.facts.keys()
    attack_facts = (facts & system.attack.reads) - {"melee"}
    changed_by_blows = {"hp_left", *rules.counters}
    lane = _LANE_FOR_UNITS if turn.units else _LANE_FOR_MODELS
    return {
        **table.model_dump(include=_OF_SCENARIO),
        **engagement.model_dump(include=_OF_ENGAGEMENT),
        "engagement_range": engagement.within,
        "inch": INCH[rules.length_unit],
        "distance": -1 if table.distance is None else table.distance,
        "walls": _pieces(table.walls, table.wall_length, table.wall_thickness),
        "barricades": _pieces(table.barricades, table.barricade_length, table.barricade_thickness),
        "lane": table.base * lane,
        "victory": Victory[table.victory.upper()],
        "fewest_markers": min(table.markers),
        "most_markers": max(table.markers),
        "holds_alone": table.holding == "alone",
        "scored": Scored[table.scored.upper()],
        "order": TurnOrder[turn.order.upper()],
        "group": turn.group,
        "first": First[turn.first.upper()],
        "has_units": turn.units,
        "phase_count": max(len(turn.phases), 1),
        "shared_phases": _as_bits(
            n for n, id in enumerate(turn.phases) if id in turn.shared_phases
        ),
        "has_charges": engagement.by == "charge",
        "all_weapons": rules.attack.weapons == "all",
        "reads_states": any("." in fact for fact in facts),
        "reads_blows": any(
            name.partition(".")[2] in changed_by_blows for name in system.attack.reads
        ),
        "attack_facts": _as_bits(system.names.facts[name] for name in attack_facts),
        "reads_friends": any(fact.endswith(".friends") for fact in facts),
        "reads_cover": "cover" in facts,
        "events": _as_bits(event for _ability, event in system.events),
        "counter_count": len(counters),
        "counter_most": [counter.most for counter in counters],
        "lasts_a_round": [counter.lasts == "round" for counter in counters],
        "lasts_a_turn": [counter.lasts == "turn" for counter in counters],
        "action_count": len(system.actions),
        "actions": [_action(loaded, packed, id, action) for id, action in system.actions.items()],
    }


def _as_bits(numbers: Iterable[int]) -> int:
    """Return a set of small numbers as the bits of one."""
    return sum(1 << number for number in set(numbers))


def _pieces(count: int, lengths: list[float], thickness: float) -> dict[str, float]:
    return {
        "count": count,
        "shortest": min(lengths),
        "longest": max(lengths),
        "thickness": thickness,
    }


def _action(loaded: Loaded, packed: Packed, id: str, action: Action) -> dict[str, Any]:
    """Return the fields of the kernel's `Action`."""
    rules = loaded.ruleset
    engaged = action.engaged
    if engaged is None:
        engaged = "any" if action.move is None else "never"
    phases = [0]
    if rules.turn.phases:
        phases = [n for n, listed in enumerate(rules.turn.phases.values()) if id in listed]
    may_engage = rules.engagement.by == "any" and engaged != "only"
    return {
        "cost": action.cost,
        "move": packed.questions.get(f"{id}.move", -1),
        "is_rolled": action.move is not None and _rolls_dice(loaded, f"{id}.move"),
        "is_charge": action.charge,
        "may_engage": action.charge or may_engage,
        "attack": _KINDS[action.attack],
        "engaged": Engaged[engaged.upper()],
        "most": action.most or _NO_LIMIT,
        "condition": packed.questions.get(f"{id}.if", -1),
        "phases": _as_bits(phases),
        "adds": bool(action.add),
        "add": [action.add.get(counter, 0) for counter in rules.counters],
    }


def _rolls_dice(loaded: Loaded, question: str) -> bool:
    """Return whether a question may roll dice: in its formula, a change, or any model's stats."""
    steps, planner = loaded.system.questions[question].steps, loaded.system.planner
    formulas = [step.formula for step in steps]
    for step in steps:
        formulas += [change.value for change in planner.changes_to(step.name, "")]
    stats = [step.name.partition(".")[2] for step in steps]
    for squad in loaded.squads.values():
        formulas += [profile.stats.get(stat, 0) for profile in squad.profiles for stat in stats]
    return any(map(throws_in, formulas))
