"""Fires on the ground: starting one, and burning those who stand in it."""

from analyzer.compiled import routine
from analyzer.games.urban.battle.log import What, log_event, log_event_at
from analyzer.games.urban.battle.rules.effects import resolve_deaths
from analyzer.games.urban.battle.rules.facts import damage_type
from analyzer.games.urban.battle.rules.rolls import apply_formula, roll_dice, set_plain_roll
from analyzer.games.urban.battle.rules.wounds import add_hit, land_hit
from analyzer.games.urban.battle.state import MOST_FIRES, UNLIMITED, Battle, Life, Stance
from analyzer.games.urban.data.vocabulary import Fact
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import within


@routine
def start_fire(battle: Battle, i: int, w: int, x: float, y: float) -> None:
    """Leave the fire of i's weapon w at a point."""
    if battle.fire_count < MOST_FIRES:
        fire = battle.fires[battle.fire_count]
        battle.fire_count += 1
        fire.x, fire.y = x, y
        fire.owner = i
        fire.weapon = w
        fire.until = battle.clock + 2 * battle.weapons[w].fire_turns - 1
        log_event_at(battle, What.FIRE, i, w, fire.until, fire.x, fire.y)


@routine
def fire_under(battle: Battle, i: int) -> int:
    """The place in `battle.fires` of the first fire that model i stands in, or NOBODY."""
    if battle.models[i].stance == Stance.ALOFT:
        return NOBODY
    for n in range(battle.fire_count):
        fire = battle.fires[n]
        if within(battle.table, i, fire.x, fire.y, battle.weapons[fire.weapon].fire_radius):
            return n
    return NOBODY


@routine
def burn(battle: Battle, i: int) -> None:
    """Burn model i if it stands in a fire, unless it has been burned already this turn."""
    me = battle.models[i]
    n = fire_under(battle, i)
    if n == NOBODY or me.burned or me.life != Life.FIGHTING or me.riding != NOBODY:
        return
    me.burned = True
    fire = battle.fires[n]
    weapon = battle.weapons[fire.weapon]
    facts = Fact.HAZARD | Fact.REACTION | damage_type(weapon.magic)
    log_event(battle, What.ATTACKS, fire.owner, i, fire.weapon, facts, 0)
    set_plain_roll(battle.roll, weapon.fire_dice, weapon.fire_faces, weapon.fire_plus)
    total, crit = roll_dice(battle, i)
    hit = add_hit(battle, fire.owner, fire.weapon, i, facts, False, 0.0)
    apply_formula(battle, hit, total, weapon.fire_dice, weapon.fire_faces, crit)
    hit.pierce = UNLIMITED
    land_hit(battle, hit)
    resolve_deaths(battle)
    battle.hit_count = 0
