"""What a verdict may depend on, in words."""

from analyzer.language import _, term

READING = "the reading "  # and its name, is a factor


def factor_words(factor: str) -> str:
    if factor.startswith(READING):
        return _("the reading {name}", name=factor.removeprefix(READING))
    return term("factor", factor)


def condition_words(factor: str, name: str) -> str:
    return term("scenario" if factor == "terrain" else factor, name)
