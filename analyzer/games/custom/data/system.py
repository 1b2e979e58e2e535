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

# The actions of a ruleset that lists none.
USUAL_ACTIONS = {"move": Action(move="move"), "attack": Action(attack="any")}


@dataclass(frozen=True, eq=False)
class System:
    """A ruleset's rules, resolved into procedures."""

    names: Names
    planner: Planner
    attack: Procedure
    questions: dict[str, Procedure]  # a built-in stat, or an action's `ID.move` or `ID.if`
    events: dict[tuple[Ability, Event], Procedure]
    rules: tuple[Ability, ...]  # the abilities that every model has
    actions: dict[str, Action]
    bare_hands: Weapon  # what a target with no melee weapon answers with

    def stats_read(self, role: str) -> list[str]:
        """Return the stats of one role that the attack, or a change to it, reads."""
        names = (name.partition(".") for name in self.attack.reads - self.names.facts.keys())
        return sorted(stat for prefix, _dot, stat in names if prefix == role)

    def guard_of(self, profile: Profile) -> Weapon:
        """Return a model's `target_weapon`: its melee weapon with the highest stats."""
        stats = self.stats_read("target_weapon")
        melee = [weapon for weapon in profile.weapons if weapon.is_melee]
        if not stats or not melee:
            return self.bare_hands
        return max(melee, key=lambda w: sum(mean_of(w.stats.get(stat, 0)) for stat in stats))

    @functools.cached_property
    def reads(self) -> set[str]:
        """Every name that any procedure reads."""
        procedures = (self.attack, *self.questions.values(), *self.events.values())
        return {name for procedure in procedures for name in procedure.reads}


def system_of(
    rules: CustomRuleset,
    names: Names,
    common_rules: Sequence[Ability],
    abilities: Sequence[Ability],
    squads: Sequence[Squad],
    bare_hands: Weapon,
    fractions: FractionalStats,
) -> System:
    """Resolve and check a ruleset's rules. Raise `Faults` if any is wrong or would be ignored.

    `abilities` are all that were read, whether or not a model has them.
    """
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in dict.fromkeys(change for ability in abilities for change in ability.changes):
        changes[change.name].append(change)
    rolled = set(_rolled_stats(squads))
    rolled |= {f"target_weapon.{stat}" for stat in _dice_among(bare_hands.stats)}
    planner = Planner(dict(changes), rolled)
    actions = rules.actions or USUAL_ACTIONS
    questions = _questions(actions, names, planner, squads)
    events = {
        (ability, event): planner.procedure(
            ability.id, ability.steps, results, [*ability.path, "steps"]
        )
        for ability in abilities
        for event, results in ability.results.items()
    }
    attack = _attack(rules, names, planner)
    system = System(
        names, planner, attack, questions, events, tuple(common_rules), actions, bare_hands
    )
    faults = [*_idle_faults(rules, system, abilities), *_action_faults(rules, actions)]
    faults += _misplaced_flags(system, squads)
    faults += fraction_faults(attack, ["attack", "steps"], planner, fractions)
    for (ability, _event), procedure in events.items():
        faults += fraction_faults(procedure, [*ability.path, "steps"], planner, fractions)
    if faults:
        raise Faults(faults)
    return system


def _questions(
    actions: dict[str, Action], names: Names, planner: Planner, squads: Sequence[Squad]
) -> dict[str, Procedure]:
    """Return a procedure for each built-in stat, and then for each action's move and condition."""
    written: dict[str, tuple[str, Path]] = {stat: (stat, ["stats"]) for stat in BUILT_IN}
    for id, action in actions.items():
        for key, text in (("move", action.move), ("if", action.condition)):
            if text is not None:
                written[f"{id}.{key}"] = text, ["actions", id, key]
    answers = {key: names.formula(text, Place(), path) for key, (text, path) in written.items()}
    has_immobile = any(IMMOBILE in profile.stats for squad in squads for profile in squad.profiles)
    questions = {}
    for key, (_text, path) in written.items():
        answer = answers[key]
        if has_immobile and key.endswith(".move"):
            answer = call("if", f"attacker.{IMMOBILE}", 0, answer)
        questions[key] = planner.procedure("", {"?:answer": answer}, (), path)
    return questions


def _rolled_stats(squads: Iterable[Squad]) -> Iterator[str]:
    """Yield the full names of the stats that are dice for some model or weapon."""
    for squad in squads:
        for profile in squad.profiles:
            for stat in _dice_among(profile.stats):
                yield from (f"attacker.{stat}", f"target.{stat}")
            for weapon in profile.weapons:
                for stat in _dice_among(weapon.stats):
                    yield from (f"weapon.{stat}", f"target_weapon.{stat}")


