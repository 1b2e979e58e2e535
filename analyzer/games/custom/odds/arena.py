"""Engagements played by the battle's own code, with each side on one spot."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from analyzer.compiled import inlined, kernel, routine
from analyzer.dice.stream import branch
from analyzer.dice.trials import summed
from analyzer.games.custom.battle.engine import CustomEngine
from analyzer.games.custom.battle.packing import Packed
from analyzer.games.custom.battle.rules.attacks import (
    after_attack,
    begin_strike,
    end_strike,
    use_weapon,
)
from analyzer.games.custom.battle.rules.estimates import weapon_worth
from analyzer.games.custom.battle.rules.mustering import add_models, add_unit
from analyzer.games.custom.battle.state import Battle, is_out
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import FACTS, Fact
from analyzer.games.custom.odds.engagements import Aim, Engagement, Models
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers
from analyzer.skirmish.records import Array

_CHUNK = 20_000
_SIDE, _BEGINS_A_UNIT, _PROFILE, _COUNT = range(4)  # the columns of `groups`
_PARTY, _GROUP, _MODELS, _AIMS = range(4)  # those of `shots`; an aim follows for each target


class Arena:
    def __init__(self, loaded: Loaded, packed: Packed) -> None:
        self._loaded, self._packed, self._engine = loaded, packed, CustomEngine(loaded, packed)
        self._per_thread = threading.local()

    def counts(
        self, engagement: Engagement, hp: int, trials: int, seed: int, threads: int | None
    ) -> Counts:
        """Of the HP that the defenders lose, up to `hp`."""
        defenders = engagement.defenders
        if engagement.is_endless:
            profile = defenders[0][0][0]
            defenders = [((profile, hp // profile.hp + 1),)]
        parties = engagement.parties
        groups = self._groups([p.models for p in parties], [*defenders, engagement.bystanders])
        aims = list(dict.fromkeys(aim for p in parties for shot in p.shots for aim in shot.aims))
        rows = [
            [n, [*dict(party.models)].index(shot.profile), shot.models, *map(aims.index, shot.aims)]
            for n, party in enumerate(parties)
            for shot in party.shots
        ]
        shots = np.array(rows, np.int64).reshape(len(rows), -1 if rows else _AIMS)
        weapons = np.array([self._packed.place_of[aim.weapon] for aim in aims], np.int64)
        facts = self._facts([aim.facts(self._loaded) | dict(engagement.facts) for aim in aims])

        def roll_chunk(first: int, count: int) -> Counts:
            tally, dice = np.zeros(hp + 1, np.int64), seed_for(seed, first)
            battle = self._battle(engagement.has_events, engagement.is_endless)
            count_losses(battle, groups, len(defenders), shots, weapons, facts, dice, count, tally)
            self._packed.check(battle["referee"])
            return tally

        return summed(roll_chunk, trials, _CHUNK, threads if trials > _CHUNK else 1)

    def worths(
        self, ours: Models, attacker: Profile, aim: Aim, targets: Sequence[tuple[Models, Profile]]
    ) -> Numbers:
        """Of one model's weapon, on each unit when that kind of its models is hit next."""
        if not targets:
            return np.zeros(0)
        battle, place_of = self._battle(False, False), self._packed.place_of
        facts = self._facts([aim.facts(self._loaded)])[0]
        pairs = [self._groups([ours], [unit]) for unit, _front in targets]
        ends, worths = np.cumsum([len(pair) for pair in pairs]), np.zeros(len(targets))
        fronts = np.array([place_of[front] for _unit, front in targets], np.int64)
        profile, weapon = place_of[attacker], place_of[aim.weapon]
        weigh_weapon(battle, np.concatenate(pairs), ends, fronts, profile, weapon, facts, worths)
        self._packed.check(battle["referee"])
        return worths

    def _groups(self, *sides: Sequence[Models]) -> Counts:
        return np.array(
            [
                (side, n == 0, self._packed.place_of[profile], count)
                for side, units in enumerate(sides)
                for unit in units
                for n, (profile, count) in enumerate(unit)
            ],
            np.int64,
        )

    def _facts(self, given: Sequence[dict[str, float]]) -> Numbers:
        """A row for each, with NaN for those that are left as the battle tells them."""
        facts = np.full((len(given), FACTS), np.nan)
        for row, each in zip(facts, given, strict=True):
            row[[self._loaded.system.names.facts[name] for name in each]] = [*each.values()]
        return facts

    def _battle(self, has_events: bool, is_endless: bool) -> Any:
        own = self._per_thread
        if not hasattr(own, "battle"):
            own.battle = self._engine.new_battle()
            own.events = int(own.battle["rules"]["events"])
        own.battle["rules"]["events"] = own.events if has_events else 0
        own.battle["referee"]["spills"] = is_endless or self._packed.referee["spills"]
        return own.battle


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
    """Count in `tally` the HP that the first `defenders` units of side 1 lose.

    `shots` are in the order of their parties. `weapons` and `facts` have a row for each aim.
    """
    battle.referee.stream.state = branch(np.uint64(seed), 0)
    for _ in range(trials):
        _muster(battle, groups)
        j = battle.position.sides[1].first
        end, first = j + defenders, 0
        while first < len(shots):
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
    ends: Array,
    fronts: Array,
    profile: int,
    weapon: int,
    facts: Array,
    worths: Array,
) -> None:
    """Unit 0's, on unit 1, for each pair of units in `groups`. Its rows stop at one of `ends`.

    `fronts` has the profile that is hit next in each.
    """
    units = battle.position.units
    for n in range(len(worths)):
        _muster(battle, groups[ends[n - 1] if n else 0 : ends[n]])
        while battle.position.groups[units[1].front].profile != fronts[n]:
            units[1].front += 1
        begin_strike(battle, 0, 1, 0.0, False, False)
        _take_aim(battle, facts)
        worths[n] = weapon_worth(battle, 0, profile, weapon, 1)


