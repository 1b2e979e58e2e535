"""An exchange: one unit's attack on another, any strike back, and all that follows them.

It goes stage by stage, and the tasks that one stage raises are done before the next.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, Why, hundredths, log_event
from analyzer.games.custom.battle.rules.context import begin_strike, prepare_attack
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.movement import step_back
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.battle.rules.queue import has_listeners, raise_after_attack
from analyzer.games.custom.battle.rules.stats import melee_edge, strike_rank, update_control
from analyzer.games.custom.battle.rules.strikes import is_used, open_strike, strike
from analyzer.games.custom.battle.rules.targeting import (
    bar_weapons,
    distance_between,
    has_cover,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import (
    MELEE,
    Battle,
    DecisionKind,
    ExchangeStage,
    has,
    is_out,
    request_decision,
)
from analyzer.games.custom.data.vocabulary import Event
from analyzer.skirmish.records import NOBODY


@routine
def begin_attack(battle: Battle, i: int, j: int, kinds: int, is_reaction: bool) -> None:
    """Open an exchange in which unit i attacks unit j. `kinds` is what `usable_kinds` gave."""
    exchange, scratch = battle.position.exchange, battle.scratch
    if is_reaction:
        scratch.interrupted = exchange
    exchange.is_on = True
    exchange.is_reaction = is_reaction
    exchange.is_back = exchange.is_melee = exchange.has_struck = exchange.is_forestalled = False
    exchange.depth = scratch.depth
    exchange.tasks_below = scratch.task_count
    exchange.attacker, exchange.target = i, j
    exchange.kinds = kinds
    if is_reaction or not has_listeners(battle, Event.TARGETED):
        _begin_first_strike(battle)
        return
    exchange.stage = ExchangeStage.CONFIRM.value
    is_melee = kinds & MELEE != 0
    raise_after_attack(battle, j, Event.TARGETED, i, is_melee, 0, 0)
    play_events(battle)


@inlined
def _begin_first_strike(battle: Battle) -> None:
    exchange = battle.position.exchange
    exchange.attacker_hp = battle.position.units[exchange.attacker].hp
    exchange.target_hp = battle.position.units[exchange.target].hp
    if battle.rules.has_strike_order:
        _offer_first_strike(battle)
    _begin_choosing(battle)


@routine
def _offer_first_strike(battle: Battle) -> None:
    """Make the coming strike the target's, if it may strike back and outranks the attacker."""
    exchange = battle.position.exchange
    i, j = exchange.attacker, exchange.target
    if exchange.kinds & MELEE == 0 or exchange.is_reaction or not battle.rules.strike_back:
        return
    if strike_rank(battle, j) > strike_rank(battle, i):
        exchange.attacker_kinds = exchange.kinds
        exchange.is_forestalled = exchange.is_melee = _turn_to_target(battle)


@inlined
def _turn_to_target(battle: Battle) -> bool:
    """Make the coming strike the target's, and return True; or return False if it has none."""
    exchange = battle.position.exchange
    i, j = exchange.attacker, exchange.target
    exchange.is_back = True  # which a weapon's condition may read
    exchange.is_back = _both_stand(battle, i, j) and usable_kinds(battle, j, i, MELEE) != 0
    if exchange.is_back:
        exchange.kinds = MELEE
    return exchange.is_back


@routine
def _resume_attack(battle: Battle) -> None:
    """Have the attacker strike with those of its models that the target has left."""
    exchange = battle.position.exchange
    exchange.is_back, exchange.kinds = False, exchange.attacker_kinds
    if _is_confirmed(battle):
        _begin_choosing(battle)
    else:
        exchange.stage = ExchangeStage.EVENTS.value


@routine
def _begin_choosing(battle: Battle) -> None:
    i, j = strikers(battle)
    battle.position.exchange.stage = ExchangeStage.CHOOSE.value
    battle.position.exchange.next_group = battle.position.units[i].front
    open_strike(battle, i, j)


