"""One unit's attack on another, and all that follows it."""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, hundredths, log_event, log_rolls
from analyzer.games.custom.battle.rules.estimates import estimate
from analyzer.games.custom.battle.rules.events import set_off_after
from analyzer.games.custom.battle.rules.movement import step_back
from analyzer.games.custom.battle.rules.procedures import run
from analyzer.games.custom.battle.rules.targeting import (
    has_cover,
    prepare_attack,
    reaches,
    usable_kinds,
)
from analyzer.games.custom.battle.rules.units import (
    count_changes,
    take_stock,
    tell_facts,
    tell_states,
)
from analyzer.games.custom.battle.rules.wounds import apply_result, close_ranks
from analyzer.games.custom.battle.state import MELEE, RANGED, Battle, Group
from analyzer.games.custom.data.vocabulary import Event, Role, Whom
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY
from analyzer.table.geometry import gap


@routine
def attack(battle: Battle, i: int, j: int, kinds: int) -> None:
    """`kinds` are the weapons that the rules allow here."""
    me, foe, setting = battle.units[i], battle.units[j], battle.setting
    my_hp, their_hp = me.hp, foe.hp
    is_melee = _strike(battle, i, j, kinds, False) & MELEE != 0
    strikes_back = is_melee and setting.strike_back and not (me.is_out or foe.is_out)
    strikes_back = strikes_back and usable_kinds(battle, j, i, MELEE) != 0
    if strikes_back:
        _strike(battle, j, i, MELEE, True)
    lost, dealt = my_hp - me.hp, their_hp - foe.hp
    set_off_after(battle, i, Event.AFTER_ATTACK, j, is_melee, lost, dealt)
    set_off_after(battle, j, Event.AFTER_ATTACKED, i, is_melee, dealt, lost)
    if strikes_back:
        set_off_after(battle, j, Event.AFTER_ATTACK, i, True, dealt, lost)
        set_off_after(battle, i, Event.AFTER_ATTACKED, j, True, lost, dealt)
    if is_melee and lost != dealt and not (me.is_out or foe.is_out):
        loser, winner = (i, j) if lost > dealt else (j, i)
        set_off_after(
            battle, loser, Event.LOST_MELEE, winner, True, max(lost, dealt), min(lost, dealt)
        )
    if is_melee and setting.step_back > 0 and me.engaged > 0:
        step_back(battle, i, j)
    _take_losses(battle, i)
    _take_losses(battle, j)


@inlined
def _take_losses(battle: Battle, i: int) -> None:
    unit = battle.units[i]
    if not unit.is_out:
        close_ranks(battle, i)
        take_stock(battle, i)
        return
    for friend in range(battle.sides[unit.side].first, battle.sides[unit.side].last):
        set_off_after(battle, friend, Event.FRIEND_LOST, i, False, 0, 0)


@routine
def _strike(battle: Battle, i: int, j: int, kinds: int, is_back: bool) -> int:
    """Returns the kinds of weapon that were used. The states are those before the first blow."""
    me, referee = battle.units[i], battle.referee
    distance, cover = max(gap(battle.table, i, j), 0.0), has_cover(battle, i, j)
    log_event(battle, What.ATTACKS, i, j, hundredths(distance), int(cover), int(is_back))
    tell_facts(battle, distance, cover, False, is_back)
    tell_states(battle, i, Role.ATTACKER, j)
    tell_states(battle, j, Role.TARGET, i)
    used, first_group = 0, me.front
    for goes_first in (True, False):
        for g in range(first_group, me.last):
            group = battle.groups[g]
            weapons = referee.profiles[group.profile].weapons
            if battle.units[j].is_out or group.alive == 0:
                continue
            if goes_first:
                group.best = _best_weapon(battle, i, group, j, kinds, distance)
            for w in range(weapons.first, weapons.last):
                weapon = referee.weapons[w]
                is_chosen = w == group.best or weapon.extra or battle.setting.all_weapons
                is_chosen = is_chosen and weapon.first == goes_first
                if is_chosen and group.uses[w - weapons.first] > 0:
                    if reaches(battle, weapon, kinds, distance) and not battle.units[j].is_out:
                        group.uses[w - weapons.first] -= 1
                        used |= MELEE if weapon.is_melee else RANGED
                        _use_weapon(battle, i, group, w, j)
    return used


@inlined
def _best_weapon(battle: Battle, i: int, group: Group, j: int, kinds: int, distance: float) -> int:
    referee = battle.referee
    weapons = referee.profiles[group.profile].weapons
    if battle.setting.all_weapons or weapons.last - weapons.first == 1:
        return weapons.first
    best, most = NOBODY, -1e9
    for w in range(weapons.first, weapons.last):
        weapon = referee.weapons[w]
        is_ready = group.uses[w - weapons.first] > 0 and not weapon.extra
        if is_ready and reaches(battle, weapon, kinds, distance):
            expected = estimate(battle, i, group.profile, w, j)
            value = expected.mean - expected.back + expected.harm * battle.units[j].hp
            if value > most:
                best, most = w, value
    return best


@inlined
def _use_weapon(battle: Battle, i: int, group: Group, w: int, j: int) -> None:
    referee, foe = battle.referee, battle.units[j]
    log_event(battle, What.WEAPON, i, j, w, group.alive, 0)
    count_use(battle.accounts, i, referee.weapons[w].use)
    front = NOBODY
    for _model in range(group.alive):
        if foe.is_out or battle.units[i].is_out:
            break
        if foe.front != front:
            front = foe.front
            prepare_attack(battle, i, group.profile, w, j)
        run(referee, referee.procedures[referee.attack])
        log_rolls(battle, i)
        for n in range(referee.result_count):
            step = referee.steps[referee.results[n].step]
            victim, cause = (j, i) if step.whom == Whom.OTHER else (i, j)
            apply_result(battle, victim, cause, step, referee.results[n].amount)
    count_changes(battle)
