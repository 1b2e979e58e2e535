"""An engagement as `Odds`: the HP that the defenders lose, really rolled and also solved.

It is rolled many trials at a time where the vector machine can, and else by the battle's own code.
"""

import functools
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analyzer.errors import InputError
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.odds.allocation import Allocation, Kinds, allocation_of
from analyzer.games.custom.odds.engagements import Engagement, Models, Party, events_matter
from analyzer.games.custom.odds.exact import States, Tree, solve
from analyzer.games.custom.odds.strikes import HP_LEFT, Standing, Strike, Strikes
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers

if TYPE_CHECKING:
    from analyzer.games.custom.battle.packing import Packed
    from analyzer.games.custom.odds.arena import Arena

_MOST_WORK = 3e8  # states times the branches that they go through
_MOST_STATES = 1_000_000
_MOST_DAMAGE = 3000  # of one attack, as a table counts it

Script = tuple[
    tuple[Strike, int], ...
]  # a party's attack: each strike, and the models that make it


class Opening(NamedTuple):
    """What stays as it was when a party's attack began."""

    unit: int
    kind: int  # from 1
    models: int  # this and the next are 0 if no formula reads them
    percent_left: float


class Volleys:
    """What a ruleset's volleys share. Numba is loaded only once dice are rolled."""

    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self.strikes = loaded, Strikes(loaded)
        self.has_auras = functools.cache(self._has_auras)

    def _has_auras(self, profile: Profile) -> bool:
        abilities = (*self.loaded.system.rules, *profile.abilities)
        return any(c.whom != Whom.SELF for ability in abilities for c in ability.changes)

    @functools.cached_property
    def packed(self) -> "Packed":
        from analyzer.games.custom.battle.packing import Packed

        return Packed(self.loaded)

    @functools.cached_property
    def arena(self) -> "Arena":
        from analyzer.games.custom.odds.arena import Arena

        return Arena(self.loaded, self.packed)


