"""The columns of a table, from the schema of its records.

A roster holds models, and a model weapons. Each of those is a level, with columns of its own. A
stat that two levels have, such as `hp`, is one column.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.ruleset.model.glossary import LENGTHS, explained, means, squashed, title, titles
from analyzer.ruleset.model.numerals import UNITS
from analyzer.ruleset.model.shape import Shape, Spec

ID, NUMBER = "<id>", "<number>"  # columns that tell records apart, and are not keys of theirs
_IN_RUSSIAN = {"en": "англ.", "ru": "рус."}
_STRING = Spec({"type": "string"}, {})


@dataclass(frozen=True)
class Level:
    key: str  # that its records are listed under
    record: Spec

    @property
    def noun(self) -> str:
        return re.sub("ies$", "y", self.key).removesuffix("s")


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    levels: tuple[int, ...]
    spec: Spec
    word: str  # in the glossary
    language: str = ""  # if it is one half of a text
    owner: str = ""  # said before its word, where another level has the same

    @property
    def identity(self) -> tuple[str, int, str]:
        """The same in the layouts of two versions of a ruleset."""
        return self.key, self.levels[-1], self.language

    @property
    def identifies(self) -> bool:
        return self.key in (ID, NUMBER, "name")

    def title(self, lang: str) -> str:
        words = [title(self.owner, lang), self.spec.titles.get(lang) or title(self.word, lang)]
        if self.key == NUMBER:
            words.append("№" if lang == "ru" else "number")
        if self.language and (lang == "ru" or self.language == "ru"):
            words.append(f"({_IN_RUSSIAN[self.language]})" if lang == "ru" else "ru")
        return (" " if lang == "ru" else "_").join(filter(None, words))

    def help(self, lang: str) -> str:
        if self.key == NUMBER:
            return "Различает одноимённые." if lang == "ru" else "Tells namesakes apart."
        if self.language == "ru":
            return "То же по-русски." if lang == "ru" else "The same in Russian."
        return self.spec.help.get(lang) or explained(self.word, lang)


@dataclass(frozen=True, eq=False)
class Layout:
    shape: Shape
    levels: tuple[Level, ...]
    columns: tuple[Column, ...]

    @functools.cached_property
    def _by_title(self) -> dict[str, Column]:
        # A column's own titles come last, so that they beat another's synonyms.
        synonyms = {squashed(t): c for c in reversed(self.columns) for t in self._synonyms(c)}
        listed = {squashed(t): c for c in reversed(self.columns) for t in c.spec.other_titles}
        own = {
            squashed(c.title(lang).replace("№", "number")): c
            for lang in ("ru", "en")
            for c in self.columns
        }
        return synonyms | listed | own

    def _synonyms(self, column: Column) -> Iterator[str]:
        words = [*titles(column.word), *column.spec.titles.values(), *column.spec.other_titles]
        owners = titles(column.owner or self.levels[column.levels[-1]].noun)
        if column.key == "name":
            words += [f"{owner} name" for owner in owners]
            words += [f"{name} {of}" for name in ("название", "имя") for of in _of(owners[:2])]
        elif column.key not in (ID, NUMBER):
            owned = [f"{owner} {word}" for owner in owners for word in words]
            words = owned if column.owner else words + owned * (len(column.levels) == 1)
        if column.key == NUMBER:
            endings = ["number", "no"]
        elif column.key in LENGTHS:
            endings = ["", *UNITS.get(self.shape.length_unit, ())]
        else:
            endings = _ENDINGS[column.language]
        return (f"{word} {ending}" for word in words for ending in endings)

    def column(self, text: str) -> Column | None:
        return self._by_title.get(squashed(text[:200].replace("№", "number")))

    def naming(self, level: int) -> Column:
        return next(c for c in self.columns if c.levels == (level,) and c.key in (ID, "name"))

    def unit(self, others: list[Column]) -> Column:
        """A "unit" is a roster, unless another column names those."""
        taken = {(c.levels, c.key) for c in others}
        is_model = len(self.levels) > 1 and taken & {((0,), ID), ((0,), "name")}
        return self.naming(1 if is_model and ((1,), "name") not in taken else 0)


_ENDINGS = {
    "": [""],
    "en": ["", "en", "english", "англ"],
    "ru": ["ru", "rus", "russian", "рус", "по-русски"],
}


def _of(nouns: list[str]) -> list[str]:
    """Russian nouns in the genitive, as in «название отряда»."""
    return [re.sub("ие$", "ия", re.sub("ь$", "и", re.sub("д$", "да", noun))) for noun in nouns]


@functools.lru_cache(maxsize=256)
def layout_of(shape: Shape, section: str) -> Layout:
    levels = [Level(section, shape.root.fields[section].each)]
    while lists := _lists_in(levels[-1].record):
        levels.append(max(lists, key=lambda level: len(_lists_in(level.record))))
    columns = [Column(ID, (0,), _STRING, levels[0].noun)]
    for depth in range(len(levels)):
        columns += _columns(levels, depth, columns)
    return Layout(shape, tuple(levels), tuple(columns))


def _lists_in(record: Spec) -> list[Level]:
    return [
        Level(key, spec.each)
        for key, spec in record.fields.items()
        if spec.kind == "array" and spec.holds_records and "name" in spec.each.fields
    ]


def _columns(levels: list[Level], depth: int, before: list[Column]) -> list[Column]:
    """Those of one level. A shared stat stands with the deepest level that has it."""
    level, columns = levels[depth], []
    nested = [other.key for other in levels[depth + 1 :]]
    if depth:
        columns.append(Column(NUMBER, (depth,), _STRING, level.noun))
    for key, spec in level.record.fields.items():
        sharing = tuple(
            n
            for n, other in enumerate(levels)
            if key in other.record.fields and other.record.fields[key].raw == spec.raw
        )
        sharing = (depth,) if key == "name" else sharing
        if key in nested or sharing[-1] != depth:
            continue
        word = level.noun if key == "name" and depth else key
        owner = level.noun if any(column.word == word for column in before) else ""
        languages = ("en", "ru") if spec.kind == "text" else ("",)
        columns += [Column(key, sharing, spec, word, language, owner) for language in languages]
    return sorted(columns, key=lambda c: (not c.identifies, c.key != "points", len(c.levels)))


def is_remark(text: str) -> bool:
    """The title of a column that is the user's own, and is not read."""
    return text.startswith(("#", "№")) or means(text, "notes")
