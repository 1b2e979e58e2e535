"""A ruleset as the tables of a `Program`, so that editing it compiles nothing.

This file packs the profiles, weapons and actions, and `packing_procedures.py` the formulas.
"""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from analyzer import limits
from analyzer.compiled import Record, dtype_of
from analyzer.dice.expressions import throws_in
from analyzer.errors import InputError
from analyzer.games.custom.battle.assembler import Numbering
from analyzer.games.custom.battle.bands import Bands
from analyzer.games.custom.battle.packing_procedures import KINDS, ProcedurePacker, Row, Span
from analyzer.games.custom.battle.rules import program as records
from analyzer.games.custom.battle.rules.frame import Fault, Frame
from analyzer.games.custom.battle.rules.program import Engaged, Program
from analyzer.games.custom.battle.traits import Traits, as_bits
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.checks import payments_of
from analyzer.games.custom.data.forces import seats_of
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.procedures import plain
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.vocabulary import GETS_IN, GETS_OUT, ON_COUNTERS, Outcome, Whom
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import slug
from analyzer.skirmish.engine import Use

_FAULTS = {
    Fault.DIVIDES_BY_ZERO: "divides by zero",
    Fault.TOO_MANY_DICE: "rolls more dice than the limit, or never stops rerolling",
    Fault.TOO_MANY_BLOWS: "repeats more often than the limit of 4,000 blows an attack",
    Fault.NO_SUCH_DIE: "rolls a die with no faces, or with more than the limit of 1,000",
    Fault.TOO_MANY_TASKS: "sets off more attacks and moves at once than the limit of 4,096",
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
    "needs": records.Need,
    "spends": records.Spend,
    "payments": records.Payment,
    "actions": records.Action,
    "menus": records.MenuEntry,
}
_TARGETS = {None: Whom.SELF, "friend": Whom.FRIENDS, "enemy": Whom.ENEMIES}
_UNLIMITED_USES = 2**40

_CountedAbilities = list[tuple[Ability, int]]  # each with its index in the ledger's uses, or -1


