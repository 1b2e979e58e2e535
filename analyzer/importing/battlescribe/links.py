"""A catalogue's entries with their links followed, across the files that it draws on."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from analyzer import limits
from analyzer.importing.battlescribe.documents import Document, Node
from analyzer.importing.battlescribe.selections import SWITCH, is_points

_CHOICES = ("selectionEntries", "entryLinks", "selectionEntryGroups")
# No link leads into these, and they are most of a file.
_NO_TARGETS = {"constraints", "modifiers", "modifierGroups", "costs", "characteristics"}
_STEPS_AN_ENTRY = 10
_STEPS_AN_ID = 300  # many times what real catalogues take


class TangledError(Exception):
    """A unit's links lead to more than can be read in good time."""


def index_of(document: Document) -> dict[str, tuple[str, Node]]:
    """Whatever a link can lead to, by its id, with the name of the list that holds it."""
    index: dict[str, tuple[str, Node]] = {}
    waiting = [document.root]
    for node in waiting:
        for key, children in node.lists.items():
            if key not in _NO_TARGETS:
                waiting += children
                for child in children:
                    index.setdefault(child["id"], (key, child))
    index.pop("", None)
    return index


class Library:
    """A catalogue, its game system and its linked catalogues, in that order of precedence."""

    def __init__(
        self, documents: list[Document], indexes: Iterable[dict[str, tuple[str, Node]]]
    ) -> None:
        self.indexes = list(indexes)
        roots = [document.root for document in documents]
        self.points_ids = {
            kind["id"] for root in roots for kind in root.all("costTypes") if is_points(kind.name)
        }
        forces = [f for root in roots for f in root.all("forceEntries") if not f.flag("hidden")]
        # Conditions are judged as in the first kind of force, which is the ordinary game.
        self.force_ids = {roots[0]["id"], *(force["id"] for force in forces[:1])}
        self.steps = 0
        self.entries = 0
        # Many units could each come close to their own limit, so the file has one too.
        self.steps_left = 5 * limits.IMPORT_STEPS + _STEPS_AN_ID * sum(map(len, self.indexes))

    def find(self, target: str) -> tuple[str, Node] | None:
        return next((index[target] for index in self.indexes if target in index), None)

    def name_of(self, target: str) -> str:
        found = self.find(target)
        return found[1].name if found else ""

    def start_unit(self) -> None:
        self.steps = self.entries = 0

    def spend(self, steps: int = 1, entries: int = 0) -> None:
        self.steps += steps
        self.steps_left -= steps
        self.entries += entries
        if self.steps > limits.IMPORT_STEPS or self.entries > limits.IMPORT_ENTRIES:
            raise TangledError


class Entry:
    """An entry or a group at one place in a unit, merged with the link that put it there."""

    def __init__(self, library: Library, key: str, node: Node, parent: "Entry | None") -> None:
        library.spend(_STEPS_AN_ENTRY, entries=1)
        self.library = library
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.nodes = [node]  # the target is first, so that its link has the last word
        while key == "entryLinks" and (found := library.find(self.nodes[0]["targetId"])):
            if found[1] in self.nodes or len(self.nodes) > limits.IMPORT_NESTING:
                break
            key = found[0]
            self.nodes.insert(0, found[1])
        target = self.nodes[0]
        self.above: frozenset[Node] = (parent.above if parent else frozenset()) | {target}
        is_circle = parent is not None and target in parent.above
        self.is_broken = key == "entryLinks" or is_circle or self.depth > limits.IMPORT_NESTING
        self.is_group = key.endswith("EntryGroups")
        self.id = target["id"]
        self.ids = {each["id"] for each in self.nodes}
        self.name = target.name or node.name
        self.type = "" if self.is_group else target["type"]
        self.is_hidden = any(each.flag("hidden") for each in self.nodes)
        self.is_switch = bool(parent and self.type != "model" and SWITCH.fullmatch(self.name))

    def all(self, key: str) -> list[Node]:
        return [child for node in self.nodes for child in node.all(key)]

    def value(self, key: str) -> str:
        return next((node[key] for node in reversed(self.nodes) if node[key]), "")

    @cached_property
    def children(self) -> list["Entry"]:
        if self.is_broken:
            return []
        return [Entry(self.library, key, node, self) for key in _CHOICES for node in self.all(key)]

    @cached_property
    def constraints(self) -> list[Node]:
        """Those that bound how many are taken."""
        return [
            each
            for each in self.all("constraints")
            if each["field"] == "selections" and not each.flag("percentValue")
        ]

    @cached_property
    def modifiers(self) -> "Modifiers":
        return modifiers_of(self.nodes)

    @cached_property
    def categories(self) -> dict[str, str]:
        """Their names, by id."""
        return {
            link["targetId"]: self.library.name_of(link["targetId"]) or link.name
            for link in self.all("categoryLinks")
        }

    @cached_property
    def marks(self) -> set[str]:
        """All that a condition may call it by: its ids, type and categories, and its groups."""
        marks = {"any", self.type, *self.ids, *self.categories}
        if self.parent and self.parent.is_group:
            marks |= self.parent.marks
        return marks

    @cached_property
    def points(self) -> float:
        points = 0.0
        for cost in self.all("costs"):
            kind = cost["typeId"] or cost["costTypeId"]
            if is_points(cost.name) or kind in self.library.points_ids:
                # Without the game system, only the costs themselves tell which kind is points.
                self.library.points_ids.add(kind or cost.name)
                points = cost.number("value") or points
        return points

    def choices(self) -> Iterator["Entry"]:
        """The entries that can be taken under this one, through any groups."""
        for child in self.children:
            if child.is_group and not child.is_switch and not child.is_broken:
                yield from child.choices()
            else:
                yield child

    def groups(self) -> Iterator["Entry"]:
        """The groups that it is chosen through, from the nearest."""
        group = self.parent
        while group and group.is_group:
            yield group
            group = group.parent


# By the field that they change: each modifier, after the groups whose conditions it shares.
Modifiers = dict[str, list[tuple[Node, ...]]]


def modifiers_of(nodes: Iterable[Node]) -> Modifiers:
    found: Modifiers = {}

    def gather(node: Node, groups: tuple[Node, ...]) -> None:
        for modifier in node.all("modifiers"):
            # New Recruit's `affects` aims a modifier at other entries than its own.
            field = "affects" if modifier["affects"] else modifier["field"]
            found.setdefault(field, []).append((*groups, modifier))
        for group in node.all("modifierGroups"):
            gather(group, (*groups, group))

    for node in nodes:
        gather(node, ())
    return found
