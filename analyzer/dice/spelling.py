"""An expression written out again, with the brackets that show how it was read."""

from analyzer.dice.expressions import (
    COMPARISONS,
    D66,
    Call,
    Expression,
    Test,
    Throw,
    bind,
    is_number,
)

_OPERATORS = ("+", "-", "*", "/", "%", "and", "or", "not", *COMPARISONS)


def spelt(expression: Expression) -> str:
    match expression:
        case Throw():
            return _throw(expression)
        case Call("+", (first, *others)):
            start = spelt(first) if _is(first, "-") else _term(first)
            return " ".join([start, *map(_added, others)])
        case Call("-" | "not" as sign, (only,)):
            return f"{'-' if sign == '-' else 'not '}{_operand(only)}"
        case Call(sign, (left, right)) if sign in COMPARISONS:
            is_total = isinstance(left, Throw) and not left.counted
            return f"{f'({spelt(left)})' if is_total else _operand(left)} {sign} {_operand(right)}"
        case Call("count", (name, int(sign), against)):
            return f"count({name} {COMPARISONS[sign]} {_operand(against)})"
        case Call(sign, arguments) if sign in _OPERATORS:
            return f" {sign} ".join(map(_operand, arguments))
        case Call(function, arguments):
            return f"{function}({', '.join(map(spelt, arguments))})"
    return str(expression)


def _is(expression: Expression, *functions: str) -> bool:
    return isinstance(expression, Call) and expression.function in functions


def _operand(expression: Expression) -> str:
    return f"({spelt(expression)})" if _is(expression, *_OPERATORS) else spelt(expression)


def _term(expression: Expression) -> str:
    return spelt(expression) if _is(expression, "*", "/", "%") else _operand(expression)


def _added(term: Expression) -> str:
    if isinstance(term, Call) and term.function == "-":
        return f"- {_term(term.arguments[0])}"
    return f"+ {_term(term)}"


def _amount(expression: Expression) -> str:
    is_plain = isinstance(expression, int) and expression >= 0
    return str(expression) if is_plain else f"({spelt(expression)})"


def _test(test: Test) -> str:
    against = bind(test.against, {})
    return test.sign.removeprefix("=") + _amount(against if is_number(against) else test.against)


def _throw(throw: Throw) -> str:
    words = [_amount(throw.count), "d", _sides(throw)]
    words += [("ro" if throw.once else "r") + _test(test) for test in throw.rerolls]
    words += [("!!" if throw.compounds else "!") + _test(test) for test in throw.explodes]
    bounds = (("min", throw.least), ("max", throw.most), *throw.keeps)
    words += [word + _amount(amount) for word, amount in bounds if amount is not None]
    if throw.counted and throw.fails:
        passing = f"{throw.counted.sign} {_amount(throw.counted.against)}"
        return f"count({''.join(words)} {passing}f{_test(throw.fails)})"
    if throw.counted:
        return f"count({''.join(words)} {throw.counted.sign} {_operand(throw.counted.against)})"
    return "".join(words)


def _sides(throw: Throw) -> str:
    faces = throw.faces
    if not faces:
        return "{1..66}" if throw.sides == 66 else _amount(throw.sides)
    if faces == D66:
        return "66"
    first = faces[0]
    if (
        len(faces) > 3
        and isinstance(first, int)
        and faces == tuple(range(first, first + len(faces)))
    ):
        return f"{{{first}..{faces[-1]}}}"
    return f"{{{','.join(map(spelt, faces))}}}"
