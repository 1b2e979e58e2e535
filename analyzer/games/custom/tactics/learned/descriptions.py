"""The features of the options of unit i's turn: its moves, targets and special actions."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.custom.battle.state import MELEE, Battle, action_of
from analyzer.games.custom.tactics.learned.context import hold_of, reach_of, weight_of
from analyzer.games.custom.tactics.measures import stride_of
from analyzer.games.custom.tactics.state import STAY, Move, SpecialAction
from analyzer.games.custom.tactics.worth import place_of
from analyzer.skirmish.learning.choosing import squash
from analyzer.skirmish.learning.crowds import nearness_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import FAR, TOUCH, length

_CROWDED = 0.7  # the share of a marker's appeal that goes if a friend is there


@routine
def describe_move(battle: Battle, i: int, move: Move, staying: Move) -> None:
    """Fill in `scene.action` for a move, which may be `staying` itself."""
    outlook, features = battle.outlook, battle.scene.action
    plan, spot, scale = outlook.plans[move.plan], move.spot, battle.scene.scale
    clear_record(features)
    features.markers_now = squash(2 * spot.markers_now / scale)
    features.markers_later = squash(2 * spot.markers_later / scale)
    features.prospect = squash(3 * spot.prospect / scale / outlook.kill_scale)
    features.danger = spot.danger
    features.side_effects = squash(3 * spot.side_effects / scale)
    features.keeps_its_goal = move.goal != NOBODY and move.goal == battle.position.units[i].goal
    features.stays = move.plan == STAY
    features.strikes_first = move.strikes_first
    features.charge_chance = move.chance if plan.is_charge else 0.0
    features.only_moves = plan.shots + plan.melee_attacks == 0
    _describe_place(battle, i, move.end_x, move.end_y)
    if battle.position.marker_count > 0:
        _describe_markers(battle, i, move.end_x, move.end_y)

    from_where = staying if move.strikes_first else move
    if from_where.target != NOBODY:
        n = battle.scene.foe_places[from_where.target]
        foes = battle.scene.foes
        gap = length(foes.x[n] - from_where.end_x, foes.y[n] - from_where.end_y) - foes.radii[n]
        variant = outlook.plans[from_where.plan].variant
        times = max(plan.shots, plan.melee_attacks, plan.charge_attacks)
        describe_target(battle, i, n, variant, max(gap, 0.0), times, move.chance * spot.offence)
        _copy_target(battle)


@inlined
def _describe_place(battle: Battle, i: int, x: float, y: float) -> None:
    scene, table, features = battle.scene, battle.table, battle.scene.action
    unit = battle.position.units[i]
    stride, melee_range = stride_of(unit), battle.rules.engagement_range + TOUCH
    foes = nearness_of(scene.foes, x, y, scene.usual_stride, melee_range)
    features.threat = squash(foes.threat)
    features.waiting_threat = squash(foes.waiting_threat)
    features.threat_beside = squash(2 * foes.threat_beside)
    features.shooters_pinned = squash(foes.shooters_beside)
    features.ends_engaged = foes.nearest <= melee_range
    features.foes_near = squash(foes.weight / 2)
    features.waiting_foes_near = squash(foes.waiting_weight / 2)
    features.nearest_foe = squash(foes.nearest / stride)
    features.beyond_their_reach = squash(2 * foes.margin / scene.usual_stride)
    features.beyond_its_reach = squash(2 * (foes.nearest - reach_of(battle, unit)) / stride)
    friends = nearness_of(scene.friends, x, y, scene.usual_stride, melee_range)
    features.friends_near = squash(friends.weight / 2)
    features.waiting_friends_near = squash(friends.waiting_weight / 2)
    features.distance = min(length(x - table.x[i], y - table.y[i]) / stride, 2.0)
    features.forward = (2 * y / table.depth - 1) * (1 - 2 * unit.side)
    features.off_centre = 2 * length(x / table.width - 0.5, y / table.depth - 0.5)


@inlined
def _describe_markers(battle: Battle, i: int, x: float, y: float) -> None:
    scene, features, unit = battle.scene, battle.scene.action, battle.position.units[i]
    stride, count = stride_of(unit), battle.position.marker_count
    within = battle.rules.marker_range + battle.table.radius[i] + TOUCH
    nearest, least = 0, FAR
    for m in range(count):
        marker, post = battle.position.markers[m], scene.posts[m]
        beyond = length(marker.x - x, marker.y - y) - within
        if beyond < least:
            nearest, least = m, beyond
        if beyond <= 0 and unit.control > 0:
            features.markers_won += hold_of(battle, post.ours + 1, post.theirs, post.holder)
            features.markers_won -= hold_of(battle, post.ours, post.theirs, post.holder)
        if beyond <= stride:
            features.markers_in_reach += (1 - _CROWDED if post.ours > 0 else 1.0) / count
    post, nearness = scene.posts[nearest], 1 / (1 + 2 * max(least, 0.0) / stride)
    features.is_at_marker, features.marker_nearness = least <= 0, nearness
    friends = post.ours + post.ours_settled + post.ours_coming / 2
    features.marker_friends = nearness * squash(friends)
    features.marker_foes = nearness * squash(post.theirs)
    features.marker_waiting_foes = nearness * squash(post.theirs_coming)
    features.marker_later_foes = nearness * squash(post.theirs_later)
    features.marker_holder = nearness * post.holder
    scene.best_marker = max(scene.best_marker, features.markers_won)


@routine
def describe_target(
    battle: Battle, i: int, n: int, variant: int, gap: float, times: int, value: float
) -> None:
    """Fill in `scene.target` for so many attacks on foe n from `gap` away, which have a `value`."""
    scene, features, columns = battle.scene, battle.scene.target, battle.outlook.columns
    unit, foe = battle.position.units[i], battle.outlook.foes[n]
    enemy, weight = battle.position.units[foe.unit], scene.foes.weight[n]
    b = _band_for(battle, i, n, variant, gap)
    at = place_of(variant, b, n)
    kill = columns.kill_most[at] if times > 1 else columns.kill_once[at]
    share = min(columns.share_once[at] * max(times, 1), 1.0)
    features.offence = squash(3 * value / scene.scale)
    features.kill_chance, features.share_taken = kill, share
    features.weight_killed, features.weight_taken = (
        squash(kill * weight),
        squash(2 * share * weight),
    )
    features.waits = not enemy.has_begun
    features.health = enemy.hp / enemy.full_hp
    features.is_engaged = foe.is_engaged
    features.is_at_marker = scene.is_at_marker[foe.unit]
    features.threat = squash(2 * scene.foes.threat[n])
    features.is_melee = unit.bands[b].kind == MELEE
    features.weight = squash(weight)
    features.has_shots = enemy.has_shots
    features.distance = squash(gap / scene.usual_stride)
    scene.best_kill = max(scene.best_kill, features.weight_killed)


@inlined
def _band_for(battle: Battle, i: int, n: int, variant: int, gap: float) -> int:
    """Return the best band that reaches foe n. If none does, the unit is about to charge."""
    unit = battle.position.units[i]
    best, highest = 0, -FAR
    for b in range(unit.band_count):
        band = unit.bands[b]
        value = battle.outlook.columns.once[place_of(variant, b, n)]
        if not band.least - TOUCH <= gap <= band.reach + TOUCH:
            value = -FAR / 2 if band.kind == MELEE else -FAR
        if value > highest:
            best, highest = b, value
    return best


@inlined
def _copy_target(battle: Battle) -> None:
    features, target = battle.scene.action, battle.scene.target
    features.attacks, features.offence = 1.0, target.offence
    features.kill_chance, features.share_taken = target.kill_chance, target.share_taken
    features.weight_killed, features.weight_taken = target.weight_killed, target.weight_taken
    features.target_waits, features.target_health = target.waits, target.health
    features.target_is_engaged = target.is_engaged
    features.target_is_at_marker = target.is_at_marker
    features.target_threat, features.is_melee = target.threat, target.is_melee


@routine
def describe_special(battle: Battle, i: int, special: SpecialAction, staying: Move) -> None:
    """Fill in `scene.action` for a special action, which is taken where the unit stands."""
    features, unit, scale = battle.scene.action, battle.position.units[i], battle.scene.scale
    target, staying.target = staying.target, NOBODY  # it makes no attack
    describe_move(battle, i, staying, staying)
    staying.target = target
    features.stays, features.is_special = 0.0, 1.0
    features.effects = squash(4 * special.worth / scale)
    features.own_turn = squash(4 * special.change / scale)
    features.price = squash(4 * special.price / scale)
    features.action_cost = action_of(battle, i, special.action).cost / max(unit.actions_left, 1)
    if special.target != NOBODY and special.target != i:
        recipient = battle.position.units[special.target]
        features.on_a_friend = recipient.side == unit.side
        features.on_a_foe = recipient.side != unit.side
        features.recipient_weight = squash(weight_of(battle, recipient))
        features.recipient_health = recipient.hp / recipient.full_hp
        features.recipient_waits = not recipient.has_begun
        features.recipient_is_engaged = recipient.engaged > 0