@inlined
def strikers(battle: Battle) -> tuple[int, int]:
    """Return the unit that strikes now, and the unit that it strikes."""
    exchange = battle.position.exchange
    if exchange.is_back:
        return exchange.target, exchange.attacker
    return exchange.attacker, exchange.target


@routine
def continue_attack(battle: Battle) -> None:
    """Take the exchange on, until it needs a decision, raises a task or ends."""
    exchange, scratch = battle.position.exchange, battle.scratch
    scratch.depth, scratch.is_in_reaction = exchange.depth, exchange.is_reaction
    while scratch.task_count == exchange.tasks_below:
        if exchange.stage == ExchangeStage.CHOOSE:
            if _asks_for_weapon(battle) or (battle.rules.has_options and _asks_for_option(battle)):
                return
            _make_strike(battle)
        elif exchange.stage == ExchangeStage.STRIKE_BACK:
            _offer_strike_back(battle)
        elif exchange.stage == ExchangeStage.RESUME:
            _resume_attack(battle)
        elif exchange.stage == ExchangeStage.EVENTS:
            _play_aftermath(battle)
        elif exchange.stage == ExchangeStage.CONFIRM and _is_confirmed(battle):
            _begin_first_strike(battle)
        else:
            _end_exchange(battle)
            return


@inlined
def _is_confirmed(battle: Battle) -> bool:
    """Return whether the attack can still be made, and narrow its kinds of weapon if need be."""
    exchange = battle.position.exchange
    attacker = battle.position.units[exchange.attacker]
    if is_out(attacker) or attacker.skips:
        return False
    exchange.kinds = usable_kinds(battle, exchange.attacker, exchange.target, exchange.kinds)
    return exchange.kinds != 0


@inlined
def _asks_for_weapon(battle: Battle) -> bool:
    """Ask for the weapon of the next group that has a choice. Return False if none is left."""
    exchange = battle.position.exchange
    i, _j = strikers(battle)
    unit = battle.position.units[i]
    while exchange.next_group < unit.last:
        battle.position.groups[exchange.next_group].chosen_weapon = NOBODY
        battle.position.decision.group = exchange.next_group
        exchange.next_group += 1
        if not battle.rules.all_weapons or has(unit, Trait.WEAPON_CHOICES):
            request_decision(battle, DecisionKind.WEAPON, unit.side, i)
            return True
    return False


@routine
def _asks_for_option(battle: Battle) -> bool:
    """Ask about the next optional effect that could change the strike, if there is one."""
    exchange, scratch = battle.position.exchange, battle.scratch
    i, j = strikers(battle)
    distance = distance_between(battle, i, j)
    bar_weapons(battle, i, j, distance)
    begin_strike(battle, i, j, distance, has_cover(battle, i, j), exchange.is_back)
    scratch.open_owner = NOBODY
    for g in range(battle.position.units[i].front, battle.position.units[i].last):
        group = battle.position.groups[g]
        weapons = battle.program.profiles[group.profile].weapons
        for w in range(weapons.first, weapons.last):
            if is_used(battle, group, w, exchange.kinds, distance):
                prepare_attack(battle, i, group.profile, w, j)
    return asks_for_open_option(battle, True)


@inlined
def asks_for_open_option(battle: Battle, is_for_strike: bool) -> bool:
    """Ask about `scratch.open_payment`, and return True; or return False if there is none."""
    owner = battle.scratch.open_owner
    if owner == NOBODY:
        return False
    request_decision(battle, DecisionKind.OPTION, battle.position.units[owner].side, owner)
    battle.position.decision.payment = battle.scratch.open_payment
    battle.position.decision.is_for_strike = is_for_strike
    return True


