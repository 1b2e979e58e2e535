"""From checked data to the fields of a battle record."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from analyzer import limits
from analyzer.compiled import dtype_of
from analyzer.compiled.filling import fill
from analyzer.errors import InputError
from analyzer.games.chain_reaction.battle.setup import Catalogue
from analyzer.games.chain_reaction.battle.state import (
    NOBODY,
    REPS,
    UNLIMITED,
    WIDEST_LEAD,
    Figure,
)
from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.maps.plan import ENTRANCES, Plan
from analyzer.games.chain_reaction.data.maps.wave import Charge, is_confined, spread
from analyzer.games.chain_reaction.data.profiles import Profile
from analyzer.games.chain_reaction.data.schema import MOST_IMPACT, ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import (
    Ending,
    Harm,
    Kind,
    Landing,
    Plight,
    numbered,
    spelt,
)
from analyzer.games.chain_reaction.odds import exact, exact_melee
from analyzer.games.chain_reaction.odds.blast import charge_of
from analyzer.table.geometry import FAR

Fields = dict[str, Any]

_STUN_WORTH = 0.5  # of a casualty: the victim is an easy target for an activation
_FIRING = {"fire": 1.0, "snap": 0.7}  # each reaction, as a share of a steady shot
_FLEEING = {"run": 1.0, "duck": 0.1}  # and of a casualty
_BARRICADE_THICKNESS = 0.4
_MOST_CONFINED_SIZES = 62  # each is a bit of a word


def catalogue_of(loaded: Loaded) -> Catalogue:
    squads = loaded.squads.values()
    profiles = [profile for squad in squads for profile in squad.profiles]
    kinds = np.zeros(len(profiles), dtype_of(Figure))
    for n, profile in enumerate(profiles):
        fill(kinds[n], _figure(loaded.ruleset, profile) | {"profile": n})
    firsts = np.cumsum([0, *(squad.models for squad in squads)])
    return Catalogue(firsts, np.repeat(kinds, [profile.count for profile in profiles]))


def _figure(rules: ChainReactionRuleset, profile: Profile) -> Fields:
    arms = [name for name in profile.weapons if rules.weapons[name].kind != "melee"]
    return dict.fromkeys(profile.traits - {"night_vision"}, True) | {
        "rep": profile.rep,
        "armour": list(rules.armour).index(profile.armour),
        "dazzled": profile.dazzled(rules),
        "patient": NOBODY,
        "centre": NOBODY,
        "arm_count": len(arms),
        "arms": [list(rules.weapons).index(name) for name in arms],
        "left": [rules.weapons[name].uses or UNLIMITED for name in arms],
        "melee_impact": [profile.melee_impact(rules, armour) for armour in rules.armour],
    }


def _confined_charges(loaded: Loaded) -> list[Charge]:
    charges = (charge_of(loaded.ruleset, weapon) for weapon in loaded.ruleset.weapons.values())
    confined = list(dict.fromkeys(charge for charge in charges if charge.reaches and loaded.plan))
    if len(confined) > _MOST_CONFINED_SIZES:
        raise InputError(f"past the limit of {_MOST_CONFINED_SIZES} sizes of confined blast")
    return confined


def weapons_of(loaded: Loaded) -> list[Fields]:
    rules, confined, weapons = loaded.ruleset, _confined_charges(loaded), []
    for weapon in rules.weapons.values():
        charge = charge_of(rules, weapon)
        weapons.append(
            {
                "kind": numbered(Kind, weapon.kind),
                "range": weapon.range or 0,
                "dice": weapon.dice,
                "radius": charge.radius,
                "reach": max(charge.radius, *charge.reaches)
                if charge in confined
                else charge.radius,
                "flash": weapon.flash,
                "backblast": weapon.backblast,
                "row": 1 << confined.index(charge) if charge in confined else 0,
                "impact": [rules.impact(weapon, armour) for armour in rules.armour],
            }
        )
    return weapons


def battle_of(loaded: Loaded) -> Fields:
    scenario, plan = loaded.scenario, loaded.plan
    depth = max(scenario.depth, (scenario.distance or 0) + 2 * scenario.zone)

    def pieces(count: int, span: Sequence[float], thickness: float) -> Fields:
        return {"count": count, "shortest": span[0], "longest": span[1], "thickness": thickness}

    return {
        "setting": {
            "zone": scenario.zone,
            "spacing": scenario.spacing,
            "distance": -1 if scenario.distance is None else scenario.distance,
            "turns": scenario.turns,
            "draw_margin": scenario.draw_margin,
            "walls": pieces(scenario.walls, scenario.wall_length, scenario.wall_thickness),
            "barricades": pieces(
                scenario.barricades, scenario.barricade_length, _BARRICADE_THICKNESS
            ),
        },
        "chances": _chances(loaded.ruleset),
        "table": _walled(plan) if plan else {"width": scenario.width, "depth": depth},
        "deck": _deck(plan, _confined_charges(loaded)) if plan else {"count": 0},
    }


def _chances(rules: ChainReactionRuleset) -> Fields:
    reps, table = range(REPS), rules.tables.melee
    both = list(itertools.product((False, True), reps))
    flashes = [exact.flash(rules, rep, dazzled) for dazzled, rep in both]
    throws = [exact.throw(rules, rep, rolled).reshape(len(Landing), -1) for rolled, rep in both]
    bouts = [
        exact_melee.activation(table, table.base_dice + max(n, 0), table.base_dice - min(n, 0))
        for n in range(-WIDEST_LEAD, WIDEST_LEAD + 1)
    ]
    impacts = range(-1, MOST_IMPACT + 1)
    columns = [getattr(rules.base.received_fire, spelt(plight)) for plight in Plight]

    def reacting(results: Sequence[str], worths: Mapping[str, float]) -> list[float]:
        weights = [worths.get(result, 0.0) for result in results]
        return [float(exact.passes(2, rep) @ weights) for rep in reps]

    return {
        "reacts": reacting(rules.base.in_sight.in_open, _FIRING),
        "answers": [chance for column in columns for chance in reacting(column, _FIRING)],
        "flees": [chance for column in columns for chance in reacting(column, _FLEEING)],
        "fells": [exact.casualty(exact.damage(rules, n, rep)) for n in impacts for rep in reps],
        "flashes": [exact.casualty(f) + _STUN_WORTH * f[Harm.STUNNED] for f in flashes],
        "on_target": [throw[Landing.ON_TARGET, 0] for throw in throws],
        "in_hand": [throw[Landing.IN_HAND, 0] for throw in throws],
        "returns": [
            exact.wounded(rules, rep, equipment, medic)[Harm.UNAFFECTED]
            for equipment, medic in both
            for rep in reps
        ],
        "strikes": [bout[Ending.DECISIVE] + bout[Ending.KILLING] for bout in bouts],
        "wears_down": [bout[Ending.WINS_LAST_DIE] for bout in bouts],
        "acts_first": [sum(range(min(rep, 6))) / 30 for rep in reps],
    }


def _walled(plan: Plan) -> Fields:
    """The plan's solid squares as few boxes, with a rim where its floor runs to the edge."""
    solid = np.ones((plan.rows + 2, plan.columns + 2), bool)
    for row, column in plan.floor:
        solid[plan.rows - row, column + 1] = False
    boxes, left_to_do = [], solid.copy()
    for y, x in np.argwhere(solid).tolist():
        if left_to_do[y, x]:
            wide = int(np.argmin(np.append(solid[y, x:], False)))
            deep = int(np.argmin(np.append(solid[y:, x : x + wide].all(axis=1), False)))
            left_to_do[y : y + deep, x : x + wide] = False
            boxes.append((x - 1, x + wide - 1, y - 1, y + deep - 1))
    if len(boxes) > limits.TERRAIN_PIECES:
        raise InputError(f"{plan.name}: past the limit of {limits.TERRAIN_PIECES} pieces of wall")
    walls = [dict(zip(("left", "right", "bottom", "top"), box, strict=True)) for box in boxes]
    return {"width": plan.columns, "depth": plan.rows, "wall_count": len(walls), "walls": walls}


