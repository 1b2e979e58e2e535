"""A roster in words, for lists and cards."""

from analyzer.games.chain_reaction.data.loading import Loaded
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.squads import TRAITS, Profile, Squad
from analyzer.games.game import RosterInfo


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
        abilities={spoken(trait).capitalize(): TRAITS[trait] for trait in squad.traits},
    )


def spoken(trait: str) -> str:
    return trait.replace("_", " ")


def _profile(rules: ChainReactionRuleset, profile: Profile) -> str:
    stats = [f"Rep {profile.rep}", f"{profile.armour} armour", *map(spoken, sorted(profile.traits))]
    weapons = "; ".join(_weapon(rules, name) for name in profile.weapons)
    count = f"{profile.count} × " if profile.count > 1 else ""
    return f"{count}{profile.name}: {', '.join(stats)}. {weapons or 'No weapon'}."


def _weapon(rules: ChainReactionRuleset, name: str) -> str:
    weapon = rules.weapons[name]
    words = [f'{weapon.range:g}"' if weapon.range else "melee"]
    words += [f"{weapon.dice} dice"] * (weapon.dice > 1)
    if weapon.impact is not None:
        words.append(f"Impact {weapon.impact if weapon.impact >= 0 else 'NE'}")
    for number in ("size", "radius", "uses"):
        words += [f"{number} {getattr(weapon, number):g}"] if getattr(weapon, number) else []
    words += [flag for flag in ("backblast", "assumed") if getattr(weapon, flag)]
    return f"{rules.weapon_name(name)} ({', '.join(words)})"
