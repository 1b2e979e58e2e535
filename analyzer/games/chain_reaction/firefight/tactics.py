"""What a figure chooses to do with its activation. The rules are elsewhere."""

from analyzer.compiled import routine
from analyzer.games.chain_reaction.firefight.appraisal import (
    best_gun,
    best_shot,
    blast_toll,
    fell_chance,
    is_caught,
    plan_throw,
)
from analyzer.games.chain_reaction.firefight.blasts import throw
from analyzer.games.chain_reaction.firefight.brawl import can_be_charged, charge, in_contact
from analyzer.games.chain_reaction.firefight.fire import shoot
from analyzer.games.chain_reaction.firefight.ground import (
    apart,
    blast_reaches,
    faces,
    in_cover,
    inches_to,
    refuge,
    sees,
    spot_beside,
    turn_to,
)
from analyzer.games.chain_reaction.firefight.log import Deed, note_deed
from analyzer.games.chain_reaction.firefight.movement import can_go_on, move
from analyzer.games.chain_reaction.firefight.state import (
    NOBODY,
    RADIUS,
    REPS,
    WIDEST_LEAD,
    Battle,
    Life,
    is_free_to_act,
    lead_of,
)
from analyzer.games.chain_reaction.rules.melee import melee_score
from analyzer.games.chain_reaction.vocabulary import Fuse, Kind, Tactics
from analyzer.table.geometry import FAR, SNUG, is_free, length
from analyzer.table.sight import crosses, wall_between

_ARM_S_LENGTH = 2.0  # where an advance stops
_SURE_RUN = -2  # a charge counts on a fast move no worse than this
_RETURNED_WORTH = 0.7  # of a figure that comes back a Rep lower


@routine
def take_activation(battle: Battle, i: int) -> None:
    tactics, table = battle.sides[battle.figures[i].side].tactics, battle.table
    foe, far = _nearest_foe(battle, i)
    if foe == NOBODY:
        return
    if tactics == Tactics.SKILLED:
        _play_well(battle, i, foe, far)
        return
    reach = battle.referee.move + battle.referee.contact
    near = far <= reach if tactics == Tactics.CHARGE else in_contact(battle, i, foe)
    if near and can_be_charged(battle, foe):
        if tactics == Tactics.CHARGE or _charge_worth(battle, i, foe) >= best_shot(battle, i)[0]:
            charge(battle, i, foe, False)
            return
    if tactics == Tactics.CHARGE:
        fast = best_shot(battle, i)[0] == 0 and far > reach + battle.referee.move
        move(battle, i, table.x[foe], table.y[foe], _ARM_S_LENGTH, fast, False)
    _attack(battle, i)


@routine
def _play_well(battle: Battle, i: int, foe: int, far: float) -> None:
    me, table, referee = battle.figures[i], battle.table, battle.referee
    if _get_clear(battle, i):
        _attack(battle, i)
        return
    shot, _, target = best_shot(battle, i)
    rush, victim = _best_charge(battle, i)
    aid, patient = _best_patient(battle, i)
    toss = plan_throw(battle, i, True)
    best = max(shot / (1 + me.empty), toss, rush, aid)
    if best == 0:
        if not _holds(battle, i):
            # A figure cannot hit after a run, so it walks the last stretch.
            fast = far > referee.move + min(_longest_range(battle, i), 2.0 * referee.move)
            move(battle, i, table.x[foe], table.y[foe], _ARM_S_LENGTH, fast, True)
    elif best == toss:
        fuse = battle.toss.fuse
        throw(battle)
        if (fuse == Fuse.TIMER or fuse == Fuse.REMOTE) and can_go_on(battle, i):
            _get_clear(battle, i)
        return
    elif best == rush:
        gap = inches_to(battle, i, table.x[victim], table.y[victim]) - 2 * RADIUS
        charge(battle, i, victim, gap > referee.move)
        return
    elif best == aid:
        _go_to_tend(battle, i, patient)
    elif not _close_to_throw(battle, i, target, shot) and not in_cover(battle, i, target):
        _take_cover(battle, i, target)
    _attack(battle, i)


