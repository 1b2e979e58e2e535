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
    """A name such as 5150 is still a name."""
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return str(value) if is_number else value


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", text):
        raise ValueError(f"{shown(text)} holds a control character")
    return text


def is_id(text: str) -> bool:
    return re.fullmatch(r"\w[\w-]{0,59}", text) is not None


def _an_id(text: str) -> str:
    if not is_id(text):
        raise ValueError(f"the id {shown(text)} may hold only up to 60 letters, digits and hyphens")
    return text


def at_most(limit: int, what: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if isinstance(value, Sized) and not isinstance(value, str) and len(value) > limit:
            raise ValueError(f"past the limit of {limit} {what}")
        return value

    return BeforeValidator(check)


def read_dice(value: object) -> Dice:
    return _parsed_dice(" ".join(str(value).split()))  # a long run of spaces is slow to parse


_parsed_dice = functools.lru_cache(maxsize=1024)(parse_dice)


def measured_in(unit: str) -> BeforeValidator:
    """A length may have its unit after it: `25 см`."""

    def read(value: Any) -> Any:
        bare = without_unit(value.strip(), unit) if isinstance(value, str) else value
        return value if bare == value else scalar(bare)

    return BeforeValidator(read)


def offered_as(schema: type[Strict]) -> GetPydanticSchema:
    """For a value that is checked later: an editor still completes it as one of these."""
    return GetPydanticSchema(
        get_pydantic_json_schema=lambda _, handler: handler(schema.__pydantic_core_schema__)
    )


Words = Annotated[str, BeforeValidator(_as_text), AfterValidator(_printable)]
Id = Annotated[Words, AfterValidator(_an_id)]
DiceField = Annotated[Dice, PlainValidator(read_dice)]


class Text(Strict):
    """Words in English, Russian or both. A plain string serves for both."""

    en: Words = ""
    ru: Words = ""

    @model_validator(mode="before")
    @classmethod
    def _from_plain(cls, value: Any) -> Any:
        return {"en": value} if isinstance(_as_text(value), str) else value

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.fixed.strip():
            raise ValueError("must not be empty")
        return self

    @property
    def fixed(self) -> str:
        """The same in every language, to make an id of."""
        return self.en or self.ru

    def __str__(self) -> str:
        return self.ru if current() == "ru" and self.ru else self.fixed


class Answer(Strict):
    text: Text
    set: dict[str, Any] = {}  # the data that this answer changes


class Question(Strict):
    """An ambiguous rule. The first answer is the default."""

    text: Text
    answers: Annotated[dict[Words, Answer], Field(min_length=1)]


class Ruleset(Strict):
    format: int
    game: Id
    extends: Words | None = None
    name: Text | None = None
    credit: Text | None = None
    anchor: Id | None = None  # the roster whose printed price sets the scale
    default_scenario: Id
    readings: dict[str, Words] = {}
    questions: dict[Id, Question] = {}
    assumptions: dict[Id, Text] = {}
    faults: dict[Id, Text] = {}  # of the game's own rule text

    def reading(self, question: str) -> str:
        return self.readings.get(question, next(iter(self.questions[question].answers)))

    def reading_faults(self) -> Iterator[Fault]:
        for name, answer in self.readings.items():
            if name not in self.questions:
                yield ["readings", name], unknown("reading", name, self.questions)
            elif answer not in self.questions[name].answers:
                yield ["readings", name], unknown("answer", answer, self.questions[name].answers)
