"""One unit's attack on another, and all that follows it.

An exchange is the attacker's strike and any strike back. In a strike, each group of a unit uses its
weapons, and each model's attack with a weapon makes some number of blows.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.context import (
    load_blow_states,
    load_facts,
    load_states,
    prepare_attack,
)
from analyzer.games.custom.battle.rules.effects import add_once, resolve
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.movement import step_back
from analyzer.games.custom.battle.rules.procedures import next_blow, renew_stats, start_procedure
from analyzer.games.custom.battle.rules.queue import raise_after_attack
from analyzer.games.custom.battle.rules.stats import (
    count_changes,
    count_changes_so_far,
    update_control,
)
from analyzer.games.custom.battle.rules.targeting import has_cover, kind_of, reaches, usable_kinds
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import MELEE, Battle, DecisionKind, Group, is_out
from analyzer.games.custom.data.vocabulary import Event, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@routine
def begin_attack(battle: Battle, i: int, j: int, kinds: int) -> None:
    """Open an exchange in which unit i attacks unit j with these kinds of weapon."""
    exchange = battle.position.exchange
    exchange.is_on = True
    exchange.is_back = False
    exchange.attacker, exchange.target = i, j
    exchange.kinds = kinds
    exchange.attacker_hp = battle.position.units[i].hp
    exchange.target_hp = battle.position.units[j].hp
    exchange.next_group = battle.position.units[i].front


@inlined
def strikers(battle: Battle) -> tuple[int, int]:
    """Return the unit that strikes now, and the unit that it strikes."""
    exchange = battle.position.exchange
    if exchange.is_back:
        return exchange.target, exchange.attacker
    return exchange.attacker, exchange.target


@routine
def continue_attack(battle: Battle) -> None:
    """Take the exchange one step on: ask for the next group's weapon, or strike if all have one."""
    exchange, decision = battle.position.exchange, battle.position.decision
    i, j = strikers(battle)
    if exchange.next_group < battle.position.units[i].last:
        battle.position.groups[exchange.next_group].chosen_weapon = NOBODY
        if not battle.rules.all_weapons:
            decision.kind = DecisionKind.WEAPON.value
            decision.side = battle.position.units[i].side
            decision.unit, decision.group = i, exchange.next_group
        exchange.next_group += 1
        return
    kinds_used = _strike(battle, i, j, exchange.kinds, exchange.is_back)
    if not exchange.is_back:
        exchange.is_melee = kinds_used & MELEE != 0
        may_strike_back = (
            exchange.is_melee and battle.rules.strike_back and _both_stand(battle, i, j)
        )
        if may_strike_back and usable_kinds(battle, j, i, MELEE) != 0:
            exchange.is_back = True
            exchange.kinds = MELEE
            exchange.next_group = battle.position.units[j].front
            return
    _end_exchange(battle)


@inlined
def _end_exchange(battle: Battle) -> None:
    """Play the events that follow an exchange, and let the attacker step back."""
    exchange = battle.position.exchange
    i, j = exchange.attacker, exchange.target
    is_melee = exchange.is_melee
    exchange.is_on = False
    lost = exchange.attacker_hp - battle.position.units[i].hp
    dealt = exchange.target_hp - battle.position.units[j].hp
    after_attack(battle, i, j, is_melee, lost, dealt)
    if exchange.is_back:
        after_attack(battle, j, i, True, dealt, lost)
    if is_melee and lost != dealt and _both_stand(battle, i, j):
        loser, winner = (i, j) if lost > dealt else (j, i)
        more, less = max(lost, dealt), min(lost, dealt)
        raise_after_attack(battle, loser, Event.LOST_MELEE, winner, True, more, less)
        play_events(battle)
    if is_melee and battle.rules.step_back > 0 and battle.position.units[i].engaged > 0:
        step_back(battle, i, j)
    for k in (i, j):
        if not is_out(battle.position.units[k]):
            close_ranks(battle, k)
            update_control(battle, k)


