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
from analyzer.games.custom.data.abilities import Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ATTACK, is_step
from analyzer.games.custom.data.procedures import Procedure, Reroll, Step, plain
from analyzer.games.custom.data.profiles import Profile, Weapon
from analyzer.games.custom.data.vocabulary import Outcome, Role, Verb, Whom

KIND = "#kind"  # which of the target unit's kinds of model is hit next, from 1
HP_LEFT = "target.hp_left"


@dataclass(frozen=True)
class Line:
    name: str
    formula: Expression
    guard: Expression = 1  # where this is 0, the name keeps its value
    repeats: bool = False
    keeps_dice: bool = False

    @functools.cached_property
    def reads(self) -> set[str]:
        kept = [] if self.guard == 1 else [self.name]
        return {*names_in(self.formula), *names_in(self.guard), *kept}


@dataclass(frozen=True)
class Strike:
    """It may read `KIND`, `HP_LEFT` and counters, which each blow can change."""

    lines: tuple[Line, ...]
    damage: Expression  # of each blow. This and the rest are a number or the name of a line
    damage_back: Expression
    adds: tuple[tuple[str, Expression], ...]  # to the counters that the attack reads

    @functools.cached_property
    def _hash(self) -> int:
        return hash((self.lines, self.damage, self.damage_back, self.adds))

    def __hash__(self) -> int:
        return self._hash

    @functools.cached_property
    def reads(self) -> set[str]:
        return {name for line in self.lines for name in line.reads}


@dataclass(frozen=True)
class Standing:
    """A model, among the kinds of model on its side whose auras may reach it."""

    profile: Profile
    near: tuple[Profile, ...]


@dataclass(frozen=True)
class _Cast:
    """What an attack reads, when it hits one kind of model."""

    stats: tuple[tuple[str, Expression], ...]
    changes: tuple[Change, ...]


class Strikes:
    def __init__(self, loaded: Loaded) -> None:
        self.loaded, self._system = loaded, loaded.system
        attack, counters = loaded.system.attack, loaded.ruleset.counters
        roles = ("attacker", "target", "weapon", "target_weapon")
        self._read = {role: self._system.stats_read(role) for role in roles}
        self._steps = {step.name for step in attack.steps}
        self.counters = {  # that the attack both adds to and reads, each with its most
            name: counters[name.partition(".")[2]].most
            for name in self._added_to(Outcome.ADD).values()
            if name in attack.reads
        }
        self.reads_what_it_adds_once = not attack.reads.isdisjoint(
            self._added_to(Outcome.ADD_ONCE).values()
        )
        self._facts = sorted(attack.reads & self._system.names.facts.keys())
        self._written = functools.lru_cache(maxsize=20_000)(self._write)

    def _added_to(self, outcome: Outcome) -> dict[int, str]:
        """Counters, by the place of the attack's result."""
        counters = list(self.loaded.ruleset.counters)
        return {
            n: f"{'attacker' if result.whom == Whom.SELF else 'target'}.{counters[result.counter]}"
            for n, result in enumerate(self._system.attack.results)
            if result.outcome == outcome
        }

    def strike(
        self,
        attacker: Standing,
        weapon: Weapon,
        targets: Sequence[Standing],
        facts: Mapping[str, float],
    ) -> Strike:
        """On one unit's kinds of model. A fact that is not given is 0."""
        casts = tuple(self._cast(attacker, weapon, target, facts["distance"]) for target in targets)
        fixed = (name for name in self._facts if name != HP_LEFT and name not in self.counters)
        return self._written(casts, tuple((name, facts.get(name, 0)) for name in fixed))

    def _cast(self, attacker: Standing, weapon: Weapon, target: Standing, distance: float) -> _Cast:
        guard = self._system.guard_of(target.profile)
        holders = (attacker.profile.stats, target.profile.stats, weapon.stats, guard.stats)
        stats = tuple(
            (f"{role}.{stat}", holder.get(stat, 0))
            for (role, stats), holder in zip(self._read.items(), holders, strict=True)
            for stat in stats
        )
        changes: list[Change] = []
        for change in self._changes(attacker, weapon, target, distance):
            is_of_the_attack = change.scope in ("", ATTACK) and change.name in self._steps
            if is_of_the_attack and (change.stacks or change not in changes):
                changes.append(change)
        return _Cast(stats, tuple(changes))

    def _changes(
        self, attacker: Standing, weapon: Weapon, target: Standing, distance: float
    ) -> Iterator[Change]:
        """In the order that a battle gathers them."""
        rules = self._system.rules
        for role, own in (
            (Role.ATTACKER, (*attacker.profile.abilities, *weapon.abilities)),
            (Role.TARGET, target.profile.abilities),
        ):
            held = (change for ability in (*rules, *own) for change in ability.changes)
            yield from (c for c in held if c.role == role and c.whom == Whom.SELF)
        for role, bearer in ((Role.ATTACKER, attacker), (Role.TARGET, target)):
            for side in (attacker, target):
                whom, gap = (Whom.FRIENDS, 0) if side is bearer else (Whom.ENEMIES, distance)
                held = (c for p in side.near for a in (*rules, *p.abilities) for c in a.changes)
                yield from (c for c in held if (c.role, c.whom) == (role, whom) and gap <= c.within)

    def _write(self, casts: tuple[_Cast, ...], facts: tuple[tuple[str, float], ...]) -> Strike:
        attack = self._system.attack
        writer = _Writer(attack, casts, facts)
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
        lines = _needed(writer.lines, {name for name in results if isinstance(name, str)})
        return Strike(lines, wounds[Whom.OTHER], wounds.get(Whom.SELF, 0), adds)


