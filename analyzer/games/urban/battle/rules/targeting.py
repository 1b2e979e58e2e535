"""Who may be attacked with what, and whom else the attack catches."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import (
    can,
    find_trait,
    is_engaged,
    is_rooted,
    touching,
)
from analyzer.games.urban.battle.rules.facts import (
    attack_kind,
    contact_fact,
    damage_type,
    movement_fact,
)
from analyzer.games.urban.battle.state import Battle, Life, MovementUsed, Stance, Weapon
from analyzer.games.urban.data.vocabulary import Do, Shape
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, gap, toward, within
from analyzer.table.sight import crosses, visible_share


@inlined
def movement_after_grace(weapon: Weapon, movement_used: int) -> int:
    """The `MovementUsed` that counts against an attack with this weapon.

    Grace makes half a move count as none, and a full move as half.
    """
    if movement_used > MovementUsed.NONE and weapon.grace != NOBODY:
        return movement_used - 1
    return movement_used


@inlined
def may_use_weapon(battle: Battle, i: int, w: int, movement_used: int, engaged: bool) -> bool:
    """Whether model i may use weapon w at all, after this much moving and in or out of contact."""
    weapon = battle.weapons[w]
    if weapon.uses <= 0 or weapon.reserved:
        return False
    if movement_after_grace(weapon, movement_used) == MovementUsed.FULL:
        return False
    if movement_used > MovementUsed.NONE and (weapon.heavy or weapon.leap):
        return False
    if engaged and not (weapon.melee or battle.setting.free_when_engaged):
        return False
    if weapon.leap and (is_rooted(battle, i) or battle.models[i].riding != NOBODY):
        return False
    return not weapon.spends_hp or battle.models[i].hp > 1


@inlined
def can_hit_aloft(battle: Battle, i: int, w: int) -> bool:
    """Whether the weapon could hit a model aloft."""
    weapon = battle.weapons[w]
    if not weapon.shoots or weapon.leap:
        return False
    return not can(battle.models[i], Do.GROUND_ONLY) or find_trait(battle, i, Do.ANTI_AIR) != NOBODY


@inlined
def reaches(battle: Battle, i: int, w: int, j: int, distance: float) -> bool:
    """Whether i's weapon w reaches j, `distance` cm away, by range, height and arc; not sight."""
    weapon = battle.weapons[w]
    me = battle.models[i]
    foe = battle.models[j]
    if distance > weapon.range + TOUCH or distance < weapon.min_range - TOUCH:
        return False
    if foe.stance == Stance.ALOFT:
        if me.stance == Stance.SHIELDED or not can_hit_aloft(battle, i, w):
            return False
    elif me.stance == Stance.ALOFT:
        if not weapon.shoots or weapon.leap:
            return False
    elif distance <= TOUCH:
        if not weapon.melee:
            return False
    elif me.stance == Stance.SHIELDED and weapon.shoots:
        return False
    return weapon.arc_cos <= -1 or _in_arc(battle, i, w, j)


@routine
def _in_arc(battle: Battle, i: int, w: int, j: int) -> bool:
    """Whether j is within the arc of i's weapon w."""
    me = battle.models[i]
    if me.speed > 0 and not is_rooted(battle, i):
        return True  # it turns freely while it may move
    dx, dy, _ = toward(battle.table, i, j)
    return dx * me.facing_x + dy * me.facing_y >= battle.weapons[w].arc_cos - 1e-9


@inlined
def hides(battle: Battle, j: int, x: float, y: float) -> bool:
    """Whether a barricade hides model j from a point."""
    foe = battle.models[j]
    table = battle.table
    if foe.cover == NOBODY or foe.large or foe.exposed:
        return False
    return crosses(table.barricades[foe.cover], x, y, table.x[j], table.y[j])


@routine
def in_sight(battle: Battle, i: int, j: int) -> bool:
    """Whether i sees enough of j to attack it. Nothing blocks sight in the air or in contact."""
    me = battle.models[i]
    table = battle.table
    if me.stance == Stance.ALOFT or battle.models[j].stance == Stance.ALOFT:
        return True
    if touching(battle, i, j):
        return True
    if hides(battle, j, table.x[i], table.y[i]):
        return False
    return visible_share(table, i, j, can(me, Do.SHOOT_OVER_WALL)) > battle.setting.sight


@inlined
def needs_sight(weapon: Weapon) -> bool:
    return not (weapon.indirect or weapon.armour_piercing)


@routine
def may_attack(battle: Battle, i: int, w: int, j: int, movement_used: int) -> bool:
    """Whether i may attack j with weapon w from where it stands, after this much moving."""
    foe = battle.models[j]
    if foe.life != Life.FIGHTING or foe.side == battle.models[i].side:
        return False
    if not may_use_weapon(battle, i, w, movement_used, is_engaged(battle, i)):
        return False
    if not reaches(battle, i, w, j, gap(battle.table, i, j)):
        return False
    return not needs_sight(battle.weapons[w]) or in_sight(battle, i, j)


@routine
def may_fire_extra(battle: Battle, i: int, w: int, j: int, main_target: int) -> bool:
    """Whether an extra weapon may fire at j, after the main one fired at `main_target`."""
    beside = battle.weapons[w].beside
    if beside < FAR and (main_target == NOBODY or gap(battle.table, main_target, j) > beside):
        return False
    return may_attack(battle, i, w, j, battle.models[i].movement_used)


