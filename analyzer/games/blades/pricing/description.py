"""A roster in words, for lists and cards, and the limits on a warband."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from analyzer.games.blades.data.loading import Loaded
from analyzer.games.blades.data.profiles import Members, Profile, Warband
from analyzer.games.blades.data.schema import Ability, Formula
from analyzer.games.blades.data.vocabulary import Stat
from analyzer.games.game import RosterInfo
from analyzer.language import _, ngettext


def describe(loaded: Loaded, name: str) -> RosterInfo:
    """A profile or a warband, as lists and cards show it."""
    roster = loaded.rosters[name]
    members = loaded.members(name)
    rules: dict[str, Ability] = {}
    for profile, _count in members:
        rules.update(profile.rules)
    warning = "; ".join(_warnings(members, list(rules.values())))
    notes = [*_mistyped(roster, members), *roster.written.notes, warning]
    if isinstance(roster, Warband):
        notes += _broken_limits(loaded, roster)
        most_copies = 0
        stats = {"quality": math.nan, "combat": math.nan}
        abilities = {}
        parts = {profile.id: count for profile, count in members}
    else:
        if roster.points != roster.formula:
            note = ngettext(
                "the formula gives {n} point", "the formula gives {n} points", roster.formula
            )
            notes.append(note)
        most_copies = _most_copies(loaded, roster)
        stats = {"quality": roster.quality, "combat": roster.combat}
        abilities = {str(rule.name): _rule_text(rule) for rule in rules.values()}
        parts = {}
    return RosterInfo(
        id=name,
        name=roster.name,
        points=roster.points,
        models=sum(count for _profile, count in members),
        most_copies=most_copies,
        rated=True,
        support=False,
        notes=tuple(note for note in notes if note),
        warning=warning,
        unplayed=_unplayed(members),
        stats=stats,
        stat_sum=sum(profile.formula * count for profile, count in members),
        profiles=tuple(_profile_line(loaded, profile, count) for profile, count in members),
        abilities=abilities,
        parts=parts,
    )


def _mistyped(roster: Profile | Warband, members: Members) -> Iterator[str]:
    """A note for each price that a player typed and that the formula does not give."""
    for profile, _count in members:
        typed = profile.written.typed
        if typed is not None and typed != profile.formula:
            yield _(
                "{name} is typed at {typed:g} points, but the formula gives {formula}",
                name=profile.name,
                typed=typed,
                formula=profile.formula,
            )
    total = sum(profile.formula * count for profile, count in members)
    typed = roster.written.typed
    if isinstance(roster, Warband) and typed is not None and typed != total:
        yield _(
            "the total is typed as {typed:g} points, but the formula gives {formula}",
            typed=typed,
            formula=total,
        )


def _unplayed(members: Members) -> tuple[str, ...]:
    """The names of the members' rules that have no effect in battles here."""
    return (*_priced_only(members), *_unknown(members))


def _priced_only(members: Members) -> list[str]:
    """The names of the members' rules that have a cost but no effect, each once."""
    names = []
    for profile, _count in members:
        names += [str(rule.name) for rule in profile.unplayed]
    return list(dict.fromkeys(names))


def _unknown(members: Members) -> list[str]:
    """The names of the members' rules that have neither a cost nor an effect, each once."""
    return list(dict.fromkeys(name for profile, _count in members for name in profile.unknown))


def _warnings(members: Members, rules: Sequence[Ability]) -> Iterator[str]:
    """Each reason why the members' prices or battles may differ from the real game's."""
    priced_only = _priced_only(members)
    if priced_only:
        yield _(
            "not modelled, and counted only in its price: {rules}", rules=", ".join(priced_only)
        )
    left_out = _unknown(members)
    if left_out:
        yield _(
            "not modelled, and left out of its battles and its price: {rules}",
            rules=", ".join(left_out),
        )
    placeholders = [str(rule.name) for rule in rules if rule.placeholder]
    if placeholders:
        yield _("rests on a placeholder: {rules}", rules=", ".join(placeholders))
    assumed = [
        str(rule.name) for rule in rules if rule.standing == "assumed" and not rule.placeholder
    ]
    if assumed:
        yield _("rests on an assumed effect: {rules}", rules=", ".join(assumed))
    unpriced = [str(rule.name) for rule in rules if rule.cost is None]
    if unpriced:
        yield _("no cost is known, so the formula counts 0 for {rules}", rules=", ".join(unpriced))


