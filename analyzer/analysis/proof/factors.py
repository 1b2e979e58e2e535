"""What a verdict may depend on, in words."""

from analyzer.language import _, term

READING = "the reading "  # followed by a reading's name, this is the name of a factor


def factor_words(factor: str) -> str:
    if factor.startswith(READING):
        return _("the reading {name}", name=factor.removeprefix(READING))
    return term("factor", factor)


def condition_words(factor: str, name: str) -> str:
    if factor == "terrain":
        return term("scenario", name)
    return term(factor, name)
