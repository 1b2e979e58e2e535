"""The volley: a line pools its dice against the enemies in the strip ahead of it."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.rules.abilities import (
    count_attack,
    find_trait,
    is_engaged,
    spend,
    touching,
)
from analyzer.games.urban.battle.rules.attacks import finish_attack, land_hits
from analyzer.games.urban.battle.rules.facts import attack_kind, damage_type
from analyzer.games.urban.battle.rules.line import nearest_in_rank
from analyzer.games.urban.battle.rules.rolls import apply_formula, prepare_roll, roll_dice
from analyzer.games.urban.battle.rules.targeting import in_sight, may_use_weapon, reaches
from analyzer.games.urban.battle.rules.wounds import add_hit
from analyzer.games.urban.battle.state import Battle, Stance
from analyzer.games.urban.data.vocabulary import Do, Fact
from analyzer.skirmish.accounts import count_action, count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import CONTACT_GAP, FAR, gap


@routine
def list_volley_targets(battle: Battle) -> int:
    """List in `battle.caught` the enemies that a volley would hit, and count them.

    They are those in the strip ahead of the rank that it sees and that no other model screens, or
    only the nearest of those if the line's ability says so.
    """
    rank = battle.rank
    table = battle.table
    i = rank.models[0]
    dx, dy = rank.facing_x, rank.facing_y
    left_edge, right_edge, depth = _strip_ahead(battle)
    enemy = battle.sides[1 - battle.models[i].side]
    battle.caught_count = 0
    for n in range(enemy.standing_count):
        j = enemy.standing[n]
        radius = table.radius[j]
        ahead = (table.x[j] - table.x[i]) * dx + (table.y[j] - table.y[i]) * dy
        if ahead <= 0 or ahead - radius > depth + CONTACT_GAP:
            continue
        across = table.x[j] * dy - table.y[j] * dx
        if across + radius <= left_edge or across - radius >= right_edge:
            continue
        nearest, _ = nearest_in_rank(battle, j)
        if in_sight(battle, nearest, j) and not _is_screened(battle, j, ahead):
            battle.caught[battle.caught_count] = j
            battle.caught_count += 1
    if battle.caught_count > 1 and battle.effects[find_trait(battle, i, Do.LINE)].hits_nearest:
        _keep_nearest_target(battle)
    return battle.caught_count


@inlined
def _strip_ahead(battle: Battle) -> tuple[float, float, float]:
    """The left edge, right edge and depth of the strip that the rank's shooters cover, in cm.

    The edges are measured across its facing, and the depth from the centres of its bases.
    """
    rank = battle.rank
    table = battle.table
    left_edge = FAR
    right_edge = -FAR
    depth = 0.0
    for n in range(rank.count):
        k = rank.models[n]
        longest_shot = 0.0
        for w in range(battle.models[k].first_weapon, battle.models[k].last_weapon):
            if battle.weapons[w].shoots:
                longest_shot = max(longest_shot, battle.weapons[w].range)
        if longest_shot > 0:
            across = table.x[k] * rank.facing_y - table.y[k] * rank.facing_x
            left_edge = min(left_edge, across - table.radius[k])
            right_edge = max(right_edge, across + table.radius[k])
            depth = max(depth, longest_shot + table.radius[k])
    return left_edge, right_edge, depth


@inlined
def _keep_nearest_target(battle: Battle) -> None:
    """Cut `battle.caught` down to the one that is nearest to the rank."""
    _, least = nearest_in_rank(battle, battle.caught[0])
    for n in range(1, battle.caught_count):
        _, distance = nearest_in_rank(battle, battle.caught[n])
        if distance < least:
            battle.caught[0] = battle.caught[n]
            least = distance
    battle.caught_count = 1


@routine
def _is_screened(battle: Battle, j: int, ahead: float) -> bool:
    """Whether a base at j's height covers the straight line from the rank to j's centre.

    `ahead` is how far j is in front of the rank, in cm.
    """
    rank = battle.rank
    table = battle.table
    aloft = battle.models[j].stance == Stance.ALOFT
    for k in range(table.base_count):
        x, y = table.x[j] - table.x[k], table.y[j] - table.y[k]
        short_of_target = x * rank.facing_x + y * rank.facing_y
        if table.solid[k] and CONTACT_GAP < short_of_target < ahead - CONTACT_GAP:
            off_the_line = abs(x * rank.facing_y - y * rank.facing_x)
            same_height = (battle.models[k].stance == Stance.ALOFT) == aloft
            if off_the_line < table.radius[k] and same_height:
                return True
    return False


@inlined
def joins_volley(battle: Battle, k: int, w: int, j: int, distance: float, engaged: bool) -> bool:
    """Whether model k's weapon w adds its dice against j, who is `distance` cm from the rank.

    Every weapon counts that reaches that far, wherever in the rank its bearer stands.
    """
    weapon = battle.weapons[w]
    if weapon.spends_hp or weapon.leap:
        return False
    if not may_use_weapon(battle, k, w, battle.models[k].movement_used, engaged):
        return False
    if not weapon.melee and not touching(battle, k, j):
        # An enemy that touches the rank is too close to shoot only for the model that it touches.
        distance = max(distance, min(1.0, weapon.range))
    return reaches(battle, k, w, j, distance)


@routine
def volley(battle: Battle) -> None:
    """Fire `battle.rank` as one attack.

    Each weapon is rolled once, and each victim takes the pooled dice of those that reach it.
    """
    rank = battle.rank
    victims = list_volley_targets(battle)
    spend(battle, find_trait(battle, rank.models[0], Do.LINE))
    log_event(battle, What.VOLLEY, rank.models[0], NOBODY, rank.count, 0, 0)
    for n in range(victims):
        _add_empty_hit(battle, battle.caught[n])
    for n in range(rank.count):
        k = rank.models[n]
        model = battle.models[k]
        engaged = is_engaged(battle, k)
        model.exposed = True
        has_fired = False
        for w in range(model.first_weapon, model.last_weapon):
            if _pool_weapon(battle, k, w, engaged):
                has_fired = True
        if has_fired:
            count_attack(battle, k)
    _total_hits(battle, victims)
    land_hits(battle, 0)
    finish_attack(battle)


@inlined
def _add_empty_hit(battle: Battle, j: int) -> None:
    """Start a hit on j with no weapon and no dice. Its attacker is the nearest of the rank."""
    k, _ = nearest_in_rank(battle, j)
    kind = attack_kind(not touching(battle, k, j))
    hit = add_hit(battle, k, 0, j, kind | Fact.STAND, True, 0.0)
    hit.weapon = NOBODY
    hit.total = hit.dice = hit.crit = hit.pierce = 0
    hit.all_top_faces = True


@inlined
def _total_hits(battle: Battle, count: int) -> None:
    """Turn each hit's pooled dice into damage, and drop the hits that no weapon reached."""
    kept = 0
    for h in range(count):
        hit = battle.hits[h]
        if hit.weapon != NOBODY:
            apply_formula(battle, hit, hit.total, hit.dice, hit.crit, hit.all_top_faces)
            hit.facts |= damage_type(battle.weapons[hit.weapon].magic)
            battle.hits[kept] = hit
            kept += 1
    battle.hit_count = kept


