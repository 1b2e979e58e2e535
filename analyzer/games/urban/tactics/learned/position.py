"""The position as the critic sees it. This runs only in training."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.urban.battle.state import Battle
from analyzer.games.urban.tactics.learned.context import STRIDE
from analyzer.games.urban.tactics.learned.features import Kind
from analyzer.skirmish.learning.choosing import record_choice, squash
from analyzer.table.geometry import FAR, TOUCH, gap, length


@inlined
def close_choice(battle: Battle, chosen: int) -> None:
    """Record the choice that has been made, if the acting side is in training."""
    if battle.sides[battle.acting].style.policy.explores:
        _describe_position(battle)
        record_choice(battle.mind, chosen, battle.scene.position)


@routine
def _describe_position(battle: Battle) -> None:
    scene, features = battle.scene, battle.scene.position
    us, them = battle.sides[battle.acting], battle.sides[1 - battle.acting]
    army = us.points * us.scale  # in worth, of which both sides have as much
    clear_record(features)
    for s in range(2):
        for n in range(battle.sides[s].standing_count):
            _add_model(battle, battle.sides[s].standing[n], army)
    features.starting_points = (us.points - them.points) / (us.points + them.points)
    features.sure_lead = scene.context.lead * scene.context.time_gone
    features.best_gain = scene.best_gain * scene.scale / army
    features.is_act = battle.mind.kind == Kind.ACT
    features.is_activation = battle.mind.kind == Kind.ACTIVATION


@inlined
def _add_model(battle: Battle, k: int, army: float) -> None:
    scene, features, model = battle.scene, battle.scene.position, battle.models[k]
    side, enemy = battle.sides[model.side], battle.sides[1 - model.side]
    is_ours = model.side == battle.acting
    sign = 1.0 if is_ours else -1.0
    share, health = model.points / side.points, model.hp / model.most_hp
    power = 3 * model.power / army
    nearest = margin = FAR
    for n in range(enemy.standing_count):
        distance = gap(battle.table, k, enemy.standing[n])
        nearest = min(nearest, distance)
        margin = min(margin, distance - battle.models[enemy.standing[n]].threat_range)
    main_range = battle.weapons[model.main_weapon].range if model.main_weapon >= 0 else -FAR
    is_in_range = nearest <= main_range + TOUCH
    is_in_reach = nearest <= main_range + model.speed / 2 + TOUCH
    exposure = model.worth * squash(scene.exposures[k] / model.worth) / army

    features.points += sign * share
    features.health += sign * share * health
    features.all_health += share * health
    features.models += sign / 16
    features.power += sign * power
    features.melee_power += sign * 3 * model.melee_power / army
    features.damaged_power += sign * power * health
    features.power_near += sign * power / (1 + max(nearest - main_range, 0.0) / STRIDE)
    features.last_attacks += sign * 3 * model.last_attack_value / army
    features.risks += sign * 5 * scene.risks[k] / army
    features.exposures += sign * exposure
    body = side.main_body
    if body.power > 0:
        x, y = body.x / body.power, body.y / body.power
        away = length(battle.table.x[k] - x, battle.table.y[k] - y)
        features.spread += sign * share * squash(away / STRIDE)
    if is_in_range:
        features.power_in_range += sign * power
    if is_in_reach:
        features.power_in_reach += sign * power
    if margin <= 0:
        features.points_in_reach += sign * share * health
        features.all_in_reach += share * health
    if is_ours and model.acted:
        features.acted_exposures += exposure
        features.acted_in_reach += power if is_in_reach else 0.0
    elif is_ours:
        features.power_waiting += power
        features.waiting_in_range += power if is_in_range else 0.0
        features.waiting_in_reach += power if is_in_reach else 0.0
