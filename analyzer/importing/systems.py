"""The rules that an import is based on, and how a builder's words map to theirs."""

import functools
import itertools
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field

from analyzer.games.custom.data.schema import Stat, form_of
from analyzer.importing.units import Book
from analyzer.ruleset.files import Files
from analyzer.ruleset.model.names import name_key
from analyzer.ruleset.model.tree import Node, shipped, slug
from analyzer.ruleset.sources import read_shipped
from analyzer.ruleset.yaml.reading import read_file

_FOLDER = Path(__file__).parent / "names"
_LONGEST_ID = 56  # which leaves room for a number
Written = dict[str, Any]  # a part of a ruleset, as plain data


class Names(BaseModel, extra="forbid"):
    """A file of `names/`. docs/import.md explains its keys."""

    system: str = ""
    games: list[str] = []
    differ: list[str] = []
    columns: dict[str, str] = {}
    same: list[str] | None = None
    rules: dict[str, str | Written] = {}
    forms: dict[str, str] = {}
    extra_unless: dict[str, str] | None = None
    spell_steps: dict[str, str | int] = {}
    spell_rules: dict[str, dict[str, str | int]] = {}
    additions: Written = Field({}, alias="with")


@functools.cache
def _names_of(system: str) -> Names:
    written = read_file(_FOLDER / f"{system}.yaml", Files()).plain()
    return Names.model_validate(written | {"system": system})


def names_for(book: Book) -> Names:
    """The names for a book's game. They are empty if no starter system resembles it."""
    for file in sorted(_FOLDER.glob("*.yaml")):
        names = _names_of(file.stem)
        if any(game.casefold() in book.game.casefold() for game in names.games):
            return names
    if not book.game:  # as when a catalogue's game system is missing
        for file in sorted(_FOLDER.glob("*.yaml")):
            base = Base(read_shipped(shipped()[file.stem]), _names_of(file.stem))
            titles = titles_in([book])["model"]
            if titles and all(base.stat_for("model", title) for title in titles):
                return base.names
    return Names()


def titles_in(books: Sequence[Book]) -> dict[str, dict[str, list[str]]]:
    """For models and for weapons, each title in their stat lines with all its values."""
    titles: dict[str, dict[str, list[str]]] = {"model": {}, "weapon": {}}
    for unit in (unit for book in books for unit in book.units):
        weapons = [weapon for model in unit.models for weapon in model.weapons]
        weapons += [weapon for option in unit.options for weapon in option.weapons]
        lines = [("model", model.stats) for model in unit.models]
        lines += [("weapon", weapon.stats) for weapon in weapons]
        for kind, stats in lines:
            for title, value in stats.items():
                titles[kind].setdefault(title, []).append(value)
    return titles


@dataclass(frozen=True)
class Base:
    tree: Node  # whole, with all that it inherits
    names: Names

    @functools.cached_property
    def starter(self) -> Node:
        """The system that `names` are for."""
        return read_shipped(shipped()[self.names.system]) if self.names.system else Node({}, "")

    @functools.cached_property
    def stats(self) -> dict[str, dict[str, Stat]]:
        return dict(form_of(self.tree).stats)

    @functools.cached_property
    def abilities(self) -> dict[str, Written]:
        return {
            id: node.plain()
            for id, node in self.tree.entries_of("abilities").items()
            if node.entries
        }

    @functools.cached_property
    def _columns(self) -> dict[tuple[str, str], str]:
        columns: dict[tuple[str, str], str] = {}
        for kind, stats in self.stats.items():
            for name, stat in stats.items():
                titles = [name, *stat.titles, *filter(None, dict(stat.name or {}).values())]
                titles += [title for title, own in self.names.columns.items() if own == name]
                if stat.column:
                    columns |= {(kind, name_key(title.replace("_", " "))): name for title in titles}
        return columns

    def stat_for(self, kind: str, title: str) -> str | None:
        """The stat of a model or a weapon, as `kind` says, that has this title."""
        return self._columns.get((kind, name_key(title.replace("_", " "))))

    @functools.cached_property
    def follows_starter(self) -> bool:
        """Whether its attack has all the starter's steps, so that the starter's words suit it."""
        steps = self.starter.get("attack", "steps")
        return bool(steps) and steps.keys() <= (self.tree.get("attack", "steps") or {}).keys()

    @functools.cached_property
    def additions(self) -> Written:
        """What imported armies need beside the starter's rules, but for what the user has set."""
        if not self.follows_starter:
            return {}
        return self._unset(self.names.additions, ())

    def _unset(self, additions: Written, path: tuple[str, ...]) -> Written:
        unset = {}
        for key, value in additions.items():
            own, usual = self.tree.get(*path, key), self.starter.get(*path, key)
            if own == usual:
                unset[key] = value
            elif isinstance(value, dict) and (usual is not None or not path):
                if inner := self._unset(value, (*path, key)):
                    unset[key] = inner
        return unset

    @functools.cached_property
    def tags(self) -> list[str]:
        """The tags that its rules know."""
        return list(
            dict.fromkeys([*(self.tree.get("tags") or ()), *self.additions.get("tags", ())])
        )


def id_from(name: str) -> str:
    return slug(name)[:_LONGEST_ID].strip("-_") or "x"


def free_id(wanted: Sequence[str], taken: Collection[str]) -> str:
    """The first of some ids that is free, or else the last with a number."""
    numbered = (f"{wanted[-1]}-{n}" for n in itertools.count(2))
    return next(id for id in itertools.chain(wanted, numbered) if id not in taken)
