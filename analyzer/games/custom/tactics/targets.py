"""A unit's best attack from where it stands."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.estimates import estimate_weapon, harm_of
from analyzer.games.custom.battle.rules.menus import may_take, times_left
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.targeting import (
    distance_between,
    has_cover,
    is_ready,
    usable_kinds,
)
from analyzer.games.custom.battle.state import UNSEEN, Battle, Order, action_of, has, menu_size
from analyzer.games.custom.tactics.aftermath import has_aftermath
from analyzer.games.custom.tactics.measures import value_of_attacks
from analyzer.games.custom.tactics.prices import action_price
from analyzer.games.custom.tactics.responses import effects_worth
from analyzer.games.custom.tactics.trials import restore_unit, save_unit, suppose_action
from analyzer.games.custom.tactics.worth import place_of, variant_of
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import TOUCH

# Repeated attacks are worth at least the first in full, and this share of it for each of the rest.
_REPEAT_SHARE = 0.6


@routine
def attack_from_here(battle: Battle, i: int, order: Order) -> float:
    """Put in `order` unit i's best attack that needs no move, or no action. Return its value."""
    unit = battle.position.units[i]
    order.action = order.target = NOBODY
    best_value = 0.0
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if action.move >= 0 or action.attack == 0 or not may_take(battle, i, a, unit.actions_left):
            continue
        times = times_left(battle, i, a, unit.actions_left)
        if action.is_plain:
            target, value = best_attack(battle, i, action.attack, times)
        else:
            save_unit(battle, i)
            suppose_action(battle, i, a)
            target, value = best_attack(battle, i, action.attack, times)
            restore_unit(battle, i)
            if target != NOBODY:
                value += effects_worth(battle, i, a, NOBODY) - times * action_price(
                    battle, i, action
                )
        if value > best_value:
            best_value = value
            order.action, order.target = a, target
    return best_value


@routine
def best_attack(battle: Battle, i: int, kinds: int, times: int) -> tuple[int, float]:
    """Return unit i's best target for so many attacks with these kinds of weapon, and its value."""
    variant = variant_of(battle, i)
    target = NOBODY
    best_value = 0.0
    for n in range(battle.outlook.foe_count):
        value = value_of_target(battle, i, n, variant, kinds, times, best_value)
        if value > best_value:
            target, best_value = battle.outlook.foes[n].unit, value
    return target, best_value


@inlined
def value_of_target(
    battle: Battle, i: int, n: int, variant: int, kinds: int, times: int, least: float
) -> float:
    """Return the value of so many of unit i's attacks on foe n, or `least` if it is no more."""
    unit = battle.position.units[i]
    outlook, columns = battle.outlook, battle.outlook.columns
    j = outlook.foes[n].unit
    distance = distance_between(battle, i, j)
    best_value = least
    for b in range(unit.band_count):
        band, at = unit.bands[b], place_of(variant, b, n)
        if band.kind & kinds == 0 or not band.least - TOUCH <= distance <= band.reach + TOUCH:
            continue
        # Two foes that each die to one attack are worth more than one that takes both.
        value = value_of_attacks(columns.once[at], columns.most[at], times, outlook.most_attacks)
        value = max(value, columns.once[at] * (1 - _REPEAT_SHARE + _REPEAT_SHARE * times))
        if value > best_value and _can_strike(battle, i, j, band.kind, kinds):
            best_value = value
    return best_value


@inlined
def _can_strike(battle: Battle, i: int, j: int, band_kind: int, kinds: int) -> bool:
    """Return whether unit i can attack unit j now from a band, and to any purpose."""
    usable = usable_kinds(battle, i, j, band_kind & kinds)
    if usable == 0 or usable & UNSEEN > band_kind & UNSEEN:
        return False
    has_blast = has(battle.position.units[i], Trait.COSTLY_WEAPONS)
    if not battle.rules.attack_reads_place or has_blast or has_aftermath(battle, i, j):
        return True
    return _can_hurt(battle, i, j, usable)


@routine
def _can_hurt(battle: Battle, i: int, j: int, kinds: int) -> bool:
    """Return whether unit i's attack could hurt unit j, at their real distance and cover."""
    unit, distance = battle.position.units[i], distance_between(battle, i, j)
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), False)
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            if is_ready(battle, group, w, kinds, distance):
                estimate = estimate_weapon(battle, i, group.profile, w, j)
                if estimate.mean > 0 or harm_of(estimate) > 0:
                    return True
    return False
