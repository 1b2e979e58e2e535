"""An engagement as `Odds`: the HP that the defenders lose, really rolled and also solved.

It is rolled many trials at a time where the vector machine can, and else by the battle's own code.
"""

import functools
import math
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from analyzer.errors import InputError
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import Whom
from analyzer.games.custom.odds.allocation import Allocation, Kinds, allocation_of
from analyzer.games.custom.odds.engagements import (
    Engagement,
    Models,
    Party,
    conditions_matter,
    events_matter,
    payments_matter,
    picking_matters,
)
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

_WORK_A_BRANCH = 500  # what a branch costs beside its states
_NO_STRIKE = Strike((), 0, 0, ())

# A party's attack: each strike, with the number of models that make it.
Script = tuple[tuple[Strike, int], ...]


class Opening(NamedTuple):
    """The defenders as a party's attack begins. These facts stay fixed for the whole attack."""

    unit: int  # the index of the unit that is attacked
    kind: int  # which of its kinds of model is hit next, from 1
    models: int  # its living models, or 0 if no formula reads that
    percent_left: float  # or 0 if no formula reads it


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
    """The odds of one engagement. Two volleys are equal if they roll alike."""

    def __init__(self, volleys: Volleys, engagement: Engagement) -> None:
        self._volleys, self._engagement, self._loaded = volleys, engagement, volleys.loaded
        self._counters = volleys.strikes.counters
        self._spills = engagement.is_endless or self._loaded.ruleset.attack.excess == "spills"
        # For each defending unit, the HP and the number of each kind of its models.
        self._shapes = [tuple((p.hp, count) for p, count in unit) for unit in engagement.defenders]
        self._aura_bearers = self._with_auras(*(party.models for party in engagement.parties))
        self._conditions_matter = conditions_matter(self._loaded, engagement)
        parties = [party for party in engagement.parties if party.shots]
        # For each party, its attack from each opening that it may meet.
        self._scripts = [
            {opening: self._script(party, opening) for opening in self._openings(is_first=n == 0)}
            for n, party in enumerate(parties)
        ]
        self._needs_a_battle = self._has_side_effects()
        if engagement.is_endless:
            self._shapes = [self._endless_row()]
            self._scripts = [{self._opening(0, 0): script} for script in self._scripts[0].values()]
        self.hp = sum(hp * count for unit in self._shapes for hp, count in unit)
        scripts = tuple(tuple(by_opening.items()) for by_opening in self._scripts)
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
        """Return the openings that a party may meet. The first meets unhurt defenders."""
        if is_first:
            return [self._opening(0, 0)]
        openings = []
        for n in range(len(self._shapes)):
            openings += [self._opening(n, lost) for lost in range(self._unit(n).hp)]
        return list(dict.fromkeys(openings))

    def _opening(self, number: int, lost: int) -> Opening:
        """Return the opening in which the unit with this number has lost so many HP."""
        unit, reads = self._unit(number), self._loaded.system.attack.reads
        models = int(unit.models[lost]) if "target.models" in reads else 0
        percent = float(unit.percent_left[lost]) if "target.percent_left" in reads else 0
        return Opening(number, int(unit.kind[lost]), models, percent)

    def _script(self, party: Party, opening: Opening) -> Script:
        """Return a party's strikes from an opening, with the weapons that go first in front."""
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
            "attacker.side.models": _models_in(party.models for party in engagement.parties),
            "target.side.models": _models_in([*engagement.defenders, engagement.bystanders]),
        }
        # A weapon's condition that would see any losses is left to the battle's code.
        unhurt = {"target.models": _models_in([unit]), "target.percent_left": 100}
        front = unit[opening.kind - 1][0]
        script = []
        for shot in sorted(party.shots, key=lambda shot: not shot.aims[kind].weapon.first):
            attacker, aim = Standing(shot.profile, self._aura_bearers), shot.aims[kind]
            known = facts | aim.facts(self._loaded) | dict(engagement.facts)
            strike = self._volleys.strikes.strike(attacker, aim.weapon, targets, known)
            known |= unhurt | dict(engagement.facts)
            is_allowed = self._volleys.strikes.allows(shot.profile, aim.weapon, front, known)
            if not (is_allowed or self._conditions_matter):
                strike = _NO_STRIKE
            script.append((strike, shot.models))
        return tuple(script)

    def _has_side_effects(self) -> bool:
        """Return whether the engagement needs what only the battle's code plays.

        That is events, payments, counters that are added once or used up, weapons' conditions that
        may change, blows that pick their model, and harm to an attacker that may end its attack.
        """
        if len(self._scripts) > 1 and self._volleys.strikes.changes_between_parties:
            return True
        if self._volleys.strikes.has_stores or payments_matter(self._loaded, self._engagement):
            return True
        if self._conditions_matter or picking_matters(self._engagement):
            return True
        for by_opening in self._scripts:
            if any(map(_may_be_cut_short, by_opening.values())):
                return True
        return events_matter(self._loaded, self._engagement)

    def _endless_row(self) -> Kinds:
        """Return a unit with enough HP to take all that the one attacking model can deal."""
        (by_opening,) = self._scripts
        (script,) = by_opening.values()
        ((strike, _models),) = script
        model_hp, _count = self._shapes[0][0]
        tree = self._tree(strike, 0)
        most = _MOST_DAMAGE
        if tree is not None:
            most = min(max(tree.most, 1), _MOST_DAMAGE)
        if HP_LEFT in strike.reads:
            return ((model_hp, math.ceil(most / model_hp)),)
        return ((most, 1),)

    def _tree(self, strike: Strike, unit: int) -> Tree | None:
        try:
            return solve(strike, self._unit(unit), self._counters)
        except InputError as error:
            raise InputError(f"{self._loaded.file}: {error}") from None

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """Roll the engagement, and return how many trials ended with each loss of HP."""
        from analyzer.games.custom.odds.vectors import program_for

        scripts = [next(iter(by_opening.values())) for by_opening in self._scripts]
        seed = seed_for(seed, list(dict.fromkeys(scripts)), self._shapes)
        # The vector machine needs each party to attack alike from every opening.
        is_uniform = all(len(set(by_opening.values())) == 1 for by_opening in self._scripts)
        if is_uniform and not self._needs_a_battle:
            units = [self._unit(n) for n in range(len(self._shapes))]
            program = program_for(scripts, units, self._counters)
            if program is not None:
                return program.counts(trials, seed, threads)
        return self.battle_counts(trials, seed, threads)

    def battle_counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        """Return the same as `counts`, but always rolled by the battle's own code."""
        return self._volleys.arena.counts(self._engagement, self.hp, trials, seed, threads)

    def exact(self) -> Numbers | None:
        """Return the chance of each loss of HP, or None if that cannot be solved in good time."""
        counter_states = math.prod(most + 1 for most in self._counters.values())
        if self._needs_a_battle or counter_states * self.hp > _MOST_STATES:
            return None
        if self._work(counter_states) > _MOST_WORK:
            return None
        states_of = functools.cache(lambda unit: States(unit, self._counters))
        states = [states_of(self._unit(n)) for n in range(len(self._shapes))]
        # For each unit, the chances that it is the one to be attacked and is in each state.
        chances = [np.zeros(len(unit_states.lost)) for unit_states in states]
        chances[0][0] = 1
        chances.append(np.zeros(1))  # that none is left
        # The attacker's counters are gone when the next party begins.
        forgetting = tuple((n, -most) for n, most in self._counters.items() if "attacker." in n)
        for scripts in self._scripts:
            for n in reversed(range(len(states))):
                after = self._after_party(scripts, n, chances[n], states[n])
                after = states[n].moved(after, 0, forgetting)
                is_destroyed = states[n].lost == self._unit(n).hp
                chances[n + 1][0] += after[is_destroyed].sum()
                chances[n] = np.where(is_destroyed, 0, after)
        by_lost = [np.bincount(s.lost, c)[:-1] for s, c in zip(states, chances, strict=False)]
        return np.concatenate([*by_lost, chances[-1]])

    def _work(self, counter_states: int) -> float:
        """Estimate the cost of `exact`, given how many values the counters can take together."""
        work = 0.0
        for by_opening in self._scripts:
            for opening, script in by_opening.items():
                states = counter_states * self._unit(opening.unit).hp
                for strike, models in script:
                    tree = self._tree(strike, opening.unit)
                    if tree is None:
                        work = math.inf
                    else:
                        work += models * tree.size * (states + _WORK_A_BRANCH)
        return work

    def _after_party(
        self, scripts: Mapping[Opening, Script], unit: int, before: Numbers, states: States
    ) -> Numbers:
        """Return the chance of each of a unit's states after one party's attack on it."""
        losses_by_script: dict[Script, list[int]] = {}
        for lost in np.unique(states.lost[before > 0]).tolist():
            losses_by_script.setdefault(scripts[self._opening(unit, lost)], []).append(lost)
        after = np.zeros(len(before))
        for script, losses in losses_by_script.items():
            chances = before * np.isin(states.lost, losses)
            for strike, models in script:
                tree = self._tree(strike, unit)
                assert tree is not None
                for _model in range(models):
                    chances = tree.after(chances, states)
            after += chances
        return after


def _models_in(units: Iterable[Models]) -> int:
    return sum(count for unit in units for _profile, count in unit)


def _may_be_cut_short(script: Script) -> bool:
    """Return whether damage back could kill an attacker before the script's last blow."""
    if all(strike.damage_back == 0 for strike, _models in script):
        return False
    if sum(models for _strike, models in script) != 1:
        return True
    return any(
        assignment.repeats for strike, _models in script for assignment in strike.assignments
    )
