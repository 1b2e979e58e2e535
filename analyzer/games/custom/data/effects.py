"""What an effect does: changes to stats and steps, or results at an event or in an action."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from string import Template

from analyzer.dice.expressions import Expression, call, names_in, throws_in
from analyzer.errors import InputError, unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.names import ATTACK, Names, Place, as_name, is_step
from analyzer.games.custom.data.pointers import pointer_for
from analyzer.games.custom.data.schema import CustomRuleset, Effect
from analyzer.games.custom.data.vocabulary import (
    ALWAYS,
    ATTACKED,
    ATTACKING,
    BY_A_LENGTH,
    EVENTS,
    FIXED,
    SIDE,
    WITH_AN_AMOUNT,
    WITH_AN_OTHER,
    Event,
    Outcome,
    Period,
    Role,
    Verb,
    Whom,
)
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults


@dataclass(frozen=True)
class Spend:
    """An amount that is taken from a side's pool or a unit's counter."""

    is_pool: bool
    index: int  # among the pools, or among the counters
    amount: int


@dataclass(frozen=True)
class Payment:
    """What it takes to use an action or an effect: a use that is left, points, and a yes."""

    owner: str  # tells the payments of one unit apart, since each has its own count of uses
    uses: int  # in each period, or 0 if there is no limit
    per: Period
    spends: tuple[Spend, ...]
    is_optional: bool = False
    # A use covers one change to one roll, and not all that one attack or test makes.
    is_for_each_roll: bool = False
    name: str = field(default="", compare=False)  # of its ability or action, for a log


@dataclass(frozen=True)
class Change:
    """A reroll, set or add on one stat or step, while a condition holds."""

    name: str  # the full name of the stat or step
    verb: Verb
    value: Expression  # what is set or added
    condition: Expression
    role: Role  # the role that the changed unit must have
    scope: str  # the attack or ability in whose steps it applies, or "" for everywhere
    whom: Whom  # friends or enemies make it an aura
    within: float  # an aura's range
    stacks: bool  # each copy counts; otherwise the same change never counts twice
    payment: Payment | None
    path: Path = field(compare=False, repr=False)  # where it is written


@dataclass(frozen=True)
class Result:
    """Something that is done to a unit, unless its amount is 0; or for a set, below 0."""

    outcome: Outcome
    amount: Expression  # a length is in hundredths
    whom: Whom
    within: float = 0  # how far it reaches, if it is for friends or enemies
    counter: int = 0  # the index of the counter or pool that it sets or adds to
    is_around_other: bool = False  # `within` is measured from the other unit
    weapons: str = "any"  # the kind that an attack is made with
    effect: int = 0  # the results of one effect share this number, and one payment
    payment: Payment | None = None


class Formulas:
    """Resolves the formulas of one ability or action, with its parameters filled in."""

    def __init__(self, rules: CustomRuleset, names: Names, params: Mapping[str, str]) -> None:
        self.rules, self.names, self._params = rules, names, params

    def read(self, text: str, place: Place, path: Path) -> Expression:
        for name in Template(text).get_identifiers():
            if name not in self._params:
                raise Faults.of(unknown("parameter", name, self._params), *path)
        return self.names.formula(Template(text).safe_substitute(self._params), place, path)

    def number(self, text: str, path: Path) -> float:
        """Return the value of a formula that may read only parameters."""
        value = self.read(text, Place(role=""), path)
        if not isinstance(value, int | float):
            raise Faults.of("must be a number", *path)
        return value

    def count(self, text: str, path: Path) -> int:
        value = self.number(text, path)
        if value % 1 or not 1 <= value <= 1_000_000:
            raise Faults.of(f"must be a whole number from 1 to 1,000,000, not {value:g}", *path)
        return int(value)

    def payment(
        self, written: schema.Action | schema.Ability | Effect, owner: str, name: str, path: Path
    ) -> Payment | None:
        """Return what an effect, an action or an ability's actions take, if anything."""
        if written.per and not written.uses:
            raise Faults.of("it says how often 'uses' come back, so it needs 'uses'", *path, "per")
        spends = []
        if not isinstance(written, schema.Ability):
            spends = [self._spend(key, text, path) for key, text in written.spend.items()]
        is_optional = isinstance(written, Effect) and written.optional
        if not (written.uses or spends or is_optional):
            return None
        uses = self.count(written.uses, [*path, "uses"]) if written.uses else 0
        per = Period[(written.per or "battle").upper()]
        return Payment(owner, uses, per, tuple(spends), is_optional, name=name)

    def _spend(self, key: str, text: str, path: Path) -> Spend:
        at = [*path, "spend", key]
        amount = self.count(text, at)
        is_pool, index = self.stock(key, at)
        most = (self.rules.pools if is_pool else self.rules.counters)[key.removeprefix(SIDE)].most
        if amount > most:
            raise Faults.of(f"'{key}' is never more than {most}, so this could not be paid", *at)
        return Spend(is_pool, index, amount)

    def stock(self, key: str, path: Path) -> tuple[bool, int]:
        """Return whether a name is of a pool rather than a counter, and its index among those."""
        counters, pools = list(self.rules.counters), list(self.rules.pools)
        if key in counters:
            return False, counters.index(key)
        if key.removeprefix(SIDE) in pools:
            return True, pools.index(key.removeprefix(SIDE))
        what = "counter or pool" if pools else "counter"
        raise Faults.of(unknown(what, key, [*counters, *pools]), *path)


