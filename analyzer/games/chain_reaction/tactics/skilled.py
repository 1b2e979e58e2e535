"""Skilled play: try each thing that a figure could do, in its head, and do the best."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.close_combat import can_be_charged
from analyzer.games.chain_reaction.battle.rules.ground import (
    apart,
    faces,
    inches_to,
    plan_route,
)
from analyzer.games.chain_reaction.battle.rules.orders import give, plan_escape
from analyzer.games.chain_reaction.battle.state import (
    NOBODY,
    REPS,
    Aim,
    Battle,
    Life,
    is_free_to_act,
)
from analyzer.games.chain_reaction.data.vocabulary import Fuse
from analyzer.games.chain_reaction.tactics.outlook import is_ticking, size_up, survey
from analyzer.games.chain_reaction.tactics.places import list_places, walk_up_to
from analyzer.games.chain_reaction.tactics.simple import ARMS_LENGTH
from analyzer.games.chain_reaction.tactics.throws import plan_throw, plan_throw_at
from analyzer.games.chain_reaction.tactics.worth import (
    has_grenade,
    melee_worth,
    threat,
)
from analyzer.table.geometry import FAR, SLACK

_ENGAGED = 2.0  # a place with a real attack is as good as this many moves toward one
_REAL_ATTACK = 0.1  # of a foe's worth
_NEXT_TIME = 0.5  # what is left of an attack that must wait an activation
_PILING_ON = 0.4  # what is left of a charge on one whom a friend is fighting
_LONG_SHOT = 0.4  # a charge less likely than this to arrive is not tried
_STIRRING = 0.002  # of its worth: a move must gain at least this


@routine
def plan_skilled(battle: Battle, i: int) -> None:
    """Put its order in `battle.order`."""
    me, table, plan = battle.figures[i], battle.table, battle.plan
    if plan_escape(battle, i):
        return
    size_up(battle, i)
    plan.value, plan.x, plan.y = -FAR, table.x[i], table.y[i]
    engaged = _try_staying(battle, i)
    _try_places(battle, i)
    _try_tending(battle, i)
    _try_charging(battle, i)
    # One who has a good shot already comes closer only to fight, or to throw.
    if plan.zeal > 0 or not engaged:
        _try_advancing(battle, i, float(me.rep + battle.referee.fast_base))
    elif has_grenade(battle, i) and _is_near(battle, i):
        _try_advancing(battle, i, float(battle.referee.move))


@routine
def _imagine(battle: Battle, i: int, x: float, y: float, inches: float) -> None:
    me = battle.figures[i]
    battle.table.x[i], battle.table.y[i] = x, y
    me.fast = me.running = inches > battle.referee.fast_past + SLACK


@routine
def _weigh(
    battle: Battle,
    i: int,
    aim: Aim,
    whom: int,
    inches: float,
    gain: float,
    now: float,
    later: float,
) -> None:
    """Judge the place that i is imagined in, keep it if it is the best, and put i back."""
    table, plan = battle.table, battle.plan
    value = _merit(battle, i, inches, gain, now, later)
    if value > plan.value:
        plan.value = value
        give(battle.order, aim, whom, inches, table.x[i], table.y[i])
    _imagine(battle, i, plan.x, plan.y, 0.0)


@routine
def _merit(battle: Battle, i: int, inches: float, gain: float, now: float, later: float) -> float:
    me = battle.figures[i]
    style = battle.sides[me.side].style
    fear = style.dash if battle.plan.zeal > 0 else 1.0
    value = (1 - now) * (gain - (fear * style.exposure * later + is_ticking(battle, i)) * me.worth)
    return value - (fear * style.reactions * now + _STIRRING * (inches > 0)) * me.worth


@routine
def _imagine_route(battle: Battle, i: int) -> tuple[float, float]:
    """Walk i along `battle.stops`: the chances that it is felled on the way, and later."""
    enemy, safe, later = battle.sides[1 - battle.figures[i].side], 1.0, 0.0
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _imagine(battle, i, stop.x, stop.y, stop.length)
        _, now, later = survey(battle, i, True)
        safe *= 1 - now
    for j in range(enemy.first, enemy.last):
        battle.figures[j].spotted = False
    return 1 - safe, later


@routine
def _gain(battle: Battle, attack: float, nearer: float) -> float:
    """Of an attack, and of coming so many inches nearer to the foe that it makes for."""
    plan, moves = battle.plan, nearer / battle.referee.move
    progress = _ENGAGED if _is_real(battle, attack) else min(moves, _ENGAGED)
    return attack + plan.urge * progress + plan.zeal * moves


@inlined
def _is_real(battle: Battle, attack: float) -> bool:
    return attack > _REAL_ATTACK * battle.figures[battle.plan.goal].worth


@inlined
def _is_near(battle: Battle, i: int) -> bool:
    return apart(battle, i, battle.plan.goal) < 3 * battle.referee.move


@routine
def _grenade_there(battle: Battle, i: int) -> float:
    toss = plan_throw_at(battle, i, battle.plan.goal, battle.plan.goal + 1, True)
    return toss if battle.toss.fuse == Fuse.NONE else toss * _NEXT_TIME


@routine
def _try_staying(battle: Battle, i: int) -> bool:
    """Returns whether it has a real attack where it is."""
    shot, _, later = survey(battle, i, False)
    toss = plan_throw(battle, i, True)
    aim = Aim.THROW if toss > shot else Aim.GO
    _weigh(battle, i, aim, NOBODY, 0.0, _gain(battle, max(shot, toss), 0.0), 0.0, later)
    return _is_real(battle, max(shot, toss))


@routine
def _try_places(battle: Battle, i: int) -> None:
    table, plan, j = battle.table, battle.plan, battle.plan.goal
    far = inches_to(battle, i, table.x[j], table.y[j])
    list_places(battle, i, j)
    for n in range(battle.place_count):
        place = battle.places[n]
        _imagine(battle, i, place.x, place.y, 0.0)
        shot, now, later = survey(battle, i, False)
        nearer = far - inches_to(battle, i, table.x[j], table.y[j])
        gain = _gain(battle, max(shot, _grenade_there(battle, i)), nearer)
        # It may be seen on the way too. Routes are slow, so only a leading place gets one.
        if _merit(battle, i, place.length, gain, now, later) > plan.value:
            _imagine(battle, i, plan.x, plan.y, 0.0)
            plan_route(battle, i, place.x, place.y, 0.0, float(battle.referee.move))
            now = max(now, _imagine_route(battle, i)[0])
            _imagine(battle, i, place.x, place.y, 0.0)
        _weigh(battle, i, Aim.GO, NOBODY, place.length, gain, now, later)


@routine
def _try_advancing(battle: Battle, i: int, farthest: float) -> None:
    """Each stop on the way to its foe."""
    table, j, safe = battle.table, battle.plan.goal, 1.0
    plan_route(battle, i, table.x[j], table.y[j], ARMS_LENGTH, farthest)
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _imagine(battle, i, stop.x, stop.y, stop.length)
        shot, now, later = survey(battle, i, True)
        safe *= 1 - now
        gain = _gain(battle, max(shot, _grenade_there(battle, i)), stop.length)
        _weigh(battle, i, Aim.ADVANCE, j, stop.length, gain, 1 - safe, later)
        if battle.plan.zeal == 0 and _is_real(battle, shot) and not has_grenade(battle, i):
            return


@routine
def _try_charging(battle: Battle, i: int) -> None:
    me, table, referee = battle.figures[i], battle.table, battle.referee
    enemy, best, j = battle.sides[1 - me.side], 0.0, NOBODY
    for k in range(enemy.first, enemy.last):
        if battle.figures[k].life == Life.FIGHTING:
            reaches = _reach_chance(battle, i, inches_to(battle, i, table.x[k], table.y[k]) - 1)
            value = reaches * _charge_worth(battle, i, k) if reaches > _LONG_SHOT else 0.0
            if value > best and can_be_charged(battle, k):
                best, j = value, k
    if j == NOBODY:
        return
    foe, safe = battle.figures[j], 1.0
    inches, x, y = walk_up_to(battle, i, j, me.rep + referee.fast_base + 1.0)
    if inches == FAR:
        return
    if inches > 0:
        if is_free_to_act(foe) and not foe.tested and faces(battle, j, x, y):
            safe -= battle.chances.reacts[foe.rep] * threat(
                battle, j, i, 1.0, referee.to_hit.charging
            )
    # That foe is counted already, and once in melee it neither shoots nor charges.
    centre, foe.centre, me.charging = foe.centre, j, True
    now, later = _imagine_route(battle, i)
    foe.centre, me.charging, safe = centre, False, safe * (1 - now)
    blow = _reach_chance(battle, i, inches) * _charge_worth(battle, i, j)
    _weigh(
        battle,
        i,
        Aim.CHARGE,
        j,
        inches,
        _gain(battle, blow, inches),
        1 - safe,
        later,
    )


@routine
def _charge_worth(battle: Battle, i: int, j: int) -> float:
    return melee_worth(battle, i, j) * (1.0 if battle.figures[j].centre == NOBODY else _PILING_ON)


@routine
def _reach_chance(battle: Battle, i: int, inches: float) -> float:
    """By a move, or else by a run, which is one die more and one less."""
    if inches <= battle.referee.move + SLACK:
        return 1.0
    short, ways = inches - battle.figures[i].rep - battle.referee.fast_base, 0
    for luck in range(-5, 6 if short <= 5 else -5):
        ways += (6 - abs(luck)) * (luck >= short)
    return ways / 36


@routine
def _try_tending(battle: Battle, i: int) -> None:
    worth, j = _best_patient(battle, i)
    if j == NOBODY:
        return
    inches, x, y = walk_up_to(battle, i, j, float(battle.referee.move))
    if inches == FAR:
        return
    now = _imagine_route(battle, i)[0]
    _imagine(battle, i, x, y, 0.0)
    shot, _, later = survey(battle, i, False)
    # The check takes all of its next activation, so it gives up the attack of that one.
    gain = _gain(battle, 0.0, 0.0) + worth * (1 - later) + shot * (1 - _NEXT_TIME)
    _weigh(battle, i, Aim.TEND, j, inches, gain, now, later)


@routine
def _best_patient(battle: Battle, i: int) -> tuple[float, int]:
    """There is only one check, so a figure leaves it to a medic who is near."""
    me, table, move = battle.figures[i], battle.table, battle.referee.move
    side, best, patient = battle.sides[me.side], 0.0, NOBODY
    for j in range(side.first, side.last):
        friend, x, y = battle.figures[j], table.x[j], table.y[j]
        if friend.life != Life.OUT or friend.beyond_help or inches_to(battle, i, x, y) > move + 1:
            continue
        taken = False
        for k in range(side.first, side.last):
            other = battle.figures[k]
            taken |= other.patient == j
            if other.medic and not me.medic and is_free_to_act(other):
                taken |= inches_to(battle, k, x, y) <= move
        row = (me.equipment or friend.equipment) * REPS + me.rep * me.medic
        value = battle.chances.returns[row * REPS + friend.rep] * friend.worth * side.style.care
        if value > best and not taken:
            best, patient = value, j
    return best, patient
