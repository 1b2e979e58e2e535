"""One attack from start to end.

The order is: the roll; damage to every victim; deaths; the survivors' reactions, each with its
own deaths; then knockback and what else the hit does. A reaction sets off no reaction.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import Placing, What, log_event
from analyzer.games.urban.battle.rules.abilities import (
    applies,
    can,
    find_effect,
    find_trait,
    has_trigger,
    is_rooted,
    round_down,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.effects import resolve_deaths, trigger
from analyzer.games.urban.battle.rules.estimates import hp_to_spend
from analyzer.games.urban.battle.rules.facts import contact_fact
from analyzer.games.urban.battle.rules.fire import start_fire
from analyzer.games.urban.battle.rules.movement import place, push
from analyzer.games.urban.battle.rules.reflection import reflection_target, try_to_reflect
from analyzer.games.urban.battle.rules.rolls import apply_formula, prepare_roll, roll_dice
from analyzer.games.urban.battle.rules.targeting import (
    facts_of,
    impact_point,
    in_sight,
    list_caught,
    needs_sight,
    reaches,
)
from analyzer.games.urban.battle.rules.wounds import add_hit, count_hp_lost, land_hit
from analyzer.games.urban.battle.state import UNLIMITED, Battle, Hit, Life, MovementUsed, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact, Shape, When
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, TOUCH, free_on_ring, gap, toward
from analyzer.table.sight import visible_share


@routine
def attack(battle: Battle, i: int, w: int, j: int, movement_used: int) -> None:
    """Resolve model i's attack on j with weapon w, and all that follows from it.

    For the attack that a model makes as it arrives on the table, j is i.
    """
    me = battle.models[i]
    weapon = battle.weapons[w]
    facts = facts_of(battle, i, w, j, movement_used)
    range_left = weapon.range - gap(battle.table, i, j)
    me.exposed = True
    if movement_used > MovementUsed.NONE:
        spend(battle, weapon.grace)
    if weapon.arc_cos > -1 and me.speed > 0 and not is_rooted(battle, i):
        me.facing_x, me.facing_y, _ = toward(battle.table, i, j)
    if weapon.leap:
        _, x, y = landing_spot(battle, i, j)
        place(battle, i, x, y)
        log_event(battle, What.PLACED, i, j, Placing.LEAPS.value, 0, 0)
    strike(battle, i, w, j, facts, range_left, False)
    if _hurt_an_enemy(battle, i):
        facts |= Fact.DAMAGED
    else:
        facts |= Fact.UNHURT
    finish_attack(battle)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.AFTER_ATTACK, j, w, facts)
        resolve_deaths(battle)


@inlined
def _hurt_an_enemy(battle: Battle, i: int) -> bool:
    """Whether any of `battle.hits` has taken HP from an enemy of i's."""
    for h in range(battle.hit_count):
        hit = battle.hits[h]
        if hit.facts & Fact.DAMAGED and battle.models[hit.victim].side != battle.models[i].side:
            return True
    return False


@routine
def landing_spot(battle: Battle, i: int, j: int) -> tuple[bool, float, float]:
    """Whether i can leap into contact with j, and the free spot nearest to its own side of j."""
    table = battle.table
    dx, dy, _ = toward(table, j, i)
    ring = table.radius[i] + table.radius[j] + CONTACT_GAP
    return free_on_ring(table, i, table.x[j], table.y[j], ring, dx, dy)


@inlined
def has_room_to_land(battle: Battle, i: int, w: int, j: int) -> bool:
    """Whether i has a free spot beside j, if weapon w is a leap. Other weapons need none."""
    if not battle.weapons[w].leap:
        return True
    has_room, _, _ = landing_spot(battle, i, j)
    return has_room


@routine
def strike(
    battle: Battle, i: int, w: int, j: int, facts: int, range_left: float, highest: bool
) -> None:
    """Roll and deal the damage of i's weapon w on j, and add each victim to `battle.hits`.

    `range_left` is the cm that the shot could fly past j. With `highest`, no dice are rolled, and
    each counts as its top face.
    """
    weapon = battle.weapons[w]
    log_event(battle, What.ATTACKS, i, j, w, facts, 0)
    _use_weapon(battle, i, w, j)
    prepare_roll(battle, i, w, j, facts)
    if highest:
        battle.roll.fixed = weapon.faces
    hp_spent = 0
    if weapon.spends_hp:
        hp_spent = _spend_hp(battle, i, w, j)

    origin = i  # whom the shot comes from
    if try_to_reflect(battle, j, i, facts):
        origin = j
        j = reflection_target(battle, origin, i, w, range_left)
        if j == NOBODY:
            return
        facts |= Fact.REACTION
        range_left -= gap(battle.table, origin, j)

    first_hit = battle.hit_count
    _roll_hits(battle, i, w, j, origin, facts, range_left, hp_spent)
    if weapon.fire_turns > 0 and battle.models[j].stance != Stance.ALOFT:
        start_fire(battle, i, w, battle.table.x[j], battle.table.y[j])
    land_hits(battle, first_hit)


