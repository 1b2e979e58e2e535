"""Each roster's actions, weapons and abilities, as the ledger counts them."""

from collections.abc import Collection, Iterator

from analyzer.dice.expressions import Call, Expression, bind, names_in
from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.names import Place, as_name
from analyzer.games.custom.data.profiles import Profile, Squad
from analyzer.games.custom.data.schema import Action
from analyzer.games.custom.data.system import System
from analyzer.games.custom.data.vocabulary import IMMOBILE
from analyzer.games.usables import Usable, distinct
from analyzer.ruleset.model.tree import slug


def usables_of(loaded: Loaded) -> dict[str, list[Usable]]:
    system, squads = loaded.system, loaded.squads.values()
    found: dict[str, list[Usable]] = {squad.id: [] for squad in squads}
    for id, action in system.actions.items():
        owners = _owners(system, action, squads)
        key, name = f"action:{id}", str(action.name or id)
        for roster, usables in found.items():
            usables.append(Usable("action", key, name, roster not in owners))
    flags = {name.partition(".")[2] for name in system.reads}
    # Tactics and scoring ask these too, and no use is counted then.
    asked = {name for question in system.questions.values() for name in question.reads}
    for squad in squads:
        for profile in squad.profiles:
            found[squad.id] += _weapons(system, profile)
            found[squad.id] += [
                Usable(
                    "ability", f"ability:{a.id}", str(a.name), False, _is_passive(a, flags, asked)
                )
                for a in profile.every_ability
                if a.modelled
            ]
    return {roster: distinct(usables) for roster, usables in found.items()}


def _weapons(system: System, profile: Profile) -> Iterator[Usable]:
    guard = system.guard_of(profile)  # it works in the enemy's attacks
    for weapon in profile.weapons:
        key = f"weapon:{slug(weapon.name.fixed)}"
        yield Usable("weapon", key, str(weapon.name), is_passive=weapon is guard)


def _is_passive(ability: Ability, flags: Collection[str], asked: Collection[str]) -> bool:
    if ability.first or as_name(ability.id) in flags:
        return True
    if any(change.name in asked for change in ability.changes):
        return True
    return not (ability.changes or ability.results or ability.weapon)


def _owners(system: System, action: Action, squads: Collection[Squad]) -> set[str]:
    """Those who can take an action whose `if` keeps it from at least half of the rosters."""
    if action.condition is None:
        return set()
    condition = system.names.formula(action.condition, Place(), [])
    allowed = [s for s in squads if any(_may_meet(system, p, condition) for p in s.profiles)]
    if 2 * len(allowed) > len(squads):
        return set()
    return {s.id for s in allowed if any(_is_equipped(p, action) for p in s.profiles)}


def _may_meet(system: System, profile: Profile, condition: Expression) -> bool:
    """At some moment of a battle, by what of the profile never changes."""
    fixed = {
        name: value
        for name in names_in(condition)
        if name not in system.names.facts and not system.planner.varies(name)
        if isinstance(value := profile.stats.get(name.partition(".")[2], 0), int | float)
    }
    return not _is_false(bind(condition, fixed))


def _is_false(test: Expression) -> bool:
    if isinstance(test, Call) and test.function == "and":
        return any(map(_is_false, test.arguments))
    return test == 0


def _is_equipped(profile: Profile, action: Action) -> bool:
    if action.attack is None or action.charge:
        return IMMOBILE not in profile.stats
    kinds = {"melee" if weapon.is_melee else "ranged" for weapon in profile.weapons}
    return bool(kinds) if action.attack == "any" else action.attack in kinds
