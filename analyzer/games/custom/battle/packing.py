"""A ruleset's procedures and profiles as the tables of a `Program`. Editing them compiles nothing.

A row is a dict of one record's fields, which `rules/program.py` explains. A missing field is 0.
"""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from analyzer.compiled import Record, dtype_of
from analyzer.dice.expressions import Call, Expression, call, names_in, throws_in
from analyzer.errors import InputError
from analyzer.games.custom.battle.assembler import Assembler, Numbering
from analyzer.games.custom.battle.bands import Bands
from analyzer.games.custom.battle.rules import program as records
from analyzer.games.custom.battle.rules.frame import Fault, Frame
from analyzer.games.custom.battle.rules.program import NO_SCOPE, Program, Source, StepKind
from analyzer.games.custom.data.abilities import Ability, Change
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import ROLES, is_step
from analyzer.games.custom.data.procedures import Procedure, Reroll, Step, plain, stages_of
from analyzer.games.custom.data.profiles import Profile, Values, Weapon
from analyzer.games.custom.data.vocabulary import FACTS, Verb, Whom
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.engine import Use

_FAULTS = {
    Fault.DIVIDES_BY_ZERO: "divides by zero",
    Fault.TOO_MANY_DICE: "rolls more dice than the limit, or never stops rerolling",
    Fault.TOO_MANY_BLOWS: "repeats more often than the limit of 4,000 blows an attack",
    Fault.NO_SUCH_DIE: "rolls a die with no faces, or with more than the limit of 1,000",
}
_TABLES: dict[str, type[Record]] = {
    "steps": records.PackedStep,
    "procedures": records.Procedure,
    "changes": records.Change,
    "profiles": records.Profile,
    "weapons": records.Weapon,
    "effect_refs": records.EffectRef,
    "rerolls": records.Reroll,
    "redone": records.Redone,
    "stages": records.Stage,
    "inputs": records.Input,
}
_UNLIMITED_USES = 2**40

_Row = dict[str, Any]
_Span = tuple[int, int]
_CountedAbilities = list[tuple[Ability, int]]  # each with its index in the ledger's uses, or -1


