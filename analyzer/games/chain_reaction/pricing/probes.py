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
    id: str
    label: str
    figure: Profile
    thing: str = ""
    name: Text | None = None
    printed: float | None = None
    caveat: str = ""
    base: Profile | None = None  # if it is not the plain figure


def probe_squads(
    rules: ChainReactionRuleset, priced: bool
) -> tuple[dict[str, Squad], list[Probe], str]:
    """The squads, what each measures, and a caption. `priced`: rosters have printed prices."""
    given = rules.probe
    plain = Profile("Figure", given.count, given.rep, given.armour, (given.gun,))
    squads, probes = dict[str, Squad](), []

    def squad(name: str, label: str, figure: Profile) -> str:
        rest = replace(plain, count=plain.count - figure.count)
        figures = (figure, rest) if rest.count else (figure,)
        roster = f"probe {name}"  # with a space, it cannot be a user's id
        squads[roster] = Squad(roster, Text(en=label), None, None, figures)
        return roster

    for change in _changes(rules, plain):
        caveat = change.caveat
        if change.printed and not priced:
            caveat = _(
                "printed at {points:g}, on a scale that `--scale` can set", points=change.printed
            )
        base = change.base or plain
        probe = Probe(
            id=change.id,
            label=change.label,
            base=squad("+".join(("plain", *base.weapons[1:])), _("Plain"), base),
            roster=squad(change.id, change.label, change.figure),
            per=change.figure.count,
            points=change.printed if priced else None,
            caveat=caveat,
            optional=_only_adds(rules, plain, change.figure),
            thing=change.thing,
            name=change.name,
            printed=change.printed,
        )
        probes.append(probe)
        for key, setting in given.settings.items():
            if change.thing in setting.measures:
                probes.append(probe.elsewhere(key, str(setting.name), setting=key))
    caption = ngettext(
        "Points for each figure that is changed, in a squad of {n} with Rep {rep}, "
        "{armour} armour and this gun: {gun}.",
        "Points for each figure that is changed, in a squad of {n} with Rep {rep}, "
        "{armour} armour and this gun: {gun}.",
        given.count,
        rep=given.rep,
        armour=term("armour", given.armour),
        gun=rules.weapon_name(given.gun),
    )
    return squads, probes, caption


def _only_adds(rules: ChainReactionRuleset, plain: Profile, changed: Profile) -> bool:
    """A swap for something worse may fairly give points back."""
    return (
        changed.rep >= plain.rep
        and rules.armour[changed.armour].step >= rules.armour[plain.armour].step
        and set(changed.weapons) >= set(plain.weapons)
    )


def _changes(rules: ChainReactionRuleset, plain: Profile) -> Iterator[_Change]:
    for name, rep in (("rep-up", plain.rep + 1), ("rep-down", plain.rep - 1)):
        label = _("Rep {rep} in place of {usual}", rep=rep, usual=plain.rep)
        yield _Change(name, label, replace(plain, rep=rep))
    for armour in rules.armour:
        if armour != plain.armour:
            new, usual = term("armour", armour).capitalize(), term("armour", plain.armour)
            label = _("{new} armour in place of {usual}", new=new, usual=usual)
            figure = replace(plain, armour=armour)
            yield _Change(f"armour-{armour}", label, figure, caveat=_("armour is assumed"))
    gun = rules.weapon_name(rules.probe.gun).lower()
    for name, weapon in rules.weapons.items():
        if name in (rules.probe.gun, rules.base.unarmed):
            continue
        label, weapons = rules.weapon_name(name), (*plain.weapons, name)
        if weapon.kind == "gun":
            label, weapons = _("{weapon} in place of {usual}", weapon=label, usual=gun), (name,)
        else:
            label += f" × {weapon.uses}" * ((weapon.uses or 1) > 1) + _(" as well")
        caveat = _("its figures are assumed") * weapon.assumed
        figure = replace(plain, weapons=weapons)
        yield _Change(f"weapon-{name}", label, figure, name, weapon.name, weapon.points, caveat)
    medic = replace(plain, count=1, traits=frozenset(("medic", "equipment")))
    label = _("One figure is a medic, with equipment")
    caveat = _("it adds little, since a check takes two activations and few are made in a battle")
    yield _Change("medic", label, medic, "medic", _trait_name("medic"), caveat=caveat)
    bombs = [name for name, w in rules.weapons.items() if w.kind == "thrown" and not w.flash]
    for trait in ("timer", "remote") if bombs else ():
        thrower = replace(plain, weapons=(*plain.weapons, bombs[0]))
        gear = _trait_name(trait)
        label = _("{rule}, with {others}", rule=gear, others=rules.weapon_name(bombs[0]))
        figure = replace(thrower, traits=frozenset((trait,)))
        yield _Change(trait, label, figure, trait, gear, base=thrower)


def _trait_name(trait: str) -> Text:
    return Text(en=term("trait", trait).capitalize())