class Packed:
    """A ruleset's program, with what Python needs to read the kernel's indices back."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self._system = system = loaded.system
        self.traits = Traits(loaded)
        self._packer = packer = ProcedurePacker(system, self.traits)
        self._bands = Bands(loaded)
        self.payments = packer.payments

        # The index of each procedure. The questions must come first, in the order of `Question`.
        self.questions = {key: packer.add_procedure(p) for key, p in system.questions.items()}
        self._attack = packer.add_procedure(system.attack)
        self.events = {key: packer.add_procedure(p) for key, p in system.events.items()}
        self._no_stats = packer.add_stats({}, packer.model_stats)

        self.uses: list[Use] = []
        self.use_names: dict[int, Text] = {}  # of those that are abilities
        self.actions = Numbering()
        self.profiles: list[Profile] = []
        self.weapons: list[Weapon] = []
        self.rosters: list[Span] = []  # of each one's profiles
        self._effects: dict[object, Row] = {}
        self._payment_lists: list[int] = []
        self._passenger_lists: list[int] = []
        self._places = {id: n for n, id in enumerate(loaded.units)}
        self._has_transports = any(squad.carries for squad in loaded.squads.values())
        for squad in loaded.units.values():
            self._add_squad(squad)

    @functools.cached_property
    def program(self) -> dict[str, Any]:
        """The fields of a `Program`."""
        packer, assembler = self._packer, self._packer.assembler
        stat_code = np.zeros(len(packer.numbers), np.int64)
        stat_code[list(packer.stat_code)] = list(packer.stat_code.values())
        arrays = {name: _array(layout, packer.rows[name]) for name, layout in _TABLES.items()}
        arrays |= {
            "code": np.array(list(map(tuple, assembler.code)), dtype_of(records.Instruction)),
            "throws": _array(records.ThrowRule, assembler.throws),
            "numbers": np.array(packer.numbers, float),
            "stat_code": stat_code,
            "payment_lists": np.array(self._payment_lists, np.int64),
            "passenger_lists": np.array(self._passenger_lists, np.int64),
        }
        for name, array in arrays.items():
            _check_fits(Program, name, len(array))
        _check_fits(Frame, "values", len(packer.slots))
        _check_fits(Frame, "pool_sizes", len(assembler.pools))
        return arrays | {
            "attack": self._attack,
            "spills": self._loaded.ruleset.attack.excess == "spills",
            "adds_counters": any(r.outcome in ON_COUNTERS for r in self._system.attack.results),
            "counter_count": len(self._loaded.ruleset.counters),
            "no_stats": self._no_stats,
        }

    @functools.cached_property
    def index_of(self) -> dict[object, int]:
        """The index of each profile among the profiles, and of each weapon among the weapons."""
        return {part: n for parts in (self.profiles, self.weapons) for n, part in enumerate(parts)}

    @functools.cached_property
    def step_names(self) -> dict[int, str]:
        """The name that a log gives to each slot. A result's has none."""
        names = {slot: plain(name) for name, slot in self._packer.slots.items()}
        return {
            slot: "" if name.startswith("?") else name.rpartition(".")[2]
            for slot, name in names.items()
        }

    @functools.cached_property
    def symbol_slots(self) -> set[int]:
        """The slots of the steps whose dice all have symbols for faces."""
        symbol_dice = self._system.names.symbol_dice
        return {
            slot
            for slot, formula in self._packer.formulas.items()
            if {throw.faces in symbol_dice for throw in throws_in(formula)} == {True}
        }

    def raise_fault(self, frame: Any) -> None:
        """Raise an `InputError` if a formula went wrong in this frame, and clear the fault."""
        fault = Fault(frame["fault"])
        if fault == Fault.NONE:
            return
        frame["fault"] = Fault.NONE
        frame["estimates"]["key"] = 0  # a cached estimate may rest on the faulty roll
        owner, _colon, name = self._packer.assembler.sources[int(frame["fault_at"])].rpartition(":")
        where = f"the formula of '{name}'"
        if owner not in ("", "?"):
            where += f" in '{owner}'"
        raise InputError(f"{self._loaded.file}: {where} {_FAULTS[fault]}")

    def _add_squad(self, squad: Squad) -> None:
        first = len(self.profiles)
        self.rosters.append((first, first + len(squad.profiles)))
        menu = self._system.menu_of(squad)
        abilities = [ability for profile in squad.profiles for ability in profile.every_ability]
        payments = payments_of([*self._system.rules, *abilities], menu)
        payment_span = len(self._payment_lists), len(self._payment_lists) + len(payments)
        self._payment_lists += map(self._packer.payment_index, payments)

        numbered = list(enumerate(squad.profiles, first))
        units = [numbered] if self._loaded.ruleset.turn.units else [[one] for one in numbered]
        for unit in units:
            # Each action of the unit, with the profile that dies last of those that have it.
            holders = dict.fromkeys(self._system.actions, unit[-1][0])
            for number, profile in unit:
                holders |= {a: number for ability in profile.abilities for a in ability.actions}
            entries = [
                self._menu_row(action, holder, self._roster_of(squad, dict(unit)[holder], action))
                | {"first_holder": _first_holder(unit, action)}
                for action, holder in holders.items()
            ]
            shared = {"menu": self._packer.add_rows("menus", entries), "payments": payment_span}
            for _number, profile in unit:
                traits = self.traits.of(profile, list(holders))
                row = self._profile_row(profile, self._roster_of(squad, profile))
                row |= shared | self._membership(squad, profile) | {"traits": traits}
                self.profiles.append(profile)
                self._packer.rows["profiles"].append(row)

    def _roster_of(self, squad: Squad, profile: Profile, action: Action | None = None) -> int:
        """Return the roster in whose ledger a model counts. A common action is its host's."""
        member = squad.id if action in self._system.actions else profile.member or squad.id
        return self._places[member.partition("+")[0]]

    def _membership(self, squad: Squad, profile: Profile) -> Row:
        """Return the fields of a profile's row that say whose it is, and how it rides."""
        member = self._loaded.units[profile.member or squad.id]
        first = len(self._passenger_lists)
        self._passenger_lists += [self._places[id] for id in squad.passengers]
        roster = self._roster_of(squad, profile)
        row = {
            "roster": roster,
            "member": self._places[member.id],
            "member_models": member.models,
            "sets_pace": profile.sets_pace,
            "carries": squad.carries,
            "passengers": (first, len(self._passenger_lists)),
        }
        if self._has_transports and not squad.carries:
            row["seats"] = seats_of(self._loaded.seats, profile)
            row["gets_in"] = self._add_use(roster, GETS_IN)
            row["gets_out"] = self._add_use(roster, GETS_OUT)
        return row

    def _menu_row(self, action: Action, profile: int, roster: int) -> Row:
        if action not in self.actions:
            self._packer.rows["actions"].append(self._action_row(action))
        keys = [action.use]
        if action not in self._system.actions:
            keys.append(f"ability:{action.ability}")
        use = self._add_use(roster, *keys)
        return {"action": self.actions[action], "profile": profile, "use": use}

    def _action_row(self, action: Action) -> Row:
        rules, system, written = self._loaded.ruleset, self._system, action.written
        engaged = written.engaged
        if engaged is None:
            engaged = "any" if action.move is None else "never"
        phases = list(rules.turn.phases)
        in_phases = [n for n, id in enumerate(phases) if id == written.phase]
        if not action.ability:
            in_phases += [n for n, id in enumerate(phases) if action.id in rules.turn.phases[id]]
        asked = [system.questions.get((action, key)) for key in ("move", "if", "target")]
        uses_up = 0
        for question in filter(None, asked):
            uses_up |= self.traits.used_up_by(question)
        if written.attack:  # what its attack reads must last until then
            uses_up &= ~self.traits.used_up_by(system.attack)
        effects = system.effects.get(action)
        move = asked[0]
        most = limits.ACTIONS_A_TURN  # which also ends a free action that pays for itself
        if written.cost > 0:
            most *= limits.PHASES
        return {
            "cost": written.cost,
            "move": self.questions.get((action, "move"), -1),
            "is_rolled": move is not None and self.traits.rolls_dice(move),
            "is_charge": written.charge,
            "may_engage": written.charge or (rules.engagement.by == "any" and engaged != "only"),
            "is_special": action.is_special,
            "is_plain": not (effects or action.payment or action.shared_payment),
            "revives": any(result.outcome == Outcome.REVIVE for result in action.results),
            "attack": KINDS[written.attack],
            "engaged": Engaged[engaged.upper()],
            "most": min(written.most or most, most),
            "phases": as_bits(in_phases or [0]),
            "condition": self.questions.get((action, "if"), -1),
            "target": _TARGETS[written.target],
            "within": action.within,
            "target_condition": self.questions.get((action, "target"), -1),
            "effects": self._packer.add_procedure(effects) if effects else -1,
            "payment": self._packer.payment_index(action.payment),
            "shared_payment": self._packer.payment_index(action.shared_payment),
            "uses_up": uses_up,
        }

    def _add_change_refs(self, abilities: _CountedAbilities, auras: bool) -> Span:
        return self._packer.add_rows("effect_refs", self._change_refs(abilities, auras))

    def _change_refs(self, abilities: _CountedAbilities, auras: bool) -> Iterator[Row]:
        """Yield an `EffectRef` for each of the abilities' auras, or for each other change."""
        for ability, use in abilities:
            for change in ability.changes:
                is_aura = change.whom != Whom.SELF
                if self._packer.is_read(change) and is_aura == auras:
                    yield vars(change) | {"number": self._packer.change_index(change), "use": use}

    def _add_use(self, roster: int, *keys: str) -> int:
        self.uses.append(Use(roster, keys))
        return len(self.uses) - 1

    def _add_ability_uses(self, roster: int, abilities: Iterable[Ability]) -> _CountedAbilities:
        counted = [
            (ability, self._add_use(roster, f"ability:{ability.id}")) for ability in abilities
        ]
        self.use_names |= {use: ability.name for ability, use in counted}
        return counted

    def _profile_row(self, profile: Profile, roster: int) -> Row:
        packer = self._packer
        first_weapon = len(self.weapons)
        for weapon in profile.weapons:
            self._add_weapon(weapon, profile, roster)
        guard = self._system.guard_of(profile)
        base = profile.stats.get("base", self._loaded.scenario.base)
        return {
            "first_stat": packer.add_stats(profile.stats, packer.model_stats),
            "guard_stat": packer.add_stats(guard.stats, packer.weapon_stats),
            "count": profile.count,
            "hp": profile.hp,
            "radius": float(str(base)) / 2,
            "weapons": (first_weapon, len(self.weapons)),
            **self._effects_of(profile, roster),
        }

    def _effects_of(self, profile: Profile, roster: int) -> Row:
        """Return the spans of a profile's effects. Those of a roster's many builds are shared."""
        key = roster, profile.abilities
        if key not in self._effects:
            self._effects[key] = self._add_effects(profile, roster)
        return self._effects[key]

    def _add_effects(self, profile: Profile, roster: int) -> Row:
        abilities: _CountedAbilities = []
        for rule in self._system.rules:  # of these, only a player's choices are counted
            abilities += (
                self._add_ability_uses(roster, [rule]) if rule.has_options else [(rule, -1)]
            )
        abilities += self._add_ability_uses(roster, profile.abilities)
        events = [
            {
                "number": self.events[ability, event],
                "event": event,
                "is_foreseen": self.traits.is_foreseen(ability, event),
                "use": use,
            }
            for ability, use in abilities
            for event in ability.results
        ]
        return {
            "events": self._packer.add_rows("effect_refs", events),
            "changes": self._add_change_refs(abilities, auras=False),
            "auras": self._add_change_refs(abilities, auras=True),
        }

    def _add_weapon(self, weapon: Weapon, profile: Profile, roster: int) -> None:
        keys = [f"weapon:{slug(weapon.name.fixed)}"]
        if weapon.given_by:
            keys.append(f"ability:{weapon.given_by}")
        abilities = self._add_ability_uses(roster, weapon.abilities)
        changes = self._add_change_refs(abilities, auras=False)
        near, middle, *_farther = [*self._bands.inner_reaches(weapon, profile), 0, 0]
        self.weapons.append(weapon)
        self._packer.rows["weapons"].append(
            {
                "first_stat": self._packer.add_stats(weapon.stats, self._packer.weapon_stats),
                "range": weapon.range,
                "min_range": weapon.min_range,
                "near": near,
                "middle": middle,
                "is_melee": weapon.is_melee,
                "extra": weapon.extra,
                "first": weapon.first,
                "picks_hero": weapon.picks_hero,
                "indirect": weapon.indirect,
                "is_limited": weapon.uses is not None,
                "area": weapon.area or 0,
                "condition": self.questions.get(("if", weapon.condition), -1),
                "uses": weapon.uses or _UNLIMITED_USES,
                "use": self._add_use(roster, *keys),
                "changes": changes,
            }
        )


def _first_holder(unit: Sequence[tuple[int, Profile]], action: Action) -> int:
    """Return the first of a unit's numbered profiles that can take an action."""
    for number, profile in unit:
        if any(action in ability.actions for ability in profile.abilities):
            return number
    return unit[0][0]


def _check_fits(layout: type[Record], name: str, size: int) -> None:
    most = dtype_of(layout)[name].shape[0]
    if size > most:
        raise InputError(f"this ruleset is past the engine's limit of {most:,} {name}")


def _array(layout: type[Record], rows: Sequence[Mapping[str, Any]]) -> Any:
    dtype = dtype_of(layout)
    return np.array([tuple(row.get(name, 0) for name in dtype.names or ()) for row in rows], dtype)