@routine
def _attack(battle: Battle, i: int) -> None:
    """The best attack from where it stands. With none, it gets ready for one."""
    me, table = battle.figures[i], battle.table
    if not is_free_to_act(me) or me.ducked:
        return
    shot, arm, target = best_shot(battle, i)
    if me.empty or (me.running and battle.sides[me.side].tactics == Tactics.SKILLED):
        shot = 0.0
    if plan_throw(battle, i, False) > shot:
        throw(battle)
    elif shot > 0:
        shoot(battle, i, arm, target)
    else:
        foe, far = _nearest_foe(battle, i)
        if foe != NOBODY:
            turn_to(battle, i, table.x[foe], table.y[foe])
        if me.empty:
            me.empty = False
            note_deed(battle, i, Deed.RELOADS, i)
        elif not me.readied and far < 3 * battle.referee.move and _grenade(battle, i) != NOBODY:
            me.readied = True
            note_deed(battle, i, Deed.READIES, i)


@routine
def _nearest_foe(battle: Battle, i: int) -> tuple[int, float]:
    enemy, table = battle.sides[1 - battle.figures[i].side], battle.table
    nearest, least = NOBODY, FAR
    for j in range(enemy.first, enemy.last):
        if battle.figures[j].life == Life.FIGHTING:
            far = inches_to(battle, i, table.x[j], table.y[j])
            if far < least:
                nearest, least = j, far
    return nearest, least


@routine
def _grenade(battle: Battle, i: int) -> int:
    me = battle.figures[i]
    for arm in range(me.arm_count):
        if battle.weapons[me.arms[arm]].kind == Kind.THROWN and me.left[arm] > 0:
            return me.arms[arm]
    return NOBODY


@routine
def _longest_range(battle: Battle, i: int) -> float:
    me, longest = battle.figures[i], 0.0
    for arm in range(me.arm_count):
        longest = max(longest, battle.weapons[me.arms[arm]].range * (me.left[arm] > 0))
    return longest


@routine
def _holds(battle: Battle, i: int) -> bool:
    """A side that is ahead lets the other come to it, as long as it is out of sight."""
    side = battle.figures[i].side
    if lead_of(battle, side) <= battle.setting.draw_margin or _longest_range(battle, i) == 0:
        return False
    for j in range(battle.sides[1 - side].first, battle.sides[1 - side].last):
        if battle.figures[j].life == Life.FIGHTING and sees(battle, i, j):
            return False
    return True


@routine
def _get_clear(battle: Battle, i: int) -> bool:
    """Leave the blast of a charge that may go off. Returns whether there was one."""
    me, referee = battle.figures[i], battle.referee
    for n in range(battle.charge_count):
        bomb = battle.charges[n]
        weapon, holder, x, y = (
            battle.weapons[bomb.weapon],
            battle.figures[bomb.owner],
            bomb.x,
            bomb.y,
        )
        if not is_caught(battle, weapon, bomb.owner, x, y, i):
            continue
        if bomb.fuse == Fuse.REMOTE:
            if holder.life != Life.FIGHTING or blast_toll(battle, bomb.owner, weapon, x, y)[0] == 0:
                continue
        to_x, to_y = refuge(battle, i, x, y, float(referee.move), bomb.weapon)
        fast = blast_reaches(battle, weapon, x, y, to_x, to_y)
        if fast:
            to_x, to_y = refuge(battle, i, x, y, float(me.rep + referee.fast_base), bomb.weapon)
        move(battle, i, to_x, to_y, 0.0, fast, False)
        return True
    return False


@routine
def _take_cover(battle: Battle, i: int, j: int) -> None:
    """Behind the nearest barricade from which it can still shoot j."""
    table, least, best_x, best_y = battle.table, float(battle.referee.move), -1.0, -1.0
    foe_x, foe_y, off, reach = table.x[j], table.y[j], RADIUS + SNUG, _longest_range(battle, i)
    for k in range(table.barricade_count):
        box = table.barricades[k]
        for place in range(3):
            share = 0.15 + 0.35 * place
            x = box.left + (box.right - box.left) * share
            y = box.bottom + (box.top - box.bottom) * share
            if box.right - box.left > box.top - box.bottom:
                y = box.bottom - off if foe_y > y else box.top + off
            else:
                x = box.left - off if foe_x > x else box.right + off
            far = length(x - table.x[i], y - table.y[i])
            if (
                far < least
                and length(x - foe_x, y - foe_y) <= reach
                and crosses(box, x, y, foe_x, foe_y)
            ):
                walled = wall_between(table, table.x[i], table.y[i], x, y)
                if not (walled or wall_between(table, x, y, foe_x, foe_y)):
                    if is_free(table, i, x, y, False):
                        least, best_x, best_y = far, x, y
    if best_x >= 0:
        move(battle, i, best_x, best_y, 0.0, False, False)