class Packed:
    """A ruleset's program, with what Python needs to read the kernel's indices back."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self._system = system = loaded.system
        facts = system.names.facts
        # Facts have fixed slots. Placeholders fill those of the counters that this game lacks.
        placeholders = {f"?{n}": n for n in range(FACTS) if n not in facts.values()}
        self.slots = Numbering(placeholders | facts)

        # Only the stats that some formula reads are stored. Each has an offset in its holder's.
        stats = sorted(name for name in system.reads if name not in facts and not is_step(name))
        self._model_stats, self._weapon_stats = Numbering(), Numbering()
        self._offsets: dict[str, int] = {}
        for name in stats:
            numbering = self._weapon_stats if "weapon." in name else self._model_stats
            self._offsets[name] = numbering[name.partition(".")[2]]
        # A stat that is never dice and never changed needs no step, and is read directly.
        self._fixed_stats = {
            name: offset
            for name, offset in self._offsets.items()
            if not system.planner.varies(name)
        }
        self._known_before_rolling = {*self._fixed_stats, *facts}

        self._numbers: list[float] = []
        self._stat_code: dict[int, int] = {}
        self._assembler = Assembler(self.slots, self._fixed_stats, self._numbers)
        self._rows: dict[str, list[_Row]] = {name: [] for name in _TABLES}
        self._scopes = Numbering({"": NO_SCOPE})
        self._changes = Numbering()
        self._attack_stages = stages_of(system.attack)
        self._bands = Bands(loaded)

        # The index of each procedure. The questions must come first, in the order of `Question`.
        self.questions = {key: self._add_procedure(p) for key, p in system.questions.items()}
        self._attack = self._add_procedure(system.attack)
        self.events = {key: self._add_procedure(p) for key, p in system.events.items()}

        self.uses: list[Use] = []
        self.profiles: list[Profile] = []
        self.weapons: list[Weapon] = []
        self.rosters: list[tuple[_Span, int]] = []  # the fields of each `Roster`
        for roster, squad in enumerate(loaded.squads.values()):
            profiles = len(self.profiles), len(self.profiles) + len(squad.profiles)
            self.rosters.append((profiles, len(self.uses)))
            for action in system.actions:
                self._add_use(roster, f"action:{action}")
            for profile in squad.profiles:
                self._add_profile(profile, roster)

    @functools.cached_property
    def program(self) -> dict[str, Any]:
        """The fields of a `Program`."""
        rules, assembler = self._loaded.ruleset, self._assembler
        stat_code = np.zeros(len(self._numbers), np.int64)
        stat_code[list(self._stat_code)] = list(self._stat_code.values())
        arrays = {name: _array(layout, self._rows[name]) for name, layout in _TABLES.items()}
        arrays |= {
            "code": np.array(list(map(tuple, assembler.code)), dtype_of(records.Instruction)),
            "throws": _array(records.ThrowRule, assembler.throws),
            "numbers": np.array(self._numbers, float),
            "stat_code": stat_code,
        }
        for name, array in arrays.items():
            _check_fits(Program, name, len(array))
        _check_fits(Frame, "values", len(self.slots))
        _check_fits(Frame, "pool_sizes", len(assembler.pools))
        return arrays | {
            "attack": self._attack,
            "spills": rules.attack.excess == "spills",
            "counter_harm": [counter.harm for counter in rules.counters.values()],
        }

    @functools.cached_property
    def index_of(self) -> dict[object, int]:
        """The index of each profile among the profiles, and of each weapon among the weapons."""
        return {part: n for parts in (self.profiles, self.weapons) for n, part in enumerate(parts)}

    @functools.cached_property
    def step_names(self) -> dict[int, str]:
        """The name that a log gives to each slot."""
        return {
            slot: plain(name).rstrip("?").rpartition(".")[2] for name, slot in self.slots.items()
        }

    def raise_fault(self, frame: Any) -> None:
        """Raise an `InputError` if a formula went wrong in this frame, and clear the fault."""
        fault = Fault(frame["fault"])
        if fault == Fault.NONE:
            return
        frame["fault"] = Fault.NONE
        frame["estimates"]["key"] = 0  # a cached estimate may rest on the faulty roll
        owner, _colon, name = self._assembler.sources[int(frame["fault_at"])].rpartition(":")
        where = f"the formula of '{name}'"
        if owner not in ("", "?"):
            where += f" in '{owner}'"
        raise InputError(f"{self._loaded.file}: {where} {_FAULTS[fault]}")

    def _add_rows(self, table: str, rows: Iterable[_Row]) -> _Span:
        """Append rows to a table, and return the span that they take in it."""
        first = len(self._rows[table])
        self._rows[table].extend(rows)
        return first, len(self._rows[table])

    def _add_procedure(self, procedure: Procedure) -> int:
        """Pack a procedure with its steps, results and stages, and return its index."""
        steps = self._rows["steps"]
        first = len(steps)
        indices = {step.name: first + n for n, step in enumerate(procedure.steps)}
        for step in procedure.steps:
            steps.append(self._step_row(procedure, step, indices))
        for result in procedure.results:
            name = f"{procedure.scope}:{result.outcome.name.lower()}s"
            code = self._assembler.formula(result.amount, name)
            row = {"kind": StepKind.RESULT, "slot": self.slots[f"{name}?"], "code": code}
            steps.append(vars(result) | row)
        self._rows["procedures"].append(
            {
                "is_plain": len(steps) == first + 1,
                "reads_facts": not procedure.reads.isdisjoint(self._system.names.facts),
                "scope": self._scopes[procedure.scope],
                "first": first,
                "last": len(steps),
                "first_stage": self._add_stages(procedure, first, len(steps)),
            }
        )
        return len(self._rows["procedures"]) - 1

    def _step_row(self, procedure: Procedure, step: Step, indices: Mapping[str, int]) -> _Row:
        """`indices` has the index of each of the procedure's steps, by name."""
        slot = self.slots[step.name]
        rerolls = [self._reroll_row(r, indices) for r in procedure.rerolls if r.after == step.name]
        row = {
            "slot": slot,
            "rerolls": self._add_rows("rerolls", rerolls),
            "is_renewed": step.name in procedure.renewed,
            "has_dice": bool(throws_in(step.formula)),
        }
        if not is_step(step.name):
            role = ROLES[step.name.partition(".")[0]]
            return row | {"kind": StepKind.STAT, "role": role, "stat": self._offsets[step.name]}
        return row | {
            "kind": StepKind.REPEAT if step.repeats else StepKind.FORMULA,
            "code": self._assembler.formula(step.formula, step.name, step.keeps_dice),
        }

    def _add_stages(self, procedure: Procedure, first: int, last: int) -> int:
        """Pack the stages of the steps from `first` to `last`, and return the first stage."""
        starts = [0, *(n + 1 for n, step in enumerate(procedure.steps) if step.repeats)]
        ends = [*starts[1:], last - first]
        stage_of = stages_of(procedure)
        stages = []
        for start, end in zip(starts, ends, strict=True):
            steps = procedure.steps[start:]
            formulas = [step.formula for step in steps if is_step(step.name)]
            formulas += [result.amount for result in procedure.results]
            inputs = self._input_rows(formulas, stage_of)
            inputs += [self._stat_input_row(step.name) for step in steps if not is_step(step.name)]
            span = first + start, first + end
            stages.append({"steps": span, "inputs": self._add_rows("inputs", inputs)})
        return self._add_rows("stages", stages)[0]

    def _input_rows(
        self, formulas: Iterable[Expression], stage_of: Mapping[str, int]
    ) -> list[_Row]:
        """Return an `Input` for each name that the formulas read."""
        rows = []
        pools = self._assembler.pools
        for name in dict.fromkeys(name for formula in formulas for name in names_in(formula)):
            stage = -1 if name in self._system.names.facts else stage_of.get(name, 0)
            if name in self._fixed_stats:
                rows.append(self._stat_input_row(name))
            elif name in pools:
                rows.append({"source": Source.POOL, "place": pools[name], "stage": stage})
            else:
                rows.append({"source": Source.SLOT, "place": self.slots[name], "stage": stage})
        return rows

    def _stat_input_row(self, name: str) -> _Row:
        role = ROLES[name.partition(".")[0]]
        return {"source": Source.STAT, "role": role, "place": self._offsets[name], "stage": -1}

    def _reroll_row(self, reroll: Reroll, indices: Mapping[str, int]) -> _Row:
        redone = [
            {"step": indices[n], "is_rested_on": n in reroll.rests_on, "is_kept": n in reroll.kept}
            for n in reroll.redone
        ]
        return {
            "change": self._change_index(reroll.change),
            "is_of_this_step": reroll.after == reroll.change.name,
            "redone": self._add_rows("redone", redone),
        }

    def _change_index(self, change: Change) -> int:
        """Return a change's index, and pack it if it is new."""
        if change not in self._changes:
            self._rows["changes"].append(self._change_row(change))
        return self._changes[change]

    def _change_row(self, change: Change) -> _Row:
        tests: Sequence[Expression] = [change.condition]
        if isinstance(change.condition, Call) and change.condition.function == "and":
            tests = change.condition.arguments
        early = [test for test in tests if self._is_known_before_rolling(test)]
        late = [test for test in tests if test not in early]
        ignores_the_roll = not late and change.name not in names_in(change.value)
        reads = [*late, change.value]
        return {
            "slot": self.slots[change.name],
            "verb": change.verb,
            "stacks": change.stacks,
            "scope": self._scopes[change.scope],
            "gate": self._code_for_all(early, change.name),
            "condition": self._code_for_all(late, change.name),
            "value": self._assembler.formula(change.value, change.name),
            "replaces": change.verb == Verb.SET and ignores_the_roll,
            "stage": self._attack_stages.get(change.name, 0),
            "inputs": self._add_rows("inputs", self._input_rows(reads, self._attack_stages)),
        }

    def _is_known_before_rolling(self, test: Expression) -> bool:
        return self._known_before_rolling.issuperset(names_in(test)) and not throws_in(test)

    def _code_for_all(self, tests: Sequence[Expression], source: str) -> int:
        """Return the code that says whether all the tests hold, or -1 if they always do."""
        tests = [test for test in tests if test != 1]
        if not tests:
            return -1
        if len(tests) == 1:
            return self._assembler.formula(tests[0], source)
        return self._assembler.formula(call("and", *tests), source)

    def _add_stats(self, values: Values, names: Iterable[str]) -> int:
        """Append one model's or weapon's stats to the numbers, and return where they start."""
        stats = [(name, values.get(name, 0)) for name in names]
        # Dice are assembled first, since that may append their listed faces to the numbers.
        codes = {
            name: self._assembler.formula(value, name)
            for name, value in stats
            if not isinstance(value, int | float)
        }
        first = len(self._numbers)
        for name, value in stats:
            if isinstance(value, int | float):
                self._numbers.append(value)
            else:
                self._stat_code[len(self._numbers)] = codes[name]
                self._numbers.append(0)
        return first

    def _change_refs(self, abilities: _CountedAbilities, auras: bool) -> Iterator[_Row]:
        """Yield an `EffectRef` for each of the abilities' auras, or for each other change."""
        for ability, use in abilities:
            for change in ability.changes:
                is_read = is_step(change.name) or change.name in self._offsets
                is_aura = change.whom != Whom.SELF
                if is_read and is_aura == auras:
                    yield vars(change) | {"number": self._change_index(change), "use": use}

    def _add_use(self, roster: int, *keys: str) -> int:
        self.uses.append(Use(roster, keys))
        return len(self.uses) - 1

    def _add_ability_uses(self, roster: int, abilities: Iterable[Ability]) -> _CountedAbilities:
        return [(ability, self._add_use(roster, f"ability:{ability.id}")) for ability in abilities]

    def _add_profile(self, profile: Profile, roster: int) -> None:
        first_weapon = len(self.weapons)
        for weapon in profile.weapons:
            self._add_weapon(weapon, profile, roster)
        abilities = [(rule, -1) for rule in self._system.rules]
        abilities += self._add_ability_uses(roster, profile.abilities)
        events = [
            {"number": self.events[ability, event], "event": event, "use": use}
            for ability, use in abilities
            for event in ability.results
        ]
        guard = self._system.guard_of(profile)
        base = profile.stats.get("base", self._loaded.scenario.base)
        self.profiles.append(profile)
        self._rows["profiles"].append(
            {
                "first_stat": self._add_stats(profile.stats, self._model_stats),
                "guard_stat": self._add_stats(guard.stats, self._weapon_stats),
                "count": profile.count,
                "hp": profile.hp,
                "radius": float(str(base)) / 2,
                "weapons": (first_weapon, len(self.weapons)),
                "events": self._add_rows("effect_refs", events),
                "changes": self._add_rows("effect_refs", self._change_refs(abilities, auras=False)),
                "auras": self._add_rows("effect_refs", self._change_refs(abilities, auras=True)),
            }
        )

    def _add_weapon(self, weapon: Weapon, profile: Profile, roster: int) -> None:
        keys = [f"weapon:{slug(weapon.name.fixed)}"]
        if weapon.given_by:
            keys.append(f"ability:{weapon.given_by}")
        abilities = self._add_ability_uses(roster, weapon.abilities)
        changes = self._add_rows("effect_refs", self._change_refs(abilities, auras=False))
        near, middle, *_farther = [*self._bands.inner_reaches(weapon, profile), 0, 0]
        self.weapons.append(weapon)
        self._rows["weapons"].append(
            {
                "first_stat": self._add_stats(weapon.stats, self._weapon_stats),
                "range": weapon.range,
                "min_range": weapon.min_range,
                "near": near,
                "middle": middle,
                "is_melee": weapon.is_melee,
                "extra": weapon.extra,
                "first": weapon.first,
                "uses": weapon.uses or _UNLIMITED_USES,
                "use": self._add_use(roster, *keys),
                "changes": changes,
            }
        )


def _check_fits(layout: type[Record], name: str, size: int) -> None:
    most = dtype_of(layout)[name].shape[0]
    if size > most:
        raise InputError(f"this ruleset is past the engine's limit of {most:,} {name}")


def _array(layout: type[Record], rows: Sequence[Mapping[str, Any]]) -> Any:
    dtype = dtype_of(layout)
    return np.array([tuple(row.get(name, 0) for name in dtype.names or ()) for row in rows], dtype)