class _Writer:
    """A name whose value is a plain number gets no line."""

    def __init__(
        self, attack: Procedure, casts: Sequence[_Cast], facts: Sequence[tuple[str, float]]
    ) -> None:
        self.lines: list[Line] = []
        self._steps, self._numbers = {step.name: step for step in attack.steps}, dict(facts)
        self._kept = {name for reroll in attack.rerolls for name in reroll.kept}
        stats = [dict(cast.stats) for cast in casts]
        self._stats = {name: _by_kind([each[name] for each in stats]) for name in stats[0]}
        unchanging = {n: value for n, value in self._stats.items() if n not in self._steps}
        self._numbers |= {n: v for n, v in unchanging.items() if isinstance(v, int | float)}
        self._by_kind = {n: value for n, value in unchanging.items() if not is_number(value)}
        self._attack, self._casts = attack, casts
        self._renewed: list[str] = []  # of the steps so far

    def _changes(self, name: str) -> Iterator[tuple[Change, Expression]]:
        """Each with the test of whether it applies. Each kind of target has its own order."""
        held = [tuple(c for c in cast.changes if c.name == name) for cast in self._casts]
        for changes in dict.fromkeys(filter(None, held)):
            is_theirs = _by_kind([int(each == changes) for each in held])
            yield from ((change, call("and", is_theirs, change.condition)) for change in changes)

    def step(self, step: Step, rerolls: Sequence[Reroll]) -> None:
        self._assign(f"{step.name}!", 0)  # whether it has been rerolled
        self._roll(step.name, 1)
        for reroll in (reroll for reroll in rerolls if reroll.change.name == step.name):
            self._reroll(reroll)
        self._change(step.name, 1)
        for reroll in (reroll for reroll in rerolls if reroll.change.name != step.name):
            self._reroll(reroll)
        if step.repeats and self._numbers.get(step.name) != 1:
            count = self._numbers.pop(step.name, step.name)
            self.lines.append(Line(step.name, count, repeats=True))
            for name in self._renewed:
                self._roll(name, 1)
                self._change(name, 1)
        if step.name in self._attack.renewed:
            self._renewed.append(step.name)

    def result(self, name: str, amount: Expression) -> Expression:
        self._assign(name, amount)
        return self._numbers.get(name, name)

    def _formula(self, name: str) -> Expression:
        return self._steps[name].formula if is_step(name) else self._stats[name]

    def _roll(self, name: str, guard: Expression) -> None:
        self._assign(name, self._formula(name), guard, self._steps[name].keeps_dice)
        if name in self._kept:
            self._assign(f"{name} unchanged", name, guard)

    def _change(self, name: str, guard: Expression) -> None:
        changes = list(self._changes(name))
        for verb in (Verb.SET, Verb.ADD):
            for change, test in changes:
                if change.verb == verb:
                    value = call("+", name, change.value) if verb == Verb.ADD else change.value
                    self._assign(name, value, call("and", guard, test))

    def _reroll(self, reroll: Reroll) -> None:
        is_held = _by_kind([int(reroll.change in cast.changes) for cast in self._casts])
        fresh = (call("not", f"{name}!") for name in reroll.rests_on)
        self._assign("#again", call("and", is_held, *fresh, reroll.change.condition))
        for name in reroll.redone:
            if name in reroll.rests_on and throws_in(self._formula(name)):
                self._assign(f"{name}!", 1, "#again")
            if name in reroll.kept:
                self._assign(name, f"{name} unchanged", "#again")
            else:
                self._roll(name, "#again")
            if not name == reroll.after == reroll.change.name:
                self._change(name, "#again")

    def _assign(
        self, name: str, formula: Expression, guard: Expression = 1, keeps_dice: bool = False
    ) -> None:
        guard = self._folded(guard)
        if guard == 0:
            return
        formula = self._folded(formula)
        if is_number(guard) and isinstance(formula, int | float):
            self._numbers[name] = formula
            return
        if name in self._numbers:
            self.lines.append(Line(name, self._numbers.pop(name)))
        self.lines.append(Line(name, formula, 1 if is_number(guard) else guard, False, keeps_dice))

    def _folded(self, formula: Expression) -> Expression:
        if is_number(formula):
            return formula
        bound = bind(self._with_stats(formula) if self._by_kind else formula, self._numbers)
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
    return values[0] if len(set(values)) == 1 else call("choose", KIND, *values)


def _simplified(formula: Expression) -> Expression:
    """With `and` and `or` settled where one part settles them."""
    if not isinstance(formula, Call):
        return formula
    parts = [_simplified(part) for part in formula.arguments]
    if formula.function not in ("and", "or"):
        return call(formula.function, *parts)
    settles = formula.function == "or"
    if any(is_number(part) and bool(part) == settles for part in parts):
        return int(settles)
    parts = [part for part in parts if not is_number(part)]
    if len(parts) > 1:
        return call(formula.function, *parts)
    return call("<>", parts[0], 0) if parts else int(not settles)


def _needed(lines: Sequence[Line], results: set[str]) -> tuple[Line, ...]:
    kept, read = [], results
    for line in reversed(lines):
        if line.repeats or line.name in read:
            kept.append(line)
            read = (read - {line.name}) | line.reads
    return tuple(reversed(kept))