def _deck(plan: Plan, charges: Sequence[Charge]) -> Fields:
    cells = sorted(plan.floor)
    number, count = {cell: n for n, cell in enumerate(cells)}, len(cells)
    rows, columns = np.array(cells).T
    square_at = np.full((plan.rows, plan.columns), NOBODY)
    square_at[plan.rows - 1 - rows, columns] = np.arange(count)
    here, there = np.array([(number[c], number[n]) for c in cells for n in plan.neighbours[c]]).T
    steps = np.hypot(rows[here] - rows[there], columns[here] - columns[there])
    graph = sparse.csr_matrix((steps, (here, there)), (count, count))
    inches, before = dijkstra(graph, return_predecessors=True)
    confines, blasts = np.zeros(count, np.int64), np.zeros((count, count), np.int64)
    for (bit, charge), cell in itertools.product(enumerate(charges), cells):
        if is_confined(plan, cell, charge):
            confines[number[cell]] |= 1 << bit
            blasts[number[cell], [number[hit] for hit in spread(plan, cell, charge)]] |= 1 << bit
    ends = inches[[number[plan.marks[mark]] for mark in ENTRANCES]]
    room = min(int(np.sum(ends[0] < ends[1])), int(np.sum(ends[1] < ends[0])), limits.MODELS_A_SIDE)
    berths = np.zeros((2, limits.MODELS_A_SIDE), np.int64)
    for end in range(2):
        own = np.where(ends[end] < ends[1 - end], ends[end], np.inf)
        berths[end, :room] = np.argsort(own, kind="stable")[:room]
    return {
        "count": count,
        "columns": plan.columns,
        "square_at": square_at.ravel(),
        "x": columns + 0.5,
        "y": plan.rows - rows - 0.5,
        "width": [plan.widths[cell] for cell in cells],
        "confines": confines,
        "room": room,
        "berths": berths.ravel(),
        "inches": np.minimum(inches, FAR).ravel(),
        # The square before a on the way from b is the first on the way from a to b.
        "next_square": np.where(before.T < 0, np.arange(count)[:, None], before.T).ravel(),
        "blasts": blasts.ravel(),
    }
