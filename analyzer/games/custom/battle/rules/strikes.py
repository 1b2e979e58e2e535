"""A strike: each group of a unit uses its weapons on one target.

Each model's attack with a weapon makes some number of blows.
"""

from analyzer.compiled import inlined, routine
from analyzer.games.custom.battle.log import What, log_changes, log_event, log_rolls
from analyzer.games.custom.battle.rules.context import (
    begin_strike,
    load_blow_states,
    load_states,
    prepare_attack,
)
from analyzer.games.custom.battle.rules.counters import use_up
from analyzer.games.custom.battle.rules.effects import add_once, resolve
from analyzer.games.custom.battle.rules.events import play_events
from analyzer.games.custom.battle.rules.payments import next_moment
from analyzer.games.custom.battle.rules.procedures import next_blow, renew_stats, start_procedure
from analyzer.games.custom.battle.rules.queue import raise_after_attack
from analyzer.games.custom.battle.rules.stats import count_changes, count_changes_so_far
from analyzer.games.custom.battle.rules.targeting import (
    distance_between,
    has_cover,
    is_in_blast,
    is_ready,
    kind_of,
    models_in_range,
)
from analyzer.games.custom.battle.state import Battle, Group, is_out
from analyzer.games.custom.data.vocabulary import Event, Fact, Role
from analyzer.skirmish.accounts import count_use
from analyzer.skirmish.records import NOBODY


@inlined
def open_strike(battle: Battle, i: int, j: int) -> None:
    """Begin the moment of unit i's strike on unit j, for which options can then be taken."""
    next_moment(battle)
    battle.position.progress.strikes += 1
    battle.position.progress.last_attack_round = battle.position.progress.round
    battle.position.units[i].renewed = battle.position.units[j].renewed = 0
    battle.scratch.splashed_count = 0


@inlined
def is_used(battle: Battle, group: Group, w: int, kinds: int, distance: float) -> bool:
    """Return whether a group uses weapon w in a strike, once it has chosen its weapons."""
    is_chosen = w == group.chosen_weapon or battle.program.weapons[w].extra
    return (is_chosen or battle.rules.all_weapons) and is_ready(battle, group, w, kinds, distance)


@routine
def strike(battle: Battle, i: int, j: int, kinds: int, cover: bool, is_back: bool) -> int:
    """Have unit i use its chosen weapons of these kinds on unit j. Return the kinds used."""
    attacker = battle.position.units[i]
    program = battle.program
    distance = distance_between(battle, i, j)
    begin_strike(battle, i, j, distance, cover, is_back)
    kinds_used = 0
    first_group = attacker.front  # damage back may move the front during the strike
    for goes_first in (True, False):
        for g in range(first_group, attacker.last):
            group = battle.position.groups[g]
            weapons = program.profiles[group.profile].weapons
            for w in range(weapons.first, weapons.last):
                weapon = program.weapons[w]
                if weapon.first != goes_first or group.alive == 0 or not _goes_on(battle, i, j):
                    continue
                if is_used(battle, group, w, kinds, distance):
                    group.uses[w - weapons.first] -= 1
                    kinds_used |= kind_of(weapon)
                    models = models_in_range(battle, i, group, weapon, distance)
                    use_weapon(battle, i, group.profile, models, w, j)
                    if weapon.area > 0:
                        splash(battle, i, group.profile, models, w, j)
    for g in range(first_group, attacker.last):
        battle.position.groups[g].withheld = 0
    close_strike(battle, i, j)
    return kinds_used


@routine
def close_strike(battle: Battle, i: int, j: int) -> None:
    """Settle the counters of unit i's strike on unit j, and play the events that it has raised."""
    rules, scratch = battle.rules, battle.scratch
    if rules.counter_count > 0:
        add_once(battle, i)
        add_once(battle, j)
        use_up(battle, i, rules.used_by_attacker)
        use_up(battle, j, rules.used_by_target)
    for n in range(scratch.splashed_count):
        k = scratch.splashed[n].unit
        add_once(battle, k)
        use_up(battle, k, rules.used_by_target)
        lost = scratch.splashed[n].hp - battle.position.units[k].hp
        raise_after_attack(battle, k, Event.AFTER_ATTACKED, i, False, lost, 0)
    scratch.splashed_count = 0
    next_moment(battle)
    play_events(battle)


@inlined
def _goes_on(battle: Battle, i: int, j: int) -> bool:
    """Return whether unit i's strike on unit j can go on."""
    if is_out(battle.position.units[j]):
        return False
    return not is_out(battle.position.units[i]) or battle.scratch.is_last_blow


@routine
def use_weapon(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """Have so many of unit i's models of a profile attack unit j with weapon w."""
    log_event(battle, What.WEAPON, i, j, w, models, 0)
    count_use(battle.accounts, i, battle.program.weapons[w].use)
    _make_blows(battle, i, profile, models, w, j)


@routine
def _make_blows(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """Roll and apply the blows of one weapon. The arguments are those of `use_weapon`."""
    program, frame = battle.program, battle.frame
    attacker, target = battle.position.units[i], battle.position.units[j]
    procedure = program.procedures[program.attack]
    prepare_attack(battle, i, profile, w, j)
    for _model in range(models):
        start_procedure(frame, procedure)
        while _goes_on(battle, i, j) and next_blow(program, frame, procedure):
            log_rolls(battle, i)
            attacker_front, target_front = attacker.front, target.front
            resolve(battle, i, j, program.weapons[w].picks_hero)
            has_lost_a_group = attacker.front != attacker_front or target.front != target_front
            if (battle.rules.reads_blows or has_lost_a_group) and _goes_on(battle, i, j):
                # The next blow must see the states, stats and abilities that this one has left.
                log_changes(battle)
                count_changes_so_far(battle)
                load_blow_states(battle, i, Role.ATTACKER)
                load_blow_states(battle, j, Role.TARGET)
                prepare_attack(battle, i, profile, w, j)
                renew_stats(program, frame, procedure)
        log_rolls(battle, i)
    log_changes(battle)
    count_changes(battle)


@routine
def splash(battle: Battle, i: int, profile: int, models: int, w: int, j: int) -> None:
    """Attack each other unit in the blast of weapon w. The arguments are those of `use_weapon`."""
    values = battle.frame.values
    cover = values[Fact.COVER.value]
    for k in range(battle.table.base_count):
        if not (is_in_blast(battle, i, battle.program.weapons[w], j, k) and _goes_on(battle, i, k)):
            continue
        _note_splashed(battle, k)
        log_event(battle, What.SPLASHES, i, k, w, 0, 0)
        values[Fact.COVER.value] = k != i and has_cover(battle, i, k)
        load_states(battle, k, Role.TARGET, NOBODY)
        _make_blows(battle, i, profile, models, w, k)
    values[Fact.COVER.value] = cover
    load_states(battle, j, Role.TARGET, i)


@inlined
def _note_splashed(battle: Battle, k: int) -> None:
    """Note that a blast of the current strike has caught unit k, unless an earlier one did."""
    scratch = battle.scratch
    for n in range(scratch.splashed_count):
        if scratch.splashed[n].unit == k:
            return
    splashed = scratch.splashed[scratch.splashed_count]
    splashed.unit, splashed.hp = k, battle.position.units[k].hp
    battle.position.units[k].renewed = 0
    scratch.splashed_count += 1
