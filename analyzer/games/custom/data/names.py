"""What each name in a formula stands for.

A formula is resolved into full names: `attacker.quality`, `target.hp_left`, `weapon.ap`,
`distance`, and for a step its owner's id first, as in `attack:hit_roll`.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Throw, bind, call, names_in, throws_in
from analyzer.dice.parsing import parse
from analyzer.dice.pools import face_table_of
from analyzer.errors import InputError, shown, unknown
from analyzer.games.custom.data.schema import CustomRuleset, Holder, Model, Roster, Weapon
from analyzer.games.custom.data.vocabulary import (
    BUILT_IN,
    FIRST_COUNTER,
    FIRST_CROSSED,
    FIRST_POOL,
    FIRST_STANDING_IN,
    FIRST_STATE,
    SIDE,
    STATES,
    YIELDING,
    YIELDING_STATS,
    Fact,
    Role,
    State,
)
from analyzer.ruleset.model.tree import Path, slug
from analyzer.ruleset.model.validation import Fault, Faults
from analyzer.ruleset.yaml.reading import SPELLINGS

ATTACK = "attack"
ROLES = {role.name.lower(): role for role in Role}
_FACTS = {fact.name.lower(): fact.value for fact in Fact}
_STATES = {state.name.lower().replace("side_", SIDE): state.value for state in State}
RESERVED = [word for word in (*_FACTS, *_STATES) if word not in YIELDING]
_OPERATORS = ("and", "or", "not", "и", "или", "не")
_LARGEST_TABLE = 40  # rows, or columns


def as_name(word: str) -> str:
    """Return an ability's id or a tag as a formula writes it."""
    return slug(word).replace("-", "_")


def is_step(name: str) -> bool:
    """Return whether a full name is that of a step, and not of a stat or a fact."""
    return ":" in name


@dataclass(frozen=True)
class Place:
    """Where a formula stands, which decides what its plain names mean."""

    owner: str = ""  # the attack or the ability whose steps it can read
    steps: Collection[str] = ()  # the names of those steps
    role: str = "attacker"  # the role whose stats and states need no prefix, if any
    in_attack: bool = False  # it can read the weapon and both models
    has_other: bool = False  # it can read the other unit of an event, or an action's target


