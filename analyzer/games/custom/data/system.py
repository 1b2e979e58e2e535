"""A ruleset's rules as procedures."""

import functools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from analyzer.dice.expressions import Expression, call, is_number
from analyzer.errors import unknown
from analyzer.games.custom.data import schema
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action, read_action
from analyzer.games.custom.data.effects import Change, Formulas, Result
from analyzer.games.custom.data.names import ATTACK, Names, Place
from analyzer.games.custom.data.procedures import Planner, Procedure, unread
from analyzer.games.custom.data.profiles import Profile, Squad, Weapon
from analyzer.games.custom.data.schema import CustomRuleset
from analyzer.games.custom.data.values import mean_of
from analyzer.games.custom.data.vocabulary import BUILT_IN, IMMOBILE, Event, Outcome, Whom
from analyzer.ruleset.model.tree import Path
from analyzer.ruleset.model.validation import Faults

# The actions of a ruleset that lists no move and no attack.
USUAL_ACTIONS = {"move": schema.Action(move="move"), "attack": schema.Action(attack="any")}
LEADER = ("turn", "leader")  # the key of the question of who takes the army's tests


@dataclass(frozen=True, eq=False)
class System:
    """A ruleset's rules, resolved into procedures."""

    names: Names
    planner: Planner
    attack: Procedure
    # The procedures that only give a value. A key is a built-in stat, `LEADER`, or a pair: an
    # action with "move", "if" or "target", "if" with a weapon's condition, or "slow" with terrain.
    questions: dict[Hashable, Procedure]
    events: dict[tuple[Ability, Event], Procedure]
    effects: dict[Action, Procedure]  # of each action that has any
    rules: tuple[Ability, ...]  # the abilities that every model has
    actions: tuple[Action, ...]  # those that every unit has
    bare_hands: Weapon  # what a target with no melee weapon answers with

    def menu_of(self, squad: Squad) -> list[Action]:
        """Return the actions that every unit has, and then those of a roster's abilities."""
        abilities = (ability for profile in squad.profiles for ability in profile.abilities)
        own = (action for ability in abilities for action in ability.actions)
        return [*self.actions, *dict.fromkeys(own)]

    @property
    def procedures(self) -> list[Procedure]:
        responses = [*self.events.values(), *self.effects.values()]
        return [self.attack, *self.questions.values(), *responses]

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
        return {name for procedure in self.procedures for name in procedure.reads}


def system_of(
    rules: CustomRuleset,
    names: Names,
    common_rules: Sequence[Ability],
    abilities: Sequence[Ability],
    squads: Sequence[Squad],
    bare_hands: Weapon,
) -> System:
    """Resolve a ruleset's rules. Raise `Faults` if any is wrong.

    `abilities` are all that were read, whether or not a model has them.
    """
    changes: dict[str, list[Change]] = defaultdict(list)
    for change in dict.fromkeys(change for ability in abilities for change in ability.changes):
        changes[change.name].append(change)
    rolled = set(_rolled_stats(squads))
    rolled |= {f"target_weapon.{stat}" for stat in _dice_among(bare_hands.stats)}
    planner = Planner(dict(changes), rolled)
    menu = _common_menu(rules, names)
    actions = [*menu, *(action for ability in abilities for action in ability.actions)]
    events = {
        (ability, event): planner.procedure(
            ability.id, ability.steps, results, [*ability.path, "steps"]
        )
        for ability in abilities
        for event, results in ability.results.items()
    }
    effects = {
        action: planner.procedure(
            action.scope, action.steps, action.results, [*action.path, "steps"]
        )
        for action in actions
        if action.results
    }
    questions = {
        key: planner.procedure(_scope_of(key), {"?:answer": formula}, (), path)
        for key, formula, path in _questions(rules, actions, names, squads)
    }
    return System(
        names=names,
        planner=planner,
        attack=_attack(rules, names, planner),
        questions=questions,
        events=events,
        effects=effects,
        rules=tuple(common_rules),
        actions=(*menu, *(action for rule in common_rules for action in rule.actions)),
        bare_hands=bare_hands,
    )


def _scope_of(question: Hashable) -> str:
    """Return the `when` of the effects that change only this question: an action, for its move."""
    match question:
        case (Action() as action, "move"):
            return action.scope
    return ""


def _common_menu(rules: CustomRuleset, names: Names) -> list[Action]:
    written = rules.actions
    if all(action.move is None and action.attack is None for action in written.values()):
        written = USUAL_ACTIONS | written
    formulas = Formulas(rules, names, {})
    return [
        read_action(formulas, id, entry, None, ["actions", id]) for id, entry in written.items()
    ]


def _questions(
    rules: CustomRuleset, actions: Sequence[Action], names: Names, squads: Sequence[Squad]
) -> Iterator[tuple[Hashable, Expression, Path]]:
    """Yield each question's key, formula and path. The built-in stats come first."""
    for stat in BUILT_IN:
        yield stat, names.formula(stat, Place(), ["stats"]), ["stats"]
    for stat, name in names.yielding.items():
        yield stat, f"attacker.{name}", ["stats"]
    yield LEADER, names.formula(rules.turn.leader or "0", Place(), [*LEADER]), [*LEADER]
    profiles = [profile for squad in squads for profile in squad.profiles]
    has_immobile = any(IMMOBILE in profile.stats for profile in profiles)
    for action in actions:
        move = action.move
        if move is not None and has_immobile:
            move = call("if", f"attacker.{IMMOBILE}", 0, move)
        parts = {"move": move, "if": action.condition, "target": action.target_condition}
        for key, formula in parts.items():
            if formula is not None:
                yield (action, key), formula, action.path
    conditions = (weapon.condition for profile in profiles for weapon in profile.weapons)
    for condition in dict.fromkeys(conditions):
        if condition is not None:
            yield ("if", condition), condition, ["rosters"]
    for id, kind in rules.terrain.items():
        if kind.slow is not None:
            path: Path = ["terrain", id, "slow"]
            yield ("slow", id), names.formula(kind.slow, Place(), path), path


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
