"""The losses that a hit, a shot or a blast is expected to cause, in points. No die is rolled."""

from typing import NamedTuple

from analyzer.compiled import inlined, routine
from analyzer.games.chain_reaction.battle.planning import REP_COLUMNS, flag_and_rep
from analyzer.games.chain_reaction.battle.rules.ground import distance_between
from analyzer.games.chain_reaction.battle.rules.targeting import (
    can_fire,
    fire_situation,
    in_backblast,
    is_caught,
    tests_received_fire,
    total_needed,
)
from analyzer.games.chain_reaction.battle.state import Battle, Figure, Weapon
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import SLACK

FRIENDLY_LOSS_WEIGHT = 1.5  # a point lost to the side's own weapon counts as this many of a foe's
_TIE_BREAK_INCHES = 10_000  # a shot loses a tiny share for each inch, so the nearer target wins


class BlastLosses(NamedTuple):
    """The points that a blast is expected to take from each party."""

    foes: float
    friends: float  # not counting the attacker
    attacker: float


@inlined
def casualty_chance(battle: Battle, impact: int, victim: Figure) -> float:
    """The chance that one hit fells the victim: leaves it out of the fight, or dead."""
    return battle.chances.casualty[(impact - NO_EFFECT) * REP_COLUMNS + victim.rep]


@inlined
def expected_loss(battle: Battle, weapon: Weapon, victim: Figure) -> float:
    """The points that one hit takes from the victim, on average."""
    if weapon.flash:
        return battle.chances.flash_harm[flag_and_rep(victim.dazzled, victim.rep)] * victim.worth
    return casualty_chance(battle, weapon.impact[victim.armour], victim) * victim.worth


@inlined
def _hit_chance(rep: int, needed: int) -> float:
    """The chance that Rep + d6 is at least `needed`."""
    return min(max(7 + rep - needed, 0), 6) / 6


@inlined
def _chance_of_none(chance: float, tries: int) -> float:
    """The chance that none of several independent tries succeeds."""
    none = 1.0
    for _ in range(tries):
        none *= 1 - chance
    return none


@routine
def blast_losses(battle: Battle, i: int, weapon: Weapon, x: float, y: float) -> BlastLosses:
    """What figure i's blast at a point is expected to cost its foes, its friends and itself."""
    table = battle.table
    foes = friends = attacker = 0.0
    for j in range(table.base_count):
        if max(abs(table.x[j] - x), abs(table.y[j] - y)) > weapon.reach + SLACK:
            continue
        if is_caught(battle, weapon, i, x, y, j):
            loss = expected_loss(battle, weapon, battle.figures[j])
            if j == i:
                attacker = loss
            elif battle.figures[j].side == battle.figures[i].side:
                friends += loss
            else:
                foes += loss
    return BlastLosses(foes, friends, attacker)


@routine
def gun_threat(battle: Battle, i: int, j: int, distance: float, needed: int) -> float:
    """The chance that figure i's best gun fells j at a distance, hitting on a total of `needed`."""
    me, foe = battle.figures[i], battle.figures[j]
    if me.out_of_ammo:
        return 0.0
    hit = _hit_chance(me.rep, needed)
    best = 0.0
    for slot in range(me.weapon_count):
        if can_fire(battle, i, slot, distance):
            weapon = battle.weapons[me.weapons[slot]]
            fells = hit * casualty_chance(battle, weapon.impact[foe.armour], foe)
            best = max(best, 1 - _chance_of_none(fells, weapon.dice))
    return best


@routine
def best_gun(battle: Battle, i: int, j: int, reply_cost: float) -> tuple[float, int]:
    """The value of figure i's best shot at j, whom it sees, and the slot of that gun.

    The slot is NOBODY if no shot has any value. Even a miss may put j to flight. Or j may fire
    back, which would cost i `reply_cost` points.
    """
    me, foe = battle.figures[i], battle.figures[j]
    table, chances = battle.table, battle.chances
    distance = distance_between(battle, i, j)
    best = 0.0
    best_slot = NOBODY
    hit = 0.0
    is_hit_known = me.running  # a running figure cannot hit
    for slot in range(me.weapon_count):
        if not can_fire(battle, i, slot, distance):
            continue
        if not is_hit_known:  # cover is slow to work out, so this waits until a gun is in range
            hit = _hit_chance(me.rep, total_needed(battle, i, j, 1))
            is_hit_known = True
        weapon = battle.weapons[me.weapons[slot]]
        if weapon.radius > 0:
            losses = blast_losses(battle, i, weapon, table.x[j], table.y[j])
            value = hit * (losses.foes - FRIENDLY_LOSS_WEIGHT * (losses.friends + losses.attacker))
        else:
            fells = hit * casualty_chance(battle, weapon.impact[foe.armour], foe)
            value = (1 - _chance_of_none(fells, weapon.dice)) * foe.worth
        if tests_received_fire(battle, foe):
            row = fire_situation(battle, j, i, weapon.dice) * REP_COLUMNS + foe.rep
            miss_value = chances.flees[row] * foe.worth - chances.fires_back[row] * reply_cost
            value += _chance_of_none(hit, weapon.dice) * miss_value
        if weapon.backblast:
            side = battle.sides[me.side]
            for k in range(side.first, side.last):
                if in_backblast(battle, i, j, k):
                    value -= FRIENDLY_LOSS_WEIGHT * expected_loss(battle, weapon, battle.figures[k])
        if value > best:
            best = value
            best_slot = slot
    return best * (1 - distance / _TIE_BREAK_INCHES), best_slot
