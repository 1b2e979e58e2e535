"""What the rulesets of all games have in common."""

import functools
import re
from collections.abc import Iterator, Sized
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    PlainValidator,
    model_validator,
)

from analyzer.dice.notation import Dice, parse_dice
from analyzer.errors import shown, unknown
from analyzer.language import current
from analyzer.ruleset.model.numerals import without_unit
from analyzer.ruleset.model.validation import Fault, Strict
from analyzer.ruleset.yaml.reading import scalar


def _as_text(value: object) -> object:
    """Turns a number into text, since a name such as 5150 is still a name."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(value)
    return value


def _checked_printable(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise ValueError(f"{shown(text)} holds a control character")
    return text


def is_id(text: str) -> bool:
    return re.fullmatch(r"\w[\w-]{0,59}", text) is not None


def _checked_id(text: str) -> str:
    if not is_id(text):
        raise ValueError(f"the id {shown(text)} may hold only up to 60 letters, digits and hyphens")
    return text


def at_most(limit: int, what: str) -> BeforeValidator:
    """A validator that refuses a list or mapping of more than `limit` things, called `what`."""

    def check(value: Any) -> Any:
        if isinstance(value, Sized) and not isinstance(value, str) and len(value) > limit:
            raise ValueError(f"past the limit of {limit} {what}")
        return value

    return BeforeValidator(check)


def read_dice(value: object) -> Dice:
    return _parsed_dice(" ".join(str(value).split()))  # a long run of spaces is slow to parse


_parsed_dice = functools.lru_cache(maxsize=1024)(parse_dice)


def measured_in(unit: str) -> BeforeValidator:
    """A validator that lets a length have this unit after it: `25 см`."""

    def read(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        bare = without_unit(value.strip(), unit)
        if bare == value:
            return value
        return scalar(bare)

    return BeforeValidator(read)


def offered_as(schema: type[Strict]) -> GetPydanticSchema:
    """Has a text editor complete a value as `schema`, though the value is validated later."""
    return GetPydanticSchema(
        get_pydantic_json_schema=lambda _, handler: handler(schema.__pydantic_core_schema__)
    )


Words = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked_printable)]
Id = Annotated[Words, AfterValidator(_checked_id)]
DiceField = Annotated[Dice, PlainValidator(read_dice)]


def without_nulls(entries: object) -> object:
    """Drop a mapping's null entries, which is how an inherited entry is removed."""
    if not isinstance(entries, dict):
        return entries
    return {key: entry for key, entry in entries.items() if entry is not None}


def _split(value: object) -> object:
    """Words as a list, if they are typed in one cell with commas or semicolons between them."""
    if isinstance(value, str):
        return [word.strip() for word in re.split("[,;]", value) if word.strip()]
    return value


WordList = Annotated[list[Words], BeforeValidator(_split)]


class Text(Strict):
    """Words in English, Russian or both. A plain string serves for both."""

    en: Words = ""
    ru: Words = ""

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, value: Any) -> Any:
        if isinstance(_as_text(value), str):
            return {"en": value}
        return value

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.fixed.strip():
            raise ValueError("must not be empty")
        return self

    @property
    def fixed(self) -> str:
        """The words that do not depend on the current language, to make an id from."""
        return self.en or self.ru

    def __str__(self) -> str:
        if current() == "ru" and self.ru:
            return self.ru
        return self.fixed


class Answer(Strict):
    # One way to read an ambiguous rule. A docstring here would show in the JSON Schema.
    text: Text
    set: dict[str, Any] = {}  # the data that this answer changes


class Question(Strict):
    """An ambiguous rule. The first answer is the default."""

    text: Text
    answers: Annotated[dict[Words, Answer], Field(min_length=1)]


class Ruleset(Strict):
    # The top-level keys that every game has.
    format: int
    game: Id
    extends: Words | None = None
    name: Text | None = None
    credit: Text | None = None
    anchor: Id | None = None  # the roster whose printed price sets the scale
    # Sets of rosters. An army may take only one roster of each, in any number of copies.
    one_of: Annotated[dict[Id, WordList], BeforeValidator(without_nulls)] = {}
    default_scenario: Id
    readings: dict[str, Words] = {}  # the chosen answer to each question
    questions: dict[Id, Question] = {}
    assumptions: dict[Id, Text] = {}
    faults: dict[Id, Text] = {}  # of the game's own rule text

    def reading(self, question: str) -> str:
        """The answer that is chosen for a question, or else its first answer."""
        return self.readings.get(question, next(iter(self.questions[question].answers)))

    def reading_faults(self) -> Iterator[Fault]:
        """A fault for each reading that names an unknown question or answer."""
        for name, answer in self.readings.items():
            if name not in self.questions:
                yield ["readings", name], unknown("reading", name, self.questions)
            elif answer not in self.questions[name].answers:
                yield ["readings", name], unknown("answer", answer, self.questions[name].answers)
