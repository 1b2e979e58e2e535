"""One model's attack as a list of plain assignments, with all that is known beforehand filled in.

Abilities and rerolls become assignments too, so the solver and the vector machine know neither.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from analyzer.dice.expressions import (
    Call,
    Expression,
    Throw,
    bind,
    call,
    is_number,
    names_in,
    throws_in,
)
from analyzer.errors import InputError
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.effects import Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ATTACK, is_step
from analyzer.games.custom.data.procedures import Procedure, Reroll, Step, plain
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import Outcome, Role, Verb, Whom

KIND = "#kind"  # which of the target unit's kinds of model is hit next, from 1
HP_LEFT = "target.hp_left"


@dataclass(frozen=True)
class Assignment:
    """`name = formula`, as one line of a strike."""

    name: str
    formula: Expression
    guard: Expression = 1  # where this is 0, the name keeps its value
    repeats: bool = False  # all that follows is done this many times, and the name counts them
    keeps_dice: bool = False  # the name stands for the dice themselves, and not for their total

    @functools.cached_property
    def reads(self) -> set[str]:
        names = {*names_in(self.formula), *names_in(self.guard)}
        if self.guard != 1:
            names.add(self.name)
        return names


@dataclass(frozen=True)
class Strike:
    """One model's attack. It may read `KIND`, `HP_LEFT` and counters, which each blow can change.

    The damage and the amounts are each a number, or the name of an assignment.
    """

    assignments: tuple[Assignment, ...]
    damage: Expression  # of each blow
    damage_back: Expression
    adds: tuple[tuple[str, Expression], ...]  # to the counters that the attack reads

    @functools.cached_property
    def _hash(self) -> int:
        return hash((self.assignments, self.damage, self.damage_back, self.adds))

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def reads(self) -> set[str]:
        return {name for assignment in self.assignments for name in assignment.reads}


@dataclass(frozen=True)
class Standing:
    """A model, among the kinds of model on its side whose auras may reach it."""

    profile: Profile
    near: tuple[Profile, ...]  # the kinds of model on its side that have auras


@dataclass(frozen=True)
class _Inputs:
    """The stats and the changes that an attack has when it hits one kind of model."""

    stats: tuple[tuple[str, Expression], ...]
    changes: tuple[Change, ...]


class Strikes:
    """Writes the strikes of one ruleset, and caches them."""

    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self._system = loaded, loaded.system
        attack, counters = loaded.system.attack, loaded.ruleset.counters
        roles = ("attacker", "target", "weapon", "target_weapon")
        self._stats_read = {role: self._system.stats_read(role) for role in roles}
        self._steps = {step.name for step in attack.steps}
        # The counters that the attack both adds to and reads, each with its highest value.
        self.counters = {
            name: counters[name.partition(".")[2]].most
            for name in self._added_to(Outcome.ADD).values()
            if name in attack.reads
        }
        self.changes_between_parties = not attack.reads.isdisjoint(
            self._added_to(Outcome.ADD_ONCE).values()
        )
        self._facts = sorted(attack.reads & self._system.names.facts.keys())
        self._at_start: dict[str, float] = {}
        for role in ("attacker", "target"):
            self._at_start[f"{role}.side.percent_left"] = 100
            self._at_start |= {f"{role}.{id}": counter.start for id, counter in counters.items()}
            for id, pool in loaded.ruleset.pools.items():
                self._at_start[f"{role}.side.{id}"] = min(pool.start + pool.each_round, pool.most)
        # Only the battle's code knows of counters that start above 0 and change, or are used up.
        self.has_stores = any(self._at_start[name] > 0 for name in self.counters)
        used = [id for id, counter in counters.items() if counter.lasts == "used"]
        changing = {
            "target.side.models",
            "target.side.percent_left",
            *(f"target.{id}" for id in used),
        }
        self.changes_between_parties |= not attack.reads.isdisjoint(changing)
        self._cached_write = functools.lru_cache(maxsize=20_000)(self._write)

    def _added_to(self, outcome: Outcome) -> dict[int, str]:
        """Return the counter of each of the attack's results with this outcome, by its index."""
        counters = list(self.loaded.ruleset.counters)
        names = {}
        for n, result in enumerate(self._system.attack.results):
            if result.outcome == outcome:
                role = "attacker" if result.whom == Whom.SELF else "target"
                names[n] = f"{role}.{counters[result.counter]}"
        return names

    def strike(
        self,
        attacker: Standing,
        weapon: Weapon,
        targets: Sequence[Standing],
        facts: Mapping[str, float],
    ) -> Strike:
        """Return a model's attack on a unit of these kinds. A missing fact is as at the start."""
        facts = {**self._at_start, **facts}
        inputs_by_kind = tuple(
            self._inputs(attacker, weapon, target, facts["distance"]) for target in targets
        )
        fixed = (name for name in self._facts if name != HP_LEFT and name not in self.counters)
        return self._cached_write(
            inputs_by_kind, tuple((name, facts.get(name, 0)) for name in fixed)
        )

    def allows(
        self, attacker: Profile, weapon: Weapon, target: Profile, facts: Mapping[str, float]
    ) -> bool:
        """Return whether a weapon's `if` holds, with the facts of `strike`."""
        if weapon.condition is None:
            return True
        stats = {"attacker": attacker.stats, "target": target.stats, "weapon": weapon.stats}
        stats["target_weapon"] = self._system.guard_of(target).stats
        facts = {HP_LEFT: target.hp, **self._at_start, **facts}
        known = {}
        for name in names_in(weapon.condition):
            role, _dot, stat = name.partition(".")
            if name in self._system.names.facts:
                known[name] = facts.get(name, 0)
            else:
                known[name] = mean_of(stats[role].get(stat, 0))
        return bind(weapon.condition, known) != 0

    def _inputs(
        self, attacker: Standing, weapon: Weapon, target: Standing, distance: float
    ) -> _Inputs:
        guard = self._system.guard_of(target.profile)
        holders = (attacker.profile.stats, target.profile.stats, weapon.stats, guard.stats)
        stats = tuple(
            (f"{role}.{stat}", holder.get(stat, 0))
            for (role, stats), holder in zip(self._stats_read.items(), holders, strict=True)
            for stat in stats
        )
        changes: list[Change] = []
        for change in self._changes(attacker, weapon, target, distance):
            is_of_the_attack = change.scope in ("", ATTACK) and change.name in self._steps
            if is_of_the_attack and (change.stacks or change not in changes):
                changes.append(change)
        return _Inputs(stats, tuple(changes))

    def _changes(
        self, attacker: Standing, weapon: Weapon, target: Standing, distance: float
    ) -> Iterator[Change]:
        """Yield the changes that apply to an attack, in the order that a battle gathers them."""
        for role, abilities in (
            (Role.ATTACKER, (*attacker.profile.abilities, *weapon.abilities)),
            (Role.TARGET, target.profile.abilities),
        ):
            yield from self._changes_in(abilities, role, Whom.SELF)
        for role, recipient in ((Role.ATTACKER, attacker), (Role.TARGET, target)):
            for side in (attacker, target):
                if side is recipient:
                    whom, gap = Whom.FRIENDS, 0.0
                else:
                    whom, gap = Whom.ENEMIES, distance
                for profile in side.near:
                    auras = self._changes_in(profile.abilities, role, whom)
                    yield from (aura for aura in auras if gap <= aura.within)

    def _changes_in(self, abilities: Sequence[Ability], role: Role, whom: Whom) -> Iterator[Change]:
        """Yield the changes for a role and recipient, from the common rules and these abilities."""
        for ability in (*self._system.rules, *abilities):
            for change in ability.changes:
                if change.role == role and change.whom == whom and change.payment is None:
                    yield change

    def _write(
        self, inputs_by_kind: tuple[_Inputs, ...], facts: tuple[tuple[str, float], ...]
    ) -> Strike:
        attack = self._system.attack
        writer = _Writer(attack, inputs_by_kind, facts)
        try:
            for step in attack.steps:
                writer.step(step, [r for r in attack.rerolls if r.after == step.name])
            step = attack.steps[-1]
            wounds = {
                result.whom: writer.result(f"#damage {result.whom.name}", result.amount)
                for result in attack.results
                if result.outcome == Outcome.WOUND
            }
            adds = tuple(
                (counter, writer.result(f"#add {counter}", attack.results[n].amount))
                for n, counter in self._added_to(Outcome.ADD).items()
                if counter in self.counters
            )
        except InputError as error:
            where = f"{self.loaded.file}: the formula of '{plain(step.name)}'"
            raise InputError(f"{where}: {error}") from None
        results = [*wounds.values(), *(amount for _counter, amount in adds)]
        assignments = _needed(
            writer.assignments, {name for name in results if isinstance(name, str)}
        )
        return Strike(assignments, wounds[Whom.OTHER], wounds.get(Whom.SELF, 0), adds)


