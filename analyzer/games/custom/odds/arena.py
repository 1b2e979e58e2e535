"""Engagements played by the battle's own code, with each side on one spot."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.stream import derive_seed
from analyzer.dice.trials import sum_chunks
from analyzer.games.armies import Catalogue
from analyzer.games.custom.battle.assembler import Numbering
from analyzer.games.custom.battle.engine import CustomEngine
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.battle.rules.attacks import after_attack
from analyzer.games.custom.battle.rules.context import begin_strike
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.events import (
    play_events,
    prepare_running_response,
    run_response,
)
from analyzer.games.custom.battle.rules.mustering import add_models, add_unit, clear_table
from analyzer.games.custom.battle.rules.payments import next_moment
from analyzer.games.custom.battle.rules.queue import has_listeners, raise_after_attack, take_task
from analyzer.games.custom.battle.rules.strikes import close_strike, open_strike, use_weapon
from analyzer.games.custom.battle.rules.targeting import meets_its_condition
from analyzer.games.custom.battle.state import Battle, Group, TaskKind, is_out
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import FACTS, Event, Fact
from analyzer.games.custom.odds.engagements import Aim, Engagement, Models
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers
from analyzer.skirmish.records import Array

_CHUNK = 20_000  # trials that share a seed
_BARRED = -1e9  # the worth of a weapon whose condition fails
# The columns of `groups`, which has a row for each group of each unit, side 0's first.
_SIDE, _BEGINS_A_UNIT, _PROFILE, _COUNT = range(4)
# The columns of `shots`. From `_AIMS` on, there is an aim for each of the defenders' groups.
_PARTY, _GROUP, _MODELS, _AIMS = range(4)


class Arena:
    """Runs this file's kernels for one ruleset."""

    def __init__(self, loaded: Loaded, packed: Packed) -> None:
        self._loaded, self._packed = loaded, packed
        self._engine = CustomEngine(loaded, packed, Catalogue(list(loaded.units)))
        self._per_thread = threading.local()

    def counts(
        self, engagement: Engagement, hp: int, trials: int, seed: int, threads: int | None
    ) -> Counts:
        """Return how many trials ended with each loss of the defenders' HP, from 0 to `hp`."""
        defenders = engagement.defenders
        if engagement.is_endless:
            profile = defenders[0][0][0]
            defenders = [((profile, hp // profile.hp + 1),)]
        parties = engagement.parties
        groups = self._group_rows([p.models for p in parties], [*defenders, engagement.bystanders])
        aims = Numbering()
        rows = []
        for n, party in enumerate(parties):
            profiles = list(dict(party.models))
            for shot in party.shots:
                aim_numbers = [aims[aim] for aim in shot.aims]
                rows.append([n, profiles.index(shot.profile), shot.models, *aim_numbers])
        shots = np.array(rows, np.int64) if rows else np.zeros((0, _AIMS), np.int64)
        weapons = np.array([self._packed.index_of[aim.weapon] for aim in aims], np.int64)
        facts = self._fact_rows([aim.facts(self._loaded) | dict(engagement.facts) for aim in aims])

        def roll_chunk(first: int, count: int) -> Counts:
            tally = np.zeros(hp + 1, np.int64)
            dice = seed_for(seed, first)
            battle = self._battle(
                engagement.has_events, engagement.is_endless, engagement.has_payments
            )
            count_losses(battle, groups, len(defenders), shots, weapons, facts, dice, count, tally)
            self._packed.raise_fault(battle["frame"])
            return tally

        return sum_chunks(roll_chunk, trials, _CHUNK, threads if trials > _CHUNK else 1)

    def worths(
        self, ours: Models, attacker: Profile, aim: Aim, targets: Sequence[tuple[Models, Profile]]
    ) -> Numbers:
        """Return the worth of one model's weapon on each target.

        `ours` is the attacker's unit. A target is a unit, with the profile that is hit next in it.
        """
        if not targets:
            return np.zeros(0)
        battle = self._battle(has_events=False, is_endless=False, has_payments=False)
        index_of = self._packed.index_of
        facts = self._fact_rows([aim.facts(self._loaded)])[0]
        pairs = [self._group_rows([ours], [unit]) for unit, _front in targets]
        bounds = np.cumsum([0, *map(len, pairs)])
        worths = np.zeros(len(targets))
        fronts = np.array([index_of[front] for _unit, front in targets], np.int64)
        profile, weapon = index_of[attacker], index_of[aim.weapon]
        weigh_weapon(battle, np.concatenate(pairs), bounds, fronts, profile, weapon, facts, worths)
        self._packed.raise_fault(battle["frame"])
        return worths

    def _group_rows(self, *sides: Sequence[Models]) -> Counts:
        """Return the kernels' `groups` for each side's units."""
        rows = []
        for side, units in enumerate(sides):
            for unit in units:
                for n, (profile, count) in enumerate(unit):
                    rows.append((side, n == 0, self._packed.index_of[profile], count))
        return np.array(rows, np.int64)

    def _fact_rows(self, situations: Sequence[dict[str, float]]) -> Numbers:
        """Return a row of facts for each situation, with NaN for those that it leaves unsaid."""
        slots = self._loaded.system.names.facts
        rows = np.full((len(situations), FACTS), np.nan)
        for row, facts in zip(rows, situations, strict=True):
            for name, value in facts.items():
                row[slots[name]] = value
        return rows

    def _battle(self, has_events: bool, is_endless: bool, has_payments: bool) -> Any:
        """Return this thread's battle record, set for one kind of engagement."""
        local = self._per_thread
        if not hasattr(local, "battle"):
            local.battle = self._engine.new_battle()
            local.battle["rules"]["has_options"] = False
            local.events = int(local.battle["rules"]["events"])
        local.battle["rules"]["events"] = local.events if has_events else 0
        local.battle["rules"]["has_payments"] = has_payments
        local.battle["program"]["spills"] = is_endless or self._packed.program["spills"]
        return local.battle


@kernel
def count_losses(
    battle: Battle,
    groups: Array,
    defenders: int,
    shots: Array,
    weapons: Array,
    facts: Array,
    seed: int,
    trials: int,
    tally: Array,
) -> None:
    """Play `trials` engagements, and count each in `tally` by the HP that the defenders lose.

    `groups` and `shots` have the columns named above, and `shots` are in the order of their
    parties. The first `defenders` units of side 1 are attacked. For each aim, `weapons` has its
    weapon's index and `facts` has a row of `FACTS` values, with NaN for those that the battle
    supplies.
    """
    battle.frame.stream.state = derive_seed(np.uint64(seed), 0)
    for _ in range(trials):
        _muster(battle, groups)
        j = battle.position.sides[1].first
        end = j + defenders
        first = 0
        while first < len(shots):  # the rows from `first` to `last` are one party's
            last = first + 1
            while last < len(shots) and shots[last, _PARTY] == shots[first, _PARTY]:
                last += 1
            while j < end and is_out(battle.position.units[j]):
                j += 1
            if j < end and not is_out(battle.position.units[shots[first, _PARTY]]):
                _attack(battle, j, shots[first:last], weapons, facts)
            first = last
        lost = 0
        for j in range(battle.position.sides[1].first, end):
            lost += battle.position.units[j].full_hp - battle.position.units[j].hp
        tally[min(lost, len(tally) - 1)] += 1


@kernel
def weigh_weapon(
    battle: Battle,
    groups: Array,
    bounds: Array,
    fronts: Array,
    profile: int,
    weapon: int,
    facts: Array,
    worths: Array,
) -> None:
    """Put in `worths` the worth of an attack with `weapon`, by a model of `profile`, on each
    target.

    For target n, rows `bounds[n]` to `bounds[n + 1]` of `groups` hold the attacker's unit and the
    target, and `fronts[n]` is the profile that is hit next. `facts` is one row of `FACTS` values.
    """
    units = battle.position.units
    for n in range(len(worths)):
        _muster(battle, groups[bounds[n] : bounds[n + 1]])
        while battle.position.groups[units[1].front].profile != fronts[n]:
            units[1].front += 1
        begin_strike(battle, 0, 1, 0.0, False, False)
        _load_aim(battle, facts)
        worths[n] = _BARRED
        if meets_its_condition(battle, 0, profile, weapon, 1):
            worths[n] = weapon_worth(battle, 0, profile, weapon, 1)


@routine
def _muster(battle: Battle, groups: Array) -> None:
    """Make both sides' units afresh from the rows of `groups`. They take no room."""
    table = battle.table
    clear_table(battle)
    for s in range(2):
        battle.position.sides[s].models = 0
        for n in range(battle.rules.pool_count):
            pool = battle.rules.pools[n]
            battle.position.sides[s].pools[n] = min(pool.start + pool.each_round, pool.most)
    battle.position.progress.round = 1
    for n in range(len(groups)):
        side = groups[n, _SIDE]
        if groups[n, _BEGINS_A_UNIT]:
            add_unit(battle, side, 0, 0)
        add_models(battle, groups[n, _PROFILE], groups[n, _COUNT], 0.0)
        table.radius[table.base_count - 1] = 0.0
        battle.position.sides[side].last = table.base_count
        battle.position.sides[side].models += groups[n, _COUNT]
        battle.position.sides[side].full_models = battle.position.sides[side].models
    battle.position.sides[1].first = battle.position.sides[0].last


@inlined
def _load_aim(battle: Battle, facts: Array) -> None:
    """Load a row of facts, but for its NaNs, and stand the sides its distance apart."""
    for n in range(FACTS):
        if not np.isnan(facts[n]):
            battle.frame.values[n] = facts[n]
    for i in range(battle.table.base_count):
        battle.table.x[i] = facts[Fact.DISTANCE.value] * battle.position.units[i].side


@routine
def _attack(battle: Battle, j: int, shots: Array, weapons: Array, facts: Array) -> None:
    """Make one party's shots at unit j. The arrays are as for `count_losses`."""
    units = battle.position.units
    i = shots[0, _PARTY]
    attacker, target = units[i], units[j]
    is_melee = False
    first_group = units[i - 1].last if i > 0 else 0
    first_defending_group = units[battle.position.sides[0].last - 1].last
    aim_column = _AIMS + _front_as_mustered(battle, j) - first_defending_group
    if has_listeners(battle, Event.TARGETED):
        aim = shots[0, aim_column]
        _load_aim(battle, facts[aim])
        by_melee = battle.program.weapons[weapons[aim]].is_melee
        raise_after_attack(battle, j, Event.TARGETED, i, by_melee, 0, 0)
        play_events(battle)
        _do_responses(battle)
        if is_out(attacker) or attacker.skips or is_out(target):
            return
    attacker_hp, target_hp = attacker.hp, target.hp
    open_strike(battle, i, j)
    begin_strike(battle, i, j, 0.0, False, False)
    for n in range(len(shots)):  # as in a battle, every condition is tried before the first blow
        aim = shots[n, aim_column]
        group = battle.position.groups[first_group + shots[n, _GROUP]]
        _load_aim(battle, facts[aim])
        if not meets_its_condition(battle, i, group.profile, weapons[aim], j):
            group.barred |= _bit_of(battle, group, weapons[aim])
    for goes_first in (True, False):
        for n in range(len(shots)):
            aim = shots[n, aim_column]
            weapon = battle.program.weapons[weapons[aim]]
            group = battle.position.groups[first_group + shots[n, _GROUP]]
            models = min(shots[n, _MODELS], group.alive)
            if weapon.first == goes_first and models > 0 and not is_out(target):
                if group.barred & _bit_of(battle, group, weapons[aim]) == 0:
                    is_melee = is_melee or weapon.is_melee
                    _load_aim(battle, facts[aim])
                    use_weapon(battle, i, group.profile, models, weapons[aim], j)
    close_strike(battle, i, j)
    _do_responses(battle)
    after_attack(battle, i, j, is_melee, attacker_hp - attacker.hp, target_hp - target.hp)
    _do_responses(battle)


@inlined
def _front_as_mustered(battle: Battle, j: int) -> int:
    """Return the place that unit j's front group had, before any were picked off behind it."""
    unit, groups = battle.position.units[j], battle.position.groups
    place = unit.first
    for g in range(unit.first, unit.front):
        if groups[g].profile <= groups[unit.front].profile:
            place += 1
    return place


@inlined
def _bit_of(battle: Battle, group: Group, w: int) -> int:
    return 1 << (w - battle.program.profiles[group.profile].weapons.first)


@routine
def _do_responses(battle: Battle) -> None:
    """Run the responses that wait, with every option declined. Other tasks need a table."""
    scratch = battle.scratch
    while scratch.task_count > 0:
        take_task(battle)
        if scratch.task.kind == TaskKind.RESPONSE:
            next_moment(battle)
            scratch.response = scratch.task.response
            prepare_running_response(battle)
            run_response(battle)
            play_events(battle)
