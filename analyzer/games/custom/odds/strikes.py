"""Attacks away from any table, as `Odds`: really rolled, and solved."""

import functools
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from analyzer.dice.expressions import Expression, bind, is_number
from analyzer.dice.trials import summed
from analyzer.errors import InputError
from analyzer.games.custom.data.abilities import Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ATTACK, is_step
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.vocabulary import FACTS, Role, Whom
from analyzer.games.custom.odds.exact import Line, Tree, solve
from analyzer.run.seeds import seed_for
from analyzer.skirmish.matchups import Counts, Numbers

if TYPE_CHECKING:
    from analyzer.games.custom.battle.packing import Packed

_CHUNK = 20_000
_MOST_WORK = 3e8  # states times the branches that they go through


@dataclass(frozen=True)
class Fighter:
    squad: Squad
    profile: Profile


@dataclass(frozen=True)
class Strike:
    """One model's attack with one weapon on one model. Those that roll alike are equal."""

    lines: tuple[Line, ...]
    damage: Expression
    cast: tuple[Profile, Weapon, Profile] = field(compare=False)
    facts: Mapping[str, float] = field(compare=False)
    changes: tuple[Change, ...] = field(compare=False)

    @functools.cached_property
    def _hash(self) -> int:
        return hash((self.lines, self.damage))

    def __hash__(self) -> int:
        return self._hash


class Strikes:
    """Makes a ruleset's strikes, and rolls them."""

    def __init__(self, loaded: Loaded) -> None:
        self.loaded = loaded
        self._per_thread = threading.local()
        self._read = {
            role: loaded.system.stats_read(role)
            for role in ("attacker", "target", "weapon", "target_weapon")
        }
        self._lines = functools.lru_cache(maxsize=20_000)(self._lines_of)

    @functools.cached_property
    def packed(self) -> "Packed":
        from analyzer.games.custom.battle.packing import Packed  # it loads numba

        return Packed(self.loaded)

    def strike(
        self, attacker: Fighter, weapon: Weapon, target: Fighter, situation: Mapping[str, float]
    ) -> Strike:
        """Both units are whole, and in the open, unless the `situation` has other facts."""
        system = self.loaded.system
        facts = dict.fromkeys(system.names.facts, 0.0) | {"round": 1, "melee": weapon.is_melee}
        facts["distance"] = 0 if weapon.is_melee else weapon.range
        for role, fighter in (("attacker", attacker), ("target", target)):
            models = fighter.squad.models if self.loaded.ruleset.turn.units else 1
            facts |= {f"{role}.hp_left": fighter.profile.hp, f"{role}.models": models}
            facts |= {f"{role}.percent_left": 100, f"{role}.engaged": weapon.is_melee}
        facts |= situation
        changes = self._changes(attacker, weapon, target, facts["distance"])
        guard = system.guard_of(target.profile)
        holders = (attacker.profile.stats, target.profile.stats, weapon.stats, guard.stats)
        known: dict[str, Expression] = {
            f"{role}.{stat}": holder.get(stat, 0)
            for (role, stats), holder in zip(self._read.items(), holders, strict=True)
            for stat in stats
        }
        known |= {name: value for name, value in facts.items() if name in system.attack.reads}
        lines, damage = self._lines(tuple(known.items()), changes)
        return Strike(lines, damage, (attacker.profile, weapon, target.profile), facts, changes)

    def _changes(
        self, attacker: Fighter, weapon: Weapon, target: Fighter, distance: float
    ) -> tuple[Change, ...]:
        """In the order that a battle gathers them. A roster's models share their auras."""
        rules, found = self.loaded.system.rules, []
        for role, own in (
            (Role.ATTACKER, (*attacker.profile.abilities, *weapon.abilities)),
            (Role.TARGET, target.profile.abilities),
        ):
            found += [
                c
                for a in (*rules, *own)
                for c in a.changes
                if (c.role, c.whom) == (role, Whom.SELF)
            ]
        for role, pair in ((Role.ATTACKER, (attacker, target)), (Role.TARGET, (target, attacker))):
            for fighter, whom, gap in zip(
                pair, (Whom.FRIENDS, Whom.ENEMIES), (0, distance), strict=True
            ):
                held = (a for p in fighter.squad.profiles for a in (*rules, *p.abilities))
                found += [
                    c
                    for a in held
                    for c in a.changes
                    if (c.role, c.whom) == (role, whom) and gap <= c.within
                ]
        steps = {step.name for step in self.loaded.system.attack.steps}
        return tuple(c for c in dict.fromkeys(found) if c.scope in ("", ATTACK) and c.name in steps)

    def _lines_of(
        self, given: tuple[tuple[str, Expression], ...], changes: tuple[Change, ...]
    ) -> tuple[tuple[Line, ...], Expression]:
        """The attack's steps, less those that come to a plain number."""
        attack, stats = self.loaded.system.attack, dict(given)
        steps = {step.name for step in attack.steps}
        known: dict[str, Any] = {name: value for name, value in given if name not in steps}
        lines = []
        try:
            for step in attack.steps:
                formula = bind(step.formula, known) if is_step(step.name) else stats[step.name]
                own = [
                    (c.verb, bind(c.condition, known), c.value)
                    for c in changes
                    if c.name == step.name
                ]
                own = [(verb, test, bind(value, known)) for verb, test, value in own if test != 0]
                if is_number(formula) and not (own or step.repeats):
                    known[step.name] = formula
                else:
                    lines.append(
                        Line(step.name, formula, step.repeats, step.keeps_dice, tuple(own))
                    )
        except InputError as error:
            raise InputError(
                f"{self.loaded.file}: the formula of '{step.name.rpartition(':')[2]}': {error}"
            ) from None
        return tuple(lines), bind(attack.results[0].amount, known)

    def tree(self, strike: Strike) -> Tree | None:
        try:
            return solve(strike.lines, strike.damage)
        except InputError as error:
            raise InputError(f"{self.loaded.file}: {error}") from None

    def roll(self, volley: "Volley", trials: int, seed: int, threads: int | None) -> Counts:
        from analyzer.games.custom.odds.kernel import count_wounds

        strikes = list(dict.fromkeys(strike for each in volley.strikes for strike in each))
        plan = np.array([[strikes.index(s) for s in each] for each in volley.strikes], np.int64)
        plan = plan.reshape(-1, len(volley.queue))
        arrays = self.packed.strikes([(*s.cast, s.changes) for s in strikes])
        facts = np.zeros((len(strikes), FACTS))
        for row, strike in zip(facts, strikes, strict=True):
            row[[self.loaded.system.names.facts[name] for name in strike.facts]] = [
                *strike.facts.values()
            ]
        queue = np.column_stack(([hp for hp, _count in volley.queue], volley.ends))
        seed = seed_for(seed, [(s.lines, s.damage) for s in strikes], volley.queue)

        def roll_chunk(first: int, count: int) -> Counts:
            tally, referee = np.zeros(volley.ends[-1] + 1, np.int64), self._referee()
            count_wounds(
                referee,
                arrays[0],
                facts,
                arrays[1],
                plan,
                queue,
                seed_for(seed, first),
                count,
                tally,
            )
            self.packed.check(referee)
            return tally

        return summed(roll_chunk, trials, _CHUNK, threads if trials > _CHUNK else 1)

    def _referee(self) -> Any:
        if not hasattr(self._per_thread, "referee"):
            self._per_thread.referee = self.packed.new_referee()
        return self._per_thread.referee


