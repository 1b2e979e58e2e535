"""Bringing two armies to the table: once for a matchup, then anew for each battle."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.compiled import inlined, routine
from analyzer.dice.stream import between, branch
from analyzer.games.urban.battle.rules.abilities import can, half_of, heeds
from analyzer.games.urban.battle.rules.wounds import call_the_roll, refresh
from analyzer.games.urban.battle.state import NOBODY, UNLIMITED, Battle, Life, Model, Stance
from analyzer.games.urban.data.vocabulary import Do, When, Whom
from analyzer.games.urban.tactics.appraisal import value_of
from analyzer.table.deployment import deploy
from analyzer.table.geometry import FAR
from analyzer.table.terrain import scatter

Array = NDArray[Any]


class Catalogue(NamedTuple):
    """A whole ruleset. Numbers of weapons and parts in it count from the catalogue's start."""

    first_profile: Array  # of each roster, and one past the last
    profiles: Array  # Model
    weapons: Array  # Weapon
    parts: Array  # Part
    harm: Array  # Harm, by a weapon's row, a profile's column, and the four ways to attack


@routine
def muster(battle: Battle, catalogue: Catalogue, a: Array, b: Array, prices: Array) -> None:
    """Copy in the armies, given as the number of copies of each roster."""
    i = w = p = squad = columns = rows = auras = 0
    for s in range(2):
        side, army = battle.sides[s], a if s == 0 else b
        side.first, side.first_aura, side.points = i, auras, 0.0
        for roster in range(len(army)):
            first, last = catalogue.first_profile[roster], catalogue.first_profile[roster + 1]
            for _ in range(army[roster]):
                start, column, row = i, columns, rows
                for profile in range(first, last):
                    for _ in range(catalogue.profiles[profile].count):
                        w, p = _enlist(battle, catalogue, profile, i, w, p, row)
                        me = battle.models[i]
                        me.side, me.squad, me.column = s, squad, column
                        for aura in range(me.first_aura, me.last_part):
                            battle.auras[auras] = aura
                            auras += 1
                        i += 1
                    column, row = column + 1, row + me.last_weapon - me.first_weapon
                _share_price(battle, start, i, prices[roster])
                side.points, squad = side.points + prices[roster], squad + 1
            if army[roster] > 0:
                columns, rows = column, row
        side.last, side.last_aura = i, auras
    battle.table.base_count, battle.columns = i, columns
    _copy_harm(battle, catalogue)
    battle.clock, battle.watchers = 0, False
    for i in range(battle.table.base_count):
        battle.watchers |= heeds(battle.models[i], When.ANY_TIME)
        _hear_auras(battle, i)
        _reset(battle, i)
    for i in range(battle.table.base_count):
        _rate(battle, i)
    for s in range(2):
        _mark_the_dangerous(battle, s)


@routine
def _enlist(
    battle: Battle, catalogue: Catalogue, profile: int, i: int, w: int, p: int, row: int
) -> tuple[int, int]:
    battle.models[i] = catalogue.profiles[profile]
    me = battle.models[i]
    shift_w, shift_p = w - me.first_weapon, p - me.first_part
    for n in range(me.first_weapon, me.last_weapon):
        battle.weapons[w] = catalogue.weapons[n]
        weapon = battle.weapons[w]
        weapon.row, weapon.grace = row + n - me.first_weapon, _shifted(weapon.grace, shift_p)
        w += 1
    for n in range(me.first_part, me.last_part):
        battle.parts[p] = catalogue.parts[n]
        part = battle.parts[p]
        part.owner, part.wields = i, _shifted(part.wields, shift_w)
        part.only_weapon = _shifted(part.only_weapon, shift_w)
        p += 1
    me.first_weapon, me.last_weapon = me.first_weapon + shift_w, w
    me.first_part, me.first_aura, me.last_part = me.first_part + shift_p, me.first_aura + shift_p, p
    me.lives = _shifted(me.lives, shift_p)
    return w, p


@inlined
def _shifted(number: int, shift: int) -> int:
    return NOBODY if number == NOBODY else number + shift


