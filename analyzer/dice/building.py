"""From the tree of the grammar to an expression, refusing what cannot be meant.

The three larger rules have files of their own: `chains`, `functions` and `modifiers`.
"""

from dataclasses import replace
from typing import Any

from lark import Token
from lark.visitors import Transformer_NonRecursive, v_args

from analyzer import limits
from analyzer.dice.chains import build_chain, join_counts, join_counts_with_failures
from analyzer.dice.expressions import D66, Expression, Test, Throw, checked_number
from analyzer.dice.functions import build_call
from analyzer.dice.modifiers import Modifier, apply_modifiers, refuse_if_meant_as_count
from analyzer.dice.terms import Source, Term, standard_form
from analyzer.errors import shown

_FATE_FACES = (-1, 0, 1)


@v_args(inline=True, meta=True)
class Builder(Transformer_NonRecursive[Token, Any]):
    """Builds an expression from the leaves of a parse tree upward.

    Lark calls the method that is named after each rule of the grammar in `parsing`. It is given
    `meta`, which says where the rule matched, and what the rule's parts have been built into.
    """

    def __init__(self, source: Source) -> None:
        super().__init__()
        self._source = source
        self._count_arguments: set[int] = set()  # where in the text each argument of `count` starts

    def build(self, tree: Any) -> Expression:
        for function in tree.find_data("function"):
            word, first_argument, *_ = function.children
            if standard_form(word) == "count":
                self._count_arguments.add(first_argument.meta.start_pos)
        try:
            term: Term = self.transform(tree)
        except Exception as error:  # lark wraps whatever a method raises
            raise getattr(error, "orig_exc", error) from None
        return term.value

    def either(self, meta: Any, *terms: Term) -> Term:
        return self._logical(meta, "or", *terms)

    def both(self, meta: Any, *terms: Term) -> Term:
        return self._logical(meta, "and", *terms)

    def negation(self, meta: Any, term: Term) -> Term:
        return self._logical(meta, "not", term)

    def _logical(self, meta: Any, function: str, *terms: Term) -> Term:
        values = [term.value for term in terms]
        return _term(meta, self._source.call(meta.start_pos, function, *values))

    def number(self, meta: Any, digits: Token) -> Term:
        if float(digits) > limits.FORMULA_VALUE:
            raise self._source.fault(meta.start_pos, f"past the limit of {limits.FORMULA_VALUE:,}")
        value = checked_number(float(digits))
        if isinstance(value, float) and not self._source.is_formula:
            cause = "dice take whole numbers; for × 1.5, write *3/2"
            raise self._source.fault(meta.start_pos, cause)
        return _term(meta, value)

    def name(self, meta: Any, word: Token) -> Term:
        if not self._source.is_formula:
            cause = f"{shown(str(word))} is not dice; write them like 2d6, d20 or 3д8"
            raise self._source.fault(meta.start_pos, cause)
        return _term(meta, str(word))

    def brackets(self, meta: Any, term: Term) -> Term:
        return _term(meta, term.value, is_bare=False)

    def signed(self, meta: Any, *parts: Any) -> Term:
        """An operand with any + and - before it, and any test for failures after it."""
        *signs, operand, fails = parts
        if signs.count("-") % 2 == 0:
            term = _term(meta, operand.value, operand.is_bare)
        elif isinstance(operand.value, int | float):
            term = _term(meta, -operand.value)
        else:
            term = _term(meta, self._source.call(meta.start_pos, "-", operand.value), is_bare=False)
        return replace(term, fails=fails)

    def chain(self, meta: Any, *parts: Any) -> Term:
        """Terms with signs of arithmetic or comparison between them."""
        terms: list[Term] = list(parts[::2])
        signs: list[Token] = list(parts[1::2])
        join_counts_with_failures(self._source, terms, signs)
        if meta.start_pos not in self._count_arguments:  # `count` reads its own comparison
            join_counts(self._source, terms, signs)
        if not signs:
            return terms[0]
        return _term(meta, build_chain(self._source, terms, signs))

    def function(self, meta: Any, word: Token, *terms: Term) -> Term:
        arguments = [term.value for term in terms]
        return _term(meta, build_call(self._source, meta.start_pos, word, arguments), is_bare=False)

    def throw(
        self, meta: Any, count: Term | None, _die: Token, sides: Any, *modifiers: Modifier
    ) -> Term:
        throw = self._unmodified_throw(count.value if count else 1, sides)
        for amount in (count, sides):
            if isinstance(amount, Term) and amount.is_bare and not _is_positive_whole(amount.value):
                cause = "dice need at least one die with at least one face"
                raise self._source.fault(amount.start, cause)
        throw = apply_modifiers(self._source, throw, modifiers)
        if meta.start_pos not in self._count_arguments:
            refuse_if_meant_as_count(self._source, throw, meta.start_pos, meta.end_pos)
        return _term(meta, throw)

    def _unmodified_throw(
        self, count: Expression, sides: Token | tuple[Expression, ...] | Term
    ) -> Throw:
        """`sides` is what follows the d: a % or F, a list of faces, or a number."""
        if isinstance(sides, Token):
            if sides == "%":
                return Throw(count, sides=100)
            return Throw(count, faces=_FATE_FACES)
        if isinstance(sides, tuple):
            return Throw(count, faces=sides)
        if sides.value == 66 and sides.is_bare:
            return Throw(count, faces=D66)
        return Throw(count, sides=self._source.without_dice(sides))

    def modifier(self, _meta: Any, word: Token, argument: Test | Term | None) -> Modifier:
        return Modifier(word, argument)

    def test(self, _meta: Any, sign: Token | None, against: Term) -> Test:
        """The test of a modifier. With no sign, as in r1, it is a test for equality."""
        return Test(standard_form(sign) if sign else "=", self._source.without_dice(against))

    def whole(self, meta: Any, *parts: Token) -> Term:
        """A whole number in a list of faces, with or without a sign."""
        value = self.number(meta, parts[-1]).value
        if not isinstance(value, int):
            raise self._source.fault(meta.start_pos, "a face is a whole number")
        if parts[0] == "-":
            value = -value
        return _term(meta, value)

    def run(self, meta: Any, first: Term, last: Term) -> range:
        """A run of faces, such as 1..6."""
        assert isinstance(first.value, int)
        assert isinstance(last.value, int)
        if first.value > last.value:
            raise self._source.fault(meta.start_pos, "a run of faces goes upward, as in 1..6")
        return range(first.value, last.value + 1)

    def faces(self, meta: Any, *parts: Term | range) -> tuple[Expression, ...]:
        """A list of faces and runs of faces, such as {0,0,1..3}."""
        faces: list[Expression] = []
        for part in parts:
            if isinstance(part, range):
                faces += part[: limits.FACES_A_DIE + 1]  # a huge run is never written out
            else:
                faces.append(part.value)
            if len(faces) > limits.FACES_A_DIE:
                cause = f"past the limit of {limits.FACES_A_DIE:,} faces a die"
                raise self._source.fault(meta.start_pos, cause)
        return tuple(faces)


def _term(meta: Any, value: Expression, is_bare: bool = True) -> Term:
    """A term that covers all the text that a rule matched."""
    return Term(value, meta.start_pos, meta.end_pos, is_bare)


def _is_positive_whole(value: Expression) -> bool:
    return isinstance(value, int) and value >= 1
