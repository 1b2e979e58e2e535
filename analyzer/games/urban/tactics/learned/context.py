"""What all the options of a choice share: how the battle stands, and who is near."""

from analyzer.compiled import inlined, routine
from analyzer.compiled.copying import clear_record
from analyzer.games.urban.battle.rules.wounds import share_lost
from analyzer.games.urban.battle.state import Battle, Model
from analyzer.games.urban.tactics.learned.features import Kind
from analyzer.skirmish.learning.choosing import begin_choice, squash
from analyzer.skirmish.learning.crowds import close_crowd
from analyzer.skirmish.records import NOBODY

STRIDE = 15.0  # cm: about a model's move, by which lengths are measured
_TINY = 1e-9
_LAST_TURNS = 3.0


@inlined
def lead_of(ours: float, theirs: float) -> float:
    """From -1 to 1."""
    return (ours - theirs) / (ours + theirs + _TINY)


@inlined
def melee_share_of(model: Model) -> float:
    return model.melee_power / (model.melee_power + model.shot_power + _TINY)


@routine
def open_choice(battle: Battle, kind: Kind, i: int) -> None:
    """Begin a choice of the acting side, for NOBODY or for model i, whose outlook is surveyed."""
    scene = battle.scene
    clear_record(scene.context)
    _describe_battle(battle, battle.acting)
    scene.best_gain = 0.0
    if i != NOBODY:
        _describe_model(battle, i)
        list_crowds(battle, i)
    begin_choice(battle.mind, kind.value, battle.acting, scene.context)


@inlined
def _sum_up(battle: Battle, s: int) -> tuple[float, float, float, float, float]:
    """Side s's worth, the part of that which is unwounded, its power, and mean range and speed."""
    side = battle.sides[s]
    worth = health = power = reach = speed = 0.0
    for n in range(side.standing_count):
        model = battle.models[side.standing[n]]
        worth += model.worth
        health += model.worth * model.hp / model.most_hp
        power += model.power
        reach += model.power * max(model.threat_range, 0.0)
        speed += model.power * model.speed
    return worth, health, power, reach / (power + _TINY), speed / (power + _TINY)


@inlined
def _describe_battle(battle: Battle, s: int) -> None:
    scene, context = battle.scene, battle.scene.context
    us, them = battle.sides[s], battle.sides[1 - s]
    worth, health, power, reach, speed = _sum_up(battle, s)
    their_worth, their_health, their_power, their_reach, their_speed = _sum_up(battle, 1 - s)
    models = max(us.standing_count + them.standing_count, 1)
    scene.usual_worth = scene.scale = (worth + their_worth) / models + _TINY
    lead = share_lost(battle, 1 - s) - share_lost(battle, s)
    context.time_gone = battle.turn / battle.setting.turns
    context.nearly_over = max(1 - (battle.setting.turns - battle.turn) / _LAST_TURNS, 0.0)
    context.lead = squash(4 * lead)
    context.is_ahead = lead > battle.setting.draw_margin
    context.is_behind = lead < -battle.setting.draw_margin
    context.power_lead = lead_of(power, their_power)
    context.strength_lead = lead_of(power * health, their_power * their_health)
    context.range_lead = squash((reach - their_reach) / STRIDE)
    context.speed_lead = lead_of(speed, their_speed)
    context.quiet_turns = squash(us.quiet_turns / 3)
    context.friends, context.foes = squash(us.standing_count / 6), squash(them.standing_count / 6)
    waiting = 0
    for n in range(us.standing_count):
        waiting += not battle.models[us.standing[n]].acted
    context.friends_waiting = waiting / max(us.standing_count, 1)


@inlined
def _describe_model(battle: Battle, i: int) -> None:
    scene, context, outlook = battle.scene, battle.scene.context, battle.outlook
    me, threats = battle.models[i], battle.outlook.threats
    scene.scale = (me.worth + scene.usual_worth) / 2
    scene.all_threats = shots = _TINY
    for t in range(threats.count):
        scene.all_threats += max(threats.melee[t], threats.shot[t])
        shots += threats.shot[t] * threats.share[t]
    context.outgunned = lead_of(shots, me.shot_power)
    for w in range(me.first_weapon, me.last_weapon):
        if battle.weapons[w].indirect and battle.weapons[w].uses > 0:
            context.has_indirect = 1.0
    context.weight = squash(me.worth / scene.usual_worth)
    context.health = me.hp / me.most_hp
    context.power = squash(3 * me.power / me.worth)
    context.melee_share = melee_share_of(me)
    context.speed = squash(outlook.speed / STRIDE)
    context.has_no_foe = outlook.best_foe == NOBODY
    context.has_choice = me.last_weapon > me.first_weapon + 1
    context.has_aura = me.last_effect > me.first_aura
    context.has_task = outlook.support_task_value > 0
    context.move_needed = squash(outlook.move_needed / STRIDE)
    context.frailty = squash(scene.all_threats / me.worth)
    if outlook.best_foe != NOBODY:
        weapon = battle.weapons[outlook.best_foe_weapon]
        context.range = squash(weapon.range / STRIDE)
        context.planned_value = squash(3 * outlook.best_foe_value / scene.scale)
        context.plans_melee = not weapon.shoots
        context.plans_heavy = weapon.heavy or weapon.leap


@routine
def list_crowds(battle: Battle, i: int) -> None:
    """List model i's friends and foes. A foe's threat is its usual harm, against i's worth."""
    me, table = battle.models[i], battle.table
    for s in range(2):
        side = battle.sides[s]
        crowd = battle.scene.friends if s == me.side else battle.scene.foes
        count = 0
        for n in range(side.standing_count):
            k = side.standing[n]
            if k == i:
                continue
            model = battle.models[k]
            crowd.x[count], crowd.y[count] = table.x[k], table.y[k]
            crowd.radii[count] = table.radius[i] + table.radius[k]
            crowd.weight[count] = model.worth / battle.scene.usual_worth
            crowd.waits[count] = not model.acted
            crowd.threat[count] = model.power / me.worth
            crowd.reach[count] = model.threat_range
            crowd.shoots[count] = model.shot_power > model.melee_power
            count += 1
        crowd.count = count
        close_crowd(crowd)