@routine
def _muster(battle: Battle, groups: Array) -> None:
    table = battle.table
    table.base_count = battle.position.group_count = 0
    battle.position.has_auras, battle.position.progress.round = False, 1
    for n in range(len(groups)):
        side = groups[n, _SIDE]
        if groups[n, _BEGINS_A_UNIT]:
            add_unit(battle, side, 0, 0.0)
        add_models(battle, groups[n, _PROFILE], groups[n, _COUNT])
        table.radius[table.base_count - 1] = 0.0
        battle.position.sides[side].last = table.base_count
    battle.position.sides[1].first = battle.position.sides[0].last


@inlined
def _take_aim(battle: Battle, facts: Array) -> None:
    for n in range(FACTS):
        if not np.isnan(facts[n]):
            battle.referee.values[n] = facts[n]
    for i in range(battle.table.base_count):
        battle.table.x[i] = facts[Fact.DISTANCE.value] * battle.position.units[i].side


@routine
def _attack(battle: Battle, j: int, shots: Array, weapons: Array, facts: Array) -> None:
    """One party's, on unit j."""
    i = shots[0, _PARTY]
    me, foe = battle.position.units[i], battle.position.units[j]
    my_hp, their_hp, is_melee = me.hp, foe.hp, False
    first_group = battle.position.units[i - 1].last if i > 0 else 0
    kind = foe.front - battle.position.units[battle.position.sides[0].last - 1].last
    begin_strike(battle, i, j, 0.0, False, False)
    for goes_first in (True, False):
        for n in range(len(shots)):
            aim, group = (
                shots[n, _AIMS + kind],
                battle.position.groups[first_group + shots[n, _GROUP]],
            )
            weapon, models = (
                battle.referee.weapons[weapons[aim]],
                min(shots[n, _MODELS], group.alive),
            )
            if weapon.first == goes_first and models > 0 and not is_out(foe):
                is_melee |= weapon.is_melee
                _take_aim(battle, facts[aim])
                use_weapon(battle, i, group.profile, models, weapons[aim], j)
    end_strike(battle, i, j)
    after_attack(battle, i, j, is_melee, my_hp - me.hp, their_hp - foe.hp)