class EffectReader:
    """Resolves one effect, which is the nth of `owner`, and is written at `path`."""

    def __init__(
        self, formulas: Formulas, effect: Effect, owner: str, name: str, n: int, path: Path
    ) -> None:
        self._formulas, self._effect, self._n, self._path = formulas, effect, n, path
        self._rules = formulas.rules
        self._check_keys()
        self._payment = formulas.payment(effect, f"{owner}:{n}", name, path)
        self._whom = Whom.FRIENDS if effect.whom == "army" else Whom[effect.whom.upper()]
        self._within = formulas.number(effect.within or "0", [*path, "within"])
        if effect.whom == "army":
            self._within = math.inf

    def _fault(self, cause: str, *keys: str) -> Faults:
        return Faults.of(cause, *self._path, *keys)

    def _formula(self, text: str, place: Place, *keys: str) -> Expression:
        return self._formulas.read(text, place, [*self._path, *keys])

    def _check_keys(self) -> None:
        """Refuse keys that do not go together, wherever the effect stands."""
        effect = self._effect
        if not (effect.set or effect.add or effect.reroll or effect.do):
            raise self._fault("it does nothing; give it set, add, reroll or do")
        if (effect.within is None) == (effect.whom in ("friends", "enemies")):
            raise self._fault("'within' and 'whom: friends' or 'enemies' go together")
        if (effect.amount is None) == (effect.do in WITH_AN_AMOUNT):
            raise self._fault(
                f"'amount' goes with 'do: {', '.join(WITH_AN_AMOUNT)}', and only those"
            )
        if effect.around == "other" and effect.within is None:
            raise self._fault("it says where 'within' is measured from, so it needs that", "around")
        if effect.weapons and effect.do != "attack":
            raise self._fault("it says which weapons 'do: attack' uses, so it needs that", "with")

    def event(self) -> Event | None:
        """Return the event that an ability's effect waits for, or None if it makes changes."""
        when = self._effect.when
        with_steps = [id for id, steps in steps_by_owner(self._rules).items() if steps]
        # A rule of the user's own keeps its meaning beside an event of the same name.
        if when in EVENTS and not (when in with_steps and EVENTS[when] > Event.KILL):
            return EVENTS[when]
        moves = [id for id, action in self._rules.actions.items() if action.move]
        whens = [ALWAYS, ATTACKING, ATTACKED, *EVENTS, *with_steps, *moves]
        if when not in whens:
            raise self._fault(pointer_for("when", when) or unknown("moment", when, whens), "when")
        return None

    def _condition(self, place: Place) -> Expression:
        effect = self._effect
        condition = self._formula(effect.condition or "1", place, "if")
        parts = len(effect.set) + len(effect.add)
        if effect.reroll:
            parts += 1
        if effect.do:
            parts += 1
        if parts > 1 and throws_in(condition):
            cause = "its dice would be rolled again for each thing that the effect does"
            raise self._fault(f"{cause}; roll them in a step, or split the effect", "if")
        return condition

    def event_results(self, event: Event, place: Place) -> list[Result]:
        effect = self._effect
        is_gone = event == Event.DEATH and not self._rules.turn.units
        if is_gone and effect.whom == "self" and effect.do not in ("revive", "attack"):
            if not all(self._formulas.stock(key, self._path)[0] for key in effect.set | effect.add):
                raise self._gone()
            if effect.do:
                raise self._gone()
        has_other = effect.when in WITH_AN_OTHER
        self._check_other(has_other, f"there is an 'other' only in {', '.join(WITH_AN_OTHER)}")
        return list(self._results(replace(place, has_other=has_other)))

    def _gone(self) -> Faults:
        return self._fault("a lone model is gone by then; give 'whom' as other, friends or enemies")

    def action_results(self, place: Place) -> list[Result]:
        effect = self._effect
        if "when" in effect.model_fields_set:
            raise self._fault("an action's effects happen when it is taken; remove this", "when")
        self._check_other(place.has_other, "there is an 'other' only if the action has a 'target'")
        return list(self._results(place))

    def _check_other(self, has_other: bool, cause: str) -> None:
        for key in ("whom", "around"):
            if getattr(self._effect, key) == "other" and not has_other:
                raise self._fault(cause, key)

    def _results(self, place: Place) -> Iterator[Result]:
        """Yield what the effect does. Its condition becomes part of each amount."""
        effect = self._effect
        if effect.reroll:
            cause = (
                "an event or an action has no roll to make again; give 'when' the id of its rule"
            )
            raise self._fault(cause, "reroll")
        condition = self._condition(place)
        common = Result(
            Outcome.WOUND,
            0,
            self._whom,
            self._within,
            is_around_other=effect.around == "other",
            weapons=effect.weapons or "any",
            effect=self._n,
            payment=self._payment,
        )
        for key in ("set", "add"):
            for name, text in getattr(effect, key).items():
                try:
                    is_pool, index = self._formulas.stock(name, [*self._path, key, name])
                except Faults as error:
                    cause = f"an event or an action changes only counters: {error.faults[0][1]}"
                    raise self._fault(cause, key, name) from None
                value = self._formula(text, place, key, name)
                if key == "set":  # 0 can be set, so -1 stands for doing nothing
                    outcome = Outcome.SET_POOL if is_pool else Outcome.SET
                    amount = call("if", condition, call("max", value, 0), -1)
                else:
                    outcome = Outcome.ADD_POOL if is_pool else Outcome.ADD
                    amount = call("if", condition, value, 0)
                yield replace(common, outcome=outcome, amount=amount, counter=index)
        if effect.do:
            value = self._formula(effect.amount or "1", place, "amount")
            if effect.do in BY_A_LENGTH:
                value = call("floor", call("+", call("*", 100, value), 0.5))
            amount = call("if", condition, value, 0)
            yield replace(common, outcome=Outcome[effect.do.upper()], amount=amount)

    def changes(self, stacks: bool) -> Iterator[Change]:
        """Yield the effect's changes, once for each place in which it applies."""
        effect = self._effect
        if effect.do:
            raise self._fault(f"it needs an event for 'when': {', '.join(EVENTS)}", "do")
        self._check_other(False, f"there is an 'other' only in {', '.join(WITH_AN_OTHER)}")
        if self._payment and effect.when == ALWAYS:
            cause = (
                "what always holds cannot be paid for; give it a 'when', or have an action add a "
                "counter that it reads"
            )
            raise self._fault(cause)
        # Each has the verb, the name that it changes, its formula, and its keys in the effect.
        written: list[tuple[Verb, str, str, tuple[str, ...]]] = []
        if effect.reroll:
            written.append((Verb.REROLL, effect.reroll, "0", ("reroll",)))
        written += [(Verb.SET, name, text, ("set", name)) for name, text in effect.set.items()]
        written += [(Verb.ADD, name, text, ("add", name)) for name, text in effect.add.items()]
        for place in self._places():
            condition = self._condition(place)
            for verb, name, text, keys in written:
                path = [*self._path, *keys]
                yield Change(
                    name=self._changeable(name, place, path),
                    verb=verb,
                    value=self._formula(text, place, *keys),
                    condition=condition,
                    role=Role[place.role.upper()],
                    scope=place.owner,
                    whom=self._whom,
                    within=self._within,
                    stacks=stacks,
                    payment=self._payment_for_changes(condition),
                    path=path,
                )

    def _payment_for_changes(self, condition: Expression) -> Payment | None:
        """A use is of one roll if the effect waits to see a roll, or has uses for each attack."""
        payment = self._payment
        if payment is None or not payment.uses:
            return payment
        sees_a_roll = bool(throws_in(condition)) or any(map(is_step, names_in(condition)))
        return replace(payment, is_for_each_roll=sees_a_roll or payment.per == Period.ATTACK)

    def _places(self) -> list[Place]:
        """Return the places in which the effect applies."""
        when = self._effect.when
        if when == ALWAYS:
            return [Place(role="attacker"), Place(role="target")]
        if when in (ATTACKING, ATTACKED):
            role = "attacker" if when == ATTACKING else "target"
            return [Place(ATTACK, self._rules.attack.steps, role, in_attack=True)]
        return [Place(when, steps_by_owner(self._rules)[when])]

    def _changeable(self, name: str, place: Place, path: Path) -> str:
        """Return the full name of a stat or step, or raise `Faults` if no effect may change it."""
        names = self._formulas.names
        try:
            full = names.full_name(name, place)
        except InputError as error:
            is_of_attack = name in self._rules.attack.steps or name.startswith("weapon.")
            cause = str(error)
            if is_of_attack and not place.in_attack:
                cause = "an attack's steps and weapon are changed 'when: attacking' or 'attacked'"
            raise Faults.of(cause, *path) from None
        role, _dot, stat = full.partition(".")
        if role != "weapon" and stat in names.yielding and stat not in self._rules.counters:
            if stat not in names.model_stats:  # a tag or an ability has the name, and is never set
                stat = names.yielding[stat]
                full = f"{role}.{stat}"
        stats = self._rules.stats.weapon if role == "weapon" else names.model_stats
        is_known = stat in stats or stat in map(as_name, self._rules.abilities)
        if not is_step(full) and (not is_known or full in names.facts or role == "target_weapon"):
            raise Faults.of(f"'{name}' is no stat or step; a counter is changed by an event", *path)
        if not is_step(full) and stat in FIXED["weapon" if role == "weapon" else "model"]:
            raise Faults.of(f"no effect can change '{stat}'; an upgrade can", *path)
        return full


def steps_by_owner(rules: CustomRuleset) -> dict[str, list[str]]:
    """Return the steps that `when` can name: each action's, and each ability's with its own."""
    owners = {id: list(action.steps) for id, action in rules.actions.items()}
    for id, ability in (rules.abilities | rules.rules).items():
        of_actions = [step for action in ability.actions.values() for step in action.steps]
        owners[id] = [*owners.get(id, ()), *ability.steps, *of_actions]
    return owners
