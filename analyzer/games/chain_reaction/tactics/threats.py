"""What could be done to a figure where it stands, and getting it clear of a waiting grenade.

A place is judged by standing the figure there. Whoever does that must put it back.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.estimates import best_gun, blast_losses, gun_threat
from analyzer.games.chain_reaction.battle.rules.ground import (
    blast_reaches,
    distance_between,
    inches_to,
    is_facing,
    sees,
)
from analyzer.games.chain_reaction.battle.rules.routes import spot_away_from
from analyzer.games.chain_reaction.battle.rules.targeting import (
    is_blocked_by_friend,
    is_caught,
    is_target,
    total_needed,
)
from analyzer.games.chain_reaction.battle.state import (
    Battle,
    Life,
    OrderKind,
    is_free_to_act,
    set_order,
)
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.tactics.worth import chance_to_act
from analyzer.skirmish.records import NOBODY

_MISSES = 0.7  # the share of the shots that do not fell a figure which make it test Received Fire
_SETTLED = 3  # a foe that has not moved for so many activations is taken to hold its ground


@routine
def judge_place(battle: Battle, i: int, on_route: bool) -> tuple[float, float, float]:
    """Judge where figure i stands. Returns its best shot's worth, and two risks.

    The risks are the chances that it is felled by reactions now, and by the foes' next activation.
    `on_route` is for the stops of a route in turn, over which each foe reacts once at most.
    """
    me, table = battle.figures[i], battle.table
    style = battle.sides[me.side].style
    shot = 0.0
    safe_now = safe_later = 1.0
    for n in range(battle.planning.foe_count):
        j = battle.planning.foes[n]
        foe = battle.figures[j]
        if not is_target(foe):
            continue
        by_gun = by_melee = by_grenade = 0.0
        if sees(battle, i, j):
            distance = distance_between(battle, i, j)
            by_gun = _danger_in_sight(battle, j, i, distance)
            value, _ = best_gun(battle, i, j, style.replies * by_gun * me.worth)
            if value > shot and not is_blocked_by_friend(battle, i, j):
                shot = value
            has_reacted = foe.saw_actor or foe.tested_in_sight or foe.reacted_on_route
            may_react = is_free_to_act(foe) and not has_reacted
            if may_react and is_facing(battle, j, table.x[i], table.y[i]):
                safe_now *= 1 - battle.chances.fires_on_sight[foe.rep] * by_gun
                foe.reacted_on_route = on_route
        if foe.melee_threat > 0:
            by_melee = _danger_of_charge(battle, j, i)
        if foe.grenade_threat > 0:
            by_grenade = style.grenades * _danger_of_grenade(battle, j, i)
        worst = chance_to_act(foe) * max(by_gun, by_melee, by_grenade)
        targets = foe.targets_in_sight
        if not foe.saw_actor:  # i was not counted among them
            targets += 1
        safe_later *= 1 - worst / max(targets, 1)
    if me.out_of_ammo:  # it must spend an activation on reloading first
        shot /= 2
    return shot, 1 - safe_now, 1 - safe_later


@inlined
def _danger_of_charge(battle: Battle, j: int, i: int) -> float:
    """Foe j's melee threat to figure i. Half counts if a move reaches i, and half if a run does."""
    foe, table, rules = battle.figures[j], battle.table, battle.rule_tables
    inches = inches_to(battle, i, table.x[j], table.y[j])
    share = 0.0
    if inches <= rules.move + 1:
        share += 0.5
    if inches <= rules.fast_base + foe.rep:
        share += 0.5
    return foe.melee_threat * share


@inlined
def _danger_of_grenade(battle: Battle, j: int, i: int) -> float:
    """Foe j's grenade threat to figure i. Where j must move to throw, it fades as j stays put.

    Or else a side would wait far from a foe that never comes, too far to go in together.
    """
    foe, table = battle.figures[j], battle.table
    inches = inches_to(battle, i, table.x[j], table.y[j])
    if inches >= foe.grenade_range:
        return 0.0
    if inches <= foe.standing_range:
        return foe.grenade_threat
    return foe.grenade_threat * max(1 - foe.stood_for / _SETTLED, 0.0)


@inlined
def _danger_in_sight(battle: Battle, j: int, i: int, distance: float) -> float:
    """The chance that j's attack fells i or puts it to flight. A readied grenade counts too."""
    me, foe = battle.figures[i], battle.figures[j]
    danger = 0.0
    if gun_threat(battle, j, i, distance, 0) > 0:  # it has a gun that is worth firing
        if battle.indoors.count == 0 or not is_blocked_by_friend(battle, j, i):
            danger = gun_threat(battle, j, i, distance, total_needed(battle, j, i, 1))
            danger += (1 - danger) * battle.chances.flees[me.rep] * _MISSES
    if foe.grenade_ready and distance < foe.grenade_range - battle.rule_tables.move:
        danger = max(danger, foe.grenade_threat)
    return danger


@routine
def is_in_timed_blast(battle: Battle, i: int) -> bool:
    """Whether a grenade on a timer, a delay or a foe's detonator would catch i where it stands."""
    x, y = battle.table.x[i], battle.table.y[i]
    for n in range(battle.grenade_count):
        grenade = battle.grenades[n]
        owner = battle.figures[grenade.owner]
        is_ambush = owner.side != battle.figures[i].side and is_free_to_act(owner)
        if grenade.fuse != Fuse.REMOTE or is_ambush:
            if blast_reaches(battle, battle.weapons[grenade.weapon], grenade.x, grenade.y, x, y):
                return True
    return False


@routine
def plan_escape(battle: Battle, i: int) -> bool:
    """Order i out of the blast of a grenade that may go off. Returns whether there is one."""
    me, rules = battle.figures[i], battle.rule_tables
    for n in range(battle.grenade_count):
        grenade = battle.grenades[n]
        weapon = battle.weapons[grenade.weapon]
        x, y = grenade.x, grenade.y
        if not is_caught(battle, weapon, grenade.owner, x, y, i):
            continue
        if grenade.fuse == Fuse.REMOTE:  # its holder sets it off only to catch a foe
            if battle.figures[grenade.owner].life != Life.FIGHTING:
                continue
            if blast_losses(battle, grenade.owner, weapon, x, y).foes == 0:
                continue
        inches = float(rules.move)
        to_x, to_y = spot_away_from(battle, i, x, y, inches, grenade.weapon)
        if blast_reaches(battle, weapon, x, y, to_x, to_y):  # a move is too short, so it runs
            inches = float(me.rep + rules.fast_base)
            to_x, to_y = spot_away_from(battle, i, x, y, inches, grenade.weapon)
        set_order(battle.order, OrderKind.GO, NOBODY, inches, to_x, to_y)
        return True
    return False