@inlined
def facts_of(battle: Battle, i: int, w: int, j: int, movement_used: int) -> int:
    """What is true of i's attack on j with weapon w, as bits of `Fact`."""
    weapon = battle.weapons[w]
    contact = touching(battle, i, j)
    on_the_move = movement_after_grace(weapon, movement_used) > MovementUsed.NONE
    return (
        attack_kind(weapon.shoots and not contact)
        | damage_type(weapon.magic)
        | movement_fact(on_the_move)
        | contact_fact(contact)
    )


@inlined
def impact_point(battle: Battle, i: int, w: int, j: int) -> tuple[float, float]:
    """Where the blow falls: on the target's centre, or where a leaper comes down beside it."""
    table = battle.table
    if not battle.weapons[w].leap or i == j:
        return table.x[j], table.y[j]
    dx, dy, _ = toward(table, j, i)
    both_radii = table.radius[i] + table.radius[j]
    return table.x[j] + dx * both_radii, table.y[j] + dy * both_radii


@routine
def list_caught(battle: Battle, i: int, w: int, j: int, range_left: float) -> int:
    """List in `battle.caught` the others that an attack from i on j catches, and count them.

    `range_left` is the cm that the shot could fly past j.
    """
    shape = battle.weapons[w].shape
    battle.caught_count = 0
    if shape == Shape.CHAIN or shape == Shape.RICOCHET:
        _list_jumps(battle, i, w, j, range_left)
    elif shape != Shape.SINGLE:
        _list_covered(battle, i, w, j)
    return battle.caught_count


@inlined
def _list_covered(battle: Battle, i: int, w: int, j: int) -> None:
    """Add to `battle.caught` those at j's height that an area, sweep, cone or strip covers."""
    weapon = battle.weapons[w]
    table = battle.table
    x, y = impact_point(battle, i, w, j)
    dx, dy, _ = toward(table, i, j)
    spares_attacker = weapon.leap or not weapon.shoots or touching(battle, i, j)
    aloft = battle.models[j].stance == Stance.ALOFT
    is_round = weapon.shape == Shape.AREA or weapon.shape == Shape.SWEEP
    radius = weapon.size
    if weapon.shape == Shape.SWEEP:
        radius += table.radius[j]
    for s in range(2):
        if weapon.shape == Shape.SWEEP and s == battle.models[i].side:
            continue  # a sweep spares friends
        side = battle.sides[s]
        for n in range(side.standing_count):
            k = side.standing[n]
            if is_round:
                covered = within(table, k, x, y, radius) and not (k == i and spares_attacker)
            else:
                covered = k != i and _in_path(battle, i, w, k, dx, dy)
            if covered and k != j and (battle.models[k].stance == Stance.ALOFT) == aloft:
                battle.caught[battle.caught_count] = k
                battle.caught_count += 1


@routine
def _in_path(battle: Battle, i: int, w: int, k: int, dx: float, dy: float) -> bool:
    """Whether any of k's base is in the cone or strip that i aims along (dx, dy)."""
    weapon = battle.weapons[w]
    table = battle.table
    x, y = table.x[k] - table.x[i], table.y[k] - table.y[i]
    along = x * dx + y * dy - table.radius[i]
    aside = abs(x * dy - y * dx)
    if along < 0 or along - table.radius[k] > weapon.range:
        return False
    width = weapon.size
    if weapon.shape == Shape.CONE:
        width *= min(along / weapon.range, 1.0)
    if aside - table.radius[k] > width / 2:
        return False
    return weapon.indirect or in_sight(battle, i, k)


@routine
def _list_jumps(battle: Battle, i: int, w: int, j: int, range_left: float) -> None:
    """Add to `battle.caught` those that a chain or ricochet jumps to from j.

    A chain fans out from its target. A ricochet goes on from each victim while range lasts.
    """
    weapon = battle.weapons[w]
    enemy = battle.sides[battle.models[j].side]
    bounces = weapon.shape == Shape.RICOCHET
    last = j
    grounded = can(battle.models[i], Do.GROUND_ONLY) or not weapon.shoots
    while bounces or battle.caught_count < weapon.jumps:
        longest_jump = weapon.size
        if bounces:
            longest_jump = min(weapon.size, range_left)
        nearest, least = NOBODY, longest_jump + TOUCH
        for n in range(enemy.standing_count):
            k = enemy.standing[n]
            distance = gap(battle.table, last, k)
            if distance < least and k != j and not _is_caught(battle, k):
                if not (grounded and battle.models[k].stance == Stance.ALOFT):
                    nearest, least = k, distance
        if nearest == NOBODY:
            return
        battle.caught[battle.caught_count] = nearest
        battle.caught_count += 1
        if bounces:
            if can(battle.models[nearest], Do.REFLECT_SHOT):
                return
            last = nearest
            range_left -= max(least, 0.0)


@inlined
def _is_caught(battle: Battle, k: int) -> bool:
    for n in range(battle.caught_count):
        if battle.caught[n] == k:
            return True
    return False