class Names:
    """The names that one ruleset's formulas may use. `facts` has each fact's and state's slot."""

    def __init__(
        self, rules: CustomRuleset, tags: Collection[str], abilities: Collection[str]
    ) -> None:
        self._rules = rules
        flags = [as_name(word) for word in (*rules.tags, *tags, *abilities)]
        self.model_stats = list(dict.fromkeys([*rules.stats.model, *BUILT_IN]))
        own_words = {*self.model_stats, *flags, *rules.counters}
        taken = {*own_words, *rules.symbols, *rules.tables}
        # What each of the built-in stats that yield is called in this ruleset.
        self.yielding = {name: f"#{name}" if name in taken else name for name in YIELDING_STATS}
        self.model_stats += self.yielding.values()
        yielding = {name: _STATES[name] for name in _STATES if name in YIELDING}
        for n, kind in enumerate(rules.terrain):
            yielding |= {f"in_{kind}": FIRST_STANDING_IN + n, f"crossed_{kind}": FIRST_CROSSED + n}
        self._states = {name: slot for name, slot in _STATES.items() if name not in YIELDING}
        self._states |= {name: slot for name, slot in yielding.items() if name not in own_words}
        self._states |= {name: FIRST_COUNTER + n for n, name in enumerate(rules.counters)}
        self._states |= {SIDE + name: FIRST_POOL + n for n, name in enumerate(rules.pools)}
        self._situation = [name for name in _FACTS if name in RESERVED or name not in own_words]
        self._of_model = [*self.model_stats, *self._states, *flags]
        self.symbol_dice: set[tuple[Expression, ...]] = set()  # the faces of each such die
        self._of_weapon = [*rules.stats.weapon, *map(as_name, abilities)]
        self.facts = _FACTS | {
            f"{role}.{name}": FIRST_STATE + ROLES[role] * STATES + place
            for role in ("attacker", "target")
            for name, place in self._states.items()
        }

    def faults(self) -> Iterator[Fault]:
        """Yield a fault for each name that would stand for two things, and for each bad table."""
        rules = self._rules
        taken = dict.fromkeys([*RESERVED, *_OPERATORS], "a word of the formulas")
        keys = {*Roster.model_fields, *Model.model_fields, *Holder.model_fields}
        sections: list[tuple[Path, Collection[str], Collection[str], str]] = [
            (["stats", "model"], rules.stats.model, keys, "a stat"),
            (["counters"], rules.counters, BUILT_IN, "a counter"),
            (["symbols"], rules.symbols, BUILT_IN, "a symbol"),
            (["tables"], rules.tables, BUILT_IN, "a table"),
        ]
        for path, names, reserved, what in sections:
            for name in names:
                if name in taken or name in reserved:
                    cause = taken.get(name, "a key of every ruleset")
                    yield [*path, name], f"'{name}' is already {cause}; choose another name"
                taken[name] = what
        for name in rules.pools:
            if SIDE + name in _STATES or name in rules.counters:
                yield ["pools", name], f"'{name}' already means something else; choose another name"
        for name in rules.stats.weapon.keys() & {*Weapon.model_fields, *Model.model_fields}:
            yield ["stats", "weapon", name], f"'{name}' is a key of every ruleset; choose another"
        for name, table in rules.tables.items():
            if not _is_table(table):
                cause = "must be a list of numbers, or of equally long lists of numbers"
                yield ["tables", name], f"{cause}, with at most {_LARGEST_TABLE} each way"

    def step_faults(self, steps: Collection[str], path: Path) -> Iterator[Fault]:
        """Yield a fault for each step whose name is taken."""
        for name in steps:
            if name in (*RESERVED, *self._rules.counters, *self._rules.symbols, *_OPERATORS):
                yield [*path, name], f"'{name}' already means something else; choose another name"

    def formula(self, text: str, place: Place, path: Path) -> Expression:
        """Parse a formula and resolve its names. Any fault is raised at `path`."""
        try:
            expression = bind(self._resolved(parse(text, formula=True), place), {})
            for throw in throws_in(expression):
                _check_throw(throw)
        except InputError as error:
            cause = str(error)
            if "not closed" in cause:
                cause += "; inside { }, put a formula with commas in quotes"
            raise Faults.of(cause, *path) from None
        return expression

    def _resolved(self, expression: Expression, place: Place) -> Expression:
        """Return an expression with full names, and with its symbols and tables filled in."""
        match expression:
            case str() if expression in self._rules.symbols:
                return self._rules.symbols.index(expression) + 1
            case str():
                return self.full_name(expression, place)
            case Throw():
                throw = expression.mapped(lambda part: self._resolved(part, place))
                if any(face in self._rules.symbols for face in expression.faces):
                    self.symbol_dice.add(throw.faces)
                return throw
            case Call("index", (table, *at)):
                return self._looked_up(table, [self._resolved(index, place) for index in at])
            case Call(function, arguments):
                return call(function, *(self._resolved(part, place) for part in arguments))
        return expression

    def _looked_up(self, name: Expression, at: list[Expression]) -> Expression:
        """Return `index(name, …)` as a `choose` among the table's entries."""
        tables = self._rules.tables
        if not isinstance(name, str) or name not in tables:
            raise InputError(unknown("table", name, tables))
        rows = tables[name]
        if not isinstance(rows[0], list):
            if len(at) != 1:
                raise InputError(f"the table '{name}' needs one place")
            return call("choose", at[0], *rows)
        if len(at) != 2:
            raise InputError(f"the table '{name}' needs a row and a column")
        return call("choose", at[0], *(call("choose", at[1], *row) for row in rows))

    def full_name(self, written: str, place: Place) -> str:
        """Return the full name for one that is written in a formula. Raise `InputError` if none."""
        known = self._known(place)
        prefix, dot, word = written.rpartition(".")
        for name in (written, prefix + dot + SPELLINGS.get(word, word)):
            if name in known:
                return known[name]
        if written in self._known(Place(in_attack=True, role=place.role)):
            raise InputError(f"{shown(written)} is known only in an attack")
        if written.startswith("other.") and not place.has_other:
            raise InputError(f"{shown(written)} is known only where there is an 'other'")
        if written in self._rules.pools:
            raise InputError(f"a pool belongs to a side; write {SIDE}{written}")
        prefixed = [n for n in known if n.endswith(f".{written}") and "_weapon." not in n]
        if prefixed:
            raise InputError(f"say whose '{written}' is: {' or '.join(prefixed)}")
        raise InputError(unknown("name", written, known))

    def _known(self, place: Place) -> Mapping[str, str]:
        """Return each name that may be written at a place, with its full name."""
        known = {}
        if place.role:
            known = {name: f"{place.role}.{name}" for name in self._of_model}
        known |= {name: name for name in self._situation}
        if place.has_other:
            for prefix in ("other", "target"):
                known |= {f"{prefix}.{name}": f"target.{name}" for name in self._of_model}
        if place.in_attack and not place.role:  # in the attack's steps, the side is the attacker's
            known |= {name: f"attacker.{name}" for name in self._states if name.startswith(SIDE)}
        if place.in_attack:
            prefixed = [
                f"{role}.{name}" for role in ("attacker", "target") for name in self._of_model
            ]
            prefixed += [
                f"{role}.{n}" for role in ("weapon", "target_weapon") for n in self._of_weapon
            ]
            known |= {name: name for name in prefixed}
        return known | {name: f"{place.owner}:{name}" for name in place.steps}


def _is_table(rows: list[Any]) -> bool:
    grid = [rows]
    if rows and all(isinstance(row, list) for row in rows):
        grid = rows
    is_even = len({len(row) for row in grid}) == 1 and len(grid) <= _LARGEST_TABLE
    cells = [cell for row in grid for cell in row]
    is_numbers = all(isinstance(cell, int | float) and abs(cell) < 1e9 for cell in cells)
    return is_even and 0 < len(grid[0]) <= _LARGEST_TABLE and is_numbers


def _check_throw(throw: Throw) -> None:
    if len(throw.rerolls) > 1 or len(throw.explodes) > 1:
        raise InputError("in a ruleset, dice take one reroll and one !; use a test, as in d6ro<3")
    if any(names_in(face) for face in throw.faces):
        raise InputError("a face is a number, or one of the ruleset's symbols")
    if isinstance(throw.count, int | float) and throw.count > limits.DICE_A_ROLL:
        raise InputError(f"past the limit of {limits.DICE_A_ROLL} dice a roll")
    if not names_in(replace(throw, count=1)):
        face_table_of(throw)  # which refuses dice that never stop
