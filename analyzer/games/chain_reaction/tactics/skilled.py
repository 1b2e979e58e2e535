"""Skilled play: try each thing that a figure could do, in its head, and do the best."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.firefight.blasts import throw
from analyzer.games.chain_reaction.firefight.brawl import can_be_charged, charge, in_contact
from analyzer.games.chain_reaction.firefight.ground import (
    apart,
    blast_reaches,
    faces,
    inches_to,
    plan_route,
    refuge,
    spot_beside,
)
from analyzer.games.chain_reaction.firefight.log import Deed, note_deed
from analyzer.games.chain_reaction.firefight.movement import can_go_on, move
from analyzer.games.chain_reaction.firefight.state import (
    NOBODY,
    REPS,
    Aim,
    Battle,
    Life,
    is_free_to_act,
)
from analyzer.games.chain_reaction.firefight.targeting import is_caught
from analyzer.games.chain_reaction.tactics.appraisal import (
    blast_toll,
    has_grenade,
    melee_worth,
    threat,
)
from analyzer.games.chain_reaction.tactics.outlook import is_ticking, size_up, survey
from analyzer.games.chain_reaction.tactics.places import list_places
from analyzer.games.chain_reaction.tactics.simple import ARMS_LENGTH, attack
from analyzer.games.chain_reaction.tactics.throws import plan_throw, plan_throw_at
from analyzer.games.chain_reaction.vocabulary import Fuse
from analyzer.table.geometry import FAR, SLACK, length

_ENGAGED = 2.0  # a place with a real attack is as good as this many moves toward one
_REAL_ATTACK = 0.1  # of a foe's worth
_NEXT_TIME = 0.5  # what is left of an attack that must wait an activation
_PILING_ON = 0.4  # what is left of a charge on one whom a friend is fighting
_LONG_SHOT = 0.4  # a charge less likely than this to arrive is not tried
_STIRRING = 0.002  # of its worth: a move must gain at least this


@routine
def play_well(battle: Battle, i: int) -> None:
    me, table, plan = battle.figures[i], battle.table, battle.plan
    caution = battle.sides[me.side].style.replies
    if _get_clear(battle, i):
        attack(battle, i, caution)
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
    fast, j = plan.inches > battle.referee.move + SLACK, plan.whom
    if plan.aim == Aim.THROW:
        plan_throw(battle, i, True)
        fuse = battle.toss.fuse
        throw(battle)
        if (fuse == Fuse.TIMER or fuse == Fuse.REMOTE) and can_go_on(battle, i):
            _get_clear(battle, i)
        return
    if plan.aim == Aim.CHARGE:
        charge(battle, i, j, fast)
        return
    if plan.aim == Aim.ADVANCE:
        move(battle, i, table.x[j], table.y[j], ARMS_LENGTH, fast, plan.inches)
    elif plan.inches > 0:
        move(battle, i, plan.to_x, plan.to_y, 0.0, False, FAR)
    if plan.aim == Aim.TEND and can_go_on(battle, i) and in_contact(battle, i, j):
        me.patient = j
        note_deed(battle, i, Deed.TENDS, j)
    attack(battle, i, caution)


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
    me, table, plan = battle.figures[i], battle.table, battle.plan
    style = battle.sides[me.side].style
    fear = style.dash if plan.zeal > 0 else 1.0
    value = (1 - now) * (gain - (fear * style.exposure * later + is_ticking(battle, i)) * me.worth)
    value -= (fear * style.reactions * now + _STIRRING * (inches > 0)) * me.worth
    if value > plan.value:
        plan.value, plan.aim, plan.whom, plan.inches = value, aim.value, whom, inches
        plan.to_x, plan.to_y = table.x[i], table.y[i]
    _imagine(battle, i, plan.x, plan.y, 0.0)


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
    table, j = battle.table, battle.plan.goal
    far = inches_to(battle, i, table.x[j], table.y[j])
    list_places(battle, i, j)
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _imagine(battle, i, stop.x, stop.y, 0.0)
        shot, now, later = survey(battle, i, False)
        nearer = far - inches_to(battle, i, table.x[j], table.y[j])
        gain = _gain(battle, max(shot, _grenade_there(battle, i)), nearer)
        _weigh(battle, i, Aim.GO, NOBODY, min(stop.length, battle.referee.move), gain, now, later)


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
    foe, inches, safe, later = battle.figures[j], 0.0, 1.0, 0.0
    battle.stop_count = 0
    if not in_contact(battle, i, j):
        found, x, y = spot_beside(battle, i, j)
        inches = _walk_to(battle, i, x, y, me.rep + referee.fast_base + 1.0) if found else FAR
        if inches == FAR:
            return
        if is_free_to_act(foe) and not foe.tested and faces(battle, j, x, y):
            safe -= battle.chances.reacts[foe.rep] * threat(
                battle, j, i, 1.0, referee.to_hit.charging
            )
    # That foe is counted already, and once in melee it neither shoots nor charges.
    centre, foe.centre, me.charging = foe.centre, j, True
    for n in range(battle.stop_count):
        stop = battle.stops[n]
        _imagine(battle, i, stop.x, stop.y, stop.length)
        _, now, later = survey(battle, i, True)
        safe *= 1 - now
    foe.centre, me.charging = centre, False
    for k in range(enemy.first, enemy.last):
        battle.figures[k].spotted = False
    blow = _reach_chance(battle, i, inches) * _charge_worth(battle, i, j)
    _weigh(battle, i, Aim.CHARGE, j, inches, _gain(battle, blow, inches), 1 - safe, later)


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
def _walk_to(battle: Battle, i: int, x: float, y: float, budget: float) -> float:
    """The length of the way there, or FAR if there is none within the budget."""
    plan_route(battle, i, x, y, 0.0, budget)
    if battle.stop_count == 0:
        return FAR
    last = battle.stops[battle.stop_count - 1]
    return last.length if length(last.x - x, last.y - y) < 0.1 else FAR


@routine
def _try_tending(battle: Battle, i: int) -> None:
    worth, j = _best_patient(battle, i)
    if j == NOBODY:
        return
    inches = 0.0
    if not in_contact(battle, i, j):
        found, x, y = spot_beside(battle, i, j)
        inches = _walk_to(battle, i, x, y, float(battle.referee.move)) if found else FAR
        if inches == FAR:
            return
        _imagine(battle, i, x, y, 0.0)
    shot, now, later = survey(battle, i, False)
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


@routine
def _get_clear(battle: Battle, i: int) -> bool:
    """Leave the blast of a charge that may go off. Returns whether there was one."""
    me, referee = battle.figures[i], battle.referee
    for n in range(battle.charge_count):
        bomb = battle.charges[n]
        weapon, x, y = battle.weapons[bomb.weapon], bomb.x, bomb.y
        if not is_caught(battle, weapon, bomb.owner, x, y, i):
            continue
        if bomb.fuse == Fuse.REMOTE:
            held = battle.figures[bomb.owner].life == Life.FIGHTING
            if not held or blast_toll(battle, bomb.owner, weapon, x, y)[0] == 0:
                continue
        to_x, to_y = refuge(battle, i, x, y, float(referee.move), bomb.weapon)
        fast = blast_reaches(battle, weapon, x, y, to_x, to_y)
        if fast:
            to_x, to_y = refuge(battle, i, x, y, float(me.rep + referee.fast_base), bomb.weapon)
        move(battle, i, to_x, to_y, 0.0, fast, FAR)
        return True
    return False
