"""The answers when an effect offers something: an option, or a move."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.rules.attacks import strikers
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.estimates import estimate_weapon
from analyzer.games.custom.battle.rules.payments import answer_option, state_of, uses_left
from analyzer.games.custom.battle.rules.strikes import is_used
from analyzer.games.custom.battle.rules.targeting import (
    bar_weapons,
    distance_between,
    has_cover,
    models_in_range,
)
from analyzer.games.custom.battle.state import Battle
from analyzer.games.custom.data.vocabulary import Event
from analyzer.games.custom.tactics.gains import uses_in
from analyzer.games.custom.tactics.learned.reaction import accepts_option
from analyzer.games.custom.tactics.learned.turn import choose_move
from analyzer.games.custom.tactics.measures import harm_done, hp_worth, is_learned, set_scales
from analyzer.games.custom.tactics.moves import plan_turn
from analyzer.games.custom.tactics.prices import note_kept, price_of_spends, price_of_uses
from analyzer.games.custom.tactics.responses import best_shift, response_worth
from analyzer.games.custom.tactics.trials import WEIGHED
from analyzer.games.custom.tactics.unit_estimates import add_attacks, clear_estimate
from analyzer.skirmish.records import NOBODY

_MEMORY = 0.5  # the share of an option's remembered gain that each new offer leaves


@routine
def wants_option(battle: Battle, i: int, p: int) -> bool:
    """Return whether unit i's optional effect gains more now than its price."""
    outlook, state = battle.outlook, state_of(battle, i, p)
    set_scales(battle, battle.position.units[i].side)
    if not battle.position.decision.is_for_strike:
        _note_striker(battle)
    answer_option(battle, i, p, False)
    gain = -_worth_at_stake(battle, i)
    answer_option(battle, i, p, True)
    battle.frame.probed, outlook.probed_uses = p, 0.0
    gain += _worth_at_stake(battle, i)
    battle.frame.probed = NOBODY
    answer_option(battle, i, p, False)
    if gain <= 1e-9:
        return False
    # Nothing is paid unless the effect comes to something, so gain and price are of one use.
    uses = uses_in(battle, p, outlook.probed_uses) if outlook.probed_uses > 0 else 1.0
    gain /= uses
    seen = gain / outlook.kill_scale
    state.seen_gain = (
        seen if state.seen_gain == 0 else _MEMORY * state.seen_gain + (1 - _MEMORY) * seen
    )
    uses_paid_for = min(max(uses, 1.0), uses_left(battle, i, p))
    price = price_of_uses(battle, i, p) + price_of_spends(battle, i, p) / uses_paid_for
    accepts = gain > price
    if is_learned(battle, i):
        accepts = accepts_option(battle, i, p, gain, price)
    if not accepts:
        note_kept(battle, i, p)
    return accepts


@inlined
def _note_striker(battle: Battle) -> None:
    """Tell the outlook of the attack that the current task's response is an answer to, if any."""
    response = battle.scratch.task.response
    if response.event == Event.TARGETED or response.event == Event.ENEMY_CHARGED:
        battle.outlook.striker, battle.outlook.struck = response.other, response.unit


@routine
def _worth_at_stake(battle: Battle, owner: int) -> float:
    """Return the worth to a unit's side of the strike or response that its option would change."""
    units = battle.position.units
    if battle.position.decision.is_for_strike:
        i, j = strikers(battle)
        worth = _strike_worth(battle, i, j)
    else:
        battle.supposed[WEIGHED] = battle.scratch.response
        i = battle.scratch.response.unit
        worth = response_worth(battle, battle.supposed[WEIGHED])
    return worth if units[i].side == units[owner].side else -worth


@inlined
def _strike_worth(battle: Battle, i: int, j: int) -> float:
    """Return the worth of unit i's coming strike on unit j, with the weapons that it has chosen."""
    unit, exchange, total = (
        battle.position.units[i],
        battle.position.exchange,
        battle.sum_of_weapons,
    )
    distance = distance_between(battle, i, j)
    bar_weapons(battle, i, j, distance)
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), exchange.is_back)
    clear_estimate(total)
    for g in range(unit.front, unit.last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            if is_used(battle, group, w, exchange.kinds, distance):
                models = models_in_range(battle, i, group, battle.program.weapons[w], distance)
                add_attacks(total, models, estimate_weapon(battle, i, group.profile, w, j))
    battle.outlook.probed_uses = total.uses
    return harm_done(battle, total, 1, battle.position.units[j]) - total.back * hp_worth(
        battle, unit
    )


@routine
def plan_extra_move(battle: Battle, i: int, distance: float) -> None:
    """Put in `battle.order` where unit i goes with a move that an effect gives, if anywhere."""
    outlook, order, table = battle.outlook, battle.order, battle.table
    set_scales(battle, battle.position.units[i].side)
    _note_striker(battle)
    order.unit = i
    worth, dx, dy = best_shift(battle, i, distance)
    order.x, order.y, order.stop = table.x[i] + dx, table.y[i] + dy, 0.0
    if outlook.struck == i and worth > 0:
        return
    battle.spare_order = order
    if is_learned(battle, i):
        outlook.special_count = 0
        outlook.chosen_move = choose_move(battle, i, distance) - 1
    else:
        plan_turn(battle, i, distance)
    battle.order = battle.spare_order
    outlook.unit = NOBODY
    if outlook.chosen_move != NOBODY:
        move = outlook.moves[outlook.chosen_move]
        order.x, order.y, order.stop = move.x, move.y, move.stop
    elif worth == 0:
        order.unit = NOBODY