@routine
def _close_to_throw(battle: Battle, i: int, j: int, shot: float) -> bool:
    """Walk into range, if a grenade would do far more than the gun. Returns whether it did."""
    w, table = _grenade(battle, i), battle.table
    if w == NOBODY:
        return False
    weapon, x, y = battle.weapons[w], table.x[j], table.y[j]
    if not weapon.range < inches_to(battle, i, x, y) <= weapon.range + battle.referee.move:
        return False
    foes, friends, own = blast_toll(battle, i, weapon, x, y)
    if friends + own > 0 or foes < 2 * shot:
        return False
    move(battle, i, x, y, weapon.range, False, False)
    return True


@routine
def _charge_worth(battle: Battle, i: int, j: int) -> float:
    me, foe, chances, referee = battle.figures[i], battle.figures[j], battle.chances, battle.referee
    deals, takes = me.melee_impact[foe.armour], foe.melee_impact[me.armour]
    lead = melee_score(referee, me.rep, deals, me.mounted, False, False)
    lead -= melee_score(referee, foe.rep, takes, False, foe.centre != NOBODY, foe.prone)
    lead = min(max(lead, -WIDEST_LEAD), WIDEST_LEAD)
    up, down = WIDEST_LEAD + lead, WIDEST_LEAD - lead
    wins = chances.strikes[up] * fell_chance(battle, deals, foe) + chances.wears_down[up]
    loses = chances.strikes[down] * fell_chance(battle, takes, me) + chances.wears_down[down]
    # A melee that pauses goes on, and until then neither can shoot.
    return (wins * foe.worth - loses * me.worth) / (wins + loses + 1) * 2


@routine
def _best_charge(battle: Battle, i: int) -> tuple[float, int]:
    me, table, referee = battle.figures[i], battle.table, battle.referee
    enemy, best, victim = battle.sides[1 - me.side], 0.0, NOBODY
    reach = max(referee.move, me.rep + referee.fast_base + _SURE_RUN) + 2 * RADIUS
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if foe.life != Life.FIGHTING or apart(battle, i, j) > reach:
            continue
        far = inches_to(battle, i, table.x[j], table.y[j])
        value = _charge_worth(battle, i, j) * (1 - far / 100)
        if far > reach or value <= best or not can_be_charged(battle, j):
            continue
        if is_free_to_act(foe) and not foe.empty and faces(battle, j, table.x[i], table.y[i]):
            value *= 1 - min(max(best_gun(battle, j, i)[0], 0.0) / me.worth, 0.9)
        if value > best and (in_contact(battle, i, j) or spot_beside(battle, i, j)[0]):
            best, victim = value, j
    return best, victim


@routine
def _best_patient(battle: Battle, i: int) -> tuple[float, int]:
    """There is only one check, so a figure leaves it to a medic who is near."""
    me, table = battle.figures[i], battle.table
    side, best, patient = battle.sides[me.side], 0.0, NOBODY
    for j in range(side.first, side.last):
        friend = battle.figures[j]
        if friend.life != Life.OUT or friend.beyond_help:
            continue
        moves = inches_to(battle, i, table.x[j], table.y[j]) / battle.referee.move
        taken = moves > 1 + me.medic
        for k in range(side.first, side.last):
            other = battle.figures[k]
            near = inches_to(battle, k, table.x[j], table.y[j]) <= battle.referee.move
            taken |= other.patient == j
            taken |= other.medic and not me.medic and near and is_free_to_act(other)
        row = (me.equipment or friend.equipment) * REPS + me.rep * me.medic
        value = battle.chances.returns[row * REPS + friend.rep] * friend.worth * _RETURNED_WORTH
        value /= 2 + int(moves)  # activations
        if value > best and not taken:
            best, patient = value, j
    return best, patient


@routine
def _go_to_tend(battle: Battle, i: int, j: int) -> None:
    if not in_contact(battle, i, j):
        _, x, y = spot_beside(battle, i, j)
        move(battle, i, x, y, 0.0, False, False)
    if is_free_to_act(battle.figures[i]) and in_contact(battle, i, j):
        battle.figures[i].patient = j
        note_deed(battle, i, Deed.TENDS, j)
