"""A roster, with each unit as it is fielded."""

from collections.abc import Iterator
from dataclasses import replace

from analyzer import limits
from analyzer.errors import InputError, shown
from analyzer.importing.battlescribe.documents import Document, Node
from analyzer.importing.battlescribe.fielding import field_unit, is_unit
from analyzer.importing.battlescribe.leaders import as_leader, keys_by_name, leader_text
from analyzer.importing.battlescribe.profiles import Kind, kind_of
from analyzer.importing.battlescribe.rules import rule_named
from analyzer.importing.battlescribe.selections import (
    Profile,
    Selection,
    cell_text,
    is_points,
    plain,
    profile_type,
)
from analyzer.importing.units import Book, Unit
from analyzer.language import _


def read_roster(document: Document) -> Book:
    roster = document.root
    forces = list(_nested(roster, "forces"))
    units: dict[Node, Unit] = {}
    notes, settings = [], []
    leads: dict[str, str] = {}  # the text that says whom each unit may join, by its key
    for force in forces:
        for node in force.all("selections"):
            selection = _selection(node)
            if not is_unit(selection):
                settings.append(selection)
                continue
            _share_weapon_profiles(selection)
            key = node["id"] if node["id"] not in leads else ""
            key = key or f"unit-{len(units) + 1}"
            leads[key] = leader_text(selection)
            units[node] = field_unit(selection, key, force["catalogueName"].strip(" -"))
    if not units:
        raise InputError(f"{roster.file}: the roster has no units")
    if any(not each["number"] for node in units for each in _nested(node, "selections")):
        notes.append(
            _("The file does not always say how many there are of a model, so those count as one.")
        )
    joined = _with_leaders_joined(units)
    if not any(unit.joins for unit in joined):
        joined = _with_leaders_guessed(joined, leads)
        notes += _guess_notes(joined)
    return Book(
        path=document.path,
        name=roster.name or document.path.stem,
        game=roster["gameSystemName"].strip(),
        units=joined,
        is_list=True,
        stated_total=_points(roster) or None,
        notes=(*notes, *_army_notes(forces, settings)),
    )


def _nested(node: Node, key: str) -> Iterator[Node]:
    for child in node.all(key):
        yield child
        yield from _nested(child, key)


def _points(node: Node) -> float:
    return sum(cost.number("value") for cost in node.all("costs") if is_points(cost.name))


def _selection(node: Node) -> Selection:
    number = node.number("number", 1)
    children = [child for child in node.all("selections") if child.number("number", 1)]
    too_many = node["type"] == "model" and number > limits.IMPORT_MODELS
    if number < 0 or number % 1 or too_many:
        raise node.error(
            f"the number of {shown(node.name)} must be a whole number up to "
            f"{limits.IMPORT_MODELS}, and is {shown(node['number'])}"
        )
    profiles = [
        Profile(
            plain(profile.name),
            profile_type(profile),
            tuple((cell.name, cell_text(cell)) for cell in profile.all("characteristics")),
        )
        for profile in node.all("profiles")
        if not profile.flag("hidden")
    ]
    profiles += [
        Profile(plain(rule.name), "rule", (("", plain(rule["description"])),))
        for rule in node.all("rules")
        if not rule.flag("hidden")
    ]
    return Selection(
        name=node["name"],
        type=node["type"],
        number=max(int(number), 1),
        points=_points(node),
        profiles=profiles,
        categories=[category.name for category in node.all("categories")],
        children=[_selection(child) for child in children],
    )


def _share_weapon_profiles(unit: Selection) -> None:
    """A file may give a weapon's profile only once in a unit, and elsewhere just its name."""
    holders = {
        profile.name.lower(): (each, profile)
        for each in unit.walk()
        for profile in each.profiles
        if kind_of(profile) is Kind.WEAPON
    }
    for each in unit.walk():
        name = each.name.strip().lower()
        if not each.profiles and not each.children and name in holders:
            holder, profile = holders[name]
            each.profiles.append(profile)
            if holder is unit and profile in unit.profiles:
                unit.profiles.remove(profile)


def _with_leaders_joined(units: dict[Node, Unit]) -> tuple[Unit, ...]:
    """New Recruit records an attached leader as an association between two selections."""
    owners = {
        each["id"]: unit.key
        for node, unit in units.items()
        for each in (node, *_nested(node, "selections"))
        if each["id"]
    }
    joins: dict[str | None, str | None] = {}
    for node, unit in units.items():
        for association in node.all("associations"):
            joins[unit.key] = owners.get(association["to"])
        for association in node.all("incomingAssociations"):
            joins[owners.get(association["from"])] = unit.key
    joined = []
    for unit in units.values():
        host = joins.get(unit.key)
        joined.append(replace(unit, joins=(host,)) if host and host != unit.key else unit)
    return tuple(joined)


def _with_leaders_guessed(units: tuple[Unit, ...], leads: dict[str, str]) -> tuple[Unit, ...]:
    """Players attach leaders as the battle starts. Each takes the first free unit that it may."""
    names = keys_by_name(units)
    taken: set[str] = set()
    joined = []
    for unit in units:
        leader = as_leader(unit, leads[unit.key], names)
        hosts = tuple(key for key in leader.joins if key not in taken)[:1]
        taken.update(hosts)
        joined.append(replace(leader, joins=hosts))
    return tuple(joined)


def _guess_notes(units: tuple[Unit, ...]) -> Iterator[str]:
    names = {unit.key: unit.name for unit in units}
    if pairs := [f"{names[host]} + {unit.name}" for unit in units for host in unit.joins]:
        yield _(
            "The file does not say who leads whom, so these are joined: {pairs}.",
            pairs="; ".join(pairs),
        )


def _army_notes(forces: list[Node], settings: list[Selection]) -> Iterator[str]:
    names = [rule.name for force in forces for rule in force.all("rules")]
    for setting in settings:
        if points := sum(each.points for each in setting.walk()):
            yield _(
                "{name} is no unit, and its {points:g} points are in no unit's price.",
                name=setting.name.strip(),
                points=points,
            )
        names += [profile.name for each in setting.walk() for profile in each.profiles]
    if names:
        rules = dict.fromkeys(rule_named(name).name for name in names)
        yield _("These rules of the whole army were left out: {names}.", names=", ".join(rules))
