"""The columns of a table, from the schema of its records.

A roster holds models, and a model weapons. Each of those is a level, with columns of its own:
rosters are level 0, models level 1 and weapons level 2. A stat that two levels have, such as `hp`,
is one column.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from analyzer.language import _, speaking, term_in
from analyzer.ruleset.model.glossary import (
    LENGTHS,
    all_titles,
    help_for,
    is_title_of,
    key_in,
    normal_title,
    title,
)
from analyzer.ruleset.model.numerals import UNITS
from analyzer.ruleset.model.shape import Shape, Spec

# The keys of two columns that tell records apart, and are not fields of theirs.
ID = "<id>"  # a roster's id
NUMBER = "<number>"  # a number for each of several models or weapons with one name

_STRING = Spec({"type": "string"}, {})
_LONGEST_TITLE = 200
# What may follow the title of a column, by the language of the text that it holds.
_LANGUAGE_ENDINGS = {
    "": [""],
    "en": ["", "en", "english", "англ"],
    "ru": ["ru", "rus", "russian", "рус", "по-русски"],
}


@dataclass(frozen=True)
class Level:
    key: str  # that its records are listed under, such as `models`
    record: Spec

    @property
    def noun(self) -> str:
        """What one record is called, such as `model`."""
        return re.sub("ies$", "y", self.key).removesuffix("s")


@dataclass(frozen=True, eq=False)
class Column:
    key: str  # of the field that it holds, or ID or NUMBER
    levels: tuple[int, ...]  # those whose records have that field
    spec: Spec
    word: str  # the glossary's key for its title
    language: str = ""  # if it holds one language of a text
    owner: str = ""  # a level's noun, put before the title if another level has the same word

    @property
    def identity(self) -> tuple[str, int, str]:
        """What tells that two columns are one, in the layouts of two versions of a ruleset."""
        return self.key, self.levels[-1], self.language

    @property
    def identifies(self) -> bool:
        """Whether the column says which record a row is about."""
        return self.key in (ID, NUMBER, "name")

    def title(self, lang: str) -> str:
        """The title that is written for the column: `weapon_range`, or «название (рус.)»."""
        words = []
        if self.owner:
            words.append(title(self.owner, lang))
        words.append(self.spec.titles.get(lang) or title(self.word, lang))
        if self.key == NUMBER:
            words.append(term_in(lang, "title ending", "number"))
        if lang == "ru":
            if self.language:
                words.append(term_in(lang, "title ending", self.language))
            return " ".join(words)
        if self.language == "ru":
            words.append("ru")
        return "_".join(words)

    def help(self, lang: str) -> str:
        with speaking(lang):
            if self.key == NUMBER:
                return _("Tells namesakes apart.")
            if self.language == "ru":
                return _("The same in Russian.")
        return self.spec.help.get(lang) or help_for(self.word, lang)


@dataclass(frozen=True, eq=False)
class Layout:
    """All the columns that the table of one section can have."""

    shape: Shape
    levels: tuple[Level, ...]
    columns: tuple[Column, ...]  # the first is the id

    def column(self, text: str) -> Column | None:
        """The column that a title means, in either language, or None."""
        return self._by_title.get(_lookup_form(text[:_LONGEST_TITLE]))

    def naming_column(self, level: int) -> Column:
        """The column that names a level's records: a roster's id, or a model's or weapon's name."""
        return next(
            column
            for column in self.columns
            if column.levels == (level,) and column.key in (ID, "name")
        )

    def unit_column(self, others: list[Column]) -> Column:
        """The column that the title "unit" means in a header that also has `others`.

        A unit is a roster; but it is a model if only rosters are named by another column.
        """
        named_levels = {column.levels for column in others if column.key in (ID, "name")}
        if len(self.levels) > 1 and (0,) in named_levels and (1,) not in named_levels:
            return self.naming_column(1)
        return self.naming_column(0)

    @functools.cached_property
    def _by_title(self) -> dict[str, Column]:
        # A later entry replaces an earlier one. So a column's own title beats a title that a
        # ruleset lists, which beats a synonym; and a shared synonym goes to the first column.
        by_title = {}
        for column in reversed(self.columns):
            for text in self._synonyms(column):
                by_title[normal_title(text)] = column
        for column in reversed(self.columns):
            for text in column.spec.other_titles:
                by_title[normal_title(text)] = column
        for lang in ("ru", "en"):
            for column in self.columns:
                by_title[_lookup_form(column.title(lang))] = column
        return by_title

    def _synonyms(self, column: Column) -> Iterator[str]:
        for stem in self._title_stems(column):
            for ending in self._title_endings(column):
                yield f"{stem} {ending}"

    def _title_stems(self, column: Column) -> list[str]:
        """The words for a column, with or without its owner: `range`, `weapon range`."""
        words = [*all_titles(column.word), *column.spec.titles.values(), *column.spec.other_titles]
        if column.key in (ID, NUMBER):
            return words
        noun = column.owner or self.levels[column.levels[-1]].noun
        owners = all_titles(noun)
        if column.key == "name":
            words += [f"{owner} name" for owner in owners]
            for owner in (noun, _genitive(title(noun, "ru"))):
                words += [f"название {owner}", f"имя {owner}"]
            return words
        with_owner = [f"{owner} {word}" for owner in owners for word in words]
        if column.owner:  # the bare word is another level's column
            return with_owner
        if len(column.levels) == 1:
            return words + with_owner
        return words

    def _title_endings(self, column: Column) -> list[str]:
        if column.key == NUMBER:
            return ["number", "no"]
        if column.key in LENGTHS:
            return ["", *UNITS.get(self.shape.length_unit, ())]
        return _LANGUAGE_ENDINGS[column.language]


def _lookup_form(text: str) -> str:
    """A title as `Layout.column` compares it. `№` would otherwise be dropped as punctuation."""
    return normal_title(text.replace("№", "number"))


def _genitive(noun: str) -> str:
    """A Russian noun in the genitive, as in «название отряда»."""
    for ending, genitive_ending in (("д", "да"), ("ь", "и"), ("ие", "ия")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + genitive_ending
    return noun


@functools.lru_cache(maxsize=256)
def layout_of(shape: Shape, section: str) -> Layout:
    levels = [Level(section, shape.root.fields[section].each)]
    while candidates := _nested_levels(levels[-1].record):
        # A roster lists both models and weapons. Models come first, since they list weapons too.
        levels.append(max(candidates, key=lambda level: len(_nested_levels(level.record))))
    columns = [Column(ID, (0,), _STRING, key_in(levels[0].record.record, levels[0].noun))]
    for depth in range(len(levels)):
        columns += _columns_of_level(levels, depth, columns)
    return Layout(shape, tuple(levels), tuple(columns))


def _nested_levels(record: Spec) -> list[Level]:
    """A level for each list of named records that a record has."""
    return [
        Level(key, spec.each)
        for key, spec in record.fields.items()
        if spec.kind == "array" and spec.holds_records and "name" in spec.each.fields
    ]


def _columns_of_level(levels: list[Level], depth: int, earlier: list[Column]) -> list[Column]:
    """The columns of one level. A shared stat stands with the deepest level that has it."""
    level = levels[depth]
    nested_keys = [deeper.key for deeper in levels[depth + 1 :]]
    earlier_words = {column.word for column in earlier}
    columns = []
    if depth > 0:
        columns.append(Column(NUMBER, (depth,), _STRING, level.noun))
    for key, spec in level.record.fields.items():
        sharing = _levels_sharing(levels, depth, key)
        if key in nested_keys or sharing[-1] != depth:
            continue
        word = key_in(level.record.record, key)
        if key == "name" and depth > 0:
            word = level.noun
        owner = level.noun if word in earlier_words else ""
        if spec.kind == "text":
            columns += [Column(key, sharing, spec, word, lang, owner) for lang in ("en", "ru")]
        else:
            columns.append(Column(key, sharing, spec, word, owner=owner))
    return sorted(columns, key=_position)


def _levels_sharing(levels: list[Level], depth: int, key: str) -> tuple[int, ...]:
    """The levels that have the same field as this one has under a key. A name is never shared."""
    if key == "name":
        return (depth,)
    schema = levels[depth].record.fields[key].raw
    return tuple(
        i
        for i, level in enumerate(levels)
        if key in level.record.fields and level.record.fields[key].raw == schema
    )


def _position(column: Column) -> tuple[bool, bool, int]:
    """Sorts names first, then the price, then a level's own fields, and then shared stats."""
    return not column.identifies, column.key != "points", len(column.levels)


def is_remark(text: str) -> bool:
    """Whether a title is that of a column of the user's own notes, which is not read."""
    return text.startswith(("#", "№")) or is_title_of(text, "notes")
