"""Applying the modifiers that follow a throw, such as the `r1` and `kh3` of `4d6r1kh3`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token

from analyzer.dice.expressions import Test, Throw, call, names_in
from analyzer.dice.terms import Source, Term, position_of, standard_form

_REROLLS = ("r", "ro")
_EXPLOSIONS = ("!", "!!")
_BOUNDS = ("min", "max")


class Modifier(NamedTuple):
    """One modifier as it was written."""

    word: Token
    argument: Any  # a `Test` for a reroll or explosion, a `Term` for the rest, or None


def apply_modifiers(source: Source, throw: Throw, modifiers: Iterable[Modifier]) -> Throw:
    """A copy of the throw with these modifiers. Rerolls and explosions must come first."""
    has_bound_or_keep = False
    for word, argument in modifiers:
        kind = standard_form(word)
        if kind in _REROLLS + _EXPLOSIONS and has_bound_or_keep:
            cause = "rollers read this order differently; write rerolls and ! first: 4d6r1kh3"
            raise source.fault(position_of(word), cause)
        if kind in _REROLLS:
            throw = _with_reroll(source, throw, word, argument)
        elif kind in _EXPLOSIONS:
            throw = _with_explosion(source, throw, word, argument)
        elif kind in _BOUNDS:
            throw = _with_bound(source, throw, word, argument)
            has_bound_or_keep = True
        else:
            throw = _with_keep(source, throw, word, argument)
            has_bound_or_keep = True
    return throw


def top_face_test(throw: Throw) -> Test:
    """The test that only a die's highest face passes, on which it explodes by default."""
    if throw.faces:
        return Test("=", call("max", *throw.faces))
    return Test("=", throw.sides)


def refuse_if_meant_as_count(source: Source, throw: Throw, start: int, end: int) -> None:
    """Refuse a throw such as 5d6!!>=8, whose test for exploding no face passes.

    The throw is written from `start` to `end` of the text.
    """
    from analyzer.dice.pools import face_table_of  # it loads numpy

    has_comparison = any(test.sign != "=" for test in throw.explodes)
    if not has_comparison or names_in(replace(throw, count=1)):
        return
    if not any(face_table_of(replace(throw, compounds=False)).explodes):
        raise source.fault(
            start,
            "a test straight after ! says what explodes, and no face would; to count the "
            f"dice that pass it, write count({source.text[start:end]})",
        )


def _with_reroll(source: Source, throw: Throw, word: Token, test: Test | None) -> Throw:
    kind = standard_form(word)
    at = position_of(word)
    once = kind == "ro"
    if throw.rerolls and throw.once != once:
        raise source.fault(at, "dice are rerolled either once (ro) or until they pass (r)")
    if test is None:
        raise source.fault(at + len(word), f"say what is rerolled, as in {kind}1")
    return replace(throw, rerolls=(*throw.rerolls, test), once=once)


def _with_explosion(source: Source, throw: Throw, word: Token, test: Test | None) -> Throw:
    compounds = standard_form(word) == "!!"
    if throw.explodes and (test is None or compounds != throw.compounds):
        raise source.fault(position_of(word), "a die explodes in one way; write either ! or !!")
    if test is None:
        test = top_face_test(throw)
    return replace(throw, explodes=(*throw.explodes, test), compounds=compounds)


def _with_bound(source: Source, throw: Throw, word: Token, bound: Term | None) -> Throw:
    kind = standard_form(word)
    if bound is not None:
        if kind == "min" and throw.least is None:
            return replace(throw, least=source.without_dice(bound))
        if kind == "max" and throw.most is None:
            return replace(throw, most=source.without_dice(bound))
    raise source.fault(position_of(word), f"give each die one bound of a kind, as in d6{kind}3")


def _with_keep(source: Source, throw: Throw, word: Token, amount: Term | None) -> Throw:
    """Add a modifier that keeps or drops dice: one die, unless `amount` says how many."""
    kind = standard_form(word)
    earlier_kinds = [earlier for earlier, _count in throw.keeps]
    if earlier_kinds and sorted([*earlier_kinds, kind]) != ["dh", "dl"]:
        raise source.fault(position_of(word), "keep or drop once; only dl and dh go together")
    count = 1 if amount is None else source.without_dice(amount)
    return replace(throw, keeps=(*throw.keeps, (kind, count)))
