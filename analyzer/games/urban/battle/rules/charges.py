"""Planting a charge, and where it lies. `blasts.py` sets it off."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event
from analyzer.games.urban.battle.state import MOST_CHARGES, UNLIMITED, Battle, Charge, Fuse, Stance
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import within


@inlined
def describe_charge(battle: Battle, charge: Charge, e: int, j: int) -> None:
    """Fill in the charge that effect e would leave on j, or where j stands."""
    effect = battle.effects[e]
    charge.x, charge.y = battle.table.x[j], battle.table.y[j]
    charge.effect = e
    charge.stuck_to = NOBODY
    if effect.fuse == Fuse.STICKY:
        charge.stuck_to = j
    if effect.fuse == Fuse.MINE:
        charge.until = UNLIMITED
    else:
        charge.until = battle.clock + 2 * effect.turns


@routine
def plant(battle: Battle, e: int, j: int) -> None:
    """Leave effect e's charge on j, or where j stands."""
    if battle.charge_count == MOST_CHARGES:
        return
    effect = battle.effects[e]
    charge = battle.charges[battle.charge_count]
    battle.charge_count += 1
    describe_charge(battle, charge, e, j)
    count_use(battle.accounts, effect.owner, battle.weapons[effect.wields].use)
    log_event(battle, What.PLANTS, effect.owner, j, effect.wields, charge.until, effect.fuse)


@inlined
def centre_of(battle: Battle, charge: Charge) -> tuple[float, float]:
    if charge.stuck_to == NOBODY:
        return charge.x, charge.y
    return battle.table.x[charge.stuck_to], battle.table.y[charge.stuck_to]


@inlined
def radius_of(battle: Battle, charge: Charge) -> float:
    return battle.weapons[battle.effects[charge.effect].wields].size


@routine
def in_blast(battle: Battle, charge: Charge, k: int) -> bool:
    """Whether a charge would catch model k if it went off now. It hits only at its own height."""
    if k == charge.stuck_to:
        return True
    is_aloft = charge.stuck_to != NOBODY and battle.models[charge.stuck_to].stance == Stance.ALOFT
    if (battle.models[k].stance == Stance.ALOFT) != is_aloft:
        return False
    x, y = centre_of(battle, charge)
    radius = radius_of(battle, charge)
    return radius > 0 and within(battle.table, k, x, y, radius)
