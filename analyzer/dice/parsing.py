"""Reading dice and formulas as people write them. docs/dice.md is the reference."""

import functools
import re

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from analyzer import limits
from analyzer.dice.building import Builder
from analyzer.dice.expressions import Expression
from analyzer.dice.terms import Source
from analyzer.errors import InputError, NotationError, shown

# Arithmetic and comparisons are one flat chain, because how tightly a comparison binds depends on
# what stands beside it: `5d6>=4 + 1` counts dice, and `d20 + 5 >= 15` tests a total.
_GRAMMAR = r"""
?start: either
?either: both (_OR both)*
?both: denial (_AND denial)*
?denial: chain | _NOT denial -> negation
chain: signed ((SIGN | TIMES | COMPARISON) signed)*
signed: SIGN* operand [_FAIL test]
?operand: number | brackets | name | function | throw
number: NUMBER
name: NAME
brackets: "(" either ")"
function: FUNCTION "(" either (_COMMA either)* ")"
throw: [number | brackets] DIE sides modifier*
// A rule of its own, so that the second d of 4d6d1 drops a die, and the first does not.
amount: NUMBER -> number | "(" either ")" -> brackets
?sides: amount | SPECIAL_SIDES | faces
faces: "{" face (_COMMA face)* "}"
?face: whole | name | whole ".." whole -> run
whole: SIGN? NUMBER
modifier: (KEEP | BOUND) [amount] | (REROLL | EXPLODE) [test]
test: [COMPARISON] amount

_OR.4: /(or|или)\b/i
_AND.4: /(and|и)\b/i
_NOT.4: /(not|не)\b(?!\()/i
DIE.3: /[dдкw](?=\s*[0-9%{(]|f(?!\w)|(?-i:F))/i
KEEP.4: /[kdp][hl]|k|(?<=[0-9])d(?=[0-9])/i
BOUND.4: /min|max|mi|ma/i
REROLL.4: /ro|rr|r/i
_FAIL.4: /(?<=[0-9)])f(?=[0-9<>=])/i
EXPLODE.4: /!!?(?!=)|e(?=[0-9<>=])/i
SPECIAL_SIDES: /[%fF]/
FUNCTION.2: /[^\W\d]\w*(?=\s*\()/
NAME.1: /[^\W\d]\w*(\.[^\W\d]\w*)*/
NUMBER: /[0-9]+(\.[0-9]+)?/
COMPARISON: /<=|>=|<>|==|(?<![0-9%}F])!=|[<>=≤≥≠]/
TIMES: /[*×·∙\/÷%]/ | /[xх](?![^\W\d]{2})/i
SIGN: /[+-]/
_COMMA: /[,;]/
%ignore /\s+/
%ignore /\[[^\[\]]*\]/
"""

# Square brackets where a value belongs, as in AnyDice's `[highest 1 of 2d20] + 5`. The grammar
# would skip them as a label, and leave only the 5.
_LABEL_AS_VALUE = re.compile(r"(?:^|[-+*/(,;<>=])\s*(\[[^\[\]]*\])\s*(?:[-+*/),;<>=]|$)")
_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑―﹣－", "-"))


@functools.lru_cache(maxsize=4096)
def parse(
    text: str, formula: bool = False, stat: bool = False, more: tuple[tuple[str, int], ...] = ()
) -> Expression:
    """Read dice or a formula as an expression.

    `formula` is for a ruleset's formulas. Only they may have names and decimals, and they must say
    whether several dice are counted or totalled. In a formula or a ruleset's `stat`, x always
    multiplies, as it does in rulebooks. `more` has functions that the caller works out itself,
    each with its number of arguments.
    """
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"{shown(text)} is past the limit of {limits.FORMULA_LENGTH:,} characters")
    _check_nesting(text)
    if label := _LABEL_AS_VALUE.search(text):
        raise NotationError(
            text,
            label.start(1),
            "words in square brackets are only a label, and are skipped; for the higher of two "
            "dice write 2d20kh1, and for a label put it after its roll, as in 2d6 [fire]",
        )
    try:
        tree = _parser().parse(text.translate(_DASHES))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        raise _syntax_error(text, error) from None
    return Builder(Source(text, formula, formula or stat, more)).build(tree)


def _check_nesting(text: str) -> None:
    depth = 0
    for at, letter in enumerate(text):
        if letter == "(":
            depth += 1
        elif letter == ")":
            depth -= 1
        if depth > limits.NESTING:
            raise NotationError(text, at, f"brackets nest past the limit of {limits.NESTING}")


@functools.cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", propagate_positions=True)


def _syntax_error(text: str, error: UnexpectedCharacters | UnexpectedToken) -> NotationError:
    """Put the parser's error into words that help the user."""
    at = error.pos_in_stream or 0
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        at = len(text.rstrip())
        if text.count("(") > text.count(")"):
            cause = "a bracket is not closed"
        else:
            cause = "it ends too soon"
    elif text.startswith("!=", at):
        cause = "this can be read two ways; write d6!6 to explode on 6, or d6<>6 for 'is not 6'"
    else:
        word = re.findall(r"\w+|.|$", text[at:], re.S)[0]  # or else one character, or nothing
        cause = f"{shown(word)} is not dice or arithmetic that fits here"
    return NotationError(text, at, cause)
