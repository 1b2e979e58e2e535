"""What a shot or a charge is likely to be worth, in the points that it takes off the table."""

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.rules.ground import apart, inches_to, sees
from analyzer.games.chain_reaction.battle.rules.melee import melee_score
from analyzer.games.chain_reaction.battle.rules.targeting import (
    can_fire,
    in_backblast,
    is_caught,
    is_target,
    plight_of,
    tests_received_fire,
    total_needed,
)
from analyzer.games.chain_reaction.battle.state import (
    NOBODY,
    REPS,
    WIDEST_LEAD,
    Battle,
    Figure,
    Life,
    Weapon,
)
from analyzer.games.chain_reaction.data.vocabulary import Kind
from analyzer.table.geometry import FAR, SLACK

OWN_LOSS = 1.5  # how much more a friend's life weighs than a foe's, in its own side's blast


@inlined
def fell_chance(battle: Battle, impact: int, victim: Figure) -> float:
    return battle.chances.fells[(impact + 1) * REPS + victim.rep]


@inlined
def chance_to_act(figure: Figure) -> float:
    return min(figure.rep / 6, 1.0) * (not figure.stunned)


@inlined
def _harm(battle: Battle, weapon: Weapon, victim: Figure) -> float:
    if weapon.flash:
        return battle.chances.flashes[victim.dazzled * REPS + victim.rep] * victim.worth
    return fell_chance(battle, weapon.impact[victim.armour], victim) * victim.worth


@inlined
def _hit_chance(rep: int, needed: int) -> float:
    return min(max(7 + rep - needed, 0), 6) / 6


@inlined
def _never(chance: float, tries: int) -> float:
    spared = 1.0
    for _ in range(tries):
        spared *= 1 - chance
    return spared


@routine
def blast_toll(
    battle: Battle, i: int, weapon: Weapon, x: float, y: float
) -> tuple[float, float, float]:
    """What a blast would cost i's foes, its friends, and i itself."""
    foes = friends = own = 0.0
    table = battle.table
    for j in range(table.base_count):
        if max(abs(table.x[j] - x), abs(table.y[j] - y)) > weapon.reach + SLACK:
            continue
        if is_caught(battle, weapon, i, x, y, j):
            harm = _harm(battle, weapon, battle.figures[j])
            if j == i:
                own = harm
            elif battle.figures[j].side == battle.figures[i].side:
                friends += harm
            else:
                foes += harm
    return foes, friends, own


@routine
def threat(battle: Battle, i: int, j: int, far: float, needed: int) -> float:
    """The chance that i's best gun fells j."""
    me, foe, most = battle.figures[i], battle.figures[j], 0.0
    hit = _hit_chance(me.rep, needed)
    for arm in range(0 if me.empty else me.arm_count):
        if can_fire(battle, i, arm, far):
            weapon = battle.weapons[me.arms[arm]]
            fells = hit * fell_chance(battle, weapon.impact[foe.armour], foe)
            most = max(most, 1 - _never(fells, weapon.dice))
    return most


@routine
def best_gun(battle: Battle, i: int, j: int, answer: float) -> tuple[float, int]:
    """The worth of i's best shot at j, whom it sees, and the gun; NOBODY if none is worth firing.

    Even a miss may put j to flight, or it may be answered, which would cost i `answer` points.
    """
    me, foe, table, chances = battle.figures[i], battle.figures[j], battle.table, battle.chances
    best, best_arm, far, hit = 0.0, NOBODY, apart(battle, i, j), -1.0
    for arm in range(me.arm_count):
        if not can_fire(battle, i, arm, far):
            continue
        if hit < 0:
            hit = 0.0 if me.running else _hit_chance(me.rep, total_needed(battle, i, j, 1))
        weapon = battle.weapons[me.arms[arm]]
        if weapon.radius > 0:
            foes, friends, own = blast_toll(battle, i, weapon, table.x[j], table.y[j])
            value = hit * (foes - OWN_LOSS * (friends + own))
        else:
            fells = hit * fell_chance(battle, weapon.impact[foe.armour], foe)
            value = (1 - _never(fells, weapon.dice)) * foe.worth
        if tests_received_fire(battle, foe):
            row = plight_of(battle, j, i, weapon.dice) * REPS + foe.rep
            shaken = chances.flees[row] * foe.worth - chances.answers[row] * answer
            value += _never(hit, weapon.dice) * shaken
        side = battle.sides[me.side]
        for k in range(side.first, side.last if weapon.backblast else 0):
            if in_backblast(battle, i, j, k):
                value -= OWN_LOSS * _harm(battle, weapon, battle.figures[k])
        if value > best:
            best, best_arm = value, arm
    return best * (1 - far / 10_000), best_arm  # of two alike, the nearer


@routine
def best_shot(battle: Battle, i: int) -> tuple[float, int, int]:
    """Its worth, the gun and the target, which is NOBODY if no shot is worth taking."""
    me = battle.figures[i]
    enemy, style = battle.sides[1 - me.side], battle.sides[me.side].style
    most, best, best_arm, target = 0.0, 0.0, NOBODY, NOBODY
    for j in range(enemy.first, enemy.last):
        foe = battle.figures[j]
        if is_target(foe) and sees(battle, i, j):
            reply = threat(battle, j, i, apart(battle, i, j), total_needed(battle, j, i, 1))
            value, arm = best_gun(battle, i, j, style.replies * reply * me.worth)
            urgency = value * (1 + style.danger * reply * chance_to_act(foe))
            if urgency > most:
                most, best, best_arm, target = urgency, value, arm, j
    return best, best_arm, target


@routine
def melee_worth(battle: Battle, i: int, j: int) -> float:
    """What i gains by charging j, less what it risks."""
    me, foe, chances, referee = battle.figures[i], battle.figures[j], battle.chances, battle.referee
    deals, takes = me.melee_impact[foe.armour], foe.melee_impact[me.armour]
    lead = melee_score(referee, me.rep, deals, me.mounted, False, False)
    lead -= melee_score(referee, foe.rep, takes, False, foe.centre != NOBODY, foe.prone)
    lead = min(max(lead, -WIDEST_LEAD), WIDEST_LEAD)
    up, down = WIDEST_LEAD + lead, WIDEST_LEAD - lead
    wins = chances.strikes[up] * fell_chance(battle, deals, foe) + chances.wears_down[up]
    loses = chances.strikes[down] * fell_chance(battle, takes, me) + chances.wears_down[down]
    # A melee that pauses goes on, so a slow one counts for somewhat more than its first bout.
    return (wins * foe.worth - loses * me.worth) / (wins + loses + 1) * 2


@routine
def nearest_foe(battle: Battle, i: int) -> tuple[int, float]:
    enemy, table = battle.sides[1 - battle.figures[i].side], battle.table
    nearest, least = NOBODY, FAR
    for j in range(enemy.first, enemy.last):
        if battle.figures[j].life == Life.FIGHTING:
            far = inches_to(battle, i, table.x[j], table.y[j])
            if far < least:
                nearest, least = j, far
    return nearest, least


@routine
def has_grenade(battle: Battle, i: int) -> bool:
    me = battle.figures[i]
    for arm in range(me.arm_count):
        if battle.weapons[me.arms[arm]].kind == Kind.THROWN and me.left[arm] > 0:
            return True
    return False
