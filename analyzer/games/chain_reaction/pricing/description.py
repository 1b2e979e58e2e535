"""A roster in words, for lists and cards."""

from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.profiles import TRAITS, Profile, Squad
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.vocabulary import NO_EFFECT
from analyzer.games.game import RosterInfo
from analyzer.language import _, figure, ngettext, term


def describe(squad: Squad, loaded: Loaded) -> RosterInfo:
    return RosterInfo(
        id=squad.id,
        name=squad.name,
        points=squad.points,
        models=squad.models,
        most_copies=squad.limit or loaded.scenario.most_copies,
        rated=True,  # anyone can fight a melee
        support=False,
        notes=(),
        warning="",
        stats={"rep": max(profile.rep for profile in squad.profiles)},
        stat_sum=None,
        profiles=tuple(_profile(loaded.ruleset, profile) for profile in squad.profiles),
        abilities={trait_name(trait).capitalize(): _(TRAITS[trait]) for trait in squad.traits},
    )


def trait_name(trait: str) -> str:
    """A trait's name in the user's language."""
    return term("trait", trait.replace("_", " "))


def _profile(rules: ChainReactionRuleset, profile: Profile) -> str:
    """One line on a kind of figure: how many there are, its stats, and its weapons."""
    name = profile.name
    if profile.count > 1:
        name = f"{profile.count} × {name}"
    stats = [
        _("Rep {rep}", rep=profile.rep),
        _("{armour} armour", armour=term("armour", profile.armour)),
        *map(trait_name, sorted(profile.traits)),
    ]
    if profile.weapons:
        weapons = "; ".join(_weapon(rules, weapon) for weapon in profile.weapons)
    else:
        weapons = _("No weapon")
    return f"{name}: {', '.join(stats)}. {weapons}."


def _weapon(rules: ChainReactionRuleset, name: str) -> str:
    """A weapon's name, with its numbers in brackets."""
    weapon = rules.weapons[name]
    words = []
    if weapon.range:
        words.append(figure(weapon.range, "g") + '"')
    else:
        words.append(_("melee"))
    if weapon.dice > 1:
        words.append(ngettext("{n} die", "{n} dice", weapon.dice))
    if weapon.impact == NO_EFFECT:
        words.append(_("Impact {impact}", impact=_("NE")))
    elif weapon.impact is not None:
        words.append(_("Impact {impact}", impact=weapon.impact))
    for number in ("size", "radius", "uses"):
        if value := getattr(weapon, number):
            words.append(f"{term('property', number)} {figure(value, 'g')}")
    words += [term("property", flag) for flag in ("backblast", "assumed") if getattr(weapon, flag)]
    return f"{rules.weapon_name(name)} ({', '.join(words)})"