class _Writer:
    """Writes one strike's assignments. A name whose value is a known number gets none.

    It makes up some names: `X!` says that step X has been rerolled, `X unchanged` is its value
    before set and add, and `#again` says that the current reroll is taken.
    """

    def __init__(
        self,
        attack: Procedure,
        inputs_by_kind: Sequence[_Inputs],
        facts: Sequence[tuple[str, float]],
    ) -> None:
        self.assignments: list[Assignment] = []
        self._steps = {step.name: step for step in attack.steps}
        self._numbers = dict(facts)  # the names whose values are known
        self._kept = {name for reroll in attack.rerolls for name in reroll.kept}
        stats = [dict(inputs.stats) for inputs in inputs_by_kind]
        self._stats = {name: _by_kind([of_kind[name] for of_kind in stats]) for name in stats[0]}
        unchanging = {n: value for n, value in self._stats.items() if n not in self._steps}
        self._numbers |= {n: v for n, v in unchanging.items() if isinstance(v, int | float)}
        self._by_kind = {n: value for n, value in unchanging.items() if not is_number(value)}
        self._attack, self._inputs_by_kind = attack, inputs_by_kind
        self._renewed: list[str] = []  # the stats so far that each blow reads anew

    def _changes(self, name: str) -> Iterator[tuple[Change, Expression]]:
        """Yield each change to a name, with the test of whether it applies.

        Each kind of target has its own list of changes, in its own order.
        """
        lists = [
            tuple(change for change in inputs.changes if change.name == name)
            for inputs in self._inputs_by_kind
        ]
        for changes in dict.fromkeys(lists):
            is_this_kind = _by_kind([int(other == changes) for other in lists])
            for change in changes:
                yield change, call("and", is_this_kind, change.condition)

    def step(self, step: Step, rerolls: Sequence[Reroll]) -> None:
        """Write a step with its changes, and the rerolls that are decided at it."""
        self._assign(f"{step.name}!", 0)  # whether it has been rerolled
        self._roll(step.name, 1)
        for reroll in rerolls:
            if reroll.change.name == step.name:
                self._reroll(reroll)
        self._change(step.name, 1)
        for reroll in rerolls:
            if reroll.change.name != step.name:
                self._reroll(reroll)
        if step.repeats and self._numbers.get(step.name) != 1:
            count = self._numbers.pop(step.name, step.name)
            self.assignments.append(Assignment(step.name, count, repeats=True))
            for name in self._renewed:
                self._roll(name, 1)
                self._change(name, 1)
        if step.name in self._attack.renewed:
            self._renewed.append(step.name)

    def result(self, name: str, amount: Expression) -> Expression:
        """Write a result's amount, and return it as a number if it is known, or else by name."""
        self._assign(name, amount)
        return self._numbers.get(name, name)

    def _formula(self, name: str) -> Expression:
        return self._steps[name].formula if is_step(name) else self._stats[name]

    def _roll(self, name: str, guard: Expression) -> None:
        self._assign(name, self._formula(name), guard, self._steps[name].keeps_dice)
        if name in self._kept:
            self._assign(f"{name} unchanged", name, guard)

    def _change(self, name: str, guard: Expression) -> None:
        """Write the sets and then the adds on a name, to be made where `guard` holds."""
        changes = list(self._changes(name))
        for verb in (Verb.SET, Verb.ADD):
            for change, test in changes:
                if change.verb == verb:
                    value = call("+", name, change.value) if verb == Verb.ADD else change.value
                    self._assign(name, value, call("and", guard, test))

    def _reroll(self, reroll: Reroll) -> None:
        applies = _by_kind(
            [int(reroll.change in inputs.changes) for inputs in self._inputs_by_kind]
        )
        fresh = (call("not", f"{name}!") for name in reroll.rests_on)
        self._assign("#again", call("and", applies, *fresh, reroll.change.condition))
        for name in reroll.redone:
            if name in reroll.rests_on and throws_in(self._formula(name)):
                self._assign(f"{name}!", 1, "#again")
            if name in reroll.kept:
                self._assign(name, f"{name} unchanged", "#again")
            else:
                self._roll(name, "#again")
            is_changed_by_caller = name == reroll.after == reroll.change.name
            if not is_changed_by_caller:
                self._change(name, "#again")

    def _assign(
        self, name: str, formula: Expression, guard: Expression = 1, keeps_dice: bool = False
    ) -> None:
        """Write `name = formula` where `guard` holds, or just note the value if it is known."""
        guard = self._folded(guard)
        if guard == 0:
            return
        formula = self._folded(formula)
        if is_number(guard) and isinstance(formula, int | float):
            self._numbers[name] = formula
            return
        if name in self._numbers:  # the formula or the guard may need its value so far
            self.assignments.append(Assignment(name, self._numbers.pop(name)))
        if is_number(guard):
            guard = 1
        self.assignments.append(Assignment(name, formula, guard, keeps_dice=keeps_dice))

    def _folded(self, formula: Expression) -> Expression:
        """Return a formula with all that is known filled in and worked out."""
        if is_number(formula):
            return formula
        if self._by_kind:
            formula = self._with_stats(formula)
        bound = bind(formula, self._numbers)
        simpler = _simplified(bound)
        return bound if simpler == bound else bind(simpler, {})

    def _with_stats(self, formula: Expression) -> Expression:
        match formula:
            case str():
                return self._by_kind.get(formula, formula)
            case Throw():
                return formula.mapped(self._with_stats)
            case Call(function, arguments):
                return call(function, *map(self._with_stats, arguments))
        return formula


