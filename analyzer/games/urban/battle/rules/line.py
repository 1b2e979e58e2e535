"""The line: models shoulder to shoulder, who move as one and pool their dice in a volley."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, note
from analyzer.games.urban.battle.rules.abilities import (
    can,
    is_engaged,
    speed_of,
    spend,
    touching,
    trait,
)
from analyzer.games.urban.battle.rules.attacks import add_hit, finish, land_hits
from analyzer.games.urban.battle.rules.movement import place
from analyzer.games.urban.battle.rules.rolls import pick_up_dice, score, throw
from analyzer.games.urban.battle.rules.targeting import in_sight, reaches, usable
from analyzer.games.urban.battle.state import NOBODY, Battle, Life, Stance, Strain
from analyzer.games.urban.data.vocabulary import Do, Fact
from analyzer.table.geometry import FAR, SLACK, SNUG, gap, heading, is_free, toward
from analyzer.table.paths import NOTHING, first_blocker, look_around


@inlined
def _is_comrade(battle: Battle, i: int, k: int) -> bool:
    other = battle.models[k]
    fit = other.life == Life.FIGHTING and other.riding == NOBODY and other.stance == Stance.PLAIN
    return fit and other.squad == battle.models[i].squad and can(other, Do.LINE) and not other.acted


@routine
def gather(battle: Battle, i: int, as_they_stand: bool) -> int:
    """List in `battle.rank` the comrades of i that have yet to act, and count them.

    With `as_they_stand`, only those that now stand in one unbroken rank with it. They are in the
    order of their roster, which keeps its first model, the officer, at one end.
    """
    rank, me = battle.rank, battle.models[i]
    side = battle.sides[me.side]
    rank.count, rank.facing_x, rank.facing_y = 0, me.facing_x, me.facing_y
    for k in range(side.first, side.last):
        if not _is_comrade(battle, i, k) or (as_they_stand and not battle.models[k].in_rank):
            continue
        if (
            as_they_stand
            and rank.count > 0
            and not touching(battle, rank.models[rank.count - 1], k)
        ):
            if k > i:
                break
            rank.count = 0
        rank.models[rank.count] = k
        rank.x[rank.count], rank.y[rank.count] = battle.table.x[k], battle.table.y[k]
        rank.count += 1
    if not _is_comrade(battle, i, i) or (as_they_stand and not me.in_rank):
        rank.count = 0
    return rank.count


@routine
def dress(battle: Battle, x: float, y: float, dx: float, dy: float, share: float) -> bool:
    """Plan `battle.rank` centred on a point and facing a way, if each model can get to its place.

    `share` is 1 for a full move and 0.5 for half of one. The models move together, so they are
    not in each other's way.
    """
    rank, table = battle.rank, battle.table
    width = 0.0
    for n in range(rank.count):
        width += 2 * table.radius[rank.models[n]] + SNUG
        table.solid[rank.models[n]] = False
    run_x, run_y, _ = toward(table, rank.models[0], rank.models[rank.count - 1])
    hand = 1.0 if run_x * dy - run_y * dx >= 0 else -1.0
    along, fits = -width / 2, True
    for n in range(rank.count):
        k = rank.models[n]
        along += table.radius[k] + SNUG / 2
        rank.x[n], rank.y[n] = x + dy * along * hand, y - dx * along * hand
        along += table.radius[k] + SNUG / 2
        fits = fits and _can_step(battle, k, rank.x[n], rank.y[n], share)
    for n in range(rank.count):
        table.solid[rank.models[n]] = True
    rank.facing_x, rank.facing_y = dx, dy
    return fits


@routine
def _can_step(battle: Battle, k: int, x: float, y: float, share: float) -> bool:
    table, speed = battle.table, speed_of(battle, k)
    dx, dy, distance = heading(x - table.x[k], y - table.y[k])
    if speed <= 0 or distance > (speed if share == 1 else float(int(speed * share))) + SLACK:
        return False
    if not is_free(table, k, x, y, False):
        return False
    look_around(table, k, distance)
    return first_blocker(table, k, table.x[k], table.y[k], dx, dy, distance, 0)[1] == NOTHING


@routine
def march(battle: Battle, strain: int) -> None:
    """Take the rank to the places planned for it. That is each model's activation."""
    rank, table = battle.rank, battle.table
    for n in range(rank.count):
        k = rank.models[n]
        model = battle.models[k]
        _, _, distance = heading(rank.x[n] - table.x[k], rank.y[n] - table.y[k])
        note(battle, What.ACTIVATES, k, NOBODY, int(speed_of(battle, k) * 100 + 0.5), 0, 0)
        if strain > Strain.NONE:
            place(battle, k, rank.x[n], rank.y[n])
            note(battle, What.MOVES, k, NOBODY, int(distance * 100 + 0.5), 0, 0)
        model.facing_x, model.facing_y = rank.facing_x, rank.facing_y
        model.in_rank, model.acted, model.exposed, model.strain = True, True, False, strain


@routine
def nearest_in_rank(battle: Battle, j: int) -> tuple[int, float]:
    nearest, least = NOBODY, FAR
    for n in range(battle.rank.count):
        distance = gap(battle.table, battle.rank.models[n], j)
        if distance < least:
            nearest, least = battle.rank.models[n], distance
    return nearest, least


