"""What each roll needs: the comparison that a log shows beside its dice."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from analyzer.dice.expressions import (
    COMPARISONS,
    Call,
    Expression,
    Throw,
    call,
    throws_in,
    walk,
)

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


class Need(NamedTuple):
    roll: str  # the step whose dice are compared
    sign: str
    against: Expression
    is_count: bool = False  # the dice that pass are counted, and may be for other needs too


def needs_by_step(formulas: Mapping[str, Expression]) -> dict[str, list[Need]]:
    """Return for each step the needs that are known once it is worked out.

    `formulas` are a procedure's steps, in order. A roll has the need of the first to compare it.
    """
    # For each step that is one throw, perhaps with something added, what is added.
    bonuses: dict[str, list[Expression]] = {}
    needs: dict[str, list[Need]] = {}
    for name, formula in formulas.items():
        best: dict[str, Need] = {}
        counts = []
        for need in _needs_in(name, formula, bonuses):
            if throws_in(need.against):
                continue
            if need.is_count:
                counts.append(need)
            else:
                best[need.roll] = _stricter(best.get(need.roll), need)
        needs[name] = [*best.values(), *counts]
        for roll in best:
            bonuses.pop(roll, None)
        rolled = _rolled_branch(formula)
        throws = [term for term in _terms(rolled) if isinstance(term, Throw)]
        if len(throws) == len(throws_in(formula)) == 1 and not throws[0].counted:
            bonuses[name] = [term for term in _terms(rolled) if term is not throws[0]]
    return needs


def _stricter(first: Need | None, second: Need) -> Need:
    """Return the one need that two make: of `roll > 1 and roll >= skill`, the higher."""
    if first is None:
        return second
    if not isinstance(first.against, int | float):
        return first
    if first.sign == ">" and second.sign == ">=":
        return second._replace(against=call("max", first.against + 1, second.against))
    return second


def _rolled_branch(formula: Expression) -> Expression:
    """Return the branch that has the dice of `if(…, d6, 0)`, or else the formula itself."""
    if isinstance(formula, Call) and formula.function == "if":
        return next((part for part in formula.arguments[1:] if throws_in(part)), formula)
    return formula


def _needs_in(
    name: str, formula: Expression, bonuses: Mapping[str, list[Expression]]
) -> Iterator[Need]:
    """Yield each comparison in the step `name` of its own throw, or of an earlier one."""
    has_one_throw = len(throws_in(formula)) == 1
    for part in walk(formula):
        match part:
            case Throw(counted=test) if test and has_one_throw and test.sign in _MIRRORED:
                yield Need(name, test.sign, test.against)
            case Call("count", (str(pool), int(sign), against)) if pool in bonuses:
                if COMPARISONS[sign] in _MIRRORED:
                    yield Need(pool, COMPARISONS[sign], against, is_count=True)
            case Call(sign, (left, right)) if sign in _MIRRORED:
                for side, way, other in ((left, sign, right), (right, _MIRRORED[sign], left)):
                    for term in _terms(side):
                        rest = [added for added in _terms(side) if added is not term]
                        if isinstance(term, Throw) and has_one_throw and not term.counted:
                            yield Need(name, way, _less(other, rest))
                        elif isinstance(term, str) and term in bonuses:
                            yield Need(term, way, _less(other, [*rest, *bonuses[term]]))


def _terms(formula: Expression) -> list[Expression]:
    if isinstance(formula, Call) and formula.function == "+":
        return [term for part in formula.arguments for term in _terms(part)]
    return [formula]


def _less(total: Expression, terms: list[Expression]) -> Expression:
    if not terms:
        return total
    return call("+", total, *(call("-", term) for term in terms))