@inlined
def _share_price(battle: Battle, first: int, last: int, price: float) -> None:
    for i in range(first, last):
        me = battle.models[i]
        me.points = price / (last - first)
        me.worth = me.points + (0.15 * price if me.last_part > me.first_aura else 0.0)


@routine
def _copy_harm(battle: Battle, catalogue: Catalogue) -> None:
    """Only the cells that these armies need, so that they stay in the processor's cache."""
    kinds = 0
    for i in range(battle.table.base_count):
        if battle.models[i].column == kinds:
            battle.chosen[kinds] = battle.models[i].profile
            kinds += 1
    row = 0
    for column in range(kinds):
        profile = catalogue.profiles[battle.chosen[column]]
        for w in range(profile.first_weapon, profile.last_weapon):
            for other in range(kinds):
                source = catalogue.profiles[battle.chosen[other]].column
                for way in range(4):
                    cell = catalogue.harm[catalogue.weapons[w].row, source, way]
                    battle.harm[4 * (row * kinds + other) + way] = cell
            row += 1


@inlined
def _hear_auras(battle: Battle, i: int) -> None:
    me = battle.models[i]
    side = battle.sides[me.side]
    for n in range(side.first_aura, side.last_aura):
        part = battle.parts[battle.auras[n]]
        if part.whom == Whom.FRIENDS or battle.models[part.owner].squad == me.squad:
            me.verbs |= 1 << part.do
            me.moments |= 1 << part.when


@routine
def _rate(battle: Battle, i: int) -> None:
    """How dangerous a model is to this enemy, and from how far."""
    me = battle.models[i]
    enemy = battle.sides[1 - me.side]
    me.power, me.longest, me.main = 0.0, -FAR, NOBODY
    extras = 0.0
    for w in range(me.first_weapon, me.last_weapon):
        weapon, total = battle.weapons[w], 0.0
        for j in range(enemy.first, enemy.last):
            total += value_of(battle, i, w, j, not weapon.shoots, False)
        weapon.usual = total / (enemy.last - enemy.first)
        if not weapon.reserved:
            me.longest = max(me.longest, weapon.range)
            if weapon.extra:
                extras += weapon.usual
            elif weapon.usual > me.power and (weapon.uses == UNLIMITED or me.main == NOBODY):
                me.power, me.main = weapon.usual, w
    me.power += extras
    me.menace = me.longest + half_of(me.speed) + 2


@routine
def _mark_the_dangerous(battle: Battle, s: int) -> None:
    """Move some of a side's worth, as its enemy sees it, to the models that do the most harm."""
    side, power = battle.sides[s], 0.0
    for i in range(side.first, side.last):
        power += battle.models[i].power
    for i in range(side.first, side.last if power > 0 else 0):
        me = battle.models[i]
        me.worth += battle.sides[1 - s].style.disarm * (side.points * me.power / power - me.points)


@routine
def _reset(battle: Battle, i: int) -> None:
    me = battle.models[i]
    refresh(battle, i)
    me.life = Life.WAITING if can(me, Do.ARRIVE) else Life.FIGHTING
    me.stance, me.cover, me.riding, me.riders, me.strain = Stance.PLAIN, NOBODY, NOBODY, 0, 0
    me.acted = me.exposed = me.burned = me.loose = False
    me.in_rank, me.facing_x, me.facing_y = can(me, Do.LINE), 0.0, 1.0 - 2 * me.side
    me.recent, me.tempted, me.errand = 0.0, 0.0, NOBODY
    battle.table.radius[i], battle.table.solid[i] = me.radius, me.life == Life.FIGHTING
    battle.table.x[i] = battle.table.y[i] = 0.0