def _broken_limits(loaded: Loaded, warband: Warband) -> Iterator[str]:
    """A note for each limit that the warband breaks: the budget, personalities and animals."""
    scenario = loaded.scenario
    total = warband.points
    if total > scenario.budget:
        yield _("it is over the budget of {budget:g} points", budget=scenario.budget)
    on_personalities = on_animals = 0.0
    for profile, count in warband.members:
        if profile.personality:
            on_personalities += profile.points * count
        if profile.animal:
            on_animals += profile.points * count
    for what, share, points in (
        (_("personalities"), scenario.personalities, on_personalities),
        (_("animals"), scenario.animals, on_animals),
    ):
        most = int(share * max(total, scenario.budget))
        if points > most:
            yield ngettext(
                "its {what} cost {n:g} point, past the limit of {most}",
                "its {what} cost {n:g} points, past the limit of {most}",
                points,
                what=what,
                most=most,
            )


def _profile_line(loaded: Loaded, profile: Profile, count: int) -> str:
    """So many of a profile on one line, as a player would type it."""
    words = [_("Q{quality}+", quality=profile.quality), _("C{combat}", combat=profile.combat)]
    words += [str(rule.name) for rule in profile.rules.values()]
    if profile.stats[Stat.LETHAL] > 0:
        words.append(_("its prey: {kind}", kind=loaded.ruleset.kinds[profile.prey].name))
    words += [_("{rule} (not modelled)", rule=name) for name in _unplayed([(profile, count)])]
    kind = loaded.ruleset.kinds[profile.kind].name
    copies = f"{count} × " if count > 1 else ""
    points = ngettext("{n:g} point", "{n:g} points", profile.points)
    return f"{copies}{profile.name} ({points}; {kind}): {', '.join(words)}."


def _rule_text(rule: Ability) -> str:
    """What a special rule does, what it costs, and any caveat."""
    sentences = [str(rule.text or "")]
    if rule.cost is None:
        sentences.append(_("Its cost is not known."))
    else:
        sentences.append(_("It costs {cost}.", cost=rule.cost))
    if rule.caveat and not rule.placeholder:
        sentences.append(_("Note: {caveat}.", caveat=rule.caveat))
    return " ".join(sentences).strip()


def _most_copies(loaded: Loaded, profile: Profile) -> int:
    """How many copies of the profile a drawn warband may have."""
    scenario = loaded.scenario
    most = profile.written.limit or scenario.most_copies
    for share, is_limited in _spending_limits(loaded):
        if is_limited[profile.id]:
            affordable = int(share * scenario.budget / profile.formula)
            most = min(most, max(affordable, 1))
    return most


def _spending_limits(loaded: Loaded) -> Iterator[tuple[float, dict[str, bool]]]:
    """Each limit as a share of a warband's points, and whether each profile counts toward it.

    A limit is waived if most profiles count toward it, since too few warbands could then be drawn.
    """
    personalities = {name: profile.personality for name, profile in loaded.profiles.items()}
    animals = {name: profile.animal for name, profile in loaded.profiles.items()}
    for share, is_limited in (
        (loaded.scenario.personalities, personalities),
        (loaded.scenario.animals, animals),
    ):
        if 2 * sum(is_limited.values()) <= len(is_limited):
            yield share, is_limited


def legal_armies(loaded: Loaded, armies: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Whether each army keeps to the limits on personalities and animals, at formula prices.

    `armies` has a row for each army, with its copies of each roster. A single model may break a
    limit, so that every profile can be priced.
    """
    profiles = loaded.profiles
    armies = armies[:, [name in profiles for name in loaded.rosters]]
    prices = np.array([profile.formula for profile in profiles.values()], float)
    totals = np.maximum(armies @ prices, loaded.scenario.budget)
    legal = np.ones(len(armies), bool)
    for share, is_limited in _spending_limits(loaded):
        counted = np.array(list(is_limited.values()))
        models = armies[:, counted].sum(axis=1)
        spent = armies @ np.where(counted, prices, 0.0)
        legal &= (spent <= share * totals) | (models == 1)
    return legal


def formula_in_words(formula: Formula) -> str:
    return _(
        "({per} × Combat + the costs of its special rules) × ({top} − Quality) ÷ {divisor}",
        per=formula.per_combat,
        top=formula.quality_from,
        divisor=formula.divisor,
    )
