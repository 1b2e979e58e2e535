"""Starting a battle: deployment, the order of activations, and terrain."""

import numpy as np

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import derive_seed, random_between
from analyzer.games.urban.battle.armies import reset_model
from analyzer.games.urban.battle.rules.abilities import can
from analyzer.games.urban.battle.rules.wounds import count_survivors
from analyzer.games.urban.battle.state import Battle, Life
from analyzer.games.urban.data.vocabulary import Do
from analyzer.skirmish.records import NOBODY
from analyzer.skirmish.setup import insert_in_order, size_table
from analyzer.table.deployment import deploy
from analyzer.table.geometry import FAR
from analyzer.table.terrain import scatter

_PHASES = 4
_MACHINES, _ARMED, _CARRIERS, _FOLLOWERS = range(_PHASES)
_LONG_RANGE = 20  # cm. A squad whose main weapon reaches farther deploys at the back.
_TERRAIN_SEED = 2  # labels 0 and 1 seed the deployment of the two sides


@routine
def set_up(battle: Battle, seed: np.uint64) -> bool:
    """Deploy both sides and draw the terrain. Returns whether the armies fit."""
    setting = battle.setting
    table = battle.table
    battle.seed = seed
    battle.turn = 1
    battle.clock = 0
    battle.hit_count = battle.death_count = battle.fire_count = 0
    battle.charge_count = battle.lasting_count = 0
    battle.log.count = 0
    battle.step = NOBODY
    battle.may_interrupt = False
    front, deepest = size_table(table, setting)
    for s in range(2):
        side = battle.sides[s]
        for i in range(side.first, side.last):
            reset_model(battle, i)
            battle.scene.risks[i] = battle.scene.exposures[i] = 0.0
        count_survivors(battle, s)
        side.quiet_turns = 0
        side.is_lurking = False
        side.main_body.power = 0.0
        side.harm_done = 0.0
        side.caution = side.style.caution
        side.defence_worth = 1.0
        battle.stream.state = derive_seed(seed, s)
        _form_column(battle, s)
        side.front = deploy(table, battle.column, s, front, deepest, setting.spacing)
        if side.front < 0:
            return False
        _order_activations(battle, s)
    battle.stream.state = derive_seed(seed, _TERRAIN_SEED)
    zone = max(battle.sides[0].front, battle.sides[1].front)
    scatter(table, battle.stream, setting.walls, setting.barricades, zone, setting.lane)
    return True


@routine
def _form_column(battle: Battle, s: int) -> None:
    """List side s's models in `battle.column`, in the order in which they are deployed.

    Squads come in a random order, with the short-ranged in front if there is more than one row.
    """
    side = battle.sides[s]
    column = battle.column
    keys = battle.rank.x  # borrowed for the sort keys, since no rank is in use yet
    width = 0.0
    for n in range(side.standing_count):
        width += 2 * battle.models[side.standing[n]].radius + battle.setting.spacing
    column.count = 0
    key = 0.0
    for n in range(side.standing_count):
        i = side.standing[n]
        me = battle.models[i]
        if n == 0 or me.squad != battle.models[side.standing[n - 1]].squad:
            key = random_between(battle.stream, 0.0, 1.0)
            if width > battle.table.width and _is_long_ranged(battle, i):
                key += 1
        insert_in_order(column, keys, i, key)
    for n in range(side.standing_count):
        if can(battle.models[side.standing[n]], Do.NEED_CREW):
            _seat_crew(battle, side.standing[n])
    _join_neighbours(battle)


@inlined
def _is_long_ranged(battle: Battle, i: int) -> bool:
    w = battle.models[i].main_weapon
    return w != NOBODY and battle.weapons[w].range > _LONG_RANGE


@inlined
def _join_neighbours(battle: Battle) -> None:
    """Mark those in the column who deploy touching the model before: crews, and lines."""
    column = battle.column
    for n in range(column.count):
        me = battle.models[column.bases[n]]
        before = column.bases[max(n - 1, 0)]
        in_line = me.in_rank and battle.models[before].in_rank
        same_squad = me.squad == battle.models[before].squad
        column.joined[n] = n > 0 and (me.support_task == before or (in_line and same_squad))


@routine
def _seat_crew(battle: Battle, machine: int) -> None:
    """Move the least useful free model to just after the machine in the column."""
    column = battle.column
    crew = _least_useful(battle, False)
    if crew == NOBODY:  # a line is broken up only if there is nobody else
        crew = _least_useful(battle, True)
    if crew == NOBODY:
        return
    battle.models[crew].support_task = machine
    battle.models[crew].in_rank = False
    at = 0
    for n in range(column.count):
        if column.bases[n] != crew:
            battle.chosen[at] = column.bases[n]
            at += 1
            if column.bases[n] == machine:
                battle.chosen[at] = crew
                at += 1
    for n in range(column.count):
        column.bases[n] = battle.chosen[n]


@routine
def _least_useful(battle: Battle, in_rank: bool) -> int:
    """The weakest model in the column that is free to crew, in a line or out of one; or NOBODY."""
    column = battle.column
    weakest = NOBODY
    least_power = FAR
    for n in range(column.count):
        model = battle.models[column.bases[n]]
        is_free = model.support_task == NOBODY and not can(model, Do.NEED_CREW)
        if is_free and model.in_rank == in_rank and model.power < least_power:
            weakest = column.bases[n]
            least_power = model.power
    return weakest


@routine
def _order_activations(battle: Battle, s: int) -> None:
    """Set the order in which a side's models act: by phase, and then as they were deployed.

    Those yet to arrive come last.
    """
    side = battle.sides[s]
    column = battle.column
    count = 0
    side.has_carriers = False
    for phase in range(_PHASES):
        if phase == _ARMED:
            side.first_armed = count
        for n in range(column.count):
            if _phase(battle, column.bases[n]) == phase:
                side.order[count] = column.bases[n]
                count += 1
                if phase == _CARRIERS:
                    side.has_carriers = True
        if phase == _ARMED:
            side.last_armed = count
    for i in range(side.first, side.last):
        if battle.models[i].life == Life.WAITING:
            side.order[count] = i
            count += 1


@inlined
def _phase(battle: Battle, i: int) -> int:
    """The phase of its side's turn in which model i acts.

    Machines go first, to claim their crews. Carriers wait for their riders to get on. Guards and
    the unarmed go last, to follow the others.
    """
    me = battle.models[i]
    if can(me, Do.NEED_CREW):
        return _MACHINES
    if can(me, Do.CARRY):
        return _CARRIERS
    for e in range(me.first_aura, me.last_effect):
        if battle.effects[e].do == Do.TAKE_HIT:
            return _FOLLOWERS
    if me.last_weapon == me.first_weapon:
        return _FOLLOWERS
    return _ARMED
