"""The Python side of the kernel, which packs the scenario and the turn as its `Rules`."""

from dataclasses import replace
from typing import Any

import numpy as np

from analyzer.compiled import dtype_of
from analyzer.games.armies import Catalogue
from analyzer.games.custom.battle.kernel import play
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.battle.rules.program import Span
from analyzer.games.custom.battle.state import Battle, First, Scored, TurnOrder, Victory
from analyzer.games.custom.battle.traits import as_bits
from analyzer.games.custom.data.lengths import INCH
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.vocabulary import (
    FIRST_COUNTER,
    FIRST_CROSSED,
    FIRST_POOL,
    FIRST_STANDING_IN,
    FIRST_STATE,
    STATES,
    State,
)
from analyzer.skirmish.engine import Engine
from analyzer.skirmish.matchups import Armies, Counts, Matchups, Numbers, Results

_USUAL_PATCH = [5.0, 8.0]  # inches across
# The settings that `Rules` has under the same names.
_OF_SCENARIO = {"width", "depth", "zone", "spacing", "turns", "draw_margin", "marker_range"}
_OF_SCENARIO |= {"keeps", "kill_score"}
_OF_ENGAGEMENT = {"shoot_into", "shoot_from", "strike_back", "step_back"}
# The gap between walls, in bases, for units that keep together and for lone models.
_LANE_FOR_UNITS, _LANE_FOR_MODELS = 5, 2


class CustomEngine(Engine):
    def __init__(self, loaded: Loaded, packed: Packed, catalogue: Catalogue) -> None:
        self._packed, self._catalogue = packed, catalogue
        rosters = np.array(packed.rosters, dtype_of(Span))
        fields = {"rules": _rules(loaded, packed) | {"rosters": rosters}, "program": packed.program}
        units = loaded.units
        models = [s.models + sum(units[id].models for id in s.passengers) for s in units.values()]
        super().__init__(Battle, fields, models, packed.uses)

    def play(self, matchups: Matchups, logging: bool = False) -> tuple[Results, Any]:
        """The kernel counts units, where an army counts totals."""
        catalogue = self._catalogue
        a, b = catalogue.units(matchups.a), catalogue.units(matchups.b)
        prices = catalogue.unit_prices(matchups.prices)
        return super().play(replace(matchups, a=a, b=b, prices=prices), logging)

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
    turn, engagement, traits = rules.turn, rules.engagement, packed.traits
    facts = system.reads & system.names.facts.keys()
    slots = system.names.facts
    attack_facts = sorted(slots[name] for name in (facts & system.attack.reads) - {"melee"})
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
        "terrain_count": len(rules.terrain),
        "has_slow_terrain": any(kind.slow for kind in rules.terrain.values()),
        "terrain": [_terrain_kind(loaded, packed, id) for id in rules.terrain],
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
        "shared_phases": as_bits(n for n, id in enumerate(turn.phases) if id in turn.shared_phases),
        "has_charges": engagement.by == "charge",
        "has_strike_order": traits.uses_stat("strikes_first"),
        "has_melee_edge": traits.uses_stat("melee_edge"),
        "has_transports": any(squad.carries for squad in loaded.squads.values()),
        "boarding_range": rules.transport.within,
        "cost_of_getting_out": rules.transport.cost,
        "all_weapons": rules.attack.weapons == "all",
        "only_in_range": rules.attack.models == "in-range",
        "has_payments": True,
        "has_options": traits.has_options,
        "reads_states": any("." in fact for fact in facts),
        "reads_blows": any(
            name.partition(".")[2] in changed_by_blows for name in system.attack.reads
        ),
        "reads_surroundings": any(_is_of_surroundings(slots[name]) for name in facts),
        "reads_standing": any(
            FIRST_STANDING_IN <= (slots[name] - FIRST_STATE) % STATES < FIRST_CROSSED
            for name in facts
            if slots[name] >= FIRST_STATE
        ),
        "attack_reads_states": any(slot >= FIRST_STATE for slot in attack_facts),
        "attack_reads_place": not system.attack.reads.isdisjoint(("distance", "cover")),
        "attack_fact_count": len(attack_facts),
        "attack_facts": attack_facts,
        "reads_friends": any(fact.endswith(".friends") for fact in facts),
        "reads_cover": "cover" in facts,
        "events": as_bits(event for _ability, event in system.events),
        "used_by_attacker": traits.used_up_by(system.attack, "attacker"),
        "used_by_target": traits.used_up_by(system.attack, "target"),
        "counter_count": len(rules.counters),
        "counters": list(traits.counter_rows()),
        "pool_count": len(rules.pools),
        "pools": [pool.model_dump(exclude={"name"}) for pool in rules.pools.values()],
    }


def _is_of_surroundings(slot: int) -> bool:
    """Return whether a slot is that of a side's state, of terrain, or of having acted."""
    if slot < FIRST_STATE:
        return False
    state = (slot - FIRST_STATE) % STATES
    return State.ACTED <= state < FIRST_COUNTER or state >= FIRST_POOL


def _terrain_kind(loaded: Loaded, packed: Packed, id: str) -> dict[str, Any]:
    kind = loaded.ruleset.terrain[id]
    widths = kind.size or [width * INCH[loaded.ruleset.length_unit] for width in _USUAL_PATCH]
    return {
        "count": round(kind.count * loaded.scenario.patches),
        "smallest": min(widths) / 2,
        "largest": max(widths) / 2,
        "gives_cover": kind.cover,
        "slow": packed.questions.get(("slow", id), -1),
    }


def _pieces(count: int, lengths: list[float], thickness: float) -> dict[str, float]:
    return {
        "count": count,
        "shortest": min(lengths),
        "longest": max(lengths),
        "thickness": thickness,
    }