@dataclass(frozen=True)
class Volley:
    """The wounds that a queue loses. `strikes[n][k]` is the nth, if it hits kind k."""

    strikes: tuple[tuple[Strike, ...], ...]
    queue: tuple[tuple[int, int], ...]  # each kind's HP, and its models
    maker: Strikes = field(compare=False)

    @property
    def ends(self) -> Counts:
        return np.cumsum([hp * count for hp, count in self.queue])

    def counts(self, trials: int, seed: int, threads: int | None) -> Counts:
        return self.maker.roll(self, trials, seed, threads)

    def exact(self) -> Numbers | None:
        trees = [[self.maker.tree(strike) for strike in each] for each in self.strikes]
        known = [[tree for tree in each if tree] for each in trees]
        states = np.arange(self.ends[-1] + 1)
        work = sum(tree.size for each in known for tree in each) * (len(states) + 500)
        if known != trees or work > _MOST_WORK:
            return None
        model_ends = np.cumsum([hp for hp, count in self.queue for _model in range(count)])
        limit = model_ends[
            np.searchsorted(model_ends, states, "right").clip(max=len(model_ends) - 1)
        ]
        limit = states[-1] if self.maker.loaded.ruleset.attack.excess == "spills" else limit
        kinds = np.searchsorted(self.ends, states, "right").clip(max=len(self.queue) - 1)
        moved = functools.cache(lambda damage: np.minimum(states + damage, limit))

        def strike(before: Numbers, damage: int) -> Numbers:
            return np.asarray(np.bincount(moved(damage), before, len(states)), float)

        chances = (states == 0) * 1.0
        for each in known:
            chances = np.sum(
                [tree.after(chances * (kinds == k), strike) for k, tree in enumerate(each)], axis=0
            )
        return np.asarray(chances, float)