@routine
def set_up(battle: Battle, seed: np.uint64) -> bool:
    """Deploy both sides and draw the terrain. Returns whether the armies fit."""
    setting, table = battle.setting, battle.table
    battle.seed, battle.turn, battle.clock = seed, 1, 0
    battle.hit_count = battle.death_count = battle.pool_count = battle.event_count = 0
    battle.step, battle.interrupts = NOBODY, False
    table.width, table.depth = setting.width, setting.depth
    front, deepest = setting.zone, setting.depth / 2 - 0.1
    if setting.distance >= 0:
        table.depth = max(setting.depth, setting.distance + 2 * setting.zone)
        front = deepest = (table.depth - setting.distance) / 2
    for s in range(2):
        side = battle.sides[s]
        for i in range(side.first, side.last):
            _reset(battle, i)
        call_the_roll(battle, s)
        side.quiet = 0
        battle.stream.state = branch(seed, s)
        _form_column(battle, s)
        side.front = deploy(table, battle.column, s, front, deepest, setting.spacing)
        if side.front < 0:
            return False
        _order_activations(battle, s)
    battle.stream.state = branch(seed, 2)
    zone = max(battle.sides[0].front, battle.sides[1].front)
    scatter(table, battle.stream, setting.walls, setting.barricades, zone, setting.lane)
    return True


@routine
def _form_column(battle: Battle, s: int) -> None:
    """Squads in a random order, with the short-ranged in front if there is more than one row."""
    side, column, keys = battle.sides[s], battle.column, battle.rank.x
    width = 0.0
    for n in range(side.standing_count):
        width += 2 * battle.models[side.standing[n]].radius + battle.setting.spacing
    column.count, key = 0, 0.0
    for n in range(side.standing_count):
        i = side.standing[n]
        me = battle.models[i]
        if n == 0 or me.squad != battle.models[side.standing[n - 1]].squad:
            long_ranged = me.main != NOBODY and battle.weapons[me.main].range > 20
            key = between(battle.stream, 0.0, 1.0) + int(long_ranged and width > battle.table.width)
        at = column.count
        while at > 0 and keys[at - 1] > key:
            column.bases[at], keys[at] = column.bases[at - 1], keys[at - 1]
            at -= 1
        column.bases[at], keys[at] = i, key
        column.count += 1
    for n in range(side.standing_count):
        if can(battle.models[side.standing[n]], Do.NEED_CREW):
            _seat_crew(battle, side.standing[n])
    for n in range(column.count):
        me, before = battle.models[column.bases[n]], column.bases[max(n - 1, 0)]
        in_line = me.in_rank and battle.models[before].in_rank
        same = me.squad == battle.models[before].squad
        column.joined[n] = n > 0 and (me.errand == before or (in_line and same))


@routine
def _seat_crew(battle: Battle, machine: int) -> None:
    """Move the least useful free model to just after the machine in the column."""
    column, crew, least = battle.column, NOBODY, FAR
    for n in range(column.count):
        model = battle.models[column.bases[n]]
        cost = model.power + (1e6 if model.in_rank else 0.0)
        if model.errand == NOBODY and not can(model, Do.NEED_CREW) and cost < least:
            crew, least = column.bases[n], cost
    if crew == NOBODY:
        return
    battle.models[crew].errand, battle.models[crew].in_rank = machine, False
    at = 0
    for n in range(column.count):
        if column.bases[n] != crew:
            battle.chosen[at] = column.bases[n]
            battle.chosen[at + 1] = crew
            at += 2 if column.bases[n] == machine else 1
    for n in range(column.count):
        column.bases[n] = battle.chosen[n]


@routine
def _order_activations(battle: Battle, s: int) -> None:
    side, column = battle.sides[s], battle.column
    count, side.carriers = 0, False
    for phase in range(4):
        for n in range(column.count):
            if _phase(battle.models[column.bases[n]]) == phase:
                side.order[count] = column.bases[n]
                side.carriers |= phase == 2
                count += 1
    for i in range(side.first, side.last):
        if battle.models[i].life == Life.WAITING:
            side.order[count] = i
            count += 1


@inlined
def _phase(me: Model) -> int:
    """Machines claim their crews first. Carriers wait for riders, and the unarmed follow up."""
    if can(me, Do.NEED_CREW):
        return 0
    if can(me, Do.CARRY):
        return 2
    return 3 if me.last_weapon == me.first_weapon else 1