@routine
def _pool_weapon(battle: Battle, k: int, w: int, engaged: bool) -> bool:
    """Add a roll of k's weapon w to each hit that it joins. Returns whether it joined any."""
    weapon = battle.weapons[w]
    rolled = False
    total = 0
    all_top_faces = False
    for h in range(battle.hit_count):
        hit = battle.hits[h]
        distance = gap(battle.table, hit.attacker, hit.victim)
        if not joins_volley(battle, k, w, hit.victim, distance, engaged):
            continue
        if not rolled:
            facts = attack_kind(weapon.shoots) | Fact.STAND | damage_type(weapon.magic)
            prepare_roll(battle, k, w, hit.victim, facts)
            total, all_top_faces = roll_dice(battle, k)
            rolled = True
        hit.total += total
        hit.dice += battle.roll.dice
        hit.crit = max(hit.crit, weapon.faces)  # a crit adds the largest die
        if weapon.dice > 0 and not all_top_faces:
            hit.all_top_faces = False
        # The weapon with the most range to spare stands for the volley, as when it is reflected.
        range_left = weapon.range - distance
        if hit.weapon == NOBODY or range_left > hit.range_left:
            hit.weapon = w
            hit.range_left = range_left
    if rolled:
        weapon.uses -= 1
        count_use(battle.accounts, k, weapon.use)
        count_action(battle.accounts, k)
    return rolled
