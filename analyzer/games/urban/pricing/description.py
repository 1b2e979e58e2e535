"""A roster in words, for lists and cards."""

from collections.abc import Iterator, Mapping

from analyzer.dice.notation import Dice
from analyzer.games.game import RosterInfo
from analyzer.games.urban.data.abilities import Ability
from analyzer.games.urban.data.damage import Damage
from analyzer.games.urban.data.profiles import Profile, Squad
from analyzer.games.urban.data.schema import ANY_RANGE, Weapon
from analyzer.games.urban.data.vocabulary import Do
from analyzer.language import _, current, figure, term
from analyzer.ruleset.model.glossary import explained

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
    profiles = squad.profiles
    abilities = {a.id: a for profile in profiles for a in profile.abilities}.values()
    works = any(profile.arms or profile.bound_effects for profile in profiles)
    armed = [p for p in profiles if p.arms or any(p.can(verb) for verb in _HARMS)]
    # With a price it is for sale, and so is rated even if all it can do is stand in the way.
    rated = works or squad.points is not None
    support = (
        rated
        and all(p.can(Do.NEED_CREW) for p in armed)
        and (not armed or len(armed) == len(profiles))
    )
    left_out = [str(ability.name) for ability in abilities if not ability.modelled]
    warning = (
        _("its price leaves out what is not modelled: {abilities}", abilities=", ".join(left_out))
        if left_out
        else ""
    )
    notes = [
        "" if rated else _("not rated: it has no weapon and no price"),
        _("support: it cannot fight alone, so only its price inside armies means much") * support,
        warning,
        _("the tag 'flying' does not make it fly; the ability 'flight' does")
        * any("flying" in p.tags and not p.can(Do.FLY) for p in profiles),
    ]
    return RosterInfo(
        id=squad.id,
        name=squad.name,
        points=squad.points,
        models=squad.models,
        most_copies=squad.limit or most_copies,
        rated=rated,
        support=support,
        notes=tuple(filter(None, notes)),
        warning=warning,
        unplayed=tuple(left_out),
        stats={"hp": sum(profile.hp * profile.count for profile in profiles)},
        stat_sum=sum(p.count * (p.hp + p.defence + p.magic_defence + p.speed) for p in profiles),
        profiles=tuple(_profile(profile) for profile in profiles),
        abilities={str(a.name): " ".join(_as_played(a, squad, options)) for a in abilities},
        glossary={
            _property(key): explained(key, current())
            for key in (*_FLAGS, *_SIZES)
            if any(getattr(arm.weapon, key) for profile in profiles for arm in profile.arms)
        },
    )


def _property(key: str) -> str:
    return term("property", key.replace("_", "-"))


def _as_played(ability: Ability, squad: Squad, options: Mapping[str, str]) -> Iterator[str]:
    if ability.text:
        yield str(ability.text)
    if not ability.modelled:
        yield _(" (Not modelled.)").strip()
    if ability.options:
        option = options.get(ability.id, ability.options[0])
        yield _(
            "It is priced with the option {option}.",
            option=term("option", option.replace("-", " ")),
        )
    if ability.weapon:
        yield _("Its weapon: {weapon}.", weapon=_weapon(ability.weapon))
        return
    bound = [(p, b) for p in squad.profiles for b in p.bound_effects if b.ability == ability.id]
    if used := {str(p.arms[b.wields].weapon.name): 1 for p, b in bound if b.wields is not None}:
        yield _("Its weapon: {weapon}.", weapon=", ".join(used))


def _profile(profile: Profile) -> str:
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
    reach = _("any range") if weapon.range == ANY_RANGE else _("{length:g} cm", length=weapon.range)
    ranges = [_("melee")] if weapon.melee else []
    if weapon.range > 0:
        ranges.append(reach)
    words = ["/".join(ranges)]
    if weapon.type == "magic":
        words.append(term("property", "magic"))
    words += [_property(flag) for flag in _FLAGS if getattr(weapon, flag)]
    for size in _SIZES:
        if value := getattr(weapon, size):
            words.append(f"{_property(size)} {figure(value, 'g')}")
    if weapon.arc < 360:
        words.append(_("arc {degrees:g}°", degrees=weapon.arc))
    if pool := weapon.pool:
        fire = {"damage": _damage_words(pool.damage), "radius": pool.radius, "turns": pool.turns}
        words.append(_("leaves a fire: {damage}, radius {radius:g}, turns {turns}", **fire))
    words += [_("chain to {jumps}", jumps=weapon.chain.jumps)] if weapon.chain else []
    return f"{weapon.name} {_damage_words(weapon.damage)} ({', '.join(words)})"


def _damage_words(damage: Damage | None) -> str:
    if damage is None:
        return _("for its own HP")
    if damage.dice is None:
        return _("for a flat {damage}", damage=damage.plus)
    return dice_words(damage.dice) + damage.bonus
