"""Special actions, which neither move nor attack: aiming, healing, spells and the like.

One is taken if its effects, with the best that the unit can then do in the rest of its turn, beat
the best that it can do without it.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.menus import may_take, may_target, possible_targets
from analyzer.games.custom.battle.state import Battle, action_of, menu_size
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.tactics.moves import plan_turn, survey
from analyzer.games.custom.tactics.prices import action_price, note_kept
from analyzer.games.custom.tactics.responses import effects_worth
from analyzer.games.custom.tactics.trials import (
    restore_unit,
    save_unit,
    suppose_effects,
    suppose_paid,
)
from analyzer.skirmish.records import NOBODY

_UNKNOWN = -1e18  # a score that has yet to be worked out
_DELAY = 1.6  # a move that is put off delays every later turn, and a score counts only the next
_LEAST_GAIN = 0.002  # of a model's price; below that, an action only wastes a line of the log


@routine
def try_special_actions(battle: Battle, i: int) -> None:
    """Put unit i's best special action in `battle.order`, if any is better than what is there."""
    unit, outlook, order = battle.position.units[i], battle.outlook, battle.order
    list_special_actions(battle, i)
    highest = _LEAST_GAIN * unit.model_points * outlook.kill_scale
    for n in range(outlook.special_count):
        special = outlook.specials[n]
        if special.worth + special.change - special.price > highest:
            highest = special.worth + special.change - special.price
            order.action, order.target = special.action, special.target
            outlook.unit = NOBODY


@routine
def list_special_actions(battle: Battle, i: int) -> None:
    """List in `outlook.specials` unit i's special actions that do any good, with best targets."""
    unit, outlook = battle.position.units[i], battle.outlook
    battle.spare_order = battle.order
    is_under_way, is_in_place = outlook.is_under_way, outlook.is_in_place
    survey(battle, i)
    outlook.whole_turn = _UNKNOWN
    outlook.special_count = 0
    least = _LEAST_GAIN * unit.model_points * outlook.kill_scale
    for a in range(menu_size(unit)):
        action = action_of(battle, i, a)
        if not (action.is_special and may_take(battle, i, a, unit.actions_left)):
            continue
        price = action_price(battle, i, action)
        # An action that can be aimed at the unit itself may change its own turn too.
        for on_itself in (True, False):
            if action.target == Whom.SELF and not on_itself:
                continue
            target, worth = _best_target(battle, i, a, on_itself)
            if action.target != Whom.SELF and target == NOBODY:
                continue
            change = _change_to_turn(battle, i, a, target, worth)
            if max(worth, worth + change) > min(least, least + price):
                special = outlook.specials[outlook.special_count]
                outlook.special_count += 1
                special.action, special.target = a, target
                special.worth, special.change, special.price = worth, change, price
            if 0 < worth + change < price:
                note_kept(battle, i, action.payment)
                note_kept(battle, i, action.shared_payment)
    battle.order = battle.spare_order
    outlook.is_under_way, outlook.is_in_place = is_under_way, is_in_place


@inlined
def _best_target(battle: Battle, i: int, a: int, on_itself: bool) -> tuple[int, float]:
    """Return unit i itself or else the best other target of action a, and the effects' worth."""
    action = action_of(battle, i, a)
    if action.target == Whom.SELF:
        return NOBODY, effects_worth(battle, i, a, NOBODY)
    best = NOBODY
    highest = 0.0
    first, last = possible_targets(battle, i, action)
    for j in range(first, last):
        if (j == i) == on_itself and may_target(battle, i, a, j):
            worth = effects_worth(battle, i, a, j)
            if best == NOBODY or worth > highest:
                best, highest = j, worth
    return best, highest


@routine
def _change_to_turn(battle: Battle, i: int, a: int, target: int, worth: float) -> float:
    """Return what action a adds to the rest of unit i's turn, beside its other `worth`."""
    outlook = battle.outlook
    variant_count = outlook.variant_count
    save_unit(battle, i)
    chance, head_start = suppose_effects(battle, i, a, target)
    if_it_works = _score_after(battle, i, a, head_start) if chance > 0 else 0.0
    restore_unit(battle, i)
    outlook.variant_count = variant_count
    if chance == 0 and (worth <= 0 or action_of(battle, i, a).cost == 0):
        return 0.0
    save_unit(battle, i)
    if_it_fails = _score_after(battle, i, a, 0.0)
    restore_unit(battle, i)
    if outlook.whole_turn == _UNKNOWN:
        outlook.is_under_way = False
        outlook.whole_turn = plan_turn(battle, i, 0.0)
        outlook.is_pressing_on = (
            outlook.chosen_move != NOBODY
            and outlook.moves[outlook.chosen_move].later > outlook.staying.later
        )
    # The search is not thorough, so fewer actions can seem better than more. They never are.
    lost = max(outlook.whole_turn - if_it_fails, 0.0)
    if outlook.is_pressing_on and chance == 0:
        lost *= _DELAY
    return chance * (if_it_works - if_it_fails) - lost


@inlined
def _score_after(battle: Battle, i: int, a: int, head_start: float) -> float:
    suppose_paid(battle, i, a)
    battle.outlook.is_under_way = False
    return plan_turn(battle, i, head_start)
