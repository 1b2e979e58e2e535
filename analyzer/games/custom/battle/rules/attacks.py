"""One unit's attack on another, and all that follows it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.effects import add_once, resolve
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.movement import step_back
from analyzer.games.custom.battle.rules.procedures import next_blow, start
from analyzer.games.custom.battle.rules.queue import raise_after_attack
from analyzer.games.custom.battle.rules.targeting import (
    has_cover,
    prepare_attack,
    reaches,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.units import (
    count_changes,
    take_stock,
    tell_blows,
    tell_facts,
    tell_states,
)
from analyzer.games.custom.battle.rules.wounds import close_ranks
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, Group
from analyzer.games.custom.data.vocabulary import Event, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap

_UNWEIGHED = -1e18


@routine
def attack(battle: Battle, i: int, j: int, kinds: int) -> None:
    """`kinds` are the weapons that the rules allow here."""
    me, foe, setting = battle.units[i], battle.units[j], battle.setting
    my_hp, their_hp = me.hp, foe.hp
    is_melee = _strike(battle, i, j, kinds, False) & MELEE != 0
    strikes_back = is_melee and setting.strike_back and _both_stand(battle, i, j)
    strikes_back = strikes_back and usable_kinds(battle, j, i, MELEE) != 0
    if strikes_back:
        _strike(battle, j, i, MELEE, True)
    lost, dealt = my_hp - me.hp, their_hp - foe.hp
    after_attack(battle, i, j, is_melee, lost, dealt)
    if strikes_back:
        after_attack(battle, j, i, True, dealt, lost)
    if is_melee and lost != dealt and _both_stand(battle, i, j):
        loser, winner = (i, j) if lost > dealt else (j, i)
        more, less = max(lost, dealt), min(lost, dealt)
        raise_after_attack(battle, loser, Event.LOST_MELEE, winner, True, more, less)
        play_events(battle)
    if is_melee and setting.step_back > 0 and me.engaged > 0:
        step_back(battle, i, j)
    for each in (i, j):
        if not battle.units[each].is_out:
            close_ranks(battle, each)
            take_stock(battle, each)


@inlined
def after_attack(battle: Battle, i: int, j: int, is_melee: bool, lost: int, dealt: int) -> None:
    raise_after_attack(battle, i, Event.AFTER_ATTACK, j, is_melee, lost, dealt)
    raise_after_attack(battle, j, Event.AFTER_ATTACKED, i, is_melee, dealt, lost)
    play_events(battle)


@inlined
def _both_stand(battle: Battle, i: int, j: int) -> bool:
    return not (battle.units[i].is_out or battle.units[j].is_out)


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
    """Returns the kinds of weapon that were used. All are chosen before the first blow."""
    me, referee = battle.units[i], battle.referee
    distance, cover = max(gap(battle.table, i, j), 0.0), has_cover(battle, i, j)
    log_event(battle, What.ATTACKS, i, j, hundredths(distance), int(cover), int(is_back))
    begin_strike(battle, i, j, distance, cover, is_back)
    used, first_group = 0, me.front
    for g in range(first_group, me.last):
        battle.groups[g].best = _best_weapon(battle, i, battle.groups[g], j, kinds, distance)
    for goes_first in (True, False):
        for g in range(first_group, me.last):
            group = battle.groups[g]
            weapons = referee.profiles[group.profile].weapons
            for w in range(weapons.first, weapons.last):
                weapon = referee.weapons[w]
                is_chosen = w == group.best or weapon.extra or battle.setting.all_weapons
                if not (is_chosen and weapon.first == goes_first and group.alive > 0):
                    continue
                is_ready = group.uses[w - weapons.first] > 0 and _both_stand(battle, i, j)
                if is_ready and reaches(battle, weapon, kinds, distance):
                    group.uses[w - weapons.first] -= 1
                    used |= MELEE if weapon.is_melee else RANGED
                    use_weapon(battle, i, group.profile, group.alive, w, j)
    end_strike(battle, i, j)
    return used


@inlined
def _best_weapon(battle: Battle, i: int, group: Group, j: int, kinds: int, distance: float) -> int:
    referee = battle.referee
    weapons = referee.profiles[group.profile].weapons
    best, most = NOBODY, 0.0
    for w in range(weapons.first, weapons.last):
        weapon = referee.weapons[w]
        is_ready = group.uses[w - weapons.first] > 0 and not weapon.extra
        if battle.setting.all_weapons or not (
            is_ready and reaches(battle, weapon, kinds, distance)
        ):
            continue
        if best == NOBODY:  # an only choice needs no weighing
            best, most = w, _UNWEIGHED
            continue
        if most == _UNWEIGHED:
            most = weapon_worth(battle, i, group.profile, best, j)
        worth = weapon_worth(battle, i, group.profile, w, j)
        if worth > most:
            best, most = w, worth
    return best


@routine
def use_weapon(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """So many of unit i's models attack unit j with it, blow by blow."""
    referee, foe = battle.referee, battle.units[j]
    procedure = referee.procedures[referee.attack]
    log_event(battle, What.WEAPON, i, j, w, models, 0)
    count_use(battle.accounts, i, referee.weapons[w].use)
    prepare_attack(battle, i, profile, w, j)
    for _model in range(models):
        start(referee, procedure)
        while _both_stand(battle, i, j) and next_blow(referee, procedure):
            log_rolls(battle, i)
            fronts = battle.units[i].front, foe.front
            resolve(battle, i, j)
            has_changed = battle.setting.reads_blows or fronts != (battle.units[i].front, foe.front)
            if has_changed and _both_stand(battle, i, j):
                count_changes(battle)
                tell_blows(battle, i, Role.ATTACKER)
                tell_blows(battle, j, Role.TARGET)
                prepare_attack(battle, i, profile, w, j)
        log_rolls(battle, i)
    count_changes(battle)
