"""One unit's attack on another, and all that follows it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.effects import add_once, resolve
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.movement import step_back
from analyzer.games.custom.battle.rules.procedures import next_blow, renew_stats, start
from analyzer.games.custom.battle.rules.queue import raise_after_attack
from analyzer.games.custom.battle.rules.targeting import (
    has_cover,
    prepare_attack,
    reaches,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.units import (
    count_changes,
    count_changes_so_far,
    take_stock,
    tell_blows,
    tell_facts,
    tell_states,
)
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import MELEE, RANGED, Asks, Battle, Group, is_out
from analyzer.games.custom.data.vocabulary import Event, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@routine
def begin_attack(battle: Battle, i: int, j: int, kinds: int) -> None:
    """`kinds` are the weapons that the rules allow here."""
    exchange = battle.position.exchange
    exchange.is_on, exchange.is_back = True, False
    exchange.attacker, exchange.target, exchange.kinds = i, j, kinds
    exchange.attacker_hp, exchange.target_hp = (
        battle.position.units[i].hp,
        battle.position.units[j].hp,
    )
    exchange.next_group = battle.position.units[i].front


@inlined
def strikers(battle: Battle) -> tuple[int, int]:
    """The unit that strikes now, and its target."""
    exchange = battle.position.exchange
    if exchange.is_back:
        return exchange.target, exchange.attacker
    return exchange.attacker, exchange.target


@routine
def go_on_attacking(battle: Battle) -> None:
    """Ask for the next group's weapon; or if all are chosen, strike."""
    exchange, decision = battle.position.exchange, battle.position.decision
    i, j = strikers(battle)
    if exchange.next_group < battle.position.units[i].last:
        battle.position.groups[exchange.next_group].best = NOBODY
        if not battle.rules.all_weapons:
            decision.asks, decision.side = Asks.WEAPON.value, battle.position.units[i].side
            decision.unit, decision.group = i, exchange.next_group
        exchange.next_group += 1
        return
    used = _strike(battle, i, j, exchange.kinds, exchange.is_back)
    if not exchange.is_back:
        exchange.is_melee = used & MELEE != 0
        may_answer = exchange.is_melee and battle.rules.strike_back and _both_stand(battle, i, j)
        if may_answer and usable_kinds(battle, j, i, MELEE) != 0:
            exchange.is_back, exchange.kinds = True, MELEE
            exchange.next_group = battle.position.units[j].front
            return
    _end_exchange(battle)


@inlined
def _end_exchange(battle: Battle) -> None:
    exchange = battle.position.exchange
    i, j, is_melee = exchange.attacker, exchange.target, exchange.is_melee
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
    for each in (i, j):
        if not is_out(battle.position.units[each]):
            close_ranks(battle, each)
            take_stock(battle, each)


@inlined
def after_attack(battle: Battle, i: int, j: int, is_melee: bool, lost: int, dealt: int) -> None:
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
    tell_facts(battle, distance, cover, False, is_back)
    tell_states(battle, i, Role.ATTACKER, j)
    tell_states(battle, j, Role.TARGET, i)


@inlined
def end_strike(battle: Battle, i: int, j: int) -> None:
    add_once(battle, i, j)
    play_events(battle)


@routine
def _strike(battle: Battle, i: int, j: int, kinds: int, is_back: bool) -> int:
    """Returns the kinds of weapon that were used."""
    me, referee = battle.position.units[i], battle.referee
    distance, cover = max(gap(battle.table, i, j), 0.0), has_cover(battle, i, j)
    log_event(battle, What.ATTACKS, i, j, hundredths(distance), int(cover), int(is_back))
    begin_strike(battle, i, j, distance, cover, is_back)
    used, first_group = 0, me.front
    for goes_first in (True, False):
        for g in range(first_group, me.last):
            group = battle.position.groups[g]
            weapons = referee.profiles[group.profile].weapons
            for w in range(weapons.first, weapons.last):
                weapon = referee.weapons[w]
                is_chosen = w == group.best or weapon.extra or battle.rules.all_weapons
                if not (is_chosen and weapon.first == goes_first and group.alive > 0):
                    continue
                if _both_stand(battle, i, j) and is_ready(battle, group, w, kinds, distance):
                    group.uses[w - weapons.first] -= 1
                    used |= MELEE if weapon.is_melee else RANGED
                    use_weapon(battle, i, group.profile, group.alive, w, j)
    end_strike(battle, i, j)
    return used


@inlined
def is_ready(battle: Battle, group: Group, w: int, kinds: int, distance: float) -> bool:
    """Whether the group can attack with its weapon w."""
    referee = battle.referee
    has_uses = group.uses[w - referee.profiles[group.profile].weapons.first] > 0
    return has_uses and reaches(battle, referee.weapons[w], kinds, distance)


@routine
def use_weapon(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """So many of unit i's models attack unit j with it, blow by blow."""
    referee, foe = battle.referee, battle.position.units[j]
    procedure = referee.procedures[referee.attack]
    log_event(battle, What.WEAPON, i, j, w, models, 0)
    count_use(battle.accounts, i, referee.weapons[w].use)
    prepare_attack(battle, i, profile, w, j)
    for _model in range(models):
        start(referee, procedure)
        while _both_stand(battle, i, j) and next_blow(referee, procedure):
            log_rolls(battle, i)
            fronts = battle.position.units[i].front, foe.front
            resolve(battle, i, j)
            has_changed = battle.rules.reads_blows or fronts != (
                battle.position.units[i].front,
                foe.front,
            )
            if has_changed and _both_stand(battle, i, j):
                count_changes_so_far(battle)
                tell_blows(battle, i, Role.ATTACKER)
                tell_blows(battle, j, Role.TARGET)
                prepare_attack(battle, i, profile, w, j)
                renew_stats(referee, procedure)
        log_rolls(battle, i)
    count_changes(battle)
