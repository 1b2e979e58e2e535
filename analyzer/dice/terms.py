"""What the steps of building an expression share: the source text, its words and its terms."""

from dataclasses import dataclass

from lark import Token

from analyzer import limits
from analyzer.dice.expressions import Call, Expression, Test, call, throws_in
from analyzer.errors import NotationError

# Other ways to write a sign or a word, each with the standard way.
_SYNONYMS = {
    # Signs. The second x is Cyrillic.
    "≤": "<=",
    "≥": ">=",
    "≠": "<>",
    "!=": "<>",
    "==": "=",
    "÷": "/",
    "×": "*",
    "·": "*",
    "∙": "*",
    "x": "*",
    "х": "*",
    # Modifiers, as other dice rollers write them.
    "k": "kh",
    "d": "dl",
    "ph": "dh",
    "pl": "dl",
    "mi": "min",
    "ma": "max",
    "rr": "r",
    "e": "!",
    # Functions in Russian.
    "если": "if",
    "и": "and",
    "или": "or",
    "не": "not",
    "мин": "min",
    "макс": "max",
    "выбор": "choose",
    "индекс": "index",
    "повтор": "repeat",
    "счёт": "count",
    "счет": "count",
}


@dataclass(frozen=True)
class Term:
    """An expression, and the stretch of the text in which it was written."""

    value: Expression
    start: int
    end: int
    is_bare: bool = True  # it has no brackets or sign of its own
    fails: Test | None = None  # the test that follows it, as the f1 of 5d10>=8f1 follows the 8


@dataclass(frozen=True)
class Source:
    """The text that is being read, and how to read it."""

    text: str
    is_formula: bool  # it may have names and decimals, and must say how dice are compared
    in_ruleset: bool  # x always multiplies
    more: tuple[tuple[str, int], ...] = ()  # the reader's own functions, with their arities

    def fault(self, at: int, cause: str) -> NotationError:
        """An error that points at the character with this index."""
        return NotationError(self.text, at, cause)

    def call(self, at: int, function: str, *arguments: Expression) -> Call:
        """Make a call that was written at this index, refusing one that nests too deep."""
        result = call(function, *arguments)
        if result.depth > limits.FORMULA_DEPTH:
            raise self.fault(at, f"operations nest past the limit of {limits.FORMULA_DEPTH}")
        return result

    def without_dice(self, term: Term) -> Expression:
        """A term's value, which is refused if it has dice in it."""
        if throws_in(term.value):
            raise self.fault(term.start, "only the number of dice may itself be rolled")
        return term.value


def standard_form(word: Token) -> str:
    """A word or sign in lower case, and in its standard spelling."""
    return _SYNONYMS.get(word.lower(), word.lower())


def position_of(token: Token) -> int:
    """The index in the text at which a token starts."""
    return token.start_pos or 0
