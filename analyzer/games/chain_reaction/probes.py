"""Squads that differ from a plain one in one thing, so that the thing can be priced."""

from collections.abc import Iterator
from dataclasses import replace

from analyzer.games.chain_reaction.data.schema import ChainReactionRuleset
from analyzer.games.chain_reaction.data.squads import Profile, Squad
from analyzer.games.game import Probe
from analyzer.ruleset.schema import Text

_PLAIN = "probe plain"  # with a space, it cannot be a user's id

# An id, a label, the figure that is changed, and its printed price.
Change = tuple[str, str, Profile, float | None]


def probe_squads(rules: ChainReactionRuleset) -> tuple[dict[str, Squad], list[Probe], str]:
    """The squads, what each measures, and the plain one in words."""
    given = rules.probe
    plain = Profile("Figure", given.count, given.rep, given.armour, (given.gun,))
    squads, probes = {_PLAIN: Squad(_PLAIN, Text(en="Plain"), None, None, (plain,))}, []
    for name, label, changed, points in _changes(rules, plain):
        rest = replace(plain, count=plain.count - changed.count)
        roster = f"probe {name}"
        figures = (changed, rest) if rest.count else (changed,)
        squads[roster] = Squad(roster, Text(en=label), None, None, figures)
        probes.append(Probe(name, label, _PLAIN, roster, changed.count, points))
    gun = rules.weapon_name(given.gun)
    words = f"{given.count} figures of Rep {given.rep} in {given.armour} armour, armed with: {gun}"
    return squads, probes, words


def _changes(rules: ChainReactionRuleset, plain: Profile) -> Iterator[Change]:
    for name, rep in (("rep-up", plain.rep + 1), ("rep-down", plain.rep - 1)):
        yield name, f"Rep {rep} in place of {plain.rep}", replace(plain, rep=rep), None
    for armour in rules.armour:
        if armour != plain.armour:
            label = f"{armour.capitalize()} armour in place of {plain.armour}"
            yield f"armour-{armour}", label, replace(plain, armour=armour), None
    for name, weapon in rules.weapons.items():
        if name in (rules.probe.gun, rules.base.unarmed):
            continue
        label, weapons = rules.weapon_name(name), (*plain.weapons, name)
        if weapon.kind == "gun":
            label, weapons = f"{label} in place of {rules.probe.gun}", (name,)
        else:
            label += f" × {weapon.uses}" * ((weapon.uses or 1) > 1) + " as well"
        yield f"weapon-{name}", label, replace(plain, weapons=weapons), weapon.points
    medic = replace(plain, count=1, traits=frozenset(("medic", "equipment")))
    yield "medic", "One figure is a medic, with equipment", medic, None
