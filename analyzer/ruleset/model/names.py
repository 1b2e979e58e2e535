"""Names in place of ids: `Рыцари` for `knights`, `Nine lives (3)` for `nine-lives(3)`."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from analyzer.ruleset.model.glossary import REQUIRED_STATS
from analyzer.ruleset.model.schema import Text
from analyzer.ruleset.model.tree import Node, slug

# An ability's number as rulebooks print it: Rapid Fire 1, Invulnerable 4+
_TRAILING_NUMBER = re.compile(r" (\d{1,4}|\d?[dDдД]\d{1,3})\+?$")


def ids_named(word: str, entries: Mapping[str, Node]) -> list[str]:
    """The ids of the entries that go by a word: as their id, or their name in either language."""
    if word in entries:
        return [word]
    wanted = name_key(word)
    by_id = [key for key in entries if name_key(key) == wanted]
    if by_id:
        return by_id
    return [key for key, node in entries.items() if wanted in map(name_key, names_of(node))]


@functools.lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which names are compared, which ignores case and punctuation."""
    return slug(name).replace("ё", "е") or name


def is_called(word: str, name: Text) -> bool:
    """Whether a word is this name, in either language."""
    return name_key(word) in {name_key(text) for text in (name.en, name.ru) if text}


def names_of(node: Node) -> list[str]:
    """A record's name in each language that it has one in."""
    name = node.get("name")
    if isinstance(name, dict):
        return [str(text) for text in name.values() if text is not None]
    if name is None:
        return []
    return [str(name)]


def with_ids(tree: Node) -> Node:
    """The tree with ids in place of the names by which it refers to things.

    A roster's `abilities` are looked up in the section `abilities`, and so on for any section.
    """
    rosters = tree.child("rosters")
    if rosters is None or not rosters.entries:
        return tree
    sections = {key: node.entries for key, node in tree.entries.items() if node.entries}

    @functools.cache
    def as_id(key: str, text: str) -> str:
        key = "rosters" if key == "joins" else key
        section = sections.get(key) or sections.get(f"{key}s", {})
        is_ability = key == "abilities"
        # A user's own ability keeps its name, if a shipped one comes to have the same.
        own = {id: node for id, node in section.items() if not node.child("replaceable")}
        if len(own) < len(section) and text not in section:
            id = _id_of(text, own, is_ability)
            if id.partition("(")[0].strip() in own:
                return id
        return _id_of(text, section, is_ability)

    resolved = {name: _resolved(node, "", as_id) for name, node in rosters.entries.items()}
    anchor = tree.child("anchor")
    if anchor and isinstance(anchor.value, str):
        tree = tree.with_child("anchor", replace(anchor, value=as_id("rosters", anchor.value)))
    for name, members in tree.entries_of("one_of").items():
        if isinstance(members.value, str):  # as typed in one cell
            words = filter(str.strip, re.split("[,;]", members.value))
            members = replace(members, value=[Node(word.strip(), members.place) for word in words])
        tree = tree.with_node(("one_of", name), _resolved(members, "rosters", as_id))
    return tree.with_child("rosters", replace(rosters, value=resolved))


def _id_of(text: str, entries: Mapping[str, Node], is_ability: bool) -> str:
    """The id of the one entry that a text names, with any arguments; or else the text itself."""
    if text in entries:
        return text
    call = text
    if is_ability:
        call = _TRAILING_NUMBER.sub(r"(\1)", text)
    name, bracket, arguments = call.partition("(")
    by_whole_text = ids_named(text, entries)
    if len(by_whole_text) == 1:
        return by_whole_text[0]
    if not by_whole_text and name.strip() in entries:
        return call
    by_name = ids_named(name, entries)
    if len(by_name) == 1:
        return by_name[0] + bracket + arguments
    return text


def _resolved(node: Node, key: str, as_id: Callable[[str, str], str]) -> Node:
    """A roster, or the part of it under `key`, with `as_id` applied to each text in it."""
    if isinstance(node.value, str) and key not in ("name", "text"):
        return replace(node, value=as_id(key, node.value))
    if isinstance(node.value, list):
        return replace(node, value=[_resolved(item, key, as_id) for item in node.value])
    if isinstance(node.value, dict) and key in ("", "models", "weapons"):
        entries = {inner: _resolved(child, inner, as_id) for inner, child in node.value.items()}
        return replace(node, value=entries)
    return node


def with_rosters_renamed(tree: Node, ids: Mapping[str, str]) -> Node:
    """The tree with new ids for some rosters, wherever they are named."""

    def as_id(key: str, text: str) -> str:
        return ids.get(text, text) if key in ("joins", "one_of", "anchor") else text

    rosters = tree.entries["rosters"]
    renamed = {ids.get(id, id): _resolved(node, "", as_id) for id, node in rosters.entries.items()}
    for name, members in tree.entries_of("one_of").items():
        tree = tree.with_node(("one_of", name), _resolved(members, "one_of", as_id))
    if anchor := tree.child("anchor"):
        tree = tree.with_child("anchor", _resolved(anchor, "anchor", as_id))
    return tree.with_child("rosters", rosters.holding(renamed))


def with_inherited_ids(tree: Node, base: Node) -> Node:
    """A sheet's tree, in which each roster that names one of `base` has the id of that roster."""
    rosters = tree.entries["rosters"]
    inherited = base.entries_of("rosters")
    entries: dict[str, Node] = {}
    faults = list(tree.slips)
    for key, node in rosters.entries.items():
        ids = ids_named(key, inherited)
        if len(ids) > 1:
            faults.append(f"{node.place}: '{key}' may be {' or '.join(ids)}; use the id")
        elif ids:
            key = ids[0]
            node = _without_inherited_name(node, key, inherited[key])
            if is_partial(node, inherited[key]):
                faults.append(
                    f"{node.place}: these rows would replace all the models or weapons of the "
                    f"inherited '{key}'; restate its stats too, or edit an export of that ruleset"
                )
        if key in entries:
            faults.append(f"{node.place}: '{key}' is also at {entries[key].place}")
        else:
            entries[key] = node
    tree = tree.with_child("rosters", replace(rosters, value=entries))
    return replace(tree, slips=tuple(faults))


def _without_inherited_name(roster: Node, id: str, inherited: Node) -> Node:
    """Drops a name that only says which roster is meant, since it would replace both languages."""
    known_names = {name_key(name) for name in (id, *names_of(inherited))}
    name = roster.get("name")
    if isinstance(name, str) and name_key(name) in known_names:
        return roster.without("name")
    return roster


def is_partial(roster: Node, inherited: Node) -> bool:
    """Whether a roster lists models or weapons, but lacks required stats that `inherited` has.

    Such a roster looks like a change to one model or weapon, but a list is replaced whole.
    """
    members = [*roster.items_of("models"), *roster.items_of("weapons")]
    if not any(member.entries for member in members):
        return False
    return not _required_stats_in(roster).issuperset(_required_stats_in(inherited))


def _required_stats_in(roster: Node) -> set[str]:
    keys = set(roster.entries)
    for model in roster.items_of("models"):
        keys.update(model.entries)
    return keys.intersection(REQUIRED_STATS)