class Volley:
    """Those that roll alike are equal."""

    def __init__(self, volleys: Volleys, engagement: Engagement) -> None:
        self._volleys, self._engagement, self._loaded = volleys, engagement, volleys.loaded
        self._counters = volleys.strikes.counters
        self._spills = engagement.is_endless or self._loaded.ruleset.attack.excess == "spills"
        self._shapes = [tuple((p.hp, count) for p, count in unit) for unit in engagement.defenders]
        self._near = self._with_auras(*(party.models for party in engagement.parties))
        parties = [party for party in engagement.parties if party.shots]
        self._scripts = [
            {opening: self._script(party, opening) for opening in self._openings(is_first=n == 0)}
            for n, party in enumerate(parties)
        ]
        self._needs_a_battle = self._has_side_effects()
        if engagement.is_endless:
            self._shapes = [self._endless_row()]
            self._scripts = [{self._opening(0, 0): script} for script in self._scripts[0].values()]
        self.hp = sum(hp * count for unit in self._shapes for hp, count in unit)
        scripts = tuple(tuple(each.items()) for each in self._scripts)
        rolls = scripts, tuple(self._shapes), self._spills
        self._key = object() if self._needs_a_battle else rolls

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Volley) and self._key == other._key

    def _unit(self, number: int) -> Allocation:
        return allocation_of(self._shapes[number], self._spills)

    def _with_auras(self, *units: Models) -> tuple[Profile, ...]:
        return tuple(p for unit in units for p, _count in unit if self._volleys.has_auras(p))

    def _openings(self, is_first: bool) -> list[Opening]:
        if is_first:
            return [self._opening(0, 0)]
        units = range(len(self._shapes))
        return [*{self._opening(n, lost): 0 for n in units for lost in range(self._unit(n).hp)}]

    def _opening(self, number: int, lost: int) -> Opening:
        unit, reads = self._unit(number), self._loaded.system.attack.reads
        models = int(unit.models[lost]) if "target.models" in reads else 0
        percent = float(unit.percent_left[lost]) if "target.percent_left" in reads else 0
        return Opening(number, int(unit.kind[lost]), models, percent)

    def _script(self, party: Party, opening: Opening) -> Script:
        engagement = self._engagement
        unit, *later = engagement.defenders[opening.unit :]
        targets = [
            Standing(profile, self._with_auras(unit[n:], *later, engagement.bystanders))
            for n, (profile, _count) in enumerate(unit)
        ]
        kind = sum(map(len, engagement.defenders[: opening.unit])) + opening.kind - 1
        facts: dict[str, float] = {
            "target.models": opening.models,
            "target.percent_left": opening.percent_left,
            "attacker.hp_left": party.models[0][0].hp,
            "attacker.models": sum(count for _profile, count in party.models),
            "attacker.percent_left": 100,
        }
        script = []
        for shot in sorted(party.shots, key=lambda shot: not shot.aims[kind].weapon.first):
            attacker, aim = Standing(shot.profile, self._near), shot.aims[kind]
            known = facts | aim.facts(self._loaded) | dict(engagement.facts)
            strike = self._volleys.strikes.strike(attacker, aim.weapon, targets, known)
            script.append((strike, shot.models))
        return tuple(script)

    def _has_side_effects(self) -> bool:
        """Only the battle's code plays events, and harm to an attacker that may end its attack."""
        if len(self._scripts) > 1 and self._volleys.strikes.reads_what_it_adds_once:
            return True
        for script in (script for each in self._scripts for script in each.values()):
            repeats = any(line.repeats for strike, _models in script for line in strike.lines)
            is_one_blow = sum(models for _strike, models in script) == 1 and not repeats
            if not is_one_blow and any(strike.damage_back != 0 for strike, _models in script):
                return True
        return events_matter(self._loaded, self._engagement)

    def _endless_row(self) -> Kinds:
        ((((strike, _one),),),) = (each.values() for each in self._scripts)
        tree, hp = self._tree(strike, 0), self._shapes[0][0][0]
        most = min(max(tree.most, 1), _MOST_DAMAGE) if tree else _MOST_DAMAGE
        return ((hp, math.ceil(most / hp)),) if HP_LEFT in strike.reads else ((most, 1),)

    def _tree(self, strike: Strike, unit: int) -> Tree | None:
        try:
            return solve(strike, self._unit(unit), self._counters)
        except InputError as error:
            raise InputError(f"{self._loaded.file}: {error}") from None

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        from analyzer.games.custom.odds.vectors import program_for

        kinds = [set(each.values()) for each in self._scripts]
        firsts = [next(iter(each.values())) for each in self._scripts]
        seed = seed_for(seed, list(dict.fromkeys(firsts)), self._shapes)
        if not self._needs_a_battle and all(len(each) == 1 for each in kinds):
            units = [self._unit(n) for n in range(len(self._shapes))]
            if program := program_for(firsts, units, self._counters):
                return program.counts(trials, seed, threads)
        return self.battle_counts(trials, seed, threads)

    def battle_counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        return self._volleys.arena.counts(self._engagement, self.hp, trials, seed, threads)

    def exact(self) -> Numbers | None:
        size = math.prod(most + 1 for most in self._counters.values())
        if self._needs_a_battle or size * self.hp > _MOST_STATES or self._work(size) > _MOST_WORK:
            return None
        states_of = functools.cache(lambda unit: States(unit, self._counters))
        states = [states_of(self._unit(n)) for n in range(len(self._shapes))]
        # For each unit, the chances that it is the one to be attacked and is in each state.
        chances = [np.zeros(len(each.lost)) for each in states]
        chances[0][0] = 1
        chances.append(np.zeros(1))  # that none is left
        # The attacker's counters are gone when the next party begins.
        forgetting = tuple((n, -most) for n, most in self._counters.items() if "attacker." in n)
        for scripts in self._scripts:
            for n in reversed(range(len(states))):
                after = states[n].moved(
                    self._after(scripts, n, chances[n], states[n]), 0, forgetting
                )
                is_destroyed = states[n].lost == self._unit(n).hp
                chances[n + 1][0] += after[is_destroyed].sum()
                chances[n] = np.where(is_destroyed, 0, after)
        by_lost = [np.bincount(s.lost, c)[:-1] for s, c in zip(states, chances, strict=False)]
        return np.concatenate([*by_lost, chances[-1]])

    def _work(self, size: int) -> float:
        work = 0.0
        for opening, script in (item for each in self._scripts for item in each.items()):
            for strike, models in script:
                tree = self._tree(strike, opening.unit)
                states = size * self._unit(opening.unit).hp
                work += models * tree.size * (states + 500) if tree else math.inf
        return work

    def _after(
        self, scripts: Mapping[Opening, Script], unit: int, before: Numbers, states: States
    ) -> Numbers:
        begins: dict[Script, list[int]] = {}
        for lost in np.unique(states.lost[before > 0]).tolist():
            begins.setdefault(scripts[self._opening(unit, lost)], []).append(lost)
        after = np.zeros(len(before))
        for script, losses in begins.items():
            chances = before * np.isin(states.lost, losses)
            for strike, models in script:
                tree = self._tree(strike, unit)
                assert tree is not None
                for _model in range(models):
                    chances = tree.after(chances, states)
            after += chances
        return after