@inlined
def _roll_hits(
    battle: Battle,
    i: int,
    w: int,
    j: int,
    origin: int,
    facts: int,
    range_left: float,
    hp_spent: int,
) -> None:
    """Roll `battle.roll`, and add a hit on j and on each other model that the weapon catches.

    `origin` is i, or the model that reflected the shot. `hp_spent` takes the place of the roll,
    for a weapon that spends HP. The rest is as for `strike`.
    """
    weapon = battle.weapons[w]
    bystanders = 0
    if weapon.shape != Shape.SINGLE:
        bystanders = list_caught(battle, origin, w, j, range_left)
    if weapon.spends_hp:
        total, crit = hp_spent, False
    else:
        total, crit = roll_dice(battle, i)
    jumps = weapon.shape == Shape.CHAIN or weapon.shape == Shape.RICOCHET
    rolls_for_each = battle.setting.roll_each and not jumps and hp_spent == 0
    first_hit = battle.hit_count
    jumps_from = j
    for n in range(1 + bystanders):
        is_target = n == 0
        k = j if is_target else battle.caught[n - 1]
        if k == origin and (is_target or origin != i):
            continue  # a landing has no target, and a reflector takes nothing from the shot
        if rolls_for_each and battle.hit_count > first_hit:
            total, crit = roll_dice(battle, i)
        if jumps and not is_target:
            range_left -= max(gap(battle.table, jumps_from, k), 0.0)
            if weapon.shape == Shape.RICOCHET:
                jumps_from = k
        hit = add_hit(battle, i, w, k, facts, is_target or jumps, range_left)
        hit.cause = origin
        hit.scale = battle.roll.scale
        apply_formula(battle, hit, total, battle.roll.dice, weapon.faces, crit)
        if weapon.armour_piercing and in_sight(battle, origin, j):
            hit.pierce = UNLIMITED
        if weapon.shape == Shape.AREA and (weapon.leap or not is_target):
            hit.from_x, hit.from_y = impact_point(battle, origin, w, j)


@routine
def land_hits(battle: Battle, first: int) -> None:
    """Deal `battle.hits` from `first` on. A guard may take one, and a reflector pass one on."""
    for h in range(first, battle.hit_count):
        hit = battle.hits[h]
        if hit.facts & Fact.AIMED and can(battle.models[hit.victim], Do.TAKE_HIT):
            _let_guard_step_in(battle, hit, first)
        if hit.facts & Fact.AIMED and try_to_reflect(battle, hit.victim, hit.attacker, hit.facts):
            k = reflection_target(battle, hit.victim, hit.attacker, hit.weapon, hit.range_left)
            hit.facts = hit.facts | Fact.REACTION
            hit.landed = False
            if k == NOBODY:
                continue
            hit.cause = hit.victim
            hit.victim = k
        land_hit(battle, hit)


@routine
def _let_guard_step_in(battle: Battle, hit: Hit, first: int) -> None:
    """Redirect a hit to its victim's guard, unless a hit from `first` on is on that guard."""
    e = find_effect(battle, hit.victim, When.ATTACKED, Do.TAKE_HIT, hit.attacker, NOBODY, hit.facts)
    if e == NOBODY or battle.models[hit.victim].life != Life.FIGHTING:
        return
    guard = battle.effects[e].owner
    for h in range(first, battle.hit_count):
        if battle.hits[h].victim == guard:
            return
    spend(battle, e)
    log_event(battle, What.GUARDS, guard, hit.victim, 0, 0, 0)
    hit.victim = guard
    hit.facts &= ~(Fact.CONTACT | Fact.APART)
    hit.facts |= contact_fact(touching(battle, hit.attacker, guard))


