"""How an expression was read, in words that a player can check."""

from collections.abc import Iterator

from analyzer.dice.expressions import (
    COMPARISONS,
    D66,
    Call,
    Expression,
    Test,
    Throw,
    bind,
    throws_in,
    walk,
)
from analyzer.dice.spelling import format_expression
from analyzer.language import _, mark_for_translation, ngettext

_TESTS = {
    "<": mark_for_translation("less than {value}"),
    "<=": mark_for_translation("{value} or less"),
    ">": mark_for_translation("more than {value}"),
    ">=": mark_for_translation("{value} or more"),
    "=": mark_for_translation("exactly {value}"),
    "<>": mark_for_translation("anything but {value}"),
}
_KEEPS = {
    "kh": mark_for_translation("keep the highest {count}"),
    "kl": mark_for_translation("keep the lowest {count}"),
    "dh": mark_for_translation("drop the highest {count}"),
    "dl": mark_for_translation("drop the lowest {count}"),
}


def read_as(expression: Expression) -> str:
    """The expression with all its brackets, and then each part that could be taken two ways."""
    is_one_throw = isinstance(expression, Throw)
    explained = {}  # the words for each part, by the part's text
    for part in walk(expression):
        words = _words(part)
        # A plain throw, such as 3d6, is explained only when it is the whole expression.
        is_plain_throw = isinstance(part, Throw) and part.is_plain
        if words and (is_one_throw or not is_plain_throw):
            explained[format_expression(part)] = words
    whole = format_expression(expression)
    said = [whole]
    if whole in explained:
        said = [f"{whole}: {explained.pop(whole)}"]
    said += [f"{part}: {words}" for part, words in explained.items()]
    if any(isinstance(part, Call) and part.function == "/" for part in walk(expression)):
        said.append(_("division rounds down"))
    return "; ".join([*said, *dict.fromkeys(_other_readings(expression))])


def _other_readings(expression: Expression) -> Iterator[str]:
    """Warnings where a well-known dice roller would give another answer to the same text."""
    for throw in throws_in(expression):
        tests = filter(None, (*throw.rerolls, *throw.explodes, throw.counted, throw.fails))
        if any(test.sign in ("<", ">") for test in tests):
            yield _("Roll20 lets an equal die pass, so write >= or <= for its answer")
        if throw.rerolls and not throw.once:
            yield _("Foundry rerolls only once for r, so write ro for its answer")


def _words(part: Expression) -> str:
    """A throw or a comparison in words, or "" for any other part of an expression."""
    if isinstance(part, Throw):
        return ", ".join(_steps(part))
    if isinstance(part, Call) and part.function in COMPARISONS:
        total, against = part.arguments
        return _(
            "1 if the total of {dice} is {test}, and 0 if not",
            dice=format_expression(total),
            test=_(_TESTS[part.function], value=format_expression(against)),
        )
    return ""


def _faces(throw: Throw) -> str:
    """The faces of a throw's dice, in words."""
    if throw.faces == D66:
        return _("11 to 66, as tens and units")
    if not throw.faces:  # no faces are listed, so they run from 1 to `sides`
        return _(
            "{first} to {last}", first=format_expression(1), last=format_expression(throw.sides)
        )
    if ".." in format_expression(throw):  # consecutive faces are written as a range, as in d{0..9}
        return _(
            "{first} to {last}",
            first=format_expression(throw.faces[0]),
            last=format_expression(throw.faces[-1]),
        )
    return ", ".join(map(format_expression, throw.faces))


def _steps(throw: Throw) -> list[str]:
    """What a player would do to make this throw, step by step."""
    faces = _faces(throw)
    if isinstance(throw.count, int):
        steps = [
            ngettext("roll {n} die ({faces})", "roll {n} dice ({faces})", throw.count, faces=faces)
        ]
    else:
        steps = [
            _(
                "roll as many dice ({faces}) as {count} gives",
                faces=faces,
                count=format_expression(throw.count),
            )
        ]
    if throw.rerolls and throw.once:
        steps.append(_("reroll once each that shows {test}", test=_any_of(throw.rerolls)))
    elif throw.rerolls:
        steps.append(_("reroll each for as long as it shows {test}", test=_any_of(throw.rerolls)))
    if throw.compounds:
        steps.append(
            _("add a further roll onto each that shows {test}", test=_any_of(throw.explodes))
        )
    elif throw.explodes:
        steps.append(_("add a die for each that shows {test}", test=_any_of(throw.explodes)))
    if throw.least is not None:
        steps.append(_("raise each to at least {value}", value=format_expression(throw.least)))
    if throw.most is not None:
        steps.append(_("lower each to at most {value}", value=format_expression(throw.most)))
    steps += [_(_KEEPS[kind], count=format_expression(count)) for kind, count in throw.keeps]
    if throw.counted:
        steps.append(_("count the dice that show {test}", test=_any_of((throw.counted,))))
    elif not throw.is_one_die:
        steps.append(_("add them up"))
    if throw.fails:
        steps.append(_("take one away for each that shows {test}", test=_any_of((throw.fails,))))
    return steps


def _any_of(tests: tuple[Test, ...]) -> str:
    """The tests in words, joined by "or"."""
    # With no names to fill in, `bind` only works out the arithmetic, so that 2+3 reads as 5.
    words = (
        _(_TESTS[test.sign], value=format_expression(bind(test.against, {}))) for test in tests
    )
    return _(" or ").join(words)
