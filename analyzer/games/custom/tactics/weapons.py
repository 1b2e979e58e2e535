"""Which weapons a unit holds back: those with few uses, blasts, and those that cannot hurt."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import load_states
from analyzer.games.custom.battle.rules.estimates import estimate_weapon
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.targeting import (
    bar_weapons,
    is_in_blast,
    is_ready,
    kind_of,
    reach_of,
)
from analyzer.games.custom.battle.state import Battle, Group, has, is_out
from analyzer.games.custom.data.vocabulary import Role
from analyzer.games.custom.tactics.horizons import nearness
from analyzer.games.custom.tactics.measures import FRIENDLY_FIRE, harm_done, hp_worth
from analyzer.games.custom.tactics.prices import use_price
from analyzer.games.custom.tactics.state import MOST_KEPT_WEAPONS, Band
from analyzer.games.custom.tactics.unit_estimates import add_attacks, clear_estimate, suppose_strike
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH, gap


@inlined
def price_weapons(battle: Battle, i: int) -> None:
    """List in the outlook each of unit i's weapons that has few uses, with the price of one."""
    battle.outlook.kept_count = 0
    if has(battle.position.units[i], Trait.COSTLY_WEAPONS):
        _price_weapons(battle, i)


@routine
def _price_weapons(battle: Battle, i: int) -> None:
    unit, outlook = battle.position.units[i], battle.outlook
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            uses = group.uses[w - weapons.first]
            if 0 < uses < outlook.rounds_left and outlook.kept_count < MOST_KEPT_WEAPONS:
                kept = outlook.kept_weapons[outlook.kept_count]
                outlook.kept_count += 1
                kept.weapon = w
                kept.price = use_price(battle, i, uses, _best_gain(battle, i, group, w))


@inlined
def _best_gain(battle: Battle, i: int, group: Group, w: int) -> float:
    """Return the most that weapon w gains on any enemy, less for those that are far away."""
    unit, weapon, band = battle.position.units[i], battle.program.weapons[w], battle.outlook.band
    band.kind, band.least, band.reach = kind_of(weapon), weapon.min_range, reach_of(battle, weapon)
    step = unit.pace.melee_step if weapon.is_melee else unit.pace.shot_step
    enemies = battle.position.sides[1 - unit.side]
    best = 0.0
    for j in range(enemies.first, enemies.last):
        if is_out(battle.position.units[j]):
            continue
        suppose_strike(battle, i, j, band, False)
        gain = _weapon_value(battle, i, group, w, j, band.reach)
        gain -= _value_in_its_place(battle, i, group, w, j, band.kind, band.reach)
        # An enemy comes nearer by itself too.
        beyond = gap(battle.table, i, j) - band.reach - battle.position.units[j].pace.stride
        best = max(best, gain * nearness(battle, unit, beyond, step)[1] ** 0.5)
    return best


@routine
def _value_on(battle: Battle, i: int, group: Group, w: int, j: int) -> float:
    """Return the harm that a group's weapon w does to unit j, less any that it does to unit i."""
    total = battle.sum_of_weapons
    clear_estimate(total)
    add_attacks(total, group.alive, estimate_weapon(battle, i, group.profile, w, j))
    back = total.back * hp_worth(battle, battle.position.units[i])
    return harm_done(battle, total, 1, battle.position.units[j]) - back


@routine
def _blast_value(battle: Battle, i: int, group: Group, w: int, j: int, distance: float) -> float:
    """Return the value of what weapon w does to the units near j, if unit i is so far from it."""
    weapon, units = battle.program.weapons[w], battle.position.units
    if weapon.area == 0:
        return 0.0
    value = 0.0
    for k in range(battle.table.base_count):
        is_caught = is_in_blast(battle, i, weapon, j, k)
        if k == i:
            is_caught = not weapon.is_melee and distance <= weapon.area + TOUCH
        if is_caught:
            load_states(battle, k, Role.TARGET, NOBODY)
            harm = _value_on(battle, i, group, w, k)
            value += -FRIENDLY_FIRE * harm if units[k].side == units[i].side else harm
    load_states(battle, j, Role.TARGET, i)
    return value


@inlined
def _weapon_value(battle: Battle, i: int, group: Group, w: int, j: int, distance: float) -> float:
    return _value_on(battle, i, group, w, j) + _blast_value(battle, i, group, w, j, distance)


@routine
def _value_in_its_place(
    battle: Battle, i: int, group: Group, w: int, j: int, kinds: int, distance: float
) -> float:
    """Return the value of the plain weapon that a group would use if it held weapon w back."""
    program = battle.program
    if program.weapons[w].extra or battle.rules.all_weapons:
        return 0.0
    weapons = program.profiles[group.profile].weapons
    best = 0.0
    for v in range(weapons.first, weapons.last):
        other = program.weapons[v]
        is_plain = not (other.extra or other.is_limited or other.area > 0)
        if is_plain and is_ready(battle, group, v, kinds, distance):
            best = max(best, _value_on(battle, i, group, v, j))
    return best


@inlined
def _price_of(battle: Battle, w: int) -> float:
    for n in range(battle.outlook.kept_count):
        if battle.outlook.kept_weapons[n].weapon == w:
            return battle.outlook.kept_weapons[n].price
    return 0.0


@routine
def choose_weapons(
    battle: Battle, i: int, group: Group, j: int, kinds: int, distance: float
) -> tuple[int, int, float]:
    """Return the weapon that a group picks, and as bits those that it holds back.

    The last value is what its blasts add to the strike, less the price of the uses. Call
    `price_weapons`, and load the strike's facts and states, first.
    """
    weapons = battle.program.profiles[group.profile].weapons
    chosen = NOBODY
    withheld = 0
    highest = beside = beside_chosen = 0.0
    for w in range(weapons.first, weapons.last):
        if not is_ready(battle, group, w, kinds, distance):
            continue
        beside_it = _blast_value(battle, i, group, w, j, distance) - _price_of(battle, w)
        value = _value_on(battle, i, group, w, j) + beside_it
        is_choice = not (battle.program.weapons[w].extra or battle.rules.all_weapons)
        if value <= 0 or (is_choice and value <= highest):
            withheld |= 1 << (w - weapons.first)
        elif is_choice:
            if chosen != NOBODY:
                withheld |= 1 << (chosen - weapons.first)
            chosen, highest, beside_chosen = w, value, beside_it
        else:
            beside += beside_it
    return chosen, withheld, beside + beside_chosen


@routine
def hold_back(battle: Battle, i: int, j: int, band: Band, cover: bool) -> float:
    """Suppose that unit i chooses its weapons for a strike on unit j, until `release` is called.

    Return what `choose_weapons` adds to the strike.
    """
    unit = battle.position.units[i]
    bar_weapons(battle, i, j, band.reach)
    suppose_strike(battle, i, j, band, cover)
    total = 0.0
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        _chosen, group.withheld, beside = choose_weapons(battle, i, group, j, band.kind, band.reach)
        total += beside
    return total


@inlined
def release(battle: Battle, i: int) -> None:
    for g in range(battle.position.units[i].front, battle.position.units[i].last):
        battle.position.groups[g].withheld = 0