@routine
def in_the_strip(battle: Battle) -> int:
    """List in `battle.caught` the enemies ahead of the rank that no other model screens."""
    rank, table = battle.rank, battle.table
    i, dx, dy = rank.models[0], rank.facing_x, rank.facing_y
    low, high, reach = FAR, -FAR, 0.0
    for n in range(rank.count):
        k, longest = rank.models[n], 0.0
        for w in range(battle.models[k].first_weapon, battle.models[k].last_weapon):
            longest = max(longest, battle.weapons[w].range * int(battle.weapons[w].shoots))
        if longest > 0:  # the strip is as wide as the shooters
            aside = table.x[k] * dy - table.y[k] * dx
            low, high = min(low, aside - table.radius[k]), max(high, aside + table.radius[k])
            reach = max(reach, longest + table.radius[k])
    battle.caught_count = 0
    enemy = battle.sides[1 - battle.models[i].side]
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        along = (table.x[j] - table.x[i]) * dx + (table.y[j] - table.y[i]) * dy
        aside, radius = table.x[j] * dy - table.y[j] * dx, table.radius[j]
        if (
            along <= 0
            or along - radius > reach + SNUG
            or aside + radius <= low
            or aside - radius >= high
        ):
            continue
        if in_sight(battle, nearest_in_rank(battle, j)[0], j) and not _is_screened(
            battle, j, along
        ):
            battle.caught[battle.caught_count] = j
            battle.caught_count += 1
    if battle.caught_count > 1 and battle.parts[trait(battle, i, Do.LINE)].variant:
        for n in range(1, battle.caught_count):
            j = battle.caught[n]
            if nearest_in_rank(battle, j)[1] < nearest_in_rank(battle, battle.caught[0])[1]:
                battle.caught[0] = j
        battle.caught_count = 1
    return battle.caught_count


@routine
def _is_screened(battle: Battle, j: int, along: float) -> bool:
    """Whether a base at j's height covers the straight line from the rank to j's centre."""
    rank, table = battle.rank, battle.table
    aloft = battle.models[j].stance == Stance.ALOFT
    for k in range(table.base_count):
        x, y = table.x[j] - table.x[k], table.y[j] - table.y[k]
        before = x * rank.facing_x + y * rank.facing_y
        if table.solid[k] and SNUG < before < along - SNUG:
            in_line = abs(x * rank.facing_y - y * rank.facing_x) < table.radius[k]
            if in_line and (battle.models[k].stance == Stance.ALOFT) == aloft:
                return True
    return False


@inlined
def joins_volley(battle: Battle, k: int, w: int, j: int, distance: float, engaged: bool) -> bool:
    """Every weapon counts that reaches as far as j is from the rank."""
    weapon = battle.weapons[w]
    if (
        weapon.dice == 0
        or weapon.leap
        or not usable(battle, k, w, battle.models[k].strain, engaged)
    ):
        return False
    # Only those that touch an enemy are too close to shoot.
    too_close = weapon.melee or touching(battle, k, j)
    return reaches(
        battle, k, w, j, distance if too_close else max(distance, min(1.0, weapon.range))
    )


@routine
def volley(battle: Battle) -> None:
    """One attack: each weapon is rolled once, and each victim takes those that reach it."""
    rank = battle.rank
    victims = in_the_strip(battle)
    spend(battle, trait(battle, rank.models[0], Do.LINE))
    note(battle, What.VOLLEY, rank.models[0], NOBODY, rank.count, 0, 0)
    for n in range(victims):
        j = battle.caught[n]
        k, _ = nearest_in_rank(battle, j)
        kind = Fact.MELEE if touching(battle, k, j) else Fact.RANGED
        hit = add_hit(battle, k, 0, j, kind | Fact.STAND, True, 0.0)
        hit.weapon, hit.total, hit.dice, hit.crit, hit.pierce = NOBODY, 0, 0, 0, 0
        hit.landed = True  # until the dice are down: whether all are at their top face
    for m in range(rank.count):
        k = rank.models[m]
        model, engaged = battle.models[k], is_engaged(battle, k)
        model.exposed = True
        for w in range(model.first_weapon, model.last_weapon):
            _pool_weapon(battle, k, w, engaged)
    kept = 0
    for h in range(victims):
        hit = battle.hits[h]
        if hit.dice > 0:
            score(battle, hit, hit.total, hit.dice, hit.crit if hit.landed else 0)
            hit.facts |= Fact.MAGIC if battle.weapons[hit.weapon].magic else Fact.PHYSICAL
            battle.hits[kept] = hit
            kept += 1
    battle.hit_count = kept
    land_hits(battle, 0)
    finish(battle)


@routine
def _pool_weapon(battle: Battle, k: int, w: int, engaged: bool) -> None:
    weapon, total, crit, rolled = battle.weapons[w], 0, False, False
    for h in range(battle.hit_count):
        hit = battle.hits[h]
        distance = gap(battle.table, hit.attacker, hit.victim)
        if not joins_volley(battle, k, w, hit.victim, distance, engaged):
            continue
        if not rolled:
            kind = Fact.RANGED if weapon.shoots else Fact.MELEE
            facts = kind | Fact.STAND | (Fact.MAGIC if weapon.magic else Fact.PHYSICAL)
            pick_up_dice(battle, k, w, hit.victim, facts)
            total, crit = throw(battle, k)
            rolled = True
        hit.total, hit.dice = hit.total + total, hit.dice + battle.roll.dice
        hit.crit, hit.landed = max(hit.crit, weapon.faces), hit.landed and crit
        if hit.weapon == NOBODY or weapon.range - distance > hit.range_left:
            hit.weapon, hit.range_left = w, weapon.range - distance
    weapon.uses -= int(rolled)