@inlined
def after_attack(battle: Battle, i: int, j: int, is_melee: bool, lost: int, dealt: int) -> None:
    """Play the events after unit i's attack on unit j, in which i `lost` and `dealt` so many HP."""
    raise_after_attack(battle, i, Event.AFTER_ATTACK, j, is_melee, lost, dealt)
    raise_after_attack(battle, j, Event.AFTER_ATTACKED, i, is_melee, dealt, lost)
    play_events(battle)


@inlined
def _both_stand(battle: Battle, i: int, j: int) -> bool:
    return not (is_out(battle.position.units[i]) or is_out(battle.position.units[j]))


@inlined
def begin_strike(
    battle: Battle, i: int, j: int, distance: float, cover: bool, is_back: bool
) -> None:
    """Load the facts and states that stay as they are through unit i's strike on unit j."""
    load_facts(battle, distance, cover, False, is_back)
    load_states(battle, i, Role.ATTACKER, j)
    load_states(battle, j, Role.TARGET, i)


@inlined
def end_strike(battle: Battle, i: int, j: int) -> None:
    """Add the counters that unit i's strike on unit j adds once, and play its events."""
    add_once(battle, i, j)
    play_events(battle)


@routine
def _strike(battle: Battle, i: int, j: int, kinds: int, is_back: bool) -> int:
    """Have unit i use its chosen weapons of these kinds on unit j. Return the kinds used."""
    attacker = battle.position.units[i]
    program = battle.program
    distance = max(gap(battle.table, i, j), 0.0)
    cover = has_cover(battle, i, j)
    log_event(battle, What.ATTACKS, i, j, hundredths(distance), int(cover), int(is_back))
    begin_strike(battle, i, j, distance, cover, is_back)
    kinds_used = 0
    first_group = attacker.front  # damage back may move the front during the strike
    for goes_first in (True, False):
        for g in range(first_group, attacker.last):
            group = battle.position.groups[g]
            weapons = program.profiles[group.profile].weapons
            for w in range(weapons.first, weapons.last):
                weapon = program.weapons[w]
                is_chosen = w == group.chosen_weapon or weapon.extra or battle.rules.all_weapons
                if not (is_chosen and weapon.first == goes_first and group.alive > 0):
                    continue
                if _both_stand(battle, i, j) and is_ready(battle, group, w, kinds, distance):
                    group.uses[w - weapons.first] -= 1
                    kinds_used |= kind_of(weapon)
                    use_weapon(battle, i, group.profile, group.alive, w, j)
    end_strike(battle, i, j)
    return kinds_used


@inlined
def is_ready(battle: Battle, group: Group, w: int, kinds: int, distance: float) -> bool:
    """Return whether a group's weapon w has uses left, is of one of these kinds, and reaches."""
    program = battle.program
    has_uses = group.uses[w - program.profiles[group.profile].weapons.first] > 0
    return has_uses and reaches(battle, program.weapons[w], kinds, distance)


@routine
def use_weapon(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """Have so many of unit i's models of a profile attack unit j with weapon w, blow by blow."""
    program, frame = battle.program, battle.frame
    attacker, target = battle.position.units[i], battle.position.units[j]
    procedure = program.procedures[program.attack]
    log_event(battle, What.WEAPON, i, j, w, models, 0)
    count_use(battle.accounts, i, program.weapons[w].use)
    prepare_attack(battle, i, profile, w, j)
    for _model in range(models):
        start_procedure(frame, procedure)
        while _both_stand(battle, i, j) and next_blow(program, frame, procedure):
            log_rolls(battle, i)
            attacker_front, target_front = attacker.front, target.front
            resolve(battle, i, j)
            has_lost_a_group = attacker.front != attacker_front or target.front != target_front
            if (battle.rules.reads_blows or has_lost_a_group) and _both_stand(battle, i, j):
                # The next blow must see the states, stats and abilities that this one has left.
                count_changes_so_far(battle)
                load_blow_states(battle, i, Role.ATTACKER)
                load_blow_states(battle, j, Role.TARGET)
                prepare_attack(battle, i, profile, w, j)
                renew_stats(program, frame, procedure)
        log_rolls(battle, i)
    count_changes(battle)
