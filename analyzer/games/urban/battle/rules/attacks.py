"""One attack from start to end.

The order is: the roll; damage to every victim; deaths; the survivors' reactions, each with its
own deaths; then knockback and what else the hit does. A reaction sets off no reaction.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, note, note_at
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    find,
    heeds,
    is_rooted,
    spend,
    touching,
    trait,
)
from analyzer.games.urban.battle.rules.effects import settle, trigger
from analyzer.games.urban.battle.rules.movement import place, push
from analyzer.games.urban.battle.rules.rolls import pick_up_dice, plain_roll, score, throw
from analyzer.games.urban.battle.rules.targeting import (
    catch,
    facts_of,
    impact,
    in_sight,
    needs_sight,
    reaches,
)
from analyzer.games.urban.battle.rules.wounds import land
from analyzer.games.urban.battle.state import (
    MOST_POOLS,
    NOBODY,
    UNLIMITED,
    Battle,
    Hit,
    Life,
    Stance,
    Strain,
)
from analyzer.games.urban.data.vocabulary import Do, Fact, Shape, When
from analyzer.games.urban.tactics.appraisal import best_within, hp_to_spend
from analyzer.table.geometry import SNUG, TOUCH, free_on_ring, gap, toward, within
from analyzer.table.sight import visible_share

_PLACEMENT = Fact.CONTACT | Fact.APART | Fact.AIMED


@routine
def attack(battle: Battle, i: int, w: int, j: int, strain: int) -> None:
    """An attack that a player chose. For a landing, j is i."""
    me, weapon = battle.models[i], battle.weapons[w]
    facts, range_left = facts_of(battle, i, w, j, strain), weapon.range - gap(battle.table, i, j)
    me.exposed = True
    if strain > Strain.NONE:
        spend(battle, weapon.grace)
    if weapon.arc_cos > -1 and me.speed > 0 and not is_rooted(battle, i):
        me.facing_x, me.facing_y, _ = toward(battle.table, i, j)
    if weapon.leap:
        _, x, y = landing_spot(battle, i, j)
        place(battle, i, x, y)
        note(battle, What.PLACED, i, j, Placing.LEAPS.value, 0, 0)
    strike(battle, i, w, j, facts, range_left, False)
    finish(battle)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.AFTER_ATTACK, j, w, facts)
        settle(battle)


@routine
def landing_spot(battle: Battle, i: int, j: int) -> tuple[bool, float, float]:
    table = battle.table
    dx, dy, _ = toward(table, j, i)
    ring = table.radius[i] + table.radius[j] + SNUG
    return free_on_ring(table, i, table.x[j], table.y[j], ring, dx, dy)


@routine
def strike(
    battle: Battle, i: int, w: int, j: int, facts: int, range_left: float, highest: bool
) -> None:
    """Roll and deal the damage, and add each victim to `battle.hits`."""
    weapon, origin = battle.weapons[w], i
    note(battle, What.ATTACKS, i, j, w, facts, 0)
    _use_weapon(battle, i, w, j)
    pick_up_dice(battle, i, w, j, facts)
    if highest:
        battle.roll.fixed = weapon.faces
    spent = _spend_hp(battle, i, w, j) if weapon.dice == 0 else 0
    if reflects(battle, j, i, facts):
        origin, j = j, best_within(battle, j, i, w, range_left)
        facts |= Fact.REACTION
        if j == NOBODY:
            return
        range_left -= gap(battle.table, origin, j)
    jumps = weapon.shape == Shape.CHAIN or weapon.shape == Shape.RICOCHET
    first, last = battle.hit_count, j
    others = catch(battle, origin, w, j, range_left) if weapon.shape != Shape.SINGLE else 0
    total, crit = (0, False) if weapon.dice == 0 else throw(battle, i)
    for n in range(-1, others):
        k = j if n < 0 else battle.caught[n]
        if k == origin and (n < 0 or origin != i):
            continue  # a landing has no target, and a reflector takes nothing from the shot
        if battle.setting.roll_each and not jumps and battle.hit_count > first and spent == 0:
            total, crit = throw(battle, i)
        if n >= 0 and jumps:
            range_left -= max(gap(battle.table, last, k), 0.0)
            last = k if weapon.shape == Shape.RICOCHET else j
        hit = add_hit(battle, i, w, k, facts, n < 0 or jumps, range_left)
        score(battle, hit, total, battle.roll.dice, weapon.faces if crit else 0)
        hit.raw, hit.scale = spent if weapon.dice == 0 else hit.raw, battle.roll.scale
        if weapon.armour_piercing and in_sight(battle, origin, j):
            hit.pierce = UNLIMITED
        if weapon.shape == Shape.AREA and (n >= 0 or weapon.leap):
            hit.from_x, hit.from_y = impact(battle, origin, w, j)
    if weapon.pool_dice > 0 and battle.models[j].stance != Stance.ALOFT:
        _spill(battle, i, w, j)
    land_hits(battle, first)


@routine
def add_hit(
    battle: Battle, i: int, w: int, k: int, facts: int, aimed: bool, range_left: float
) -> Hit:
    hit = battle.hits[battle.hit_count]
    battle.hit_count += 1
    hit.attacker, hit.weapon, hit.victim, hit.range_left = i, w, k, range_left
    hit.facts = facts & ~_PLACEMENT | (Fact.CONTACT if touching(battle, i, k) else Fact.APART)
    hit.facts |= Fact.AIMED * int(aimed)
    hit.pierce, hit.scale = battle.weapons[w].pierce, 1.0
    hit.from_x, hit.from_y = battle.table.x[i], battle.table.y[i]
    return hit


@routine
def land_hits(battle: Battle, first: int) -> None:
    for h in range(first, battle.hit_count):
        hit = battle.hits[h]
        if hit.facts & Fact.AIMED and reflects(battle, hit.victim, hit.attacker, hit.facts):
            k = best_within(battle, hit.victim, hit.attacker, hit.weapon, hit.range_left)
            hit.facts, hit.landed = hit.facts | Fact.REACTION, False
            if k == NOBODY:
                continue
            hit.victim = k
        land(battle, hit)


@inlined
def reflects(battle: Battle, j: int, i: int, facts: int) -> bool:
    if not can(battle.models[j], Do.REFLECT_SHOT) or facts & Fact.REACTION or i == j:
        return False
    p = find(battle, j, When.ATTACKED, Do.REFLECT_SHOT, i, NOBODY, facts)
    spend(battle, p)
    return p != NOBODY


@routine
def _use_weapon(battle: Battle, i: int, w: int, j: int) -> None:
    me, weapon = battle.models[i], battle.weapons[w]
    weapon.uses -= 1
    if weapon.ability != NOBODY and not weapon.reserved:
        battle.ability_uses[weapon.ability] += 1
    if can(me, Do.GROUND_ONLY) and battle.models[j].stance == Stance.ALOFT:
        spend(battle, trait(battle, i, Do.ANTI_AIR))
    if can(me, Do.SHOOT_OVER_WALL) and i != j and needs_sight(weapon):
        if visible_share(battle.table, i, j, False) <= battle.setting.sight:
            spend(battle, trait(battle, i, Do.SHOOT_OVER_WALL))
    if can(battle.models[j], Do.TAUNT) and i != j:
        spend(battle, find(battle, j, When.ALWAYS, Do.TAUNT, i, NOBODY, 0))


@routine
def _spend_hp(battle: Battle, i: int, w: int, j: int) -> int:
    spent = hp_to_spend(battle, i, w, j)
    battle.models[i].hp -= spent
    note(battle, What.LOSES, i, i, spent, 0, 0)
    return spent


@routine
def finish(battle: Battle) -> None:
    """All that follows the damage of `battle.hits`."""
    settle(battle)
    count = battle.hit_count
    for h in range(count):
        hit = battle.hits[h]
        if heeds(battle.models[hit.victim], When.SURVIVED) and not hit.facts & Fact.REACTION:
            _react(battle, hit)
    _follow_through(battle, 0)


@routine
def _follow_through(battle: Battle, first: int) -> None:
    for h in range(first, battle.hit_count):
        hit = battle.hits[h]
        if hit.landed and hit.weapon != NOBODY and battle.models[hit.victim].life == Life.FIGHTING:
            if battle.weapons[hit.weapon].knockback > 0:
                push(
                    battle, hit.victim, hit.from_x, hit.from_y, battle.weapons[hit.weapon].knockback
                )
            trigger(battle, hit.attacker, When.HIT, hit.victim, hit.weapon, hit.facts)
    settle(battle)
    battle.hit_count = first


@routine
def _react(battle: Battle, hit: Hit) -> None:
    i, j = hit.victim, hit.attacker
    me, foe = battle.models[i], battle.models[j]
    if me.life != Life.FIGHTING or me.side == foe.side:
        return
    for p in range(me.first_part, me.first_aura):
        part, first = battle.parts[p], battle.hit_count
        if me.life != Life.FIGHTING or foe.life != Life.FIGHTING or part.when != When.SURVIVED:
            continue
        if part.do == Do.STRIKE_BACK and applies(battle, p, i, j, NOBODY, hit.facts):
            if _may_strike_back(battle, i, part.wields, j):
                spend(battle, p)
                facts = facts_of(battle, i, part.wields, j, 0) | Fact.REACTION
                strike(battle, i, part.wields, j, facts, 0.0, part.variant)
        elif part.do == Do.REFLECT_DAMAGE and applies(battle, p, i, j, NOBODY, hit.facts):
            spend(battle, p)
            back = add_hit(battle, i, hit.weapon, j, hit.facts | Fact.REACTION, False, 0.0)
            back.weapon, back.dice, back.crit, back.pierce = NOBODY, 0, 0, 0
            back.facts &= ~(Fact.ODD | Fact.EVEN)
            back.raw = max(int((hit.raw + hit.crit) * part.share + 1e-9), 1)
            land(battle, back)
        settle(battle)
        _follow_through(battle, first)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.SURVIVED, j, NOBODY, hit.facts)
        settle(battle)


@routine
def _may_strike_back(battle: Battle, i: int, w: int, j: int) -> bool:
    """A shot in reply has no range limit, but a blow has its reach."""
    weapon, distance = battle.weapons[w], gap(battle.table, i, j)
    if weapon.uses <= 0 or weapon.leap:
        return False
    if weapon.shoots and distance > TOUCH:
        distance = weapon.range
    return reaches(battle, i, w, j, distance) and (
        not needs_sight(weapon) or in_sight(battle, i, j)
    )


@routine
def _spill(battle: Battle, i: int, w: int, j: int) -> None:
    if battle.pool_count < MOST_POOLS:
        pool = battle.pools[battle.pool_count]
        battle.pool_count += 1
        pool.x, pool.y, pool.owner, pool.weapon = battle.table.x[j], battle.table.y[j], i, w
        pool.until = battle.clock + 2 * battle.weapons[w].pool_turns - 1
        note_at(battle, What.POOL, i, w, pool.until, pool.x, pool.y)


@routine
def pool_under(battle: Battle, i: int) -> int:
    for n in range(0 if battle.models[i].stance == Stance.ALOFT else battle.pool_count):
        pool = battle.pools[n]
        if within(battle.table, i, pool.x, pool.y, battle.weapons[pool.weapon].pool_radius):
            return n
    return NOBODY


@routine
def burn(battle: Battle, i: int) -> None:
    """A fire pool hurts a model that starts or ends its turn in it, once."""
    me, n = battle.models[i], pool_under(battle, i)
    if n == NOBODY or me.burned or me.life != Life.FIGHTING or me.riding != NOBODY:
        return
    me.burned = True
    pool = battle.pools[n]
    weapon = battle.weapons[pool.weapon]
    facts = Fact.HAZARD | Fact.REACTION | (Fact.MAGIC if weapon.magic else Fact.PHYSICAL)
    note(battle, What.ATTACKS, pool.owner, i, pool.weapon, facts, 0)
    plain_roll(battle.roll, weapon.pool_dice, weapon.pool_faces)
    total, crit = throw(battle, i)
    hit = add_hit(battle, pool.owner, pool.weapon, i, facts, False, 0.0)
    score(battle, hit, total, weapon.pool_dice, weapon.pool_faces if crit else 0)
    hit.pierce = UNLIMITED
    land(battle, hit)
    settle(battle)
    battle.hit_count = 0
