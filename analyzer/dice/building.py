"""From the tree of the grammar to an expression, refusing what cannot be meant."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from lark import Token
from lark.visitors import Transformer_NonRecursive, v_args

from analyzer import limits
from analyzer.dice.expressions import (
    COMPARISONS,
    D66,
    Call,
    Expression,
    Test,
    Throw,
    call,
    names_in,
    throws_in,
    tidy,
)
from analyzer.errors import NotationError, shown, unknown

_SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "<>", "!=": "<>", "==": "=", "÷": "/"}
_SPELLINGS |= dict.fromkeys("×·∙xх", "*")
_SPELLINGS |= {"k": "kh", "d": "dl", "ph": "dh", "pl": "dl", "mi": "min", "ma": "max"}
_SPELLINGS |= {"rr": "r", "e": "!"}
_SPELLINGS |= {"если": "if", "и": "and", "или": "or", "не": "not", "мин": "min", "макс": "max"}
_SPELLINGS |= {
    "выбор": "choose",
    "индекс": "index",
    "повтор": "repeat",
    "счёт": "count",
    "счет": "count",
}
_ANY = limits.FORMULA_LENGTH
# The fewest and the most arguments.
_FUNCTIONS = {"if": (3, _ANY), "choose": (2, _ANY), "index": (2, 3), "repeat": (1, 1)}
_FUNCTIONS |= dict.fromkeys(("min", "max", "and", "or"), (2, _ANY))
_FUNCTIONS |= dict.fromkeys(("highest", "lowest"), (1, 2))
_FUNCTIONS |= dict.fromkeys(("count", "not", "abs"), (1, 1))
_FUNCTIONS |= dict.fromkeys(("floor", "ceil", "round"), (1, 1))
_HIGH_FACES = 0.8  # of a die's top one. Nobody has dice explode on less
_STAGES = {"r": 0, "ro": 0, "!": 0, "!!": 0, "min": 1, "max": 1, "kh": 1, "kl": 1, "dh": 1, "dl": 1}


@dataclass(frozen=True)
class _Term:
    """An expression, and where it was written."""

    value: Expression
    start: int
    end: int
    bare: bool = True  # it has no brackets or sign of its own
    fails: Test | None = None  # that follows it, as the f1 of 5d10>=8f1 follows the 8


@v_args(inline=True, meta=True)
class Builder(Transformer_NonRecursive[Token, Any]):
    """Each method turns the rule of its name into a `_Term`, or into a part of a throw."""

    def __init__(self, text: str, formula: bool, in_ruleset: bool) -> None:
        super().__init__()
        self._text, self._formula, self._in_ruleset = text, formula, in_ruleset
        self._counting: set[int] = set()  # where the arguments of `count` start

    def build(self, tree: Any) -> Expression:
        for function in tree.find_data("function"):
            if _spelt(function.children[0]) == "count":
                self._counting.add(function.children[1].meta.start_pos)
        try:
            term: _Term = self.transform(tree)
        except Exception as error:  # lark wraps whatever a method raises
            raise getattr(error, "orig_exc", error) from None
        return term.value

    def _fault(self, at: int, cause: str) -> NotationError:
        return NotationError(self._text, at, cause)

    def _term(self, meta: Any, value: Expression, bare: bool = True) -> _Term:
        return _Term(value, meta.start_pos, meta.end_pos, bare)

    def _called(self, at: int, function: str, *arguments: Expression) -> Call:
        made = call(function, *arguments)
        if made.depth > limits.FORMULA_DEPTH:
            raise self._fault(at, f"operations nest past the limit of {limits.FORMULA_DEPTH}")
        return made

    def either(self, meta: Any, *terms: _Term) -> _Term:
        return self._term(meta, self._called(meta.start_pos, "or", *(t.value for t in terms)))

    def both(self, meta: Any, *terms: _Term) -> _Term:
        return self._term(meta, self._called(meta.start_pos, "and", *(t.value for t in terms)))

    def negation(self, meta: Any, term: _Term) -> _Term:
        return self._term(meta, self._called(meta.start_pos, "not", term.value))

    def number(self, meta: Any, digits: Token) -> _Term:
        if float(digits) > limits.FORMULA_VALUE:
            raise self._fault(meta.start_pos, f"past the limit of {limits.FORMULA_VALUE:,}")
        value = tidy(float(digits))
        if isinstance(value, float) and not self._formula:
            raise self._fault(meta.start_pos, "dice take whole numbers; for × 1.5, write *3/2")
        return self._term(meta, value)

    def name(self, meta: Any, word: Token) -> _Term:
        if not self._formula:
            cause = f"{shown(str(word))} is not dice; write them like 2d6, d20 or 3д8"
            raise self._fault(meta.start_pos, cause)
        return self._term(meta, str(word))

    def brackets(self, meta: Any, term: _Term) -> _Term:
        return self._term(meta, term.value, bare=False)

    def signed(self, meta: Any, *parts: Any) -> _Term:
        *signs, term, fails = parts
        return replace(self._signed(meta, signs, term), fails=fails)

    def _signed(self, meta: Any, signs: list[str], term: _Term) -> _Term:
        if signs.count("-") % 2 == 0:
            return self._term(meta, term.value, term.bare)
        if isinstance(term.value, int | float):
            return self._term(meta, -term.value)
        return self._term(meta, self._called(meta.start_pos, "-", term.value), bare=False)

    def chain(self, meta: Any, *parts: Any) -> _Term:
        terms, signs = list(parts[::2]), list(parts[1::2])
        self._count_with_failures(terms, signs)
        if meta.start_pos not in self._counting:
            self._count_dice(terms, signs)
        tests = [n for n, sign in enumerate(signs) if sign.type == "COMPARISON"]
        if len(tests) > 1:
            raise self._fault(_at(signs[tests[1]]), "put each comparison in its own brackets")
        if not tests:
            return terms[0] if not signs else self._term(meta, self._sum(terms, signs))
        n = tests[0]
        left, right = (
            self._sum(terms[: n + 1], signs[:n]),
            self._sum(terms[n + 1 :], signs[n + 1 :]),
        )
        return self._term(meta, self._called(_at(signs[n]), _spelt(signs[n]), left, right))

    def _count_with_failures(self, terms: list[_Term], signs: list[Token]) -> None:
        """Join `5d10`, `>=` and `8f1` into one term."""
        for n in reversed([n for n, term in enumerate(terms) if term.fails]):
            dice, against = terms[n - 1], terms[n]
            is_count = n > 0 and signs[n - 1].type == "COMPARISON" and dice.bare
            if not (is_count and isinstance(dice.value, Throw)):
                raise self._fault(against.start, "f follows a count of dice, as in 5d10>=8f1")
            test = Test(_spelt(signs[n - 1]), self._fixed(against))
            counted = replace(dice.value, counted=test, fails=against.fails)
            terms[n - 1 : n + 1] = [_Term(counted, dice.start, against.end, bare=False)]
            del signs[n - 1]

    def _count_dice(self, terms: list[_Term], signs: list[Token]) -> None:
        """Join `5d6`, `>=` and `4` into one term, as dice rollers do."""
        tests = [n for n, sign in enumerate(signs) if sign.type == "COMPARISON"]
        for n in reversed(tests):
            dice, against, sign = terms[n], terms[n + 1], _spelt(signs[n])
            if not (dice.bare and isinstance(dice.value, Throw)) or dice.value.counted:
                continue
            if self._formula and not dice.value.is_one_die:
                written, rest = (
                    self._text[dice.start : dice.end],
                    self._text[dice.end : against.end],
                )
                raise self._fault(
                    _at(signs[n]),
                    f"several dice can be compared in two ways; write ({written}){rest} to test "
                    f"their total, or count({written}{rest}) to count those that pass",
                )
            in_arithmetic = len(tests) == 1 and len(signs) > 1
            if (
                self._formula
                or throws_in(against.value)
                or (dice.value.is_one_die and in_arithmetic)
            ):
                continue
            counted = replace(dice.value, counted=Test(sign, against.value))
            self._refuse_if_meant_as_total(counted, terms[0].start, dice.end, against.end)
            terms[n : n + 2] = [_Term(counted, dice.start, against.end, bare=False)]
            del signs[n]

    def _refuse_if_meant_as_total(self, throw: Throw, start: int, at: int, end: int) -> None:
        from analyzer.dice.pools import pool_of  # it loads numpy

        assert throw.counted is not None
        passes, faces = pool_of(throw).scores, pool_of(replace(throw, counted=None)).scores
        past_the_top = isinstance(throw.counted.against, int) and throw.counted.against > max(faces)
        if not any(passes) or (all(passes) and past_the_top):
            which = "every die passes" if any(passes) else "no die can pass"
            total = f"({self._text[start:at]}){self._text[at:end]}"
            raise self._fault(at, f"this counts dice, and {which}; for the total, write {total}")

    def _sum(self, terms: list[_Term], signs: list[Token]) -> Expression:
        products, negative = [terms[0].value], [False]
        for sign, (before, term) in zip(signs, itertools.pairwise(terms), strict=True):
            if sign.type == "SIGN":
                products.append(term.value)
                negative.append(sign == "-")
            else:
                self._refuse_if_meant_to_explode(before, sign, term)
                products[-1] = self._called(_at(sign), _spelt(sign), products[-1], term.value)
        added = [call("-", p) if minus else p for p, minus in zip(products, negative, strict=True)]
        return added[0] if len(added) == 1 else self._called(terms[0].start, "+", *added)

    def _refuse_if_meant_to_explode(self, dice: _Term, sign: Token, times: _Term) -> None:
        """Foundry reads 5d10x10 as dice that explode on 10."""
        throw, face = dice.value, times.value
        is_joined = sign.lower() in "xх" and dice.end + 1 == times.start and dice.bare
        if self._in_ruleset or not (is_joined and isinstance(throw, Throw) and throw.is_plain):
            return
        assert isinstance(throw.sides, int)
        if isinstance(face, int) and _HIGH_FACES * throw.sides <= face <= throw.sides:
            written = self._text[dice.start : dice.end]
            raise self._fault(
                _at(sign),
                f"rollers read this x in two ways; write {written}*{face} to multiply, or "
                f"{written}!{face} for dice that explode on {face}",
            )

    def function(self, meta: Any, word: Token, *terms: _Term) -> _Term:
        name, at, arguments = _spelt(word), meta.start_pos, [term.value for term in terms]
        if name not in _FUNCTIONS or (name in ("index", "repeat") and not self._formula):
            raise self._fault(at, unknown("function", str(word), _FUNCTIONS))
        fewest, most = _FUNCTIONS[name]
        if name == "if" and (len(arguments) < 3 or len(arguments) % 2 == 0):
            raise self._fault(
                at, "write if(test, then, else), or more pairs of test and then first"
            )
        if not fewest <= len(arguments) <= most:
            wanted = {1: "one value", 2: "dice, and how many of them"}.get(most, "two or more")
            raise self._fault(at, f"{name} takes {wanted}")
        if name == "if":
            value = arguments.pop()
            while arguments:
                then = arguments.pop()
                value = self._called(at, "if", arguments.pop(), then, value)
        elif name in ("count", "highest", "lowest"):
            value = self._of_dice(at, name, *arguments)
        elif name in ("ceil", "round"):
            value = self._rounded(at, name, arguments[0])
        else:
            value = self._called(at, name, *arguments)
        return self._term(meta, value, bare=False)

    def _of_dice(
        self, at: int, name: str, argument: Expression, kept: Expression = 1
    ) -> Expression:
        if throws_in(kept):
            raise self._fault(at, f"{name} takes dice and a number, as in {name}(4d6, 2)")
        match name, argument:
            case "count", Call(sign, (Throw(counted=None) | str() as dice, against)) if (
                sign in COMPARISONS and not throws_in(against)
            ):
                if isinstance(dice, Throw):
                    return replace(dice, counted=Test(sign, against))
                return self._called(at, name, dice, COMPARISONS.index(sign), against)
            case "count", Throw(explodes=(Test(sign) as test,), counted=None) as dice if (
                sign != "="
            ):
                # By itself, 5d6!>=4 explodes on 4 or more. Here that test can only be the count's.
                return replace(dice, explodes=(_on_top(dice),), counted=test)
            case "count", Throw(fails=Test()):
                return argument
            case "count", _:
                raise self._fault(at, "count takes dice and a test, as in count(5d6 >= 4)")
            case _, Throw(keeps=(), counted=None) as dice:
                return replace(dice, keeps=(("kh" if name == "highest" else "kl", kept),))
            case _, str():
                return call(name, argument, kept)
        raise self._fault(at, f"{name} takes dice, as in {name}(3d6); for values, use max or min")

    def _rounded(self, at: int, name: str, argument: Expression) -> Expression:
        """`/` rounds down, so the other ways to round are spelt with it."""
        top, bottom = argument, 1
        if isinstance(argument, Call) and argument.function == "/":
            top, bottom = argument.arguments  # type: ignore[assignment]
        if any(self._divides(part) for part in (top, bottom)):
            raise self._fault(at, f"/ rounds down by itself, so divide last, as in {name}((a+b)/2)")
        if name == "ceil":
            return self._called(at, "-", call("/", call("-", top), bottom))
        halves = call("/", call("*", 2, top), bottom)
        return self._called(at, "/", call("+", halves, 1), 2)

    def _divides(self, part: Expression) -> bool:
        return isinstance(part, Call) and (
            part.function == "/" or any(map(self._divides, part.arguments))
        )

    def throw(
        self, meta: Any, count: _Term | None, _die: Token, sides: Any, *changes: Any
    ) -> _Term:
        throw = Throw(count.value if count else 1)
        if isinstance(sides, Token):
            throw = replace(throw, sides=100) if sides == "%" else replace(throw, faces=(-1, 0, 1))
        elif isinstance(sides, tuple):
            throw = replace(throw, faces=sides)
        elif sides.value == 66 and sides.bare:
            throw = replace(throw, faces=D66)
        else:
            throw = replace(throw, sides=self._fixed(sides))
        for amount in (count, sides):
            if isinstance(amount, _Term) and amount.bare and not _is_counting_number(amount.value):
                raise self._fault(amount.start, "dice need at least one die with at least one face")
        stage = 0
        for word, argument in changes:
            if _STAGES[_spelt(word)] < stage:
                cause = "rollers read this order differently; write rerolls and ! first: 4d6r1kh3"
                raise self._fault(_at(word), cause)
            stage = _STAGES[_spelt(word)]
            throw = self._changed(throw, word, argument)
        if meta.start_pos not in self._counting:
            self._refuse_if_meant_as_count(throw, meta)
        return self._term(meta, throw)

    def _refuse_if_meant_as_count(self, throw: Throw, meta: Any) -> None:
        from analyzer.dice.pools import pool_of  # it loads numpy

        has_test = any(test.sign != "=" for test in throw.explodes)
        if has_test and not names_in(replace(throw, count=1)):
            if not any(pool_of(replace(throw, compounds=False)).explodes):
                raise self._fault(
                    meta.start_pos,
                    "a test straight after ! says what explodes, and no face would; to count the "
                    f"dice that pass it, write count({self._text[meta.start_pos : meta.end_pos]})",
                )

    def _changed(self, throw: Throw, word: Token, argument: Any) -> Throw:
        change, at = _spelt(word), _at(word)
        if change in ("!", "!!"):
            compounds = change == "!!"
            if throw.explodes and (argument is None or compounds != throw.compounds):
                raise self._fault(at, "a die explodes in one way; write either ! or !!")
            explodes = (*throw.explodes, argument or _on_top(throw))
            return replace(throw, explodes=explodes, compounds=compounds)
        if change in ("r", "ro"):
            if throw.rerolls and throw.once != (change == "ro"):
                raise self._fault(at, "dice are rerolled either once (ro) or until they pass (r)")
            if argument is None:
                raise self._fault(word.end_pos or at, f"say what is rerolled, as in {change}1")
            return replace(throw, rerolls=(*throw.rerolls, argument), once=change == "ro")
        if change in ("min", "max"):
            bound = "least" if change == "min" else "most"
            if argument is None or getattr(throw, bound) is not None:
                raise self._fault(at, f"give each die one bound of a kind, as in d6{change}3")
            return replace(throw, **{bound: self._fixed(argument)})  # type: ignore[arg-type]
        if throw.keeps and sorted([change, *(kind for kind, _ in throw.keeps)]) != ["dh", "dl"]:
            raise self._fault(at, "keep or drop once; only dl and dh go together")
        count = 1 if argument is None else self._fixed(argument)
        return replace(throw, keeps=(*throw.keeps, (change, count)))

    def _fixed(self, term: _Term) -> Expression:
        if throws_in(term.value):
            raise self._fault(term.start, "only the number of dice may itself be rolled")
        return term.value

    def change(self, _meta: Any, word: Token, argument: Any) -> tuple[Token, Any]:
        return word, argument

    def test(self, _meta: Any, sign: Token | None, against: _Term) -> Test:
        return Test(_spelt(sign) if sign else "=", self._fixed(against))

    def whole(self, meta: Any, *parts: Token) -> _Term:
        value = self.number(meta, parts[-1]).value
        if not isinstance(value, int):
            raise self._fault(meta.start_pos, "a face is a whole number")
        return self._term(meta, -value if parts[0] == "-" else value)

    def run(self, meta: Any, first: _Term, last: _Term) -> range:
        assert isinstance(first.value, int)
        assert isinstance(last.value, int)
        if first.value > last.value:
            raise self._fault(meta.start_pos, "a run of faces goes upward, as in 1..6")
        return range(first.value, last.value + 1)

    def faces(self, meta: Any, *parts: _Term | range) -> tuple[Expression, ...]:
        runs: Iterator[Any] = (p if isinstance(p, range) else [p.value] for p in parts)
        faces = tuple(itertools.islice(itertools.chain(*runs), limits.FACES_A_DIE + 1))
        if len(faces) > limits.FACES_A_DIE:
            cause = f"past the limit of {limits.FACES_A_DIE:,} faces a die"
            raise self._fault(meta.start_pos, cause)
        return faces


def _on_top(throw: Throw) -> Test:
    return Test("=", call("max", *throw.faces) if throw.faces else throw.sides)


def _spelt(word: Token) -> str:
    return _SPELLINGS.get(word.lower(), word.lower())


def _is_counting_number(value: Expression) -> bool:
    return isinstance(value, int) and value >= 1


def _at(token: Token) -> int:
    return token.start_pos or 0
