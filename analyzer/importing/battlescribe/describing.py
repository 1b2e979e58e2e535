"""A built unit as a roster would hold it, with the profiles and rules that its links bring."""

from collections.abc import Iterator

from analyzer import limits
from analyzer.importing.battlescribe.documents import Node
from analyzer.importing.battlescribe.links import modifiers_of
from analyzer.importing.battlescribe.modifiers import (
    Pick,
    active,
    modified_hidden,
    modified_text,
    points_of,
)
from analyzer.importing.battlescribe.selections import (
    Profile,
    Selection,
    cell_text,
    plain,
    profile_type,
)
from analyzer.language import _

_INFORMATION = ("profiles", "rules", "infoGroups", "infoLinks")


def describe(pick: Pick) -> Selection:
    entry = pick.entry
    # A name may tell of what was chosen, which an option can change. So it is judged bare.
    name = modified_text(entry.name, entry.modifiers, "name", Pick(entry, pick.parent))
    selection = Selection(
        name=plain(name),
        type=entry.type,
        number=pick.total(),
        points=points_of(pick) * pick.total(),
        categories=_categories(pick),
        children=[describe(child) for child in pick.children.values()],
    )
    selection.profiles = list(_profiles(entry.nodes, pick, selection.left_out, ()))
    for child in entry.choices():
        if child.is_broken and not child.is_switch:
            selection.left_out.append(_broken(child.name))
    if any(active(entry.modifiers, "affects", pick)):
        selection.left_out.append(_("what {name} changes in other profiles", name=entry.name))
    return selection


def _broken(name: str) -> str:
    return _("{name}, whose link cannot be followed", name=name)


def _categories(pick: Pick) -> list[str]:
    names = dict(pick.entry.categories)
    for modifier, _times in active(pick.entry.modifiers, "category", pick):
        if modifier["type"] == "remove":
            names.pop(modifier["value"], None)
        elif modifier["type"] in ("add", "set-primary"):
            names[modifier["value"]] = pick.entry.library.name_of(modifier["value"])
    # An editor gives this name to a link until it has a target.
    return [name for name in names.values() if name != "New CategoryLink"]


def _profiles(
    holders: list[Node], pick: Pick, left_out: list[str], above: tuple[Node, ...]
) -> Iterator[Profile]:
    library = pick.entry.library
    for key, node in [(k, n) for holder in holders for k in _INFORMATION for n in holder.all(k)]:
        library.spend()
        found = library.find(node["targetId"]) if key == "infoLinks" else (key, node)
        kind, target = found or (key, node)
        nodes = [target] if target is node else [target, node]
        modifiers = modifiers_of(nodes)
        if modified_hidden(any(each.flag("hidden") for each in nodes), modifiers, pick):
            continue
        name = plain(modified_text(target.name, modifiers, "name", pick))
        if kind.lower().endswith("profiles"):
            cells = tuple(
                (cell.name, modified_text(cell_text(cell), modifiers, cell["typeId"], pick))
                for cell in target.all("characteristics")
            )
            yield Profile(name, profile_type(target) or library.name_of(target["typeId"]), cells)
        elif kind.lower().endswith("rules") or (kind == "infoLinks" and node["type"] == "rule"):
            # Only a rule's name is needed, and a link has that even if its target is missing.
            yield Profile(name, "rule", (("", plain(target["description"])),))
        elif kind == "infoLinks" or target in above or len(above) > limits.IMPORT_NESTING:
            left_out.append(_broken(name))
        else:
            yield from _profiles(nodes, pick, left_out, (*above, target))
