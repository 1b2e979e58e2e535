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


def format_expression(expression: Expression) -> str:
    """Write an expression as text."""
    match expression:
        case Throw():
            return _spell_throw(expression)
        case Call("+", (first, *others)):
            start = format_expression(first) if _is_call_of(first, "-") else _as_term(first)
            return " ".join([start, *map(_as_signed_term, others)])
        case Call("-", (only,)):
            return f"-{_as_operand(only)}"
        case Call("not", (only,)):
            return f"not {_as_operand(only)}"
        case Call(sign, (left, right)) if sign in COMPARISONS:
            if isinstance(left, Throw) and not left.counted:
                # Without brackets, this would be read as a count of dice and not as their total.
                return f"({format_expression(left)}) {sign} {_as_operand(right)}"
            return f"{_as_operand(left)} {sign} {_as_operand(right)}"
        case Call("count", (name, int(sign), against)):
            return f"count({name} {COMPARISONS[sign]} {_as_operand(against)})"
        case Call(sign, arguments) if sign in _OPERATORS:
            return f" {sign} ".join(map(_as_operand, arguments))
        case Call(function, arguments):
            return f"{function}({', '.join(map(format_expression, arguments))})"
    return str(expression)


def _is_call_of(expression: Expression, *functions: str) -> bool:
    return isinstance(expression, Call) and expression.function in functions


def _as_operand(expression: Expression) -> str:
    """Write an operator's operand, in brackets if it has an operator of its own."""
    if _is_call_of(expression, *_OPERATORS):
        return f"({format_expression(expression)})"
    return format_expression(expression)


def _as_term(expression: Expression) -> str:
    """Write a term of a sum, where a product needs no brackets."""
    if _is_call_of(expression, "*", "/", "%"):
        return format_expression(expression)
    return _as_operand(expression)


def _as_signed_term(term: Expression) -> str:
    if isinstance(term, Call) and term.function == "-":
        return f"- {_as_term(term.arguments[0])}"
    return f"+ {_as_term(term)}"


def _as_amount(expression: Expression) -> str:
    """Write a number within a throw, in brackets unless it is only digits."""
    if isinstance(expression, int) and expression >= 0:
        return str(expression)
    return f"({format_expression(expression)})"


def _spell_test(test: Test) -> str:
    """Write a test within a throw, where = is left out, as in r1."""
    sign = test.sign.removeprefix("=")
    value = bind(test.against, {})
    if is_number(value):
        return sign + _as_amount(value)
    return sign + _as_amount(test.against)


def _spell_throw(throw: Throw) -> str:
    reroll_word = "ro" if throw.once else "r"
    explode_word = "!!" if throw.compounds else "!"
    words = [_as_amount(throw.count), "d", _spell_sides(throw)]
    words += [reroll_word + _spell_test(test) for test in throw.rerolls]
    words += [explode_word + _spell_test(test) for test in throw.explodes]
    for word, amount in (("min", throw.least), ("max", throw.most), *throw.keeps):
        if amount is not None:
            words.append(word + _as_amount(amount))
    dice = "".join(words)
    if throw.counted is None:
        return dice
    sign, against = throw.counted.sign, throw.counted.against
    if throw.fails:
        return f"count({dice} {sign} {_as_amount(against)}f{_spell_test(throw.fails)})"
    return f"count({dice} {sign} {_as_operand(against)})"


def _spell_sides(throw: Throw) -> str:
    """Write what follows the d of a throw."""
    faces = throw.faces
    if not faces:
        if throw.sides == 66:  # d66 would be read as tens and units
            return "{1..66}"
        return _as_amount(throw.sides)
    if faces == D66:
        return "66"
    first = faces[0]
    is_run = isinstance(first, int) and faces == tuple(range(first, first + len(faces)))
    if is_run and len(faces) > 3:
        return "{" + f"{first}..{faces[-1]}" + "}"
    return "{" + ",".join(map(format_expression, faces)) + "}"
