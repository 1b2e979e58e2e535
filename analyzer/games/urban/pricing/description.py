"""A roster in words, for lists and cards."""

from collections.abc import Iterator, Mapping

from analyzer.dice.notation import Dice
from analyzer.games.game import RosterInfo
from analyzer.games.urban.data.abilities import Ability
from analyzer.games.urban.data.damage import Damage
from analyzer.games.urban.data.profiles import Profile, Squad, chosen_option
from analyzer.games.urban.data.schema import ANY_RANGE, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.language import _, current, figure, term
from analyzer.ruleset.model.glossary import help_for

_HARMS = (Do.WOUND, Do.DESTROY)
_FLAGS = ("indirect", "heavy", "armour_piercing", "leap", "extra")
_SIZES = (
    "area",
    "sweep",
    "ricochet",
    "cone",
    "strip",
    "knockback",
    "pierce",
    "uses",
    "min_range",
    "beside",
)


def describe(squad: Squad, options: Mapping[str, str], most_copies: int) -> RosterInfo:
    """What lists and cards say of a roster. `options` has its choice for each ability."""
    profiles = squad.profiles
    abilities = {ability.id: ability for ability in squad.abilities}.values()
    works = any(profile.arms or profile.bound_effects for profile in profiles)
    # With a price it is for sale, and so is rated even if all it can do is stand in the way.
    rated = works or squad.points is not None
    support = rated and _cannot_fight_alone(squad)
    left_out = [str(ability.name) for ability in abilities if not ability.modelled]
    notes = []
    if not rated:
        notes.append(_("not rated: it has no weapon and no price"))
    if support:
        notes.append(
            _("support: it cannot fight alone, so only its price inside armies means much")
        )
    warning = ""
    if left_out:
        names = ", ".join(left_out)
        warning = _("its price leaves out what is not modelled: {abilities}", abilities=names)
        notes.append(warning)
    if any("flying" in profile.tags and not profile.can(Do.FLY) for profile in profiles):
        notes.append(_("the tag 'flying' does not make it fly; the ability 'flight' does"))
    return RosterInfo(
        id=squad.id,
        name=squad.name,
        points=squad.points,
        models=squad.models,
        most_copies=squad.limit or most_copies,
        rated=rated,
        support=support,
        notes=tuple(notes),
        warning=warning,
        unplayed=tuple(left_out),
        stats={"hp": sum(profile.hp * profile.count for profile in profiles)},
        stat_sum=sum(p.count * (p.hp + p.defence + p.magic_defence + p.speed) for p in profiles),
        profiles=tuple(_profile(profile) for profile in profiles),
        abilities={str(a.name): " ".join(_as_played(a, squad, options)) for a in abilities},
        glossary=_glossary(squad),
    )


def _cannot_fight_alone(squad: Squad) -> bool:
    """Whether a roster is all unarmed, or all machines with nobody to crew them."""
    armed = [profile for profile in squad.profiles if _is_armed(profile)]
    if not armed:
        return True
    return len(armed) == len(squad.profiles) and all(p.can(Do.NEED_CREW) for p in armed)


def _is_armed(profile: Profile) -> bool:
    return bool(profile.arms) or any(profile.can(verb) for verb in _HARMS)


def _glossary(squad: Squad) -> dict[str, str]:
    """The meaning of each property that the roster's weapons have."""
    weapons = [arm.weapon for profile in squad.profiles for arm in profile.arms]
    glossary = {}
    for key in (*_FLAGS, *_SIZES):
        if any(getattr(weapon, key) for weapon in weapons):
            glossary[_property(key)] = help_for(key, current())
    return glossary


def _property(key: str) -> str:
    return term("property", key.replace("_", "-"))


def _as_played(ability: Ability, squad: Squad, options: Mapping[str, str]) -> Iterator[str]:
    """The sentences that say what an ability does, and how it is played here."""
    if ability.text:
        yield str(ability.text)
    if not ability.modelled:
        yield _(" (Not modelled.)").strip()
    option = chosen_option(ability, options)
    if option is not None:
        yield _(
            "It is priced with the option {option}.",
            option=term("option", option.replace("-", " ")),
        )
    if ability.weapon:
        yield _("Its weapon: {weapon}.", weapon=_weapon(ability.weapon))
        return
    wielded = []
    for profile in squad.profiles:
        for bound in profile.bound_effects:
            if bound.ability == ability.id and bound.wields is not None:
                wielded.append(str(profile.arms[bound.wields].weapon.name))
    if wielded:
        yield _("Its weapon: {weapon}.", weapon=", ".join(dict.fromkeys(wielded)))


def _profile(profile: Profile) -> str:
    """One kind of model in a line of text: its stats, tags, abilities and weapons."""
    stats = [
        f"HP {profile.hp}",
        _("defence {defence}", defence=profile.defence),
        _("speed {speed:g}", speed=profile.speed),
    ]
    if profile.magic_defence:
        stats.insert(2, _("magic defence {defence}", defence=profile.magic_defence))
    stats += [
        *(term("tag", tag) for tag in sorted(profile.tags)),
        *(str(ability.name) for ability in profile.abilities),
    ]
    weapons = "; ".join(_weapon(arm.weapon) for arm in profile.arms if arm.ability is None)
    count = f"{profile.count} × " if profile.count > 1 else ""
    weapons = weapons or _("No weapon")
    return f"{count}{profile.name}: {', '.join(stats)}. {weapons}."


def dice_words(dice: Dice) -> str:
    return _("{count}d{faces}", count=dice.count, faces=dice.faces)


def _weapon(weapon: Weapon) -> str:
    """A weapon in words: its name, its damage, and its properties in brackets."""
    ranges = []
    if weapon.melee:
        ranges.append(_("melee"))
    if weapon.range == ANY_RANGE:
        ranges.append(_("any range"))
    elif weapon.range > 0:
        ranges.append(_("{length:g} cm", length=weapon.range))
    words = ["/".join(ranges)]
    if weapon.type == "magic":
        words.append(term("property", "magic"))
    words += [_property(flag) for flag in _FLAGS if getattr(weapon, flag)]
    for size in _SIZES:
        if value := getattr(weapon, size):
            words.append(f"{_property(size)} {figure(value, 'g')}")
    if weapon.arc < 360:
        words.append(_("arc {degrees:g}°", degrees=weapon.arc))
    if weapon.pool:
        words.append(
            _(
                "leaves a fire: {damage}, radius {radius:g}, turns {turns}",
                damage=_damage_words(weapon.pool.damage),
                radius=weapon.pool.radius,
                turns=weapon.pool.turns,
            )
        )
    if weapon.chain:
        words.append(_("chain to {jumps}", jumps=weapon.chain.jumps))
    return f"{weapon.name} {_damage_words(weapon.damage)} ({', '.join(words)})"


def _damage_words(damage: Damage | None) -> str:
    if damage is None:
        return _("for its own HP")
    if damage.dice is None:
        return _("for a flat {damage}", damage=damage.plus)
    return dice_words(damage.dice) + damage.bonus
