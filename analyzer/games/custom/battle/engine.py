"""The Python side of the kernel: the scenario and the menu of actions as its `Setting`."""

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
_NO_LIMIT = 1000


class CustomEngine(Engine):
    def __init__(self, loaded: Loaded, packed: Packed) -> None:
        self._packed = packed
        fields = {
            "setting": _setting(loaded, packed),
            "referee": packed.referee,
            "rosters": np.array(packed.rosters, dtype_of(Roster)),
        }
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
        self._packed.check(battle["referee"])
        return fits

    def seats(self, battle: Any) -> Any:
        return battle["seats"]


def _setting(loaded: Loaded, packed: Packed) -> dict[str, Any]:
    rules, table, system = loaded.ruleset, loaded.scenario, loaded.system
    turn, engagement, counters = rules.turn, rules.engagement, rules.counters.values()
    facts = system.reads & system.names.facts.keys()
    changing = {"hp_left", *rules.counters}
    kept = {"width", "depth", "zone", "spacing", "turns", "draw_margin", "marker_range", "keeps"}
    return {
        **table.model_dump(include={*kept, "kill_score"}),
        **engagement.model_dump(exclude={"melee_range", "by"}),
        "inch": INCH[rules.length_unit],
        "distance": -1 if table.distance is None else table.distance,
        "walls": _pieces(table.walls, table.wall_length, table.wall_thickness),
        "barricades": _pieces(table.barricades, table.barricade_length, table.barricade_thickness),
        "lane": table.base * (5 if turn.units else 2),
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
        "shared_phases": sum(
            1 << n for n, id in enumerate(turn.phases) if id in turn.shared_phases
        ),
        "has_charges": engagement.by == "charge",
        "all_weapons": rules.attack.weapons == "all",
        "reads_states": any("." in fact for fact in facts),
        "reads_blows": any(name.partition(".")[2] in changing for name in system.attack.reads),
        "reads_friends": any(fact.endswith(".friends") for fact in facts),
        "reads_cover": "cover" in facts,
        "events": sum({1 << event for _ability, event in system.events}),
        "counter_count": len(counters),
        "counter_most": [counter.most for counter in counters],
        "lasts_a_round": [counter.lasts == "round" for counter in counters],
        "lasts_a_turn": [counter.lasts == "turn" for counter in counters],
        "action_count": len(system.actions),
        "actions": [_action(loaded, packed, id, action) for id, action in system.actions.items()],
    }


def _pieces(count: int, lengths: list[float], thickness: float) -> dict[str, float]:
    return {
        "count": count,
        "shortest": min(lengths),
        "longest": max(lengths),
        "thickness": thickness,
    }


def _action(loaded: Loaded, packed: Packed, id: str, action: Action) -> dict[str, Any]:
    rules = loaded.ruleset
    engaged = action.engaged or ("any" if action.move is None else "never")
    phases = [id in listed for listed in rules.turn.phases.values()] or [True]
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
        "phases": sum(is_in << n for n, is_in in enumerate(phases)),
        "adds": bool(action.add),
        "add": [action.add.get(counter, 0) for counter in rules.counters],
    }


def _rolls_dice(loaded: Loaded, question: str) -> bool:
    steps, planner = loaded.system.questions[question].steps, loaded.system.planner
    formulas = [step.formula for step in steps]
    formulas += [c.value for step in steps for c in planner.changes_to(step.name, "")]
    stats = [step.name.partition(".")[2] for step in steps]
    for squad in loaded.squads.values():
        formulas += [profile.stats.get(stat, 0) for profile in squad.profiles for stat in stats]
    return any(map(throws_in, formulas))