@routine
def _use_weapon(battle: Battle, i: int, w: int, j: int) -> None:
    """Spend a use of the weapon, and of each ability that made j its target."""
    me = battle.models[i]
    weapon = battle.weapons[w]
    weapon.uses -= 1
    count_use(battle.accounts, i, weapon.use)
    if weapon.ability_use != NOBODY:
        count_use(battle.accounts, i, weapon.ability_use)
    if can(me, Do.GROUND_ONLY) and battle.models[j].stance == Stance.ALOFT:
        spend(battle, find_trait(battle, i, Do.ANTI_AIR))
    if can(me, Do.SHOOT_OVER_WALL) and i != j and needs_sight(weapon):
        if visible_share(battle.table, i, j, False) <= battle.setting.sight:
            spend(battle, find_trait(battle, i, Do.SHOOT_OVER_WALL))
    if can(battle.models[j], Do.TAUNT) and i != j:
        spend(battle, find_effect(battle, j, When.ALWAYS, Do.TAUNT, i, NOBODY, 0))


@routine
def _spend_hp(battle: Battle, i: int, w: int, j: int) -> int:
    """Pay for an attack with the attacker's own HP. Returns how many."""
    spent = hp_to_spend(battle, i, w, j)
    battle.models[i].hp -= spent
    count_hp_lost(battle, i, i, spent)
    log_event(battle, What.LOSES, i, i, spent, 0, 0)
    return spent


@routine
def finish_attack(battle: Battle) -> None:
    """Resolve all that follows the damage of `battle.hits`: deaths, reactions and effects."""
    resolve_deaths(battle)
    count = battle.hit_count
    for h in range(count):
        hit = battle.hits[h]
        if has_trigger(battle.models[hit.victim], When.SURVIVED) and not hit.facts & Fact.REACTION:
            _react(battle, hit)
    _apply_hit_effects(battle, 0)


@routine
def _apply_hit_effects(battle: Battle, first: int) -> None:
    """Apply the knockback and `hit` effects of `battle.hits` from `first` on, then drop them."""
    for h in range(first, battle.hit_count):
        hit = battle.hits[h]
        if hit.landed and hit.weapon != NOBODY and battle.models[hit.victim].life == Life.FIGHTING:
            knockback = battle.weapons[hit.weapon].knockback
            if knockback > 0:
                push(battle, hit.victim, hit.from_x, hit.from_y, knockback)
            trigger(battle, hit.attacker, When.HIT, hit.victim, hit.weapon, hit.facts)
    resolve_deaths(battle)
    battle.hit_count = first


@routine
def _react(battle: Battle, hit: Hit) -> None:
    """Let a victim that survived answer its attacker, with each ability that it has for that."""
    i = hit.victim
    j = hit.attacker
    me = battle.models[i]
    foe = battle.models[j]
    if me.life != Life.FIGHTING or me.side == foe.side:
        return
    for e in range(me.first_effect, me.first_aura):
        effect = battle.effects[e]
        first = battle.hit_count
        if me.life != Life.FIGHTING or foe.life != Life.FIGHTING or effect.when != When.SURVIVED:
            continue
        if effect.do == Do.STRIKE_BACK and applies(battle, e, i, j, NOBODY, hit.facts):
            if _may_strike_back(battle, i, effect.wields, j):
                spend(battle, e)
                facts = facts_of(battle, i, effect.wields, j, 0) | Fact.REACTION
                strike(battle, i, effect.wields, j, facts, 0.0, effect.rolls_maximum)
        elif effect.do == Do.REFLECT_DAMAGE and applies(battle, e, i, j, NOBODY, hit.facts):
            spend(battle, e)
            _reflect_damage(battle, hit, effect.share)
        resolve_deaths(battle)
        _apply_hit_effects(battle, first)
    if me.life == Life.FIGHTING:
        trigger(battle, i, When.SURVIVED, j, NOBODY, hit.facts)
        resolve_deaths(battle)


@inlined
def _reflect_damage(battle: Battle, hit: Hit, share: float) -> None:
    """Deal the attacker a share of its hit's damage before defence, and at least 1."""
    facts = hit.facts | Fact.REACTION
    back = add_hit(battle, hit.victim, hit.weapon, hit.attacker, facts, False, 0.0)
    back.weapon = NOBODY
    back.dice = 0
    back.crit = 0
    back.pierce = 0
    back.facts &= ~(Fact.ODD | Fact.EVEN)
    back.raw = max(round_down((hit.raw + hit.crit) * share), 1)
    land_hit(battle, back)


@routine
def _may_strike_back(battle: Battle, i: int, w: int, j: int) -> bool:
    """Whether i may answer j with weapon w. A shot has no range limit, but a blow has."""
    weapon = battle.weapons[w]
    distance = gap(battle.table, i, j)
    if weapon.uses <= 0 or weapon.leap:
        return False
    if weapon.shoots and distance > TOUCH:
        distance = weapon.range
    if not reaches(battle, i, w, j, distance):
        return False
    return not needs_sight(weapon) or in_sight(battle, i, j)
