"""A ruleset's procedures and profiles as the referee's arrays. Editing them compiles nothing."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from analyzer.compiled import Record, dtype_of
from analyzer.dice.expressions import Call, Expression, call, names_in, throws_in
from analyzer.errors import InputError
from analyzer.games.custom.battle.bands import distance_tests, inner_reaches
from analyzer.games.custom.battle.code import Assembler, Numbering
from analyzer.games.custom.battle.rules import referee as records
from analyzer.games.custom.battle.rules.referee import Kind, Referee, Source, Trouble
from analyzer.games.custom.data.abilities import Ability, Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ROLES, is_step
from analyzer.games.custom.data.procedures import Procedure, Reroll, plain, stages_of
from analyzer.games.custom.data.profiles import Profile, Values, Weapon
from analyzer.games.custom.data.vocabulary import FACTS, Role, Verb, Whom
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.engine import Use

_TROUBLES = {
    Trouble.DIVIDES_BY_ZERO: "divides by zero",
    Trouble.TOO_MANY_DICE: "rolls more dice than the limit, or never stops rerolling",
    Trouble.TOO_MANY_BLOWS: "repeats more often than the limit of 4,000 blows an attack",
    Trouble.NO_SUCH_DIE: "rolls a die with no faces, or with more than the limit of 1,000",
}
_LISTS = {"steps": records.Step, "procedures": records.Procedure, "changes": records.Change}
_LISTS |= {"profiles": records.Profile, "weapons": records.Weapon, "holdings": records.Holding}
_LISTS |= {"rerolls": records.Reroll, "redone": records.Redone}
_LISTS |= {"stages": records.Stage, "inputs": records.Input}
_NO_LIMIT = 2**40

_Uses = list[tuple[Ability, int]]  # each with its place in the ledger's uses, or -1


class Packed:
    def __init__(self, loaded: Loaded) -> None:
        self._loaded, self._system = loaded, loaded.system
        system, facts = loaded.system, loaded.system.names.facts
        self.slots = Numbering(
            {f"?{n}": n for n in range(FACTS) if n not in facts.values()} | facts
        )
        stats = sorted(name for name in system.reads if name not in facts and not is_step(name))
        self._columns = {
            is_weapon: list(
                dict.fromkeys(n.partition(".")[2] for n in stats if ("weapon." in n) == is_weapon)
            )
            for is_weapon in (False, True)
        }
        self._places = {n: self._columns["weapon." in n].index(n.partition(".")[2]) for n in stats}
        direct = {n: place for n, place in self._places.items() if not system.planner.varies(n)}
        self._numbers: list[float] = []
        self._stat_code: dict[int, int] = {}
        self._assembler = Assembler(self.slots, direct, self._numbers)
        self._direct, self._known_early = direct, {*direct, *facts}
        self._rows: dict[str, list[dict[str, Any]]] = {name: [] for name in _LISTS}
        self._scopes, self._changes = Numbering({"": 0}), Numbering()
        self._stage_of = stages_of(system.attack)
        self.questions = {key: self._procedure(each) for key, each in system.questions.items()}
        self._attack = self._procedure(system.attack)
        self.events = {key: self._procedure(each) for key, each in system.events.items()}
        self.uses: list[Use] = []
        self.profiles: list[Profile] = []
        self.weapons: list[Weapon] = []
        self.rosters = []
        for roster, squad in enumerate(loaded.squads.values()):
            profiles = len(self.profiles), len(self.profiles) + len(squad.profiles)
            self.rosters.append((profiles, len(self.uses)))
            for action in system.actions:
                self._use(roster, f"action:{action}")
            for profile in squad.profiles:
                self._add_profile(profile, roster)

    @functools.cached_property
    def referee(self) -> dict[str, Any]:
        """The fields of a `Referee`."""
        rules, assembler = self._loaded.ruleset, self._assembler
        stat_code = np.zeros(len(self._numbers), np.int64)
        stat_code[list(self._stat_code)] = list(self._stat_code.values())
        arrays = {name: _array(layout, self._rows[name]) for name, layout in _LISTS.items()}
        arrays |= {
            "code": np.array(list(map(tuple, assembler.code)), dtype_of(records.Instruction)),
            "throws": _array(records.ThrowRule, assembler.throws),
            "numbers": np.array(self._numbers, float),
            "stat_code": stat_code,
        }
        sizes = {name: len(array) for name, array in arrays.items()}
        sizes |= {"values": len(self.slots), "pool_sizes": len(assembler.pools)}
        for name, size in sizes.items():
            if size > (most := dtype_of(Referee)[name].shape[0]):
                raise InputError(f"this ruleset is past the engine's limit of {most:,} {name}")
        harms = [counter.harm for counter in rules.counters.values()]
        spills = rules.attack.excess == "spills"
        return arrays | {"attack": self._attack, "spills": spills, "counter_harm": harms}

    @functools.cached_property
    def place_of(self) -> dict[object, int]:
        """Of each profile and each weapon, in its own list."""
        return {part: n for parts in (self.profiles, self.weapons) for n, part in enumerate(parts)}

    def check(self, referee: Any) -> None:
        """Raise what a formula did wrong as it was worked out."""
        if trouble := Trouble(referee["trouble"]):
            referee["trouble"] = 0
            referee["estimates"]["key"] = 0  # one may rest on the faulty roll
            owner, _colon, name = self._assembler.sources[int(referee["trouble_at"])].rpartition(
                ":"
            )
            where = f"the formula of '{name}'" + f" in '{owner}'" * (owner not in ("", "?"))
            raise InputError(f"{self._loaded.file}: {where} {_TROUBLES[trouble]}")

    def _procedure(self, procedure: Procedure) -> int:
        steps, first = self._rows["steps"], len(self._rows["steps"])
        places = {step.name: first + n for n, step in enumerate(procedure.steps)}
        for step in procedure.steps:
            rerolls = [reroll for reroll in procedure.rerolls if reroll.after == step.name]
            row: dict[str, Any] = {"slot": self.slots[step.name]}
            row["rerolls"] = self._listed("rerolls", [self._reroll(r, places) for r in rerolls])
            row["is_renewed"] = step.name in procedure.renewed
            row["has_dice"] = bool(throws_in(step.formula))
            if is_step(step.name):
                row["kind"] = Kind.REPEAT if step.repeats else Kind.FORMULA
                row["code"] = self._assembler.formula(step.formula, step.name, step.keeps_dice)
            else:
                role = ROLES[step.name.partition(".")[0]]
                row |= {"kind": Kind.STAT, "role": role, "stat": self._places[step.name]}
            steps.append(row)
        for result in procedure.results:
            name = f"{procedure.scope}:{result.outcome.name.lower()}s"
            code = self._assembler.formula(result.amount, name)
            steps.append(
                vars(result) | {"kind": Kind.RESULT, "slot": self.slots[f"{name}?"], "code": code}
            )
        reads_facts = not procedure.reads.isdisjoint(self._system.names.facts)
        self._rows["procedures"].append(
            {"scope": self._scopes[procedure.scope], "first": first, "last": len(steps)}
            | {"is_plain": len(steps) == first + 1, "reads_facts": reads_facts}
            | {"first_stage": self._add_stages(procedure, first, len(steps))}
        )
        return len(self._rows["procedures"]) - 1

    def _add_stages(self, procedure: Procedure, first: int, last: int) -> int:
        """Its steps and results are packed from `first` to `last`. Returns its first stage."""
        starts = [0, *(n + 1 for n, step in enumerate(procedure.steps) if step.repeats)]
        ends, stage_of, stages = [*starts[1:], last - first], stages_of(procedure), []
        for start, end in zip(starts, ends, strict=True):
            steps = procedure.steps[start:]
            formulas = [step.formula for step in steps if is_step(step.name)]
            formulas += [result.amount for result in procedure.results]
            inputs = self._inputs(formulas, stage_of)
            inputs += [self._stat_input(step.name) for step in steps if not is_step(step.name)]
            stages.append(
                {"steps": (first + start, first + end), "inputs": self._listed("inputs", inputs)}
            )
        return self._listed("stages", stages)[0]

    def _inputs(
        self, formulas: Iterable[Expression], stage_of: Mapping[str, int]
    ) -> list[dict[str, Any]]:
        inputs = []
        for name in dict.fromkeys(name for formula in formulas for name in names_in(formula)):
            if name in self._direct:
                inputs.append(self._stat_input(name))
                continue
            is_pool = name in self._assembler.pools
            inputs.append(
                {
                    "source": Source.POOL if is_pool else Source.SLOT,
                    "place": self._assembler.pools[name] if is_pool else self.slots[name],
                    "stage": -1 if name in self._system.names.facts else stage_of.get(name, 0),
                }
            )
        return inputs

    def _stat_input(self, name: str) -> dict[str, Any]:
        role = ROLES[name.partition(".")[0]]
        return {"source": Source.STAT, "role": role, "place": self._places[name], "stage": -1}

    def _reroll(self, reroll: Reroll, places: Mapping[str, int]) -> dict[str, Any]:
        redone = [
            {"step": places[n], "is_rested_on": n in reroll.rests_on, "is_kept": n in reroll.kept}
            for n in reroll.redone
        ]
        return {
            "change": self._change(reroll.change),
            "is_of_this_step": reroll.after == reroll.change.name,
            "redone": self._listed("redone", redone),
        }

    def _change(self, change: Change) -> int:
        if change not in self._changes:
            is_list = isinstance(change.condition, Call) and change.condition.function == "and"
            tests = change.condition.arguments if is_list else (change.condition,)  # type: ignore[union-attr]
            early = [t for t in tests if self._known_early >= set(names_in(t)) and not throws_in(t)]
            late = [test for test in tests if test not in early]
            is_outright = not late and change.name not in names_in(change.value)
            self._rows["changes"].append(
                {
                    "slot": self.slots[change.name],
                    "verb": change.verb,
                    "stacks": change.stacks,
                    "scope": self._scopes[change.scope],
                    "gate": self._all_of(early, change.name),
                    "condition": self._all_of(late, change.name),
                    "value": self._assembler.formula(change.value, change.name),
                    "replaces": change.verb == Verb.SET and is_outright,
                    "stage": self._stage_of.get(change.name, 0),
                    "inputs": self._listed(
                        "inputs", self._inputs([*late, change.value], self._stage_of)
                    ),
                }
            )
        return self._changes[change]

    def _all_of(self, tests: Sequence[Expression], source: str) -> int:
        if not (tests := [test for test in tests if test != 1]):
            return -1
        return self._assembler.formula(call("and", *tests) if tests[1:] else tests[0], source)

    def _stats(self, values: Values, is_weapon: bool) -> int:
        columns = [(name, values.get(name, 0)) for name in self._columns[is_weapon]]
        codes = [
            0 if isinstance(v, int | float) else self._assembler.formula(v, n) for n, v in columns
        ]
        first = len(self._numbers)
        self._stat_code |= {first + n: code for n, code in enumerate(codes) if code}
        self._numbers.extend(v if isinstance(v, int | float) else 0 for _name, v in columns)
        return first

    def _listed(self, name: str, rows: Iterable[Mapping[str, Any]]) -> tuple[int, int]:
        """Returns the span that they take in that list."""
        first = len(self._rows[name])
        self._rows[name].extend(map(dict, rows))
        return first, len(self._rows[name])

    def _held(self, uses: _Uses, auras: bool) -> Iterator[dict[str, Any]]:
        for ability, use in uses:
            for change in ability.changes:
                is_read = is_step(change.name) or change.name in self._places
                if is_read and (change.whom != Whom.SELF) == auras:
                    yield vars(change) | {"number": self._change(change), "use": use}

    def _use(self, roster: int, *keys: str) -> int:
        self.uses.append(Use(roster, keys))
        return len(self.uses) - 1

    def _uses(self, roster: int, abilities: Iterable[Ability]) -> _Uses:
        return [(ability, self._use(roster, f"ability:{ability.id}")) for ability in abilities]

    def _add_profile(self, profile: Profile, roster: int) -> None:
        system, first_weapon = self._system, len(self.weapons)
        for weapon in profile.weapons:
            self._add_weapon(weapon, profile, roster)
        uses = [(rule, -1) for rule in system.rules] + self._uses(roster, profile.abilities)
        events = [
            {"number": self.events[ability, event], "role": event, "use": use}
            for ability, use in uses
            for event in ability.results
        ]
        guard = system.guard_of(profile).stats
        base = profile.stats.get("base", self._loaded.scenario.base)
        self.profiles.append(profile)
        self._rows["profiles"].append(
            {
                "first_stat": self._stats(profile.stats, False),
                "guard_stat": self._stats(guard, True),
            }
            | {"count": profile.count, "hp": profile.hp, "radius": float(str(base)) / 2}
            | {
                "weapons": (first_weapon, len(self.weapons)),
                "events": self._listed("holdings", events),
            }
            | {"changes": self._listed("holdings", self._held(uses, auras=False))}
            | {"auras": self._listed("holdings", self._held(uses, auras=True))}
        )

    def _add_weapon(self, weapon: Weapon, profile: Profile, roster: int) -> None:
        keys = [
            f"weapon:{slug(weapon.name.fixed)}",
            *[f"ability:{weapon.given_by}"] * bool(weapon.given_by),
        ]
        changes = self._listed(
            "holdings", self._held(self._uses(roster, weapon.abilities), auras=False)
        )
        self.weapons.append(weapon)
        self._rows["weapons"].append(
            {
                "first_stat": self._stats(weapon.stats, True),
            }
            | {"range": weapon.range, "min_range": weapon.min_range, "is_melee": weapon.is_melee}
            | {"extra": weapon.extra, "first": weapon.first, "uses": weapon.uses or _NO_LIMIT}
            | {"use": self._use(roster, *keys), "changes": changes}
            | dict(zip(("near", "middle"), self._inner_reaches(weapon, profile), strict=False))
        )

    def _inner_reaches(self, weapon: Weapon, profile: Profile) -> list[float]:
        own = [c for each in (*weapon.abilities, *profile.abilities) for c in each.changes]
        tests = [*_distance_tests(c for c in own if c.role == Role.ATTACKER), *self._common_tests]
        if weapon.is_melee or not tests:
            return []
        stats = {f"weapon.{name}": value for name, value in weapon.stats.items()}
        stats |= {f"attacker.{name}": value for name, value in profile.stats.items()}
        return inner_reaches(tests, stats, weapon.min_range, weapon.range)

    @functools.cached_property
    def _common_tests(self) -> list[Expression]:
        """Of the distance, in what any attack may meet: rules, auras and targets' abilities."""
        profiles = [each for squad in self._loaded.squads.values() for each in squad.profiles]
        held = dict.fromkeys(ability for profile in profiles for ability in profile.abilities)
        changes = [
            c for a in held for c in a.changes if c.role == Role.TARGET or c.whom != Whom.SELF
        ]
        changes += [change for rule in self._system.rules for change in rule.changes]
        attack = self._system.attack
        formulas = [step.formula for step in attack.steps] + [r.amount for r in attack.results]
        return distance_tests(formulas) + _distance_tests(changes)

    @functools.cached_property
    def step_names(self) -> dict[int, str]:
        """By slot, as a log says them."""
        return {
            slot: plain(name).rstrip("?").rpartition(".")[2] for name, slot in self.slots.items()
        }


def _distance_tests(changes: Iterable[Change]) -> list[Expression]:
    return distance_tests(part for change in changes for part in (change.condition, change.value))


def _array(layout: type[Record], rows: Sequence[Mapping[str, Any]]) -> Any:
    dtype = dtype_of(layout)
    return np.array([tuple(row.get(name, 0) for name in dtype.names or ()) for row in rows], dtype)
