"""Each roster's actions, weapons and abilities, as the ledger counts them."""

from collections.abc import Collection, Iterator

from analyzer.dice.expressions import Call, Expression, bind, names_in
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.forces import seats_taken
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import as_name
from analyzer.games.custom.data.profiles import Profile, Squad
from analyzer.games.custom.data.system import System
from analyzer.games.custom.data.vocabulary import GETS_IN, GETS_OUT, IMMOBILE
from analyzer.games.usables import Usable, distinct
from analyzer.language import _
from analyzer.ruleset.model.tree import slug


def usables_of(loaded: Loaded) -> dict[str, list[Usable]]:
    """Return what each roster can use, by the roster's id."""
    system, squads = loaded.system, loaded.squads.values()
    by_roster: dict[str, list[Usable]] = {squad.id: [] for squad in squads}
    for action in system.actions:
        specialists = _specialists(system, action, squads)
        for roster, usables in by_roster.items():
            usables.append(
                Usable("action", action.use, str(action.name), roster not in specialists)
            )
    if any(squad.carries for squad in squads):
        for squad in squads:
            if seats_taken(loaded.seats, squad):
                by_roster[squad.id].append(Usable("action", GETS_IN, _("get in"), True))
                by_roster[squad.id].append(Usable("action", GETS_OUT, _("get out"), True))
    for rule in system.rules:
        if rule.has_options:
            for usables in by_roster.values():
                usables.append(Usable("ability", f"ability:{rule.id}", str(rule.name), True))
    flags = {name.partition(".")[2] for name in system.reads}
    # The tactics and the scoring read these stats too, and count no use when they do.
    asked = {name for question in system.questions.values() for name in question.reads}
    for squad in squads:
        for profile in squad.profiles:
            by_roster[squad.id] += _weapons(system, profile)
            for ability in profile.every_ability:
                if ability.modelled:
                    key = f"ability:{ability.id}"
                    is_passive = _is_passive(ability, flags, asked)
                    by_roster[squad.id].append(
                        Usable("ability", key, str(ability.name), False, is_passive)
                    )
                    by_roster[squad.id] += _actions(ability)
    return {roster: distinct(usables) for roster, usables in by_roster.items()}


def _actions(ability: Ability) -> Iterator[Usable]:
    """Yield an ability's actions, unless its own row would have the same name and count."""
    does_one_thing = len(ability.actions) == 1 and not (ability.changes or ability.results)
    for action in ability.actions:
        if not (does_one_thing and str(action.name) == str(ability.name)):
            yield Usable("action", action.use, str(action.name))


def _weapons(system: System, profile: Profile) -> Iterator[Usable]:
    guard = system.guard_of(profile)  # it works in the enemy's attacks
    for weapon in profile.weapons:
        key = f"weapon:{slug(weapon.name.fixed)}"
        yield Usable("weapon", key, str(weapon.name), is_passive=weapon is guard)


def _is_passive(ability: Ability, flags: Collection[str], asked: Collection[str]) -> bool:
    """Return whether an ability can work without any use of it being counted.

    `flags` are the names that formulas read, and `asked` the stats that questions read.
    """
    if ability.alters_arms or ability.shares or as_name(ability.id) in flags:
        return True
    if any(change.name in asked for change in ability.changes):
        return True
    return not ability.has_effects


def _specialists(system: System, action: Action, squads: Collection[Squad]) -> set[str]:
    """Return the rosters that can take an action, if its `if` bars at least half of them."""
    if action.condition is None:
        return set()
    condition = action.condition
    allowed = [s for s in squads if any(_may_meet(system, p, condition) for p in s.profiles)]
    if 2 * len(allowed) > len(squads):
        return set()
    return {s.id for s in allowed if any(_is_equipped(p, action) for p in s.profiles)}


def _may_meet(system: System, profile: Profile, condition: Expression) -> bool:
    """Return whether a model could ever meet a condition, judging by its unchanging stats."""
    fixed = {}
    for name in names_in(condition):
        if name in system.names.facts or system.planner.varies(name):
            continue
        value = profile.stats.get(name.partition(".")[2], 0)
        if isinstance(value, int | float):
            fixed[name] = value
    return not _is_false(bind(condition, fixed))


def _is_false(test: Expression) -> bool:
    if isinstance(test, Call) and test.function == "and":
        return any(map(_is_false, test.arguments))
    return test == 0


def _is_equipped(profile: Profile, action: Action) -> bool:
    """Return whether a model has what an action needs: a move, or the right kind of weapon."""
    attack = action.written.attack
    if action.is_special:
        return True
    if attack is None or action.written.charge:
        return IMMOBILE not in profile.stats
    kinds = {"melee" if weapon.is_melee else "ranged" for weapon in profile.weapons}
    if attack == "any":
        return bool(kinds)
    return attack in kinds
