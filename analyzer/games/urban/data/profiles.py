"""Rosters with their defaults and abilities worked in: one profile for each kind of model."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from analyzer import limits
from analyzer.errors import unknown
from analyzer.games.urban.data.abilities import Ability, Library
from analyzer.games.urban.data.effects import Effect
from analyzer.games.urban.data.schema import Model, Roster, Weapon
from analyzer.games.urban.data.vocabulary import Do, When
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import slug
from analyzer.ruleset.model.validation import Fault, Faults

LIFELESS = {"construct", "undead"}
_WITH_WEAPON = (When.ATTACKING, When.HIT, When.AFTER_ATTACK, When.KILL)
_WIELDS = (Do.STRIKE_BACK, Do.ATTACK, Do.ARRIVE, Do.PLANT)


@dataclass(frozen=True, eq=False)
class Arm:
    """A weapon as one model carries it."""

    weapon: Weapon
    ability: str | None = None  # the ability that brings it
    reserved: bool = False  # only that ability uses it
    is_charge: bool = False  # that ability plants it


@dataclass(frozen=True, eq=False)
class BoundEffect:
    """One effect of an ability, tied to the weapons of the model that has it."""

    ability: str  # its id
    effect: Effect
    only_arm: int | None = None  # the index in `arms` of the one weapon that it applies to
    wields: int | None = None  # the index in `arms` of the weapon that it attacks with


@dataclass(frozen=True, eq=False)
class Profile:
    """One kind of model in a roster, and how many of it there are."""

    name: Text
    count: int
    hp: int
    defence: int = 0
    magic_defence: int = 0
    speed: float = 0
    living: bool = True
    tags: frozenset[str] = frozenset()
    arms: tuple[Arm, ...] = ()
    bound_effects: tuple[BoundEffect, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def can(self, verb: Do) -> bool:
        return any(bound.effect.do == verb for bound in self.bound_effects)


@dataclass(frozen=True, eq=False)
class Squad:
    """A roster, resolved into profiles."""

    id: str
    name: Text
    points: float | None
    limit: int | None
    profiles: tuple[Profile, ...]

    @property
    def models(self) -> int:
        return sum(profile.count for profile in self.profiles)

    @property
    def abilities(self) -> list[Ability]:
        """The abilities of each profile in turn, so one that they share comes more than once."""
        return [ability for profile in self.profiles for ability in profile.abilities]


def build_squad(roster_id: str, roster: Roster, library: Library) -> Squad:
    """Resolve a roster. It raises `Faults`, with paths from the roster down."""
    name = roster.name or Text(en=roster_id)
    shared = _abilities(roster.abilities, library, "abilities")
    profiles = []
    for n, model in enumerate(roster.models):
        where: list[str | int] = []
        if "models" in roster.model_fields_set:
            where = ["models", n]
        abilities = shared | _abilities(model.abilities, library, *where, "abilities")
        try:
            profiles.append(_profile(name, roster, model, list(abilities.values())))
        except Faults as error:
            raise Faults(error.under(*where)) from None
    squad = Squad(roster_id, name, roster.points, roster.limit, tuple(profiles))
    if squad.models > limits.MODELS_A_SIDE:
        raise Faults.of(f"past the limit of {limits.MODELS_A_SIDE} models a side", "models")
    faults = list(_option_faults(roster, squad))
    if faults:
        raise Faults(faults)
    return squad


def _abilities(written: list[object], library: Library, *path: str | int) -> dict[str, Ability]:
    """Resolve a list of abilities, by id. `path` is where the list is, for its faults."""
    abilities: dict[str, Ability] = {}
    faults: list[Fault] = []
    for n, entry in enumerate(written):
        try:
            ability = library.ability(entry)
            if ability.id in abilities:
                raise Faults.of(f"'{ability.id}' is listed twice")
            abilities[ability.id] = ability
        except Faults as error:
            faults += error.under(*path, n)
    if faults:
        raise Faults(faults)
    return abilities


def _option_faults(roster: Roster, squad: Squad) -> Iterator[Fault]:
    offered = {ability.id: ability.options for ability in squad.abilities if ability.options}
    for name, choice in roster.options.items():
        if name not in offered:
            yield ["options", name], unknown("ability with options", name, offered)
        elif choice not in offered[name]:
            yield ["options", name], unknown("option", choice, offered[name])


def _profile(name: Text, roster: Roster, model: Model, abilities: list[Ability]) -> Profile:
    """Resolve one kind of model. The roster gives each stat that the model does not."""
    overrides = {key: value for key, value in model if value is not None}
    stats = roster.model_copy(update=overrides)
    for key in ("hp", "speed"):
        if getattr(stats, key) is None:
            raise Faults.of("is missing; give it on the model or on its roster", key)
    arms = [Arm(weapon) for weapon in stats.weapons or ()]
    for ability in abilities:
        if ability.weapon:
            is_charge = ability.plants
            arms.append(Arm(ability.weapon, ability.id, reserved=is_charge, is_charge=is_charge))
    if len(arms) > limits.WEAPONS_A_MODEL:
        raise Faults.of(f"past the limit of {limits.WEAPONS_A_MODEL} weapons a model", "weapons")
    if len(abilities) > limits.ABILITIES_A_MODEL:
        cause = f"past the limit of {limits.ABILITIES_A_MODEL} abilities a model"
        raise Faults.of(cause, "abilities")
    arms.sort(key=lambda arm: arm.weapon.extra)  # the kernel expects extra weapons last
    bound_effects = []
    for ability in abilities:
        option = chosen_option(ability, roster.options)
        for effect in ability.effects:
            if effect.enabled and effect.option in (None, option):
                bound_effects.append(_bound_effect(ability, effect, arms))
    for bound in bound_effects:
        if bound.wields is not None and arms[bound.wields].ability == bound.ability:
            arms[bound.wields] = replace(arms[bound.wields], reserved=True)
    written_tags = [*roster.tags, *model.tags]
    for ability in abilities:
        written_tags += ability.tags
    tags = frozenset(tag.lower() for tag in written_tags)
    living = stats.living
    if living is None:
        living = tags.isdisjoint(LIFELESS)
    return Profile(
        name=model.name or name,
        count=model.count,
        hp=stats.hp or 0,
        defence=stats.defence or 0,
        magic_defence=stats.magic_defence or 0,
        speed=stats.speed or 0,
        living=living,
        tags=tags,
        arms=tuple(arms),
        bound_effects=tuple(sorted(bound_effects, key=lambda bound: bound.effect.is_aura)),
        abilities=tuple(abilities),
    )


def chosen_option(ability: Ability, choices: Mapping[str, str]) -> str | None:
    """The option that a roster chose for an ability, or else its first; None if it has none."""
    if ability.id in choices:
        return choices[ability.id]
    if ability.options:
        return ability.options[0]
    return None


def _bound_effect(ability: Ability, effect: Effect, arms: list[Arm]) -> BoundEffect:
    """Work out which weapon an effect applies to, and which it attacks with."""
    only_arm = None
    if effect.condition.weapon is not None:
        only_arm = _named_arm(ability, effect.condition.weapon, arms)
    elif effect.when in _WITH_WEAPON and not effect.is_aura and effect.do != Do.PLANT:
        only_arm = _arm_brought_by(ability, arms)
    wields = None
    if effect.do in _WIELDS:
        if effect.weapon is None:
            wields = _arm_brought_by(ability, arms)
        else:
            wields = _named_arm(ability, effect.weapon, arms)
        if wields is None and effect.do != Do.ARRIVE:
            wields = _first_fit(ability, effect, arms)
    return BoundEffect(ability.id, effect, only_arm, wields)


def _arm_brought_by(ability: Ability, arms: list[Arm]) -> int | None:
    for n, arm in enumerate(arms):
        if arm.ability == ability.id:
            return n
    return None


def _named_arm(ability: Ability, name: str, arms: list[Arm]) -> int:
    for n, arm in enumerate(arms):
        if slug(name) in (slug(arm.weapon.name.en), slug(arm.weapon.name.ru)):
            return n
    known = [slug(arm.weapon.name) for arm in arms]
    raise Faults.of(f"in '{ability.id}', {unknown('weapon', name, known)}", "abilities")


def _first_fit(ability: Ability, effect: Effect, arms: list[Arm]) -> int:
    """The first weapon of the kind that the condition asks for; if any will do, a gun first."""
    condition = effect.condition
    guns = [n for n, arm in enumerate(arms) if arm.weapon.shoots]
    blades = [n for n, arm in enumerate(arms) if arm.weapon.melee]
    if condition.contact or condition.attack == "melee":
        kind, fitting = "melee weapon", blades
    elif condition.attack == "ranged" or condition.contact is False:
        kind, fitting = "ranged weapon", guns
    else:
        kind, fitting = "weapon", guns + blades
    if not fitting:
        raise Faults.of(f"'{ability.id}' needs a {kind} on the same model", "abilities")
    return fitting[0]
