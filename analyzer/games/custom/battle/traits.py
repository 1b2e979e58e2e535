"""What a ruleset's formulas depend on, so that a kernel can skip the work that would not matter."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from analyzer.dice.expressions import names_in, throws_in
from analyzer.games.custom.battle.rules.program import Trait
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.checks import payments_of
from analyzer.games.custom.data.effects import Change, Result
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.procedures import Procedure
from analyzer.games.custom.data.profiles import Profile
from analyzer.games.custom.data.vocabulary import ON_COUNTERS, Event, Lasts, Outcome, Role, Whom

_USUAL_HARM = 0.2  # of a counter that has no `harm`, where there is no battle to find it in
_OF_ATTACKS = (Event.AFTER_ATTACK, Event.AFTER_ATTACKED)
_OF_TURNS = (Event.ROUND_START, Event.TURN_START, Event.TURN_END, Event.ROUND_END)
_LASTS = {"battle": Lasts.BATTLE, "turn": Lasts.TURN, "next-turn": Lasts.NEXT_TURN}
_LASTS |= {"used": Lasts.USED}


def as_bits(numbers: Iterable[int]) -> int:
    """Return a set of small numbers as the bits of one."""
    bits = sum(1 << number for number in set(numbers))
    assert bits < 2**63, "the kernel's whole numbers have no more bits"
    return bits


class Traits:
    """Works out those dependencies for one ruleset."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded, self._system = loaded, loaded.system
        self._counters = list(loaded.ruleset.counters)
        profiles = [profile for squad in loaded.units.values() for profile in squad.profiles]
        held = dict.fromkeys(ability for p in profiles for ability in p.every_ability)
        abilities = [*self._system.rules, *held]
        self._actions = [*self._system.actions, *(a for b in held for a in b.actions)]
        self.has_options = any(p.is_optional for p in payments_of(abilities, self._actions))
        # The states that a unit's own actions change in the course of its turn.
        self._of_turn = {f"attacker.{self._counters[n]}" for n in _own_counters(self._actions)}
        self._of_turn.add("attacker.moved")
        if loaded.ruleset.engagement.by != "charge":  # else every melee is taken to be a charge
            self._of_turn.add("attacker.charged")
        attack = self._system.attack
        self._attack_steps = {step.name for step in attack.steps}
        formulas = [step.formula for step in attack.steps] + [r.amount for r in attack.results]
        read = {name for formula in formulas for name in names_in(formula)}
        changes = [change for ability in abilities for change in ability.changes]
        of_others = [c for c in changes if c.role == Role.TARGET or c.whom != Whom.SELF]
        self._all_mind_their_turn = bool(self._of_turn & read) or self._any_minds_turn(of_others)

    def _any_minds_turn(self, changes: Iterable[Change]) -> bool:
        """Return whether any of these changes makes an attack depend on the attacker's turn."""
        for change in changes:
            read = {*names_in(change.condition), *names_in(change.value)}
            if change.name in self._attack_steps and self._of_turn & read:
                return True
        return False

    def is_foreseen(self, ability: Ability, event: Event) -> bool:
        """Return whether the tactics count a response when they value an attack.

        They leave out what a common rule does to its own unit, such as a morale test: it would
        cost much time, and it follows every attack alike.
        """
        if event in (Event.DEATH, Event.KILL):
            return True
        if event not in _OF_ATTACKS:
            return False
        if ability not in self._system.rules or self._reads_turn(ability, event):
            return True
        return any(result.whom != Whom.SELF for result in ability.results[event])

    def _reads_turn(self, ability: Ability, event: Event) -> bool:
        reads = self._system.events[ability, event].reads
        return event == Event.AFTER_ATTACK and not self._of_turn.isdisjoint(reads)

    def of(self, profile: Profile, menu: Sequence[Action]) -> int:
        """Return a bit for each `Trait` of a model whose unit has these actions."""
        abilities = [*self._system.rules, *profile.every_ability]
        changes = [change for ability in abilities for change in ability.changes]
        responses = [(ability, event) for ability in abilities for event in ability.results]
        conditions = [w.condition for w in profile.weapons if w.condition is not None]
        minds_its_turn = (
            self._all_mind_their_turn
            or self._any_minds_turn(changes)
            or any(self._of_turn.intersection(names_in(test)) for test in conditions)
            or any(self._reads_turn(*response) for response in responses)
        )
        has_costly_weapon = any(weapon.uses or weapon.area for weapon in profile.weapons)
        has_trait = {
            Trait.AURAS: any(change.whom != Whom.SELF for change in changes),
            Trait.FREE_ACTIONS: any(action.written.cost == 0 for action in menu),
            Trait.SPECIAL_ACTIONS: any(action.is_special for action in menu),
            Trait.WEAPON_CONDITIONS: bool(conditions),
            Trait.WEAPON_CHOICES: has_costly_weapon or minds_its_turn,
            Trait.COSTLY_WEAPONS: has_costly_weapon,
            Trait.PAID_CHANGES: any(change.payment for change in changes),
            Trait.MINDS_ITS_TURN: minds_its_turn,
            Trait.AFTERMATH: any(self.is_foreseen(*response) for response in responses),
            Trait.INFLUENCE: any(map(_has_influence, profile.abilities)),
            Trait.PICKS_HERO: any(weapon.picks_hero for weapon in profile.weapons),
        }
        return as_bits(trait for trait, has_it in has_trait.items() if has_it)

    def uses_stat(self, stat: str) -> bool:
        """Return whether any model could have one of the `YIELDING_STATS` at other than 0."""
        name = self._system.names.yielding[stat]
        if self._system.planner.varies(f"attacker.{name}"):
            return True
        return any(p.stats[name] for squad in self._loaded.units.values() for p in squad.profiles)

    def used_up_by(self, procedure: Procedure, role: str = "attacker") -> int:
        """Return as bits the counters of a role that a procedure reads, and so uses up."""
        counters = self._loaded.ruleset.counters
        return as_bits(
            n
            for n, (id, counter) in enumerate(counters.items())
            if counter.lasts == "used" and f"{role}.{id}" in procedure.reads
        )

    def counter_rows(self) -> Iterator[dict[str, Any]]:
        """Yield the fields of each `Counter`."""
        system = self._system
        has_choices = self.has_options or any(action.is_special for action in self._actions)
        inflicted = [result for result in system.attack.results if result.whom == Whom.OTHER]
        read_in_turns = {
            name for p in (system.attack, *system.questions.values()) for name in p.reads
        }
        for (ability, event), procedure in system.events.items():
            if has_choices or self.is_foreseen(ability, event):
                inflicted += procedure.results
            if event in _OF_TURNS and any(r.outcome == Outcome.SKIP for r in procedure.results):
                read_in_turns |= procedure.reads
        ammunition = _own_counters(action for action in self._actions if action.written.attack)
        ammunition |= _counters_in(r for r in system.attack.results if r.whom == Whom.SELF)
        for n, (id, counter) in enumerate(self._loaded.ruleset.counters.items()):
            yield {
                "start": counter.start,
                "most": counter.most,
                "lasts": _LASTS.get(counter.lasts, Lasts.ROUNDS),
                "rounds": counter.lasts if isinstance(counter.lasts, int) else 1,
                "has_harm": counter.harm is not None,
                "harm": _USUAL_HARM if counter.harm is None else counter.harm,
                "is_read": not system.reads.isdisjoint((f"attacker.{id}", f"target.{id}")),
                "changes_turns": f"attacker.{id}" in read_in_turns,
                "changes_harm": f"target.{id}" in read_in_turns,
                "is_inflicted": n in _counters_in(inflicted),
                "is_ammunition": n in ammunition,
            }

    def rolls_dice(self, question: Procedure) -> bool:
        """Return whether a question may roll dice: in its formula, a change, or anyone's stats."""
        planner = self._system.planner
        formulas = [step.formula for step in question.steps]
        for step in question.steps:
            changes = planner.changes_to(step.name, question.scope)
            formulas += [change.value for change in changes]
        has_rolled_stat = any(step.name in planner.rolled for step in question.steps)
        return has_rolled_stat or any(map(throws_in, formulas))


def _counters_in(results: Iterable[Result]) -> set[int]:
    return {result.counter for result in results if result.outcome in ON_COUNTERS}


def _own_counters(actions: Iterable[Action]) -> set[int]:
    """Return the counters that these actions may change on the unit that takes them."""
    counters = set()
    for action in actions:
        counters |= _counters_in(r for r in action.results if r.whom != Whom.ENEMIES)
        if action.payment:
            counters |= {spend.index for spend in action.payment.spends if not spend.is_pool}
    return counters


def _has_influence(ability: Ability) -> bool:
    """Return whether an ability does something to the units near its model, turn after turn."""
    effects: list[Change | Result] = list(ability.changes)
    for event in _OF_TURNS:
        effects += ability.results.get(event, [])
    return any(effect.whom != Whom.SELF and effect.within < float("inf") for effect in effects)
