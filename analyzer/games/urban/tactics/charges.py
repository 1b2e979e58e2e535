"""What a charge is worth to plant, and what it costs to stand in the blast of one."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.rules.abilities import can, half_of, speed_of
from analyzer.games.urban.battle.rules.charges import (
    describe_charge,
    in_blast,
    radius_of,
)
from analyzer.games.urban.battle.rules.estimates import value_of
from analyzer.games.urban.battle.state import Battle, Charge, Fuse, MovementUsed
from analyzer.games.urban.data.vocabulary import Do
from analyzer.games.urban.tactics.ratings import next_turn_value
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap_to

_SPOILT_ROLL = 0.3  # the share of an attack that is lost by making it on the move
_NOT_YET = 0.2  # the share of a blast that is feared while there is another turn to leave it
_NEAR_A_MINE = 0.3  # how much an enemy counts who is a move from a mine, against one who is on it


@inlined
def blast_value(battle: Battle, e: int, k: int) -> float:
    """The points that effect e's charge would take from k, if k were there when it went off."""
    effect = battle.effects[e]
    return value_of(battle, effect.owner, effect.wields, k, True, False)


@routine
def planting_value(battle: Battle, e: int, j: int) -> float:
    """The points that effect e's charge is worth to its owner, on j or where j stands."""
    effect = battle.effects[e]
    own_side = battle.models[effect.owner].side
    style = battle.sides[own_side].style
    charge = battle.planned_charge
    describe_charge(battle, charge, e, j)
    value = 0.0
    for s in range(2):
        side = battle.sides[s]
        for n in range(side.standing_count):
            k = side.standing[n]
            if not in_blast(battle, charge, k):
                is_enemy_of_mine = s != own_side and effect.fuse == Fuse.MINE
                if is_enemy_of_mine and _is_a_move_away(battle, charge, k):
                    value += _NEAR_A_MINE * style.undodged * blast_value(battle, e, k)
            elif s != own_side:
                value += _cost_to(battle, charge, k, style.undodged)
            elif effect.fuse == Fuse.MINE:
                value -= style.undodged * blast_value(battle, e, k)
            else:
                value -= style.friendly_fire_cost * _cost_to(battle, charge, k, 0.0)
    return value


@inlined
def _is_a_move_away(battle: Battle, charge: Charge, k: int) -> bool:
    """Whether k is near a mine, and has to come on since it fights hand to hand."""
    if battle.models[k].shot_power >= battle.models[k].melee_power:
        return False
    distance = gap_to(battle.table, k, charge.x, charge.y) - radius_of(battle, charge)
    return distance <= battle.models[k].speed and feared_charge(battle, k) == NOBODY


@routine
def _cost_to(battle: Battle, charge: Charge, k: int, undodged: float) -> float:
    """The points that a new charge costs k, who is in its blast: the harm, or that of leaving.

    `undodged` is the share of the harm that is counted even if k has a way out.
    """
    model = battle.models[k]
    harm = blast_value(battle, charge.effect, k)
    way_out = radius_of(battle, charge) - gap_to(battle.table, k, charge.x, charge.y)
    speed = 0.0
    if not can(model, Do.NEED_CREW):
        speed = speed_of(battle, k)
    if k == charge.stuck_to or way_out > speed * battle.effects[charge.effect].turns:
        return harm
    if feared_charge(battle, k) != NOBODY:
        return 0.0  # it is leaving already
    is_heavy = model.main_weapon != NOBODY and battle.weapons[model.main_weapon].heavy
    # The share of its next turn that it loses by walking out.
    if model.movement_used > MovementUsed.NONE:
        lost_share = 0.0  # it is on the move anyway
    elif is_heavy or way_out > half_of(speed):
        lost_share = 1.0
    else:
        lost_share = _SPOILT_ROLL
    planter = battle.models[battle.effects[charge.effect].owner]
    if model.side != planter.side:
        lost_share *= battle.sides[planter.side].defence_worth
    return min(harm, undodged * harm + lost_share * next_turn_value(model))


@inlined
def _threatens(battle: Battle, charge: Charge, i: int) -> bool:
    """Whether model i stands in a blast that it could leave. Its own side's mines are safe."""
    effect = battle.effects[charge.effect]
    is_own = battle.models[effect.owner].side == battle.models[i].side
    if charge.stuck_to == i or (is_own and effect.fuse == Fuse.MINE):
        return False
    return in_blast(battle, charge, i)


@routine
def feared_charge(battle: Battle, i: int) -> int:
    """The place in `battle.charges` of the first that threatens model i, or NOBODY."""
    for n in range(battle.charge_count):
        if _threatens(battle, battle.charges[n], i):
            return n
    return NOBODY


@routine
def charge_risk(battle: Battle, i: int) -> float:
    """The points that charges are expected to take from model i, if it ends its move here."""
    risk = 0.0
    for n in range(battle.charge_count):
        charge = battle.charges[n]
        if _threatens(battle, charge, i):
            is_mine = battle.effects[charge.effect].fuse == Fuse.MINE
            is_last_chance = is_mine or charge.until <= battle.clock + 1
            harm = blast_value(battle, charge.effect, i)
            if not is_last_chance:
                harm *= _NOT_YET
            risk += harm
    return risk
