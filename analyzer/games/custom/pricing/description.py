"""A roster in words, for lists and cards."""

from collections.abc import Mapping

from analyzer.games.custom.data.abilities import Ability
from analyzer.games.custom.data.actions import Action
from analyzer.games.custom.data.effects import Payment
from analyzer.games.custom.data.loading import Loaded
from analyzer.games.custom.data.profiles import Profile, Squad, Values, Weapon
from analyzer.games.custom.data.schema import Stat
from analyzer.games.custom.data.values import in_words
from analyzer.games.custom.data.vocabulary import Period
from analyzer.games.game import RosterInfo
from analyzer.language import _, current, ngettext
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
        abilities={str(ability.name): _ability_text(ability) for ability in abilities},
        faction=squad.faction,
    )


def _ability_text(ability: Ability) -> str:
    text = " ".join([str(ability.text or ""), *map(_action_words, ability.actions)]).strip()
    if not ability.modelled:
        text += _(" (Not modelled.)")
    return text


def _action_words(action: Action) -> str:
    """Return an action's name, with what it takes and whom it is for, and its text."""
    written = action.written
    terms = [_("free")]
    if written.cost > 0:
        terms = [ngettext("{n} action", "{n} actions", written.cost)]
    if written.target == "friend":
        terms.append(_("a friend within {distance:g}", distance=action.within))
    elif written.target == "enemy":
        terms.append(_("an enemy within {distance:g}", distance=action.within))
    for payment in filter(None, (action.payment, action.shared_payment)):
        if payment.uses:
            terms.append(_uses_words(payment))
    terms += [_("spends {amount} {what}", amount=n, what=what) for what, n in written.spend.items()]
    words = f"{action.name} ({', '.join(terms)})"
    return f"{words}: {written.text}" if written.text else f"{words}."


def _uses_words(payment: Payment) -> str:
    if payment.per == Period.BATTLE:
        return ngettext("{n} use a battle", "{n} uses a battle", payment.uses)
    if payment.per == Period.ROUND:
        return ngettext("{n} use a round", "{n} uses a round", payment.uses)
    return ngettext("{n} use a turn", "{n} uses a turn", payment.uses)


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
    words = [*_stat_words(profile.stats, loaded.ruleset.stats.model), *profile.tags]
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
        words.append(_("only if {condition}", condition=weapon.written_condition))
    if weapon.uses:
        words.append(f"{title('uses', current())} {weapon.uses}")
    if weapon.extra:
        words.append(title("extra", current()))
    return f"{weapon.name} ({', '.join(words)})"
