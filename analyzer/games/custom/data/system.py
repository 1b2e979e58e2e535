"""A ruleset's rules as procedures, with a refusal of whatever they would ignore."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from analyzer.dice.expressions import Expression, call, is_number
from analyzer.errors import unknown
from analyzer.games.custom.data.abilities import Ability, Change, Result
from analyzer.games.custom.data.fractions import FractionalStats, fraction_faults
from analyzer.games.custom.data.names import ATTACK, Names, Place, as_name, is_step
from analyzer.games.custom.data.procedures import Planner, Procedure, plain, unread
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.schema import Action, CustomRuleset
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import BUILT_IN, FIXED, IMMOBILE, Event, Outcome, Whom
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Fault, Faults

# For a ruleset that lists none.
USUAL_ACTIONS = {"move": Action(move="move"), "attack": Action(attack="any")}


@dataclass(frozen=True, eq=False)
class System:
    names: Names
    planner: Planner
    attack: Procedure
    questions: dict[str, Procedure]  # a built-in stat, or an action's `ID.move` or `ID.if`
    events: dict[tuple[Ability, Event], Procedure]
    rules: tuple[Ability, ...]  # that every model has
    actions: dict[str, Action]
    bare_hands: Weapon  # what a target with no melee weapon answers with

    def stats_read(self, role: str) -> list[str]:
        """By the attack, or by an effect on it."""
        names = (name.partition(".") for name in self.attack.reads - self.names.facts.keys())
        return sorted(stat for prefix, _dot, stat in names if prefix == role)

    def guard_of(self, profile: Profile) -> Weapon:
        """The melee weapon that it answers an attack with: the one with the highest stats."""
        stats = self.stats_read("target_weapon")
        melee = [weapon for weapon in profile.weapons if weapon.is_melee and stats]
        return max(
            melee,
            key=lambda weapon: sum(mean_of(weapon.stats.get(stat, 0)) for stat in stats),
            default=self.bare_hands,
        )

    @functools.cached_property
    def reads(self) -> set[str]:
        procedures = (self.attack, *self.questions.values(), *self.events.values())
        return {name for procedure in procedures for name in procedure.reads}


def system_of(
    rules: CustomRuleset,
    names: Names,
    everyones: Sequence[Ability],
    abilities: Sequence[Ability],
    squads: Sequence[Squad],
    bare_hands: Weapon,
    fractions: FractionalStats,
) -> System:
    """`abilities` are all that were read, used or not. Raises `Faults`."""
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in dict.fromkeys(change for ability in abilities for change in ability.changes):
        changes[change.name].append(change)
    rolled = set(_rolled_stats(squads))
    rolled |= {
        f"target_weapon.{s}" for s, value in bare_hands.stats.items() if not is_number(value)
    }
    planner = Planner(dict(changes), rolled)
    actions = rules.actions or USUAL_ACTIONS
    formulas: dict[str, tuple[str, Path]] = {stat: (stat, ["stats"]) for stat in BUILT_IN}
    for id, action in actions.items():
        for key, text in (("move", action.move), ("if", action.condition)):
            if text is not None:
                formulas[f"{id}.{key}"] = text, ["actions", id, key]
    answers = {key: names.formula(text, Place(), path) for key, (text, path) in formulas.items()}
    if any(IMMOBILE in profile.stats for squad in squads for profile in squad.profiles):
        for key in (key for key in answers if key.endswith(".move")):
            answers[key] = call("if", f"attacker.{IMMOBILE}", 0, answers[key])
    questions = {
        key: planner.procedure("", {"?:answer": answer}, (), formulas[key][1])
        for key, answer in answers.items()
    }
    events = {
        (ability, event): planner.procedure(
            ability.id, ability.steps, results, [*ability.path, "steps"]
        )
        for ability in abilities
        for event, results in ability.results.items()
    }
    attack = _attack(rules, names, planner)
    system = System(
        names, planner, attack, questions, events, tuple(everyones), actions, bare_hands
    )
    faults = [*_ignored(rules, system, abilities), *_action_faults(rules, actions)]
    faults += _misplaced_flags(system, squads)
    faults += fraction_faults(attack, ["attack", "steps"], planner, fractions)
    for (ability, _event), procedure in events.items():
        faults += fraction_faults(procedure, [*ability.path, "steps"], planner, fractions)
    if faults:
        raise Faults(faults)
    return system


def _rolled_stats(squads: Iterable[Squad]) -> Iterator[str]:
    for profile in (profile for squad in squads for profile in squad.profiles):
        for stat in (stat for stat, value in profile.stats.items() if not is_number(value)):
            yield from (f"attacker.{stat}", f"target.{stat}")
        for weapon in profile.weapons:
            for stat in (stat for stat, value in weapon.stats.items() if not is_number(value)):
                yield from (f"weapon.{stat}", f"target_weapon.{stat}")


def _attack(rules: CustomRuleset, names: Names, planner: Planner) -> Procedure:
    written, path = rules.attack.steps, ["attack", "steps"]
    if "damage" not in written:
        raise Faults.of("a step must be called 'damage': the HP that one blow takes", *path)
    place, faults = Place(ATTACK, written, role="", in_attack=True), []
    steps: dict[str, Expression] = {}
    for name, text in written.items():
        try:
            steps[f"{ATTACK}:{name}"] = names.formula(text, place, [*path, name])
        except Faults as error:
            faults += error.faults
    if faults := [*faults, *names.step_faults(written, path)]:
        raise Faults(faults)
    results = [Result(Outcome.WOUND, call("max", f"{ATTACK}:damage", 0), Whom.OTHER)]
    if "damage_back" in written:
        results.append(Result(Outcome.WOUND, call("max", f"{ATTACK}:damage_back", 0), Whom.SELF))
    counters = [f"{role}.{name}" for role in ("attacker", "target") for name in rules.counters]
    for section, outcome in (("add", Outcome.ADD), ("add_once", Outcome.ADD_ONCE)):
        for key, text in getattr(rules.attack, section).items():
            if key not in counters:
                raise Faults.of(unknown("counter", key, counters), "attack", section, key)
            role, counter = divmod(counters.index(key), len(rules.counters))
            amount = names.formula(text, place, ["attack", section, key])
            results.append(Result(outcome, amount, Whom(role), counter=counter))
    procedure = planner.procedure(ATTACK, steps, results, path)
    for name in unread(steps, [procedure]):
        cause = "nothing reads this step; use it, or remove it (if it is inherited, set it to null)"
        faults.append(([*path, name], cause))
    if faults:
        raise Faults(faults)
    return procedure


def _ignored(rules: CustomRuleset, system: System, abilities: Sequence[Ability]) -> Iterator[Fault]:
    reads = system.reads
    of_models = {name.partition(".")[2] for name in reads if "weapon." not in name}
    of_weapons = {name.partition(".")[2] for name in reads if "weapon." in name}
    idle = "no formula reads it, so it would change nothing; use it, or remove it"
    for of, read in (("model", of_models), ("weapon", of_weapons)):
        for stat in getattr(rules.stats, of).keys() - read - set(FIXED[of]):
            if (of, stat) == ("model", "move"):  # which every ruleset inherits
                cause = "none reads the stat 'move'; use it in an action's move, or remove it"
                yield ["actions"], f"{cause} with stats: {{model: {{move: null}}}}"
            else:
                yield ["stats", of, stat], f"{idle} (if it is inherited, set it to null)"
    events = [result for procedure in system.events.values() for result in procedure.results]
    given = [r.counter for r in (*events, *system.attack.results) if r.outcome >= Outcome.ADD]
    for n, counter in enumerate(rules.counters):
        if counter not in of_models:
            yield ["counters", counter], idle
        elif n not in given and not any(counter in a.add for a in system.actions.values()):
            yield ["counters", counter], "no attack, action or event ever adds to it"
    for ability in abilities:
        yield from _idle_parts(system, ability, of_models, of_weapons)


def _misplaced_flags(system: System, squads: Sequence[Squad]) -> Iterator[Fault]:
    """An ability with no effects works only on the kind of holder that a formula asks it of."""
    asked = {("weapon." in name, name.partition(".")[2]) for name in system.reads}
    for squad in (squad for squad in squads if "+" not in squad.id):
        held = [(False, a) for profile in squad.profiles for a in profile.abilities]
        held += [(True, a) for p in squad.profiles for w in p.weapons for a in w.abilities]
        for is_on_weapon, ability in dict.fromkeys(held):
            name = as_name(ability.id)
            works = ability.changes or ability.results or ability.weapon or ability.first
            is_elsewhere = (not is_on_weapon, name) in asked and (is_on_weapon, name) not in asked
            if ability.modelled and is_elsewhere and not works:
                holder = "a model" if is_on_weapon else "a weapon"
                cause = f"formulas read '{ability.id}' only of {holder}; list it there"
                yield ["rosters", squad.id], cause


def _idle_parts(
    system: System, ability: Ability, of_models: set[str], of_weapons: set[str]
) -> Iterator[Fault]:
    works = ability.changes or ability.results or ability.weapon or ability.first
    if ability.modelled and not (works or as_name(ability.id) in of_models | of_weapons):
        yield ability.path, "does nothing; give it effects, or mark it 'modelled: false'"
    own = [procedure for (owner, _), procedure in system.events.items() if owner is ability]
    for name in unread(ability.steps, own):
        yield [*ability.path, "steps", name], "nothing reads this step"
    yield from system.names.step_faults(list(map(plain, ability.steps)), [*ability.path, "steps"])
    for change in (change for change in ability.changes if change.scope):
        procedures = (system.attack, *system.events.values())
        reads = {name for each in procedures if each.scope == change.scope for name in each.reads}
        if not (is_step(change.name) or change.name in reads):
            yield (
                change.path,
                f"'{change.scope}' never reads {change.name}, so this would do nothing",
            )


def _action_faults(rules: CustomRuleset, actions: dict[str, Action]) -> Iterator[Fault]:
    turn = rules.turn
    for id, action in actions.items():
        for counter in action.add.keys() - rules.counters.keys():
            yield ["actions", id, "add", counter], unknown("counter", counter, rules.counters)
        if turn.phases and not any(id in listed for listed in turn.phases.values()):
            yield ["actions", id], "no phase lists it, so it could never be taken"
    for phase, listed in turn.phases.items():
        for n, id in enumerate(listed):
            if id not in actions:
                yield ["turn", "phases", phase, n], unknown("action", id, actions)
    for n, phase in enumerate(turn.shared_phases):
        if phase not in turn.phases:
            yield ["turn", "shared_phases", n], unknown("phase", phase, turn.phases)
    if not any(action.attack for action in actions.values()):
        yield ["actions"], "none of them attacks"
    if rules.engagement.by == "charge" and not any(action.charge for action in actions.values()):
        yield ["engagement", "by"], "no action is a charge, so nobody could ever engage"
    if turn.shared_phases and turn.order != "sides":
        yield ["turn", "shared_phases"], "these need 'order: sides'; in any other, all are shared"
    if turn.group > 1 and turn.order != "alternate":
        yield ["turn", "group"], "groups need 'order: alternate'"
