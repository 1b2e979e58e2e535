"""Charges going off: by their timers as a turn ends, or under an enemy."""

from analyzer.compiled import inlined, routine
from analyzer.games.urban.battle.log import What, log_event_at
from analyzer.games.urban.battle.rules.attacks import finish_attack
from analyzer.games.urban.battle.rules.charges import centre_of, in_blast
from analyzer.games.urban.battle.rules.facts import damage_type
from analyzer.games.urban.battle.rules.fire import start_fire
from analyzer.games.urban.battle.rules.rolls import apply_formula, prepare_roll, roll_dice
from analyzer.games.urban.battle.rules.wounds import add_hit, land_hit
from analyzer.games.urban.battle.state import UNLIMITED, Battle, Charge, Fuse, Life
from analyzer.games.urban.data.vocabulary import Fact


@routine
def set_off_charges(battle: Battle, turn_is_over: bool) -> None:
    """Set off each mine that has been stepped on and, at the end of a turn, each that is due."""
    n = 0
    while n < battle.charge_count:
        charge = battle.charges[n]
        if (turn_is_over and charge.until <= battle.clock) or _is_tripped(battle, charge):
            _explode(battle, n)
        else:
            n += 1


@inlined
def _is_tripped(battle: Battle, charge: Charge) -> bool:
    """Whether a charge is a mine, and an enemy has ended its activation in the blast."""
    effect = battle.effects[charge.effect]
    if effect.fuse != Fuse.MINE or battle.models[effect.owner].side == battle.acting:
        return False
    side = battle.sides[battle.acting]
    for n in range(side.standing_count):
        k = side.standing[n]
        if battle.models[k].acted and in_blast(battle, charge, k):
            return True
    return False


@inlined
def _explode(battle: Battle, n: int) -> None:
    """Hit all in the blast of the n-th charge, and take it off the list. Nobody can react."""
    charge = battle.charges[n]
    effect = battle.effects[charge.effect]
    i = effect.owner
    w = effect.wields
    weapon = battle.weapons[w]
    x, y = centre_of(battle, charge)
    facts = Fact.CHARGE | Fact.REACTION | Fact.STAND | damage_type(weapon.magic)
    if effect.fuse == Fuse.MINE:
        facts |= Fact.HAZARD
    log_event_at(battle, What.EXPLODES, i, w, n, x, y)
    total = 0
    crit = False
    for k in range(battle.table.base_count):
        if battle.models[k].life != Life.FIGHTING or not in_blast(battle, charge, k):
            continue
        if battle.hit_count == 0:
            prepare_roll(battle, i, w, k, facts)
        if battle.hit_count == 0 or battle.setting.roll_each:
            total, crit = roll_dice(battle, i)
        hit = add_hit(battle, i, w, k, facts, False, 0.0)
        apply_formula(battle, hit, total, battle.roll.dice, weapon.faces, crit)
        hit.scale = battle.roll.scale
        hit.from_x, hit.from_y = x, y
        if weapon.armour_piercing:
            hit.pierce = UNLIMITED
    battle.charge_count -= 1
    for later in range(n, battle.charge_count):
        battle.charges[later] = battle.charges[later + 1]
    if weapon.fire_turns > 0:
        start_fire(battle, i, w, x, y)
    for h in range(battle.hit_count):
        land_hit(battle, battle.hits[h])
    finish_attack(battle)