def _dice_among(stats: dict[str, Expression]) -> list[str]:
    return [stat for stat, value in stats.items() if not is_number(value)]


def _attack(rules: CustomRuleset, names: Names, planner: Planner) -> Procedure:
    """Return the attack's procedure. Its results are the damage and what it adds to counters."""
    written, path = rules.attack.steps, ["attack", "steps"]
    if "damage" not in written:
        raise Faults.of("a step must be called 'damage': the HP that one blow takes", *path)
    place = Place(ATTACK, written, role="", in_attack=True)
    faults = []
    steps: dict[str, Expression] = {}
    for name, text in written.items():
        try:
            steps[f"{ATTACK}:{name}"] = names.formula(text, place, [*path, name])
        except Faults as error:
            faults += error.faults
    faults += names.step_faults(written, path)
    if faults:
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


def _idle_faults(
    rules: CustomRuleset, system: System, abilities: Sequence[Ability]
) -> Iterator[Fault]:
    """Yield a fault for each stat, counter and part of an ability that would change nothing."""
    reads = system.reads
    of_models = {name.partition(".")[2] for name in reads if "weapon." not in name}
    of_weapons = {name.partition(".")[2] for name in reads if "weapon." in name}
    idle = "no formula reads it, so it would change nothing; use it, or remove it"
    for holder, read in (("model", of_models), ("weapon", of_weapons)):
        for stat in getattr(rules.stats, holder).keys() - read - set(FIXED[holder]):
            if (holder, stat) == ("model", "move"):  # which every ruleset inherits
                cause = "none reads the stat 'move'; use it in an action's move, or remove it"
                yield ["actions"], f"{cause} with stats: {{model: {{move: null}}}}"
            else:
                yield ["stats", holder, stat], f"{idle} (if it is inherited, set it to null)"
    events = [result for procedure in system.events.values() for result in procedure.results]
    changed_counters = [
        r.counter for r in (*events, *system.attack.results) if r.outcome >= Outcome.ADD
    ]
    for n, counter in enumerate(rules.counters):
        if counter not in of_models:
            yield ["counters", counter], idle
        elif n not in changed_counters and not any(
            counter in a.add for a in system.actions.values()
        ):
            yield ["counters", counter], "no attack, action or event ever adds to it"
    for ability in abilities:
        yield from _idle_ability_faults(system, ability, of_models, of_weapons)


def _misplaced_flags(system: System, squads: Sequence[Squad]) -> Iterator[Fault]:
    """Yield a fault for each bare ability on a model that is read of weapons, or the reverse."""
    # Both of these pair a name or an ability with whether it is a weapon's.
    read = {("weapon." in name, name.partition(".")[2]) for name in system.reads}
    for squad in squads:
        if "+" in squad.id:  # a roster with an upgrade, which is not written anywhere
            continue
        weapons = [weapon for profile in squad.profiles for weapon in profile.weapons]
        listed = [(False, ability) for profile in squad.profiles for ability in profile.abilities]
        listed += [(True, ability) for weapon in weapons for ability in weapon.abilities]
        for is_on_weapon, ability in dict.fromkeys(listed):
            name = as_name(ability.id)
            is_elsewhere = (not is_on_weapon, name) in read and (is_on_weapon, name) not in read
            if ability.modelled and is_elsewhere and not ability.has_effects:
                holder = "a model" if is_on_weapon else "a weapon"
                cause = f"formulas read '{ability.id}' only of {holder}; list it there"
                yield ["rosters", squad.id], cause


def _idle_ability_faults(
    system: System, ability: Ability, of_models: set[str], of_weapons: set[str]
) -> Iterator[Fault]:
    """`of_models` and `of_weapons` are the names that formulas read of each."""
    is_read = as_name(ability.id) in of_models | of_weapons
    if ability.modelled and not (ability.has_effects or is_read):
        yield ability.path, "does nothing; give it effects, or mark it 'modelled: false'"
    responses = [procedure for (owner, _), procedure in system.events.items() if owner is ability]
    for name in unread(ability.steps, responses):
        yield [*ability.path, "steps", name], "nothing reads this step"
    yield from system.names.step_faults(list(map(plain, ability.steps)), [*ability.path, "steps"])
    procedures = (system.attack, *system.events.values())
    for change in ability.changes:
        if not change.scope or is_step(change.name):
            continue
        if not any(p.scope == change.scope and change.name in p.reads for p in procedures):
            cause = f"'{change.scope}' never reads {change.name}, so this would do nothing"
            yield change.path, cause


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
