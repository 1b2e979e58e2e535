"""A roster in words, for lists and cards."""

from collections.abc import Mapping

from analyzer.games.armies import Offer
from analyzer.games.custom.data.forces import most_copies, seats_taken
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Values, Weapon
from analyzer.games.custom.data.schema import Stat
from analyzer.games.custom.data.upgrades import Upgrade, models_given
from analyzer.games.custom.data.values import in_words
from analyzer.games.custom.pricing.rule_words import ability_text, condition_words
from analyzer.games.game import RosterInfo
from analyzer.language import _, current, figure, ngettext, term
from analyzer.ruleset.model.glossary import title
from analyzer.ruleset.model.names import is_called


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
        most_copies=most_copies(squad, loaded.scenario),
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
        slot=squad.slot,
        joins=squad.joins,
        carries=squad.carries,
        seats=seats_taken(loaded.seats, squad),
    )


def offer_of(loaded: Loaded, squad: Squad, upgrade: Upgrade) -> Offer:
    written, own_price = upgrade.written, squad.upgrades[upgrade.id]
    models = models_given(squad, squad.profiles, upgrade)
    abilities = [*upgrade.abilities, *(a for weapon in upgrade.weapons for a in weapon.abilities)]
    return Offer(
        roster=squad.id,
        upgrade=upgrade.id,
        name=upgrade.name,
        points=written.points if own_price is None else own_price,
        has_own_price=own_price is not None,
        group=written.group or "",
        models=models,
        adds=written.adds or 0,
        words=_upgrade_words(loaded, squad, upgrade, models),
        abilities={str(ability.name): ability_text(loaded, ability) for ability in abilities},
        unplayed=tuple(str(ability.name) for ability in abilities if not ability.modelled),
    )


def _upgrade_words(loaded: Loaded, squad: Squad, upgrade: Upgrade, models: int) -> str:
    written, stats = upgrade.written, loaded.ruleset.stats

    def name_of(key: str) -> str:
        name = key.removeprefix("weapon.")
        declared = stats.model if name == key else stats.weapon
        return stat_name(name, declared.get(name, Stat()))

    words = [f"{name_of(key)} {value}" for key, value in written.set.items()]
    words += [f"{name_of(key)} {figure(value, '+g')}" for key, value in written.add.items()]
    words += [str(ability.name) for ability in upgrade.abilities]
    words += [_weapon_words(loaded, weapon) for weapon in upgrade.weapons]
    weapons = [weapon for profile in squad.profiles for weapon in profile.weapons]
    for old in written.replaces:
        name = next(weapon.name for weapon in weapons if is_called(old, weapon.name))
        words.append(_("in place of {weapon}", weapon=name))
    for lost in written.loses:
        words.append(_("in place of {weapon}", weapon=loaded.ruleset.abilities[lost].name or lost))
    if written.adds:
        words.append(ngettext("{n} more model", "{n} more models", written.adds))
    elif written.wearer:
        name = next(p.name for p in squad.profiles if is_called(written.wearer, p.name))
        words.append(_("only for {kind}", kind=name))
    elif models < squad.models:
        words.append(ngettext("for {n} model", "for {n} models", models))
    return ", ".join(words)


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
