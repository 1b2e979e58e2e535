"""Names in place of ids: `Рыцари` for `knights`, `Nine lives (3)` for `nine-lives(3)`."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from analyzer.ruleset.model.glossary import NEEDED
from analyzer.ruleset.model.tree import Node, slug

_AS_PRINTED = re.compile(r" (\d{1,4}|\d?[dDдД]\d{1,3})\+?$")  # Rapid Fire 1, Invulnerable 4+


def ids_named(word: str, entries: Mapping[str, Node]) -> list[str]:
    """The ids of the entries that go by a word: as their id, or their name in either language."""
    if word in entries:
        return [word]
    by_id = [key for key in entries if loosely(key) == loosely(word)]
    return by_id or [
        key for key, node in entries.items() if loosely(word) in map(loosely, names_of(node))
    ]


@functools.lru_cache(maxsize=4096)
def loosely(name: str) -> str:
    return slug(name).replace("ё", "е") or name


def names_of(node: Node) -> list[str]:
    name = node.get("name")
    return [str(n) for n in (name.values() if isinstance(name, dict) else [name]) if n is not None]


def with_ids(tree: Node) -> Node:
    """A roster's `abilities` come from the section `abilities`, and so on for any section."""
    rosters = tree.child("rosters")
    sections = {key: node.entries for key, node in tree.entries.items() if node.entries}

    @functools.cache
    def as_id(key: str, text: str) -> str:
        entries = sections.get(key) or sections.get(f"{key}s") or {}
        as_called = _AS_PRINTED.sub(r"(\1)", text) if key == "abilities" else text
        name, bracket, rest = as_called.partition("(")
        if text in entries:
            return text
        if name.strip() in entries and not ids_named(text, entries):
            return as_called
        for found, tail in (
            (ids_named(text, entries), ""),
            (ids_named(name, entries), bracket + rest),
        ):
            if len(found) == 1:
                return found[0] + tail
        return text

    if rosters is None or not rosters.entries:
        return tree
    resolved = {name: _resolved(node, "", as_id) for name, node in rosters.entries.items()}
    if (anchor := tree.child("anchor")) and isinstance(anchor.value, str):
        tree = tree.with_child("anchor", replace(anchor, value=as_id("rosters", anchor.value)))
    return tree.with_child("rosters", replace(rosters, value=resolved))


def _resolved(node: Node, key: str, as_id: Callable[[str, str], str]) -> Node:
    if isinstance(node.value, str) and key not in ("name", "text"):
        return replace(node, value=as_id(key, node.value))
    if isinstance(node.value, list):
        return replace(node, value=[_resolved(item, key, as_id) for item in node.value])
    if isinstance(node.value, dict) and key in ("", "models", "weapons"):
        return replace(node, value={k: _resolved(n, k, as_id) for k, n in node.value.items()})
    return node


def with_inherited_ids(tree: Node, base: Node) -> Node:
    """A row of a sheet may call an inherited roster by its name."""
    rosters, inherited = tree.entries["rosters"], base.entries.get("rosters", Node({}, "")).entries
    entries: dict[str, Node] = {}
    slips = list(tree.slips)
    for key, node in rosters.entries.items():
        found = ids_named(key, inherited)
        if len(found) > 1:
            slips.append(f"{node.place}: '{key}' may be {' or '.join(found)}; use the id")
        elif found:
            key = found[0]
            known = {loosely(name) for name in (key, *names_of(inherited[key]))}
            if isinstance(node.get("name"), str) and loosely(node.get("name")) in known:
                node = node.without("name")  # or it would replace both languages
            if is_partial(node, inherited[key]):
                slips.append(
                    f"{node.place}: these rows would replace all the models or weapons of the "
                    f"inherited '{key}'; restate its stats too, or edit an export of that ruleset"
                )
        if entries.setdefault(key, node) is not node:
            slips.append(f"{node.place}: '{key}' is also at {entries[key].place}")
    return replace(tree.with_child("rosters", replace(rosters, value=entries)), slips=tuple(slips))


def is_partial(roster: Node, inherited: Node) -> bool:
    """It looks like a change to one model or weapon, but a list is replaced whole."""

    def stats(node: Node) -> set[str]:
        models = (node.child("models") or Node([], "")).items
        return {key for holder in (node, *models) for key in holder.entries if key in NEEDED}

    lists = [node for key, node in roster.entries.items() if key in ("models", "weapons")]
    has_records = any(item.entries for node in lists for item in node.items)
    return has_records and not stats(roster) >= stats(inherited)
