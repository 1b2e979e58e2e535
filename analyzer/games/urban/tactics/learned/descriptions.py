"""The features of model i's options: where it could go, and what it could do there."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.urban.battle.rules.abilities import half_of
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.state import UNLIMITED, Act, Battle, Candidate, Order, Stance
from analyzer.games.urban.data.vocabulary import Shape
from analyzer.games.urban.tactics.learned.context import STRIDE
from analyzer.skirmish.learning.choosing import squash
from analyzer.skirmish.learning.crowds import nearness_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SLACK, TOUCH, gap, gap_to, length


@routine
def describe_spot(battle: Battle, i: int, candidate: Candidate) -> None:
    """Fill in `scene.spot`."""
    scene, features, parts = battle.scene, battle.scene.spot, candidate.parts
    me, order = battle.models[i], candidate.order
    clear_record(features)
    features.gain = squash(4 * parts.gain / scene.scale)
    features.delay = squash(2 * parts.delay / scene.scale)
    features.formation = squash(10 * parts.formation / scene.scale)
    features.readiness = squash(20 * parts.readiness / scene.scale)
    features.surroundings = squash(4 * parts.surroundings / scene.scale)
    features.risk = squash(4 * parts.risk / scene.scale)
    features.exposure = squash(2 * parts.exposure / me.worth)
    features.worst_threat = squash(3 * parts.worst_threat / me.worth)
    features.threat_escaped = 1 - min(parts.exposure / scene.all_threats, 1.0)
    _describe_neighbours(battle, i, order.route.x, order.route.y)
    _describe_move(battle, i, order)
    if order.act == Act.NOTHING:
        return
    describe_deed(battle, i, order)
    deed = scene.deed
    features.attacks, features.uses_ability = deed.attacks, deed.uses_ability
    features.value, features.share_taken = deed.value, deed.share_taken
    features.is_planned, features.is_melee = deed.is_planned, deed.is_melee
    features.is_indirect, features.is_limited = deed.is_indirect, deed.is_limited
    features.target_weight, features.target_power = deed.target_weight, deed.target_power
    features.target_health = deed.target_health


@inlined
def _describe_neighbours(battle: Battle, i: int, x: float, y: float) -> None:
    scene, features, outlook = battle.scene, battle.scene.spot, battle.outlook
    foes = nearness_of(scene.foes, x, y, 2 * STRIDE, TOUCH)
    features.threat = squash(foes.threat)
    features.threat_beside = squash(2 * foes.threat_beside)
    features.shooters_pinned = squash(foes.shooters_beside)
    features.ends_engaged = foes.nearest <= TOUCH
    features.foes_near = squash(foes.weight / 2)
    features.nearest_foe = squash(foes.nearest / STRIDE)
    features.beyond_their_reach = squash(2 * foes.margin / STRIDE)
    friends = nearness_of(scene.friends, x, y, 2 * STRIDE, TOUCH)
    features.friends_near = squash(friends.weight / 4)
    features.waiting_friends_near = squash(friends.waiting_weight / 4)
    features.nearest_friend = squash(3 * friends.nearest / STRIDE)
    if outlook.best_foe != NOBODY:
        reach = battle.weapons[outlook.best_foe_weapon].range
        distance = gap_to(battle.table, outlook.best_foe, x, y) - battle.table.radius[i]
        features.beyond_its_range = squash(2 * (foes.nearest - reach) / STRIDE)
        features.best_foe_beyond_range = squash((distance - reach) / STRIDE)
        features.best_foe_in_range = distance <= reach + TOUCH
        features.progress = (gap(battle.table, i, outlook.best_foe) - distance) / STRIDE


@inlined
def _describe_move(battle: Battle, i: int, order: Order) -> None:
    features, table, route = battle.scene.spot, battle.table, order.route
    speed = battle.outlook.speed
    features.distance = route.length / max(speed, 1.0)
    features.stays = route.length <= 0
    features.moves_half = 0 < route.length <= half_of(speed) + SLACK
    features.is_aloft = order.stance == Stance.ALOFT
    features.is_shielded = order.stance == Stance.SHIELDED
    features.forward = (2 * route.y / table.depth - 1) * (1 - 2 * battle.models[i].side)
    features.off_centre = 2 * length(route.x / table.width - 0.5, route.y / table.depth - 0.5)
    to_edge = min(route.x, table.width - route.x, route.y, table.depth - route.y)
    features.near_edge = max(1 - to_edge / STRIDE, 0.0)
    for n in range(table.near_wall_count):
        wall = table.near_boxes[n]
        dx = max(wall.left - route.x, route.x - wall.right)
        dy = max(wall.bottom - route.y, route.y - wall.top)
        features.near_wall = max(features.near_wall, 1 - 2 * max(dx, dy, 0.0) / STRIDE)


@routine
def describe_deed(battle: Battle, i: int, order: Order) -> None:
    """Fill in `scene.deed`, for an order that attacks or uses an ability."""
    scene, features = battle.scene, battle.scene.deed
    clear_record(features)
    features.value = squash(4 * order.value / scene.scale)
    scene.best_gain = max(scene.best_gain, features.value)
    if order.act == Act.USE:
        features.uses_ability = 1.0
        features.is_limited = battle.effects[order.weapon_or_effect].uses < UNLIMITED // 2
        return
    w, j = order.weapon_or_effect, order.target
    weapon, foe = battle.weapons[w], battle.models[j]
    distance = gap_to(battle.table, j, order.route.x, order.route.y) - battle.table.radius[i]
    harm = value_of(battle, i, w, j, distance <= TOUCH or not weapon.shoots, order.route.length > 0)
    features.attacks = 1.0
    features.share_taken = harm / foe.worth
    features.harm_to_target = squash(4 * features.share_taken * foe.points / scene.scale)
    features.power_silenced = squash(10 * features.share_taken * foe.power / scene.scale)
    features.is_planned = battle.outlook.best_foe != NOBODY and w == battle.outlook.best_foe_weapon
    features.is_melee = not weapon.shoots
    features.is_indirect = weapon.indirect
    features.is_limited = weapon.uses < UNLIMITED // 2
    features.hits_several = weapon.shape != Shape.SINGLE
    features.has_effects = weapon.has_effects
    features.target_weight = squash(foe.worth / scene.usual_worth)
    features.target_power = squash(3 * foe.power / foe.worth)
    features.target_health = foe.hp / foe.most_hp
    features.target_attacked = foe.last_attack_value > 0
    features.target_reaches_back = distance <= foe.threat_range
    features.target_shoots = foe.shot_power > foe.melee_power
    features.target_has_aura = foe.last_effect > foe.first_aura
    features.distance = squash(distance / STRIDE)
