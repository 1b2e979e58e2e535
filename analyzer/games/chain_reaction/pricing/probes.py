"""Squads that differ from a plain one in one thing, so that the thing can be priced."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from analyzer.games.chain_reaction.data.profiles import Profile, Squad
from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.probes import Probe
from analyzer.language import _, ngettext, term
from analyzer.ruleset.model.schema import Text


class _Change(NamedTuple):
    """One difference from the plain figure, to be priced."""

    id: str
    label: str
    figure: Profile  # the changed figures; plain ones make up the rest of the squad
    thing: str = ""  # the id of the weapon or trait that is priced
    name: Text | None = None  # of that thing
    printed: float | None = None  # its price in the ruleset
    caveat: str = ""
    base: Profile | None = None  # the figure to compare with, if not the plain one


def probe_squads(
    rules: ChainReactionRuleset, priced: bool
) -> tuple[dict[str, Squad], list[Probe], str]:
    """The squads to field, the probes that compare them, and a caption for the results.

    `priced` says whether the rosters have printed prices, which set the scale.
    """
    squad = rules.probe
    plain = Profile("Figure", squad.count, squad.rep, squad.armour, (squad.gun,))
    squads: dict[str, Squad] = {}
    probes = []

    def add_squad(name: str, label: str, figure: Profile) -> str:
        """Add a squad of these figures, filled up with plain ones, and return its id."""
        profiles = [figure]
        if figure.count < plain.count:
            profiles.append(replace(plain, count=plain.count - figure.count))
        roster = f"probe {name}"  # with a space, it cannot be a user's id
        squads[roster] = Squad(roster, Text(en=label), None, None, tuple(profiles))
        return roster

    for change in _changes(rules, plain):
        caveat = change.caveat
        if change.printed and not priced:
            caveat = _(
                "printed at {points:g}, on a scale that `--scale` can set", points=change.printed
            )
        base = change.base or plain
        base_name = "+".join(("plain", *base.weapons[1:]))  # the first weapon is the plain gun
        probe = Probe(
            id=change.id,
            label=change.label,
            base=add_squad(base_name, _("Plain"), base),
            roster=add_squad(change.id, change.label, change.figure),
            per=change.figure.count,
            points=change.printed if priced else None,
            caveat=caveat,
            optional=_only_adds(rules, plain, change.figure),
            thing=change.thing,
            name=change.name,
            printed=change.printed,
        )
        probes.append(probe)
        for key, setting in squad.settings.items():
            if change.thing in setting.measures:
                probes.append(probe.elsewhere(key, str(setting.name), setting=key))
    caption = ngettext(
        "Points for each figure that is changed, in a squad of {n} with Rep {rep}, "
        "{armour} armour and this gun: {gun}.",
        "Points for each figure that is changed, in a squad of {n} with Rep {rep}, "
        "{armour} armour and this gun: {gun}.",
        squad.count,
        rep=squad.rep,
        armour=term("armour", squad.armour),
        gun=rules.weapon_name(squad.gun),
    )
    return squads, probes, caption


def _only_adds(rules: ChainReactionRuleset, plain: Profile, changed: Profile) -> bool:
    """Whether a change takes nothing away. A swap for something worse may give points back."""
    return (
        changed.rep >= plain.rep
        and rules.armour[changed.armour].step >= rules.armour[plain.armour].step
        and set(changed.weapons) >= set(plain.weapons)
    )


def _changes(rules: ChainReactionRuleset, plain: Profile) -> Iterator[_Change]:
    yield from _stat_changes(rules, plain)
    for name in rules.weapons:
        if name not in (rules.probe.gun, rules.base.unarmed):
            yield _weapon_change(rules, plain, name)
    yield _medic_change(plain)
    yield from _fuse_changes(rules, plain)


def _stat_changes(rules: ChainReactionRuleset, plain: Profile) -> Iterator[_Change]:
    """A point of Rep more and less, and each other armour."""
    for name, rep in (("rep-up", plain.rep + 1), ("rep-down", plain.rep - 1)):
        label = _("Rep {rep} in place of {usual}", rep=rep, usual=plain.rep)
        yield _Change(name, label, replace(plain, rep=rep))
    for armour in rules.armour:
        if armour != plain.armour:
            new, usual = term("armour", armour).capitalize(), term("armour", plain.armour)
            label = _("{new} armour in place of {usual}", new=new, usual=usual)
            figure = replace(plain, armour=armour)
            yield _Change(f"armour-{armour}", label, figure, caveat=_("armour is assumed"))


def _weapon_change(rules: ChainReactionRuleset, plain: Profile, name: str) -> _Change:
    """Swap the plain gun for another gun, or add any other weapon to it."""
    weapon = rules.weapons[name]
    shown_name = rules.weapon_name(name)
    weapons = (*plain.weapons, name)
    if weapon.kind == "gun":
        weapons = (name,)
        usual = rules.weapon_name(rules.probe.gun).lower()
        label = _("{weapon} in place of {usual}", weapon=shown_name, usual=usual)
    elif weapon.uses is not None and weapon.uses > 1:
        label = _("{weapon} × {uses} as well", weapon=shown_name, uses=weapon.uses)
    else:
        label = _("{weapon} as well", weapon=shown_name)
    caveat = _("its figures are assumed") if weapon.assumed else ""
    figure = replace(plain, weapons=weapons)
    return _Change(f"weapon-{name}", label, figure, name, weapon.name, weapon.points, caveat)


def _medic_change(plain: Profile) -> _Change:
    medic = replace(plain, count=1, traits=frozenset(("medic", "equipment")))
    label = _("One figure is a medic, with equipment")
    caveat = _("it adds little, since a check takes two activations and few are made in a battle")
    return _Change("medic", label, medic, "medic", _trait_title("medic"), caveat=caveat)


def _fuse_changes(rules: ChainReactionRuleset, plain: Profile) -> Iterator[_Change]:
    """A timer and a remote, each priced on a figure that has a grenade to put it on."""
    grenades = [
        name
        for name, weapon in rules.weapons.items()
        if weapon.kind == "thrown" and not weapon.flash
    ]
    if not grenades:
        return
    thrower = replace(plain, weapons=(*plain.weapons, grenades[0]))
    for trait in ("timer", "remote"):
        gear = _trait_title(trait)
        label = _("{rule}, with {others}", rule=gear, others=rules.weapon_name(grenades[0]))
        figure = replace(thrower, traits=frozenset((trait,)))
        yield _Change(trait, label, figure, trait, gear, base=thrower)


def _trait_title(trait: str) -> Text:
    return Text(en=term("trait", trait).capitalize())
