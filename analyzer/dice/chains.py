"""Building an expression from a flat chain of terms and signs, such as `5d6>=4 + 1`.

Throughout, sign n stands between terms n and n + 1.
"""

import itertools
from dataclasses import replace

from lark import Token

from analyzer.dice.expressions import Expression, Test, Throw, call, throws_in
from analyzer.dice.terms import Source, Term, position_of, standard_form

_LOWEST_EXPLODING_FACE = 0.8  # as a share of a die's top face. Nobody has dice explode on less


def join_counts_with_failures(source: Source, terms: list[Term], signs: list[Token]) -> None:
    """Join each run such as `5d10`, `>=` and `8f1` into one term, in place."""
    with_failures = [n for n, term in enumerate(terms) if term.fails]
    for n in reversed(with_failures):
        dice, against = terms[n - 1], terms[n]
        follows_comparison = n > 0 and signs[n - 1].type == "COMPARISON"
        if not (follows_comparison and dice.is_bare and isinstance(dice.value, Throw)):
            raise source.fault(against.start, "f follows a count of dice, as in 5d10>=8f1")
        test = Test(standard_form(signs[n - 1]), source.without_dice(against))
        counted = replace(dice.value, counted=test, fails=against.fails)
        terms[n - 1 : n + 1] = [Term(counted, dice.start, against.end, is_bare=False)]
        del signs[n - 1]


def join_counts(source: Source, terms: list[Term], signs: list[Token]) -> None:
    """Join each run such as `5d6`, `>=` and `4` into one term, in place, as dice rollers do."""
    comparisons = _comparisons_in(signs)
    for n in reversed(comparisons):
        dice, against = terms[n], terms[n + 1]
        throw = dice.value
        if not (dice.is_bare and isinstance(throw, Throw)) or throw.counted:
            continue
        if source.is_formula:
            if not throw.is_one_die:
                _refuse_ambiguous_comparison(source, dice, signs[n], against)
            continue
        if throws_in(against.value):
            continue
        is_amid_arithmetic = len(comparisons) == 1 and len(signs) > 1
        if throw.is_one_die and is_amid_arithmetic:  # as in d20 >= 10 + 5, which tests a total
            continue
        counted = replace(throw, counted=Test(standard_form(signs[n]), against.value))
        _refuse_if_meant_as_total(source, counted, terms[0].start, dice.end, against.end)
        terms[n : n + 2] = [Term(counted, dice.start, against.end, is_bare=False)]
        del signs[n]


def build_chain(source: Source, terms: list[Term], signs: list[Token]) -> Expression:
    """Build a sum, or a comparison of two sums, from a chain whose counts are already joined."""
    comparisons = _comparisons_in(signs)
    if not comparisons:
        return _build_sum(source, terms, signs)
    if len(comparisons) > 1:
        second = signs[comparisons[1]]
        raise source.fault(position_of(second), "put each comparison in its own brackets")
    n = comparisons[0]
    left = _build_sum(source, terms[: n + 1], signs[:n])
    right = _build_sum(source, terms[n + 1 :], signs[n + 1 :])
    return source.call(position_of(signs[n]), standard_form(signs[n]), left, right)


def _comparisons_in(signs: list[Token]) -> list[int]:
    """The indices of the signs that compare."""
    return [n for n, sign in enumerate(signs) if sign.type == "COMPARISON"]


def _build_sum(source: Source, terms: list[Term], signs: list[Token]) -> Expression:
    """Build a chain that has no comparison, multiplying and dividing before adding."""
    products = [terms[0].value]
    is_subtracted = [False]
    for sign, (before, term) in zip(signs, itertools.pairwise(terms), strict=True):
        if sign.type == "SIGN":  # + or -
            products.append(term.value)
            is_subtracted.append(sign == "-")
        else:
            _refuse_if_meant_to_explode(source, before, sign, term)
            operator = standard_form(sign)
            products[-1] = source.call(position_of(sign), operator, products[-1], term.value)
    if len(products) == 1:
        return products[0]
    for n, product in enumerate(products):
        if is_subtracted[n]:
            products[n] = call("-", product)
    return source.call(terms[0].start, "+", *products)


def _refuse_ambiguous_comparison(source: Source, dice: Term, sign: Token, against: Term) -> None:
    written = source.text[dice.start : dice.end]
    test = source.text[dice.end : against.end]
    raise source.fault(
        position_of(sign),
        f"several dice can be compared in two ways; write ({written}){test} to test "
        f"their total, or count({written}{test}) to count those that pass",
    )


def _refuse_if_meant_as_total(source: Source, throw: Throw, start: int, at: int, end: int) -> None:
    """Refuse a count such as 2d6>=7, whose test only makes sense of the total.

    In the text, the chain begins at `start`, and the test runs from `at` to `end`.
    """
    from analyzer.dice.pools import face_table_of  # it loads numpy

    assert throw.counted is not None
    passes = face_table_of(throw).scores
    top_face = max(face_table_of(replace(throw, counted=None)).scores)
    against = throw.counted.against
    advice = f"for the total, write ({source.text[start:at]}){source.text[at:end]}"
    if not any(passes):
        raise source.fault(at, f"this counts dice, and no die can pass; {advice}")
    if all(passes) and isinstance(against, int) and against > top_face:
        raise source.fault(at, f"this counts dice, and every die passes; {advice}")


def _refuse_if_meant_to_explode(source: Source, dice: Term, sign: Token, factor: Term) -> None:
    """Refuse a product such as 5d10x10, which Foundry reads as dice that explode on 10."""
    if source.in_ruleset:
        return
    throw, face = dice.value, factor.value
    is_unspaced_x = sign.lower() in "xх" and dice.end + 1 == factor.start
    if not (is_unspaced_x and dice.is_bare and isinstance(throw, Throw) and throw.is_plain):
        return
    assert isinstance(throw.sides, int)
    if isinstance(face, int) and _LOWEST_EXPLODING_FACE * throw.sides <= face <= throw.sides:
        written = source.text[dice.start : dice.end]
        raise source.fault(
            position_of(sign),
            f"rollers read this x in two ways; write {written}*{face} to multiply, or "
            f"{written}!{face} for dice that explode on {face}",
        )