@inlined
def _make_strike(battle: Battle) -> None:
    exchange = battle.position.exchange
    i, j = strikers(battle)
    cover = has_cover(battle, i, j)
    why = Why.ACTION
    if exchange.is_back:
        why = Why.FIRST if exchange.is_forestalled else Why.MELEE
    elif exchange.is_reaction:
        why = Why.EFFECT
    distance = hundredths(distance_between(battle, i, j))
    log_event(battle, What.ATTACKS, i, j, distance, int(cover), why.value)
    bar_weapons(battle, i, j, distance_between(battle, i, j))  # a tactic may have tried others
    kinds_used = strike(battle, i, j, exchange.kinds, cover, exchange.is_back)
    if not exchange.is_back:
        exchange.has_struck = True
        exchange.is_melee = exchange.is_forestalled or kinds_used & MELEE != 0
        exchange.stage = ExchangeStage.STRIKE_BACK.value
    elif exchange.is_forestalled:
        exchange.stage = ExchangeStage.RESUME.value
    else:
        exchange.stage = ExchangeStage.EVENTS.value


@inlined
def _offer_strike_back(battle: Battle) -> None:
    """Begin the target's strike back if it has one, and otherwise go on to the events."""
    exchange = battle.position.exchange
    exchange.stage = ExchangeStage.EVENTS.value
    if not (exchange.is_melee and battle.rules.strike_back) or exchange.is_reaction:
        return
    if not exchange.is_forestalled and _turn_to_target(battle):
        _begin_choosing(battle)


@inlined
def _play_aftermath(battle: Battle) -> None:
    """Play the events that follow an exchange."""
    exchange = battle.position.exchange
    i, j = exchange.attacker, exchange.target
    exchange.stage = ExchangeStage.STEP_BACK.value
    if battle.rules.events == 0:
        return
    lost = max(exchange.attacker_hp - battle.position.units[i].hp, 0)
    dealt = max(exchange.target_hp - battle.position.units[j].hp, 0)
    if exchange.has_struck:
        after_attack(battle, i, j, exchange.is_melee, lost, dealt)
    if exchange.is_back or exchange.is_forestalled:
        after_attack(battle, j, i, True, dealt, lost)
    # A reaction is no fight, since the target cannot answer.
    if exchange.is_melee and not exchange.is_reaction and _both_stand(battle, i, j):
        lead = float(dealt - lost)
        if battle.rules.has_melee_edge:
            lead += melee_edge(battle, i) - melee_edge(battle, j)
        if lead < 0:
            raise_after_attack(battle, i, Event.LOST_MELEE, j, True, lost, dealt)
        elif lead > 0:
            raise_after_attack(battle, j, Event.LOST_MELEE, i, True, dealt, lost)
        if lead != 0:
            play_events(battle)


@routine
def after_attack(battle: Battle, i: int, j: int, is_melee: bool, lost: int, dealt: int) -> None:
    """Play the events after unit i's attack on unit j, in which i `lost` and `dealt` so many HP."""
    raise_after_attack(battle, i, Event.AFTER_ATTACK, j, is_melee, lost, dealt)
    raise_after_attack(battle, j, Event.AFTER_ATTACKED, i, is_melee, dealt, lost)
    play_events(battle)


@inlined
def _end_exchange(battle: Battle) -> None:
    """Let the attacker step back, and go on with any attack that this one cut into."""
    exchange = battle.position.exchange
    i, j = exchange.attacker, exchange.target
    steps_back = exchange.is_melee and battle.rules.step_back > 0 and not exchange.is_reaction
    if steps_back and not is_out(battle.position.units[i]) and battle.position.units[i].engaged > 0:
        step_back(battle, i, j)
    for k in (i, j):
        if not is_out(battle.position.units[k]):
            close_ranks(battle, k)
            update_control(battle, k)
    exchange.is_on = False
    if exchange.is_reaction:
        battle.position.exchange = battle.scratch.interrupted


@inlined
def _both_stand(battle: Battle, i: int, j: int) -> bool:
    return not (is_out(battle.position.units[i]) or is_out(battle.position.units[j]))
