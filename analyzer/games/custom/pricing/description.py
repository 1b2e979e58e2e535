"""A roster in words, for lists and cards."""

from collections.abc import Mapping

from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Values, Weapon
from analyzer.games.custom.data.schema import Stat
from analyzer.games.custom.data.values import in_words
from analyzer.games.custom.pricing.rule_words import ability_text, condition_words
from analyzer.games.game import RosterInfo
from analyzer.language import _, current, term
from analyzer.ruleset.model.glossary import title


def describe(loaded: Loaded, squad: Squad) -> RosterInfo:
    profiles = squad.profiles
    abilities = dict.fromkeys(ability for profile in profiles for ability in profile.every_ability)
    is_armed = any(profile.weapons for profile in profiles)
    is_armed |= any(action.damages for ability in abilities for action in ability.actions)
    rated = is_armed or squad.points is not None
    left_out = [str(ability.name) for ability in abilities if not ability.modelled]
    notes = []
    if not rated:
        notes.append(_("not rated: it has no weapon and no price"))
    elif not is_armed:
        notes.append(
            _("support: it cannot fight alone, so only its price inside armies means much")
        )
    warning = ""
    if left_out:
        names = ", ".join(left_out)
        warning = _("its price leaves out what is not modelled: {abilities}", abilities=names)
        notes.append(warning)
    if squad.doubled:
        names = ", ".join(dict.fromkeys(map(str, squad.doubled)))
        notes.append(_("listed twice, and counted once: {abilities}", abilities=names))
    return RosterInfo(
        id=squad.id,
        name=squad.name,
        points=squad.points,
        models=squad.models,
        most_copies=squad.limit or loaded.scenario.most_copies,
        rated=rated,
        support=rated and not is_armed,
        notes=tuple(notes),
        warning=warning,
        unplayed=tuple(left_out),
        stats={"hp": sum(profile.hp * profile.count for profile in profiles)},
        stat_sum=None,
        profiles=tuple(_profile_words(loaded, profile) for profile in profiles),
        abilities={str(ability.name): ability_text(loaded, ability) for ability in abilities},
        faction=squad.faction,
    )


def stat_name(name: str, stat: Stat) -> str:
    """Return a stat's title in the current language: the ruleset's, or else one from its key."""
    written: str = getattr(stat.name, current(), "")
    if written:
        return written
    if name == "hp":
        return "HP"
    return title(name, current()).replace("_", " ")


def _stat_words(values: Values, stats: Mapping[str, Stat]) -> list[str]:
    shown = {name: stat for name, stat in stats.items() if stat.column and name != "range"}
    return [
        f"{stat_name(name, stat)} {in_words(values[name], stat)}"
        for name, stat in shown.items()
        if name != "min_range" or values[name]
    ]


def _profile_words(loaded: Loaded, profile: Profile) -> str:
    words = [*_stat_words(profile.stats, loaded.ruleset.stats.model)]
    words += [term("tag", tag) for tag in profile.tags]
    words += [str(ability.name) for ability in profile.abilities]
    weapons = "; ".join(_weapon_words(loaded, w) for w in profile.weapons if not w.given_by)
    count = f"{profile.count} × " if profile.count > 1 else ""
    return f"{count}{profile.name}: {', '.join(words)}. {weapons or _('No weapon')}."


def _weapon_words(loaded: Loaded, weapon: Weapon) -> str:
    words = [_("range {range:g}", range=weapon.range) if weapon.range else _("melee")]
    words += _stat_words(weapon.stats, loaded.ruleset.stats.weapon)
    words += [str(ability.name) for ability in weapon.abilities]
    if weapon.area:
        words.append(_("blast {area:g}", area=weapon.area))
    if weapon.indirect:
        words.append(_("needs no sight"))
    if weapon.written_condition:
        words.append(condition_words(loaded, weapon.written_condition))
    if weapon.uses:
        words.append(f"{title('uses', current())} {weapon.uses}")
    if weapon.extra:
        words.append(title("extra", current()))
    return f"{weapon.name} ({', '.join(words)})"