def _by_kind(values: Sequence[Expression]) -> Expression:
    """Return a formula that picks, of a value for each kind of target, that of the one hit next."""
    if len(set(values)) == 1:
        return values[0]
    return call("choose", KIND, *values)


def _simplified(formula: Expression) -> Expression:
    """Return a formula with each `and` and `or` settled where a known part settles it."""
    if not isinstance(formula, Call):
        return formula
    parts = [_simplified(part) for part in formula.arguments]
    if formula.function not in ("and", "or"):
        return call(formula.function, *parts)
    settles = formula.function == "or"  # a true part settles an `or`, and a false one an `and`
    if any(is_number(part) and bool(part) == settles for part in parts):
        return int(settles)
    parts = [part for part in parts if not is_number(part)]
    if len(parts) > 1:
        return call(formula.function, *parts)
    if parts:
        return call("<>", parts[0], 0)
    return int(not settles)


def _needed(assignments: Sequence[Assignment], results: set[str]) -> tuple[Assignment, ...]:
    """Return only the repeats, and the assignments that the named results depend on."""
    kept = []
    read = results
    for assignment in reversed(assignments):
        if assignment.repeats or assignment.name in read:
            kept.append(assignment)
            read = (read - {assignment.name}) | assignment.reads
    return tuple(reversed(kept))
